"""A change to a case, and its entry in the hash-chained audit log.

An entry holds each tracked row as it was before and after. Undo writes the former back, and verification replays the
latter and compares the outcome with the tables.
"""

import hashlib
import zlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec

from chatbio.store.keys import item_body
from chatbio.store.schema import TRACKED
from chatbio.store.sql import AMONG, Sql, SqlRow, as_json
from chatbio.store.types import Details

DECISION = "decision"  # the action of every entry that can be undone
LOG_END = "log end/"  # the key of a second note of the last entry's hash, outside the log

RowKey = int | str
RowChange = tuple[str, RowKey, SqlRow | None, SqlRow | None]  # table, key, before, after


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def material_state(sql: Sql) -> str:
    """A short value that is the same whenever the material is."""
    return str(sql.value("SELECT state FROM log ORDER BY number DESC LIMIT 1") or "0")


def entry_hash(previous: str, fields: SqlRow, changes: bytes) -> str:
    return hashlib.sha256(msgspec.json.encode([previous, *fields, hashlib.sha256(changes).hexdigest()])).hexdigest()


def decode_changes(changes: bytes) -> list[RowChange]:
    return msgspec.json.decode(zlib.decompress(changes), type=list[RowChange])


def tracked_rows(sql: Sql, table: str, keys: Sequence[RowKey] | None = None) -> dict[RowKey, SqlRow]:
    names = sql.value("SELECT group_concat(name) FROM pragma_table_info(?)", table)
    if keys is None:
        rows = sql.many(names, table)
    else:
        rows = sql.many(names, f"{table} WHERE {TRACKED[table]} {AMONG}", as_json(keys))
    return {row[0]: row for row in rows}


class Change(Sql):
    def __init__(self, connection: Any, action: str) -> None:
        super().__init__(connection)
        self.summary = ""
        self._action = action
        self._always = False
        self._before: dict[tuple[str, RowKey], SqlRow | None] = {}
        self._after: dict[tuple[str, RowKey], SqlRow | None] = {}

    def note(self, summary: str) -> None:
        """Have the entry written even if no row changes."""
        self.summary, self._always = summary, True

    def put(self, table: str, rows: Iterable[SqlRow]) -> int:
        """Add or replace rows, and tell how many differed."""
        return self.set_rows(table, {row[0]: row for row in rows})

    def delete(self, table: str, keys: Iterable[RowKey]) -> None:
        self.set_rows(table, dict.fromkeys(keys))

    def put_item(self, key: str, value: object) -> None:
        self.put("items", [(key, item_body(value))])

    def set_rows(self, table: str, rows: dict[RowKey, SqlRow | None]) -> int:
        old = tracked_rows(self, table, list(rows))
        changed = {key: row for key, row in rows.items() if row != old.get(key)}
        for key, row in changed.items():
            self._before.setdefault((table, key), old.get(key))
            self._after[table, key] = row
        self.write(table, [row for row in changed.values() if row is not None])
        if gone := [key for key, row in changed.items() if row is None]:
            self.rows(f"DELETE FROM {table} WHERE {TRACKED[table]} {AMONG}", as_json(gone))
        return len(changed)

    def log(self) -> None:
        changes = [(*at, self._before[at], after) for at, after in self._after.items() if after != self._before[at]]
        if not changes and not self._always:
            return
        previous = self.value("SELECT hash FROM log ORDER BY number DESC LIMIT 1") or ""
        examiner = (self.item("details", Details) or Details()).examiner
        state = _state_after(material_state(self), changes)
        fields = (self.next_number("log"), now().isoformat(), self._action, self.summary, examiner, state)
        packed = zlib.compress(msgspec.json.encode(changes), 1)
        head = entry_hash(previous, fields, packed)
        self.write("log", [(*fields, head, packed)])
        # Only the note of the entry before this one goes, so that of an entry that was deleted stays for good.
        self.rows("DELETE FROM preferences WHERE key = ?", LOG_END + previous)
        self.write("preferences", [(LOG_END + head, str(fields[0]))])


def _state_after(state: str, changes: Sequence[RowChange]) -> str:
    """The XOR of the hashes of all the rows that bear on the material, so that changing a row back restores it."""
    value = int(state, 16)
    for table, key, *rows in changes:
        if table != "items" or key == "language" or str(key).startswith("population/"):
            for row in filter(None, (_bearing(table, row) for row in rows)):
                value ^= int.from_bytes(hashlib.blake2s(msgspec.json.encode((table, row)), digest_size=8).digest())
    return f"{value:x}"


def _bearing(table: str, row: SqlRow | None) -> SqlRow | None:
    """A device or a police exhibit number is no part of the material, so stating one leaves the runs current."""
    if row and table.endswith("_particulars"):
        return row[:-2] if any(row[1:-2]) else None
    return row
