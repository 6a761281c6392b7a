"""PCA, LSA and ICA (Kuzu 2017, section 3.5), from the Gram matrix of the texts, as they are fewer than the terms.

tests/benchmarks/libraries.py shows why scikit-learn's TruncatedSVD and PCA are not used.
"""

import warnings
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import linalg, sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, Matrix, gram, is_common, product, shared_sums
from chatbio.progress import SILENT, Progress
from chatbio.threads import IMPORTING

NOISE = 1e-5  # of the largest eigenvalue; anything smaller is float32 rounding
POWER_STEPS = 2
ICA_STEPS = 30


@dataclass(frozen=True, eq=False)
class Projection:
    """Each axis is a mixture of the known texts, which takes far less memory than a weight for every term."""

    terms: sparse.csr_array  # terms by known texts
    mixtures: Floats  # known texts by components
    singular_values: Floats  # descending
    known: Floats  # the known texts, projected
    # The common terms are quicker with their axes written out.
    common: Integers
    axes: Floats
    rare: sparse.csr_array  # `terms` without the common ones
    origin: Floats | float = 0.0  # taken from every projected text

    @classmethod
    def of(cls, terms: sparse.csr_array, mixtures: Floats, values: Floats, known: Floats, progress: Progress) -> Self:
        common = is_common(np.diff(terms.indptr), len(mixtures))
        rare = sparse.diags_array(~common, dtype=np.float32, format="csr") @ terms
        columns = np.flatnonzero(common)
        return cls(terms, mixtures, values, known, columns, product(terms[columns], mixtures, progress), rare)

    def __call__(self, vectors: sparse.csr_array) -> Floats:
        in_common = vectors[:, self.common].tocsc() @ self.axes
        return np.asarray(in_common + shared_sums(vectors, self.rare, np.multiply) @ self.mixtures - self.origin)

    def slopes(self, terms: Integers, slopes: Floats) -> Floats:
        """The slopes along some terms, given those along the components."""
        return np.asarray(self.terms[terms] @ (self.mixtures @ slopes))


def project(
    vectors: sparse.csr_array,
    kind: str,
    components: int,
    whiten: bool,
    seed: int,
    progress: Progress = SILENT,
    *,
    first_axis: bool = True,
    whole_mean: bool = False,
) -> Projection:
    """A projection onto at most `components` axes. Whitening gives the texts the same spread along each.

    PCA subtracts the `whole_mean` from every text, or else as much of it as the text holds.
    """
    terms = vectors.T.tocsr()
    products = centred = gram(terms.T, progress.part(0, 0.4))
    noise, with_mean = NOISE * products.diagonal().max(), products.mean(axis=0, dtype=np.float64)
    if kind == "pca":
        centred = (products - with_mean).astype(np.float32)
        centred -= centred.mean(axis=1, keepdims=True)
    values, directions = _leading(centred, components, seed, progress.part(0.4, 0.7))
    kept = values > max(noise, NOISE * values[0])
    singular_values = spreads = np.sqrt(values[kept])
    progress.check()
    mixtures = _signed(directions[:, kept]) / singular_values
    if kind == "pca" and whole_mean:
        mixtures -= mixtures.mean(axis=0)
    elif kind == "pca":
        # A short text holds little of the mean, so subtracting all of it pushes every short text towards one writer.
        mixtures -= with_mean @ mixtures / max(with_mean.sum(), TINY)
    if kind == "ica" and len(singular_values) > 1:
        rotation = _independent(product(terms, mixtures, progress), seed, progress.part(0.7, 0.9))
        mixtures, spreads = mixtures @ rotation, np.linalg.norm(singular_values[:, None] * rotation, axis=0)
    mixtures = np.ascontiguousarray(mixtures / spreads if whiten else mixtures)
    mixtures[:, :1] *= first_axis
    known = product(products, mixtures)
    origin = known.mean(axis=0) if kind == "pca" and whole_mean else 0.0
    projection = Projection.of(terms, mixtures, singular_values, known - origin, progress.part(0.9, 1))
    return replace(projection, origin=origin)


def spanned(vectors: Matrix, progress: Progress) -> tuple[Floats, Floats]:
    """The rows' coordinates along orthogonal axes that span them, and each axis as a mixture of the rows."""
    values, directions = np.linalg.eigh(gram(vectors, progress))
    kept = values > NOISE * values[-1]
    directions, spreads = _signed(directions[:, kept]), np.sqrt(values[kept])
    return directions * spreads, directions / spreads


def _leading(products: Floats, count: int, seed: int, progress: Progress) -> tuple[Floats, Floats]:
    """The largest eigenvalues and their vectors. A few of many come from a random subspace (Halko and others 2011)."""
    if len(products) <= 2 * count:
        values, vectors = np.linalg.eigh(products)
        return values[::-1][:count], vectors[:, ::-1][:, :count]
    basis = np.random.default_rng(seed).standard_normal((len(products), count + count // 10 + 10), np.float32)
    for _ in progress.each(range(1 + POWER_STEPS)):
        basis = linalg.qr(product(products, basis), mode="economic", check_finite=False)[0]
    values, vectors = np.linalg.eigh(basis.T @ product(products, basis))
    return values[::-1][:count], basis @ vectors[:, ::-1][:, :count]


def _signed(directions: Floats) -> Floats:
    """Each column turned so that its longer tail is the positive one.

    An eigenvector's sign falls by rounding, so a classifier with random weights would differ between computers.
    """
    return np.where(np.einsum("ta,ta,ta->a", directions, directions, directions) < 0, -directions, directions)


def _independent(axes: Floats, seed: int, progress: Progress) -> Floats:
    """The rotation that makes the axes, read as signals over the terms, independent: FastICA with log cosh."""
    with IMPORTING:
        from sklearn.decomposition import FastICA
        from sklearn.exceptions import ConvergenceWarning

    def log_cosh(signals: Floats) -> tuple[Floats, Floats]:
        """Its first and mean second derivative. FastICA's own could not be cancelled."""
        progress.check()
        response = np.tanh(signals)
        return response, (1 - response**2).mean(axis=-1)

    # Hundreds of axes seldom converge, and every step gives a rotation.
    warnings.filterwarnings("ignore", "FastICA did not converge", ConvergenceWarning)
    analysis = FastICA(whiten=False, fun=log_cosh, max_iter=ICA_STEPS, random_state=seed)
    return np.asarray(analysis.fit(axes * np.float32(np.sqrt(len(axes)))).components_.T, np.float32)
