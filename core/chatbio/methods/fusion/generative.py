"""Scores by how much more readily each writer uses an n-gram than writers in general."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from chatbio.features.matrices import TINY, by_row, pooled, presence, with_values
from chatbio.methods.fusion.linear import Kind, Table, spreads
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress
from chatbio.results import Floats, Integers
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS, PATTERNS, WORDS
from chatbio.threads import in_threads

IMPORTANCE = {
    Kind(CHARACTERS, 5): 0.5,
    Kind(CHARACTERS, 4): 1.0,
    Kind(CHARACTERS, 3): 1.0,
    Kind(CHARACTERS, 2): 0.4,
    Kind(WORDS, 2): 0.8,
    Kind(WORDS, 1): 1.0,
    Kind(PATTERNS, 3): 1.1,
    Kind(PATTERNS, 2): 0.6,
}
# An n-gram counts once on each occasion: a few messages, or a document. Repeating it there shows the topic.
OCCASION = 300
LONGEST_OCCASION = 5_000
PRIOR = 0.2
PRIOR_POWER = 0.9
SIZE_PRIOR = 0.5
RARE = 0.02
RARE_POWER = 0.3
BURST_POWER = 3
FLOOR = 1.0
OVERLAP = 10.0
COHORT = 2_000
COHORT_LENGTH = 600
COHORT_WRITERS = 10
TAIL = 0.04
SCALE_POWER = 0.4
SHIFT = 0.6


@dataclass(frozen=True, eq=False)
class Habits:
    """The writers' weights for one kind of n-gram."""

    table: Table
    baseline: Floats  # each writer's mean weight on other people's text
    floor: float  # the variance of a typical n-gram

    @classmethod
    def of(cls, counts: sparse.csr_array, authors: Integers) -> "Habits":
        occasions = pooled(presence(counts), authors).T.tocsr()
        columns = np.flatnonzero(np.diff(occasions.indptr))
        occasions = occasions[columns]
        writers = occasions.shape[1]
        totals, sizes = occasions @ np.ones(writers, np.float32), np.ones(len(columns), np.float32) @ occasions
        usual = (totals + 0.5) / writers
        trust = (usual / (usual + RARE)) ** RARE_POWER
        repeats = (np.ones(counts.shape[0], np.float32) @ counts)[columns]
        at_random = -counts.shape[0] * np.expm1(-repeats / counts.shape[0])
        trust *= np.minimum((totals + 1) / (at_random + 1), 1) ** BURST_POWER

        exposure = 2 * (SIZE_PRIOR + sizes / max(sizes.mean(), 1)) / (1 + SIZE_PRIOR)
        weights = occasions.data / exposure[occasions.indices]
        weights /= by_row(occasions, PRIOR * usual**PRIOR_POWER)
        np.log1p(weights, out=weights)
        weights *= by_row(occasions, trust)
        table = with_values(occasions, weights)
        own = np.ones(len(columns), np.float32) @ with_values(occasions, weights * occasions.data)
        baseline = (totals @ table - own) / np.maximum(sizes.sum() - sizes, 1)
        found = Table.of(columns, table, counts.shape[1])
        floor = float(totals @ found.variances[found.rows[columns]]) / max(float(totals.sum()), 1)
        return cls(found, baseline, floor)

    def sums(self, counts: sparse.csr_array) -> tuple[Floats, Floats]:
        """The writers' sums for each text in units of the text's own noise, and the size of that unit."""
        sums, variance = self.table.sums(presence(counts))
        unit = np.sqrt(variance + FLOOR * self.floor + TINY)[:, None]
        return (sums - np.diff(counts.indptr).astype(np.float32)[:, None] * self.baseline) / unit, unit


@dataclass(frozen=True, eq=False)
class Generative:
    habits: dict[Kind, Habits]
    scales: Floats
    shifts: Floats

    @classmethod
    def of(cls, gallery: Gallery, seed: int, progress: Progress) -> "Generative":
        occasions, authors = gallery.instances(OCCASION, cut=False, longest=LONGEST_OCCASION)
        habits = in_threads(lambda kind: Habits.of(occasions.counts(*kind), authors), IMPORTANCE)
        progress.report(0.8)
        writers = len(gallery.writers)
        plain = cls(
            dict(zip(IMPORTANCE, habits, strict=True)), np.ones(writers, np.float32), np.zeros(writers, np.float32)
        )
        if writers < COHORT_WRITERS:
            return plain
        cohort, authors = gallery.instances(COHORT_LENGTH)
        chosen = np.unique(np.linspace(0, len(cohort) - 1, min(COHORT, 10 * writers), dtype=np.int64))
        cohort, authors = cohort.take(chosen), authors[chosen]
        scores = sum(in_threads(lambda kind: plain._part(kind, cohort.counts(*kind)), IMPORTANCE))
        others = authors[:, None] != np.arange(writers)
        scores -= scores.mean(axis=1, keepdims=True, where=others)
        scores /= scores.std(axis=1, keepdims=True, where=others) + TINY
        mean = scores.mean(axis=0, where=others)
        tail = max(int(TAIL * len(scores)), 8)
        top = -np.partition(np.where(others, -scores, 0), tail, axis=0)[:tail].mean(axis=0)
        strength = writers / (writers + COHORT_WRITERS)
        reach = np.maximum(top - mean, 0.2)
        scales = (reach / reach.mean()) ** -(SCALE_POWER * strength)
        return cls(plain.habits, scales, SHIFT * strength * (top - top.mean()))

    def _part(self, kind: Kind, counts: sparse.csr_array) -> Floats:
        return IMPORTANCE[kind] * self.habits[kind].sums(counts)[0]

    def score(self, counts: dict[Kind, sparse.csr_array]) -> tuple[Floats, Floats]:
        """Standardised scores, and what the sums were divided by to standardise them."""
        scores = sum(self._part(kind, counts[kind]) for kind in IMPORTANCE)
        scores -= scores.mean(axis=1, keepdims=True)
        unit = spreads(scores, OVERLAP * sum(IMPORTANCE.values()))
        return scores / unit * self.scales - self.shifts, unit

    def terms(self, counts: dict[Kind, sparse.csr_array], writer: int) -> dict[Kind, Floats]:
        """What each n-gram of one text adds to a writer's score."""
        writers = len(self.scales)
        mixture = ((np.arange(writers) == writer) - 1 / writers) * self.scales[writer] / self.score(counts)[1].item()
        shift = self.shifts[writer] / max(sum(counts[kind].nnz for kind in IMPORTANCE), 1)
        return {
            kind: (habits.table.terms(presence(counts[kind]), mixture) - habits.baseline @ mixture)
            * (IMPORTANCE[kind] / habits.sums(counts[kind])[1].item())
            - shift
            for kind, habits in self.habits.items()
        }
