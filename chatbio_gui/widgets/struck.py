"""Evidence as it was typed, with what is excluded struck through."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextCursor, QTextLayout, QTextOption
from PySide6.QtWidgets import QPlainTextEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from chatbio.report.legible import graphemes, legible
from chatbio_gui.models.rows import ModelIndex
from chatbio_gui.theme import colours
from chatbio_gui.widgets.painting import utf16_length
from chatbio_gui.widgets.plain import one_line, tip
from chatbio_gui.widgets.table import TableView

Cuts = Sequence[tuple[int, int, str]]

_LINE = 240  # characters: more than any cell is wide
_SHOWN = 50_000  # characters of one message, past which laying it out would stall the window


def _pieces(text: str, cuts: Cuts) -> Iterator[tuple[str, str]]:
    """Each stretch, with the reason why it is excluded, if it is."""
    position = 0
    for start, end, reason in cuts:
        yield text[position:start], ""
        yield text[start:end], reason
        position = end
    yield text[position:], ""


def _look(reason: str) -> QTextCharFormat:
    look = QTextCharFormat()
    if reason:
        look.setFontStrikeOut(True)
        look.setForeground(QColor(colours().muted))
        look.setToolTip(tip(f"Excluded: {reason}"))
    return look


class StruckCells(QStyledItemDelegate):
    """Draws a column whose rows give their text and its cuts."""

    def __init__(self, table: TableView[Any], parts: Callable[[Any], tuple[str, Cuts]]) -> None:
        super().__init__(table)
        self._table, self._parts = table, parts

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        text, cuts = self._parts(self._table.row_at(index))
        if not cuts:
            super().paint(painter, option, index)
            return
        self._table.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, self._table)
        shown, formats = "", []
        for piece, reason in _pieces(text[:_LINE], cuts):
            stretch = QTextLayout.FormatRange()
            stretch.start, stretch.length, stretch.format = (
                utf16_length(shown),
                utf16_length(one_line(piece)),
                _look(reason),
            )
            formats.append(stretch)
            shown += one_line(piece)
        room = option.rect.adjusted(8, 0, -8, 0)
        layout = QTextLayout(
            option.fontMetrics.elidedText(shown, Qt.TextElideMode.ElideRight, room.width()), option.font
        )
        layout.setFormats(formats)
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()
        painter.save()
        painter.setClipRect(room)
        painter.setPen(QColor(colours().text))
        layout.draw(painter, QPointF(room.left(), room.top() + (room.height() - line.height()) / 2))
        painter.restore()


class StruckText(QPlainTextEdit):
    """One whole message. Its selection is given in code points of the original."""

    _text = ""
    _cuts: Cuts = ()

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self.setUndoRedoEnabled(False)

    def show_text(self, text: str, cuts: Cuts = ()) -> None:
        self._text, self._cuts = text, cuts
        self.clear()
        cursor = self.textCursor()
        cursor.beginEditBlock()
        for piece, reason in _pieces(text[:_SHOWN], cuts):
            cursor.insertText(legible(piece), _look(reason))
        if len(text) > _SHOWN:
            cursor.insertText(f"\n[… and {len(text) - _SHOWN:,} more characters]", _look(""))
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def selected_span(self) -> tuple[int, int]:
        cursor, letters = self.textCursor(), graphemes(self._text[:_SHOWN])
        widths = {letter: utf16_length(legible(letter)) for letter in set(letters)}
        shown = list(accumulate(map(widths.__getitem__, letters), initial=0))
        start, end = (bisect_left(shown, at) for at in (cursor.selectionStart(), cursor.selectionEnd()))
        return sum(map(len, letters[:start])), sum(map(len, letters[:end]))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._cuts:
            self.show_text(self._text, self._cuts)
        super().changeEvent(event)
