"""Every questioned text with its finding, to sort, filter and open."""

from chatbio.presentation.findings import OUTCOME_LABELS, first_ranked, headline, most_similar, why_inconclusive
from chatbio.presentation.measures import MEASURES
from chatbio.presentation.numbers import ratio_text, ratio_words
from chatbio.results import AttributionRun, RankedWriter
from chatbio.text.alphabet import folded
from chatbio_gui.views.results.finding import outcome_icon
from chatbio_gui.views.results.tab import RunOnScreen, Tab
from chatbio_gui.widgets.controls import choice, label, search_box
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.table import CellStyle, Column, TableView

_SOMEONE = "Someone always comes first, so that alone does not show who wrote the text."
_OUTCOMES = {"All outcomes": ""} | {words: outcome.value for outcome, words in OUTCOME_LABELS.items()}


class OverviewTab(Tab[AttributionRun]):
    """Its rows are positions among the run's questioned texts."""

    def __init__(self, reading: RunOnScreen[AttributionRun]) -> None:
        super().__init__(reading)
        run = reading.run
        self._findings = findings = run.findings
        words = {profile.name: profile.words for profile in run.profiles if not profile.role}

        def first(at: int) -> RankedWriter:
            return first_ranked(run, findings[at])

        def why(at: int) -> str:
            reason = why_inconclusive(run, findings[at])
            return reason or ratio_words(first(at).log10_lr, run.request.scale)

        self.table: TableView[int] = TableView(
            "Findings",
            [
                Column("Questioned text", lambda at: findings[at].text, width=170),
                Column("Words", lambda at: words.get(findings[at].text), numeric=True),
                Column(
                    "Finding",
                    lambda at: headline(run, findings[at]),
                    MEASURES["outcome"].explanation,
                    width=220,
                    style=lambda at: CellStyle(icon=outcome_icon(findings[at])),
                ),
                Column("Most similar", lambda at: most_similar(run, findings[at]), _SOMEONE, width=130),
                Column(
                    "Ratio",
                    lambda at: None if (ratio := first(at).log10_lr) is None else 10**ratio,
                    MEASURES["ratio"].explanation,
                    lambda at: ratio_text(first(at).log10_lr),
                    width=80,
                    numeric=True,
                ),
                Column("Strength, or why there is none", why, stretch=True),
            ],
        )
        self.table.row_activated.connect(reading.open_text)
        self.filter = search_box("Filter by text or candidate", self._narrow)
        self.outcome = choice("Outcome", _OUTCOMES, self._narrow)
        self.count = label(style="muted", wrap=False)
        self.setLayout(column(row(self.filter, self.outcome, None, self.count), self.table))
        self.filter.setMinimumWidth(280)
        self._narrow()

    def _narrow(self) -> None:
        sought, outcome, names = folded(self.filter.text()), self.outcome.currentData(), self.reading.run.candidates
        kept = [
            at
            for at, finding in enumerate(self._findings)
            if outcome in ("", finding.outcome)
            and (sought in folded(finding.text) or sought in folded(names[finding.first]))
        ]
        self.table.set_rows(kept)
        self.count.setText(f"{len(kept):,} of {len(self._findings):,}. Double-click one to read it.")
