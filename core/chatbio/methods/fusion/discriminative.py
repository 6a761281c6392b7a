"""Scores by ridge regression on the common n-grams, which discounts those that merely go together."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, column_users, gram_of_parts, product, solve_positive, unit_rows, with_values
from chatbio.methods.gallery import Gallery
from chatbio.methods.weights import (
    Loss,
    NgramCounts,
    NgramKind,
    Sums,
    against_the_mean,
    standardised,
    weight_variances,
)
from chatbio.progress import Progress
from chatbio.text.corpus import Texts
from chatbio.text.tallies import Cells
from chatbio.text.views import CHARACTERS, OUTLINE, PATTERNS, PUNCTUATION, WORDS
from chatbio.threads import in_threads

# Rarer n-grams are left to the generative scorer, which makes as much of them at a tenth of the cost.
DICTIONARY = {
    NgramKind(CHARACTERS, 4): 4_000,
    NgramKind(CHARACTERS, 3): 3_000,
    NgramKind(OUTLINE, 7): 2_000,
    NgramKind(WORDS, 2): 6_000,
    NgramKind(WORDS, 1): 10_000,
    NgramKind(PATTERNS, 3): 3_000,
    NgramKind(PATTERNS, 2): 3_000,
    NgramKind(PATTERNS, 1): 400,
    NgramKind(PUNCTUATION, 3): 2_000,
}
MANY_WRITERS = 1_500  # beyond, the dictionaries shrink, since every writer has a weight for each n-gram
# The cost grows with the square of the instances, and each writer needs a good few.
INSTANCES_BY_WRITERS = {80: 1_600, 120: 2_400, 480: 2_400, 600: 3_000}
SHORTEST_TRAINING_TEXT = 500
RIDGE = 0.3
SIZE_POWER = 0.35  # a writer's scores are divided by this power of their instances, or the wordiest would win
VARIANCE_INFLATION = 3  # how many times the variance among unrelated writers exceeds that of independent n-grams


def instance_length(gallery: Gallery, wanted: float = 0) -> float:
    """As near the `wanted` length as gives neither too many instances nor too few."""
    most = np.interp(len(gallery.writers), list(INSTANCES_BY_WRITERS), list(INSTANCES_BY_WRITERS.values()))
    size = float(gallery.sizes.sum())
    return max(SHORTEST_TRAINING_TEXT, float(np.clip(wanted, size / most, size / min(INSTANCES_BY_WRITERS.values()))))


def _damped(counts: Floats) -> Floats:
    return np.asarray(1 + np.log(counts))


@dataclass(frozen=True, eq=False)
class _Regression:
    """The weights of one kind of n-gram. They include its IDF, so that a text's counts need only be damped."""

    rows: Integers  # for each of the corpus's n-grams, its row or -1
    weights: Floats  # a column for each writer
    spreads: Floats  # shape (rows, 2): the variance of those weights, and the squared IDF

    def sums(self, cells: Cells) -> Sums:
        found = cells._replace(ngrams=self.rows.take(cells.ngrams))
        found = found.where(found.ngrams >= 0)
        damped = _damped(found.counts)
        return self._sums(found, damped, damped**2)

    def lost(self, loss: Loss) -> Sums:
        rows = self.rows.take(loss.before.ngrams)
        found, after = loss.before._replace(ngrams=rows).where(rows >= 0), loss.after[rows >= 0]
        before, after = _damped(found.counts), _damped(np.maximum(after, 1)) * (after > 0)
        return self._sums(found, before - after, before**2 - after**2)

    def terms(self, cells: Cells, sums: Sums, mixture: Floats) -> Floats:
        rows = self.rows[cells.ngrams]
        weights = np.zeros(len(rows))
        weights[rows >= 0] = self.weights[rows[rows >= 0]] @ mixture
        return np.asarray(weights * _damped(cells.counts) / _lengths(sums).item())

    def _sums(self, found: Cells, values: Floats, squares: Floats) -> Sums:
        """Of cells whose n-grams are given by their rows."""
        matrix = found.matrix(values, found.ngrams.astype(np.intp), len(self.weights))
        weights = matrix @ self.weights
        matrix.data = squares
        return Sums(weights, *(matrix @ self.spreads).T)


