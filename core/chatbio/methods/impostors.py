"""The general and the rank-based impostors methods."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import (
    TINY,
    dense,
    gram,
    pooled,
    row_blocks,
    shared_sums,
    shared_terms,
    shares,
    unit_rows,
)
from chatbio.methods.base import Contribution, setting
from chatbio.methods.classifiers.base import contrast
from chatbio.methods.common import SHORTEST_INSTANCE, evidence, filled
from chatbio.methods.gallery import Gallery
from chatbio.methods.vectors import VectorMethod
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import run_starts
from chatbio.text.corpus import Texts

# The n-grams are dealt into this many random lots, and a round takes half the lots. Each text is then compared
# with each known text once, and not once a round.
LOTS = 20
KNOWN_TEXTS = 40  # few writers have their text divided, so that there are about this many
NEAREST_IMPOSTORS = 300  # impostors of a known text in the rank-based variant,
DRAWN = 30  # and how many of them meet it in a round


@dataclass(kw_only=True, eq=False)
class Impostors(VectorMethod):
    """The impostors of a writer are all the other writers. Similarity is Σ min / Σ max."""

    name = "impostors"
    title = "Impostors"
    summary = (
        "Holds many line-ups, each with a random half of the features and a random choice of other people's "
        "texts, and records how a writer's known text ranks among them for likeness to the questioned text. "
        "A true writer should stay ahead whichever features are used."
    )
    citation = (
        "M. Koppel and Y. Winter, Determining if two documents are written by the same author, Journal of the "
        "Association for Information Science and Technology 65(1), 178–187, 2014. General: M. Kestemont, J. Stover, "
        "M. Koppel, F. Karsdorp and W. Daelemans, Authenticating the writings of Julius Caesar, Expert Systems with "
        "Applications 63, 86–96, 2016. Rank-based: N. Potha and E. Stamatatos, An improved impostors method for "
        "authorship verification, Lecture Notes in Computer Science 10456, 138–144, 2017."
    )

    variant: str = setting(
        "rank", "Score by the mean of 1/rank, or by the share of rounds won (general)", choices=("rank", "general")
    )
    rounds: int = setting(None, "Line-ups, each with new features and impostors", within=(1, 1000))

    writers_: Integers = field(init=False, repr=False)  # of each known text, ascending
    lots_: Integers = field(init=False, repr=False)  # of each n-gram
    index_: sparse.csr_array = field(init=False, repr=False)  # n-grams by lots and known texts
    totals_: Floats = field(init=False, repr=False)  # lots by known texts
    halves_: Floats = field(init=False, repr=False)  # rounds by lots
    line_ups_: list[Integers] = field(init=False, repr=False)  # for each round, the impostors

    def adapted(self, gallery: Gallery) -> Self:
        return filled(
            self.with_length(gallery, chat=4, prose=5),
            ranking="gfr",
            size=10_000,
            local_weight="frequency",
            global_weight="idf",
            rounds=60 if self.variant == "rank" else 100,
        )

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        length = np.maximum(gallery.sizes / max(KNOWN_TEXTS // len(gallery.writers), 1), SHORTEST_INSTANCE)
        texts, self.writers_ = gallery.instances(length.tolist())
        known = shares(self.fit_vectors(gallery, texts))
        chance = np.random.default_rng(self.seed)
        self.lots_ = chance.permutation(known.shape[1]) % LOTS
        self.halves_ = chance.permuted(np.tile(np.arange(LOTS) % 2, (self.rounds, 1)), axis=1).astype(np.float32)
        self.totals_ = dense(pooled(known.T, self.lots_, LOTS))
        entries = known.T.tocoo()
        columns = (self.lots_[entries.row] * len(texts) + entries.col).astype(np.int32)
        self.index_ = sparse.csr_array((entries.data, (entries.row, columns)), (known.shape[1], LOTS * len(texts)))
        if self.variant == "rank":
            nearest = self._nearest(known, progress.part(0.3, 0.8))
            drawn, rounds = min(DRAWN, (len(nearest) + 1) // 2), progress.part(0.8, 1).each(range(self.rounds))
            self.line_ups_ = [chance.permuted(nearest, axis=0)[:drawn].astype(np.int32) for _ in rounds]
        else:
            self.line_ups_ = [self._half_of_the_texts(chance) for _ in progress.each(range(self.rounds))]
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        vectors = shares(self.vectors(texts))
        scores = np.zeros((self.writers_[-1] + 1, len(texts)), np.float32)
        for part, step in progress.each(row_blocks(len(texts), self.index_.shape[1])):
            minima = shared_sums(vectors[part], self.index_, np.minimum, step).T.reshape(LOTS, len(self.writers_), -1)
            minima, totals = np.ascontiguousarray(minima), dense(pooled(vectors[part].T, self.lots_, LOTS))
            for half, impostors in zip(self.halves_, self.line_ups_, strict=True):
                step.check()
                shared = np.tensordot(half, minima, 1)
                similarities = shared / np.maximum((half @ self.totals_)[:, None] + half @ totals - shared, TINY)
                judge = self._reciprocal_ranks if self.variant == "rank" else self._wins
                scores[:, part] += judge(similarities, impostors)
        return scores.T / self.rounds

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        vector, sizes = shares(self.vectors(text)), np.bincount(self.writers_)
        sides = np.tile((contrast(len(sizes), writer) / sizes)[self.writers_], LOTS)
        return evidence(self.dictionary_, vector.indices, shared_terms(vector, self.index_, np.minimum) @ sides)

    def _nearest(self, known: sparse.csr_array, progress: Progress) -> Integers:
        """In a column for each known text, the texts by others that are most like it by the cosine."""
        likeness = gram(unit_rows(known), progress)
        likeness[self.writers_[:, None] == self.writers_] = -1
        others = len(likeness) - np.bincount(self.writers_).max()
        return np.argsort(-likeness, axis=1, kind="stable")[:, : min(NEAREST_IMPOSTORS, others)].T.copy()

    def _half_of_the_texts(self, chance: np.random.Generator) -> Integers:
        """With texts by two writers at least, so that every writer meets an impostor."""
        order = chance.permutation(len(self.writers_))
        second = np.argmax(self.writers_[order] != self.writers_[order[0]])
        return order[: max(len(order) // 2, second + 1)]

    def _reciprocal_ranks(self, similarities: Floats, impostors: Integers) -> Floats:
        """A tie gives the worse rank."""
        ranks = np.ones(similarities.shape, np.uint8)
        for rivals in impostors:
            ranks += similarities[rivals] >= similarities
        return np.asarray(pooled(np.float32(1) / ranks, self.writers_) / np.bincount(self.writers_)[:, None])

    def _wins(self, similarities: Floats, impostors: Integers) -> NDArray[np.bool_]:
        """Whether a writer's nearest text is strictly nearer than the nearest of the impostors by others."""
        firsts, present = run_starts(self.writers_), np.full_like(similarities, -1)
        present[impostors] = similarities[impostors]
        own, rivals = np.maximum.reduceat(similarities, firsts), np.maximum.reduceat(present, firsts)
        second, first = np.partition(rivals, -2, axis=0)[-2:]
        return np.asarray(own > np.where(rivals == first, second, first))
