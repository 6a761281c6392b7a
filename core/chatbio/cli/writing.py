"""The commands with which the expert writes and arranges the report."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.terminal import group, say, show_table, warn
from chatbio.errors import SettingError
from chatbio.progress import SILENT

app = group()
_Part = Annotated[str | None, typer.Argument(metavar="[PART]", help="The part to move, retitle or remove.")]


@app.command()
def section(
    path: opt.CaseFile,
    key: Annotated[str | None, typer.Argument(metavar="[SECTION]", help="Without one, they are listed.")] = None,
    show: Annotated[bool, typer.Option("--show", help="Print the section, and change nothing.")] = False,
) -> None:
    """Write one of the analyst's own sections, from standard input.

    It may have *italics*, lists, tables, headings and live items. Empty input brings back the template's wording.
    """
    from chatbio.report.options import template_text
    from chatbio.report.outline import all_sections
    from chatbio.workflows.templates import options_of

    with opt.open_case(path) as case:
        sections = all_sections(case.report.layout())
        keys = [one.key for one in sections]
        if key is not None and key not in keys:
            raise SettingError(f"The report has no section “{key}”. It has {', '.join(keys)}.")
        if key is not None and show:
            wording = template_text(options_of(case).template)
            for line in (wording | case.report.sections()).get(key, "").splitlines():
                say(line)
            return
        if key is not None:
            case.report.set_sections({key: sys.stdin.read().strip() or None})
        written = case.report.sections()
    rows = [(one.key, "yes" if one.key in written else "no", one.title) for one in sections]
    show_table(("Section", "Written", "Title"), rows)


@app.command()
def parts(
    path: opt.CaseFile,
    key: _Part = None,
    add: Annotated[str | None, typer.Option(metavar="TITLE", help="Add a part of your own.")] = None,
    before: Annotated[str | None, typer.Option(metavar="PART", help="Put it before this one.")] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Give it this title.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove a part of your own, with its text.")] = False,
    runs: Annotated[
        str | None, typer.Option(metavar="N,N", help="The further runs that the report rests on, or “none”.")
    ] = None,
) -> None:
    """List, add and order the report's parts, and choose the runs that it rests on."""
    from chatbio.workflows import writing

    if key is None and (title or remove or (before and not add)):
        raise SettingError("Name the part, as in “chatbio case parts CASE summary --before instructions”.")
    further = None if runs is None else _run_numbers(runs)
    with opt.open_case(path) as case:
        if further is not None:
            writing.rest_on(case, further)
        if add is not None:
            writing.add_part(case, add, *[before] if before else [])
        elif key and before:
            writing.move_part(case, key, before)
        if key and title:
            writing.rename_part(case, key, title)
        if key and remove:
            writing.remove_part(case, key)
        show_table(("Part", "Title"), writing.parts(case))
        if rested_on := case.report.layout().runs:
            say(f"\nFurther runs: {', '.join(map(str, rested_on))}")


@app.command()
def translate(
    path: opt.CaseFile,
    message: Annotated[str, typer.Argument(metavar="MESSAGE", help="Such as Q1, or “exhibit 1, line 12”.")],
    text: Annotated[str, typer.Argument(metavar="TRANSLATION", help="An empty one removes it.")],
) -> None:
    """Give a message a translation, which the report prints under it wherever it is quoted."""
    from chatbio.workflows.live import LiveLookup

    with opt.open_case(path) as case:
        rows = LiveLookup(case, 0, case.runs.get, SILENT).messages(message)
        if len(rows) > 1:
            example = f"exhibit {rows[0].exhibit}, {rows[0].locator}"
            raise SettingError(f"“{message}” is {len(rows):,} messages. Give one, such as “{example}”.")
        case.report.set_translation(rows[0].id, text)
    say("The translation is kept." if text.strip() else "The message has no translation now.")


@app.command()
def template(
    path: opt.CaseFile,
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE.toml]...", help="Templates to use.")] = None,
    logo: Annotated[Path | None, typer.Option(metavar="PICTURE", help="A PNG or JPEG for the letterhead.")] = None,
    keep: Annotated[
        Path | None, typer.Option(metavar="OUT.toml", help="Keep the laboratory's form and wording.")
    ] = None,
    keep_expert: Annotated[Path | None, typer.Option(metavar="OUT.toml", help="Keep your qualifications.")] = None,
    force: opt.Force = False,
    unlogged: opt.Unlogged = False,
) -> None:
    """Use a laboratory's template or an expert's qualifications, or keep this case's for other cases."""
    from chatbio.workflows.saving import Destination
    from chatbio.workflows.templates import keep_template, use_logo, use_template

    if not (files or logo or keep or keep_expert):
        raise SettingError("Give a template to use, or --logo, --keep or --keep-expert.")
    with opt.open_case(path) as case:
        for file in files or ():
            if left := use_template(case, file):
                warn(f"The case keeps its own wording of: {', '.join(left)}.")
            say(f"The report now follows {file}.")
        if logo:
            use_logo(case, logo)
            say(f"The letterhead now has {logo}.")
        for out, expert in ((keep, False), (keep_expert, True)):
            if out:
                keep_template(case, Destination(out, force, unlogged), expert)
                say(f"Wrote {out}.")


def _run_numbers(typed: str) -> list[int]:
    numbers = [] if typed.strip().lower() == "none" else typed.replace(",", " ").split()
    if not all(number.isdecimal() for number in numbers):
        raise SettingError(f"“{typed}” is not a list of runs. Write it as 2,3.")
    return list(map(int, numbers))
