"""The commands that decide who the writers are, and what each message counts as."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.choosing import Choosing, WriterNames
from chatbio.cli.groups import Stating, with_groups
from chatbio.cli.terminal import group, say, show_table, write_json
from chatbio.errors import CaseError
from chatbio.model import Role

if TYPE_CHECKING:
    from chatbio.store import Case, Selection


class Marking(StrEnum):
    questioned = "questioned"
    known = "known"
    excluded = "excluded"
    restored = "restored"


Name = Annotated[str, typer.Argument(metavar="NAME", help="The writer.")]

_PAGE = 5_000

app = group()


@app.command()
def roles(
    path: opt.CaseFile,
    candidate: WriterNames = None,
    reference: WriterNames = None,
    ignored: WriterNames = None,
    basis: Annotated[str | None, typer.Option(metavar="TEXT", help="Why their texts are accepted as theirs.")] = None,
) -> None:
    """Make writers candidates or reference writers, or ignore them."""
    given = {Role.CANDIDATE: candidate, Role.REFERENCE: reference, Role.IGNORED: ignored}
    if not any(given.values()):
        raise typer.BadParameter("Name a writer with --candidate, --reference or --ignored.")
    with _deciding(path) as case:
        writers = {role: [case.writers.named(name) for name in names] for role, names in given.items() if names}
        for role, ids in writers.items():
            case.writers.set_role(ids, role)
        if basis is not None:
            case.writers.set_basis([key for ids in writers.values() for key in ids], basis)


@app.command()
def merge(
    path: opt.CaseFile,
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="Two writers or more.")],
    name: Annotated[str, typer.Option(metavar="TEXT", help="Their name afterwards [default: the first].")] = "",
) -> None:
    """Make several writers one person."""
    with _deciding(path) as case:
        case.writers.merge([case.writers.named(one) for one in names], name)


@app.command()
def separate(path: opt.CaseFile, name: Name) -> None:
    """Make each sender of a writer a writer of their own."""
    with _deciding(path) as case:
        case.writers.separate(case.writers.named(name))


@app.command()
def rename(path: opt.CaseFile, name: Name, new: Annotated[str, typer.Argument(metavar="NEW_NAME")]) -> None:
    """Give a writer another name."""
    with _deciding(path) as case:
        case.writers.rename(case.writers.named(name), new)


@app.command()
def blind(
    path: opt.CaseFile, off: Annotated[bool, typer.Option("--off", help="Show the names again.")] = False
) -> None:
    """Replace names with the labels K1, K2, ..."""
    with _deciding(path) as case:
        case.settings.set_blind(not off)


@app.command()
@with_groups
def messages(path: opt.CaseFile, json: opt.JsonOption = False, *, choosing: Choosing) -> None:
    """List records, with what each counts as."""
    with opt.open_case(path) as case:
        opt.warn_if_altered(case)
        ids = case.messages.find(choosing.selection(case))
        for start in range(0, len(ids), _PAGE):
            rows = case.messages.rows(ids[start : start + _PAGE])
            if json:
                write_json(*rows)
            else:
                cells = [(r.id, r.exhibit, r.locator, r.time, r.name, r.status, r.reason, r.text) for r in rows]
                show_table(("Id", "Exhibit", "Place", "Time", "Writer", "Status", "Reason", "Text"), cells)


@app.command()
@with_groups
def mark(
    path: opt.CaseFile,
    marking: Annotated[Marking, typer.Argument(case_sensitive=False, help="What the messages are to be.")],
    name: Annotated[str, typer.Option(metavar="TEXT", help="Make them one questioned text of this name.")] = "",
    split: Annotated[bool, typer.Option("--split", help="Make each message a questioned text.")] = False,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why they are excluded.")] = "",
    span: Annotated[str, typer.Option(metavar="TEXT", help="Exclude or restore only these words of one --id.")] = "",
    *,
    choosing: Choosing,
) -> None:
    """Mark messages as questioned, known, excluded or restored."""
    choosing.require()
    if span and (len(choosing.ids or ()) != 1 or marking not in (Marking.excluded, Marking.restored)):
        raise typer.BadParameter("--span excludes or restores part of one message, which --id names.")
    with _deciding(path) as case:
        selection = _chosen(case, choosing)
        if span:
            _mark_span(case, (choosing.ids or [])[0], span, marking, reason)
        elif marking is Marking.questioned:
            case.messages.mark_questioned(selection, name, split)
        elif marking is Marking.known:
            case.messages.mark_known(selection)
        elif marking is Marking.excluded:
            case.messages.exclude(selection, reason)
        else:
            case.messages.restore(selection)


@app.command()
@with_groups
def particulars(path: opt.CaseFile, *, choosing: Choosing, stating: Stating) -> None:
    """State the genre, date, addressee, device or police exhibit number of messages."""
    choosing.require()
    if not stating.given:
        raise typer.BadParameter("Give --genre, --date, --addressee, --device or --police-number.")
    with _deciding(path) as case:
        case.messages.set_particulars(_chosen(case, choosing), **stating.given)


@app.command()
def undo(path: opt.CaseFile) -> None:
    """Take back the latest decision."""
    with _deciding(path) as case:
        case.log.undo()


@app.command()
def redo(path: opt.CaseFile) -> None:
    """Make again the decision that was last undone."""
    with _deciding(path) as case:
        case.log.redo()


@contextmanager
def _deciding(path: Path) -> Iterator["Case"]:
    """The case, and afterwards what was logged in it."""
    with opt.open_case(path) as case:
        before = len(case.log.entries())
        yield case
        say("\n".join(f"{entry.summary}." for entry in case.log.entries()[before:]) or "Nothing changed.")


def _chosen(case: "Case", choosing: Choosing) -> "Selection":
    selection = choosing.selection(case)
    if not case.messages.count(selection):
        raise CaseError(f"No message of {case.path} is among those chosen. See them with “chatbio case messages”.")
    return selection


def _mark_span(case: "Case", message: int, span: str, marking: Marking, reason: str) -> None:
    [row] = case.messages.rows([message])
    if row.text.count(span) != 1:
        raise CaseError(
            f"Message {message} holds those words {row.text.count(span)} times. Give words that it holds once."
        )
    start = row.text.index(span)
    if marking is Marking.excluded:
        case.messages.exclude_span(message, start, start + len(span), reason)
    else:
        case.messages.restore_span(message, start, start + len(span))
