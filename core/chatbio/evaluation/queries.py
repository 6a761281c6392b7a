"""The trials of a study: the gallery in folds, and the queries that each fold holds out."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Integers
from chatbio.errors import MaterialError
from chatbio.evaluation.splits import split
from chatbio.methods.common import is_prose
from chatbio.methods.gallery import Gallery
from chatbio.results import SplitBy
from chatbio.text.arrays import run_starts
from chatbio.text.corpus import Texts

CHAT_QUERY = 10  # messages
MOST_QUERIES = 2000  # in a fold; more would add time and little precision
FEW_DOCUMENTS = 5
PIECES_OF_A_WRITER = 25  # that a writer's documents are cut into when they are fewer than that
NEVER = -1


@dataclass(frozen=True, eq=False)
class QueryFolds:
    """Queries are runs of messages. A piece of a long document counts as a message where a writer has too few."""

    gallery: Gallery
    pieces: Integers  # of each passage: a number that changes with each message or piece
    blocks: Integers  # of each passage: the fold that holds it out, or NEVER
    by: SplitBy
    messages: int = 1  # in a query, unless the study varies that
    single: bool = False  # whether each writer is known by one text only, as long as a query

    @classmethod
    def of(cls, gallery: Gallery, folds: int, messages: int | None = None) -> "QueryFolds":
        if len(gallery.writers) < 2:
            raise MaterialError("A study compares writers, so it needs the known texts of two or more. Add some.")
        authors, division = gallery.authors, split(gallery, folds)
        offsets = _from_zero(np.cumsum(gallery.lengths) - gallery.lengths, authors)
        few = _runs_of_each(gallery.messages, authors)[authors] < FEW_DOCUMENTS
        pieces = _numbered(gallery.messages, np.where(few, offsets * PIECES_OF_A_WRITER // gallery.sizes[authors], 0))
        blocks = division.of_passage[run_starts(pieces)][pieces]  # no fold ends inside a message or piece
        trials = cls(gallery, pieces, _testable(blocks, authors), division.split.by)
        return replace(trials, messages=min(messages or (1 if is_prose(gallery) else CHAT_QUERY), trials.longest))

    @cached_property
    def folds(self) -> int:
        return int(self.blocks.max()) + 1

    @cached_property
    def texts(self) -> Integers:
        """The messages or pieces of each writer."""
        return _runs_of_each(self.pieces, self.gallery.authors)

    @cached_property
    def longest(self) -> int:
        """The most messages in a query that a typical writer can supply in each fold."""
        return max(int(np.median(self.texts)) // self.folds, 1)

    def take(self, passages: NDArray[np.bool_]) -> "QueryFolds":
        """The same folds over some of the passages."""
        gallery = self.gallery.take(passages)
        blocks = _testable(self.blocks[passages], gallery.authors)
        return replace(self, gallery=gallery, pieces=self.pieces[passages], blocks=blocks)

    def thinned(self, texts: int) -> "QueryFolds":
        """At most so many messages of each writer, evenly spread over what they wrote."""
        places, own = _from_zero(_numbered(self.pieces), self.gallery.authors), self.texts[self.gallery.authors]
        return self.take(places * texts // own != (places - 1) * texts // own)

    def known(self, fold: int) -> Gallery:
        """What a method learns from in this fold. Every writer is in it."""
        kept, authors = self.blocks != fold, self.gallery.authors
        if self.single:
            order = np.where(kept, (self.blocks - fold - 1) % self.folds, self.folds)
            kept = order == np.minimum.reduceat(order, run_starts(authors))[authors]
            kept[kept] = _from_zero(_numbered(self.pieces[kept]), authors[kept]) < self.messages
        return self.gallery.take(kept)

    def queries(self, fold: int, messages: int) -> tuple[Texts, Integers]:
        """The held-out runs of so many messages, and their writers. A writer with fewer gives one shorter query."""
        gallery, held = self.gallery, np.flatnonzero(self.blocks == fold)
        authors = gallery.authors[held]
        runs = _from_zero(_numbered(self.pieces[held]), authors) // messages
        whole = runs < np.maximum(_runs_of_each(self.pieces[held], authors) // messages, 1)[authors]
        held, rows = held[whole], _numbered(authors[whole], runs[whole])
        firsts = run_starts(rows)
        texts = Texts.joined(gallery.corpus, gallery.starts[held], gallery.ends[held], rows, len(firsts))
        taken = np.linspace(0, len(firsts), min(len(firsts), MOST_QUERIES), endpoint=False).astype(np.int64)
        return texts.take(taken), gallery.authors[held[firsts[taken]]]


def _testable(blocks: Integers, authors: Integers) -> Integers:
    """Folds numbered without gaps. A writer whose text lies all in one is only ever learned from."""
    firsts = run_starts(authors)
    spread = np.maximum.reduceat(blocks, firsts) > np.minimum.reduceat(blocks, firsts)
    if spread.sum() < 2:
        raise MaterialError(
            "There is too little known text to hold some out: two writers must each have several known messages, "
            "or a document of some paragraphs. Add known text."
        )
    numbered = np.full(len(blocks), NEVER)
    numbered[spread[authors]] = np.unique(blocks[spread[authors]], return_inverse=True)[1]
    return numbered


def _numbered(*keys: Integers) -> Integers:
    """A number that starts at 0, and rises wherever one of the keys changes."""
    return np.append(0, np.cumsum(np.diff(keys).any(axis=0)))


def _from_zero(ascending: Integers, authors: Integers) -> Integers:
    """The values less each writer's first."""
    return np.asarray(ascending - ascending[np.searchsorted(authors, authors)])


def _runs_of_each(keys: Integers, authors: Integers) -> Integers:
    """How many runs of equal keys each writer has."""
    return np.bincount(authors[run_starts(keys)])
