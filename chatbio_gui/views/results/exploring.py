"""The timeline of a text, and the map of writers and texts."""

from chatbio.presentation import answers
from chatbio.presentation.measures import MEASURES
from chatbio.presentation.rolling import sides
from chatbio.results import RollingRun, Run, WriterChange
from chatbio_gui.theme import NEUTRAL, icon
from chatbio_gui.views.results.tab import RunOnScreen, StatementCard, Tab, explained, split, titled
from chatbio_gui.widgets.controls import label
from chatbio_gui.widgets.figure import FigureView, figure
from chatbio_gui.widgets.layouts import column, scrolled
from chatbio_gui.widgets.panels import EmptyState
from chatbio_gui.widgets.plain import set_tip
from chatbio_gui.widgets.table import Column, TableView


class TimelineTab(Tab[RollingRun]):
    def __init__(self, reading: RunOnScreen[RollingRun]) -> None:
        super().__init__(reading)
        self.card = StatementCard()
        self.card.body.addWidget(label(answers.reliability(reading.run), "muted"))
        self.figure = FigureView("Timeline")
        self.changes: TableView[WriterChange] = TableView(
            "Changes",
            [
                Column("Line", lambda change: change.line + 1, numeric=True),
                Column("Most similar before", lambda change: sides(change)[0], width=170),
                Column("Most similar after", lambda change: sides(change)[1], width=170),
                Column("The text from there", lambda c: reading.text.text[c.offset : c.offset + 200], stretch=True),
            ],
        )
        self.changes.row_activated.connect(lambda change: reading.show_message_at(change.offset))
        self._listed = titled(label("Double-click a change to read it in its conversation.", "muted"), self.changes)
        chart = titled(label(MEASURES["timeline"].explanation, "muted"), self.figure)
        layout = column(self.card, split(chart, self._listed, 0.7, stacked=True))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_text(self) -> None:
        timeline = self.reading.run.timelines[self.reading.position]
        self.card.show_statement(self.reading.statement, icon("timeline", NEUTRAL))
        self.figure.show_figure(figure("timeline", timeline, self.reading.run.candidates))
        self.changes.set_rows(timeline.changes)
        self._listed.setVisible(bool(timeline.changes))


class MapTab(Tab[Run]):
    def __init__(self, reading: RunOnScreen[Run]) -> None:
        super().__init__(reading)
        run = reading.run
        if run.map is None:
            advice = "A map needs three writers or texts, and a run made with its explanations."
            self.setLayout(column(EmptyState("map", "This run has no map", advice)))
            return
        self.map, self.tree = FigureView("Map"), FigureView("Tree")
        self.map.show_figure(figure("writer_map", run.map))
        self.tree.show_figure(figure("dendrogram", run.map))
        shown, whole = len(run.map.writers) + len(run.map.texts), len(run.profiles)
        self.tree.setMinimumHeight(15 * shown + 70)
        note = MEASURES["map"].explanation
        if shown < whole:
            note += f" It shows {shown} of the {whole:,} writers and texts."
        title = label("Tree", "strong")
        set_tip(title, f"{MEASURES['support'].title}: {MEASURES['support'].explanation}")
        panes = split(titled(explained("map"), self.map), titled(title, scrolled(self.tree)))
        layout = column(label(note, "muted"), panes)
        layout.setStretch(1, 1)
        self.setLayout(layout)
