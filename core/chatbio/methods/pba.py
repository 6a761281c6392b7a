"""The profile-based approach."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from chatbio.arrays import Floats
from chatbio.features.matrices import Matrix, dense, directions, unit_rows
from chatbio.features.projection import project
from chatbio.methods.base import Contribution, setting
from chatbio.methods.classifiers.base import contrast
from chatbio.methods.common import THESIS, filled
from chatbio.methods.gallery import Gallery
from chatbio.methods.presets import PBA_PRESETS, PRESET_HELP
from chatbio.methods.vectors import USUAL_WEIGHTS, Approach
from chatbio.progress import SILENT, Progress
from chatbio.text.corpus import Texts

FEWEST_TO_PROJECT = 5  # PCA leaves two writers one dimension, in which every cosine is ±1
COMPONENTS = 1000


@dataclass(kw_only=True, eq=False)
class Pba(Approach):
    name = "pba"
    title = "Profile-based approach"
    summary = (
        "Joins all of a writer's known text into one profile of how often they use each short sequence of "
        "characters, keeps the ways in which the profiles differ most, and measures how closely the "
        "questioned text points the same way as each profile."
    )
    citation = f"{THESIS}, chapter 3."

    preset: str = setting("none", PRESET_HELP, choices=PBA_PRESETS)
    projection: str = setting(None, "The subspace in which profiles are compared", choices=("none", "pca", "ica"))
    components: int = setting(None, "Dimensions of the subspace, at most", within=(1, 5000))
    centring: str = setting(
        None,
        "What pca subtracts from a text: as much of the mean profile as the text holds (partial), or all of it (full)",
        choices=("partial", "full"),
    )

    profiles_: Matrix = field(init=False, repr=False)  # of unit length, a column for each writer

    def adapted(self, gallery: Gallery) -> Self:
        writers = len(gallery.writers)
        method = self if writers >= FEWEST_TO_PROJECT else filled(self, projection="none")
        return filled(
            filled(method, **PBA_PRESETS[self.preset]).with_length(gallery, chat=4, prose=6),
            ranking="lfr",
            size=3000,
            **USUAL_WEIGHTS,
            idf_plus_one=True,
            scaling="last",
            projection="pca",
            components=min(writers, COMPONENTS),
            whiten=True,
            centring="partial",
        )

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        vectors = self.fit_weights(self.fit_profiles(gallery))
        if self.projection == "none":
            self.profiles_ = unit_rows(vectors).T.tocsr()
        else:
            stage = progress.part(0.3, 0.9)
            self.projection_ = project(
                vectors,
                self.projection,
                self.components,
                self.whiten,
                self.seed,
                stage,
                whole_mean=self.centring == "full",
            )
            self.profiles_ = directions(self.projection_.known).T
        progress.report(1)
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        points = self.projected(self.vectors(texts))
        return dense((directions(points) if isinstance(points, np.ndarray) else unit_rows(points)) @ self.profiles_)

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        return self.contributions(self.vectors(text), self.profiles_ @ contrast(self.profiles_.shape[1], writer))
