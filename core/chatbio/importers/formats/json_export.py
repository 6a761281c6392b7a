"""What the JSON exports of chat apps share."""

import re
from collections.abc import Hashable, Iterator
from functools import cache
from typing import Any, Generic, TypeVar, cast

import msgspec

from chatbio.importers.source import Source

T = TypeVar("T")

DAMAGE = (msgspec.DecodeError, RecursionError)
_STRING_OR_NAN = re.compile(rb'"(?:[^"\\]++|\\.)*+"|NaN')
_ESCAPE = re.compile(rb"\\ud[89ab]\w\w\\ud[c-f]\w\w|(?P<half>\\ud[89a-f]\w\w)|\\.", re.IGNORECASE)


class JsonEntry(Generic[T]):
    """One of a list of messages, which costs only itself if it lacks the shape T.

    The parser calls `_entry` for each, and so lets the window run while it reads a large file.
    """

    __slots__ = ("message", "unread")

    def __init__(self, message: T | None, unread: str = "") -> None:
        self.message, self.unread = message, unread


def has_keys(source: Source, *keys: str) -> bool:
    """Whether the file opens as JSON that uses all these keys."""
    head = source.head
    return head.lstrip().startswith(("{", "[")) and all(f'"{key}":' in head or f'"{key}" :' in head for key in keys)


def parse(data: bytes, shape: type[T]) -> T:
    """Python and JavaScript write two things that JSON forbids: NaN for no value, and half of an emoji that was cut."""
    decoder: msgspec.json.Decoder[T] = _decoder(cast(Hashable, shape))
    try:
        return decoder.decode(data)
    except msgspec.DecodeError:
        if not data[-100:].rstrip().endswith((b"}", b"]")):  # cut off, which is past mending
            raise
        return decoder.decode(_STRING_OR_NAN.sub(_mended, data))


def decode(source: Source, shape: type[T]) -> T:
    try:
        return parse(source.utf8(), shape)
    except msgspec.ValidationError as error:
        raise source.refusal(f"is JSON, but not laid out as this format is ({error}).") from error
    except DAMAGE as error:
        raise source.refusal(f"is damaged or cut off ({error}). Export it again.") from error


def messages(source: Source, entries: list[JsonEntry[T]], place: str = "message") -> Iterator[tuple[str, T]]:
    """Each entry that has the expected shape, with its locator. The others are recorded as not understood."""
    for number, entry in enumerate(source.drained(entries), 1):
        if entry.message is None:
            source.leave_out(entry.unread, f"{place} {number}")
        else:
            yield f"{place} {number}", entry.message


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape, dec_hook=_entry)


def _entry(kind: Any, value: object) -> JsonEntry[object]:
    try:
        return JsonEntry(msgspec.convert(value, kind.__args__[0]))
    except msgspec.ValidationError:
        return JsonEntry(None, msgspec.json.encode(value).decode())


def _mended(token: re.Match[bytes]) -> bytes:
    if token[0] == b"NaN":
        return b"null"
    return _ESCAPE.sub(lambda escape: rb"\ufffd" if escape["half"] else escape[0], token[0])
