"""The command line. Commands import the library when they run, so that `--help` does not wait for it."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from chatbio import __version__
from chatbio.cli import (
    analysis,
    case,
    decisions,
    disclosure,
    exhibits,
    habits,
    integrity,
    methods,
    populations,
    reading,
    reporting,
    review,
    runs,
    self_test,
    study,
    writing,
)
from chatbio.cli.terminal import group, warn
from chatbio.errors import Cancelled, ChatBioError, SettingError
from chatbio.processor import suit_numpy

app = group("Who wrote a text, how strong the evidence is, and why. ChatBio works offline.")
for commands in (analysis, habits, study, reading, methods, integrity, self_test):
    app.add_typer(commands.app)

case_app = group("Keep exhibits, decisions, runs and reports in a case file.")
for commands in (case, exhibits, decisions, runs, writing, reporting, review, disclosure):
    case_app.add_typer(commands.app)
case_app.add_typer(populations.case_app)
app.add_typer(case_app, name="case")
app.add_typer(populations.app, name="population")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ChatBio {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def _group_for(first_argument: list[str]) -> typer.Typer:
    """Typer builds every command of a group before it runs one, so the commands that scripts repeat go by their own."""
    repeated = {each.callback.__name__.replace("_", "-") for each in analysis.app.registered_commands if each.callback}
    return analysis.app if repeated.intersection(first_argument) else app


def main() -> None:
    suit_numpy()
    # Millions of messages are made and none is garbage, which the collector would find out again and again.
    gc.set_threshold(500_000, 50, 100)
    atexit.register(gc.freeze)  # nor need it search them once more as the process ends
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    try:
        # Without the last argument, a search for "?" would become a list of files on Windows.
        _group_for(sys.argv[1:2])(prog_name="chatbio", windows_expand_args=False)
    except ChatBioError as error:
        warn(str(error), "Error")
        sys.exit(2 if isinstance(error, SettingError) else 1)
    except Cancelled:
        sys.exit(130)
    except MemoryError:
        warn("There is not enough memory for this much text. Close other programs, or use less of it.", "Error")
        sys.exit(1)
