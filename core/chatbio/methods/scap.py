"""Source code author profiles."""

from dataclasses import dataclass

import numpy as np

from chatbio.arrays import Floats
from chatbio.methods.profiles import FrequentProfiles


@dataclass(kw_only=True, eq=False)
class Scap(FrequentProfiles):
    """The score is the share of a profile's places that hold a shared n-gram: one less Kuzu's equation 4.2."""

    name = "scap"
    title = "Source code author profiles"
    summary = (
        "Lists the sequences of characters that are most frequent in a writer's known text, does the same for "
        "the questioned text, and counts how many are on both lists."
    )
    citation = (
        "G. Frantzeskou, E. Stamatatos, S. Gritzalis, C. E. Chaski and B. S. Howald, Identifying authorship by "
        "byte-level n-grams: the source code author profile (SCAP) method, International Journal of Digital Evidence "
        "6(1), 1–18, 2007."
    )

    def agreement(self, x: Floats, y: Floats) -> Floats:
        return np.ones_like(x)
