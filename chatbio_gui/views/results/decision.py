"""The tests behind a finding, and what would settle a text that failed one."""

from chatbio.presentation import criteria
from chatbio.presentation.criteria import CriterionWords
from chatbio.presentation.policy import limits, policy_name
from chatbio.results import AttributionRun, Table
from chatbio_gui.dialogs import ask
from chatbio_gui.theme import AMBER, NEUTRAL, TEAL, icon
from chatbio_gui.views.results.finding import FindingCard
from chatbio_gui.views.results.tab import RunOnScreen, Tab
from chatbio_gui.widgets.controls import button, label
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.table import CellStyle, Column, TableView

_MARKS = {"yes": ("check", TEAL), "no": ("warning", AMBER), criteria.TOO_SHORT: ("info", NEUTRAL)}


class DecisionTab(Tab[AttributionRun]):
    def __init__(self, reading: RunOnScreen[AttributionRun]) -> None:
        super().__init__(reading)
        self.card = FindingCard(reading)
        self.table: TableView[CriterionWords] = TableView(
            "Tests",
            [
                Column("Test", lambda test: test.question, stretch=True),
                Column(
                    "Answer",
                    lambda test: test.result,
                    width=90,
                    style=lambda t: CellStyle(icon=icon(*_MARKS[t.result])),
                ),
                Column("Measured by", lambda test: test.measure, stretch=True),
                Column("Found", lambda test: test.value, width=80, numeric=True),
                Column("Needed", lambda test: test.limit, width=110),
            ],
        )
        self.table.wrap_lines(2)
        note = label(
            "A finding must pass every test. The trials that give the error rates had to pass them too.", "muted"
        )
        footer = row(note, button(f"The limits of {policy_name(reading.run.policy_version)}", self._show_policy))
        footer.setStretch(0, 1)
        layout = column(self.card, self.table, footer)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_text(self) -> None:
        self.card.show_finding()
        self.table.set_rows(sorted(criteria.tests(self.reading.finding), key=lambda test: test.result == "yes"))

    def _show_policy(self) -> None:
        assert self.reading.run.policy
        table = TableView.of(Table("Policy", ("Limit", "Value"), tuple(limits(self.reading.run.policy))))
        table.setColumnWidth(0, 780)
        ask.show(self, "The limits of the rule", table, 940, 640)
