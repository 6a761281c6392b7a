"""The table itself: a line for each variant, and a column for each candidate and questioned text."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QItemSelectionModel, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QStyleOptionViewItem

from chatbio.habits import wording
from chatbio.habits.table import HabitRow, HabitTable
from chatbio.habits.types import Acceptance
from chatbio_gui.models.rows import ModelIndex
from chatbio_gui.theme import colours
from chatbio_gui.widgets.painting import PaintedCell, tint
from chatbio_gui.widgets.plain import one_line
from chatbio_gui.widgets.table import CellStyle, Column, TableView

MOST_COLUMNS = 80  # of candidates, and of questioned texts; the export has them all
_NAMES = 2  # the columns before the counts
_LEAST_WIDTHS = 200, 110
_USUAL_WIDTHS = 380, 80  # of the columns of names together, and of a column of counts
_MARGIN, _SPARE_MARGIN = 24, 8
_MOST_WIDTH = 240  # of a column of counts


class GridLine(NamedTuple):
    row: HabitRow
    variant: int
    place: int  # among its variable's lines
    member: bool  # of the family above
    members: int  # that it has, shown or not


class ColumnGroup(Enum):
    NAMES = auto()
    CANDIDATE = auto()
    REFERENCE = auto()
    QUESTIONED = auto()


class GridCell(NamedTuple):
    line: GridLine
    side: ColumnGroup
    number: int  # of the candidate, or among the table's questioned columns; for the names, which of the two


class HabitGrid(TableView[GridLine]):
    cell_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__("Table of habits", ())
        self.places: list[tuple[ColumnGroup, int]] = []
        self._table: HabitTable | None = None
        self._in_full = True  # the candidates' names
        self._titles: list[str] = []
        self._widths: list[int] = []
        self._counts = _Count(self)
        self.setItemDelegate(self._counts)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.selectionModel().currentChanged.connect(lambda: self.cell_chosen.emit(self.current_cell()))

    def show_table(self, table: HabitTable, lines: Sequence[GridLine]) -> None:
        """The chosen cell stays chosen where it is still there."""
        before = self.current_cell()
        self._table, frozen = table, table.frozen
        self._in_full = self._names_fit(table)
        columns = _columns(table, self._in_full)
        titles = [column.title for _, _, column in columns] + [str(frozen)]
        self.blockSignals(True)
        if titles != self._titles:
            self._titles, self.places = titles, [(side, number) for side, number, _ in columns]
            self.set_columns(column for _, _, column in columns)
        self.update_rows(lines, lambda line: (line.row.variable.key, line.variant))
        self.blockSignals(True)
        if before and self.currentIndex().isValid() and (before.side, before.number) in self.places:
            index = self.currentIndex().siblingAtColumn(self.places.index((before.side, before.number)))
            scrolled = self.verticalScrollBar().value()
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scroll_to(scrolled)
        self.blockSignals(False)
        self._find_widths(table, lines)

    def current_cell(self) -> GridCell | None:
        index = self.currentIndex()
        return GridCell(self.row_at(index), *self.places[index.column()]) if index.isValid() else None

    def chosen_rows(self) -> list[HabitRow]:
        return list({line.row.variable.key: line.row for line in self.selected_rows()}.values())

    def set_rows(self, rows: Sequence[GridLine]) -> None:
        # A variable's lines belong together, so no column sorts them.
        self.horizontalHeader().blockSignals(True)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.horizontalHeader().blockSignals(False)
        super().set_rows(rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._table and self._names_fit(self._table) != self._in_full:
            self.show_table(self._table, self.rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setPen(QColor(colours().border))
            last = self.rowAt(self.viewport().height())
            for at in range(max(self.rowAt(0), 0) + 1, (last if last >= 0 else len(self.rows) - 1) + 1):
                if not self.rows[at].place:
                    top = self.rowViewportPosition(at)
                    painter.drawLine(24 * self.rows[at].member, top, self.viewport().width(), top)
            for at in range(_NAMES + 1, len(self.places)):
                if self.places[at][0] is not self.places[at - 1][0]:
                    left = self.columnViewportPosition(at)
                    painter.drawLine(left, 0, left, self.viewport().height())

    def _names_fit(self, table: HabitTable) -> bool:
        names, counts = _USUAL_WIDTHS
        titles = (
            self.fontMetrics().horizontalAdvance(name) * 1.1 + _MARGIN for name in table.candidates[:MOST_COLUMNS]
        )
        others = counts * (len(table.asked) + bool(table.reference))
        return names + sum(max(title, counts) for title in titles) + others <= self.width()

    def _measure(self) -> None:
        """The widths come from the figures, which is quicker than asking each cell."""
        self.horizontalHeader().setStretchLastSection(False)

    def _find_widths(self, table: HabitTable, lines: Sequence[GridLine]) -> None:
        bold = QFont(self.font())
        bold.setBold(True)
        metrics = QFontMetrics(bold)

        def width(texts: Sequence[str], most: int) -> int:
            longest = sorted(texts, key=len)[-8:]
            return min(max((metrics.horizontalAdvance(one_line(text, 80)) for text in longest), default=0), most)

        known = max((int(row.known.written.sum(axis=1).max()) for row in table.rows[:50]), default=0)
        asked = max((int(row.asked.written.sum(axis=1).max(initial=0)) for row in table.rows[:50]), default=0)
        figures = {ColumnGroup.CANDIDATE: known, ColumnGroup.REFERENCE: table.reference, ColumnGroup.QUESTIONED: asked}
        self._widths = [
            max(width([_title(line) for line in lines], 340) + 48, _LEAST_WIDTHS[0]),
            max(width([line.row.variable.variants[line.variant].name for line in lines], 200) + 20, _LEAST_WIDTHS[1]),
            *(
                width([title, f"{figures[side]:,} of {figures[side]:,}"], _MOST_WIDTH) + _MARGIN
                for title, (side, _) in zip(self._titles[_NAMES:], self.places[_NAMES:], strict=False)
            ),
        ]
        self._share_width()

    def _share_width(self) -> None:
        """Room that is left over goes to the counts, up to a point, so that the eye need not travel."""
        counts = len(self._widths) - _NAMES
        spare = self.viewport().width() - sum(self._widths)
        # Where it is short, the counts give up some of their margin, and then the longest names some of their room.
        each = min(max(spare // max(counts, 1), -_SPARE_MARGIN), 70)
        short = max(each * counts - spare, 0)
        given = min(short, self._widths[1] - _LEAST_WIDTHS[1]) if self._widths else 0
        for at, width in enumerate(self._widths):
            less = (short - given, given)[at] if at < _NAMES else -each
            self.setColumnWidth(at, max(width - less, _LEAST_WIDTHS[at]) if at < _NAMES else width - less)


def lines_of(groups: Sequence[tuple[HabitRow, list[HabitRow]]], opened: Sequence[str]) -> list[GridLine]:
    """A family's members are shown if it is among the `opened`, or if they have been accepted."""
    lines = []
    for head, members in groups:
        shown = [m for m in members if head.variable.key in opened or m.variable.decision is Acceptance.ACCEPTED]
        for row in (head, *shown):
            size = len(members) if row is head else 0
            lines += [GridLine(row, at, place, row is not head, size) for place, at in enumerate(row.occurring)]
    return lines


