"""Any other log of messages, or a chat copied from a window, read by a guessed layout or by the analyst's."""

import re
from dataclasses import replace
from itertools import pairwise

from chatbio.errors import InputError
from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.apps.guessing import LOOSE, guess, likeliest, typed_lines
from chatbio.importers.formats.apps.layouts import described
from chatbio.importers.formats.apps.lines import LineLog, searchable
from chatbio.importers.formats.apps.transcript import UntypedPart
from chatbio.importers.records import LayoutPreview, Reason, Record, Span
from chatbio.importers.source import Source
from chatbio.importers.spans import exclude
from chatbio.importers.times import DATE, instant

_ANNOUNCED_REPLY = re.compile(r"^Begin (?:Reference|quote), .*\Z", re.MULTILINE)
_PREVIEW_LINES, _PREVIEW_CHARACTERS = 60, 20_000


class LayoutNeeded(InputError):
    """The analyst must show which part of a line is which, or say that the file is one person's document."""

    def __init__(self, message: str, preview: LayoutPreview) -> None:
        super().__init__(message)
        self.preview = preview


def recognise(source: Source) -> bool:
    return bool(guess(source.head))


def read(source: Source) -> None:
    layout = source.options.layout or guess(source.head) or likeliest(source.head)
    preview = source.reading.layout = layout_preview(source, layout)
    try:
        lines = described(layout)
    except ValueError as error:
        raise LayoutNeeded(f"{source.name} cannot be read as a log: {error}.", preview) from error
    if not lines.headers().search(searchable(source.head)):
        raise LayoutNeeded(f"{source.name} has no line in the layout {layout}.", preview)
    if layout.startswith("{time}"):
        lines = _always_dated(lines, searchable(source.head))
    if LOOSE.fullmatch(layout):
        lines = _tightened(lines, searchable(source.text()))
    lines.read(source)
    _mend_replies(source.reading.records)
    chosen = "" if source.options.layout else f"This was taken for a chat in the layout {layout}. "
    source.warn(f"{chosen}Such a log does not mark quotations, forwards or notices: check the senders and texts.")


def layout_preview(source: Source, layout: str = "") -> LayoutPreview:
    lines = unix_lines(source.head[:_PREVIEW_CHARACTERS]).strip("\n").split("\n")[:_PREVIEW_LINES]
    return LayoutPreview("\n".join(lines), layout or likeliest(source.head), source.document)


def _always_dated(lines: LineLog, head: str) -> LineLog:
    """Where headers have dates, a line that opens with a bare time was typed."""
    dated = [bool(header["date"]) for header in lines.headers().finditer(head)]
    if sum(dated) < 0.8 * len(dated):
        return lines
    date = rf"(?=.{{0,12}}?{DATE})"
    return replace(lines, header=date + lines.header, aside=date + lines.aside, day_line="")


def _mend_replies(records: list[Record]) -> None:
    """Teams copies a reply as its own header, the header and one line of what it answers, and then its words."""
    for at, (empty, quoted) in enumerate(pairwise(records)):
        if empty.text or not empty.sender or not quoted.sender:
            continue
        earlier = empty.time and quoted.time and instant(quoted) < instant(empty)
        if earlier or (at and _ANNOUNCED_REPLY.search(records[at - 1].text)):
            quoted.sender, quoted.time, empty.reason = empty.sender, empty.time, Reason.MARKUP
            exclude(quoted, [Span(0, len(quoted.text.partition("\n")[0]), Reason.QUOTE), *quoted.spans])


def _tightened(lines: LineLog, text: str) -> LineLog:
    """For a layout in which nothing but white space sets a name apart."""
    headers = list(lines.headers().finditer(text))
    typed = typed_lines(headers)
    names = "|".join(map(re.escape, sorted({header["sender"] for header in headers} - typed)))
    announced = UntypedPart(
        " by ", rf"^.+ by (?:{names})\Z", Reason.QUOTE
    )  # Teams puts a message's opening above its header
    later = UntypedPart("\n", r"^\d\d?:\d\d(?=\n)", Reason.NOTICE)  # Slack dates a sender's further messages so
    return replace(lines, typed=typed, cuts=(*lines.cuts, announced, later))
