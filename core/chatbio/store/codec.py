"""Results and material as compressed MessagePack. A case may come from the other side: nothing in it is executed."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

import msgspec
import numpy as np

from chatbio.errors import CaseError
from chatbio.model import Material, Message, Question, Writer
from chatbio.progress import Progress
from chatbio.results import RUN_TYPES, Run, Study, StudyResult
from chatbio.store import format_1
from chatbio.store.layouts import LAYOUTS, Manifest
from chatbio.store.shapes import place_for, require_every_field, shape
from chatbio.store.sql import MESSAGE_BLOCK, Sql
from chatbio.threads import in_threads

T = TypeVar("T")

_DROPPED = "-"
_SMALL_MAPS = range(0x80, 0x90)


def pack(value: object) -> bytes:
    return _compressed(_laid_out(value))


def unpack(data: bytes, kind: type[T], name: str = "A stored result") -> T:
    with _readable(name):
        data = zlib.decompress(data)
        if _is_map(data):
            return _restored(msgspec.convert(format_1.laid_out(msgspec.msgpack.decode(data)), _shape(kind)), kind)
        return _restored(msgspec.msgpack.decode(data, type=_shape(kind)), kind)


def pack_run(run: Run) -> bytes:
    question = next(question for question, kind in RUN_TYPES.items() if type(run) is kind)
    return _compressed((question, _laid_out(run)))


def unpack_run(data: bytes, name: str) -> Run:
    with _readable(name):
        data = zlib.decompress(data)
        if _is_map(data):
            data = msgspec.msgpack.encode(format_1.run_laid_out(msgspec.msgpack.decode(data)))
        question, record = msgspec.msgpack.decode(data, type=tuple[Question, msgspec.Raw])
        kind = RUN_TYPES[question]
        return _restored(msgspec.msgpack.decode(record, type=_shape(kind)), kind)


def unpack_study(data: bytes, name: str) -> StudyResult | Study:
    with _readable(name):
        in_words = _is_map(zlib.decompress(data))
    return unpack(data, Study, name) if in_words else unpack(data, StudyResult, name)


def put_material(sql: Sql, material: Material, progress: Progress) -> str:
    def packed(writer: Writer) -> list[bytes]:
        progress.check()
        return [pack(writer.messages[at : at + MESSAGE_BLOCK]) for at in range(0, len(writer.messages), MESSAGE_BLOCK)]

    blobs = [list(map(sql.put_blob, own)) for own, _ in progress.each(in_threads(packed, _everyone(material)))]
    bare = [replace(writer, messages=()) for writer in _everyone(material)]
    return sql.put_blob(pack(Manifest(_with_everyone(material, bare), blobs)))


def get_material(sql: Sql, digest: str, name: str, progress: Progress) -> Material:
    manifest = unpack(sql.blob(digest, name), Manifest, name)
    writers = []
    for (writer, _), blobs in zip(progress.each(_everyone(manifest.material)), manifest.blobs, strict=True):
        blocks = (_messages(sql.blob(blob, name), name) for blob in blobs)
        writers.append(replace(writer, messages=tuple(message for block in blocks for message in block)))
    return _with_everyone(manifest.material, writers)


def _everyone(material: Material) -> tuple[Writer, ...]:
    return material.writers + material.wider


def _with_everyone(material: Material, writers: list[Writer]) -> Material:
    analysed = len(material.writers)
    return replace(material, writers=tuple(writers[:analysed]), wider=tuple(writers[analysed:]))


def material_blobs(sql: Sql, digest: str, name: str) -> list[str]:
    return [blob for blobs in unpack(sql.blob(digest, name), Manifest, name).blobs for blob in blobs]


def _messages(data: bytes, name: str) -> list[Message]:
    """Straight to their type, as there may be millions. A message has always been stored as a list."""
    with _readable(name):
        return msgspec.msgpack.decode(zlib.decompress(data), type=list[Message], strict=False)


@contextmanager
def _readable(name: str) -> Iterator[None]:
    try:
        yield
    except (zlib.error, msgspec.DecodeError, LookupError, TypeError, ValueError) as error:
        raise CaseError(f"{name} cannot be read: it is not in a form that this release of ChatBio knows.") from error


def _is_map(data: bytes) -> bool:
    """By MessagePack's first byte. Only format 1 stored its records as maps."""
    return data[0] in _SMALL_MAPS


def _compressed(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value, enc_hook=_from_numpy), 1)


def _laid_out(value: object) -> object:
    return msgspec.convert(value, _shape(type(value)), from_attributes=True)


def _restored(stored: object, kind: type[T]) -> T:
    """This is where every value is checked against its type."""
    return msgspec.convert(stored, kind, from_attributes=True, dec_hook=_to_numpy, strict=False)


def _shape(kind: Any) -> Any:
    return shape(kind, _record)


@cache
def _record(kind: type) -> type:
    """A list in the order of its layout."""
    names = LAYOUTS.get(kind, "").split()
    require_every_field(kind, [name for name in names if name != _DROPPED], "store/layouts.py")
    places = [
        (f"dropped_{place}", Any, None) if name == _DROPPED else place_for(kind, name, _record)
        for place, name in enumerate(names)
    ]
    return msgspec.defstruct(kind.__name__, places, array_like=True, gc=False)


def _from_numpy(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(f"{type(value)} cannot be stored")


def _to_numpy(_: type, value: Any) -> object:
    dtype, shape, data = value
    return np.frombuffer(data, dtype).reshape(shape)
