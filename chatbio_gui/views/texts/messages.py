"""The list of messages, and the decisions that are made on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QSplitter, QWidget

from chatbio.store import MessageRow, QuestionedInfo, Selection, Status, WriterInfo
from chatbio.store.messages import EVERYTHING
from chatbio.text.plural import counted, listed
from chatbio_gui.dialogs import ask
from chatbio_gui.dialogs.particulars import ParticularsDialog
from chatbio_gui.models.formats import moment
from chatbio_gui.models.messages import MessageRows
from chatbio_gui.session import Session
from chatbio_gui.theme import colours
from chatbio_gui.views.texts.filters import Filters
from chatbio_gui.views.texts.reader import Reader, struck
from chatbio_gui.widgets.controls import action, button, label, menu_button, quiet_button
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.plain import one_line
from chatbio_gui.widgets.struck import StruckCells
from chatbio_gui.widgets.table import CellStyle, Column, TableView

_MOST_COMPARED = 500  # messages whose particulars are fetched, to show what they share
_LONG_MESSAGE = 300  # characters, from which the reader takes half the room


def _status_style(message: MessageRow) -> CellStyle:
    questioned = message.status is Status.QUESTIONED
    return CellStyle(colours().link if questioned else colours().muted, bold=questioned)


_COLUMNS: list[Column[MessageRow]] = [
    Column("Time", lambda message: moment(message.time), "On the exhibit's own clock.", width=126),
    Column("Writer", lambda message: message.name, width=104),
    Column("Message", lambda message: message.text, "Struck-through text is not counted.", stretch=True),
    Column("Status", lambda message: message.status.value, width=92, style=_status_style),
]


class MessagesPanel(QWidget):
    """A decision applies to the selected messages or, if none is selected, to all that are listed."""

    widened = Signal()  # the list no longer follows the selected writers or texts
    writer_wanted = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._scope, self._scope_title = EVERYTHING, ""
        self._wanted: Selection | None = None
        self._listed: Selection | None = None
        self._ids: list[int] = []
        self._sought: int | None = None
        self.title = label(style="heading")
        self._all = quiet_button("Show all", partial(self.show_only, EVERYTHING), "close")
        self.filters = Filters()
        self.filters.changed.connect(self._find)
        self.table = TableView("Messages", _COLUMNS)
        self.table.setItemDelegateForColumn(2, StruckCells(self.table, struck))
        self.reader = Reader(session)
        self.table.row_chosen.connect(self._read)
        self.table.row_activated.connect(self.show_conversation)
        self.table.selection_changed.connect(self._enable)

        messages, add = session.case.messages, self.table.add_action
        mark = "Mark as questioned", partial(self._decide, messages.mark_questioned, "marked as questioned")
        exclude = "Exclude", partial(self._decide, messages.exclude, "excluded")
        known = "Mark as known", partial(self._decide, messages.mark_known, "marked as known")
        restore = "Restore", partial(self._decide, messages.restore, "restored")
        for decision, key in ((mark, "Q"), (exclude, "Del"), (known, "K"), (restore, "R")):
            add(*decision, key)
        add("Show the conversation", partial(self._with_current, self.show_conversation))
        add("Show only this writer", partial(self._with_current, lambda each: self.writer_wanted.emit(each.writer)))
        split = partial(messages.mark_questioned, split=True)
        more = [
            action(self, *known),
            action(self, "Mark as one questioned text, named…", self._mark_as_one),
            action(
                self, "Mark each as a questioned text of its own", partial(self._decide, split, "marked as questioned")
            ),
            action(self, "Exclude with a reason…", self._exclude_with_reason),
            action(self, *restore),
            action(self, "Look at them in Search", self._study),
            action(self, "Set the genre, date, addressee or device…", self._state_particulars),
        ]
        self.mark = button(*mark, "question", primary=True)
        self._deciding = [self.mark, button(*exclude, "exclude"), menu_button("More", more)]
        self.target = label(style="muted")

        self._halves = halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(self.table)
        halves.addWidget(self.reader)
        halves.setStretchFactor(0, 1)
        halves.setSizes([400, 96])
        heading = row(self.title, self._all)
        heading.setStretch(0, 1)
        foot = row(*self._deciding, self.target)
        foot.setStretch(3, 1)
        layout = column(heading, self.filters, halves, foot)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self._enable()

    def narrow(self, writers: list[WriterInfo], texts: list[QuestionedInfo]) -> None:
        if writers or texts:
            self._scope = Selection(
                writers=[each.id for each in writers] or None, questioned=[each.name for each in texts] or None
            )
            names = listed([one_line(each.name, 30) for each in writers or texts], 3)
            self._scope_title = f"{'by' if writers else 'in'} {names}"
        elif not self._scope.exhibits:
            self._scope, self._scope_title = EVERYTHING, ""
        self._find()

    def show_only(self, scope: Selection, title: str = "") -> None:
        self.filters.reset()
        self.widened.emit()
        self._scope = scope
        self._scope_title = title or (f"in exhibit {scope.exhibits[0]}" if scope.exhibits else "")
        self._find()

    def show_conversation(self, message: MessageRow) -> None:
        self._sought = message.id
        conversation = Selection(exhibits=(message.exhibit,), thread=message.thread)
        self.show_only(conversation, f"in this conversation of exhibit {message.exhibit}")
        self.reload()

    def reload(self) -> None:
        self._wanted = None
        self._find()

    def _read(self, message: MessageRow) -> None:
        self.reader.show_message(message)
        listing, reading = self._halves.sizes()
        if len(message.text) > _LONG_MESSAGE and reading < listing / 2:
            self._halves.setSizes([(listing + reading) // 2] * 2)
            self.table.scrollTo(self.table.currentIndex())

    def _with_current(self, act: Callable[[MessageRow], object]) -> None:
        if message := self.table.current_row():
            act(message)

    def _find(self) -> None:
        case, scope, filters = self._session.case, self._scope, self.filters.selection()
        wanted = replace(
            filters,
            writers=scope.writers,
            questioned=scope.questioned,
            exhibits=filters.exhibits or scope.exhibits,
            thread=None if filters.exhibits else scope.thread,
        )
        if wanted != self._wanted:
            self._wanted = wanted
            self._session.read(self, lambda _: case.messages.find(wanted), partial(self._list, wanted), self._not_found)
        self._enable()

    def _not_found(self, error: Exception) -> None:
        # A questioned text that was just renamed, split or unmarked: the page is about to deselect it.
        if not (self._wanted and self._wanted.questioned):
            self._session.failed.emit(error)

    def _list(self, selection: Selection, ids: list[int]) -> None:
        rows, same_question = MessageRows(self._session.case, ids), selection == self._listed
        if same_question and ids == self._ids:
            self.table.swap_rows(rows)
        else:
            line = self.table.verticalScrollBar().value()
            self.table.set_rows(rows)
            self.table.scroll_to(line if same_question else 0)
        self._listed, self._ids = selection, ids
        if self._sought in ids:
            self.table.select(ids.index(self._sought))
            self.table.scrollTo(self.table.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)
            self.table.setFocus()
        self._sought = None
        self.reader.show_message(self.table.current_row())
        self.title.setText(f"{counted(len(ids), 'message')} {self._scope_title}")
        self._enable()

    def _enable(self) -> None:
        selected = self.table.selected_count()
        narrowed = self._wanted not in (None, EVERYTHING)
        self._all.setVisible(narrowed)
        for key_action in self.table.actions():  # a stray key must not act on a whole list
            key_action.setEnabled(selected > 0)
        for each in self._deciding:
            each.setEnabled(bool(selected or (narrowed and self._ids)))
        if selected:
            self.target.setText(f"Applies to the {selected:,} selected.")
        else:
            self.target.setText(f"Applies to the {len(self._ids):,} listed." if narrowed else "")

    def _chosen(self) -> Selection | None:
        # While a new list is on its way, the rows that are selected in the old one are not what is meant.
        if self._listed == self._wanted and (positions := self.table.selected_positions()):
            return Selection(ids=[self._ids[position] for position in positions])
        return None if self._wanted == EVERYTHING else self._wanted

    def _decide(self, change: Callable[[Selection], int], outcome: str) -> None:
        def tell(changed: int) -> None:
            done = f"{counted(changed, 'message')} {outcome}. Edit > Undo takes it back."
            self._session.notify(done if changed else f"Nothing changed: no message needed to be {outcome}.")

        if chosen := self._chosen():
            self._session.edit(partial(change, chosen), tell)

    def _study(self) -> None:
        if chosen := self._chosen():
            find = self._session.case.messages.find
            self._session.read("study", lambda _: frozenset(find(chosen)), partial(self._session.go, "Search"))

    def _mark_as_one(self) -> None:
        mark = self._session.case.messages.mark_questioned
        ask.texts(
            self,
            "Mark as one questioned text",
            "Group messages only if you have reason to think that one person wrote them all.",
            {"Name": ""},
            lambda name: self._decide(partial(mark, name=name), "marked as questioned"),
            "Mark",
        )

    def _state_particulars(self) -> None:
        if chosen := self._chosen():
            count, messages = len(chosen.ids or self._ids), self._session.case.messages
            present = [each.particulars for each in self.table.selected_rows()] if count <= _MOST_COMPARED else []
            advice = "They take the place of what the file and the exhibit say. Empty a field to take it back."
            title, store = f"Particulars of {counted(count, 'message')}", partial(messages.set_particulars, chosen)
            ParticularsDialog(self, self._session, title, advice, present, store).open()

    def _exclude_with_reason(self) -> None:
        exclude = self._session.case.messages.exclude
        ask.texts(
            self,
            "Exclude messages",
            "The report counts exclusions by their reason.",
            {"Reason": ""},
            lambda reason: self._decide(partial(exclude, reason=reason), "excluded"),
            "Exclude",
        )
