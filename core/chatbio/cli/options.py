"""The options that several commands share, and what they stand for in the library."""

import os
import sys
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from zoneinfo import available_timezones

import typer

from chatbio.cli.terminal import warn
from chatbio.errors import CaseError, SettingError
from chatbio.model import COMPARISON_METHODS, DEFAULT_METHOD, MethodChoice, Request, SettingValue

if TYPE_CHECKING:
    from chatbio.importers import Options
    from chatbio.store import Case
    from chatbio.workflows.intake import Preview

PASSPHRASE = "CHATBIO_PASSPHRASE"


class Order(StrEnum):
    dmy = "dmy"
    mdy = "mdy"
    ymd = "ymd"


def paths(name: str, help: str) -> Any:
    # The importers say why a file cannot be read, with exit status 1.
    return typer.Option(name, metavar="PATH", readable=False, help=f"{help} A file, folder or zip; may be repeated.")


CaseFile = Annotated[Path, typer.Argument(metavar="CASE", readable=False, help="The case file.")]
Known = Annotated[list[Path], paths("--known", "The candidates' texts.")]
Questioned = Annotated[list[Path], paths("--questioned", "The texts of unknown authorship.")]
Reference = Annotated[list[Path] | None, paths("--reference", "Texts by other writers, who stand for the population.")]
Methods = Annotated[
    list[str] | None,
    typer.Option(
        "--method", metavar="NAME", help=f"The method [default: {DEFAULT_METHOD}]. Repeat it to compare with others."
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A setting of the first method, or METHOD.KEY=VALUE of another."),
]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="The seed of every random choice.")]
Normalise = Annotated[bool, typer.Option("--normalise", help="Respell every text before it is counted.")]
Words = Annotated[str, typer.Option(metavar="PATH", help="A word list or Hunspell dictionary to respell by.")]
Top = Annotated[int | None, typer.Option(min=1, metavar="N", help="List only the first N [default: 10; in JSON all].")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Explain = Annotated[bool, typer.Option("--explain", help="Also show the evidence for and against.")]
Report = Annotated[Path | None, typer.Option(metavar="OUT.pdf", help="Write a report: .pdf, .docx, .csv or .json.")]
RunNumber = Annotated[int | None, typer.Option("--run", min=1, metavar="N", help="The run [default: the latest].")]
DateOrder = Annotated[Order | None, typer.Option(case_sensitive=False, help="For dates such as 03/04/24.")]
Encoding = Annotated[str, typer.Option(metavar="NAME", help="The encoding, where it was detected wrongly.")]
Format = Annotated[str, typer.Option("--format", metavar="NAME", help="The format, where it was detected wrongly.")]
Sheet = Annotated[str, typer.Option(metavar="NAME", help="The sheet of a workbook.")]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=HEADING", help="The column of a table with the text, sender, time, ..."),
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


def request(
    methods: Sequence[str] | None = None,
    settings: Sequence[str] | None = None,
    seed: int = 0,
    normalise: bool = False,
    words: str = "",
    compared: bool = False,
) -> Request:
    """What the options ask for, checked before any file is read. `compared` adds the usual comparison methods."""
    choices = _method_choices(methods, settings, compared)
    words = words and str(Path(words).absolute())
    return Request(methods=choices, seed=seed, normalise=normalise or bool(words), words=words)


def _method_choices(
    names: Sequence[str] | None, settings: Sequence[str] | None, compared: bool
) -> tuple[MethodChoice, ...]:
    from chatbio.methods import create_method

    wanted = [name.strip().lower() for name in names or [DEFAULT_METHOD]] + list(COMPARISON_METHODS) * compared
    values: dict[str, dict[str, SettingValue]] = {name: {} for name in wanted}
    for key, value in pairs(settings, "--set").items():
        method, _, setting = key.lower().rpartition(".")
        if method and method not in values:
            raise SettingError(f"--set {key} is for a method that is not run. Add --method {method}.")
        values[method or wanted[0]][setting.replace("-", "_")] = value
    choices = []
    for name, given in values.items():
        checked = create_method(MethodChoice(name, given))
        choices.append(MethodChoice(name, {setting: getattr(checked, setting) for setting in given}))
    return tuple(choices)


def reading_options(
    date_order: Order | None = None,
    encoding: str = "",
    columns: Sequence[str] | None = None,
    sheet: str = "",
    format: str = "",
    zone: str = "",
) -> "Options":
    from chatbio.importers import FIELDS, Options

    mapping = pairs(columns, "--column")
    for field in mapping.keys() - set(FIELDS):
        raise SettingError(f"--column knows no field “{field}”. The fields are {', '.join(FIELDS)}.")
    return Options(format, encoding, date_order.value if date_order else None, zone_typed(zone), sheet, mapping)


def warn_about(preview: "Preview") -> None:
    name = preview.exhibit.name
    if preview.error:
        warn(preview.error + (" Use --column FIELD=HEADING." if preview.table else ""), "Left out")
    for warning in preview.reading.warnings if preview.reading else ():
        warn(f"{name}: {warning}")
    if preview.needs_date_order:
        warn(f"{name}: day and month cannot be told apart, so it has no times. Give --date-order dmy or mdy.")


def open_case(path: Path) -> "Case":
    """The passphrase comes from the environment or the keyboard: other users can see a command's arguments."""
    from chatbio.store import Case, PassphraseNeeded

    try:
        return Case.open(path, os.environ.get(PASSPHRASE, ""))
    except PassphraseNeeded as error:
        if not sys.stdin.isatty():
            raise PassphraseNeeded(f"{error} Without a terminal, put it in {PASSPHRASE}.") from error
        return Case.open(path, typer.prompt(f"Passphrase of {path}", hide_input=True, err=True))


def chosen_run(case: "Case", number: int | None) -> int:
    if not (runs := case.runs.all()):
        raise CaseError(f"{case.path} has no run yet. Make one with “chatbio case run”.")
    return case.runs.info(number or runs[-1].number).number
