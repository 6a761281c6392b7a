"""Whether the ranking holds under other methods, and without topic words or keyboard features."""

from chatbio.presentation import findings
from chatbio.presentation.measures import MEASURES
from chatbio.presentation.methods import described
from chatbio.presentation.numbers import ratio_text
from chatbio.results import AttributionRun, MethodResult, RankedWriter
from chatbio_gui.theme import AMBER, NEUTRAL, TEAL, colours, icon
from chatbio_gui.views.results.tab import RunOnScreen, Tab, explained
from chatbio_gui.widgets.controls import label, picture
from chatbio_gui.widgets.layouts import clear, column, row
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.table import CellStyle, Column, TableView


class AgreementTab(Tab[AttributionRun]):
    def __init__(self, reading: RunOnScreen[AttributionRun]) -> None:
        super().__init__(reading)
        self.checks = row()
        self.table: TableView[str] = TableView("Rank by method", [])
        heading = row(label("Rank by method", "strong", wrap=False), label(MEASURES["agreement"].explanation, "muted"))
        heading.setStretch(1, 1)
        layout = column(self.checks, heading, self.table)
        layout.setStretch(2, 1)
        layout.setSpacing(12)
        self.setLayout(layout)

    def show_text(self) -> None:
        run, finding, position = self.reading.run, self.reading.finding, self.reading.position
        rankings = [result.findings[position].ranking(run.candidates) for result in run.results]
        first = rankings[0][0].writer
        clear(self.checks)
        self._add("agreement", findings.methods_agree(run, position), findings.agreement_sentence(run, position))
        for retest in findings.retests(finding):
            self._add(retest.measure, None if retest.first is None else retest.first == first, retest.sentence(first))
        columns = map(_ranks, run.results, rankings)
        self.table.set_columns([Column("Candidate", str, width=200), *columns])
        self.table.set_rows([ranked.writer for ranked in rankings[0]])

    def _add(self, measure: str, holds: bool | None, sentence: str) -> None:
        sign = {True: icon("check", TEAL), False: icon("warning", AMBER), None: icon("info", NEUTRAL)}[holds]
        self.checks.addWidget(Card("", row(picture(sign), explained(measure), None), label(sentence), None), 1)


def _ranks(result: MethodResult, ranking: list[RankedWriter]) -> Column[str]:
    by_name = {ranked.writer: ranked for ranked in ranking}

    def shown(writer: str) -> str:
        ranked = by_name[writer]
        size = f"score {ranked.score:.3g}" if ranked.log10_lr is None else f"ratio {ratio_text(ranked.log10_lr)}"
        return f"rank {ranked.rank}, {size}"

    def style(writer: str) -> CellStyle:
        return CellStyle(colours().link, bold=True) if by_name[writer].rank == 1 else CellStyle()

    about = described(result.method)
    tip = f"{about.title}. {about.summary}"
    return Column(result.method, lambda writer: by_name[writer].rank, tip, shown, width=190, style=style)
