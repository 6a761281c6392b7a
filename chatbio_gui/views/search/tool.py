"""What the tools have in common: a few settings, a sentence, and a list that leads to a concordance."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chatbio.progress import Progress
from chatbio.results import Table
from chatbio.search import Index, Query, Scope
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import label
from chatbio_gui.widgets.layouts import LayoutItem, column, row
from chatbio_gui.widgets.table import TableView

Result = TypeVar("Result")
Work = Callable[[Index, Progress], Result]
Export = Callable[[Progress], Table]


class SearchRequest(NamedTuple):
    """What is typed and chosen above the tools."""

    query: Query
    instead_of: Query | None
    scope: Scope


class Tool(QWidget, Generic[Result]):
    title = ""
    tip = ""
    advice = ""  # for a tool that needs a search, what to say while there is none
    scoped = True  # by the workplace's own choice of texts
    follows_case = False  # it shows more of the case than its texts
    has_lines = True

    changed = Signal()  # one of its settings
    lines_chosen = Signal(object)
    search_wanted = Signal(str)

    def __init__(self, session: Session, *settings: LayoutItem) -> None:
        super().__init__()
        self.session = session
        self.result: Result | None = None
        self.summary = label(style="muted")
        self.table: TableView[Any] = TableView(self.title, ())
        self.settings = row(*settings)
        self.body = column(self.settings, self.table, self.summary)
        self.body.setSpacing(6)
        self.setLayout(self.body)

    def work(self, asked: SearchRequest) -> Work[Result]:
        """What a worker is to do. It must not read a widget."""
        raise NotImplementedError

    def show_result(self, result: Result) -> None:
        raise NotImplementedError

    def exports(self) -> dict[str, Export]:
        """By the name of each table."""
        raise NotImplementedError

    @property
    def can_keep(self) -> bool:
        return False

    def keep(self, asked: SearchRequest) -> None:
        """Make a variable of what is sought or chosen."""

    def clear(self, said: str = "") -> None:
        self.result = None
        self.session.forget(self)
        self.table.set_rows(())
        self.summary.setText(said)
        self.lines_chosen.emit(None)


def exported(make: Callable[..., Table], *given: object) -> Export:
    return lambda _: make(*given)
