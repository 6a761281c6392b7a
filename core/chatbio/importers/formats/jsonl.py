"""JSON Lines, or one JSON list of the same rows; also PAN's pairs of texts."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.columns import find_columns, genre_label, is_from_apple, questioned_sender
from chatbio.importers.formats.json_export import DAMAGE, JsonEntry, decode, messages, parse
from chatbio.importers.formats.parties import Parties
from chatbio.importers.formats.tapbacks import is_apple_reaction, mark_reactions
from chatbio.importers.records import CHAT, Reason, Record, Sender
from chatbio.importers.senders import Senders, is_robot
from chatbio.importers.source import Source
from chatbio.importers.times import set_times

_Row = dict[str, Any]
_FIELDS = ("text", "sender", "time", "thread", "id", "genre", "addressee")
_DIRECTED = ("sender", "party", "direction", "reaction")


def recognise(source: Source) -> bool:
    opens_a_row = re.match(r'\s*(?:(?:#|//|```).*\s+)*(?:\[\s*)?\{\s*"', source.head)
    return bool(opens_a_row) or source.path.suffix.lower() in (".jsonl", ".ndjson")


def read(source: Source) -> None:
    records, senders, parties = source.reading.records, Senders(), Parties(source)
    keys_of = cache(_keys)
    stamped: list[Record] = []
    stamps: list[str] = []
    unnamed: list[tuple[Record, str]] = []
    directed: list[Record] = []
    keys: set[str] = set()
    for locator, row in _rows(source):
        keys = keys or set(row)
        usual, phones = keys_of(tuple(row))
        text, author, time, thread, name, genre, addressee = map(row.get, usual)
        if text is None and name is not None and "text" in row:
            text = ""  # an empty questioned text is to be named as such
        if type(text) is not str:
            if not _add_pair(source, row, locator):
                source.leave_out(msgspec.json.encode(row).decode(), locator)
            continue
        record = Record(unix_lines(text), None, None, locator, thread if type(thread) is str else _string(thread))
        if genre or addressee:
            record.genre, record.addressee = genre_label(_string(genre)), _string(addressee).strip()
        records.append(record)
        if phones:
            directed.append(record)
            _add_directed(parties, record, row, phones)
        elif (author := author if type(author) is str else _string(author)).strip():
            record.sender = senders.get(author)
        else:
            unnamed.append((record, _string(name)))
        if time:
            stamped.append(record)
            stamps.append(str(time).strip())
    if directed:
        parties.settle()
        mark_reactions(directed)
        source.reading.genre = CHAT
    if all(record.reason for record in records) and not directed:
        raise source.refusal(
            'is not a chat export that ChatBio knows, and has no rows like {"author": "Ann", "text": "Hello"} '
            'or {"id": "q1", "text": "Hello"}. Check that it is whole, with one row on each line.'
        )
    _name_questioned(unnamed, any_author=any(record.sender for record in records))
    set_times(source, stamped, stamps, from_apple=is_from_apple(keys))


def _rows(source: Source) -> Iterator[tuple[str, _Row]]:
    if source.head.lstrip().startswith("["):
        yield from messages(source, decode(source, list[JsonEntry[_Row]]), "row")
        return
    for number, line in enumerate(source.lines(), 1):
        try:
            yield f"line {number}", parse(line.encode(), _Row)
        except DAMAGE:
            if not line.isspace():
                source.leave_out(line.strip(), f"line {number}")


def _keys(keys: tuple[str, ...]) -> tuple[tuple[str, ...], dict[str, str]]:
    """The key for each usual field; and, in a row that has a direction, for each that says whose it is."""
    columns = find_columns(keys)
    if "date" in columns:
        columns.setdefault("time", columns["date"])
    if "account" in columns:
        columns.setdefault("sender", columns["account"])
    key_of = {field: keys[at] for field, at in columns.items()}
    # "type" means a direction only beside a party, as in Android's own table.
    vague = key_of.get("direction", "type").lower().endswith(("type", "folder"))
    is_directed = "direction" in key_of and (not vague or ("party" in key_of and "sender" not in key_of))
    phones = {field: key_of[field] for field in _DIRECTED if is_directed and field in key_of}
    return tuple(key_of.get(field, "") for field in _FIELDS), phones


def _add_directed(parties: Parties, record: Record, row: _Row, keys: dict[str, str]) -> None:
    cells = {field: _string(row[key]) for field, key in keys.items()}
    if not (label := parties.add(record, cells, keys.get("sender", ""), keys["direction"])):
        record.reason = Reason.NOT_UNDERSTOOD
    elif is_robot(label):
        record.reason = Reason.AUTOMATED
    elif is_apple_reaction(cells.get("reaction", "")):
        record.reason = Reason.REACTION


def _string(value: object) -> str:
    if isinstance(value, dict):
        return _string(value.get("name") or value.get("username") or value.get("id"))
    if isinstance(value, list):
        return ", ".join(map(_string, value))
    return "" if value is None else str(value)


def _name_questioned(unnamed: list[tuple[Record, str]], any_author: bool) -> None:
    taken: set[str] = set()
    for record, name in unnamed:
        if name or not any_author:
            record.sender = questioned_sender(name, record.locator, taken)
        else:
            record.reason = Reason.NOT_UNDERSTOOD


def _add_pair(source: Source, row: _Row, locator: str) -> bool:
    match row:
        case {"pair": [str(known), str(questioned)], "id": name}:
            for text, sender in (
                (known, Sender(f"{name} known", role="known")),
                (questioned, Sender(f"{name} questioned", stated=False, role="questioned")),
            ):
                source.reading.records.append(Record(unix_lines(text), sender, None, locator))
            return True
    return False
