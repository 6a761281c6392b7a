"""The cells of CSV files and workbooks, all as strings."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from chatbio.importers import limits
from chatbio.importers.archives import Archive
from chatbio.importers.formats.columns import find_columns
from chatbio.importers.source import Source, in_blocks

TITLE_ROWS = 40  # how far down a header is looked for
_DELIMITERS = ",;\t|"
_SAMPLED_LINES = 5_000
_DIGITS = re.compile(r"\d+")
_QUOTED_CELL = re.compile(r'"[^"]*"')
_XLS_STREAM = "Workbook".encode("utf-16-le")
_FAR_CELL = re.compile(rb'<c r="([A-Z]{3})\d+"[^>/]*>')
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"

csv.field_size_limit(limits.FILE_BYTES)
_WIDE = 4  # columns: typed lines seldom all have so many by chance


class SheetCells(NamedTuple):
    name: str
    rows: list[Sequence[object]]  # a row that could not be split is one string
    merged: Sequence[tuple[tuple[int, int], tuple[int, int]]] = ()
    delimiter: str = ""


def is_workbook(source: Source) -> bool:
    if archive := source.archive:
        sheets = "xl/workbook.xml" in archive or "xl/workbook.bin" in archive
        return sheets or ("mimetype" in archive and b"spreadsheet" in archive.read("mimetype"))
    return source.data.startswith(OLE_SIGNATURE) and _XLS_STREAM in source.data and source.path.suffix.lower() != ".doc"


def cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.isoformat() if isinstance(cell, datetime) else str(cell)


def csv_opening(head: str) -> tuple[str, list[list[str]]]:
    """The delimiter that shows the most known headings, or else the most columns, and the first rows."""

    def opening(delimiter: str) -> list[list[str]]:
        reader = csv.reader(io.StringIO(head[:16_000], newline=""), delimiter=delimiter, skipinitialspace=True)
        return list(islice(reader, TITLE_ROWS))

    def merit(rows: list[list[str]]) -> tuple[int, int]:
        widths = sorted(len(row) for row in rows if row) or [0]
        return max((len(find_columns(row)) for row in rows if len(row) > 1), default=0), widths[len(widths) // 2]

    return max(
        ((mark, opening(mark)) for mark in _DELIMITERS if mark == "," or mark in head), key=lambda o: merit(o[1])
    )


def csv_grid(source: Source) -> SheetCells:
    delimiter, _ = csv_opening(source.head)
    lines = list(source.lines())
    # Spaces after the delimiters are padding only if the header has them too.
    header = max(lines[:TITLE_ROWS], key=lambda line: len(find_columns(line.split(delimiter))), default="")
    padded = delimiter != "\t" and header.count(delimiter + " ") == header.count(delimiter) > 0
    width = len(next(csv.reader([header.rstrip("\r\n")], delimiter=delimiter), []))
    quotes_cells = _quotes_cells(lines[:_SAMPLED_LINES], delimiter)
    starts = Counter(line.partition(delimiter)[0] for line in lines[:_SAMPLED_LINES])
    rows: list[Sequence[object]] = []
    done = 0
    while done < len(lines):
        start = done
        rest = (lines[number] for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=padded, strict=True)
        with suppress(csv.Error):
            for row in reader:
                end = start + reader.line_num
                if end > done + 1 and not quotes_cells and _are_rows(lines[done:end], delimiter, width, starts):
                    break
                rows.append(row)
                done = end
        if done < len(lines):  # a quotation mark was typed, and costs nothing but its meaning as a quoted cell
            rows.append(_unquoted_row(lines[done].rstrip("\r\n"), delimiter, width))
            done += 1
            source.progress.check()
    if len(rows) == len(lines) and _quotes_nothing(lines, header, delimiter, width):
        rows = [line.rstrip("\r\n").split(delimiter) for line in lines]
    return SheetCells("", rows, delimiter=delimiter)


def _quotes_cells(lines: list[str], delimiter: str) -> bool:
    """A writer that doubles a quotation mark, or quotes a cell for its delimiter, can be trusted with line breaks."""
    escaped = re.compile(
        rf'[^"{delimiter}]""|(?:^|[{delimiter}])"[^"\n{delimiter}]*[{delimiter}][^"\n]*"(?:[{delimiter}]|\s*$)'
    )
    return any(escaped.search(line) for line in lines if '"' in line)


def _unquoted_row(line: str, delimiter: str, width: int) -> Sequence[object]:
    """Its cells, or the line itself where they cannot be told."""
    cells = line.split(delimiter)
    return cells if delimiter == "\t" or len(cells) == width or _typed_last(cells, width) else line


def _are_rows(joined: list[str], delimiter: str, width: int, starts: Counter[str]) -> bool:
    """Whether lines that quotation marks would join into one row are each a whole row."""
    first, *others = (line.rstrip("\r\n").split(delimiter) for line in joined if line.strip())
    if len(first) < width or not others or any(len(cells) < width for cells in others):
        return False
    # Typed lines hold commas too, but do not begin with a date like the row's, or with another row's sender.
    shape = _DIGITS.sub("0", first[0])[:5]
    if "0" in shape:
        return all(_DIGITS.sub("0", cells[0])[:5] == shape for cells in others)
    if (delimiter == "\t" or width >= _WIDE) and all(len(cells) == width for cells in others):
        return True
    return all(len(cells) == width and starts[cells[0]] > 1 for cells in others)


def _typed_last(cells: list[str], width: int) -> bool:
    return len(cells) > width > 1 and '"' not in "".join(cells[: width - 1])


def _quotes_nothing(lines: list[str], header: str, delimiter: str, width: int) -> bool:
    """Whether the file's writer left quotation marks as they were typed, so that those around a cell were typed too."""
    marked = [line.rstrip("\r\n").split(delimiter) for line in lines if '"' in line]
    if '"' in header or any(len(cells) != width for cells in marked):
        return False
    cells = [cell.strip() for row in marked for cell in row if '"' in cell]
    return not any('""' in cell for cell in cells) and not all(map(_QUOTED_CELL.fullmatch, cells))


