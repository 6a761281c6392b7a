"""The formulas of docs/methods.md, worked by hand and by other means."""

from dataclasses import replace
from math import exp, log

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from chatbio.methods.fusion import Fusion, discriminative
from chatbio.methods.gallery import Gallery
from chatbio.methods.preferences import Preferences
from chatbio.methods.weights import NgramKind, standardised
from chatbio.model import Material, Message, Writer
from chatbio.progress import SILENT
from chatbio.text.views import WORDS
from material import lines, make_material, make_questioned


def test_a_preference_weight_worked_by_hand():
    # Each message is an occasion. "u" is Ann's on both of hers, and occurs three times in all.
    writers = Writer("Ann", (Message("u u ok"), Message("u ok"))), Writer("Bob", (Message("you ok"), Message("you ok")))
    gallery = Gallery.of(Material(writers))
    table = Preferences.of(NgramKind(WORDS, 1), *gallery.documents()).table
    usual, at_random = (2 + 0.5) / 2, 4 * (1 - exp(-3 / 4))
    trust = min((2 + 1) / (at_random + 1), 1) ** 1.5 * (usual / (usual + 0.02)) ** 0.3
    exposure = 2  # both writers have the mean amount
    weights = table.common[table.rows[gallery.corpus.symbols(WORDS).labels.index("u")]]
    anns = trust * log(1 + 2 / (0.2 * usual**0.9 * exposure))
    assert weights == pytest.approx([anns, 0, (anns / 2) ** 2, 1], rel=1e-5)  # with their variance
    assert weights[0] == pytest.approx(1.534, abs=1e-4)


def test_standardising_leans_on_the_expected_spread_among_few_writers():
    scores, _ = standardised([np.array([[3.0, 0, 0]]), np.array([[3.0, 0, 0]])], np.float32(2.4))
    # Centred, the sums are 4, -2 and -2, and the deviation is the root of (24 + 10 × 2.4) / (2 + 10).
    assert scores[0] == pytest.approx([2, -1, -1])


@pytest.mark.parametrize(("wanted", "instances"), [(0, 8), (1 / 6, 6), (1 / 2, 4)])
def test_a_fold_keeps_the_length_of_the_instances_unless_they_would_be_too_few(wanted, instances, monkeypatch):
    monkeypatch.setattr(discriminative, "INSTANCES_BY_WRITERS", {2: 4, 3: 8})
    fold = Gallery.of(make_material(3, 300))
    size = fold.sizes.sum()
    assert discriminative.instance_length(fold, wanted * size) == pytest.approx(size / instances)


def test_the_regression_is_ridge_regression_without_the_shared_direction(monkeypatch):
    kind = NgramKind(WORDS, 1)
    monkeypatch.setattr(discriminative, "DICTIONARY", {kind: 1000})
    gallery = Gallery.of(make_material(3, 150))
    table = discriminative.Discriminative.of(gallery, 0, SILENT).kinds[kind].weights

    instances, authors = gallery.instances(500)
    counts = instances.counts(*kind).toarray()
    users = (counts > 0).sum(axis=0)
    counts, users = counts[:, users > 1], users[users > 1]
    idf = np.sqrt(1 + np.log((1 + len(counts)) / (1 + users)))
    rows = np.where(counts, 1 + np.log(np.maximum(counts, 1)), 0) * idf
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    mean = rows.mean(axis=0)
    gain = (1 - mean @ mean) ** -0.5
    rows = gain * (rows - np.outer(rows @ mean, mean) / (mean @ mean))
    targets = np.eye(3)[authors]
    targets = (targets - targets.mean(axis=0)) / targets.sum(axis=0) ** 0.35
    expected = gain * Ridge(alpha=0.3, fit_intercept=False).fit(rows, targets).coef_.T
    np.testing.assert_allclose(table / idf[:, None], expected, atol=2e-3)


def test_a_writer_to_whom_other_peoples_texts_are_drawn_is_held_back():
    material = make_material(11, 100)
    mixture = Writer("Mimic", tuple(Message(text) for writer in range(2) for text in lines(writer, 50, "mimic")))
    asked = tuple(make_questioned(f"Q{n}", lines(n, 10, "asked")) for n in range(2))
    gallery = Gallery.of(Material((*material.writers, mixture), asked))
    fusion = Fusion(generative_share=1.0).fit(gallery)
    levelled = fusion.score(gallery.corpus.questioned)[:, -1].mean()
    fusion.generative_ = replace(fusion.generative_, scales=np.ones(12), shifts=np.zeros(12))
    assert levelled < fusion.score(gallery.corpus.questioned)[:, -1].mean() - 0.2


def test_a_regression_without_a_share_is_not_fitted_and_changes_no_score():
    gallery = Gallery.of(make_material(4, 40))
    fitted, alone = (Fusion(generative_share=share).fit(gallery) for share in (0.5, 1.0))
    fitted.generative_share, texts = 1.0, gallery.corpus.questioned
    assert alone.discriminative_ is None
    np.testing.assert_array_equal(alone.score(texts), fitted.score(texts))


@pytest.mark.parametrize(("share", "lightened"), [(0.5, 0.5), (0.77, 0.77), (0.8, 1)])
def test_a_check_leaves_out_only_a_regression_that_has_little_to_say(share, lightened):
    assert Fusion(generative_share=share).lightened().generative_share == lightened


@pytest.mark.parametrize("writers", [3, 110])
@pytest.mark.parametrize("share", [0, 0.05, 0.9, 1])
def test_a_cut_text_scores_as_it_would_alone(writers, share):
    material = make_material(writers, 20)
    asked = tuple(make_questioned(f"Q{n}", lines(n, 10, "asked")) for n in range(3))
    gallery = Gallery.of(replace(material, questioned=asked))
    fusion, whole = Fusion(generative_share=0.5).fit(gallery), gallery.corpus.questioned
    kept = replace(whole, ends=whole.starts + (share * whole.lengths).astype(int))
    scores, left = fusion.score_twice(whole, lambda _: kept)
    np.testing.assert_array_equal(scores, fusion.score(whole))
    np.testing.assert_allclose(left, fusion.score(kept), atol=1e-3)
