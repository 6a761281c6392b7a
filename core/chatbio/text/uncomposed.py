"""Finding by its look what an export added to a text, and what was quoted or pasted into it."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from chatbio.set_aside import Uncomposed
from chatbio.text.arrays import blocks
from chatbio.text.corpus import CORPUS_BLOCK, HOLE
from chatbio.text.masking import LINK


class Stretch(NamedTuple):
    text: int
    start: int
    end: int
    kind: Uncomposed
    meaning: str = ""  # the character that an escape stands for


# Not the joiners, which Persian, Hindi and emoji are typed with.
_UNSEEN = "[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
_INVISIBLE = re.compile(f"{_UNSEEN}{_UNSEEN}*")  # found several times as fast as with a plus
_ENTITY = re.compile(r"&(?:amp;)*(?:#[0-9]{2,7}|#[xX][0-9a-fA-F]{2,6}|[a-zA-Z]{2,8});")
_BACKSLASHED = re.compile(r"""\\(?:['"]|u[0-9a-fA-F]{4})""")
_TRAILING = re.compile(r"[ \t\u00a0](?<![ \t\u00a0].)[ \t\u00a0]*+(?=\r?[\n\0])")
_PADDED_END = re.compile(r"\n(?<=[ \t\u00a0]\n)")
FEWEST_PADDED, PADDED = 10, 0.8
# Not the faces >_< >.< >:( and >:D
_QUOTED = re.compile(rf"\n([ {HOLE}]*>[> {HOLE}]*(?:(?<=[> ])[^\W_]|(?<= )[^\s<:.]|(?=[\n\0])).*?)(?=[\n\0])")
_FENCED = re.compile(r"(```[^\0]*?```)")
_STATEMENT = re.compile(r"\n((?:\t| {2})[^\n\0]*[;{}]|[ \t]*\}[;)]*)[ \r]*(?=[\n\0])")
_LONE_LINK = re.compile(rf"\n([ {HOLE}]*{LINK}[ \r{LINK}{HOLE}]*)(?=[\n\0])")
_LINES = (
    (_QUOTED, Uncomposed.QUOTATION),
    (_FENCED, Uncomposed.CODE),
    (_STATEMENT, Uncomposed.CODE),
    (_LONE_LINK, Uncomposed.LINK),
)


def export_marks(texts: Sequence[str]) -> Iterator[Stretch]:
    joined = Joined(texts)
    for pattern in (_INVISIBLE, _ENTITY, _BACKSLASHED):
        for number, start, end in joined.matches(pattern):
            mark = texts[number][start:end]
            meaning = "" if pattern is _INVISIBLE else _unescaped(mark)
            if len(meaning) <= 1:
                yield Stretch(number, start, end, Uncomposed.EXPORT, "" if _INVISIBLE.match(meaning) else meaning)


def padding(texts: Sequence[str], parts: Sequence[slice]) -> Iterator[Stretch]:
    """Spaces at the ends of lines, where nearly every line of a writer or a questioned text has them."""
    for part in parts:
        own = texts[part]
        lines = "\n".join([*own, ""]).replace("\r\n", "\n")
        padded = len(_PADDED_END.findall(lines))
        if padded < max(FEWEST_PADDED, PADDED * len(own)):
            continue
        if padded >= PADDED * sum(map(bool, map(str.strip, lines.split("\n")))):
            for number, start, end in Joined(own).matches(_TRAILING):
                yield Stretch(part.start + number, start, end, Uncomposed.EXPORT)


def _unescaped(mark: str) -> str:
    if mark[0] == "\\":
        return chr(int(mark[2:], 16)) if mark[1] == "u" else mark[1]
    once = html.unescape(mark)
    return once if once == mark else html.unescape(re.sub("^&(?:amp;)+(?=.)", "&", mark))


def pasted_lines(texts: Sequence[str]) -> Iterator[Stretch]:
    """Quoted lines, code and lone links, in texts whose links are masked."""
    joined = Joined(texts)
    for pattern, kind in _LINES:
        for number, start, end in joined.matches(pattern):
            yield Stretch(number, start, end, kind)


class Joined:
    """Many short texts end to end, since one search over them is ten times as fast as one for each.

    A pattern sees a line break before each text and a NUL after it.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self._sizes = np.fromiter(map(len, texts), np.int64, len(texts)) + 2
        self._blocks = [(part, "\n" + "\0\n".join(texts[part]) + "\0") for part in blocks(self._sizes, CORPUS_BLOCK)]

    def strings(self, pattern: re.Pattern[str]) -> Iterator[str]:
        """Each match, or its one group."""
        return chain.from_iterable(pattern.findall(joined) for _, joined in self._blocks)

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, int, int]]:
        """The text, start and end of each match, or of its group."""
        for part, joined in self._blocks:
            if found := [match.span(match.lastindex or 0) for match in pattern.finditer(joined)]:
                spans, origins = np.array(found), np.cumsum(self._sizes[part]) - self._sizes[part] + 1
                numbers = np.searchsorted(origins, spans[:, 0], "right") - 1
                starts, ends = (spans - origins[numbers, None]).T
                yield from zip((numbers + part.start).tolist(), starts.tolist(), ends.tolist(), strict=True)
