import gc
import os
import threading

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtCore import QEvent, QSettings

from chatbio_gui import app
from chatbio_gui.dialogs import files
from chatbio_gui.window import MainWindow
from gui.driving import settle


@pytest.fixture(scope="session")
def application(qapp):
    app.prepare(qapp)
    return qapp


@pytest.fixture
def window(application, qtbot, tmp_path, monkeypatch):
    """An empty window with settings and a documents folder of its own. No thread may outlive it."""
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setattr(files, "documents", lambda: tmp_path / "documents")
    before = set(threading.enumerate())
    gc.disable()  # as in the application: a widget must not be collected on a worker
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    window.activateWindow()
    yield window
    window.session.cancel()
    assert window.close()
    window.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(0)
    gc.enable()
    for thread in set(threading.enumerate()) - before:
        thread.join(1)
    assert set(threading.enumerate()) <= before


@pytest.fixture
def demo(window):
    window.cases.open_demo()
    settle(window)
    assert window.session.has_case, window.banner.text()
    return window
