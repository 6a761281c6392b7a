"""Strings of tokens of one length: where each stands, and how many messages and writers have it."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from chatbio.arrays import Flags, Integers
from chatbio.errors import SettingError
from chatbio.model import Role
from chatbio.progress import Progress
from chatbio.search.found import Found
from chatbio.search.index import Index
from chatbio.search.listing import ColumnHeading
from chatbio.search.sources import REFERENCE
from chatbio.search.tokens import Counting, line_breaks, written
from chatbio.text.arrays import run_starts, slices

LONGEST_CLUSTER = 8  # tokens

_BLOCK = 1 << 19  # places counted at a time, so that the window has its turn


class Strings:
    """A string is known by its number, and an occurrence by its place: the position of its first token."""

    def __init__(self, index: Index, counting: Counting, length: int, progress: Progress) -> None:
        if not 1 <= length <= LONGEST_CLUSTER:
            raise SettingError(f"A string can have from 1 to {LONGEST_CLUSTER} words, not {length}.")
        self.sources, self.length, self._progress = index.sources, length, progress
        self.tokens = index.tokens(counting, progress)
        self._ngrams = index.ngrams(counting, length, progress)
        self.size = self._ngrams.size
        self.noun = "word" if length == 1 else f"{length}-word string"
        self.heading = ColumnHeading("Word" if length == 1 else "String")
        self.reference_writers = self.sources.count(Role.REFERENCE)
        self._sizes = np.diff(self.tokens.before(self.sources.breaks), append=len(self.tokens.codes))

    @cached_property
    def whole(self) -> Flags:
        """At which places a string begins that lies within one line."""
        breaks = line_breaks(self.tokens)
        whole = ~breaks
        for step in range(1, self.length):
            whole[:-step] &= ~breaks[step:]
        return whole

    @cached_property
    def message_of(self) -> Integers:
        return np.repeat(np.arange(len(self._sizes), dtype=np.int32), self._sizes)

    def places(self, messages: Flags) -> Integers:
        self._progress.check()
        return np.flatnonzero(self.whole & np.repeat(np.append(messages, False), self._sizes))

    def numbers(self, places: Integers) -> Integers:
        return self._ngrams.at(places)

    def times(self, places: Integers) -> Integers:
        """This and the next three give a count for each number."""
        return self._counted(self.numbers(places))

    def messages(self, places: Integers) -> Integers:
        return self._holders(places, self.message_of[places])

    def range(self, places: Integers) -> Integers:
        return self._holders(places, self.sources.owners[self.message_of[places]])

    def base_rates(self) -> Integers:
        return self.range(self.places(self.sources.chosen(REFERENCE)))

    def text(self, number: int) -> str:
        numbers = np.array([number])
        return written(self.tokens.labels[self._ngrams.symbol(numbers, at)[0]] for at in range(self.length))

    def found(self, number: int, places: Integers) -> Found:
        own = places[self.numbers(places) == number]
        starts, ends = (each.astype(np.int64) for each in self.tokens.offsets(own, self.length))
        return Found(self.text(number), self.sources, starts, ends)

    def rows(self, numbers: Integers, places: Integers) -> tuple[Callable[[int], str], Callable[[int], Found]]:
        """For a list of these strings: the text of each row, and its occurrences among these places."""
        return lambda at: self.text(numbers[at]), lambda at: self.found(numbers[at], places)

    def _holders(self, places: Integers, holders: Integers) -> Integers:
        pairs = holders.astype(np.int64) * self.size + self.numbers(places)
        pairs.sort()
        return self._counted(pairs[run_starts(pairs)] % self.size)

    def _counted(self, numbers: Integers) -> Integers:
        counts = np.zeros(self.size, np.int64)
        for part in slices(len(numbers), _BLOCK):
            self._progress.check()
            np.add.at(counts, numbers[part], 1)
        return counts
