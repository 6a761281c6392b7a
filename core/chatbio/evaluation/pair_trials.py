"""Known texts cut to the length of a questioned pair, and which pairs of them can serve as trials."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Flags, Integers
from chatbio.evaluation.splits import split
from chatbio.evaluation.trials import bands_for
from chatbio.methods.gallery import Gallery
from chatbio.model import Message
from chatbio.pairs import FEWEST_WRITERS
from chatbio.text.corpus import HOLE

LONGEST_PIECE = 3_000  # characters; a longer text is compared a piece at a time
MOST_PIECES = 8  # of one writer in one genre, or of one questioned text
MOST_TRIAL_WRITERS = 120  # more would add time, and nothing to the calibration
_AS_KEYED = str.maketrans(
    {"…": "..."}
    | {
        sign: key
        for signs, key in (("‘’‚´", "'"), ("“”„«»", '"'), ("–—", "-"), ("\u00a0\u202f", " "))
        for sign in signs
    }
)

Genres = tuple[str, ...]  # empty where none is stated, which matches any


class PairText(NamedTuple):
    text: str
    units: frozenset[int]  # the days, threads or documents that it comes from


@dataclass(frozen=True, eq=False)
class Pieces:
    """Known texts of one length. Each stands for the first text of a pair, for the second, or for either."""

    texts: list[str]
    authors: Integers  # numbered from 0 without gaps
    first: Flags
    second: Flags
    same: Flags  # for each first and second piece: by one writer, from different days or documents

    @property
    def different(self) -> Flags:
        return np.asarray(self.first[:, None] & self.second & (self.authors[:, None] != self.authors))

    @property
    def writers(self) -> int:
        """Those who give a trial of one hand."""
        return len(np.unique(self.authors[self.same.any(axis=1)]))

    @property
    def separate_trials(self) -> int:
        """How many pairs by one hand there are, counting no piece twice."""
        one, other, either = (
            np.bincount(self.authors, used)
            for used in (self.same.any(axis=1), self.same.any(axis=0), (self.same | self.same.T).any(axis=0))
        )
        return int(np.minimum(np.minimum(one, other), either // 2).sum())


class KnownTexts:
    """The known messages of a gallery, each with its day or document."""

    def __init__(self, gallery: Gallery) -> None:
        self._writers: list[list[tuple[Message, int]]] = []
        if gallery.writers:
            folds = split(gallery)
            units = iter(folds.units[np.unique(gallery.messages, return_index=True)[1]].tolist())
            for writer in gallery.writers:
                whole = writer.name in folds.split.one_document
                own = [(message, next(units)) for message in writer.messages]
                self._writers.append([(message, 0 if whole else unit) for message, unit in own])

    def passages(self, first: Genres, second: Genres) -> list[list[list[PairText]]]:
        """Of each writer who has both genres, the text in each; only once where the genres are the same."""
        found = []
        for messages in self._writers:
            sides = [_passages(messages, genres, across(first, second)) for genres in _sides(first, second)]
            if all(sides):
                found.append(sides)
        return found[:MOST_TRIAL_WRITERS]


def across(first: Genres, second: Genres) -> bool:
    return bool(first and second) and set(first).isdisjoint(second)


def _sides(first: Genres, second: Genres) -> list[Genres]:
    return [first, second] if across(first, second) else [(*first, *second)]


def _passages(messages: Sequence[tuple[Message, int]], genres: Genres, stated: bool) -> list[PairText]:
    by_unit = defaultdict(list)
    for message, unit in messages:
        if not genres or message.genre in genres or not (message.genre or stated):
            by_unit[unit].append(message)
    return [PairText(as_keyed(plain(own)), frozenset([unit])) for unit, own in by_unit.items()]


def plain(messages: Sequence[Message]) -> str:
    """Without what was masked."""
    return "\n".join(filter(None, (message.text.replace(HOLE, "").strip() for message in messages)))


def as_keyed(text: str) -> str:
    """Without what any two telephones supply: typography, and a capital to open a line."""
    return re.sub(r"(?m)^.", lambda first: first[0].lower()[0], text.translate(_AS_KEYED))


def longest_band(writers: list[list[list[PairText]]]) -> int:
    """The length at which most writers, and enough, have three pieces. The first and last are seldom of one day."""
    sizes = sorted(min(sum(len(passage.text) for passage in side) for side in sides) for sides in writers) or [0]
    return int(bands_for(np.array(min(np.median(sizes), sizes[-FEWEST_WRITERS:][0]) // 3), LONGEST_PIECE))


def cut(passages: Sequence[PairText], band: int) -> list[PairText]:
    """Pieces of this length that do not overlap, from all over the text."""
    pieces = list(_pieces(passages, band))
    return [pieces[at] for at in np.linspace(0, len(pieces) - 1, min(len(pieces), MOST_PIECES)).astype(int)]


def _pieces(passages: Sequence[PairText], band: int) -> Iterator[PairText]:
    """Each starts with a line or a word, as a questioned text does."""
    text, units = "", frozenset[int]()
    for passage in passages:
        text, units, start = f"{text}\n{passage.text}".lstrip(), units | passage.units, 0
        while len(text) - start >= band:
            end = start + band
            yield PairText(text[start:end], units)
            units = passage.units
            start = 1 + next((at for mark in "\n " if (at := text.find(mark, end, end + band // 2)) >= 0), end)
        # What is left of a day that has given a piece would tie the next piece to that day.
        text, units = ("", frozenset()) if start else (text, units)


def pieces_of(writers: list[list[list[PairText]]], band: int) -> Pieces:
    cuts = [[cut(side, band) for side in sides] for sides in writers]
    rows = [
        (piece, author, place == 0, place == len(sides) - 1)
        for author, sides in enumerate(filter(all, cuts))
        for place, side in enumerate(sides)
        for piece in side
    ]
    authors = np.array([row[1] for row in rows], np.int64)
    first, second = (np.array([row[at] for row in rows], bool) for at in (2, 3))
    same = first[:, None] & second & (authors[:, None] == authors)
    for one, other in np.argwhere(same).tolist():
        same[one, other] = rows[one][0].units.isdisjoint(rows[other][0].units)
    return Pieces([row[0].text for row in rows], authors, first, second, same)
