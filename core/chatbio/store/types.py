"""What a case takes and gives. `keys` says how those that it keeps are stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from enum import StrEnum
from typing import Any

from chatbio.model import Request, Role, SettingValue
from chatbio.presentation.studies import INTRODUCTIONS

NOTHING_LEFT = "no words left"  # the reason where a record is not excluded itself, but all its spans are
SEAL = "log-sha256:"  # stands before the hash of the log's last entry in a report, so that `verify` can find it

Cut = tuple[int, int, str]  # an excluded span: its start and end in code points, and the reason


def without_cuts(text: str, cuts: Sequence[Cut]) -> str:
    starts = [0, *(end for _, end, _ in cuts)]
    ends = [*(start for start, _, _ in cuts), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))


@dataclass(frozen=True)
class Details:
    title: str = ""
    reference: str = ""
    examiner: str = ""
    instructing_party: str = ""
    instructions: str = ""
    language: str = ""  # ISO 639-1


@dataclass(frozen=True)
class Lock:
    """The settings that the analyst committed to."""

    request: Request
    time: datetime
    runs_before: int  # a lock is worth most where this is 0

    def is_kept_by(self, request: Request) -> bool:
        """The lock is on how the texts are examined, not on what is asked or how the answer is worded."""
        locked = self.request
        return replace(request, question=locked.question, scale=locked.scale, explained=locked.explained) == locked


@dataclass(frozen=True)
class Provenance:
    """A file as it came in, and how it was read."""

    name: str
    origin: str = ""  # the archive or case that held it
    format: str = ""
    genre: str = ""
    retyped: bool = False
    options: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    aliases: tuple[tuple[str, str], ...] = ()  # sender labels that the file says are one person
    zone: str = ""  # an IANA name


@dataclass(frozen=True)
class Particulars:
    """What the analyst states about an exhibit or a message. A message's own come before its exhibit's."""

    genre: str = ""
    date: str = ""  # ISO 8601, with or without the time. An exhibit's serves its messages that have none.
    addressee: str = ""
    device: str = ""
    police_number: str = ""  # the police exhibit number, such as JN/1


@dataclass(frozen=True, kw_only=True)
class ExhibitInfo(Provenance):
    number: int
    sha256: str
    size: int
    imported: datetime
    kept: int  # the three counts are as imported, before any decision
    excluded: dict[str, int]
    not_understood: int
    withdrawn: bool = False
    purged: str = ""  # why its bytes and records were removed
    source: str = ""  # from whom
    received: str = ""  # when
    extraction: str = ""  # how
    particulars: Particulars = Particulars()


@dataclass(frozen=True)
class NewSender:
    label: str  # empty for the records that name no sender
    identifier: str = ""  # senders who share one are one writer
    stated: bool = True  # False where the label is only a file's name or a row's id
    joins: bool = False  # is the writer of the same name, if the case has one
    role: Role | None = None
    questioned: bool = False
    names_text: bool = False  # its questioned text bears its name, for a command whose answer has nothing else to go by
    name: str = ""  # for a new writer, where the label is not the best


# The index of the sender, time, thread, locator, text, reason for exclusion, cuts, Message-ID, flag, genre, addressee.
NewRecord = tuple[int, datetime | None, str, str, str, str, Sequence[Cut], str, str, str, str]


@dataclass(frozen=True)
class NewExhibit:
    provenance: Provenance
    data: bytes
    senders: Sequence[NewSender]
    records: Iterable[NewRecord]
    count: int  # of records


@dataclass(frozen=True)
class WriterInfo:
    id: int
    name: str
    role: Role
    basis: str
    aliases: tuple[str, ...]
    exhibits: tuple[int, ...]
    messages: int  # this and the next three are of the known messages
    words: int
    first: datetime | None
    last: datetime | None
    questioned: int
    excluded: dict[str, int]  # whole records, by reason
    words_before: int  # in every record that is not questioned, before any exclusion


@dataclass(frozen=True)
class Suggestion:
    """Writers who may be one person."""

    writers: tuple[int, ...]
    names: tuple[str, ...]
    reason: str


class Status(StrEnum):
    KNOWN = "known"
    QUESTIONED = "questioned"
    EXCLUDED = "excluded"
    NOT_UNDERSTOOD = "not understood"
    DUPLICATE = "duplicate"  # counted in an earlier exhibit


@dataclass(frozen=True)
class Selection:
    """The messages of which every part that is given holds. A list that is given and empty selects nothing."""

    ids: Sequence[int] | None = None
    writers: Sequence[int] | None = None
    exhibits: Sequence[int] | None = None
    statuses: Sequence[Status] | None = None
    questioned: Sequence[str] | None = None
    thread: str | None = None
    # Both inclusive. Without a zone they are on each exhibit's clock.
    since: date | datetime | None = None
    until: date | datetime | None = None
    search: str = ""
    match_case: bool = False
    addressee: str = ""
    hours: tuple[time, time] | None = None  # the first and last minute, on each exhibit's clock; may span midnight


@dataclass(frozen=True)
class MessageRow:
    id: int
    exhibit: int
    locator: str
    writer: int | None  # None for a record that names no sender and is not counted
    name: str
    time: datetime | None  # on the exhibit's clock
    thread: str
    text: str  # whole, with its excluded spans
    cuts: tuple[Cut, ...]
    status: Status
    reason: str
    questioned: str  # the name of the questioned text that it is part of
    flag: str
    retyped: bool
    particulars: Particulars = Particulars()  # as they stand, whether read or stated

    @property
    def authored(self) -> str:
        return without_cuts(self.text, self.cuts)


@dataclass(frozen=True)
class QuestionedInfo:
    name: str
    messages: int
    words: int
    first: datetime | None
    last: datetime | None
    writers: tuple[str, ...]


@dataclass(frozen=True)
class LogEntry:
    number: int
    time: datetime
    action: str
    summary: str
    examiner: str
    hash: str


@dataclass(frozen=True)
class RunInfo:
    number: int
    time: datetime
    request: Request
    software: dict[str, str]
    candidates: int
    questioned: int
    as_locked: bool | None  # None where the settings had not been locked
    sha256: str  # of the stored result
    blind: bool = False  # its writers and questioned texts bear blind labels
    stale: bool = False  # the material has changed since
    hidden: bool = False  # it was made with names and the labels are blind now, so it cannot be read
    name: str = ""  # the analyst's

    @property
    def title(self) -> str:
        return f"Run {self.number}: {self.name}" if self.name else f"Run {self.number}"


@dataclass(frozen=True)
class StudyInfo:
    number: int
    time: datetime
    name: str
    settings: dict[str, SettingValue]
    sha256: str
    in_report: bool = False
    stale: bool = False

    @property
    def title(self) -> str:
        return INTRODUCTIONS[self.name].title if self.name in INTRODUCTIONS else self.name


@dataclass(frozen=True)
class Marker:
    """A search that the analyst keeps as a feature of their own."""

    name: str
    pattern: str
    kind: str = "text"
    match_case: bool = False
    note: str = ""
    in_report: bool = True
    instead_of: str = ""  # the other spelling, as in "u" instead of "you"


class Stage(StrEnum):
    DRAFT = "draft"
    REVIEWED = "reviewed"
    FINAL = "final"


@dataclass(frozen=True)
class ReportState:
    stage: Stage = Stage.DRAFT
    version: int = 1
    run: int | None = None  # that was reviewed or issued
    reviewer: str = ""
    reviewed: datetime | None = None


class RemarkKind(StrEnum):
    CONCLUSION = "conclusion"  # the reviewer's own, before they saw the examiner's
    COMMENT = "comment"
    APPROVAL = "approval"


@dataclass(frozen=True)
class Remark:
    """A step of a review."""

    number: int
    kind: RemarkKind
    reviewer: str
    time: datetime
    version: int  # of the report
    text: str = ""
    answer: str = ""  # the examiner's, to a comment
    answered: datetime | None = None

    @property
    def is_open(self) -> bool:
        return self.kind is RemarkKind.COMMENT and not self.answer


@dataclass(frozen=True)
class ReportLayout:
    order: tuple[str, ...] = ()  # the keys of the parts; empty for the usual order
    titles: dict[str, str] = field(default_factory=dict)  # of the expert's own parts, and of those that they renamed
    runs: tuple[int, ...] = ()  # that the report rests on besides the one that it is made from


@dataclass(frozen=True)
class Issued:
    number: int
    time: datetime
    run: int
    version: int
    name: str
    sha256: str
