"""The extreme learning machine."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, Matrix, dense, gram, product, row_blocks, solve_positive
from chatbio.methods.classifiers.base import Classifier, contrast
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import slices
from chatbio.threads import in_threads

ELM_RIDGE = 0.01  # as a share of an instance's mean square length in the hidden layer
ROUNDING = 1e-7  # of the largest singular value of the hidden layer; anything smaller is float32 rounding
CENTRES = 128  # compared with the others at a time
PRODUCTS, FEWEST_CENTRES = 2_000_000_000, 256


@dataclass(kw_only=True, eq=False)
class Elm(Classifier):
    """A random multiquadric layer, and an output layer solved by least squares (Huang, Zhu and Siew 2006).

    A unit's input is a = mixing (w·x + b) + (1 − mixing) width ‖x − c‖ / r, and its output √(1 + a²).
    """

    units: int = 800
    mixing: float = 0.5
    width: float = 0.5
    ridge: float = ELM_RIDGE

    weights_: Floats = field(init=False)  # w: features by units
    biases_: Floats = field(init=False)
    centres_: Floats = field(init=False)  # c: features by units
    squares_: Floats = field(init=False)  # of the centres' lengths
    radius_: float = field(init=False)
    outputs_: Floats = field(init=False)  # units by writers
    offsets_: Floats = field(init=False)

    def fit(self, features: Matrix, writers: Integers, progress: Progress = SILENT) -> Self:
        self._draw(features, progress.part(0, 0.2))
        # A sparse row is slow to multiply, so it counts by its entries.
        width = 1 if isinstance(features, np.ndarray) else 1 + features.nnz // (50 * len(writers))
        hidden = np.empty((len(writers), self.units), np.float32)

        def activate(part: slice) -> None:
            progress.check()
            hidden[part] = _multiquadric(self.inputs(features[part]))

        in_threads(activate, row_blocks(len(writers), 4 * self.units * width))
        targets = np.where(writers[:, None] == np.arange(writers.max() + 1), np.float32(1), np.float32(-1))
        solve = self._solve_with_ridge if self.ridge else self._solve
        solve(hidden, targets, self.instance_weights(writers), progress.part(0.6, 1))
        return self

    def score(self, features: Matrix) -> Floats:
        return np.asarray(_multiquadric(self.inputs(features)) @ self.outputs_ + self.offsets_)

    def slopes(self, row: Matrix, writer: int) -> Floats:
        inputs = self.inputs(row)[0]
        pulls = self.outputs_ @ contrast(len(self.offsets_), writer) * inputs / _multiquadric(inputs)
        radial = self._radial * pulls / np.maximum(self._distances(row)[0], TINY)
        return np.asarray(self.mixing * (self.weights_ @ pulls) + dense(row)[0] * radial.sum() - self.centres_ @ radial)

    def inputs(self, features: Matrix) -> Floats:
        inputs = self._distances(features)
        inputs *= self._radial
        linear = features @ self.weights_
        linear += self.biases_
        linear *= self.mixing
        inputs += linear
        return inputs

    @property
    def _radial(self) -> float:
        return (1 - self.mixing) * self.width / self.radius_

    def _solve(self, hidden: Floats, targets: Floats, weights: Floats, progress: Progress) -> None:
        """By the pseudo-inverse, as published. It is unstable when units and instances are about as many."""
        progress.check()
        roots = np.sqrt(weights, dtype=np.float64)[:, None]
        self.outputs_ = np.linalg.lstsq(hidden * roots, targets * roots, rcond=ROUNDING)[0]
        self.offsets_ = np.zeros(targets.shape[1])

    def _solve_with_ridge(self, hidden: Floats, targets: Floats, weights: Floats, progress: Progress) -> None:
        mean, usual = np.average(hidden, 0, weights), np.average(targets, 0, weights)
        hidden, targets = ((values * np.sqrt(weights)[:, None]) for values in (hidden - mean, targets - usual))
        few = len(hidden) < self.units
        products = gram(hidden if few else hidden.T, progress.part(0, 0.5))
        products[np.diag_indices_from(products)] += max(self.ridge * products.trace() / len(hidden), TINY)
        progress.report(0.5)
        solve = solve_positive if self.ridge >= ELM_RIDGE else np.linalg.solve  # a smaller one needs double precision
        solved = solve(products, targets if few else product(hidden.T, targets))
        self.outputs_ = hidden.T @ solved if few else solved
        self.offsets_ = usual - mean @ self.outputs_

    def _draw(self, features: Matrix, progress: Progress) -> None:
        chance = np.random.default_rng(self.seed)
        low, high = (dense(bound)[:, None] for bound in (features.min(axis=0), features.max(axis=0)))
        self.weights_, self.centres_ = np.empty((2, len(low), self.units), np.float32)
        parts = row_blocks(len(low), self.units)
        for part, _ in progress.part(0, 0.3).each(parts):
            chance.standard_normal(dtype=np.float32, out=self.weights_[part])
        self.biases_ = chance.standard_normal(self.units, np.float32)
        for part, _ in progress.part(0.3, 0.4).each(parts):
            chance.random(dtype=np.float32, out=self.centres_[part])
        self.centres_ *= high - low
        self.radius_ = _diameter(self.centres_, progress.part(0.4, 1)) / (2 * self.units) ** 0.5 or 1.0
        self.centres_ += low
        self.squares_ = np.einsum("ij,ij->j", self.centres_, self.centres_)

    def _distances(self, features: Matrix) -> Floats:
        squares: Floats = (-2 * features) @ self.centres_
        squares += np.asarray((features * features).sum(axis=1))[:, None]
        squares += self.squares_
        return np.sqrt(np.maximum(squares, 0, out=squares), out=squares)


def _multiquadric(inputs: Floats) -> Floats:
    outputs = np.square(inputs)
    outputs += 1
    return np.sqrt(outputs, out=outputs)


def _diameter(points: Floats, progress: Progress) -> float:
    """The largest distance between two columns. Very long ones are all about equally far apart, so a sample serves."""
    points = points[:, : max(math.isqrt(PRODUCTS // max(len(points), 1)), FEWEST_CENTRES)]
    halves, furthest = np.einsum("ij,ij->j", points, points) / 2, 0.0
    for part, _ in progress.each(slices(len(halves), CENTRES)):
        products = points[:, part].T @ points[:, part.start :]
        products -= halves[part.start :]
        furthest = max(furthest, float((halves[part] - products.min(axis=1)).max()))
    return float(np.sqrt(2 * furthest))
