"""Finding exact and near copies, by the runs of seven words that texts have in common.

Runs cross from one message of a writer to the next, so a copied conversation is found however short its messages are.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chatbio.arrays import Flags, Floats, Integers
from chatbio.text.arrays import slices, spread
from chatbio.text.corpus import CORPUS_BLOCK
from chatbio.text.masking import mask
from chatbio.text.words import MIX, Keys, Words
from chatbio.threads import in_threads

RUN = 7
EDIT = 2  # words that may differ between two runs of one passage
SHORTEST_COPY = 20  # words; anything shorter may be a set phrase, unless it fills a line
LINE_SHARE = 0.8
SHORT_LINE = 3  # words; a repeated "ok" is no copy


@dataclass(frozen=True, eq=False)
class RunIndex:
    """The runs of the known texts in order of their keys, each with its position in its low bits."""

    runs: Keys
    bits: int
    lines: Keys  # sorted; without the stock lines
    stock: Keys  # sorted; the lines that occur more than twice


def index_runs(words: Words, bounds: Integers) -> RunIndex:
    """`bounds` holds the first word of each writer, and at last the number of words."""
    bits = len(words.keys).bit_length()
    runs = _runs(words)
    runs >>= bits
    runs <<= bits
    runs |= np.arange(len(runs), dtype=np.uint64)
    runs = runs[_within(bounds, len(runs))]
    runs.sort()
    lines, counts = np.unique(words.line_keys, return_counts=True)
    return RunIndex(runs, bits, lines[counts <= 2], lines[counts > 2])


def known_copies(index: RunIndex, words: Words, bounds: Integers, times: Floats) -> tuple[Flags, Integers]:
    """Which words are copies, and for each copied run that two writers share, the pair of them.

    The earliest use of a passage is no copy, unless two writers have it and the times do not tell who was first.
    """
    repeats = np.flatnonzero((index.runs[1:] ^ index.runs[:-1]) >> index.bits == 0)
    repeated = np.zeros(len(index.runs), bool)
    repeated[repeats] = repeated[repeats + 1] = True
    runs = index.runs[repeated]
    _, first, group = np.unique(runs >> index.bits, return_index=True, return_inverse=True)
    positions = (runs & (1 << index.bits) - 1).astype(np.int64)
    writers, when = _owners(bounds, positions), times[words.text_of(positions)]

    earliest = when == np.minimum.reduceat(when, first)[group]
    original = np.minimum.reduceat(np.where(earliest, positions, len(words.keys)), first)[group]
    source = _owners(bounds, original)
    contested = np.logical_or.reduceat(earliest & (writers != source), first)[group]
    copied = _passages(np.sort(positions[contested | (positions != original)]), words, bounds)
    shared = copied[positions] & (writers != source)
    return copied, np.column_stack([source[shared], writers[shared]])


def questioned_copies(index: RunIndex, words: Words, bounds: Integers) -> tuple[Flags, Flags]:
    """Which words are in passages that the known texts have too, and which are in whole lines that they have.

    Short stock lines are in neither: someone who greets and leaves in the same words every day copies nothing.
    """
    runs = _runs(words)
    positions = np.flatnonzero(_among(runs, index.runs, index.bits) & _within(bounds, len(runs)))
    keys, lengths = words.line_keys, np.diff(words.lines)
    lines = _among(keys, index.lines, 0) & (lengths >= SHORT_LINE)
    stock = _among(keys, index.stock, 0) & (lengths <= RUN)
    return _passages(positions, words, bounds) & ~np.repeat(stock, lengths), np.repeat(lines, lengths)


def mask_words(texts: Sequence[str], words: Words, chosen: Flags) -> list[str]:
    """Hide the chosen words with the punctuation after them. A placeholder would mark the writers who paste."""
    found = np.flatnonzero(chosen)
    numbers = words.text_of(found)
    opens = (np.diff(found, prepend=-2) > 1) | (np.diff(numbers, prepend=-1) > 0)
    stretches = defaultdict(list)
    for number, first, after in zip(numbers[opens].tolist(), found[opens], found[np.roll(opens, -1)] + 1, strict=True):
        start = words.starts[first] if first > words.texts[number] else 0
        end = words.starts[after] if after < words.texts[number + 1] else len(texts[number])
        stretches[number].append((int(start), int(end)))
    masked = list(texts)
    for number, stretch in stretches.items():
        masked[number] = mask(texts[number], stretch)
    return masked


def _runs(words: Words) -> Keys:
    runs = np.zeros(max(len(words.keys) - RUN + 1, 0), np.uint64)
    for shift in range(RUN):
        runs += words.keys[shift : shift + len(runs)]
        runs *= MIX
    return runs


def _within(bounds: Integers, count: int) -> Flags:
    """Which runs stay within one writer or questioned text."""
    within = np.ones(count, bool)
    crossing = (bounds[:, None] - np.arange(1, RUN)).ravel()
    within[crossing[(crossing >= 0) & (crossing < count)]] = False
    return within


def _owners(bounds: Integers, positions: Integers) -> Integers:
    return np.searchsorted(bounds, positions, side="right") - 1


def _among(keys: Keys, ordered: Keys, bits: int) -> Flags:
    found = np.zeros(len(keys), bool)

    def seek(part: slice) -> None:
        order = np.argsort(keys[part])  # a search in order stays in the cache
        wanted = keys[part][order] >> bits
        places = np.searchsorted(ordered, wanted << bits)
        found[part][order] = ordered.take(places, mode="clip") >> bits == wanted

    in_threads(seek, slices(len(keys), CORPUS_BLOCK) if len(ordered) else ())
    return found


def _passages(positions: Integers, words: Words, bounds: Integers) -> Flags:
    """The words of the long passages, and of the lines, that the runs at these ascending positions cover."""
    opens = (np.diff(positions, prepend=-SHORTEST_COPY) > RUN + EDIT) | (
        np.diff(_owners(bounds, positions), prepend=-1) > 0
    )
    starts, ends = positions[opens], positions[np.roll(opens, -1)] + RUN
    lengths = ends - starts
    covered = spread(starts, lengths)
    sizes = np.diff(words.lines)
    counts = np.bincount(_owners(words.lines, covered), minlength=len(sizes))
    copied = np.repeat((counts > RUN) & (counts >= LINE_SHARE * sizes), sizes)
    copied[covered[np.repeat(lengths >= SHORTEST_COPY, lengths)]] = True
    return copied
