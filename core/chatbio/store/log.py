"""Reading the audit log, and undoing the decisions in it."""

from collections import defaultdict
from datetime import datetime

import msgspec

from chatbio.errors import CaseError
from chatbio.store.change import DECISION, RowKey, decode_changes
from chatbio.store.database import Database
from chatbio.store.schema import TRACKED
from chatbio.store.sql import Sql, SqlRow
from chatbio.store.types import LogEntry


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    def entries(self) -> list[LogEntry]:
        with self._database.read() as sql:
            rows = sql.many("number, time, action, summary, examiner, hash", "log")
            return [LogEntry(number, msgspec.convert(time, datetime), *rest) for number, time, *rest in rows]

    def last_hash(self) -> str:
        with self._database.read() as sql:
            return str(sql.value("SELECT hash FROM log ORDER BY number DESC LIMIT 1") or "")

    def record(self, action: str, summary: str) -> None:
        with self._database.change(action) as change:
            change.note(summary)

    def record_export(self, subject: str, sha256: str) -> None:
        self.record("export", f"Exported {subject}, SHA-256 {sha256}")

    def undoable(self) -> str | None:
        return self._next("undo")

    def redoable(self) -> str | None:
        return self._next("redo")

    def undo(self) -> None:
        self._step("undo", "Undid")

    def redo(self) -> None:
        self._step("redo", "Redid")

    def _next(self, action: str) -> str | None:
        with self._database.read() as sql:
            stack = _stacks(sql)[action]
        return stack[-1][1] if stack else None

    def _step(self, action: str, verb: str) -> None:
        with self._database.change(action) as change:
            stack = _stacks(change)[action]
            if not stack:
                raise CaseError(f"There is no decision to {action}.")
            number, summary = stack[-1]
            tables: dict[str, dict[RowKey, SqlRow | None]] = defaultdict(dict)
            packed = change.value("SELECT changes FROM log WHERE number = ?", number)
            for table, key, before, after in decode_changes(packed):
                tables[table][key] = before if action == "undo" else after
            for table in TRACKED:
                change.set_rows(table, tables[table])
            change.note(f"{verb} entry {number}: {summary}")


def _stacks(sql: Sql) -> dict[str, list[SqlRow]]:
    """The decisions that can be undone and redone, by number and summary, the next one last."""
    done: list[SqlRow] = []
    undone: list[SqlRow] = []
    for action, number, summary in sql.many("action, number, summary", "log"):
        if action == DECISION:
            done.append((number, summary))
            undone.clear()
        elif action == "undo" and done:
            undone.append(done.pop())
        elif action == "redo" and undone:
            done.append(undone.pop())
        elif action in ("import", "purge", "upgrade"):  # later rows rest on those that an undo would take away
            done, undone = [], []
    return {"undo": done, "redo": undone}
