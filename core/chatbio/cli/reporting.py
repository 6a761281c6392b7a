"""The commands that analyse a case and report on it."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.terminal import group, progress_bar, say, show_table, warn
from chatbio.errors import SettingError
from chatbio.model import ENFSI_SCALE, Question, VerbalScale

if TYPE_CHECKING:
    from chatbio.store import Case

Asked = Annotated[Question, typer.Option(case_sensitive=False, help="What to find out.")]

app = group()


@app.command()
def lock(
    path: opt.CaseFile,
    method: opt.Methods = None,
    settings: opt.Settings = None,
    seed: opt.Seed = 0,
    normalise: opt.Normalise = False,
    words: opt.Words = "",
) -> None:
    """Commit to the settings before any result is seen."""
    with opt.open_case(path) as case:
        case.settings.set_lock(opt.request(method, settings, seed, normalise, words, compared=True))
        say(f"{case.log.entries()[-1].summary}.")


@app.command()
def run(
    path: opt.CaseFile,
    question: Asked = Question.ATTRIBUTION,
    method: opt.Methods = None,
    settings: opt.Settings = None,
    seed: opt.Seed = 0,
    normalise: opt.Normalise = False,
    words: opt.Words = "",
    top: opt.Top = None,
    json: opt.Json = False,
    explain: opt.Explain = False,
) -> None:
    """Analyse the case and store the run.

    The methods pba and iba run beside the first. Locked settings are used unless others are given.
    """
    from chatbio.cli.showing import show_run
    from chatbio.workflows import runs

    request = opt.request(method, settings, seed, normalise, words, compared=True)
    with opt.open_case(path) as case:
        if (locked := case.settings.lock()) and not (method or settings or seed or normalise or words):
            request = locked.request
        with progress_bar() as progress:
            number = runs.run(case, replace(request, question=question), progress)
        warn(f"{case.log.entries()[-1].summary}.", "Stored")
        show_run(case.runs.get(number), top, json, explain)


@app.command()
def result(
    path: opt.CaseFile,
    run: opt.RunNumber = None,
    top: opt.Top = None,
    json: opt.Json = False,
    explain: opt.Explain = False,
) -> None:
    """Show a stored run."""
    from chatbio.cli.showing import show_run

    with opt.open_case(path) as case:
        show_run(case.runs.get(_run_to_show(case, run)), top, json, explain)


@app.command()
def scale(
    path: opt.CaseFile,
    name: Annotated[str, typer.Option(metavar="TEXT", help="Whose scale it is.")] = "",
    steps: Annotated[
        list[str] | None, typer.Option("--step", metavar="RATIO=WORDS", help="Where a step begins; the first is at 1.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the ENFSI scale.")] = False,
) -> None:
    """Show or replace the verbal scale of later runs."""
    try:
        given = tuple(sorted((float(ratio), words) for ratio, words in opt.pairs(steps, "--step").items()))
    except ValueError:
        raise SettingError('--step takes a number and its words, such as 100="strong support".') from None
    with opt.open_case(path) as case:
        if reset or given or name:
            case.settings.set_scale(ENFSI_SCALE if reset else VerbalScale(name, given))
        current = case.settings.scale()
    say(f"The scale is: {current.name}")
    show_table(("From", "Words"), [(f"{ratio:,.10g}", words) for ratio, words in current.steps])


@app.command()
def section(
    path: opt.CaseFile,
    key: Annotated[str | None, typer.Argument(metavar="[SECTION]", help="Without one, they are listed.")] = None,
) -> None:
    """Write one of the analyst's own sections, from standard input.

    Empty input brings back the template's wording.
    """
    from chatbio.report.options import SECTIONS

    keys = [one.key for one in SECTIONS]
    if key is not None and key not in keys:
        raise SettingError(f"The report has no section “{key}”. It has {', '.join(keys)}.")
    with opt.open_case(path) as case:
        if key is not None:
            case.report.set_sections({key: sys.stdin.read().strip() or None})
        written = case.report.sections()
    rows = [(one.key, "yes" if one.key in written else "no", one.title) for one in SECTIONS]
    show_table(("Section", "Written", "Title"), rows)


@app.command()
def review(
    path: opt.CaseFile,
    reviewer: Annotated[str, typer.Argument(metavar="NAME", help="The second analyst.")],
    run: opt.RunNumber = None,
) -> None:
    """Record a second analyst's review of the report."""
    with opt.open_case(path) as case:
        case.report.review(opt.chosen_run(case, run), reviewer)
        say(f"{case.log.entries()[-1].summary}.")


@app.command()
def report(
    path: opt.CaseFile,
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf", help="A .pdf, .docx, .csv or .json file.")],
    run: opt.RunNumber = None,
    template: Annotated[str | None, typer.Option(metavar="NAME", help="neutral, england-and-wales, ...")] = None,
    paper: Annotated[str | None, typer.Option(metavar="SIZE", help="a4 or letter.")] = None,
    pseudonymised: Annotated[bool | None, typer.Option("--pseudonymised/--named", help="Leave out names.")] = None,
    opinion: Annotated[bool | None, typer.Option("--opinion/--no-opinion", help="Include the opinion.")] = None,
    final: Annotated[bool, typer.Option("--final", help="Freeze the report, and keep the PDF in the case.")] = False,
) -> None:
    """Write the report of a stored run.

    It has the options that the case holds, unless others are given.
    """
    from chatbio.report.options import ReportOptions
    from chatbio.workflows.export import export, issue

    given = {"template": template, "paper": paper, "pseudonymised": pseudonymised, "opinion": opinion}
    with opt.open_case(path) as case, progress_bar() as progress:
        chosen = case.report.options() | {name: value for name, value in given.items() if value is not None}
        (issue if final else export)(case, _run_to_show(case, run), out, ReportOptions(**chosen), progress)  # type: ignore[arg-type]
    say(f"Wrote {out}.")


@app.command()
def reopen(path: opt.CaseFile) -> None:
    """Begin a new version of a final report."""
    with opt.open_case(path) as case:
        case.report.reopen()
        say(f"Version {case.report.state().version} of the report can be changed.")


def _run_to_show(case: "Case", number: int | None) -> int:
    number = opt.chosen_run(case, number)
    if case.runs.info(number).stale:
        warn(f"The material has changed since run {number}.")
    return number
