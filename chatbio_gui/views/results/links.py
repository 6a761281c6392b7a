"""Pairs of accounts that may be one person, and what each pair shares."""

from PySide6.QtWidgets import QAbstractItemView

from chatbio.presentation.linking import verdict
from chatbio.presentation.measures import MEASURES
from chatbio.presentation.numbers import rate_text
from chatbio.presentation.strings import tokens_in_words
from chatbio.report.legible import shortened
from chatbio.results import Link, LinkingRun
from chatbio.text.alphabet import folded
from chatbio_gui.theme import NEUTRAL, TEAL, icon
from chatbio_gui.views.results.drawer import Drawer
from chatbio_gui.views.results.tab import RunOnScreen, StatementCard, Tab, split, titled
from chatbio_gui.widgets.controls import label, search_box
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.plain import one_line, set_tip
from chatbio_gui.widgets.table import CellStyle, Column, TableView

SharedHabit = tuple[str, int, int, int]


class LinksTab(Tab[LinkingRun]):
    def __init__(self, reading: RunOnScreen[LinkingRun]) -> None:
        super().__init__(reading)
        self._linking = linking = reading.run.linking
        self.card = StatementCard()
        self.card.show_statement(reading.statement, icon("merge", NEUTRAL))
        rates = row()
        rates.setSpacing(24)
        for measure, rate in (("found", linking.found), ("false_links", linking.false_links)):
            said = label(f"{MEASURES[measure].title} in trials: {rate_text(rate)}", "muted")
            set_tip(said, MEASURES[measure].explanation)
            rates.addWidget(said, 1)

        self.card.body.addLayout(rates)

        threshold = "" if linking.threshold is None else f" A link needs {linking.threshold:.2f} or more."
        self.pairs: TableView[Link] = TableView(
            "Pairs of accounts",
            [
                Column("Account", lambda link: link.first, stretch=True),
                Column("Other account", lambda link: link.second, stretch=True),
                Column(
                    "Score",
                    lambda link: link.score,
                    "Higher where the two are more alike than either is to other accounts. "
                    f"It is not a likelihood ratio.{threshold}",
                    lambda link: f"{link.score:.2f}",
                    numeric=True,
                ),
                Column(
                    "Finding",
                    verdict,
                    MEASURES["link"].explanation,
                    width=110,
                    style=lambda link: CellStyle(bold=True, icon=icon("merge", TEAL)) if link.linked else CellStyle(),
                ),
            ],
        )
        self.pairs.row_chosen.connect(self._show_pair)
        self.filter = search_box("Filter by account", self._narrow)
        self.shared: TableView[SharedHabit] = TableView("Shared wording", [])
        self.shared.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.shared.row_chosen.connect(self._open)
        self._title = label(style="strong", wrap=False)
        self._title.setMinimumHeight(self.filter.sizeHint().height())
        self._pair: list[str] = []
        self.drawer = Drawer(reading, titled(self.filter, self.pairs), self)
        self.drawer.closed.connect(self.shared.selectionModel().clear)
        layout = column(self.card, split(self.drawer, titled(self._title, self.shared), 0.53))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._narrow()

    def _narrow(self) -> None:
        sought = folded(self.filter.text())
        self.pairs.set_rows([link for link in self._linking.links if sought in folded(f"{link.first}\n{link.second}")])
        self.shared.set_rows(())
        self._title.setText("")
        self.pairs.select(0)

    def _show_pair(self, link: Link) -> None:
        self._pair = [link.first, link.second]
        pair = f"{one_line(link.first, 40)} and {one_line(link.second, 40)}"
        self._title.setText(f"Unusual wording that {pair} share" if link.shared else f"No wording is listed for {pair}")
        self.shared.set_columns(
            [
                Column("Wording", lambda it: tokens_in_words(it[0]), "Click one for its concordance", stretch=True),
                Column(shortened(link.first, 14), lambda it: it[1], f"Times in {link.first}", numeric=True),
                Column(shortened(link.second, 14), lambda it: it[2], f"Times in {link.second}", numeric=True),
                Column("Other accounts", lambda it: it[3], "How many other accounts use it at all", numeric=True),
            ]
        )
        self.shared.set_rows(link.shared)

    def _open(self, shared: SharedHabit) -> None:
        ngram, title = shared[0], f"Concordance of {tokens_in_words(shared[0])}"
        self.drawer.open(ngram, lambda index, step: index.ngram(ngram, "words", step), self._pair, title=title)
