"""What is measured of a text, the same for a trial as for a questioned text."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from chatbio.arrays import Flags, Floats, Integers, Scores
from chatbio.evaluation.calibration import centred
from chatbio.evaluation.hands import FEWEST_PARTS, divisions
from chatbio.evaluation.parts import Parts
from chatbio.evaluation.resemblance import COMMONEST_WORDS, SURFACE_KINDS, distances, surface
from chatbio.evaluation.stripping import SEEDS, Stripper
from chatbio.features.dictionary import most_frequent
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.methods.weights import NgramKind
from chatbio.progress import Progress
from chatbio.text.arrays import blocks
from chatbio.text.corpus import CORPUS_BLOCK, Texts
from chatbio.text.views import COMMON_WORDS, WORDING
from chatbio.threads import free_cores, in_threads

WORDING_KINDS = (NgramKind(WORDING, 1), NgramKind(WORDING, 2))
LOOK_KINDS = (*WORDING_KINDS, *SURFACE_KINDS, *SEEDS)
# Large blocks are quicker, as each reads the weights once, but every further core needs a few to share the work.
LARGEST_BLOCK, BLOCKS_A_CORE = 1 << 20, 7
WRITER_COST = 3  # a writer's scores for a text and its parts take as much memory as so many characters
NEIGHBOURS = 3  # a text is at home if it is near so many writers besides the first


@dataclass(frozen=True, eq=False)
class TextsAgainstGallery:
    """Some texts against a gallery, whatever the method."""

    texts: Texts
    surface: Floats
    distances: Floats  # to each writer, by the commonest words
    wording: Floats  # each writer's score by the choice of words, without capitals or punctuation
    by_subject: Integers  # the first writer by the rarer words alone
    stripper: Stripper

    @classmethod
    def of(cls, gallery: Gallery, texts: Texts) -> "TextsAgainstGallery":
        # The default method learns the pairs too.
        words, pairs = (gallery.preferences(kind, again=kind.n == 2) for kind in WORDING_KINDS)
        common = most_frequent(gallery.profiles().counts(WORDING, 1), COMMON_WORDS)
        wording = np.empty((len(texts), len(gallery.writers)), np.float16)  # kept for the whole run
        by_subject = np.empty(len(texts), np.int64)
        for part in blocks(texts.lengths + len(gallery.writers), CORPUS_BLOCK):
            block = texts.take(part)
            cells = block.cells(WORDING, 1)
            wording[part] = words.score(cells) + pairs.score(block.cells(WORDING, 2))
            by_subject[part] = words.score(cells.where(~np.isin(cells.ngrams, common))).argmax(axis=1)
        nearness = distances(gallery, texts, WORDING, COMMONEST_WORDS).astype(np.float16)
        return cls(texts, surface(gallery, texts), nearness, wording, by_subject, Stripper(gallery))


@dataclass(frozen=True, eq=False)
class Measurements:
    """A row for each text. Writers are numbered as in the whole gallery, and the absent score minus infinity."""

    scores: Scores  # centred
    stripped: Scores  # without the first writer's weightiest habit
    habit: Integers  # the start and end in the corpus of that habit's first use, and whether it is an outline
    median_part: Floats  # the first writer's score in the median message; NaN for too few
    division: Floats  # what is gained by giving the text to two writers; NaN for too few messages
    turn: Integers  # where in the corpus the second would begin, and the two writers
    wording: Scores  # by the choice of words alone
    remoteness: Floats  # from the writers other than the first
    surface: Floats
    by_subject: Integers

    def __len__(self) -> int:
        return len(self.scores)

    def take(self, rows: Integers | Flags | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def stacked(cls, parts: Sequence[Self], order: Integers | slice = slice(None)) -> Self:
        def column(name: str) -> Any:
            return np.concatenate([getattr(part, name) for part in parts])[order]

        return cls(*in_threads(column, [field.name for field in fields(cls)]))


ScoresAndMeasurements = tuple[Floats, Measurements]


def measure(
    look: TextsAgainstGallery, writers: Integers, rivals: int, fitted: Method, progress: Progress
) -> ScoresAndMeasurements:
    """The method's own scores, and the measurements among the first so many `rivals` of the whole gallery.

    `writers` are those of the method's gallery, by their numbers in the whole.
    """
    present = writers[writers < rivals]

    def widened(scores: Floats) -> Scores:
        wide = np.full((len(scores), rivals), -np.inf, np.float32)
        wide[:, present] = centred(scores[:, : len(present)])
        return Scores(wide)

    def of_block(job: tuple[Integers, Progress]) -> ScoresAndMeasurements:
        rows, step = job
        texts = look.texts.take(rows)
        each, habit = np.arange(len(texts)), np.zeros((len(texts), 3), np.int64)

        def strip(scores: Floats) -> Texts:
            kept, habit[:] = look.stripper.stripped(texts, scores[:, : len(present)].argmax(axis=1))
            return kept

        scores, stripped = fitted.score_twice(texts, strip, step.part(0, 0.6))
        first, parts = scores[:, : len(present)].argmax(axis=1), Parts.of(texts, FEWEST_PARTS)
        # By the whole method. To the generative scorer alone, a few lines of pasted code pass for a likeness.
        part_scores = centred(fitted.score(parts.texts, step.part(0.6, 1))[:, : len(present)])
        median_part, division, turn = divisions(parts, Scores(part_scores[parts.rows]), first)
        turn[:, 1:] = present[turn[:, 1:]]
        others = look.distances[rows].astype(np.float32)
        others[each, first] = np.inf
        nearest = min(NEIGHBOURS, len(writers) - 1) - 1
        return scores, Measurements(
            widened(scores),
            widened(stripped),
            habit,
            median_part,
            division,
            turn,
            widened(look.wording[rows].astype(np.float32)),
            np.partition(others, nearest, axis=1)[:, nearest],
            look.surface[rows],
            writers[look.by_subject[rows]],
        )

    # Texts that overlap go into one block, where the parts that they share are scored once.
    order = look.texts.in_corpus_order()
    costs = look.texts.lengths[order] + WRITER_COST * len(writers)
    size = int(np.clip(costs.sum() // (1 + BLOCKS_A_CORE * (free_cores() - 1)) + 1, CORPUS_BLOCK, LARGEST_BLOCK))
    jobs = progress.together([order[part] for part in blocks(costs, size)])
    scores, measured = zip(*in_threads(of_block, jobs), strict=True)
    back = np.argsort(order)
    return np.concatenate(scores)[back], Measurements.stacked(measured, back)
