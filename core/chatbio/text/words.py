"""Every word of many texts as a number, whatever its case, for finding names and copied passages quickly."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Integers
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import blocks, code_points, end_to_end, run_starts, slices
from chatbio.threads import from_threads, in_threads

Keys = NDArray[np.uint64]

WORDS_BLOCK = 1 << 17  # characters; small enough for the processor's cache
# Scripts written without spaces, and their usual word length. They are cut before every character whose
# code point is a multiple of it, so that a passage is cut the same way wherever it stands.
UNSPACED_WORD_LENGTHS = {"Cjk": 2, "Hiragana": 3, "Katakana": 3, "Thai": 5, "Lao": 5, "Khmer": 5, "Myanmar": 5}
_UNSPACED_RANGES = (0x0E00, 0x0EFF), (0x1000, 0x109F), (0x1780, 0x17FF), (0x3041, 0x30FF), (0x3400, 0x9FFF)
_UNSPACED_RUN = re.compile("[{}]+".format("".join(f"{chr(first)}-{chr(last)}" for first, last in _UNSPACED_RANGES)))
LONG_TEXT = 1_000  # characters; the words of a longer one are counted sooner than they are made into strings
_LAST_SPACE = 0x3000
_OTHER, _SPACE, _UNSPACED = range(3)
_CUT, _DIGIT = 2, 4  # flags in a character's key, which is odd for all that words are made of
NUMBER_KEY = 0x9E3779B97F4A7C15  # of every number, so that a template matches whatever its figures
SIEVE_BITS = 18
MIX = np.uint64(0xD6E8FEB86659FD93)


@dataclass(frozen=True, eq=False)
class Words:
    keys: Keys
    starts: Integers  # offsets into the word's own text
    ends: Integers
    texts: Integers  # the first word of each text, and at last the number of words
    lines: Integers  # the same for each line that has a word

    def text_of(self, words: Integers) -> Integers:
        return np.searchsorted(self.texts, words, side="right") - 1

    @cached_property
    def line_keys(self) -> Keys:
        return np.add.reduceat(self.keys * (self.keys >> 32), self.lines[:-1])

    def without(self, stretches: Sequence[tuple[int, int, int]]) -> "Words":
        """Less the words that start in these stretches, each given by its text, start and end."""
        if not stretches:
            return self
        kept = np.ones(len(self.keys), bool)
        for text, start, end in stretches:
            own = slice(self.texts[text], self.texts[text + 1])
            kept[own][slice(*np.searchsorted(self.starts[own], (start, end)))] = False
        gone = np.flatnonzero(~kept)
        texts, lines = (firsts - np.searchsorted(gone, firsts) for firsts in (self.texts, self.lines))
        return Words(self.keys[kept], self.starts[kept], self.ends[kept], texts, lines[run_starts(lines)])


def among(keys: Keys, wanted: Keys) -> NDArray[np.bool_]:
    """Which keys are among a sorted few. A table by their first bits spares nearly all of them the search."""
    table = np.zeros(1 << SIEVE_BITS, np.uint64)
    table[wanted >> 64 - SIEVE_BITS] = wanted
    found = np.empty(len(keys), bool)

    def sift(part: slice) -> None:
        own = keys[part]
        held = table.take((own >> 64 - SIEVE_BITS).view(np.int64))
        taken = held != 0
        found[part] = taken & (held == own)
        unsure = np.flatnonzero(taken ^ found[part])
        found[part][unsure] = wanted.take(np.searchsorted(wanted, own[unsure]), mode="clip") == own[unsure]

    in_threads(sift, slices(len(keys), 1 << SIEVE_BITS))
    return found


@cache
def script(character: str) -> str:
    """The script of a letter, as its Unicode name begins: "Latin", "Cyrillic", "Cjk". Empty for other characters."""
    return unicodedata.name(character, "").partition(" ")[0].title() if character.isalpha() else ""


def count_words(text: str) -> int:
    """What stands between spaces; in a script without spaces, an estimate from the number of letters."""
    if len(text) < LONG_TEXT:
        spaced, unspaced = len(text.split()), not text.isascii()
    else:
        sorts = _sorts_of_character().take(code_points(f" {text}"), mode="clip")
        spaces = sorts == _SPACE
        spaced, unspaced = int(np.count_nonzero(spaces[:-1] > spaces[1:])), bool(sorts.max() == _UNSPACED)
    if not unspaced:
        return spaced
    runs = _UNSPACED_RUN.findall(text)
    return spaced + sum((len(run) - 1) // UNSPACED_WORD_LENGTHS.get(script(run[0]), 3) for run in runs)


@cache
def _sorts_of_character() -> NDArray[np.uint8]:
    """By code point. The last stands for all that come later."""
    sorts = np.full(_UNSPACED_RANGES[-1][1] + 2, _OTHER, np.uint8)
    sorts[[code for code in range(_LAST_SPACE + 1) if chr(code).isspace()]] = _SPACE
    for first, last in _UNSPACED_RANGES:
        sorts[first : last + 1] = _UNSPACED
    return sorts


def find_words(texts: Sequence[str], progress: Progress = SILENT) -> Words:
    offsets = np.cumsum([0, *map(len, texts)]) + np.arange(len(texts) + 1)

    def of_part(job: tuple[slice, Progress]) -> Sequence[NDArray[Any]]:
        part, step = job
        step.report(1)
        return _block(texts[part], offsets[part.start : part.stop + 1] - offsets[part.start])

    jobs = progress.together(blocks(np.diff(offsets), WORDS_BLOCK) or [slice(0, 0)])
    keys, starts, ends, counts, opens_line = end_to_end(from_threads(of_part, jobs))
    return Words(keys, starts, ends, np.append(0, counts.cumsum()), np.append(np.flatnonzero(opens_line), len(keys)))


def _block(texts: Sequence[str], offsets: Integers) -> tuple[Keys, Integers, Integers, Integers, NDArray[np.bool_]]:
    codes = code_points("\n".join(["", *texts, ""]))
    table, beyond_ascii = _character_keys(), np.unique(codes[codes > 127])
    table[beyond_ascii] = [_key(code) for code in beyond_ascii.tolist()]
    characters = table.take(codes)
    flags = characters.astype(np.uint8)
    inside, cut = flags != 0, flags[1:] & _CUT != 0
    starts = np.flatnonzero(inside[1:] & (cut | ~inside[:-1]))
    ends = np.flatnonzero(inside[:-1] & (cut | ~inside[1:]))

    # A word's key is a sum over its pairs of neighbouring characters.
    sums = np.zeros(len(codes), np.uint64)
    np.cumsum(characters[1:] * (characters[:-1] >> 7 | 1), out=sums[1:])
    keys = sums[ends] - sums[starts]
    keys[flags[1:][starts] & _DIGIT != 0] = NUMBER_KEY

    opens_line = np.zeros(len(starts) + 1, bool)
    opens_line[np.searchsorted(starts, np.flatnonzero(codes == ord("\n")))] = True
    counts = np.diff(np.searchsorted(starts, offsets))
    base = np.repeat(offsets[:-1], counts)
    return keys, (starts - base).astype(np.int32), (ends - base).astype(np.int32), counts, opens_line[:-1]


@cache
def _character_keys() -> Keys:
    """By code point. Those beyond ASCII are filled in as they are met."""
    table = np.zeros(0x110000, np.uint64)
    table[:128] = [_key(code) for code in range(128)]
    return table


@cache
def _key(code: int) -> int:
    character = chr(code)
    category = unicodedata.category(character)
    if category[0] not in "LMN" or "VARIATION" in unicodedata.name(character, ""):
        return 0
    folded = character.upper()[0].lower()[0]  # through upper case, so that ı meets i and ς meets σ
    key = int.from_bytes(blake2b(folded.encode(), digest_size=8).digest()) & ~7 | 1
    length = UNSPACED_WORD_LENGTHS.get(script(character))
    return key | (_CUT if length and code % length == 0 else 0) | (_DIGIT if category == "Nd" else 0)
