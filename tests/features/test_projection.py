import numpy as np
import pytest
from scipy import sparse
from sklearn.decomposition import PCA, TruncatedSVD

from chatbio.features.projection import project, spanned
from chatbio.progress import SILENT

_chance = np.random.default_rng(0)
SOURCES = _chance.laplace(size=(3, 2000))
TEXTS = (_chance.normal(size=(60, 3)) * [3, 2, 1]) @ SOURCES + 0.05 * _chance.normal(size=(60, 2000))


def vectors(texts):
    return sparse.csr_array(texts.astype(np.float32))


@pytest.mark.parametrize("rows", [6, 60], ids=["exact", "randomised"])
def test_lsa_projects_on_the_right_singular_vectors(rows):
    left, values, _ = np.linalg.svd(TEXTS[:rows], full_matrices=False)
    projection = project(vectors(TEXTS[:rows]), "lsa", 3, False, 0)
    np.testing.assert_allclose(projection.singular_values, values[:3], rtol=1e-3)
    np.testing.assert_allclose(abs(projection(vectors(TEXTS[:rows]))), abs(left * values)[:, :3], atol=0.05)


def test_pca_agrees_with_scikit_learn_on_texts_that_hold_the_mean_alike():
    centred = TEXTS - TEXTS.mean(axis=0)
    texts = np.column_stack([centred, np.full(len(centred), 50)])
    projection = project(vectors(texts), "pca", 3, False, 0)
    np.testing.assert_allclose(abs(projection(vectors(texts))), abs(PCA(3).fit_transform(texts)), atol=0.05)


def test_lsa_agrees_with_scikit_learn():
    expected = TruncatedSVD(3, random_state=0).fit_transform(TEXTS)
    np.testing.assert_allclose(abs(project(vectors(TEXTS), "lsa", 3, False, 0).known), abs(expected), atol=0.05)


def test_pca_with_the_whole_mean_agrees_with_scikit_learn_on_any_text():
    texts, others = abs(TEXTS[:40]), abs(TEXTS[40:]) / 3
    projection = project(vectors(texts), "pca", 3, False, 0, whole_mean=True)
    np.testing.assert_allclose(abs(projection(vectors(others))), abs(PCA(3).fit(texts).transform(others)), atol=0.05)


def test_pca_puts_any_multiple_of_the_mean_text_at_the_origin():
    texts = abs(TEXTS)
    projection = project(vectors(texts), "pca", 3, False, 0)
    np.testing.assert_allclose(projection(vectors(np.outer([1, 0.1], texts.mean(axis=0)))), 0, atol=1e-3)


@pytest.mark.parametrize("kind", ["lsa", "ica"])
def test_whitening_evens_the_spread(kind):
    points = project(vectors(TEXTS), kind, 3, True, 0)(vectors(TEXTS))
    np.testing.assert_allclose(np.linalg.norm(points, axis=0), 1, rtol=1e-3)


def test_ica_recovers_the_sources():
    mixed = _chance.normal(size=(60, 3)) @ SOURCES
    axes = project(vectors(mixed), "ica", 3, False, 0)(vectors(np.eye(2000)))
    assert (abs(np.corrcoef(SOURCES, axes.T)[:3, 3:]).max(axis=1) > 0.99).all()


def test_there_are_no_more_components_than_the_texts_span():
    assert project(vectors(TEXTS[:4]), "pca", 100, True, 0)(vectors(TEXTS)).shape == (60, 3)


def test_common_and_rare_terms_are_projected_alike():
    texts = _chance.poisson(2 / np.arange(1, 301), (80, 300))
    projection = project(vectors(texts), "lsa", 80, False, 0)
    points = projection(vectors(texts))
    np.testing.assert_allclose(points @ points.T, texts @ texts.T, atol=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_the_axes_point_the_same_way_whatever_the_rounding(seed):
    order = np.random.default_rng(seed).permutation(6)
    for points in (lambda rows: project(rows, "lsa", 3, False, 0).known, lambda rows: spanned(rows, SILENT)[0]):
        np.testing.assert_allclose(points(vectors(TEXTS[order])), points(vectors(TEXTS[:6]))[order], atol=0.05)
