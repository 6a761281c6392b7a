"""A document as PDF/A-3u, set by Typst."""

from dataclasses import fields, is_dataclass
from typing import Any

import msgspec
import regex

from chatbio.progress import SILENT, Progress
from chatbio.report import figures
from chatbio.report.blocks import LONG_CELL, Block, Document, Emphasis, Grid, Letterhead, Picture, TextLine, length
from chatbio.report.fonts import FONT_FOLDER, Glyphs
from chatbio.report.legible import graphemes, right_to_left
from chatbio.report.options import REPORT_RESOURCES
from chatbio.report.typesetter import typeset
from chatbio.report.typography import printable, prose
from chatbio.report.widths import widths

_LONG_WORD = regex.compile(r"\S{20,}|\S+@\S+")
_JOINT = regex.compile(r"(?<=[@./_=&?+-])(?=\w)")  # where an address may be broken
_LONGEST_PIECE, _LONGEST_KEPT = 28, 80  # letters
_BREAK, _KEEP = "\u200b", "\x01"  # see `words` in the template
_DATE_PARTS = ("year", "month", "day", "hour", "minute", "second")
_MOST_TAGGED_ROWS = 2_000  # tags for screen readers treble the size of a report that is mostly tables


def to_pdf(document: Document, results: bytes, progress: Progress = SILENT) -> bytes:
    """`results` is attached as results.json."""
    glyphs, drawing = Glyphs(), progress.part(0, 0.5, "Drawing the figures")
    report = {
        "title": prose(document.title, glyphs.has),
        "author": prose(document.author, glyphs.has) or [],
        "reference": prose(document.reference, glyphs.has),
        "status": document.status,
        "paper": document.paper,
        "date": dict(zip(_DATE_PARTS, document.date.utctimetuple(), strict=False)),
        "tagged": sum(len(block.rows) for block in document.blocks if isinstance(block, Grid)) <= _MOST_TAGGED_ROWS,
        "blocks": [_block(block, glyphs) for block, _ in drawing.each(document.blocks)],
        "fonts": sorted(glyphs.families),
    }
    template, setting = (REPORT_RESOURCES / "report.typ").read_text("utf-8"), progress.part(0.5, 1, "Setting the pages")
    pdf = typeset(template, FONT_FOLDER, msgspec.json.encode(report), results, setting)
    progress.report(1)
    return pdf


def _block(block: Block, glyphs: Glyphs) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": type(block).__name__, **_data(block, glyphs)}
    if isinstance(block, Picture):
        data["draw"] = figures.render(block.draw(), "svg").decode()
    if isinstance(block, Letterhead):
        data["logo"] = list(block.logo)
    if isinstance(block, Grid):
        data["widths"] = widths(block)
        lengths = [max(map(length, row)) for row in block.rows]
        data["splits_rows"] = max(lengths, default=0) > LONG_CELL
        data["tall"] = sum(lengths) > LONG_CELL
    return data


def _data(value: Any, glyphs: Glyphs) -> Any:
    if isinstance(value, str):
        return _breakable(prose(value, glyphs.has))
    if isinstance(value, tuple):
        return [_data(item, glyphs) for item in value]
    if isinstance(value, TextLine):
        pieces = [
            {"text": text if mark is Emphasis.CODE else _breakable(text), "mark": mark}
            for text, mark in printable(value, glyphs.has)
        ]
        rtl = right_to_left("".join(piece.text for piece in value.pieces))
        return {"pieces": pieces, "verbatim": value.verbatim, "rtl": rtl}
    if is_dataclass(value):
        return {field.name: _data(getattr(value, field.name), glyphs) for field in fields(value)}
    return value


def _breakable(text: str) -> str:
    """Typst lets a long word run out of its cell. An address stays whole if it fits a line, or parts at its signs."""

    def broken(word: "regex.Match[str]") -> str:
        parts = _JOINT.split(word[0])
        pieces = _BREAK.join(map(_chopped, parts))
        kept = word[0].isascii() and len(word[0]) <= _LONGEST_KEPT and max(map(len, parts)) <= _LONGEST_PIECE
        return f"{_KEEP}{pieces}{_KEEP}" if kept else pieces

    return str(_LONG_WORD.sub(broken, text))


def _chopped(piece: str) -> str:
    letters = graphemes(piece)
    if len(letters) <= _LONGEST_PIECE:
        return piece
    return _BREAK.join("".join(letters[start : start + 8]) for start in range(0, len(letters), 8))
