"""LambdaG: the likelihood ratio of grammar models."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.backoff import Models, Smoothing, fit_models
from chatbio.features.matrices import pooled
from chatbio.features.sentences import START, padded_sentences, sentence_counts
from chatbio.methods.base import Contribution, setting
from chatbio.methods.common import BlockMethod, filled
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.text.corpus import Texts

REPETITIONS = (3, 30)
REFERENCE_TEXT = 1_500_000  # characters; decides the repetitions between those bounds
SIZE_RATIO = 4  # the largest ratio between neighbouring sizes of reference model


@dataclass(kw_only=True, eq=False)
class LambdaG(BlockMethod):
    """The score is λ_G: log10 of the text's likelihood under a writer's model, less its mean under reference models.

    Writers share the reference models. Each repetition splits the writers in two at random and fits models
    of a few sizes on each half. A writer meets those of the other half, interpolated to their own size.
    """

    name = "lambdag"
    title = "LambdaG"
    summary = (
        "Masks all but the commonest words, so that grammar is left rather than topic, and learns the order in "
        "which each writer puts them. It then asks how much better that predicts the questioned text than "
        "models learnt from as much text by other people."
    )
    citation = (
        "A. Nini, O. Halvani, L. Graner, S. Titze, V. Gherardi and S. Ishihara, Grammar as a behavioral biometric: "
        "using cognitively motivated grammar models for authorship verification, Humanities and Social Sciences "
        "Communications 13, 455, 2026. Masking: E. Stamatatos, Authorship attribution using text distortion, "
        "Proceedings of EACL, 1138–1149, 2017."
    )
    additive = True

    order: int = setting(10, "Tokens in the longest n-gram (N)", within=(2, 12))
    discount: float = setting(0.75, "The Kneser-Ney discount (D)", within=(0.01, 0.99))
    repetitions: int = setting(None, "Reference models that each writer is compared with (r)", within=(1, 100))
    common_words: int = setting(300, "The most frequent tokens, which are left unmasked", within=(50, 100_000))

    models_: Models = field(init=False, repr=False)  # the writers', then the reference models
    mixture_: Floats = field(init=False, repr=False)  # models by writers

    def adapted(self, gallery: Gallery) -> Self:
        return filled(self, repetitions=int(np.clip(REFERENCE_TEXT // gallery.sizes.max(), *REPETITIONS)))

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        view, writers = padded_sentences(self.common_words, self.order), len(gallery.writers)
        sentences, authors = sentence_counts(gallery.profiles(), view, self.order)
        counts, mixture = [pooled(sentences, authors, writers)], [np.eye(writers, dtype=np.float32)]
        lengths = np.diff(sentences.indptr)
        sizes, weights = _ladder(np.maximum(np.bincount(authors, lengths, writers), 1))
        chance = np.random.default_rng(self.seed)
        for _ in progress.part(0.1, 0.3).each(range(self.repetitions)):
            halves, order = chance.permutation(writers) % 2, chance.permutation(len(authors))
            for half in (0, 1):
                counts.append(_samples(sentences, order[halves[authors[order]] == half], sizes))
                mixture.append(-weights * (halves != half) / self.repetitions)
        smoothing, stage = Smoothing(self.discount, kneser_ney=True), progress.part(0.3, 1)
        self.models_ = fit_models(sparse.vstack(counts), gallery.corpus, view, self.order, smoothing, stage, START)
        self.mixture_ = np.vstack(mixture) / np.log(10)
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        return self.models_.log_likelihoods(texts, progress)[0] @ self.mixture_

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        return [Contribution(self.models_.view, *terms) for terms in self.models_.terms(text, self.mixture_[:, writer])]


def _ladder(sizes: Floats) -> tuple[Floats, Floats]:
    """Sizes that span the writers', and a column of weights for each writer that interpolates in the logarithm."""
    rungs = np.geomspace(
        sizes.min(), sizes.max(), 1 + int(np.ceil(np.log(sizes.max() / sizes.min()) / np.log(SIZE_RATIO)))
    )
    return rungs, np.array([np.interp(np.log(sizes), np.log(rungs), peak) for peak in np.eye(len(rungs))])


def _samples(sentences: sparse.csr_array, order: Integers, sizes: Floats) -> sparse.csr_array:
    """For each size, the counts of the first sentences in this order that make up as many tokens, or of all."""
    ends = np.cumsum(np.diff(sentences.indptr)[order]).searchsorted(sizes - 0.5) + 1
    taken = [order[:end] for end in ends]
    return pooled(sentences[np.concatenate(taken)], np.repeat(np.arange(len(sizes)), list(map(len, taken))), len(sizes))
