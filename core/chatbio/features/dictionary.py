"""The n-grams that a method looks at (Kuzu 2017, section 3.2)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import column_sums, column_users, shares, top
from chatbio.text.corpus import SymbolView, Texts

RANKINGS = ("gfr", "lfr", "ldr")


def language_profile(frequencies: sparse.csr_array) -> Floats:
    """The mean of the writers' relative frequencies, which stands in for those of the language."""
    return np.asarray(column_sums(frequencies) / frequencies.shape[0], np.float32)


def distinctive(frequencies: sparse.csr_array, language: Floats, size: int) -> sparse.csr_array:
    """Of the n-grams that each text uses, the `size` whose frequency is furthest from the language's."""
    return top(frequencies, size, np.abs(frequencies.data - language[frequencies.indices]))


def most_frequent(profiles: sparse.csr_array, size: int) -> Integers:
    """The columns with the highest totals, in descending order."""
    totals = column_sums(profiles)
    used = np.flatnonzero(totals)
    return used[np.argsort(-totals[used], kind="stable")[:size]]


def select(profiles: sparse.csr_array, ranking: str, size: int) -> Integers:
    """The ascending columns of a dictionary, from counts with a row for each writer.

    gfr takes the most frequent n-grams overall, lfr unites each writer's most frequent, and ldr each
    writer's most distinctive.
    """
    if ranking == "gfr":
        return np.sort(most_frequent(profiles, size))
    if ranking == "lfr":
        return np.flatnonzero(column_users(top(profiles, size)))
    frequencies = shares(profiles)
    return np.flatnonzero(column_users(distinctive(frequencies, language_profile(frequencies), size)))


@dataclass(frozen=True, eq=False)
class Dictionary:
    view: SymbolView
    n: int
    columns: Integers  # of the corpus's n-grams

    def __len__(self) -> int:
        return len(self.columns)

    def counts(self, texts: Texts) -> sparse.csr_array:
        return texts.counts(self.view, self.n)[:, self.columns]
