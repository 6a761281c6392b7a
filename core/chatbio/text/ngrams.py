"""Exact n-gram numbering, with no hashing and no strings.

An n-gram's number is its rank in the order of the symbols, so adding text never changes the order of the n-grams
that were there. An n-gram starts at every symbol: near the end, the last symbol is repeated to fill it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from chatbio.arrays import Integers
from chatbio.progress import Progress
from chatbio.text.arrays import end_to_end, narrowed, run_lengths, run_starts, slices, spread
from chatbio.threads import from_threads, in_threads

BLOCK_BITS = 18
LONG_STRETCH = 200  # symbols; longer ones are quicker to copy whole than a symbol at a time


@dataclass(frozen=True, eq=False)
class Ngrams:
    """The n-grams of a sequence. Shorter ones are read off longer ones, so only the longest are stored."""

    codes: Integers  # the sequence
    n: int
    size: int
    stored: Integers  # a number at each symbol
    places: Integers  # for each number, a symbol at which that n-gram starts; empty if n is 1
    numbers: Integers | None = None  # for each stored number, if those are of longer n-grams

    @classmethod
    def single(cls, codes: Integers, alphabet: int) -> "Ngrams":
        return cls(codes, 1, alphabet, codes, np.empty(0, np.int32))

    def at(self, positions: Integers | slice) -> Integers:
        """The numbers of the n-grams that start at these symbols."""
        return self._own(self.stored[positions] if isinstance(positions, slice) else self.stored.take(positions))

    def within(self, starts: Integers, sizes: Integers) -> Integers:
        """The same for stretches of symbols, end to end."""
        if sizes.sum() <= LONG_STRETCH * len(sizes):
            return self.at(spread(starts, sizes))
        # NumPy would give up the GIL for each stretch, and wait to get it back.
        stored, edges = self.stored.data, zip(starts.tolist(), (starts + sizes).tolist(), strict=True)
        return self._own(np.frombuffer(b"".join([stored[start:end] for start, end in edges]), self.stored.dtype))

    def symbol(self, numbers: Integers, index: int) -> Integers:
        """The code of the first, second or a later symbol of each of these n-grams."""
        return self.codes.take(self.places.take(numbers) + index, mode="clip") if self.n > 1 else numbers

    def symbols(self, count: int) -> Iterator[Integers]:
        """The first symbol of every n-gram, then the second, and so on. They are longer than one symbol."""
        places = self.places.astype(np.intp)
        return (self.codes.take(places + index, mode="clip") for index in range(count))

    def _own(self, stored: Integers) -> Integers:
        return stored if self.numbers is None else self.numbers.take(stored)


def shortened(longer: Ngrams, n: int) -> Ngrams:
    """The beginnings of longer n-grams, which are in order already."""
    opens = np.arange(longer.size) == 0
    for symbols in longer.symbols(n):
        opens[1:] |= symbols[1:] != symbols[:-1]
    places = longer.places[opens]
    return Ngrams(longer.codes, n, len(places), longer.stored, places, narrowed(np.cumsum(opens) - 1))


def lengthened(prefixes: Ngrams, alphabet: int, n: int, progress: Progress) -> Ngrams:
    """The n-grams of a sequence, from shorter ones. Each sort adds as many symbols as fit into its keys."""
    while prefixes.n < n:
        fitting = (k for k in range(n - prefixes.n, 1, -1) if prefixes.size * alphabet**k < 1 << 63 - BLOCK_BITS)
        prefixes = _extended(prefixes, alphabet, next(fitting, 1), progress)
    return prefixes


def _extended(prefixes: Ngrams, alphabet: int, added: int, progress: Progress) -> Ngrams:
    codes, length = prefixes.codes, len(prefixes.codes)
    if not length:
        return replace(prefixes, n=prefixes.n + added, size=0)
    # An n-gram and its position in the block share one integer, so that a plain sort does all the work.
    bits = min(BLOCK_BITS, 63 - (prefixes.size * alphabet**added).bit_length())
    stored = np.empty(length, np.int32)
    parts = slices(length, 1 << bits)

    def number_within(part: slice) -> tuple[Integers, Integers, Integers]:
        """The block's distinct n-grams, a place of each, and how many they are."""
        progress.check()
        keys = prefixes.at(part).astype(np.int64)
        following = codes.take(np.arange(part.start, part.stop + added - 1) + prefixes.n, mode="clip")
        for index in range(added):
            keys *= alphabet
            keys += following[index : index + len(keys)]
        keys <<= bits
        keys |= np.arange(len(keys))
        keys.sort()
        positions = keys & ((1 << bits) - 1)
        keys >>= bits
        firsts = run_starts(keys)
        stored[part][positions] = np.repeat(np.arange(len(firsts), dtype=np.int32), run_lengths(firsts, len(keys)))
        return keys[firsts], (positions[firsts] + part.start).astype(np.int32), np.array([len(firsts)])

    keys, examples, sizes = end_to_end(from_threads(number_within, parts))
    distinct = np.sort(keys)
    distinct = distinct[run_starts(distinct)]
    places, edges = np.empty(len(distinct), np.int32), np.append(0, np.cumsum(sizes))

    def number_overall(block: int) -> None:
        progress.check()
        own = slice(*edges[block : block + 2])
        numbers = np.searchsorted(distinct, keys[own]).astype(np.int32)
        places[numbers] = examples[own]
        stored[parts[block]] = numbers.take(stored[parts[block]])

    in_threads(number_overall, range(len(parts)))
    return Ngrams(codes, prefixes.n + added, len(places), narrowed(stored), places)
