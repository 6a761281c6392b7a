"""Odd form: a respelling often has a run of letters that the other words of the texts do not, as "thx" has."""

from collections.abc import Sequence

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.habits.usage import sums
from chatbio.text.arrays import code_points, numbered

_TRUST = 4  # words at which what follows some letters counts for as much as what follows fewer of them
_USUAL = 3.0  # the surprise at a letter, in log units, that ordinary words often reach


def oddness(words: Sequence[str]) -> Floats:
    """For each word, how much its letters and its end surprise a model of letter triples made from all the others."""
    text = "".join(f"\n\n{word} " for word in words)
    alphabet, letters = np.unique(code_points(text), return_inverse=True)
    steps = np.flatnonzero(alphabet[letters] != ord("\n"))
    chance, before = np.full(len(steps), 1 / max(len(alphabet), 1)), np.zeros(len(steps), np.int64)
    for back in range(1, 4):
        chance = (_others(before * len(alphabet) + letters[steps]) + _TRUST * chance) / (_others(before) + _TRUST)
        before = before * len(alphabet) + letters[steps - min(back, 2)]
    owners = np.repeat(np.arange(len(words)), [len(word) + 1 for word in words])
    return sums(owners, np.maximum(-np.log(chance) - _USUAL, 0), len(words))


def _others(keys: Integers) -> Integers:
    _, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[places] - 1


def stem_chances(words: Sequence[str]) -> Floats:
    """For each word, the log of the chance that it is a word without its last letter too, by the others that end alike.

    It is high for “cats”, and low for “should”.
    """
    if not words:
        return np.zeros(0)
    known = set(words)
    is_stem = np.array([word[:-1] in known for word in words], float)
    chance = np.full(len(words), (is_stem.sum() + 1) / (len(words) + 2))
    for letters in range(1, 4):
        endings = numbered([word[-letters:] for word in words])
        chance = (sums(endings, is_stem)[endings] - is_stem + _TRUST * chance) / (_others(endings) + _TRUST)
    return np.asarray(np.log(chance))
