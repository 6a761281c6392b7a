"""A text as sentences of grammar: function words and punctuation, with the topic masked."""

from functools import cache

import numpy as np
from scipy import sparse

from chatbio.arrays import Integers
from chatbio.text.corpus import Corpus, SymbolView, Texts
from chatbio.text.symbols import Symbols
from chatbio.text.views import masked_beyond

START, END = 0, 1
_STOPS = frozenset(".!?…؟।")
_WIDE_STOPS = frozenset("。！？")  # no space follows these


@cache
def padded_sentences(common_words: int, order: int) -> SymbolView:
    """Masked tokens, with `order` − 1 start symbols before each sentence and an end symbol after it.

    A sentence ends at a line break, or at a stop with a space after it.
    """

    def read(corpus: Corpus) -> Symbols:
        tokens = masked_beyond(common_words)(corpus)
        breaks, stops, wide = (
            np.array([label in kind for label in tokens.labels])[tokens.codes] for kind in ({"\n"}, _STOPS, _WIDE_STOPS)
        )
        spaced = np.append(tokens.starts[1:] > (tokens.starts + tokens.lengths)[:-1], True)
        last = (np.append(breaks[1:], True) | (stops & spaced) | wide)[~breaks]
        first = np.roll(last, 1)
        # The added symbols take the offset of the token beside them, so a stretch holds both or neither.
        repeats = 1 + first * (order - 1) + last
        places = np.cumsum(repeats) - 1 - last
        codes = np.full(repeats.sum(), START, np.int32)
        codes[places], codes[places[last] + 1] = tokens.codes[~breaks].astype(np.int32) + 2, END
        starts, lengths = (np.repeat(values[~breaks], repeats) for values in (tokens.starts, tokens.lengths))
        return Symbols(codes, starts, lengths, ["⟨start⟩", "⟨end⟩", *tokens.labels])

    return SymbolView("sentence patterns", read)


def sentence_counts(texts: Texts, view: SymbolView, order: int) -> tuple[sparse.csr_array, Integers]:
    """A row for each sentence with the n-grams that end in its tokens or its end, and the text that it is in."""
    codes, ngrams = texts.corpus.symbols(view).codes, texts.corpus.ngrams(view, order)
    positions, rows = texts.positions(view, order)
    predicted = codes[positions + order - 1] != START
    positions, rows = positions[predicted], rows[predicted]
    # Padding or the edge of a stretch leaves a gap before the first n-gram of each sentence.
    firsts = np.flatnonzero(np.diff(positions, prepend=-2) != 1)
    pointers = np.append(firsts, len(positions)).astype(np.int32)
    structure = (np.ones(len(positions), np.float32), ngrams.at(positions).astype(np.int32), pointers)
    return sparse.csr_array(structure, shape=(len(firsts), ngrams.size)), rows[firsts]
