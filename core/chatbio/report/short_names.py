"""A writer of mail is called by name and address. The report gives the address once, where the name is enough."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

import regex

from chatbio.report.blocks import Block, Piece, TextLine

_ADDRESS = regex.compile(r"(?<=\S) \([^\s()]+@[^\s()]+\)$")


def without_address(name: str) -> str:
    return str(_ADDRESS.sub("", name))


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Those who share a name keep their addresses."""
    short = {name: without_address(name) for name in names}
    bearers = Counter(name.casefold() for name in short.values())
    return {whole: name for whole, name in short.items() if name != whole and bearers[name.casefold()] == 1}


def with_short_names(blocks: Iterable[Block], names: Mapping[str, str]) -> tuple[Block, ...]:
    """Evidence stays as it is."""
    if not names:
        return tuple(blocks)
    whole = regex.compile(r"\L<names>", names=list(names))

    def shortened(value: Any) -> Any:
        if isinstance(value, str):
            return whole.sub(lambda name: names[name[0]], value) if "@" in value else value
        if isinstance(value, TextLine):
            return (
                value
                if value.verbatim
                else TextLine(tuple(Piece(shortened(text), mark) for text, mark in value.pieces))
            )
        if isinstance(value, tuple):
            return tuple(map(shortened, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{field.name: shortened(getattr(value, field.name)) for field in fields(value)})
        return value

    return tuple(map(shortened, blocks))
