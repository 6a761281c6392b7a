"""Whether a questioned text is enough like the trial texts for their error rates to hold for it.

A text in another language or genre, or in a manner that no known writer has, is strange to the whole gallery.
"""

import numpy as np

from chatbio.arrays import Floats
from chatbio.features.dictionary import most_frequent
from chatbio.features.matrices import TINY, dense, shares
from chatbio.methods.gallery import Gallery
from chatbio.methods.weights import NgramKind
from chatbio.text.corpus import SymbolView, Texts
from chatbio.text.views import CHARACTERS, OUTLINE, WORDING, WORDS

SURFACE_KINDS = (NgramKind(WORDING, 1), NgramKind(CHARACTERS, 3), NgramKind(OUTLINE, 3))
GALLERY_SAMPLE = 1_000_000  # characters of the gallery, which are enough to know its common n-grams
RAREST = 0.04  # of the gallery's n-grams, which all count as equally surprising
COMMONEST = 60  # words and signs
LEAST_DEVIATIONS = (0.05, 0.05, 0.05, 0.02, 0.25, 0.25)  # of each surface measure
COMMONEST_WORDS = 100


def strangeness(surface: Floats, trials: Floats) -> Floats:
    """How many deviations each text lies beyond the median trial, by its worst measure."""
    median, high, extreme = np.quantile(trials, [0.5, 0.84, 0.99], axis=0)
    # Where the known texts have oddities of their own, such as pasted code, as much is allowed of any text.
    deviation = np.maximum(np.maximum(high - median, (extreme - median) / 4), LEAST_DEVIATIONS)
    return np.asarray(((surface - median) / deviation).max(axis=1))


def surface(gallery: Gallery, texts: Texts) -> Floats:
    """How unusual each text is for a gallery, by several measures."""
    sample = gallery.occasions[0].take(slice(None, None, 1 + int(gallery.sizes.sum()) // GALLERY_SAMPLE))
    measures = [_surprise(sample, texts, kind) for kind in SURFACE_KINDS]
    # Surprise cannot notice what a text lacks, such as every article.
    measures.append(distances(gallery, texts, WORDS, COMMONEST).min(axis=1))
    is_break = np.array([label == "\n" for label in texts.corpus.symbols(CHARACTERS).labels], np.float32)
    line_length = np.log((1 + texts.sizes(CHARACTERS, 1)) / (1 + texts.sums(CHARACTERS, 1, is_break)))
    return np.column_stack([*measures, line_length, -line_length])


def _surprise(sample: Texts, texts: Texts, kind: NgramKind) -> Floats:
    """The mean over each text's n-grams. It has a ceiling, or one pasted or foreign line would make a text strange."""
    known = sample.totals(*kind)
    ascending = np.sort(known[known > 0])
    rare = ascending[np.searchsorted(np.cumsum(ascending), RAREST * known.sum())] if len(ascending) else 1
    surprises = np.log((known.sum() + 1) / np.maximum(known, rare))
    return np.asarray(texts.sums(*kind, surprises) / (texts.sizes(*kind) + TINY))


def distances(gallery: Gallery, texts: Texts, view: SymbolView, size: int) -> Floats:
    """Hellinger's distance from each text's rates of the commonest symbols to each writer's."""
    profiles, counts = gallery.profiles().counts(view, 1), texts.counts(view, 1)
    commonest = most_frequent(profiles, size)
    writers, own = (np.sqrt(dense(shares(each)[:, commonest])).astype(np.float64) for each in (profiles, counts))
    squares = -2 * own @ writers.T
    squares += np.square(writers).sum(axis=1)
    squares += np.square(own).sum(axis=1, keepdims=True)
    return np.asarray(np.sqrt(np.maximum(squares, 0, dtype=np.float32)))
