"""Where the expert writes. What is typed or pasted is only ever text: its form comes from the buttons."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import (
    QAction,
    QKeyEvent,
    QKeySequence,
    QTextCharFormat,
    QTextCursor,
    QTextDocumentFragment,
    QTextTable,
)
from PySide6.QtWidgets import QTextEdit

from chatbio.text.markup import BOLD, BULLET, HEADING, ITALIC, PLAIN, LiveItem, parse, written
from chatbio_gui.views.report import rich_text
from chatbio_gui.widgets.controls import action

_Move = QTextCursor.MoveOperation
_STYLE_KEYS = {QKeySequence.StandardKey.Italic: ITALIC, QKeySequence.StandardKey.Bold: BOLD}


def _style_key(event: QKeyEvent) -> str:
    return next((style for keys, style in _STYLE_KEYS.items() if event.matches(keys)), PLAIN)


class Editor(QTextEdit):
    def __init__(self) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self.document().setIndentWidth(26)
        self._copied: tuple[str, QTextDocumentFragment] | None = None
        self.italic = self._action("Italic", lambda: self._toggle(ITALIC))
        self.bold = self._action("Bold", lambda: self._toggle(BOLD))
        self.forms = [
            self._action("Heading", lambda: self._label(HEADING)),
            self._action("Bulleted list", lambda: self._label(BULLET)),
            self._action("Numbered list", lambda: self._label("1.")),
            self._action("Ordinary paragraph", lambda: self._label("")),
            self._action("Table", self._new_table),
        ]
        self.table_actions = [
            self._in_table("Add a row below", lambda table, row, _: table.insertRows(row + 1, 1)),
            self._in_table("Add a column to the right", lambda table, _, column: table.insertColumns(column + 1, 1)),
            self._in_table("Remove the row", lambda table, row, _: table.removeRows(row, 1)),
            self._in_table("Remove the column", lambda table, _, column: table.removeColumns(column, 1)),
        ]
        self.cursorPositionChanged.connect(self._follow)
        self._follow()

    def markup(self) -> str:
        return written(rich_text.passages_of(self.document()))

    def set_markup(self, text: str) -> None:
        """Without a signal."""
        self.blockSignals(True)
        rich_text.fill(self.document(), parse(text))
        self.moveCursor(_Move.Start)
        self.blockSignals(False)
        self._follow()

    def insert_item(self, item: LiveItem) -> None:
        """On a line of its own, after the paragraph or table that the cursor is in."""
        cursor = self._below()
        cursor.insertText(str(item), rich_text.item_format())
        cursor.insertBlock(rich_text.block_format(), QTextCharFormat())
        self.setTextCursor(cursor)
        self.setFocus()

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.textCursor().selectedText().replace("\u2029", "\n"))
        self._copied = data.text(), self.textCursor().selection()
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        """What was cut here keeps its form and its live items. Anything else comes in as plain text."""
        cursor = self.textCursor()
        if self._copied and self._copied[0] == source.text():
            cursor.insertFragment(self._copied[1])
        else:
            look = rich_text.char_format(rich_text.style_of(cursor.charFormat()))
            cursor.insertText("\n".join(source.text().splitlines()), look)
        self.ensureCursorVisible()

    def event(self, event: QEvent) -> bool:
        # Elsewhere in the window, Ctrl+I adds files.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _style_key(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        if style := _style_key(event):
            self._toggle(style)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or self.isReadOnly():
            super().keyPressEvent(event)
        elif table := cursor.currentTable():
            cell = table.cellAt(cursor)
            row, column = divmod(cell.row() * table.columns() + cell.column() + 1, table.columns())
            table.appendRows(int(row == table.rows()))
            self.setTextCursor(table.cellAt(row, column).lastCursorPosition())
        elif cursor.currentList() and not cursor.block().text():
            self._label("")
        elif cursor.currentList() or not cursor.atBlockEnd():
            cursor.insertBlock()
        else:  # a heading or an item ends with its line
            cursor.insertBlock(rich_text.block_format(), QTextCharFormat())
            self.setTextCursor(cursor)
        self.ensureCursorVisible()

    def _action(self, text: str, act: Callable[[], object]) -> QAction:
        made = action(self, text, act)
        made.triggered.connect(lambda: self.setFocus())
        self.addAction(made)
        return made

    def _in_table(self, text: str, change: Callable[[QTextTable, int, int], object]) -> QAction:
        def act() -> None:
            table = self.textCursor().currentTable()
            cell = table.cellAt(self.textCursor())
            change(table, cell.row(), cell.column())

        return self._action(text, act)

    def _follow(self) -> None:
        in_table = self.textCursor().currentTable() is not None
        for each in self.table_actions:
            each.setEnabled(in_table)
        for each in self.forms:
            each.setEnabled(not in_table)

    def _toggle(self, style: str) -> None:
        wanted = PLAIN if rich_text.style_of(self.currentCharFormat()) == style else style
        self.mergeCurrentCharFormat(rich_text.char_format(wanted))

    def _label(self, label: str) -> None:
        """For every paragraph that the selection touches."""
        cursor, document = self.textCursor(), self.document()
        first, last = (document.findBlock(at).blockNumber() for at in (cursor.selectionStart(), cursor.selectionEnd()))
        cursor.beginEditBlock()
        for place, number in enumerate(range(first, last + 1), 1):
            paragraph = QTextCursor(document.findBlockByNumber(number))
            if not paragraph.currentTable():
                rich_text.set_label(paragraph, f"{place}." if label == "1." else label)
        cursor.endEditBlock()
        if not cursor.hasSelection():
            self.setCurrentCharFormat(rich_text.char_format(BOLD if label == HEADING else PLAIN, label == HEADING))

    def _new_table(self) -> None:
        self.setTextCursor(rich_text.insert_table(self._below(), 2, 2).cellAt(0, 0).firstCursorPosition())

    def _below(self) -> QTextCursor:
        cursor = self.textCursor()
        cursor.clearSelection()
        if table := cursor.currentTable():
            cursor = table.lastCursorPosition()
            cursor.movePosition(_Move.NextBlock)
        cursor.movePosition(_Move.EndOfBlock)
        if cursor.block().text():
            cursor.insertBlock(rich_text.block_format(), QTextCharFormat())
        return cursor
