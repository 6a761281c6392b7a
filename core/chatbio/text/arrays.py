"""Small operations on index arrays that counting is built from."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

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


def narrowed(values: Integers) -> Integers:
    """Numbers from zero up, in as few bytes as hold them."""
    largest = int(values.max(initial=0))
    return values.astype(np.min_scalar_type(largest) if largest < 1 << 16 else np.int32, copy=False)


def end_to_end(parts: Iterable[Sequence[NDArray[Any]]]) -> list[NDArray[Any]]:
    """The first arrays of one or more parts joined, then the second, and so on.

    They grow in place. A list of the parts would double the memory, and most of that is never given back.
    """
    parts = iter(parts)
    first = next(parts)
    buffers = [bytearray(np.ascontiguousarray(array).data) for array in first]
    for part in parts:
        for buffer, array, model in zip(buffers, part, first, strict=True):
            buffer += np.ascontiguousarray(array, model.dtype).data
    joined = zip(buffers, first, strict=True)
    return [np.frombuffer(buffer, model.dtype).reshape(-1, *model.shape[1:]) for buffer, model in joined]


def slices(count: int, size: int) -> list[slice]:
    """So many items in groups of one size, of which the last may be smaller."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
