"""Messages in rows: CSV, TSV and workbooks, among them the reports of Cellebrite and Magnet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import time, timedelta
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.columns import (
    ColumnsNeeded,
    find_columns,
    genre_label,
    is_from_apple,
    plain_heading,
    questioned_sender,
)
from chatbio.importers.formats.grids import SheetCells, cell_text, csv_opening, is_workbook
from chatbio.importers.formats.mail.quoting import unauthored
from chatbio.importers.formats.mail.subjects import is_forward, once_for_a_thread, set_subject, thread_of
from chatbio.importers.formats.mentions import exclude_mentions
from chatbio.importers.formats.parties import Parties
from chatbio.importers.formats.sheets import Sheet, choose_sheets
from chatbio.importers.formats.tapbacks import is_apple_reaction, mark_reactions
from chatbio.importers.formats.whatsapp_bodies import stock_reason
from chatbio.importers.phrases import phrases
from chatbio.importers.records import CHAT, EMAIL, Reason, Record
from chatbio.importers.senders import clean_label, is_robot
from chatbio.importers.source import Source
from chatbio.importers.spans import exclude
from chatbio.importers.times import DATE, instant, set_times
from chatbio.model import OWNER
from chatbio.text.plural import counted

_DATE = re.compile(DATE)
_WHOLE_STAMP = re.compile(r"\d{7,}(?:[.,]\d+)?|\d{5}[.,]\d+")  # a count of seconds or days, which needs no date
_FRACTION_OF_A_DAY = re.compile(r"0[.,](\d+)")
_LONGEST_USUAL_CHAT = 200  # characters
_HEADER_WITHIN = 2_000  # characters
_ROWS_SAMPLED = 1_000
_MOSTLY = 0.8
_RECOVERED = "recovered"


class _Rows(NamedTuple):
    """The messages of one sheet, each with its date and time as written."""

    sheet: Sheet
    records: list[Record]
    stamps: list[str]


def recognise(source: Source) -> bool:
    if is_workbook(source) or (source.path.suffix.lower() in (".csv", ".tsv") and bool(source.head)):
        return True
    _, rows = csv_opening(source.head[:_HEADER_WITHIN])
    for row, below in pairwise(rows):
        columns = find_columns(row) if len(row) > 1 else {}
        if "text" in columns and len(columns) > 1 and len(below) >= len(row):
            return True
    return False


def read(source: Source, service: str = "", grids: Sequence[SheetCells] = ()) -> None:
    """`service` names the app whose accounts the rows hold, where the layout shows it."""
    sheets, parties = choose_sheets(source, grids), Parties(source, service or source.name)
    taken: set[str] = set()
    start, tables = len(source.reading.records), [_read_rows(source, sheet, parties, taken) for sheet in sheets]
    _set_times(source, tables)
    parties.settle()
    for rows in tables:
        _mark_recovered(rows)
    records = [record for rows in tables for record in rows.records]
    mark_reactions(records)
    for record in records:
        exclude_mentions(record)
    if nameless := sum(record.reason is Reason.NOT_UNDERSTOOD for record in records):
        source.warn(f"No sender is given for {counted(nameless, 'row')}. Restore any that you want to question.")
    _set_genres(source, tables)
    if len(tables) > 1:
        _compare_sheets(source, tables)
        if all(record.time for record in records):
            source.reading.records[start:] = sorted(source.reading.records[start:], key=instant)


def _read_rows(source: Source, sheet: Sheet, parties: Parties, taken: set[str]) -> _Rows:
    grid, rows = sheet.grid, _Rows(sheet, [], [])
    place = f"{grid.name}, row" if grid.name else "row"
    header = grid.rows[sheet.start - 1] if sheet.start else None
    merged, of_mail, names_senders = _merged_cells(sheet), _is_mail(source, sheet), sheet.names_senders
    numbered_chats = sheet.heading("thread").endswith("#")
    headings = sheet.heading("sender"), sheet.heading("direction")
    thread = ""
    for index, row in enumerate(source.drained(grid.rows)):
        locator = f"{place} {index + 1}"
        if index == sheet.start - 1 or _is_blank(row):
            continue
        cells = _cells(sheet, row)
        is_heading = index < sheet.start or row == header
        if is_heading or cells is None:
            reason = Reason.NOTICE if is_heading else Reason.NOT_UNDERSTOOD
            source.leave_out(row if isinstance(row, str) else "\t".join(map(cell_text, row)).strip(), locator, reason)
            continue
        cells |= merged.get(index, {})
        if numbered_chats:  # Cellebrite numbers a chat on its first row only
            thread = f"{source.path.stem}, chat {cells['thread']}" if cells["thread"] else thread
        record = _record(cells, locator, thread)
        label = parties.add(record, cells, *headings) if names_senders else ""
        if not names_senders or (not label and _is_named_text(cells)):
            record.sender = questioned_sender(cells.get("id", "").strip(), locator, taken)
        record.reason = _reason(record, label, cells)
        if of_mail:
            _as_mail(record, cells["subject"].strip(), label)
        source.reading.records.append(record)
        rows.records.append(record)
        rows.stamps.append(_stamp(cells.get("date", "").strip(), cells.get("time", "").strip()))
    return rows


def _is_blank(row: Sequence[object]) -> bool:
    return all(cell == "" or (type(cell) is str and cell.isspace()) for cell in row)


def _record(cells: dict[str, str], locator: str, thread: str) -> Record:
    """Without its sender and time, which only the whole table settles."""
    record = Record(unix_lines(cells["text"]), None, None, locator, thread or cells.get("thread", "").strip())
    if "genre" in cells or "addressee" in cells:
        record.genre = genre_label(cells.get("genre", ""))
        record.addressee = ", ".join(map(clean_label, cells.get("addressee", "").strip().splitlines()))
    if _is_ticked(cells, "deleted"):
        record.flag = _RECOVERED
    return record


def _set_times(source: Source, tables: list[_Rows]) -> None:
    """Sheets whose headings state no order or zone of their own settle day and month together."""
    alike = defaultdict(list)
    for rows in tables:
        heading = f"{rows.sheet.heading('date')} {rows.sheet.heading('time')}"
        alike[heading if re.search(r"(?i)UTC|GMT|[dmy][./-][dmy]", heading) else ""].append(rows)
    ambiguous = False
    for heading, group in alike.items():
        records, stamps = [r for rows in group for r in rows.records], [s for rows in group for s in rows.stamps]
        set_times(source, records, stamps, heading, any(is_from_apple(rows.sheet.headings) for rows in group))
        ambiguous |= source.reading.date_order == "ambiguous"
    if ambiguous:
        source.reading.date_order = "ambiguous"


def _is_mail(source: Source, sheet: Sheet) -> bool:
    named = "mail" in (sheet.grid.name or source.path.stem).casefold()
    return "subject" in sheet.columns and ("copied" in sheet.columns or named)


def _set_genres(source: Source, tables: list[_Rows]) -> None:
    genres = [EMAIL if _is_mail(source, rows.sheet) else CHAT if _is_chat(source, rows) else "" for rows in tables]
    source.reading.genre = source.reading.genre or (
        CHAT if CHAT in genres else genres[0] if len({*genres}) == 1 else ""
    )
    for rows, genre in zip(tables, genres, strict=True):
        if genre == EMAIL:
            once_for_a_thread(rows.records)
        for record in rows.records if genre != source.reading.genre else ():
            record.genre = record.genre or genre


def _is_chat(source: Source, rows: _Rows) -> bool:
    """Short texts, in a table that is called a chat, or that tells how they were sent."""
    sheet, lengths = rows.sheet, [len(record.text) for record in rows.records[:_ROWS_SAMPLED]]
    if not sheet.names_senders or not lengths or median(lengths) > _LONGEST_USUAL_CHAT:
        return False
    called = plain_heading(f"{source.path.stem} {sheet.grid.name} {sheet.heading('text')}").split()
    return (
        not phrases("tables", "chat").isdisjoint(called)
        or not sheet.columns.keys().isdisjoint(("party", "direction", "addressee"))
        or any(record.time and record.time.time() != time() for record in rows.records[:_ROWS_SAMPLED])
    )


def _compare_sheets(source: Source, tables: list[_Rows]) -> None:
    """A report may list a message on two sheets. If two give other words for the same messages, one is no original."""
    seen: dict[object, tuple[str, set[str]]] = {}
    for rows in tables:
        dated = [(record, (record.sender, record.time)) for record in rows.records if record.time and not record.reason]
        met = [(record, *seen[key]) for record, key in dated if key in seen]
        reworded = [name for record, name, texts in met if record.text not in texts]
        if len(reworded) > _MOSTLY * len(dated) and source.reading.table:
            raise ColumnsNeeded(
                f'{source.name} gives other words for the same messages in the sheets "{reworded[0]}" and '
                f'"{rows.sheet.grid.name}". Choose the sheet with the original (--sheet).',
                source.reading.table,
            )
        for record, _, texts in met:
            record.reason = Reason.DUPLICATE if record.text in texts else None
        for record, key in dated:
            seen.setdefault(key, (rows.sheet.grid.name, set()))[1].add(record.text)


def _cells(sheet: Sheet, row: Sequence[object]) -> dict[str, str] | None:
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


def _is_named_text(cells: dict[str, str]) -> bool:
    """A row that the analyst has given a name such as Q1. A phone's report numbers its rows, and tells directions."""
    return any(map(str.isalpha, cells.get("id", ""))) and cells.keys().isdisjoint(("direction", "party", "account"))


