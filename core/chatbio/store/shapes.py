"""The types that stand between a dataclass and its stored form, so that either can keep its own names and order."""

from collections.abc import Callable, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache, partial, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

import msgspec

StoredRecord = Callable[[type], type]  # gives the struct that a dataclass is stored as

_hints = cache(get_type_hints)


def shape(kind: Any, record: StoredRecord) -> Any:
    """The type as it is stored: each dataclass in it as its record, and all else as it is."""
    plain = get_origin(kind) or kind  # a generic dataclass has one record, whatever its parameter
    if isinstance(plain, type) and is_dataclass(plain):
        return record(plain)
    parts = [part if part in (..., NoneType) else shape(part, record) for part in get_args(kind)]
    if all(part in (Any, ..., NoneType) for part in parts):
        return Any
    return reduce(or_, parts) if isinstance(kind, UnionType) else get_origin(kind)[tuple(parts)]


def require_every_field(kind: type, names: Sequence[str], table: str) -> None:
    if sorted(field.name for field in fields(kind)) != sorted(names):
        raise NotImplementedError(f"The line for {kind.__name__} in {table} must name each of its fields once")


def place_for(kind: type, name: str, record: StoredRecord) -> tuple[str, Any, Any]:
    """A field of a dataclass, as `msgspec.defstruct` takes it."""
    field = next(field for field in fields(kind) if field.name == name)
    return name, shape(_hints(kind)[name], record), msgspec.field(default_factory=partial(_default, field))


def _default(field: Field[Any]) -> object:
    """For a record that was stored before it had this field."""
    if field.default is not MISSING:
        return field.default
    if field.default_factory is MISSING:
        raise msgspec.ValidationError(f"{field.name} is missing")
    return field.default_factory()
