"""What a population holds. These names and forms are its file's format: a change to them is a new format."""

import hashlib
import re
import zlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated

import msgspec

from chatbio.errors import SettingError
from chatbio.model import Message, Population

LOCATOR = "population"  # of its messages, which are in no exhibit
_LARGEST_TEXT = 64 * 2**20  # bytes of one writer, unpacked

_Time = Annotated[datetime, msgspec.Meta(tz=False)] | None


class Sample(msgspec.Struct, frozen=True):
    """One writer's texts of one genre, in brief: enough to choose writers without reading them."""

    genre: str
    messages: int
    words: int
    line_length: Annotated[float, msgspec.Meta(gt=0)]  # in words
    vocabulary: bytes  # the CRC-32 of each word in lower case, in four bytes, least significant first


class Member(msgspec.Struct, frozen=True):
    number: int  # the pseudonym
    samples: Annotated[tuple[Sample, ...], msgspec.Meta(min_length=1)]
    first: _Time
    last: _Time
    sha256: str  # of the packed messages

    @property
    def words(self) -> int:
        return sum(sample.words for sample in self.samples)

    @property
    def messages(self) -> int:
        return sum(sample.messages for sample in self.samples)


class PopulationLabel(msgspec.Struct, frozen=True):
    """What the laboratory states about a population."""

    name: str = ""
    language: str = ""
    source: str = ""
    terms: str = ""

    def checked(self) -> "PopulationLabel":
        name, language, source, terms = (
            " ".join(text.encode(errors="replace").decode().split()) for text in msgspec.structs.astuple(self)
        )
        if language and not re.fullmatch("[a-z]{2,3}", language.lower()):
            raise SettingError(f"Give the language as its code, such as en or tr, and not as “{language}”.")
        return PopulationLabel(name, language.lower(), source, terms)


class Catalogue(msgspec.Struct, frozen=True):
    label: PopulationLabel
    members: tuple[Member, ...]

    @classmethod
    def of(cls, label: PopulationLabel, members: Iterable[Member]) -> "Catalogue":
        """Writers are numbered in the order of their hashes, which tells nothing of who they are."""
        distinct = {member.sha256: member for member in members}
        numbered = (msgspec.structs.replace(distinct[key], number=n) for n, key in enumerate(sorted(distinct), 1))
        return cls(label, tuple(numbered))

    def packed(self) -> bytes:
        return msgspec.msgpack.encode(self)

    def described(self, sha256: str) -> Population:
        label, members = self.label, self.members
        return Population(
            *(label.name, label.language, label.source, label.terms),
            genres=tuple(sorted({sample.genre for member in members for sample in member.samples} - {""})),
            first=min((member.first for member in members if member.first), default=None),
            last=max((member.last for member in members if member.last), default=None),
            writers=len(members),
            messages=sum(member.messages for member in members),
            words=sum(member.words for member in members),
            sha256=sha256,
        )


class Pool(msgspec.Struct, frozen=True):
    """The writers of a population that a case holds."""

    members: tuple[Member, ...]
    texts: tuple[bytes, ...]  # each member's packed messages


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def pack_messages(messages: Sequence[Message]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode([(m.text, m.time, m.thread, m.genre) for m in messages]))


def unpack_messages(data: bytes, threads: str = "") -> tuple[Message, ...]:
    """`threads` goes before the name of each, to keep them apart from those of other populations."""
    try:
        packed = zlib.decompressobj().decompress(data, _LARGEST_TEXT)
    except zlib.error as error:
        raise msgspec.DecodeError(str(error)) from error
    rows = msgspec.msgpack.decode(packed, type=list[tuple[str, _Time, str, str]])
    return tuple(
        [Message(text, time, thread and threads + thread, 0, LOCATOR, 0, genre) for text, time, thread, genre in rows]
    )
