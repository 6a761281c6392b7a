"""The steps from texts to vectors that pba, iba and svm share: dictionary, weighting, projection."""

from dataclasses import dataclass, field

from scipy import sparse

from chatbio.arrays import Floats
from chatbio.features.matrices import Matrix
from chatbio.features.projection import Projection
from chatbio.features.weighting import GLOBAL_WEIGHTS, LOCAL_WEIGHTS, SCALINGS, Weighting
from chatbio.methods.base import Contribution, setting
from chatbio.methods.common import DictionaryMethod, evidence
from chatbio.methods.gallery import Gallery
from chatbio.model import SettingValue
from chatbio.text.corpus import Texts

USUAL_WEIGHTS: dict[str, SettingValue] = {"local_weight": "sublinear", "global_weight": "idf"}


@dataclass(kw_only=True, eq=False)
class VectorMethod(DictionaryMethod):
    local_weight: str = setting(None, "How an n-gram's count in a text is weighted", choices=LOCAL_WEIGHTS)
    global_weight: str = setting(
        None, "How an n-gram is weighted by its use across the known texts; binary is no weight", choices=GLOBAL_WEIGHTS
    )

    weighting_: Weighting = field(init=False, repr=False)
    projection_: Projection | None = field(init=False, repr=False, default=None)

    def fit_vectors(self, gallery: Gallery, texts: Texts) -> sparse.csr_array:
        """Choose the dictionary, learn the weights from these texts of the gallery, and weigh them."""
        self.fit_dictionary(gallery)
        return self.fit_weights(self.dictionary_.counts(texts))

    def fit_weights(self, counts: sparse.csr_array) -> sparse.csr_array:
        self.weighting_ = self.weighting_for(counts)
        return self.weighting_(counts)

    def weighting_for(self, counts: sparse.csr_array) -> Weighting:
        return Weighting.of(counts, self.local_weight, self.global_weight)

    def vectors(self, texts: Texts) -> sparse.csr_array:
        return self.weighting_(self.dictionary_.counts(texts))

    def projected(self, vectors: sparse.csr_array) -> Matrix:
        return self.projection_(vectors) if self.projection_ else vectors

    def contributions(self, vector: sparse.csr_array, slopes: Floats) -> list[Contribution]:
        """Each n-gram's weight in a text times its slope, given the slopes after projection."""
        slopes = self.projection_.slopes(vector.indices, slopes) if self.projection_ else slopes[vector.indices]
        return evidence(self.dictionary_, vector.indices, vector.data * slopes)


@dataclass(kw_only=True, eq=False)
class Approach(VectorMethod):
    """The settings of both the thesis's approaches in which our defaults depart from it."""

    idf_plus_one: bool = setting(None, "Add 1 to idf, so that an n-gram that every known text uses still counts")
    scaling: str = setting(
        None,
        "A text is scaled to unit length after it is weighted (last) or before (first), or its counts become "
        "relative frequencies before (shares)",
        choices=SCALINGS,
    )
    whiten: bool = setting(None, "Give every dimension of the subspace the same spread")

    def weighting_for(self, counts: sparse.csr_array) -> Weighting:
        return Weighting.of(counts, self.local_weight, self.global_weight, self.scaling, self.idf_plus_one)
