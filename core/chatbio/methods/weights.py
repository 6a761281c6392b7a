"""Scores that are sums of weights over a text's n-grams."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Floats
from chatbio.features.matrices import TINY, Matrix
from chatbio.text.corpus import Corpus, SymbolView
from chatbio.text.tallies import Cells
from chatbio.text.views import WORDS
from chatbio.threads import in_threads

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


def weight_variances(weights: Matrix, squares: Matrix) -> Floats:
    """Of each n-gram's weights, among the writers."""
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
