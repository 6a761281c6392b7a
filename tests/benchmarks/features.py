"""Times every importer, method, question, study and export, and prints a Markdown table.

    python tests/benchmarks/features.py [--only REGEX] [--size small|large] [--way library|command|window]

The inputs are generated, and every job starts from a case file of its own. The command line's time includes starting
the program and opening the case. In the library and the window, the first job to need a package includes loading it.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from imports import FILES, of_messages
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

import casework
from chatbio.importers import FORMATS
from chatbio.importers.samples import check_sample, shipped_samples
from chatbio.methods import METHOD_NAMES
from chatbio.model import MethodChoice, Question, Request, Role
from chatbio.report.options import ReportOptions
from chatbio.store import Case
from chatbio.workflows import explore, runs
from chatbio.workflows.export import export
from chatbio.workflows.studies import DESIGNS, run_study
from chatbio_gui import app
from gui.driving import drop, press, saving_to, settle
from importers import exports

SIZES, WAYS = ("small", "large"), ("library", "command", "window")
CHATBIO = (sys.executable, "-m", "chatbio.cli")


class Gallery(NamedTuple):
    writers: int
    messages: int  # of each writer
    texts: int  # questioned, of 30 messages each

    def __str__(self):
        return f"{self.writers} × {self.messages:,}" + f", {self.texts} texts" * bool(self.texts)


ANALYSED = {"small": Gallery(5, 100, 2), "large": Gallery(30, 300, 10)}
STUDIED = {"small": Gallery(3, 60, 0), "large": Gallery(10, 200, 0)}
REPORTED = {"small": Gallery(5, 100, 2), "large": Gallery(100, 100, 100)}


class Job(NamedTuple):
    """One feature on one input. Each way works on `case.chatbio` in the current folder."""

    input: str
    prepare: Callable  # fills the case
    library: Callable  # of the case
    command: list
    window: Callable | None  # of the window; it sets the page up, and returns what is timed


def paragraphs(count):
    return [line.text for line in exports.chat(0, count, multiline=False)]


def odt(count):
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text"))
    body = "".join(f"<text:p>{escape(text)}</text:p>" for text in paragraphs(count))
    content = f"<office:document-content {names}><office:body><office:text>{body}</office:text></office:body>"
    kind = "application/vnd.oasis.opendocument.text"
    return exports.zipped({"mimetype": kind, "content.xml": f"{content}</office:document-content>"})


def rtf(count):
    return ("{\\rtf1 " + "\\par ".join(re.sub(r"[^ -z]|\\", "", text) for text in paragraphs(count)) + "}").encode()


def eml(count):
    return exports.mail(next(exports.chat(0, 1))._replace(text="\n".join(paragraphs(count)))).partition(b"\n")[2]


# How to make a file, its large size and the unit. The small size is a hundredth.
IMPORTED = {
    **{name: (FILES[name][0], 100_000, "messages") for name in ("jsonl", "csv", "xlsx", "telegram", "discord")},
    **{name: (FILES[name][0], 100_000, "messages") for name in ("messenger", "slack", "sms", "irc")},
    "whatsapp": (of_messages(exports.whatsapp), 100_000, "messages"),
    "discord-csv": (of_messages(exports.discord_csv), 100_000, "messages"),
    "mbox": (FILES["mbox"][0], 100, "MB"),
    "pdf": (FILES["pdf"][0], 200, "pages"),
    "docx": (FILES["docx"][0], 20_000, "paragraphs"),
    "odt": (odt, 20_000, "paragraphs"),
    "rtf": (rtf, 20_000, "paragraphs"),
    "eml": (eml, 20_000, "paragraphs"),
    "text": (lambda count: "\n".join(paragraphs(count)).encode(), 20_000, "paragraphs"),
}
# A format that we cannot generate is timed on the self-test's sample alone.
SAMPLES = {check_sample(folder): folder for folder in shipped_samples()}
SAMPLED = [name for name in FORMATS if name not in (*IMPORTED, "table")]


def exhibit(name, count):
    (path := Path(f"{name}-{count}").absolute()).write_bytes(IMPORTED[name][0](count))
    return path


def importing(name, size):
    if name in IMPORTED:
        _, large, unit = IMPORTED[name]
        count = large if size == "large" else large // 100
        path, described = exhibit(name, count), f"{count:,} {unit}"
    elif size == "small":
        path, described = SAMPLES[name] / json.loads((SAMPLES[name] / "expected.json").read_bytes())["open"], "a sample"
    else:
        return None

    def library(case):
        casework.add(case, path)
        assert case.exhibits.get(1).format == (name if name in FORMATS else "table")

    def window(window):
        return lambda: (drop(window, path), press(window, "Add to the case"))

    command = ["case", "import", "case.chatbio", path, "--date-order", "dmy"]
    return Job(described, empty, library, command, window)


def empty(path):
    Case.create(path).close()


@cache
def filled(gallery, verifying=False, analysed=False):
    """A folder with the gallery as files, and as a case."""
    folder = Path(tempfile.mkdtemp(dir=".")).absolute()
    questioned = [number % gallery.writers for number in range(max(1, gallery.texts))]
    with Case.create(folder / "case.chatbio") as case:
        casework.fill(case, folder, writers=gallery.writers, messages=gallery.messages, questioned=questioned)
        if verifying:
            case.writers.set_role(list(case.writers.names())[1:], Role.REFERENCE)
        if analysed:
            runs.run(case)
    return folder


def copy_of(folder):
    return partial(shutil.copyfile, folder / "case.chatbio")


def analysing(request, folder, command, size):
    def window(window):
        page = window.open_page("Analyse")
        page.questions[request.question].setChecked(True)
        page.methods.set_request(request)
        return page.start.click

    return Job(str(ANALYSED[size]), copy_of(folder), partial(runs.run, request=request), command, window)


def method(name, size):
    folder = filled(ANALYSED[size])
    files = ["--known", folder / "known.jsonl", "--questioned", folder / "questioned.jsonl"]
    command = ["attribute", *files, "--method", name, "--explain"]  # `case run` would add the usual comparisons
    return analysing(Request(methods=(MethodChoice(name),)), folder, command, size)


def question(asked, size):
    folder = filled(ANALYSED[size], verifying=asked is Question.VERIFICATION)
    return analysing(Request(asked), folder, ["case", "run", "case.chatbio", "--question", asked.value], size)


def on_studies_page(name, window, pair=()):
    page = window.open_page("Studies")
    page.design.setCurrentIndex(page.design.findData(name))
    settle(window)
    for box, writer in zip(page.pair, pair, strict=False):
        box.setCurrentText(writer)
    return page.start.click


def study(name, size):
    command, gallery = ["study", name, "--case", "case.chatbio"], STUDIED[size]
    library, window = partial(run_study, name=name), partial(on_studies_page, name)
    return Job(str(gallery), copy_of(filled(gallery)), library, command, window)


def zeta(size):
    pair, gallery = ("Writer 0", "Writer 1"), ANALYSED[size]
    command, window = ["zeta", *pair, "--case", "case.chatbio"], partial(on_studies_page, "zeta", pair=pair)
    return Job(str(gallery), copy_of(filled(gallery)), lambda c: explore.zeta(c.material(), *pair), command, window)


def writer_map(size):
    """The window draws its map during an analysis."""
    command, gallery = ["map", "--case", "case.chatbio"], ANALYSED[size]
    return Job(str(gallery), copy_of(filled(gallery)), lambda c: explore.map_material(c.material()), command, None)


def exporting(suffix, options, size):
    out, gallery = Path(f"out.{suffix}").absolute(), REPORTED[size]

    def prepare(path):
        copy_of(filled(gallery, analysed=True))(path)
        with Case.open(path) as case:
            case.report.set_options(asdict(options))

    def window(window):
        page = window.open_page("Report")

        def save():
            with saving_to(out):
                page.export_pdf.click()  # the name that is typed chooses the format

        return save

    command = ["case", "report", "case.chatbio", out]
    return Job(str(gallery), prepare, lambda case: export(case, 1, out, options), command, window)


FEATURES = {
    **{f"import {name}": partial(importing, name) for name in (*IMPORTED, *SAMPLED)},
    **{f"method {name}": partial(method, name) for name in METHOD_NAMES},
    **{f"question {asked}": partial(question, asked) for asked in Question},
    **{f"study {name}": partial(study, name) for name in DESIGNS},
    "study zeta": zeta,
    "study map": writer_map,
    **{f"export {suffix}": partial(exporting, suffix, ReportOptions()) for suffix in ("pdf", "docx", "csv", "json")},
    "export pdf, pseudonymised": partial(exporting, "pdf", ReportOptions(pseudonymised=True)),
}


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def time_program(*command):
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return time.perf_counter() - began


@cache
def the_window():
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(Path.cwd()))
    return app.start(QApplication([]))


def time_window(job, path):
    window = the_window()
    window.cases.open(path)
    settle(window)
    act = job.window(window)
    settle(window)
    taken = seconds(lambda: (act(), settle(window)))
    if window.banner.text():
        sys.exit(window.banner.text())
    window.use(None)
    return taken


def time_job(job, way):
    (path := Path("case.chatbio").absolute()).unlink(missing_ok=True)
    job.prepare(path)
    if way == "command":
        return time_program(*CHATBIO, *job.command)
    if way == "window":
        return job.window and time_window(job, path)
    with Case.open(path) as case:
        return seconds(lambda: job.library(case))


def time_help():
    commands = (*CHATBIO, "--help"), (sys.executable, "-c", "import sklearn.svm")
    ours, theirs = (statistics.median(time_program(*command) for _ in range(5)) for command in commands)
    print(f"\n`chatbio --help` takes {ours:.2f} s, {ours / theirs:.0%} of the {theirs:.2f} s of `import sklearn.svm`.")
    if ours > theirs / 3:
        sys.exit("The limit is a third.")


def main(only, sizes, ways):
    names = [name for name in FEATURES if re.search(only, name)]
    jobs = {(name, size): job for name in names for size in sizes if (job := FEATURES[name](size))}
    times = {}
    for way in ways:  # the window comes last, as it changes how the process collects garbage
        for (name, size), job in jobs.items():
            if taken := time_job(job, way):
                times[name, size, way] = f"{taken:.2f}"
                print(f"{name}, {size}, {way}: {taken:.2f} s", file=sys.stderr)
    rows = [["feature", *(title for size in sizes for title in (f"{size} input", *ways))]]
    rows.append(["---"] * len(rows[0]))
    for name in names:
        rows.append([name])
        for size in sizes:
            rows[-1].append(jobs[name, size].input if (name, size) in jobs else "–")
            rows[-1] += [times.get((name, size, way), "–") for way in ways]
    print("In seconds. A gallery is given as writers × messages of each.\n")
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))
    if re.search(only, "help"):
        time_help()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", default="", metavar="REGEX", help="features such as 'import|study tuning|help'")
    parser.add_argument("--size", choices=SIZES)
    parser.add_argument("--way", choices=WAYS)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        main(given.only, [given.size] if given.size else SIZES, [given.way] if given.way else WAYS)
