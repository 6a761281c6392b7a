"""Everything that a report says, gathered from the case into one frozen value."""

from dataclasses import dataclass
from datetime import datetime

from chatbio.results import Run, Study
from chatbio.store.types import Details, Entry, ExhibitInfo, RunInfo


@dataclass(frozen=True)
class Person:
    """A writer of the run, with what the run itself does not record."""

    name: str
    basis: str
    words_excluded: int | None  # None where the material has changed since the run
    excluded: tuple[tuple[str, int], ...]  # a reason, and how many messages were excluded for it


@dataclass(frozen=True)
class Dossier:
    details: Details
    status: str  # "Draft, version 1"
    date: datetime  # of the last change to the case, so that an unchanged case gives the same bytes
    review: tuple[str, datetime] | None
    sections: dict[str, str]
    run: Run
    record: RunInfo
    runs: tuple[RunInfo, ...]
    locked: datetime | None
    exhibits: tuple[ExhibitInfo, ...]  # with the title of each format in place of its name
    people: tuple[Person, ...]
    integrity_problems: tuple[str, ...]
    studies: tuple[Study, ...]
    markers: tuple[Study, ...]
    log: tuple[Entry, ...]
