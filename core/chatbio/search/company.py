"""The company that a search's occurrences keep: their clusters and collocates."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Flags, Integers
from chatbio.errors import SettingError
from chatbio.progress import SILENT, Progress
from chatbio.search.association import log_likelihood, mutual_information
from chatbio.search.found import Found
from chatbio.search.index import Index
from chatbio.search.listing import BASE_RATE, ColumnHeading, Listing
from chatbio.search.lists import Frequency, frequencies
from chatbio.search.sources import ALL_TEXTS, REFERENCE, Scope
from chatbio.search.strings import Strings
from chatbio.search.tokens import WORDS_ALONE, Counting
from chatbio.text.plural import counted

WIDEST = 10  # words on either side


class Position(StrEnum):
    """Of what was sought, in its clusters."""

    ANYWHERE = "anywhere"
    FIRST = "first"
    LAST = "last"


class Collocate(NamedTuple):
    text: str
    left: int
    right: int
    log_likelihood: float
    mutual_information: float
    reference: int


def clusters(
    index: Index,
    found: Found,
    scope: Scope = ALL_TEXTS,
    length: int = 2,
    position: Position = Position.ANYWHERE,
    least: int = 1,
    counting: Counting = WORDS_ALONE,
    progress: Progress = SILENT,
) -> Listing[Frequency]:
    """The strings of `length` words that hold an occurrence of a search in this index."""
    strings, chosen = Strings(index, counting, length, progress), index.sources.chosen(scope)
    first, after = _tokens_of(strings, found, chosen[found.messages])
    holds = np.zeros(len(strings.whole), bool)
    for before in range(length):
        places = first - before
        fits = (places >= 0) & (first < after) & (after <= places + length)
        if position == Position.FIRST:
            fits &= places == first
        elif position == Position.LAST:
            fits &= after == places + length
        holds[places[fits]] = True
    summary = f"Around {counted(len(first), 'occurrence')} of “{found.sought}”."
    if len(first) and (first == after).all():
        summary += " It is no word: count punctuation too, to see its clusters."
    elif len(first) and (after - first > length).all():
        summary += f" It has more than {counted(length, 'word')}: choose longer clusters."
    return frequencies("Clusters", summary, strings, np.flatnonzero(holds & strings.whole), least)


def collocates(
    index: Index,
    found: Found,
    scope: Scope = ALL_TEXTS,
    left: int = 4,
    right: int = 4,
    least: int = 2,
    counting: Counting = WORDS_ALONE,
    progress: Progress = SILENT,
) -> Listing[Collocate]:
    """The words within so many to the left and right of a search's occurrences, the most attracted first."""
    if not (0 <= left <= WIDEST and 0 <= right <= WIDEST):
        raise SettingError(f"Collocates are sought from 0 to {WIDEST} words to either side.")
    words, chosen = Strings(index, counting, 1, progress), index.sources.chosen(scope)
    windows = _Windows(words, found, chosen[found.messages], left, right)
    everywhere, near = words.places(chosen), windows.places()
    times, times_near = words.times(everywhere), words.times(near)
    kept = np.flatnonzero(times_near >= max(least, 1))
    strength = log_likelihood(times_near[kept], len(near), (times - times_near)[kept], len(everywhere) - len(near))
    order = np.argsort(-strength, kind="stable")
    kept = kept[order]
    in_reference = _Windows(words, found, index.sources.chosen(REFERENCE)[found.messages], left, right)
    figures = {
        "left": words.times(windows.places(-1))[kept],
        "right": words.times(windows.places(1))[kept],
        "log_likelihood": strength[order].round(2),
        "mutual_information": mutual_information(times_near[kept], len(near), times[kept], len(everywhere)).round(2),
        "reference": words.range(in_reference.places())[kept],
    }
    headings = {
        "text": ColumnHeading("Collocate"),
        "left": ColumnHeading("Before", "Times that it stands shortly before what was sought"),
        "right": ColumnHeading("After", "Times that it stands shortly after what was sought"),
        "log_likelihood": ColumnHeading("Strength", "Log-likelihood: how sure it is that the word is commoner nearby"),
        "mutual_information": ColumnHeading(
            "MI", "Mutual information: 1 is twice as common nearby as in all, 2 four times"
        ),
        "reference": BASE_RATE._replace(meaning="The base rate: how many of the reference writers have it nearby"),
    }
    return Listing(
        "Collocates",
        f"{counted(len(near), 'word')} near {counted(len(windows.hits), 'occurrence')} of “{found.sought}”.",
        Collocate,
        headings,
        figures,
        kept,
        lambda at: words.text(kept[at]),
        lambda at: windows.beside(kept[at]),
        words.reference_writers,
    )


class _Windows:
    """The words near some of a search's occurrences, and on the same line. A word in two windows counts once."""

    def __init__(self, words: Strings, found: Found, kept: Flags, left: int, right: int) -> None:
        self._words, self._found, self.hits = words, found, np.flatnonzero(kept)
        first, after = _tokens_of(words, found, kept)
        self._reached: list[tuple[int, Integers, Integers]] = []  # for each distance: the side, hits and places
        for side, places, reach in ((-1, first - 1, left), (1, after, right)):
            hits = self.hits
            for _ in range(reach):
                in_line = words.whole[places]
                hits, places = hits[in_line], places[in_line]
                self._reached.append((side, hits, places))
                places = places + side

    def places(self, side: int = 0) -> Integers:
        """On one side, or on both."""
        near = np.zeros(len(self._words.whole), bool)
        for its_side, _, places in self._reached:
            near[places] |= side in (0, its_side)
        return np.flatnonzero(near)

    def beside(self, word: int) -> Found:
        """The occurrences that have this word nearby."""
        found, having = self._found, np.zeros(len(self._found), bool)
        for _, hits, places in self._reached:
            having[hits[self._words.numbers(places) == word]] = True
        return Found(found.sought, found.sources, found.starts[having], found.ends[having])


def _tokens_of(strings: Strings, found: Found, kept: Flags) -> tuple[Integers, Integers]:
    """For these occurrences, the first token that each touches, and the one after its last."""
    if found.sources is not strings.sources:
        raise SettingError("Give a search as this index found it, and the scope beside it.")
    tokens = strings.tokens
    first = np.searchsorted(tokens.starts + tokens.lengths, found.starts[kept].astype(tokens.starts.dtype), "right")
    return first, tokens.before(found.ends[kept])
