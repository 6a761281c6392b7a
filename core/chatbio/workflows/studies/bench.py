"""What a study declares, and the bench on which it is carried out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import regex

from chatbio.errors import SettingError
from chatbio.evaluation.arms import Arm, MeasuredArms, Placings, arm, measure
from chatbio.evaluation.comparison import SIGNIFICANT, Comparison
from chatbio.evaluation.queries import QueryFolds
from chatbio.evaluation.significance import baselines
from chatbio.methods.base import Setting
from chatbio.model import MethodChoice, SettingValue
from chatbio.progress import Progress
from chatbio.results import StudyResult
from chatbio.results.studies import StudyProtocol

MESSAGES = Setting(
    "messages", int, None, "Messages in a query; if automatic, ten of a chat or one document", low=1, high=1000
)


@dataclass(frozen=True)
class Bench:
    name: str  # of the study
    trials: QueryFolds
    settings: Mapping[str, Any]  # the study's own, checked
    seed: int
    progress: Progress
    placings: dict[Arm, Placings] = field(default_factory=dict)  # of the arms measured so far

    def arm(
        self, method: str, trials: QueryFolds | None = None, messages: int | None = None, /, **settings: Any
    ) -> Arm:
        """On the thesis's own pipeline, where the study was given a preset and the method has it."""
        preset = self.settings.get("preset", "none")
        if preset != "none" and method in ("pba", "iba"):
            settings["preset"] = preset
        return arm(trials or self.trials, method, messages, **settings)

    def measured(self, arms: Iterable[Arm]) -> MeasuredArms:
        """No arm is measured twice."""
        wanted = list(arms)
        new = [each for each in wanted if each not in self.placings]
        found = measure(new, self.seed, self.progress)
        self.placings.update(found.placings)
        placings = {each: self.placings[each] for each in wanted if each in self.placings}
        if not placings:
            raise found.refusals[0]
        return MeasuredArms(placings, found.refusals)

    def listed(self, setting: str) -> list[str]:
        """The names in a setting that holds several."""
        return list(dict.fromkeys(regex.findall(r"[^\s,;]+", (self.settings[setting] or "").lower())))

    def compare(self, *comparisons: Comparison) -> StudyResult:
        """Measure every arm. The best to adopt is among those that faced the gallery's ordinary trials."""
        measured = self.measured(each for plan in comparisons for each in plan.arms.values())
        placings = measured.placings
        results = tuple(plan.result(placings) for plan in comparisons if placings.keys() & plan.arms.values())
        ordinary = [
            each for each in placings if each.fit.trials is self.trials and each.messages == self.trials.messages
        ]
        best = max(ordinary, key=lambda each: placings[each].accuracy).fit.choice if ordinary else None
        return replace(self.result(measured, best), comparisons=results)

    def result(self, measured: MeasuredArms, best: MethodChoice | None) -> StudyResult:
        """What every study records."""
        trials = self.trials
        authors = np.concatenate([trials.queries(fold, trials.messages)[1] for fold in range(trials.folds)])
        _, majority = baselines(authors)
        protocol = StudyProtocol(
            len(trials.gallery.writers), trials.by, trials.folds, trials.messages, majority, SIGNIFICANT
        )
        return StudyResult(self.name, self.seed, protocol, refusals=tuple(map(str, measured.refusals)), best=best)


@dataclass(frozen=True)
class Design:
    name: str  # under which `presentation.studies` introduces it
    carry_out: Callable[[Bench], StudyResult]
    settings: tuple[Setting, ...] = (MESSAGES,)
    folds: int = 5

    def checked(self, given: Mapping[str, SettingValue]) -> dict[str, Any]:
        """The value of every setting."""
        names = [setting.name for setting in self.settings]
        for name in given.keys() - names:
            raise SettingError(f"The study {self.name} has no setting “{name}”. It has {', '.join(names)}.")
        return {setting.name: setting.parse(given.get(setting.name)) for setting in self.settings}
