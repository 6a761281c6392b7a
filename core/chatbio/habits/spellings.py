"""The sets of spellings of one word, found without a word list: by like form, like use and writers who take sides.

Each of the three gives odds that two forms are one word. The odds only choose and order what the analyst is shown.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from chatbio.arrays import Floats, Integers
from chatbio.habits.forms import SpellingChange, bare
from chatbio.habits.pairs import Forms, known_forms, like_pairs
from chatbio.habits.shapes import SAME_LETTERS, SLIGHT_CHANGES, VAGUE, Pair, Shapes, by_letters
from chatbio.habits.sides import Sides
from chatbio.habits.texts import HabitTexts
from chatbio.habits.usage import FormUsage, sums
from chatbio.progress import Progress
from chatbio.text.arrays import slices

# Before their use is looked at, the log of the odds that two words which differ so are one.
_ODDS = {
    SpellingChange.LENGTHENED: 2.5,
    SpellingChange.APOSTROPHE: 1.0,
    SpellingChange.ACCENT: 0.5,
    SpellingChange.JOINED: -0.5,
    SpellingChange.DOUBLED: -1.5,
    SpellingChange.VOWELS_DROPPED: -2.0,
    SpellingChange.LETTER_DROPPED: -2.5,
    SpellingChange.ABBREVIATED: -2.5,
    SpellingChange.SWAPPED: -2.5,
    SpellingChange.ONE_LETTER: -2.5,
    SpellingChange.SOUND: -3.0,
    SpellingChange.ENDING_DROPPED: -3.0,
    SpellingChange.DIGIT: -4.0,
    SpellingChange.CLIPPED: -3.5,
    SpellingChange.RESPELT: -4.0,
    SpellingChange.START_DROPPED: -4.5,
    SpellingChange.SHORTENED: -5.0,
    SpellingChange.LETTER: -5.0,
}
_FAR = (
    SpellingChange.ONE_LETTER,
    SpellingChange.DIGIT,
    SpellingChange.RESPELT,
    SpellingChange.START_DROPPED,
    SpellingChange.SHORTENED,
    SpellingChange.LETTER,
)
_BELIEVED, _FIRM = 0.3, 2.0  # log odds, for the second spelling of a word and for each further one
MOST_FORMS = 8  # of a word
_MOST_BY_USERS = 3
_COMMONEST = 200  # forms
_WELL_ATTESTED = 12  # uses
_LONG = 7  # letters
_COMMON = 0.0007  # of all words
_FEW_WRITERS = 8  # with more, their choices tell more and more, and the letters count for less
_STRENGTH = 5  # pairs of one pattern at which their own record counts for as much as the odds above
_UNLIKE = -4.0  # the evidence of use below which the writers are not looked at
_HOPELESS = -6.0  # the odds by form and use that the writers seldom make up for


class Spelling(NamedTuple):
    forms: list[str]  # from the commonest down
    odds: list[float]  # for each, the log of the odds that it belongs


@dataclass(frozen=True)
class Spellings:
    sets: list[Spelling]
    searched: int  # the pairs that the writers' choices could have brought in


def find_spellings(texts: HabitTexts, progress: Progress) -> Spellings:
    forms = known_forms(texts, progress.part(0, 0.3))
    like = [Pair(*pair, change) for pair, change in like_pairs(forms, progress.part(0.3, 0.7)).items()]
    like.sort(key=lambda pair: -_ODDS[pair.change])
    heads, odds, searched = np.arange(len(forms.labels)), np.full(len(forms.labels), 99.0), 0
    # Forms of the same letters are pooled first, or "dont" would seem to stand in place of "didn't".
    for same_letters, part in progress.part(0.7, 1).each((True, False)):
        pairs: dict[tuple[int, int], Pair] = {}
        head_of = heads.tolist()
        for pair in like:
            one, other = sorted((head_of[pair.one], head_of[pair.other]))
            if (pair.change in SAME_LETTERS) == same_letters and one != other:
                pairs.setdefault((one, other), pair)
        if pairs:
            judged, hopeful = _odds(forms, forms.usage.pooled(heads), pairs, part)
            _join(dict(zip(pairs, judged.tolist(), strict=True)), forms.labels, heads, odds)
            searched += hopeful
    members = defaultdict(list)
    for form in np.argsort(-forms.counts, kind="stable").tolist():
        members[int(heads[form])].append(form)
    sets = [
        Spelling([forms.labels[form] for form in group[:MOST_FORMS]], odds[group[:MOST_FORMS]].tolist())
        for group in members.values()
        if len(group) > 1
    ]
    return Spellings(sets, searched)


def _odds(forms: Forms, usage: FormUsage, pairs: dict[tuple[int, int], Pair], progress: Progress) -> tuple[Floats, int]:
    """Of each pair of heads; and how many had a chance before their writers were looked at."""
    one, other = np.array(list(pairs)).T
    shape = Shapes.of(forms, list(pairs.values()))
    # Grammar works on the ends of words, and leaves them in their class.
    akin = np.where(shape.at_end, 0.4, 0.06)
    sides, alike, taken = Sides.of(usage.writers, forms.proper), np.zeros(len(one)), np.zeros(len(one))
    for part, _ in progress.each(slices(len(one), 2000)):
        alike[part] = usage.alike(one[part], other[part], akin[part])
        if len(near := part.start + np.flatnonzero(alike[part] > _UNLIKE)):
            taken[near] = sides.taken(one[near], other[near])

    # Interjections all have the same neighbours, which is none, and every writer has favourites among them.
    loose = ~shape.among(*SLIGHT_CHANGES)
    interjections = loose & (np.minimum(usage.apart[one], usage.apart[other]) > 0.55)
    alike[interjections] = np.minimum(alike[interjections], 1.2)
    # No account of the writers is exact, so that much evidence is worth less than it says. Nor can writers who
    # differ make one word of two short ones that are far apart and not plainly alike in use.
    cut = shape.among(SpellingChange.ENDING_DROPPED, SpellingChange.CLIPPED)
    far = shape.among(*_FAR) & (shape.shorter < 4)
    most = np.select([interjections & (far | ~cut & (shape.shorter < 4)), far], [1, 3 + 2 * alike], 10)
    taken = np.minimum(np.sign(taken) * 6 * np.log1p(np.abs(taken) / 6), most)

    # Where writers have taken sides on "u" and "ü", they may all write "you" now and then.
    pooled = usage.writers.sum(axis=1) > 1.2 * forms.usage.writers.sum(axis=1)
    shorts, longs = np.where(shape.growth < 0, [other, one], [one, other])
    commonness = np.log((forms.counts[one] + forms.counts[other]) / forms.counts.sum() / _COMMON)
    one_letter = shape.among(SpellingChange.ONE_LETTER)
    taken = np.where(one_letter & pooled[shorts] & (commonness > 2.3) & ~interjections, 3, taken)

    # With so many uses, little of what the writers show can be a burst.
    attested = (forms.counts[other] >= _WELL_ATTESTED) & (shape.shorter > 2) & (shape.longer > 3) & ~interjections
    taken = np.where(attested & ~shape.at_end, np.minimum(1.35 * taken, np.maximum(taken, 5)), taken)

    # It is the commonest words that writers shorten, and names are all near each other.
    shortened = loose & ~interjections & (shape.growth != 0) & (forms.counts[longs] > _COMMON * forms.counts.sum())
    shift = np.where(loose & (shape.growth < 0), np.clip(commonness / 2, -1, 2), 0)
    shift -= 2 * (one_letter & (shape.longer > 3))
    shift += np.where(interjections & cut, np.where(forms.counts[other] >= 6, 3, 1.5), 0)
    shift -= 2 * np.maximum(shape.growth - 2, 0) * cut  # as "javascript" is no spelling of "java"
    shift -= 3 * (forms.proper[one] & forms.proper[other] & ~shape.among(*SAME_LETTERS))
    shift -= np.select([interjections | ~loose, shape.at_end & (shape.growth > 0), shape.at_end], [0, 2.2, 1.2], 0.5)
    shift -= 2.5 * shape.doubtful + 1.5 * (loose & (shape.shorter == 2) & ~cut & (commonness < 1))
    # One writer's topic is no everyday word, however often it occurs.
    everyday, sided = np.zeros(len(one)), np.flatnonzero((taken > 0) & (commonness > 0))
    users = np.diff((usage.writers[one[sided]] + usage.writers[other[sided]]).indptr)
    everyday[sided] = commonness[sided] * (users > 0.7 * usage.writers.shape[1])
    letters = by_letters(forms, shape, np.array([one, other]), everyday, interjections)
    shift += letters * min(_FEW_WRITERS / usage.writers.shape[1], 1)
    odds = _learned(shape, commonness > -0.7, forms.counts[other] >= 6, shift + alike + taken)
    short = np.flatnonzero(shortened & (taken > 1) & (odds > -5))
    odds[short] += _same_users(usage, shorts[short], odds[short])
    # An accent tells two words apart, unless someone drops it from other words too.
    accents = np.flatnonzero(shape.among(SpellingChange.ACCENT) & (odds > -5))
    marked = np.array([not forms.labels[form].isascii() for form in one[accents]], bool)
    plain = np.where(marked, other[accents], one[accents])
    odds[accents] += np.minimum(_same_users(usage, plain, odds[accents]), 1.5) - 1.5
    return odds, int(np.count_nonzero(odds - taken > _HOPELESS))


def _same_users(usage: FormUsage, forms: Integers, odds: Floats) -> Floats:
    """What it adds to the odds of each form that its users have others of these forms too, as texters shorten words."""
    uses = usage.writers[forms]
    shares = uses.multiply(1 / uses.sum(axis=1)[:, None]).tocsr()
    added = np.zeros(len(odds))
    for _ in range(3):
        beliefs = np.where(odds + added > -1, expit(odds + added), 0)
        others = shares @ (shares.T @ beliefs) - shares.power(2).sum(axis=1) * beliefs
        added = np.minimum(1.6 * np.log(np.maximum(others - 0.5, 1)), _MOST_BY_USERS)
    return added


def _learned(shape: Shapes, common: NDArray[np.bool_], attested: NDArray[np.bool_], evidence: Floats) -> Floats:
    """The odds, with what like form is worth learned from the other pairs of the same sort and of the same pattern.

    Short words are all near each other, and long ones seldom by chance. A pattern that many pairs share is a habit if
    writers take sides on them, and otherwise grammar.
    """

    def others(groups: Integers, values: Floats) -> Floats:
        return sums(groups, values)[groups] - values

    lengths, fixed = np.minimum(shape.longer, _LONG), shape.among(*SAME_LETTERS, SpellingChange.JOINED)
    by_change = np.array([0, *(_ODDS[change] for change in SpellingChange)])[shape.changes]
    prior = expit(by_change + np.where(fixed, 0, 0.4 * (lengths - 5)))
    near = (shape.shorter >= 3) & (shape.longer >= 4) & ~shape.among(*VAGUE)
    sorts = ((shape.changes * (_LONG + 1) + lengths) * 2 + shape.at_end) * 2 + attested
    ones, odds = np.ones(len(prior)), logit(prior) + evidence
    for _ in range(8):
        learned = (others(sorts, expit(odds)) + 1.2 * np.sqrt(prior)) / (others(sorts, ones) + 2)
        usual = np.where(near & ~fixed, learned, prior)
        rate = (others(shape.patterns, expit(odds)) + _STRENGTH * usual) / (others(shape.patterns, ones) + _STRENGTH)
        least = np.where(common & near, np.where(shape.at_end, 0.01, 0.04), 1e-4)
        odds = logit(np.clip(rate, least, np.where(fixed, 0.9, 0.5))) + evidence
    return np.asarray(odds)


def _join(judged: dict[tuple[int, int], float], labels: list[str], heads: Integers, firmness: Floats) -> None:
    """Give forms their heads. One joins a set only as a spelling of the set's head, so that no chain forms."""
    believed = [pair for pair, odds in judged.items() if odds > _BELIEVED]
    for one, other in sorted(believed, key=lambda pair: -judged[pair]):
        head, joining = sorted((int(heads[one]), int(heads[other])))
        odds = judged.get((head, joining), -9)
        members = [labels[form] for form in np.flatnonzero((heads == head) | (heads == joining))]
        parts = {part for member in members if " " in member for part in member.split()}
        # A short word is near so many that a third spelling may bring a new letter only if it is common too.
        new = set(bare(labels[joining])).difference(bare(labels[head]), "h")
        further = odds > _FIRM and (len(labels[head]) > 3 or not new or joining < 2 * head + _COMMONEST)
        # The "lot" in every "a lot" would be counted twice.
        if (odds > _BELIEVED if len(members) == 2 else further) and parts.isdisjoint(members):
            heads[heads == joining] = head
            firmness[joining] = odds
