"""What the two forms of a pair look like."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Flags, Integers
from chatbio.habits.forms import SpellingChange, bare, difference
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
    at_end: Flags
    doubtful: Flags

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

    def among(self, *changes: SpellingChange) -> Flags:
        return np.isin(self.changes, [change.value for change in changes])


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
