"""Where a sequence of scores changes its writer, and how large a shift one writer's own text can show."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from chatbio.arrays import Floats
from chatbio.features.matrices import TINY

PIECES_EACH_SIDE = 4  # pieces on each side of a change, at least
SHORTEST_STRETCH = 24
FALSE_ALARMS = 0.03
ABOVE_MEDIAN = 1.5  # a few writers give too few trials for a quantile
TRIALS = 150


def standardised(scores: Floats) -> Floats:
    """Scores of shape (pieces, writers), in units of the noise between neighbouring pieces."""
    scores = scores - scores.mean(axis=1, keepdims=True)
    noise = np.sqrt(np.square(np.diff(scores, axis=0)).sum() / (2 * max(scores.size - scores.shape[1], 1)))
    return scores / (float(noise) + TINY)  # type: ignore[no-any-return]


def change_threshold(single: Sequence[Floats], pieces: int) -> float:
    """The shift that stretches of this length seldom reach, in sequences that each have one writer."""
    pieces = max(pieces, 2 * PIECES_EACH_SIDE)
    usable = [scores for scores in single if len(scores) >= 2 * PIECES_EACH_SIDE]
    shifts = []
    for scores in usable:
        length = min(pieces, len(scores))
        starts = np.unique(np.linspace(0, len(scores) - length, max(TRIALS // len(usable), 1), dtype=np.int64))
        # Where the known text is shorter, allow for the further places at which chance can give a shift.
        growth = np.sqrt(np.log(pieces) / np.log(length))
        shifts += [
            growth * max(shift for shift, *_ in _shifts(standardised(scores[at : at + length]))) for at in starts
        ]
    if not shifts:
        return np.inf
    return float(max(np.quantile(shifts, 1 - FALSE_ALARMS), ABOVE_MEDIAN * np.median(shifts)))


def find_changes(scores: Floats, threshold: float) -> list[int]:
    """The first piece after each change. A different writer leads on either side of each."""
    cuts, open_parts = [0, len(scores)], [(0, len(scores))]
    while open_parts:
        start, end = open_parts.pop()
        shift, cut, _ = max((found for found in _shifts(scores[start:end]) if found[2]), default=(0, 0, False))
        if shift > threshold:
            cuts.append(start + cut)
            open_parts += [(start, start + cut), (start + cut, end)]
    cuts.sort()
    leaders = [leader(scores[start:end]) for start, end in pairwise(cuts)]
    return [cut for cut, (before, after) in zip(cuts[1:], pairwise(leaders), strict=False) if before != after]


def leader(scores: Floats) -> int:
    return int(scores.sum(axis=0).argmax())


def _shifts(scores: Floats) -> Iterator[tuple[float, int, bool]]:
    """For the whole and for ever shorter stretches: the largest shift, its place, and whether the leader changes there.

    A shift is the rise of one writer's mean score plus the fall of another's, in standard errors.
    The short stretches find a passage by another hand in the middle of a text.
    """
    sums = np.vstack([np.zeros_like(scores[:1]), scores.cumsum(axis=0)])
    length = len(scores)
    while length >= (2 * PIECES_EACH_SIDE if length == len(scores) else SHORTEST_STRETCH):
        sizes = np.arange(PIECES_EACH_SIDE, length - PIECES_EACH_SIDE + 1)
        share = (sizes / length).astype(np.float32)[:, None]
        for start in np.linspace(0, len(scores) - length, 2 * (len(scores) // length) - 1, dtype=np.int64).tolist():
            before, total = sums[start + sizes] - sums[start], sums[start + length] - sums[start]
            shifts = np.ptp(before - share * total, axis=1) / np.sqrt(sizes * (1 - sizes / length))
            best = int(shifts.argmax())
            yield (
                float(shifts[best]),
                start + PIECES_EACH_SIDE + best,
                before[best].argmax() != (total - before[best]).argmax(),
            )
        length //= 2
