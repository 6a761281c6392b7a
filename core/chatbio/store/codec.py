"""Results and material as compressed MessagePack. A case may come from the other side: nothing in it is executed."""

import zlib
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import msgspec
import numpy as np

from chatbio.model import Material, Message
from chatbio.progress import Progress
from chatbio.store.sql import BLOCK, Sql

T = TypeVar("T")


@dataclass(frozen=True)
class _Manifest:
    """Material with each writer's messages in blobs of their own, which the runs of a case share."""

    material: Material
    blobs: list[list[str]]


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value, enc_hook=_from_numpy), 1)


def unpack(data: bytes, kind: type[T]) -> T:
    return msgspec.msgpack.decode(zlib.decompress(data), type=kind, dec_hook=_to_numpy, strict=False)


def put_material(sql: Sql, material: Material, progress: Progress) -> str:
    blobs = [
        [sql.put_blob(pack(writer.messages[start : start + BLOCK])) for start in range(0, len(writer.messages), BLOCK)]
        for writer, _ in progress.each(material.writers)
    ]
    bare = tuple(replace(writer, messages=()) for writer in material.writers)
    return sql.put_blob(pack(_Manifest(replace(material, writers=bare), blobs)))


def get_material(sql: Sql, digest: str, name: str, progress: Progress) -> Material:
    manifest = unpack(sql.blob(digest, name), _Manifest)
    writers = []
    for (writer, _), blobs in zip(progress.each(manifest.material.writers), manifest.blobs, strict=True):
        blocks = (unpack(sql.blob(blob, name), list[Message]) for blob in blobs)
        writers.append(replace(writer, messages=tuple(message for block in blocks for message in block)))
    return replace(manifest.material, writers=tuple(writers))


def material_blobs(sql: Sql, digest: str, name: str) -> list[str]:
    return [blob for blobs in unpack(sql.blob(digest, name), _Manifest).blobs for blob in blobs]


def _from_numpy(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(f"{type(value)} cannot be stored")


def _to_numpy(_: type, value: Any) -> object:
    dtype, shape, data = value
    return np.frombuffer(data, dtype).reshape(shape)
