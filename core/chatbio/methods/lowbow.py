"""Locally weighted bags of n-grams."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats
from chatbio.features.histograms import local_histograms
from chatbio.features.matrices import unit_rows, with_values
from chatbio.methods.base import Contribution, setting
from chatbio.methods.classifiers.linear import SupportVectors
from chatbio.methods.common import SCORING_BLOCK, DictionaryMethod, InstanceMethod, cost_setting, evidence, filled
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import blocks
from chatbio.text.corpus import Texts


@dataclass(kw_only=True, eq=False)
class Lowbow(InstanceMethod, DictionaryMethod):
    name = "lowbow"
    title = "Local histograms"
    summary = (
        "Counts short sequences of characters separately around the beginning, the middle and the end of each "
        "sample of text, so that where a writer uses them matters too, and trains a support vector machine "
        "to tell the writers apart."
    )
    citation = (
        "H. J. Escalante, T. Solorio and M. Montes-y-Gómez, Local histograms of character n-grams for "
        "authorship attribution, Proceedings of ACL, 288–298, 2011."
    )

    histograms: int = setting(5, "Places in a text about which n-grams are counted (k)", within=(1, 20))
    spread: float = setting(0.2, "How far a histogram reaches, as a share of the text (σ)", within=(0.01, 10))
    cost: float = cost_setting(10.0)

    classifier_: SupportVectors = field(init=False, repr=False)

    def adapted(self, gallery: Gallery) -> Self:
        return filled(self.with_length(gallery, chat=3, prose=5).with_instances(gallery), ranking="gfr", size=2500)

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        self.fit_dictionary(gallery)
        instances, writers = self.instances(gallery)
        parts = progress.part(0.1, 0.3).each(blocks(instances.lengths, SCORING_BLOCK))
        vectors = sparse.vstack([self._vectors(instances.take(part)) for part, _ in parts], format="csr")
        self.classifier_ = SupportVectors(cost=self.cost).fit(vectors, writers, progress.part(0.3, 1))
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        return self.classifier_.score(self._vectors(texts))

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        vector = self._vectors(text)
        weights = vector.data * self.classifier_.slopes(vector, writer)[vector.indices]
        entries, entry_of = np.unique(vector.indices % len(self.dictionary_), return_inverse=True)
        return evidence(self.dictionary_, entries, np.bincount(entry_of, weights).astype(np.float32))

    def _vectors(self, texts: Texts) -> sparse.csr_array:
        """Square roots, so that the commonest n-grams do not drown the rest."""
        histograms = local_histograms(texts, self.dictionary_, self.histograms, self.spread)
        return unit_rows(with_values(histograms, np.sqrt(histograms.data)))
