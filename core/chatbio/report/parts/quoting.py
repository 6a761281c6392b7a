"""Messages as they were typed, each with its time, its source and the expert's translation."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from chatbio.model import Message
from chatbio.report.blocks import Content, Emphasis, Piece, Text, TextLine, length, marked
from chatbio.report.dates import sent
from chatbio.report.draft import ReportDraft
from chatbio.report.items import Quotations, Quote

_CONTEXT = 44  # characters on each side
_CUT = Piece("[…]", Emphasis.MUTED)  # in brackets, since a writer's own dots are evidence
_SHORT_MESSAGE, _SHORT_SOURCE = 320, 32  # characters; longer ones leave no room for columns beside them


class Quoted(NamedTuple):
    name: str  # empty where the table's title has it
    message: Message
    words: TextLine


def quotations(draft: ReportDraft, shown: Quotations) -> None:
    if rows := [quoted(draft, quote, shown.whole) for quote in shown.quotes]:
        _table(draft, shown.title, _by_time(rows) if shown.by_time else rows, shown.note, whole=True)
    else:
        draft.say(f"{shown.title}: {shown.note}")


def quoted(draft: ReportDraft, quote: Quote, whole: bool = False) -> Quoted:
    """A message that has a translation is given whole, as the translation is."""
    text, start, end = quote.message.text, quote.start, quote.end
    if whole or quote.message.id in draft.dossier.translations:
        pieces = Piece(text[:start]), Piece(text[start:end], Emphasis.SUPPORTING), Piece(text[end:])
        return Quoted(quote.name, quote.message, TextLine(pieces, verbatim=True))
    return Quoted(quote.name, quote.message, excerpt(text[:start], text[start:end], text[end:], Emphasis.SUPPORTING))


def messages_table(draft: ReportDraft, title: str, rows: Iterable[Quoted], note: str = "") -> None:
    _table(draft, title, _by_time(rows), note, whole=False)


def _by_time(rows: Iterable[Quoted]) -> list[Quoted]:
    return sorted(rows, key=lambda row: row.message.time or datetime.max)


def _table(draft: ReportDraft, title: str, rows: list[Quoted], note: str, whole: bool) -> None:
    """Three columns or, where those would be too narrow, each message under its particulars."""
    if any(map(_is_long, rows)) or any(len(each) > _SHORT_SOURCE for row in rows for each in _source(draft, row)):
        cells = [[(_about(row, _source(draft, row)), *_said(draft, row))] for row in rows]
        draft.table(title, [""], cells, note, whole)
        return
    columns: dict[str, list[Content]] = {}
    if any(row.name for row in rows):
        columns["Text or writer"] = list(map(_whose, rows))
    elif any(row.message.time for row in rows):
        columns["Sent"] = list(map(_whose, rows))
    columns["Message"] = [_said(draft, row) for row in rows]
    columns["Source"] = [tuple(marked(each, Emphasis.MUTED) for each in _source(draft, row)) for row in rows]
    draft.table(title, list(columns), zip(*columns.values(), strict=True), note, whole)


def _is_long(row: Quoted) -> bool:
    return length(row.words) > _SHORT_MESSAGE


def _source(draft: ReportDraft, row: Quoted) -> list[str]:
    cited = draft.cite(row.message.exhibit, row.message.locator)
    return [cited, f"to {row.message.addressee}"] if row.message.addressee else [cited]


def _whose(row: Quoted) -> Content:
    time = sent(row.message) or "undated"
    return (marked(row.name, Emphasis.STRONG), marked(time, Emphasis.MUTED)) if row.name else time


def _about(row: Quoted, source: list[str]) -> TextLine:
    about = "; ".join(filter(None, (sent(row.message), *reversed(source))))
    return TextLine((Piece(row.name and f"{row.name}  ", Emphasis.STRONG), Piece(about, Emphasis.MUTED)))


def _said(draft: ReportDraft, row: Quoted) -> tuple[Text, ...]:
    return (row.words, *translation(draft, row.message.id))


def translation(draft: ReportDraft, message: int) -> tuple[Text, ...]:
    text = draft.dossier.translations.get(message)
    return (TextLine((Piece("Translation: ", Emphasis.MUTED), Piece(text, Emphasis.ITALIC))),) if text else ()


def excerpt(before: str, match: str, after: str, mark: Emphasis) -> TextLine:
    """The match with its neighbourhood on the same line. A line break inside it shows as ¶."""
    before = "" if match.startswith("\n") and match != "\n" else before[-_CONTEXT - 1 :].rpartition("\n")[2]
    after = "" if match.endswith("\n") else after[: _CONTEXT + 1].partition("\n")[0]
    opening, closing = [_CUT] * (len(before) > _CONTEXT), [_CUT] * (len(after) > _CONTEXT)
    before = before[max(before.find(" "), 0) :] if opening else before
    after = after[: after.rfind(" ") + 1 or None] if closing else after
    pieces = *opening, Piece(before), Piece(match.replace("\n", "¶"), mark), Piece(after), *closing
    return TextLine(pieces, verbatim=True)
