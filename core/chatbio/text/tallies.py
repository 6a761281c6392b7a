"""Counting the numbers in each of many rows, by one sort."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from chatbio.arrays import Flags, Floats, Integers
from chatbio.text.arrays import end_to_end, run_lengths, run_starts


class RowCounts(NamedTuple):
    numbers: Integers  # the distinct ones of each row, ascending, row after row
    counts: Floats
    sizes: Integers  # how many distinct numbers each row has


class Cells(NamedTuple):
    """Counts of n-grams in a block of texts, in the order of the n-grams, in which a table of those is read quickest.

    SciPy's own type takes longer to make than most sums over it do.
    """

    texts: Integers
    ngrams: Integers
    counts: Floats
    size: int  # of the block, in texts

    def where(self, kept: Flags) -> "Cells":
        at = np.flatnonzero(kept)
        return Cells(self.texts.take(at), self.ngrams.take(at), self.counts.take(at), self.size)

    def matrix(self, values: Floats, columns: Integers, width: int) -> sparse.coo_array:
        """A row for each text, with a value and a column for each cell."""
        matrix = sparse.coo_array((self.size, width), dtype=values.dtype)
        matrix.data, matrix.coords = values, (self.texts, columns)  # the constructor would read them all to check them
        return matrix


def tally(numbers: Integers, sizes: Integers, width: int) -> RowCounts:
    """Of numbers below `width`, which lie in rows of these sizes."""
    bits = width.bit_length()
    edges = np.arange(len(sizes) + 1) << bits
    edges = edges.astype(_key_type(edges[-1]))
    keys = np.repeat(edges[:-1], sizes)
    keys |= numbers
    keys, counts = _counted(keys, edges[-1])
    ends = keys.searchsorted(edges)
    keys &= (1 << bits) - 1
    return RowCounts(keys.astype(np.int32, copy=False), counts, ends[1:] - ends[:-1])


def tallied(parts: Iterable[RowCounts], width: int) -> sparse.csr_array:
    """The rows of all the parts, with a column for each number."""
    columns, counts, sizes = end_to_end(parts)
    pointers = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=pointers[1:])
    return sparse.csr_array((counts, columns, pointers), shape=(len(sizes), width))


def tally_by_number(numbers: Integers, sizes: Integers, width: int) -> Cells:
    """The same counts, in the order of the numbers and then of the rows."""
    bits = len(sizes).bit_length()
    keys = numbers.astype(_key_type(width << bits))
    keys <<= bits
    keys |= np.repeat(np.arange(len(sizes), dtype=keys.dtype), sizes)
    keys, counts = _counted(keys, width << bits)
    keys = keys.astype(np.intp, copy=False)  # or every look-up would convert them
    return Cells(keys & (1 << bits) - 1, keys >> bits, counts, len(sizes))


def _key_type(largest: int) -> type[np.signedinteger[Any]]:
    return np.int32 if largest < 1 << 31 else np.int64  # short keys sort twice as fast


def _counted(keys: Integers, span: int) -> tuple[Integers, Floats]:
    """The distinct keys, ascending, and how often each occurs. They are below `span`, and may be sorted in place."""
    if span < len(keys) // 2:
        counts = np.bincount(keys)
        distinct = np.flatnonzero(counts)
        return distinct.astype(keys.dtype), counts.take(distinct).astype(np.float32)
    keys.sort()
    firsts = run_starts(keys)
    return keys.take(firsts), run_lengths(firsts, len(keys)).astype(np.float32)
