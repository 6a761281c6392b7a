"""What the tabs of the Results page share."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLayout, QSplitter, QWidget

from chatbio.model import QuestionedText
from chatbio.report.measures import MEASURES
from chatbio.results import Finding, Run
from chatbio_gui.session import Session
from chatbio_gui.views.search.lookup import Lookup
from chatbio_gui.widgets.controls import label
from chatbio_gui.widgets.layouts import column, holder
from chatbio_gui.widgets.plain import set_tip


@dataclass
class Reading:
    """A run on screen, and which of its questioned texts is being read."""

    session: Session
    run: Run
    lookup: Lookup
    open_text: Callable[[int], None]
    position: int = 0

    @property
    def text(self) -> QuestionedText:
        return self.run.questioned[self.position]

    @property
    def finding(self) -> Finding:
        return self.run.results[0].findings[self.position]

    def show_message_at(self, offset: int) -> None:
        """Open the message that holds this character of the questioned text, in its conversation."""
        ends = list(accumulate(len(message.text) + 1 for message in self.text.messages))
        self.session.show_message(self.text.messages[bisect_right(ends, offset)].id)


class Tab(QWidget):
    """Built when it is first shown, for one run."""

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self.reading = reading

    def show_text(self) -> None:
        """Turn to the questioned text that is being read."""


def explained(measure: str, style: str = "strong") -> QLabel:
    """A measure's name, with its explanation on hover."""
    widget = label(MEASURES[measure].title, style, wrap=False)
    set_tip(widget, MEASURES[measure].explanation)
    return widget


def titled(title: QWidget | QLayout, content: QWidget) -> QWidget:
    layout = column(title, content)
    layout.setSpacing(4)
    layout.setStretch(1, 1)
    return holder(layout)


def split(first: QWidget, second: QWidget, share: float = 0.5, *, stacked: bool = False) -> QSplitter:
    """Two panes that the analyst can resize, of which the first starts with this share of the room."""
    splitter = QSplitter(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal, childrenCollapsible=False)
    splitter.addWidget(first)
    splitter.addWidget(second)
    splitter.setSizes([round(10_000 * share), round(10_000 * (1 - share))])
    return splitter
