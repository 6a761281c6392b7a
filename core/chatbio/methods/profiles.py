"""What cng, scap and rlp share: a text and a writer are each a list of their leading n-grams."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from chatbio.features.matrices import shares
from chatbio.methods.base import setting
from chatbio.methods.common import NgramMethod, filled
from chatbio.methods.gallery import Gallery
from chatbio.text.corpus import Texts

FILLED = 0.8  # of a writer's distinct n-grams, about as many as a fold keeps
SIZES = (200, 3000)


@dataclass(kw_only=True, eq=False)
class ProfileMethod(NgramMethod):
    size: int = setting(None, "N-grams in a profile (L)", within=(1, 1_000_000))

    def with_full_profiles(self, gallery: Gallery) -> Self:
        """A copy whose profiles most writers can fill, because a fuller profile matches more of any text."""
        distinct = np.diff(gallery.profiles().counts(self.view, self.n).indptr)
        return filled(self, size=int(np.clip(FILLED * np.quantile(distinct, 0.1), *SIZES)))

    def frequencies(self, texts: Texts) -> sparse.csr_array:
        return shares(texts.counts(self.view, self.n))
