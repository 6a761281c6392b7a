"""The commands for a case as a whole."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.terminal import group, progress_bar, say, show_table, warn, write_json
from chatbio.errors import CaseError

if TYPE_CHECKING:
    from chatbio.store import Case, ExhibitInfo, RunInfo

NEW_PASSPHRASE = "CHATBIO_NEW_PASSPHRASE"

DetailOption = Annotated[str | None, typer.Option(metavar="TEXT")]
Language = Annotated[str | None, typer.Option(metavar="CODE", help="The language of the texts, such as en or tr.")]

app = group()


@app.command()
def create(
    path: opt.CaseFile,
    title: DetailOption = None,
    reference: DetailOption = None,
    examiner: DetailOption = None,
    encrypt: Annotated[bool | None, typer.Option("--encrypt/--no-encrypt", help="With a passphrase, or not.")] = None,
) -> None:
    """Make a new, empty case.

    On a terminal it asks whether to encrypt it, unless an option says so.
    """
    from chatbio.store import Case

    if encrypt is None and sys.stdin.isatty() and not path.exists():
        encrypt = typer.confirm("Encrypt the case with a passphrase?", default=True, err=True)
    with Case.create(path, opt.new_passphrase(opt.PASSPHRASE) if encrypt else "") as case:
        _set_details(case, title=title, reference=reference, examiner=examiner)
    say(f"Created {path}.")
    if encrypt is None:
        warn("The case is not encrypted. Before you import, “chatbio case passphrase” can encrypt it.", "Note")


@app.command()
def details(
    path: opt.CaseFile,
    title: DetailOption = None,
    reference: DetailOption = None,
    examiner: DetailOption = None,
    instructing_party: DetailOption = None,
    instructions: DetailOption = None,
    language: Language = None,
) -> None:
    """Change the details that head the report."""
    with opt.open_case(path) as case:
        _set_details(
            case,
            title=title,
            reference=reference,
            examiner=examiner,
            instructing_party=instructing_party,
            instructions=instructions,
            language=language and language.lower(),
        )
        _show_details(case)


@app.command()
def show(path: opt.CaseFile, json: opt.JsonOption = False) -> None:
    """List the exhibits, writers, questioned texts and runs."""
    with opt.open_case(path) as case:
        notices = opt.warn_if_altered(case)
        exhibits, writers, texts = case.exhibits.all(), case.writers.all(), case.messages.questioned()
        runs, suggestions = case.runs.all(), case.writers.suggestions()
        if json:
            parts = {"exhibits": exhibits, "writers": writers, "questioned": texts, "runs": runs}
            write_json(
                {"details": case.settings.details(), **parts, "merge_suggestions": suggestions, "notices": notices}
            )
            return
        _show_details(case)
    exhibit_headings = ("Exhibit", "Name", "Format", "Kept", "Excluded", "Not understood", "Time zone", "SHA-256")
    _section(exhibit_headings, list(map(_exhibit_row, exhibits)))
    _section(
        ("Writer", "Role", "Known messages", "Words", "First", "Last", "Questioned"),
        [(w.name, w.role, w.messages, w.words, w.first, w.last, w.questioned) for w in writers],
    )
    _section(("Questioned text", "Messages", "Words"), [(text.name, text.messages, text.words) for text in texts])
    _section(("Run", "Name", "Time (UTC)", "Question", "Methods", "Material"), list(map(_run_row, runs)))
    _section(("May be one person", "Because"), [(" + ".join(one.names), one.reason) for one in suggestions])


@app.command()
def log(path: opt.CaseFile, json: opt.JsonOption = False) -> None:
    """Show the audit log."""
    with opt.open_case(path) as case:
        opt.warn_if_altered(case)
        entries = case.log.entries()
    if json:
        write_json(*entries)
    else:
        rows = [(e.number, f"{e.time:%Y-%m-%d %H:%M:%S}", e.action, e.summary) for e in entries]
        show_table(("Entry", "Time (UTC)", "Action", "Summary"), rows)


@app.command()
def passphrase(
    path: opt.CaseFile,
    remove: Annotated[bool, typer.Option("--remove", help="Leave the case unencrypted.")] = False,
) -> None:
    """Set, change or remove the passphrase."""
    with opt.open_case(path) as case:
        new = "" if remove else opt.new_passphrase(NEW_PASSPHRASE)
        with progress_bar() as progress:
            case.set_passphrase(new, progress)
        if new:
            _warn_of_backups(case)
    say(f"{path} is {'not encrypted' if remove else 'encrypted. A lost passphrase cannot be recovered'}.")


@app.command()
def purge(
    path: opt.CaseFile,
    numbers: Annotated[list[int], typer.Argument(metavar="EXHIBIT...", help="Their numbers.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. The audit log keeps it.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Remove exhibits for good, with the runs, studies and issued reports that may hold their words."""
    with opt.open_case(path) as case:
        plan = case.exhibits.plan_purge(numbers)
        if not yes:
            if not sys.stdin.isatty():
                raise CaseError(f"This would remove {plan} for good. Give --yes to do it.")
            typer.confirm(f"Remove {plan} for good?", abort=True, err=True)
        with progress_bar() as progress:
            case.exhibits.purge(plan, reason, progress)
        say(f"Purged {plan}.")
        _warn_of_backups(case)


def _warn_of_backups(case: "Case") -> None:
    for backup in case.backups():
        warn(f"{backup.name}, the backup from an upgrade, is as it was. Delete it if it must not be kept so.")


def _set_details(case: "Case", **given: str | None) -> None:
    changed = {name: value for name, value in given.items() if value is not None}
    if changed:
        seen = case.settings.details()
        case.settings.set_details(replace(seen, **changed), seen)


def _show_details(case: "Case") -> None:
    for name, value in vars(case.settings.details()).items():
        if value:
            say(f"{name.replace('_', ' ').capitalize()}: {value}")


def _exhibit_row(info: "ExhibitInfo") -> tuple[object, ...]:
    name = f"{info.name} ({'purged' if info.purged else 'withdrawn'})" if info.withdrawn else info.name
    counts = info.kept, sum(info.excluded.values()), info.not_understood
    return info.number, name, info.format, *counts, info.zone or None, info.sha256


def _run_row(run: "RunInfo") -> tuple[object, ...]:
    methods = ", ".join(method.name for method in run.request.methods)
    material = "changed since" if run.stale else "current"
    return run.number, run.name, f"{run.time:%Y-%m-%d %H:%M}", run.request.question, methods, material


def _section(headings: tuple[str, ...], rows: list[tuple[object, ...]]) -> None:
    if rows:
        say()
        show_table(headings, rows)
