"""Writing new exhibits, with their senders and records, into a case."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

import msgspec

from chatbio.model import OWNER, Role
from chatbio.progress import Progress
from chatbio.store.change import Change, now, tracked_rows
from chatbio.store.clock import check_zone
from chatbio.store.duplicates import find_copies
from chatbio.store.keys import item_body
from chatbio.store.marks import pack_cuts, question
from chatbio.store.names import unused_name
from chatbio.store.namesakes import differ, name_key, two_in_one_conversation
from chatbio.store.sql import AMONG, MESSAGE_BLOCK, SqlRow, as_json
from chatbio.store.types import ExhibitInfo, NewExhibit, NewRecord, NewSender, Status
from chatbio.text.plural import counted, listed
from chatbio.text.words import count_words

NO_SENDER = "No sender"


def sealed(rows: Sequence[SqlRow]) -> bytes:
    """Rows of `messages` as they go into their exhibit's hash: a JSON array on each line.

    Genre and addressee are left off where both are empty, as they are in every exhibit from a case of format 1.
    """
    return msgspec.json.Encoder().encode_lines([row if row[-1] or row[-2] else row[:-2] for row in rows])


def admit(change: Change, exhibits: Sequence[NewExhibit], progress: Progress) -> list[ExhibitInfo]:
    identities = _Identities(change)
    total, done = sum(exhibit.count for exhibit in exhibits) or 1, 0
    first_message = change.next_number("messages")
    infos, rows = [], []
    for number, exhibit in enumerate(exhibits, change.next_number("exhibits")):
        check_zone(exhibit.provenance.zone)
        senders = [identities.add(sender, number, exhibit.provenance.name) for sender in exhibit.senders]
        part = progress.part(0.85 * done / total, 0.85 * (done + exhibit.count) / total)
        info, row = _store(change, number, exhibit, senders, part)
        infos.append(info)
        rows.append(row)
        done += exhibit.count
    change.put("exhibits", rows)
    change.put("items", [(f"exhibit/{info.number}", item_body(info)) for info in infos])
    change.put("senders", identities.senders)
    change.put("writers", identities.writers.values())
    if identities.questioned:
        # Before copies are looked for: marking a message marks its copies, and an import must not touch the known.
        source = f"messages WHERE id >= ? AND sender {AMONG}"
        found = change.many("id", source, first_message, as_json(identities.questioned))
        question(change, [key for (key,) in found], accounts=identities.accounts)
    find_copies(change, progress.part(0.85, 1))
    for key in two_in_one_conversation(change, list(identities.pooled)) if identities.pooled else ():
        identities.set_apart(change, key)
    named = [f"{info.number} ({info.name}, SHA-256 {info.sha256})" for info in infos]
    change.summary = f"Imported {counted(done, 'record')} as exhibit{'s' * (len(infos) > 1)} {listed(named)}"
    return infos


class _Identities:
    """Decides which writer each new sender is."""

    def __init__(self, change: Change) -> None:
        self.senders: list[SqlRow] = []
        self.questioned: list[int] = []
        self.accounts: list[int] = []
        self.pooled: dict[int, tuple[NewSender, str]] = {}  # by name alone; each with its exhibit's name
        self.writers = tracked_rows(change, "writers")
        self._first_sender = change.next_number("senders")
        self._next_writer = change.next_number("writers")
        self._names = {row[1] for row in self.writers.values()}
        self._by_identifier: dict[str, int] = {}
        self._by_name: dict[str, dict[int, None]] = defaultdict(dict)
        self._identifiers: dict[int, set[str]] = defaultdict(set)
        for identifier, label, stated, writer in change.many("identifier, label, stated, writer", "senders"):
            self._remember(NewSender(label, identifier, bool(stated)), writer)

    def add(self, sender: NewSender, exhibit: int, exhibit_name: str) -> int:
        key = self._first_sender + len(self.senders)
        writer = self._by_identifier.get(sender.identifier)
        if not writer and sender.joins and (writer := self._namesake(sender)):
            self.pooled[key] = sender, exhibit_name
        writer = writer or self._new_writer(sender, exhibit_name)
        _, name, role, basis = self.writers[writer]
        if sender.role and role != Role.CANDIDATE:
            self.writers[writer] = (writer, name, sender.role, basis)
        self._remember(sender, writer)
        self.senders.append((key, exhibit, sender.label, sender.identifier, int(sender.stated), writer))
        if sender.questioned:
            self.questioned.append(key)
            self.accounts += [key] * sender.names_text
        return key

    def set_apart(self, change: Change, key: int) -> None:
        writer = self._new_writer(*self.pooled[key])
        change.put("writers", [self.writers[writer]])
        change.put("senders", [(*self.senders[key - self._first_sender][:-1], writer)])

    def _namesake(self, sender: NewSender) -> int | None:
        """Nobody where the name could be either of two writers'."""
        writers = self._by_name[name_key(sender.label)]
        possible = [writer for writer in writers if not differ(sender.identifier, self._identifiers[writer])]
        return possible[0] if len(possible) == 1 else None

    def _new_writer(self, sender: NewSender, exhibit_name: str) -> int:
        writer, self._next_writer = self._next_writer, self._next_writer + 1
        name = sender.name or sender.label or NO_SENDER
        if name == OWNER and name in self._names:
            name = f"Owner of {exhibit_name}"
        name = unused_name(name, exhibit_name, self._names)
        self._names.add(name)
        self.writers[writer] = (writer, name, sender.role or ("" if sender.label else Role.IGNORED), "")
        return writer

    def _remember(self, sender: NewSender, writer: int) -> None:
        if sender.identifier:
            self._by_identifier.setdefault(sender.identifier, writer)
            self._identifiers[writer].add(sender.identifier)
        if sender.stated:
            self._by_name[name_key(sender.label)][writer] = None


