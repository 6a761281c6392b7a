"""The timeline of a text, and the map of writers and texts."""

from chatbio.model import Question
from chatbio.report import wording
from chatbio.report.measures import MEASURES
from chatbio.results import Change
from chatbio_gui.views.results.tab import Reading, Tab, explained, split, titled
from chatbio_gui.widgets.controls import button, label
from chatbio_gui.widgets.figure import FigureView, figure
from chatbio_gui.widgets.layouts import column, holder, scrolled
from chatbio_gui.widgets.panels import EmptyState
from chatbio_gui.widgets.plain import set_tip
from chatbio_gui.widgets.table import Column, TableView

_NOBODY = "a reference writer"


class TimelineTab(Tab):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self._timelines = {timeline.text: timeline for timeline in reading.run.timelines}
        self.sentence = label(style="lead")
        self.figure = FigureView("Timeline")
        self.changes: TableView[Change] = TableView(
            "Changes",
            [
                Column("Line", lambda change: change.line + 1, numeric=True),
                Column("Closest before", lambda change: change.before or _NOBODY, width=170),
                Column("Closest after", lambda change: change.after or _NOBODY, width=170),
                Column("The text from there", lambda c: reading.text.text[c.offset : c.offset + 200], stretch=True),
            ],
        )
        self.changes.row_activated.connect(lambda change: reading.show_message_at(change.offset))
        self._listed = titled(label("Double-click a change to read it in its conversation.", "muted"), self.changes)
        chart = titled(label(MEASURES["timeline"].explanation, "muted"), self.figure)
        layout = column(self.sentence, split(chart, self._listed, 0.7, stacked=True))
        layout.setStretch(1, 1)
        self._content = holder(layout)
        if reading.run.timelines:
            advice = "This text is too short to follow along its length. Choose a longer one."
        else:
            advice = "To follow each candidate's score along the text, ask where the writer changes."
        ask = button("Go to Analyse", lambda: reading.session.go("Analyse", Question.ROLLING), "analyse")
        ask.setHidden(bool(reading.run.timelines))
        self._empty = EmptyState("timeline", "No timeline for this text", advice, ask)
        self.setLayout(column(self._content, self._empty))

    def show_text(self) -> None:
        timeline = self._timelines.get(self.reading.text.name)
        self._content.setVisible(timeline is not None)
        self._empty.setVisible(timeline is None)
        if timeline:
            self.sentence.setText(wording.timeline_sentence(timeline))
            self.figure.show_figure(figure("timeline", timeline, self.reading.run.candidates))
            self.changes.set_rows(timeline.changes)
            self._listed.setVisible(bool(timeline.changes))


class MapTab(Tab):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        run = reading.run
        if run.map is None:
            advice = "A map needs three writers or texts, and a run made with its explanations."
            self.setLayout(column(EmptyState("map", "This run has no map", advice)))
            return
        self.map, self.tree = FigureView("Map"), FigureView("Dendrogram")
        self.map.show_figure(figure("writer_map", run.map))
        self.tree.show_figure(figure("dendrogram", run.map))
        shown, whole = len(run.map.writers) + len(run.map.texts), len(run.profiles)
        self.tree.setMinimumHeight(15 * shown + 70)
        note = MEASURES["map"].explanation
        if shown < whole:
            note += f" It shows {shown} of the {whole:,} writers and texts."
        title = label("Dendrogram", "strong")
        set_tip(title, f"{MEASURES['support'].title}: {MEASURES['support'].explanation}")
        panes = split(titled(explained("map"), self.map), titled(title, scrolled(self.tree)))
        layout = column(label(note, "muted"), panes)
        layout.setStretch(1, 1)
        self.setLayout(layout)
