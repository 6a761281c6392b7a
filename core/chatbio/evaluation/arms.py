"""The arms of a study: every setting that it names, measured in every fold."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Floats, Integers
from chatbio.errors import ChatBioError
from chatbio.evaluation.calibration import centred, sharpness
from chatbio.evaluation.loop import Round, play
from chatbio.evaluation.measures import log_sum_exp, ranks
from chatbio.evaluation.queries import QueryFolds
from chatbio.methods import create_method
from chatbio.methods.base import Method
from chatbio.model import MethodChoice, SettingValue
from chatbio.progress import Progress
from chatbio.threads import in_jobs


@dataclass(frozen=True)
class MethodOnTrial:
    """A method with its settings, to be fitted in each fold of some trials."""

    trials: QueryFolds
    method: str
    settings: tuple[tuple[str, SettingValue], ...]

    @property
    def choice(self) -> MethodChoice:
        return MethodChoice(self.method, dict(self.settings))


@dataclass(frozen=True)
class Arm:
    """One thing to measure. Arms that differ only in their queries share a fit."""

    fit: MethodOnTrial
    messages: int  # in a query


def arm(trials: QueryFolds, method: str, /, messages: int | None = None, **settings: SettingValue) -> Arm:
    return Arm(MethodOnTrial(trials, method, tuple(sorted(settings.items()))), messages or trials.messages)


@dataclass(frozen=True, eq=False)
class Placings:
    """How each query of an arm came out."""

    folds: Integers
    authors: Integers
    first: Integers  # the writer who was ranked first
    ranks: Integers  # of the true writer
    losses: Floats  # minus the natural logarithm of the true writer's probability

    @classmethod
    def of(cls, fold: int, scores: Floats, authors: Integers) -> "Placings":
        own = ranks(scores, authors)
        # A tie counts against the true writer, here as in the ranks.
        rivals = np.where(np.arange(scores.shape[1]) == authors[:, None], -np.inf, scores).argmax(axis=1)
        # Scores become probabilities as in a run's validation, by one factor for the fold.
        leads = centred(scores)
        logits = leads * sharpness(leads, authors)
        losses = log_sum_exp(logits) - logits[np.arange(len(authors)), authors]
        return cls(np.full(len(authors), fold), authors, np.where(own == 1, authors, rivals), own, losses)

    @classmethod
    def joined(cls, parts: Iterable["Placings"]) -> "Placings":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def fold(self, fold: int) -> "Placings":
        return Placings(*(values[self.folds == fold] for values in vars(self).values()))

    @property
    def right(self) -> NDArray[np.bool_]:
        return np.asarray(self.ranks == 1)

    @property
    def accuracy(self) -> float:
        return float(self.right.mean())

    @property
    def by_fold(self) -> Floats:
        return np.bincount(self.folds, self.right) / np.bincount(self.folds)

    @property
    def loss_by_fold(self) -> Floats:
        return np.bincount(self.folds, self.losses) / np.bincount(self.folds)


@dataclass(frozen=True)
class MeasuredArms:
    placings: dict[Arm, Placings]
    refusals: tuple[ChatBioError, ...]  # why the arms without placings could not be run


def measure(arms: Iterable[Arm], seed: int, progress: Progress) -> MeasuredArms:
    """An arm that the material or the installation cannot serve is left out."""
    wanted = list(dict.fromkeys(arms))
    methods = {each.fit: create_method(each.fit.choice, seed) for each in wanted}
    groups = _sharing_a_fit(wanted)
    rounds = [_round(methods[group[0].arm.fit], group) for group in groups]
    refused: dict[MethodOnTrial, ChatBioError] = {}
    found: dict[_Test, Placings] = {}
    for group, answer in zip(groups, play(rounds, progress, in_jobs), strict=True):
        if isinstance(answer, ChatBioError):
            refused |= {test.arm.fit: answer for test in group}
        else:
            found |= zip(group, answer, strict=True)
    errors = {str(refused[fit]): refused[fit] for fit in methods if fit in refused}
    placings = {each: Placings.joined(found[t] for t in _tests(each)) for each in wanted if each.fit not in refused}
    return MeasuredArms(placings, tuple(errors.values()))


class _Test(NamedTuple):
    arm: Arm
    fold: int


def _tests(arm: Arm) -> list[_Test]:
    return [_Test(arm, fold) for fold in range(arm.fit.trials.folds)]


def _sharing_a_fit(arms: list[Arm]) -> list[list[_Test]]:
    """Tests of the same settings on the same known text. In nested folds, each two folds are held out twice."""

    @cache
    def known_text(trials: QueryFolds, fold: int) -> Hashable:
        return trials.gallery.corpus, sha256(trials.known(fold).starts.tobytes()).digest()

    groups = defaultdict(list)
    # Fold by fold, so that threads working side by side seldom wait for the same n-grams to be numbered.
    for test in sorted((test for each in arms for test in _tests(each)), key=lambda test: test.fold):
        fit = test.arm.fit
        groups[fit.method, fit.settings, known_text(fit.trials, test.fold)].append(test)
    return list(groups.values())


def _round(method: Method, tests: list[_Test]) -> Round[list[Placings] | ChatBioError]:
    def ask(fitted: Method, progress: Progress) -> list[Placings]:
        placings = []
        for (each, fold), step in progress.each(tests):
            texts, authors = each.fit.trials.queries(fold, each.messages)
            placings.append(Placings.of(fold, fitted.score(texts, step), authors))
        return placings

    known = partial(tests[0].arm.fit.trials.known, tests[0].fold)
    return Round(known, lambda gallery: replace(method).adapted(gallery), ask, lambda error: error)
