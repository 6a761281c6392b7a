"""The lines of a concordance, centred on what was found."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QFont, QPainter, QResizeEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QAbstractItemView, QStyleOptionViewItem, QWidget

from chatbio.progress import Progress
from chatbio.report.legible import graphemes, right_to_left
from chatbio.text.plural import counted
from chatbio_gui.models.formats import moment
from chatbio_gui.models.rows import ModelIndex
from chatbio_gui.session import Session
from chatbio_gui.theme import colours, icon
from chatbio_gui.widgets.controls import choice, label, quiet_button
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.painting import PaintedCell, tint, utf16_length
from chatbio_gui.widgets.plain import one_line
from chatbio_gui.widgets.table import CellStyle, Column, TableView

if TYPE_CHECKING:
    from chatbio.arrays import Integers
    from chatbio.search import ConcordanceLine, ConcordanceLines

_MATCH = 2  # the column on which the lines are centred
_LEFTWARDS, _RIGHTWARDS = "L1 L2 L3", "R1 R2 R3"
_ORDERS = {
    "In the texts' order": "",
    "By time": "time",
    "By the words before": _LEFTWARDS,
    "By the words after": _RIGHTWARDS,
    "By what was found": f"found {_RIGHTWARDS}",
    "By the 2nd word before": "L2 L1",
    "By the 2nd word after": "R2 R1",
    "By the 3rd word before": "L3 L2 L1",
    "By the 3rd word after": "R3 R2 R1",
}
_LEAST_NAME, _NAME_MARGIN = 64, 20  # pixels
_NAME_SHARE = 0.38  # of the width, at most


class LinesPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._lines: ConcordanceLines | None = None
        self._backwards = False
        self._name_width = 2 * _LEAST_NAME
        self.table: TableView[ConcordanceLine] = TableView("Concordance", ())
        self._set_columns()
        delegate = _InContext(self.table)
        for at in (_MATCH - 1, _MATCH, _MATCH + 1):
            self.table.setItemDelegateForColumn(at, delegate)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.table.row_activated.connect(self._open)
        self.table.row_chosen.connect(self._locate)
        action = QAction(icon("texts"), "Show in its conversation", self.table)
        action.triggered.connect(lambda: self._open(self.table.current_row()))
        self.table.addAction(action)
        self.place = label("", "muted", wrap=False)
        self.order = choice("Order of the lines", _ORDERS, self._reorder)
        self.order.setMinimumContentsLength(15)
        self.open = quiet_button("", action.trigger, "texts", action.text())
        self.footer = row(self.place, self.open, self.order)
        self.footer.setStretch(0, 1)
        layout = column(self.table, self.footer)
        layout.setSpacing(4)
        self.setLayout(layout)

    def show_lines(self, lines: "ConcordanceLines | None") -> None:
        self._lines = lines
        self._session.forget(self)
        if lines and _runs_backwards(lines[0]) != self._backwards:
            self._backwards = not self._backwards
            self._set_columns()
        if lines and (by := self.order.currentData().split()):
            self._show((), "Sorting…")
            self._session.read(self, lambda progress: lines.sorted(*by, progress=progress), self._show_sorted)
        else:
            self._show(lines or (), "" if lines is None else counted(len(lines), "line"))

    def _show_sorted(self, lines: "ConcordanceLines") -> None:
        self._show(lines, counted(len(lines), "line"))

    def _show(self, lines: Sequence["ConcordanceLine"], said: str) -> None:
        self.table.set_rows(lines)
        self.table.scrollToTop()
        self.place.setText(said)
        self.open.setEnabled(False)
        if lines:
            names = {lines[at].name for at in range(0, len(lines), len(lines) // 40 + 1)}
            widest = max(self.table.fontMetrics().horizontalAdvance(one_line(name, 60)) for name in names)
            self._name_width = widest + _NAME_MARGIN
            self._fit_names()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_names()

    def _fit_names(self) -> None:
        self.table.setColumnWidth(0, max(_LEAST_NAME, min(self._name_width, round(self.width() * _NAME_SHARE))))

    def _set_columns(self) -> None:
        self.table.set_columns(_line_columns(self._backwards))
        for hidden in (_MATCH + 2, _MATCH + 3):  # they are copied and exported
            self.table.setColumnHidden(hidden, True)

    def _reorder(self) -> None:
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.show_lines(self._lines)

    def _locate(self, line: "ConcordanceLine") -> None:
        time = f", {moment(line.message.time)}" if line.message.time else ""
        self.place.setText(one_line(line.source, 60).replace("exhibit", "Exhibit", 1) + time)
        self.open.setEnabled(bool(line.message.id))

    def _open(self, line: "ConcordanceLine | None") -> None:
        if line is not None and line.message.id:  # a population's message is not in the case
            self._session.show_message(line.message.id)


def _by(keys: str) -> Callable[[Sequence["ConcordanceLine"], Progress], "Integers"]:
    return lambda lines, progress: cast("ConcordanceLines", lines).order(*keys.split(), progress=progress)


def _muted(_: "ConcordanceLine") -> CellStyle:
    return CellStyle(colours().muted)


def _line_columns(backwards: bool) -> list[Column["ConcordanceLine"]]:
    before: Column[ConcordanceLine] = Column(
        "Before", lambda line: line.before, "Sorts by the words before", _whole, True, arrange=_by(_LEFTWARDS)
    )
    after: Column[ConcordanceLine] = Column(
        "After", lambda line: line.after, "Sorts by the words after", _whole, True, arrange=_by(_RIGHTWARDS)
    )
    left, right = (after, before) if backwards else (before, after)
    return [
        Column("Writer", lambda line: line.name, width=104, style=_muted, arrange=_by("writer")),
        replace(left, numeric=True),  # which sets its title beside the middle
        Column("Found", lambda line: line.match, text=_whole, width=60, arrange=_by("found")),
        right,
        Column("Time", lambda line: moment(line.message.time), arrange=_by("time")),
        Column("Source", lambda line: line.source),
    ]


def _runs_backwards(line: "ConcordanceLine") -> bool:
    return right_to_left(line.message.text[:200])


def _whole(line: "ConcordanceLine") -> str:
    return line.before + line.match + line.after


def _unbroken(line: "ConcordanceLine") -> tuple[str, str, str]:
    """The three parts, with the match widened so that it parts no letter from its accent and no emoji in two."""
    match = line.match[:300]
    text = line.before + match + line.after * (match == line.match)
    edges = list(accumulate(map(len, graphemes(text)), initial=0))
    start = edges[bisect_right(edges, len(line.before)) - 1]
    end = edges[bisect_left(edges, len(line.before) + len(match))]
    return text[:start], text[start:end], text[end:]


class _InContext(PaintedCell[TableView["ConcordanceLine"]]):
    """Three cells show one line of text, so that Arabic stays joined and right-to-left text keeps its order."""

    def draw(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        line, theme = self.table.row_at(index), colours()
        before, match, after = map(one_line, _unbroken(line))
        layout = QTextLayout(before + match + after, option.font)
        settings = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        backwards = _runs_backwards(line)
        settings.setTextDirection(Qt.LayoutDirection.RightToLeft if backwards else Qt.LayoutDirection.LeftToRight)
        settings.setFlags(QTextOption.Flag.IncludeTrailingSpaces)
        layout.setTextOption(settings)
        marked = QTextLayout.FormatRange()
        marked.start, marked.length = utf16_length(before), utf16_length(match)
        marked.format.setBackground(tint(theme.accent, 0.45 if theme.dark else 0.2))
        marked.format.setFontWeight(QFont.Weight.DemiBold)
        layout.setFormats([marked])
        layout.beginLayout()
        laid = layout.createLine()
        laid.setLineWidth(100_000)
        layout.endLayout()
        edges = [run.boundingRect() for run in laid.glyphRuns(marked.start, marked.length)]
        middle = (min(e.left() for e in edges) + max(e.right() for e in edges)) / 2 if edges else 0
        anchor = self.table.columnViewportPosition(_MATCH) + self.table.columnWidth(_MATCH) / 2
        painter.setPen(QColor(theme.text))
        layout.draw(painter, QPointF(anchor - middle, QRectF(option.rect).center().y() - laid.height() / 2))
