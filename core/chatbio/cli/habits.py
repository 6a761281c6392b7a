"""The table of habits of some files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.analysis import from_files
from chatbio.cli.groups import Importing, with_groups
from chatbio.cli.terminal import group, progress_bar, say, show_table, write_json

if TYPE_CHECKING:
    from chatbio.habits.table import HabitTable

_SHOWN = 20  # variables
_COLUMNS = 8  # of writers, and of questioned texts

app = group()


@app.command()
@with_groups
def variables(
    known: opt.KnownPaths,
    reference: opt.Reference = None,
    population: opt.PopulationPaths = None,
    questioned: Annotated[list[Path] | None, opt.paths("--questioned", "Texts to count the variables in.")] = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="List the first N [default: 20; in JSON all].")
    ] = None,
    json: opt.JsonOption = False,
    *,
    importing: Importing,
) -> None:
    """Find the writers' habits, and count each variant out of its opportunities.

    The variables come from the known texts alone, the most telling first.
    """
    from dataclasses import replace

    from chatbio.habits.records import as_data
    from chatbio.store import Case
    from chatbio.workflows.habits import tabulate

    with progress_bar() as progress:
        with Case.in_memory() as case:
            fill = from_files(known, questioned or (), reference, importing.options(), population)
            fill(case, progress.part(0, 0.2))
            material = case.material(progress.part(0.2, 0.25, "Collecting the texts"))
        table = tabulate(material, progress.part(0.25, 1))
    if json:
        write_json(as_data(replace(table, rows=table.rows[:top])))
    else:
        show_habits(table, top or _SHOWN)


def show_habits(table: "HabitTable", top: int = _SHOWN) -> None:
    from dataclasses import replace

    from chatbio.habits import wording
    from chatbio.text.plural import counted, listed

    groups = table.grouped()
    writers = range(min(len(table.candidates), _COLUMNS))
    whole = [at for at, asked in enumerate(table.asked) if asked.whole]
    texts = whole[:_COLUMNS]
    lines = []
    for row, _ in groups[:top]:
        title = row.variable.name + " *" * row.distinctive + " †" * row.variable.keyboard
        for at in row.occurring:
            cells = [wording.out_of(row.known.written[writer], at) for writer in writers]
            cells += [wording.base_rate(row, at)] if table.reference else []
            cells += [wording.out_of(row.asked.written[text], at) for text in texts]
            lines.append([title if at == row.occurring[0] else "", row.variable.variants[at].name, *cells])
    if not lines:
        say("No variable was found: the known texts are too short.")
        return
    names = [
        *table.candidates[:_COLUMNS],
        *["Reference"] * bool(table.reference),
        *(table.asked[at].name for at in texts),
    ]
    show_table(["Variable", "Variant", *names], lines)
    say("\nEach cell is a variant's count out of its opportunities. * distinctive; † a keyboard can decide it.")
    if table.reference:
        say("Reference: the reference writers who prefer the variant, of those with opportunities.")
    hidden = {
        "variable": len(groups) - top,
        "candidate": len(table.candidates) - _COLUMNS,
        "text": len(whole) - _COLUMNS,
    }
    if more := [counted(number, f"more {noun}") for noun, number in hidden.items() if number > 0]:
        say(f"--json also has {listed(more)}.")
    shown = replace(table, rows=tuple(row for row, _ in groups[:top]))
    for at in texts:
        say(f"\n{table.asked[at].name}")
        for sentence in wording.overview(shown, at):
            say(f"  {sentence}")
    say(f"\n{wording.CAUTION}")
