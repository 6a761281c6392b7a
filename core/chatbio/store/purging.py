"""Removing an exhibit for good, with all that holds its words. The log stays whole, and so keeps its hash."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from chatbio.errors import CaseError
from chatbio.progress import Progress
from chatbio.store.change import Change, decode_changes, tracked_rows
from chatbio.store.codec import get_material, material_blobs
from chatbio.store.duplicates import find_copies
from chatbio.store.keys import item_body
from chatbio.store.marks import put_marks
from chatbio.store.notes import Note, SubjectKind
from chatbio.store.runs import StoredRun
from chatbio.store.sql import AMONG, PURGED, Sql, as_json, hashes_in
from chatbio.store.types import ExhibitInfo, Particulars, ReportState, Stage
from chatbio.text.plural import listed

_OF_A_MESSAGE = ("coding/", "strike/", "translation/")  # items whose keys go on with a message's id


@dataclass(frozen=True)
class Purge:
    """What goes, by number."""

    exhibits: tuple[int, ...]  # those asked for, and any other with the same bytes
    runs: tuple[int, ...]  # that were given its messages
    studies: tuple[int, ...]  # these two keep no record of what they quote, so all that came after it go
    issued: tuple[int, ...]

    @property
    def items(self) -> dict[str, tuple[int, ...]]:
        return {"run": self.runs, "study": self.studies, "issued report": self.issued}

    def __str__(self) -> str:
        groups = {"exhibit": self.exhibits, **self.items}
        names = [f"{group} {number}" for group, numbers in groups.items() for number in numbers]
        return listed(names, most=len(names))


def plan(sql: Sql, numbers: Sequence[int], progress: Progress) -> Purge:
    asked = [sql.numbered("exhibit", number, ExhibitInfo) for number in numbers]
    if gone := [info.number for info in asked if info.purged]:
        raise CaseError(f"Exhibit {gone[0]} has been purged already.")
    hashes = {info.sha256 for info in asked}
    exhibits = {info.number for info in sql.items("exhibit", ExhibitInfo) if info.sha256 in hashes and not info.purged}
    later = _added_after(sql, {f"exhibit/{number}" for number in exhibits})
    runs = [n for n, _ in progress.each(_numbers(sql, later, "run")) if _was_given(sql, n, exhibits, progress)]
    studies, issued = _numbers(sql, later, "study"), _numbers(sql, later, "issued report")
    return Purge(tuple(sorted(exhibits)), tuple(runs), tuple(studies), tuple(issued))


def purge(change: Change, agreed: Purge, reason: str, progress: Progress) -> None:
    if plan(change, agreed.exhibits, progress.part(0, 0.5)) != agreed:
        raise CaseError("The case has changed since the purge was planned. Nothing was purged.")
    held = _blobs_in_use(change)
    infos = [change.numbered("exhibit", number, ExhibitInfo) for number in agreed.exhibits]
    _drop_records(change, agreed)
    for info in infos:
        bare = {"warnings": (), "aliases": (), "options": {}, "particulars": Particulars()}
        change.put_item(f"exhibit/{info.number}", replace(info, withdrawn=True, purged=reason, **bare))  # type: ignore[arg-type]
    for group, numbers in agreed.items.items():
        change.delete("items", [f"{group}/{number}" for number in numbers])
        change.put("items", [(f"{PURGED}{group}/{number}", item_body(reason)) for number in numbers])
    state = change.item("report", ReportState)
    if state and (agreed.issued or state.run in agreed.runs):
        change.put_item("report", ReportState(version=state.version + (state.stage is Stage.FINAL)))
    unused = (held - _blobs_in_use(change)) | {info.sha256 for info in infos}
    change.rows(f"DELETE FROM blobs WHERE sha256 {AMONG}", as_json(list(unused)))
    change.rows("DELETE FROM annotations")
    find_copies(change, progress.part(0.5, 1))
    hashes = "; ".join(f"exhibit {info.number} had SHA-256 {info.sha256}" for info in infos)
    change.summary = f"Purged {agreed} ({hashes}). Reason: {reason}"


def _added_after(sql: Sql, exhibits: set[str]) -> set[str]:
    """The keys of the items that came into the case with the first of these exhibits, or later."""
    added: set[str] = set()
    for (packed,) in sql.connection.execute("SELECT changes FROM log ORDER BY number"):
        keys = {str(key) for table, key, before, _ in decode_changes(packed) if table == "items" and before is None}
        added |= keys if added or keys & exhibits else set()
    return added


def _numbers(sql: Sql, keys: set[str], group: str) -> list[int]:
    held = sql.many("key", "items WHERE key GLOB ?", f"{group}/*")
    return sorted(int(key.removeprefix(f"{group}/")) for (key,) in held if key in keys)


def _was_given(sql: Sql, run: int, exhibits: set[int], progress: Progress) -> bool:
    digest = sql.numbered("run", run, StoredRun).material
    material = get_material(sql, digest, f"The material of run {run}", progress.part(0, 0))
    groups = (*(writer.messages for writer in material.writers), *(text.messages for text in material.questioned))
    return any(message.exhibit in exhibits for messages in groups for message in messages)


def _blobs_in_use(sql: Sql) -> set[str]:
    named = {digest for (body,) in sql.many("body", "items") for digest in hashes_in(body)}
    runs = sql.items("run", StoredRun)
    return named.union(*(material_blobs(sql, run.material, f"Run {run.info.number}") for run in runs))


def _drop_records(change: Change, agreed: Purge) -> None:
    senders: dict[int, int] = dict(
        change.many("id, writer", f"senders WHERE exhibit {AMONG}", as_json(agreed.exhibits))
    )
    messages = {key for (key,) in change.many("id", f"messages WHERE sender {AMONG}", as_json(list(senders)))}
    for table in ("marks", "message_particulars"):
        change.delete(table, messages & tracked_rows(change, table).keys())
    put_marks(change, [])  # which drops the questioned texts that have become empty
    change.rows(f"DELETE FROM messages WHERE sender {AMONG}", as_json(list(senders)))
    change.delete("exhibit_particulars", agreed.exhibits)
    change.delete("senders", senders)
    change.delete("writers", set(senders.values()) - {writer for (writer,) in change.many("writer", "senders")})
    origins = {f"{words} {sender}" for sender in senders for words in ("sender", "writer of sender")}
    change.put(
        "questioned", [(*row[:2], "") for row in tracked_rows(change, "questioned").values() if row[2] in origins]
    )
    # An empty range at the old one's end, so that no later message takes an id that the log has used.
    empty = hashlib.sha256().hexdigest()
    rows = tracked_rows(change, "exhibits", agreed.exhibits).values()
    change.put(
        "exhibits", [(number, zone, 1, *rest, last + 1, last, empty) for number, zone, _, *rest, _, last, _ in rows]
    )
    of_messages = change.many("key", f"items WHERE substr(key, 1, instr(key, '/')) {AMONG}", as_json(_OF_A_MESSAGE))
    change.delete("items", [key for (key,) in of_messages if int(key.split("/")[1]) in messages])
    gone = {
        SubjectKind.MESSAGE: messages,
        SubjectKind.SPAN: messages,
        SubjectKind.WRITER: set(senders),
        SubjectKind.RUN: set(agreed.runs),
    }
    notes = [note for note in change.items("note", Note) if note.subject.number in gone.get(note.subject.on, ())]
    change.delete("items", [f"note/{note.number}" for note in notes])
