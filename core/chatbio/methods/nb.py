"""Naive Bayes on n-grams."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from chatbio.arrays import Floats
from chatbio.methods.base import Contribution, setting
from chatbio.methods.classifiers.linear import Multinomial
from chatbio.methods.common import THESIS, DictionaryMethod, evidence, filled
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.text.corpus import Texts


@dataclass(kw_only=True, eq=False)
class Nb(DictionaryMethod):
    """Multinomial. The score is the natural logarithm of the text's likelihood."""

    name = "nb"
    title = "Naive Bayes"
    summary = (
        "Estimates from each writer's known text how likely they are to use each short sequence of characters, "
        "and multiplies those chances over the questioned text as if they were independent."
    )
    citation = f"{THESIS}, section 3.6 and Table 6.6."

    smoothing: float = setting(0.3, "Added to each writer's count of every n-gram", within=(0.0001, 100))

    classifier_: Multinomial = field(init=False, repr=False)

    def adapted(self, gallery: Gallery) -> Self:
        return filled(self.with_length(gallery, chat=4, prose=5), ranking="gfr", size=10_000)

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        counts = self.fit_profiles(gallery)
        self.classifier_ = Multinomial(smoothing=self.smoothing).fit(counts, np.arange(counts.shape[0]), progress)
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        return self.classifier_.score(self.dictionary_.counts(texts))

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        counts = self.dictionary_.counts(text)
        slopes = self.classifier_.slopes(counts, writer)
        return evidence(self.dictionary_, counts.indices, counts.data * slopes[counts.indices])
