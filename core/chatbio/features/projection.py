"""PCA, LSA and ICA (Kuzu 2017, section 3.5), from the Gram matrix of the texts, as they are fewer than the terms."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse

from chatbio.features.matrices import column_sums, directions, gram, row_blocks
from chatbio.progress import SILENT, Progress
from chatbio.results import Floats

NOISE = 1e-5  # of the largest eigenvalue; anything smaller is float32 rounding
POWER_STEPS = 2
ICA_STEPS = 30


@dataclass(frozen=True, eq=False)
class Projection:
    axes: Floats  # terms by components
    singular_values: Floats  # descending

    def __call__(self, vectors: sparse.csr_array) -> Floats:
        return np.asarray(vectors @ self.axes)


def project(
    vectors: sparse.csr_array, kind: str, components: int, whiten: bool, seed: int, progress: Progress = SILENT
) -> Projection:
    """A projection onto at most `components` axes. Whitening gives the texts the same spread along each."""
    products = gram(vectors, progress.part(0, 0.4))
    noise = NOISE * products.diagonal().max()
    if kind == "pca":
        products -= products.mean(axis=0)
        products -= products.mean(axis=1, keepdims=True)
    values, mixtures = _leading(products, components, seed, progress.part(0.4, 0.7))
    kept = values > max(noise, NOISE * values[0])
    singular_values, mixtures = np.sqrt(values[kept]), mixtures[:, kept]
    if kind == "pca":
        mixtures -= mixtures.mean(axis=0)  # exactly zero but for rounding, which the mean text would magnify
    axes = _axes(vectors, mixtures / singular_values, progress.part(0.7, 0.8))
    spreads = singular_values
    if kind == "ica" and axes.shape[1] > 1:
        rotation = _independent(axes, seed, progress.part(0.8, 1))
        axes, spreads = axes @ rotation, np.linalg.norm(singular_values[:, None] * rotation, axis=0)
    if whiten:
        axes /= spreads
    if kind == "pca":
        _centre(axes, directions(column_sums(vectors)[None])[0].astype(np.float32))
    return Projection(axes, singular_values)


def _centre(axes: Floats, mean: Floats) -> None:
    """Make the axes subtract as much of the mean text as a text holds.

    A short text is mostly noise and holds little of it. Subtracting the whole mean would push every
    short text towards the writer who is least like the others.
    """
    origin = mean @ axes
    for part in row_blocks(*axes.shape):
        axes[part] -= np.outer(mean[part], origin)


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


def _axes(vectors: sparse.csr_array, mixtures: Floats, progress: Progress) -> Floats:
    """The right singular vectors, each a mixture of the texts."""
    terms, mixtures = vectors.T.tocsr(), np.ascontiguousarray(mixtures)
    axes = np.empty((terms.shape[0], mixtures.shape[1]), np.float32)
    for part, _ in progress.each(row_blocks(*axes.shape)):
        axes[part] = terms[part] @ mixtures
    return axes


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
