"""What comes of comparing two questioned texts. The rule is `evaluation.pair_rule.decide_pair`."""

from dataclasses import dataclass
from enum import StrEnum

from chatbio.decision import Tested

FEWEST_WRITERS = 8  # two fifths are held out at a time, and the rest must still show what is usual


class PairOutcome(StrEnum):
    ONE_HAND = "one hand"
    TWO_HANDS = "two hands"
    INCONCLUSIVE = "inconclusive"


class PairCriterion(StrEnum):
    """The tests, in the order in which they are applied."""

    # Whether there is a ratio at all
    NOT_COPIED = "not copied"
    AS_TYPED = "as typed"
    LENGTH = "length"
    WRITERS = "writers"
    BOTH_GENRES = "both genres"
    VALIDATED = "validated"
    USUAL = "usual"
    COMMUNITY = "community"

    # Whether it is held
    CLOSE = "close"
    FORM = "form"
    WORDING = "wording"
    ONE_GENRE = "one genre"
    BOTH_DIFFER = "both differ"

    # Whether it makes a finding
    RATIO = "ratio"
    ODDS = "odds"
    BEYOND_OTHERS = "beyond others"


@dataclass(frozen=True, slots=True)
class PairFinding:
    first: str  # QuestionedText.name
    second: str
    outcome: PairOutcome
    tests: tuple[Tested[PairCriterion], ...]  # those that applied
    log10_lr: float | None = None  # for one hand against two
    interval: tuple[float, float] | None = None  # 90%, from resampling the writers; None at a limit
    bounded: bool = False  # the ratio stands at the limit of what the trials support
    held: bool = False  # to `Policy.held_ratio`
    validation: int | None = None  # its place in `OneHandRun.validations`

    @property
    def obstacle(self) -> PairCriterion | None:
        """The first test that failed."""
        return next((test.criterion for test in self.tests if not test.passed), None)
