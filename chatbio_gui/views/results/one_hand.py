"""Pairs of questioned texts, why each got its finding, and how the trials fared."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from chatbio.pairs import PairFinding, PairOutcome
from chatbio.presentation import answers, one_hand
from chatbio.presentation.numbers import ratio_text
from chatbio.results import OneHandRun
from chatbio_gui.theme import NEUTRAL, TEAL, icon
from chatbio_gui.views.results.tab import RunOnScreen, StatementCard, Tab, split, titled
from chatbio_gui.widgets.controls import label
from chatbio_gui.widgets.layouts import column
from chatbio_gui.widgets.table import CellStyle, Column, TableView


class OneHandTab(Tab[OneHandRun]):
    def __init__(self, reading: RunOnScreen[OneHandRun]) -> None:
        super().__init__(reading)
        self.card = StatementCard()
        self.card.show_statement(reading.statement, icon("merge", TEAL if reading.run.groups else NEUTRAL))
        first, second, finding, ratio, interval = one_hand.PAIR_COLUMNS
        self.pairs: TableView[PairFinding] = TableView(
            "Pairs of questioned texts",
            [
                Column(first, lambda pair: pair.first, stretch=True),
                Column(second, lambda pair: pair.second, stretch=True),
                Column(
                    finding,
                    lambda pair: one_hand.VERDICTS[pair.outcome],
                    width=180,
                    style=lambda pair: CellStyle(bold=pair.outcome is PairOutcome.ONE_HAND),
                ),
                Column(
                    ratio,
                    lambda pair: pair.log10_lr or 0,
                    "Above 1 it favours one hand, and below 1 different hands",
                    lambda pair: ratio_text(pair.log10_lr),
                    numeric=True,
                ),
                Column(interval, lambda pair: one_hand.pair_row(pair)[-1], width=110),
            ],
        )
        self.why, self.tests = label(), _table("Tests", one_hand.TEST_COLUMNS, 70)
        self.tests.wrap_lines(2)
        self.pairs.row_chosen.connect(self._show_pair)
        layout = column(self.card, split(self.pairs, titled(self.why, self.tests)))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.pairs.set_rows(reading.run.pairs)
        self.pairs.select(0)

    def _show_pair(self, pair: PairFinding) -> None:
        self.why.setText(one_hand.pair_sentence(self.reading.run, pair))
        self.tests.set_rows(one_hand.test_rows(pair))


class PairTrialsTab(Tab[OneHandRun]):
    def __init__(self, reading: RunOnScreen[OneHandRun]) -> None:
        super().__init__(reading)
        self.table = _table("Error rates", one_hand.VALIDATION_COLUMNS, None)
        self.table.wrap_lines(2)
        self.table.set_rows(list(map(one_hand.validation_row, reading.run.validations)))
        self.setLayout(column(titled(label(answers.reliability(reading.run)), self.table)))


def _table(name: str, titles: Sequence[str], width: int | None) -> TableView[Any]:
    """Of rows of words. Without a width, all columns share the room."""
    columns: list[Column[Any]] = [
        Column(title, itemgetter(at), width=width) if at and width else Column(title, itemgetter(at), stretch=True)
        for at, title in enumerate(titles)
    ]
    return TableView(name, columns)
