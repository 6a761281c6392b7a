"""The same question without the topic, and without what a keyboard supplies. It informs, and decides nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from chatbio.arrays import Flags, Floats, Integers
from chatbio.evaluation.stripping import TYPOGRAPHY
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.methods.weights import NgramKind
from chatbio.progress import Progress
from chatbio.results import Finding
from chatbio.text.arrays import code_points, spread
from chatbio.text.corpus import HOLE, Corpus, SymbolView, Texts
from chatbio.text.ngrams import Ngrams
from chatbio.text.symbols import Symbols
from chatbio.text.views import OUTLINE, PUNCTUATION, WORDS, relabelled

TOPIC_FREE_WORDS = 150
_WITHOUT_WORDS = OUTLINE, PUNCTUATION
# Typography, its plain forms, the first letter of a line or sentence, and a lone "i".
_KEYBOARD = re.compile(rf"""[{TYPOGRAPHY}]|\.{{3,}}|--+|['"`]|(?:^|(?<=[.!?] ))[^\W\d_]|\b[iI]\b""", re.MULTILINE)


def firsts_without_topic(method: Method, gallery: Gallery, progress: Progress) -> list[str]:
    """For each questioned text, the candidate who ranks first when the method learns and scores without topic words."""
    lightened = method.lightened()
    masked = without_topic(gallery, [kind for kind in lightened.ngram_kinds if kind.view in _WITHOUT_WORDS])
    fitted = lightened.fit(masked, progress.part(0, 0.8))
    return _firsts(fitted.score(masked.corpus.questioned, progress.part(0.8, 1)), gallery)


def keyboard_checked(findings: Sequence[Finding], fitted: Method, gallery: Gallery) -> tuple[Finding, ...]:
    """The findings, each with the candidate who ranks first without the characters that a keyboard supplies."""
    firsts = _firsts(fitted.score(_without(_KEYBOARD, gallery.corpus.questioned)), gallery)
    return tuple(replace(f, first_without_keyboard=first) for f, first in zip(findings, firsts, strict=True))


def _firsts(scores: Floats, gallery: Gallery) -> list[str]:
    return [gallery.names[first] for first in scores[:, : gallery.candidates].argmax(axis=1).tolist()]


def without_topic(gallery: Gallery, alike: Sequence[NgramKind] = ()) -> Gallery:
    """The gallery and its questioned texts with each word masked, except those that are spread most evenly."""
    labels, counts = gallery.corpus.symbols(WORDS).labels, gallery.profiles().counts(WORDS, 1)
    # The mean square root of the writers' rates is high only for a word that many of them use often.
    rates = counts.data / np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    spread_evenly = np.bincount(counts.indices, np.sqrt(rates), counts.shape[1])
    masked = np.array([label[0].isalnum() for label in labels])
    common = np.argsort(-spread_evenly * masked, kind="stable")[:TOPIC_FREE_WORDS]
    masked[common[spread_evenly[common] > 0]] = False
    return gallery.on(_MaskedCorpus(gallery.corpus, masked), alike)


class _MaskedCorpus(Corpus):
    """A corpus in which some words are each a single x, X or 0. The views that show no words are the whole one's."""

    def __init__(self, whole: Corpus, masked: Flags) -> None:
        words = whole.symbols(WORDS)
        initials = ["0" if label[0].isdigit() else "X" if label[0].isupper() else "x" for label in words.labels]
        texts = _masked_texts(whole, masked, code_points("".join(initials)))
        known, questioned, bridge = texts[: whole.known], texts[whole.known : whole.bridge], texts[whole.bridge :]
        super().__init__(known, questioned, whole.progress, whole.language, whole.annotations, bridge)
        choices = zip(initials, words.labels, masked.tolist(), strict=True)
        self._symbols[WORDS] = relabelled(words, (initial if hidden else label for initial, label, hidden in choices))
        self._whole = whole

    def symbols(self, view: SymbolView) -> Symbols:
        return self._whole.symbols(view) if view in _WITHOUT_WORDS else super().symbols(view)

    def ngrams(self, view: SymbolView, n: int) -> Ngrams:
        return self._whole.ngrams(view, n) if view in _WITHOUT_WORDS else super().ngrams(view, n)


def _masked_texts(corpus: Corpus, masked: Flags, initials: Integers) -> list[str]:
    texts: list[str] = []
    for (start, end), block in zip(pairwise(corpus.cuts.tolist()), corpus.blocks(WORDS), strict=True):
        hidden = block.take(np.flatnonzero(masked.take(block.codes)))
        points = code_points(corpus.between(start, end)).copy()
        points[spread(hidden.starts - start, hidden.lengths.astype(np.int64))] = ord(HOLE)
        points[hidden.starts - start] = initials.take(hidden.codes)
        text = points.tobytes().decode("utf-32-le", "surrogatepass")
        first, last = np.searchsorted(corpus.breaks, [start, end])
        texts += [text[a + 1 : b] for a, b in pairwise((corpus.breaks[first : last + 1] - start).tolist())]
    return texts


def _without(pattern: re.Pattern[str], texts: Texts) -> Texts:
    """The texts with a gap wherever the pattern is found."""
    edges, rows = [], []
    for start, end, row in zip(texts.starts.tolist(), texts.ends.tolist(), texts.rows.tolist(), strict=True):
        gaps = [start + edge for match in pattern.finditer(texts.corpus.between(start, end)) for edge in match.span()]
        edges += [start, *gaps, end]
        rows += [row] * (len(gaps) // 2 + 1)
    starts, ends = np.array(edges, np.int64).reshape(-1, 2).T
    return Texts(texts.corpus, starts, ends, np.array(rows, np.int64), len(texts))
