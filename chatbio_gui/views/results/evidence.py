"""What in the questioned text speaks for and against one candidate: its habits, and the n-grams behind them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractItemView, QLayout, QWidget

from chatbio.presentation.habits import balance, habit_name
from chatbio.progress import Progress
from chatbio.results import AttributionRun, Evidence, EvidenceSpan, Habit
from chatbio_gui.theme import colours
from chatbio_gui.views.results.coloured import ColouredText, habit_shades, text_format
from chatbio_gui.views.results.drawer import Drawer
from chatbio_gui.views.results.evidence_columns import habit_columns, span_columns
from chatbio_gui.views.results.tab import RunOnScreen, titled
from chatbio_gui.widgets.controls import label, quiet_button, tick_box
from chatbio_gui.widgets.layouts import column, holder, row
from chatbio_gui.widgets.plain import set_tip
from chatbio_gui.widgets.table import TableView

if TYPE_CHECKING:
    from chatbio.search import Found, Index

_LONGEST = 200  # characters of a selection that are looked up


class EvidencePane(QObject):
    """It has two parts, `reader` and `listing`, which its tab lays out."""

    drawer: Drawer  # where its concordances open

    def __init__(self, tab: QWidget, reading: RunOnScreen[AttributionRun], title: QWidget | QLayout) -> None:
        super().__init__(tab)
        self._reading = reading
        self._writers: Sequence[str] = ()
        self._shown: Evidence | None = None
        self._all: Sequence[Evidence] = ()
        self.text = ColouredText()
        self.text.chosen.connect(self._choose)
        self.text.message_wanted.connect(reading.show_message_at)
        self.text.turned.connect(self._number_part)
        self._part = label(style="muted", wrap=False)
        self._back = quiet_button("", lambda: self.text.turn_to(self.text.part - 1), "back", "Previous part")
        self._on = quiet_button("", lambda: self.text.turn_to(self.text.part + 1), "forward", "Next part")
        self._turning = holder(row(None, self._back, self._part, self._on))
        self._key = _Key()
        heading = row(title, self._key)
        heading.setStretch(0, 1)
        heading.addStrut(30)
        self.reader = titled(heading, holder(column(self.text, self._turning)))

        self.habits: TableView[Habit] = TableView("Habits", [])
        self.habits.row_chosen.connect(lambda habit: self.text.mark_all(habit.places))
        self.habits.row_activated.connect(self._open_habit)
        self.habits.add_action("Show its concordance", lambda: self._open_habit(*self.habits.selected_rows()))
        self.spans: TableView[EvidenceSpan] = TableView("N-grams", [])
        self.spans.row_chosen.connect(self._open)
        self.spans.row_activated.connect(self._open)
        for table in (self.habits, self.spans):
            table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.note = label(style="muted")
        self.raw = tick_box(
            "N-grams",
            self._show,
            "Show the short runs of characters and words that the method weighed, and of which the habits are made",
        )
        note = row(self.note, self.raw)
        note.setStretch(0, 1)
        self.listing = titled(note, holder(column(self.habits, self.spans)))

    def show_writer(self, writer: str, rival: str | None, method: int = 0) -> None:
        """The rival's use of each habit stands beside the writer's."""
        self._all = self._reading.run.results[method].findings[self._reading.position].evidence
        self._shown = next((each for each in self._all if each.writer == writer), None)
        self._writers = [writer] if rival is None else [writer, rival]
        self._show()

    def unmark(self) -> None:
        self.text.mark(0, 0)
        self.spans.selectionModel().clear()

    def _show(self) -> None:
        evidence, text = self._shown, self._reading.text.text
        habits = evidence.habits if evidence and not self.raw.isChecked() else ()
        if evidence is None:
            shades = None
        else:
            shades = habit_shades(habits, len(text)) if habits else evidence.weights / _strong(self._all)
        self.text.show_text(text, shades)
        self.habits.set_columns(
            habit_columns(self._writers, len(self._reading.run.candidates + self._reading.run.reference))
        )
        self.habits.set_rows(habits)
        self.spans.set_columns(span_columns(self._writers, text))
        self.spans.set_rows(evidence.spans if evidence else ())
        self.habits.setVisible(bool(habits))
        self.spans.setVisible(not habits)
        self.raw.setVisible(bool(evidence and evidence.habits))
        self._key.setVisible(evidence is not None)
        self.note.setText(_note(evidence, len(self._all), bool(habits)))

    def _choose(self, start: int, end: int) -> None:
        """A selection is looked up as it stands, what is coloured as what it is listed as, and all else by its word."""
        for table in (self.habits, self.spans):
            table.selectionModel().clear()
        if start == end and self._choose_listed(start):
            return
        from chatbio.search import Query, QueryKind, token_at

        text, kind = self._reading.text.text, QueryKind.TEXT
        if start == end:
            (start, end), kind = token_at(text, start), QueryKind.WORD
            self.text.mark(start, end)
        else:
            self.text.mark(0, 0)
        if typed := text[start:end][:_LONGEST]:
            self.drawer.open(typed, lambda index, step: index.search(Query(typed, kind, True), step), self._writers)

    def _choose_listed(self, offset: int) -> bool:
        habits = self.habits.rows
        there = [(end - start, at) for at, h in enumerate(habits) for start, end in h.places if start <= offset < end]
        if there:
            _, at = min(there)
            self.habits.blockSignals(True)
            self.habits.select(at)
            self.habits.blockSignals(False)
            self.text.mark_all(sorted(habits[at].places, key=lambda place: not place[0] <= offset < place[1]))
            self._open_habit(habits[at])
        spans = [] if habits else [at for at, span in enumerate(self.spans.rows) if span.start <= offset < span.end]
        if spans:
            self.spans.select(spans[0])
        return bool(there or spans)

    def _open_habit(self, habit: Habit | None = None) -> None:
        if habit is None:
            return

        def find(index: "Index", progress: Progress) -> "Found":
            from chatbio.workflows.search import uses_of

            return uses_of(habit, index, progress)

        typed = self._reading.text.text[slice(*habit.places[0])]
        self.drawer.open(typed, find, self._writers, title=f"Concordance: {habit_name(habit)}")

    def _open(self, span: EvidenceSpan) -> None:
        text = self._reading.text.text
        self.text.mark(span.start, span.end)
        typed = text[span.ngram_start : span.ngram_end]
        self.drawer.open(typed, lambda index, step: index.evidence(span, text, step), self._writers, span.kind)

    def _number_part(self) -> None:
        self._turning.setVisible(self.text.parts > 1)
        self._part.setText(f"Part {self.text.part + 1} of {self.text.parts}")
        self._back.setEnabled(self.text.part > 0)
        self._on.setEnabled(self.text.part + 1 < self.text.parts)


def _strong(evidence: Sequence[Evidence]) -> float:
    """The weight that gets the deepest shade. It is one for all candidates, so that their colours compare."""
    sizes = np.concatenate([abs(each.weights[:: 1 + len(each.weights) // 20_000]) for each in evidence])
    return float(np.quantile(sizes[sizes > 0], 0.97)) if sizes.any() else 1


def _note(evidence: Evidence | None, kept: int, by_habit: bool) -> str:
    if evidence is None:
        held = f"the first {kept}" if kept > 1 else "the first"
        reason = (
            f"The run keeps this method's evidence for {held} in its ranking only."
            if kept
            else "The run keeps no evidence for this text."
        )
        return f"{reason} Click any word for its concordance."
    if by_habit:
        return balance(evidence)
    return f"The n-grams that weigh most, with their uses in 1,000 words. {balance(replace(evidence, habits=()))}"


class _Key(QWidget):
    """The legend, drawn as the text is."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Key to the colours")
        set_tip(
            self,
            "Blue with a solid line speaks for the candidate, and orange with dots against. "
            "The deeper the colour, the more it counts.",
        )

    def sizeHint(self) -> QSize:
        return QSize(2 * self.fontMetrics().horizontalAdvance(" against "), self.fontMetrics().height() + 4)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = self.width() / 2, self.sizeHint().height()
        with QPainter(self) as painter:
            for at, (word, level, line) in enumerate(
                (("for", 2, Qt.PenStyle.SolidLine), ("against", -2, Qt.PenStyle.DotLine))
            ):
                box, style = QRectF(at * width + 3, (self.height() - height) / 2, width - 3, height), text_format(level)
                painter.fillRect(box, style.background())
                painter.setPen(QPen(style.underlineColor(), 1, line))
                painter.drawLine(box.bottomLeft(), box.bottomRight())
                painter.setPen(QColor(colours().text))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, word)
