"""Scores by how much more readily each writer uses an n-gram than writers in general."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from chatbio.features.matrices import TINY, by_row, presence, with_values
from chatbio.methods.fusion.linear import Counts, Kind, Table, against_the_mean, standardised
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress
from chatbio.results import Floats, Integers
from chatbio.text.arrays import run_lengths, run_starts
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS, OUTLINE, PATTERNS, PUNCTUATION, WORDS
from chatbio.threads import in_threads

IMPORTANCE = {
    Kind(OUTLINE, 7): 0.6,
    Kind(CHARACTERS, 4): 1.0,
    Kind(CHARACTERS, 3): 1.0,
    Kind(WORDS, 2): 0.8,
    Kind(WORDS, 1): 1.2,
    Kind(PATTERNS, 3): 0.5,
    Kind(PUNCTUATION, 5): 0.8,
    Kind(PUNCTUATION, 3): 0.3,
}
# An n-gram counts once on each occasion: a few messages, or a document. Repeating it there shows the topic.
OCCASION, LONGEST_OCCASION = 300, 5_000
SMOOTHING = 0.2  # of an average writer's use
BURSTS = 1.5  # how strongly an n-gram that comes in bursts is distrusted
RARE = 0.02  # occasions a writer, below which an n-gram is trusted less
# How a line starts and ends, and how it is punctuated, outlast the topic.
LINE_EDGE, PUNCTUATED = 1.8, 1.4
NOISE_FLOOR = 5  # typical n-grams' worth, so that one rare n-gram cannot decide a very short text
OVERLAP = 90  # the variance of the summed kinds among unrelated writers, in units of one kind's noise

COHORT_WRITERS = 10  # with fewer, other people's texts are too few to show whom they are drawn to
COHORT_TEXTS, COHORT_LENGTH = 2_000, 600
COHORT_TAIL = 0.08


@dataclass(frozen=True, eq=False)
class Habits:
    """The writers' weights for one kind of n-gram."""

    table: Table
    baseline: Floats  # each writer's mean weight on other people's text, or the wordiest would win
    floor: float

    @classmethod
    def of(cls, kind: Kind, occasions: Texts, authors: Integers) -> "Habits":
        counts = occasions.counts(*kind)
        columns, uses = _uses(counts, authors)
        totals, sizes = uses @ _ones(uses.shape[1]), _ones(len(columns)) @ uses
        usual = (totals + 0.5) / len(sizes)
        # What comes in bursts is on fewer occasions than its count would give at random.
        at_random = -len(occasions) * np.expm1(-(_ones(len(occasions)) @ counts)[columns] / len(occasions))
        trust = np.minimum((totals + 1) / (at_random + 1), 1) ** BURSTS * (usual / (usual + RARE)) ** 0.3
        trust *= _emphasis(kind, occasions)[columns]

        exposure = (1 + 2 * sizes / max(sizes.mean(), 1)) * (2 / 3)
        weights = uses.data / exposure[uses.indices]
        weights /= by_row(uses, SMOOTHING * usual**0.9)
        np.log1p(weights, out=weights)
        weights *= by_row(uses, trust)

        on_own = _ones(len(columns)) @ with_values(uses, weights * uses.data)
        baseline = (totals @ with_values(uses, weights) - on_own) / np.maximum(sizes.sum() - sizes, 1)
        table = Table.of(columns, with_values(uses, weights), counts.shape[1])
        typical = np.sum(totals * table.variances[table.rows[columns]]) / max(totals.sum(), 1)
        return cls(table, baseline, NOISE_FLOOR * float(typical) + TINY)

    def sums(self, counts: sparse.csr_array) -> tuple[Floats, Floats]:
        """The writers' sums for each text in units of the text's own noise, and the size of that unit."""
        sums, variance = self.table.sums(presence(counts))
        unit = np.sqrt(variance + self.floor)[:, None]
        return (sums - np.diff(counts.indptr).astype(np.float32)[:, None] * self.baseline) / unit, unit

    def terms(self, counts: sparse.csr_array, mixture: Floats) -> Floats:
        terms = self.table.terms(presence(counts), mixture) - self.baseline @ mixture
        return terms / self.sums(counts)[1].item()


def occasions_of(gallery: Gallery) -> tuple[Texts, Integers]:
    return gallery.instances(OCCASION, cut=False, longest=LONGEST_OCCASION)


