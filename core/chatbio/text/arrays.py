"""Small operations on index arrays that counting is built from."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Integers

SLAB = 1 << 25  # bytes; the system takes back a block of this size as soon as it is freed


def run_starts(values: Integers, *more: Integers) -> Integers:
    """Where each run of equal values begins. A change in any `more` of them ends a run too."""
    changed = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    for others in more:
        changed[1:] |= others[1:] != others[:-1]
    return np.flatnonzero(changed)


def run_lengths(starts: Integers, total: int) -> Integers:
    lengths = np.empty_like(starts)
    np.subtract(starts[1:], starts[:-1], out=lengths[:-1])
    lengths[-1:] = total - starts[-1:]
    return lengths


def spread(starts: Integers, lengths: Integers) -> Integers:
    """The ranges start, start + 1, ... of the given lengths, end to end."""
    ends = np.cumsum(lengths)
    positions: Integers = np.repeat(starts - (ends - lengths), lengths)
    positions += np.arange(len(positions))
    return positions


def blocks(sizes: Integers, limit: int) -> list[slice]:
    """Consecutive items in groups whose sizes add up to about `limit`."""
    if 0 < sizes.sum() < limit:
        return [slice(0, len(sizes))]
    firsts = run_starts((np.cumsum(sizes) - sizes) // limit)
    return [slice(first, last) for first, last in pairwise([*firsts.tolist(), len(sizes)])]


def narrowed(values: Integers) -> Integers:
    """Numbers from zero up, in as few bytes as hold them."""
    largest = int(values.max(initial=0))
    return values.astype(np.min_scalar_type(largest) if largest < 1 << 16 else np.int32, copy=False)


def end_to_end(parts: Iterable[Sequence[NDArray[Any]]]) -> list[NDArray[Any]]:
    """The first arrays of one or more parts joined, then the second, and so on."""
    parts = iter(parts)
    piles = [_Pile(array) for array in next(parts)]
    for part in parts:
        for pile, array in zip(piles, part, strict=True):
            pile.add(array)
    return [pile.joined() for pile in piles]


class _Pile:
    """Arrays to be joined without doubling their memory, or growing a buffer, which stalls the window."""

    def __init__(self, first: NDArray[Any]) -> None:
        self._slabs: list[NDArray[Any]] = []
        self._loose, self._bytes, self._kind = [first], first.nbytes, first.dtype

    def add(self, array: NDArray[Any]) -> None:
        self._loose.append(array.astype(self._kind, copy=False))
        self._bytes += self._loose[-1].nbytes
        if self._bytes > SLAB:
            self._slabs.append(np.concatenate(self._loose))
            self._loose, self._bytes = [], 0

    def joined(self) -> NDArray[Any]:
        pieces, self._slabs, self._loose = self._slabs + self._loose, [], []
        if len(pieces) == 1:
            return np.ascontiguousarray(pieces[0])
        end = sum(map(len, pieces))
        whole = np.empty((end, *pieces[0].shape[1:]), self._kind)
        while pieces:
            piece = pieces.pop()
            whole[end - len(piece) : end] = piece
            end -= len(piece)
        return whole


def slices(count: int, size: int) -> list[slice]:
    """So many items in groups of one size, of which the last may be smaller."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def numbered(keys: Iterable[Hashable]) -> Integers:
    """A number for each key, the same for equal ones, in the order in which they first occur."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
