import numpy as np
from scipy import sparse

from chatbio.features.dictionary import Dictionary, select
from chatbio.text.corpus import Corpus, Texts
from chatbio.text.views import CHARACTERS

# As shares, (.6 .3 .1 0 0) and (.5 .1 0 .4 0); the language profile is (.55 .2 .05 .2 0).
PROFILES = sparse.csr_array(np.array([[12, 6, 2, 0, 0], [5, 1, 0, 4, 0]], np.float32))


def test_gfr_takes_the_most_frequent_overall():
    assert select(PROFILES, "gfr", 2).tolist() == [0, 1]


def test_lfr_unites_each_writers_most_frequent():
    assert select(PROFILES, "lfr", 2).tolist() == [0, 1, 3]


def test_ldr_unites_each_writers_furthest_from_the_language():
    assert select(PROFILES, "ldr", 1).tolist() == [1, 3]


def test_an_ngram_of_the_questioned_text_alone_is_never_chosen():
    corpus = Corpus(["abab"], ["abzz"])
    known = Texts.of(corpus, corpus.breaks[:1], corpus.breaks[1:2] + 1)
    for ranking in ("gfr", "lfr", "ldr"):
        dictionary = Dictionary(CHARACTERS, 2, select(known.counts(CHARACTERS, 2), ranking, 100))
        labels = [corpus.label(CHARACTERS, 2, column) for column in dictionary.columns]
        counts = dictionary.counts(corpus.questioned).toarray()[0]
        assert dict(zip(labels, counts, strict=True)) == {"\na": 1, "ab": 1, "b\n": 0, "ba": 0}
