"""The text layer of a PDF, with wrapped lines made into paragraphs again."""

import re
from collections import Counter
from contextlib import closing
from itertools import pairwise
from typing import Any, NamedTuple

from chatbio.importers.decoding import join_surrogates
from chatbio.importers.formats.text import add_document
from chatbio.importers.records import Reason
from chatbio.importers.source import Source
from chatbio.text.plural import listed
from chatbio.threads import PDFIUM

_JOINED_HYPHEN = "\ufffe"  # PDFium's mark for a hyphen at the end of a line
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:[^\W\d]{1,8}\.? )?\d{1,4}(?: ?(?:/|[^\W\d]{1,4}) ?\d{1,4})?[-–— ]*")
_MARGIN = 0.12  # of a page's height
_MOST_PAGES = 999  # a larger number is rather a year
_SLACK = 1.3  # on an estimate of a width
_PARAGRAPH_GAP = 1.25  # times the usual step between lines
_NOTE_LINES = 20
_NEARLY_FULL = 0.75  # of the width


class _Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    bottom: float
    room: float  # the width of the page
    in_margin: bool


def recognise(source: Source) -> bool:
    return source.data[:1_000].lstrip().startswith(b"%PDF-")


def read(source: Source) -> None:
    pages = _pages(source)
    blank = [str(number) for number, lines in enumerate(pages, 1) if not lines]
    if len(blank) == len(pages):
        raise source.refusal(
            "has no text layer: it is a scan or a picture. Run it through OCR and check the result, or retype the text."
        )
    if blank:
        source.warn(f"Pages with no text layer, which may be scans, were not read: {listed(blank)}.")
    body = _without_running_heads(source, pages)
    text = _unwrap(body)
    if joins := text.count(_JOINED_HYPHEN):
        source.warn(f"Words hyphenated at the end of a line were joined ({joins:,}); a true compound loses its hyphen.")
    add_document(source, re.sub("[\0\x01]", "\ufffd", text.replace(_JOINED_HYPHEN, "")))
    source.reading.records[-1].flag = "from PDF"
    source.warn("A PDF does not keep spacing and line breaks as they were typed. Do not rely on them.")


def _pages(source: Source) -> list[list[_Line]]:
    import pypdfium2 as pdfium

    try:
        with PDFIUM, closing(pdfium.PdfDocument(source.data)) as document:
            pages = []
            for number in source.paced(range(len(document)), 1):
                with closing(document[number]) as page:
                    pages.append(_lines(page, number + 1))
            return pages
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise source.refusal("is protected by a password. Save a copy without it.") from error
        raise source.refusal("is damaged or cut off. Ask for a fresh copy.") from error


def _lines(page: Any, number: int) -> list[_Line]:
    from pypdfium2.raw import FPDFText_GetUnicode

    layer, (width, height) = page.get_textpage(), page.get_size()
    # One character for each of the page's own, so that a position in the text finds its place on the page.
    codes = (FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
    text = "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\x02", _JOINED_HYPHEN)
    lines = []
    for match in re.finditer(rf"\S[^\r\n{_JOINED_HYPHEN}]*{_JOINED_HYPHEN}?", text):
        words = match[0].rstrip()
        first = layer.get_charbox(match.start(), loose=True)
        last = layer.get_charbox(match.start() + len(words) - 1, loose=True)
        left, right, bottom, top = min(first[0], last[0]), max(first[2], last[2]), first[1], first[3]
        in_margin = bottom < _MARGIN * height or top > (1 - _MARGIN) * height
        lines.append(_Line(join_surrogates(words), number, left, right, bottom, width, in_margin))
    return lines


def _without_running_heads(source: Source, pages: list[list[_Line]]) -> list[_Line]:
    def wording(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.bottom / 5)

    repeats = Counter(key for lines in pages for key in {wording(line) for line in lines if line.in_margin})
    body = []
    for lines in pages:
        heights = sorted(line.bottom for line in lines)
        for line in lines:
            outermost = line.in_margin and line.bottom in (heights[0], heights[-1])
            numbered = (
                outermost and _PAGE_NUMBER.fullmatch(line.text) and int(re.findall(r"\d+", line.text)[0]) <= _MOST_PAGES
            )
            if numbered or repeats[wording(line)] >= max(2, len(pages) // 3):
                source.leave_out(line.text, f"page {line.page}", Reason.BOILERPLATE)
            else:
                body.append(line)
    return body


def _unwrap(lines: list[_Line]) -> str:
    """A line runs on if the next one follows closely, and starts with a word that would not have fitted."""
    if not lines:
        return ""
    steps = [a.bottom - b.bottom for a, b in pairwise(lines) if a.page == b.page and a.bottom > b.bottom]
    usual_step = sorted(steps or [0])[len(steps) // 4]
    edge = sorted(line.right for line in lines)[-1 - len(lines) // 20]
    text = [lines[0].text]
    for line, following in pairwise(lines):
        if not line.text.endswith(_JOINED_HYPHEN):
            near = line.page != following.page or line.bottom - following.bottom < _PARAGRAPH_GAP * usual_step
            runs_on = near and _runs_on(line, following, edge, is_note=len(lines) <= _NOTE_LINES)
            unspaced = "\u3000" <= line.text[-1] <= "\u9fff" or re.search(r"\w-$", line.text)
            text.append("\n" if not runs_on else "" if unspaced else " ")
        text.append(following.text)
    return "".join(text)


def _runs_on(line: _Line, following: _Line, edge: float, is_note: bool) -> bool:
    goes_on_in_lower_case = following.text[0].islower()
    if goes_on_in_lower_case and line.text[-1].isalpha() and line.right > _NEARLY_FULL * edge:
        return True
    next_word = (len(following.text.split()[0]) + 1) * (line.right - line.left) / len(line.text)
    with_next_word = line.right + _SLACK * next_word
    ends_sentence = line.text[-1] in '.!?:,"”' and not goes_on_in_lower_case
    # The longest line of a short note is full by definition, so there the page must show it.
    at_margin = not is_note or with_next_word > line.room - _SLACK * line.left
    return with_next_word > edge and (at_margin or not ends_sentence)
