"""All the analyst's notes."""

from functools import partial

from PySide6.QtWidgets import QAbstractItemView, QPlainTextEdit

from chatbio.store import Subject, SubjectKind
from chatbio.text.plural import counted
from chatbio.workflows.coding import NoteRow, note_rows, notes_table
from chatbio_gui.models.formats import moment
from chatbio_gui.session import Session
from chatbio_gui.views.coding.dialogs import ask_note
from chatbio_gui.views.search.tool import Export, SearchRequest, Tool, Work, exported
from chatbio_gui.widgets.controls import button
from chatbio_gui.widgets.plain import visible
from chatbio_gui.widgets.table import Column

_COLUMNS: list[Column[NoteRow]] = [
    Column("On", lambda row: row.about),
    Column("Text", lambda row: row.quoted, "The words or the message that the note is on"),
    Column("Note", lambda row: row.note.text, stretch=True),
    Column("Written", lambda row: moment(row.note.time.astimezone())),
]
_HOW = "A note on a message, or on some of its words, is written where the message is read: here or on the Texts page."


class NotesTool(Tool[list[NoteRow]]):
    title = "Notes"
    tip = "Your notes on the case, its runs, writers and messages"
    scoped = has_lines = False
    follows_case = True

    def __init__(self, session: Session) -> None:
        self._for_one = [button("Edit…", self._edit, "edit"), button("Remove", self._remove, "remove")]
        self._open = button("Show the message", self._show_message, "texts")
        super().__init__(session, button("New note…", self._add, "add"), *self._for_one, self._open, None)
        self.whole = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.whole.setMaximumHeight(130)
        self.whole.setAccessibleName("The whole note")
        self.body.insertWidget(2, self.whole)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.selection_changed.connect(self._chosen)
        self.table.row_activated.connect(lambda: self._edit())

    @property
    def chosen(self) -> NoteRow | None:
        return next(iter(self.table.selected_rows()), None)

    def work(self, asked: SearchRequest) -> Work[list[NoteRow]]:
        case = self.session.case
        return lambda index, progress: note_rows(case)

    def show_result(self, result: list[NoteRow]) -> None:
        if not self.result:
            self.table.set_columns(_COLUMNS)
        self.result = result
        self.table.update_rows(result, lambda row: row.note.number)
        self.summary.setText(f"{counted(len(result), 'note')}. {_HOW}")
        self._chosen()

    def clear(self, said: str = "") -> None:
        super().clear(said)
        self._chosen()

    def exports(self) -> dict[str, Export]:
        return {"Notes": exported(notes_table, self.session.case)}

    def _chosen(self) -> None:
        row = self.chosen
        for each in self._for_one:
            each.setEnabled(row is not None)
        self._open.setEnabled(bool(row and row.message))
        self.whole.setPlainText(visible(row.note.text) if row else "")
        self.whole.setVisible(row is not None)

    def _add(self) -> None:
        case = self.session.case
        runs = {f"Run {info.number}": Subject(SubjectKind.RUN, info.number) for info in reversed(case.runs.all())}
        writers = {f"Writer: {name}": Subject(SubjectKind.WRITER, key) for key, name in case.writers.names().items()}
        ask_note(self, {"The case": Subject(), **runs, **dict(sorted(writers.items()))})

    def _edit(self) -> None:
        if row := self.chosen:
            ask_note(self, {row.about: row.note.subject}, row.note)

    def _remove(self) -> None:
        if row := self.chosen:
            remove = partial(self.session.case.notes.remove, row.note.number)
            self.session.edit(remove, lambda _: self.session.notify("Removed the note. Edit > Undo takes it back."))

    def _show_message(self) -> None:
        if self.chosen and self.chosen.message:
            self.session.show_message(self.chosen.message)
