import numpy as np
import pytest
from scipy import stats

from chatbio.evaluation.significance import baselines, mcnemar, paired_t


def outcomes(both, first_only, second_only, neither):
    counts = [both, first_only, second_only, neither]
    return np.repeat([True, True, False, False], counts), np.repeat([True, False, True, False], counts)


def test_mcnemar_with_many_disagreements_is_chi_squared_with_one_degree_of_freedom():
    assert mcnemar(*outcomes(101, 30, 15, 33)) == pytest.approx(stats.chi2.sf((15 - 1) ** 2 / 45, 1))


def test_mcnemar_with_few_disagreements_is_exact():
    assert mcnemar(*outcomes(50, 1, 7, 2)) == pytest.approx(2 * (1 + 8) / 256)
    assert mcnemar(*outcomes(50, 0, 0, 2)) == 1


def test_the_paired_t_test_allows_for_the_overlap_of_folds():
    first, second = np.array([0.8, 0.9, 0.7, 0.85, 0.9]), np.array([0.7, 0.85, 0.7, 0.7, 0.8])
    # Over five folds the variance grows by (1/5 + 1/4) / (1/5), which is 1.5 squared.
    assert paired_t(first, second) == pytest.approx(2 * stats.t.sf(stats.ttest_rel(first, second).statistic / 1.5, 4))
    assert paired_t(first, first) == 1


def test_the_baselines_are_the_sum_of_squared_shares_and_the_largest_share():
    assert baselines(np.array([0, 0, 1, 2])) == (0.375, 0.5)
