"""The table of habits, with the work on its list: accepting, editing and freezing."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSplitter

from chatbio.errors import MaterialError
from chatbio.habits import wording
from chatbio.habits.table import HabitRow, HabitTable
from chatbio.habits.types import Acceptance, Variable, VariableKind
from chatbio.progress import Progress
from chatbio.text.plural import counted
from chatbio_gui.dialogs import ask, files
from chatbio_gui.dialogs.saving import save_to
from chatbio_gui.session import Session
from chatbio_gui.views.habits.adding import add_variable, edit_variable, split_variable
from chatbio_gui.views.habits.detail import HabitDetail
from chatbio_gui.views.habits.grid import MOST_COLUMNS, GridCell, GridLine, HabitGrid, lines_of
from chatbio_gui.views.page import Page
from chatbio_gui.widgets.controls import after_pause, button, choice, menu_button, search_box
from chatbio_gui.widgets.layouts import holder, row
from chatbio_gui.widgets.panels import EmptyState

_TITLES = {
    VariableKind.FAMILY: "Families of spellings",
    VariableKind.EMOTICONS: "Emoticons and laughter",
    VariableKind.OWN: "Your own",
}
_FILTERS: dict[str, Callable[[HabitRow], bool]] = {
    "All variables": lambda row: row.variable.decision is not Acceptance.REJECTED,
    "Distinctive": lambda row: row.distinctive and row.variable.decision is not Acceptance.REJECTED,
    "Accepted": lambda row: row.variable.decision is Acceptance.ACCEPTED,
    "Rejected": lambda row: row.variable.decision is Acceptance.REJECTED,
}
_UNTIL_FROZEN = "The questioned texts are counted once you freeze the list."
_KINDS = {_TITLES.get(kind, kind.value.capitalize()): kind for kind in VariableKind}


class HabitsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Habits")
        self.table: HabitTable | None = None
        self._suggested: list[Variable] = []
        self._opened: list[str] = []
        self.grid, self.detail = HabitGrid(), HabitDetail(session)
        self.grid.cell_chosen.connect(self._show_cell)
        self.grid.row_ticked.connect(self._tick)
        self.grid.row_activated.connect(self._activate)
        self.grid.selection_changed.connect(self._selected)
        self.setFocusProxy(self.grid)

        self.export = button("Print or export…", self._export, "export")
        self.freeze = button("Freeze the list…", self._freeze, "lock", primary=True)
        self.reopen = button("Reopen the list…", self._reopen, "edit")
        for each in (self.export, self.reopen, self.freeze):
            self.actions_row.addWidget(each)
        self._tools = holder(self._toolbar())
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.grid)
        splitter.addWidget(self.detail)
        splitter.setSizes([6300, 3700])
        self.body.addWidget(self._tools)
        self.body.addWidget(splitter, 1)

        advice = "The table is found in the known texts of the candidates. One suspect is enough."
        self._nobody = EmptyState(
            "habits",
            "Tick the candidates first",
            advice,
            button("Go to Texts", lambda: session.go("Texts"), primary=True),
        )
        self._busy = EmptyState("habits", "Finding the habits…", "A large case takes some seconds.")
        self._slow = after_pause(self, self._wait, 400)
        self._wait()

    def _toolbar(self) -> QHBoxLayout:
        self.filter = choice("Which variables", {name: name for name in (*_FILTERS, *_KINDS)}, self._list)
        self.filter.setMinimumContentsLength(15)
        self.sought = search_box("Find a variable", self._list)
        tip = "Accept the most telling variables in which a candidate is consistent"
        self.suggest = button(
            "Accept the suggested", lambda: self._decide(Acceptance.ACCEPTED, self._suggested), "check", tip=tip
        )
        act = self.grid.add_action
        self._for_any = [
            act("Accept", lambda: self._decide(Acceptance.ACCEPTED)),
            act("Reject", lambda: self._decide(Acceptance.REJECTED), "Del"),
            act("Remove my changes", self._remove),
        ]
        self._for_one = [
            act("Rename or edit…", lambda: edit_variable(self, self.session, self._chosen()[0]), "F2"),
            act("Split…", lambda: split_variable(self, self.session, self._chosen()[0])),
        ]
        self._join = act("Join", self._join_chosen)
        self._members = act("Show or hide the family's words", lambda: self._open_family(self.grid.chosen_rows()[0]))
        self.selected = menu_button("Selected", self.grid.actions())
        layout = row(
            self.filter,
            self.sought,
            None,
            self.suggest,
            self.selected,
            button("Add…", lambda: add_variable(self, self.session), "add"),
        )
        layout.setStretch(1, 1)
        return layout

    def refresh(self) -> None:
        case = self.session.case

        def work(progress: Progress) -> tuple[HabitTable, list[Variable]]:
            from chatbio.workflows.habits import habit_table, suggested

            table = habit_table(case, progress)
            return table, suggested(table)

        if case.settings.blind():
            self._wait()  # what is on show may bear names
        self._slow.start()
        self.session.read(self, work, lambda found: self._show(*found), self._failed)

    def case_changed(self) -> None:
        self.session.forget(self)
        if not self.isVisible():
            self._wait()
        super().case_changed()

    def _wait(self) -> None:
        self._show_state(self._busy)

    def _show_state(self, state: EmptyState) -> None:
        self.set_empty(state)
        self.subtitle.setText("The choices that each writer makes again and again")
        for each in (self.export, self.freeze, self.reopen):
            each.hide()

    def _failed(self, error: Exception) -> None:
        self._slow.stop()
        self._show_state(self._nobody)
        if not isinstance(error, MaterialError):
            self.session.failed.emit(error)

    def _show(self, table: HabitTable, suggested: list[Variable]) -> None:
        self._slow.stop()
        first, self.table, frozen = self.table is None, table, table.frozen
        self._suggested = [variable for variable in suggested if variable.decision is Acceptance.FOUND]
        accepted = sum(row.variable.decision is Acceptance.ACCEPTED for row in table.rows)
        said = f"{counted(len(table.rows), 'variable')}, {accepted:,} accepted. {_UNTIL_FROZEN}"
        more = max(len(table.candidates), len(table.asked)) > MOST_COLUMNS
        self.subtitle.setText(
            (wording.provenance(table) if frozen else said)
            + " A spreadsheet export has the columns that are not shown." * more
        )
        self.export.show()
        self.freeze.setVisible(not frozen)
        self.freeze.setEnabled(bool(accepted))
        self.reopen.setVisible(frozen)
        self._tools.setVisible(not frozen)
        self.suggest.setEnabled(bool(self._suggested))
        self.set_empty(None)
        self._list()
        if first and not frozen:
            self.grid.select(0)

    def _list(self) -> None:
        if (table := self.table) is None:
            return
        name, sought = self.filter.currentData(), self.sought.text().strip().casefold()

        def wanted(row: HabitRow) -> bool:
            variable = row.variable
            names = " ".join([variable.name, *(variant.name for variant in variable.variants)]).casefold()
            of_kind = variable.kind is _KINDS.get(name, variable.kind)
            return of_kind and _FILTERS.get(name, _FILTERS["All variables"])(row) and sought in names

        rows = table.rows if table.frozen else tuple(filter(wanted, table.rows))
        self.grid.show_table(table, lines_of(replace(table, rows=rows).grouped(), self._opened))
        self._show_cell(self.grid.current_cell())
        self._enable()

    def _show_cell(self, cell: GridCell | None) -> None:
        if self.table:
            self.detail.show_cell(self.table, cell)

    def _selected(self) -> None:
        if not self.grid.selectionModel().hasSelection():
            self.grid.selectionModel().clearCurrentIndex()
        self._enable()

    def _chosen(self) -> list[Variable]:
        return [row.variable for row in self.grid.chosen_rows()]

    def _enable(self) -> None:
        chosen = len(self._chosen()) if self.table and not self.table.frozen else 0
        for each in self._for_any:
            each.setEnabled(chosen > 0)
        for each in self._for_one:
            each.setEnabled(chosen == 1)
        self._join.setEnabled(chosen > 1)
        self._members.setEnabled(chosen == 1 and any(line.members for line in self.grid.selected_rows()))
        self.selected.setEnabled(chosen > 0)

    def _tick(self, line: GridLine) -> None:
        if self.table and not self.table.frozen:
            accepted = line.row.variable.decision is Acceptance.ACCEPTED
            self._decide(Acceptance.FOUND if accepted else Acceptance.ACCEPTED, [line.row.variable])

    def _activate(self, line: GridLine) -> None:
        if line.members:
            self._open_family(line.row)
        elif self.table and not self.table.frozen:
            edit_variable(self, self.session, line.row.variable)

    def _open_family(self, family: HabitRow) -> None:
        self._opened = list({*self._opened} ^ {family.variable.key})
        self._list()

    def _decide(self, decision: Acceptance, variables: Sequence[Variable] | None = None) -> None:
        stored, chosen = self.session.case.variables, self._chosen() if variables is None else variables
        decide = {
            Acceptance.ACCEPTED: stored.accept,
            Acceptance.REJECTED: stored.reject,
            Acceptance.FOUND: stored.reconsider,
        }
        self.session.edit(lambda: decide[decision](chosen))

    def _join_chosen(self) -> None:
        stored, chosen = self.session.case.variables, self._chosen()
        self.session.edit(lambda: stored.join(chosen))

    def _remove(self) -> None:
        stored, chosen = self.session.case.variables, self._chosen()
        self.session.edit(lambda: stored.remove(chosen))

    def _freeze(self) -> None:
        text = (
            "The accepted variables become the list, and the questioned texts are counted in it. The audit log records "
            "this, and it cannot be undone. False hits can still be struck out."
        )
        self._confirm("Freeze the list of variables?", text, "Freeze", self.session.case.variables.freeze)

    def _reopen(self) -> None:
        text = (
            "A variable that is chosen because the questioned text has it will always seem to fit. The audit log and "
            "the report will say that the list was reopened after the questioned columns were shown."
        )
        self._confirm("Reopen the list of variables?", text, "Reopen", self.session.case.variables.reopen)

    def _confirm(self, title: str, text: str, verb: str, change: Callable[[], object]) -> None:
        def go_ahead() -> None:
            self.grid.clearSelection()
            self.session.edit(change)

        ask.confirm(self.window(), title, text, verb, go_ahead)

    def _export(self) -> None:
        from chatbio.workflows.habits import export_table

        case, kinds = self.session.case, {"PDF": ".pdf", "Word": ".docx", "Spreadsheet": ".csv"}
        path = files.save_as(self, "Export the table of habits", "Table of habits", kinds)
        save_to(self, "Exporting the table", path, lambda to, progress: export_table(case, to, progress=progress))
