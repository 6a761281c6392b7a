"""A schedule of messages in the tables of a Word or OpenDocument text."""

import re
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from chatbio.importers.formats import office, table
from chatbio.importers.formats.apps.guessing import is_name, take_turns
from chatbio.importers.formats.columns import find_columns
from chatbio.importers.formats.grids import SheetCells
from chatbio.importers.records import Reason, Span
from chatbio.importers.source import Source
from chatbio.importers.spans import exclude
from chatbio.importers.times import CLOCK, DATE

_is_time = re.compile(rf"\W?(?:\w{{3,9}},? )?(?:{DATE}|{CLOCK})").match
_Table = list[list[str]]
_FOUND = WeakKeyDictionary[Source, tuple[list[_Table], list[str]]]()  # so that a document is not parsed twice
_LONGEST_PREAMBLE = 600  # characters of title, source and declaration around a schedule


def recognise(source: Source) -> bool:
    """The document is its schedule, unless it has much to say besides."""
    schedules, prose = _FOUND[source] = _contents(source)
    tabled = sum(len(cell) for rows in schedules for row in rows for cell in row)
    return bool(schedules) and len("".join(prose)) < max(_LONGEST_PREAMBLE, tabled / 2)


def read(source: Source) -> None:
    schedules, prose = _FOUND.get(source) or _contents(source, any_table=True)
    if not schedules:
        raise source.refusal("is no Word or OpenDocument text with a table.")
    for number, paragraph in enumerate(prose, 1):
        source.leave_out(paragraph, f"paragraph {number}", Reason.NOTICE)
    # A schedule that runs over several pages or days is often several tables, not all with the header.
    alike: dict[tuple[str, ...], list[Sequence[object]]] = {}
    header: tuple[str, ...] = ()
    for rows in schedules:
        header = _header(rows) or (header if len(header) == len(rows[-1]) else ("",) * len(rows[-1]))
        alike.setdefault(header, []).extend(rows)
    for number, joined in enumerate(alike.values(), 1):
        grid = SheetCells(f"table {number}" if len(alike) > 1 else "", joined)
        table.read(source, grids=[grid])


def exclude_schedules(source: Source) -> None:
    """Messages that a statement or report sets out in a table are not its writer's words."""
    schedules, _ = _FOUND.get(source) or _contents(source)
    for record in source.reading.records[:1] if schedules else ():
        spans = list(record.spans)
        for rows in schedules:
            text = "\n".join(cell for row in rows for cell in row).strip()
            if (start := record.text.find(text)) >= 0:
                spans.append(Span(start, start + len(text), Reason.QUOTE))
        exclude(record, spans)
        source.warn(
            "A table of messages is no part of this document's own words: see that it is excluded. "
            'To read the messages instead, choose the format "document-table".'
        )


def _contents(source: Source, any_table: bool = False) -> tuple[list[_Table], list[str]]:
    """The tables that hold messages, and the other paragraphs."""
    body = office.body_with_tables(source)
    schedules: list[_Table] = []
    prose: list[str] = []
    tables = {id(element): office.table_rows(element) for element in body or () if office.is_table(element)}
    any_table = any_table and not any(map(_holds_messages, tables.values()))
    for element in body or ():
        rows = tables.get(id(element))
        goes_on = rows and schedules and len(rows[-1]) == len(schedules[-1][-1]) and any(map(_is_time, rows[-1]))
        if rows and (any_table or goes_on or _holds_messages(rows)):
            schedules.append(rows)
        else:
            prose += filter(str.strip, office.paragraphs([element]))
    return schedules, prose


def _header(rows: _Table) -> tuple[str, ...]:
    return next((tuple(row) for row in rows[:3] if len(found := find_columns(row)) > 1 and "text" in found), ())


def _holds_messages(rows: _Table) -> bool:
    """By its headings, or because names take turns beside times."""
    headings = find_columns(_header(rows)).keys()
    if headings & {"sender", "account", "party", "direction"} and headings & {"time", "date"}:
        return len(rows) > 1
    dated = 2 * sum(any(map(_is_time, row)) for row in rows) > len(rows)
    full = [row for row in rows if len(row) == len(rows[-1])]
    named = ([cell.strip() for cell in column] for column in zip(*full, strict=True))
    return bool(dated or headings) and any(
        sum(map(is_name, names)) >= len(names) - 1 and not any(map(_is_time, names)) and take_turns(names)
        for names in named
    )
