"""The log of the odds that two like forms are one word: by their shapes, their neighbours and their users.

The numbers here are rules of thumb, set by reading what they offer. They only choose and order what the analyst is
shown, and enter no count and no test.
"""

import numpy as np
from scipy.special import expit, logit

from chatbio.arrays import Floats, Integers
from chatbio.habits.comparing import EVERYDAY, FormPairs
from chatbio.habits.forms import SpellingChange, bare, consonants
from chatbio.habits.respelling import MOST_WRITERS_FITTED, respelling_odds
from chatbio.habits.shapes import SAME_LETTERS, SLIGHT_CHANGES, VAGUE
from chatbio.habits.usage import sums

# Before their use is looked at, the log of the odds that two words which differ so are one.
ODDS_BY_CHANGE = {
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
_CUT = (SpellingChange.ENDING_DROPPED, SpellingChange.CLIPPED)
_CONTRACTED = (SpellingChange.VOWELS_DROPPED, SpellingChange.LETTER_DROPPED)
_IN_EDITED_PROSE, _UNMENDED = 5.0, 2.0
_BEYOND_FITTING = 3.3  # times the log of how far there are more writers than the model has seen
_ATTESTED, _WELL_ATTESTED = 6, 12  # uses of the rarer form
_SHORT, _LONG = 3, 7  # letters
_COMMONEST = 2.3  # the commonness of words such as "you" and "are"
_FAIRLY_COMMON = -0.7
_STRENGTH = 5  # pairs of one pattern at which their own record counts for as much as the odds above
_IN_REACH = -5.0  # odds that the other forms of the same users could make up for
_MOST_BY_USERS = 3
_DROPPED_ELSEWHERE = 3  # other words without their apostrophe, enough to tell who drops it
_BY_KEEPERS, _SLIPS = 7.0, 0.25  # against a form, for the share of its uses by the others beyond the second
_REPLACED, _SIDED = 3.0, (1.5, 3.5)  # the most that it adds, and the evidence of sides over which it comes in
_NOT_UNLIKE = -0.5  # the evidence of neighbours
_ROUNDS = 8  # in which pairs learn from each other


def odds_of(pairs: FormPairs) -> Floats:
    sides = _by_sides(pairs)
    letters = _by_letters(pairs, sides) * (1 - pairs.crowd)
    odds = _learned(pairs, _by_neighbours(pairs) + sides + _by_shape(pairs) + letters + _by_register(pairs, sides))
    odds += _by_replacement(pairs)
    odds += _by_texters(pairs, odds, sides) + _by_accent_droppers(pairs, odds) + _by_apostrophe_keepers(pairs, odds)
    return _with_respellings(pairs, odds)


def _with_respellings(pairs: FormPairs, odds: Floats) -> Floats:
    """The fitted model finds what few writers cannot show. Among many, it doubts two words that their subjects part."""
    fitted = respelling_odds(pairs)
    doubted = np.isfinite(fitted) & pairs.loose & ~pairs.interjections
    doubts = np.where(doubted, np.minimum(fitted, 0), 0) * pairs.crowd / 2
    unfitted = _BEYOND_FITTING * max(np.log(pairs.writers / MOST_WRITERS_FITTED), 0)
    return np.asarray(np.maximum(odds + doubts, fitted - unfitted))


def _by_neighbours(pairs: FormPairs) -> Floats:
    return np.where(pairs.interjections, np.minimum(pairs.alike, 1.2), pairs.alike)


def _by_sides(pairs: FormPairs) -> Floats:
    forms, shape, interjections = pairs.forms, pairs.shape, pairs.interjections
    # No account of the writers is exact, so that much evidence is worth less than it says.
    sides = np.sign(pairs.taken) * 6 * np.log1p(np.abs(pairs.taken) / 6)
    # Nor can writers who differ make one word of two short ones that are far apart and not plainly alike in use.
    short = shape.shorter <= _SHORT
    far = shape.among(*_FAR) & short
    sides = np.minimum(
        sides, np.select([interjections & short & ~shape.among(*_CUT), far], [1, 3 + 2 * pairs.alike], 10)
    )

    # Where writers have taken sides on "u" and "ü", they may all write "you" now and then.
    pooled = pairs.usage.writers.sum(axis=1) > 1.2 * forms.usage.writers.sum(axis=1)
    one_letter = shape.among(SpellingChange.ONE_LETTER) & (pairs.commonness > _COMMONEST)
    sides = np.where(one_letter & pooled[pairs.short] & ~interjections, 3, sides)

    # With so many uses, little of what the writers show can be a burst.
    attested = (forms.counts[pairs.other] >= _WELL_ATTESTED) & (shape.shorter >= _SHORT) & (shape.longer > _SHORT)
    return np.where(attested & ~interjections & ~shape.at_end, np.minimum(1.35 * sides, np.maximum(sides, 5)), sides)


def _by_shape(pairs: FormPairs) -> Floats:
    forms, shape, loose, cut = pairs.forms, pairs.shape, pairs.loose, pairs.shape.among(*_CUT)
    # It is the commonest words that writers shorten, and interjections that they cut.
    odds = np.where(loose & (shape.growth < 0), np.clip(pairs.commonness / 2, -1, 2), 0)
    plainly_cut = (forms.counts[pairs.other] >= _ATTESTED) & (shape.growth <= 1)
    odds += (pairs.interjections & cut) * np.where(plainly_cut, 3, 1.5)
    # Grammar changes the end of a word, and mostly by adding to it.
    odds -= np.select(
        [pairs.interjections | ~loose, shape.at_end & (shape.growth > 0), shape.at_end], [0, 2.2, 1.2], 0.5
    )
    odds -= 2 * np.maximum(shape.growth - 2, 0) * cut  # "javascript" is no spelling of "java"
    # One or two letters are near many words, and names are all near each other.
    odds -= 2 * (shape.among(SpellingChange.ONE_LETTER) & (shape.longer > _SHORT))
    odds -= 1.5 * (loose & (shape.shorter == 2) & ~cut & (pairs.commonness < 1))
    odds -= 3 * (forms.proper[pairs.one] & forms.proper[pairs.other] & ~shape.among(*SAME_LETTERS))
    # A row of one letter is often a numeral, a name or part of an emoticon.
    rows = np.array([len(set(label)) == 1 for label in forms.labels])
    odds -= 4 * (shape.among(SpellingChange.LENGTHENED, SpellingChange.DOUBLED) & rows[pairs.short])
    # An acronym is no short form of a word without a capital.
    odds -= 4 * loose * (forms.capitals[pairs.short] - forms.capitals[pairs.long] > 0.6)
    return np.asarray(odds - 2.5 * shape.doubtful)


def _by_letters(pairs: FormPairs, sides: Floats) -> Floats:
    """A form that looks like any other word is likely to be one. Few writers take sides on two words by chance."""
    forms, shape, interjections = pairs.forms, pairs.shape, pairs.interjections
    by_oddness = (shape.growth == 0) | shape.among(SpellingChange.DOUBLED)
    rarer_is_made = np.where(by_oddness, forms.odd[pairs.one] < forms.odd[pairs.other], shape.growth < 0)
    made, word = np.where(rarer_is_made, [pairs.other, pairs.one], [pairs.one, pairs.other])
    everyday = _everyday(pairs, sides)

    vowelless = np.array([consonants(label) == label for label in map(bare, forms.labels)])
    exempt = shape.among(*SLIGHT_CHANGES) | vowelless[made]
    exempt |= shape.among(SpellingChange.ONE_LETTER) & (everyday > _COMMONEST)
    exempt |= np.where(interjections, shape.shorter <= _SHORT, shape.among(SpellingChange.ENDING_DROPPED))
    distant = shape.among(SpellingChange.LETTER, *VAGUE) | (np.abs(shape.growth) > 1)
    against = np.select([exempt, distant, shape.among(SpellingChange.SOUND)], [0, 4, 2.5], 1.5)
    # The commonest words are shortened to ordinary forms too, as "what" is to "wat".
    against *= np.where((shape.growth != 0) & ~interjections, np.clip(1.6 - everyday, 0, 1), 1)
    against = np.maximum(against - 1.2 * np.maximum(forms.odd[made] - forms.odd[word], 0), 0)

    # A form with letters that no word has, one step from an ordinary word, is made of it, unless most writers have it.
    step = pairs.loose & ~shape.among(*VAGUE) & (np.abs(shape.growth) <= 1) & (shape.longer > _SHORT)
    step &= (forms.counts[pairs.other] >= _ATTESTED) & (forms.odd[made] > forms.odd[word]) & ~forms.proper[made]
    step &= 2 * np.diff(pairs.usage.writers.indptr)[made] <= pairs.writers
    against -= 5 * (1 - pairs.ordinary) * (step & ~interjections)
    # The shortest words differ in an accent alone.
    return np.asarray(-against - 1.5 * (shape.among(SpellingChange.ACCENT) & (shape.longer < _SHORT)))


def _by_register(pairs: FormPairs, sides: Floats) -> Floats:
    """In edited prose writers differ by their subjects, and hardly respell any word but an everyday one."""
    users = pairs.usage.writers[pairs.other]
    edited = users @ pairs.forms.edited / users.sum(axis=1)
    contracted = pairs.shape.among(*_CONTRACTED) & (pairs.shape.growth == -1) & (_everyday(pairs, sides) > 1)
    return np.asarray(-_IN_EDITED_PROSE * edited * pairs.ordinary * (pairs.loose & ~contracted))


def _everyday(pairs: FormPairs, sides: Floats) -> Floats:
    """The commonness of the pairs that most writers have. One writer's topic is no everyday word."""
    everyday, sided = np.zeros(len(sides)), np.flatnonzero((sides > 0) & (pairs.commonness > 0))
    users = np.diff((pairs.usage.writers[pairs.one[sided]] + pairs.usage.writers[pairs.other[sided]]).indptr)
    everyday[sided] = pairs.commonness[sided] * (users > 0.7 * pairs.writers)
    return everyday


def _learned(pairs: FormPairs, evidence: Floats) -> Floats:
    """The odds, with what like form is worth learned from the other pairs of the same sort and of the same pattern.

    Short words are all near each other, and long ones seldom by chance. A pattern that many pairs share is a habit if
    writers take sides on them, and otherwise grammar.
    """

    def others(groups: Integers, values: Floats) -> Floats:
        return sums(groups, values)[groups] - values

    shape = pairs.shape
    lengths, fixed = np.minimum(shape.longer, _LONG), shape.among(*SAME_LETTERS, SpellingChange.JOINED)
    by_change = np.array([0, *(ODDS_BY_CHANGE[change] for change in SpellingChange)])[shape.changes]
    prior = expit(by_change + np.where(fixed, 0, 0.4 * (lengths - 5)))
    near = (shape.shorter >= _SHORT) & (shape.longer > _SHORT) & ~shape.among(*VAGUE)
    attested = pairs.forms.counts[pairs.other] >= _ATTESTED
    sorts = ((shape.changes * (_LONG + 1) + lengths) * 2 + shape.at_end) * 2 + attested
    least = np.where(near & (pairs.commonness > _FAIRLY_COMMON), np.where(shape.at_end, 0.01, 0.04), 1e-4)
    most = np.where(fixed, 0.9, 0.5)

    ones, odds = np.ones(len(prior)), logit(prior) + evidence
    for _ in range(_ROUNDS):
        by_sort = (others(sorts, expit(odds)) + 1.2 * np.sqrt(prior)) / (others(sorts, ones) + 2)
        usual = np.where(near & ~fixed, by_sort, prior)
        rate = (others(shape.patterns, expit(odds)) + _STRENGTH * usual) / (others(shape.patterns, ones) + _STRENGTH)
        odds = logit(np.clip(rate, least, most)) + evidence
    return np.asarray(odds)


def _by_replacement(pairs: FormPairs) -> Floats:
    """Nobody does without an everyday word, so one who has a digit instead is respelling it, as "4" does "for".

    Unlike a subject's word, it is used by all the writers, by each if only now and then.
    """
    users = np.diff(pairs.usage.writers.indptr)
    by_all = np.maximum(users[pairs.one], users[pairs.other]) == pairs.writers
    fit = pairs.shape.among(SpellingChange.DIGIT) & by_all & (pairs.alike > _NOT_UNLIKE)
    sure = np.interp(pairs.taken, _SIDED, (0, 1)) * np.clip(pairs.commonness - 1, 0, 1)
    return np.asarray(_REPLACED * fit * sure * (1 - pairs.crowd))


def _by_texters(pairs: FormPairs, odds: Floats, sides: Floats) -> Floats:
    """Whoever shortens one everyday word is likely to shorten others."""
    counts = pairs.forms.counts
    shortened = pairs.loose & ~pairs.interjections & (pairs.shape.growth != 0)
    shortened &= counts[pairs.long] > EVERYDAY * counts.sum()
    chosen, added = np.flatnonzero(shortened & (sides > 1) & (odds > _IN_REACH)), np.zeros(len(odds))
    added[chosen] = _same_users(pairs, pairs.short[chosen], odds[chosen])
    return added


def _by_accent_droppers(pairs: FormPairs, odds: Floats) -> Floats:
    """An accent tells two short words apart, unless someone drops it from other words too."""
    chosen, added = np.flatnonzero(pairs.shape.among(SpellingChange.ACCENT) & (odds > _IN_REACH)), np.zeros(len(odds))
    marked = np.array([not pairs.forms.labels[form].isascii() for form in pairs.one[chosen]], bool)
    plain = np.where(marked, pairs.other[chosen], pairs.one[chosen])
    short = pairs.shape.longer[chosen] <= _SHORT + 1
    added[chosen] = short * np.minimum(_same_users(pairs, plain, odds[chosen]) - 1.5, 0)
    # An editor would mend a slip, so there the plain form of one who mostly has the accent is another word.
    without = pairs.usage.writers[plain].toarray()
    mostly_marked = pairs.usage.writers[pairs.one[chosen] + pairs.other[chosen] - plain].toarray() > without
    added[chosen] -= _UNMENDED * (without * mostly_marked) @ pairs.forms.edited / without.sum(axis=1)
    return added


def _by_apostrophe_keepers(pairs: FormPairs, odds: Floats) -> Floats:
    """A form without its apostrophe is a word of its own, as "were" is, if those who drop no other use it too."""
    chosen, added = np.flatnonzero(pairs.shape.among(SpellingChange.APOSTROPHE) & (odds > 0)), np.zeros(len(odds))
    uses, beliefs = pairs.usage.writers[pairs.short[chosen]].toarray(), expit(odds[chosen])
    dropped = (uses > 0) * beliefs[:, None]
    keeping = 1 - np.minimum(dropped.sum(axis=0) - dropped, 1)
    by_keepers = (uses * keeping).sum(axis=1) / uses.sum(axis=1)
    others = np.minimum((beliefs.sum() - beliefs) / _DROPPED_ELSEWHERE, 1)
    added[chosen] = -_BY_KEEPERS * others * np.maximum(by_keepers - _SLIPS, 0)
    return added


def _same_users(pairs: FormPairs, forms: Integers, odds: Floats) -> Floats:
    """What it adds to the odds of each form that its users have others of these forms too."""
    uses = pairs.usage.writers[forms]
    shares = uses.multiply(1 / uses.sum(axis=1)[:, None]).tocsr()
    added = np.zeros(len(odds))
    for _ in range(3):
        beliefs = np.where(odds + added > -1, expit(odds + added), 0)
        others = shares @ (shares.T @ beliefs) - shares.power(2).sum(axis=1) * beliefs
        added = np.minimum(1.6 * np.log(np.maximum(others - 0.5, 1)), _MOST_BY_USERS)
    return added
