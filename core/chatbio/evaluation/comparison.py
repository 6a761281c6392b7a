"""A grid of arms, and what it shows once measured."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from chatbio.evaluation.arms import Arm, Placings
from chatbio.evaluation.measures import macro_f1
from chatbio.evaluation.significance import baselines, mcnemar, paired_t
from chatbio.model import SettingValue
from chatbio.results.studies import UNCHANGED, ArmMeasures, ArmResult, ComparisonCode, ComparisonResult, Guessing

ArmKey = tuple[str, Any]  # a row and a column, which is None in a plain list

SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Comparison:
    code: ComparisonCode
    arms: dict[ArmKey, Arm]  # a baseline stands in every column of its row
    apart: bool = False  # whether each column has its own queries, and so its own best
    values: dict[str, SettingValue] = field(default_factory=dict)

    def result(self, placings: Mapping[Arm, Placings]) -> ComparisonResult:
        """From the placings of those arms that could be run, of which there is at least one."""
        places = self._places()
        run = {place: placings[self.arms[place]] for place in places if self.arms[place] in placings}
        columns = tuple(dict.fromkeys(column for _, column in self.arms))

        def rivals(place: ArmKey) -> list[ArmKey]:
            """The arms that faced the same queries, this one included."""
            return [other for other in run if not self.apart or other[1] == place[1]]

        def best(place: ArmKey) -> ArmKey:
            return max(rivals(place), key=lambda other: run[other].accuracy)

        tested = {place: measures(run[place], None if place == best(place) else run[best(place)]) for place in run}
        leader = best(max(run, key=lambda place: columns.index(place[1])))
        chances = [chance for place in rivals(leader) if (chance := tested[place].mcnemar) is not None]
        authors = {column: placed.authors for (_, column), placed in run.items()} if self.apart else {}
        return ComparisonResult(
            self.code,
            self.values,
            tuple(column for column in columns if column is not None),
            tuple(ArmResult(place[0], column, tested.get(place)) for place, column in places.items()),
            leader=list(places).index(leader),
            rivals=len(chances),
            worse=sum(chance < SIGNIFICANT for chance in chances),
            guessing=tuple(Guessing(column, *baselines(each)) for column, each in authors.items()),
        )

    def _places(self) -> dict[ArmKey, str | int | None]:
        """The first place of each arm, with its column unless it stands in several."""
        first: dict[Arm, ArmKey] = {}
        for place, arm in self.arms.items():
            first.setdefault(arm, place)
        uses = Counter(self.arms.values())
        return {place: place[1] if uses[arm] == 1 else None for arm, place in first.items()}


def label(settings: Mapping[str, SettingValue]) -> str:
    return ", ".join(f"{name}={value}" for name, value in settings.items()) or UNCHANGED


def listing(code: ComparisonCode, arms: dict[str, Arm]) -> Comparison:
    return Comparison(code, {(name, None): arm for name, arm in arms.items()})


def measures(placed: Placings, rival: Placings | None = None) -> ArmMeasures:
    """With the tests against a rival that faced the same queries."""
    return ArmMeasures(
        queries=len(placed.ranks),
        accuracy=placed.accuracy,
        deviation=float(placed.by_fold.std(ddof=1)),
        macro_f=macro_f1(placed.authors, placed.first),
        mcnemar=mcnemar(placed.right, rival.right) if rival else None,
        paired_t=paired_t(placed.by_fold, rival.by_fold) if rival else None,
        log_loss=float(placed.losses.mean()),
        accuracy_by_fold=tuple(placed.by_fold.tolist()),
        loss_by_fold=tuple(placed.loss_by_fold.tolist()),
    )
