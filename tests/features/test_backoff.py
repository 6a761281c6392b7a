"""The language models, against their definitions written out one symbol at a time."""

from collections import Counter
from math import log

import numpy as np
import pytest

from chatbio.features.backoff import Smoothing, fit_models
from chatbio.features.sentences import padded_sentences, sentence_counts
from chatbio.progress import SILENT
from chatbio.text.corpus import Corpus, Texts
from chatbio.text.views import CHARACTERS

KNOWN = ["abracadabra cabra", "barbara cabbar"]
ORDER = 3
KNESER_NEY, PPM = Smoothing(0.75, kneser_ney=True), Smoothing(0.5, kneser_ney=False)
ALPHABET = sorted({*"".join(KNOWN), "\n", "?"})  # ? stands for everything unseen


def probability(known, smoothing, context, symbol):
    counts = Counter(f"\n{known}\n"[i : i + ORDER] for i in range(len(known) + 3 - ORDER))
    for _ in range(ORDER - 1 - len(context)):
        counts = Counter(ngram[1:] for ngram in (counts if smoothing.kneser_ney else counts.elements()))

    def below(symbol):
        return probability(known, smoothing, context[1:], symbol) if context else 1 / len(ALPHABET)

    followers = {ngram[-1]: count for ngram, count in counts.items() if ngram[:-1] == context}
    if not followers:
        return below(symbol)
    own = max(followers.get(symbol, 0) - smoothing.discount, 0) / sum(followers.values())
    escape = smoothing.discount * len(followers) / sum(followers.values())
    if smoothing.kneser_ney:
        return own + escape * below(symbol)
    return own or escape * below(symbol) / (1 - sum(map(below, followers)))


def log_likelihoods(smoothing, texts):
    corpus = Corpus(KNOWN, texts)
    counts = Texts.of(corpus, corpus.breaks[:2], corpus.breaks[1:3] + 1).counts(CHARACTERS, ORDER)
    models = fit_models(counts, corpus, CHARACTERS, ORDER, smoothing, SILENT)
    without_breaks = Texts.of(corpus, corpus.questioned.starts + 1, corpus.questioned.ends - 1)
    return models.log_likelihoods(without_breaks, SILENT)[0]


@pytest.mark.parametrize("smoothing", [KNESER_NEY, PPM])
def test_a_text_has_the_product_of_its_symbols_probabilities(smoothing):
    text = "cabra? abba dra"
    expected = [
        sum(log(probability(known, smoothing, text[max(i - ORDER + 1, 0) : i], text[i])) for i in range(len(text)))
        for known in KNOWN
    ]
    assert log_likelihoods(smoothing, [text])[0] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("smoothing", [KNESER_NEY, PPM])
@pytest.mark.parametrize("context", ["ab", "ra", "db", "??"])
def test_the_probabilities_after_a_context_add_up_to_one(smoothing, context):
    alone, *continued = log_likelihoods(smoothing, [context, *(context + symbol for symbol in ALPHABET)])
    assert np.exp(continued - alone).sum(axis=0) == pytest.approx([1, 1], rel=1e-4)


def test_escape_method_d_by_hand():
    # In the first text "ra" is followed by c, a space and the line break, once each: (1 − ½) / 3.
    alone, continued = log_likelihoods(PPM, ["ra", "rac"])[:, 0]
    assert np.exp(continued - alone) == pytest.approx(1 / 6, rel=1e-5)


def test_sentences_are_masked_and_padded():
    corpus = Corpus(["the the the . . ."], ["the Cat sat. the 3.5\n\nthe"])
    view = padded_sentences(2, 3)
    counts, rows = sentence_counts(corpus.questioned, view, 3)
    assert rows.tolist() == [0, 0, 0]
    assert [corpus.label(view, 3, column) for column in counts.indices[: counts.indptr[1]]] == [
        "⟨start⟩ ⟨start⟩ the",
        "⟨start⟩ the ⟨Word⟩",
        "the ⟨Word⟩ ⟨word⟩",
        "⟨Word⟩ ⟨word⟩ .",
        "⟨word⟩ . ⟨end⟩",
    ]
    assert np.diff(counts.indptr).tolist() == [5, 5, 2]
