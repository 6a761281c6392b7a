"""Finding the sheets, header rows and columns that hold a table's messages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from chatbio.importers.formats.columns import (
    FIELDS,
    ColumnsNeeded,
    find_columns,
    is_secondary,
    is_weak,
    plain_heading,
    rivals_for_text,
)
from chatbio.importers.formats.grids import (
    TITLE_ROWS,
    SheetCells,
    cell_text,
    csv_grid,
    is_workbook,
    workbook_grids,
)
from chatbio.importers.records import SheetPreview
from chatbio.importers.source import Source
from chatbio.importers.times import DATE

_DATE = re.compile(DATE)
_WHO = {"sender", "account", "party"}
_PREVIEW_ROWS = 8
_SAMPLED_ROWS = 200
_WORDS = re.compile(r"[^\W\d]\W? [^\W\d]|[^\x00-\u024f]{3}")


@dataclass(frozen=True)
class Sheet:
    grid: SheetCells
    start: int  # the first row below the header
    headings: tuple[str, ...]
    columns: dict[str, int]

    @property
    def names_senders(self) -> bool:
        return bool(_WHO & self.columns.keys())

    @property
    def merit(self) -> tuple[bool, bool, int]:
        return "text" in self.columns, self.names_senders, len(self.grid.rows) - self.start

    def heading(self, field: str) -> str:
        return self.headings[self.columns[field]] if field in self.columns else ""


def choose_sheets(source: Source, grids: Sequence[SheetCells] = ()) -> list[Sheet]:
    """The sheet that the analyst named, or else all that hold messages. The column mapper shows the likeliest."""
    grids = grids or (list(workbook_grids(source)) if is_workbook(source) else [csv_grid(source)])
    named, chosen = source.options.sheet, source.options.columns
    wanted = [_find_header(grid, chosen) for grid in grids if named in ("", grid.name) or not grid.name]
    if not wanted:
        names = ", ".join(grid.name for grid in grids)
        raise source.refusal(f'has no sheet "{named}". Its sheets are: {names}.')
    sheet = max(wanted, key=lambda sheet: (not is_secondary(sheet.grid.name), _has(sheet, chosen), sheet.merit))
    rows = sheet.grid.rows[sheet.start : sheet.start + _PREVIEW_ROWS]
    source.reading.table = SheetPreview(
        tuple(grid.name for grid in grids if grid.name),
        sheet.grid.name,
        sheet.headings,
        {field: sheet.heading(field) for field in FIELDS if field in sheet.columns},
        tuple((row,) if isinstance(row, str) else tuple(map(cell_text, row)) for row in rows),
    )
    _check_columns(source, sheet, source.reading.table)
    return [each for other in wanted if (each := sheet if other is sheet else _further(source, other))]


def _further(source: Source, sheet: Sheet) -> Sheet | None:
    """Another sheet of the workbook, if it holds messages. The analyst's columns apply where it has them."""
    chosen = source.options.columns if _has(sheet, source.options.columns) else {}
    sheet = sheet if chosen else _find_header(sheet.grid, {})
    dated = not sheet.columns.keys().isdisjoint(("time", "date"))
    # A list of contacts has names and comments too.
    listing = is_weak(sheet.heading("text")) or (plain_heading(sheet.heading("sender")) == "name" and not dated)
    if not all(sheet.merit) or (listing and not chosen):
        return None
    cause = "is no original, to judge by its name" if is_secondary(sheet.grid.name) else _doubt(sheet, chosen)
    if not cause:
        return sheet
    source.warn(f'The sheet "{sheet.grid.name}" {cause}. To read it, import the workbook again with that sheet chosen.')
    source.leave_out("", f"sheet {sheet.grid.name}")
    return None


def _has(sheet: Sheet, chosen: dict[str, str]) -> bool:
    return all(field in sheet.columns for field, heading in chosen.items() if heading)


