"""Exact n-gram numbering, with no hashing and no strings.

An n-gram's number is the rank of the pair (number of its prefix, last symbol), so numbers follow the
order of the symbols, and adding text never changes the order of the n-grams that were there.
"""

from dataclasses import dataclass

import numpy as np

from chatbio.progress import Progress
from chatbio.results import Integers
from chatbio.text.arrays import run_lengths, run_starts
from chatbio.threads import in_threads

BLOCK_BITS = 19


@dataclass(frozen=True, eq=False)
class Ngrams:
    ids: Integers  # the number of the n-gram that starts at each symbol
    pairs: Integers  # for each number: that of the prefix, times the size of the alphabet, plus the last symbol

    @property
    def size(self) -> int:
        return len(self.pairs)


def extend(prefixes: Ngrams, symbols: Ngrams, n: int, progress: Progress) -> Ngrams:
    """The n-grams of a sequence, from its (n - 1)-grams and its 1-grams."""
    length = max(len(symbols.ids) - n + 1, 0)
    # A pair and its position in the block share one integer, so that a plain sort does all the work.
    bits = min(BLOCK_BITS, 63 - (prefixes.size * symbols.size).bit_length())
    ids = np.empty(length, np.int32)
    parts = [slice(start, min(start + (1 << bits), length)) for start in range(0, length, 1 << bits)]

    def number_within(part: slice) -> Integers:
        progress.check()
        keys = np.multiply(prefixes.ids[part], symbols.size, dtype=np.int64)
        keys += symbols.ids[n - 1 :][part]
        keys <<= bits
        keys |= np.arange(len(keys))
        keys.sort()
        positions = keys & ((1 << bits) - 1)
        keys >>= bits
        firsts = run_starts(keys)
        ids[part][positions] = np.repeat(np.arange(len(firsts), dtype=np.int32), run_lengths(firsts, len(keys)))
        return keys[firsts]

    found = in_threads(number_within, parts)
    if len(found) == 1:
        return Ngrams(ids, found[0])
    pairs = np.concatenate([np.empty(0, np.int64), *found])
    pairs.sort()
    pairs = pairs[run_starts(pairs)]

    def number_overall(block: int) -> None:
        progress.check()
        ids[parts[block]] = np.searchsorted(pairs, found[block]).astype(np.int32)[ids[parts[block]]]

    in_threads(number_overall, range(len(parts)))
    return Ngrams(ids.astype(np.uint16) if len(pairs) <= 1 << 16 else ids, pairs)
