"""Checking a case against its audit log, and the log against itself."""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import msgspec

from chatbio.errors import CaseError
from chatbio.progress import Progress
from chatbio.store.admission import sealed
from chatbio.store.change import LOG_END, RowKey, decode_changes, entry_hash, tracked_rows
from chatbio.store.codec import material_blobs
from chatbio.store.connection import connect, migrate
from chatbio.store.keys import from_item_body
from chatbio.store.populations import Attached
from chatbio.store.runs import StoredRun
from chatbio.store.schema import TRACKED
from chatbio.store.sql import MESSAGE_BLOCK, Sql, SqlRow, hashes_in
from chatbio.store.studies import StoredStudy
from chatbio.store.types import ExhibitInfo, Issued
from chatbio.text.plural import counted, listed

T = TypeVar("T")
_Tables = dict[str, dict[RowKey, SqlRow]]

_SUBJECTS = {
    "exhibits": "the time zone or standing of exhibit",
    "senders": "the label or writer of sender",
    "writers": "the name, role or basis of writer",
    "questioned": "the name of questioned text",
    "marks": "the role or exclusion of message",
    "copies": "the standing as a duplicate of message",
    "exhibit_particulars": "the particulars of exhibit",
    "message_particulars": "the particulars of message",
    "items": "the record of",
}
_SHAPE = "SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_stat%' ORDER BY name"


@dataclass(frozen=True)
class IntegrityVerdict:
    problems: tuple[str, ...]
    exhibits: int = 0
    messages: int = 0
    entries: int = 0
    runs: int = 0
    head: str = ""  # the hash of the last entry, which covers the whole case

    @property
    def intact(self) -> bool:
        return not self.problems

    @property
    def summary(self) -> str:
        if self.problems:
            return f"The case does not agree with its audit log: {counted(len(self.problems), 'problem')}."
        checked = (
            f"{counted(self.exhibits, 'exhibit')}, {counted(self.messages, 'record')}, {counted(self.runs, 'run')}"
        )
        return f"The case is intact: {checked} and every decision agree with the audit log, whose chain is unbroken."


def check(sql: Sql, progress: Progress) -> IntegrityVerdict:
    if problem := _structure(sql):
        return IntegrityVerdict((problem,))
    logged: _Tables = {table: {} for table in TRACKED}
    named: set[str] = set()
    problems = [
        *_replay(sql, logged, named, progress.part(0.1, 0.2)),
        *_ending(sql),
        *_tables(sql, logged),
        *_messages(sql, logged, progress.part(0.2, 0.7)),
        *_blobs(sql, logged, named, progress.part(0.7, 1)),
    ]
    exhibits, messages, entries = (sql.value(f"SELECT count(*) FROM {t}") for t in ("exhibits", "messages", "log"))
    head = sql.value("SELECT hash FROM log ORDER BY number DESC LIMIT 1") or ""
    return IntegrityVerdict(tuple(problems), exhibits, messages, entries, len(_items(logged, "run", StoredRun)), head)


def _structure(sql: Sql) -> str | None:
    with closing(connect(None)) as fresh:
        migrate(fresh)
        if sql.rows(_SHAPE) != Sql(fresh).rows(_SHAPE):
            return "The tables of the case have been restructured."
    if sql.value("PRAGMA integrity_check(1)") != "ok":
        return "The file is damaged: SQLite finds its pages inconsistent."
    return None


def _replay(sql: Sql, logged: _Tables, named: set[str], progress: Progress) -> Iterator[str]:
    """Follow the chain. Fill `logged` with the rows as they should stand, and `named` with its hashes."""
    previous, expected, last = "", 1, sql.next_number("log")
    query = "SELECT number, time, action, summary, examiner, state, hash, changes FROM log ORDER BY number"
    for *fields, stored, packed in sql.connection.execute(query):
        number = fields[0]
        progress.report(number / last)
        if number != expected:
            yield f"The audit log lacks what came before entry {number}."
        elif entry_hash(previous, fields, packed) != stored:
            yield f"Entry {number} of the audit log has been altered."
        previous, expected = stored, number + 1
        try:
            changes = [change for change in decode_changes(packed) if change[0] in logged]
        except (zlib.error, msgspec.DecodeError):
            yield f"Entry {number} of the audit log cannot be read."
            continue
        for table, rows in logged.items():
            if keys := [key for name, key, before, _ in changes if name == table and rows.get(key) != before]:
                yield f"Before entry {number}, something outside the log changed {_subject(table, keys)}."
        for table, key, _, after in changes:
            if after is None:
                logged[table].pop(key, None)
            else:
                logged[table][key] = after
                named.update(hashes_in(after[1]) if table == "items" else ())
    if expected == 1:
        yield "The audit log is empty."


