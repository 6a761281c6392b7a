"""What the tabs of the Results page share."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QLayout, QSplitter, QWidget

from chatbio.model import QuestionedText
from chatbio.presentation import answers
from chatbio.presentation.answers import Statement
from chatbio.presentation.measures import MEASURES
from chatbio.results import AttributionRun, Finding, Run
from chatbio_gui.session import Session
from chatbio_gui.views.search.lookup import Searcher
from chatbio_gui.widgets.controls import label, picture
from chatbio_gui.widgets.layouts import column, holder, row
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.plain import set_tip

R = TypeVar("R", bound=Run, covariant=True)


@dataclass
class RunOnScreen(Generic[R]):
    """A run on screen, and which of its questioned texts is being read."""

    session: Session
    number: int
    run: R
    lookup: Searcher
    open_text: Callable[[int], None]
    position: int = 0

    @property
    def text(self) -> QuestionedText:
        return self.run.questioned[self.position]

    @property
    def statement(self) -> Statement:
        return answers.statement(self.run, self.position)

    @property
    def finding(self: "RunOnScreen[AttributionRun]") -> Finding:
        return self.run.findings[self.position]

    def show_message_at(self, offset: int) -> None:
        """Open the message that holds this character of the questioned text, in its conversation."""
        ends = list(accumulate(len(message.text) + 1 for message in self.text.messages))
        self.session.show_message(self.text.messages[bisect_right(ends, offset)].id)


class Tab(QWidget, Generic[R]):
    """Built when it is first shown, for one run."""

    def __init__(self, reading: RunOnScreen[R]) -> None:
        super().__init__()
        self.reading = reading

    def show_text(self) -> None:
        """Turn to the questioned text that is being read."""


class StatementCard(Card):
    """The run's answer, in the words that the command line and the report give too."""

    def __init__(self) -> None:
        self._icon = picture(QIcon(), 28)
        self.headline, self.sentence, self.cautions = label(style="heading"), label(), label(style="warning")
        self.remedy = label(style="muted")
        words = column(self.headline, self.sentence, self.cautions, self.remedy)
        words.setSpacing(3)
        verdict = row(column(self._icon, None), words)
        verdict.setSpacing(12)
        verdict.setStretch(1, 1)
        super().__init__("", verdict)
        self.body.setContentsMargins(14, 10, 14, 10)

    def show_statement(self, statement: Statement, sign: QIcon) -> None:
        self._icon.setPixmap(sign.pixmap(28, 28))
        self.headline.setText(statement.headline)
        self.sentence.setText(statement.sentence)
        self.cautions.setText(" ".join(statement.cautions))
        self.cautions.setVisible(bool(statement.cautions))
        self.remedy.setText(statement.remedy)
        self.remedy.setVisible(bool(statement.remedy))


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
