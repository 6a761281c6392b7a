"""How alike two texts are beside the known writers' texts. No text is measured by anything of its own writer's."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import combinations

import numpy as np
from scipy import sparse

from chatbio.arrays import Flags, Floats, Integers
from chatbio.evaluation.pair_trials import Pieces
from chatbio.evaluation.resemblance import strangeness, surface
from chatbio.features.matrices import TINY, column_sums, dense, directions, pooled, presence, row_sums
from chatbio.fitness.vocabulary import LINE_SLACK
from chatbio.methods.gallery import Gallery
from chatbio.model import Material, Message, QuestionedText, Writer
from chatbio.progress import Progress
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS, OUTLINE, PATTERNS, PUNCTUATION, WORDING
from chatbio.text.words import count_words

FORM = ((OUTLINE, 4), (OUTLINE, 2), (PUNCTUATION, 4))
WORDING_KIND = (WORDING, 1)
PAIR_NGRAM_KINDS = (
    *FORM,
    (CHARACTERS, 4),
    (CHARACTERS, 3),
    (CHARACTERS, 1),
    (PATTERNS, 2),
    (PATTERNS, 1),
    WORDING_KIND,
)
WRITER_GROUPS = 5  # of writers; each two groups are held out together, so that every pair of writers is
FEWEST_USERS, USERS = 3, 0.15  # a number and a share of the writers; a rarer n-gram tells of the subject
LEAST_DEVIATION = 0.05
NEAREST_QUANTILE = 0.9  # the quantile of a text's likeness to the known texts that counts as nothing


@dataclass(frozen=True, eq=False)
class PairMeasurements:
    """A value for each two texts, the known pieces first."""

    score: Floats
    form: Floats
    wording: Floats
    distance: Floats  # which does not depend on where the known writers lie
    novelty: Floats  # the share of the two texts' words that no other writer uses
    lines: Floats  # the logarithm of their words a line


def groups_of(authors: Integers) -> Integers:
    return authors % WRITER_GROUPS


def measure(pieces: Pieces, questioned: Sequence[str], progress: Progress) -> tuple[PairMeasurements, Floats]:
    """The measures of every pair, and how strange each text is. Each is a mean over the folds that hold it out."""
    gallery = Gallery.of(Material(writers_of(pieces), tuple(QuestionedText("", (Message(t),)) for t in questioned)))
    breaks, known = gallery.corpus.breaks, len(pieces.texts)
    texts = Texts.of(gallery.corpus, breaks[:-1], breaks[1:] + 1)
    counts = [texts.counts(*kind) for kind in PAIR_NGRAM_KINDS]
    sums = np.zeros((len(fields(PairMeasurements)) - 1, len(texts), len(texts)), np.float32)
    folds, surfaces = np.zeros(sums.shape[1:], np.float32), []
    for groups, _ in progress.each(list(combinations(range(WRITER_GROUPS), 2))):
        fitted = np.append(~np.isin(groups_of(pieces.authors), groups), np.zeros(len(questioned), bool))
        held_out = np.ix_(~fitted, ~fitted)
        for total, values in zip(sums, _fold(counts, fitted, pieces.authors[fitted[:known]]), strict=True):
            total[held_out] += values
        folds[held_out] += 1
    for group, _ in Progress(cancelled=progress.cancelled).each(range(WRITER_GROUPS)):
        rows = np.append(groups_of(pieces.authors) == group, np.ones(len(questioned), bool))
        others = gallery.take(groups_of(gallery.authors) != group)
        surfaces.append((rows, surface(others, texts.take(np.flatnonzero(rows)))))
    usual = np.zeros((len(texts), surfaces[0][1].shape[1]))
    for rows, values in surfaces:
        usual[rows] += values
    usual[known:] /= WRITER_GROUPS
    # Each genre has its own usual texts.
    strange = np.column_stack([strangeness(usual, usual[:known][side]) for side in (pieces.first, pieces.second)])
    lines = np.log([count_words(text) / (text.count("\n") + 1) + LINE_SLACK for text in (*pieces.texts, *questioned)])
    score, form, wording, distance, novelty = sums / folds
    return PairMeasurements(score, form, wording, distance, novelty, (lines + lines[:, None]) / 2), strange


def writers_of(pieces: Pieces) -> tuple[Writer, ...]:
    own = (np.flatnonzero(pieces.authors == author).tolist() for author in np.unique(pieces.authors))
    return tuple(Writer(str(rows[0]), tuple(Message(pieces.texts[row]) for row in rows)) for rows in own)


def _fold(counts: list[sparse.csr_array], fitted: Flags, authors: Integers) -> list[Floats]:
    """The fitted fields of `PairMeasurements` for the texts outside the fitted ones, which are by these authors."""
    cosines, distances, novelty = {}, [], np.zeros(0)
    for kind, matrix in zip(PAIR_NGRAM_KINDS, counts, strict=True):
        users = column_sums(presence(pooled(matrix[np.flatnonzero(fitted)], authors)))
        common = np.flatnonzero(users >= max(FEWEST_USERS, USERS * len(np.unique(authors))))
        points = np.log1p(dense(matrix[:, common]))
        points = (points - points[fitted].mean(axis=0)) / np.sqrt(points[fitted].std(axis=0) + LEAST_DEVIATION)
        unit = directions(points)
        cosines[kind] = unit[~fitted] @ unit.T
        if kind in FORM:
            products = points[~fitted] @ points[~fitted].T
            squares = products.diagonal() + products.diagonal()[:, None] - 2 * products
            distances.append(squares / (np.square(points[fitted]).sum(axis=1).mean() + TINY))
        if kind == WORDING_KIND:
            words = presence(matrix[np.flatnonzero(~fitted)])
            novelty = words @ (users == 0) / np.maximum(row_sums(words), 1)
    scores = (
        _beyond(np.sum([cosines[k] for k in kinds], axis=0), fitted)
        for kinds in (PAIR_NGRAM_KINDS, FORM, [WORDING_KIND])
    )
    return [*scores, np.mean(distances, axis=0), (novelty + novelty[:, None]) / 2]


def _beyond(likeness: Floats, fitted: Flags) -> Floats:
    """By how many deviations two texts are more alike than each is to the nearer of the known texts."""
    known = likeness[:, fitted]
    nearest, spread = np.quantile(known, NEAREST_QUANTILE, axis=1, keepdims=True), known.std(axis=1, keepdims=True)
    scores = (likeness[:, ~fitted] - nearest) / (spread + 1e-6)
    return np.asarray((scores + scores.T) / 2)
