"""The commands that bring exhibits into a case, and describe them."""

import sys
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.groups import Importing, Stating, with_groups
from chatbio.cli.terminal import group, progress_bar, say, show_table, warn
from chatbio.model import OWNER, Role

if TYPE_CHECKING:
    from chatbio.store import Case
    from chatbio.workflows.intake import Intake


class ImportedAs(StrEnum):
    candidate = "candidate"
    reference = "reference"
    ignored = "ignored"
    questioned = "questioned"


_ZONE = typer.Option(metavar="NAME", help="The time zone of the exhibit's clock, such as Europe/London.")

app = group()


@app.command("import")
@with_groups
def import_files(
    path: opt.CaseFile,
    files: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False, help="Files, folders or zips.")],
    role: Annotated[ImportedAs | None, typer.Option(case_sensitive=False, help="The role of every sender.")] = None,
    writer: Annotated[str, typer.Option(metavar="NAME", help="The writer of documents, which name none.")] = "",
    owner: Annotated[str, typer.Option(metavar="NAME", help="Whose phone or account all the files come from.")] = "",
    apart: Annotated[bool, typer.Option("--apart", help="Keep senders apart from writers of the same name.")] = False,
    zone: Annotated[str, _ZONE] = "",
    *,
    importing: Importing,
) -> None:
    """Take files in as exhibits.

    A file that cannot be read is named and left out, the others are imported, and the exit status is 1.
    """
    from chatbio.importers import Sender
    from chatbio.workflows.intake import preview, take_in

    options = importing.options(zone)
    if writer.strip():
        options = replace(options, author=Sender(writer.strip()))
    if owner.strip():
        options = replace(options, names={OWNER: owner.strip()})
    questioned = role is ImportedAs.questioned
    with opt.open_case(path) as case:
        with progress_bar() as progress:
            previews = preview(files, progress.part(0, 0.5), options)
            for place, one in enumerate(previews):
                if one.needs_date_order:  # an exhibit's times cannot be added later
                    error = f"{one.exhibit.name}: day and month cannot be told apart. Give --date-order dmy or mdy."
                    previews[place] = replace(one, reading=None, error=error, table=None)
                opt.warn_about(previews[place])
                if previews[place].unnamed:
                    option = "--owner" if one.needs_owner else "--writer"
                    warn(f"{one.exhibit.name}: who is “{one.unnamed}”? Give {option} NAME, or rename the writer.")
            given = Role(role) if role and not questioned else None
            intake = take_in(case, previews, given, questioned, not apart, progress.part(0.5, 1))
        _show_intake(case, intake)
    raise typer.Exit(1 if any(one.error for one in previews) else 0)


@app.command()
def retype(
    path: opt.CaseFile,
    sender: Annotated[list[str], typer.Option(metavar="NAME", help="Who sent it. Repeat it for a conversation.")],
    image: Annotated[Path | None, typer.Option(metavar="PATH", help="The screenshot, kept as the exhibit.")] = None,
    time: Annotated[datetime | None, typer.Option(parser=opt.time_typed, metavar="ISO-8601")] = None,
    questioned: Annotated[bool, typer.Option("--questioned", help="Make all of it questioned.")] = False,
    question: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Question only this sender.")] = None,
) -> None:
    """Add a retyped text, read from standard input.

    With several senders, each message starts a line, as in "[2024-03-14 21:05] Ann: hello". The time may be left out.
    """
    from chatbio.workflows.retyping import Retyped, conversation, take_in_retyped

    if len(sender) > 1 and time:
        raise typer.BadParameter("In a conversation, write each time before its sender.", param_hint="--time")
    with opt.open_case(path) as case:
        text = sys.stdin.read().removesuffix("\n")
        if len(sender) > 1:
            messages = conversation(text, sender, sender if questioned else question or ())
        else:
            messages = [Retyped(sender[0], text, time, questioned or question == sender)]
        _show_intake(case, take_in_retyped(case, messages, image))


@app.command()
def reference(
    path: opt.CaseFile,
    source: Annotated[Path, typer.Argument(metavar="OTHER_CASE", readable=False, help="The case to take them from.")],
) -> None:
    """Add another case's writers as reference writers."""
    from chatbio.workflows.intake import take_in_reference

    with opt.open_case(path) as case, opt.open_case(source, upgrade=False) as other:
        with progress_bar() as progress:
            intake = take_in_reference(case, other, progress)
        _show_intake(case, intake)


@app.command()
@with_groups
def exhibit(
    path: opt.CaseFile,
    number: Annotated[int, typer.Argument(metavar="NUMBER", help="The exhibit.")],
    zone: Annotated[str | None, _ZONE] = None,
    source: Annotated[str | None, typer.Option(metavar="TEXT", help="From whom it came.")] = None,
    received: Annotated[str | None, typer.Option(metavar="TEXT", help="When it came.")] = None,
    extraction: Annotated[str | None, typer.Option(metavar="TEXT", help="How it was extracted.")] = None,
    withdraw: Annotated[bool | None, typer.Option("--withdraw/--take-back", help="Leave its messages out.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="PATH", help="Write out its original bytes.")] = None,
    force: opt.Force = False,
    unlogged: opt.Unlogged = False,
    *,
    stating: Stating,
) -> None:
    """Show, describe, withdraw or save an exhibit."""
    from chatbio.workflows.saving import Destination, save_exhibit

    with opt.open_case(path) as case:
        if zone is not None:
            case.exhibits.set_zone(number, opt.zone_typed(zone))
        if (source, received, extraction) != (None, None, None):
            case.exhibits.describe(number, source, received, extraction)
        if stating.given:
            case.exhibits.set_particulars([number], **stating.given)
        if withdraw is not None:
            case.exhibits.withdraw(number, withdraw)
        if save:
            opt.warn_if_altered(case)
            save_exhibit(case, number, Destination(save, force, unlogged))
        facts = dict(vars(case.exhibits.get(number)))
        stated = {name: value for name, value in vars(facts.pop("particulars")).items() if value}
        for name, value in (facts | stated).items():
            if value:
                say(f"{name.replace('_', ' ')}: {value}")


def _show_intake(case: "Case", intake: "Intake") -> None:
    for note in intake.notes:
        warn(note)
    numbers = set(intake.exhibits)
    if new := [info for info in case.exhibits.all() if info.number in numbers]:
        rows = [(e.number, e.name, e.format, e.kept, sum(e.excluded.values()), e.not_understood) for e in new]
        show_table(("Exhibit", "Name", "Format", "Kept", "Excluded", "Not understood"), rows)
