"""How much more readily each writer uses an n-gram than writers in general."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, with_values
from chatbio.methods.weights import Loss, NgramKind, Sums, weight_variances
from chatbio.text.arrays import blocks, end_to_end, run_lengths, run_starts, spread
from chatbio.text.corpus import CORPUS_BLOCK, Corpus, Texts
from chatbio.text.tallies import Cells

SMOOTHING = 0.2  # of an average writer's use
BURSTS = 1.5  # how strongly an n-gram that comes in bursts is distrusted
RARE = 0.02  # occasions a writer, below which an n-gram is trusted less
# How a line starts and ends, and how it is punctuated, outlast the topic.
_PLAIN, _PUNCTUATED, _LINE_EDGE = range(3)
_EMPHASES = np.array([1, 1.4, 1.8], np.float32)
NOISE_FLOOR = 5  # typical n-grams' worth, so that one rare n-gram cannot decide a very short text
# A dense row is quicker, so it may take a little more room: that of this share of the writers, and of so many more.
DENSE_FROM, DENSE_ALLOWANCE = 0.1, 3


@dataclass(frozen=True, eq=False)
class _Table:
    """Every writer's weight for the n-grams of one kind, and the variance of those weights."""

    rows: Integers  # for each of the corpus's n-grams its row of `common`, or of `rare` counted from the end
    # After the writers' columns come the variance and a 1, so that one product makes all three sums.
    common: Floats  # the first row is for the n-grams that are rare, or that no writer uses
    rare: sparse.csr_array
    rare_variances: Floats

    @classmethod
    def of(cls, weights: sparse.csr_array, variances: Floats) -> "_Table":
        """From a row for each of the corpus's n-grams."""
        users = np.diff(weights.indptr)
        is_common = users > max(DENSE_FROM * weights.shape[1] - DENSE_ALLOWANCE, 0)
        common, rare = np.flatnonzero(is_common), np.flatnonzero(~is_common & (users > 0))
        rows = np.zeros(len(users), np.int32)
        rows[common], rows[rare] = 1 + np.arange(len(common)), np.arange(-len(rare), 0)
        written_out, chosen = np.empty((1 + len(common), weights.shape[1] + 2), np.float32), weights[common]
        chosen.resize(written_out[1:].shape)
        chosen.toarray(out=written_out[1:])
        written_out[0], written_out[1:, -2], written_out[:, -1] = 0, variances[common], 1
        return cls(rows, written_out, weights[rare], variances[rare])

    def sums(self, cells: Cells) -> Sums:
        """Over the n-grams that each text has, however often."""
        rows = self.rows.take(cells.ngrams)
        sums = cells.matrix(_ones(len(rows)), np.maximum(rows, 0, dtype=np.intp), len(self.common)) @ self.common
        if self.rare.nnz:
            at = np.flatnonzero(rows < 0)
            texts, rows = cells.texts.take(at), rows.take(at)
            sums[:, -2] += np.bincount(texts, self.rare_variances.take(rows), cells.size)
            firsts = self.rare.indptr[:-1].take(rows)
            users = self.rare.indptr[1:].take(rows) - firsts
            entries = spread(firsts, users)
            places = np.repeat(texts * sums.shape[1], users) + self.rare.indices.take(entries)
            np.add.at(sums.reshape(-1), places, self.rare.data.take(entries))
        return Sums(sums[:, :-2], sums[:, -2], sums[:, -1])

    def mixed(self, ngrams: Integers, mixture: Floats) -> Floats:
        """For each of these n-grams, the writers' weights mixed in these proportions."""
        rows = self.rows[ngrams]
        weights: Floats = self.common.take(np.maximum(rows, 0), axis=0)[:, :-2] @ mixture
        weights[rows < 0] = self.rare[rows[rows < 0]] @ mixture
        return weights


