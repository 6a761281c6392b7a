"""A document as PDF/A-3u, set by Typst."""

from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import msgspec
import regex
import typst
from matplotlib.ft2font import FT2Font

from chatbio.errors import ExportError
from chatbio.progress import SILENT, Progress
from chatbio.report import figures
from chatbio.report.blocks import Block, Content, Document, Grid, Line, Mark, Picture
from chatbio.report.legible import graphemes, right_to_left
from chatbio.report.options import RESOURCES
from chatbio.report.typography import printable, prose

_LONG_WORD = regex.compile(r"\S{20,}")
_BREAK = "\u200b"  # see `words` in the template
_LONG_CELL = 400  # characters, from which a row may not fit on what is left of a page


def to_pdf(document: Document, results: bytes, progress: Progress = SILENT) -> bytes:
    """`results` is attached as results.json."""
    report = {
        "title": prose(document.title, _has_glyph),
        "author": prose(document.author, _has_glyph) or [],
        "reference": prose(document.reference, _has_glyph),
        "status": document.status,
        "paper": document.paper,
        "blocks": [_block(block) for block, _ in progress.part(0, 0.5, "Drawing the figures").each(document.blocks)],
    }
    progress.part(0.5, 1, "Setting the pages")
    try:
        pdf: bytes = typst.compile(
            (RESOURCES / "report.typ").read_bytes(),
            font_paths=_fonts(),
            sys_inputs={"report": msgspec.json.encode(report).decode(), "results": results.decode()},
            pdf_standards="a-3u",
            timestamp=int(document.date.timestamp()),
        )
    except typst.TypstError as error:
        raise ExportError(f"The PDF could not be set: {error.message}. Export the report as DOCX instead.") from error
    progress.report(1)
    return pdf


def _block(block: Block) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": type(block).__name__, **_data(block)}
    if isinstance(block, Picture):
        data["draw"] = figures.render(block.draw(), "svg").decode()
    if isinstance(block, Grid):
        lengths = [max(map(_length, row)) for row in block.rows]
        data["splits_rows"] = max(lengths, default=0) > _LONG_CELL
        data["tall"] = sum(lengths) > _LONG_CELL
    return data


def _length(content: Content) -> int:
    if isinstance(content, tuple):
        return sum(map(_length, content))
    text = content if isinstance(content, str) else "".join(piece.text for piece in content.pieces)
    return len(text) + 40 * text.count("\n")


def _data(value: Any) -> Any:
    if isinstance(value, str):
        return _breakable(prose(value, _has_glyph))
    if isinstance(value, tuple):
        return [_data(item) for item in value]
    if isinstance(value, Line):
        pieces = [
            {"text": text if mark is Mark.CODE else _breakable(text), "mark": mark}
            for text, mark in printable(value, _has_glyph)
        ]
        rtl = right_to_left("".join(piece.text for piece in value.pieces))
        return {"pieces": pieces, "verbatim": value.verbatim, "rtl": rtl}
    if is_dataclass(value):
        return {field.name: _data(getattr(value, field.name)) for field in fields(value)}
    return value


def _breakable(text: str) -> str:
    """Typst lets a long word run out of its cell."""

    def broken(word: "regex.Match[str]") -> str:
        letters = graphemes(word[0])
        return _BREAK.join("".join(letters[start : start + 8]) for start in range(0, len(letters), 8))

    return str(_LONG_WORD.sub(broken, text))


@cache
def _fonts() -> typst.Fonts:
    """Typst's own, the system's, and the sans-serif that comes with matplotlib."""
    return typst.Fonts(font_paths=[Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")])


@cache
def _has_glyph(letter: str) -> bool:
    # One font must have a letter together with its accents: a single missing glyph aborts a PDF/A export.
    return any(all(font.get_char_index(ord(character)) for character in letter) for font in _faces())


@cache
def _faces() -> list[FT2Font]:
    regular = {font.family: font for font in _fonts().fonts() if font.path and font.style == "normal"}
    usable = [font for family, font in regular.items() if "lastresort" not in family.lower().replace(" ", "")]
    return [FT2Font(str(font.path), face_index=font.index) for font in usable]
