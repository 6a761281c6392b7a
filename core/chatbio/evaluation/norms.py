"""What the trials of one length teach, and a text's signals as measured against that."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from chatbio.arrays import Flags, Floats, Integers, LogRatios, Scores
from chatbio.decision import Signals
from chatbio.evaluation.calibration import AgainstAnyWriter, AgainstTheOthers, Calibration, best_of_others
from chatbio.evaluation.measuring import Measurements
from chatbio.evaluation.resemblance import strangeness
from chatbio.features.matrices import dense, pooled

COUNTED_SHARE = 0.15  # of outsiders' trials; rarer scores are read off an exponential tail
USUAL_LEVEL = 0.5  # how much of a writer's usual clarity, above or below everyone's, is allowed for
PRIOR_WINS = 2
TAIL_TRIALS = 6
RESAMPLED_WRITERS = 10  # with fewer, days are resampled
HIGHEST = 30.0  # of a log ratio before the bounds, which keeps the ratio a finite number


@dataclass(frozen=True, eq=False)
class Trials:
    measured: Measurements
    authors: Integers
    units: Integers  # the day or document that each starts in

    def __len__(self) -> int:
        return len(self.authors)

    def take(self, rows: Flags) -> Self:
        return replace(self, measured=self.measured.take(rows), authors=self.authors[rows], units=self.units[rows])

    @cached_property
    def inside(self) -> Flags:
        """Those whose writer was in the gallery. The others stand for outsiders."""
        return np.isfinite(self.measured.scores[np.arange(len(self)), self.authors])

    @cached_property
    def firsts(self) -> Integers:
        return np.asarray(self.measured.scores.argmax(axis=1))

    @cached_property
    def right(self) -> Flags:
        return np.asarray(self.firsts == self.authors)

    @cached_property
    def compared(self) -> Scores:
        """The scores that ratios are learnt from and tested on."""
        return self.measured.scores

    @cached_property
    def clusters(self) -> Integers:
        """Groups of trials that are not independent of each other."""
        by = self.authors if len(np.unique(self.authors)) >= RESAMPLED_WRITERS else self.units
        return np.unique(by, return_inverse=True)[1]

    def calibration(self, candidates: int, open_set: bool) -> Calibration:
        if open_set:
            return AgainstAnyWriter.of(self.compared, self.authors, candidates)
        return AgainstTheOthers.of(self.compared, self.authors)

    def exposure(self, candidates: int) -> float:
        """The share of outsiders' first places that fall to a candidate: any one writer is as likely as another."""
        return float(candidates / self.measured.scores.shape[1])


@dataclass(frozen=True, eq=False)
class Clarity:
    """How clear a first place is: its score and its lead, each in deviations, less part of the writer's usual."""

    units: Floats
    usual: Floats
    own: Floats  # the right first places of the trials, sorted
    outsiders: Floats

    @classmethod
    def of(cls, scores: Scores, trials: Trials) -> "Clarity":
        firsts, right = trials.firsts, trials.right
        places = _score_and_lead(scores, firsts)
        units = places.std(axis=0) + 1e-9
        values = (places / units).sum(axis=1)
        above = USUAL_LEVEL * np.where(right, values - (values[right].mean() if right.any() else 0), 0)
        sums, wins = (np.bincount(firsts, weights, scores.shape[1]) for weights in (above, right))
        # A trial must not help to set the level that it is measured by.
        values -= (sums[firsts] - above) / (wins[firsts] - right + PRIOR_WINS)
        return cls(units, sums / (wins + PRIOR_WINS), np.sort(values[right]), np.sort(values[~trials.inside]))

    def __call__(self, scores: Scores, firsts: Integers) -> Floats:
        return np.asarray((_score_and_lead(scores, firsts) / self.units).sum(axis=1) - self.usual[firsts])

    def among_outsiders(self, values: Floats) -> Floats:
        """The share of outsiders' texts with as clear a first place. A case has too few trials to count a rare one."""
        if not len(self.outsiders):
            return np.ones(len(values))
        nearer, further = np.quantile(self.outsiders, [1 - 3 * COUNTED_SHARE, 1 - COUNTED_SHARE])
        steps = np.maximum(values - further, 0) / max(further - nearer, 1e-9)
        return np.where(values > further, COUNTED_SHARE * 3.0**-steps, _as_high(self.outsiders, values))


def _score_and_lead(scores: Scores, writers: Integers) -> Floats:
    own = scores[np.arange(len(scores)), writers]
    return np.column_stack([own, own - best_of_others(scores, writers)])


def _likeness(scores: Scores, authors: Integers) -> Floats:
    present, writers = np.isfinite(scores), scores.shape[1]
    own = np.maximum(scores[np.arange(len(scores)), authors], 0)
    cells = np.hstack([np.where(present, scores, 0), present * own[:, None]])
    sums, totals = np.hsplit(dense(pooled(cells, authors, writers)), 2)
    # One usual trial's worth of doubt, so that a writer with few trials is nobody's double by chance.
    return np.asarray((sums + sums.T) / (totals + totals.T + own.mean() + 1e-9))


def _evenness(measured: Measurements) -> Floats:
    """The first writer's score in the median message, as a share of their score in the whole."""
    return np.asarray(measured.median_part / (measured.scores.max(axis=1) + 1e-9))


def _wording_leads(measured: Measurements) -> Floats:
    return _score_and_lead(measured.wording, measured.scores.argmax(axis=1))[:, 1]


