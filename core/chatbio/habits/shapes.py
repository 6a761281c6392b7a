"""What the two forms of a pair look like, and what that alone says of their being one word."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Floats, Integers
from chatbio.habits.forms import SpellingChange, bare, consonants, difference
from chatbio.habits.pairs import Forms
from chatbio.text.arrays import numbered

SAME_LETTERS = (SpellingChange.APOSTROPHE, SpellingChange.ACCENT, SpellingChange.LENGTHENED)
SLIGHT_CHANGES = (*SAME_LETTERS, SpellingChange.JOINED, SpellingChange.DOUBLED)
VAGUE = (
    SpellingChange.DIGIT,
    SpellingChange.CLIPPED,
    SpellingChange.RESPELT,
    SpellingChange.START_DROPPED,
    SpellingChange.SHORTENED,
)


class Pair(NamedTuple):
    one: int  # the commoner form
    other: int
    change: SpellingChange


@dataclass(frozen=True, eq=False)
class Shapes:
    """What the forms of some pairs look like."""

    changes: Integers
    shorter: Integers  # letters
    longer: Integers
    growth: Integers  # letters that the rarer form has more
    patterns: Integers  # the same for pairs in which the same letters are changed
    at_end: NDArray[np.bool_]
    doubtful: NDArray[np.bool_]

    @classmethod
    def of(cls, forms: Forms, pairs: list[Pair]) -> "Shapes":
        first, second = np.array([(len(forms.labels[pair.one]), len(forms.labels[pair.other])) for pair in pairs]).T
        patterns = [_pattern(forms, pair) for pair in pairs]
        return cls(
            np.array([pair.change.value for pair in pairs]),
            np.minimum(first, second),
            np.maximum(first, second),
            second - first,
            numbered(patterns),
            np.array([at_end for *_, at_end in patterns]),
            np.array([_doubtful(forms, pair) for pair in pairs]),
        )

    def among(self, *changes: SpellingChange) -> NDArray[np.bool_]:
        return np.isin(self.changes, [change.value for change in changes])


def by_letters(
    forms: Forms, shape: Shapes, pairs: Integers, commonness: Floats, interjections: NDArray[np.bool_]
) -> Floats:
    """What the letters add to the odds, where writers are so few that they take sides on two words by chance.

    A form that looks like any other word is likely to be one, and an odd form to be made of its ordinary neighbour.
    """
    by_oddness = (shape.growth == 0) | shape.among(SpellingChange.DOUBLED)
    made, word = np.where(np.where(by_oddness, np.less(*forms.odd[pairs]), shape.growth < 0), pairs[::-1], pairs)
    ending, step = shape.among(SpellingChange.ENDING_DROPPED), np.abs(shape.growth) < 2
    # A form that is rare, has a capital, is far from the word or is most writers' may be odd for another reason.
    near = ~shape.among(
        *SAME_LETTERS, *VAGUE, SpellingChange.JOINED, SpellingChange.ABBREVIATED, SpellingChange.ONE_LETTER
    )
    near &= (forms.counts[made] >= 8) & (forms.counts[word] >= 6) & ~forms.proper[made]
    near &= (shape.longer > 3) & ~interjections
    users = forms.usage.writers
    near &= 2 * np.diff(users.indptr)[made] <= users.shape[1]

    replaced = shape.among(SpellingChange.LETTER, SpellingChange.SOUND)
    vowelless = np.array([consonants(label) == label for label in map(bare, forms.labels)])
    exempt = (
        shape.among(*SLIGHT_CHANGES) | shape.among(SpellingChange.ONE_LETTER) & (commonness > 2.3) | vowelless[made]
    )
    exempt |= near & step & ~replaced
    exempt |= np.where(interjections, shape.shorter < 4, ending)
    against = np.select([exempt, shape.among(SpellingChange.LETTER, *VAGUE) | ~step, replaced], [0, 4, 2.5], 1.5)
    # The commonest words are shortened to ordinary forms too, as "what" is to "wat".
    against *= np.where((shape.growth != 0) & ~interjections, np.clip(1.6 - commonness, 0, 1), 1)
    evidence = np.minimum(1.2 * np.maximum(forms.odd[made] - forms.odd[word], 0) - against, 5 * near)

    # Long words are seldom so near by chance, unless by their endings; and an ending of grammar is on many words.
    ends = numbered([bare(label)[-2:] for label in forms.labels])
    evidence += (near & step & (ends[made] == ends[word])) * np.clip(shape.longer - 5, 0, 2.5)
    evidence += (near & ending) * np.maximum(3.5 - np.log(np.bincount(shape.patterns)[shape.patterns]), 0)
    # The shortest words differ in an accent alone, and a row of one letter is often a numeral or a name.
    evidence -= 1.5 * (shape.among(SpellingChange.ACCENT) & (shape.longer < 3))
    rows = np.array([len(set(label)) == 1 for label in forms.labels])
    return np.asarray(evidence - 4 * (shape.among(SpellingChange.LENGTHENED) & rows[word]))


def _doubtful(forms: Forms, pair: Pair) -> bool:
    """One of them is likely to be a word in its own right: a number, a plural, or "well" beside the rarer "we'll"."""
    one, other = forms.labels[pair.one], forms.labels[pair.other]
    if pair.change is SpellingChange.APOSTROPHE:
        possessive = any(len(form) > 7 and form.endswith("'s") for form in (one, other))
        return possessive or ("'" in other and bool(forms.counts[pair.one] > 1.5 * forms.counts[pair.other]))
    return (one.isdigit() or other.isdigit()) and bool(forms.counts[pair.other] < 0.005 * forms.counts.sum())


def _pattern(forms: Forms, pair: Pair) -> tuple[str, str, bool]:
    """What one form has, what the other has instead, and whether that is at the end."""
    if pair.change in (*SAME_LETTERS, SpellingChange.JOINED):
        return pair.change.name, "", False
    long, short = sorted((bare(forms.labels[form]) for form in pair[:2]), key=lambda word: (-len(word), word))
    start, lost, gained, end = difference(long, short)
    return lost if start else f"^{lost}", gained, not end