def _merged_cells(sheet: Sheet) -> dict[int, dict[str, str]]:
    """What merged cells say of the rows below their first. A text is never repeated."""
    fields = {at: field for field, at in sheet.columns.items() if field != "text"}
    rows, filled = sheet.grid.rows, dict[int, dict[str, str]]()
    for (top, column), (bottom, _) in sheet.grid.merged:
        if column in fields and top >= sheet.start:
            for index in range(top + 1, min(bottom + 1, len(rows))):
                filled.setdefault(index, {})[fields[column]] = cell_text(rows[top][column])
    return filled


def _reason(record: Record, label: str, cells: dict[str, str]) -> Reason | None:
    notes = f"{cells.get('label', '')} {cells.get('direction', '')}".casefold()
    if label.casefold().startswith("system message") or "system" in notes or "notification" in notes:
        return Reason.NOTICE
    if is_robot(label) or is_robot(cells.get("account", "") if label != OWNER else ""):
        return Reason.AUTOMATED
    if "forwarded" in notes or _is_ticked(cells, "forwarded"):
        return Reason.FORWARD
    if "reaction" in notes or "tapback" in notes or is_apple_reaction(cells.get("reaction", "")):
        return Reason.REACTION
    if not label and record.sender is None and record.text.strip():
        return Reason.NOT_UNDERSTOOD
    return stock_reason(record.text)  # many a table was made from a WhatsApp chat