def _as_high(trials: Floats, values: Floats) -> Floats:
    """The share of the trials that reach each value, the text itself counting as one; NaN where it has no value.

    Beyond the highest trial the share falls off as the highest few do, since one text in so many lands there by chance.
    """
    trials = np.sort(trials[~np.isnan(trials)])
    if not len(trials):
        return np.full(len(values), np.nan)
    highest = trials[-TAIL_TRIALS:]
    beyond = np.maximum(values - trials[-1], 0) / (np.mean(highest - highest[0]) + 1e-9)
    return np.asarray((len(trials) - np.searchsorted(trials, values) + np.exp(-beyond)) / (len(trials) + 1))


@dataclass(frozen=True, eq=False)
class Norms:
    trials: Trials
    candidates: int  # the first columns
    limit: float  # of the log ratios, either way
    calibration: Calibration
    clarity: Clarity
    stripped_clarity: Clarity
    first_own: Floats  # the first candidate's scores in their own trials

    @classmethod
    def of(cls, trials: Trials, candidates: int, open_set: bool, limit: float) -> "Norms":
        clarity, stripped = (Clarity.of(each, trials) for each in (trials.measured.scores, trials.measured.stripped))
        first_own = trials.measured.scores[trials.inside & (trials.authors == 0), 0]
        return cls(trials, candidates, limit, trials.calibration(candidates, open_set), clarity, stripped, first_own)

    def bounded(self, ratios: Floats) -> LogRatios:
        return LogRatios(np.clip(ratios, -self.limit, self.limit))

    @cached_property
    def likeness(self) -> Floats:
        """For each writer and candidate, the score that their texts give each other, as a share of their own.

        By the method or by wording, whichever is more: a second account may be on a device with habits of its own.
        """
        inside = self.trials.take(self.trials.inside)
        shares = [_likeness(scores, inside.authors) for scores in (inside.measured.scores, inside.measured.wording)]
        return np.maximum(*shares)[:, : self.candidates]

    def signals(self, texts: Measurements, least_known: Floats) -> list[Signals]:
        trials, candidates, rows = self.trials, self.candidates, np.arange(len(texts))
        own, outsiders = (trials.measured.division[kind] for kind in (trials.inside, ~trials.inside))
        firsts, leaders = texts.scores.argmax(axis=1), texts.scores[:, :candidates].argmax(axis=1)
        ratio, without_habit, highest = (
            np.clip(self._ratios(scores, writers), -HIGHEST, HIGHEST)
            for scores, writers in (
                (texts.scores, leaders),
                (texts.stripped, leaders),
                (texts.stripped, texts.stripped[:, :candidates].argmax(axis=1)),
            )
        )
        share = trials.exposure(candidates)
        clarity, stripped = self.clarity(texts.scores, firsts), self.stripped_clarity(texts.stripped, firsts)
        # A change between two reference writers concerns no candidate.
        division = texts.division * (texts.turn[:, 1:].min(axis=1) < candidates)
        by_wording = _wording_leads(texts)
        by_reference = firsts >= candidates
        columns = {
            "strangeness": strangeness(texts.surface, trials.measured.surface),
            "own_as_remote": _as_high(trials.measured.remoteness, texts.remoteness),
            "own_as_divided": _as_high(own, division),
            "outsiders_as_divided": _as_high(outsiders if len(outsiders) else own, division),
            "reference_ahead": (texts.scores > texts.scores[rows, leaders, None]).sum(axis=1),
            "ratio": 10 ** self.bounded(ratio),
            "unbounded_ratio": 10**ratio,
            "ratio_without_habit": 10 ** self.bounded(without_habit),
            "highest_without_habit": 10 ** self.bounded(highest),
            "subject_share": np.full(len(rows), self._subject_share),
            "outsiders_as_clear": share * self.clarity.among_outsiders(clarity),
            "outsiders_as_clear_without_habit": share * self.stripped_clarity.among_outsiders(stripped),
            "own_as_faint": np.nan_to_num(_as_high(-self.stripped_clarity.own, -stripped)),
            "candidate_as_faint": _as_high(-self.first_own, -texts.scores[:, 0]),
            "own_as_thin": _as_high(-_evenness(trials.measured)[trials.right], -_evenness(texts)),
            "own_as_far_behind": np.where(
                by_wording >= 0, 1, np.nan_to_num(_as_high(-_wording_leads(trials.measured)[trials.right], -by_wording))
            ),
            "least_known": least_known,
            "second_account": self.likeness[firsts].max(axis=1) * by_reference if by_reference.any() else rows * 0.0,
        }
        values = ([None if value != value else value for value in columns[name].tolist()] for name in Signals._fields)
        return list(map(Signals._make, zip(*values, strict=True)))

    def _ratios(self, scores: Scores, writers: Integers) -> Floats:
        """A trial from which every candidate was absent speaks against them."""
        rows = np.flatnonzero(np.isfinite(scores[np.arange(len(scores)), writers]))
        ratios = np.full(len(scores), -np.inf)
        ratios[rows] = self.calibration.ratios(scores, rows, writers[rows])
        return ratios

    @property
    def _subject_share(self) -> float:
        """How well the rarer words alone rank, beyond chance, as a share of how well the method does."""
        trials = self.trials
        chance = np.sum(trials.inside / np.isfinite(trials.measured.scores).sum(axis=1))
        return float(
            (np.sum(trials.measured.by_subject == trials.authors) - chance) / max(trials.right.sum() - chance, 1)
        )
