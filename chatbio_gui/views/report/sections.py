"""The sections that the analyst writes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from chatbio.report.options import template_text
from chatbio.report.outline import Section
from chatbio.store import ReportState, Stage
from chatbio.text.markup import parse
from chatbio_gui.dialogs import ask
from chatbio_gui.session import Session
from chatbio_gui.views.report.contents import ContentsEntry, ContentsList
from chatbio_gui.views.report.editor import Editor
from chatbio_gui.views.report.inserting import Inserter
from chatbio_gui.widgets.autosave import Autosave
from chatbio_gui.widgets.controls import label, menu_button, quiet_button
from chatbio_gui.widgets.layouts import column, holder, row


class Sections(QWidget):
    part_chosen = Signal(str)  # its title

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._own = session.case.report.sections()
        self._seen: dict[str, str] = {}  # what each section's text in this window was made from
        self._wording: dict[str, str] = {}
        self._section: Section | None = None
        self._final = False
        self._autosave = Autosave(self, session, self._save)
        self.contents = ContentsList(session, self._whose)
        self._title, self._help = label(style="heading"), label(style="muted")
        self._reset = quiet_button("Reset…", self._ask_to_reset, "undo", "Return to the template's wording")
        self.editor = Editor()
        self.editor.setPlaceholderText("Optional. What you type is saved, and appears in the preview.")
        self.editor.textChanged.connect(self._autosave.touch)
        self._inserter = Inserter(self, session, self.editor.insert_item)
        tools = row(
            quiet_button("Italic", self.editor.italic.trigger, tip="Ctrl+I"),
            quiet_button("Bold", self.editor.bold.trigger, tip="Ctrl+B"),
            None,
            menu_button("Format", [*self.editor.forms, *self.editor.table_actions]),
            menu_button("Insert", self._inserter.actions()),
        )
        tools.setSpacing(4)
        self._tools = holder(tools)
        heading = row(self._title, self._reset)
        heading.setStretch(0, 1)
        writing = column(heading, self._help, self._tools, self.editor)
        writing.setSpacing(4)
        writing.setStretch(3, 1)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(self.contents)
        halves.addWidget(holder(writing))
        halves.setSizes([170, 380])
        self.setLayout(column(halves))
        self.contents.table.row_chosen.connect(self._choose)
        self.contents.choose("opinion")

    def show_sections(self, template: str, state: ReportState, run: int) -> None:
        self._final, self._inserter.run = state.stage is Stage.FINAL, run
        self.contents.refresh(self._final)
        if (wording := template_text(template)) != self._wording:
            self._autosave.flush()
            self._wording = wording
            self._open(self._section)
        if self._autosave.settled and (own := self._session.case.report.sections()) != self._own:
            key, before, self._own = self._section.key if self._section else "", self._own, own
            self._seen = {key: self._seen.get(key, "")}
            if own.get(key) != before.get(key):
                self._seen = {}
                self._open(self._section)
        self._enable()

    def _whose(self, section: Section) -> str:
        return "yours" if section.key in self._own else "template" if self._wording.get(section.key) else ""

    def _enable(self) -> None:
        for widget in (self.editor, self._tools):
            widget.setEnabled(self._section is not None and not self._final)
        self._reset.setVisible(not self._final)
        self._reset.setEnabled(self._section is not None and self._section.key in self._own)
        self.contents.table.swap_rows(self.contents.table.rows)

    def _choose(self, entry: ContentsEntry) -> None:
        self._open(entry.section)
        self._title.setText(entry.title.strip())
        self.part_chosen.emit(entry.part.title)

    def _open(self, section: Section | None) -> None:
        self._autosave.flush()
        self._section = section
        self._help.setText(section.help if section else "There is nothing for you to write in this row.")
        text = self._own.get(section.key, self._wording.get(section.key, "")) if section else ""
        self.editor.set_markup(text)
        if section:
            self.editor.setAccessibleName(section.title)
            self._seen.setdefault(section.key, text)
        self._enable()

    def _save(self) -> None:
        if self._section:
            key, text = self._section.key, self.editor.markup()
            self._store(key, None if parse(text) == parse(self._wording.get(key, "")) else text)

    def _store(self, key: str, text: str | None) -> None:
        if text is None:
            self._own.pop(key, None)
        else:
            self._own[key] = text
        self._enable()
        report = self._session.case.report

        def store() -> None:
            report.set_sections({key: text}, {key: self._seen[key]})
            self._seen[key] = self._wording.get(key, "") if text is None else text

        self._session.store_typed(("section", key), store)

    def _ask_to_reset(self) -> None:
        if (section := self._section) is None:
            return

        def reset() -> None:
            self._autosave.flush()
            self._store(section.key, None)
            self._open(section)

        text = f"What you wrote under “{section.title}” will be deleted."
        ask.confirm(self, "Return to the template's wording?", text, "Delete my wording", reset)
