"""The reader of an app's own CSV, whose headings are fixed and may follow a legend."""

import csv
from dataclasses import dataclass
from functools import lru_cache

from chatbio.importers.formats.apps.fields import RowFields, Rows, read_rows
from chatbio.importers.records import Reason
from chatbio.importers.source import Source

_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class TableRows:
    service: str
    signs: tuple[str, ...]  # headings, in lower case and without spaces or underscores
    fields: RowFields
    named: str = ""  # in the file's name, where the headings are common ones

    def recognise(self, source: Source) -> bool:
        return not source.options.columns and self.named in source.name and bool(self._separator(source))

    def read(self, source: Source) -> None:
        try:
            read_rows(source, self.service, self.fields, self._rows(source), {}, {})
        except csv.Error as error:
            raise source.refusal(f"is damaged ({error}). Ask for a fresh copy.") from error

    def _separator(self, source: Source) -> str:
        """That of the header; empty if there is none."""
        opening = _plain_opening(source.head)
        lines = opening.replace('"', "").splitlines() if all(sign in opening for sign in self.signs) else ()
        return next((mark for line in lines for mark in _SEPARATORS if self._is_header(line.split(mark))), "")

    def _rows(self, source: Source) -> Rows:
        """A return has several sections, each with a legend and a header."""
        headings: list[str] = []
        header: list[str] = []
        for number, cells in enumerate(csv.reader(source.lines(), delimiter=self._separator(source) or ","), 1):
            if len(cells) == len(header) > 0 and any(cells[1:]) and cells[0] != header[0]:
                yield f"row {number}", "", dict(zip(headings, cells, strict=True))
            elif self._is_header(plain := list(map(_plain, cells))):
                header, headings = cells, plain
            elif any(cells):
                if cells[0].startswith(("====", "----")):
                    header = []
                reason = Reason.NOT_UNDERSTOOD if header and any(cells[1:]) else Reason.NOTICE
                source.leave_out(",".join(cells), f"row {number}", reason)

    def _is_header(self, cells: list[str]) -> bool:
        return set(self.signs) <= set(cells)


def _plain(heading: str) -> str:
    return heading.lower().replace(" ", "").replace("_", "")


_plain_opening = lru_cache(maxsize=1)(_plain)  # each description asks about the same file
