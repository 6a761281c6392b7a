"""The one table of the window: lazy, and able to sort, copy and export."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import itemgetter
from typing import Generic

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QMenu, QTableView, QWidget

from chatbio.progress import SILENT, Progress
from chatbio.report.spreadsheet import safe_cell
from chatbio.results import Cell, Table
from chatbio.workflows.saving import save_table
from chatbio_gui.dialogs import files
from chatbio_gui.dialogs.saving import save_to
from chatbio_gui.models.rows import CellStyle, Column, ModelIndex, Row, RowsModel, cells, sorted_positions
from chatbio_gui.session import Session
from chatbio_gui.theme import icon
from chatbio_gui.widgets.controls import action
from chatbio_gui.widgets.painting import PaintedCell
from chatbio_gui.widgets.plain import one_line
from chatbio_gui.widgets.widths import Need, share

__all__ = ["CellStyle", "Column", "TableView", "export_table"]

_AT_ONCE = 2000  # longer tables are sorted and copied by a worker
_SAMPLED = 30  # rows that decide a column's width
_DRAWN = 110  # pixels that a bar needs
_WIDEST, _PADDING, _MARK = 320, 20, 24  # pixels; the last is for an icon or a tick box


def export_table(parent: QWidget, name: str, build: Callable[[Progress], Table]) -> None:
    """Ask where to save it, and build and write it on a worker."""
    case, path = Session.of(parent).case, files.save_as(parent, "Export the table", name, {"Spreadsheet": ".csv"})
    save_to(parent, "Exporting the table", path, lambda to, progress: save_table(case, to, build(progress)))


class TableView(QTableView, Generic[Row]):
    """Its own actions (`add_action`) join the context menu."""

    row_chosen = Signal(object)
    row_activated = Signal(object)
    row_ticked = Signal(object)
    selection_changed = Signal()

    def __init__(self, name: str, columns: Iterable[Column[Row]]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._needs: dict[int, Need] = {}
        self._given: dict[int, int] = {}  # a column of another width has been sized by hand
        self._model = RowsModel(self, columns)
        self.setModel(self._model)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        header = self.horizontalHeader()
        # A header that shares the table's selection asks about every selected row at each repaint.
        header.setSelectionModel(QItemSelectionModel(self._model, header))
        header.setMinimumSectionSize(48)
        header.setSectionsClickable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(lambda: self.set_rows(self.rows))
        self.selectionModel().currentRowChanged.connect(self._chosen)
        self.selectionModel().selectionChanged.connect(lambda: self.selection_changed.emit())
        self._model.ticked.connect(self.row_ticked)
        self.doubleClicked.connect(lambda index: self.row_activated.emit(self.row_at(index)))
        self._fitted = self._sorting = False
        self._fit_columns()

    @staticmethod
    def of(table: Table) -> "TableView[tuple[Cell, ...]]":
        columns: list[Column[tuple[Cell, ...]]] = [
            Column(title, itemgetter(at), numeric=any(isinstance(row[at], int | float) for row in table.rows[:50]))
            for at, title in enumerate(table.columns)
        ]
        view = TableView(table.title, columns)
        view.set_rows(table.rows)
        return view

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def set_columns(self, columns: Iterable[Column[Row]]) -> None:
        """Empties the table."""
        self._model.show((), (), columns)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._fitted = False
        self._fit_columns()

    def set_rows(self, rows: Sequence[Row]) -> None:
        header = self.horizontalHeader()
        if self._sorting:
            Session.of(self).forget(self)
        self._sorting = False
        if not 0 <= header.sortIndicatorSection() < len(self._model.columns):
            self._show(rows, range(len(rows)))
            return
        column = self._model.columns[header.sortIndicatorSection()]
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        if len(rows) <= _AT_ONCE:
            self._show(rows, sorted_positions(rows, column, descending, SILENT))
            return
        self._sorting = True
        self._show(rows, range(len(rows)))
        session = Session.of(self)

        def show(order: list[int]) -> None:
            self._show(rows, order)
            session.notify("")

        session.notify(f"Sorting {len(rows):,} rows…")
        session.read(self, partial(sorted_positions, rows, column, descending), show)

    def update_rows(self, rows: Sequence[Row], key: Callable[[Row], object]) -> None:
        """Newer versions of the rows: the selection and the scroll position stay, and no signal is sent."""
        selected, current = {key(row) for row in self.selected_rows()}, self.current_row()
        scrolled_to = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.set_rows(rows)
        selection = QItemSelection()
        for line in range(len(rows) if selected else 0):
            index, identity = self._model.index(line, 0), key(self._model.row(line))
            if identity in selected:
                selection.select(index, index.siblingAtColumn(len(self._model.columns) - 1))
            if current is not None and identity == key(current):
                self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.blockSignals(False)
        self.scroll_to(scrolled_to)

    def swap_rows(self, rows: Sequence[Row]) -> None:
        """The same rows in the same positions, with newer contents."""
        self._model.rows = rows
        self._model.forget()
        self._measure()
        self.viewport().update()

    def wrap_lines(self, lines: int) -> None:
        """For rows of sentences, which must be read whole."""
        self.setWordWrap(True)
        self.verticalHeader().setDefaultSectionSize(lines * self.fontMetrics().height() + 6)

    def height_for(self, lines: int) -> int:
        return self.horizontalHeader().sizeHint().height() + lines * self.verticalHeader().defaultSectionSize() + 4

    def scroll_to(self, line: int) -> None:
        self.updateGeometries()
        self.verticalScrollBar().setValue(line)

    def add_action(self, text: str, act: Callable[[], object], keys: str = "") -> QAction:
        made = action(self, text, act)
        made.setShortcut(QKeySequence(keys))
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.addAction(made)
        return made

    def row_at(self, index: ModelIndex) -> Row:
        return self._model.row(index.row())

    def current_row(self) -> Row | None:
        return self.row_at(self.currentIndex()) if self.currentIndex().isValid() else None

    def selected_positions(self) -> list[int]:
        """Positions in the rows as they were given, in the order on screen."""
        return list(dict.fromkeys(at for top, end in self._stretches() for at in self._model.order[top:end]))

    def selected_count(self) -> int:
        return sum(end - top for top, end in self._stretches())

    def deselect(self) -> None:
        """Without a signal."""
        self.blockSignals(True)
        self.clearSelection()
        self.blockSignals(False)

    def selected_rows(self) -> list[Row]:
        return [self.rows[position] for position in self.selected_positions()]

    def select(self, position: int) -> None:
        """Make a row the current one, by its position in the rows as they were given."""
        if 0 <= position < len(self.rows):
            self.setCurrentIndex(self.index_of(position))

    def index_of(self, position: int) -> QModelIndex:
        return self._model.index(self._model.order.index(position), 0)

    def copy(self) -> None:
        rows, positions, columns = self.rows, self.selected_positions(), self._model.columns

        def as_text(progress: Progress) -> str:
            text = io.StringIO()
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            writer.writerows(map(safe_cell, line) for line in cells(rows, positions, columns, progress))
            return text.getvalue()

        if len(positions) <= _AT_ONCE:
            QGuiApplication.clipboard().setText(as_text(SILENT))
        else:
            Session.of(self).run("Copying", as_text, QGuiApplication.clipboard().setText)

    def export(self) -> None:
        name, rows, order, columns = self.accessibleName(), self.rows, self._model.order, self._model.columns
        titles = tuple(column.title for column in columns)
        export_table(self, name, lambda progress: Table(name, titles, tuple(cells(rows, order, columns, progress))))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.row_activated.emit(self.current_row())
        elif event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.row_ticked.emit(self.current_row())
        elif event.key() == Qt.Key.Key_Escape and self.selectionModel().hasSelection():
            self.clearSelection()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        menu.addSeparator()
        sorting = menu.addMenu("Sort by")
        for at, column in enumerate(self._model.columns):
            sorting.addAction(column.title.replace("&", "&&"), partial(self._sort_by, at))
        menu.addAction(icon("copy"), "Copy", self.copy).setEnabled(self.selectionModel().hasSelection())
        menu.addAction("Select all", self.selectAll)
        menu.addAction(icon("export"), "Export the table…", self.export)
        menu.popup(event.globalPos())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "_model"):
            self._model.forget()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Takes the interpreter's lock once for the whole repaint, instead of queueing behind a worker for each cell.
        super().paintEvent(event)

    def _stretches(self) -> list[tuple[int, int]]:
        parts = self.selectionModel().selection()
        return sorted({(part.top(), part.bottom() + 1) for part in map(parts.at, range(parts.count()))})

    def _sort_by(self, section: int) -> None:
        header, up, down = self.horizontalHeader(), Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder
        again = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (section, up)
        header.setSortIndicator(section, down if again else up)

    def _show(self, rows: Sequence[Row], order: Sequence[int]) -> None:
        self._model.show(rows, order)
        if rows and not self._fitted:
            self._fitted = True
            self._fit_columns()
        self._measure()

    def _chosen(self, index: QModelIndex) -> None:
        if index.isValid():
            self.row_chosen.emit(self.row_at(index))

    def _fit_columns(self) -> None:
        header, columns = self.horizontalHeader(), self._model.columns
        header.setStretchLastSection(not any(column.stretch for column in columns))
        for at, column in enumerate(columns):
            if column.stretch:
                header.setSectionResizeMode(at, QHeaderView.ResizeMode.Stretch)
            else:
                header.setSectionResizeMode(at, QHeaderView.ResizeMode.Interactive)
                header.resizeSection(at, column.width or min(self._width_of(column), _WIDEST))
        self._given = {at: header.sectionSize(at) for at in range(len(columns))}
        self._needs = {}

    def _measure(self) -> None:
        self._needs = {}
        for at, column in enumerate(self._model.columns if self.rows else ()):
            drawn = isinstance(self.itemDelegateForColumn(at), PaintedCell)
            content = (column.width or _DRAWN) if drawn else self._width_of(column)
            self._needs[at] = Need(column.width or min(content, _WIDEST), content)
        self._share_width()

    def _share_width(self) -> None:
        header, columns = self.horizontalHeader(), self._model.columns
        shown = [at for at in self._needs if at < len(columns) and not self.isColumnHidden(at)]
        stretching = [at for at in shown if columns[at].stretch] or shown[-1:]
        others = [at for at in shown if at not in stretching]
        by_hand = [at for at in others if self._given[at] not in (0, header.sectionSize(at))]
        room = self.viewport().width() - sum(map(header.sectionSize, by_hand))
        needed = sum(self._needs[at].content for at in stretching)
        needs = {at: self._needs[at] for at in others if at not in by_hand}
        for at, width in share(room, needed, needs, len(self.rows) <= _SAMPLED).items():
            header.resizeSection(at, width)
            self._given[at] = header.sectionSize(at)

    def _width_of(self, column: Column[Row]) -> int:
        # Qt's own measure asks the style sheet about every cell, which takes many times as long.
        rows = list(map(self._model.row, range(min(len(self.rows), _SAMPLED))))
        measure = self.fontMetrics().horizontalAdvance
        width = max(map(measure, {one_line(column.shown(row), 120) for row in rows}), default=0)
        styles = list(map(column.style, rows)) if column.style else []
        width += width // 10 * any(style.bold for style in styles)
        width += _MARK * any(style.icon is not None or style.ticked is not None for style in styles)
        return max(width, measure(column.title)) + _PADDING
