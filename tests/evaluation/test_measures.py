import math

import numpy as np
import pytest
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from chatbio.evaluation import measures
from chatbio.evaluation.calibration import Pairs, regress, sharpness
from chatbio.model import ENFSI_SCALE


def normal_trials(seed, size=400, distance=2.0):
    """Scores whose true natural log ratio is distance * score."""
    chance = np.random.default_rng(seed)
    same = np.arange(3 * size) < size
    return chance.normal(np.where(same, distance / 2, -distance / 2)), same


def test_ranks_and_cmc_count_a_tie_against_the_method():
    scores = np.array([[3.0, 2, 1], [1, 1, 0], [0, 1, 2], [0, 5, 1]])
    ranks = measures.ranks(scores, np.array([0, 0, 0, 1]))
    assert ranks.tolist() == [1, 2, 3, 1]
    assert measures.cmc(ranks, 3).tolist() == [0.5, 0.75, 1]


def test_log_loss_of_a_worked_example():
    scores = np.log([[6.0, 2], [1, 1]])
    assert measures.log_loss(scores, np.array([0, 1])) == pytest.approx(-(math.log(0.75) + math.log(0.5)) / 2)


def test_macro_f1_agrees_with_scikit_learn():
    truth, said = np.random.default_rng(0).integers(5, size=(2, 60))
    assert measures.macro_f1(truth, said) == pytest.approx(f1_score(truth, said, average="macro"))


def test_wilson_interval_of_eight_in_ten():
    found = measures.rate(np.arange(10) < 8, writers=10)
    assert (found.value, found.low, found.high) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)


def test_an_interval_counts_the_writers_also_where_no_error_occurred():
    assert measures.rate(np.arange(100) < 80, writers=10).low == pytest.approx(0.4902, abs=1e-4)
    # With no error, Wilson's upper end is z² / (n + z²).
    assert measures.rate(np.zeros(300, bool), writers=6).high == pytest.approx(1.96**2 / (6 + 1.96**2), abs=1e-4)


def test_cllr_of_worked_examples():
    same = np.array([True, False, False])
    assert measures.cllr(np.zeros(3), same) == pytest.approx(1)
    expected = (math.log2(1.1) + (math.log2(1.01) + math.log2(11)) / 2) / 2
    assert measures.cllr(np.array([1.0, -2, 1]), same) == pytest.approx(expected)


def test_the_reach_of_cllr_is_that_of_its_resampled_values():
    ratios, same = normal_trials(0)
    resamples = np.random.default_rng(0).exponential(size=(30, len(same)))
    spread = np.std([measures.cllr(ratios, same, weights) for weights in resamples])
    assert measures.cllr_reach(ratios, same, resamples) == pytest.approx(1.96 * spread, rel=1e-3)


def test_cllr_min_is_nothing_for_separated_scores_and_one_for_equal_ones():
    same = np.array([False, False, True])
    assert measures.cllr_min(np.array([0.0, 1, 2]), same) == 0
    assert measures.cllr_min(np.zeros(3), same) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(3))
def test_cllr_min_is_the_cost_after_isotonic_regression(seed):
    scores, same = normal_trials(seed)
    scores = scores.round(1)
    shares = IsotonicRegression().fit_transform(scores, same, sample_weight=measures.balanced(same))
    shares = np.clip(shares, 1e-12, 1 - 1e-12)
    least = measures.cllr_min(scores, same)
    assert least == pytest.approx(measures.cllr(np.log10(shares / (1 - shares)), same), abs=1e-6)
    assert least == pytest.approx(measures.cllr_min(np.exp(scores), same))
    assert least <= measures.cllr(scores, same)


def test_regression_gives_the_log_ratio_whatever_the_share_of_each_kind():
    scores, same = normal_trials(0, size=4000)
    pairs = Pairs(np.column_stack([np.ones(len(same)), scores]), same, np.ones(len(same)), np.arange(len(same)))
    found = regress(pairs, pairs.weights[None], np.zeros(2))[0]
    plain = LogisticRegression(class_weight="balanced", C=1e6).fit(scores[:, None], same)
    assert found == pytest.approx([plain.intercept_[0], plain.coef_[0, 0]], abs=0.01)
    assert found == pytest.approx([0, 2], abs=0.1)


def test_sharpness_recovers_the_factor_that_made_the_answers():
    chance = np.random.default_rng(0)
    scores = chance.normal(size=(3000, 6))
    truth = (3 * scores + chance.gumbel(size=scores.shape)).argmax(axis=1)
    assert sharpness(scores, truth) == pytest.approx(3, rel=0.08)


@pytest.mark.parametrize(
    ("ratio", "words"), [(1.5, "no support"), (10, "moderate support"), (1 / 500, "moderately strong support")]
)
def test_the_verbal_scale_is_the_same_both_ways(ratio, words):
    assert ENFSI_SCALE.words(math.log10(ratio)) == words
