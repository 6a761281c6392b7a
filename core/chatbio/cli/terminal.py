"""Writing to the terminal: results to standard output, all else to standard error. Users' text stays text."""

import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain

import typer

from chatbio.progress import SILENT, Progress


def group(help: str | None = None) -> typer.Typer:
    # Plain help needs no import of rich, and a plain traceback shows no variable that holds evidence.
    return typer.Typer(
        help=help, no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
    )


def say(text: str = "") -> None:
    print(printable(text))


def warn(text: str, kind: str = "Warning") -> None:
    print(f"{kind}: {printable(text)}", file=sys.stderr)


def printable(text: str) -> str:
    """With the codes that would steer a terminal spelt out."""
    from chatbio.report.legible import legible

    return legible(text)


def write_json(*values: object) -> None:
    """One value on each line."""
    import msgspec

    write_line([b"\n".join(map(msgspec.json.encode, values))])


def write_line(pieces: Iterable[bytes]) -> None:
    sys.stdout.buffer.writelines(chain(pieces, [b"\n"]))


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of numbers are set to the right. Nothing is cut or wrapped, so that the output can be searched."""
    from rich.cells import cell_len

    rows = list(rows)
    numeric = [all(isinstance(row[column], int | float | None) for row in rows) for column in range(len(headings))]
    lines = [list(headings), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        cells = (gap + cell if right else cell + gap for cell, gap, right in zip(line, gaps, numeric, strict=True))
        print(f"  {'  '.join(cells)}".rstrip())


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,.3f}" if isinstance(value, float) else f"{value:,}"
    return "–" if value is None else printable(str(value)).replace("\n", "↵")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error where that is a terminal, gone when the work is done. Ctrl+C stops every thread."""
    stopped = threading.Event()

    def stop(*_: object) -> None:
        stopped.set()
        raise KeyboardInterrupt

    with ExitStack() as stack:
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, stop))
        listener = stack.enter_context(_bar()) if sys.stderr.isatty() else SILENT.listener
        yield Progress(listener, stopped.is_set, "Working")


@contextmanager
def _bar() -> Iterator[Callable[[float, str], None]]:
    from rich import progress
    from rich.console import Console

    stage = progress.TextColumn("{task.description}", markup=False)
    columns = stage, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Working", total=1)
        yield lambda done, name: bar.update(task, completed=done, description=name)
