"""How each method did on this case's own known texts."""

from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout

from chatbio.presentation import findings
from chatbio.presentation.measures import MEASURES, NOT_CHANCES
from chatbio.presentation.methods import described
from chatbio.presentation.numbers import interval_text, percent
from chatbio.presentation.validation import held_back, optimism
from chatbio.report.items import has_cmc
from chatbio.results import AttributionRun, MethodResult, Validation
from chatbio.text.plural import counted
from chatbio_gui.views.results.tab import RunOnScreen, Tab, explained, titled
from chatbio_gui.widgets.controls import choice, label, set_choice, set_options
from chatbio_gui.widgets.figure import FigureView, figure
from chatbio_gui.widgets.layouts import clear, column, row, scrolled
from chatbio_gui.widgets.panels import Card, EmptyState
from chatbio_gui.widgets.plain import set_tip


class _Tile(NamedTuple):
    measure: str
    value: str
    detail: str


class ValidationTab(Tab[AttributionRun]):
    def __init__(self, reading: RunOnScreen[AttributionRun]) -> None:
        super().__init__(reading)
        results = reading.run.results
        methods = {described(result.method).title: at for at, result in enumerate(results) if result.validations}
        if not methods:
            advice = "There is too little known text to hold any back for trials. Add more, and analyse again."
            self.setLayout(column(EmptyState("warning", "The methods could not be tested", advice)))
        self.method = choice("Method", methods, self.show_text)
        self.length = choice("Length of the trials", {}, self._show)
        self.length.setMinimumContentsLength(24)
        self.design = label(style="muted")
        self.tiles = QGridLayout()
        titles = {"cmc": explained("cmc"), "length": label("Accuracy by length", "strong")}
        titles |= {"tippett": explained("tippett"), "confusion": explained("confusion")}
        set_tip(titles["length"], MEASURES["accuracy"].explanation)
        self.figures = {name: FigureView(title.text()) for name, title in titles.items()}
        self._panes = {name: titled(title, self.figures[name]) for name, title in titles.items()}
        self._grid = grid = QGridLayout()
        grid.setSpacing(12)
        for name, pane in self._panes.items():
            self.figures[name].setMinimumHeight(290)
            grid.addWidget(pane)
        if methods:
            below = column(self.design, self.tiles, grid)
            below.setStretch(2, 1)
            self.setLayout(column(row(self.method, self.length, None), scrolled(below)))

    @property
    def _result(self) -> MethodResult:
        return self.reading.run.results[int(self.method.currentData())]

    def show_text(self) -> None:
        if not self.method.count():
            return
        own = self._result.findings[self.reading.position].length
        lengths = [validation.length for validation in self._result.validations]
        set_options(self.length, {f"{n:,} characters{', as for this text' if n == own else ''}": n for n in lengths})
        set_choice(self.length, own)
        self._show()

    def _show(self) -> None:
        run, result = self.reading.run, self._result
        validation = result.validations[self.length.currentIndex()]
        self.design.setText(self._design(validation))
        clear(self.tiles)
        tiles = _tiles(validation, ranked=len(run.candidates) > 1)
        for at, tile in enumerate(tiles):
            card = Card("", explained(tile.measure, "muted"), label(tile.value, "title"), label(tile.detail, "muted"))
            card.body.setSpacing(0)
            card.body.setContentsMargins(12, 8, 8, 8)
            card.body.addStretch(1)
            set_tip(card, MEASURES[tile.measure].explanation)
            self.tiles.addWidget(card, 0, at)
        for at in range(self.tiles.columnCount()):
            self.tiles.setColumnStretch(at, int(at < len(tiles)))

        finding = result.findings[self.reading.position]
        ratio = findings.first_ranked(run, finding).log10_lr
        marks = [(finding.text, ratio)] if ratio is not None and finding.length == validation.length else []
        tested, ranked = [each for each in run.results if each.validations], len(run.candidates) > 1
        drawn = {
            "cmc": figure("cmc", tested, validation.length) if ranked and has_cmc(validation) else None,
            "length": figure("accuracy_by_length", tested) if ranked else None,
            "tippett": figure("tippett", validation.ratios, marks) if validation.ratios else None,
            "confusion": figure("confusion", validation) if ranked else None,
        }
        for name, draw in drawn.items():
            self._grid.removeWidget(self._panes[name])
            self._panes[name].setVisible(draw is not None)
            self.figures[name].show_figure(draw)
        for at, name in enumerate(name for name, draw in drawn.items() if draw):
            self._grid.addWidget(self._panes[name], at // 2, at % 2)

    def _design(self, validation: Validation) -> str:
        run = self.reading.run
        writers = f"The trials came from {counted(validation.writers, 'writer')}."
        return " ".join(filter(None, (held_back(run, validation), writers, optimism(run), NOT_CHANCES)))


def _tiles(validation: Validation, ranked: bool) -> list[_Tile]:
    ratios = validation.ratios
    rates = {"accuracy": validation.accuracy} if ranked else {}
    if ratios:
        rates |= {"named_right": ratios.named_right} | ({"named_wrong": ratios.named_wrong} if ranked else {})
        rates |= {"outsider_named": ratios.outsider_named} if ratios.outsider_named else {}
    tiles = []
    for measure, rate in rates.items():
        detail = f"range {percent(rate.low)} to {percent(rate.high)}\n{counted(rate.trials, 'trial')}"
        chance = f", chance {percent(validation.chance)}" if measure == "accuracy" else ""
        tiles.append(_Tile(measure, percent(rate.value), detail + chance))
    if ratios:
        bounds = interval_text(ratios.bounds)
        tiles.append(_Tile("cllr", f"{ratios.cllr:.2f}", f"Cllr-min {ratios.cllr_min:.2f}\nratios {bounds}"))
    if ranked:
        tiles.append(_Tile("macro_f1", f"{validation.macro_f1:.2f}", f"log loss {validation.log_loss:.2f}"))
    return tiles
