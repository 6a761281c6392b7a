"""The occurrences of one search: how often each writer has them, and how they are spread."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chatbio.arrays import Integers
from chatbio.model import Role
from chatbio.search.lines import ConcordanceLines
from chatbio.search.sources import Scope, Sources
from chatbio.text.arrays import run_starts, spread
from chatbio.text.plural import counted


class Tally(NamedTuple):
    """How much one writer, or one questioned text, uses what was searched for."""

    number: int  # an index into `Sources.names`
    name: str
    role: Role | None  # None for a questioned text
    occurrences: int
    messages: int  # that hold one or more
    words: int  # in all its messages

    @property
    def rate(self) -> float:
        """Per 1,000 words."""
        return 1000 * self.occurrences / max(self.words, 1)


class BaseRate(NamedTuple):
    """How many of the reference writers have something, once or more."""

    users: int
    writers: int

    def __str__(self) -> str:
        if not self.writers:
            return "There are no reference writers to tell how common this is."
        return (
            f"{self.users:,} of {counted(self.writers, 'reference writer')} {'does' if self.users == 1 else 'do'} this."
        )


@dataclass(frozen=True, eq=False)
class Found:
    sought: str
    sources: Sources
    starts: Integers  # ascending
    ends: Integers

    @classmethod
    def at(cls, sought: str, sources: Sources, messages: ArrayLike, starts: ArrayLike, ends: ArrayLike) -> "Found":
        """Occurrences in any order, each by its message's position in the sources and its offsets in that message."""
        origins = sources.breaks[np.asarray(messages, np.int64)] + 1
        first, last = origins + np.asarray(starts, np.int64), origins + np.asarray(ends, np.int64)
        order = np.argsort(first, kind="stable")
        return cls(sought, sources, first[order], last[order])

    @classmethod
    def by_id(cls, sought: str, sources: Sources, places: Iterable[tuple[int, int, int]]) -> "Found":
        """The same by each message's id in its case. Places in messages that the sources lack are left out."""
        kept = [(sources.positions[key], start, end) for key, start, end in places if key in sources.positions]
        return cls.at(sought, sources, *np.array(kept, np.int64).reshape(-1, 3).T)

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def messages(self) -> Integers:
        """The position in the sources of each occurrence's message."""
        return self.sources.message_at(self.starts)

    @cached_property
    def tallies(self) -> list[Tally]:
        """One for each source, in their order."""
        sources = self.sources
        holding = np.diff(np.searchsorted(self._holding, sources.firsts))
        columns = sources.names, sources.roles, np.diff(self._firsts).tolist(), holding.tolist(), sources.words
        return list(map(Tally, range(len(sources.names)), *columns))

    @property
    def base_rate(self) -> BaseRate:
        users = sum(tally.role is Role.REFERENCE and tally.occurrences > 0 for tally in self.tallies)
        return BaseRate(users, self.sources.count(Role.REFERENCE))

    def within(self, scope: Scope) -> "Found":
        """As if there were no other messages: rates and spread are of those in the scope."""
        chosen = self.sources.chosen(scope)
        if chosen.all():
            return self
        kept = chosen[self.messages]
        messages = self.messages[kept]
        origins, renumbered = self.sources.breaks[messages] + 1, np.cumsum(chosen)[messages] - 1
        narrowed = self.sources.only(chosen)
        return Found.at(self.sought, narrowed, renumbered, self.starts[kept] - origins, self.ends[kept] - origins)

    def lines(self, tallies: Sequence[Tally] | None = None) -> ConcordanceLines:
        """The occurrences of some sources, in the order given, or of all."""
        lines = ConcordanceLines(self.sources, self.starts, self.ends)
        if tallies is None:
            return lines
        chosen = np.array([tally.number for tally in tallies], np.int64)
        return lines[spread(self._firsts[chosen], np.diff(self._firsts)[chosen])]

    def dispersion(self, parts: int) -> Integers:
        """Shape (sources, parts): the occurrences in each of the equal parts of each source's text."""
        edges = self.sources.breaks[self.sources.firsts]
        cuts = edges[:-1, None] + np.diff(edges)[:, None] * np.arange(parts + 1) // parts
        return np.diff(np.searchsorted(self.starts, cuts))

    def parts(self, parts: int) -> list[int]:
        """With each source's text cut into this many equal parts, how many of them hold an occurrence."""
        return list(np.count_nonzero(self.dispersion(parts), axis=1).tolist())

    def days(self) -> list[int | None]:
        """On how many days each source has it. None where a message that has it bears no date."""
        seconds, owners = self.sources.seconds(self._holding), self.sources.owners[self._holding]
        pairs = np.sort(owners.astype(np.int64) << 32 | seconds // 86_400)
        days = np.bincount(pairs[run_starts(pairs)] >> 32, minlength=len(self.sources.names)).tolist()
        undated = set(owners[seconds == 0].tolist())
        return [None if source in undated else number for source, number in enumerate(days)]

    @cached_property
    def _holding(self) -> Integers:
        return self.messages[run_starts(self.messages)]

    @cached_property
    def _firsts(self) -> Integers:
        return np.searchsorted(self.starts, self.sources.breaks[self.sources.firsts])
