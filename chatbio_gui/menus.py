"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox

from chatbio import __version__
from chatbio_gui.cases import Cases, recent
from chatbio_gui.models.formats import folder_of
from chatbio_gui.pages import STEPS
from chatbio_gui.session import Session
from chatbio_gui.theme import icon
from chatbio_gui.views.page import Command
from chatbio_gui.widgets.plain import caption

StandardKey = QKeySequence.StandardKey


class WindowActions(NamedTuple):
    """What only the window can do."""

    choose_files: Callable[[], None]
    choose_folder: Callable[[], None]
    close_case: Callable[[], None]
    open_help: Callable[[], None]


class Menus(QObject):
    def __init__(self, window: QMainWindow, session: Session, cases: Cases, actions: WindowActions) -> None:
        super().__init__(window)
        self._window, self._session, self._cases = window, session, cases
        self._need_case: list[QAction] = []
        bar = window.menuBar()

        menu = bar.addMenu("&File")
        self._add(menu, "&New case…", cases.new, StandardKey.New, always=True)
        self._add(menu, "&Open a case…", cases.choose, StandardKey.Open, always=True)
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        self._add(menu, "Open the &demo case", cases.open_demo, always=True)
        menu.addSeparator()
        self._add(menu, "Add &files…", actions.choose_files, "Ctrl+I", always=True)
        self._add(menu, "Add a fo&lder…", actions.choose_folder, "Ctrl+Shift+I", always=True)
        self._add(menu, "&Export the report…", partial(session.go, "Report", Command.START), "Ctrl+E")
        self._add(menu, "Make the &bundle for disclosure…", self._disclose)
        menu.addSeparator()
        self._add(menu, "&Close the case", actions.close_case, StandardKey.Close)
        self._add(menu, "&Quit", window.close, "Ctrl+Q", always=True).setMenuRole(QAction.MenuRole.QuitRole)

        menu = bar.addMenu("&Edit")
        self.undo = self._add(
            menu, "&Undo", lambda: self._step(session.case.log.undo, "Undone", self.undo), StandardKey.Undo
        )
        self.redo = self._add(
            menu, "&Redo", lambda: self._step(session.case.log.redo, "Redone", self.redo), StandardKey.Redo
        )
        menu.addSeparator()
        self._add(menu, "&Find a message", partial(session.go, "Texts", Command.FIND), StandardKey.Find)
        self._add(menu, "&Search with rates", partial(session.go, "Search"), "Ctrl+Shift+F")

        menu = bar.addMenu("&Go")
        self._add(menu, "&Back", session.back, StandardKey.Back)
        menu.addSeparator()
        self._add(menu, "Welcome", partial(session.go, "Welcome"), "Ctrl+0", always=True)
        for number, step in enumerate(STEPS, 1):
            self._add(menu, step.name, partial(session.go, step.name), f"Ctrl+{number}" if number < 10 else "")

        menu = bar.addMenu("&Run")
        self._add(menu, "&Analyse", partial(session.go, "Analyse", Command.START), "Ctrl+R")
        self._add(menu, "Name, repeat or compare &runs…", self._show_runs)
        self._add(menu, "Review as a &second analyst…", self._review)
        self._add(menu, "Check the case's &integrity", partial(session.go, "Case", Command.START))
        self._add(menu, "&Cancel the running work", session.cancel, "Ctrl+.", always=True)

        menu = bar.addMenu("&Help")
        self._add(menu, "&Manual", actions.open_help, "F1", always=True)
        self._add(menu, "&About ChatBio", self._about, always=True).setMenuRole(QAction.MenuRole.AboutRole)
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        session = self._session
        for action in self._need_case:
            action.setEnabled(session.has_case)
        steps = (session.case.log.undoable(), session.case.log.redoable()) if session.has_case else (None, None)
        for action, verb, step in zip((self.undo, self.redo), ("&Undo", "&Redo"), steps, strict=True):
            action.setEnabled(step is not None)
            action.setText(f"{verb}: {caption(step)}" if step else verb)
            action.setData(step)

    def _add(
        self, menu: QMenu, text: str, act: Callable[[], object], keys: StandardKey | str = "", always: bool = False
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(keys if isinstance(keys, StandardKey) else [QKeySequence(keys)])
        action.triggered.connect(lambda: act())
        if not always:
            self._need_case.append(action)
        return action

    def _step(self, change: Callable[[], object], said: str, action: QAction) -> None:
        session, note = self._session, f"{said}: {action.data()}"
        session.edit(change, lambda _: session.notify(note))

    def _show_runs(self) -> None:
        from chatbio_gui.dialogs.runs import RunsDialog

        RunsDialog(self._window).open()

    def _review(self) -> None:
        from chatbio_gui.dialogs.review import begin_review

        begin_review(self._window)

    def _disclose(self) -> None:
        from chatbio_gui.dialogs.disclosure import ask_to_disclose

        ask_to_disclose(self._window)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent():
            name = f"{caption(path.stem)}  ·  {caption(folder_of(path))}"
            self._add(self._recent, name, partial(self._cases.open, path), always=True)
        self._recent.addSeparator()
        self._add(self._recent, "Clear the list", self._cases.forget_recent, always=True)

    def _about(self) -> None:
        box = QMessageBox(self._window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowTitle("About ChatBio")
        box.setIconPixmap(icon("chatbio").pixmap(64, 64))
        box.setText(f"ChatBio {__version__}")
        box.setInformativeText("Offline forensic authorship analysis.\nThe window uses Qt for Python, under the LGPL.")
        box.open()
