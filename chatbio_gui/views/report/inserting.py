"""Choosing a live item for the expert's text."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from chatbio.errors import SettingError
from chatbio.progress import Progress
from chatbio.report.items import FIGURES, LINES, MOST_LINES, figures_of
from chatbio.store import MessageRow, Selection, Status
from chatbio.text.markup import LiveItem
from chatbio_gui.dialogs.ask import Dialog
from chatbio_gui.models.formats import moment
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import action, choice, label, search_box, set_options, tick_box, typed_text
from chatbio_gui.widgets.layouts import form
from chatbio_gui.widgets.table import Column, TableView

Insert = Callable[[LiveItem], object]

_MOST_MESSAGES = 300
_KINDS = {"Whole words": "word", "These characters": "text", "Regular expression": "pattern"}
_MESSAGE: list[Column[MessageRow]] = [
    Column("Text or writer", lambda row: row.questioned or row.name, width=120),
    Column("Time", lambda row: moment(row.time) if row.time else "", width=140),
    Column("Message", lambda row: row.authored or row.text, stretch=True),
]


class Inserter:
    def __init__(self, parent: QWidget, session: Session, insert: Insert) -> None:
        self._parent, self._session, self._insert = parent, session, insert
        self.run = 0  # the one that is reported

    def actions(self) -> list[QAction]:
        entries = {
            "A variable…": self._variable,
            "A message, with its translation…": self._message,
            "Concordance lines…": self._concordance,
            "A coded span…": self._coded,
            "A figure…": self._figure,
            "A run's findings…": self._findings,
        }
        return [action(self._parent, text, act) for text, act in entries.items()]

    def _choose(self, title: str, items: dict[str, LiveItem], nothing: str) -> None:
        if not items:
            self._session.notify(nothing)
            return
        table: TableView[str] = TableView(title, [Column(title, str, stretch=True)])
        table.horizontalHeader().hide()
        table.set_rows(list(items))
        table.select(0)
        dialog = Dialog(self._parent, title, "Insert", lambda: self._insert(items[table.current_row() or ""]), table)
        table.row_activated.connect(lambda _: dialog.accept())
        dialog.resize(620, 400)
        dialog.open()

    def _variable(self) -> None:
        case = self._session.case

        def listed(progress: Progress) -> dict[str, LiveItem]:
            from chatbio.workflows.habits import presented_table

            names = (row.variable.name for row in presented_table(case, progress=progress).rows)
            return {name: LiveItem("variable", name) for name in names}

        nothing = "The table of habits has no variable yet. Accept some on the Habits page."
        self._session.read(self._parent, listed, lambda items: self._choose("A variable", items, nothing))

    def _findings(self) -> None:
        runs = reversed(self._session.case.runs.all())
        items = {
            f"{run.title} ({run.request.question})": LiveItem("run", str(run.number)) for run in runs if not run.hidden
        }
        self._choose("A run's findings", items, "The case has no run.")

    def _figure(self) -> None:
        case, main = self._session.case, self.run

        def listed(_: object) -> dict[str, LiveItem]:
            runs = sorted((run for run in case.runs.all() if not run.hidden), key=lambda run: run.number != main)
            return {
                f"{FIGURES[figure]} – {run.title}": LiveItem("figure", figure, {"run": str(run.number)})
                for run in runs
                for figure in figures_of(case.runs.get(run.number))
            }

        self._session.read(self._parent, listed, lambda items: self._choose("A figure", items, "No run has a figure."))

    def _coded(self) -> None:
        case = self._session.case

        def listed(_: object) -> dict[str, LiveItem]:
            codes, codings = {code.id: code for code in case.codebook.codes()}, case.codebook.codings()
            rows = {row.id: row for row in case.messages.rows(list({coding.span.message for coding in codings}))}
            used = (codes[key] for key in dict.fromkeys(coding.code for coding in codings))
            items = {f"{code}: all its spans": LiveItem("code", str(code)) for code in used}
            for code, (key, start, end) in codings:
                if row := rows.get(key):
                    about = f"{codes[code]}: “{row.text[start:end][:80]}” ({row.questioned or row.name}, {row.locator})"
                    items[about] = LiveItem("message", str(key), {"from": str(start + 1), "to": str(end)})
            return items

        nothing = "No span has a code yet. Select one in a message, on the Texts or Search page, and code it."
        self._session.read(self._parent, listed, lambda items: self._choose("A coded span", items, nothing))

    def _concordance(self) -> None:
        case, sought, kind = self._session.case, QLineEdit(), choice("Search for", _KINDS)
        exact, lines = tick_box("Only in this letter case"), QSpinBox(minimum=1, maximum=MOST_LINES, value=LINES)
        whose = choice("Of", {"Everyone in turn": ""})

        def names(_: object) -> dict[str, object]:
            known = (*(text.name for text in case.messages.questioned()), *case.writers.names().values())
            return {"Everyone in turn": "", **{name: name for name in known}}

        def submit() -> None:
            if not sought.text():
                raise SettingError("Type what to search for.")
            settings = {
                "kind": kind.currentData() if kind.currentIndex() else "",
                "case": "exact" * exact.isChecked(),
                "writer": whose.currentData(),
                "lines": str(lines.value()),
            }
            self._insert(LiveItem("concordance", sought.text(), {name: v for name, v in settings.items() if v}))

        fields = form({"Search": sought, "As": kind, "": exact, "Lines of": whose, "At most": lines})
        advice = label("Under the lines, the report gives how often each candidate has it.", "muted")
        Dialog(self._parent, "Concordance lines", "Insert", submit, fields, advice).open()
        self._session.read(whose, names, lambda options: set_options(whose, options))

    def _message(self) -> None:
        session, case = self._session, self._session.case
        table, translation = TableView("Messages", _MESSAGE), QPlainTextEdit(tabChangesFocus=True)
        translation.setPlaceholderText(
            "Translation (optional). It is printed under the message wherever that is quoted."
        )
        translation.setAccessibleName("Translation")
        translation.setFixedHeight(70)
        translations = case.report.translations()
        table.row_chosen.connect(lambda row: translation.setPlainText(translations.get(row.id, "")))
        quoted = tick_box("Quote it here")
        quoted.setChecked(True)

        def find() -> None:
            wanted = Selection(search=search.text()) if search.text() else Selection(statuses=[Status.QUESTIONED])
            session.read(table, lambda _: case.messages.rows(case.messages.find(wanted)[:_MOST_MESSAGES]), show)

        def show(rows: list[MessageRow]) -> None:
            table.set_rows(rows)
            table.select(0)

        def submit() -> None:
            if (row := table.current_row()) is None:
                raise SettingError("Choose a message.")
            text = typed_text(translation)
            session.edit(lambda: case.report.set_translation(row.id, text))
            if quoted.isChecked():
                self._insert(LiveItem("message", str(row.id)))

        search = search_box("The questioned messages are listed. Search for any other", find)
        dialog = Dialog(self._parent, "A message", "Done", submit, search, table, translation, quoted)
        dialog.resize(760, 520)
        dialog.open()
        find()
