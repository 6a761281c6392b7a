"""Examples of the variables in the table of habits."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

import numpy as np

from chatbio.habits.table import Agreement, HabitRow, HabitTable
from chatbio.habits.wording import variants_had
from chatbio.report.items import Quotations, Quote
from chatbio.store import Case
from chatbio.text.plural import listed
from chatbio.workflows.habits import hits_of, survey_of

_VARIABLES, _EACH = 3, 3  # that are shown where the expert has chosen none, and the lines of each
_RULE = "Each underlines the first use of a variant by that writer or in that text. The commonest variants come first."


def examples_of(case: Case, table: HabitTable, row: HabitRow, most: int) -> Quotations:
    quotes = tuple(islice(_in_turn(case, table, row), most))
    return Quotations(f"Examples of “{row.variable.name}”", quotes, _RULE, by_time=False)


def first_examples(case: Case, table: HabitTable) -> Quotations | None:
    """Of the most telling variables, those that a questioned text has first."""
    rows = [row for row, _ in table.grouped() if not row.problem]
    rows.sort(key=lambda row: not any(variants_had(row, at) for at in range(len(table.asked))))
    shown = {row.variable.name: list(islice(_in_turn(case, table, row), _EACH)) for row in rows[:_VARIABLES]}
    if not (names := [f"“{name}”" for name, quotes in shown.items() if quotes]):
        return None
    quotes = tuple(chain.from_iterable(shown.values()))
    return Quotations(f"Examples of {listed(names)}", quotes, f"The software chose them. {_RULE}", by_time=False)


def _contrasted(table: HabitTable, row: HabitRow, text: str | None) -> list[str]:
    """A candidate who agrees with the text here, and one who differs; or else the one who stands out.

    Of several, it is the one with whom the rest of the table agrees most, since that is whom a reader will ask about.
    """
    leading = []
    for asked in [at for at, column in enumerate(table.asked) if column.name == text][:1]:
        for verdict in (Agreement.AGREES, Agreement.DIFFERS):
            if such := [at for at in range(len(table.candidates)) if row.verdict(asked, at) is verdict]:
                agreeing = [sum(each.verdict(asked, at) is Agreement.AGREES for each in table.rows) for at in such]
                leading.append(such[int(np.argmax(agreeing))])
    return [table.candidates[at] for at in (*leading, *(row.standing_out or ())[:1])]


def _in_turn(case: Case, table: HabitTable, row: HabitRow) -> Iterator[Quote]:
    """A questioned text, the candidates, then the other texts; and so on through their variants.

    The questioned texts are left out for as long as the table leaves them out.
    """
    if row.problem:
        return
    texts = survey_of(case).texts
    hits = hits_of(case, row.variable)
    hits = hits.where(~texts.borrowed[hits.starts] & (hits.ends > hits.starts))
    owners, material = texts.owners[hits.messages], texts.material
    names = [writer.name for writer in material.writers] + [text.name for text in material.questioned]
    having = np.unique(owners).tolist()
    candidates = [at for at in having if at < texts.writers and names[at] in table.candidates]
    questioned = [at for at in having if at >= texts.writers and table.asked]
    leading = _contrasted(table, row, names[questioned[0]] if questioned else None)
    candidates.sort(key=lambda at: [*leading, names[at]].index(names[at]))

    def firsts(owner: int) -> Sequence[int]:
        own = np.flatnonzero(owners == owner)
        _, first, counts = np.unique(hits.variants[own], return_index=True, return_counts=True)
        return list(own[first[np.argsort(-counts, kind="stable")]].tolist())

    order = [*questioned[:1], *candidates[:2], *questioned[1:], *candidates[2:]]
    for at in chain.from_iterable(zip_longest(*map(firsts, order[:50]))):
        if at is not None:
            message = int(hits.messages[at])
            origin = int(texts.breaks[message]) + 1
            start, end = int(hits.starts[at]) - origin, int(hits.ends[at]) - origin
            yield Quote(names[owners[at]], texts.messages[message], max(start, 0), end)
