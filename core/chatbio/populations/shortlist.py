"""Which writers of a population are most of the candidates' kind.

Only the candidates' known texts and the stated genres decide. No questioned word is read here.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats
from chatbio.features.matrices import TINY
from chatbio.fitness.checks import FEW_KNOWN_WORDS
from chatbio.fitness.vocabulary import unlike_lines
from chatbio.model import Material, Role
from chatbio.populations.records import Member, Sample
from chatbio.populations.samples import samples_of

_MOST_CANDIDATES = 200  # more say nothing new of their kind


@dataclass(frozen=True)
class WritersWanted:
    """The kind of writer that a case needs."""

    samples: tuple[Sample, ...]  # of the candidates
    questioned_genres: frozenset[str]

    @classmethod
    def of(cls, material: Material) -> "WritersWanted":
        known = [w.messages for w in material.writers if w.role is Role.CANDIDATE and w.messages]
        samples = samples_of(known[:: 1 + len(known) // _MOST_CANDIDATES])
        asked = {message.genre for text in material.questioned for message in text.messages}
        return cls(tuple(sample for each in samples for sample in each), frozenset(asked - {""}))

    @property
    def genres(self) -> set[str]:
        return {sample.genre for sample in self.samples}


@dataclass(frozen=True)
class RankedMember:
    member: Member
    same_genre: bool
    same_lines: bool
    likeness: float


def ranked(members: Sequence[Member], kind: WritersWanted) -> list[RankedMember]:
    """The most fitting first: by genre, length of line and amount of text, and then by vocabulary."""
    genres = kind.genres
    if not genres:
        return [RankedMember(member, True, True, 0.0) for member in members]
    samples = [max(member.samples, key=lambda s: (_shares(s.genre, genres), s.words)) for member in members]
    same_genre = np.array([_shares(sample.genre, genres) for sample in samples])
    same_lines = ~unlike_lines(*(np.array([s.line_length for s in each]) for each in (samples, kind.samples)))
    enough = np.array([sample.words >= FEW_KNOWN_WORDS for sample in samples])
    other = kind.questioned_genres - genres
    both_genres = np.array([any(sample.genre in other for sample in member.samples) for member in members])
    likeness = _likeness(samples, kind.samples)
    # The candidates choose in turn, so that each has rivals of their own kind.
    turn = np.argsort(np.argsort(-likeness, axis=0, kind="stable"), axis=0).min(axis=1)
    nearest = likeness.max(axis=1)
    order = np.lexsort((-nearest, turn, ~both_genres, ~enough, ~same_lines, ~same_genre))
    return [RankedMember(members[at], bool(same_genre[at]), bool(same_lines[at]), float(nearest[at])) for at in order]


def _shares(genre: str, genres: Collection[str]) -> bool:
    """A genre that nobody stated may be any."""
    return not genre or genre in genres or "" in genres


def _likeness(writers: Sequence[Sample], candidates: Sequence[Sample]) -> Floats:
    """The cosine of each writer's vocabulary and each candidate's, in which a word weighs more the fewer use it."""
    codes = [np.frombuffer(s.vocabulary, "<u4", len(s.vocabulary) // 4) for s in (*writers, *candidates)]
    _, columns, users = np.unique(np.concatenate(codes), return_inverse=True, return_counts=True)
    # A word that only one person uses tells of nobody's kind.
    weights = (np.log((len(codes) + 1) / users) * (users > 1)).astype(np.float32)
    rows = np.cumsum([0, *map(len, codes)])
    points = sparse.csr_array((weights[columns], columns, rows), shape=(len(codes), len(users)))
    lengths = np.sqrt(points.power(2).sum(axis=1)) + TINY
    split = len(writers)
    shared = (points[:split] @ points[split:].T).toarray()
    return np.asarray(shared / lengths[:split, None] / lengths[split:])
