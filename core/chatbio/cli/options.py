"""The options that several commands share, and what they stand for in the library."""

import os
import sys
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar
from zoneinfo import available_timezones

import typer

from chatbio.cli.terminal import warn
from chatbio.errors import CaseError, SettingError
from chatbio.model import LARGEST_SEED

if TYPE_CHECKING:
    from chatbio.store import Case
    from chatbio.workflows.intake import Preview

T = TypeVar("T")

PASSPHRASE = "CHATBIO_PASSPHRASE"
_LONGEST_NUMBER = 9  # digits; more are a name


def paths(name: str, help: str) -> Any:
    # The importers say why a file cannot be read, with exit status 1.
    return typer.Option(name, metavar="PATH", readable=False, help=f"{help} A file, folder or zip; may be repeated.")


CaseFile = Annotated[Path, typer.Argument(metavar="CASE", readable=False, help="The case file.")]
KnownPaths = Annotated[list[Path], paths("--known", "The candidates' texts.")]
QuestionedPaths = Annotated[list[Path], paths("--questioned", "The texts of unknown authorship.")]
Reference = Annotated[list[Path] | None, paths("--reference", "Texts by other writers, who stand for the population.")]
PopulationPaths = Annotated[
    list[Path] | None,
    typer.Option("--population", metavar="FILE", readable=False, help="Reference writers to draw on; may be repeated."),
]
SEED = typer.Option(
    min=0, max=LARGEST_SEED, metavar="N", show_default=False, help="The seed of every random choice [default: 0]."
)
Seed = Annotated[int, SEED]
Top = Annotated[int | None, typer.Option(min=1, metavar="N", help="List only the first N [default: 10; in JSON all].")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Explain = Annotated[bool, typer.Option("--explain", help="Also show the evidence for and against.")]
ReportPath = Annotated[Path | None, typer.Option(metavar="OUT.pdf", help="Write a report: .pdf, .docx, .csv or .json.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file of that name. Evidence and cases never are.")]
Unlogged = Annotated[bool, typer.Option("--unlogged", help="Export from a read-only case, whose log cannot record it.")]
RunNumber = Annotated[
    str | None, typer.Option("--run", metavar="RUN", help="Its number or name [default: the latest].")
]


def time_typed(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip().upper())
    except ValueError:
        raise typer.BadParameter(
            f"“{text}” is not a date with the year first. Write it as 2024-03-01 or 2024-03-01T18:30."
        ) from None


def zone_typed(text: str) -> str:
    """In any letter case. A name that is no zone is left for the case to refuse."""
    wanted = text.strip().replace(" ", "_").casefold()
    return wanted and next((zone for zone in available_timezones() if zone.casefold() == wanted), text)


def pairs(texts: Sequence[str] | None, option: str) -> dict[str, str]:
    found = {}
    for text in texts or ():
        key, equals, value = text.partition("=")
        if not equals or not key.strip():
            raise SettingError(f"{option} takes a name, “=” and a value, not “{text}”.")
        found[key.strip()] = value
    return found


def refusal(preview: "Preview") -> str:
    """Why a file was not read, and the options that would change that."""
    if shown := preview.layout:
        layout = shown.layout or "[{time}] {sender}: {text}"
        return f'{preview.error} Use --layout, as in --layout "{layout}", or --format {shown.document}.'
    if preview.name_readings:
        return f"{preview.error} Use --name-encoding, as in --name-encoding {preview.name_readings[0][0]}."
    return preview.error + (" Use --column FIELD=HEADING." if preview.table else "")


def warn_about(preview: "Preview") -> None:
    name = preview.exhibit.name
    if preview.error:
        warn(refusal(preview), "Left out")
    for warning in preview.reading.warnings if preview.reading else ():
        warn(f"{name}: {warning}")
    if preview.needs_date_order:
        warn(f"{name}: day and month cannot be told apart, so it has no times. Give --date-order dmy or mdy.")


def open_case(path: Path, upgrade: bool = True) -> "Case":
    from chatbio.store import Case

    return unlocked(lambda path, passphrase: Case.open(path, passphrase, upgrade), path, PASSPHRASE)


def unlocked(opener: Callable[[Path, str], T], path: Path, variable: str) -> T:
    """The passphrase comes from the environment or the keyboard: other users can see a command's arguments."""
    from chatbio.store import PassphraseNeeded

    try:
        return opener(path, os.environ.get(variable, ""))
    except PassphraseNeeded as error:
        if not sys.stdin.isatty():
            raise PassphraseNeeded(f"{error} Without a terminal, put it in {variable}.") from error
        return opener(path, typer.prompt(f"Passphrase of {path}", hide_input=True, err=True))


def new_passphrase(variable: str) -> str:
    if given := os.environ.get(variable):
        return given
    if not sys.stdin.isatty():
        raise CaseError(f"There is no terminal to ask for the new passphrase. Put it in {variable}.")
    return str(typer.prompt("New passphrase", hide_input=True, confirmation_prompt=True, err=True))


def warn_if_altered(case: "Case") -> list[str]:
    """Also gives what JSON must say under `notices`."""
    from chatbio.presentation.answers import CASE_FAILED

    if not case.path or case.check().intact:
        return []
    warn(f"{CASE_FAILED} See “chatbio verify”.")
    return [CASE_FAILED]


def chosen_run(case: "Case", run: str | None) -> int:
    if not (runs := case.runs.all()):
        raise CaseError(f"{case.path} has no run yet. Make one with “chatbio case run”.")
    if run is None:
        return runs[-1].number
    return case.runs.info(int(run)).number if run.isdecimal() and len(run) <= _LONGEST_NUMBER else case.runs.named(run)


def run_to_show(case: "Case", run: str | None) -> int:
    number = chosen_run(case, run)
    if case.runs.info(number).stale:
        warn(f"The material has changed since run {number}.")
    return number
