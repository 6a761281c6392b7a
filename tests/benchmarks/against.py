"""Time and memory of this checkout against another's, such as the last release, in one run.

    python tests/benchmarks/against.py CORPORA OTHER_CHECKOUT [WORK...] [--repeats N]

Each work but `window` is a whole process, from start-up through reading the files to the last byte of output. The two
checkouts take turns, each in its own `.venv`, and the median of each is given.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from papers import having, read

COMMAND = "from chatbio.cli import main; main()"
# Three methods, with evidence and checks, stored in the case.
DEFAULT_RUN = """
import gc, sys
from contextlib import suppress
from pathlib import Path
gc.disable()
sys.setswitchinterval(0.0005)
with suppress(ImportError):
    from chatbio.processor import suit_numpy
    suit_numpy()
from chatbio.model import Request
from chatbio.store import Case
from chatbio.workflows import attribute, runs
with Case.in_memory() as case:
    attribute.take_in_files(case, [Path(sys.argv[3])], [Path(sys.argv[5])])
    runs.run(case, Request())
"""
# The same run in the real window, on a case file: from pressing Analyse, on a page that is ready, until it is stored.
WINDOW = """
import sys, tempfile, time
from contextlib import suppress
from pathlib import Path
with suppress(ImportError):
    from chatbio.processor import suit_numpy
    suit_numpy()
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from chatbio.store import Case
from chatbio.workflows import attribute
from chatbio_gui import app
from gui.driving import settle
with tempfile.TemporaryDirectory() as folder:
    with Case.create(Path(folder, "large.chatbio")) as case:
        attribute.take_in_files(case, [Path(sys.argv[3])], [Path(sys.argv[5])])
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    window = app.start(QApplication([]))
    window.cases.open(Path(folder, "large.chatbio"))
    settle(window)
    page = window.open_page("Analyse")
    settle(window)
    window.session.work.ended.connect(lambda task: QApplication.exit())
    began = time.perf_counter(), time.process_time()
    page.start.click()
    QApplication.exec()
    seconds = f"{time.perf_counter() - began[0]} {time.process_time() - began[1]}"
    Path(sys.argv[3]).with_name("seconds").write_text(seconds)
    assert window.session.case.runs.all()
    window.close()
"""
# The corpus, how many of its questioned texts are asked about, and the program.
WORKS = {
    "chat-cases": ("chat-cases", None, COMMAND),
    "c50": ("c50", None, COMMAND),
    "chat403": ("chat403", None, COMMAND),
    "default-run": ("chat403", 10, DEFAULT_RUN),
    "window": ("chat403", 10, WINDOW),
}


def write_first_problem(rows, questioned, folder):
    """Returns the command's arguments."""
    first = min(row.get("problem", "") for row in rows)
    rows = [row for row in rows if row.get("problem", "") == first]
    asked = having(rows, "questioned")[:questioned]
    files = {
        "known": having(rows, "known"),
        "questioned": [{"id": f"q{number}", "text": row["text"]} for number, row in enumerate(asked)],
        "reference": having(rows, "reference"),
    }
    arguments = ["attribute"]
    for role, records in files.items():
        if records:
            kept = ({k: r[k] for k in ("id", "author", "text", "time", "thread", "genre") if k in r} for r in records)
            path = folder / f"{role}.jsonl"
            path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in kept), "utf-8")
            arguments += [f"--{role}", str(path)]
    return [*arguments, "--top", "10", "--json"]


def cost(checkout, program, arguments):
    """Seconds by the clock and of the processor, and the peak in GB."""
    environment = os.environ | {"PYTHONPATH": str(checkout / "tests"), "QT_QPA_PLATFORM": "offscreen"}
    command, started = [checkout / ".venv/bin/python", "-P", "-c", program, *arguments], time.perf_counter()
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(f"{checkout} failed:\n{errors.read()}")
    seconds = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    if program is WINDOW:
        seconds = map(float, Path(arguments[2]).with_name("seconds").read_text().split())
    return *seconds, usage.ru_maxrss / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("other", type=Path)
    parser.add_argument("works", nargs="*", help=", ".join(WORKS))
    parser.add_argument("--repeats", type=int, default=1)
    options = parser.parse_args()
    checkouts = Path(__file__).resolve().parents[2], options.other.resolve()
    print("| work | clock | processor | memory |\n| --- | --- | --- | --- |")
    for work in options.works or WORKS:
        corpus, questioned, program = WORKS[work]
        with tempfile.TemporaryDirectory() as folder:
            arguments = write_first_problem(read(options.corpora, corpus), questioned, Path(folder))
            turns = [[cost(each, program, arguments) for each in checkouts] for _ in range(options.repeats)]
        own, other = ([median(values) for values in zip(*runs, strict=True)] for runs in zip(*turns, strict=True))
        times = (f"{other[at] / own[at]:.2f} times as fast ({own[at]:.1f} s, {other[at]:.1f} s)" for at in (0, 1))
        print(f"| {work}", *times, f"{own[2]:.2f} GB, {other[2]:.2f} GB |", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
