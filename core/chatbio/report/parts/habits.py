"""The table of habits: in the body as far as it fits, with examples, and whole in an annex."""

from dataclasses import replace

from chatbio.habits import wording
from chatbio.habits.table import HabitRow, HabitTable
from chatbio.report.blocks import Grid
from chatbio.report.draft import ReportDraft
from chatbio.report.habits import habit_grids, habits_of_texts, variables_in_words
from chatbio.report.limits import MOST_TEXTS_IN_BODY
from chatbio.report.parts import own, quoting

_MOST_LINES = 44  # of the table in the body, which is about a page
_MOST_CANDIDATES, _MOST_CANDIDATES_ANNEXED = 8, 40  # whose counts the body and the annex print
_MOST_IN_WORDS = 6
_MOST_ANNEXED = 20  # columns, beyond which single messages get none


def habits(draft: ReportDraft) -> None:
    if draft.options.habits and draft.dossier.habits:
        _table(draft, draft.dossier.habits)
    own.write(draft, "habits")


def _table(draft: ReportDraft, table: HabitTable) -> None:
    annexed = "the whole table, and each variable" if _has_annexed_grid(table) else "each variable"
    said = (
        "A variable is a choice that a writer makes again and again, such as how to spell a word; its variants are the "
        f"ways to make it. {wording.provenance(table)} {wording.CAUTION} {draft.where('variables')} has {annexed} in "
        "words."
    )
    if draft.dossier.analyses[0].record.stale:
        said += " It counts the material as it now stands, which has changed since the run."
    draft.say(said)
    short, texts = _most_telling(table), _columns(table)
    if len(table.candidates) <= _MOST_CANDIDATES:
        for grid in habit_grids(short, texts):
            _show(draft, grid)
    else:
        _show(draft, variables_in_words(replace(short, rows=short.rows[:_MOST_IN_WORDS]), ()))
    if texts:
        _show(draft, habits_of_texts(table, texts, quoting=False))
    if examples := draft.dossier.examples:
        quoting.quotations(draft, examples)


def annex(draft: ReportDraft) -> None:
    if table := draft.dossier.habits:
        if _has_annexed_grid(table):
            for grid in habit_grids(table, _columns(table, _MOST_ANNEXED) or None):
                _show(draft, grid)
        _show(draft, variables_in_words(table, _columns(table, _MOST_ANNEXED)))


def _show(draft: ReportDraft, grid: Grid) -> None:
    draft.table(grid.caption, grid.columns, grid.rows, grid.note, whole=True)


def _columns(table: HabitTable, most: int = MOST_TEXTS_IN_BODY) -> list[int]:
    """Each questioned text and each of their messages, if they are few; or the texts alone; or none."""
    every = list(range(len(table.asked)))
    choices = every, [at for at in every if table.asked[at].whole]
    return next((chosen for chosen in choices if len(chosen) <= most), [])


def _most_telling(table: HabitTable) -> HabitTable:
    rows: list[HabitRow] = []
    lines = 0
    for row, members in table.grouped():
        lines += sum(1 + len(each.occurring) for each in (row, *members))
        if lines > _MOST_LINES and rows:
            break
        rows += [row, *members]
    return replace(table, rows=tuple(rows))


def _has_annexed_grid(table: HabitTable) -> bool:
    return _is_cut(table) and len(table.candidates) <= _MOST_CANDIDATES_ANNEXED


def _is_cut(table: HabitTable) -> bool:
    many = len(table.candidates) > _MOST_CANDIDATES
    fewer = len(_columns(table)) < len(_columns(table, _MOST_ANNEXED) or table.asked)
    return many or fewer or len(_most_telling(table).rows) < len(table.rows)