def _title(line: GridLine) -> str:
    variable = line.row.variable
    if not line.place:
        return "↳ " * line.member + variable.name
    if line.place > 1:
        return ""
    notes = ["distinctive"] * line.row.distinctive + ["keyboard"] * variable.keyboard
    notes += [f"family of {line.members:,}"] * bool(line.members) + ["not counted"] * bool(line.row.problem)
    return "    " + " · ".join(notes or [variable.kind.value])


def _columns(table: HabitTable, in_full: bool) -> list[tuple[ColumnGroup, int, Column[GridLine]]]:
    def style(line: GridLine) -> CellStyle:
        decision = line.row.variable.decision
        if line.place:
            return CellStyle(colours().link if line.row.distinctive else colours().muted)
        ticked = None if table.frozen else decision is Acceptance.ACCEPTED
        return CellStyle(bold=not line.member, struck=decision is Acceptance.REJECTED, ticked=ticked)

    def counts(side: ColumnGroup, number: int, title: str, tip: str) -> tuple[ColumnGroup, int, Column[GridLine]]:
        return (
            side,
            number,
            Column(title, lambda line: _text(GridCell(line, side, number)), tip, width=80, numeric=True),
        )

    tip = "Tick to accept. Distinctive: the writers differ by more than chance. Keyboard: autocorrect can decide it."
    variable: Column[GridLine] = Column(
        "Variable", lambda line: line.row.variable.name, tip, _title, width=200, style=style
    )
    variant: Column[GridLine] = Column("Variant", lambda line: line.row.variable.variants[line.variant].name, width=100)
    columns = [(ColumnGroup.NAMES, 0, variable), (ColumnGroup.NAMES, 1, variant)]
    out_of = "the variant's count out of the opportunities."
    titles = table.candidates if in_full else wording.short_names(table.candidates)
    for at, name in enumerate(table.candidates[:MOST_COLUMNS]):
        columns.append(
            counts(ColumnGroup.CANDIDATE, at, titles[at], f"{name}: {out_of} Bold where the writer is consistent.")
        )
    if table.reference:
        tip = "The reference writers who prefer the variant, of those who had the choice"
        columns.append(counts(ColumnGroup.REFERENCE, 0, "Reference", tip))
    for at, asked in enumerate(table.asked[:MOST_COLUMNS]):
        columns.append(counts(ColumnGroup.QUESTIONED, at, asked.name, asked.excerpt or f"{asked.name}: {out_of}"))
    return columns