def workbook_grids(source: Source) -> Iterator[SheetCells]:
    import python_calamine as calamine

    if source.archive:
        _check_extent(source, source.archive)
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        has_merges = not (source.archive and "mimetype" in source.archive)
        for name in workbook.sheet_names:
            source.progress.check()
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=has_merges)
            # The rows begin at the first used column.
            margin: list[object] = [""] * (sheet.start[1] if sheet.start else 0)
            rows: list[Sequence[object]] = [margin + row for row in sheet.iter_rows()]
            yield SheetCells(name, rows, sheet.merged_cell_ranges if has_merges else ())
    except calamine.PasswordError as error:
        raise source.refusal("is protected by a password. Save a copy without it.") from error
    except calamine.CalamineError as error:
        raise source.refusal(f"is damaged, or is not a workbook ({error}). Save it again as .xlsx.") from error


def _check_extent(source: Source, archive: Archive) -> None:
    """A sheet is held as a full rectangle, so one stray cell in its far corner would exhaust the memory."""
    for member in archive.members:
        if member.parent != PurePosixPath("xl/worksheets"):
            continue
        sheet = archive.read(member)
        last_row = re.match(rb'<c r="[A-Z]+(\d+)"', sheet[sheet.rfind(b'<c r="', 0, sheet.rfind(b"</c>")) :][:30])
        far_columns = {column for block in in_blocks(sheet, overlap=200) for column in _FAR_CELL.findall(block)}
        width = max((int(column, 36) - int("AAA", 36) + 703 for column in far_columns), default=0)
        if last_row and int(last_row[1]) * width > limits.SHEET_CELLS:
            raise source.refusal(
                f"has a sheet that spans more than {limits.SHEET_CELLS:,} cells, which is the limit. "
                "Delete the stray cells far from the table, or save the sheet as CSV."
            )
