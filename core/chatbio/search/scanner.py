"""Finding runs of symbols in one view of a corpus."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import regex

from chatbio.arrays import Integers
from chatbio.text.arrays import slices
from chatbio.text.corpus import SymbolView
from chatbio.text.symbols import Symbols

_BLOCK = 1 << 17  # symbols; small enough for the processor's cache


class Scanner:
    """What it finds has the shape (2, runs): the start and end of each run in the corpus."""

    def __init__(self, view: SymbolView, symbols: Symbols) -> None:
        self.view, self.symbols = view, symbols

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {label: code for code, label in enumerate(self.symbols.labels)}

    def ngram(self, ngram: str) -> Integers:
        """An n-gram as `Corpus.label` writes it."""
        if self.view.separator:
            labels = ngram.split(self.view.separator)
        else:
            long = [regex.escape(label) for label in self._codes if len(label) > 1]
            labels = regex.findall("|".join([*long, "."]), ngram, regex.DOTALL)
        return self._runs([[self._codes[label]] if label in self._codes else [] for label in labels])

    def spelt(self, text: str, match_case: bool) -> Integers:
        """For a view whose symbols are characters."""
        alphabet, flags = "".join(self._codes), 0 if match_case else regex.IGNORECASE
        # The regex module knows which letters differ in case alone, the Turkish dotted and dotless i among them.
        alike = {letter: regex.findall(regex.escape(letter), alphabet, flags) for letter in set(text)}
        return self._runs([[self._codes[each] for each in alike[letter]] for letter in text])

    def _runs(self, wanted: Sequence[Sequence[int]]) -> Integers:
        """The runs that have one of the wanted codes at each place."""
        if not wanted or not all(wanted):
            return np.zeros((2, 0), np.int64)
        codes, found = self.symbols.codes, [np.zeros(0, np.int64)]
        for part in slices(len(codes) - len(wanted) + 1, _BLOCK):
            firsts = part.start + _among(codes[part], wanted[0])
            for step in range(1, len(wanted)):
                firsts = firsts[_among(codes[firsts + step], wanted[step])]
            found.append(firsts)
        return np.array(self.symbols.offsets(np.concatenate(found), len(wanted)), np.int64)


def _among(values: Integers, codes: Sequence[int]) -> Integers:
    return np.flatnonzero(np.logical_or.reduce([values == code for code in codes]))
