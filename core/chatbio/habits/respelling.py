"""Whether one form is a respelling of another, by a logistic model that needs no crowd of writers.

A few writers take sides on two words by chance. A respelling shows more: some writers use it in most of the word's
places and the others never, and its letters are odd where the word's are not. The weights were fitted to spellings
planted at random, by tests/benchmarks/respelling.py.
"""

import numpy as np
from scipy.special import expit

from chatbio.arrays import Floats, Integers
from chatbio.habits.comparing import PLAINLY_ODD, FormPairs
from chatbio.habits.forms import SpellingChange, bare, consonants
from chatbio.habits.usage import rows_of, sums

_WEIGHTS = {
    "any pair": -2.52,
    "like neighbours": 2.18,
    "interjections": -1.25,
    "commonness": 0.93,
    "sides taken": 0.57,
    "writers": -3.32,
    "share of them who use it": -4.18,
    "writers who do not": 1.99,
    "uses": 0.98,
    "uses by each user": -0.93,
    "users who seldom choose it": -4.31,
    "others use the word": 0.03,
    "share of the others who do": 2.43,
    "they lack what others often use": 0.26,
    "more in bursts than the word": -2.21,
    "odd": 0.72,
    "very odd": 0.18,
    "the word's consonants": 0.08,
    "the word is odd": -0.34,
    "the word's letters": 0.19,
    "more capitals than the word": -3.67,
    "another first letter": -1.77,
    "doubled": 2.19,
    "cut short": -0.51,
    "swapped": 0.61,
    "abbreviated": -3.60,
    "a letter for its like": -1.61,
    "a letter for any other": -2.55,
    "letters added": -1.82,
    "several letters": -2.21,
    "pairs that differ likewise": -0.42,
    "an ending of grammar": -0.31,
}
_SIMPLE = (
    SpellingChange.DOUBLED,
    SpellingChange.VOWELS_DROPPED,
    SpellingChange.LETTER_DROPPED,
    SpellingChange.ENDING_DROPPED,
    SpellingChange.CLIPPED,
    SpellingChange.ABBREVIATED,
    SpellingChange.SWAPPED,
    SpellingChange.SOUND,
    SpellingChange.LETTER,
)
MOST_WRITERS_FITTED = 24
_FEWEST_USES = 5  # of a respelling
_SHORTEST = 4  # letters, of the longer form
_SELDOM = 1 / 3  # of a writer's uses of either form
# Beyond these, more of a clue says no more.
_NEIGHBOURS, _SIDES, _MISSED, _LETTERS, _CONSONANTS, _COMMONNESS = (-4, 2), (-4, 4), (0, 3), 8, 5, 1
# The odds are scaled by the number of other respellings that the texts show, as a share of the first of these.
_USUAL_NUMBER, _LEAST_NUMBER, _MOST_NUMBER = 1.6, 0.12, 8
_ROUNDS = 4


def respelling_odds(pairs: FormPairs) -> Floats:
    """For each pair, the log of the odds that either form is a respelling of the other; minus infinity if none can be.

    Where the texts have no other respelling, as edited prose has none, two ordinary forms need more evidence.
    """
    fitted = np.full(len(pairs.one), -np.inf)
    for made, word in ((pairs.one, pairs.other), (pairs.other, pairs.one)):
        if len(chosen := judged(pairs, made)):
            found = clues(pairs, chosen, made[chosen], word[chosen])
            weighed = np.sum([weight * found[name] for name, weight in _WEIGHTS.items()], axis=0)
            fitted[chosen] = np.maximum(fitted[chosen], weighed)
    others = np.zeros(len(fitted))
    for _ in range(_ROUNDS):
        by_others = np.log(np.minimum(others + _LEAST_NUMBER, _MOST_NUMBER) / _USUAL_NUMBER)
        odds = fitted + np.where(by_others < 0, pairs.ordinary, 1) * by_others
        beliefs = expit(odds) * (odds > 0)
        others = beliefs.sum() - beliefs
    return np.asarray(odds)


def judged(pairs: FormPairs, made: Integers) -> Integers:
    """The pairs that the model knows, where these of their forms are taken to be made of the others."""
    simple = pairs.shape.among(*_SIMPLE) & (pairs.shape.longer >= _SHORTEST)
    return np.flatnonzero(simple & (pairs.forms.counts[made] >= _FEWEST_USES))