def _lengths(sums: Sums) -> Floats:
    """Those of the texts' vectors. A text without any n-gram of the dictionary has no weights to divide."""
    return np.where(sums.squares > 0, np.sqrt(sums.squares), 1)


@dataclass(frozen=True, eq=False)
class _Vectors:
    """The instances, by one kind of n-gram."""

    columns: Integers
    ngrams: int  # of the corpus
    idf: Floats
    rows: sparse.csc_array  # of equal length, which gives every kind the same variance around the mean
    shared: Floats  # the direction of the mean, which all texts have in common
    length: float  # of the rows

    @classmethod
    def of(cls, kind: NgramKind, instances: Texts, writers: int) -> "_Vectors":
        counts = instances.counts(*kind)
        users = column_users(counts)
        columns = np.flatnonzero(users > 1)
        size = DICTIONARY[kind] * MANY_WRITERS // max(writers, MANY_WRITERS)
        columns = np.sort(columns[np.argsort(-users[columns], kind="stable")[:size]])
        idf = np.sqrt(1 + np.log((1 + len(instances)) / (1 + users[columns]))).astype(np.float32)
        counts = counts[:, columns]
        rows = unit_rows(with_values(counts, _damped(counts.data) * idf.take(counts.indices)))
        mean = np.full(len(instances), 1 / len(instances), np.float32) @ rows
        in_common = float(np.linalg.norm(mean))
        length = (len(DICTIONARY) * max(1 - in_common**2, 0.05)) ** -0.5
        rows.data *= length
        return cls(columns, len(users), idf, rows.tocsc(), mean / (in_common + TINY), length)

    def regression(self, dual: Floats, progress: Progress) -> _Regression:
        # Removing the shared direction does the work of an intercept, and keeps the score a plain sum.
        weights = product(self.rows.T, self.length * dual, progress)
        weights -= np.outer(self.shared, self.shared @ weights)
        weights *= self.idf[:, None]
        rows = np.full(self.ngrams, -1, np.int32)
        rows[self.columns] = np.arange(len(self.columns))
        variances = weight_variances(weights, np.square(weights))
        return _Regression(rows, weights, np.column_stack([variances, self.idf**2]))


@dataclass(frozen=True, eq=False)
class Discriminative:
    kinds: dict[NgramKind, _Regression]

    @classmethod
    def of(cls, gallery: Gallery, length: float, progress: Progress) -> "Discriminative":
        instances, authors = gallery.instances(instance_length(gallery, length))
        parts = in_threads(lambda kind: _Vectors.of(kind, instances, len(gallery.writers)), DICTIONARY)
        kernel = gram_of_parts([part.rows for part in parts], progress.part(0.3, 0.8))
        shared = np.column_stack([part.rows @ part.shared for part in parts])
        kernel -= shared @ shared.T
        kernel[np.diag_indices(len(kernel))] += RIDGE
        targets = (authors[:, None] == np.arange(len(gallery.writers))).astype(np.float32)
        dual = solve_positive(kernel, (targets - targets.mean(axis=0)) / targets.sum(axis=0) ** SIZE_POWER, progress)
        del kernel
        progress.report(0.9)
        return cls(dict(zip(DICTIONARY, in_threads(lambda part: part.regression(dual, progress), parts), strict=True)))

    def score(self, sums: dict[NgramKind, Sums]) -> tuple[Floats, Floats]:
        """Standardised scores, and what the sums were divided by to standardise them."""
        variance = np.sum([each.variances / _lengths(each) ** 2 for each in sums.values()], axis=0)
        by_kind = (each.weights / _lengths(each)[:, None] for each in sums.values())
        return standardised(by_kind, VARIANCE_INFLATION * variance)

    def terms(self, counts: NgramCounts, sums: dict[NgramKind, Sums], writer: int) -> dict[NgramKind, Floats]:
        """What each n-gram of one text adds to a writer's score."""
        mixture = against_the_mean(writer, *self.score(sums))
        return {kind: regression.terms(counts[kind], sums[kind], mixture) for kind, regression in self.kinds.items()}
