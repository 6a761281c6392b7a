"""What the rule for a finding takes and gives. The rule itself is `evaluation.rule.decide`."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

C = TypeVar("C", bound=StrEnum)


class Outcome(StrEnum):
    CANDIDATE = "candidate"  # the evidence supports the first candidate
    CONDITIONAL = "conditional"  # it does so if one of the candidates wrote the text
    NONE = "none"  # it speaks against all of them
    INCONCLUSIVE = "inconclusive"


@dataclass(frozen=True)
class Policy:
    """Every limit of the rule. Changing one makes a new version. tests/benchmarks/policy.py shows what each earns."""

    version: int = 2

    # Whether there is a ratio at all
    most_copied: float = 0.5  # of the text's words; beyond it, the text would be compared with itself
    open_set_writers: int = 5  # with fewer, none can be spared to stand for an outsider
    reference_distance: float = 0.145  # in vocabulary, between writers of one community and of another
    group_apart: float = 0.35  # in vocabulary and manner together, as `fitness.population` measures them
    lone_apart: float = 0.48  # the same for one candidate, whose own habits no median evens out
    doubtful_apart: float = 0.1  # from which that candidate may still be of another community
    doubtful_ratio: float = 20.0  # the limit then: the trials cannot show how often such a misfit misleads
    fewest_trials: int = 10  # with fewer, one error is more than the least ratio allows
    most_cllr: float = 0.95  # at the top of its interval; 1 is no information, and chance alone gets just under it
    foreign: float = 7.0  # deviations from the known texts; another language lies beyond

    # Whether the trials speak for this text
    unusual: float = 4.5  # deviations; a changed manner lies beyond, and few of a writer's own texts do
    remote: float = 0.005  # of the writers' own texts may be as far from everyone else's
    remote_by_subject: float = 0.08  # the same where the subject decides, as the kind of text then does too
    held_ratio: float = 5.0  # what a ratio is held to where they do not: weak, on every scale

    # Naming, and "none of the candidates"
    least_ratio: float = 10.0  # where "weak" ends; a laboratory's scale can raise it
    least_odds: float = 3.0  # the ratio over the number of other candidates, as someone always ranks first
    false_naming: float = 0.035  # of outsiders' texts; fresh outsiders are named up to twice as often as in trials
    subject_decides: float = 0.75  # the accuracy of subject words alone, as a share of the method's
    many_candidates: int = 50  # among so many an outsider may have a near double, which few trials have
    false_naming_strict: float = 0.018  # for those, and where an outsider may share a candidate's subjects
    habit_allowance: float = 10.0  # times as many outsiders may match a text that has lost its weightiest habit
    ratio_without_habit: float = 1.25  # what is left must still point to the candidate
    typical: float = 0.15  # of the writers' own texts score lower, where outsiders cannot be measured
    as_own: float = 0.5  # times how far apart a doubtful candidate is: the share of their own texts that score lower
    rare: float = 0.02  # of the writers' own texts may fail each test of soundness
    wording_behind: float = 0.07  # of them may be as far behind by wording, in an open set: a phone has several habits
    least_known: float = 0.33  # of the usual amount of known text; a candidate with less scores low on their own texts
    second_account: float = 0.5  # of their own score, which two writers give each other if they are one person

    def rivals_of_a_kind(self, writers: int) -> int:
        """How many writers must have a genre or script, or that alone would pick one of them."""
        return min(writers // 2 + 1, self.open_set_writers)


POLICY = Policy()


class Criterion(StrEnum):
    """The tests, in the order in which they are applied."""

    NOT_COPIED = "not copied"
    WRITERS = "writers"
    GENRE = "genre"
    SCRIPT = "script"
    DOCUMENTS = "documents"
    TRIALS = "trials"
    VALIDATED = "validated"
    NOT_FOREIGN = "not foreign"

    USUAL = "usual"
    AT_HOME = "at home"
    ONE_HAND = "one hand"

    FIRST = "first"
    RATIO = "ratio"
    ODDS = "odds"
    BEYOND_OUTSIDERS = "beyond outsiders"
    TYPICAL = "typical"
    AS_OWN = "as own"
    WITHOUT_HABIT = "without habit"
    RATIO_WITHOUT_HABIT = "ratio without habit"
    THROUGHOUT = "throughout"
    TOGETHER = "together"
    WORDING = "wording"

    AGAINST_ALL = "against all"
    AGAINST_WITHOUT_HABIT = "against without habit"
    ENOUGH_KNOWN = "enough known"
    NO_SECOND_ACCOUNT = "no second account"


@dataclass(slots=True, unsafe_hash=True)  # a validation makes very many, and a frozen one takes twice as long
class Tested(Generic[C]):
    """One test of a rule, for a text or for a pair of texts."""

    __test__ = False  # for pytest

    criterion: C
    value: float | None  # None: the text is too short to test, which passes
    limit: float
    passed: bool


def at_least(criterion: C, value: float | None, limit: float) -> Tested[C]:
    return Tested(criterion, None if value is None else float(value), float(limit), value is None or value >= limit)


def at_most(criterion: C, value: float, limit: float) -> Tested[C]:
    return Tested(criterion, float(value), float(limit), value <= limit)


def all_passed(tests: Iterable[Tested[C]]) -> bool:
    return all(test.passed for test in tests)


class Ratios(StrEnum):
    GIVEN = "given"
    HELD = "held"  # to `Policy.held_ratio`, either way
    WITHHELD = "withheld"


@dataclass(frozen=True, slots=True)
class Decision:
    outcome: Outcome
    ratios: Ratios
    tests: tuple[Tested[Criterion], ...]  # those that applied

    @property
    def failed(self) -> tuple[Tested[Criterion], ...]:
        return tuple(test for test in self.tests if not test.passed)


@dataclass(frozen=True, slots=True)
class Conditions:
    """What the material says of a text, before any ratio is read."""

    writers: int
    candidates: int
    closed_set: bool
    with_genre: int  # writers who have known text of its genre; 0 if no candidate has
    with_script: int
    with_documents: int  # writers whose known text could be held out by day or document
    trials: int = 0  # of its length, by those writers
    cllr: float | None = None  # of those trials, held out, at the top of its interval
    copied: float = 0.0  # share of its words that are among the known texts
    retyped: bool = False
    one_of: int = 1  # where it is a message, the number in its text, any of which might be taken for a candidate's
    failed_together: int = 0  # tests of habit and wording that such a text failed, with the same candidate first
    doubt: float = 0.0  # how far a lone candidate is from the reference writers, if that leaves their fit in doubt

    def open_set(self, policy: Policy) -> bool:
        """Whether the trials have outsiders."""
        return self.writers >= policy.open_set_writers and not self.closed_set


class Signals(NamedTuple):
    """What the scores say of a text, each measured against the trials. "First" is the closest of all the writers.

    Every share is of trials: the smaller, the more the text stands out.
    """

    strangeness: float  # deviations from the median trial
    own_as_remote: float  # from the writers other than the first
    own_as_divided: float | None  # between two writers
    outsiders_as_divided: float | None
    reference_ahead: int  # reference writers who score above every candidate
    ratio: float  # for the first candidate, within the bounds
    unbounded_ratio: float
    ratio_without_habit: float  # for that candidate
    highest_without_habit: float  # for any candidate
    subject_share: float
    outsiders_as_clear: float  # with a candidate first
    outsiders_as_clear_without_habit: float
    own_as_faint: float
    candidate_as_faint: float | None  # of the first candidate's own trials, by their score alone
    own_as_thin: float | None  # with as little of their score in the median message
    own_as_far_behind: float  # by wording alone; 1 if the first leads by wording too
    least_known: float  # the share of the usual known text that the worst-served candidate has
    second_account: float  # how much the first, if a reference writer, looks like any candidate
