"""The Dirichlet-multinomial model of forensic text comparison."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import digamma, gammaln

from chatbio.arrays import Floats, Integers
from chatbio.features.dictionary import Dictionary
from chatbio.features.matrices import column_sums, dense, row_sums, with_values
from chatbio.methods.base import Contribution, setting
from chatbio.methods.classifiers.base import contrast
from chatbio.methods.common import UNITS, NgramMethod, evidence
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.text.corpus import Texts

FITTING_STEPS = 200
SETTLED = 1e-3  # the relative change in every parameter at which the fit stops


@dataclass(kw_only=True, eq=False)
class Dirichlet(NgramMethod):
    """The score is log10 of B(α + x + y) B(α) / (B(α + x) B(α + y)), for the counts x of a text and y of a writer.

    B is the multivariate beta function, and α describes how the writers' rates vary.
    """

    name = "dirichlet"
    title = "Dirichlet-multinomial model"
    summary = (
        "Learns from all the writers how much the rate of each common word varies from one person to another. It "
        "then asks how much more probable the questioned text's counts of those words are if it shares a writer's "
        "rates than if it has the rates of someone else."
    )
    citation = (
        "S. Ishihara, Weight of authorship evidence with multiple categories of stylometric features: a "
        "multinomial-based discrete model, Science and Justice 63(2), 181–199, 2023."
    )

    unit: str = setting("words", "What the n-grams are made of", choices=UNITS)
    size: int = setting(3000, "How many of the most frequent n-grams are used", within=(1, 20_000))

    dictionary_: Dictionary = field(init=False, repr=False)
    alphas_: Floats = field(init=False, repr=False)
    counts_: Floats = field(init=False, repr=False)  # n-grams by writers

    def adapted(self, gallery: Gallery) -> Self:
        return self.with_length(gallery, chat=3, prose=4)

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        profiles = gallery.profiles().counts(self.view, self.n)
        self.dictionary_ = gallery.dictionary(self.view, self.n, "gfr", self.size, profiles)
        self.require(len(self.dictionary_))
        counts = profiles[:, self.dictionary_.columns]
        self.alphas_, self.counts_ = fit_dirichlet(counts, progress), dense(counts).T.astype(np.float64)
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        counts = self.dictionary_.counts(texts)
        # Most texts use a word once or twice, so each pair of a word and a count is worked out once.
        pairs, pair_of = np.unique(counts.data.astype(np.int64) * self.size + counts.indices, return_inverse=True)
        uses = sparse.csr_array((np.ones(counts.nnz), pair_of, counts.indptr), (len(texts), len(pairs)))
        gains = uses @ self._terms(pairs % self.size, pairs // self.size)
        return np.asarray(gains - _gain(self.alphas_.sum(), row_sums(counts)[:, None], self.counts_.sum(axis=0)))

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        """The term for the text's length is shared among its words."""
        counts = self.dictionary_.counts(text)
        lengths = _gain(self.alphas_.sum(), counts.sum(), self.counts_.sum(axis=0))
        terms = self._terms(counts.indices, counts.data) - np.outer(counts.data / max(counts.sum(), 1), lengths)
        return evidence(self.dictionary_, counts.indices, terms @ contrast(len(lengths), writer))

    def _terms(self, entries: Integers, counts: Integers) -> Floats:
        return _gain(self.alphas_[entries, None], counts[:, None], self.counts_[entries])


def _gain(alpha: Floats, x: Floats | Integers, y: Floats) -> Floats:
    natural = gammaln(alpha + x + y) - gammaln(alpha + y) - gammaln(alpha + x) + gammaln(alpha)
    return np.asarray(natural / math.log(10))


def fit_dirichlet(counts: sparse.csr_array, progress: Progress = SILENT) -> Floats:
    """The most likely α, from counts with a row for each writer, by Minka's (2000) fixed-point iteration."""
    totals = row_sums(counts).astype(np.float64)
    alphas = column_sums(counts) / totals.sum() * counts.shape[1]
    for _ in progress.each(range(FITTING_STEPS)):
        rises = digamma(counts.data + alphas[counts.indices]) - digamma(alphas)[counts.indices]
        factors = (
            column_sums(with_values(counts, rises)) / (digamma(totals + alphas.sum()) - digamma(alphas.sum())).sum()
        )
        alphas = alphas * factors
        if np.abs(factors - 1).max() < SETTLED:
            break
    return np.asarray(alphas)
