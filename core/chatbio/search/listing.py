"""What a corpus tool gives: a list of strings with their figures, each a step from its concordance."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Integers
from chatbio.progress import SILENT, Progress
from chatbio.results import Cell, Table
from chatbio.search.found import Found
from chatbio.search.lines import ConcordanceLines
from chatbio.search.ordering import alphabetical
from chatbio.text.arrays import slices

Row = TypeVar("Row", bound=tuple[Any, ...])

_BLOCK = 2_000  # rows


class ColumnHeading(NamedTuple):
    title: str
    meaning: str = ""


@dataclass(frozen=True, eq=False)
class Listing(Sequence[Row], Generic[Row]):
    """Its rows are named tuples, which are built when they are asked for."""

    title: str
    summary: str  # what was counted, in a sentence or two
    kind: Callable[..., Row]
    headings: dict[str, ColumnHeading]  # by the rows' fields, of which the first is `text`
    figures: dict[str, NDArray[Any]]  # for each field but that
    ranks: Integers  # of the rows' texts in alphabetical order
    text: Callable[[int], str]
    found: Callable[[int], Found]  # the occurrences of the row at a position
    reference_writers: int  # in the material, to which a row's `reference` is to be related

    def __len__(self) -> int:
        return len(self.figures["reference"])

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, at: int) -> Row: ...
    @overload
    def __getitem__(self, at: slice) -> list[Row]: ...
    def __getitem__(self, at: int | slice) -> Row | list[Row]:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        figures = {field: values.item(at) for field, values in self.figures.items()}
        return self.kind(text=self.text(at), **figures)

    @property
    def columns(self) -> dict[str, ColumnHeading]:
        """Those worth showing: without reference writers there is no base rate."""
        return {field: each for field, each in self.headings.items() if field != "reference" or self.reference_writers}

    def lines(self, positions: Sequence[int]) -> ConcordanceLines | None:
        """The concordance of the rows at some positions, one after another."""
        found = list(map(self.found, positions))
        if not found:
            return None
        return ConcordanceLines(found[0].sources, *np.hstack([(each.starts, each.ends) for each in found]))

    def order(self, field: str) -> Integers:
        """The positions of the rows, in ascending order of one field."""
        values = self.ranks if field == "text" else self.figures[field]
        return np.argsort(alphabetical(values) if values.dtype == object else values, kind="stable")

    def table(self, progress: Progress = SILENT) -> Table:
        fields = list(self.columns)
        titles = (
            f"{heading.title} (of {self.reference_writers:,})" if field == "reference" else heading.title
            for field, heading in self.columns.items()
        )
        rows: list[tuple[Cell, ...]] = []
        for part, _ in progress.each(slices(len(self), _BLOCK)):
            rows += [tuple(getattr(row, field) for field in fields) for row in self[part]]
        return Table(self.title, tuple(titles), tuple(rows))


TIMES = ColumnHeading("Times", "Occurrences in the chosen texts")
MESSAGES_HEADING = ColumnHeading("Messages", "How many of the chosen messages have it")
RANGE = ColumnHeading("Range", "How many of the chosen writers and questioned texts have it")
BASE_RATE = ColumnHeading("Reference", "The base rate: how many of the reference writers have it, once or more")
