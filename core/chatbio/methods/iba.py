"""The instance-based approach."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from chatbio.arrays import Floats
from chatbio.errors import SettingError
from chatbio.features.matrices import Matrix, directions
from chatbio.features.projection import project
from chatbio.methods.base import Contribution, setting
from chatbio.methods.classifiers import CLASSIFIERS, Classifier, create_classifier
from chatbio.methods.classifiers.elm import ELM_RIDGE
from chatbio.methods.common import INSTANCES, THESIS, InstanceMethod, cost_setting, filled
from chatbio.methods.gallery import Gallery
from chatbio.methods.presets import IBA_PRESETS, PRESET_HELP
from chatbio.methods.vectors import USUAL_WEIGHTS, Approach
from chatbio.progress import SILENT, Progress
from chatbio.text.corpus import Texts

# More take much longer to project, and only many writers need them.
FEWEST_INSTANCES, INSTANCES_A_WRITER = 2_400, 5


@dataclass(kw_only=True, eq=False)
class Iba(InstanceMethod, Approach):
    name = "iba"
    title = "Instance-based approach"
    summary = (
        "Divides each writer's known text into many samples, describes each by how often it uses short "
        "sequences of characters, and trains a classifier to tell the writers' samples apart. The classifier "
        "then scores the questioned text for each writer."
    )
    citation = f"{THESIS}, chapter 3."

    preset: str = setting("none", PRESET_HELP, choices=IBA_PRESETS)
    projection: str = setting(None, "The subspace in which the classifier works", choices=("none", "lsa"))
    components: int = setting(None, "Dimensions of the subspace, at most", within=(2, 5000))
    first_axis: bool = setting(None, "Keep the subspace's first dimension, which mostly measures a text's length")
    classifier: str = setting(None, "What learns to tell the writers apart", choices=CLASSIFIERS)
    units: int = setting(None, "Hidden units of elm and mlp (λ)", within=(2, 10_000))
    mixing: float = setting(None, "The share of an elm unit's input that is linear, not radial (α)", within=(0, 1))
    width: float = setting(None, "The scale of an elm unit's radial input (ω)", within=(0.001, 1))
    ridge: float = setting(None, "How much elm's output weights are shrunk; 0 is plain least squares", within=(0, 10))
    cost: float = cost_setting()
    equalise: bool = setting(None, "Give every writer the same weight; otherwise the wordiest is favoured")

    classifier_: Classifier = field(init=False, repr=False)

    def adapted(self, gallery: Gallery) -> Self:
        # Naive Bayes counts occurrences, and a projection has none.
        method = filled(self, projection="none") if self.classifier in ("multinomial", "bernoulli") else self
        method = filled(method, **IBA_PRESETS[self.preset]).with_length(gallery, chat=4, prose=4)
        instances = min(max(INSTANCES_A_WRITER * len(gallery.writers), FEWEST_INSTANCES), INSTANCES)
        method = filled(
            method.with_instances(gallery, instances),
            ranking="lfr",
            size=3000,
            **USUAL_WEIGHTS,
            idf_plus_one=True,
            scaling="last",
            projection="lsa",
            components=500,
            first_axis=False,
            whiten=False,
            classifier="elm",
            units=240 if method.classifier == "mlp" else 2000,
            mixing=0.5,
            width=0.5,
            ridge=ELM_RIDGE,
            equalise=True,
        )
        method._refuse_negative_counts()
        return method

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        instances, writers = self.instances(gallery)
        features: Matrix = self.fit_vectors(gallery, instances)
        if self.projection == "lsa":
            stage = progress.part(0.15, 0.7)
            self.projection_ = project(
                features, "lsa", self.components, self.whiten, self.seed, stage, first_axis=self.first_axis
            )
            features = self._rescaled(self.projection_.known)
        settings = {name: getattr(self, name) for name in ("units", "mixing", "width", "ridge", "cost", "equalise")}
        classifier = create_classifier(self.classifier, self.seed, **settings)
        self.classifier_ = classifier.fit(features, writers, progress.part(0.7, 1))
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        return self.classifier_.score(self._features(self.vectors(texts)))

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        vector = self.vectors(text)
        return self.contributions(vector, self.classifier_.slopes(self._features(vector), writer))

    def _refuse_negative_counts(self) -> None:
        if self.classifier != "multinomial":
            return
        if self.projection == "lsa":
            raise SettingError(
                "The classifier multinomial cannot take the negative values of lsa. "
                "Set projection to none, or choose bernoulli."
            )
        if self.local_weight == "sublinear" and self.scaling != "last":
            raise SettingError(
                "The classifier multinomial cannot take the negative values of sublinear weights on scaled texts. "
                "Set scaling to last, or choose another local_weight."
            )

    def _features(self, vectors: Matrix) -> Matrix:
        points = self.projected(vectors)
        return self._rescaled(points) if isinstance(points, np.ndarray) else points

    def _rescaled(self, points: Floats) -> Floats:
        """At unit length again, as a new text keeps less of its length in the subspace than the instances do."""
        return directions(points) if self.scaling == "last" else points
