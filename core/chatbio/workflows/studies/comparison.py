"""A grid of arms, and how it reads once measured: as tables, a chart and a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from chatbio.arrays import Floats
from chatbio.evaluation.arms import Arm, Placings
from chatbio.evaluation.measures import macro_f1
from chatbio.evaluation.significance import baselines, mcnemar, paired_t
from chatbio.model import SettingValue
from chatbio.presentation.numbers import percent
from chatbio.results import Cell, Chart, Series, Table

ArmKey = tuple[str, Any]  # a row and a column; numbered columns are drawn as lines, named ones as bars

ACCURACY = "accuracy"  # the column of a comparison that has only one
LOG_LOSS = "log loss"
DEFAULTS = "defaults"
SIGNIFICANT = 0.05
MEASURE_COLUMNS = (
    "queries",
    "accuracy (micro F)",
    "deviation over folds",
    "macro F",
    "p, McNemar",
    "p, paired t",
    LOG_LOSS,
)


@dataclass(frozen=True)
class Comparison:
    title: str
    row: str  # what the rows vary
    column: str  # what the columns vary
    arms: dict[ArmKey, Arm]
    apart: bool = False  # whether each column has its own queries, and so its own best


def label(settings: Mapping[str, SettingValue]) -> str:
    return ", ".join(f"{name}={value}" for name, value in settings.items()) or DEFAULTS


def listing(title: str, row: str, arms: dict[str, Arm]) -> Comparison:
    return Comparison(title, row, "", {(name, ACCURACY): arm for name, arm in arms.items()})


@dataclass(frozen=True)
class MeasuredComparison:
    """A comparison with the placings of those arms that could be run, of which there is at least one."""

    plan: Comparison
    placings: dict[ArmKey, Placings]

    @cached_property
    def rows(self) -> list[str]:
        return list(dict.fromkeys(row for row, _ in self.plan.arms))

    @cached_property
    def columns(self) -> list[str | int]:
        return list(dict.fromkeys(column for _, column in self.plan.arms))

    @cached_property
    def places(self) -> list[ArmKey]:
        """One for each arm. A baseline stands in every column of its row, and counts once."""
        first: dict[Arm, ArmKey] = {}
        for place, arm in self.plan.arms.items():
            first.setdefault(arm, place)
        return list(first.values())

    def rivals(self, place: ArmKey) -> list[ArmKey]:
        """The arms that faced the same queries, this one included."""
        run = (other for other in self.places if other in self.placings)
        return [other for other in run if not self.plan.apart or other[1] == place[1]]

    def best(self, place: ArmKey) -> ArmKey:
        return max(self.rivals(place), key=lambda other: self.placings[other].accuracy)

    @cached_property
    def leader(self) -> ArmKey:
        """The best arm, or that of the last column where the columns stand apart."""
        return self.best(max(self.placings, key=lambda place: self.columns.index(place[1])))

    def overview(self) -> Table:
        rows = [(row, *(self._accuracy(row, column) for column in self.columns)) for row in self.rows]
        if self.plan.apart:
            guessed = {column: baselines(placed.authors) for (_, column), placed in self.placings.items()}
            for number, name in enumerate(("random baseline", "majority baseline")):
                rows.append((name, *(guessed[c][number] if c in guessed else None for c in self.columns)))
        return Table(f"{self.plan.title}: accuracy", (self.plan.row, *map(self._named, self.columns)), tuple(rows))

    def details(self) -> Table:
        """Every measure of every arm, and the paired tests against the best of its rivals."""
        names = (self.plan.row, self.plan.column) if self.plan.column else (self.plan.row,)
        rows = tuple((*(at[0], self._column(at))[: len(names)], *self._measures(at)) for at in self.places)
        return Table(f"{self.plan.title}: measures, and tests against the best", (*names, *MEASURE_COLUMNS), rows)

    def chart(self) -> Chart:
        title, rows, columns = self.plan.title, list(dict.fromkeys(row for row, _ in self.placings)), self.columns
        if isinstance(columns[0], int):
            lines = (Series(row, tuple(self._accuracy(row, column) for column in columns)) for row in rows)
            return Chart(title, self.plan.column, ACCURACY, tuple(columns), tuple(lines))
        bars = (Series(str(column), tuple(self._accuracy(row, column) for row in rows)) for column in columns)
        return Chart(title, self.plan.row, ACCURACY, tuple(rows), tuple(bars))

    def box_plots(self) -> list[Chart]:
        """How accuracy and log loss vary over the folds, for each row in the column of the best arm."""
        column = self.leader[1]
        shown = {row: placed for (row, own), placed in self.placings.items() if own == column}
        title = f"{self.plan.title} ({self._named(column)})" if self.plan.column else self.plan.title

        def plot(measure: str, values: list[Floats]) -> Chart:
            folds = zip(*(row.tolist() for row in values), strict=True)
            series = tuple(Series(f"fold {number}", fold) for number, fold in enumerate(folds, 1))
            return Chart(f"{title}: {measure} over the folds", self.plan.row, measure, tuple(shown), series, boxes=True)

        return [
            plot(ACCURACY, [placed.by_fold for placed in shown.values()]),
            plot(LOG_LOSS, [placed.loss_by_fold for placed in shown.values()]),
        ]

    def sentence(self) -> str:
        row, column, best = self.leader[0], self._column(self.leader), self.placings[self.leader]
        others = [self.placings[place] for place in self.rivals(self.leader) if place != self.leader]
        worse = sum(mcnemar(best.right, other.right) < SIGNIFICANT for other in others)
        name = f"{row} ({self._named(column)})" if column else row
        tests = f"; {worse or 'none'} of the {len(others)} others did significantly worse" if others else ""
        if len(others) == 1:
            tests = f"; the other {'did' if worse else 'did not do'} significantly worse"
        return f"{self.plan.title}: the highest accuracy was {percent(best.accuracy)}, by {name}{tests}."

    def _column(self, place: ArmKey) -> str | int | None:
        """The column, unless it makes no difference to this arm."""
        repeated = list(self.plan.arms.values()).count(self.plan.arms[place]) > 1
        return place[1] if self.plan.column and not repeated else None

    def _named(self, column: str | int) -> str:
        return f"{self.plan.column} {column:,}" if isinstance(column, int) else column

    def _accuracy(self, row: str, column: str | int) -> float | None:
        return self.placings[row, column].accuracy if (row, column) in self.placings else None

    def _measures(self, place: ArmKey) -> tuple[Cell, ...]:
        if place not in self.placings:
            return (None,) * len(MEASURE_COLUMNS)
        best = self.best(place)
        return measures(self.placings[place], None if place == best else self.placings[best])


def measures(placed: Placings, rival: Placings | None = None) -> tuple[Cell, ...]:
    """MEASURES, with the tests against a rival that faced the same queries."""
    deviation, macro_f = float(placed.by_fold.std(ddof=1)), macro_f1(placed.authors, placed.first)
    tests = (mcnemar(placed.right, rival.right), paired_t(placed.by_fold, rival.by_fold)) if rival else (None, None)
    return len(placed.ranks), placed.accuracy, deviation, macro_f, *tests, float(placed.losses.mean())
