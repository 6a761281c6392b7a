"""The tools that list words and strings: the word list, keywords, clusters, collocates and shared strings."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox

from chatbio.arrays import Integers
from chatbio.progress import Progress
from chatbio.search import (
    Counting,
    Listing,
    Position,
    Query,
    QueryKind,
    clusters,
    collocates,
    keywords,
    shared_strings,
    word_list,
)
from chatbio.search.sources import KNOWN, QUESTIONED
from chatbio.search.strings import LONGEST_CLUSTER
from chatbio.text.plural import counted
from chatbio_gui.session import Session
from chatbio_gui.views.habits.adding import keep_as_variable
from chatbio_gui.views.search.scopes import SCOPES, ScopePicker
from chatbio_gui.views.search.tool import Export, SearchRequest, Tool, Work
from chatbio_gui.widgets.controls import choice, label, set_choice, tick_box
from chatbio_gui.widgets.layouts import LayoutItem
from chatbio_gui.widgets.plain import set_tip
from chatbio_gui.widgets.table import Column

_MOST_VARIANTS = 20  # rows whose lines are shown together
_NARROW = 680  # pixels
_LEAST = {"Once or more": 1, "Twice or more": 2, "5 or more": 5, "10 or more": 10, "50 or more": 50}
_REACHES = {
    "4 to each side": (4, 4),
    "2 to each side": (2, 2),
    "Next to it": (1, 1),
    "Just before": (1, 0),
    "Just after": (0, 1),
    "10 to each side": (10, 10),
}
_POSITIONS = {"Anywhere": Position.ANYWHERE, "First": Position.FIRST, "Last": Position.LAST}


def _lengths(first: int) -> dict[str, object]:
    return {counted(length, "word"): length for length in range(first, LONGEST_CLUSTER + 1)}


def _setting(name: str, options: dict[str, Any], chosen: object = None) -> QComboBox:
    box = choice(name, options)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMinimumContentsLength(0)
    set_choice(box, chosen)
    set_tip(box, name)
    return box


class ListTool(Tool[Listing[Any]]):
    spare: tuple[str, ...] = ()  # the fields whose columns give way to the strings in a narrow list

    def __init__(self, session: Session, *settings: LayoutItem) -> None:
        self.signs = tick_box("Signs", tip="Count punctuation and emoji as words. Otherwise they are passed over.")
        super().__init__(session, *settings, self.signs, None)
        self.signs.clicked.connect(lambda: self.changed.emit())
        for setting in settings:
            if isinstance(setting, ScopePicker):
                setting.changed.connect(self.changed)
                self.settings.setStretchFactor(setting, 20)
            elif isinstance(setting, QComboBox):
                setting.currentIndexChanged.connect(lambda: self.changed.emit())
        self.table.selection_changed.connect(self._find_lines)
        self.table.row_activated.connect(self._search)
        self.table.add_action("Search for it", lambda: self._search(self.table.current_row()))

    def counting(self, asked: SearchRequest) -> Counting:
        return Counting(asked.query.match_case, self.signs.isChecked())

    def show_result(self, result: Listing[Any]) -> None:
        self.clear(result.summary if result else f"Nothing to list. {result.summary}")
        self.result = result
        self.table.set_columns(_column(result, field) for field in result.columns)
        self.table.set_rows(result)
        self._fit()
        self.table.select(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        for at, field in enumerate(self.result.columns if self.result is not None else ()):
            self.table.setColumnHidden(at, field in self.spare and self.width() < _NARROW)

    def exports(self) -> dict[str, Export]:
        return {} if self.result is None else {self.result.title: self.result.table}

    @property
    def can_keep(self) -> bool:
        return 0 < self.table.selected_count() <= _MOST_VARIANTS

    def keep(self, asked: SearchRequest) -> None:
        queries = [Query(row.text, QueryKind.WORD, asked.query.match_case) for row in self.table.selected_rows()]
        keep_as_variable(self, self.session, queries)

    def _find_lines(self) -> None:
        if (listing := self.result) is not None and self.table.selected_count() <= _MOST_VARIANTS:
            positions = self.table.selected_positions()
            self.session.read(self, lambda _: listing.lines(positions), self.lines_chosen.emit)

    def _search(self, row: Any) -> None:
        if row is not None:
            self.search_wanted.emit(row.text)


def _column(listing: Listing[Any], field: str) -> Column[Any]:
    def arrange(_: Sequence[Any], __: Progress) -> Integers:
        return listing.order(field)

    text: Callable[[Any], str] | None = None
    words = field == "text" or listing.figures[field].dtype == object
    if field == "reference":
        text = lambda row: f"{row.reference:,} of {listing.reference_writers:,}"  # noqa: E731
    elif not words and listing.figures[field].dtype == float:
        text = lambda row: f"{getattr(row, field):,.1f}"  # noqa: E731
    title, meaning = listing.headings[field]
    return Column(title, attrgetter(field), meaning, text, stretch=field == "text", numeric=not words, arrange=arrange)


class WordListTool(ListTool):
    title = "Word list"
    tip = "The words, or strings of words, by how often they occur"

    def __init__(self, session: Session) -> None:
        self.length = _setting("The length of the strings", _lengths(1))
        self.least = _setting("How often one must occur", _LEAST)
        super().__init__(session, self.length, self.least)

    def work(self, asked: SearchRequest) -> Work[Listing[Any]]:
        settings = self.length.currentData(), self.least.currentData(), self.counting(asked)
        return lambda index, progress: word_list(index, asked.scope, *settings, progress)


class Keywords(ListTool):
    title = "Keywords"
    tip = "What one writer has more of than another, or than everyone else"
    scoped = False
    spare = ("messages",)

    def __init__(self, session: Session) -> None:
        self.of = ScopePicker("Whose keywords", {})
        others = {name: scope for name, scope in SCOPES.items() if scope.roles and scope is not KNOWN}
        self.against = ScopePicker("Compared with whom", {"Other writers": KNOWN, **others})
        self.length = _setting("The length of the strings", _lengths(1))
        super().__init__(session, self.of, label("against", wrap=False), self.against, self.length)

    def work(self, asked: SearchRequest) -> Work[Listing[Any]]:
        compared, counting = (self.of.scope, self.against.scope, self.length.currentData()), self.counting(asked)
        return lambda index, progress: keywords(index, *compared, counting=counting, progress=progress)


class Clusters(ListTool):
    title = "Clusters"
    tip = "The strings of words in which your search stands"
    advice = "Clusters are the strings of words in which it stands, as “c u” and “u there” are for “u”."

    def __init__(self, session: Session) -> None:
        self.length = _setting("The length of the clusters", _lengths(2))
        self.position = _setting("Where your search stands in them", _POSITIONS)
        self.least = _setting("How often one must occur", _LEAST)
        super().__init__(session, self.length, self.position, self.least)

    def work(self, asked: SearchRequest) -> Work[Listing[Any]]:
        length, position, least = (each.currentData() for each in (self.length, self.position, self.least))
        settings = asked.scope, length, position, least, self.counting(asked)
        return lambda index, progress: clusters(index, index.search(asked.query, progress), *settings, progress)


class Collocates(ListTool):
    title = "Collocates"
    tip = "The words that stand near your search more often than elsewhere"
    advice = "Collocates are the words that stand near it more often than they do elsewhere."

    def __init__(self, session: Session) -> None:
        self.reach = _setting("How many words away", _REACHES)
        self.least = _setting("How often one must occur nearby", _LEAST, 2)
        super().__init__(session, self.reach, self.least)

    def work(self, asked: SearchRequest) -> Work[Listing[Any]]:
        left, right = _REACHES[self.reach.currentText()]
        settings = asked.scope, left, right, self.least.currentData(), self.counting(asked)
        return lambda index, progress: collocates(index, index.search(asked.query, progress), *settings, progress)


class SharedStrings(ListTool):
    title = "Shared strings"
    tip = "The strings of words that a questioned text shares with one candidate and with no other"
    scoped = False
    spare = ("length", "questioned")

    def __init__(self, session: Session) -> None:
        self.questioned = ScopePicker("The questioned text", {"All questioned texts": QUESTIONED}, (None,))
        self.shortest = _setting("The shortest strings", {f"{counted(n, 'word')} or more": n for n in range(1, 6)})
        super().__init__(session, self.questioned, self.shortest)

    def work(self, asked: SearchRequest) -> Work[Listing[Any]]:
        settings = self.questioned.scope, self.shortest.currentData(), self.counting(asked)
        return lambda index, progress: shared_strings(index, *settings, progress)