def _find_header(grid: SheetCells, chosen: dict[str, str]) -> Sheet:
    rows = [[] if isinstance(row, str) else [cell_text(c).strip() for c in row] for row in grid.rows[:TITLE_ROWS]]
    named = {heading.casefold() for heading in chosen.values() if heading}

    def merit(row: list[str]) -> tuple[int, bool, int, int]:
        found, filled = find_columns(row), sum(map(bool, row))
        known = len(found) if len(found) > 1 else 0
        return len(named & {cell.casefold() for cell in row}), "text" in found and filled > 1, known, filled

    header = max(rows, key=merit, default=[])
    start = rows.index(header) + 1 if rows else 0
    if not any(merit(header)[:3]) and any(_DATE.search(cell) or cell.isdecimal() for cell in header):
        start, header = 0, [""] * max(map(len, rows))  # the table has no header
    headings = tuple(_distinct_heading(header, at) for at in range(len(header)))
    return Sheet(grid, start, headings, _columns(header, headings, chosen))


def _distinct_heading(header: list[str], at: int) -> str:
    if not header[at]:
        return f"column {at + 1}"
    return f"{header[at]} (column {at + 1})" if header[at] in header[:at] else header[at]


def _columns(header: list[str], headings: tuple[str, ...], chosen: dict[str, str]) -> dict[str, int]:
    """The place of each field: as the analyst chose it, or else as its heading shows."""
    positions = {heading.casefold(): at for at, heading in enumerate(headings)}
    mapped = {field: positions[name.casefold()] for field, name in chosen.items() if name.casefold() in positions}
    found = {f: at for f, at in find_columns(header).items() if f not in chosen and at not in mapped.values()}
    if "party" in found and "sender" in found and plain_heading(header[found["sender"]]) == "name":
        del found["sender"]  # the other person's name, whoever wrote
    return found | mapped


def _check_columns(source: Source, sheet: Sheet, table: SheetPreview) -> None:
    chosen = source.options.columns
    if not sheet.headings:
        raise source.refusal("has no rows.")
    if unknown := [field for field in chosen if field not in FIELDS]:
        raise source.refusal(f'cannot have a column for "{unknown[0]}". The fields are: {", ".join(FIELDS)}.')
    if cause := _doubt(sheet, chosen):
        # Until the analyst has chosen, the mapper must not show a guess as the choice.
        if "text" not in chosen and "text" in sheet.columns and _rivals(sheet):
            table = replace(
                table, columns={field: heading for field, heading in table.columns.items() if field != "text"}
            )
        raise ColumnsNeeded(f"{source.name} {cause}. Choose the columns from: {', '.join(sheet.headings)}.", table)


def _doubt(sheet: Sheet, chosen: dict[str, str]) -> str:
    """Why the analyst must be asked about the columns, if they must."""
    columns = sheet.columns
    unexplained = [at for at in range(len(sheet.headings)) if at not in columns.values() and any(_opening(sheet, at))]
    if missing := [heading for field, heading in chosen.items() if heading and field not in columns]:
        return f'has no column "{missing[0]}"'
    if "text" not in columns:
        return "has no column that is plainly the text of the messages"
    if "text" not in chosen and (rivals := _rivals(sheet)):
        return (
            f'has two columns that could be the words as they were typed, "{sheet.heading("text")}" and "{rivals[0]}"'
        )
    if (
        not sheet.names_senders
        and "sender" not in chosen
        and (unexplained or columns.keys() & {"direction", "addressee"})
    ):
        return "has no column that is plainly the sender"
    party = sheet.heading("party")
    if _WHO & columns.keys() == {"party"} and "direction" not in columns and "parties" not in party.lower():
        return f'does not say whether "{party}" sent or received each message'
    return ""


def _rivals(sheet: Sheet) -> list[str]:
    """The other columns that hold words, under a heading that may as well mean the original."""
    heading, texts = sheet.heading("text"), _opening(sheet, sheet.columns["text"])
    rivals = []
    for at, other in enumerate(sheet.headings):
        cells = _opening(sheet, at) if at not in sheet.columns.values() else []
        differing = [cell for cell, text in zip(cells, texts, strict=False) if cell.strip() and cell != text]
        # Not a number, a code or a kind of message, which comes back in row after row.
        worded = any(_WORDS.search(cell) for cell in differing) and 2 * len(set(differing)) > len(differing)
        if worded and rivals_for_text(other, heading):
            rivals.append(other)
    return rivals


def _opening(sheet: Sheet, column: int) -> list[str]:
    rows = sheet.grid.rows[sheet.start : sheet.start + _SAMPLED_ROWS]
    return [cell_text(row[column]) if column < len(row) and not isinstance(row, str) else "" for row in rows]
