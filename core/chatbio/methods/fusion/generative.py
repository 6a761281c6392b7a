"""Scores by the writers' preferences among several kinds of n-gram, levelled for whom other people's texts favour."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from chatbio.arrays import Floats
from chatbio.features.matrices import TINY
from chatbio.methods.gallery import Gallery
from chatbio.methods.preferences import Preferences
from chatbio.methods.weights import NgramCounts, NgramKind, Sums, against_the_mean, standardised
from chatbio.progress import Progress
from chatbio.text.views import CHARACTERS, OUTLINE, PATTERNS, PUNCTUATION, WORDING, WORDS
from chatbio.threads import from_threads, in_threads

IMPORTANCE = {
    NgramKind(OUTLINE, 7): 0.4,
    NgramKind(CHARACTERS, 4): 0.8,
    NgramKind(CHARACTERS, 3): 0.6,
    NgramKind(WORDING, 2): 1.1,
    NgramKind(WORDS, 1): 1.5,
    NgramKind(PATTERNS, 3): 0.5,
    NgramKind(PUNCTUATION, 5): 0.8,
    NgramKind(PUNCTUATION, 3): 0.5,
}
# From one genre to another, the choice of words carries over far better than punctuation and layout do.
ACROSS_GENRES = {
    NgramKind(OUTLINE, 7): 0.15,
    NgramKind(CHARACTERS, 4): 0.3,
    NgramKind(CHARACTERS, 3): 0.2,
    NgramKind(WORDING, 2): 0.5,
    NgramKind(WORDING, 1): 1.6,
    NgramKind(WORDS, 1): 2.8,
    NgramKind(PATTERNS, 3): 0.15,
    NgramKind(PUNCTUATION, 3): 0.3,
}
SUMMED_KINDS_VARIANCE = 90  # the variance of the summed kinds among unrelated writers, in units of one kind's noise

COHORT_WRITERS = 10  # with fewer, other people's texts are too few to show whom they are drawn to
COHORT_TEXTS, COHORT_LENGTH = 2_000, 600
COHORT_TAIL = 0.08


@dataclass(frozen=True, eq=False)
class Generative:
    importance: dict[NgramKind, float]
    kinds: dict[NgramKind, Preferences]
    scales: Floats  # for each writer
    shifts: Floats

    @classmethod
    def of(cls, gallery: Gallery, progress: Progress) -> "Generative":
        importance, writers = ACROSS_GENRES if gallery.across_genres else IMPORTANCE, len(gallery.writers)
        fitted = in_threads(gallery.preferences, importance)
        progress.report(0.8)
        preferences = dict(zip(importance, fitted, strict=True))
        plain = cls(importance, preferences, np.ones(writers, np.float32), np.zeros(writers, np.float32))
        if gallery.bridge:
            return plain._levelled_by_genre(gallery.bridge, gallery.names)
        return plain if writers < COHORT_WRITERS else plain._levelled(gallery)

    def _levelled_by_genre(self, bridge: Gallery, names: tuple[str, ...]) -> "Generative":
        """Whoever writes most like the genre scores high on all of it, so each is measured by others' texts of it."""
        cohort, authors = bridge.instances(COHORT_LENGTH)
        others = np.array(bridge.names)[authors, None] != np.array(names)
        scores = self.score({kind: own.sums(cohort.cells(*kind)) for kind, own in self.kinds.items()})[0]
        spreads = scores.std(axis=0, where=others) + TINY
        scales = 3 * spreads.mean() / (2 * spreads + spreads.mean())  # a third of the way toward the mean spread
        return replace(self, scales=scales, shifts=scales * scores.mean(axis=0, where=others))

    def _levelled(self, gallery: Gallery) -> "Generative":
        """Hold back the writers to whom other people's texts are drawn, by the highest scores that those get."""
        writers = len(gallery.writers)
        cohort, authors = gallery.instances(COHORT_LENGTH)
        chosen = np.unique(np.linspace(0, len(cohort) - 1, min(COHORT_TEXTS, 10 * writers), dtype=np.int64))
        cohort, others = cohort.take(chosen), authors[chosen, None] != np.arange(writers)
        by_kind = from_threads(
            lambda kind: self.importance[kind] * self.kinds[kind].score(cohort.cells(*kind)), self.importance
        )
        scores = reduce(np.add, by_kind)
        scores -= scores.mean(axis=1, keepdims=True, where=others)
        scores /= scores.std(axis=1, keepdims=True, where=others) + TINY
        scores *= others
        top = np.sort(scores, axis=0)[-max(int(COHORT_TAIL * len(scores)), 8) :].mean(axis=0)
        reach = np.maximum(top - scores.mean(axis=0), 0.2)
        strength = writers / (writers + COHORT_WRITERS)
        return replace(
            self, scales=(reach / reach.mean()) ** (-0.4 * strength), shifts=0.8 * strength * (top - top.mean())
        )

    def score(self, sums: dict[NgramKind, Sums]) -> tuple[Floats, Floats]:
        """Standardised scores, and what the sums were divided by to standardise them."""
        by_kind = (self.importance[kind] * preferences.scaled(sums[kind]) for kind, preferences in self.kinds.items())
        scores, unit = standardised(by_kind, np.float32(SUMMED_KINDS_VARIANCE))
        return scores * self.scales - self.shifts, unit

    def terms(self, counts: NgramCounts, sums: dict[NgramKind, Sums], writer: int) -> dict[NgramKind, Floats]:
        """What each n-gram of one text adds to a writer's score."""
        mixture = against_the_mean(writer, *self.score(sums)) * self.scales[writer]
        shift = self.shifts[writer] / max(sum(len(counts[kind].ngrams) for kind in self.importance), 1)
        return {
            kind: self.importance[kind] * preferences.terms(counts[kind], sums[kind], mixture) - shift
            for kind, preferences in self.kinds.items()
        }
