"""How much more readily each writer uses an n-gram than writers in general."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, by_row, presence, with_values
from chatbio.methods.weights import Loss, NgramKind, Sums, WeightTable
from chatbio.text.arrays import blocks, run_starts
from chatbio.text.corpus import CORPUS_BLOCK, Corpus, Texts
from chatbio.text.tallies import RowCounts, tallied, tally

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
        on_others = np.zeros(writers)
        for part in blocks(np.diff(weights.indptr), CORPUS_BLOCK):
            occasions.corpus.progress.check()
            uses = weights[part]
            found = np.log1p(uses.data / exposure.take(uses.indices) / by_row(uses, SMOOTHING * usual[part] ** 0.9))
            found *= by_row(uses, trust[part])
            on_others += np.bincount(uses.indices, found * (by_row(uses, totals[part]) - uses.data), writers)
            weights.data[weights.indptr[part.start] : weights.indptr[part.stop]] = found
        baseline = (on_others / np.maximum(sizes.sum() - sizes, 1)).astype(np.float32)
        table = WeightTable.of_sparse(weights)
        typical = np.sum(totals * table.variances, dtype=np.float64) / max(totals.sum(dtype=np.float64), 1)
        return cls(table, baseline, NOISE_FLOOR * float(typical) + TINY)

    def sums(self, counts: sparse.csr_array) -> Sums:
        present = presence(counts)
        return Sums(self.table.sums(present), present @ self.table.variances, np.diff(counts.indptr).astype(np.float32))

    def lost(self, loss: Loss) -> Sums:
        gone = with_values(loss.before, loss.after == 0).copy()
        gone.eliminate_zeros()
        return self.sums(gone)

    def scaled(self, sums: Sums) -> Floats:
        """Less the baseline, in units of each text's own noise."""
        scores: Floats = sums.weights - sums.squares[:, None] * self.baseline
        scores /= self._noise(sums)[:, None]
        return scores

    def score(self, counts: sparse.csr_array) -> Floats:
        return self.scaled(self.sums(counts))

    def terms(self, counts: sparse.csr_array, sums: Sums, mixture: Floats) -> Floats:
        return (self.table.terms(presence(counts), mixture) - self.baseline @ mixture) / self._noise(sums).item()

    def _noise(self, sums: Sums) -> Floats:
        return np.asarray(np.sqrt(sums.variances + self.floor))


def _uses(kind: NgramKind, occasions: Texts, authors: Integers) -> tuple[Floats, sparse.csr_array]:
    """How often each n-gram occurs, and for each a row of how many occasions each writer used it on."""
    ngrams = occasions.corpus.ngrams(*kind).size
    occurrences, parts = np.zeros(ngrams, np.int32), blocks(occasions.lengths, CORPUS_BLOCK)

    def by_writer(part: slice) -> RowCounts:
        counts = occasions.take(part).counts(*kind)
        np.add.at(occurrences, counts.indices, counts.data.astype(np.int32))
        return tally(counts.indices, np.diff(counts.indptr[run_starts(authors[part])], append=counts.nnz), ngrams)

    uses = tallied(map(by_writer, parts), ngrams).T.tocsr()
    # A writer whose occasions lie in several blocks has a column for each, until they are added up.
    owners = np.concatenate([np.unique(authors[part]) for part in parts], dtype=np.int32)
    uses = sparse.csr_array((uses.data, owners[uses.indices], uses.indptr), shape=(ngrams, authors[-1] + 1))
    uses.sum_duplicates()
    return occurrences.astype(np.float32), uses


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
