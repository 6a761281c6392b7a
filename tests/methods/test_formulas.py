"""Each method's score against a worked example. With word 1-grams, a text also has two line breaks."""

from math import log, log2, log10, sqrt

import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from chatbio.errors import SettingError
from chatbio.methods import create_method
from chatbio.methods.dirichlet import fit_dirichlet
from chatbio.methods.gallery import Gallery
from chatbio.methods.presets import IBA_PRESETS, PBA_PRESETS
from chatbio.methods.unmasking import UNMASKING_RIDGE, unmask
from chatbio.model import Material, Message, MethodChoice, Writer
from chatbio.text.corpus import HOLE
from material import lines, make_material, make_questioned

WORDS = {"unit": "words", "n": 1}
# Counts of (line break, a, b, c, d): 2 5 3 0 0 and 2 1 0 7 0, and in the questioned text 2 4 1 0 3.
KNOWN, QUESTIONED = ["a a a a a b b b", "a c c c c c c c"], "a a a a b d d d"


def gallery_of(known, questioned):
    writers = tuple(Writer(str(i), tuple(map(Message, text.split("\n")))) for i, text in enumerate(known))
    return Gallery.of(Material(writers, (make_questioned("Q", [questioned]),)))


def adapted(name, gallery, **settings):
    return create_method(MethodChoice(name, settings)).adapted(gallery)


def scores(name, known=KNOWN, questioned=QUESTIONED, **settings):
    gallery = gallery_of(known, questioned)
    return adapted(name, gallery, **settings).fit(gallery).score(gallery.corpus.questioned)[0]


def cosine(x, y):
    return np.dot(x, y) / np.linalg.norm(x) / np.linalg.norm(y)


def test_pba_of_two_writers_is_the_plain_cosine():
    found = scores("pba", local_weight="frequency", global_weight="binary", **WORDS)
    assert found == pytest.approx([27 / sqrt(21 * 38), 8 / sqrt(21 * 54)])


def test_scap():
    # The questioned profile is a, d and the line break; both writers have a and the line break.
    assert scores("scap", size=3, **WORDS) == pytest.approx([2 / 3, 2 / 3])
    assert scores("scap", size=2, **WORDS) == pytest.approx([1 / 2, 0])


def test_cng():
    # For each writer, two n-grams are in one profile only, the line breaks agree, and a differs.
    distances = np.array([8 + (2 * 0.1 / 0.9) ** 2, 8 + (2 * 0.3 / 0.5) ** 2])
    assert scores("cng", size=3, **WORDS) == pytest.approx(1 - distances / 24)


def test_cng_does_not_favour_a_writer_with_little_text():
    known = ["\n".join(lines(0, 200)), "ok then"]
    assert scores("cng", known, " ".join(lines(0, 5, seed=1)), size=3000).argmax() == 0


def test_rlp():
    # The language is .2 .3 .15 .35 0. The two most distinctive are d and a in the questioned text,
    # a and b for the first writer, and c and a for the second.
    # Outside a profile a frequency counts all the same: the questioned text has b, and neither writer has d.
    first = cosine([0.1, -0.05, 0.3], [0.2, 0.15, 0])  # a, b, d
    second = cosine([0.1, -0.35, 0.3], [-0.2, 0.35, 0])  # a, c, d
    assert scores("rlp", size=2, **WORDS) == pytest.approx([first, second], abs=1e-5)


def test_rlp_is_the_cosine_of_the_full_recentred_frequencies_over_both_profiles():
    gallery = Gallery.of(make_material(3, 40))
    method, texts = adapted("rlp", gallery, n=2, size=25).fit(gallery), gallery.corpus.questioned
    known, asked = (method.frequencies(each).toarray() for each in (gallery.profiles(), texts))

    def profile(rates):
        return np.argsort(-abs(rates - known.mean(axis=0)) * (rates > 0), kind="stable")[:25]

    def expected(x, y):
        both = np.union1d(profile(x), profile(y))
        return cosine((x - known.mean(axis=0))[both], (y - known.mean(axis=0))[both])

    np.testing.assert_allclose(method.score(texts), [[expected(x, y) for y in known] for x in asked], atol=1e-4)


def test_dirichlet_is_the_ratio_of_the_text_s_probability_with_and_without_the_writer_s_counts():
    gallery = Gallery.of(make_material(4, 40))
    method, texts = adapted("dirichlet", gallery, size=50).fit(gallery), gallery.corpus.questioned
    x = method.dictionary_.counts(texts).toarray()[0].astype(int)
    given, alone = (stats.dirichlet_multinomial.logpmf(x, method.alphas_ + y, x.sum()) for y in (method.counts_.T, 0))
    np.testing.assert_allclose(method.score(texts)[0], (given - alone) / log(10), atol=1e-3)


def test_the_dirichlet_prior_is_recovered_from_writers_drawn_from_it():
    chance, alphas = np.random.default_rng(0), np.array([8, 3, 1, 0.5])
    counts = chance.multinomial(100, chance.dirichlet(alphas, 2000))
    np.testing.assert_allclose(fit_dirichlet(sparse.csr_array(counts.astype(np.float32))), alphas, rtol=0.1)


def test_unmasking_s_margins_are_those_of_ridge_regressions_that_leave_a_chunk_out():
    rates, sides = np.random.default_rng(0).normal(size=(12, 20)), np.repeat([1, -1], 6)
    features = np.column_stack([rates / np.sqrt((rates**2).sum(axis=1).mean()), np.ones(12)])
    held_out = cross_val_predict(Ridge(UNMASKING_RIDGE, fit_intercept=False), features, sides, cv=LeaveOneOut())
    assert unmask(rates[None], 6, 1, 1)[0, 0] == pytest.approx(np.mean(held_out * sides))


