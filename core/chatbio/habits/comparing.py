"""What is known of each pair of like forms: their shapes, their neighbours and their users."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chatbio.arrays import Flags, Floats, Integers
from chatbio.habits.pairs import Forms
from chatbio.habits.shapes import SLIGHT_CHANGES, Pair, Shapes
from chatbio.habits.sides import Sides
from chatbio.habits.usage import FormUsage
from chatbio.progress import Progress
from chatbio.text.arrays import slices

EVERYDAY = 0.0007  # of all words
PLAINLY_ODD = 6
_FEW_WRITERS = 8
_PAIRS_AT_ONCE = 2000
_UNLIKE = -4.0  # the evidence of use below which the writers are not looked at
# The chance that two like words are of one class. Grammar works on the ends of words, and leaves them in theirs.
_AKIN, _AKIN_BY_ENDING = 0.06, 0.4
_STANDING_APART = 0.55  # of a form's sides that have no word, for it to be an interjection


@dataclass(frozen=True, eq=False)
class FormPairs:
    """Each array has an entry for each pair. Evidence is the log of the odds for "one word" against "two words"."""

    forms: Forms
    usage: FormUsage  # in which forms that are already joined count for their head
    one: Integers  # the commoner form
    other: Integers
    shape: Shapes
    alike: Floats  # the evidence of their neighbours
    taken: Floats  # the evidence of the sides that writers take

    @classmethod
    def of(cls, forms: Forms, usage: FormUsage, pairs: dict[tuple[int, int], Pair], progress: Progress) -> "FormPairs":
        """The keys are heads, and each value the pair of their forms that is most alike."""
        one, other = np.array(list(pairs)).T
        shape = Shapes.of(forms, list(pairs.values()))
        akin = np.where(shape.at_end, _AKIN_BY_ENDING, _AKIN)
        sides, alike, taken = Sides.of(usage.writers, forms.proper), np.zeros(len(one)), np.zeros(len(one))
        for part, _ in progress.each(slices(len(one), _PAIRS_AT_ONCE)):
            alike[part] = usage.alike(one[part], other[part], akin[part])
            if len(near := part.start + np.flatnonzero(alike[part] > _UNLIKE)):
                taken[near] = sides.taken(one[near], other[near])
        return cls(forms, usage, one, other, shape, alike, taken)

    @property
    def writers(self) -> int:
        return int(self.usage.writers.shape[1])

    @property
    def crowd(self) -> float:
        """From 0 to 1. With more than a few writers their choices tell more and more, and the letters less."""
        return max(1 - _FEW_WRITERS / self.writers, 0)

    @cached_property
    def commonness(self) -> Floats:
        """The log of how many times as common as an everyday word the two are together."""
        counts = self.forms.counts
        return np.asarray(np.log((counts[self.one] + counts[self.other]) / counts.sum() / EVERYDAY))

    @cached_property
    def loose(self) -> Flags:
        """The forms differ in their letters."""
        return ~self.shape.among(*SLIGHT_CHANGES)

    @cached_property
    def interjections(self) -> Flags:
        """These all have the same neighbours, which is none, and every writer has favourites among them."""
        return self.loose & (np.minimum(self.usage.apart[self.one], self.usage.apart[self.other]) > _STANDING_APART)

    @cached_property
    def ordinary(self) -> Floats:
        """From 1, where neither form is odder than the other, to 0."""
        return np.interp(
            np.abs(self.forms.odd[self.one] - self.forms.odd[self.other]), (PLAINLY_ODD, 1.5 * PLAINLY_ODD), (1, 0)
        )

    @cached_property
    def short(self) -> Integers:
        return np.where(self.shape.growth < 0, self.other, self.one)

    @cached_property
    def long(self) -> Integers:
        return np.where(self.shape.growth < 0, self.one, self.other)
