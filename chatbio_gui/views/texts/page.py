"""Writers on the left, their messages on the right."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSplitter

from chatbio.model import Role
from chatbio.progress import Progress
from chatbio.store import ExhibitInfo, MessageRow, QuestionedInfo, Selection, Suggestion, WriterInfo
from chatbio.text.plural import counted
from chatbio_gui.session import Session
from chatbio_gui.views.page import Command, Page
from chatbio_gui.views.texts.messages import MessagesPanel
from chatbio_gui.views.texts.questioned import QuestionedPanel
from chatbio_gui.views.texts.writers import WritersPanel
from chatbio_gui.widgets.controls import button
from chatbio_gui.widgets.layouts import column, holder
from chatbio_gui.widgets.panels import EmptyState


class _Overview(NamedTuple):
    writers: list[WriterInfo]
    questioned: list[QuestionedInfo]
    exhibits: list[ExhibitInfo]
    suggestions: list[Suggestion]
    populations: int


class TextsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Texts")
        self.back = button("Back", session.back, "back")
        self.back.hide()
        self.actions_row.addWidget(self.back)
        self.actions_row.addWidget(button("Go to Analyse", partial(session.go, "Analyse"), "forward"))
        self.writers, self.questioned = WritersPanel(session), QuestionedPanel(session)
        self.messages = MessagesPanel(session)
        self.writers.table.selection_changed.connect(self._writers_chosen)
        self.questioned.table.selection_changed.connect(self._texts_chosen)
        self.messages.widened.connect(self._deselect)
        self.messages.writer_wanted.connect(self.writers.select)

        left = column(self.writers, self.questioned)
        left.setStretch(0, 1)
        sides = QSplitter(childrenCollapsible=False)
        sides.addWidget(holder(left))
        sides.addWidget(self.messages)
        sides.setSizes([4520, 6080])
        self.body.addWidget(sides)
        self._nothing = EmptyState(
            "texts",
            "No texts yet",
            "Add chats, e-mails or documents. Their writers and messages appear here.",
            button("Go to Exhibits", partial(session.go, "Exhibits"), primary=True),
        )

    def refresh(self) -> None:
        case = self.session.case

        def load(_: Progress) -> _Overview:
            writers, questioned, exhibits = case.writers, case.messages.questioned(), case.exhibits.all()
            return _Overview(writers.all(), questioned, exhibits, writers.suggestions(), len(case.populations.all()))

        self.session.read("overview", load, self._show)
        self.messages.reload()
        self.session.read("addressees", lambda _: case.messages.addressees(), self.messages.filters.offer_addressees)

    def reveal(self, target: object) -> None:
        case = self.session.case
        if target is Command.FIND:
            self.messages.filters.search.setFocus()
            self.messages.filters.search.selectAll()
        elif isinstance(target, Selection):
            self._deselect()
            self.messages.show_only(target)
        elif isinstance(target, int):
            self.back.setText(f" Back to {self.session.previous_page}")
            self.back.show()
            self.session.read("message", lambda _: case.messages.rows([target]), self._show_conversation)

    def hideEvent(self, event: QHideEvent) -> None:
        self.back.hide()

    def _show_conversation(self, found: list[MessageRow]) -> None:
        if found:
            self.messages.show_conversation(found[0])
        else:
            self.session.notify("That message is in an exhibit that has since been withdrawn.")

    def _show(self, overview: _Overview) -> None:
        self.set_empty(None if overview.writers else self._nothing)
        self.writers.show_writers(overview.writers, overview.suggestions)
        self.questioned.show_texts(overview.questioned)
        self.messages.filters.offer(overview.exhibits, [*overview.writers, *overview.questioned])
        self._narrow()
        roles = Counter(writer.role for writer in overview.writers if writer.messages)
        said = [
            counted(roles[Role.CANDIDATE], "candidate"),
            counted(roles[Role.REFERENCE], "reference writer"),
            counted(len(overview.questioned), "questioned text"),
        ]
        if overview.populations:
            said[1] += f" and {counted(overview.populations, 'population')}"
        if not roles[Role.CANDIDATE]:
            said.append("Next, tick the candidates.")
        elif not overview.questioned:
            said.append("Next, choose a writer, dates or messages, and mark them as questioned.")
        self.subtitle.setText("  ·  ".join(said))

    def _writers_chosen(self) -> None:
        self.questioned.table.deselect()
        self._narrow()

    def _texts_chosen(self) -> None:
        self.writers.table.deselect()
        self._narrow()

    def _deselect(self) -> None:
        self.writers.table.deselect()
        self._writers_chosen()

    def _narrow(self) -> None:
        self.writers.enable()
        self.messages.narrow(self.writers.table.selected_rows(), self.questioned.table.selected_rows())
