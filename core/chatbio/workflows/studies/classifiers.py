"""TEST-5 of Kuzu (2017): the classifiers, each at the best settings that a search of its grid finds."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from chatbio.evaluation.arms import Arm, arm
from chatbio.evaluation.comparison import label, listing
from chatbio.methods.base import Setting
from chatbio.methods.classifiers import CLASSIFIERS
from chatbio.methods.presets import WEIGHTINGS, Preset
from chatbio.model import SettingValue
from chatbio.results import StudyResult
from chatbio.results.studies import (
    ComparisonCode,
    GridSearch,
)
from chatbio.workflows.studies.bench import Bench

Axis = Sequence[Preset]  # the values of one setting, or of two that go together

SEARCH = Setting(
    "search",
    str,
    "stepwise",
    "How each classifier's grid is searched: a setting at a time, every combination (which takes hours), or not at all",
    ("stepwise", "full", "none"),
)


def _axis(name: str, *values: SettingValue) -> Axis:
    return [{name: value} for value in values]


_PIPELINE = (
    _axis("n", 3, 4, 5, 6),
    list(WEIGHTINGS.values()),
    _axis("projection", "lsa", "none"),
    _axis("size", 2000, 3000, 4000, 5000),
)
# The classifiers that the thesis searched, with the settings of their own.
GRIDS: dict[str, tuple[Axis, ...]] = {
    "elm": (
        *_PIPELINE,
        _axis("units", 100, 250, 500, 800),
        _axis("mixing", 0.2, 0.5, 0.7),
        _axis("width", 0.5, 0.7, 1.0),
    ),
    "svm": (*_PIPELINE, _axis("cost", 0.3, 1.0, 3.0)),
    "mlp": (*_PIPELINE, _axis("units", 100, 240, 500)),
    "bernoulli": _PIPELINE,
}


def compare_classifiers(bench: Bench) -> StudyResult:
    best: dict[str, Preset] = {name: {} for name in CLASSIFIERS}
    tried: dict[tuple[str, str], float] = {}  # the accuracy of a classifier with some settings
    for candidates, progress in bench.progress.part(0, 0.9).each(_steps(bench.settings["search"])):
        settings = {name: [best[name], *(best[name] | change for change in axis)] for name, axis in candidates.items()}
        arms = {(name, label(each)): _arm(bench, name, each) for name, own in settings.items() for each in own}
        placings = replace(bench, progress=progress).measured(arms.values()).placings
        tried |= {place: placings[each].accuracy for place, each in arms.items() if each in placings}
        for name, own in settings.items():
            # A tie goes to the settings in hand, which come first.
            accuracies = [tried.get((name, label(each)), 0) for each in own]
            best[name] = own[accuracies.index(max(accuracies))]

    ngrams = {name: _arm(bench, name, settings) for name, settings in best.items()}
    # Standardised features are negative too, which multinomial naive Bayes cannot take.
    styles = {name: arm(bench.trials, "stylometry", classifier=name) for name in CLASSIFIERS if name != "multinomial"}
    found = replace(bench, progress=bench.progress.part(0.9, 1)).compare(
        listing(ComparisonCode.CLASSIFIERS_ON_NGRAMS, ngrams),
        listing(ComparisonCode.CLASSIFIERS_ON_STYLE, styles),
    )
    return replace(found, searches=_searches(tried, best)) if tried else found


def _arm(bench: Bench, classifier: str, settings: Preset) -> Arm:
    return bench.arm("iba", classifier=classifier, **settings)


def _steps(search: str) -> list[dict[str, Axis]]:
    """For each step of the search, the changes that each classifier tries."""
    if search == "none":
        return []
    if search == "full":
        return [{name: list(map(_merged, product(*grid))) for name, grid in GRIDS.items()}]
    steps = range(max(map(len, GRIDS.values())))
    return [{name: grid[step] for name, grid in GRIDS.items() if step < len(grid)} for step in steps]


def _merged(parts: Sequence[Preset]) -> Preset:
    return {name: value for part in parts for name, value in part.items()}


def _searches(tried: dict[tuple[str, str], float], best: dict[str, Preset]) -> tuple[GridSearch, ...]:
    def own(classifier: str) -> dict[str, float]:
        return {settings: accuracy for (name, settings), accuracy in tried.items() if name == classifier}

    return tuple(
        GridSearch(name, label(best[name]), own(name), math.prod(map(len, grid))) for name, grid in GRIDS.items()
    )
