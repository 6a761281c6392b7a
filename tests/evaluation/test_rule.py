from dataclasses import fields, replace

import pytest

from chatbio.decision import POLICY, Conditions, Criterion, Outcome, Policy, Ratios, Signals
from chatbio.evaluation.rule import decide
from chatbio.presentation import criteria
from chatbio.presentation.policy import limits

OPEN = Conditions(20, 5, False, with_genre=20, with_script=20, with_documents=20, trials=100, cllr=0.2)
FEW = replace(OPEN, writers=2, candidates=2, with_genre=2, with_script=2, with_documents=2)
CLOSED = replace(OPEN, closed_set=True)
CLEAR = Signals(
    strangeness=0,
    own_as_remote=0.5,
    own_as_divided=1,
    outsiders_as_divided=1,
    reference_ahead=0,
    ratio=100,
    unbounded_ratio=1000,
    ratio_without_habit=100,
    highest_without_habit=100,
    subject_share=0.4,
    outsiders_as_clear=0.001,
    outsiders_as_clear_without_habit=0.001,
    own_as_faint=0.5,
    candidate_as_faint=0.5,
    own_as_thin=0.5,
    own_as_far_behind=1,
    least_known=1,
    second_account=0,
)
AGAINST = CLEAR._replace(ratio=0.01, unbounded_ratio=0.01, highest_without_habit=0.01, reference_ahead=3)
GIVEN, HELD, WITHHELD = Ratios


@pytest.mark.parametrize(
    ("conditions", "signals", "outcome"),
    [
        (OPEN, CLEAR, Outcome.CANDIDATE),
        (FEW, CLEAR, Outcome.CONDITIONAL),
        (CLOSED, CLEAR._replace(own_as_faint=0, outsiders_as_clear=1), Outcome.CONDITIONAL),
        (OPEN, CLEAR._replace(own_as_divided=None, own_as_thin=None), Outcome.CANDIDATE),
        (OPEN, CLEAR._replace(candidate_as_faint=0), Outcome.CANDIDATE),
        (replace(OPEN, doubt=0.15), CLEAR._replace(candidate_as_faint=0.1), Outcome.CANDIDATE),
        (OPEN, AGAINST, Outcome.NONE),
        (FEW, AGAINST, Outcome.INCONCLUSIVE),
    ],
)
def test_outcomes(conditions, signals, outcome):
    decision = decide(conditions, signals, POLICY)
    assert (decision.outcome, decision.ratios) == (outcome, GIVEN)


FAILURES = [
    (replace(OPEN, copied=0.6), CLEAR, Criterion.NOT_COPIED, WITHHELD),
    (replace(OPEN, writers=4, candidates=1), CLEAR, Criterion.WRITERS, WITHHELD),
    (replace(OPEN, with_genre=4), AGAINST, Criterion.GENRE, WITHHELD),
    (replace(FEW, with_script=1), CLEAR, Criterion.SCRIPT, WITHHELD),
    (replace(OPEN, with_documents=9), CLEAR, Criterion.DOCUMENTS, WITHHELD),
    (replace(OPEN, trials=9), CLEAR, Criterion.TRIALS, WITHHELD),
    (replace(OPEN, cllr=0.99), CLEAR, Criterion.VALIDATED, WITHHELD),
    (OPEN, CLEAR._replace(strangeness=8), Criterion.NOT_FOREIGN, WITHHELD),
    (OPEN, AGAINST._replace(strangeness=5), Criterion.USUAL, HELD),
    (OPEN, CLEAR._replace(own_as_remote=0.001), Criterion.AT_HOME, HELD),
    (OPEN, CLEAR._replace(own_as_remote=0.05, subject_share=0.9), Criterion.AT_HOME, HELD),
    (OPEN, CLEAR._replace(own_as_divided=0.01), Criterion.ONE_HAND, HELD),
    (OPEN, AGAINST._replace(outsiders_as_divided=0.01), Criterion.ONE_HAND, HELD),
    (OPEN, CLEAR._replace(reference_ahead=1), Criterion.FIRST, GIVEN),
    (FEW, CLEAR._replace(ratio=9), Criterion.RATIO, GIVEN),
    (replace(OPEN, writers=900, candidates=900, with_documents=900), CLEAR, Criterion.ODDS, GIVEN),
    (OPEN, CLEAR._replace(outsiders_as_clear=0.05), Criterion.BEYOND_OUTSIDERS, GIVEN),
    (OPEN, CLEAR._replace(outsiders_as_clear=0.025, subject_share=0.9), Criterion.BEYOND_OUTSIDERS, GIVEN),
    (
        replace(OPEN, writers=60, candidates=60, with_documents=60),
        CLEAR._replace(outsiders_as_clear=0.025),
        Criterion.BEYOND_OUTSIDERS,
        GIVEN,
    ),
    (replace(OPEN, one_of=30), CLEAR._replace(outsiders_as_clear=0.005), Criterion.BEYOND_OUTSIDERS, GIVEN),
    (FEW, CLEAR._replace(own_as_faint=0.05), Criterion.TYPICAL, GIVEN),
    (replace(OPEN, doubt=0.3), CLEAR._replace(candidate_as_faint=0.1), Criterion.AS_OWN, HELD),
    (OPEN, CLEAR._replace(outsiders_as_clear_without_habit=0.2), Criterion.WITHOUT_HABIT, HELD),
    (CLOSED, CLEAR._replace(ratio_without_habit=1), Criterion.RATIO_WITHOUT_HABIT, HELD),
    (replace(OPEN, one_of=2, failed_together=1), CLEAR, Criterion.TOGETHER, HELD),
    (OPEN, CLEAR._replace(own_as_thin=0.01), Criterion.THROUGHOUT, HELD),
    (OPEN, CLEAR._replace(own_as_far_behind=0.01), Criterion.WORDING, HELD),
    (OPEN, CLEAR._replace(own_as_far_behind=0.4, outsiders_as_clear_without_habit=0.012), Criterion.WORDING, HELD),
    (replace(OPEN, retyped=True), CLEAR._replace(own_as_far_behind=0.4), Criterion.WORDING, HELD),
    (OPEN, AGAINST._replace(ratio=0.2), Criterion.AGAINST_ALL, GIVEN),
    (OPEN, AGAINST._replace(highest_without_habit=2), Criterion.AGAINST_WITHOUT_HABIT, HELD),
    (OPEN, AGAINST._replace(least_known=0.1), Criterion.ENOUGH_KNOWN, GIVEN),
    (OPEN, AGAINST._replace(second_account=0.8), Criterion.NO_SECOND_ACCOUNT, GIVEN),
]


@pytest.mark.parametrize(("conditions", "signals", "criterion", "ratios"), FAILURES)
def test_one_failed_test_makes_it_inconclusive(conditions, signals, criterion, ratios):
    decision = decide(conditions, signals, POLICY)
    assert [test.criterion for test in decision.failed] == [criterion]
    assert (decision.outcome, decision.ratios) == (Outcome.INCONCLUSIVE, ratios)


def test_every_criterion_is_tried_and_worded_and_every_limit_is_printed():
    assert {criterion for _, _, criterion, _ in FAILURES} == set(Criterion) == set(criteria._CRITERIA)
    assert len(limits(POLICY)) == len(fields(Policy)) - 1
