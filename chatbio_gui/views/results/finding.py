"""The finding for one questioned text, the ranking behind it, and the evidence behind that."""

from functools import partial

from PySide6.QtGui import QIcon

from chatbio.presentation import findings
from chatbio.presentation.validation import error_rates
from chatbio.results import AttributionRun, Finding, Outcome
from chatbio_gui.dialogs import ask
from chatbio_gui.theme import AMBER, NEUTRAL, TEAL, icon
from chatbio_gui.views.results.drawer import Drawer
from chatbio_gui.views.results.evidence import EvidencePane
from chatbio_gui.views.results.ranking import Ranking
from chatbio_gui.views.results.tab import RunOnScreen, StatementCard, Tab, split
from chatbio_gui.widgets.controls import button, choice, label
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.plain import one_line, set_tip

_ICONS = {
    Outcome.CANDIDATE: ("check", TEAL),
    Outcome.CONDITIONAL: ("warning", AMBER),
    Outcome.NONE: ("exclude", NEUTRAL),
    Outcome.INCONCLUSIVE: ("question", NEUTRAL),
}


def outcome_icon(finding: Finding) -> QIcon:
    return icon(*_ICONS[finding.outcome])


class FindingCard(StatementCard):
    """It offers the merge where a reference writer looks like a candidate's second account."""

    def __init__(self, reading: RunOnScreen[AttributionRun]) -> None:
        super().__init__()
        self._reading = reading
        self.merge = button("Merge the two writers…", self._ask_to_merge, "merge")
        self.body.addLayout(row(None, self.merge))

    def show_finding(self) -> None:
        finding = self._reading.finding
        self.show_statement(self._reading.statement, outcome_icon(finding))
        set_tip(self.headline, findings.OUTCOMES[finding.outcome])
        self.merge.setVisible(len(self._accounts()) == 2)

    def _accounts(self) -> list[int]:
        """The candidate and then the reference writer, as far as the case still has them under those names."""
        finding = self._reading.finding
        if not finding.second_account_of:
            return []
        writers = {writer.name: writer.id for writer in self._reading.session.case.writers.all()}
        return [writers[name] for name in (finding.second_account_of, finding.closest_reference) if name in writers]

    def _ask_to_merge(self) -> None:
        session, finding = self._reading.session, self._reading.finding
        text = (
            f"{finding.closest_reference}'s texts become {finding.second_account_of}'s known texts. Do this only if "
            "you know that they are one person: a likeness of style does not show it. Then analyse again."
        )
        merge = partial(session.edit, partial(session.case.writers.merge, self._accounts()))
        ask.confirm(self, "Merge the two writers?", text, "Merge", merge)


class FindingTab(Tab[AttributionRun]):
    def __init__(self, reading: RunOnScreen[AttributionRun]) -> None:
        super().__init__(reading)
        self.card = FindingCard(reading)
        self.ranking = Ranking(reading.run)
        self.ranking.setMinimumWidth(530)
        self.ranking.row_chosen.connect(lambda _: self._show_evidence())
        self.tested = label(style="muted")
        self.card.body.addWidget(self.tested)
        self._title = label(style="strong")
        methods = {f"by {result.method}": at for at, result in enumerate(reading.run.results)}
        self.method = choice("Method whose evidence is shown", methods, self._show_evidence)
        set_tip(self.method, "The finding is the first method's. The others show why they agree or differ.")
        heading = row(self._title, self.method)
        heading.setStretch(0, 1)
        self.evidence = EvidencePane(self, reading, heading)
        self.evidence.reader.setMinimumWidth(360)
        self.method.setMinimumContentsLength(6)
        self.method.setHidden(len(methods) == 1)
        left = split(self.ranking, self.evidence.listing, 0.42, stacked=True)
        self.drawer = self.evidence.drawer = Drawer(reading, left, self)
        self.drawer.closed.connect(self.evidence.unmark)

        layout = column(self.card, split(self.drawer, self.evidence.reader, 0.54))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_text(self) -> None:
        run, finding = self.reading.run, self.reading.finding
        self.drawer.shut()
        self.card.show_finding()
        self.tested.setText(" ".join(error_rates(run, finding)))
        self.ranking.show_finding(finding)
        # The ranking takes no more room than its rows need, and the habits have the rest.
        self.ranking.setMaximumHeight(self.ranking.height_for(len(run.candidates)))

    def _show_evidence(self) -> None:
        ranked = self.ranking.current_row() or self.ranking.rows[0]
        self._title.setText(f"Evidence on {one_line(ranked.writer, 60)}")
        rival = next((other.writer for other in self.ranking.rows[:2] if other is not ranked), None)
        self.evidence.show_writer(ranked.writer, rival, self.method.currentIndex())
