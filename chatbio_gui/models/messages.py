"""The messages that a selection finds, fetched from the case a block at a time."""

from collections.abc import Sequence
from functools import lru_cache
from typing import overload

from chatbio.store import Case, MessageRow

_BLOCK = 128


class MessageRows(Sequence[MessageRow]):
    def __init__(self, case: Case, ids: list[int]) -> None:
        self.ids = ids
        self._block = lru_cache(16)(lambda number: case.messages.rows(ids[number * _BLOCK : (number + 1) * _BLOCK]))

    def __len__(self) -> int:
        return len(self.ids)

    @overload
    def __getitem__(self, at: int) -> MessageRow: ...
    @overload
    def __getitem__(self, at: slice) -> list[MessageRow]: ...
    def __getitem__(self, at: int | slice) -> MessageRow | list[MessageRow]:
        positions = range(len(self))
        if isinstance(at, slice):
            return [self[position] for position in positions[at]]
        number, offset = divmod(positions[at], _BLOCK)
        row: MessageRow = self._block(number)[offset]
        return row
