"""The linguist's workplace: one search, one choice of texts, a list from any of the tools, and its concordance."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLabel, QLineEdit, QSplitter, QStackedWidget, QTabBar

from chatbio.errors import MaterialError, SettingError
from chatbio.model import Material
from chatbio.populations.base_rates import for_base_rates
from chatbio.progress import Progress
from chatbio.search import ConcordanceLines, Index, Query, QueryKind
from chatbio_gui.session import Session
from chatbio_gui.views.page import Page
from chatbio_gui.views.search.by_writer import ByWriter
from chatbio_gui.views.search.codes import Codes
from chatbio_gui.views.search.lists import Clusters, Collocates, Keywords, SharedStrings, WordListTool
from chatbio_gui.views.search.lookup import Searcher
from chatbio_gui.views.search.notes import NotesTool
from chatbio_gui.views.search.reader import CodingConcordance
from chatbio_gui.views.search.scopes import SCOPES, ScopePicker
from chatbio_gui.views.search.tool import SearchRequest, Tool
from chatbio_gui.widgets.controls import (
    after_pause,
    button,
    choice,
    label,
    menu_button,
    search_box,
    set_choice,
    tick_box,
)
from chatbio_gui.widgets.layouts import holder, row
from chatbio_gui.widgets.panels import EmptyState
from chatbio_gui.widgets.plain import set_tip, tip
from chatbio_gui.widgets.table import export_table

_TOOLS: tuple[type[Tool[Any]], ...] = (
    ByWriter,
    Clusters,
    Collocates,
    WordListTool,
    Keywords,
    SharedStrings,
    Codes,
    NotesTool,
)
_KINDS = {"Anywhere": QueryKind.TEXT, "Whole words": QueryKind.WORD, "Regular expression": QueryKind.PATTERN}
_LONGEST = 500  # characters
_QUIET = 1000  # milliseconds without a change, after which the index is built ahead of need


class SearchPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Search")
        self.subtitle.hide()
        self._indexed: tuple[Material, Index] | None = None
        self._searched: Index | None = None  # from which the results on show are
        self._blind = session.case.settings.blind()
        self._chosen: frozenset[int] | None = None
        self._tools: dict[int, Tool[Any]] = {}
        self._quiet = after_pause(self, self._prepare, _QUIET)
        self._lookup: Searcher | None = Searcher(session, self._index)
        self._lay_out_search()
        self._lay_out_tools()
        self._slow = after_pause(self, lambda: self.tool.clear("Working…"), 300)
        self._turn()

    def _lay_out_search(self) -> None:
        self.sought = search_box("A spelling, an abbreviation, an emoji…", self._typed)
        self.sought.setMaxLength(_LONGEST)
        self.instead = QLineEdit(placeholderText="instead of (optional)", maxLength=_LONGEST, clearButtonEnabled=True)
        self.instead.setAccessibleName("Instead of")
        set_tip(self.instead, "The other way to write it, as in “u” instead of “you”. Shows how often each is chosen.")
        typing = after_pause(self, self._typed, 200)
        self.instead.textChanged.connect(lambda: typing.start())
        self.kind = choice("What counts", _KINDS, self._typed)
        set_tip(self.kind, "In a regular expression, ^ and $ are the start and end of a line and \\b a word's edge.")
        self.match_case = tick_box("Match case", self._ask, "Tell capitals from small letters, in the lists too")
        self.setFocusProxy(self.sought)
        fields = row(self.sought, self.instead, self.kind, self.match_case)
        fields.setStretch(0, 2)
        fields.setStretch(1, 1)
        self.body.addLayout(fields)
        self.export = menu_button("Export", ())
        self.export.menu().aboutToShow.connect(self._list_exports)
        self.keep = button("Keep as a variable…", self._keep, "marker", primary=True)
        self.actions_row.addWidget(self.export)
        self.actions_row.addWidget(self.keep)

    def _lay_out_tools(self) -> None:
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName("Tools")
        for kind in _TOOLS:
            self.tabs.setTabToolTip(self.tabs.addTab(kind.title), tip(kind.tip))
        self.tabs.currentChanged.connect(lambda: self._turn())
        self.scope = ScopePicker("The texts to look at", SCOPES)
        self.scope.setMinimumContentsLength(20)
        self.scope.changed.connect(self._ask)
        self._scoping = holder(row(label("In", "muted", wrap=False), self.scope))
        self.problem = label(style="danger")
        self._stack = QStackedWidget()
        self.concordance = CodingConcordance(self.session)
        self._sides = QSplitter(childrenCollapsible=False)
        self._sides.addWidget(self._stack)
        self._sides.addWidget(self.concordance)
        self._sides.setSizes([5000, 5000])
        self._hint = EmptyState("search", "Type something to look for", "")
        self._advice = self._hint.findChildren(QLabel)[-1]
        self.body.setSpacing(8)
        self.body.addLayout(row(self.tabs, None, self._scoping))
        self.body.addWidget(self.problem)
        self.body.addWidget(self._sides, 1)
        self.body.addWidget(self._hint, 1)

    @property
    def tool(self) -> Tool[Any]:
        """The one in view. Each is built when it is first wanted."""
        at = self.tabs.currentIndex()
        if at not in self._tools:
            self._tools[at] = tool = _TOOLS[at](self.session)
            self._stack.addWidget(tool)
            tool.changed.connect(self._ask)
            tool.lines_chosen.connect(partial(self._show_lines, tool))
            tool.search_wanted.connect(lambda text: self._search_for(text, QueryKind.WORD))
            for picker in tool.findChildren(ScopePicker):
                picker.offer(self._searched)
                if self._chosen:
                    picker.take(self._chosen, pick=False)
        return self._tools[at]

    def open_tool(self, title: str) -> Tool[Any]:
        self.tabs.setCurrentIndex([kind.title for kind in _TOOLS].index(title))
        return self.tool

    def refresh(self) -> None:
        if self.session.case.settings.blind() != self._blind:  # what is on show may bear names
            self._blind = not self._blind
            self._use(None)
        self._lookup = self._lookup or Searcher(self.session, self._index)
        if self._searched is None:
            self._ask()
        self._lookup.find(self.tabs, lambda index, _: index, self._use, self._failed)

    def reveal(self, target: object) -> None:
        if isinstance(target, frozenset):
            self._chosen = target
            for picker in self.findChildren(ScopePicker):
                picker.take(target, pick=picker is self.scope)
            if not self.tool.scoped or self._lacks_search():
                self.open_tool(WordListTool.title)
            self._ask()
        else:
            self.match_case.setChecked(True)
            self._search_for(str(target), QueryKind.TEXT)

    def case_changed(self) -> None:
        if self._lookup:
            self._lookup.cancel(self.tabs)
            self._lookup.close()
        self._lookup = None
        self._quiet.start()
        super().case_changed()

    def _prepare(self) -> None:
        if self._lookup is None and self.session.busy:
            self._quiet.start()
        elif self._lookup is None:
            self._lookup = Searcher(self.session, self._index)

    def _index(self, progress: Progress) -> Index:
        """On a worker. The case gives out the same material until that changes."""
        material = for_base_rates(self.session.case.material(progress))
        indexed = self._indexed
        if indexed is None or indexed[0] is not material:
            indexed = self._indexed = None  # so that two never fill the memory together
            indexed = self._indexed = material, Index.of(material, progress)
        return indexed[1]

    def _use(self, index: Index | None) -> None:
        """A change that leaves the texts as they were, such as coding a line, leaves the lists as they are."""
        if index is not self._searched:
            self._searched = index
            for tool in self._tools.values():
                tool.clear()
            for picker in self.findChildren(ScopePicker):
                picker.offer(index)
            self._ask()
        elif self.tool.follows_case:
            self._ask()

    def _asked(self) -> SearchRequest:
        query = partial(Query, kind=QueryKind(self.kind.currentData()), match_case=self.match_case.isChecked())
        instead = self.instead.text()
        return SearchRequest(query(self.sought.text()), query(instead) if instead else None, self.scope.scope)

    def _lacks_search(self) -> bool:
        return bool(self.tool.advice) and not self.sought.text()

    def _search_for(self, text: str, kind: QueryKind) -> None:
        for field, typed in ((self.sought, text), (self.instead, "")):
            field.blockSignals(True)
            field.setText(typed)
            field.blockSignals(False)
        set_choice(self.kind, kind)
        self._typed()

    def _typed(self) -> None:
        if self.tool.advice:
            self._ask()
        elif self.sought.text():
            self.open_tool(ByWriter.title)

    def _turn(self) -> None:
        tool = self.tool
        self._stack.setCurrentWidget(tool)
        self._scoping.setVisible(tool.scoped)
        self.concordance.setVisible(tool.has_lines)
        self._advice.setText(tool.advice)
        tool.clear()
        self._ask()

    def _ask(self) -> None:
        tool, index, waiting = self.tool, self._searched, self._lacks_search()
        self.session.forget(self)
        self._slow.stop()
        self.problem.hide()
        self.keep.setEnabled(False)
        self._hint.setVisible(waiting)
        self._sides.setVisible(not waiting)
        if waiting:
            tool.clear()
            return
        self._slow.start()
        if index is not None:
            self.session.read(self, partial(tool.work(self._asked()), index), self._show, self._failed)

    def _show(self, result: object) -> None:
        self._slow.stop()
        self.tool.show_result(result)

    def _show_lines(self, tool: Tool[Any], lines: ConcordanceLines | None) -> None:
        if tool is self.tool:
            self.concordance.panel.show_lines(lines)
            self.keep.setEnabled(tool.can_keep)

    def _failed(self, error: Exception) -> None:
        self._slow.stop()
        self.tool.clear()
        if isinstance(error, SettingError | MaterialError):
            self.problem.setText(str(error))
            self.problem.show()
        else:
            self.session.failed.emit(error)

    def _list_exports(self) -> None:
        menu, tables, lines = self.export.menu(), self.tool.exports(), self.concordance.lines.rows
        menu.clear()
        for name, build in tables.items():
            menu.addAction(f"{name} as CSV…", partial(export_table, self, name, build))
        if lines and self.tool.has_lines:
            menu.addAction("Concordance as CSV…", self.concordance.lines.export)
        if menu.isEmpty():
            menu.addAction("There is nothing to export yet").setEnabled(False)

    def _keep(self) -> None:
        self.tool.keep(self._asked())
