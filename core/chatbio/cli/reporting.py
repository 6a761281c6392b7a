"""The commands that export, review and issue the report."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.terminal import group, progress_bar, say, show_table, warn
from chatbio.errors import CaseError

if TYPE_CHECKING:
    from chatbio.report.options import ReportOptions
    from chatbio.store import Case

app = group()


@app.command()
def report(
    path: opt.CaseFile,
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf", help="A .pdf, .docx, .csv or .json file.")],
    run: opt.RunNumber = None,
    template: Annotated[str | None, typer.Option(metavar="NAME", help="neutral, england-and-wales, ...")] = None,
    paper: Annotated[str | None, typer.Option(metavar="SIZE", help="a4 or letter.")] = None,
    pseudonymised: Annotated[bool | None, typer.Option("--pseudonymised/--named", help="Leave out names.")] = None,
    opinion: Annotated[bool | None, typer.Option("--opinion/--no-opinion", help="Include the opinion.")] = None,
    prosecution: Annotated[
        bool | None, typer.Option("--prosecution/--no-prosecution", help="Add the declaration for the prosecution.")
    ] = None,
    final: Annotated[bool, typer.Option("--final", help="Freeze the report, and keep the PDF in the case.")] = False,
    force: opt.Force = False,
    unlogged: opt.Unlogged = False,
) -> None:
    """Write the report of a stored run.

    It has the options that the case holds, unless others are given.
    """
    from chatbio.workflows.export import export, issue
    from chatbio.workflows.saving import Destination
    from chatbio.workflows.templates import options_of

    given = {"template": template, "paper": paper, "pseudonymised": pseudonymised, "opinion": opinion}
    given["prosecution"] = prosecution
    with opt.open_case(path) as case:
        opt.warn_if_altered(case)
        chosen = {name: value for name, value in given.items() if value is not None}
        number, options = opt.run_to_show(case, run), replace(options_of(case), **chosen)  # type: ignore[arg-type]
        if final:
            _ask_about_gaps(case, number, options)
        with progress_bar() as progress:
            (issue if final else export)(case, number, Destination(out, force, unlogged), options, progress)
    say(f"Wrote {out}.")


@app.command()
def issued(
    path: opt.CaseFile,
    out: Annotated[Path | None, typer.Argument(metavar="[OUT.pdf]", help="Without it, they are listed.")] = None,
    number: Annotated[int | None, typer.Option(min=1, metavar="N", help="Which one [default: the latest].")] = None,
    force: opt.Force = False,
    unlogged: opt.Unlogged = False,
) -> None:
    """List the issued reports, or save one again, byte for byte."""
    from chatbio.workflows.saving import Destination, save_issued

    with opt.open_case(path) as case:
        if not (reports := case.report.issued()):
            raise CaseError(f"{path} has no issued report. Issue one with “chatbio case report --final”.")
        if out:
            opt.warn_if_altered(case)
            save_issued(case, number or reports[-1].number, Destination(out, force, unlogged))
            say(f"Wrote {out}.")
        else:
            rows = [(r.number, r.version, r.run, f"{r.time:%Y-%m-%d %H:%M}", r.name, r.sha256) for r in reports]
            show_table(("Number", "Version", "Run", "Issued (UTC)", "File", "SHA-256"), rows)


@app.command()
def reopen(path: opt.CaseFile) -> None:
    """Begin a new version of a final report."""
    with opt.open_case(path) as case:
        case.report.reopen()
        say(f"Version {case.report.state().version} of the report can be changed.")


def _ask_about_gaps(case: "Case", run: int, options: "ReportOptions") -> None:
    from chatbio.workflows.issuing import gaps

    case.report.check_review()
    for gap in (found := gaps(case, run, options)):
        warn(gap.sentence)
    if found and sys.stdin.isatty():
        typer.confirm("Issue it all the same? The audit log will say what it lacked.", abort=True, err=True)
