"""The files that wait to be added, and the decision to add them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from chatbio.errors import InputError
from chatbio.importers import Options
from chatbio.model import Role
from chatbio.progress import Progress
from chatbio.text.plural import counted
from chatbio.workflows.intake import Preview, correct, preview_zip
from chatbio_gui.models.previews import Offered, free, offered
from chatbio_gui.session import Session
from chatbio_gui.tasks import Task
from chatbio_gui.theme import AMBER, TEAL, icon
from chatbio_gui.views.exhibits.reading import ReadingView
from chatbio_gui.widgets.controls import button, choice, label, set_choice, tick_box
from chatbio_gui.widgets.layouts import column, holder, row
from chatbio_gui.widgets.plain import set_tip
from chatbio_gui.widgets.table import CellStyle, Column, TableView

_REREADING = "Reading again"
_QUESTIONED = "questioned"
_ROLES = {
    "Decide on the next page": "",
    "All senders are candidates": Role.CANDIDATE.value,
    "All are reference writers": Role.REFERENCE.value,
    "All of it is questioned": _QUESTIONED,
}
_FILES: list[Column[Offered]] = [
    Column(
        "File",
        lambda each: each.preview.exhibit.name,
        stretch=True,
        style=lambda each: CellStyle(icon=icon("check", TEAL) if each.state == "ready" else icon("warning", AMBER)),
    ),
    Column("Kept", lambda each: each.kept, numeric=True, width=70),
]


class PreviewPanel(QWidget):
    changed = Signal()

    def __init__(self, session: Session, take_in: Callable[[list[Preview], Role | None, bool], None]) -> None:
        super().__init__()
        self._session, self._take_in = session, take_in
        self.files: list[Offered] = []
        self.table = TableView("Files to add", _FILES)
        self.table.setTextElideMode(Qt.TextElideMode.ElideLeft)  # the files of a folder differ at the end
        self.table.add_action("Leave out", lambda: self.discard([f.preview for f in self.table.selected_rows()]), "Del")
        self.reading = ReadingView(session, self._correct)
        self.reading.whose.answered.connect(self._name_owner)
        self.reading.zip_names.answered.connect(self._unpack)
        self.table.row_chosen.connect(self._show_file)
        self.to_all = tick_box("Correct similar files too", tip="A correction applies to all files of the same format.")
        self._list = holder(column(self.table, self.to_all))
        self._list.setMinimumWidth(300)
        self.summary = label(style="muted")
        self.role = choice("Roles", _ROLES)
        set_tip(self.role, "Roles can be changed later, message by message, on the Texts page.")
        self.confirm = button("Add to the case", self._confirm, "forward", primary=True)
        self._discard = button("Discard", lambda: self.discard([each.preview for each in self.files]))
        both = row(self._list, self.reading)
        both.setSpacing(14)
        both.setStretch(0, 1)
        both.setStretch(1, 4)
        foot = row(self.summary, label("Roles", wrap=False), self.role, self._discard, self.confirm)
        foot.setStretch(0, 1)
        layout = column(both, foot)
        layout.setStretch(0, 1)
        layout.setSpacing(12)
        self.setLayout(layout)
        session.started.connect(self._enable)
        session.changed.connect(self._enable)
        session.work.ended.connect(self._show_as_read)

    def add(self, files: list[Offered], role: Role | None) -> None:
        if not files:
            raise InputError("There is nothing to read in what you chose. Choose files, or a folder that holds some.")
        set_choice(self.role, role or "")
        self._show([*self.files, *files])
        self.confirm.setFocus()

    def discard(self, previews: list[Preview]) -> None:
        gone = set(map(id, previews))
        self._show([each for each in self.files if id(each.preview) not in gone])

    def _show(self, files: list[Offered], current: Offered | None = None) -> None:
        gone, self.files = set(self.files) - set(files), files
        self.table.set_rows(files)
        self._list.setVisible(len(files) > 1)
        waiting = [each for each in files if each.preview.needs_date_order]
        unnamed = [each for each in files if each.unnamed]
        unread = [each for each in files if each.preview.error]
        if files:
            self.table.select(files.index(current or [*waiting, *unnamed, *unread, *files][0]))
        else:
            self.reading.release()
        said = f"{counted(sum(each.kept for each in files), 'message')} in {counted(len(files) - len(unread), 'file')}."
        if unread:
            said += f" {counted(len(unread), 'file')} cannot be read with these settings, and would be left out."
        if waiting:
            said = f"Choose the date order of {counted(len(waiting), 'file')} first."
        elif unnamed:
            said = f"First say whose the messages are in {counted(len(unnamed), 'file')}."
        self.summary.setText(said)
        self._enable()
        self.changed.emit()
        if gone:
            self._session.read(object(), lambda _: free(gone), lambda _: None)

    def _show_as_read(self, task: Task) -> None:
        """A correction that was cancelled or failed must not stay on show."""
        if task.title == _REREADING and (file := self.table.current_row()):
            self._show_file(file)

    def _show_file(self, file: Offered) -> None:
        self.reading.show_file(file)
        self.reading.zip_names.ask(file.preview)
        self.reading.whose.ask(file.preview, sum(each.preview.needs_owner for each in self.files))

    def _enable(self) -> None:
        states = {each.state for each in self.files}
        idle = not self._session.work.tasks
        self.confirm.setEnabled(idle and "ready" in states and states.isdisjoint(("needs date order", "needs a name")))
        for widget in (self.reading, self._discard, self.table):
            widget.setEnabled(idle)

    def _correct(self, shown: Offered, changes: dict[str, Any]) -> None:
        def alike(each: Offered) -> bool:
            first, second = each.preview.reading, shown.preview.reading
            return self.to_all.isChecked() and (first and first.format) == (second and second.format)

        by_name = changes.keys() & {"names", "author"}
        chosen = [each for each in self.files if each is shown or (alike(each) and not by_name)]
        self._reread({each: replace(each.preview.exhibit.options, **changes) for each in chosen}, shown)

    def _name_owner(self, name: str, for_all: bool) -> None:
        if shown := self.table.current_row():
            options = {shown: shown.preview.named(name)}
            owner = options[shown].names[shown.preview.unnamed]
            others = [each for each in self.files if for_all and each.preview.needs_owner]
            self._reread(options | {each: each.preview.named(owner) for each in others})

    def _unpack(self, name_encoding: str) -> None:
        if unclear := self.table.current_row():
            self._session.run(
                _REREADING,
                lambda progress: [offered(each) for each in preview_zip(unclear.preview, name_encoding, progress)],
                lambda found: self._show([*(each for each in self.files if each is not unclear), *found]),
            )

    def _reread(self, options: dict[Offered, Options], stay_on: Offered | None = None) -> None:
        def reread(progress: Progress) -> dict[Offered, Offered]:
            return {
                each: offered(correct(each.preview, options[each], part)) for each, part in progress.each([*options])
            }

        def done(new: dict[Offered, Offered]) -> None:
            self._show([new.get(each, each) for each in self.files], new[stay_on] if stay_on else None)

        self._session.run(_REREADING, reread, done)

    def _confirm(self) -> None:
        chosen = self.role.currentData()
        role = Role(chosen) if chosen not in ("", _QUESTIONED) else None
        self._take_in([each.preview for each in self.files], role, chosen == _QUESTIONED)
