"""The window's part of `chatbio self-test`."""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication, QTabWidget

from chatbio_gui import pages
from chatbio_gui.dialogs.manual import Manual
from chatbio_gui.theme import icon
from chatbio_gui.views.report.preview import ReportPreview
from chatbio_gui.window import MainWindow


def check_window(case: Path, start: Callable[[QApplication], MainWindow]) -> list[str]:
    """Show an analysed case on every page, off the screen and with settings of its own. Returns the faults."""
    faults: list[str] = []
    with TemporaryDirectory(prefix="chatbio-") as settings:
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
        window = start(QApplication([sys.argv[0], "-platform", "offscreen"]))
        sys.excepthook = lambda kind, error, trace: faults.append(repr(error))
        window.session.failed.connect(lambda error: faults.append(repr(error)))
        try:
            window.cases.open(case)
            _settle(window)
            if window.session.has_case:
                _show_everything(window)
                faults += _missing(window)
        except Exception as error:
            faults.append(repr(error))
        window.close()
    return faults if faults or window.isHidden() else ["The window does not close."]


def _show_everything(window: MainWindow) -> None:
    for step in pages.STEPS:
        page = window.open_page(step.name)
        _settle(window)
        for tabs in page.findChildren(QTabWidget):
            for index in filter(tabs.isTabVisible, range(tabs.count())):
                tabs.setCurrentIndex(index)
                _settle(window)
                window.grab()
        window.grab()
    window.open_help()


def _missing(window: MainWindow) -> list[str]:
    """What can be absent without an error."""
    preview, manual = window.findChild(ReportPreview), window.findChild(Manual)
    present = {
        "The report's preview": preview and preview.view.images,
        "The manual": manual and manual.contents.count(),
        "The icon": not icon("chatbio").pixmap(32).isNull(),
    }
    return [f"{name} is empty." for name, shown in present.items() if not shown]


def _settle(window: MainWindow) -> None:
    loop = QEventLoop()
    timer = QTimer(loop, interval=100)
    timer.timeout.connect(lambda: None if window.session.busy else loop.quit())
    timer.start()
    loop.exec()
    timer.stop()
