"""What a case gives to an analysis."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from chatbio.model import Material, Message, Question, QuestionedText, Role, Writer
from chatbio.progress import Progress
from chatbio.store.clock import on_clock
from chatbio.store.names import Addressees, shown_names
from chatbio.store.selection import AUTHORED, CURRENT, TIME_SQL
from chatbio.store.sql import MESSAGE_BLOCK, Sql
from chatbio.store.writers import identities

if TYPE_CHECKING:
    from chatbio.fitness import Fitness

_COLUMNS: dict[str, Any] = {
    "id": list[int],
    "sender": list[int],
    "questioned": list[int | None],
    AUTHORED: list[str],
    f"iif(zone = '' OR length(time) = 10, {TIME_SQL}, time)": list[datetime | None],
    "thread": list[str],
    "locator": list[str],
    "genre": list[str],
    "addressee": list[str],
}


class Snapshot(NamedTuple):
    material: Material
    state: str
    labels: dict[str, str]  # the name behind each blind label in it; empty where labels are not blind
    assessed: dict[tuple[Question, tuple[str, ...]], "Fitness"]  # the latest, by its question and what was restored


def read_material(sql: Sql, progress: Progress) -> Material:
    known, questioned = _counted_messages(sql, progress)
    writers = tuple(
        Writer(who.name, _in_order(known[key]), who.role, who.aliases, who.basis)
        for key, who in identities(sql).items()
        # A candidate without text stays, so that the analysis can name them.
        if who.role is Role.CANDIDATE or (who.role is Role.REFERENCE and known[key])
    )
    names = shown_names(sql, "questioned")
    texts = tuple(QuestionedText(names[key], _in_order(questioned[key])) for key in sorted(questioned))
    return Material(writers, texts, sql.item("language", str) or "")


def _counted_messages(sql: Sql, progress: Progress) -> tuple[dict[int, list[Message]], dict[int, list[Message]]]:
    known: dict[int, list[Message]] = defaultdict(list)
    questioned: dict[int, list[Message]] = defaultdict(list)
    senders = {
        key: (known[writer], exhibit, zone, bool(retyped))
        for key, writer, exhibit, zone, retyped in sql.many(
            "id, writer, exhibit, zone, retyped", "senders JOIN exhibits ON number = exhibit"
        )
    }
    addressees = Addressees(sql)
    for arrays in _blocks(sql, progress):
        columns = [msgspec.json.decode(array, type=kind) for array, kind in zip(arrays, _COLUMNS.values(), strict=True)]
        for key, sender, part_of, text, time, thread, locator, genre, to in zip(*columns, strict=True):
            own, exhibit, zone, retyped = senders[sender]
            if zone and time:
                time = on_clock(time, zone)
            thread, genre, to = sys.intern(thread), sys.intern(genre), to and addressees[exhibit, to]
            message = Message._make((text, time, thread, exhibit, locator, key, genre, retyped, to))
            (own if part_of is None else questioned[part_of]).append(message)
    return known, questioned


def _blocks(sql: Sql, progress: Progress) -> Iterator[list[str]]:
    """SQLite reads each block on another core while the one before is made into messages."""
    source = f"{CURRENT} WHERE id BETWEEN ? AND ? AND status IN ('known', 'questioned')"
    starts, read = range(1, sql.next_number("messages"), MESSAGE_BLOCK), partial(sql.columns, list(_COLUMNS), source)
    with ThreadPoolExecutor(1) as reader:
        ahead = reader.submit(read, 1, MESSAGE_BLOCK)
        for start, _ in progress.each(starts):
            arrays, ahead = ahead.result(), reader.submit(read, start + MESSAGE_BLOCK, start + 2 * MESSAGE_BLOCK - 1)
            yield arrays


def _in_order(messages: list[Message]) -> tuple[Message, ...]:
    """An exhibit's own order is kept; dated messages from several exhibits are interleaved."""
    if messages and messages[0].exhibit != messages[-1].exhibit and all(message.time for message in messages):
        messages.sort(key=lambda message: message.time or datetime.min)
    return tuple(messages)
