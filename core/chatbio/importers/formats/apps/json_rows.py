"""The reader of messages that lie somewhere within JSON."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Raw

from chatbio.importers.formats.apps.fields import ExportRow, Listed, RowFields, Rows, getter, read_rows
from chatbio.importers.formats.json_export import DAMAGE, parse
from chatbio.importers.source import Source

T = TypeVar("T")

_OPENING = re.compile(r"\s*(?:window\.[\w.]+\s*=\s*)?(?=[\[{])")  # X's archive assigns its JSON to a variable
_ROW = msgspec.json.Decoder(ExportRow)


class NameList(NamedTuple):
    """Where the file lists its people or conversations, if messages give only their numbers."""

    path: str
    id: str
    name: str
    account: str


@dataclass(frozen=True)
class JsonRows:
    service: str
    signs: tuple[str, ...]  # keys that every such file uses early on
    path: str  # to the messages. "*" is each item or value; a key after "?" may be missing
    fields: RowFields
    conversation: str = ""  # its name, beside its list of messages; "*" if that is the list's own key
    people: NameList | None = None
    titles: NameList | None = None
    replies: str = ""  # the key under which a message holds further ones
    rows: Callable[[Source], Rows] | None = None  # where no path leads to them
    opening: str = ""  # of a file that wraps its JSON in other text

    def recognise(self, source: Source) -> bool:
        head = source.head
        opens = self.opening in head[:200] if self.opening else bool(_OPENING.match(head))
        return opens and all(f'"{key}":' in head or f'"{key}" :' in head for key in self.signs)

    def read(self, source: Source) -> None:
        try:
            if self.rows:
                read_rows(source, self.service, self.fields, self.rows(source), {}, {})
                return
            top = json_within(source)
            rows = self._with_replies(self._rows(source, top)) if self.replies else self._rows(source, top)
            read_rows(source, self.service, self.fields, rows, _listed(top, self.people), _listed(top, self.titles))
        except msgspec.ValidationError as error:
            raise source.refusal(f"is JSON, but not laid out as this format is ({error}).") from error
        except DAMAGE as error:
            raise source.refusal(f"is damaged or cut off ({error}). Export it again.") from error

    def _rows(self, source: Source, top: Raw) -> Rows:
        # Each message is decoded by itself, so that a faulty one costs only itself and the window can run meanwhile.
        found = list(_lists(top, self.path.split(".")[:-1], self.conversation, ""))
        entries = [(name, number, entry) for name, listed in found for number, entry in enumerate(listed, 1)]
        for name, number, entry in source.drained(entries):
            locator = f"{name}, message {number}" if len(found) > 1 and name else f"message {number}"
            try:
                yield locator, name, _ROW.decode(entry)
            except DAMAGE:
                yield from _mended(source, bytes(entry), locator, name)

    def _with_replies(self, rows: Rows) -> Rows:
        for locator, name, row in rows:
            yield locator, name, row
            if type(replies := row.get(self.replies)) is list:
                yield from (
                    (f"{locator}, reply {n}", name, one) for n, one in enumerate(replies, 1) if type(one) is dict
                )


def _listed(top: Raw, names: NameList | None) -> Listed:
    if not names:
        return {}
    number, name, account = map(getter, names[1:])
    lists = _lists(top, names.path.split(".")[:-1], "", "")
    rows = (parse(bytes(entry), ExportRow) for _, listed in lists for entry in listed)
    return {str(number(row)): (str(name(row)), " ".join(str(account(row)).split())) for row in rows if name(row)}


def json_within(source: Source) -> Raw:
    opening = _OPENING.match(source.head)
    return Raw(source.utf8()[len(opening[0].encode()) if opening else 0 :].rstrip(b"; \t\r\n"))


def json_lines(source: Source) -> Rows:
    """A row on each line, or a list of them."""
    if source.head.lstrip().startswith("["):
        for number, entry in enumerate(source.drained(_decoded(json_within(source), list[Raw])), 1):
            yield from _mended(source, bytes(entry), f"row {number}", "")
        return
    for number, line in enumerate(source.lines(), 1):
        try:
            yield f"line {number}", "", _ROW.decode(line)
        except DAMAGE:
            yield from _mended(source, line.strip().encode(), f"line {number}", "")


def _mended(source: Source, entry: bytes, locator: str, conversation: str) -> Rows:
    try:
        return [(locator, conversation, parse(entry, ExportRow))] if entry else []
    except DAMAGE:
        source.leave_out(entry.decode(errors="replace"), locator)
        return []


def _lists(value: Raw, keys: list[str], conversation: str, name: str) -> Iterator[tuple[str, list[Raw]]]:
    """The lists at the end of a path, each with its conversation's name."""
    is_list = _opens(value, b"[")
    if not keys:
        if is_list:
            yield name, _decoded(value, list[Raw])
        return
    key, *rest = keys
    if is_list:
        if key.startswith("?"):
            yield from _lists(value, rest, conversation, name)
        elif key == "*":
            for item in _decoded(value, list[Raw]):
                yield from _lists(item, rest, conversation, name)
        return
    members = _decoded(value, dict[str, Raw]) if _opens(value, b"{") else {}
    if key == "*":
        for own_key, member in members.items():
            yield from _lists(member, rest, conversation, own_key if conversation == "*" else name)
    elif key := next((one for one in key.removeprefix("?").split("|") if one in members), ""):
        if conversation and not rest:
            with suppress(*DAMAGE):
                beside = {other: msgspec.json.decode(member) for other, member in members.items() if other != key}
                name = str(getter(conversation)(beside) or name)
        yield from _lists(members[key], rest, conversation, name)


def _opens(value: Raw, bracket: bytes) -> bool:
    return bytes(memoryview(value)[:1_000]).lstrip().startswith(bracket)


def _decoded(value: Raw, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(value, type=shape)
    except msgspec.DecodeError:
        return parse(bytes(value), shape)
