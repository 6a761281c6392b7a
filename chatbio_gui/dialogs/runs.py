"""All the runs of a case: naming one, repeating one, and setting two side by side."""

from functools import partial

from PySide6.QtWidgets import QDialog, QWidget
from shiboken6 import isValid

from chatbio.presentation.comparison import FINDINGS, ComparedLine, summary
from chatbio.progress import Progress
from chatbio.store import RunInfo
from chatbio.workflows import runs
from chatbio_gui.dialogs import ask
from chatbio_gui.models.formats import local_moment
from chatbio_gui.models.rows import CellStyle
from chatbio_gui.session import Session
from chatbio_gui.widgets.banner import explain
from chatbio_gui.widgets.controls import button, label, tick_box
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.table import Column, TableView

_MOST_DIFFERENCES = 5
_HINT = "Select two runs to compare them."

_RUNS: list[Column[RunInfo]] = [
    Column("Run", lambda info: info.number, numeric=True, width=56),
    Column("Name", lambda info: "" if info.hidden else info.name, stretch=True),
    Column("Made", lambda info: info.time.isoformat(), text=lambda info: local_moment(info.time)),
    Column("Question", lambda info: info.request.question.value),
    Column("Methods", lambda info: ", ".join(method.name for method in info.request.methods)),
    Column("Material", lambda info: "changed since" if info.stale else "current"),
]


class RunsDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Runs")
        self._session = session = Session.of(parent)
        self._lines: list[ComparedLine] = []
        self.runs = TableView("Runs", _RUNS)
        self.runs.setFixedHeight(self.runs.height_for(4))
        self.comparison: TableView[ComparedLine] = TableView("Comparison of runs", [])
        self.comparison.setWordWrap(True)
        self.comparison.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 10)
        self.said = label(_HINT)
        self._of_one = [
            button("Name…", self._ask_name, "edit"),
            button("Repeat", self._repeat, "shield", tip="From its stored texts, to see that the result is the same"),
            button("Run on today's material", self._run_again, "analyse", tip="A new run with this one's settings"),
        ]
        self._all = tick_box("Also show what is the same", self._show_lines)
        layout = column(
            label("Runs", "heading"),
            self.runs,
            row(*self._of_one, None),
            self.said,
            self.comparison,
            row(self._all, None, button("Close", self.accept)),
        )
        layout.setStretch(4, 1)
        layout.setContentsMargins(20, 18, 20, 16)
        layout.setSpacing(10)
        self.setLayout(layout)
        self.resize(1120, 660)
        self.runs.selection_changed.connect(self._chosen)
        session.changed.connect(self._list)
        self.finished.connect(self.deleteLater)
        self._list()
        self.runs.select(0)
        self._chosen()

    def _list(self) -> None:
        self.runs.update_rows(self._session.case.runs.all()[::-1], lambda info: info.number)

    def _chosen(self) -> None:
        chosen, case = sorted(self.runs.selected_rows(), key=lambda info: info.number), self._session.case
        for each in self._of_one:
            each.setEnabled(len(chosen) == 1)
        self._session.forget(self)
        self._lines = []
        self.comparison.set_columns(_columns(*chosen) if len(chosen) == 2 else [])
        self.said.setText("Comparing…" if len(chosen) == 2 else _HINT)
        if len(chosen) == 2:
            compare = partial(runs.compare, case, chosen[0].number, chosen[1].number)
            self._session.read(self, compare, self._compared, self._failed)

    def _compared(self, lines: list[ComparedLine]) -> None:
        self._lines = lines
        self.said.setText(summary(lines))
        self._show_lines()

    def _show_lines(self) -> None:
        everything = self._all.isChecked()
        self.comparison.set_rows([line for line in self._lines if everything or line.change or line.part == FINDINGS])

    def _ask_name(self) -> None:
        [info], case = self.runs.selected_rows(), self._session.case

        def rename(name: str) -> None:
            self._session.edit(partial(case.runs.rename, info.number, name), failed=self._failed)

        text = "The name stands beside the run's number, in the report too."
        ask.texts(self, f"Name run {info.number}", text, {"Name": "" if info.hidden else info.name}, rename)

    def _repeat(self) -> None:
        [info], case = self.runs.selected_rows(), self._session.case

        def done(repeat: runs.Repeat) -> None:
            self._say(
                " ".join([repeat.sentence(info.number), *repeat.differences[:_MOST_DIFFERENCES], *repeat.remarks])
            )

        self.said.setText(f"Repeating run {info.number}…")
        self._session.run("Repeating the run", partial(runs.rerun, case, info.number), done, self._failed)

    def _run_again(self) -> None:
        [info], case = self.runs.selected_rows(), self._session.case

        def work(progress: Progress) -> int:
            return runs.run(case, info.request, progress)

        self.said.setText("Analysing…")
        self._session.run("Analysing", work, lambda number: self._say(f"Run {number} is stored."), self._failed)

    def _say(self, text: str) -> None:
        """The work may outlast this dialog."""
        if isValid(self):
            self.said.setText(text)
        else:
            self._session.notify(text)

    def _failed(self, error: Exception) -> None:
        self._say(explain(error))


def _columns(first: RunInfo, second: RunInfo) -> list[Column[ComparedLine]]:
    def style(line: ComparedLine) -> CellStyle:
        return CellStyle(bold=bool(line.change))

    return [
        Column("Part", lambda line: line.part, width=90),
        Column("Subject", lambda line: line.subject, width=150, style=style),
        Column(first.title, lambda line: line.first, stretch=True),
        Column(second.title, lambda line: line.second, stretch=True),
        Column("Change", lambda line: line.change, width=150),
    ]