def clues(pairs: FormPairs, chosen: Integers, made: Integers, word: Integers) -> dict[str, Floats]:
    """For each chosen pair, with the form that is taken to be made and the word that it would be made of."""
    return {
        "any pair": np.ones(len(chosen)),
        "like neighbours": np.clip(pairs.alike[chosen], *_NEIGHBOURS),
        "interjections": 1.0 * pairs.interjections[chosen],
        "commonness": np.minimum(pairs.commonness[chosen], _COMMONNESS),
        "sides taken": np.clip(pairs.taken[chosen], *_SIDES),
        **_of_users(pairs, made, word),
        **_of_letters(pairs, chosen, made, word),
    }


def _of_users(pairs: FormPairs, made: Integers, word: Integers) -> dict[str, Floats]:
    respelt, plain = pairs.usage.writers[made], pairs.usage.writers[word]
    by_users = plain.multiply(respelt.sign()).tocsr()
    uses, kept, users = respelt.sum(axis=1), by_users.sum(axis=1), np.diff(respelt.indptr)
    shares = respelt.multiply((respelt + by_users).power(-1)).tocsr()

    volumes, by_others = pairs.usage.writers.sum(axis=0), np.maximum(plain.sum(axis=1) - kept, 0)
    theirs = respelt.sign() @ volumes
    expected = (by_others + 1) * theirs / (volumes.sum() - theirs + volumes.mean() / 10)
    lacking = np.clip(np.log((expected + 1) / (kept + 1)), *_MISSED)
    bursts = np.log(pairs.forms.counts / pairs.forms.usage.writers.sum(axis=1))
    return {
        "writers": np.full(len(made), np.log(min(pairs.writers, MOST_WRITERS_FITTED))),
        "share of them who use it": users / pairs.writers,
        "writers who do not": np.log(np.minimum(pairs.writers - users, MOST_WRITERS_FITTED) + 0.5),
        "uses": np.log(uses),
        "uses by each user": np.log(uses / users),
        "users who seldom choose it": sums(rows_of(shares), shares.data < _SELDOM, len(made)) / users,
        "others use the word": np.log1p(by_others),
        "share of the others who do": np.diff((plain - by_users).indptr) / np.maximum(pairs.writers - users, 1),
        "they lack what others often use": lacking * np.log1p(by_others),
        "more in bursts than the word": np.maximum(bursts[made] - bursts[word], 0),
    }


def _of_letters(pairs: FormPairs, chosen: Integers, made: Integers, word: Integers) -> dict[str, Floats]:
    forms, shape = pairs.forms, pairs.shape

    def changed(*changes: SpellingChange) -> Floats:
        return 1.0 * shape.among(*changes)[chosen]

    lengths = np.array([len(label) for label in forms.labels])
    initials = np.array([bare(label)[:1] for label in forms.labels])
    skeletons = np.minimum(lengths, _CONSONANTS) * [consonants(label) == label for label in map(bare, forms.labels)]
    longer = lengths[made] > lengths[word]
    return {
        "odd": np.minimum(forms.odd[made], PLAINLY_ODD),
        "very odd": np.clip(forms.odd[made] - PLAINLY_ODD, 0, 2 * PLAINLY_ODD),
        "the word's consonants": changed(SpellingChange.VOWELS_DROPPED) * skeletons[made],
        "the word is odd": np.minimum(forms.odd[word], PLAINLY_ODD),
        "the word's letters": 1.0 * np.minimum(lengths[word], _LETTERS),
        "more capitals than the word": np.maximum(forms.capitals[made] - forms.capitals[word], 0),
        "another first letter": 1.0 * (initials[made] != initials[word]),
        "doubled": changed(SpellingChange.DOUBLED),
        "cut short": changed(SpellingChange.CLIPPED, SpellingChange.ENDING_DROPPED),
        "swapped": changed(SpellingChange.SWAPPED),
        "abbreviated": changed(SpellingChange.ABBREVIATED),
        "a letter for its like": changed(SpellingChange.SOUND),
        "a letter for any other": changed(SpellingChange.LETTER),
        "letters added": longer * (1 - changed(SpellingChange.DOUBLED)),
        "several letters": 1.0 * (np.abs(shape.growth[chosen]) > 1),
        "pairs that differ likewise": np.log(np.bincount(shape.patterns)[shape.patterns[chosen]]),
        "an ending of grammar": changed(SpellingChange.ENDING_DROPPED) * forms.stems[np.where(longer, made, word)],
    }
