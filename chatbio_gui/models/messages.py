"""The messages that a selection finds, fetched from the case a block at a time."""

from collections.abc import Sequence
from functools import lru_cache
from typing import overload

from chatbio.store import Case, MessageRow, Status

_BLOCK = 128
# Stands in, until the list is found again, for a message whose exhibit has just been withdrawn.
_WITHDRAWN = MessageRow(0, 0, "", None, "", None, "", "", (), Status.EXCLUDED, "withdrawn", "", "", False)


class MessageRows(Sequence[MessageRow]):
    def __init__(self, case: Case, ids: list[int]) -> None:
        self._case, self._ids = case, ids
        self._block = lru_cache(16)(self._fetch)

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, at: int) -> MessageRow: ...
    @overload
    def __getitem__(self, at: slice) -> list[MessageRow]: ...
    def __getitem__(self, at: int | slice) -> MessageRow | list[MessageRow]:
        positions = range(len(self))
        if isinstance(at, slice):
            return [self[position] for position in positions[at]]
        number, offset = divmod(positions[at], _BLOCK)
        return self._block(number)[offset]

    def _fetch(self, number: int) -> list[MessageRow]:
        ids = self._ids[number * _BLOCK : (number + 1) * _BLOCK]
        found = {row.id: row for row in self._case.messages.rows(ids)}
        return [found.get(key, _WITHDRAWN) for key in ids]
