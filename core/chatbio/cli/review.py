"""The commands of a second analyst's review."""

from typing import Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.terminal import group, say, write_json
from chatbio.errors import SettingError

app = group()


@app.command()
def review(
    path: opt.CaseFile,
    reviewer: Annotated[str, typer.Argument(metavar="NAME", help="The second analyst, who is not the examiner.")],
    conclusion: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Their own, reached before they saw the examiner's.")
    ] = None,
    comments: Annotated[
        list[str] | None, typer.Option("--comment", metavar="TEXT", help="A point that the examiner must answer.")
    ] = None,
    run: opt.RunNumber = None,
) -> None:
    """Record a second analyst's conclusion or comments or, without either, their approval of the report."""
    from chatbio.workflows.issuing import examiners_opinion

    if conclusion is not None and comments:
        raise SettingError("Record the conclusion first. Comments follow once the report has been read.")
    with opt.open_case(path) as case:
        before = len(case.log.entries())
        if conclusion is not None:
            case.review.conclude(reviewer, conclusion)
        for comment in comments or ():
            case.review.comment(reviewer, comment)
        if conclusion is None and not comments:
            case.report.review(opt.chosen_run(case, run), reviewer)
        for entry in case.log.entries()[before:]:
            say(f"{entry.summary}.")
        if conclusion is not None:
            say(f"\nThe examiner's opinion:\n{examiners_opinion(case)}")


@app.command()
def answer(
    path: opt.CaseFile,
    number: Annotated[int, typer.Argument(metavar="COMMENT", help="Its number.")],
    text: Annotated[str, typer.Argument(metavar="TEXT")],
) -> None:
    """Answer a reviewer's comment."""
    with opt.open_case(path) as case:
        case.review.answer(number, text)
        say(f"{case.log.entries()[-1].summary}.")


@app.command()
def remarks(path: opt.CaseFile, json: opt.JsonOption = False) -> None:
    """Show the review: conclusions, comments with their answers, and approvals."""
    with opt.open_case(path) as case:
        found = case.review.remarks()
    if json:
        write_json(found)
        return
    for each in found:
        say(f"{each.number}. {each.kind.capitalize()} by {each.reviewer}, version {each.version}, {each.time:%Y-%m-%d}")
        for line in filter(
            None, (each.text, "Not answered yet." if each.is_open else each.answer and f"Answer: {each.answer}")
        ):
            say(f"  {line}")
    if not found:
        say("The report has not been reviewed.")
