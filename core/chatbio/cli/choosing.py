"""The options by which a command chooses messages."""

import re
from dataclasses import dataclass
from datetime import date, time
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt

if TYPE_CHECKING:
    from chatbio.store import Case, Selection


def _moment(text: str) -> date:
    typed = opt.time_typed(text)
    return typed if ":" in text else typed.date()


WriterNames = Annotated[list[str] | None, typer.Option(metavar="NAME", help="A writer; may be repeated.")]
_Moment = Annotated[date | None, typer.Option(parser=_moment, metavar="DATE", help="2024-03-01 or 2024-03-01T18:30.")]
_HOUR = r"\s*([01]?\d|2[0-3])(?:[:.]([0-5]\d))?\s*"


@dataclass(frozen=True)
class Choosing:
    ids: Annotated[list[int] | None, typer.Option("--id", metavar="N", help="A message; may be repeated.")] = None
    writer: WriterNames = None
    exhibit: Annotated[list[int] | None, typer.Option(metavar="N", help="An exhibit; may be repeated.")] = None
    since: _Moment = None
    until: _Moment = None
    search: Annotated[str, typer.Option(metavar="TEXT", help="Only messages that hold this, in any letter case.")] = ""
    to: Annotated[str, typer.Option(metavar="NAME", help="Only messages to this addressee.")] = ""
    hours: Annotated[str, typer.Option(metavar="FROM-TO", help="Only at this time of day, such as 22:00-05:00.")] = ""

    def require(self) -> None:
        if not any(vars(self).values()):
            raise typer.BadParameter(
                "Choose messages with --id, --writer, --exhibit, --since, --until, --search, --to or --hours."
            )

    def selection(self, case: "Case") -> "Selection":
        from chatbio.store import Selection

        return Selection(
            ids=self.ids or None,
            writers=[case.writers.named(name) for name in self.writer or ()] or None,
            exhibits=self.exhibit or None,
            since=self.since,
            until=self.until,
            search=self.search,
            addressee=self.to,
            hours=self._hours(),
        )

    def _hours(self) -> tuple[time, time] | None:
        if not self.hours:
            return None
        if not (match := re.fullmatch(f"{_HOUR}[-–]{_HOUR}", self.hours)):
            raise typer.BadParameter("Write two times of day, as 22:00-05:00.", param_hint="--hours")
        first_hour, first_minute, last_hour, last_minute = map(int, match.groups("0"))
        return time(first_hour, first_minute), time(last_hour, last_minute)
