"""The commands that answer one question about files, through a case in memory."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.groups import Analysing, Importing, with_groups
from chatbio.cli.populations import attach_all, opened
from chatbio.cli.terminal import group, progress_bar, warn
from chatbio.model import DEFAULT_METHOD, MethodChoice, Question, Request
from chatbio.progress import Progress

if TYPE_CHECKING:
    from chatbio.habits.table import HabitTable
    from chatbio.importers import Options
    from chatbio.results import Run
    from chatbio.store import Case
    from chatbio.workflows.saving import Destination

Fill = Callable[["Case", Progress], None]
Answer = tuple["Run", "HabitTable | None"]

app = group()


@app.command()
@with_groups
def attribute(
    known: opt.KnownPaths,
    questioned: opt.QuestionedPaths,
    reference: opt.Reference = None,
    population: opt.PopulationPaths = None,
    top: opt.Top = None,
    json: opt.JsonOption = False,
    explain: opt.Explain = False,
    report: opt.ReportPath = None,
    force: opt.Force = False,
    *,
    importing: Importing,
    analysing: Analysing,
) -> None:
    """Rank the candidates for each questioned text.

    With one candidate and reference writers, this is verification.
    """
    request = analysing.request(compared=report is not None)
    request = replace(request, explained=explain or report is not None)
    fill = from_files(known, questioned, reference, importing.options(), population)
    _show(_answer(fill, request, _to(report, force, known, questioned, reference, population)), top, json, explain)


@app.command()
@with_groups
def link(
    accounts: Annotated[list[Path], opt.paths("--known", "The accounts' texts.")],
    questioned: Annotated[list[Path] | None, opt.paths("--questioned", "Accounts whose writer is unknown.")] = None,
    reference: opt.Reference = None,
    population: opt.PopulationPaths = None,
    top: opt.Top = None,
    json: opt.JsonOption = False,
    report: opt.ReportPath = None,
    force: opt.Force = False,
    seed: opt.Seed = 0,
    *,
    importing: Importing,
) -> None:
    """Find accounts that may be one person."""
    request = Request(Question.LINKING, (MethodChoice(DEFAULT_METHOD),), seed)
    fill = from_files(accounts, questioned or (), reference, importing.options(), population)
    _show(_answer(fill, request, _to(report, force, accounts, questioned, reference, population)), top, json)


@app.command()
@with_groups
def one_hand(
    questioned: opt.QuestionedPaths,
    reference: opt.Reference = None,
    population: opt.PopulationPaths = None,
    top: opt.Top = None,
    json: opt.JsonOption = False,
    explain: opt.Explain = False,
    report: opt.ReportPath = None,
    force: opt.Force = False,
    seed: opt.Seed = 0,
    *,
    importing: Importing,
) -> None:
    """Find whether the questioned texts are by one hand.

    It needs no candidate, but eight reference writers or more, or a population.
    """
    request = Request(Question.ONE_HAND, (MethodChoice(DEFAULT_METHOD),), seed, explained=report is not None)
    fill = from_files((), questioned, reference, importing.options(), population)
    _show(_answer(fill, request, _to(report, force, questioned, reference, population)), top, json, explain)


@app.command()
@with_groups
def rolling(
    known: opt.KnownPaths,
    questioned: opt.QuestionedPaths,
    reference: opt.Reference = None,
    population: opt.PopulationPaths = None,
    json: opt.JsonOption = False,
    report: opt.ReportPath = None,
    force: opt.Force = False,
    *,
    importing: Importing,
    analysing: Analysing,
) -> None:
    """Find where in a text or thread the writer changes."""
    request = replace(analysing.request(), question=Question.ROLLING, explained=report is not None)
    fill = from_files(known, questioned, reference, importing.options(), population)
    _show(_answer(fill, request, _to(report, force, known, questioned, reference, population)), None, json)


@app.command()
def demo(
    report: opt.ReportPath = None,
    force: opt.Force = False,
    json: opt.JsonOption = False,
    explain: opt.Explain = False,
    keep: Annotated[Path | None, typer.Option("--case", metavar="CASE", help="Keep it as a new case file.")] = None,
) -> None:
    """Analyse the demonstration case, which is fiction."""
    from chatbio.workflows.demo import load_demo

    warn("The people and messages of the demonstration are fiction.", "Note")
    _show(_answer(load_demo, Request(), _to(report, force), keep), None, json, explain)


def from_files(
    known: Sequence[Path],
    questioned: Sequence[Path],
    reference: Sequence[Path] | None,
    options: "Options",
    populations: Sequence[Path] | None = None,
) -> Fill:
    from chatbio.workflows.attribute import take_in_files

    def fill(case: "Case", progress: Progress) -> None:
        with opened(populations) as files:
            reading = progress.part(0, 0.9)
            for note in take_in_files(case, known, questioned, reference or (), options, opt.warn_about, reading):
                warn(note)
            attach_all(case, files, progress.part(0.9, 1))

    return fill


def _show(answer: Answer, top: int | None, json: bool, explain: bool = False) -> None:
    from chatbio.cli.showing import show_run

    run, habits = answer
    show_run(run, top, json, explain, habits)


def _to(report: Path | None, force: bool, *inputs: Sequence[Path] | None) -> "Destination | None":
    if report is None:
        return None
    from chatbio.workflows.saving import Destination

    return Destination(report, force, inputs=tuple(path for paths in inputs for path in paths or ()))


def _answer(fill: Fill, request: Request, report: "Destination | None", keep: Path | None = None) -> Answer:
    from chatbio.store import Case
    from chatbio.workflows import runs
    from chatbio.workflows.alone import comparison, stored_comparison
    from chatbio.workflows.analyse import analyse

    if report:
        from chatbio.workflows.export import SUFFIXES, export
        from chatbio.workflows.saving import check_destination

        report = replace(report, inputs=(*report.inputs, *([Path(request.words)] if request.words else [])))
        check_destination(None, report, SUFFIXES)
    with progress_bar() as progress:
        with Case.create(keep) if keep else Case.in_memory() as case:
            fill(case, progress.part(0, 0.1))
            if report or keep:
                number = runs.run(case, request, progress.part(0.1, 0.85))
                if report:
                    export(case, number, report, progress=progress.part(0.85, 1))
                run = case.runs.get(number)
                return run, stored_comparison(case, number, run)
            material = case.material(progress.part(0.1, 0.15, "Collecting the texts"))
        # Nobody will read the run from the case, and the analysis can use its memory.
        run = analyse(material, request, progress.part(0.15, 1))
        return run, comparison(run, material)
