"""Whether the ranking holds under other methods, and without topic words or keyboard features."""

from chatbio.report import wording
from chatbio.report.measures import MEASURES
from chatbio.results import MethodResult, Ranked
from chatbio_gui.theme import AMBER, NEUTRAL, TEAL, colours, icon
from chatbio_gui.views.results.tab import Reading, Tab, explained
from chatbio_gui.widgets.controls import label, picture
from chatbio_gui.widgets.layouts import clear, column, row
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.table import CellStyle, Column, TableView


class AgreementTab(Tab):
    def __init__(self, reading: Reading) -> None:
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
        agreed = all(ranking[0].writer == first for ranking in rankings) if len(rankings) > 1 else None
        clear(self.checks)
        self._add("agreement", agreed, wording.agreement_sentence(run, position))
        for measure, other, condition in (
            ("topic", finding.first_without_topic, "With topic words masked"),
            ("keyboard", finding.first_without_keyboard, "Without keyboard and autocorrect features"),
        ):
            if other is None:
                self._add(measure, None, "Not run for this text.")
            elif other == first:
                self._add(measure, True, f"{condition}, {first} still ranks first.")
            else:
                self._add(measure, False, f"{condition}, {other} ranks first instead of {first}.")
        columns = map(_ranks, run.results, rankings)
        self.table.set_columns([Column("Candidate", str, width=200), *columns])
        self.table.set_rows([ranked.writer for ranked in rankings[0]])

    def _add(self, measure: str, holds: bool | None, sentence: str) -> None:
        sign = {True: icon("check", TEAL), False: icon("warning", AMBER), None: icon("info", NEUTRAL)}[holds]
        self.checks.addWidget(Card("", row(picture(sign), explained(measure), None), label(sentence), None), 1)


def _ranks(result: MethodResult, ranking: list[Ranked]) -> Column[str]:
    by_name = {ranked.writer: ranked for ranked in ranking}

    def shown(writer: str) -> str:
        ranked = by_name[writer]
        size = (
            f"score {ranked.score:.3g}" if ranked.log10_lr is None else f"ratio {wording.ratio_text(ranked.log10_lr)}"
        )
        return f"{ranked.rank}  ·  {size}"

    def style(writer: str) -> CellStyle:
        return CellStyle(colours().link, bold=True) if by_name[writer].rank == 1 else CellStyle()

    tip = f"{result.title}. {result.summary}"
    return Column(result.method, lambda writer: by_name[writer].rank, tip, shown, width=170, style=style)
