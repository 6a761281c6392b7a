"""A concordance: each occurrence in its context, in any order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, overload

import numpy as np
import regex

from chatbio.arrays import Integers
from chatbio.errors import SettingError
from chatbio.model import Message, Role
from chatbio.progress import SILENT, Progress
from chatbio.results import Table
from chatbio.search.excerpt import Excerpt
from chatbio.search.ordering import alphabetical
from chatbio.search.sources import Sources
from chatbio.search.tokens import WORDS_ALONE, line_breaks
from chatbio.text.arrays import slices

CONCORDANCE_CONTEXT = 120  # characters on each side
FOUND, WRITER, TIME = "found", "writer", "time"  # what lines sort by, besides L1, L2, ... and R1, R2, ...

_NEIGHBOUR = regex.compile(r"([LR])([1-9])")
_BLOCK = 1 << 14  # lines


class ConcordanceLine(NamedTuple):
    """An occurrence. The three strings are consecutive slices of the message, or of two where a line break matched."""

    name: str
    role: Role | None
    message: Message
    before: str
    match: str
    after: str
    start: int  # in the message's text
    end: int

    @property
    def source(self) -> str:
        return f"exhibit {self.message.exhibit}, {self.message.locator}"


@dataclass(frozen=True, eq=False)
class ConcordanceLines(Sequence[ConcordanceLine]):
    """It holds offsets, and builds a line when that is asked for."""

    sources: Sources
    starts: Integers
    ends: Integers

    def __len__(self) -> int:
        return len(self.starts)

    @overload
    def __getitem__(self, at: int) -> ConcordanceLine: ...
    @overload
    def __getitem__(self, at: slice | Integers) -> "ConcordanceLines": ...
    def __getitem__(self, at: int | slice | Integers) -> "ConcordanceLine | ConcordanceLines":
        if isinstance(at, slice | np.ndarray):
            return ConcordanceLines(self.sources, self.starts[at], self.ends[at])
        sources, start, end = self.sources, int(self.starts[at]), int(self.ends[at])
        first, last = sources.message_at(np.array([start, max(start, end - 2)])).tolist()
        message, source = sources.messages[first], sources.owners[first]
        text = "\n".join(["", *(each.text for each in sources.messages[first : last + 1]), ""])
        start, end = start - int(sources.breaks[first]), end - int(sources.breaks[first])
        before, after = (
            text[max(start - CONCORDANCE_CONTEXT, 1) : start],
            text[end : min(end + CONCORDANCE_CONTEXT, len(text) - 1)],
        )
        within = max(start - 1, 0), min(end - 1, len(message.text))
        return ConcordanceLine(
            sources.names[source], sources.roles[source], message, before, text[start:end], after, *within
        )

    def sorted(self, *by: str, progress: Progress = SILENT) -> "ConcordanceLines":
        """By "L1" for the first word to the left, "R2" for the second to the right, "found", "writer" or "time"."""
        return self[self.order(*by, progress=progress)]

    def order(self, *by: str, progress: Progress = SILENT) -> Integers:
        """The positions of the lines, sorted. A line with no such word, or no time, comes first."""
        if wrong := [key for key in by if key not in (FOUND, WRITER, TIME) and not _NEIGHBOUR.fullmatch(key)]:
            raise SettingError(
                f"Lines cannot be sorted by “{wrong[0]}”. Give L1 to L9, R1 to R9, found, writer or time."
            )
        if not by or not len(self):
            return np.arange(len(self))
        messages = self.sources.message_at(self.starts)
        keys = self._neighbours(messages, [key for key in by if _NEIGHBOUR.fullmatch(key)], progress)
        if WRITER in by:
            keys[WRITER] = alphabetical(self.sources.names)[self.sources.owners[messages]]
        if TIME in by:
            keys[TIME] = self.sources.seconds(messages)
        if FOUND in by:
            keys[FOUND] = alphabetical(self._matches(messages, progress))
        return np.lexsort([keys[key] for key in reversed(by)])

    def table(self) -> Table:
        columns = ("Writer or text", "Before", "Found", "After", "Time", "Source")
        rows = (
            (line.name, line.before, line.match, line.after, str(line.message.time or ""), line.source) for line in self
        )
        return Table("Concordance", columns, tuple(rows))

    def _matches(self, messages: Integers, progress: Progress) -> list[str]:
        origins = self.sources.breaks[messages] + 1
        places, matches = np.column_stack([messages, np.maximum(self.starts - origins, 0), self.ends - origins]), []
        for part, _ in progress.each(slices(len(self), _BLOCK)):
            matches += [self.sources.messages[at].text[start:end] for at, start, end in places[part].tolist()]
        return matches

    def _neighbours(self, messages: Integers, places: Sequence[str], progress: Progress) -> dict[str, Integers]:
        """For each of these places, the alphabetical rank of each line's word there. Only their messages are read."""
        if not places:
            return {}
        some = Excerpt(lambda at: self.sources.messages[at].text, self.sources.breaks, messages, progress)
        tokens, starts = (
            some.corpus.symbols(WORDS_ALONE.view),
            np.maximum(self.starts, self.sources.breaks[messages] + 1),
        )
        line_of = np.cumsum(line_breaks(tokens))
        # The rest of a word that was found in part is its nearest neighbour.
        left = tokens.before(some.moved(starts)) - 1
        right = np.searchsorted(tokens.starts + tokens.lengths, some.moved(self.ends), "right")
        keys = {}
        for place in places:
            steps = int(place[1]) - 1
            at, anchor = (left - steps, left) if place[0] == "L" else (right + steps, right - 1)
            in_line = line_of.take(at, mode="clip") == line_of[anchor]
            keys[place] = np.where(in_line, tokens.codes.take(at, mode="clip"), tokens.codes[0])
        return keys
