"""Two candidates side by side, on the same text and with the same depth of colour."""

from chatbio.presentation.findings import in_words
from chatbio.results import AttributionRun
from chatbio.text.plural import counted
from chatbio_gui.views.results.drawer import Drawer
from chatbio_gui.views.results.evidence import EvidencePane
from chatbio_gui.views.results.ranking import ratio_and_interval
from chatbio_gui.views.results.tab import RunOnScreen, Tab, split, titled
from chatbio_gui.widgets.controls import choice, label, quiet_button, set_choice, set_options
from chatbio_gui.widgets.layouts import column, row


class CompareTab(Tab[AttributionRun]):
    def __init__(self, reading: RunOnScreen[AttributionRun]) -> None:
        super().__init__(reading)
        self.choices = [choice(name, {}, self._show_pair) for name in ("Left candidate", "Right candidate")]
        self.facts = [label(wrap=False), label(wrap=False)]
        zeta = quiet_button("Zeta…", self._contrast, "studies", "Zeta markers: the words that tell these two apart")
        left, right = self.choices
        self.panes = [EvidencePane(self, reading, title) for title in (row(left, None), row(right, zeta, None))]
        self.drawers = [
            Drawer(reading, split(pane.reader, pane.listing, 0.58, stacked=True), self) for pane in self.panes
        ]
        for pane, other, drawer, box in zip(
            self.panes, self.panes[::-1], self.drawers[::-1], self.choices, strict=True
        ):
            box.setMinimumContentsLength(15)
            pane.drawer = drawer
            drawer.closed.connect(pane.unmark)
            pane.text.verticalScrollBar().valueChanged.connect(other.text.verticalScrollBar().setValue)
            pane.text.turned.connect(lambda pane=pane, other=other: _keep_up(pane, other))
        first, second = map(titled, self.facts, self.drawers)
        self.setLayout(column(split(first, second)))

    def show_text(self) -> None:
        self._ranking = {row.writer: row for row in self.reading.finding.ranking(self.reading.run.candidates)}
        for at, box in enumerate(self.choices):
            set_options(box, {f"{row.rank}. {name}": name for name, row in self._ranking.items()})
            set_choice(box, list(self._ranking)[at])
        self._show_pair()

    def _pair(self) -> list[str]:
        return [box.currentData() for box in self.choices]

    def _show_pair(self) -> None:
        run, pair = self.reading.run, self._pair()
        words = {profile.name: profile.words for profile in run.profiles if profile.role}
        for writer, rival, pane, facts in zip(pair, pair[::-1], self.panes, self.facts, strict=True):
            ranked = self._ranking[writer]
            strength = f"Score {ranked.score:.4g}, no ratio"
            if ranked.log10_lr is not None:
                ratio = ratio_and_interval(self.reading.finding, ranked)
                strength = f"Ratio {ratio}: {in_words(run, self.reading.finding, ranked.log10_lr)}"
            facts.setText(f"{strength} · {counted(words[writer], 'known word')}")
            pane.drawer.shut()
            pane.show_writer(writer, None if rival == writer else rival)

    def _contrast(self) -> None:
        self.reading.session.go("Studies", tuple(self._pair()))


def _keep_up(pane: EvidencePane, other: EvidencePane) -> None:
    if other.text.part != pane.text.part < other.text.parts:
        other.text.turn_to(pane.text.part)
