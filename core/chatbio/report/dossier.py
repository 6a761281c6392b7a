"""Everything that a report says, gathered from the case into one frozen value."""

from dataclasses import dataclass
from datetime import datetime

from chatbio.model import Request
from chatbio.results import Run, Study

Tally = tuple[tuple[str, int], ...]  # a reason, and how many messages were excluded for it


@dataclass(frozen=True)
class Exhibit:
    number: int
    name: str
    sha256: str
    size: int
    imported: datetime
    format: str
    source: str
    received: str
    extraction: str
    kept: int
    excluded: Tally
    not_understood: int
    warnings: tuple[str, ...]
    retyped: bool
    withdrawn: bool


@dataclass(frozen=True)
class Person:
    """A writer of the run, with what the run itself does not record."""

    name: str
    basis: str
    words_excluded: int | None  # None where the material has changed since the run
    excluded: Tally


@dataclass(frozen=True)
class RunRecord:
    number: int
    time: datetime
    request: Request
    software: dict[str, str]
    candidates: int
    questioned: int
    stale: bool
    as_locked: bool | None
    sha256: str


@dataclass(frozen=True)
class LogEntry:
    number: int
    time: datetime
    action: str
    summary: str
    hash: str


@dataclass(frozen=True)
class Dossier:
    title: str
    reference: str
    examiner: str
    instructing_party: str
    instructions: str
    language: str
    status: str  # "Draft, version 1"
    date: datetime  # of the last change to the case, so that an unchanged case gives the same bytes
    review: tuple[str, datetime] | None
    sections: dict[str, str]
    run: Run
    record: RunRecord
    runs: tuple[RunRecord, ...]
    locked: datetime | None
    exhibits: tuple[Exhibit, ...]
    people: tuple[Person, ...]
    integrity_problems: tuple[str, ...]
    studies: tuple[Study, ...]
    markers: tuple[Study, ...]
    log: tuple[LogEntry, ...]
