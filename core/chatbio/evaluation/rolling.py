"""Rolling attribution: who is closest along a text, and where its writer changes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.evaluation.changes import PIECES_EACH_SIDE, change_threshold, find_changes, leader, standardised
from chatbio.evaluation.loop import Round, play
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.model import QuestionedText
from chatbio.progress import Progress
from chatbio.results import Timeline, WriterChange
from chatbio.text.corpus import HOLE, Corpus, Texts

# Eighty characters that count, and on to the end of the line if that is near, else of the word.
_PIECE = re.compile(rf"(?:{HOLE}*+[^{HOLE}]){{80}}(?:[^\n]{{0,120}}\n|\S{{0,40}}\s?)")
WINDOW_PIECES = 8  # pieces
WINDOWS = 400
TRIAL_WRITERS = 60
TRIAL_PIECES = 24_000


def roll(
    method: Method, gallery: Gallery, questioned: Sequence[QuestionedText], progress: Progress
) -> tuple[Timeline, ...]:
    """`method` is fitted on the gallery, and `questioned` holds the original texts of the gallery's corpus."""
    threshold = cache(partial(change_threshold, _single_writers(method, gallery, progress.part(0, 0.7))))
    corpus, names = gallery.corpus, (*gallery.names[: gallery.candidates], *[None] * len(gallery.writers))
    extents = list(zip(questioned, corpus.questioned.starts.tolist(), corpus.questioned.ends.tolist(), strict=True))
    timelines = []
    for (text, start, end), _ in progress.part(0.7, 1).each(extents):
        edges = _edges(corpus, start, end)
        scores = standardised(method.score(_stretches(corpus, edges[:-1], edges[1:])))
        # Lengths are rounded up to a power of two, so that texts can share their trials.
        least = threshold(1 << (len(scores) - 1).bit_length())
        cuts, tested = find_changes(scores, least), len(scores) >= 2 * PIECES_EACH_SIDE and least < np.inf
        leaders = [names[leader(scores[first:last])] for first, last in pairwise([0, *cuts, len(scores)])]
        offsets, original = edges - (start + 1), text.text
        changes = (
            WriterChange(offset, original.count("\n", 0, offset), before, after)
            for offset, (before, after) in zip(offsets[cuts].tolist(), pairwise(leaders), strict=True)
        )
        first, last = _windows(len(scores))
        curves = method.score(_stretches(corpus, edges[first], edges[last]))[:, : gallery.candidates]
        ends = np.minimum(offsets[last], len(original))
        timelines.append(Timeline(text.name, offsets[first], ends, curves, tuple(changes), tested))
    return tuple(timelines)


def _edges(corpus: Corpus, start: int, end: int, most: int | None = None) -> Integers:
    """Where the pieces of a stretch begin, and where the last ends. A short remainder joins the last piece."""
    edges = [start + 1]
    while most is None or len(edges) <= most:
        piece = _PIECE.match(corpus.text, edges[-1], end)
        if piece is None:
            return np.array([*edges[: max(len(edges) - 1, 1)], end])
        edges.append(piece.end())
    return np.array(edges)


def _stretches(corpus: Corpus, starts: Integers, ends: Integers) -> Texts:
    """With the character before each, since how a line starts is telling."""
    return Texts.of(corpus, starts - 1, ends)


def _windows(pieces: int) -> tuple[Integers, Integers]:
    length = max(min(WINDOW_PIECES, pieces // 4), pieces // (WINDOWS // 4), 1)
    first = np.unique(np.linspace(0, pieces - length, WINDOWS).round().astype(np.int64))
    return first, first + length


def _single_writers(method: Method, gallery: Gallery, progress: Progress) -> list[Floats]:
    """The scores along each half of the known writers' texts, by the method fitted on the other halves."""
    bounds = np.searchsorted(gallery.authors, np.arange(len(gallery.writers) + 1))
    middles = (bounds[:-1] + bounds[1:]) // 2
    early = np.arange(len(gallery.authors)) < middles[gallery.authors]
    divisible = np.flatnonzero(np.diff(bounds) > 1)
    writers = np.random.default_rng(method.seed).permutation(divisible)[:TRIAL_WRITERS].tolist()
    if not writers:
        return []

    def along(firsts: Integers, lasts: Integers, fitted: Method, step: Progress) -> list[Floats]:
        sequences = []
        for writer, _ in step.each(writers):
            start, end = int(gallery.starts[firsts[writer]]), int(gallery.ends[lasts[writer] - 1])
            edges = _edges(gallery.corpus, start, end, TRIAL_PIECES // (2 * len(writers)))
            scores = fitted.score(_stretches(gallery.corpus, edges[:-1], edges[1:]))
            # Without the writer's own column the text is an outsider's, in which false changes are likeliest.
            sequences.append(np.delete(scores, writer, axis=1) if len(gallery.writers) > 2 else scores)
        return sequences

    untested = ~np.isin(gallery.authors, writers)
    rounds = [
        Round(partial(gallery.take, ~held_out | untested), lambda _: replace(method), partial(along, firsts, lasts))
        for held_out, firsts, lasts in ((early, bounds[:-1], middles), (~early, middles, bounds[1:]))
    ]
    return [sequence for half in play(rounds, progress) for sequence in half]
