"""Whether a text speaks for one writer throughout, from the scores of its parts."""

import numpy as np

from chatbio.arrays import Floats, Integers, Scores
from chatbio.evaluation.parts import Parts

PARTS_EACH_SIDE = 2  # parts on each side of a change of writer, at least
FEWEST_PARTS = 2 * PARTS_EACH_SIDE
FULL_PART = 150  # characters; a longer part has no more say


def divisions(parts: Parts, scores: Scores, firsts: Integers) -> tuple[Floats, Floats, Integers]:
    """For each text: the first writer's score in its median part; how much more the parts score if the best two
    writers share them than if the best one has all; and where that second writer begins, with the two writers."""
    counts = np.diff(parts.bounds)
    medians, gains = np.full((2, len(counts)), np.nan, np.float32)
    turns = np.zeros((len(counts), 3), np.int64)
    weights = np.sqrt(np.minimum(parts.lengths, FULL_PART) / FULL_PART, dtype=np.float32)
    for count in np.unique(counts[counts >= FEWEST_PARTS]).tolist():
        texts = np.flatnonzero(counts == count)
        own, each = parts.bounds[texts, None] + np.arange(count), np.arange(len(texts))
        medians[texts] = np.median(scores[own, firsts[texts, None]], axis=1)
        sums = np.cumsum(scores[own] * weights[own, None], axis=1)
        before = sums[:, PARTS_EACH_SIDE - 1 : -PARTS_EACH_SIDE]
        after = sums[:, -1:] - before
        shared = before.max(axis=2) + after.max(axis=2)
        cuts = shared.argmax(axis=1)
        writers = before[each, cuts].argmax(axis=1), after[each, cuts].argmax(axis=1)
        gains[texts] = np.where(np.not_equal(*writers), shared[each, cuts] - sums[:, -1].max(axis=1), 0)
        turns[texts] = np.column_stack([parts.starts[own[each, cuts + PARTS_EACH_SIDE]], *writers])
    return medians, gains, turns
