"""The case file: all SQL, the migrations and the audit log."""

from chatbio.store.case import SUFFIX, Case
from chatbio.store.codebook import Code, Coding
from chatbio.store.connection import PassphraseNeeded
from chatbio.store.integrity import IntegrityVerdict
from chatbio.store.notes import Note, Subject, SubjectKind
from chatbio.store.purging import Purge
from chatbio.store.spans import MessageSpan
from chatbio.store.types import (
    Cut,
    Details,
    ExhibitInfo,
    Issued,
    Lock,
    LogEntry,
    Marker,
    MessageRow,
    NewExhibit,
    NewRecord,
    NewSender,
    Particulars,
    Provenance,
    QuestionedInfo,
    Remark,
    RemarkKind,
    ReportState,
    RunInfo,
    Selection,
    Stage,
    Status,
    StudyInfo,
    Suggestion,
    WriterInfo,
)

__all__ = [
    "SUFFIX",
    "Case",
    "Code",
    "Coding",
    "Cut",
    "Details",
    "ExhibitInfo",
    "IntegrityVerdict",
    "Issued",
    "Lock",
    "LogEntry",
    "Marker",
    "MessageRow",
    "MessageSpan",
    "NewExhibit",
    "NewRecord",
    "NewSender",
    "Note",
    "Particulars",
    "PassphraseNeeded",
    "Provenance",
    "Purge",
    "QuestionedInfo",
    "Remark",
    "RemarkKind",
    "ReportState",
    "RunInfo",
    "Selection",
    "Stage",
    "Status",
    "StudyInfo",
    "Subject",
    "SubjectKind",
    "Suggestion",
    "WriterInfo",
]
