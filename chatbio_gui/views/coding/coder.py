"""The buttons that code and annotate the message in a reader, and the marks that show what it bears."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLayout, QMenu, QTextEdit

from chatbio.progress import Progress
from chatbio.report.legible import legible
from chatbio.store import Code, Coding, MessageRow, Note, Subject, SubjectKind
from chatbio_gui.session import Session
from chatbio_gui.theme import AMBER, colours
from chatbio_gui.views.coding.dialogs import ask_note, fill_with_codes
from chatbio_gui.widgets.controls import label, quiet_button
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.painting import tint, utf16_length
from chatbio_gui.widgets.plain import caption, one_line, set_tip
from chatbio_gui.widgets.struck import StruckText


class _Borne(NamedTuple):
    codings: list[tuple[Coding, Code]]
    notes: list[Note]


class Coder(QObject):
    def __init__(self, session: Session, text: StruckText) -> None:
        super().__init__(text)
        self._session, self._text = session, text
        self._message: MessageRow | None = None
        self._borne = _Borne([], [])
        self.code = quiet_button("Code", self._open_menu, "code", "Give the selected words a code, or take one off")
        self.note = quiet_button("Note…", self._write_note, "note", "On the selected words, or on the whole message")
        self.menu = QMenu(self.code)
        self.said = label(style="muted")
        self.said.hide()
        session.changed.connect(self._read)
        self._enable()

    def around(self) -> QLayout:
        """The text, with the buttons beside it and what it bears below."""
        buttons = column(self.code, self.note, None)
        buttons.setSpacing(0)
        beside = row(self._text, buttons)
        layout = column(beside, self.said)
        layout.setStretch(0, 1)
        layout.setSpacing(2)
        return layout

    def show_message(self, message: MessageRow | None) -> None:
        self._message = message
        self._show(_Borne([], []))
        self._read()

    def select(self, start: int, end: int) -> None:
        self._text.setTextCursor(self._cursor(start, end))

    def _read(self) -> None:
        if (message := self._message) is None or not self._session.has_case:
            self._session.forget(self)
            return
        case = self._session.case

        def read(_: Progress) -> _Borne:
            codes, codings = {code.id: code for code in case.codebook.codes()}, case.codebook.codings(message.id)
            notes = [note for note in case.notes.all() if note.subject.on in (SubjectKind.MESSAGE, SubjectKind.SPAN)]
            return _Borne(
                [(coding, codes[coding.code]) for coding in codings if coding.code in codes],
                [note for note in notes if note.subject.number == message.id],
            )

        self._session.read(self, read, self._show)

    def _show(self, borne: _Borne) -> None:
        self._borne = borne
        said = [f"{self._quoted(*coding.span[1:])}: {code.name}" for coding, code in borne.codings]
        said += [f"Note: {one_line(note.text, 200)}" for note in borne.notes]
        self.said.setText(one_line("  ·  ".join(said), 240))
        self.said.setVisible(bool(said))
        set_tip(self.said, "\n".join(said))
        marks = [self._mark(*coding.span[1:], colours().accent) for coding, _ in borne.codings]
        marks += [self._mark(*note.subject[2:], AMBER) for note in borne.notes if note.subject.on is SubjectKind.SPAN]
        self._text.setExtraSelections(marks)
        self._enable()

    def _enable(self) -> None:
        self.code.setEnabled(self._message is not None)
        self.note.setEnabled(self._message is not None)

    def _open_menu(self) -> None:
        self.menu.deleteLater()
        self.menu = menu = QMenu(self.code)
        book, (start, end) = self._session.case.codebook, self._text.selected_span()
        if self._message and start < end:
            span = self._message.id, start, end
            fill_with_codes(menu, self._text, lambda code: self._session.edit(partial(book.apply, code, [span])))
        else:
            menu.addAction("Select some words of the message first").setEnabled(False)
        menu.addSeparator()
        for coding, code in self._borne.codings:
            if start == end or (coding.span.start < end and start < coding.span.end):
                entry = caption(f"Take {code.name} off {self._quoted(*coding.span[1:])}")
                menu.addAction(entry, partial(self._session.edit, partial(book.take_off, [coding])))
        menu.popup(self.code.mapToGlobal(self.code.rect().bottomLeft()))

    def _write_note(self) -> None:
        if (message := self._message) is None:
            return
        start, end = self._text.selected_span()
        subjects = {self._quoted(start, end): Subject(SubjectKind.SPAN, message.id, start, end)} if start < end else {}
        ask_note(self._text, subjects | {"The whole message": Subject(SubjectKind.MESSAGE, message.id)})

    def _quoted(self, start: int, end: int) -> str:
        return f"“{one_line(self._message.text[start:end], 24)}”" if self._message else ""

    def _mark(self, start: int, end: int, colour: str) -> QTextEdit.ExtraSelection:
        look = QTextCharFormat()
        look.setBackground(tint(colour, 0.2))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.SingleUnderline)
        look.setUnderlineColor(QColor(colour))
        mark = QTextEdit.ExtraSelection()
        mark.cursor, mark.format = self._cursor(start, end), look
        return mark

    def _cursor(self, start: int, end: int) -> QTextCursor:
        text, cursor = self._message.text if self._message else "", QTextCursor(self._text.document())
        last = self._text.document().characterCount() - 1
        cursor.setPosition(min(utf16_length(legible(text[: min(start, last)])), last))
        cursor.setPosition(min(utf16_length(legible(text[: min(end, last)])), last), QTextCursor.MoveMode.KeepAnchor)
        return cursor
