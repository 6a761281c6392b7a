"""The rule that turns a pair's signals into a finding. Trials and questioned pairs both go through it."""

from typing import NamedTuple

from chatbio.decision import Policy, Ratios, Tested, all_passed, at_least, at_most
from chatbio.pairs import FEWEST_WRITERS, PairOutcome
from chatbio.pairs import PairCriterion as Criterion

SHORTEST = 100  # characters; in less there is hardly a habit to share
LEAST_AS_FAR_APART = (
    0.25  # of the pairs by one hand differ more; a community that the known writers lack does not help here
)


class PairConditions(NamedTuple):
    """What the material says of a pair, before any score is read."""

    length: int  # characters of the shorter text that can be compared
    writers: int  # who give trials of its length and genres
    across_genres: bool
    texts: int = 2  # that are questioned
    copied: float = 0.0  # the share of either text that stands in another questioned text too
    retyped: bool = False
    cllr: float | None = None  # of its trials, held out, at the top of its interval


class PairSignals(NamedTuple):
    """Every share is of trials: the smaller, the more the pair stands out."""

    strangeness: float  # of the stranger text, in deviations
    own_as_novel: float  # like pairs by one hand with as many words that no other writer uses
    own_as_far_apart: float
    others_as_alike: float
    unbounded_ratio: float
    ratio: float  # within the bounds, as are the next two
    by_form: float  # the ratio from capitals, punctuation and spacing alone
    by_wording: float  # and from the words alone


def decide_pair(
    given: PairConditions, signals: PairSignals | None, policy: Policy
) -> tuple[PairOutcome, Ratios, tuple[Tested[Criterion], ...]]:
    """`signals` is None where a condition fails."""
    tests = conditions(given, policy)
    if signals and all_passed(tests):
        tests.append(at_most(Criterion.USUAL, signals.strangeness, policy.unusual))
        # Beside writers of another community, any two of the texts' community look like one person.
        tests.append(at_least(Criterion.COMMUNITY, signals.own_as_novel, policy.typical))
    if not (signals and all_passed(tests)):
        return PairOutcome.INCONCLUSIVE, Ratios.WITHHELD, tuple(tests)

    strength = [at_least(Criterion.RATIO, max(signals.ratio, 1 / signals.ratio), policy.least_ratio)]
    if signals.ratio >= 1:
        outcome = PairOutcome.ONE_HAND
        soundness = [
            at_least(Criterion.CLOSE, signals.own_as_far_apart, LEAST_AS_FAR_APART),
            at_least(Criterion.FORM, signals.by_form, policy.ratio_without_habit),
            at_least(Criterion.WORDING, signals.by_wording, 1),
        ]
        strength += [
            at_least(Criterion.ODDS, signals.unbounded_ratio / (given.texts - 1), policy.least_odds),
            at_most(Criterion.BEYOND_OTHERS, signals.others_as_alike, policy.false_naming_strict),
        ]
    else:
        outcome = PairOutcome.TWO_HANDS
        soundness = [
            at_most(Criterion.ONE_GENRE, given.across_genres, 0),
            at_most(Criterion.BOTH_DIFFER, max(signals.by_form, signals.by_wording), 1),
        ]
    if max(signals.ratio, 1 / signals.ratio) <= policy.held_ratio:
        soundness = []  # there is nothing to hold
    return (
        outcome if all_passed(soundness + strength) else PairOutcome.INCONCLUSIVE,
        Ratios.GIVEN if all_passed(soundness) else Ratios.HELD,
        (*tests, *soundness, *strength),
    )


def conditions(given: PairConditions, policy: Policy) -> list[Tested[Criterion]]:
    """Can there be a ratio at all?"""
    tests = [
        at_most(Criterion.NOT_COPIED, given.copied, policy.most_copied),
        at_most(Criterion.AS_TYPED, given.retyped, 0),
        at_least(Criterion.LENGTH, given.length, SHORTEST),
    ]
    if all_passed(tests):
        enough = Criterion.BOTH_GENRES if given.across_genres else Criterion.WRITERS
        tests.append(at_least(enough, given.writers, FEWEST_WRITERS))
    if given.cllr is not None:
        tests.append(at_most(Criterion.VALIDATED, given.cllr, policy.most_cllr))
    return tests
