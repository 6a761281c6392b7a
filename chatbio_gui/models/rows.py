"""A table model over any sequence of rows, which reads only the rows on screen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon

from chatbio.progress import SILENT, Progress
from chatbio.results import Cell
from chatbio.text.alphabet import folded
from chatbio_gui.widgets.plain import directed, one_line, tip

if TYPE_CHECKING:
    from chatbio.arrays import Integers

Row = TypeVar("Row")
ModelIndex = QModelIndex | QPersistentModelIndex
DataRole = Qt.ItemDataRole

ROOT = QModelIndex()
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute
# A cell without a tick box ignores the last of these.
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable
_BLOCK = 2000


@dataclass(frozen=True)
class CellStyle:
    colour: str = ""
    bold: bool = False
    struck: bool = False
    icon: QIcon | None = None
    ticked: bool | None = None  # None: the cell has no tick box


@dataclass(frozen=True)
class Column(Generic[Row]):
    title: str
    value: Callable[[Row], Cell]  # what sorts and is exported
    tip: str = ""
    text: Callable[[Row], str] | None = None  # what is shown, where that differs
    stretch: bool = False
    width: int = 0
    numeric: bool = False
    style: Callable[[Row], CellStyle] | None = None
    order: Callable[[Row], Cell] | None = None  # what sorts, where that is not the value
    # For very long tables: the positions of all the rows in ascending order, found in one step.
    arrange: Callable[[Sequence[Row], Progress], "Integers"] | None = None

    def shown(self, row: Row) -> str:
        if self.text:
            return self.text(row)
        match value := self.value(row):
            case None:
                return ""
            case int():
                return f"{value:,}"
            case float():
                return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
        return value


def cells(
    rows: Sequence[Row], positions: Sequence[int], columns: Sequence[Column[Row]], progress: Progress = SILENT
) -> list[tuple[Cell, ...]]:
    """The values at some positions. Rows are fetched in their own order, which is what lazy sequences are quick at."""
    found = {}
    for number, position in enumerate(sorted(positions)):
        if number % _BLOCK == 0:
            progress.report(number / len(positions))
        row = rows[position]
        found[position] = tuple(column.value(row) for column in columns)
    return [found[position] for position in positions]


def sorted_positions(rows: Sequence[Row], column: Column[Row], descending: bool, progress: Progress) -> list[int]:
    """Numbers, then words without regard to case; empty cells come last either way."""
    if column.arrange and rows:
        # A loop in Python, as `tolist` would hold up the window over a million rows.
        return [int(at) for at in column.arrange(rows, progress)[:: -1 if descending else 1]]
    key = Column(column.title, column.order or column.value)
    values = [value for (value,) in cells(rows, range(len(rows)), [key], progress)]
    numbers = {at: value for at, value in enumerate(values) if isinstance(value, int | float)}
    words = {at: folded(value) for at, value in enumerate(values) if isinstance(value, str) and value}
    return [
        *sorted(numbers, key=lambda at: numbers[at], reverse=descending),
        *sorted(words, key=lambda at: words[at], reverse=descending),
        *(at for at, value in enumerate(values) if value is None or value == ""),
    ]


class RowsModel(QAbstractTableModel, Generic[Row]):
    ticked = Signal(object)

    def __init__(self, parent: QObject, columns: Iterable[Column[Row]]) -> None:
        super().__init__(parent)
        self.columns = list(columns)
        self.rows: Sequence[Row] = ()
        self.order: Sequence[int] = ()  # for each line of the table, its position in `rows`
        self._shown: dict[tuple[int, int], dict[int, Any]] = {}

    def show(self, rows: Sequence[Row], order: Sequence[int], columns: Iterable[Column[Row]] | None = None) -> None:
        self.beginResetModel()
        self.rows, self.order, self.columns = rows, order, list(self.columns if columns is None else columns)
        self.forget()
        self.endResetModel()

    def forget(self) -> None:
        self._shown = {}

    def row(self, line: int) -> Row:
        return self.rows[self.order[line]]

    def rowCount(self, parent: ModelIndex = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: ModelIndex = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: ModelIndex, role: int = DataRole.DisplayRole) -> Any:
        place = index.row(), index.column()
        if role == DataRole.ToolTipRole:
            text = self.columns[place[1]].shown(self.row(place[0]))
            return tip(text) if len(text) > 12 else None
        # Qt asks seven questions of each cell at each repaint.
        if place not in self._shown:
            if len(self._shown) > 5000:
                self.forget()
            self._shown[place] = _roles(self.columns[place[1]], self.row(place[0]))
        return self._shown[place].get(role)

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return _FLAGS

    def setData(self, index: ModelIndex, value: object, role: int = DataRole.EditRole) -> bool:
        self.ticked.emit(self.row(index.row()))
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DataRole.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == DataRole.DisplayRole:
            return directed(one_line(column.title, 60))
        if role == DataRole.TextAlignmentRole:
            return _RIGHT if column.numeric else _LEFT
        return tip(column.tip) if role == DataRole.ToolTipRole else None


def _roles(column: Column[Row], row: Row) -> dict[int, Any]:
    roles: dict[int, Any] = {
        DataRole.DisplayRole: directed(one_line(column.shown(row))),
        DataRole.TextAlignmentRole: _RIGHT if column.numeric else _LEFT,
    }
    if column.style:
        style = column.style(row)
        roles[DataRole.DecorationRole] = style.icon
        if style.colour:
            roles[DataRole.ForegroundRole] = QColor(style.colour)
        if style.bold or style.struck:
            roles[DataRole.FontRole] = font = QFont()
            font.setBold(style.bold)
            font.setStrikeOut(style.struck)
        if style.ticked is not None:
            roles[DataRole.CheckStateRole] = Qt.CheckState.Checked if style.ticked else Qt.CheckState.Unchecked
    return roles
