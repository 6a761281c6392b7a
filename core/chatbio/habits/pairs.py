"""The pairs of words in the known texts that may be two spellings of one word."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, islice
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Flags, Floats, Integers
from chatbio.habits.forms import SpellingChange, bare, change, consonants, sounds, squeezed
from chatbio.habits.lexicon import Lexicon
from chatbio.habits.oddness import oddness, stem_chances
from chatbio.habits.register import editedness
from chatbio.habits.texts import HabitTexts
from chatbio.habits.usage import FormUsage, distinct
from chatbio.progress import Progress
from chatbio.text.arrays import slices

FEWEST = 3  # uses of a form
LARGEST_VOCABULARY = 12_000
LONGEST_WORD = 30  # letters
COMMON, COMMONEST = 1_000, 300  # words that may be shortened, and those that may lose their first letter too
_DIGIT = re.compile(r"\d")
_IN_USE = 3_000  # words; a rarer one has too few uses to show that it is a far shortening
_SHORT = 6  # letters
_CROWD = 40  # words that share a key; beyond it only the commonest are paired


@dataclass(frozen=True, eq=False)
class Forms:
    labels: list[str]  # the words from the commonest down, then pairs of words
    words: int
    counts: Integers
    proper: Flags  # it mostly has a capital inside a sentence, as a name does
    capitals: Floats  # the share of its uses that begin with one
    odd: Floats  # how unlike the other words its letters are
    stems: Floats  # how usual it is for a word that ends so to be one without its last letter too
    usage: FormUsage
    joined: list[tuple[int, int]]  # forms that differ in a space or hyphen
    edited: Floats  # for each writer, how far their text is edited prose


class _Phrases(NamedTuple):
    labels: list[str]
    numbers: Integers  # of each use, an index into the labels
    firsts: Integers  # its first token


def known_forms(texts: HabitTexts, progress: Progress) -> Forms:
    lexicon = texts.lexicon
    tokens = texts.own_tokens[texts.own_tokens < lexicon.known]
    counts = np.bincount(lexicon.words[tokens[lexicon.plain[tokens]]], minlength=len(lexicon.labels))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    vocabulary = list(islice((word for word in order if _is_word(lexicon.labels[word])), LARGEST_VOCABULARY))
    words = [lexicon.labels[word] for word in vocabulary[: np.count_nonzero(counts[vocabulary] >= FEWEST)]]
    numbers = np.full(len(lexicon.labels), -1)
    numbers[vocabulary[: len(words)]] = np.arange(len(words))
    tokens = tokens[numbers[lexicon.words[tokens]] >= 0]
    phrases = _phrases(lexicon, words, tokens, numbers[lexicon.words[tokens]])
    progress.report(0.4)

    tokens, labels = tokens[lexicon.plain[tokens]], words + phrases.labels
    forms = np.append(numbers[lexicon.words[tokens]], len(words) + phrases.numbers)
    firsts, lasts = np.append(tokens, phrases.firsts), np.append(tokens, phrases.firsts + 1)
    inner, capital = lexicon.joints[firsts - 1] > 0, lexicon.capital[firsts]

    def uses(chosen: Flags | slice) -> Integers:
        return np.bincount(forms[chosen], minlength=len(labels))

    totals = uses(slice(None))
    odd = oddness([bare(lexicon.labels[word]) for word in vocabulary])[: len(words)]
    return Forms(
        labels,
        len(words),
        totals,
        uses(inner & capital) > uses(inner & ~capital),
        uses(capital) / totals,
        np.pad(odd, (0, len(phrases.labels))),
        np.pad(stem_chances(words), (0, len(phrases.labels))),
        FormUsage.of(texts, forms, firsts, lasts, len(labels)),
        _joined(labels),
        editedness(texts, progress),
    )


def _phrases(lexicon: Lexicon, words: list[str], tokens: Integers, numbers: Integers) -> _Phrases:
    """Two words that some also write as one, or with a hyphen. `numbers` are those of the tokens among the words."""
    place, size = {word: number for number, word in enumerate(words)}, max(len(words), 1)
    solid = [
        place[word[:cut]] * size + place[word[cut:]]
        for word in words
        for cut in range(1, len(word))
        if word[:cut] in place and word[cut:] in place
    ]
    follows = np.flatnonzero((np.diff(tokens) == 1) & (lexicon.joints[tokens[:-1]] > 0))
    twos, hyphens = numbers[follows] * size + numbers[follows + 1], lexicon.joints[tokens[follows]] == ord("-")
    kept = np.isin(twos, np.append(np.array(solid, np.int64), twos[hyphens]))
    keys, phrase_of, uses = np.unique(twos[kept] * 2 + hyphens[kept], return_inverse=True, return_counts=True)

    # Not letters that are spelt out, nor a word and its number.
    wordy = np.array([len(word) > 1 for word in words], bool)
    figure = np.array([word.isdigit() for word in words], bool)
    left, right = np.divmod(keys // 2, size)
    wanted = (uses >= FEWEST) & (wordy[left] | wordy[right]) & ~figure[left] & ~figure[right]
    parts = zip(left[wanted].tolist(), (keys[wanted] % 2).tolist(), right[wanted].tolist(), strict=True)
    labels = [f"{words[first]}{' -'[hyphen]}{words[second]}" for first, hyphen, second in parts]
    used = wanted[phrase_of]
    return _Phrases(labels, (np.cumsum(wanted) - 1)[phrase_of[used]], tokens[follows[kept]][used])


def _joined(labels: list[str]) -> list[tuple[int, int]]:
    groups = defaultdict(list)
    for form in reversed(range(len(labels))):
        groups[labels[form].replace(" ", "").replace("-", "")].append(form)
    return [pair for group in groups.values() for pair in combinations(group, 2)]


def like_pairs(forms: Forms, progress: Progress) -> dict[tuple[int, int], SpellingChange]:
    """Each pair has its commoner form first."""
    words = forms.labels[: forms.words]
    near = chain(_sharing_a_key(words, progress), _shortenings(words, progress))
    keys = distinct(np.fromiter((one * len(words) + other for one, other in near), np.int64))
    found, numbered = {}, _numbered(words)
    for part in slices(len(keys), 1000):
        progress.check()
        for one, other in (divmod(key, len(words)) for key in keys[part].tolist()):
            if one not in numbered and other not in numbered and (how := change(words[one], words[other])):
                found[one, other] = how
    for one, other in forms.joined:
        found[(one, other) if forms.counts[one] >= forms.counts[other] else (other, one)] = SpellingChange.JOINED
    return found


def _numbered(words: list[str]) -> set[int]:
    """The digit of "p6" is no sound where there is a "p5" too."""
    series = defaultdict(list)
    for at, word in enumerate(words):
        if not word.isdigit() and (stem := _DIGIT.sub("0", word)) != word:
            series[stem].append(at)
    return {at for members in series.values() if len(members) > 1 for at in members}


def _is_word(label: str) -> bool:
    """A digit may stand for a sound, as in "gr8"."""
    return len(label) <= LONGEST_WORD and "_" not in label and sum(map(str.isdigit, label)) < 2


def _shortenings(words: list[str], progress: Progress) -> Iterator[tuple[int, int]]:
    """Common words, each with the short ones that have no sound which it lacks."""
    words = words[:_IN_USE]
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
