"""The table as plain data, for JSON and for a spreadsheet."""

from typing import Any

import numpy as np

from chatbio.arrays import Integers
from chatbio.habits import wording
from chatbio.habits.table import NO_HABIT, HabitRow, HabitTable
from chatbio.results import Cell, Table

MOST_WORDED = 200  # questioned texts


def as_data(table: HabitTable) -> dict[str, Any]:
    """A writer or text without an opportunity is left out of a variable."""
    whole = [at for at, asked in enumerate(table.asked) if asked.whole]
    worded = whole if len(whole) <= MOST_WORDED else []
    return {
        "variables": [_variable(table, row, whole, worded) for row in table.rows],
        "candidates": table.candidates,
        "reference_writers": table.reference,
        "overview": {table.asked[at].name: wording.overview(table, at) for at in worded},
        "caution": wording.CAUTION,
    }


def as_sheet(table: HabitTable) -> Table:
    """A line for each variant, with two columns for each writer and questioned text: its count, and out of how many."""
    names = [*table.candidates, *(asked.name for asked in table.asked)]
    columns = ["Variable", "Kind", "Family", "Decision", "Distinctive", "p", "Variant"]
    columns += [title for name in [*names, "Reference writers who prefer it"] for title in (name, f"{name}: of")]
    lines: list[tuple[Cell, ...]] = []
    for head, members in table.grouped():
        for row in (head, *members):
            variable, counts = row.variable, np.vstack([row.known.written, row.asked.written])
            family, distinctive = "" if row is head else head.variable.name, "yes" if row.distinctive else "no"
            about = variable.name, str(variable.kind), family, str(variable.decision), distinctive, row.chance
            for at in row.occurring:
                cells = np.column_stack([counts[:, at], counts.sum(axis=1)]).ravel().tolist()
                lines.append(
                    (*about, variable.variants[at].name, *cells, row.base_rate.preferring[at], row.base_rate.of)
                )
    return Table("Table of habits", tuple(columns), tuple(lines))


def _variable(table: HabitTable, row: HabitRow, whole: list[int], worded: list[int]) -> dict[str, Any]:
    variable, names = row.variable, [variant.name for variant in row.variable.variants]

    def counts(owners: list[str], lines: Integers) -> dict[str, dict[str, int]]:
        having = np.flatnonzero(lines.any(axis=1))
        return {
            owners[at]: dict(zip(names, line, strict=True))
            for at, line in zip(having.tolist(), lines[having].tolist(), strict=True)
        }

    return {
        "kind": variable.kind,
        "name": variable.name,
        "key": variable.key,
        "variants": names,
        "known": counts(list(table.candidates), row.known.written),
        "questioned": counts([table.asked[at].name for at in whole], row.asked.written[whole]),
        "consistent": {
            name: names[at] for name, at in zip(table.candidates, row.usual.tolist(), strict=True) if at != NO_HABIT
        },
        "distinctive": row.distinctive,
        "p": row.chance,
        "base_rate": {
            "writers": row.base_rate.of,
            "preferring": dict(zip(names, row.base_rate.preferring, strict=True)),
        },
        "family": variable.family or None,
        "keyboard": variable.keyboard,
        "words": wording.about_known(table, row),
        "questioned_words": {
            table.asked[at].name: wording.about_text(table, row, at) for at in worded if row.asked.written[at].any()
        },
    }
