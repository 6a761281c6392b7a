"""The one window: a rail of steps, the step's page, and the task bar."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from chatbio_gui import pages
from chatbio_gui.cases import Cases, is_case
from chatbio_gui.dialogs import ask, files
from chatbio_gui.menus import Menus, WindowActions
from chatbio_gui.session import Session
from chatbio_gui.tasks import soon
from chatbio_gui.theme import icon
from chatbio_gui.views.page import Page
from chatbio_gui.views.welcome import WelcomePage
from chatbio_gui.widgets.banner import Banner
from chatbio_gui.widgets.layouts import column, holder, row
from chatbio_gui.widgets.plain import one_line
from chatbio_gui.widgets.rail import WELCOME, Rail
from chatbio_gui.widgets.taskbar import TaskBar

if TYPE_CHECKING:
    from chatbio.store import Case

_WORTH_ASKING = 30  # seconds of unfinished work that a stray click should not throw away
_AT_REST = 0.02  # seconds of work between two looks


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(icon("chatbio"))
        self.setAcceptDrops(True)
        self.session = Session(self)
        self.cases = Cases(self, self.session)
        self.banner = Banner()
        self.task_bar = TaskBar(self.session)
        actions = WindowActions(self.choose_files, self.choose_folder, self.close_case, self.open_help)
        self.menus = Menus(self, self.session, self.cases, actions)
        self._rail = Rail(self._go, self.open_help)
        self._welcome = WelcomePage(self.cases, self.choose_files, self.choose_folder)
        self._pages: dict[str, Page] = {}
        self._stack = QStackedWidget()
        self._stack.addWidget(self._welcome)

        right = column(self.banner, self._stack, self.task_bar)
        right.setStretch(1, 1)
        right.setSpacing(0)
        whole = row(self._rail, right)
        whole.setSpacing(0)
        self.setCentralWidget(holder(whole))
        self.setMinimumSize(1020, 600)
        within_frame = self.screen().availableSize() - QSize(16, 40)
        self.resize(within_frame.boundedTo(QSize(1400, 880)))
        if geometry := QSettings().value("geometry"):
            self.restoreGeometry(geometry)

        self.session.failed.connect(self.banner.show_error)
        self.session.started.connect(self.banner.dismiss)
        self.session.page_wanted.connect(self._go)
        self.session.changed.connect(self._name_window)
        self.cases.opened.connect(self._turn_to)
        self._worked = 0.0  # the processor time of this thread at the last look for a pause
        self._ahead = QTimer(self, interval=60)
        self._ahead.timeout.connect(self._build_ahead)
        self.use(None)

    def use(self, case: "Case | None") -> None:
        self.session.use(case)
        self._stack.setCurrentWidget(self._welcome)
        for page in self._pages.values():
            for timer in page.findChildren(QTimer):
                timer.stop()
            self._stack.removeWidget(page)
            page.deleteLater()
        self._pages = {}
        self.session.page = ""
        self._ahead.start()
        self.menus.refresh()
        self.task_bar.show_note("")
        self._name_window()
        self.open_page(_first_page(case))
        if case is not None and self.session.page == "Texts":
            # Whatever comes next needs the texts, and SQLite can read them beside the page's own queries.
            self.session.read("material", case.material, lambda _: None, lambda _: None)

    def open_page(self, name: str, target: object = None) -> QWidget:
        self.session.flushing.emit()
        page = self._welcome if name == WELCOME.name else self._page(name)
        if name != self.session.page:
            self.session.previous_page, self.session.page = self.session.page, name
        self._stack.setCurrentWidget(page)
        self._rail.show_step(name, self.session.has_case)
        if target is not None:
            self._pages[name].reveal(target)
        return page

    def take(self, paths: list[Path]) -> None:
        """Open a case file, or offer anything else as exhibits."""
        if len(paths) == 1 and is_case(paths[0]):
            self.cases.open(paths[0])
        elif len(paths) == 1 and paths[0].suffix.lower() == ".population" and self.session.has_case:
            self.open_page("Populations", paths[0])
        elif paths and self.session.has_case:
            self.open_page("Exhibits", paths)
        elif paths:
            self.cases.start_with(paths)

    def choose_files(self) -> None:
        self.take(files.open_many(self, "Add files"))

    def choose_folder(self) -> None:
        self.take(files.open_folder(self, "Add a folder"))

    def open_help(self) -> None:
        from chatbio_gui.dialogs.manual import FIRST_PAGE, Manual

        page = next((step.manual for step in pages.STEPS if step.name == self.session.page), FIRST_PAGE)
        (self.findChild(Manual) or Manual(self)).open_page(page)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rail.fit(self.width())
        super().resizeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_local_paths(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        # Never the proposed action, which may be a move that deletes the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.take(_local_paths(event.mimeData()))

    def close_case(self) -> None:
        self._turn_to(None)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave(self.stop_and_close):
            event.ignore()
            return
        QSettings().setValue("geometry", self.saveGeometry())
        self.hide()
        self.use(None)
        self.session.shut_down()
        event.accept()

    def stop_and_close(self) -> None:
        self.session.cancel()
        QTimer.singleShot(0, self, self.close)

    def _turn_to(self, case: "Case | None") -> None:
        if self._may_leave(lambda: self._turn_to(case)):
            self.use(case)

    def _may_leave(self, try_again: Callable[[], object]) -> bool:
        """Whether the open case can be closed without a loss. If not, the analyst is asked."""

        def ask_first(title: str, text: str, verb: str, give_up: Callable[[], object]) -> bool:
            def go_on() -> None:
                give_up()
                try_again()

            ask.confirm(self, title, text, verb, go_on)
            return False

        task = next(iter(self.session.work.tasks), None)
        if task and not task.cancelled and time.monotonic() - task.started > _WORTH_ASKING:
            text = f"“{task.title}” has not finished and would have to be started again. Everything else is saved."
            return ask_first("Stop the work and close?", text, "Stop and close", self.session.cancel)
        self.banner.dismiss()
        self.session.wind_down()
        if self.banner.text():
            text = f"Your last change could not be stored. {self.banner.text()}"
            return ask_first("Close without the last change?", text, "Close without it", self.session.abandon_unstored)
        return True

    def _go(self, name: str, target: object = None) -> None:
        if name == WELCOME.name or name in self._pages:
            self.open_page(name, target)
        else:
            soon(self._page(name), lambda: self.open_page(name, target))

    def _page(self, name: str) -> Page:
        if name not in self._pages:
            self._pages[name] = pages.build(name, self.session)
            self._stack.addWidget(self._pages[name])
        return self._pages[name]

    def _build_ahead(self) -> None:
        """One page in each pause, because building a page and showing it in one go is a noticeable stall."""
        unbuilt = [step.name for step in pages.STEPS if step.name not in self._pages]
        before, self._worked = self._worked, time.thread_time()
        if not unbuilt or not self.session.has_case:
            self._ahead.stop()
        elif not self.session.busy and self._worked - before < _AT_REST:
            self._page(unbuilt[0]).ensurePolished()

    def _name_window(self) -> None:
        if self.session.has_case:
            title = self.session.case.settings.details().title or "Untitled case"
            self.setWindowTitle(f"{one_line(title, 80)} – ChatBio")
        else:
            self.setWindowTitle("ChatBio")


def _first_page(case: "Case | None") -> str:
    if case is None:
        return WELCOME.name
    if case.runs.all():
        return "Results"
    return "Texts" if case.exhibits.all() else "Exhibits"


def _local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
