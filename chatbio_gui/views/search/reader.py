"""A concordance above the whole message of its chosen line. Either can be coded."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from chatbio.search import ConcordanceLine
from chatbio.store import MessageRow, MessageSpan
from chatbio.store.spans import as_written
from chatbio.text.plural import counted
from chatbio_gui.session import Session
from chatbio_gui.views.coding.coder import Coder
from chatbio_gui.views.coding.dialogs import fill_with_codes
from chatbio_gui.views.search.lines import LinesPanel
from chatbio_gui.widgets.struck import StruckText


class CodingConcordance(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.session = session
        self.panel, self.reader = LinesPanel(session), MessageReader(session)
        self.lines = self.panel.table
        self.lines.row_chosen.connect(self._read)
        self.lines.model().modelReset.connect(self.reader.clear)
        self._code = self.lines.add_action("Code the selected lines…", self._code_lines)
        self._code.setEnabled(False)
        self.lines.selection_changed.connect(lambda: self._code.setEnabled(self.lines.selected_count() > 0))
        self.addWidget(self.panel)
        self.addWidget(self.reader)
        self.setSizes([8500, 1500])

    def _read(self, line: ConcordanceLine) -> None:
        if line.message.id:
            self.reader.show_span(MessageSpan(line.message.id, line.start, line.end))
        else:  # a population's message is not in the case, and cannot be coded
            self.reader.clear()
            self.reader.text.show_text(line.message.text)

    def _code_lines(self) -> None:
        table, book = self.lines, self.session.case.codebook
        lines, positions = table.rows, table.selected_positions()

        def apply(code: int) -> int:
            held = (line for line in map(lines.__getitem__, positions) if line.message.id)
            return book.apply(code, [(line.message.id, line.start, line.end) for line in held], analysed=True)

        def say(added: int) -> None:
            self.session.notify(f"{counted(added, 'span')} coded. Edit > Undo takes it back.")

        menu = QMenu(table)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_with_codes(menu, self, lambda code: self.session.edit(partial(apply, code), say))
        menu.popup(table.viewport().mapToGlobal(table.visualRect(table.currentIndex()).bottomLeft()))


class MessageReader(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.text = StruckText("The whole message")
        self.text.setPlaceholderText("Choose a line to read its whole message, and to code it.")
        self.text.setMinimumHeight(40)
        self.coder = Coder(session, self.text)
        self.setLayout(self.coder.around())

    def show_span(self, span: MessageSpan) -> None:
        """Its offsets are in the message as it is analysed."""

        def show(found: list[MessageRow]) -> None:
            for message in found:
                self.text.show_text(message.text, message.cuts)
                self.coder.show_message(message)
                self.coder.select(*as_written(span, message.cuts)[1:])

        messages = self._session.case.messages
        self._session.read(self, lambda _: messages.rows([span.message]), show)

    def clear(self) -> None:
        self._session.forget(self)
        self.text.show_text("")
        self.coder.show_message(None)