def _store(
    change: Change, number: int, exhibit: NewExhibit, senders: list[int], progress: Progress
) -> tuple[ExhibitInfo, SqlRow]:
    first = key = max(change.next_number("messages"), (change.value("SELECT max(last) FROM exhibits") or 0) + 1)
    digest, comparable = hashlib.sha256(), False
    reasons: Counter[str] = Counter()
    records = iter(exhibit.records)
    while block := list(islice(records, MESSAGE_BLOCK)):
        rows = _message_rows(block, key, senders)
        change.write("messages", rows)
        digest.update(sealed(rows))
        _, times, _, _, _, block_reasons, _, message_ids, *_ = zip(*block, strict=True)
        reasons.update(block_reasons)
        comparable = comparable or any(times) or any(message_ids)
        key += len(rows)
        progress.report((key - first) / exhibit.count)
    provenance = exhibit.provenance
    info = ExhibitInfo(
        **vars(provenance),
        number=number,
        sha256=change.put_blob(exhibit.data),
        size=len(exhibit.data),
        imported=now(),
        kept=reasons.pop("", 0),
        not_understood=reasons.pop(Status.NOT_UNDERSTOOD, 0),
        excluded=dict(reasons),
    )
    flags = int(provenance.retyped), int(comparable)
    return info, (number, provenance.zone, 0, provenance.genre, *flags, first, key - 1, digest.hexdigest())


def _message_rows(records: list[NewRecord], first: int, senders: list[int]) -> list[SqlRow]:
    times = msgspec.to_builtins([record[1] for record in records])
    rows: list[SqlRow] = []
    for key, (sender, _, thread, locator, text, reason, cuts, message_id, flag, *own) in enumerate(records, first):
        packed, cut_words = pack_cuts(text, cuts) if cuts else ("", 0)
        time, words = times[key - first], count_words(text)
        row = (key, senders[sender], time, thread, locator, text, reason, packed, message_id, flag, words, cut_words)
        rows.append((*row, *own))
    return rows
