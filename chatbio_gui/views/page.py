"""What every page has: a heading, a body, and a way to keep up with the case."""

from enum import Enum, auto

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import label
from chatbio_gui.widgets.layouts import column, holder, row


class Command(Enum):
    """What a menu or another page asks of a page."""

    START = auto()  # its main action
    FIND = auto()
    REFERENCE_FOLDER = auto()
    REFERENCE_CASE = auto()


class Page(QWidget):
    """One step of the work on one case. It is destroyed when that case closes."""

    def __init__(self, session: Session, title: str, subtitle: str = "") -> None:
        super().__init__()
        self.session = session
        self.setAccessibleName(title)
        self.subtitle = label(subtitle, "muted")
        self.actions_row = row()
        self.body = column()
        self.body.setSpacing(12)
        self._content = holder(self.body)
        self._empty: QWidget | None = None
        self._stale = True

        titles = column(label(title, "title"), self.subtitle)
        titles.setSpacing(0)
        heading = row(titles, self.actions_row)
        heading.setStretch(0, 1)
        self._layout = column(heading)
        self._layout.addWidget(self._content, 1)
        self._layout.setContentsMargins(24, 16, 24, 16)
        self._layout.setSpacing(14)
        self.setLayout(self._layout)
        session.changed.connect(self.case_changed)

    def refresh(self) -> None:
        """Show the case as it now is."""

    def reveal(self, target: object) -> None:
        """Show what another page has handed over."""

    def set_empty(self, state: QWidget | None) -> None:
        if self._empty is not None and self._empty is not state:
            self._layout.removeWidget(self._empty)
            self._empty.hide()
        self._empty = state
        self._content.setVisible(state is None)
        if state is not None:
            self._layout.addWidget(state, 1)
            state.show()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def case_changed(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()
