"""The rule that turns a text's signals into a finding. Trials and questioned texts both go through it."""

from functools import lru_cache

from chatbio.decision import (
    Conditions,
    Criterion,
    Decision,
    Outcome,
    Policy,
    Ratios,
    Signals,
    Tested,
    all_passed,
    at_least,
    at_most,
)


def decide(conditions: Conditions, signals: Signals | None, policy: Policy) -> Decision:
    """`signals` is None where there are too few trials to measure them by, which fails a condition."""
    tests = list(_conditions(conditions, policy))
    if signals is None or not all_passed(tests):
        return Decision(Outcome.INCONCLUSIVE, Ratios.WITHHELD, tuple(tests))
    tests.append(at_most(Criterion.NOT_FOREIGN, signals.strangeness, policy.foreign))
    if not all_passed(tests):
        # Two very different hands together are like neither, and the analyst should hear of them.
        tests.append(at_least(Criterion.ONE_HAND, signals.outsiders_as_divided, policy.rare))
        return Decision(Outcome.INCONCLUSIVE, Ratios.WITHHELD, tuple(tests))

    open_set = conditions.open_set(policy)
    supported = signals.ratio >= policy.least_ratio and not signals.reference_ahead
    # If a test of soundness fails, the trials do not speak for this text, and its ratios are held.
    soundness = _likeness(signals, supported, policy)
    if open_set and signals.ratio < 1:
        outcome, strength = Outcome.NONE, _exclusion(signals, policy)
        if signals.ratio <= 1 / policy.least_ratio:
            soundness.append(at_most(Criterion.AGAINST_WITHOUT_HABIT, signals.highest_without_habit, 1))
    else:
        outcome = Outcome.CANDIDATE if open_set else Outcome.CONDITIONAL
        strength = _naming(conditions, signals, open_set, policy)
        if supported:
            soundness += _authorship(conditions, signals, open_set, policy)
    return Decision(
        outcome if all_passed(soundness + strength) else Outcome.INCONCLUSIVE,
        Ratios.GIVEN if all_passed(soundness) else Ratios.HELD,
        (*tests, *soundness, *strength),
    )


def can_calibrate(conditions: Conditions, policy: Policy) -> bool:
    return all_passed(_conditions(conditions, policy))


@lru_cache(maxsize=64)  # hundreds of trials share them
def _conditions(given: Conditions, policy: Policy) -> tuple[Tested[Criterion], ...]:
    """Can there be a ratio at all?"""
    rivals = policy.rivals_of_a_kind(given.writers)
    tests = [
        at_most(Criterion.NOT_COPIED, given.copied, policy.most_copied),
        at_least(Criterion.WRITERS, given.writers, policy.open_set_writers if given.candidates == 1 else 2),
        at_least(Criterion.GENRE, given.with_genre, rivals),
        at_least(Criterion.SCRIPT, given.with_script, rivals),
    ]
    if all_passed(tests):
        tests.append(at_least(Criterion.DOCUMENTS, given.with_documents, max((given.writers + 1) // 2, 2)))
    if all_passed(tests):
        tests.append(at_least(Criterion.TRIALS, given.trials, policy.fewest_trials))
    if given.cllr is not None:
        tests.append(at_most(Criterion.VALIDATED, given.cllr, policy.most_cllr))
    return tuple(tests)


def _likeness(signals: Signals, supported: bool, policy: Policy) -> list[Tested[Criterion]]:
    """Is it one person's text, of the kind that the trials were?"""
    by_subject = signals.subject_share >= policy.subject_decides
    # A text by none of the writers wavers between them, so only more than that shows a second hand.
    as_divided = signals.own_as_divided if supported else signals.outsiders_as_divided
    return [
        at_most(Criterion.USUAL, signals.strangeness, policy.unusual),
        at_least(Criterion.AT_HOME, signals.own_as_remote, policy.remote_by_subject if by_subject else policy.remote),
        at_least(Criterion.ONE_HAND, as_divided, policy.rare),
    ]


def _naming(given: Conditions, signals: Signals, open_set: bool, policy: Policy) -> list[Tested[Criterion]]:
    """Is the first place strong enough?"""
    tests = [
        at_most(Criterion.FIRST, signals.reference_ahead, 0),
        at_least(Criterion.RATIO, signals.ratio, policy.least_ratio),
        at_least(Criterion.ODDS, signals.unbounded_ratio / max(given.candidates - 1, 1), policy.least_odds),
    ]
    if open_set:
        tests.append(
            at_most(Criterion.BEYOND_OUTSIDERS, signals.outsiders_as_clear, _false_naming(given, signals, policy))
        )
    elif not given.closed_set:
        tests.append(at_least(Criterion.TYPICAL, signals.own_as_faint, policy.typical))
    return tests


def _authorship(given: Conditions, signals: Signals, open_set: bool, policy: Policy) -> list[Tested[Criterion]]:
    """Does it come from the whole text, and not from one habit, a few lines, a keyboard or a community?"""
    # Without the habit the match must still be among the clearest, or else have lost little.
    little_lost, stripped = (
        policy.habit_allowance * signals.outsiders_as_clear,
        signals.outsiders_as_clear_without_habit,
    )
    allowed = max(_false_naming(given, signals, policy) / 2, little_lost)
    # The wording must agree where much is lost, and where someone else typed the capitals and punctuation.
    must_agree = given.retyped or (open_set and stripped > little_lost)
    behind = policy.wording_behind if open_set else policy.rare
    return [
        *[at_most(Criterion.WITHOUT_HABIT, stripped, allowed)] * (open_set and allowed < 1),  # or it could not fail
        at_least(Criterion.RATIO_WITHOUT_HABIT, signals.ratio_without_habit, policy.ratio_without_habit),
        *[at_least(Criterion.AS_OWN, signals.candidate_as_faint, policy.as_own * given.doubt)] * bool(given.doubt),
        at_least(Criterion.THROUGHOUT, signals.own_as_thin, policy.rare),
        at_least(Criterion.WORDING, signals.own_as_far_behind, 1 if must_agree else behind),
        *[at_most(Criterion.TOGETHER, given.failed_together, 0)] * (given.one_of > 1),
    ]


def _exclusion(signals: Signals, policy: Policy) -> list[Tested[Criterion]]:
    """Does it speak against every candidate, and would each have been recognised?"""
    return [
        at_most(Criterion.NO_SECOND_ACCOUNT, signals.second_account, policy.second_account),
        at_most(Criterion.AGAINST_ALL, signals.ratio, 1 / policy.least_ratio),
        at_least(Criterion.ENOUGH_KNOWN, signals.least_known, policy.least_known),
    ]


def _false_naming(given: Conditions, signals: Signals, policy: Policy) -> float:
    strict = signals.subject_share >= policy.subject_decides or given.candidates >= policy.many_candidates
    return (policy.false_naming_strict if strict else policy.false_naming) / given.one_of