def test_unmasking_wears_down_a_shallow_difference_and_not_a_deep_one():
    rates, sides = np.random.default_rng(0).normal(size=(2, 40, 100)), np.repeat([1, -1], 20)[:, None]
    rates[0, :, :6] += 3 * sides * np.resize([1, -1], 6)
    rates[1] += 0.75 * sides * np.resize([1, -1], 100)
    shallow, deep = unmask(rates, 20, 4, 3)
    assert min(shallow[0], deep[0], deep[-1]) > 0.7 and shallow[1:].max() < 0.2


def test_unmasking_says_nothing_of_a_short_text():
    assert scores("unmasking", [" ".join(lines(w, 100)) for w in range(2)], " ".join(lines(0, 20, 1))).tolist() == [
        0,
        0,
    ]


def test_nb():
    expected = [2 * log(3 / 14) + 4 * log(a / 14) + log(b / 14) for a, b in ((6, 4), (2, 1))]
    assert scores("nb", smoothing=1, **WORDS) == pytest.approx(expected)


@pytest.mark.parametrize("variant", ["burrows", "cosine", "eder"])
def test_delta(variant):
    # In order of frequency c, a and b, as the line break does not vary. Two texts lie 1/√2 deviations from their mean.
    text = np.array([-0.35 / 0.7, 0.1 / 0.4, -0.05 / 0.3]) * sqrt(2)
    writers = np.array([[-1, 1, 1], [1, -1, -1]]) / sqrt(2)
    distances = {
        "burrows": abs(text - writers).mean(axis=1),
        "cosine": [1 - cosine(text, writer) for writer in writers],
        "eder": abs(text - writers) @ [4 / 3, 3 / 3, 2 / 3],
    }
    assert -scores("delta", variant=variant) == pytest.approx(distances[variant], rel=1e-5)


def test_tracing():
    assert scores("tracing", **WORDS) == pytest.approx([3 / 4, 2 / 4])


def test_tracing_samples_the_longer_writer_down():
    # Half of the second text misses a word used once half the time, and the two line breaks a quarter of the time.
    known = ["a b", "a c d e f g"]
    assert scores("tracing", known, "a c", **WORDS) == pytest.approx([2 / 3, (0.75 + 0.5 + 0.5) / 3])
    assert scores("tracing", known, "a c", equalise=False, **WORDS) == pytest.approx([2 / 3, 1])


@pytest.mark.parametrize(("variant", "expected"), [("rank", [1, 1 / 2]), ("general", [1, 0])])
def test_impostors_of_a_copy(variant, expected):
    known = [" ".join(lines(writer, 8)) for writer in range(2)]
    assert scores("impostors", known, known[0], variant=variant) == pytest.approx(expected)


@pytest.mark.parametrize(("variant", "expected"), [("rank", 1 / 2), ("general", 0)])
def test_impostors_that_tie_do_not_win(variant, expected):
    text = " ".join(lines(0, 8))
    assert scores("impostors", [text, text], text, variant=variant) == pytest.approx([expected] * 2)


def test_ppm():
    # The alphabet is the line break, a, b and one for the rest. Each writer has the break and their letter twice.
    seen, unseen = 1.5 / 4, (2 / 8) / 2
    own, other = -log2(seen), -(2 * log2(seen) + 2 * log2(unseen)) / 4
    assert scores("ppm", ["aa", "bb"], "aa", order=0, equalise=False) == pytest.approx([-own, -other])
    assert scores("ppm", ["aa", "bb"], "aa", order=0) == pytest.approx([other - own, 0], abs=1e-6)


def test_lambdag():
    # Each writer is the other's only reference. The symbols are a, b, the end and one for the rest.
    seen, unseen = 0.25 / 2 + 0.75 / 4, 0.75 / 4  # with no context
    own = (0.25 + 0.75 * seen) ** 2  # a after the start, and the end after a
    other = 0.75 * unseen * seen  # the other writer has never seen a as a context
    assert scores("lambdag", ["a", "b"], "a", order=2) == pytest.approx(np.array([1, -1]) * log10(own / other))


def test_stylometry_is_not_moved_by_length_or_by_masked_stretches():
    known = ["\n".join(lines(writer, 100)) for writer in range(2)]
    piece = "ab ab cde! " * 44
    for longer in (f"{piece}\n" * 3, piece + HOLE * 2000):
        assert scores("stylometry", known, longer) == pytest.approx(scores("stylometry", known, piece), abs=0.05)


GALLERY = Gallery.of(make_material(messages=40))


def test_a_preset_fills_only_the_automatic_settings():
    iba = adapted("iba", GALLERY, preset="C10", size=100)
    assert (iba.n, iba.size, iba.ranking, iba.projection, iba.classifier) == (6, 100, "lfr", "none", "mlp")


@pytest.mark.parametrize(("name", "presets"), [("pba", PBA_PRESETS), ("iba", IBA_PRESETS)])
def test_a_preset_is_the_same_as_typing_its_settings(name, presets):
    for preset, settings in presets.items():
        chosen, typed = adapted(name, GALLERY, preset=preset), adapted(name, GALLERY, **settings)
        assert vars(chosen) == vars(typed) | {"preset": preset}


def test_pba_projects_from_five_writers_up():
    projections = [adapted("pba", GALLERY.take(GALLERY.authors < count), preset="copa").projection for count in (4, 5)]
    assert projections == ["none", "pca"]


def test_multinomial_naive_bayes_refuses_a_projection():
    with pytest.raises(SettingError, match="bernoulli"):
        adapted("iba", GALLERY, classifier="multinomial", projection="lsa")
