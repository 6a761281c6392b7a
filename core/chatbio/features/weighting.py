"""Local and global term weights (Kuzu 2017, Table 3.2)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats
from chatbio.features.matrices import TINY, by_row, column_sums, column_users, dense, shares, unit_rows, with_values

Scheme = Callable[[sparse.csr_array], Floats]


def _augnorm(counts: sparse.csr_array) -> Floats:
    return np.asarray(counts.data / by_row(counts, dense(counts.max(axis=1))) if counts.nnz else counts.data)


def _texts_with(counts: sparse.csr_array) -> Floats:
    return np.maximum(column_users(counts), 1.0)


def _entropy(counts: sparse.csr_array) -> Floats:
    spread = counts.data / column_sums(counts)[counts.indices]
    return np.asarray(1 + column_sums(with_values(counts, spread * np.log(spread))) / np.log(max(counts.shape[0], 2)))


LOCAL_WEIGHTS: dict[str, Scheme] = {
    "binary": lambda counts: np.ones_like(counts.data),
    "frequency": lambda counts: counts.data,
    "log": lambda counts: np.log1p(counts.data),
    "augnorm": _augnorm,
    "sublinear": lambda counts: 1 + np.log(counts.data),
}
GLOBAL_WEIGHTS: dict[str, Scheme] = {
    "binary": lambda counts: np.ones(counts.shape[1]),
    "normal": lambda counts: 1 / np.sqrt(np.maximum(column_sums(with_values(counts, counts.data**2)), TINY)),
    # Without the added 1, two profiles would be compared only on what they do not share.
    "idf": lambda counts: 1 + np.log(counts.shape[0] / _texts_with(counts)),
    "entropy": _entropy,
    "gfidf": lambda counts: column_sums(counts) / _texts_with(counts),
}


# What is done to a text's counts before they are weighted. Only "last" scales them afterwards.
SCALINGS: dict[str, Callable[[sparse.csr_array], sparse.csr_array]] = {
    "last": lambda counts: counts,
    "first": unit_rows,
    "shares": shares,
}


@dataclass(frozen=True, eq=False)
class Weighting:
    local: Scheme
    weights: Floats  # the global weight of each n-gram
    scaling: str

    @classmethod
    def of(
        cls, counts: sparse.csr_array, local: str, overall: str, scaling: str = "last", idf_plus_one: bool = True
    ) -> "Weighting":
        weights = GLOBAL_WEIGHTS[overall](SCALINGS[scaling](counts))
        if overall == "idf" and not idf_plus_one:
            weights = weights - 1
        return cls(LOCAL_WEIGHTS[local], weights.astype(np.float32), scaling)

    def __call__(self, counts: sparse.csr_array) -> sparse.csr_array:
        scaled = SCALINGS[self.scaling](counts)
        weighted = with_values(scaled, self.local(scaled) * self.weights[scaled.indices])
        return unit_rows(weighted) if self.scaling == "last" else weighted
