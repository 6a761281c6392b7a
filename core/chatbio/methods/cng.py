"""Common n-grams."""

from dataclasses import dataclass, field
from typing import Self

from scipy import sparse

from chatbio.features.matrices import shared_sums, shared_terms, top
from chatbio.methods.base import Contribution
from chatbio.methods.classifiers.base import contrast
from chatbio.methods.gallery import Gallery
from chatbio.methods.profiles import ProfileMethod
from chatbio.progress import SILENT, Progress
from chatbio.results import Floats
from chatbio.text.corpus import Texts


@dataclass(kw_only=True, eq=False)
class Cng(ProfileMethod):
    """The score is 1 − D / 8L, where D sums (2 (x − y) / (x + y))² over the n-grams of either profile.

    An n-gram in one profile only adds 4 to D. So does an empty place in a profile shorter than L,
    or the writer with the least text would be nearest to everything.
    """

    name = "cng"
    title = "Common n-grams"
    summary = (
        "Lists the sequences of characters that are most frequent in a writer's known text, does the same for "
        "the questioned text, and adds up how far their frequencies differ."
    )
    citation = (
        "V. Kešelj, F. Peng, N. Cercone and C. Thomas, N-gram-based author profiles for authorship attribution, "
        "Proceedings of PACLING, 2003."
    )

    index_: sparse.csr_array = field(init=False, repr=False)  # n-grams by writers

    def adapted(self, gallery: Gallery) -> Self:
        return self.with_length(gallery, chat=3, prose=5).with_full_profiles(gallery)

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        self.index_ = self._profiles(gallery.profiles()).T.tocsr()
        self.require(self.index_.nnz)
        progress.report(1)
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        return shared_sums(self._profiles(texts), self.index_, _agreement, progress) / self.size

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        profile = self._profiles(text)
        weights = shared_terms(profile, self.index_, _agreement) @ contrast(self.index_.shape[1], writer) / self.size
        return [Contribution(self.view, self.n, profile.indices, weights)]

    def _profiles(self, texts: Texts) -> sparse.csr_array:
        return top(self.frequencies(texts), self.size)


def _agreement(x: Floats, y: Floats) -> Floats:
    """What a shared n-gram takes off D, as a share of the 8 that it would add as two unshared ones."""
    return 1 - ((x - y) / (x + y)) ** 2 / 2