def _is_ticked(cells: dict[str, str], field: str) -> bool:
    return field in cells and cells[field].strip().casefold() in phrases("tables", "yes")


def _as_mail(record: Record, subject: str, name: str) -> None:
    """The body of a mail holds its history and signature, in a table as anywhere."""
    record.thread = record.thread or thread_of(subject)
    exclude(record, unauthored(record.text, (), name, is_forward(subject)))
    set_subject(record, subject)


def _stamp(date: str, clock: str) -> str:
    if not date or _DATE.search(clock) or _WHOLE_STAMP.fullmatch(clock):
        return clock
    if len(clock) > len("0.30") and (fraction := _FRACTION_OF_A_DAY.fullmatch(clock)):
        clock = str(timedelta(seconds=round(float(f"0.{fraction[1]}") * timedelta(days=1).total_seconds())))
    elif clock.isdecimal():  # a spreadsheet drops the noughts from 0005
        clock = clock.zfill(len("hhmm" if len(clock) <= len("hhmm") else "hhmmss"))
    return f"{date.removesuffix('T00:00:00')} {clock}".strip()


def _mark_recovered(rows: _Rows) -> None:
    """A row recovered from deleted data may repeat a live one."""
    if not any(record.flag == _RECOVERED for record in rows.records):
        return
    keyed = [(record, (record.sender, record.text, at)) for record, at in zip(rows.records, rows.stamps, strict=True)]
    seen = {key for record, key in keyed if record.flag != _RECOVERED}
    for record, key in keyed:
        if record.flag == _RECOVERED and key in seen:
            record.reason = record.reason or Reason.DUPLICATE
        seen.add(key)