def _uses(counts: sparse.csr_array, authors: Integers) -> tuple[Integers, sparse.csr_array]:
    """The n-grams that occur, and for each a row of how many occasions each writer used it on."""
    writers = int(authors[-1]) + 1
    bits = writers.bit_length()
    keys = np.left_shift(counts.indices, bits, dtype=np.int32 if counts.shape[1] << bits < 1 << 31 else np.int64)
    keys |= np.repeat(authors.astype(keys.dtype), np.diff(counts.indptr))
    keys.sort()
    firsts = run_starts(keys)
    uses, keys = run_lengths(firsts, len(keys)).astype(np.float32), keys[firsts]
    users = (keys & ((1 << bits) - 1)).astype(np.int32, copy=False)
    keys >>= bits
    rows = run_starts(keys)
    pointers = np.append(rows, len(keys)).astype(np.int32)
    return keys[rows], sparse.csr_array((uses, users, pointers), shape=(len(rows), writers))


def _ones(size: int) -> Floats:
    return np.ones(size, np.float32)


def _emphasis(kind: Kind, texts: Texts) -> Floats:
    labels = texts.corpus.symbols(kind.view).labels
    if kind.n == 1:
        return _ones(len(labels))
    plain = np.array([label[0].isalnum() or label[0] in " ⟨" for label in labels])
    emphasis = np.where(plain, 1, PUNCTUATED).astype(np.float32)
    emphasis[labels.index("\n")] = LINE_EDGE
    return texts.corpus.greatest(*kind, emphasis)


@dataclass(frozen=True, eq=False)
class Generative:
    habits: dict[Kind, Habits]
    scales: Floats  # for each writer
    shifts: Floats

    @classmethod
    def of(cls, gallery: Gallery, progress: Progress) -> "Generative":
        occasions, authors = occasions_of(gallery)
        habits = in_threads(lambda kind: Habits.of(kind, occasions, authors), IMPORTANCE)
        progress.report(0.8)
        writers = len(gallery.writers)
        plain = cls(dict(zip(IMPORTANCE, habits, strict=True)), _ones(writers), np.zeros(writers, np.float32))
        return plain if writers < COHORT_WRITERS else plain._levelled(gallery)

    def _levelled(self, gallery: Gallery) -> "Generative":
        """Hold back the writers to whom other people's texts are drawn, by the highest scores that those get."""
        writers = len(gallery.writers)
        cohort, authors = gallery.instances(COHORT_LENGTH)
        chosen = np.unique(np.linspace(0, len(cohort) - 1, min(COHORT_TEXTS, 10 * writers), dtype=np.int64))
        cohort, others = cohort.take(chosen), authors[chosen, None] != np.arange(writers)
        scores = np.sum(in_threads(lambda kind: self._sums(kind, cohort.counts(*kind)), IMPORTANCE), axis=0)
        scores -= scores.mean(axis=1, keepdims=True, where=others)
        scores /= scores.std(axis=1, keepdims=True, where=others) + TINY
        scores *= others
        top = np.sort(scores, axis=0)[-max(int(COHORT_TAIL * len(scores)), 8) :].mean(axis=0)
        reach = np.maximum(top - scores.mean(axis=0), 0.2)
        strength = writers / (writers + COHORT_WRITERS)
        return replace(
            self, scales=(reach / reach.mean()) ** (-0.4 * strength), shifts=0.8 * strength * (top - top.mean())
        )

    def _sums(self, kind: Kind, counts: sparse.csr_array) -> Floats:
        return IMPORTANCE[kind] * self.habits[kind].sums(counts)[0]

    def score(self, counts: Counts) -> tuple[Floats, Floats]:
        """Standardised scores, and what the sums were divided by to standardise them."""
        scores, unit = standardised([self._sums(kind, counts[kind]) for kind in IMPORTANCE], np.float32(OVERLAP))
        return scores * self.scales - self.shifts, unit

    def terms(self, counts: Counts, writer: int) -> dict[Kind, Floats]:
        """What each n-gram of one text adds to a writer's score."""
        mixture = against_the_mean(writer, *self.score(counts)) * self.scales[writer]
        shift = self.shifts[writer] / max(sum(counts[kind].nnz for kind in IMPORTANCE), 1)
        return {kind: IMPORTANCE[kind] * self.habits[kind].terms(counts[kind], mixture) - shift for kind in IMPORTANCE}
