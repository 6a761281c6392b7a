"""Times the window on a large case: python tests/benchmarks/window.py chat403.jsonl.gz

The real window is driven through import, analysis, a study and export, on the display if there is one. Each step is
timed until the window is idle, a search box's delay of 0.2 s included. `stall` is the longest time for which the event
loop did not turn; `busy stall` counts only the processor time spent in it, and so leaves out other programs' load.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from chatbio_gui import app
from chatbio_gui.dialogs import files
from gui.driving import choose, drop, press, saving_to, settle

QUESTIONED = 10
START = """
from PySide6.QtWidgets import QApplication
from chatbio_gui.app import start
window = start(QApplication([]))
print(window.isVisible(), flush=True)
"""


def time_start():
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", START], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"True"
        print(f"{'start to a usable window':<30}{time.perf_counter() - began:8.3f} s", flush=True)


@contextmanager
def timed(window, name):
    moments = []

    def tick():
        moments.append((time.perf_counter(), time.process_time()))

    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    tick()
    yield
    settle(window, 3600)
    tick()
    timer.stop()
    assert not window.banner.text(), window.banner.text()
    gaps = [(b[0] - a[0], min(b[0] - a[0], b[1] - a[1])) for a, b in pairwise(moments)]
    wall, cpu = (last - first for first, last in zip(moments[0], moments[-1], strict=True))
    stall, busy = (1000 * max(each) for each in zip(*gaps, strict=True))
    print(f"{name:<30}{wall:8.3f} s  cpu {cpu:7.3f} s  stall {stall:5.0f} ms  busy stall {busy:5.0f} ms", flush=True)


def split(corpus, folder):
    known, questioned = [], []
    with gzip.open(corpus, "rt", encoding="utf-8") as rows:
        for row in map(json.loads, rows):
            if row["role"] == "known":
                known.append({key: row[key] for key in ("author", "text", "time", "thread") if key in row})
            elif row["role"] == "questioned" and len(questioned) < QUESTIONED:
                questioned.append({"id": f"Q{len(questioned) + 1}", "text": row["text"]})
    for name, rows in (("known", known), ("questioned", questioned)):
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")


def take_in(window, path, role):
    with timed(window, f"preview {path.name}"):
        drop(window, path)
    with timed(window, f"import {path.name}"):
        choose(window, window.open_page("Exhibits").preview.role, role)
        press(window, "Add to the case")


def cancel(window, name, start, after):
    start()
    deadline = time.monotonic() + after
    while window.session.work.tasks and time.monotonic() < deadline:
        QApplication.processEvents()
        time.sleep(0.005)
    if not window.session.work.tasks:
        print(f"{name} ended within {after} s, before it could be cancelled")
        return
    began = time.perf_counter()
    window.task_bar.cancel.click()
    while window.session.work.tasks:
        QApplication.processEvents()
        time.sleep(0.003)
    print(f"{f'cancel {name} after {after} s':<30}{time.perf_counter() - began:8.3f} s", flush=True)
    settle(window)


def export(window, name, path):
    with timed(window, f"preview {name}"):
        page = window.open_page("Report")
    with saving_to(path), timed(window, f"export {name}"):
        page.export_pdf.click()


def browse(window):
    path = window.session.case.path
    window.use(None)
    with timed(window, "open the case"):
        window.cases.open(path)
    texts = window.open_page("Texts")
    settle(window)
    with timed(window, "search the messages"):
        texts.messages.filters.search.setText("I think")
    with timed(window, "index for the Search page"):
        search = window.open_page("Search")
    with timed(window, "search with rates"):
        search.sought.setText("I think")


def read_results(window):
    finding = window.open_page("Results").open_tab("Finding")
    settle(window)
    with timed(window, "a concordance"):
        finding.evidence.spans.select(0)
    assert finding.drawer.isVisible()


def main(corpus, folder):
    time_start()
    split(corpus, folder)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    files.documents = lambda: folder
    window = app.start(QApplication([]))
    window.resize(1280, 720)
    QTest.qWaitForWindowExposed(window)
    with timed(window, "open the demo"):
        window.cases.open_demo()
    with timed(window, "analyse the demo"):
        window.open_page("Analyse").start.click()
    export(window, "the demo's PDF", folder / "demo.pdf")
    window.use(None)

    take_in(window, folder / "known.jsonl", "All senders are candidates")
    take_in(window, folder / "questioned.jsonl", "All of it is questioned")
    browse(window)
    with timed(window, "check the fitness"):
        analyse = window.open_page("Analyse")
    for after in (1, 5, 12):
        cancel(window, "analysis", window.open_page("Analyse").start.click, after)
    with timed(window, "analyse"):
        analyse.start.click()
    read_results(window)
    export(window, "the report", folder / "report.pdf")
    with timed(window, "20 s of a study"):
        cancel(window, "study", window.open_page("Studies").start.click, 20)
    window.close()


if __name__ == "__main__":
    if sys.platform == "linux" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
