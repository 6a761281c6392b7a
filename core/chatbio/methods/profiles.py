"""What cng, scap and rlp share: a text and a writer are each a list of their leading n-grams."""

from dataclasses import dataclass

from scipy import sparse

from chatbio.features.matrices import shares
from chatbio.methods.base import setting
from chatbio.methods.common import NgramMethod
from chatbio.text.corpus import Texts


@dataclass(kw_only=True, eq=False)
class ProfileMethod(NgramMethod):
    size: int = setting(None, "N-grams in a profile (L)", within=(1, 1_000_000))

    def frequencies(self, texts: Texts) -> sparse.csr_array:
        return shares(texts.counts(self.view, self.n))
