"""Messages in rows: CSV, TSV and workbooks, among them the reports of Cellebrite and Magnet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from chatbio.importers.formats.columns import FIELDS, ColumnsNeeded, find_columns, plain_heading, questioned_sender
from chatbio.importers.formats.grids import (
    TITLE_ROWS,
    Grid,
    cell_text,
    csv_grid,
    csv_opening,
    is_workbook,
    workbook_grids,
)
from chatbio.importers.formats.mail.message import is_forward, thread_of
from chatbio.importers.formats.mail.quoting import unauthored
from chatbio.importers.phrases import phrases
from chatbio.importers.records import EMAIL, Reason, Record, Table
from chatbio.importers.senders import OWNER, Senders
from chatbio.importers.source import Source, unix_lines
from chatbio.importers.spans import exclude
from chatbio.importers.times import DATE, set_times
from chatbio.text.plural import listed

_DATE = re.compile(DATE)
_PARTY = re.compile(r"^(From|To): *(.*)", re.MULTILINE)
_WHO = {"sender", "account", "party"}
_PREVIEW_ROWS = 8


@dataclass(frozen=True)
class _Sheet:
    grid: Grid
    start: int  # the first row below the header
    headings: tuple[str, ...]
    columns: dict[str, int]

    @property
    def merit(self) -> tuple[bool, bool, int]:
        return "text" in self.columns, bool(_WHO & self.columns.keys()), len(self.grid.rows) - self.start

    def heading(self, field: str) -> str:
        return self.headings[self.columns[field]] if field in self.columns else ""


def recognise(source: Source) -> bool:
    if is_workbook(source) or (source.path.suffix.lower() in (".csv", ".tsv") and bool(source.head)):
        return True
    _, rows = csv_opening(source.head[:2_000])
    for row, below in pairwise(rows):
        columns = find_columns(row) if len(row) > 1 else {}
        if "text" in columns and len(columns) > 1 and len(below) >= len(row):
            return True
    return False


def read(source: Source, service: str = "") -> None:
    """`service` names the app whose accounts the rows hold, where the layout shows it."""
    grids = list(workbook_grids(source)) if is_workbook(source) else [csv_grid(source)]
    sheets = [_find_header(grid, source.options.columns) for grid in grids]
    wanted = [sheet for sheet in sheets if source.options.sheet in ("", sheet.grid.name) or not sheet.grid.name]
    if not wanted:
        names = ", ".join(grid.name for grid in grids)
        raise source.refusal(f'has no sheet "{source.options.sheet}". Its sheets are: {names}.')
    sheet = max(wanted, key=lambda sheet: sheet.merit)
    rows = sheet.grid.rows[sheet.start : sheet.start + _PREVIEW_ROWS]
    source.reading.table = Table(
        tuple(grid.name for grid in grids if grid.name),
        sheet.grid.name,
        sheet.headings,
        {field: sheet.heading(field) for field in FIELDS if field in sheet.columns},
        tuple((row,) if isinstance(row, str) else tuple(map(cell_text, row)) for row in rows),
    )
    _check_columns(source, sheet, source.reading.table)
    if others := [other.grid.name for other in sheets if other is not sheet and all(other.merit)]:
        source.warn(f'Only the sheet "{sheet.grid.name}" was read. Messages also seem to be in: {", ".join(others)}.')
    _read_rows(source, sheet, service or source.name)


def _find_header(grid: Grid, chosen: dict[str, str]) -> _Sheet:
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
    headings = tuple(
        cell if cell and cell not in header[:at] else f"{cell} (column {at + 1})" if cell else f"column {at + 1}"
        for at, cell in enumerate(header)
    )
    positions = {heading.casefold(): at for at, heading in enumerate(headings)}
    mapped = {field: positions[name.casefold()] for field, name in chosen.items() if name.casefold() in positions}
    found = {f: at for f, at in find_columns(header).items() if f not in chosen and at not in mapped.values()}
    if "party" in found and "sender" in found and plain_heading(header[found["sender"]]) == "name":
        del found["sender"]  # the other person's name, whoever wrote
    return _Sheet(grid, start, headings, found | mapped)


def _check_columns(source: Source, sheet: _Sheet, table: Table) -> None:
    chosen, columns = source.options.columns, sheet.columns
    if not sheet.headings:
        raise source.refusal("has no rows.")
    if unknown := [field for field in chosen if field not in FIELDS]:
        raise source.refusal(f'cannot have a column for "{unknown[0]}". The fields are: {", ".join(FIELDS)}.')
    unexplained = [at for at in range(len(sheet.headings)) if at not in columns.values() and _is_used(sheet, at)]
    if missing := [heading for field, heading in chosen.items() if heading and field not in columns]:
        cause = f'has no column "{missing[0]}"'
    elif "text" not in columns:
        cause = "has no column that is plainly the text of the messages"
    elif not _WHO & columns.keys() and "sender" not in chosen and (unexplained or "direction" in columns):
        cause = "has no column that is plainly the sender"
    elif (
        _WHO & columns.keys() == {"party"}
        and "direction" not in columns
        and "parties" not in sheet.heading("party").lower()
    ):
        cause = f'does not say whether "{sheet.heading("party")}" sent or received each message'
    else:
        return
    raise ColumnsNeeded(f"{source.name} {cause}. Choose the columns from: {', '.join(sheet.headings)}.", table)


def _is_used(sheet: _Sheet, column: int) -> bool:
    return any(column < len(row) and row[column] != "" for row in sheet.grid.rows[sheet.start :][:TITLE_ROWS])


def _read_rows(source: Source, sheet: _Sheet, service: str) -> None:
    grid, senders = sheet.grid, Senders()
    place = f"{grid.name}, row" if grid.name else "row"
    header = grid.rows[sheet.start - 1] if sheet.start else None
    merged = _merged_cells(sheet)
    numbered_chats = sheet.heading("thread").endswith("#")
    anonymous = not _WHO & sheet.columns.keys()
    of_mail = {"subject", "copied"} <= sheet.columns.keys()
    if of_mail:
        source.reading.genre = EMAIL
    records: list[Record] = []
    stamps: list[str] = []
    recovered: list[int] = []
    taken: set[str] = set()
    thread = ""
    for index, row in enumerate(source.paced(grid.rows)):
        locator = f"{place} {index + 1}"
        if index == sheet.start - 1 or all(cell == "" for cell in row):
            continue
        cells = _cells(sheet, row)
        if index < sheet.start or row == header or cells is None:
            reason = Reason.NOTICE if index < sheet.start or row == header else Reason.NOT_UNDERSTOOD
            source.leave_out(row if isinstance(row, str) else "\t".join(map(cell_text, row)).strip(), locator, reason)
            continue
        cells |= merged.get(index, {})
        if numbered_chats:  # Cellebrite numbers a chat on its first row only
            thread = f"{source.path.stem}, chat {cells['thread']}" if cells["thread"] else thread
        record = Record(unix_lines(cells["text"]), None, None, locator, thread or cells.get("thread", "").strip())
        label, account = _sender_label(sheet, cells), cells.get("account", "").strip()
        if label and "E+" in account.upper():  # a spreadsheet has rounded it, and may have made two accounts one
            account = ""
        if anonymous:
            record.sender = questioned_sender(cells.get("id", "").strip(), locator, taken)
        elif label or account:
            record.sender = senders.get(label or account, account and f"{service}:{account}")
        record.reason = _reason(record, label, cells)
        if of_mail:
            _as_mail(record, cells["subject"].strip(), label)
        if _is_ticked(cells, "deleted"):
            recovered.append(len(records))
        source.reading.records.append(record)
        records.append(record)
        stamps.append(_stamp(cells.get("date", "").strip(), cells.get("time", "").strip()))
    _mark_recovered(records, stamps, recovered)
    if alike := senders.alike():
        source.warn(f"Some senders differ only in letter case: {listed(alike)}. Merge them if they are one person.")
    set_times(source, records, stamps, f"{sheet.heading('date')} {sheet.heading('time')}")


def _cells(sheet: _Sheet, row: Sequence[object]) -> dict[str, str] | None:
    """A row by field; None if it does not fit the header."""
    if isinstance(row, str):
        return None
    width = len(sheet.headings)
    cells = {field: cell_text(row[at]) if at < len(row) else "" for field, at in sheet.columns.items()}
    if len(row) > width and any(cell_text(cell).strip() for cell in row[width:]):
        if sheet.columns["text"] != width - 1:
            return None
        cells["text"] = sheet.grid.delimiter.join(map(cell_text, row[width - 1 :]))  # typed without quotation marks
    return cells if len(row) > sheet.columns["text"] else None


def _merged_cells(sheet: _Sheet) -> dict[int, dict[str, str]]:
    """What merged cells say of the rows below their first. A text is never repeated."""
    fields = {at: field for field, at in sheet.columns.items() if field != "text"}
    rows, filled = sheet.grid.rows, dict[int, dict[str, str]]()
    for (top, column), (bottom, _) in sheet.grid.merged:
        if column in fields and top >= sheet.start:
            for index in range(top + 1, min(bottom + 1, len(rows))):
                filled.setdefault(index, {})[fields[column]] = cell_text(rows[top][column])
    return filled


def _sender_label(sheet: _Sheet, cells: dict[str, str]) -> str:
    label = cells.get("sender", cells.get("party", "")).strip()
    if label.startswith(("From:", "To:")):
        return dict(_PARTY.findall(label)).get("From", "").strip() or OWNER
    heading = plain_heading(sheet.heading("sender"))
    party = "sender" not in cells or heading in phrases("tables", "party")
    if "direction" not in cells or (label and not party and heading != "name"):
        return label
    outgoing = _is_outgoing(plain_heading(sheet.heading("direction")), cells["direction"].strip().casefold())
    # A code that is not known to mean "received" could give the owner's words to the other party.
    return OWNER if outgoing else "" if outgoing is None and party else label


def _is_outgoing(heading: str, direction: str) -> bool | None:
    if heading.endswith("from me"):
        return direction in ("1", "true", "yes")
    if heading == "type" and direction in ("1", "2"):  # Android's own codes
        return direction == "2"
    if direction in phrases("tables", "outgoing"):
        return True
    return False if direction in phrases("tables", "incoming") else None


def _reason(record: Record, label: str, cells: dict[str, str]) -> Reason | None:
    notes = f"{cells.get('label', '')} {cells.get('direction', '')}".casefold()
    if label.casefold().startswith("system message") or "system" in notes or "notification" in notes:
        return Reason.NOTICE
    if "forwarded" in notes or _is_ticked(cells, "forwarded"):
        return Reason.FORWARD
    return Reason.NOT_UNDERSTOOD if record.sender is None and record.text.strip() else None


def _is_ticked(cells: dict[str, str], field: str) -> bool:
    return field in cells and cells[field].strip().casefold() in phrases("tables", "yes")


def _as_mail(record: Record, subject: str, name: str) -> None:
    """The body of a mail holds its history and signature, in a table as anywhere."""
    record.thread = record.thread or thread_of(subject)
    exclude(record, unauthored(record.text, (), name, is_forward(subject)))


def _stamp(date: str, time: str) -> str:
    if not date or _DATE.search(time) or (len(time.partition(".")[0]) > 4 and time.replace(".", "").isdecimal()):
        return time
    return f"{date.removesuffix('T00:00:00')} {time}".strip()


def _mark_recovered(records: list[Record], stamps: list[str], recovered: list[int]) -> None:
    """A row recovered from deleted data may repeat a live one."""
    if not recovered:
        return
    keys = [(record.sender, record.text, stamp) for record, stamp in zip(records, stamps, strict=True)]
    seen = {keys[index] for index in set(range(len(keys))).difference(recovered)}
    for index in recovered:
        records[index].flag = "recovered"
        if keys[index] in seen:
            records[index].reason = records[index].reason or Reason.DUPLICATE
        seen.add(keys[index])
