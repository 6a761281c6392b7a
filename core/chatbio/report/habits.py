"""The table of habits as blocks, for a report or as a document of its own."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from chatbio.habits import wording
from chatbio.habits.table import HabitRow, HabitTable
from chatbio.report.blocks import (
    Block,
    Content,
    Document,
    Emphasis,
    Grid,
    GridColumn,
    Heading,
    Paragraph,
    Piece,
    TextLine,
    marked,
)
from chatbio.text.arrays import slices

HABITS_TITLE = "Table of habits"
_ROOMY = 6  # columns, up to which names and counts are given in full
_ACROSS = 10  # columns of counts that fit a page
_BESIDE = 3  # candidates, up to which their columns stand again beside each group of questioned ones
_MOST_ASKED = 70  # columns
_KEY = (
    "Each cell says how often the variant was chosen, out of all the places where that choice arose; a dash means that "
    "it never arose. Bold marks a variant that a writer uses consistently, or that a questioned text has."
)


def habit_grids(table: HabitTable, asked: Sequence[int] | None = None) -> Iterator[Grid]:
    """The counts, in as many tables as their columns need. `asked` chooses among the questioned columns."""
    key, texts = _key(table), _printed(table) if asked is None else asked
    if asked is None and len(table.asked) > _MOST_ASKED:
        key += f" Only the first {_MOST_ASKED} questioned columns are printed."
    parts = _page_wide(range(len(table.candidates)), texts, _ACROSS - bool(table.reference))
    for number, (some, shown) in enumerate(parts):
        called = wording.short_names(table.candidates) if _is_crowded(some, shown) else table.candidates
        names = [*(called[at] for at in some), *["Reference"] * bool(table.reference and some)]
        names += [table.asked[at].name for at in shown]
        columns = GridColumn("Variant"), *(GridColumn(name, numeric=True) for name in names)
        lines = [line for row, member in _in_order(table) for line in _lines(table, row, member, some, shown)]
        note = key if number == len(parts) - 1 else ""
        title = f"Variants by writer{' and questioned text' * bool(texts)}{', continued' * bool(number)}"
        yield Grid(title, columns, tuple(lines), note)


def _page_wide(writers: Sequence[int], texts: Sequence[int], room: int) -> list[tuple[Sequence[int], Sequence[int]]]:
    """The writers' and the texts' columns of each table."""
    if len(writers) + len(texts) <= room:
        return [(writers, texts)]
    if len(writers) <= _BESIDE:
        return [(writers, texts[part]) for part in slices(len(texts), room - len(writers))]
    return [
        *((writers[part], ()) for part in slices(len(writers), room)),
        *(((), texts[part]) for part in slices(len(texts), room)),
    ]


def _is_crowded(writers: Sequence[int], texts: Sequence[int]) -> bool:
    return len(writers) + len(texts) > _ROOMY


def habits_of_texts(table: HabitTable, asked: Sequence[int], quoting: bool = True) -> Grid:
    rows = tuple((_asked(table, at, quoting), tuple(wording.overview(table, at))) for at in asked)
    return Grid("What each questioned text has", (GridColumn("Text"), GridColumn("Habits")), rows)


def variables_in_words(table: HabitTable, asked: Sequence[int] | None = None) -> Grid:
    cells: list[Content] = [(_title(row, member), *in_words(table, row, asked)) for row, member in _in_order(table)]
    return Grid(
        "The variables in words", (GridColumn(""),), tuple((cell,) for cell in cells), wording.reservations(table)
    )


def in_words(table: HabitTable, row: HabitRow, asked: Sequence[int] | None = None) -> list[str]:
    """What the known texts show, and then each questioned text that has the variable."""
    texts = _printed(table) if asked is None else asked
    having = [at for at in texts if table.asked[at].whole and row.asked.written[at].any()]
    known = " ".join(filter(None, [*wording.about_known(table, row), row.variable.note]))
    return [known, *(wording.about_text(table, row, at) for at in having)]


def habit_document(
    table: HabitTable, examiner: str, reference: str, date: datetime, status: str, paper: str
) -> Document:
    opening = Heading(HABITS_TITLE, 1), Paragraph("", f"{wording.provenance(table)} {wording.CAUTION}", leads=True)
    texts = [habits_of_texts(table, _printed(table))] * bool(table.asked)
    blocks: tuple[Block, ...] = (*opening, *habit_grids(table), *texts, variables_in_words(table))
    return Document(HABITS_TITLE, examiner, date, reference, status, paper, blocks)


def _printed(table: HabitTable) -> Sequence[int]:
    return range(min(len(table.asked), _MOST_ASKED))


def _key(table: HabitTable) -> str:
    """Of the signs that the table has."""
    signs = {
        "* Distinctive: it tells the writers apart.": any(row.distinctive for row in table.rows),
        "† A keyboard or autocorrect can decide it.": any(row.variable.keyboard for row in table.rows),
        "↳ One case of the habit above it, and no further evidence.": any(member for _, member in _in_order(table)),
        "Reference: how many reference writers prefer the variant, out of those who had the choice.": table.reference,
    }
    return " ".join([_KEY, *(sign for sign, used in signs.items() if used)])


def _in_order(table: HabitTable) -> Iterator[tuple[HabitRow, bool]]:
    for row, members in table.grouped():
        yield row, False
        yield from ((member, True) for member in members)


def _title(row: HabitRow, member: bool) -> TextLine:
    signs = " *" * row.distinctive + " †" * row.variable.keyboard
    return TextLine(
        (Piece("↳ " * member + row.variable.name, Emphasis.PLAIN if member else Emphasis.STRONG), Piece(signs))
    )


def _asked(table: HabitTable, at: int, quoting: bool) -> Content:
    asked = table.asked[at]
    name = marked(asked.name, Emphasis.STRONG)
    return (name, TextLine((Piece(asked.excerpt),), verbatim=True)) if asked.excerpt and quoting else name


def _lines(
    table: HabitTable, row: HabitRow, member: bool, writers: Sequence[int], asked: Sequence[int]
) -> Iterator[tuple[Content, ...]]:
    def unbroken(count: str) -> str:
        return count.replace(" of ", "/" if _is_crowded(writers, asked) else "\u00a0of\u00a0")

    def cell(counts: Sequence[int], at: int, strong: bool) -> TextLine:
        mark = Emphasis.STRONG if strong else Emphasis.PLAIN if counts[at] else Emphasis.MUTED
        return marked(unbroken(wording.out_of(counts, at)), mark)

    yield (_title(row, member),)
    for at in row.occurring:
        cells = [cell(row.known.written[writer].tolist(), at, row.usual[writer] == at) for writer in writers]
        cells += [marked(unbroken(wording.base_rate(row, at)), Emphasis.PLAIN)] * bool(table.reference and writers)
        cells += [cell(row.asked.written[text].tolist(), at, at in wording.variants_had(row, text)) for text in asked]
        yield row.variable.variants[at].name, *cells
