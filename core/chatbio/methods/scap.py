"""Source code author profiles."""

from dataclasses import dataclass, field
from typing import Self

from scipy import sparse

from chatbio.features.matrices import dense, presence, top
from chatbio.methods.base import Contribution
from chatbio.methods.classifiers.base import contrast
from chatbio.methods.gallery import Gallery
from chatbio.methods.profiles import ProfileMethod
from chatbio.progress import SILENT, Progress
from chatbio.results import Floats
from chatbio.text.corpus import Texts


@dataclass(kw_only=True, eq=False)
class Scap(ProfileMethod):
    """The score is the share of a profile's places that hold a shared n-gram: one less Kuzu's equation 4.2."""

    name = "scap"
    title = "Source code author profiles"
    summary = (
        "Lists the sequences of characters that are most frequent in a writer's known text, does the same for "
        "the questioned text, and counts how many are on both lists."
    )
    citation = (
        "G. Frantzeskou, E. Stamatatos, S. Gritzalis, C. E. Chaski and B. S. Howald, Identifying authorship by "
        "byte-level n-grams, International Journal of Digital Evidence 6(1), 2007."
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
        return dense(self._profiles(texts) @ self.index_) / self.size

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        columns = self._profiles(text).indices
        weights = self.index_[columns] @ contrast(self.index_.shape[1], writer) / self.size
        return [Contribution(self.view, self.n, columns, weights)]

    def _profiles(self, texts: Texts) -> sparse.csr_array:
        return presence(top(self.frequencies(texts), self.size))
