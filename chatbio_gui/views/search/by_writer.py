"""A search writer by writer: the rate, the days, and a plot of where it occurs."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from chatbio.search import rates
from chatbio.search.by_writer import Rates, Use
from chatbio_gui.models.rows import ModelIndex
from chatbio_gui.session import Session
from chatbio_gui.theme import colours
from chatbio_gui.views.habits.adding import keep_as_variable
from chatbio_gui.views.search.concordance import RATE_TIP, RateBars, tally_name
from chatbio_gui.views.search.tool import Export, SearchRequest, Tool, Work, exported
from chatbio_gui.widgets.painting import PaintedCell, tint
from chatbio_gui.widgets.table import CellStyle, Column, TableView

_PLOT = (
    "Where it occurs, from the first message on the left to the last. A habit is spread out; a subject comes in bursts"
)
_BAR, _STRIP = 1, 5  # columns


def _columns(instead_of: str, dated: bool) -> list[Column[Use]]:
    days: Column[Use] = Column("Days", lambda use: use.days, "On how many days it was written", width=50)
    messages: Column[Use] = Column("Messages", lambda use: use.tally.messages, "Messages that have it", width=80)
    return [
        Column(
            "Writer",
            lambda use: tally_name(use.tally),
            "Choose writers to see their lines alone",
            stretch=True,
            style=lambda use: CellStyle("" if use.tally.occurrences else colours().muted),
        ),
        Column("Per 1,000 words", lambda use: use.tally.rate, RATE_TIP, width=118, numeric=True),
        Column("Times", lambda use: use.tally.occurrences, "Occurrences in all", width=56, numeric=True),
        Column(
            "Chosen",
            lambda use: use.tally.occurrences / use.occasions if use.occasions else None,
            f"Of the times that it or “{instead_of}” was written",
            lambda use: f"{use.tally.occurrences:,} of {use.occasions:,}" if use.occasions else "",
            numeric=True,
        ),
        replace(days if dated else messages, numeric=True),
        Column("Dispersion", lambda use: use.tenths, _PLOT, lambda use: f"In {use.tenths} of 10 equal parts", width=92),
    ]


class ByWriter(Tool[Rates]):
    title = "By writer"
    tip = "Who writes what you search for, how often, and where in their texts"
    advice = "See who writes it and how often, and read each occurrence. The other tabs list what is there to find."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._bars: RateBars[Use] = RateBars(self.table, lambda use: use.tally)
        self.table.setItemDelegateForColumn(_BAR, self._bars)
        self.table.setItemDelegateForColumn(_STRIP, _Dispersion(self.table))
        self.table.selection_changed.connect(self._narrow)

    def work(self, asked: SearchRequest) -> Work[Rates]:
        return lambda index, progress: rates(index, asked.query, asked.scope, asked.instead_of, progress)

    def show_result(self, result: Rates) -> None:
        self.result = result
        self._bars.scale_to([use.tally for use in result.uses])
        self.table.set_columns(_columns(result.instead_of, any(use.days for use in result.uses)))
        self.table.set_rows(result.uses)
        self.table.setColumnHidden(2, bool(result.instead_of))
        self.table.setColumnHidden(3, not result.instead_of)
        self.summary.setText(result.summary)
        self._narrow()

    def exports(self) -> dict[str, Export]:
        return {"Rates": exported(self.result.table)} if self.result else {}

    @property
    def can_keep(self) -> bool:
        return self.result is not None

    def keep(self, asked: SearchRequest) -> None:
        keep_as_variable(self, self.session, list(filter(None, (asked.query, asked.instead_of))))

    def _narrow(self) -> None:
        if self.result:
            uses = self.table.selected_rows() or self.result.uses
            self.lines_chosen.emit(self.result.found.lines([use.tally for use in uses]))


class _Dispersion(PaintedCell[TableView[Use]]):
    def draw(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        use, theme = self.table.row_at(index), colours()
        room = QRectF(option.rect).adjusted(6, 6, -6, -6)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(room, QColor(theme.raised))
        counts = use.dispersion.tolist()
        step, most = room.width() / len(counts), max(counts)
        for at, count in enumerate(counts):
            if count:
                mark = QRectF(room.left() + at * step, room.top(), max(step, 1), room.height())
                painter.fillRect(mark, tint(theme.link, 0.35 + 0.65 * count / most))
