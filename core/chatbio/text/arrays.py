"""Small operations on index arrays that counting is built from."""

from itertools import pairwise

import numpy as np

from chatbio.results import Integers


def run_starts(values: Integers) -> Integers:
    """Where each run of equal values begins."""
    changed = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return np.flatnonzero(changed)


def run_lengths(starts: Integers, total: int) -> Integers:
    return np.diff(starts, append=total)


def spread(starts: Integers, lengths: Integers) -> Integers:
    """The ranges start, start + 1, ... of the given lengths, end to end."""
    ends = np.cumsum(lengths)
    positions: Integers = np.repeat(starts - (ends - lengths), lengths)
    positions += np.arange(len(positions))
    return positions


def blocks(sizes: Integers, limit: int) -> list[slice]:
    """Consecutive items in groups whose sizes add up to about `limit`."""
    firsts = run_starts((np.cumsum(sizes) - sizes) // limit)
    return [slice(first, last) for first, last in pairwise([*firsts.tolist(), len(sizes)])]
