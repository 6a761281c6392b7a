"""The questioned messages in order of time, with their habits and findings, under the finding for them all."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QStyleOptionViewItem

from chatbio.habits.types import MarkedHit
from chatbio.presentation import answers, chronology
from chatbio.presentation.chronology import ChronologyEntry
from chatbio.progress import Progress
from chatbio.report.legible import legible, right_to_left
from chatbio.results import AttributionRun
from chatbio_gui.models.formats import moment
from chatbio_gui.models.rows import ModelIndex
from chatbio_gui.theme import colours
from chatbio_gui.views.results.coloured import text_format
from chatbio_gui.views.results.finding import outcome_icon
from chatbio_gui.views.results.tab import RunOnScreen, StatementCard, Tab
from chatbio_gui.widgets.controls import after_pause, label
from chatbio_gui.widgets.layouts import column
from chatbio_gui.widgets.painting import PaintedCell, utf16_length
from chatbio_gui.widgets.plain import abridged, one_line, visible
from chatbio_gui.widgets.table import Column, TableView

Stretches = list[tuple[str, QTextCharFormat]]

_MEASURED = 30  # rows whose height is fitted at a time
_MARGIN = 5  # pixels
_BREAK = "\u2028"  # of a line, in a text layout
_SENT, _MESSAGE, _FINDING = 0, 3, 5  # the columns that are drawn; the others are for copying and export
_LOOKS = {0: 2, 1: -2, None: 0}  # of each side's habits, as levels of evidence


class ChronologyTab(Tab[AttributionRun]):
    def __init__(self, reading: RunOnScreen[AttributionRun]) -> None:
        super().__init__(reading)
        run = reading.run
        self._marks: dict[int, list[MarkedHit]] = {}
        self._pair: tuple[str, ...] = ()
        self.card, self.legend = StatementCard(), label("Looking for the habits…", "muted")
        self.table: TableView[ChronologyEntry] = TableView(
            chronology.CHRONOLOGY_TITLE,
            [
                Column("Sent", lambda entry: entry.label, "The text and its message, the time, and the addressee"),
                Column("Time", lambda entry: moment(entry.message.time)),
                Column("To", lambda entry: entry.message.addressee),
                Column("Message", lambda entry: entry.message.text, "Double-click for its conversation", stretch=True),
                Column("Habits", lambda entry: "; ".join(self._habits(entry))),
                Column(
                    "Its own finding", lambda entry: ". ".join(filter(None, self._finding(entry))), chronology.ALONE
                ),
            ],
        )
        self._cells: dict[int, Callable[[ChronologyEntry], Stretches]] = {
            _SENT: _sent_cell,
            _MESSAGE: self._message_cell,
            _FINDING: self._finding_cell,
        }
        for at, cell in self._cells.items():
            self.table.setItemDelegateForColumn(at, _Wrapped(self.table, cell))
        self.table.setVerticalScrollMode(TableView.ScrollMode.ScrollPerPixel)
        self.table.row_chosen.connect(lambda entry: self._show_together(entry.text))
        self.table.row_activated.connect(lambda entry: reading.session.show_message(entry.message.id))
        self._fitting = after_pause(self, self._fit, 0)
        self.table.verticalScrollBar().valueChanged.connect(lambda: self._fitting.start())
        self.table.model().modelReset.connect(lambda: self._fitting.start())
        self.table.set_rows(chronology.entries(run))
        for at in range(_FINDING):
            self.table.setColumnHidden(at, at not in self._cells)
        layout = column(self.card, self.table, self.legend)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        reading.session.changed.connect(self._read_habits)
        self._stale = True

    def show_text(self) -> None:
        self._show_together(self.reading.position)
        first = next(at for at, entry in enumerate(self.table.rows) if entry.text == self.reading.position)
        self.table.scrollTo(self.table.index_of(first), TableView.ScrollHint.PositionAtTop)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fitting.start()
        elif event.type() == QEvent.Type.Show and self._stale:
            self._read_habits()
        return super().event(event)

    def _read_habits(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            work = partial(_marks_of, self.reading)
            self.reading.session.read(self, work, self._show_habits)

    def _show_habits(self, marks: dict[int, list[MarkedHit]]) -> None:
        self._marks = marks
        self._pair = chronology.contrasted(self.reading.run, self._marks.values())
        said = chronology.key(self._pair, "Solid blue", "dotted orange") if marks else chronology.NO_HABITS
        self.legend.setText(f"{said} {chronology.ALONE}")
        self.table.swap_rows(self.table.rows)
        self._fit()

    def _show_together(self, position: int) -> None:
        run = self.reading.run
        statement, count = answers.statement(run, position), len(run.questioned[position].messages)
        subject = f"The {count:,} messages of {statement.subject} together" if count > 1 else statement.subject
        apart = all(len(text.messages) == 1 for text in run.questioned)
        said = [chronology.APART] * apart
        shown = statement._replace(headline=f"{subject}: {statement.headline}", cautions=(*said, *statement.cautions))
        self.card.show_statement(shown, outcome_icon(run.findings[position]))

    def _habits(self, entry: ChronologyEntry) -> list[str]:
        return chronology.habits_shown(self._marks.get(entry.message.id, ()), len(self.reading.run.candidates))

    def _finding(self, entry: ChronologyEntry) -> tuple[str, str, str]:
        return entry.turn, chronology.verdict(self.reading.run, entry), chronology.leaning(self.reading.run, entry)

    def _finding_cell(self, entry: ChronologyEntry) -> Stretches:
        turn, verdict, leaning = self._finding(entry)
        return [*_line(turn, colours().warning, strong=True), *_line(verdict), *_line(leaning, colours().muted)]

    def _message_cell(self, entry: ChronologyEntry) -> Stretches:
        text, marks = abridged(entry.message.text, chronology.LONGEST_SHOWN), self._marks.get(entry.message.id, ())
        pieces = chronology.pieces(text, marks, self._pair)
        typed = [(legible(piece).replace("\n", " ¶ "), text_format(_LOOKS[side])) for piece, side in pieces]
        return [*typed, (_BREAK, QTextCharFormat()), *_line("  ·  ".join(self._habits(entry)), colours().muted)]

    def _fit(self) -> None:
        """The columns to the window, and the rows in view to what they hold."""
        table, room = self.table, self.table.viewport().width()
        table.setColumnWidth(_SENT, min(room * 19 // 100, 300))
        table.setColumnWidth(_FINDING, min(room * 30 // 100, 480))
        first = max(table.rowAt(0), 0)
        for line in range(first, min(first + _MEASURED, len(table.rows))):
            entry = table.row_at(table.model().index(line, 0))
            layouts = (_laid_out(cell(entry), table, table.columnWidth(at)) for at, cell in self._cells.items())
            heights = (layout.boundingRect().height() for layout in layouts)
            table.setRowHeight(line, round(max(heights)) + 2 * _MARGIN)


def _marks_of(reading: RunOnScreen[AttributionRun], progress: Progress) -> dict[int, list[MarkedHit]]:
    from chatbio.workflows.habits import marked_habits

    case = reading.session.case
    stale = case.runs.info(reading.number).stale
    return marked_habits(case, case.runs.material(reading.number, progress) if stale else None, progress)


def _sent_cell(entry: ChronologyEntry) -> Stretches:
    to = entry.message.addressee and f"to {one_line(entry.message.addressee, 80)}"
    return [*_line(f"{one_line(entry.label, 80)}   {moment(entry.message.time)}"), *_line(to, colours().muted)]


def _line(text: str, colour: str = "", strong: bool = False) -> Stretches:
    look = QTextCharFormat()
    look.setForeground(QColor(colour or colours().text))
    look.setFontWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    return [(visible(text) + _BREAK, look)] if text else []


def _laid_out(stretches: Stretches, table: TableView[ChronologyEntry], width: int) -> QTextLayout:
    text, formats, done = "".join(piece for piece, _ in stretches).removesuffix(_BREAK), [], 0
    for piece, look in stretches:
        formats.append(stretch := QTextLayout.FormatRange())
        stretch.start, stretch.length, stretch.format = done, utf16_length(piece), look
        done += stretch.length
    layout, settings = QTextLayout(text, table.font()), QTextOption()
    settings.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    settings.setTextDirection(Qt.LayoutDirection.RightToLeft if right_to_left(text) else Qt.LayoutDirection.LeftToRight)
    layout.setTextOption(settings)
    layout.setFormats(formats)
    layout.beginLayout()
    height = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(width - 2 * _MARGIN - 4, 20))
        line.setPosition(QPointF(0, height))
        height += line.height()
    layout.endLayout()
    return layout


class _Wrapped(PaintedCell[TableView[ChronologyEntry]]):
    """Text on several lines. A rule above it parts one message from the next, and a strong one shows a turn."""

    def __init__(self, table: TableView[ChronologyEntry], cell: Callable[[ChronologyEntry], Stretches]) -> None:
        super().__init__(table)
        self._cell = cell

    def draw(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        entry, room, theme = self.table.row_at(index), QRectF(option.rect), colours()
        painter.setPen(QPen(QColor(theme.warning), 4) if entry.turn else QPen(QColor(theme.border), 1))
        if index.row() or entry.turn:
            painter.drawLine(room.topLeft(), room.topRight())
        layout = _laid_out(self._cell(entry), self.table, option.rect.width())
        painter.setPen(QColor(theme.text))
        layout.draw(painter, room.topLeft() + QPointF(_MARGIN + 3, _MARGIN))
