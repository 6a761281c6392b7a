"""Tables, charts and studies as they are shown, in words. Only release 0.1.0 stored them so."""

from dataclasses import dataclass

from chatbio.model import MethodChoice

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True)
class Series:
    name: str
    values: tuple[float | None, ...]


@dataclass(frozen=True)
class Chart:
    """Lines over numbers, or bars or box plots over names."""

    title: str
    x_label: str
    y_label: str
    x: tuple[float | str, ...]
    series: tuple[Series, ...]
    boxes: bool = False  # whether a name's values in all the series make one box plot

    @property
    def bars(self) -> int:
        """The room that its names take, in thicknesses of a bar."""
        named = any(isinstance(x, str) for x in self.x)
        return len(self.x) * (3 if self.boxes else 1 + len(self.series)) if named else 0


@dataclass(frozen=True)
class Study:
    """An experiment on known texts, as it reads."""

    name: str
    title: str
    summary: str  # what was varied, how it was measured and what came out
    tables: tuple[Table, ...]
    charts: tuple[Chart, ...]
    best: MethodChoice | None = None  # settings that a run can adopt
    seed: int = 0
