"""Queries within one transaction."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, TypeVar

import msgspec

from chatbio.errors import CaseError
from chatbio.store.keys import from_item_body

T = TypeVar("T")
SqlRow = tuple[Any, ...]

AMONG = "IN (SELECT value FROM json_each(?))"  # takes one `as_json` list, of any length
MESSAGE_BLOCK = 10_000  # messages that are read or written between two reports of progress
PURGED = "purged "  # before the key of an item of which only the number is left
_ROWS_AT_ONCE = 500
_BLOB_PART = 8 * 2**20


def blob_digest(data: bytes) -> str:
    """The SHA-256, part by part, so that a file that is mapped from the disk is never all in memory."""
    digest = hashlib.sha256()
    for start in range(0, len(data), _BLOB_PART):
        digest.update(data[start : start + _BLOB_PART])
    return digest.hexdigest()


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def hashes_in(text: str) -> list[str]:
    return re.findall("[0-9a-f]{64}", text)


class Sql:
    def __init__(self, connection: Any) -> None:
        self.connection = connection

    def rows(self, query: str, *values: object) -> list[SqlRow]:
        return list(self.connection.execute(query, values))

    def value(self, query: str, *values: object) -> Any:
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def columns(self, names: Sequence[str], source: str, *values: object) -> list[str]:
        """Each column of a query as one JSON array.

        The driver gives up the GIL for every row, and waits 5 ms to get it back while another thread computes.
        This way a query takes one step, however many rows it has.
        """
        arrays = ", ".join(f"json_group_array({name})" for name in names)
        return list(self.rows(f"SELECT {arrays} FROM {source}", *values)[0])

    def many(self, names: str, source: str, *values: object) -> list[SqlRow]:
        """The rows of a query in one step. No expression in `names` may hold a comma."""
        return list(zip(*map(msgspec.json.decode, self.columns(names.split(","), source, *values)), strict=True))

    def write(self, table: str, rows: Sequence[SqlRow]) -> None:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            block = rows[start : start + _ROWS_AT_ONCE]
            places = ",".join([f"({','.join('?' * len(block[0]))})"] * len(block))
            self.connection.execute(f"REPLACE INTO {table} VALUES {places}", list(chain.from_iterable(block)))

    def next_number(self, table: str) -> int:
        return int(self.value(f"SELECT coalesce(max(rowid), 0) + 1 FROM {table}"))

    def item(self, key: str, kind: type[T]) -> T | None:
        body = self.value("SELECT body FROM items WHERE key = ?", key)
        return None if body is None else from_item_body(body, kind)

    def items(self, group: str, kind: type[T]) -> list[T]:
        """The items whose keys begin with `group` and a slash."""
        bodies = self.many("body", "items WHERE key GLOB ?", f"{group}/*")
        return [from_item_body(body, kind) for (body,) in bodies]

    def numbered(self, group: str, number: int, kind: type[T]) -> T:
        item = self.item(f"{group}/{number}", kind)
        if item is None:
            reason = self.item(f"{PURGED}{group}/{number}", str)
            raise CaseError(f"The case has no {group} {number}{f': it was purged ({reason})' if reason else ''}.")
        return item

    def count_items(self, group: str) -> int:
        """Those that were purged too, so that no number is given twice."""
        query = "SELECT count(*) FROM items WHERE key GLOB ? OR key GLOB ?"
        return int(self.value(query, f"{group}/*", f"{PURGED}{group}/*"))

    def put_blob(self, data: bytes) -> str:
        """Keep bytes under their SHA-256, once however often they are given."""
        digest = blob_digest(data)
        if not self.value("SELECT 1 FROM blobs WHERE sha256 = ? AND part = 0", digest):
            for part, start in enumerate(range(0, len(data) or 1, _BLOB_PART)):
                self.write("blobs", [(digest, part, data[start : start + _BLOB_PART])])
        return digest

    def blob_parts(self, digest: str) -> Iterable[bytes]:
        parts = self.connection.execute("SELECT data FROM blobs WHERE sha256 = ? ORDER BY part", (digest,))
        return (data for (data,) in parts)

    def blob(self, digest: str, name: str) -> bytes:
        data = b"".join(self.blob_parts(digest))
        if hashlib.sha256(data).hexdigest() != digest:
            raise CaseError(f"{name} has been altered or damaged since it was stored. Use a copy of the case.")
        return data
