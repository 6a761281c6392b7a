"""The table of habits: variant by writer by questioned text. It describes, and is no ratio."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Integers
from chatbio.habits.types import Freeze, Variable

FEWEST, FEWEST_DAYS = 5, 3  # opportunities, and days that have one, below which a writer is not judged
LEVEL = 0.05  # the chance of any distinctive variable at all where the writers do not differ
NO_HABIT = -1
OFTEN = 0.25  # of a writer's opportunities


class Consistency(StrEnum):
    CONSISTENT = "consistent"
    VARIES = "varies"
    TOO_FEW = "too few"


class Agreement(StrEnum):
    """Of a questioned text beside one writer."""

    AGREES = "agrees"
    DIFFERS = "differs"
    MIXED = "mixed"
    NO_HABIT = "no habit"  # of that writer's
    NO_OPPORTUNITY = "no opportunity"


class QuestionedColumn(NamedTuple):
    """A questioned text, or one message of it."""

    name: str
    first: int  # of its messages among those of all the texts
    end: int
    whole: bool
    excerpt: str = ""  # the text, where it is one short message


class VariantBaseRate(NamedTuple):
    preferring: tuple[int, ...]  # for each variant, the reference writers who choose it on most of their days
    of: int  # those with opportunities enough to tell


@dataclass(frozen=True, eq=False)
class VariantCounts:
    """Each array has the shape (writers or questioned texts, variants)."""

    written: Integers
    own: Integers  # without the hits in names, copied passages and signatures, which are never judged


@dataclass(frozen=True, eq=False)
class HabitRow:
    variable: Variable
    known: VariantCounts  # of the candidates
    reference: Integers  # the reference writers' together
    asked: VariantCounts
    days: Integers  # shape (candidates, variants): on how many each variant was used
    active: Integers  # each candidate's days with an opportunity
    usual: Integers  # each candidate's consistent variant, or NO_HABIT
    chance: float  # of so great a difference between writers, allowing for all the variables that were searched
    distinctive: bool
    standing_out: tuple[int, int] | None  # the candidate and variant that differ most from the others
    base_rate: VariantBaseRate
    telling: float  # orders the table
    struck: int = 0
    problem: str = ""  # why it could not be counted

    def users(self, variant: int) -> list[int]:
        """The candidates whom a variant is like: not only who keeps to it, since a rival may often use it too."""
        own = self.known.own
        shares, keeping = own[:, variant] / np.maximum(own.sum(axis=1), 1), self.usual == variant
        often = min(OFTEN, shares[keeping].max() / 3) if keeping.any() else OFTEN
        return list(np.flatnonzero(keeping | (shares >= often)).tolist())

    def standing(self, writer: int) -> Consistency:
        if self.usual[writer] != NO_HABIT:
            return Consistency.CONSISTENT
        few = self.known.own[writer].sum() < FEWEST or self.active[writer] < FEWEST_DAYS
        return Consistency.TOO_FEW if few else Consistency.VARIES

    def verdict(self, asked: int, writer: int) -> Agreement:
        counts, usual = self.asked.own[asked], self.usual[writer]
        if self.variable.by_message:  # that a message lacks it says nothing
            counts = counts[:-1]
        if not counts.any():
            return Agreement.NO_OPPORTUNITY
        if usual == NO_HABIT:
            never = self.standing(writer) is Consistency.VARIES and not self.known.written[writer, :-1].any()
            return Agreement.DIFFERS if self.variable.by_message and never else Agreement.NO_HABIT
        if counts[usual] == counts.sum():
            return Agreement.AGREES
        return Agreement.MIXED if counts[usual] else Agreement.DIFFERS

    @property
    def occurring(self) -> list[int]:
        """The variants that a candidate or a questioned text has, or a reference writer prefers."""
        totals = self.known.written.sum(axis=0) + self.asked.written.sum(axis=0) + self.base_rate.preferring
        return list(range(len(totals))) if len(totals) <= 2 else np.flatnonzero(totals).tolist() or [0]


@dataclass(frozen=True, eq=False)
class HabitTable:
    candidates: tuple[str, ...]
    dated: tuple[bool, ...]  # where a candidate's texts are not, stretches of them stand for days
    reference: int  # writers
    asked: tuple[QuestionedColumn, ...]  # none while the list is being chosen
    rows: tuple[HabitRow, ...]  # the most telling first
    freeze: Freeze | None = None

    @property
    def frozen(self) -> bool:
        return self.freeze is not None and not self.freeze.reopened

    def grouped(self) -> list[tuple[HabitRow, list[HabitRow]]]:
        """Each row with those that repeat its habit, and so are no further evidence."""
        groups: dict[str, tuple[HabitRow, list[HabitRow]]] = {row.variable.key: (row, []) for row in self.rows}
        for row in self.rows:
            if row.variable.family in groups:
                groups[row.variable.family][1].append(groups.pop(row.variable.key)[0])
        return list(groups.values())
