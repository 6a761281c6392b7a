"""Language models that fall back on ever shorter contexts, many at once.

The logarithm of a symbol's probability is a sum with one term for each of its contexts that a model has seen
and one for each of its n-grams that the model has seen. So a text is scored by its n-gram counts alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, by_row, dense, row_sums, with_values
from chatbio.progress import Progress
from chatbio.text.arrays import run_lengths, run_starts
from chatbio.text.corpus import Corpus, SymbolView, Texts


@dataclass(frozen=True)
class Smoothing:
    discount: float  # taken from every count, and left for the shorter context
    # Interpolated Kneser-Ney shares what is left among all symbols, and below the top order counts the distinct
    # symbols before an n-gram. Otherwise it goes to the symbols that the context has not seen, as in PPM.
    kneser_ney: bool


@dataclass(frozen=True, eq=False)
class OrderWeights:
    """The terms of one order, in natural logarithms, with a column for each model."""

    ngrams: sparse.csr_array
    contexts: sparse.csr_array


@dataclass(frozen=True, eq=False)
class Models:
    view: SymbolView
    levels: list[OrderWeights]  # from order 1 up
    symbols: int  # those seen in training, and one for all the others
    padding: int = -1  # the code of a symbol that is context only, and never predicted

    def log_likelihoods(self, texts: Texts, progress: Progress) -> tuple[Floats, Floats]:
        """Of each text under each model, and how many symbols each text has."""
        lengths = row_sums(self._counts(texts, 1)[0])
        total = np.outer(-lengths, np.full(self.levels[0].ngrams.shape[1], np.log(self.symbols)))
        for n, level in enumerate(self.levels, 1):
            progress.check()
            counts, prefixes = self._counts(texts, n)
            shape = (len(texts), level.contexts.shape[0])
            contexts = sparse.csr_array((counts.data, prefixes, counts.indptr), shape=shape, copy=True)
            contexts.sum_duplicates()
            total += dense(counts @ level.ngrams) + dense(contexts @ level.contexts)
        return total, lengths

    def terms(self, text: Texts, mixture: Floats) -> Iterator[tuple[int, Integers, Floats]]:
        """For each order, one text's n-grams and what they add to a weighted sum of its log likelihoods."""
        for n, level in enumerate(self.levels, 1):
            counts, prefixes = self._counts(text, n)
            yield n, counts.indices, counts.data * ((level.ngrams[counts.indices] + level.contexts[prefixes]) @ mixture)

    def _counts(self, texts: Texts, n: int) -> tuple[sparse.csr_array, Integers]:
        """The n-grams that end in a predicted symbol, and the context of each entry."""
        counts = texts.counts(self.view, n)
        prefixes = _contexts(texts.corpus, self.view, n, counts.indices)
        last = texts.corpus.ngrams(self.view, n).symbol(counts.indices, n - 1)
        predicted = last != self.padding
        counts.data *= predicted
        counts.eliminate_zeros()
        return counts, prefixes[predicted]


def fit_models(
    counts: sparse.csr_array,
    corpus: Corpus,
    view: SymbolView,
    order: int,
    smoothing: Smoothing,
    progress: Progress,
    padding: int = -1,
) -> Models:
    """A model for each row of counts of n-grams of the highest order."""
    counts.sort_indices()
    orders, links = [counts], []
    for n, _ in progress.part(0, 0.5).each(range(order, 1, -1)):
        shorter, link = _shortened(orders[-1], corpus, view, n, smoothing)
        orders.append(shorter)
        links.append(link)
    symbols = len(np.unique(orders[-1].indices)) + 1
    below = np.full(orders[-1].nnz, 1 / symbols)
    levels = []
    for n, _ in progress.part(0.5, 1).each(range(1, order + 1)):
        counts = orders.pop()
        prefixes = _contexts(corpus, view, n, counts.indices)
        contexts = corpus.ngrams(view, n - 1).size if n > 1 else 1
        level, probabilities = _level(counts, prefixes, contexts, below, smoothing)
        levels.append(level)
        below = probabilities[links.pop()] if links else below
    return Models(view, levels, symbols, padding)


def _contexts(corpus: Corpus, view: SymbolView, n: int, columns: Integers) -> Integers:
    """The number of each n-gram without its last symbol."""
    if n == 1:
        return np.zeros(len(columns), np.int32)
    return corpus.ngrams(view, n - 1).at(corpus.ngrams(view, n).places[columns]).astype(np.int32)


def _shortened(
    counts: sparse.csr_array, corpus: Corpus, view: SymbolView, n: int, smoothing: Smoothing
) -> tuple[sparse.csr_array, Integers]:
    """The counts of the order below, and for each entry the one that it becomes without its oldest symbol."""
    shorter = corpus.ngrams(view, n - 1)
    suffixes = shorter.at(corpus.ngrams(view, n).places[counts.indices] + 1)
    edges = np.arange(counts.shape[0] + 1) * shorter.size
    keys, links = np.unique(by_row(counts, edges[:-1]) + suffixes, return_inverse=True)
    totals = np.bincount(links, None if smoothing.kneser_ney else counts.data).astype(np.float32)
    structure = (totals, (keys % max(shorter.size, 1)).astype(np.int32), keys.searchsorted(edges).astype(np.int32))
    return sparse.csr_array(structure, shape=(counts.shape[0], shorter.size)), links.astype(np.int32)


def _level(
    counts: sparse.csr_array, prefixes: Integers, contexts: int, below: Floats, smoothing: Smoothing
) -> tuple[OrderWeights, Floats]:
    """One order's terms, and each entry's probability, given its probability in the shorter context."""
    firsts = run_starts(by_row(counts, np.arange(counts.shape[0]) * contexts) + prefixes)
    followers = run_lengths(firsts, counts.nnz)
    totals = np.add.reduceat(counts.data, firsts, dtype=np.float64)
    escapes = smoothing.discount * followers / totals
    probabilities = (counts.data - smoothing.discount) / np.repeat(totals, followers)
    if not smoothing.kneser_ney:
        escapes /= np.maximum(1 - np.add.reduceat(below, firsts), TINY)
    backed_off = np.repeat(escapes, followers) * below
    if smoothing.kneser_ney:
        probabilities += backed_off
    pointers = firsts.searchsorted(counts.indptr).astype(np.int32)
    structure = (np.log(escapes).astype(np.float32), prefixes[firsts], pointers)
    by_context = sparse.csr_array(structure, shape=(counts.shape[0], contexts))
    return OrderWeights(
        with_values(counts, np.log(probabilities / backed_off)).T.tocsr(), by_context.T.tocsr()
    ), probabilities
