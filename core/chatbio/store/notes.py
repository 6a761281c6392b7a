"""The analyst's notes on a span, a message, a writer, a run or the case."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from chatbio.errors import CaseError
from chatbio.store.change import DECISION, now
from chatbio.store.database import Database
from chatbio.store.names import is_blind
from chatbio.store.spans import MessageSpan, require
from chatbio.store.sql import Sql
from chatbio.store.types import Details

HIDDEN = "(Hidden while the labels are blind.)"


class SubjectKind(StrEnum):
    CASE = "case"
    RUN = "run"
    WRITER = "writer"
    MESSAGE = "message"
    SPAN = "span"


class Subject(NamedTuple):
    """What a note is on."""

    on: SubjectKind = SubjectKind.CASE
    number: int = 0  # of the run, or the id of the writer or message
    start: int = 0  # of a span, in the whole message
    end: int = 0


THE_CASE = Subject()


@dataclass(frozen=True)
class Note:
    number: int
    subject: Subject
    text: str
    time: datetime  # when it was last changed
    examiner: str
    blind: bool  # written while the labels were blind


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Note]:
        """While labels are blind, a note that was written with the names in view has its text hidden."""
        with self._database.read() as sql:
            blind = is_blind(sql)
            notes = [replace(note, subject=_shown(sql, note.subject)) for note in sql.items("note", Note)]
        notes.sort(key=lambda note: note.number)
        return [replace(note, text=HIDDEN) if blind and not note.blind else note for note in notes]

    def add(self, text: str, subject: Subject = THE_CASE) -> int:
        with self._database.change(DECISION) as change:
            number = max((note.number for note in change.items("note", Note)), default=0) + 1
            change.put_item(f"note/{number}", _note(change, number, _stored(change, subject), text))
            change.summary = f"Added note {number}, on {'the' if subject.on == SubjectKind.CASE else 'a'} {subject.on}"
        return number

    def rewrite(self, number: int, text: str) -> None:
        with self._database.change(DECISION) as change:
            note = change.numbered("note", number, Note)
            if is_blind(change) and not note.blind:
                raise CaseError(f"Note {number} is hidden while the labels are blind. Add another, or show the names.")
            if text != note.text:
                change.put_item(f"note/{number}", _note(change, number, note.subject, text))
                change.summary = f"Rewrote note {number}"

    def remove(self, number: int) -> None:
        with self._database.change(DECISION) as change:
            change.numbered("note", number, Note)
            change.delete("items", [f"note/{number}"])
            change.summary = f"Removed note {number}"


def _note(sql: Sql, number: int, subject: Subject, text: str) -> Note:
    if not text.strip():
        raise CaseError("A note cannot be empty.")
    return Note(number, subject, text, now(), (sql.item("details", Details) or Details()).examiner, is_blind(sql))


def _stored(sql: Sql, subject: Subject) -> Subject:
    """A writer is kept as their first sender, since a merge ends a writer's id and may give it out again."""
    on, number = SubjectKind(subject.on), subject.number
    if on is SubjectKind.CASE:
        return THE_CASE
    if on is SubjectKind.SPAN:
        require(sql, [MessageSpan(*subject[1:])])
        return subject
    found = {
        SubjectKind.WRITER: "SELECT min(id) FROM senders WHERE writer = ?1",
        SubjectKind.MESSAGE: "SELECT id FROM messages WHERE id = ?1",
        SubjectKind.RUN: "SELECT ?1 FROM items WHERE key = 'run/' || ?1",
    }
    if (key := sql.value(found[on], number)) is None:
        raise CaseError(f"The case has no {on} with the number {number}.")
    return Subject(on, key)


def _shown(sql: Sql, subject: Subject) -> Subject:
    if subject.on is not SubjectKind.WRITER:
        return subject
    return Subject(SubjectKind.WRITER, sql.value("SELECT writer FROM senders WHERE id = ?", subject.number) or 0)
