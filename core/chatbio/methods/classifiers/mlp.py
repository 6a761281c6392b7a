"""The multilayer perceptron."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import Matrix, product
from chatbio.features.projection import spanned
from chatbio.methods.classifiers.base import Classifier, allow_few_instances, contrast
from chatbio.progress import SILENT, Progress
from chatbio.threads import IMPORTING

EPOCHS = 50
RATE = 0.01
DECAY = 0.001
ADAM_EPSILON = 1e-4  # Adam's ε; with the usual 1e-8 a rare feature moves as fast as a common one, and overfits


@dataclass(kw_only=True, eq=False)
class Mlp(Classifier):
    """Rectified linear units trained by Adam. Scores are the logits.

    The instances can teach nothing outside the space that they span. Where they are fewer than the features, the
    network is trained on their coordinates in that space, which takes far fewer weights.
    """

    units: int = 240

    weights_: Floats = field(init=False)  # features by units
    biases_: Floats = field(init=False)
    outputs_: Floats = field(init=False)  # units by writers
    offsets_: Floats = field(init=False)

    def fit(self, features: Matrix, writers: Integers, progress: Progress = SILENT) -> Self:
        # The learning rate suits rows of about unit length.
        length = float(np.sqrt((features * features).sum() / len(writers))) or 1.0
        features = features / np.float32(length)
        if features.shape[1] > len(writers) and features.max() != features.min():
            coordinates, mixtures = spanned(features, progress.part(0, 0.3))
            self._train(coordinates, writers, progress.part(0.3, 1))
            self.weights_ = product(features.T, mixtures @ self.weights_, progress)
        else:
            self._train(features, writers, progress)
        self.weights_ /= length
        return self

    def score(self, features: Matrix) -> Floats:
        return np.asarray(self._hidden(features) @ self.outputs_ + self.offsets_)

    def slopes(self, row: Matrix, writer: int) -> Floats:
        pulls: Floats = self.outputs_ @ contrast(len(self.offsets_), writer) * (self._hidden(row)[0] > 0)
        return self.weights_ @ pulls

    def _train(self, features: Matrix, writers: Integers, progress: Progress) -> None:
        with IMPORTING:
            from sklearn.neural_network import MLPClassifier

        allow_few_instances()
        chance = np.random.RandomState(self.seed)  # given a number, every epoch would be shuffled alike
        network = MLPClassifier(
            (self.units,), learning_rate_init=RATE, alpha=DECAY, epsilon=ADAM_EPSILON, random_state=chance
        )
        weights, classes = self.instance_weights(writers), np.unique(writers)
        for _ in progress.each(range(EPOCHS)):
            network.partial_fit(features, writers, sample_weight=weights, classes=classes)
        (self.weights_, self.outputs_), (self.biases_, self.offsets_) = network.coefs_, network.intercepts_
        if len(self.offsets_) == 1:  # two writers share one logit
            halves = np.array([-0.5, 0.5], np.float32)
            self.outputs_, self.offsets_ = self.outputs_ * halves, self.offsets_ * halves

    def _hidden(self, features: Matrix) -> Floats:
        return np.asarray(np.maximum(features @ self.weights_ + self.biases_, 0))
