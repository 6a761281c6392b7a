import numpy as np
import pytest
from scipy import sparse

from chatbio.features import matrices
from chatbio.progress import SILENT

_chance = np.random.default_rng(0)
# Columns run from nearly full to empty.
COUNTS = _chance.poisson(2 / np.arange(1, 301) ** 1.2, (80, 300)).astype(np.float32)
SPARSE = sparse.csr_array(COUNTS)


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(matrices, "BLOCK_CELLS", 400)


def test_gram_is_the_product_with_the_transpose():
    np.testing.assert_array_equal(matrices.gram(SPARSE), COUNTS @ COUNTS.T)
    parts = [SPARSE[:, :3].tocsc(), SPARSE[:, 3:3].tocsc(), SPARSE[:, 3:].tocsc()]
    np.testing.assert_array_equal(matrices.gram_of_parts(parts, SILENT), COUNTS @ COUNTS.T)


def test_shared_sums_combine_every_pair_of_rows():
    sums = matrices.shared_sums(SPARSE, SPARSE[:7].T.tocsr(), np.minimum, SILENT)
    np.testing.assert_array_equal(sums, np.minimum(COUNTS[:, None], COUNTS[:7]).sum(axis=2))


def test_moments_count_the_zeros():
    np.testing.assert_allclose(matrices.moments(SPARSE), [COUNTS.mean(axis=0), COUNTS.std(axis=0, ddof=1)], rtol=1e-5)


def test_top_keeps_the_largest_and_the_earlier_of_equals():
    rows = sparse.csr_array(np.array([[1, 2, 1, 5, 2], [0, 7, 0, 0, 0]], np.float32))
    assert matrices.top(rows, 2).toarray().tolist() == [[0, 2, 0, 5, 0], [0, 7, 0, 0, 0]]


@pytest.mark.parametrize("pivots", [1, 7, 80, 100])
def test_a_positive_system_is_solved_as_numpy_solves_it(pivots, monkeypatch):
    monkeypatch.setattr(matrices, "PIVOTS", pivots)
    system, targets = COUNTS @ COUNTS.T + np.eye(80, dtype=np.float32), COUNTS[:, :5]
    expected = np.linalg.solve(system, targets)
    np.testing.assert_allclose(matrices.solve_positive(system, targets), expected, atol=1e-5)
