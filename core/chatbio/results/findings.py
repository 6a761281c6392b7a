"""A finding for one questioned text, with its ranking and evidence."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from chatbio.arrays import Flags, Floats, Integers, LogRatios, Scores
from chatbio.decision import Criterion, Decision, Outcome

SLIVER = 1e-4  # of a log ratio, which rounding can lose


class InconclusiveReason(StrEnum):
    """Why a finding is inconclusive, in brief. Its decision has every test."""

    WEAK = "weak"  # the evidence is too weak either way
    ONE_DOCUMENT = "one document"  # validation could only compare parts of one document or day
    TOO_FEW_WRITERS = "too few writers"  # one candidate, and fewer than five writers in all
    TOO_LITTLE_KNOWN_TEXT = "too little known text"  # too few trials at this length
    NOT_VALIDATED = "not validated"  # at this length the method's ratios are no better than none
    UNLIKE = "unlike the known material"
    DUPLICATE = "duplicate"  # the questioned text is also among the known texts
    KEYBOARD = "keyboard"  # the lead rests on characters that a keyboard or autocorrect supplies
    TWO_HANDS = "two hands"
    ONE_HABIT = "one habit"
    FEW_LINES = "few lines"
    SECOND_ACCOUNT = "second account"  # the closest writer is a reference writer who may be a candidate


@dataclass(frozen=True, slots=True)
class Example:
    """An n-gram in a known message. The three strings are consecutive slices of that message."""

    writer: str
    message: int  # Message.id
    exhibit: int
    locator: str
    before: str
    match: str
    after: str


@dataclass(frozen=True, slots=True)
class WriterUsage:
    writer: str | None  # None: all the writers that are not listed, together
    count: int
    rate: float  # per 1,000 words


@dataclass(frozen=True, slots=True)
class EvidenceSpan:
    """A stretch of the questioned text whose overlapping n-grams speak the same way."""

    start: int
    end: int
    weight: float  # its part of the score: positive for the candidate, negative against
    ngram: str  # the n-gram in it that weighs most, which the usage and examples are of
    kind: str  # of that n-gram: "characters", "words", "word patterns", ...
    ngram_start: int
    ngram_end: int
    usage: tuple[WriterUsage, ...]
    examples: tuple[Example, ...]


class HabitKind(StrEnum):
    WORD = "word"
    PHRASE = "phrase"
    SIGN = "sign"
    PATTERN = "pattern"  # of capitals, punctuation or numbers


@dataclass(frozen=True, slots=True)
class HabitUse:
    writer: str | None  # None: all the writers that are not listed, together
    count: int
    words: int  # of known text
    of: int  # opportunities, for a pattern that is preferred to its rivals; otherwise 0
    days: int
    dated: bool  # otherwise stretches of text stand for days


@dataclass(frozen=True, slots=True)
class Habit:
    """Something in the questioned text that a known writer does again and again, with the n-grams that touch it."""

    kind: HabitKind
    form: str  # words in lower case, a sign, or a pattern as "rule/variant"
    weight: float  # no n-gram's weight is in two habits
    places: tuple[tuple[int, int], ...]  # the start and end of each use in the questioned text
    usage: tuple[HabitUse, ...]
    examples: tuple[Example, ...]  # by the writer whose habit it is


@dataclass(frozen=True, eq=False)
class Evidence:
    """What in one questioned text speaks for and against one candidate."""

    writer: str
    weights: Floats  # one for each character of the questioned text
    spans: tuple[EvidenceSpan, ...]  # the weightiest, from most for to most against
    additive: bool  # whether the weights add up to the score, or only approximate what moved it
    habits: tuple[Habit, ...] = ()  # from most for to most against


@dataclass(frozen=True)
class WriterChange:
    """A place where the writer of a text appears to change."""

    offset: int
    line: int  # the first line after the change, counted from 0
    before: str | None  # the closest candidate on each side; None where that is a reference writer
    after: str | None


@dataclass(frozen=True)
class RankedWriter:
    rank: int
    writer: str
    score: float
    log10_lr: float | None
    interval: tuple[float, float] | None  # 90%, from resampling the trials; None if all of it is at a limit
    bounded: bool  # the ratio stands at the limit of what the trials support


@dataclass(frozen=True, eq=False)
class Finding:
    """One method's answer for one questioned text. Arrays follow the order of `Run.candidates`."""

    text: str  # QuestionedText.name
    outcome: Outcome
    reason: InconclusiveReason | None
    scores: Scores
    ratios: LogRatios | None  # shape (3, candidates): the ratio and the two ends of its interval
    bounds: tuple[float, float] | None
    length: int  # the `Validation.length` that applies
    unlike: bool = False  # unlike the known material, so that ratios are weakened or withheld
    closer_reference: bool = False  # a reference writer scores above every candidate
    first_without_topic: str | None = None  # the first candidate with content words masked, where that was run
    first_without_keyboard: str | None = None  # the same without keyboard and autocorrect features
    evidence: tuple[Evidence, ...] = ()  # for the leading candidates, in rank order
    decision: Decision | None = None  # policy 1 kept none
    habit: str = ""  # the repeated string that speaks most for the closest writer
    turn: WriterChange | None = None  # if the text seems to have two writers
    closest_reference: str | None = None  # who scores above every candidate
    second_account_of: str | None = None  # the candidate whom that writer's known text resembles as their own does
    little_known: tuple[str, ...] = ()  # candidates who might not have been recognised, where that barred "none"
    habit_is_outline: bool = False  # any capital, small letter or figure counts in place of those of `habit`

    def failed(self, criterion: Criterion) -> bool:
        return self.decision is not None and any(test.criterion is criterion for test in self.decision.failed)

    @property
    def names_one(self) -> bool:
        return self.outcome in (Outcome.CANDIDATE, Outcome.CONDITIONAL)

    @property
    def is_tied(self) -> bool:
        """Whether several candidates share the highest score."""
        return int(np.count_nonzero(self.scores == self.scores.max())) > 1

    @property
    def first(self) -> int:
        """The column of the most similar candidate."""
        return int(self.scores.argmax())

    def order(self, top: int | None = None) -> Integers:
        """The candidates' columns, most similar first. Those who tie keep the gallery's order."""
        if top == 1:
            return np.array([self.first])
        contenders = np.arange(len(self.scores))
        if top and top < len(contenders):
            contenders = np.flatnonzero(self.scores >= np.partition(self.scores, -top)[-top])
        return contenders[np.argsort(-self.scores[contenders], kind="stable")[:top]]

    def ranks(self, leading: Integers) -> Integers:
        """Of the first so many columns of `order`. Those who tie have the same rank."""
        ascending = -self.scores[leading]
        return np.searchsorted(ascending, ascending) + 1

    def at_limit(self, columns: Integers) -> Flags:
        """Which ratios stand at a limit. One candidate's lower limit may be higher than the rest's."""
        if self.ratios is None or self.bounds is None:
            return np.zeros(len(columns), bool)
        ratios, lows, _ = self.ratios[:, columns]
        raised = (lows == ratios) & (ratios <= 0) if self.decision else False
        return np.asarray((ratios <= self.bounds[0] + SLIVER) | (ratios >= self.bounds[1] - SLIVER) | raised)

    def ranking(self, candidates: tuple[str, ...], top: int | None = None) -> list[RankedWriter]:
        ranking, order = [], self.order(top)
        ranks, limited = self.ranks(order).tolist(), self.at_limit(order).tolist()
        for rank, column, bounded in zip(ranks, order.tolist(), limited, strict=True):
            ratio, interval = None, None
            if self.ratios is not None:
                ratio, low, high = self.ratios[:, column].tolist()
                interval = (low, high) if high - low > SLIVER else None
            ranking.append(RankedWriter(rank, candidates[column], float(self.scores[column]), ratio, interval, bounded))
        return ranking
