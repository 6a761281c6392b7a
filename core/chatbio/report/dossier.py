"""Everything that a report says, gathered from the case into one frozen value."""

from dataclasses import dataclass, field
from datetime import datetime

from chatbio.habits.table import HabitTable
from chatbio.habits.types import MarkedHit
from chatbio.presentation.outcomes import Brief
from chatbio.report.items import Quotations, ShownItem
from chatbio.results import Run, Study
from chatbio.store.types import Details, ExhibitInfo, LogEntry, Remark, ReportLayout, RunInfo


@dataclass(frozen=True)
class Person:
    """A writer of a run, with what the run itself does not record."""

    name: str
    basis: str
    words_excluded: int | None  # None where the material has changed since the run
    excluded: tuple[tuple[str, int], ...]  # a reason, and how many messages were excluded for it
    namesake_in: tuple[int, ...] = ()  # the exhibits in which only the name says that this is one person


@dataclass(frozen=True)
class Analysis:
    """A run that the report rests on."""

    run: Run
    record: RunInfo
    people: tuple[Person, ...]
    labels: tuple[tuple[str, str], ...]  # each blind label, with the name behind it
    marks: dict[int, tuple[MarkedHit, ...]] = field(default_factory=dict)  # the habits in its messages, by their ids


@dataclass(frozen=True)
class ListedRun:
    record: RunInfo
    outcomes: tuple[Brief, ...]


@dataclass(frozen=True)
class Dossier:
    details: Details
    status: str  # "Draft, version 1"
    date: datetime  # of the last change to the case, so that an unchanged case gives the same bytes
    review: tuple[str, datetime] | None
    remarks: tuple[Remark, ...]
    sections: dict[str, tuple[ShownItem, ...]]  # those that the expert has written
    layout: ReportLayout
    logo: bytes
    translations: dict[int, str]  # by the message's id
    analyses: tuple[Analysis, ...]  # the main one first
    runs: tuple[ListedRun, ...]
    locked: datetime | None
    exhibits: tuple[ExhibitInfo, ...]  # with the title of each format in place of its name
    integrity_problems: tuple[str, ...]
    studies: tuple[Study, ...]
    habits: HabitTable | None
    examples: Quotations | None  # of the habits, where the expert has chosen none
    log: tuple[LogEntry, ...]

    @property
    def run(self) -> Run:
        return self.analyses[0].run
