"""The commands that build and inspect populations, and attach them to a case."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.groups import Importing, with_groups
from chatbio.cli.terminal import group, progress_bar, say, show_table, warn, write_json
from chatbio.errors import SettingError
from chatbio.model import Population

if TYPE_CHECKING:
    from chatbio.progress import Progress
    from chatbio.store import Case
    from chatbio.workflows.populations import PopulationFile

POPULATION_PASSPHRASE = "CHATBIO_POPULATION_PASSPHRASE"

File = Annotated[Path, typer.Argument(metavar="FILE", readable=False, help="The population's file.")]
SourcePaths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", readable=False, help="Files, folders, archives, public corpora or cases."),
]
InClearOption = Annotated[
    bool, typer.Option("--in-clear", help="Attach an encrypted population to a case that is not.")
]

app = group("Build and inspect populations: reference writers that serve many cases.")
case_app = group()


@app.command()
@with_groups
def build(
    file: File,
    paths: SourcePaths,
    name: Annotated[str, typer.Option(metavar="TEXT", help="What reports call it [default: the file's name].")] = "",
    language: Annotated[str, typer.Option(metavar="CODE", help="Such as en or tr.")] = "",
    genre: Annotated[str, typer.Option(metavar="LABEL", help="In place of each message's own.")] = "",
    source: Annotated[str, typer.Option(metavar="TEXT", help="Where the texts came from.")] = "",
    terms: Annotated[str, typer.Option(metavar="TEXT", help="The terms on which they may be used.")] = "",
    encrypt: Annotated[bool | None, typer.Option("--encrypt/--no-encrypt", help="With a passphrase, or not.")] = None,
    json: opt.JsonOption = False,
    *,
    importing: Importing,
) -> None:
    """Make a population, with its writers under pseudonyms.

    Of a case, only the reference writers are taken.
    """
    from chatbio.store import SUFFIX
    from chatbio.workflows import populations

    with ExitStack() as stack:
        sources = [stack.enter_context(opt.open_case(p)) if p.suffix.lower() == SUFFIX else p for p in paths]
        passphrase = opt.new_passphrase(POPULATION_PASSPHRASE) if encrypt else ""
        built = populations.build(
            file,
            sources,
            populations.PopulationLabel(name, language, source, terms),
            genre=genre,
            passphrase=passphrase,
            in_clear=encrypt is False,
            options=importing.options(),
            progress=stack.enter_context(progress_bar()),
        )
    for note in built.notes:
        warn(note, "Note")
    _show(built.population, bool(passphrase), json)


@app.command()
def show(
    file: File,
    writers: Annotated[bool, typer.Option("--writers", help="List the writers.")] = False,
    writer: Annotated[int | None, typer.Option(min=1, metavar="N", help="Print this writer's messages.")] = None,
    json: opt.JsonOption = False,
) -> None:
    """Check a population against its hash, and describe it."""
    from chatbio.presentation.populations import MEMBER_COLUMNS, member_row

    with opened([file]) as [population]:
        if writer:
            if writer > len(population.members):
                raise SettingError(f"{file} has writers 1 to {len(population.members):,}, and none with that number.")
            rows = [
                {"author": str(writer), "text": m.text, "time": m.time, "thread": m.thread, "genre": m.genre}
                for m in population.messages(population.members[writer - 1])
            ]
            headings = ("Time", "Genre", "Text")
            return write_json(*rows) if json else show_table(headings, [[r[h.lower()] for h in headings] for r in rows])
        with progress_bar() as progress:
            population.check(progress)
        if not writers:
            return _show(population.population, population.encrypted, json)
        listed = list(map(member_row, population.members))
        if json:
            return write_json(*(dict(zip(map(str.lower, MEMBER_COLUMNS), row, strict=True)) for row in listed))
        return show_table(MEMBER_COLUMNS, listed)


@case_app.command("population")
def of_case(
    path: opt.CaseFile,
    population: opt.PopulationPaths = None,
    detach: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Take a population off the case.")] = None,
    writers: Annotated[bool, typer.Option("--writers", help="Show why each writer was chosen, or was not.")] = False,
    in_clear: InClearOption = False,
) -> None:
    """Attach or detach populations, and show which of their writers fit."""
    from chatbio.presentation.populations import FIT_COLUMNS, choice, fit_row

    with opt.open_case(path) as case:
        for name in detach or ():
            case.populations.detach(name)
        with opened(population) as files, progress_bar() as progress:
            attach_all(case, files, progress.part(0, 0.6), in_clear)
            draws = case.material(progress.part(0.6, 1, "Choosing reference writers")).draws
        point_out_own_people(case)
    if not draws:
        say("No population is attached.")
    for draw in draws:
        say(f"{draw.population.name} (SHA-256 {draw.population.sha256}). {choice(draw)}")
        if writers:
            show_table(FIT_COLUMNS, map(fit_row, draw.fits))


@contextmanager
def opened(paths: Sequence[Path] | None) -> Iterator[list["PopulationFile"]]:
    """Before any long work, so that a wrong name or passphrase is found at once."""
    if not paths:
        yield []
        return
    from chatbio.workflows.populations import PopulationFile

    with ExitStack() as stack:
        yield [stack.enter_context(opt.unlocked(PopulationFile, path, _variable())) for path in paths]


def _variable() -> str:
    return (
        opt.PASSPHRASE
        if opt.PASSPHRASE in os.environ and POPULATION_PASSPHRASE not in os.environ
        else POPULATION_PASSPHRASE
    )


def attach_all(case: "Case", files: Sequence["PopulationFile"], progress: "Progress", in_clear: bool = False) -> None:
    for file, part in progress.each(files):
        from chatbio.workflows.populations import attach

        attach(case, file, part, in_clear)


def point_out_own_people(case: "Case") -> None:
    from chatbio.presentation.populations import own_people_advice
    from chatbio.workflows.populations import own_people

    if names := [p.writer.name for p in own_people(case) if p.overlooked]:
        warn(own_people_advice(names), "Note")


def _show(population: Population, encrypted: bool, json: bool) -> None:
    from chatbio.presentation.populations import particulars

    if json:
        write_json(vars(population) | {"encrypted": encrypted})
        return
    for name, value in (particulars(population) | {"Encrypted": "yes" if encrypted else "no"}).items():
        say(f"{name}: {value}")
