"""What the other side's expert needs: checking a case and repeating its runs. Neither changes the file."""

from pathlib import Path
from typing import Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.terminal import group, progress_bar, say, write_json

_MOST_DIFFERENCES = 20
_REPORT = "A report or other export that the log must account for."
_HASH = "A hash that the log must hold, as a report or an earlier check gave it."

app = group()


@app.command()
def verify(
    path: opt.CaseFile,
    reports: Annotated[list[Path] | None, typer.Option("--report", metavar="FILE", help=_REPORT)] = None,
    hashes: Annotated[list[str] | None, typer.Option("--hash", metavar="HASH", help=_HASH)] = None,
    json: opt.JsonOption = False,
) -> None:
    """Check a case against its audit log.

    The exit status is 1 if an exhibit, message, decision, run or log entry has changed.
    """
    from chatbio.workflows.verify import verify

    with opt.open_case(path, upgrade=False) as case, progress_bar() as progress:
        verdict = verify(case, progress, reports or (), hashes or ())
    if json:
        write_json({"intact": verdict.intact, **vars(verdict)})
    else:
        say(verdict.summary)
        for problem in verdict.problems:
            say(f"  {problem}")
        if verdict.intact:
            say(f"The log ends at entry {verdict.entries:,} in the hash {verdict.head}.")
            for given in (*(reports or ()), *(hashes or ())):
                say(f"The log accounts for {given}.")
    raise typer.Exit(0 if verdict.intact else 1)


@app.command()
def rerun(path: opt.CaseFile, run: opt.RunNumber = None, json: opt.JsonOption = False) -> None:
    """Repeat a stored run, and say whether the result is the same.

    The exit status is 1 if it is not.
    """
    from chatbio.workflows.runs import rerun

    with opt.open_case(path, upgrade=False) as case, progress_bar() as progress:
        opt.warn_if_altered(case)
        number = opt.chosen_run(case, run)
        repeat = rerun(case, number, progress)
    if json:
        write_json({"run": number, "same": repeat.same, **vars(repeat)})
    else:
        say(repeat.sentence(number))
        for difference in repeat.differences[:_MOST_DIFFERENCES]:
            say(f"  {difference}")
        if len(repeat.differences) > _MOST_DIFFERENCES:
            say(f"  ... and {len(repeat.differences) - _MOST_DIFFERENCES:,} more: see --json.")
        for remark in repeat.remarks:
            say(remark)
    raise typer.Exit(0 if repeat.same else 1)
