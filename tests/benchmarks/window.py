"""Times the window on the demo and on a large case: python tests/benchmarks/window.py chat403.jsonl.gz [PART ...]

The real window is driven, on the display if there is one. With `--keep FOLDER` the large case stays there, and a later
call can run single parts on it: `--keep FOLDER search pages`.

Each step is timed until the window is idle, a search box's delay of 0.2 s included. `stall` is the longest time for
which the event loop did not turn; `busy` counts only the processor time spent in it, and so leaves out most of other
programs' load; `own` counts only the window's thread. After a busy stall of over 100 ms come the places at which the
workers stood. The last line has the longest of all.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1]))

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabWidget

from chatbio_gui import app
from chatbio_gui.dialogs import files
from chatbio_gui.pages import STEPS
from chatbio_gui.views.report.page import EXPORT_KINDS
from chatbio_gui.widgets.figure import FigureView
from gui.driving import choose, drop, press, saving_to, settle

QUESTIONED = 10
LIMIT = 0.1  # seconds
STALLS = []  # the longest of each step, in milliseconds, with its name
PARTS = (
    "start",
    "demo",
    "import",
    "search",
    "tools",
    "habits",
    "analyse",
    "cancel",
    "concordance",
    "pages",
    "export",
    "study",
)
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
        print(f"{'start to a usable window':<44}{time.perf_counter() - began:8.3f} s", flush=True)


class Moment(NamedTuple):
    wall: float
    cpu: float
    own: float

    @classmethod
    def now(cls):
        return cls(time.perf_counter(), time.process_time(), time.thread_time())

    def since(self, earlier):
        return Moment(*(after - before for after, before in zip(self, earlier, strict=True)))

    @property
    def busy(self):
        return min(self.wall, self.cpu)


def workers_places():
    """The innermost line of ChatBio's on each other thread, which is just past any call that held the lock."""
    for thread, frame in sys._current_frames().items():
        own = [
            (each.f_code, line) for each, line in traceback.walk_stack(frame) if "chatbio" in each.f_code.co_filename
        ]
        if own and thread != threading.get_ident():
            yield f"{Path(own[0][0].co_filename).name}:{own[0][1]}"


@contextmanager
def timed(window, name, done=None):
    moments, places = [Moment.now()], []

    def tick():
        moments.append(Moment.now())
        if (gap := moments[-1].since(moments[-2])).busy > LIMIT:
            places.append(f"{1000 * gap.busy:.0f} ms, {1000 * gap.own:.0f} own: {' '.join(workers_places())}")

    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    yield
    if done:
        wait(3600, done)
        QApplication.processEvents()
    else:
        settle(window, 3600)
    tick()
    timer.stop()
    assert not window.banner.text(), window.banner.text()
    gaps, whole = [after.since(before) for before, after in pairwise(moments)], moments[-1].since(moments[0])
    stall, busy, own = (1000 * max(getattr(gap, kind) for gap in gaps) for kind in ("wall", "busy", "own"))
    stalls = f"stall {stall:5.0f} ms  busy {busy:5.0f}  own {own:4.0f}"
    print(f"{name:<44}{whole.wall:8.3f} s  cpu {whole.cpu:7.3f} s  {stalls}", *places, sep="\n    ", flush=True)
    STALLS.append((stall, name))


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


def wait(seconds, done=lambda: False):
    deadline = time.monotonic() + seconds
    while not done() and time.monotonic() < deadline:
        QApplication.processEvents()
        time.sleep(0.003)


def cancel(window, name, start, after):
    start()
    wait(after, lambda: not window.session.work.tasks)
    if not window.session.work.tasks:
        print(f"{name} ended within {after} s, before it could be cancelled")
        return
    began = time.perf_counter()
    window.task_bar.cancel.click()
    wait(3600, lambda: not window.session.work.tasks)
    print(f"{f'cancel {name} after {after} s':<44}{time.perf_counter() - began:8.3f} s", flush=True)
    settle(window)


def rest(window):
    """The pause in which a person reads the page, and the window gets ready for what may come next."""
    with timed(window, "a pause, and the work done ahead in it"):
        settle(window)
        wait(2)


def open_case(window, folder):
    window.use(None)

    def shown():
        """Until the first page is filled, while a run's concordances are still being prepared."""
        return not window.session.busy or (window.session.page == "Results" and window.open_page("Results").reading)

    with timed(window, "open the case", shown):
        window.cases.open(max(folder.glob("ChatBio/Case*.chatbio"), key=os.path.getmtime))


def search(window, folder):
    open_case(window, folder)
    page = window.open_page("Search")
    with timed(window, "first search, without a pause", lambda: page.concordance.lines.rows):
        page.sought.setText("I think")
    open_case(window, folder)
    rest(window)
    with timed(window, "first search, after the pause"):
        page = window.open_page("Search")
        page.sought.setText("I think")
    assert page.concordance.lines.rows
    with timed(window, "search for “e”"):
        page.sought.setText("e")
    texts = window.open_page("Texts")
    settle(window)
    with timed(window, "search the messages"):
        texts.messages.filters.search.setText("I think")


