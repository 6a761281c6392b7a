"""A search over a method's settings, judged on folds that the search did not see."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
import regex

from chatbio.errors import MaterialError, SettingError
from chatbio.evaluation.arms import Placings, arm
from chatbio.evaluation.comparison import label, listing, measures
from chatbio.methods import METHOD_NAMES, create_method
from chatbio.methods.base import Method, Setting
from chatbio.model import MethodChoice, SettingValue
from chatbio.results import StudyResult
from chatbio.results.studies import (
    UNCHANGED,
    ComparisonCode,
    FoldChoice,
    TuningResult,
)
from chatbio.workflows.studies.bench import MESSAGES, Bench, Design

SettingValues = dict[str, SettingValue]

LARGEST_GRID = 500
# Left out of an automatic search. The first two are there to repeat the thesis, and are no small change. Without its
# projection, iba's classifier is much weaker, and needs gigabytes for a large dictionary.
UNTUNED = {"preset", "random_groups", "iba projection"}
SEARCH_FACTOR = 3  # an automatic search multiplies and divides a number by this
_FEWEST_FOLDS = 3
_SMALL = 10  # a whole number up to this is tried one higher and one lower
_DRAWS = 10  # for each try, since some come up twice


def _tuning(bench: Bench) -> StudyResult:
    trials, method = bench.trials, bench.settings["method"]
    if trials.folds < _FEWEST_FOLDS:
        raise MaterialError(
            "Tuning holds text out twice, so it needs known text from three days, threads or documents. Add some."
        )
    candidates = {label(settings): settings for settings in [{}, *_candidates(bench)]}
    searches = [trials, *(trials.take(trials.blocks != fold) for fold in range(trials.folds))]
    outer, *inner = ({name: arm(some, method, None, **s) for name, s in candidates.items()} for some in searches)
    measured = bench.measured(each for arms in (outer, *inner) for each in arms.values())
    placings = measured.placings
    usable = [name for name in candidates if all(arms[name] in placings for arms in (outer, *inner))]
    if UNCHANGED not in usable:
        raise MaterialError(
            f"The method {method} cannot be tuned on these texts. {' '.join(map(str, measured.refusals))}"
        )

    # A tie goes to the defaults, which come first.
    best, *winners = (max(usable, key=lambda name: placings[arms[name]].accuracy) for arms in (outer, *inner))
    tuned = Placings.joined(placings[outer[name]].fold(fold) for fold, name in enumerate(winners))
    plain = placings[outer[UNCHANGED]]
    choices = tuple(FoldChoice(name, placings[arms[name]].accuracy) for arms, name in zip(inner, winners, strict=True))
    search = listing(ComparisonCode.SEARCH, outer).result({outer[name]: placings[outer[name]] for name in usable})
    tuning = TuningResult(method, measures(tuned, plain), measures(plain), choices, search)
    return replace(bench.result(measured, outer[best].fit.choice), tuning=tuning)


def _candidates(bench: Bench) -> list[SettingValues]:
    name = bench.settings["method"]
    if bench.settings["search"]:
        return _grid(name, bench.settings["search"])
    method = create_method(MethodChoice(name)).adapted(bench.trials.gallery)
    others = {setting.name: values for setting in method.settings() if (values := _around(method, setting))}
    if not others:
        raise SettingError(f"The method {name} has no settings to tune. Choose another.")
    # A random search, of one or two changes at a time: far from the defaults nearly everything is worse.
    chance, drawn = np.random.default_rng(bench.seed), {}
    for _ in range(_DRAWS * bench.settings["tries"]):
        changed = sorted(set(chance.choice(list(others), 2).tolist()))
        settings = {key: others[key][chance.integers(len(others[key]))] for key in changed}
        drawn[label(settings)] = settings
    return list(drawn.values())[: bench.settings["tries"]]


def _around(method: Method, setting: Setting) -> list[SettingValue]:
    """The values worth trying in place of the one that the method has."""
    value = getattr(method, setting.name)
    if UNTUNED & {setting.name, f"{method.name} {setting.name}"}:
        return []
    if setting.kind is bool:
        return [not value]
    if setting.low is None or setting.high is None:
        return [choice for choice in setting.choices if choice != value]
    steps = (
        (value - 1, value + 1)
        if setting.kind is int and value <= _SMALL
        else (value / SEARCH_FACTOR, value * SEARCH_FACTOR)
    )
    within = (setting.kind(round(min(max(step, setting.low), setting.high), 4)) for step in steps)
    return [step for step in within if step != value]


def _grid(method: str, search: str) -> list[SettingValues]:
    """Every combination in a search written as “n=3,4,5; size=1000,3000”."""
    before, *parts = regex.split(r"(?:^|[\s;,]+)(\w+)\s*=", search)
    values = {
        name.lower(): [value.strip() for value in listed.strip(" ;").split(",") if value.strip()]
        for name, listed in zip(parts[::2], parts[1::2], strict=True)
    }
    if before or not all(values.values()):
        raise SettingError(f"The search “{search}” cannot be read. Write it as in “n=3,4,5; size=1000,3000”.")
    if (size := math.prod(map(len, values.values()))) > LARGEST_GRID:
        raise SettingError(f"The search has {size:,} combinations, and {LARGEST_GRID} is the most. List fewer values.")
    typed = (dict(zip(values, combination, strict=True)) for combination in product(*values.values()))
    methods = (create_method(MethodChoice(method, {**settings})) for settings in typed)
    return [{name: getattr(checked, name) for name in values} for checked in methods]


DESIGN = Design(
    "tuning",
    _tuning,
    (
        Setting("method", str, "iba", "The method to tune", METHOD_NAMES),
        Setting("search", str, None, "The values to combine, as in “n=3,4,5; size=1000,3000”"),
        Setting("tries", int, 12, "Settings tried by an automatic search", low=1, high=LARGEST_GRID),
        MESSAGES,
    ),
)
