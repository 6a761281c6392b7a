"""The widths of a table's columns, from what is in them. The PDF and the DOCX use the same."""

import heapq
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chatbio.report.blocks import Content, Emphasis, Grid, TextLine

_PAGE = 465  # points, as are all widths here, at the size of a table's text
_PADDING = 12
_LONGEST_WORD = 170  # a longer one is broken rather than given a column of its width
_SHORT = 105  # a column that needs no more, as a date does, is not made to wrap
_CODE_LETTER = 4.35
_LETTERS = dict.fromkeys(" \u00a0iljtfr.,:;'()!|/-I", 2.9) | dict.fromkeys("mwMW@%→—█", 7.9)
_SCALES = {Emphasis.MUTED: 0.9, Emphasis.STRONG: 1.1}
_MEASURED = 20  # of a column's longest lines and words


class _Needs(NamedTuple):
    least: float
    most: float  # at which nothing wraps
    text: float  # the length of an average cell


def widths(grid: Grid) -> list[float]:
    """No column is narrower than its longest word. Beyond that they share the page by how much text they hold."""
    rows = [row for row in grid.rows if len(row) == len(grid.columns)]
    needs = [_needs(column.title, [row[at] for row in rows]) for at, column in enumerate(grid.columns)]
    if sum(need.most for need in needs) <= _PAGE:
        return [need.most for need in needs]
    roomy = [need._replace(least=need.most) if need.most <= _SHORT else need for need in needs]
    if sum(need.least if need.most <= _SHORT else max(need.least, _SHORT) for need in roomy) <= _PAGE:
        needs = roomy
    low, high = 0.0, float(_PAGE)
    for _ in range(24):  # the width for each point of text that just fills the page
        share = (low + high) / 2
        given = [min(max(share * need.text, need.least), need.most) for need in needs]
        low, high = (share, high) if sum(given) < _PAGE else (low, share)
    return given


def _needs(title: str, cells: list[Content]) -> _Needs:
    lines = [line for cell in cells for line in _lines(cell)]
    code = max((_CODE_LETTER * len(text) for text, mark in lines if mark is Emphasis.CODE), default=0)
    texts = [(title, Emphasis.STRONG), *(line for line in lines if line[1] is not Emphasis.CODE)]
    words = {(word, mark) for text, mark in texts for word in text.split(" ")}
    least = max(min(_widest(words), _LONGEST_WORD), code)
    text = _width("n") * sum(len(text) for text, _ in texts) / max(len(cells), 1)
    return _Needs(least + _PADDING, max(least, _widest(texts)) + _PADDING, text + _PADDING)


def _lines(content: Content) -> Iterator[tuple[str, Emphasis]]:
    if isinstance(content, tuple):
        for text in content:
            yield from _lines(text)
    elif isinstance(content, TextLine):
        mark = content.pieces[0].mark if len(content.pieces) == 1 else Emphasis.PLAIN
        text = "".join(piece.text for piece in content.pieces)
        yield from ((line, Emphasis.STRONG if content.verbatim else mark) for line in text.split("\n"))
    else:
        yield from ((line, Emphasis.PLAIN) for line in content.split("\n"))


def _widest(lines: Iterable[tuple[str, Emphasis]]) -> float:
    longest = heapq.nlargest(_MEASURED, lines, key=lambda line: (len(line[0]), line))
    return max(_width(text) * _SCALES.get(mark, 1) for text, mark in longest)


def _width(text: str) -> float:
    return sum(map(_letter, text[:200]))


def _letter(letter: str) -> float:
    if unicodedata.east_asian_width(letter) == "W":
        return 9.5
    return _LETTERS.get(letter, 6.4 if letter.isupper() else 4.8)
