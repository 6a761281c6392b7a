"""Each writer's rate of something, and its occurrences in context."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSplitter, QStyleOptionViewItem

from chatbio.presentation.measures import MEASURES
from chatbio.presentation.numbers import per_thousand
from chatbio_gui.models.rows import ModelIndex, Row
from chatbio_gui.session import Session
from chatbio_gui.theme import colours
from chatbio_gui.views.search.lines import LinesPanel
from chatbio_gui.widgets.painting import PaintedCell
from chatbio_gui.widgets.table import CellStyle, Column, TableView

if TYPE_CHECKING:
    from chatbio.search import Found, Tally


RATE_TIP = MEASURES["rate"].explanation


def tally_name(tally: "Tally") -> str:
    return tally.name if tally.role == "candidate" else f"{tally.name} ({tally.role or 'questioned'})"


class Concordance(QSplitter):
    """Choosing rows of the rates narrows the lines to those writers."""

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._found: Found | None = None
        self._marked: Sequence[str] = ()
        self.rates: TableView[Tally] = TableView("Rates", [])
        self._bars: RateBars[Tally] = RateBars(self.rates, lambda tally: tally)
        self.rates.setItemDelegateForColumn(1, self._bars)
        self.rates.selectionModel().selectionChanged.connect(lambda: self._narrow())
        self.panel = LinesPanel(session)
        self.lines = self.panel.table
        self.addWidget(self.rates)
        self.addWidget(self.panel)
        self.setSizes([4500, 5500])

    def show_found(self, found: "Found", tallies: Sequence["Tally"], marked: Sequence[str] = ()) -> None:
        """The rows named in `marked` stand out."""
        self._found, self._marked = found, marked
        self._bars.scale_to(tallies)
        self.rates.set_columns(self._rate_columns())
        self.rates.set_rows(tallies)
        self._narrow()

    def clear(self) -> None:
        self._found = None
        self.rates.set_rows(())
        self._narrow()

    def _rate_columns(self) -> list[Column["Tally"]]:
        def style(tally: "Tally") -> CellStyle:
            return CellStyle("" if tally.occurrences else colours().muted, bold=tally.name in self._marked)

        return [
            Column("Writer", tally_name, "Choose writers to see their lines alone", stretch=True, style=style),
            Column("Per 1,000 words", lambda tally: tally.rate, RATE_TIP, width=150, numeric=True),
            Column("Times", lambda tally: tally.occurrences, "Occurrences in all", width=60, numeric=True),
            Column("Messages", lambda tally: tally.messages, "Messages that have it", width=84, numeric=True),
        ]

    def _narrow(self) -> None:
        tallies = self.rates.selected_rows() or self.rates.rows
        self.panel.show_lines(None if self._found is None else self._found.lines(tallies))


class RateBars(PaintedCell[TableView[Row]]):
    """Bars to one scale, on which the highest rate fills the cell."""

    def __init__(self, table: TableView[Row], tally_of: Callable[[Row], "Tally"]) -> None:
        super().__init__(table)
        self._tally_of = tally_of
        self._highest = 0.0

    def scale_to(self, tallies: Sequence["Tally"]) -> None:
        self._highest = max((tally.rate for tally in tallies), default=0)

    def length(self, tally: "Tally", room: float) -> float:
        return room * tally.rate / self._highest if tally.occurrences else 0

    def draw(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        tally, theme = self._tally_of(self.table.row_at(index)), colours()
        room = QRectF(option.rect).adjusted(4, 0, -8, 0)
        bar = QRectF(room.left(), room.center().y() - 4, self.length(tally, room.width() - 44), 8)
        painter.fillRect(bar, QColor(theme.accent if tally.role else theme.faint))
        painter.setPen(QColor(theme.text if tally.occurrences else theme.muted))
        painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, per_thousand(tally.rate))
