"""Every word of the texts in lower case, with its place. An apostrophe between letters is part of the word."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Integers
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import code_points, end_to_end, spread
from chatbio.text.words import script

APOSTROPHES = "'’‘`´ʼ"
_SPACE, _APOSTROPHE, _HYPHEN = map(ord, " '-")
_NOT_BEFORE, _NOT_AFTER, _INNER = ([*map(ord, signs)] for signs in ("$@#%&/\\-=<>{[|+~^:;", "/\\-=<>({[|+@", ".:"))
_ALONE = 1 << 31  # a flag on a character that is a word by itself
_FIRST_GREEK = "\u0370"  # before it are the Latin letters, which are not folded further
_DOTLESS = 0.01  # of the known words; with more that hold ı, the capital I may stand for it


@dataclass(frozen=True, eq=False)
class Lexicon:
    labels: list[str]
    words: Integers  # for each token, an index into the labels
    starts: Integers
    ends: Integers
    joints: NDArray[np.uint8]  # the space or hyphen that alone parts a token from the next; otherwise 0
    plain: NDArray[np.bool_]  # it stands as a word of a sentence does, unlike the u of "$u" or "U.S."
    capital: NDArray[np.bool_]  # it begins with one
    known: int  # the tokens of the known texts, which come first

    @classmethod
    def read(cls, blocks: Sequence[str], known_length: int, progress: Progress = SILENT) -> "Lexicon":
        """Each block begins with a line break. Offsets are into the blocks end to end."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        table, offsets = np.zeros(0x110000, np.uint32), np.cumsum([0, *map(len, blocks)]).tolist()
        parts = (_tokens(blocks[at], offsets[at], table, numbers) for at, _ in progress.each(range(len(blocks))))
        typed, starts, ends, joints, plain, capital = end_to_end(parts)
        known = int(np.searchsorted(starts, known_length))
        folded = _folded(list(numbers), np.bincount(typed[:known], minlength=len(numbers)).tolist())
        labels = {label: number for number, label in enumerate(dict.fromkeys(folded))}
        words = np.array([labels[label] for label in folded], np.int32)[typed]
        return cls(list(labels), words, starts, ends, joints, plain, capital, known)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {label: number for number, label in enumerate(self.labels)}

    def tokens_of(self, words: Sequence[int] | Integers) -> Integers:
        order, firsts = self._by_word
        chosen = np.asarray(words, np.int64)
        return order[spread(firsts[chosen], firsts[chosen + 1] - firsts[chosen])]

    def find(self, form: str) -> tuple[Integers, Integers]:
        """The first and last token of each use of a word, or of words joined by single spaces or hyphens."""
        typed = Lexicon.read([f"\n{form}"], 0) if form not in self.numbers and not _plain(form) else None
        labels = [typed.labels[word] for word in typed.words] if typed else form.split(" ")
        joints = typed.joints if typed else [_SPACE] * len(labels)
        if not labels or any(label not in self.numbers for label in labels):
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        firsts = self.tokens_of([self.numbers[labels[0]]])
        for step, label in enumerate(labels[1:]):
            firsts = firsts[(self.joints[firsts + step] == joints[step]) & (self.joints[firsts + step] > 0)]
            firsts = firsts[self.words[firsts + step + 1] == self.numbers[label]]
        return firsts, firsts + len(labels) - 1

    @cached_property
    def _by_word(self) -> tuple[Integers, Integers]:
        sizes = np.bincount(self.words, minlength=len(self.labels))
        return np.argsort(self.words, kind="stable").astype(np.int32), np.append(0, sizes.cumsum())


def _plain(form: str) -> bool:
    """It is as the lexicon would hold it already."""
    unchanged = form.isascii() or (max(form) < _FIRST_GREEK and "ʼ" not in form)
    return unchanged and form.islower() and all(word.replace("'", "").isalnum() for word in form.split(" "))


def _tokens(block: str, offset: int, table: NDArray[np.uint32], numbers: dict[str, int]) -> list[NDArray[Any]]:
    codes = code_points(block + "\n\n")
    fresh = np.unique(codes[table[codes] == 0])
    table[fresh] = [_letter(code) for code in fresh.tolist()]
    letters = table[codes]
    alone, inside = letters >= _ALONE, letters > _APOSTROPHE
    inside[1:-1] |= (letters[1:-1] == _APOSTROPHE) & (inside & ~alone)[:-2] & (inside & ~alone)[2:]
    cut = alone[1:] | alone[:-1]
    starts = np.flatnonzero(inside[1:] & (cut | ~inside[:-1])) + 1
    ends = np.flatnonzero(inside[:-1] & (cut | ~inside[1:])) + 1

    spaced = np.where(inside, letters & _ALONE - 1, _SPACE).astype(np.uint32)
    spaced = np.insert(spaced, np.flatnonzero(cut) + 1, _SPACE)
    words = np.fromiter(map(numbers.__getitem__, spaced.tobytes().decode("utf-32-le").split()), np.int32, len(starts))
    between = codes[ends]
    joined = (np.append(starts[1:], 0)[: len(ends)] == ends + 1) & ((between == _SPACE) | (between == _HYPHEN))
    plain = ~np.isin(codes[starts - 1], _NOT_BEFORE) & ~np.isin(between, _NOT_AFTER)
    plain &= ~(np.isin(between, _INNER) & inside[ends + 1]) & ~(np.isin(codes[starts - 1], _INNER) & inside[starts - 2])
    capital = (letters[starts] & _ALONE - 1 != codes[starts]) | (codes[starts] == ord("I"))
    return [words, starts + offset, ends + offset, np.where(joined, between, 0).astype(np.uint8), plain, capital]


@cache
def _letter(code: int) -> int:
    """A character as words hold it, or a space. The capital I waits until its language is known."""
    character = chr(code)
    if character in APOSTROPHES:
        return _APOSTROPHE
    category = unicodedata.category(character)
    if character != "_" and (category[0] not in "LMN" or "VARIATION" in unicodedata.name(character, "")):
        return _SPACE
    if script(character) in ("Cjk", "Hiragana"):
        return code | _ALONE
    return code if character == "I" else ord(character.lower()[0])


def _folded(typed: list[str], counts: list[int]) -> list[str]:
    known = dict(zip(typed, counts, strict=True))
    turkic = sum(times for word, times in known.items() if "ı" in word) > _DOTLESS * sum(counts)

    def fold(word: str) -> str:
        if not word.isascii():
            word = unicodedata.normalize("NFC", word)
            word = word[:-1] + "ς" if word.endswith("σ") else word
        dotted, dotless = word.replace("I", "i"), word.replace("I", "ı")
        return dotless if turkic and known.get(dotless, 0) >= known.get(dotted, 0) else dotted

    return list(map(fold, typed))
