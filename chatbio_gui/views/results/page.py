"""The choice of run and questioned text, and the tabs that show them."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QStringListModel
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLayout, QListView, QTabWidget, QWidget

from chatbio.presentation import answers, chronology
from chatbio.presentation.methods import described, methods_used
from chatbio.presentation.populations import stands_alone
from chatbio.progress import Progress
from chatbio.results import AttributionRun, Level, LinkingRun, OneHandRun, RollingRun, Run, VerificationRun
from chatbio.workflows.verify import checked_run
from chatbio_gui.dialogs.runs import RunsDialog
from chatbio_gui.session import Session
from chatbio_gui.theme import AMBER, icon
from chatbio_gui.views.page import Page
from chatbio_gui.views.results.agreement import AgreementTab
from chatbio_gui.views.results.alone import AloneTab
from chatbio_gui.views.results.blind import BlindKey
from chatbio_gui.views.results.chronology import ChronologyTab
from chatbio_gui.views.results.compare import CompareTab
from chatbio_gui.views.results.decision import DecisionTab
from chatbio_gui.views.results.exploring import MapTab, TimelineTab
from chatbio_gui.views.results.finding import FindingTab
from chatbio_gui.views.results.fitness import FitnessTab
from chatbio_gui.views.results.links import LinksTab
from chatbio_gui.views.results.one_hand import OneHandTab, PairTrialsTab
from chatbio_gui.views.results.overview import OverviewTab
from chatbio_gui.views.results.tab import RunOnScreen, Tab
from chatbio_gui.views.results.validation import ValidationTab
from chatbio_gui.views.search.lookup import Searcher
from chatbio_gui.widgets.controls import button, choice, label, quiet_button, set_choice, set_options
from chatbio_gui.widgets.layouts import column, holder, row
from chatbio_gui.widgets.panels import EmptyState, Notice
from chatbio_gui.widgets.plain import directed, one_line

if TYPE_CHECKING:
    from chatbio.search import Index
    from chatbio.store import Case, RunInfo


class ResultsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Results")
        self.subtitle.hide()
        self.reading: RunOnScreen[Run] | None = None
        self._loaded: int | None = None  # the number of the run on show, or on its way
        self._kinds: dict[str, type[Tab[Any]]] = {}
        self._places: dict[str, QLayout] = {}
        self._tabs: dict[str, Tab[Run]] = {}
        self._positions: dict[str, int] = {}  # the text that each tab last showed

        self.texts = choice("Questioned text", {}, self._update_tab)
        self.texts.setMinimumContentsLength(22)
        self.texts.setView(QListView(uniformItemSizes=True))
        self._names = QStringListModel(self)
        self.texts.setModel(self._names)
        self._previous = quiet_button("", lambda: self._step(-1), "back", "Previous questioned text (Ctrl+Page Up)")
        self._next = quiet_button("", lambda: self._step(1), "forward", "Next questioned text (Ctrl+Page Down)")
        self._previous.setShortcut(QKeySequence("Ctrl+PgUp"))
        self._next.setShortcut(QKeySequence("Ctrl+PgDown"))
        self._stepper = holder(row(label("Text", "muted", wrap=False), self._previous, self.texts, self._next))
        self.runs = choice("Run", {}, self.refresh)
        self.runs.setMinimumContentsLength(24)
        all_runs = button("Runs…", lambda: RunsDialog(self).open(), tip="Name, repeat or compare runs")
        self._report = button("Report", lambda: session.go("Report", self.runs.currentData()), "report", primary=True)
        self._actions = holder(row(self._stepper, self.runs, all_runs, self._report))
        self.actions_row.addWidget(self._actions)

        self._run_is_stale = False
        self.notices = Notice("", self._analyse_button("Analyse again"))
        self.notices.hide()
        self.tabs = QTabWidget()
        self.tabs.currentChanged.connect(lambda: self._update_tab())
        self.key = BlindKey()
        self.body.addWidget(self.notices)
        self.body.addWidget(self.key)
        self.body.addWidget(self.tabs, 1)
        advice = "Tick the candidates and mark the questioned messages, then analyse them."
        self._nothing = EmptyState("results", "No results yet", advice, self._analyse_button("Go to Analyse"))
        advice = "It would give the blind labels away. Analyse again, or show the names on the Analyse page."
        self._named = EmptyState("lock", "This run was made with names", advice, self._analyse_button("Go to Analyse"))
        self._opening = EmptyState("results", "Opening the run…", "")

    def refresh(self) -> None:
        case = self.session.case
        runs = {info.number: info for info in reversed(case.runs.all())}
        set_options(self.runs, {_caption(info): number for number, info in runs.items()})
        self._actions.setVisible(bool(runs))
        if not runs:
            self.set_empty(self._nothing)
            return
        info = runs[self.runs.currentData()]
        self._run_is_stale = info.stale
        if info.hidden:
            self._close_run()
            self.set_empty(self._named)
        elif info.number != self._loaded:
            self._close_run()
            self._loaded = info.number
            self.set_empty(self._opening)
            self.session.read(self, lambda _: _load(case, info.number), self._show_run, self._failed)
        self._show_notices()
        self.key.show_key(case.runs.labels(info.number), self.reading)

    def reveal(self, target: object) -> None:
        self.refresh()
        set_choice(self.runs, target)
        self.refresh()

    def open_tab(self, name: str) -> Tab[Run]:
        self.tabs.setCurrentIndex(list(self._kinds).index(name))
        return self._tabs[name]

    def _analyse_button(self, text: str) -> QWidget:
        return button(text, lambda: self.session.go("Analyse"), "analyse")

    def _failed(self, error: Exception) -> None:
        self.set_empty(EmptyState("warning", "This run cannot be shown", "Choose another run, or analyse again."))
        self.session.failed.emit(error)

    def _close_run(self) -> None:
        reading, self.reading, self._loaded = self.reading, None, None
        self.session.forget(self)
        if reading:
            reading.lookup.close()
        self._stepper.hide()
        while (holding := self.tabs.widget(0)) is not None:
            for widget in holding.findChildren(QWidget):
                self.session.forget(widget)
            self.tabs.removeTab(0)
            holding.deleteLater()
        self._places, self._tabs, self._positions = {}, {}, {}

    def _show_run(self, run: Run) -> None:
        case, number = self.session.case, self.runs.currentData()

        def index(progress: Progress) -> "Index":
            from chatbio.workflows.search import index_as_analysed

            return index_as_analysed(case.runs.material(number, progress), run, progress)

        texts = run.questioned if answers.for_each_text(run) else ()
        names, chosen = [directed(one_line(text.name, 100)) for text in texts], self.texts.currentText()
        self._names.setStringList(names)
        self.texts.setCurrentIndex(names.index(chosen) if chosen in names else 0)
        self._stepper.setVisible(bool(texts))
        self._kinds = _tabs_for(run)
        for name in self._kinds:
            self._places[name] = column()
            self.tabs.addTab(holder(self._places[name]), name)
        if warnings := sum(check.level is Level.WARNING for check in run.checks):
            self.tabs.setTabIcon(len(self._kinds) - 1, icon("warning", AMBER))
            self.tabs.setTabText(len(self._kinds) - 1, f"Fitness ({warnings})")
        self.reading = RunOnScreen(self.session, number, run, Searcher(self.session, index), self._open_text)
        self._show_notices()
        self.set_empty(None)
        self._update_tab()

    def _show_notices(self) -> None:
        said = answers.notices(self.reading.run) if self.reading else []
        if self._run_is_stale:
            said.insert(0, "The material has changed since this run, so it may no longer answer the question.")
        self.notices.text.setText(" ".join(said))
        self.notices.setVisible(bool(said))

    def _step(self, by: int) -> None:
        self.texts.setCurrentIndex(self.texts.currentIndex() + by)

    def _open_text(self, position: int) -> None:
        self.texts.setCurrentIndex(position)
        self.open_tab("Finding")

    def _update_tab(self) -> None:
        if self.reading is None:
            return
        self.reading.position = position = self.texts.currentIndex()
        self.key.show_leaders(self.reading)
        self._previous.setEnabled(position > 0)
        self._next.setEnabled(position + 1 < self.texts.count())
        name = list(self._kinds)[self.tabs.currentIndex()]
        if name not in self._tabs:
            self._tabs[name] = self._kinds[name](self.reading)
            self._places[name].addWidget(self._tabs[name])
        if self._positions.get(name) != position:
            self._positions[name] = position
            self._tabs[name].show_text()


def _tabs_for(run: Run) -> dict[str, type[Tab[Any]]]:
    tabs: dict[str, type[Tab[Any]]] = {}
    match run:
        case AttributionRun():
            tabs["Finding"] = FindingTab
            if stands_alone(run):
                tabs["Description"] = AloneTab
            if chronology.is_of_messages(run):
                tabs[chronology.CHRONOLOGY_TITLE] = ChronologyTab
            if run.policy:
                tabs["Tests"] = DecisionTab
            if len(run.questioned) > 1:
                tabs["All texts"] = OverviewTab
            if not isinstance(run, VerificationRun):
                tabs["Compare"] = CompareTab
            tabs |= {"Validation": ValidationTab, "Agreement": AgreementTab}
        case LinkingRun():
            tabs["Pairs"] = LinksTab
        case OneHandRun():
            tabs |= {"Pairs": OneHandTab, "Validation": PairTrialsTab}
        case RollingRun():
            tabs["Timeline"] = TimelineTab
    return tabs | {"Map": MapTab, "Fitness": FitnessTab}


def _load(case: "Case", number: int) -> Run:
    """On a worker, with the methods' descriptions: some methods load large libraries."""
    run = checked_run(case, number)
    for method in methods_used(run):
        described(method.name)
    return run


def _caption(info: "RunInfo") -> str:
    marks = ("stale" if info.stale else "", "not as locked" if info.as_locked is False else "")
    time = f"{info.time.astimezone():%d %b %H:%M}".lstrip("0")
    return " · ".join(
        filter(None, (f"Run {info.number}", *marks, "" if info.hidden else info.name, info.request.question, time))
    )
