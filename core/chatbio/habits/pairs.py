"""The pairs of words in the known texts that may be two spellings of one word."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, islice

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Floats, Integers
from chatbio.habits.forms import SpellingChange, bare, change, consonants, sounds, squeezed
from chatbio.habits.oddness import oddness
from chatbio.habits.texts import HabitTexts
from chatbio.habits.usage import FormUsage, distinct
from chatbio.progress import Progress
from chatbio.text.arrays import slices

FEWEST = 3  # uses of a form
LARGEST_VOCABULARY = 12_000
LONGEST_WORD = 30  # letters
COMMON, COMMONEST = 2_000, 300  # words that may be shortened, and those that may lose their first letter too
_SHORT = 6  # letters
_CROWD = 40  # words that share a key; beyond it only the commonest are paired


@dataclass(frozen=True, eq=False)
class Forms:
    labels: list[str]  # the words from the commonest down, then pairs of words
    words: int
    counts: Integers
    proper: NDArray[np.bool_]  # it mostly has a capital inside a sentence, as a name does
    odd: Floats  # how unlike the other words its letters are
    usage: FormUsage
    joined: list[tuple[int, int]]  # forms that differ in a space or hyphen


def known_forms(texts: HabitTexts, progress: Progress) -> Forms:
    lexicon = texts.lexicon
    tokens = texts.own_tokens[texts.own_tokens < lexicon.known]
    counts = np.bincount(lexicon.words[tokens[lexicon.plain[tokens]]], minlength=len(lexicon.labels))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    vocabulary = list(islice((word for word in order if _is_word(lexicon.labels[word])), LARGEST_VOCABULARY))
    words = vocabulary[: np.count_nonzero(counts[vocabulary] >= FEWEST)]
    labels = [lexicon.labels[word] for word in words]
    numbers = np.full(len(lexicon.labels), -1)
    numbers[words] = np.arange(len(words))
    tokens = tokens[numbers[lexicon.words[tokens]] >= 0]
    forms = numbers[lexicon.words[tokens]]

    # Two words that some also write as one, or with a hyphen.
    place = {label: number for number, label in enumerate(labels)}
    size, follows = len(words), np.flatnonzero((np.diff(tokens) == 1) & (lexicon.joints[tokens[:-1]] > 0))
    twos, hyphens = forms[follows] * size + forms[follows + 1], lexicon.joints[tokens[follows]] == ord("-")
    solid = [
        place[label[:cut]] * size + place[label[cut:]]
        for label in labels
        for cut in range(1, len(label))
        if label[:cut] in place and label[cut:] in place
    ]
    kept = np.isin(twos, np.append(np.array(solid, np.int64), twos[hyphens]))
    keys, phrase_of, uses = np.unique(twos[kept] * 2 + hyphens[kept], return_inverse=True, return_counts=True)
    # Not letters that are spelt out, nor a word and its number.
    wordy = np.array([len(label) > 1 for label in labels] + [False])
    figure = np.array([label.isdigit() for label in labels] + [False])
    left, right = np.divmod(keys // 2, max(size, 1))
    often = (uses >= FEWEST) & (wordy[left] | wordy[right]) & ~figure[left] & ~figure[right]
    firsts = tokens[follows[kept]][often[phrase_of]]
    phrases = size + (np.cumsum(often) - 1)[phrase_of[often[phrase_of]]]
    spellings = defaultdict(list)
    for key in keys[often].tolist():
        first, second = (labels[part] for part in divmod(key // 2, size))
        spellings[first + second].append(len(labels))
        labels.append(f"{first}{' -'[key % 2]}{second}")
    joined = [
        pair
        for word, group in spellings.items()
        for pair in combinations(group + ([place[word]] if word in place else []), 2)
    ]
    progress.report(0.4)
    plain = lexicon.plain[tokens]
    forms, lasts = np.append(forms[plain], phrases), np.append(tokens[plain], firsts + 1)
    firsts = np.append(tokens[plain], firsts)
    inner = lexicon.joints[firsts - 1] > 0
    capitals, others = (
        np.bincount(forms[inner & (lexicon.capital[firsts] == is_)], minlength=len(labels)) for is_ in (True, False)
    )
    usage = FormUsage.of(texts, forms, firsts, lasts, len(labels))
    odd = np.append(oddness([bare(lexicon.labels[word]) for word in vocabulary])[:size], np.zeros(len(labels) - size))
    return Forms(labels, size, np.bincount(forms, minlength=len(labels)), capitals > others, odd, usage, joined)


def like_pairs(forms: Forms, progress: Progress) -> dict[tuple[int, int], SpellingChange]:
    """Each pair has its commoner form first."""
    words = forms.labels[: forms.words]
    near = chain(_sharing_a_key(words, progress), _shortenings(words, progress))
    keys = distinct(np.fromiter((one * len(words) + other for one, other in near), np.int64))
    found = {}
    for part in slices(len(keys), 1000):
        progress.check()
        for one, other in (divmod(key, len(words)) for key in keys[part].tolist()):
            if how := change(words[one], words[other]):
                found[one, other] = how
    for one, other in forms.joined:
        found[(one, other) if forms.counts[one] >= forms.counts[other] else (other, one)] = SpellingChange.JOINED
    return found


def _is_word(label: str) -> bool:
    """A digit may stand for a sound, as in "gr8"."""
    return len(label) <= LONGEST_WORD and "_" not in label and sum(map(str.isdigit, label)) < 2


def _shortenings(words: list[str], progress: Progress) -> Iterator[tuple[int, int]]:
    """Common words, each with the short ones that have no sound which it lacks."""
    heard = [sounds("".join(filter(str.isalpha, bare(word)))) for word in words]
    letters = np.array([sum({1 << ord(letter) % 61 for letter in word}) for word in heard], np.int64)
    initials, lengths = np.array([word[:1] for word in heard]), np.array(list(map(len, words)))
    short = np.flatnonzero(lengths <= _SHORT)
    for long, _ in progress.each(range(min(len(words), COMMON))):
        near = short[(letters[short] & ~letters[long] == 0) & (lengths[short] <= lengths[long])]
        near = near[(initials[near] == initials[long]) | (long < COMMONEST)]
        yield from ((min(long, other), max(long, other)) for other in near.tolist() if other != long)


def _sharing_a_key(words: list[str], progress: Progress) -> Iterator[tuple[int, int]]:
    """Words that are equal but for accents, repeats, vowels or one letter of each."""
    groups = defaultdict(list)
    for number, word in enumerate(words):
        plain = squeezed(bare(word))
        keys = {plain, f" {consonants(plain)}", *(plain[:at] + plain[at + 1 :] for at in range(len(plain)))}
        for key in keys - {"", " "}:
            groups[key].append(number)
        if not number % 500:
            progress.check()
    for group in groups.values():
        yield from combinations(group[:_CROWD], 2)
