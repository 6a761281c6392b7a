from math import log, sqrt

import numpy as np
import pytest
from sklearn.feature_selection import SelectFdr

from chatbio.features.stylometry import FEATURES, discoveries, style_features
from chatbio.text.corpus import Corpus


def measured(text, **settings):
    return dict(zip(FEATURES, style_features(Corpus([], [text]).questioned, **settings)[0], strict=True))


def test_there_are_95_features():
    assert len(set(FEATURES)) == 95


def test_a_worked_example():
    # 52 characters, 31 letters, 8 words of which 6 differ.
    features = measured("An owl, an OWL! Émigrés understand it... 42 :) so :(")
    expected = {
        "letters / characters": 31 / 52,
        "capitals / characters": 5 / 52,
        "capitals / letters": 5 / 31,
        "digits / characters": 2 / 52,
        "letters of words / words": 31 / 8,
        "unique words / words": 6 / 8,
        "words used twice / words": 2 / 8,
        "2-letter words / words": 4 / 8,
        "2-letter words starting with a vowel / words": 3 / 8,
        "unique 2-letter words / words": 3 / 8,
        "unique 2-letter words starting with a vowel / words": 2 / 8,
        "10-letter words / words": 1 / 8,
        "15-letter words / words": 0,
        "short words / words": 6 / 8,
        "unique short words starting with a vowel / words": 3 / 8,
        "middle-sized words starting with a vowel / words": 1 / 8,
        "unique long words / words": 1 / 8,
        "Guiraud's R": 6 / sqrt(8),
        "Dugast's U": log(8) ** 2 / (log(8) - log(6)),
        "Brunet's W": 8 ** (6**-0.172),
        "Herdan's C": log(6) / log(8),
        "punctuation / words": 9 / 8,
        "marks #?&%!$ / characters": 1 / 52,
        "marks ,;:\\'/* / words": 3 / 8,
        "ellipses / characters": 1 / 52,
        "positive emoticons / words": 1 / 8,
        "negative emoticons / characters": 1 / 52,
    }
    assert {name: features[name] for name in expected} == pytest.approx(expected, rel=1e-5)


def test_links_and_labels_are_not_emoticons():
    features = measured("see https://a.b Note:Dont PS:Soon 12:30")
    assert features["positive emoticons / words"] == features["negative emoticons / words"] == 0


def test_the_vowels_can_be_chosen():
    assert measured("yr wy", vowels="wy")["short words starting with a vowel / words"] == 1


def test_selection_agrees_with_scikit_learn():
    chance, writers = np.random.default_rng(0), np.repeat(np.arange(3), [10, 20, 15])
    features = (chance.normal(size=(45, 40)) + np.outer(writers, np.linspace(0, 1, 40))).astype(np.float32)
    kept = discoveries(features, writers, 0.05)
    assert 0 < len(kept) < 40
    assert kept.tolist() == SelectFdr(alpha=0.05).fit(features, writers).get_support(indices=True).tolist()
