"""Scores that are sums of weights over a text's n-grams."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, Matrix, dense, presence, shared_sums, with_values
from chatbio.text.corpus import Corpus, SymbolView
from chatbio.threads import in_threads

# A dense row is quicker, so it may take a little more room: that of this share of the writers, and of so many more.
DENSE_FROM, DENSE_ALLOWANCE = 0.1, 3
LONG_ROW = 100  # writers
PRIOR_WRITERS = 10


class NgramKind(NamedTuple):
    view: SymbolView
    n: int


NgramCounts = dict[NgramKind, sparse.csr_array]


class Sums(NamedTuple):
    """What adds up over the n-grams of one kind, with a row for each text."""

    weights: Floats  # for each writer
    variances: Floats  # of those, if the n-grams pulled at random
    squares: Floats  # of the n-grams' values

    def less(self, lost: "Sums") -> "Sums":
        rest = (np.maximum(own - gone, 0) for own, gone in zip(self[1:], lost[1:], strict=True))
        return Sums(self.weights - lost.weights, *rest)


class Loss(NamedTuple):
    """The counts of the n-grams that texts lose by a cut."""

    before: sparse.csr_array
    after: Floats  # of each entry; many are zero

    @classmethod
    def of(cls, counts: sparse.csr_array, lost: sparse.csr_array) -> "Loss":
        before = counts.multiply(presence(lost))
        return cls(before, before.data - lost.data)


def number_ahead(corpus: Corpus, kinds: Iterable[NgramKind]) -> None:
    """Number each view's longest n-grams, from which the shorter follow at little cost."""
    longest = {kind.view: kind for kind in sorted(kinds, key=lambda kind: kind.n)}
    in_threads(lambda kind: corpus.ngrams(*kind), sorted(longest.values(), key=lambda kind: kind.view.name))


@dataclass(frozen=True, eq=False)
class WeightTable:
    """Every writer's weight for the n-grams of one kind. An n-gram that has no row weighs nothing."""

    rows: Integers  # for each of the corpus's n-grams, its row or -1
    common: Floats  # the first rows
    rare: sparse.csr_array  # the others
    variances: Floats  # of each of the corpus's n-grams, among the writers

    @classmethod
    def of(cls, columns: Integers, ngrams: int, weights: Floats) -> "WeightTable":
        """`columns` are the n-grams that have rows, in the order of those."""
        variances = np.zeros(ngrams, np.float32)
        variances[columns] = _variances(weights, np.square(weights))
        return cls(_rows(columns, ngrams), weights, sparse.csr_array((0, weights.shape[1])), variances)

    @classmethod
    def of_sparse(cls, weights: sparse.csr_array) -> "WeightTable":
        """From a row for each of the corpus's n-grams."""
        users = np.diff(weights.indptr)
        is_common = users > max(DENSE_FROM * weights.shape[1] - DENSE_ALLOWANCE, 0)
        common, rare = np.flatnonzero(is_common), np.flatnonzero(~is_common & (users > 0))
        variances = _variances(weights, with_values(weights, np.square(weights.data)))
        return cls(_rows(np.concatenate([common, rare]), len(users)), dense(weights[common]), weights[rare], variances)

    def sums(self, values: sparse.csr_array) -> Floats:
        """Each text's sum for each writer."""
        rows, split = self.rows.take(values.indices), len(self.common)
        common = _entries(values, (rows >= 0) & (rows < split), rows, split)
        # By columns, each long row of the table is fetched from memory once, and not once for each text.
        by_columns = values.shape[0] > 1 and self.common.shape[1] > LONG_ROW
        sums: Floats = (common.tocsc() if by_columns else common) @ self.common
        if self.rare.nnz:
            rare = _entries(values, rows >= split, rows - split, self.rare.shape[0])
            sums += shared_sums(rare, self.rare, np.multiply)
        return sums

    def terms(self, values: sparse.csr_array, mixture: Floats) -> Floats:
        """For each n-gram of one text, its term in the writers' sums, mixed in these proportions."""
        rows, split = self.rows[values.indices], len(self.common)
        weights = np.zeros(len(rows))
        common, rare = (rows >= 0) & (rows < split), rows >= split
        weights[common] = self.common[rows[common]] @ mixture
        weights[rare] = self.rare[rows[rare] - split] @ mixture
        return weights * values.data  # type: ignore[no-any-return]


def _rows(columns: Integers, ngrams: int) -> Integers:
    rows = np.full(ngrams, -1, np.int32)
    rows[columns] = np.arange(len(columns))
    return rows


def _variances(weights: Matrix, squares: Matrix) -> Floats:
    each = np.full(weights.shape[1], 1 / weights.shape[1], np.float32)
    return np.asarray(np.maximum(squares @ each - (weights @ each) ** 2, 0))


def _entries(matrix: sparse.csr_array, kept: NDArray[np.bool_], columns: Integers, width: int) -> sparse.csr_array:
    at = np.flatnonzero(kept)
    pointers = np.searchsorted(at, matrix.indptr).astype(np.int32)
    return sparse.csr_array((matrix.data.take(at), columns.take(at), pointers), shape=(matrix.shape[0], width))


def standardised(parts: Iterable[Floats], expected: Floats | np.float32) -> tuple[Floats, Floats]:
    """The sum of the parts in standard deviations from each text's mean, and that deviation.

    Among few writers the deviation would swallow the lead, so it leans on the expected variance.
    """
    scores = reduce(np.add, parts)
    scores = scores - scores.mean(axis=1, keepdims=True)
    squares = np.einsum("tw,tw->t", scores, scores) + PRIOR_WRITERS * expected + TINY
    unit = np.sqrt(squares / (scores.shape[1] - 1 + PRIOR_WRITERS))[:, None]
    return scores / unit, unit


def against_the_mean(writer: int, scores: Floats, unit: Floats) -> Floats:
    """The proportions in which the writers' sums make one text's standardised score for one of them."""
    return ((np.arange(scores.size) == writer) - 1 / scores.size) / unit.item()  # type: ignore[no-any-return]
