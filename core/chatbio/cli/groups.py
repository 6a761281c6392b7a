"""Options that always come together, declared once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import StrEnum
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from chatbio.cli.options import SEED, pairs, zone_typed
from chatbio.errors import SettingError
from chatbio.model import COMPARISON_METHODS, DEFAULT_METHOD, MethodChoice, Request

if TYPE_CHECKING:
    from chatbio.importers import Options

_METHOD = f"The method [default: {DEFAULT_METHOD}]. Repeat it to compare with others."
_SETTING = "A setting of the first method, or METHOD.KEY=VALUE of another."
_CLOSED_SET = "The outside evidence that one of the candidates wrote it."
_RESTORE = "Count what would be set aside, such as footer or 'footer:love you'."
_COLUMN = "The column of a table with the text, sender, time, ..."
_LAYOUT = "The parts of a log's lines, such as '{time} - {sender}: {text}'."


class DateOrderOption(StrEnum):
    dmy = "dmy"
    mdy = "mdy"
    ymd = "ymd"


@dataclass(frozen=True)
class Analysing:
    methods: Annotated[list[str] | None, typer.Option("--method", metavar="NAME", help=_METHOD)] = None
    settings: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help=_SETTING)] = None
    seed: Annotated[int | None, SEED] = None
    normalise: Annotated[bool, typer.Option("--normalise", help="Respell every text before it is counted.")] = False
    words: Annotated[str, typer.Option(metavar="PATH", help="A word list or Hunspell dictionary to respell by.")] = ""
    closed_set: Annotated[str | None, typer.Option(metavar="REASON", help=_CLOSED_SET)] = None
    restore: Annotated[list[str] | None, typer.Option(metavar="KIND", help=_RESTORE)] = None

    def request(self, compared: bool = False, usual: Request | None = None) -> Request:
        """Checked before any file is read. What was not given is as in `usual`, or else as by default.

        `compared` adds the comparison methods to those that were given.
        """
        methods = [MethodChoice(name.strip().lower()) for name in self.methods or [DEFAULT_METHOD]]
        methods += map(MethodChoice, COMPARISON_METHODS if compared else ())
        request = replace(
            usual or Request(), methods=self._choices(usual.methods if usual and not self.methods else methods)
        )
        if self.seed is not None:
            request = replace(request, seed=self.seed)
        if self.closed_set is not None:
            if not self.closed_set.strip():
                raise SettingError("--closed-set needs the reason why one of the candidates must be the writer.")
            request = replace(request, closed_set=self.closed_set)
        if self.restore:
            request = replace(request, restored=tuple(self.restore))
        if self.words:
            request = replace(request, normalise=True, words=str(Path(self.words).absolute()))
        return replace(request, normalise=True) if self.normalise else request

    def _choices(self, methods: Sequence[MethodChoice]) -> tuple[MethodChoice, ...]:
        from chatbio.methods import create_method

        values = {method.name: dict(method.settings) for method in methods}
        for key, value in pairs(self.settings, "--set").items():
            method, _, setting = key.lower().rpartition(".")
            if method and method not in values:
                raise SettingError(f"--set {key} is for a method that is not run. Add --method {method}.")
            values[method or methods[0].name][setting.replace("-", "_")] = value
        choices = []
        for name, given in values.items():
            checked = create_method(MethodChoice(name, given))
            choices.append(MethodChoice(name, {setting: getattr(checked, setting) for setting in given}))
        return tuple(choices)


@dataclass(frozen=True)
class Importing:
    date_order: Annotated[
        DateOrderOption | None, typer.Option(case_sensitive=False, help="For dates such as 03/04/24.")
    ] = None
    encoding: Annotated[str, typer.Option(metavar="NAME", help="The encoding, where it was detected wrongly.")] = ""
    columns: Annotated[list[str] | None, typer.Option("--column", metavar="FIELD=HEADING", help=_COLUMN)] = None
    sheet: Annotated[str, typer.Option(metavar="NAME", help="Read only this sheet of a workbook.")] = ""
    format: Annotated[str, typer.Option(metavar="NAME", help="The format, where it was detected wrongly.")] = ""
    layout: Annotated[str, typer.Option(metavar="PATTERN", help=_LAYOUT)] = ""
    name_encoding: Annotated[str, typer.Option(metavar="NAME", help="The code page of the names in a zip.")] = ""

    def options(self, zone: str = "") -> "Options":
        from chatbio.importers import FIELDS, Options

        mapping = pairs(self.columns, "--column")
        for field in mapping.keys() - set(FIELDS):
            raise SettingError(f"--column knows no field “{field}”. The fields are {', '.join(FIELDS)}.")
        order: Any = self.date_order and self.date_order.value
        given = Options(self.format, self.encoding, order, zone_typed(zone), self.sheet, mapping)
        return replace(given, layout=self.layout, name_encoding=self.name_encoding)


@dataclass(frozen=True)
class Stating:
    genre: Annotated[str | None, typer.Option(metavar="TEXT", help="Such as chat, e-mail or letter.")] = None
    date: Annotated[str | None, typer.Option(metavar="ISO-8601", help="2024-03-01 or 2024-03-01T18:30.")] = None
    addressee: Annotated[str | None, typer.Option(metavar="NAME", help="To whom it was written.")] = None
    device: Annotated[str | None, typer.Option(metavar="TEXT", help="The phone or computer.")] = None
    police_number: Annotated[str | None, typer.Option(metavar="TEXT", help="The police exhibit number.")] = None

    @property
    def given(self) -> dict[str, str]:
        return {name: value for name, value in vars(self).items() if value is not None}


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Typer knows no groups: it is shown a group's fields in place of the parameter, and the command gets the group."""
    declared = signature(command).parameters.values()
    groups: dict[str, Any] = {one.name: one.annotation for one in declared if is_dataclass(one.annotation)}
    own = [one for one in declared if one.name not in groups]
    members = [one for group in groups.values() for one in signature(group).parameters.values()]

    @wraps(command)
    def call(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field.name: given.pop(field.name) for field in fields(group)})
        command(**given)

    shown = [one.replace(kind=Parameter.KEYWORD_ONLY) for one in (*own, *members)]
    call.__signature__ = signature(command).replace(parameters=shown)  # type: ignore[attr-defined]
    call.__annotations__ = {one.name: one.annotation for one in shown}
    return call
