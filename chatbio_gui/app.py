"""Starting the application."""

import argparse
import gc
import os
import signal
import sys
import time
from importlib import import_module
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from chatbio import __version__
from chatbio.processor import suit_numpy
from chatbio_gui import theme
from chatbio_gui.models.formats import zones
from chatbio_gui.widgets.shortcuts import MenusFirst
from chatbio_gui.window import MainWindow

_LIBRARY = (
    "chatbio.store",
    "chatbio.workflows.coding",
    "chatbio.workflows.intake",
    "chatbio.fitness",
    "chatbio.workflows.studies",
    "chatbio.workflows.issuing",
)
_LONG_PAUSE = 20  # seconds


def prepare(app: QApplication) -> None:
    app.setOrganizationName("ChatBio")
    app.setApplicationName("ChatBio")
    app.setApplicationVersion(__version__)
    theme.follow_system(app)
    MenusFirst(app)
    # The window waits this long for a worker at each of the many calls that one repaint makes into Python.
    sys.setswitchinterval(0.0005)


def start(app: QApplication) -> MainWindow:
    prepare(app)
    window = MainWindow()
    sys.excepthook = lambda kind, error, trace: window.banner.show_error(error)
    window.show()
    app.processEvents()
    _collect_on_main_thread(window)
    Thread(target=_load_library, name="chatbio-imports").start()
    return window


def _load_library() -> None:
    """On a worker once the window is up, so that the first page of a case does not wait for it."""
    for name in _LIBRARY:
        import_module(name)
    zones()


def _collect_on_main_thread(window: MainWindow) -> None:
    """Left to itself, the collector runs on any thread, where destroying a widget crashes Qt.

    A full collection walks every message of the case and stalls the window, so it waits for a long pause in the work.
    """
    gc.disable()
    gc.freeze()
    last_busy = time.monotonic()

    def collect() -> None:
        nonlocal last_busy
        young, _, old = gc.get_count()
        if window.session.busy:
            last_busy = time.monotonic()
        if old >= 20 and time.monotonic() - last_busy > _LONG_PAUSE:
            gc.collect()
        elif young > 2000:
            gc.collect(1)

    timer = QTimer(window, interval=50)
    timer.timeout.connect(collect)
    timer.start()


def main() -> int:
    suit_numpy()
    parser = argparse.ArgumentParser(prog="chatbio-gui", description="Open the ChatBio window.")
    parser.add_argument("paths", nargs="*", type=Path, help="a case file to open, or files and folders to take in")
    parser.add_argument("--version", action="version", version=f"ChatBio {__version__}")
    parser.add_argument("--self-test", type=Path, metavar="CASE", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.self_test:
        from chatbio_gui.self_test import check_window

        sys.exit("\n".join(check_window(arguments.self_test, start)) or 0)
    if sys.platform == "linux" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}:
        parser.exit(1, "There is no display to open the window on. Without one, use the command line: chatbio --help\n")
    app = QApplication(sys.argv[:1])
    window = start(app)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: QTimer.singleShot(0, window.stop_and_close))
    window.take(arguments.paths)
    return app.exec()
