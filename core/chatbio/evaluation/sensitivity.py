"""The same question without the topic, and without what a keyboard supplies. It informs, and decides nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from chatbio.arrays import Floats
from chatbio.evaluation.stripping import TYPOGRAPHY
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress
from chatbio.results import Finding
from chatbio.text.arrays import code_points, spread
from chatbio.text.corpus import HOLE, Corpus, Texts
from chatbio.text.views import WORDS

TOPIC_FREE_WORDS = 150
# Typography, its plain forms, the first letter of a line or sentence, and a lone "i".
_KEYBOARD = re.compile(rf"""[{TYPOGRAPHY}]|\.{{3,}}|--+|['"`]|(?:^|(?<=[.!?] ))[^\W\d_]|\b[iI]\b""", re.MULTILINE)


def firsts_without_topic(method: Method, gallery: Gallery, progress: Progress) -> list[str]:
    """For each questioned text, the candidate who ranks first when the method learns and scores without topic words."""
    masked = without_topic(gallery)
    fitted = method.adapted(gallery).lightened().fit(masked, progress.part(0, 0.8))
    return _firsts(fitted.score(masked.corpus.questioned, progress.part(0.8, 1)), gallery)


def keyboard_checked(findings: Sequence[Finding], fitted: Method, gallery: Gallery) -> tuple[Finding, ...]:
    """The findings, each with the candidate who ranks first without the characters that a keyboard supplies."""
    firsts = _firsts(fitted.score(_without(_KEYBOARD, gallery.corpus.questioned)), gallery)
    return tuple(replace(f, first_without_keyboard=first) for f, first in zip(findings, firsts, strict=True))


def _firsts(scores: Floats, gallery: Gallery) -> list[str]:
    return [gallery.names[first] for first in scores[:, : gallery.candidates].argmax(axis=1).tolist()]


def without_topic(gallery: Gallery) -> Gallery:
    """The gallery and its questioned texts with each word masked, except those that are spread most evenly."""
    corpus = gallery.corpus
    words, counts = corpus.symbols(WORDS), gallery.profiles().counts(WORDS, 1)
    # The mean square root of the writers' rates is high only for a word that many of them use often.
    rates = counts.data / np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    spread_evenly = np.bincount(counts.indices, np.sqrt(rates), counts.shape[1])
    masked = np.array([label[0].isalnum() for label in words.labels])
    common = np.argsort(-spread_evenly * masked, kind="stable")[:TOPIC_FREE_WORDS]
    masked[common[spread_evenly[common] > 0]] = False
    initials = np.array([ord("0" if s[0].isdigit() else "X" if s[0].isupper() else "x") for s in words.labels])

    texts: list[str] = []
    for (start, end), block in zip(pairwise(corpus.cuts.tolist()), corpus.blocks(WORDS), strict=True):
        hidden = block.take(np.flatnonzero(masked[block.codes]))
        points = code_points(corpus.between(start, end)).copy()
        points[spread(hidden.starts - start, hidden.lengths.astype(np.int64))] = ord(HOLE)
        points[hidden.starts - start] = initials[hidden.codes]
        text = points.tobytes().decode("utf-32-le", "surrogatepass")
        first, last = np.searchsorted(corpus.breaks, [start, end])
        texts += [text[a + 1 : b] for a, b in pairwise((corpus.breaks[first : last + 1] - start).tolist())]
    known, questioned, bridge = texts[: corpus.known], texts[corpus.known : corpus.bridge], texts[corpus.bridge :]
    return gallery.on(Corpus(known, questioned, corpus.progress, corpus.language, corpus.annotations, bridge))


def _without(pattern: re.Pattern[str], texts: Texts) -> Texts:
    """The texts with a gap wherever the pattern is found."""
    edges, rows = [], []
    for start, end, row in zip(texts.starts.tolist(), texts.ends.tolist(), texts.rows.tolist(), strict=True):
        gaps = [start + edge for match in pattern.finditer(texts.corpus.between(start, end)) for edge in match.span()]
        edges += [start, *gaps, end]
        rows += [row] * (len(gaps) // 2 + 1)
    starts, ends = np.array(edges, np.int64).reshape(-1, 2).T
    return Texts(texts.corpus, starts, ends, np.array(rows, np.int64), len(texts))
