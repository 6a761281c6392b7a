"""The lines of an e-mail that its sender did not type: quotes, history, forwards, signatures and boilerplate."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby

from chatbio.importers.formats.mail.attributions import INTRODUCING, attribution_start, run_on_attribution
from chatbio.importers.formats.mail.headers import (
    DASHED_TITLE,
    FIELD,
    opens_header_block,
    opens_notes_header,
    run_on_header,
)
from chatbio.importers.formats.mail.insertions import insertions
from chatbio.importers.formats.mail.marks import quoted_lines
from chatbio.importers.formats.mail.notices import RULE
from chatbio.importers.formats.mail.signatures import Marks, mark_boilerplate, mark_signatures
from chatbio.importers.phrases import DIRECTION_MARKS, pattern, phrases
from chatbio.importers.records import Reason, Span

_GROUPWISE = re.compile(r">>> .*\d:\d\d.* >>>")
_LONGEST_LINE = 400  # of any that a mail program writes


def unauthored(text: str, marked: Sequence[Span], name: str, forwarding: bool) -> Iterator[Span]:
    """`marked` holds what HTML markup has shown already, and `name` is the sender's."""
    if (history := run_on_header(text)) is not None:
        yield Span(history, len(text), Reason.FORWARD if forwarding else Reason.QUOTE)
        text = text[:history]
    if joined := run_on_attribution(text):
        start, quote_follows = joined
        if quote_follows:
            yield Span(start, len(text), Reason.QUOTE)
        else:
            below = [Span(max(0, a - start), b - start, why) for a, b, why in marked if b > start]
            yield from (
                Span(a + start, b + start, why) for a, b, why in _by_lines(text[start:], below, name, forwarding)
            )
        text = text[:start]
    yield from _by_lines(text, marked, name, forwarding)


def _by_lines(text: str, marked: Sequence[Span], name: str, forwarding: bool) -> Iterator[Span]:
    raw = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in raw)]
    lines = [line[:_LONGEST_LINE].strip().strip(DIRECTION_MARKS) for line in raw]
    unmarked: Marks = [None] * len(lines)
    quoted = quoted_lines(raw, name, lambda at: attribution_start(lines, unmarked, at, True) is not None)
    marks: Marks = [Reason.QUOTE if is_quoted else None for is_quoted in quoted]
    _mark_from_markup(marks, starts, marked)
    _mark_history(lines, marks, forwarding)
    _mark_attributions(lines, marks)
    mark_signatures(raw, lines, marks)
    mark_boilerplate(raw, lines, marks, name)
    position = 0
    for reason, run in groupby(marks):
        end = position + len(list(run))
        if reason:
            yield Span(starts[position], starts[end] - 1, reason)
        position = end
    yield from insertions(text)


def holds_mail_headers(lines: Sequence[str]) -> bool:
    lines = [line[:_LONGEST_LINE].strip() for line in lines]
    return any(opens_header_block(lines, at) for at in range(len(lines)))


def _mark_from_markup(marks: Marks, starts: list[int], marked: Sequence[Span]) -> None:
    spans, index = sorted(marked), 0
    for at in range(len(marks) if spans else 0):
        while index < len(spans) and spans[index].end <= starts[at]:
            index += 1
        if index < len(spans) and spans[index].start <= starts[at] and starts[at + 1] - 1 <= spans[index].end:
            marks[at] = spans[index].reason


def _mark_history(lines: list[str], marks: Marks, forwarding: bool) -> None:
    """Outlook and forwards put no mark on what they quote, so all below their heading goes."""
    for at, line in enumerate(lines):
        if (marks[at] and not _GROUPWISE.fullmatch(line)) or not line:
            continue
        title = _title(line)
        forward = _announces_a_forward(title)
        if not (forward or title in phrases("mail", "original") or _opens_header(lines, at)):
            continue
        below = _next_with_words(lines, range(at + 1, len(lines)))
        if title and marks[at if below is None else below] is Reason.QUOTE:  # the quote marks show how far it goes
            marks[at] = Reason.FORWARD if forward else Reason.QUOTE
            continue
        above = _next_with_words(lines, reversed(range(at)))
        start = above if above is not None and _is_ruled(lines[above]) else at
        marks[start:] = [Reason.FORWARD if forward or forwarding else Reason.QUOTE] * (len(lines) - start)
        return


def _announces_a_forward(title: str) -> bool:
    return title in phrases("mail", "forwarded") or bool(title and pattern("mail", "forwarded").fullmatch(title))


def _opens_header(lines: list[str], at: int) -> bool:
    return opens_header_block(lines, at) or opens_notes_header(lines, at) or bool(_GROUPWISE.fullmatch(lines[at]))


def _is_ruled(line: str) -> bool:
    return bool(RULE.fullmatch(line) or DASHED_TITLE.fullmatch(line))


def _next_with_words(lines: list[str], places: Iterable[int]) -> int | None:
    return next((at for at in places if lines[at]), None)


def _title(line: str) -> str:
    if dashed := DASHED_TITLE.match(line):
        return dashed[1].casefold()
    return line.strip("-‐_=—* :：").casefold() if line[0] in "-‐_=—*" or line[-1] in ":：" else ""


def _mark_attributions(lines: list[str], marks: Marks) -> None:
    """The "On … wrote:" above a quote. Where no quote mark follows a full one, all below it is quoted."""
    for at, line in enumerate(lines):
        if marks[at] or not line:
            continue
        below = _next_with_words(lines, range(at + 1, len(lines)))
        above_quote = below is not None and marks[below] in (Reason.QUOTE, Reason.FORWARD)
        if not above_quote and not line.endswith((*INTRODUCING, ">")):
            continue
        start = attribution_start(lines, marks, at, above_quote)
        if start is not None:
            while start and not marks[start - 1] and _is_field_or_rule(lines[start - 1]):  # as Yandex puts above it
                start -= 1
            end = at + 1 if above_quote else len(lines)
            marks[start:end] = [Reason.QUOTE] * (end - start)


def _is_field_or_rule(line: str) -> bool:
    field = FIELD.match(line)
    label = field[1].casefold() if field and line.endswith(";") else ""
    return bool(RULE.fullmatch(line)) or label in phrases("mail", "to") or label in phrases("mail", "subject")
