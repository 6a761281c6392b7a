from math import log, sqrt

import numpy as np
import pytest
from scipy import sparse

from chatbio.features.weighting import GLOBAL_WEIGHTS, LOCAL_WEIGHTS, Weighting

COUNTS = sparse.csr_array(np.array([[2, 1, 4], [2, 3, 0]], np.float32))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("binary", [1, 1, 1, 1, 1]),
        ("frequency", [2, 1, 4, 2, 3]),
        ("log", [log(3), log(2), log(5), log(3), log(4)]),
        ("augnorm", [1 / 2, 1 / 4, 1, 2 / 3, 1]),
        ("sublinear", [1 + log(2), 1, 1 + log(4), 1 + log(2), 1 + log(3)]),
    ],
)
def test_local_weights(name, expected):
    assert LOCAL_WEIGHTS[name](COUNTS) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("binary", [1, 1, 1]),
        ("normal", [1 / sqrt(8), 1 / sqrt(10), 1 / 4]),
        ("idf", [1, 1, 1 + log(2)]),
        ("entropy", [0, 1 + (log(1 / 4) / 4 + 3 * log(3 / 4) / 4) / log(2), 1]),
        ("gfidf", [2, 2, 4]),
    ],
)
def test_global_weights(name, expected):
    assert GLOBAL_WEIGHTS[name](COUNTS) == pytest.approx(expected, abs=1e-6)


def test_a_weighted_text_has_unit_length_and_an_empty_one_stays_empty():
    texts = sparse.csr_array(np.array([[3, 0, 2], [0, 0, 0]], np.float32))
    weighted = Weighting.of(COUNTS, "frequency", "gfidf")(texts)
    np.testing.assert_allclose(weighted.toarray(), [[0.6, 0, 0.8], [0, 0, 0]], rtol=1e-6)
