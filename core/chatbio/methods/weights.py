"""Scores that are sums of weights over a text's n-grams."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, Matrix, dense, with_values
from chatbio.text.arrays import spread
from chatbio.text.corpus import Corpus, SymbolView
from chatbio.text.tallies import Cells
from chatbio.text.views import WORDS
from chatbio.threads import in_threads

# A dense row is quicker, so it may take a little more room: that of this share of the writers, and of so many more.
DENSE_FROM, DENSE_ALLOWANCE = 0.1, 3
PRIOR_WRITERS = 10


class NgramKind(NamedTuple):
    view: SymbolView
    n: int


NgramCounts = dict[NgramKind, Cells]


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

    before: Cells
    after: Floats  # of each cell; many are zero

    @classmethod
    def of(cls, whole: Cells, lost: Cells) -> "Loss":
        places, lost_places = (cells.ngrams << 32 | cells.texts for cells in (whole, lost))
        before = whole.counts.take(np.searchsorted(places, lost_places))
        return cls(lost._replace(counts=before), before - lost.counts)


def number_ahead(corpus: Corpus, kinds: Iterable[NgramKind]) -> None:
    """Number each view's longest n-grams, from which the shorter follow at little cost."""
    longest = {kind.view: kind for kind in sorted(kinds, key=lambda kind: kind.n)}
    # The words take longest to read, and the views that wait for them have the last names.
    in_order = sorted(longest.values(), key=lambda kind: (kind.view is not WORDS, kind.view.name))
    in_threads(lambda kind: corpus.ngrams(*kind), in_order)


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

    def sums(self, cells: Cells, values: Floats) -> Floats:
        """Each text's sum for each writer, with a value for each cell."""
        found, split = (
            Cells(cells.texts, self.rows.take(cells.ngrams).astype(np.intp), values, cells.size),
            len(self.common),
        )
        texts, rows, values, size = found.where((found.ngrams >= 0) & (found.ngrams < split))
        sums: Floats = sparse.coo_array((values, (texts, rows)), (size, split)) @ self.common
        if self.rare.nnz:
            texts, rows, values, _ = found.where(found.ngrams >= split)
            rows -= split
            firsts = self.rare.indptr.take(rows)
            users = self.rare.indptr.take(rows + 1) - firsts
            entries = spread(firsts, users)
            places = np.repeat(texts * sums.shape[1], users) + self.rare.indices.take(entries)
            np.add.at(sums.reshape(-1), places, np.repeat(values, users) * self.rare.data.take(entries))
        return sums

    def terms(self, ngrams: Integers, mixture: Floats) -> Floats:
        """For each of these n-grams, the writers' weights mixed in these proportions."""
        rows, split = self.rows[ngrams], len(self.common)
        weights = np.zeros(len(rows))
        common, rare = (rows >= 0) & (rows < split), rows >= split
        weights[common] = self.common[rows[common]] @ mixture
        weights[rare] = self.rare[rows[rare] - split] @ mixture
        return weights


def _rows(columns: Integers, ngrams: int) -> Integers:
    rows = np.full(ngrams, -1, np.int32)
    rows[columns] = np.arange(len(columns))
    return rows


def _variances(weights: Matrix, squares: Matrix) -> Floats:
    each = np.full(weights.shape[1], 1 / weights.shape[1], np.float32)
    return np.asarray(np.maximum(squares @ each - (weights @ each) ** 2, 0))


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
