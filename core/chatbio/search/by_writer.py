"""A search writer by writer: how often, on how many days, where in their texts, and how often in place of another."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Integers
from chatbio.model import Role
from chatbio.progress import SILENT, Progress
from chatbio.results import Cell, Table
from chatbio.search.found import BaseRate, Found, Tally
from chatbio.search.index import Index, Query
from chatbio.search.sources import ALL_TEXTS, Scope
from chatbio.text.plural import counted, listed

SLICES = 100  # of a text, in a dispersion plot
_QUESTIONED_LISTED = 12  # beyond so many, only those that have something


class Use(NamedTuple):
    tally: Tally
    days: int | None  # None where a message that has it bears no date
    dispersion: Integers  # the occurrences in each hundredth of the text
    other: int  # occurrences of what it stands instead of

    @property
    def tenths(self) -> int:
        """How many of the text's ten equal parts have it."""
        return int(np.count_nonzero(self.dispersion.reshape(10, -1).sum(axis=1)))

    @property
    def occasions(self) -> int:
        return self.tally.occurrences + self.other


@dataclass(frozen=True)
class Rates:
    found: Found  # within the scope
    instead_of: str
    uses: list[Use]  # candidates, questioned texts and reference writers, each by descending rate
    base_rate: BaseRate  # among all the reference writers, whatever the scope

    @property
    def summary(self) -> str:
        having = [use.tally for use in self.uses if use.tally.occurrences]
        candidates = [tally for tally in having if tally.role is Role.CANDIDATE]
        questioned = [tally.name for tally in having if tally.role is None]
        said = [f"{counted(len(self.found), 'occurrence')}."]
        if len(candidates) > 1:
            said.append(f"Of the candidates, {candidates[0].name} has the highest rate.")
        elif candidates and self.found.sources.count(Role.CANDIDATE) > 1:
            said.append(f"Of the candidates, only {candidates[0].name} has it.")
        if questioned:
            said.append(f"It is in {listed(questioned, 4)}.")
        elif None in self.found.sources.roles:
            said.append("No questioned text has it.")
        if instead := [use.tally.name for use in self.uses if use.other and use.tally.role is None]:
            said.append(f"“{self.instead_of}” is in {listed(instead, 4)}.")
        return " ".join([*said, str(self.base_rate)])

    def table(self) -> Table:
        columns = ["Writer or text", "Role", "Times", "Words", "Per 1,000 words", "Messages", "Days", "Tenths with it"]
        if self.instead_of:
            columns.append(f"“{self.instead_of}” instead")
        return Table("Rates", tuple(columns), tuple(_row(use)[: len(columns)] for use in self.uses))


def _row(use: Use) -> tuple[Cell, ...]:
    _, name, role, times, messages, words = use.tally
    rate = round(use.tally.rate, 2)
    return name, str(role or "questioned"), times, words, rate, messages, use.days, use.tenths, use.other


def rates(
    index: Index, query: Query, scope: Scope = ALL_TEXTS, instead_of: Query | None = None, progress: Progress = SILENT
) -> Rates:
    everywhere = index.search(query, progress)
    found = everywhere.within(scope)
    others = [0] * len(found.tallies)
    if instead_of:
        others = [tally.occurrences for tally in index.search(instead_of, progress).within(scope).tallies]
    uses = sorted(map(Use, found.tallies, found.days(), found.dispersion(SLICES), others), key=lambda u: -u.tally.rate)
    candidates, questioned, reference = (
        [use for use in uses if use.tally.role is role] for role in (Role.CANDIDATE, None, Role.REFERENCE)
    )
    questioned = [use for at, use in enumerate(questioned) if at < _QUESTIONED_LISTED or use.occasions]
    listed_uses = [*candidates, *questioned, *reference]
    return Rates(found, instead_of.text if instead_of else "", listed_uses, everywhere.base_rate)