def _figures(cell: GridCell) -> tuple[int, int]:
    row, variant = cell.line.row, cell.line.variant
    if cell.side is ColumnGroup.REFERENCE:
        return row.base_rate.preferring[variant], row.base_rate.of
    counts = (row.known if cell.side is ColumnGroup.CANDIDATE else row.asked).written[cell.number]
    return int(counts[variant]), int(counts.sum())


def _text(cell: GridCell) -> str:
    count, of = _figures(cell)
    return wording.out_of([count, of - count], 0)


class _Count(PaintedCell[HabitGrid]):
    """A count over a bar of its share. Of two candidates each has a colour, which their variants keep in a text."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        if index.column() < _NAMES:
            super(PaintedCell, self).paint(painter, option, index)
        else:
            super().paint(painter, option, index)

    def draw(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        cell, theme = GridCell(self.table.row_at(index), *self.table.places[index.column()]), colours()
        (count, of), row, variant = _figures(cell), cell.line.row, cell.line.variant
        pair = (theme.support, theme.against) if len(row.usual) == 2 else (theme.accent,) * len(row.usual)
        keepers = (row.usual == variant).nonzero()[0].tolist()
        if cell.side is ColumnGroup.CANDIDATE:
            strong, colour = cell.number in keepers, pair[cell.number]
        else:
            strong = cell.side is ColumnGroup.QUESTIONED and variant in wording.variants_had(row, cell.number)
            colour = pair[keepers[0]] if strong and len(keepers) == 1 else theme.faint
        room = QRectF(option.rect).adjusted(4, 3, -4, -3)
        if count:
            painter.setBrush(tint(colour, 0.24 if strong else 0.11))
            painter.drawRoundedRect(
                room.adjusted(min(room.width() * (1 - count / of), room.width() - 3), 0, 0, 0), 3, 3
            )
        current = self.table.currentIndex()
        if (index.row(), index.column()) == (current.row(), current.column()):
            painter.setPen(QColor(theme.accent))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(room.adjusted(-1.5, -1.5, 1.5, 1.5), 4, 4)
        font = QFont(option.font)
        font.setBold(strong)
        painter.setFont(font)
        painter.setPen(QColor(theme.text if count else theme.muted if of else theme.faint))
        align = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(room.adjusted(0, 0, -4, 0), align, _text(cell))
