"""PCA, LSA and ICA (Kuzu 2017, section 3.5), from the Gram matrix of the texts, as they are fewer than the terms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, sparse

from chatbio.features.matrices import TINY, by_row, dense, gram, is_common, row_blocks, with_values
from chatbio.progress import SILENT, Progress
from chatbio.results import Floats, Integers

NOISE = 1e-5  # of the largest eigenvalue; anything smaller is float32 rounding
POWER_STEPS = 2
ICA_STEPS = 30


@dataclass(frozen=True, eq=False)
class Projection:
    """Each axis is a mixture of the known texts, which takes far less memory than a weight for every term."""

    terms: sparse.csr_array  # terms by known texts
    mixtures: Floats  # known texts by components
    singular_values: Floats  # descending

    def __call__(self, vectors: sparse.csr_array) -> Floats:
        common, axes, rare = self._split
        return np.asarray(vectors[:, common] @ axes + dense(vectors @ rare) @ self.mixtures)

    def slopes(self, terms: Integers, slopes: Floats) -> Floats:
        """The slopes along some terms, given those along the components."""
        return np.asarray(self.terms[terms] @ (self.mixtures @ slopes))

    @cached_property
    def _split(self) -> tuple[Integers, Floats, sparse.csr_array]:
        """The common terms with their axes written out, which is quicker, and the others as they are."""
        common = is_common(np.diff(self.terms.indptr), len(self.mixtures))
        rare = with_values(self.terms, self.terms.data * by_row(self.terms, ~common)).copy()
        rare.eliminate_zeros()
        columns = np.flatnonzero(common)
        parts = row_blocks(len(columns), len(self.mixtures)) or [slice(0, 0)]
        return columns, np.vstack([dense(self.terms[columns[part]]) @ self.mixtures for part in parts]), rare


def project(
    vectors: sparse.csr_array, kind: str, components: int, whiten: bool, seed: int, progress: Progress = SILENT
) -> Projection:
    """A projection onto at most `components` axes. Whitening gives the texts the same spread along each."""
    products = gram(vectors, progress.part(0, 0.4))
    noise, with_mean = NOISE * products.diagonal().max(), products.mean(axis=0, dtype=np.float64)
    if kind == "pca":
        products -= with_mean
        products -= products.mean(axis=1, keepdims=True)
    values, directions = _leading(products, components, seed, progress.part(0.4, 0.8))
    kept = values > max(noise, NOISE * values[0])
    singular_values = spreads = np.sqrt(values[kept])
    terms, mixtures = vectors.T.tocsr(), directions[:, kept] / singular_values
    if kind == "pca":
        # Subtract as much of the mean text as a text holds. A short text is mostly noise and holds little of it,
        # so subtracting the whole mean would push every short text towards one writer.
        mixtures -= with_mean @ mixtures / max(with_mean.sum(), TINY)
    if kind == "ica" and len(singular_values) > 1:
        rotation = _independent(terms @ mixtures, seed, progress.part(0.8, 1))
        mixtures, spreads = mixtures @ rotation, np.linalg.norm(singular_values[:, None] * rotation, axis=0)
    return Projection(terms, np.ascontiguousarray(mixtures / spreads if whiten else mixtures), singular_values)


def _leading(products: Floats, count: int, seed: int, progress: Progress) -> tuple[Floats, Floats]:
    """The largest eigenvalues and their vectors. A few of many come from a random subspace (Halko and others 2011)."""
    if len(products) <= 2 * count:
        values, vectors = np.linalg.eigh(products)
        return values[::-1][:count], vectors[:, ::-1][:, :count]
    basis = np.random.default_rng(seed).standard_normal((len(products), count + count // 10 + 10), np.float32)
    for _ in progress.each(range(1 + POWER_STEPS)):
        basis = linalg.qr(products @ basis, mode="economic", check_finite=False)[0]
    values, vectors = np.linalg.eigh(basis.T @ products @ basis)
    return values[::-1][:count], basis @ vectors[:, ::-1][:, :count]


def _independent(axes: Floats, seed: int, progress: Progress) -> Floats:
    """The rotation that makes the axes, read as signals over the terms, independent: FastICA with log cosh.

    scikit-learn's FastICA can be neither cancelled nor stopped early without a warning.
    """
    signals = axes * np.float32(np.sqrt(len(axes)))
    rotation = linalg.polar(np.random.default_rng(seed).standard_normal((axes.shape[1],) * 2, np.float32))[0]
    for _ in progress.each(range(ICA_STEPS)):
        response = np.tanh(signals @ rotation)
        rotation = linalg.polar(signals.T @ response / len(axes) - rotation * (1 - response**2).mean(axis=0))[0]
    return np.asarray(rotation, np.float32)