def _ending(sql: Sql) -> Iterator[str]:
    missing = "preferences WHERE key GLOB ?1 || '*' AND key NOT IN (SELECT ?1 || hash FROM log)"
    for (number,) in sql.many("body", missing, LOG_END):
        yield f"The audit log once ended at an entry {number} that it no longer has."


def _tables(sql: Sql, logged: _Tables) -> Iterator[str]:
    for table, expected in logged.items():
        found = tracked_rows(sql, table)
        if keys := [key for key in expected | found if expected.get(key) != found.get(key)]:
            if table == "writers":
                keys = [(expected | found)[key][1] for key in keys]
            yield f"Something outside the log has changed {_subject(table, keys)}."


def _subject(table: str, keys: list[RowKey]) -> str:
    return f"{_SUBJECTS[table]} {listed([str(key).replace('/', ' ', table == 'items') for key in keys])}"


def _messages(sql: Sql, logged: _Tables, progress: Progress) -> Iterator[str]:
    columns = sql.value("SELECT group_concat(name) FROM pragma_table_info('messages')")
    end, accounted = sql.next_number("messages"), 0
    names = {info.number: info.name for info in _items(logged, "exhibit", ExhibitInfo)}
    for number, *_, first, last, expected in logged["exhibits"].values():
        digest = hashlib.sha256()
        for start in range(first, min(last + 1, end), MESSAGE_BLOCK):
            progress.report(start / end)
            rows = sql.many(columns, "messages WHERE id BETWEEN ? AND ?", start, min(start + MESSAGE_BLOCK - 1, last))
            digest.update(sealed(rows))
            accounted += len(rows)
        if digest.hexdigest() != expected:
            yield f"The messages read from exhibit {number} ({names.get(number)}) have been altered since its import."
    if added := sql.value("SELECT count(*) FROM messages") - accounted:
        yield f"The case holds {counted(added, 'message')} that no import brought."


def _blobs(sql: Sql, logged: _Tables, named: set[str], progress: Progress) -> Iterator[str]:
    @cache
    def intact(expected: str) -> bool:
        digest = hashlib.sha256()
        for part in sql.blob_parts(expected):
            progress.check()
            digest.update(part)
        return digest.hexdigest() == expected

    exhibits = _items(logged, "exhibit", ExhibitInfo)
    kept = {f"The file of exhibit {e.number} ({e.name})": [e.sha256] for e in exhibits if not e.purged}
    for run in _items(logged, "run", StoredRun):
        kept[f"The result of run {run.info.number}"] = [run.info.sha256]
        name = f"The material of run {run.info.number}"
        try:
            kept[name] = material_blobs(sql, run.material, name)
        except CaseError:
            kept[name] = [run.material]
    kept |= {f"Study {study.info.number}": [study.info.sha256] for study in _items(logged, "study", StoredStudy)}
    kept |= {f"Population {p.number}": [p.sha256] for p in _items(logged, "population", Attached)}
    kept |= {f"Issued report {i.number} ({i.name})": [i.sha256] for i in _items(logged, "issued report", Issued)}
    for name, _ in progress.each(list(kept)):
        if not all(map(intact, kept[name])):
            yield f"{name} has been altered or removed since it was stored."
    if left := {digest for (digest,) in sql.many("sha256", "blobs WHERE part = 0")}.difference(named, *kept.values()):
        yield (
            f"The case holds {counted(len(left), 'stored file')} that the audit log does not account for, "
            "as when the entries of a run or a report have been deleted."
        )


def _items(logged: _Tables, group: str, kind: type[T]) -> list[T]:
    bodies: list[Any] = [body for key, body in logged["items"].values() if key.startswith(f"{group}/")]
    return [from_item_body(body, kind) for body in bodies]
