"""The candidates in order, each with a bar for the ratio, its interval and its words."""

import math
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QAbstractItemView, QStyleOptionViewItem

from chatbio.presentation import findings
from chatbio.presentation.measures import MEASURES
from chatbio.presentation.numbers import ratio_text, ratio_words
from chatbio.results import AttributionRun, Finding, RankedWriter
from chatbio_gui.models.rows import ModelIndex
from chatbio_gui.theme import colours
from chatbio_gui.widgets.painting import PaintedCell, tint
from chatbio_gui.widgets.table import CellStyle, Column, TableView

_BAR, _WORDS = 2, 3
_BAR_TIP = (
    "A bar to the right points to the candidate, and a hatched bar to the left away. Each tick is a factor of 10. "
    "The thin line is the interval. A pointed end marks a ratio that is at the limit for this case, or was weakened."
)


class Ranking(TableView[RankedWriter]):
    def __init__(self, run: AttributionRun) -> None:
        super().__init__("Ranking", [])
        self.run = run
        self.finding: Finding  # the one on show
        self.low, self.high = 0.0, 1.0  # the ends of the bars' axis
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 6)
        self.setItemDelegateForColumn(_BAR, _Bar(self))
        self.setItemDelegateForColumn(_WORDS, _Words(self))

    def show_finding(self, finding: Finding) -> None:
        ranking = finding.ranking(self.run.candidates)
        self.finding = finding
        if finding.ratios is None:
            # Zero means nothing for a score, so the bars start a little below the lowest.
            self.high = ranking[0].score
            self.low = ranking[-1].score - (self.high - ranking[-1].score) / 10
        else:
            self.high = max(float(abs(finding.ratios).max()), 1)
            self.low = -self.high
        self.set_columns(self._columns(finding.ratios is not None))
        for at in range(self.model().columnCount()):
            self.setColumnHidden(at, at > _WORDS)
        self.set_rows(ranking)
        self.select(0)

    def _columns(self, with_ratios: bool) -> list[Column[RankedWriter]]:
        columns: list[Column[RankedWriter]] = [
            Column("#", lambda row: row.rank, width=38, numeric=True, style=lambda _: CellStyle(colours().muted)),
            Column(
                "Candidate",
                lambda row: row.writer,
                width=146,
                style=lambda row: CellStyle(bold=row.rank == 1 and not self.finding.is_tied),
            ),
        ]
        score: Column[RankedWriter] = Column("Score", lambda row: row.score, MEASURES["score"].explanation, width=130)
        if not with_ratios:
            return [*columns, Column("Similarity", lambda row: row.score, score.tip, stretch=True), score]
        scale, in_figures = self.run.request.scale, partial(ratio_and_interval, self.finding)
        return [
            *columns,
            Column("against · for", lambda row: row.log10_lr, _BAR_TIP, in_figures, stretch=True),
            Column(
                "Likelihood ratio (interval)",
                lambda row: f"{in_figures(row)}, {findings.in_words(self.run, self.finding, row.log10_lr)}",
                f"{MEASURES['ratio'].explanation}\nInterval: {MEASURES['interval'].explanation}",
                width=self.fontMetrics().horizontalAdvance(ratio_words(-2, scale)) + 16,
                order=lambda row: row.log10_lr,
            ),
            score,  # out of sight, for copies and exports
        ]


def ratio_and_interval(finding: Finding, row: RankedWriter) -> str:
    return f"{ratio_text(row.log10_lr)} ({findings.interval_words(finding, row)})"


class _Bar(PaintedCell[Ranking]):
    def draw(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        ranked, theme = self.table.row_at(index), colours()
        low, high = self.table.low, self.table.high
        if low == high:  # a lone or shared score is like nothing else, and a full bar would say that it is high
            return
        room = QRectF(option.rect).adjusted(9, 0, -9, 0)
        y = room.center().y()

        def x(value: float) -> float:
            return room.left() + room.width() * (value - low) / (high - low)

        def bar(start: float, end: float) -> QRectF:
            return QRectF(QPointF(x(start), y - 7), QPointF(x(end), y + 7)).normalized()

        if ranked.log10_lr is None:
            painter.fillRect(bar(low, ranked.score), QColor(theme.faint))
            return
        for power in range(math.ceil(low), math.floor(high) + 1):
            painter.setPen(tint(theme.faint, 0.25 if power else 1))
            painter.drawLine(QLineF(x(power), room.top(), x(power), room.bottom()))
        colour, sign = (theme.support, 1) if ranked.log10_lr > 0 else (theme.against, -1)
        painter.fillRect(bar(0, ranked.log10_lr), tint(colour, 0.85 if sign > 0 else 0.35))
        if sign < 0:
            painter.fillRect(bar(0, ranked.log10_lr), QBrush(QColor(colour), Qt.BrushStyle.BDiagPattern))
        if ranked.bounded and ranked.log10_lr:
            end = x(ranked.log10_lr)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawPolygon([QPointF(end, y - 7), QPointF(end + 7 * sign, y), QPointF(end, y + 7)])
        if ranked.interval is None:
            return
        left, right = map(x, ranked.interval)
        painter.setPen(QPen(QColor(theme.text), 1.2))
        painter.drawLines([QLineF(left, y, right, y), *(QLineF(at, y - 3, at, y + 3) for at in (left, right))])


class _Words(PaintedCell[Ranking]):
    def draw(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        ranked, theme = self.table.row_at(index), colours()
        room = QRectF(option.rect).adjusted(8, 3, -2, -3)
        number = f"{ranked.score:.4g}" if ranked.log10_lr is None else ratio_text(ranked.log10_lr)
        painter.setPen(QColor(theme.muted))
        words = findings.in_words(self.table.run, self.table.finding, ranked.log10_lr)
        words = option.fontMetrics.elidedText(words, Qt.TextElideMode.ElideRight, int(room.width()))
        painter.drawText(room, Qt.AlignmentFlag.AlignBottom, words)
        bold = QFont(option.font)
        bold.setWeight(QFont.Weight.DemiBold)
        if ranked.log10_lr is not None:
            beside = room.adjusted(QFontMetrics(bold).horizontalAdvance(number) + 6, 0, 0, 0)
            painter.drawText(
                beside, Qt.AlignmentFlag.AlignTop, f"({findings.interval_words(self.table.finding, ranked)})"
            )
        painter.setPen(QColor(theme.text))
        painter.setFont(bold)
        painter.drawText(room, Qt.AlignmentFlag.AlignTop, number)
