"""Unmasking."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.features.annotation import LOWER_CASE
from chatbio.features.matrices import TINY
from chatbio.methods.base import Contribution, setting
from chatbio.methods.classifiers.base import contrast
from chatbio.methods.common import BlockMethod
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import slices
from chatbio.text.corpus import Texts

CHUNKS = (10, 30)  # of a questioned text, at least and at most
KNOWN_CHUNKS = (10, 40)  # of each writer
SHORTEST_CHUNK = 25  # words
UNMASKING_RIDGE = 1.0  # as a share of a chunk's mean square length
WRITERS = 32  # unmasked at a time


@dataclass(kw_only=True, eq=False)
class Unmasking(BlockMethod):
    """The score is minus the mean, over the rounds, of how well held-out chunks are told apart.

    That is their margin, as the accuracy of so few chunks often ties. The classifier is a least-squares support vector
    machine, whose held-out values have a closed form. A text too short to cut into chunks scores 0 for every writer.
    """

    name = "unmasking"
    title = "Unmasking"
    summary = (
        "Cuts the questioned text and a writer's known text into pieces, and learns to tell the two kinds apart by "
        "their commonest words. It removes the most telling words and tries again, several times. Texts by one "
        "person soon become hard to tell apart. It needs long texts, and says nothing of one under 250 words."
    )
    citation = (
        "M. Koppel and J. Schler, Authorship verification as a one-class classification problem, "
        "Proceedings of ICML, 2004."
    )

    size: int = setting(250, "How many of the two texts' most frequent words are used", within=(10, 2000))
    chunk: int = setting(500, "Words in a piece; fewer where a text would not fill ten", within=(SHORTEST_CHUNK, 5000))
    rounds: int = setting(10, "How often the texts are told apart", within=(1, 50))
    removed: int = setting(3, "The most telling words that each side loses in a round", within=(1, 50))

    words_: list[Integers] = field(init=False, repr=False)  # of each writer, in order
    fewest_words_: int = field(init=False, repr=False)

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        self.words_ = _words(gallery.profiles())
        self.fewest_words_ = min(map(len, self.words_))
        progress.report(1)
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        scores = np.zeros((len(texts), len(self.words_)), np.float32)
        for (row, words), step in progress.each(list(enumerate(_words(texts)))):
            if (chunks := self._questioned_chunks(words)) is None:
                continue
            for part in slices(len(self.words_), WRITERS):
                step.check()
                rates = np.stack([self._compared(chunks, known)[1] for known in self.words_[part]])
                scores[row, part] = -unmask(rates, len(chunks), self.rounds, self.removed).mean(axis=1)
        return scores

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        """A word speaks against a writer as far as its rate tells the text from theirs."""
        words = _words(text)[0]
        if (chunks := self._questioned_chunks(words)) is None:
            return []
        used = np.unique(words)
        weights = np.zeros(len(used), np.float32)
        for known, share in zip(self.words_, contrast(len(self.words_), writer), strict=True):
            vocabulary, rates = self._compared(chunks, known)
            gaps = rates[: len(chunks)].mean(axis=0) - rates[len(chunks) :].mean(axis=0)
            _, here, there = np.intersect1d(used, vocabulary, return_indices=True)
            weights[here] -= share * gaps[there] ** 2
        return [Contribution(LOWER_CASE, 1, used, weights)]

    def _questioned_chunks(self, words: Integers) -> Integers | None:
        length = min(self.chunk, len(words) // CHUNKS[0])
        return _chunks(words, min(len(words) // length, CHUNKS[1]), length) if length >= SHORTEST_CHUNK else None

    def _compared(self, chunks: Integers, known: Integers) -> tuple[Integers, Floats]:
        """The words with the highest mean rate on the two sides, and the roots of their rates in each chunk."""
        # As many for every writer, because more chunks are easier to learn from.
        count = int(np.clip(self.fewest_words_ // chunks.shape[1], *KNOWN_CHUNKS))
        theirs = _chunks(known, count, min(chunks.shape[1], len(known) // count))
        words, firsts, columns = np.unique(np.append(chunks, theirs), return_index=True, return_inverse=True)
        lengths = np.repeat([chunks.shape[1], theirs.shape[1]], [len(chunks), count])
        rows = np.repeat(np.arange(len(lengths)), lengths)
        merit = np.bincount(columns, np.where(rows < len(chunks), 1 / chunks.size, 1 / max(theirs.size, 1)))
        kept = np.lexsort((firsts, -merit))[: self.size]
        place = np.full(len(words), self.size)
        place[kept] = np.arange(len(kept))
        counts = np.bincount(rows * (self.size + 1) + place[columns], minlength=len(lengths) * (self.size + 1))
        roots = np.sqrt(counts.reshape(len(lengths), -1)[:, :-1] / np.maximum(lengths, 1)[:, None])
        return words[kept], roots - roots.mean(axis=0)


def _words(texts: Texts) -> list[Integers]:
    positions, rows = texts.positions(LOWER_CASE, 1)
    codes = texts.corpus.symbols(LOWER_CASE).codes[positions]
    return np.split(codes, np.searchsorted(rows, np.arange(1, len(texts) + 1)))[:-1]


def _chunks(words: Integers, count: int, length: int) -> Integers:
    """Runs of words that do not overlap, evenly spread. A row is a chunk."""
    return np.asarray(words[np.arange(count)[:, None] * (len(words) // count) + np.arange(length)])


def unmask(rates: Floats, questioned: int, rounds: int, removed: int) -> Floats:
    """Each pair's mean margin in each round. `rates` is pairs by chunks by words, the questioned chunks first."""
    rates, pairs = rates.copy(), np.arange(len(rates))[:, None]
    sides = np.where(np.arange(rates.shape[1]) < questioned, 1.0, -1.0)
    weights = np.where(sides > 0, 0.5 / questioned, 0.5 / (len(sides) - questioned))
    curves = np.empty((len(rates), rounds))
    for turn in range(rounds):
        duals, held_out = _least_squares(rates, sides, weights)
        curves[:, turn] = (held_out * sides) @ weights
        order = np.argsort((duals[:, None] @ rates)[:, 0], axis=1)
        rates[pairs, :, np.hstack([order[:, :removed], order[:, -removed:]])] = 0
    return curves


def _least_squares(rates: Floats, sides: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The dual weights of each pair's machine, and each chunk's value under the machine that never saw it."""
    products = rates @ rates.transpose(0, 2, 1)
    scales = np.maximum(products.trace(axis1=1, axis2=2) / len(sides), TINY)
    inverses = np.linalg.inv(products / scales[:, None, None] + 1 + np.diag(UNMASKING_RIDGE / len(sides) / weights))
    duals = inverses @ sides
    return duals, sides - duals / inverses.diagonal(axis1=1, axis2=2)
