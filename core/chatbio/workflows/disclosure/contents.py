"""What goes into the bundle. Listing it is quick: a file is made only when it is read."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec

from chatbio.errors import CaseError
from chatbio.presentation.answers import CASE_FAILED
from chatbio.progress import Progress
from chatbio.report.results_json import json_pieces
from chatbio.report.spreadsheet import results_csv, table_csv, with_warning
from chatbio.results import Table
from chatbio.store import Case, IntegrityVerdict
from chatbio.workflows.disclosure import instructions, tables
from chatbio.workflows.dossier import runs_relied_on
from chatbio.workflows.export import preview
from chatbio.workflows.templates import options_of

_LONGEST_STEM = 60
_NOT_IN_A_NAME = re.compile(r"[^\w.-]+")


class BundleContext(NamedTuple):
    """What a file is made with."""

    verdict: IntegrityVerdict
    passphrase: str
    folder: Path  # where a working copy may be put
    progress: Progress


Make = Callable[[BundleContext], Iterable[bytes]]


class Enclosure(NamedTuple):
    name: str  # within the bundle
    description: str
    make: Make


def contents(case: Case, encrypted: bool = False) -> list[Enclosure]:
    """An encrypted zip shows the names of its files, so there the exhibits go by their numbers alone."""
    runs = case.runs.all()
    if not runs:
        raise CaseError("There is nothing to disclose yet: the case has no run. Analyse it first.")
    if case.settings.blind():
        raise CaseError("The bundle would give the blind labels away. Show the names first.")
    issued = case.report.issued()
    main = issued[-1].run if issued else case.report.state().run or runs[-1].number
    reported = sorted({*runs_relied_on(case, main), *(each.run for each in issued)})
    reports = list(_reports(case, main))
    explaining = partial(instructions.text, case, reports[-1].name, [run.number for run in runs])
    return [
        Enclosure(
            "README.txt",
            "How to check the bundle and repeat the analysis",
            lambda m: [explaining(m.verdict, bool(m.passphrase))],
        ),
        *reports,
        Enclosure(
            instructions.CASE,
            "The whole case, with your notes and every earlier wording of the report",
            lambda m: case.copy(m.folder, m.passphrase, m.progress),
        ),
        *_runs(case),
        *(text for run in reported for text in _texts(case, run)),
        *_tables(case, main, encrypted),
        *_exhibits(case, encrypted),
    ]


def _reports(case: Case, run: int) -> Iterator[Enclosure]:
    def draft(making: BundleContext) -> list[bytes]:
        return [preview(case, run, options_of(case), making.progress)]

    for each in (issued := case.report.issued()):
        description = f"Version {each.version} of the report, as issued on {each.time:%Y-%m-%d}"
        yield Enclosure(f"report/version-{each.version}.pdf", description, _whole(case.report.pdf, each.number))
    if not issued:
        yield Enclosure("report/DRAFT.pdf", f"A draft on run {run}, marked as such: no report has been issued", draft)


def _whole(read: Callable[[int], bytes], number: int) -> Make:
    return lambda _: [read(number)]


def _csv(making: BundleContext, pieces: Iterable[bytes], failed: bool = False) -> Iterable[bytes]:
    return with_warning(pieces, CASE_FAILED) if failed or not making.verdict.intact else pieces


def _runs(case: Case) -> Iterator[Enclosure]:
    def as_json(number: int, making: BundleContext) -> Iterable[bytes]:
        run = case.runs.get(number)
        return json_pieces(run if making.verdict.intact else replace(run, case_failed=True), progress=making.progress)

    def as_csv(number: int, making: BundleContext) -> Iterable[bytes]:
        run = case.runs.get(number)
        return _csv(making, results_csv(run, making.progress), run.case_failed)

    for info in case.runs.all():
        name = f"runs/run-{info.number}"
        yield Enclosure(f"{name}.json", f"The settings and all results of {info.title}", partial(as_json, info.number))
        yield Enclosure(f"{name}.csv", f"A spreadsheet of the scores of {info.title}", partial(as_csv, info.number))


def _texts(case: Case, run: int) -> Iterator[Enclosure]:
    def lines(making: BundleContext) -> Iterable[bytes]:
        return map(msgspec.json.Encoder().encode_lines, tables.cleaned_texts(case, run, making.progress))

    yield Enclosure(f"texts/run-{run}.jsonl", f"The texts as run {run} counted them, cleaned and masked", lines)


def _tables(case: Case, run: int, encrypted: bool) -> Iterator[Enclosure]:
    def enclosed(name: str, description: str, build: Callable[[Progress], Table]) -> Enclosure:
        return Enclosure(f"tables/{name}.csv", description, lambda m: _csv(m, table_csv(build(m.progress))))

    places = {info.number: _place(info.number, info.name, encrypted) for info in case.exhibits.all() if not info.purged}
    yield enclosed("exhibits", "Each exhibit's name, source and hash", lambda _: tables.exhibits(case, places))
    yield enclosed("writers", "Each writer's role, and the basis for their known texts", lambda _: tables.writers(case))
    yield enclosed("audit-log", "The audit log", lambda _: tables.audit_log(case))
    for name, description, build in tables.of_the_analysis(case, run):
        yield enclosed(name, description, build)


def _exhibits(case: Case, encrypted: bool) -> Iterator[Enclosure]:
    for info in case.exhibits.all():
        if not info.purged:
            about = f"Exhibit {info.number}{', withdrawn' * info.withdrawn}: {info.name}"
            yield Enclosure(_place(info.number, info.name, encrypted), about, _whole(case.exhibits.data, info.number))


def _place(number: int, name: str, encrypted: bool) -> str:
    """A name that every system can unpack, and that `sha256sum` need not escape."""
    path = PurePosixPath(name)
    stem = "" if encrypted else _NOT_IN_A_NAME.sub("_", path.stem)[:_LONGEST_STEM].strip("._")
    suffix = path.suffix if re.fullmatch(r"\.[A-Za-z0-9]{1,5}", path.suffix) else ""
    return f"exhibits/{number:03}{stem and '-'}{stem}{suffix}"
