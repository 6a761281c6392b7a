"""Text on its way into a document, the same for every format."""

from collections.abc import Callable
from itertools import accumulate

import regex

from chatbio.report.blocks import Piece, TextLine
from chatbio.report.legible import UNSPACED_SCRIPTS, anchored, graphemes, legible, shortened

_ENDLESS = 130  # letters
_ENDLESS_WORD = regex.compile(rf"[^\s{UNSPACED_SCRIPTS}]{{{_ENDLESS},}}")
_JOINS_NEXT = regex.compile(r"(?r)\p{Joining_Type=D}\p{Joining_Type=T}*\Z")
_JOINS_PREVIOUS = regex.compile(r"[\p{Joining_Type=D}\p{Joining_Type=R}]")
_JOINER = "\u200d"


def prose(text: str, has_glyph: Callable[[str], bool]) -> str:
    """A name of thousands of letters is shortened here. Evidence does not pass this way."""
    if len(text) >= _ENDLESS:
        text = _ENDLESS_WORD.sub(lambda word: shortened(word[0], 48), text)
    return anchored(legible(text, has_glyph))


def printable(line: TextLine, has_glyph: Callable[[str], bool]) -> list[Piece]:
    if not line.verbatim:
        return [Piece(prose(text, has_glyph), mark) for text, mark in line.pieces]
    pieces = [Piece(legible(text, has_glyph), mark) for text, mark in _whole_graphemes(line.pieces) if text]
    for left in range(len(pieces) - 1):
        first, second = pieces[left : left + 2]
        # A change of style ends shaping, which would open a gap inside an Arabic word.
        if _JOINS_PREVIOUS.match(second.text) and _JOINS_NEXT.search(first.text):
            pieces[left : left + 2] = Piece(first.text + _JOINER, first.mark), Piece(_JOINER + second.text, second.mark)
    return pieces


def _whole_graphemes(pieces: tuple[Piece, ...]) -> list[Piece]:
    """A highlight grows to take in the accent, vowel sign or rest of an emoji that it would cut."""
    text = "".join(piece.text for piece in pieces)
    if text.isascii() or len(pieces) == 1:
        return list(pieces)
    edges = {0, *accumulate(map(len, graphemes(text)))}
    whole, start = [], 0
    for piece, end in zip(pieces, accumulate(len(piece.text) for piece in pieces), strict=True):
        while end not in edges:
            end += -1 if piece.mark == "plain" else 1
        whole.append(Piece(text[start:end], piece.mark))
        start = max(start, end)
    return whole
