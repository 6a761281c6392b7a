"""Under the table: the chosen cell in words, and its concordance."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from chatbio.habits import wording
from chatbio.habits.table import HabitTable, QuestionedColumn
from chatbio.model import Role
from chatbio.progress import Progress
from chatbio_gui.session import Session
from chatbio_gui.views.habits.grid import ColumnGroup, GridCell
from chatbio_gui.views.search.lines import LinesPanel
from chatbio_gui.widgets.controls import label, quiet_button, tick_box
from chatbio_gui.widgets.layouts import column, scrolled
from chatbio_gui.widgets.panels import Card

if TYPE_CHECKING:
    from chatbio.search import ConcordanceLines

_MOST_TEXTS = 20
_CHOOSING = (
    "ChatBio found these variables in the known texts. Click a cell to read its lines, and tick the variables that you "
    "would defend. Then freeze the list: only then are the questioned texts counted."
)


def _whose(table: HabitTable, cell: GridCell) -> str | Role | QuestionedColumn:
    if cell.side is ColumnGroup.CANDIDATE:
        return table.candidates[cell.number]
    if cell.side is ColumnGroup.QUESTIONED:
        return table.asked[cell.number]
    return Role.REFERENCE if cell.side is ColumnGroup.REFERENCE else Role.CANDIDATE


class HabitDetail(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self._session = session
        self._table: HabitTable | None = None
        self._cell: GridCell | None = None
        self.title, self.words = label(style="strong"), label()
        self._words = scrolled(column(self.title, self.words, None))
        card = Card("", self._words)
        card.body.setContentsMargins(14, 10, 6, 6)
        self.lines = LinesPanel(session)
        tip = "The selected lines are false hits, and are no longer counted. The log and the report say how many."
        self.strike = quiet_button("Strike out", self._strike, "exclude", tip)
        self.struck = tick_box("Struck", self._look_up, "Show the hits that were struck out, to restore them")
        self.lines.table.add_action("Strike out or restore", self._strike, "Del")
        self.lines.table.selection_changed.connect(self._enable)
        self.lines.footer.insertWidget(1, self.strike)
        self.lines.footer.insertWidget(2, self.struck)
        self.addWidget(card)
        self.addWidget(self.lines)
        self.setSizes([4000, 6000])

    def show_cell(self, table: HabitTable, cell: GridCell | None) -> None:
        self._table, self._cell = table, cell
        self.lines.setVisible(cell is not None)
        self._words.verticalScrollBar().setValue(0)
        if cell is None:
            self._overview(table, [at for at, asked in enumerate(table.asked) if asked.whole or asked.excerpt])
            return
        row = cell.line.row
        said = ["\n".join(wording.about_known(table, row)), row.variable.note, wording.reservations(table)]
        if cell.side is ColumnGroup.QUESTIONED:
            said.insert(0, wording.about_text(table, row, cell.number))
        self.title.setText(row.variable.name)
        self.words.setText("\n\n".join(filter(None, said)))
        self.struck.setText(f"Struck ({row.struck:,})")
        self.struck.setVisible(row.struck > 0)
        self.struck.setChecked(self.struck.isChecked() and row.struck > 0)
        self._look_up()

    def _overview(self, table: HabitTable, texts: list[int]) -> None:
        self._session.forget(self)
        self.title.setText("What the questioned texts have" if texts else "Choose the variables")
        said = [f"{table.asked[at].name}: {' '.join(wording.overview(table, at))}" for at in texts[:_MOST_TEXTS]]
        self.words.setText("\n\n".join([*said, wording.CAUTION] if texts else [_CHOOSING]))

    def _look_up(self) -> None:
        case, table, cell, struck = self._session.case, self._table, self._cell, self.struck.isChecked()
        if table is None or cell is None:
            return
        self.lines.show_lines(None)
        self._enable()
        if cell.line.row.problem:
            return

        def work(progress: Progress) -> "ConcordanceLines":
            from chatbio.workflows.habits import concordance

            variant = None if (cell.side, cell.number) == (ColumnGroup.NAMES, 0) else cell.line.variant
            return concordance(case, cell.line.row.variable, variant, _whose(table, cell), struck, progress)

        self._session.read(self, work, self.lines.show_lines)

    def _enable(self) -> None:
        self.strike.setText(" Restore" if self.struck.isChecked() else " Strike out")
        self.strike.setEnabled(self.lines.table.selected_count() > 0)

    def _strike(self) -> None:
        places = [(line.message.id, line.start) for line in self.lines.table.selected_rows() if line.message.id]
        if self._cell and places:
            variables, variable, restore = (
                self._session.case.variables,
                self._cell.line.row.variable,
                self.struck.isChecked(),
            )
            self._session.edit(lambda: variables.strike(variable, places, restore))
        elif self.lines.table.selected_count():
            self._session.notify("A population's lines are not in the case, and cannot be struck out.")
