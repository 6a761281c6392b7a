"""Codes counted by writer, and codes and notes as tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chatbio.model import Role
from chatbio.populations.records import LOCATOR
from chatbio.progress import SILENT, Progress
from chatbio.results import Cell, Table
from chatbio.search import Found, Sources
from chatbio.search.sources import ALL_TEXTS, Scope
from chatbio.store import Case, Code, MessageRow, Note, SubjectKind

_CONTEXT = 60  # characters on each side of a span
_QUOTED = 300  # characters of the message that a note is on


class CodeUse(NamedTuple):
    code: Code
    found: Found  # the spans that bear it or a code below it


@dataclass(frozen=True)
class CodeCounts:
    uses: list[CodeUse]  # in the order of the tree
    sources: Sources  # the writers and questioned texts in the scope

    @property
    def listed(self) -> list[int]:
        """Which sources are worth a column: the candidates, and the others that have any code."""
        coded = {
            tally.number for use in self.uses if len(use.found) for tally in use.found.tallies if tally.occurrences
        }
        roles = self.sources.roles
        wanted = [at for at, role in enumerate(roles) if at in coded or role is Role.CANDIDATE]
        return sorted(wanted, key=lambda at: (at not in coded, roles[at] is Role.REFERENCE))

    def table(self) -> Table:
        listed = self.listed
        rows: list[tuple[Cell, ...]] = [
            (str(code), len(found), *(found.tallies[at].occurrences for at in listed)) for code, found in self.uses
        ]
        rows.append(("Words of text", sum(self.sources.words), *(self.sources.words[at] for at in listed)))
        columns = ("Code", "Spans", *(self.sources.names[at] for at in listed))
        return Table("Codes by writer", columns, tuple(rows))


class NoteRow(NamedTuple):
    note: Note
    about: str  # its subject in words
    quoted: str  # the span or message
    message: int | None


def count_codes(
    case: Case, scope: Scope = ALL_TEXTS, sources: Sources | None = None, progress: Progress = SILENT
) -> CodeCounts:
    """In the messages that count now. `sources` are those of the case's material, if they are at hand."""
    sources = sources or Sources.of(case.material(progress), progress)
    # A population's messages are not in the case, so nobody can have coded them.
    chosen = sources.chosen(scope) & [message.locator != LOCATOR for message in sources.messages]
    sources = sources if chosen.all() else sources.only(chosen)
    codes, places = case.codebook.codes(), case.codebook.places()
    return CodeCounts([CodeUse(c, Found.by_id(str(c), sources, places.get(c.id, ()))) for c in codes], sources)


def coded_spans(case: Case) -> Table:
    """Every span with each of its codes, also in messages that do not count."""
    codes, codings = {code.id: code for code in case.codebook.codes()}, case.codebook.codings()
    messages = _by_id(case, [coding.span.message for coding in codings])
    rows: list[tuple[Cell, ...]] = []
    for code, (key, start, end) in codings:
        if message := messages.get(key):
            text = message.text
            quoted = text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
            place = str(message.time or ""), _source(message), start + 1, end
            rows.append((str(codes[code]), message.questioned or message.name, message.status.value, *quoted, *place))
    columns = ("Code", "Writer or text", "Status", "Before", "Span", "After", "Time", "Source", "From", "To")
    return Table("Coded spans", columns, tuple(rows))


def note_rows(case: Case) -> list[NoteRow]:
    notes, names = case.notes.all(), case.writers.names()
    messages = _by_id(
        case, [note.subject.number for note in notes if note.subject.on in (SubjectKind.MESSAGE, SubjectKind.SPAN)]
    )
    rows = []
    for note in notes:
        on, number, start, end = note.subject
        if on in (SubjectKind.MESSAGE, SubjectKind.SPAN) and (message := messages.get(number)):
            quoted = message.text[start:end] if on is SubjectKind.SPAN else message.text[:_QUOTED]
            about = f"{message.questioned or message.name}, {_source(message)}"
            rows.append(NoteRow(note, about, quoted, number))
        else:
            subjects = {
                SubjectKind.CASE: "The case",
                SubjectKind.RUN: f"Run {number}",
                SubjectKind.WRITER: names.get(number, "A former writer"),
            }
            rows.append(NoteRow(note, subjects.get(on, "A message of a withdrawn exhibit"), "", None))
    return rows


def notes_table(case: Case) -> Table:
    rows = (
        (note.number, note.subject.on.value, about, quoted, note.text, note.examiner, note.time.isoformat())
        for note, about, quoted, _ in note_rows(case)
    )
    return Table("Notes", ("Number", "On", "About", "Text", "Note", "Examiner", "Written"), tuple(rows))


def _by_id(case: Case, ids: Sequence[int]) -> dict[int, MessageRow]:
    return {row.id: row for row in case.messages.rows(list(dict.fromkeys(ids)))}


def _source(message: MessageRow) -> str:
    return f"exhibit {message.exhibit}, {message.locator}"
