"""The commands that experiment on known texts and explore them, in a case or straight from files."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.analysis import from_files
from chatbio.cli.groups import Importing, with_groups
from chatbio.cli.methods import paragraph, show_settings
from chatbio.cli.terminal import group, progress_bar, say, show_table, write_json
from chatbio.errors import ExportError, MaterialError, SettingError
from chatbio.progress import Progress

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from chatbio.importers import Options
    from chatbio.results import Study, Table
    from chatbio.store import Case
    from chatbio.workflows.saving import Destination

InCase = Annotated[Path | None, typer.Option("--case", metavar="CASE", help="Use the texts of this case file.")]
StudyKnownPaths = Annotated[list[Path] | None, opt.paths("--known", "The writers' texts, where there is no case.")]
StudyQuestionedPaths = Annotated[list[Path] | None, opt.paths("--questioned", "Texts to set beside the writers.")]
Folder = Annotated[
    Path | None, typer.Option("--out", metavar="FOLDER", help="Write each table there as CSV and each figure as SVG.")
]

app = group()


@app.command()
@with_groups
def study(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A study, or a stored one's number.")] = None,
    path: InCase = None,
    known: StudyKnownPaths = None,
    reference: opt.Reference = None,
    settings: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting of it.")] = None,
    in_report: Annotated[bool | None, typer.Option("--in-report/--not-in-report", help="In the case's report.")] = None,
    out: Folder = None,
    force: opt.Force = False,
    unlogged: opt.Unlogged = False,
    json: opt.JsonOption = False,
    seed: opt.Seed = 0,
    *,
    importing: Importing,
) -> None:
    """Run one of the papers' experiments on known texts, or tune a method.

    With --case the study is stored in the case. Without NAME, this lists the studies, or those stored in the case.
    """
    from chatbio.workflows.studies import design, run_study

    if name is None:
        _list_stored(path) if path else _list_designs()
        return
    given = {key.lower(): value for key, value in opt.pairs(settings, "--set").items()}
    if not name.isdecimal():
        design(name).checked(given)
    if not path and (name.isdecimal() or in_report is not None):
        raise SettingError("Only a case stores studies. Give --case.")
    with _texts(path, known, None, reference, importing.options()) as (case, notices, progress):
        folder = _folder(case, out, f"{name}-table-1.csv", force, unlogged, known, reference) if out else None
        number = int(name) if name.isdecimal() else run_study(case, name, given, seed, progress)
        if in_report is not None:
            case.studies.set_in_report(number, in_report)
        found = case.studies.get(number)
        _write(case, found, folder)
    _show(found, notices, json)
    if path and not json:
        say(f"\nThis is study {number} of {path}.")


@app.command()
@with_groups
def zeta(
    first: Annotated[str, typer.Argument(metavar="WRITER")],
    second: Annotated[str, typer.Argument(metavar="OTHER")],
    path: InCase = None,
    known: StudyKnownPaths = None,
    questioned: StudyQuestionedPaths = None,
    out: Folder = None,
    force: opt.Force = False,
    unlogged: opt.Unlogged = False,
    json: opt.JsonOption = False,
    *,
    importing: Importing,
) -> None:
    """List the words that one of two writers prefers and the other avoids."""
    from chatbio.workflows import explore

    with _texts(path, known, questioned, None, importing.options()) as (case, notices, progress):
        folder = _folder(case, out, "zeta-table-1.csv", force, unlogged, known, questioned) if out else None
        found = explore.zeta(case.material(), first, second, progress)
        _write(case, found, folder)
    _show(found, notices, json)


@app.command("map")
@with_groups
def map_texts(
    path: InCase = None,
    known: StudyKnownPaths = None,
    questioned: StudyQuestionedPaths = None,
    reference: opt.Reference = None,
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Draw the map and the tree there as SVG.")] = None,
    force: opt.Force = False,
    unlogged: opt.Unlogged = False,
    json: opt.JsonOption = False,
    *,
    importing: Importing,
) -> None:
    """Map the writers and questioned texts, and group them in a tree."""
    from chatbio.presentation.exploring import map_in_words
    from chatbio.workflows.explore import map_material

    reading = importing.options()
    with _texts(path, known, questioned, reference, reading) as (case, notices, progress):
        folder = _folder(case, out, "map.svg", force, unlogged, known, questioned, reference) if out else None
        drawn = map_material(case.material(), progress)
        if drawn is None:
            raise MaterialError("A map needs three writers or questioned texts. Add some.")
        if folder:
            from chatbio.report import figures

            look = figures.Look(size=(8, 8))
            drawings = {"map.svg": figures.writer_map(drawn, look), "tree.svg": figures.dendrogram(drawn, look)}
            _save_all(case, folder, {}, drawings)
    _show(map_in_words(drawn), notices, json)


@contextmanager
def _texts(
    path: Path | None,
    known: list[Path] | None,
    questioned: list[Path] | None,
    reference: list[Path] | None,
    reading: "Options",
) -> Iterator[tuple["Case", list[str], Progress]]:
    from chatbio.store import Case

    if (known or questioned or reference) if path else not known:
        raise SettingError("Give either --case, or files with --known.")
    with opt.open_case(path) if path else Case.in_memory() as case, progress_bar() as progress:
        notices = opt.warn_if_altered(case)
        if known:
            from_files(known, questioned or (), reference, reading)(case, progress.part(0, 0.05))
        yield case, notices, progress.part(0.05, 1)


def _list_designs() -> None:
    from chatbio.presentation.studies import INTRODUCTIONS
    from chatbio.workflows.studies import DESIGNS

    for design in DESIGNS.values():
        title, source, question = INTRODUCTIONS[design.name]
        say(f"{design.name}: {title} ({source})")
        paragraph(question, 2)
        show_settings(design.settings)
        say()


def _list_stored(path: Path) -> None:
    with opt.open_case(path) as case:
        stored = case.studies.all()
    rows = [(s.number, s.name, "yes" if s.in_report else "no", "changed" if s.stale else "the same") for s in stored]
    show_table(("Number", "Study", "In the report", "Material since"), rows)


def _show(found: "Study", notices: list[str], json: bool) -> None:
    if json:
        write_json({**vars(found), "notices": notices})
        return
    say(found.title)
    for line in found.summary.splitlines():
        paragraph(line, 2)
    for table in found.tables:
        say(f"\n{table.title}")
        show_table(table.columns, table.rows)
    if found.best:
        import shlex

        settings = (part for key, value in found.best.settings.items() for part in ("--set", f"{key}={value}"))
        say(f"\nTo adopt the best for a run: {shlex.join(['--method', found.best.name, *settings])}")


def _folder(
    case: "Case", folder: Path, first: str, force: bool, unlogged: bool, *inputs: list[Path] | None
) -> "Destination":
    """Made, and tried with its first file, before the work, so that none is lost to a wrong path."""
    from chatbio.workflows.saving import Destination, check_destination

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ExportError(f"The folder {folder} cannot be made: {error.strerror}. Choose another.") from error
    to = Destination(folder, force, unlogged, tuple(path for paths in inputs for path in paths or ()))
    check_destination(case, replace(to, path=folder / first))
    return to


def _write(case: "Case", found: "Study", folder: "Destination | None") -> None:
    if folder:
        from chatbio.report import figures

        look = figures.Look(size=(8, 5))
        tables = {f"{found.name}-table-{n}.csv": table for n, table in enumerate(found.tables, 1)}
        charts = {f"{found.name}-figure-{n}.svg": figures.chart(chart, look) for n, chart in enumerate(found.charts, 1)}
        _save_all(case, folder, tables, charts)


def _save_all(case: "Case", folder: "Destination", tables: dict[str, "Table"], figures: dict[str, "Figure"]) -> None:
    from chatbio.workflows.saving import check_destination, save_figure, save_table

    places = {name: replace(folder, path=folder.path / name) for name in (*tables, *figures)}
    for place in places.values():
        check_destination(case, place)
    for name, table in tables.items():
        save_table(case, places[name], table)
    for name, figure in figures.items():
        save_figure(case, places[name], figure)