@dataclass(frozen=True, eq=False)
class Preferences:
    """The writers' weights for one kind of n-gram."""

    table: _Table
    baseline: Floats  # each writer's mean weight on other people's text, or the wordiest would win
    floor: float

    @classmethod
    def of(cls, kind: NgramKind, occasions: Texts, authors: Integers) -> "Preferences":
        occurrences, weights = _uses(kind, occasions, authors)
        ngrams, writers = weights.shape
        totals, sizes = weights @ _ones(writers), _ones(ngrams) @ weights
        usual = (totals + 0.5) / writers
        # What comes in bursts is on fewer occasions than its count would give at random.
        at_random = -len(occasions) * np.expm1(-occurrences / len(occasions))
        trust = np.minimum((totals + 1) / (at_random + 1), 1) ** BURSTS * (usual / (usual + RARE)) ** 0.3
        trust *= _EMPHASES.take(occasions.corpus.shared(_emphasis, kind))
        exposure = (1 + 2 * sizes / max(sizes.mean(), 1)) * (2 / 3)

        # The uses become the weights in place, as they are the largest thing that a large gallery makes.
        on_others, smoothed, users = np.zeros(writers), SMOOTHING * usual**0.9, np.diff(weights.indptr)
        for part in blocks(users, CORPUS_BLOCK):
            occasions.corpus.progress.check()
            entries = slice(weights.indptr[part.start], weights.indptr[part.stop])
            uses, user = weights.data[entries], weights.indices[entries].astype(np.intp)
            ngram = np.repeat(np.arange(part.start, part.stop), users[part])
            found = np.log1p(uses / exposure.take(user) / smoothed.take(ngram)) * trust.take(ngram)
            on_others += np.bincount(user, found * (totals.take(ngram) - uses), writers)
            uses[:] = found
        baseline = (on_others / np.maximum(sizes.sum() - sizes, 1)).astype(np.float32)
        variances = weight_variances(weights, with_values(weights, np.square(weights.data)))
        typical = np.sum(totals * variances, dtype=np.float64) / max(totals.sum(dtype=np.float64), 1)
        return cls(_Table.of(weights, variances), baseline, NOISE_FLOOR * float(typical) + TINY)

    def sums(self, cells: Cells) -> Sums:
        return self.table.sums(cells)

    def lost(self, loss: Loss) -> Sums:
        return self.sums(loss.before.where(loss.after == 0))

    def scaled(self, sums: Sums) -> Floats:
        """Less the baseline, in units of each text's own noise."""
        scores: Floats = sums.squares[:, None] * -self.baseline
        scores += sums.weights
        scores /= self._noise(sums)[:, None]
        return scores

    def score(self, cells: Cells) -> Floats:
        return self.scaled(self.sums(cells))

    def terms(self, cells: Cells, sums: Sums, mixture: Floats) -> Floats:
        return (self.table.mixed(cells.ngrams, mixture) - self.baseline @ mixture) / self._noise(sums).item()

    def _noise(self, sums: Sums) -> Floats:
        return np.asarray(np.sqrt(sums.variances + self.floor))


def _uses(kind: NgramKind, occasions: Texts, authors: Integers) -> tuple[Floats, sparse.csr_array]:
    """How often each n-gram occurs, and for each a row of how many occasions each writer used it on."""
    ngrams = occasions.corpus.ngrams(*kind).size
    occurrences = np.zeros(ngrams, np.int32)
    writer_of = authors.astype(np.int32)
    occasions.extents(*kind)  # looked up once, for every block and every kind of the view

    def by_writer(part: slice) -> tuple[Integers, Integers, Floats]:
        cells = occasions.take(part).cells(*kind)
        np.add.at(occurrences, cells.ngrams, cells.counts.astype(np.int32))
        writers = writer_of[part].take(cells.texts)
        firsts = run_starts(cells.ngrams, writers)
        ngram = cells.ngrams.take(firsts).astype(np.int32)
        return ngram, writers.take(firsts), run_lengths(firsts, len(writers)).astype(np.float32)

    # A writer whose occasions lie in several blocks has several entries, which are added up.
    *places, uses = end_to_end(map(by_writer, blocks(occasions.lengths, CORPUS_BLOCK)))
    return occurrences.astype(np.float32), sparse.csr_array((uses, tuple(places)), (ngrams, authors[-1] + 1))


def _ones(size: int) -> Floats:
    return np.ones(size, np.float32)


def _emphasis(corpus: Corpus, kind: NgramKind) -> Integers:
    """For each n-gram, that of its weightiest symbol, as a place in `_EMPHASES`."""
    labels, ngrams = corpus.symbols(kind.view).labels, corpus.ngrams(*kind)
    if kind.n == 1:
        return np.full(len(labels), _PLAIN, np.uint8)
    plain = np.array([label[0].isalnum() or label[0] in " ⟨" for label in labels])
    emphasis = np.where(plain, _PLAIN, _PUNCTUATED).astype(np.uint8)
    emphasis[labels.index("\n")] = _LINE_EDGE
    return reduce(np.maximum, map(emphasis.take, ngrams.symbols(kind.n)))
