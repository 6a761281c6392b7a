"""How much more readily each writer uses an n-gram than writers in general."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY
from chatbio.methods.weights import Loss, NgramKind, Sums, WeightTable
from chatbio.text.arrays import blocks, end_to_end, run_lengths, run_starts
from chatbio.text.corpus import CORPUS_BLOCK, Corpus, Texts
from chatbio.text.tallies import Cells

SMOOTHING = 0.2  # of an average writer's use
BURSTS = 1.5  # how strongly an n-gram that comes in bursts is distrusted
RARE = 0.02  # occasions a writer, below which an n-gram is trusted less
# How a line starts and ends, and how it is punctuated, outlast the topic.
LINE_EDGE, PUNCTUATED = 1.8, 1.4
NOISE_FLOOR = 5  # typical n-grams' worth, so that one rare n-gram cannot decide a very short text


@dataclass(frozen=True, eq=False)
class Preferences:
    """The writers' weights for one kind of n-gram."""

    table: WeightTable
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
        trust *= _emphasis(kind, occasions.corpus)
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
        table = WeightTable.of_sparse(weights)
        typical = np.sum(totals * table.variances, dtype=np.float64) / max(totals.sum(dtype=np.float64), 1)
        return cls(table, baseline, NOISE_FLOOR * float(typical) + TINY)

    def sums(self, cells: Cells) -> Sums:
        present = _ones(len(cells.texts))
        variances = cells.sums(self.table.variances.take(cells.ngrams))
        return Sums(self.table.sums(cells, present), variances, cells.sums(present))

    def lost(self, loss: Loss) -> Sums:
        return self.sums(loss.before.where(loss.after == 0))

    def scaled(self, sums: Sums) -> Floats:
        """Less the baseline, in units of each text's own noise."""
        scores: Floats = sums.weights - sums.squares[:, None] * self.baseline
        scores /= self._noise(sums)[:, None]
        return scores

    def score(self, cells: Cells) -> Floats:
        return self.scaled(self.sums(cells))

    def terms(self, cells: Cells, sums: Sums, mixture: Floats) -> Floats:
        return (self.table.terms(cells.ngrams, mixture) - self.baseline @ mixture) / self._noise(sums).item()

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


def _emphasis(kind: NgramKind, corpus: Corpus) -> Floats:
    """For each n-gram, that of its weightiest symbol."""
    labels, ngrams = corpus.symbols(kind.view).labels, corpus.ngrams(*kind)
    if kind.n == 1:
        return _ones(len(labels))
    plain = np.array([label[0].isalnum() or label[0] in " ⟨" for label in labels])
    emphasis = np.where(plain, 1, PUNCTUATED).astype(np.float32)
    emphasis[labels.index("\n")] = LINE_EDGE
    return reduce(np.maximum, (emphasis[ngrams.symbol(np.arange(ngrams.size), index)] for index in range(kind.n)))
