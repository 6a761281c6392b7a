"""A lone suspect's habits beside those of the questioned text."""

from typing import TYPE_CHECKING

from chatbio.habits import wording
from chatbio.presentation.populations import ONLY_DESCRIBED
from chatbio.results import Run
from chatbio.workflows.alone import stored_comparison
from chatbio_gui.views.results.tab import RunOnScreen, Tab
from chatbio_gui.widgets.checks import ReferenceHint
from chatbio_gui.widgets.controls import label
from chatbio_gui.widgets.layouts import column
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.plain import abridged
from chatbio_gui.widgets.table import Column, TableView

if TYPE_CHECKING:
    from chatbio.habits.table import HabitTable

_Line = tuple[str, str, str, str]
_COLUMNS: list[Column[_Line]] = [
    Column("Variable", lambda line: line[0], width=260),
    Column("Variant", lambda line: line[1], stretch=True),
    Column("Known texts", lambda line: line[2], "Its count, out of its opportunities.", width=140),
    Column("Questioned text", lambda line: line[3], width=140),
]


class AloneTab(Tab[Run]):
    def __init__(self, reading: RunOnScreen[Run]) -> None:
        super().__init__(reading)
        self._habits: HabitTable | None = None
        self.overview, hint = label("Looking for the habits…"), ReferenceHint(reading.session)
        self.table = TableView("Habits", _COLUMNS)
        layout = column(Card("", self.overview, label(ONLY_DESCRIBED, "muted")))
        layout.addWidget(self.table, 1)
        layout.addWidget(hint)
        self.setLayout(layout)
        hint.show_for(1)
        case = reading.session.case
        reading.session.read(self, lambda p: stored_comparison(case, reading.number, reading.run, p), self._use)

    def _use(self, habits: "HabitTable | None") -> None:
        self._habits = habits
        self.show_text()

    def show_text(self) -> None:
        if (habits := self._habits) is None:
            return
        name = self.reading.text.name
        at = next((at for at, asked in enumerate(habits.asked) if asked.whole and asked.name == name), None)
        said = (
            ["Freeze the list on the Habits page to count this text."] if at is None else wording.overview(habits, at)
        )
        self.overview.setText(abridged("\n".join(said), 700))
        self.table.set_rows(
            [
                (
                    row.variable.name,
                    row.variable.variants[variant].name,
                    wording.out_of(row.known.written[0], variant),
                    "" if at is None else wording.out_of(row.asked.written[at], variant),
                )
                for row in habits.rows
                for variant in row.occurring
            ]
        )
