"""Takes the manual's pictures of the window, from the demo case.

PYTHONPATH=tests QT_QPA_PLATFORM=xcb xvfb-run -s "-screen 0 1600x1000x24" python tests/benchmarks/screenshots.py
"""

import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from chatbio_gui import app, theme
from chatbio_gui.dialogs import files
from gui.driving import analyse, click_row, drop, press, settle

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def take_pictures(window, folder):
    def take(name):
        settle(window)
        QTest.qWait(300)  # for wrapped text to find its height
        if focused := window.focusWidget():
            focused.clearFocus()
        window.grab().save(str(folder / f"{name}.png"))

    drop(window, *sorted((theme.RESOURCES / "demo").glob("*.txt"), reverse=True))
    take("exhibits")
    press(window, "Discard")
    window.cases.open_demo()
    settle(window)
    texts = window.open_page("Texts")
    settle(window)
    click_row(window, texts.writers.table, "Tess Okoro")
    take("texts")
    window.open_page("Analyse")
    take("analyse")
    analyse(window)
    take("results")
    window.open_page("Report")
    take("report")


def main(then=take_pictures):
    with tempfile.TemporaryDirectory() as scratch, patch.object(files, "documents", lambda: Path(scratch)):
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        window = app.start(QApplication([]))
        window.resize(1280, 720)
        then(window, Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
        window.close()


if __name__ == "__main__":
    main()
