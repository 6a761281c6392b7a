"""What the JSON exports of chat apps share."""

from collections.abc import Iterator
from typing import TypeVar

import msgspec

from chatbio.importers.source import Source

T = TypeVar("T")

DAMAGE = (msgspec.DecodeError, RecursionError)


def has_keys(source: Source, *keys: str) -> bool:
    """Whether the file opens as JSON that uses all these keys."""
    head = source.head
    return head.lstrip().startswith(("{", "[")) and all(f'"{key}":' in head or f'"{key}" :' in head for key in keys)


def decode(source: Source, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(source.utf8(), type=shape)
    except msgspec.ValidationError as error:
        raise source.refusal(f"is JSON, but not laid out as this format is ({error}).") from error
    except DAMAGE as error:
        raise source.refusal(f"is damaged or cut off ({error}). Export it again.") from error


def messages(source: Source, entries: list[msgspec.Raw], shape: type[T], place: str = "") -> Iterator[tuple[str, T]]:
    """Each entry that has the expected shape, with its locator. The others are recorded as not understood."""
    decoder = msgspec.json.Decoder(shape)
    for number, entry in enumerate(source.paced(entries), 1):
        locator = f"{place}message {number}"
        try:
            message = decoder.decode(entry)
        except DAMAGE:
            source.leave_out(bytes(entry).decode(errors="replace"), locator)
        else:
            yield locator, message
