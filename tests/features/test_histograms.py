from math import exp

import numpy as np
import pytest

from chatbio.features.dictionary import Dictionary
from chatbio.features.histograms import kernel, local_histograms
from chatbio.text.corpus import Corpus
from chatbio.text.views import CHARACTERS


@pytest.mark.parametrize("centre", [0, 0.3, 1])
def test_the_kernel_encloses_an_area_of_one(centre):
    places = np.linspace(0, 1, 1001)
    assert np.trapezoid(kernel(places, centre, 0.2), places) == pytest.approx(1, abs=1e-4)


def test_each_histogram_favours_what_is_near_its_centre():
    texts = Corpus([], ["ab", "bb", "c"]).questioned
    histograms = local_histograms(texts, Dictionary(CHARACTERS, 1, np.array([1, 2])), 2, 0.25)
    # With its two line breaks, "ab" has a at 3/8 and b at 5/8. The centres are at 1/4 and 3/4.
    near = exp(-(0.5**2) / 2) / (exp(-(0.5**2) / 2) + exp(-(1.5**2) / 2))
    expected = [[near, 1 - near, 1 - near, near], [0, 1, 0, 1], [0, 0, 0, 0]]
    np.testing.assert_allclose(histograms.toarray(), expected, rtol=1e-5)
