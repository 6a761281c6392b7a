"""What cng, scap and rlp share: a text and a writer are each a list of their leading n-grams."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats
from chatbio.features.matrices import shared_sums, shared_terms, shares, top
from chatbio.methods.base import Contribution, setting
from chatbio.methods.classifiers.base import contrast
from chatbio.methods.common import NgramMethod, filled
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.text.corpus import Texts

FILLED = 0.8  # of a writer's distinct n-grams, about as many as a fold keeps
PROFILE_SIZE_RANGE = (200, 3000)


@dataclass(kw_only=True, eq=False)
class ProfileMethod(NgramMethod):
    size: int = setting(None, "N-grams in a profile (L)", within=(1, 1_000_000))

    def frequencies(self, texts: Texts) -> sparse.csr_array:
        return shares(texts.counts(self.view, self.n))


@dataclass(kw_only=True, eq=False)
class FrequentProfiles(ProfileMethod):
    """A profile is the L most frequent n-grams. The score sums `agreement` over the shared ones, divided by L."""

    index_: sparse.csr_array = field(init=False, repr=False)  # the profiles, as n-grams by writers

    @abstractmethod
    def agreement(self, x: Floats, y: Floats) -> Floats:
        """From 0 to 1, for an n-gram that both profiles have, with these relative frequencies."""

    def adapted(self, gallery: Gallery) -> Self:
        """With profiles that most writers can fill, because a fuller profile matches more of any text."""
        method = self.with_length(gallery, chat=3, prose=5)
        distinct = np.diff(method.frequencies(gallery.profiles()).indptr)
        return filled(method, size=int(np.clip(FILLED * np.quantile(distinct, 0.1), *PROFILE_SIZE_RANGE)))

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        self.index_ = self._profiles(gallery.profiles()).T.tocsr()
        self.require(self.index_.nnz)
        progress.report(1)
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        return shared_sums(self._profiles(texts), self.index_, self.agreement, progress) / self.size

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        profile = self._profiles(text)
        weights = shared_terms(profile, self.index_, self.agreement) @ contrast(self.index_.shape[1], writer)
        return [Contribution(self.view, self.n, profile.indices, weights / self.size)]

    def _profiles(self, texts: Texts) -> sparse.csr_array:
        return top(self.frequencies(texts), self.size)