def tools(window):
    page = window.open_page("Search")
    with timed(window, "search for the word “the”"):
        page.kind.setCurrentText("Whole words")
        page.sought.setText("the")
    with timed(window, "sort its lines by the words after"):
        page.concordance.lines.horizontalHeader().setSortIndicator(3, Qt.SortOrder.AscendingOrder)
    page.concordance.lines.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
    for at in range(1, page.tabs.count()):
        with timed(window, page.tabs.tabText(at)):
            page.tabs.setCurrentIndex(at)
    words = page.open_tool("Word list")
    with timed(window, "list the 3-word strings"):
        words.length.setCurrentText("3 words")
    with timed(window, f"sort the {len(words.table.rows):,} of them"):
        words.table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
    with timed(window, "back to the rates"):
        page.open_tool("By writer")


def analyse(window):
    with timed(window, "check the fitness"):
        page = window.open_page("Analyse")
    with timed(window, "analyse"):
        page.start.click()


def concordance(window, folder):
    open_case(window, folder)
    page = window.open_page("Results")
    lengths = [len(text.text) for text in page.reading.run.questioned]
    page.texts.setCurrentIndex(lengths.index(max(lengths)))
    finding = page.open_tab("Finding")
    with timed(window, "first concordance, without a pause", lambda: finding.drawer.concordance.lines.rows):
        finding.evidence.habits.row_activated.emit(finding.evidence.habits.rows[0])
    for habit in finding.evidence.habits.rows[1:8]:
        with timed(window, f"a concordance of {habit.form}"):
            finding.evidence.habits.row_activated.emit(habit)
    for at, span in enumerate(finding.evidence.spans.rows[:6]):
        with timed(window, f"a concordance of {span.kind}"):
            finding.evidence.spans.select(at)
        assert finding.drawer.concordance.lines.rows


def habits(window):
    with timed(window, "the table of habits"):
        page = window.open_page("Habits")
    with timed(window, "a cell's concordance"):
        page.grid.setCurrentIndex(page.grid.model().index(0, 2))
    assert page.detail.lines.table.rows
    with timed(window, "accept the suggested variables"):
        page.suggest.click()
    with timed(window, "freeze the list"):
        window.session.edit(window.session.case.variables.freeze)
    window.session.edit(window.session.case.variables.reopen)
    settle(window)


def show_pages(window):
    for step in STEPS:
        with timed(window, step.name):
            page = window.open_page(step.name)
        for tabs in filter(QTabWidget.isVisible, page.findChildren(QTabWidget)):
            for at in range(1, tabs.count()):
                with timed(window, f"{step.name}: {tabs.tabText(at)}"):
                    tabs.setCurrentIndex(at)


def export(window, folder):
    report = window.open_page("Report")
    settle(window)
    for kind, suffix in EXPORT_KINDS.items():
        with saving_to(folder / f"report{suffix}"), timed(window, f"export: {kind}"):
            report.export(kind)
    figure = window.open_page("Results").open_tab("Map").findChild(FigureView)
    settle(window)
    for suffix in (".svg", ".pdf", ".png"):
        with saving_to(folder / f"map{suffix}"), timed(window, f"export: the map as {suffix}"):
            figure.save()
    messages = window.open_page("Texts").messages
    messages.filters.reset()
    settle(window)
    with saving_to(folder / "messages.csv"), timed(window, "export: the table of all messages"):
        messages.table.export()


def demo(window, folder):
    (folder / "ChatBio" / "Demo case.chatbio").unlink(missing_ok=True)
    with timed(window, "open the demo"):
        window.cases.open_demo()
    rest(window)
    habits(window)
    analyse(window)
    show_pages(window)
    export(window, folder)
    window.use(None)


def main(corpus, parts, folder):
    if "start" in parts:
        time_start()
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    files.documents = lambda: folder
    window = app.start(QApplication([]))
    window.resize(1280, 720)
    QTest.qWaitForWindowExposed(window)
    wait(1)
    if "demo" in parts:
        demo(window, folder)
    if "import" in parts:
        split(corpus, folder)
        take_in(window, folder / "known.jsonl", "All senders are candidates")
        take_in(window, folder / "questioned.jsonl", "All of it is questioned")
    elif set(parts) - {"start", "demo"}:
        open_case(window, folder)
        rest(window)
    if "search" in parts:
        search(window, folder)
    if "tools" in parts:
        tools(window)
    if "habits" in parts:
        habits(window)
    if "analyse" in parts:
        analyse(window)
    if "cancel" in parts:
        for after in (1, 5, 12):
            cancel(window, "analysis", window.open_page("Analyse").start.click, after)
    if "concordance" in parts:
        concordance(window, folder)
    if "pages" in parts:
        show_pages(window)
    if "export" in parts:
        export(window, folder)
    if "study" in parts:
        with timed(window, "20 s of a study"):
            cancel(window, "study", window.open_page("Studies").start.click, 20)
    window.close()
    print("longest stall: {:.0f} ms, in {}".format(*max(STALLS, default=(0, "no step"))))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}; all if none is named")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}")
    if sys.platform == "linux" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        main(arguments.corpus, arguments.parts or PARTS, folder)
