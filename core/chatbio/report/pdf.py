"""A document as PDF/A-3u, set by Typst."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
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
from chatbio.report.blocks import Block, Document, Grid, Line, Mark, Picture
from chatbio.report.legible import graphemes, right_to_left
from chatbio.report.options import RESOURCES
from chatbio.report.typography import printable, prose

_LONG_WORD = regex.compile(r"\S{20,}")
_BREAK = "\u200b"  # see `words` in the template
_UNUSABLE = regex.compile(r"(?i)last ?resort|^cm\w+10$")  # they draw boxes, or other symbols, for letters
_PREFERRED = ("^DejaVu Sans$", "Emoji", "Sans CJK SC", "Sans")  # among the fonts that have a letter
_DATE_PARTS = ("year", "month", "day", "hour", "minute", "second")
_TYPESETTER = threading.Lock()
_GRACE = 0.6  # seconds after Cancel in which a usual report ends, leaving no thread
_MOST_TAGGED_ROWS = 2_000  # tags for screen readers treble the size of a report that is mostly tables
_LONG_CELL = 400  # characters, from which a row may not fit on what is left of a page


def to_pdf(document: Document, results: bytes, progress: Progress = SILENT) -> bytes:
    """`results` is attached as results.json."""
    glyphs, drawing = _Glyphs(), progress.part(0, 0.5, "Drawing the figures")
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
    setting = progress.part(0.5, 1, "Setting the pages")
    inputs = {"report": msgspec.json.encode(report).decode(), "results": results.decode()}
    try:
        pdf = _in_background(lambda: _compile(inputs), setting)
    except typst.TypstError as error:
        raise ExportError(f"The PDF could not be set: {error.message}. Export the report as DOCX instead.") from error
    progress.report(1)
    return pdf


def _compile(inputs: dict[str, str]) -> bytes:
    pdf: bytes = typst.compile(  # type: ignore[call-overload]  # its stubs lack a-3u
        (RESOURCES / "report.typ").read_bytes(),
        font_paths=_fonts(),
        sys_inputs=inputs,
        pdf_standards="a-3u",
    )
    return pdf


def _in_background(work: Callable[[], bytes], progress: Progress) -> bytes:
    """Typst cannot be interrupted. On Cancel a long report is left to finish unseen, and the next one waits for it."""
    while not _TYPESETTER.acquire(timeout=0.05):
        progress.check()
    pool = ThreadPoolExecutor(1, "typesetter")
    future = pool.submit(work)
    future.add_done_callback(lambda _: _TYPESETTER.release())
    try:
        while not wait([future], timeout=0.05).done:
            progress.check()
        return future.result()
    finally:
        pool.shutdown(wait=bool(wait([future], timeout=_GRACE).done))


def _block(block: Block, glyphs: "_Glyphs") -> dict[str, Any]:
    data: dict[str, Any] = {"kind": type(block).__name__, **_data(block, glyphs)}
    if isinstance(block, Picture):
        data["draw"] = figures.render(block.draw(), "svg").decode()
    if isinstance(block, Grid):
        lengths = [max(map(_length, row)) for row in data["rows"]]
        data["splits_rows"] = max(lengths, default=0) > _LONG_CELL
        data["tall"] = sum(lengths) > _LONG_CELL
    return data


def _length(cell: Any) -> int:
    if isinstance(cell, str):
        return len(cell) + 40 * cell.count("\n")
    return sum(map(_length, cell if isinstance(cell, list) else (piece["text"] for piece in cell["pieces"])))


def _data(value: Any, glyphs: "_Glyphs") -> Any:
    if isinstance(value, str):
        return _breakable(prose(value, glyphs.has))
    if isinstance(value, tuple):
        return [_data(item, glyphs) for item in value]
    if isinstance(value, Line):
        pieces = [
            {"text": text if mark is Mark.CODE else _breakable(text), "mark": mark}
            for text, mark in printable(value, glyphs.has)
        ]
        rtl = right_to_left("".join(piece.text for piece in value.pieces))
        return {"pieces": pieces, "verbatim": value.verbatim, "rtl": rtl}
    if is_dataclass(value):
        return {field.name: _data(getattr(value, field.name), glyphs) for field in fields(value)}
    return value


def _breakable(text: str) -> str:
    """Typst lets a long word run out of its cell."""

    def broken(word: "regex.Match[str]") -> str:
        letters = graphemes(word[0])
        return _BREAK.join("".join(letters[start : start + 8]) for start in range(0, len(letters), 8))

    return str(_LONG_WORD.sub(broken, text))


@cache
def _fonts() -> typst.Fonts:
    """Typst's own, the system's, and DejaVu, which comes with matplotlib."""
    return typst.Fonts(font_paths=[Path(matplotlib.get_data_path(), "fonts", "ttf")])


class _Glyphs:
    """Which letters can be printed, and by which fonts. A single missing glyph aborts a PDF/A export."""

    def __init__(self) -> None:
        self.families: set[str] = set()

    def has(self, letter: str) -> bool:
        family = _family_with(letter)
        if family:
            self.families.add(family)  # Typst's own search for a font can miss one that has the letter
        return family is not None


@cache
def _family_with(letter: str) -> str | None:
    having = (family for family, face in _faces().items() if all(face.get_char_index(ord(c)) for c in letter))
    return next(having, None)


@cache
def _faces() -> dict[str, FT2Font]:
    fonts = [font for font in _fonts().fonts() if font.path and not _UNUSABLE.search(font.family)]
    fonts.sort(key=lambda font: (font.style == "normal", -abs(font.weight - 400), -abs(font.stretch - 1)))
    regular = {font.family: font for font in fonts}
    preferred = sorted(regular, key=lambda name: ([not regex.search(kind, name) for kind in _PREFERRED], name))
    return {family: FT2Font(str(regular[family].path), face_index=regular[family].index) for family in preferred}
