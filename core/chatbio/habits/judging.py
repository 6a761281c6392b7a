"""Whether a variable is consistent, distinctive and rare. The first two criteria are Grant's (2013, TXT 4N6).

The unit is the day, on which a writer has one vote however often the variable occurs, so that no burst is a habit.
"""

from collections.abc import Sequence
from math import exp, lgamma
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Floats, Integers
from chatbio.habits.counting import Hits
from chatbio.habits.table import (
    FEWEST,
    FEWEST_DAYS,
    LEVEL,
    NO_HABIT,
    HabitRow,
    QuestionedColumn,
    VariantBaseRate,
    VariantCounts,
)
from chatbio.habits.texts import HabitTexts
from chatbio.habits.types import Variable
from chatbio.model import Role
from chatbio.text.arrays import run_starts

USUAL_SHARE = 2 / 3  # of a writer's opportunities, and of their days
RECURRING = 1 / 3  # of a writer's days, for a variant that has nothing to stand in its place
TIMES, GAP = 2, 0.2  # by which one writer's share of a variant must exceed the others'
FEWEST_FOR_BASE_RATE = 3


class _Days(NamedTuple):
    """The days that have an opportunity."""

    writers: Integers
    counts: Integers  # shape (days, variants)


class _Contrast(NamedTuple):
    chance: float = 1
    marked: bool = False  # it is large, whatever its chance
    place: tuple[int, int] | None = None


def judge(texts: HabitTexts, variable: Variable, hits: Hits, asked: Sequence[QuestionedColumn]) -> HabitRow:
    size = len(variable.variants)
    if variable.by_message:
        hits = hits.where(run_starts(hits.messages))
    own = hits.where(~texts.borrowed[hits.starts])
    edges = texts.firsts[: texts.writers + 1]
    known = VariantCounts(*(_between(each, variable, edges[:-1], edges[1:]) for each in (hits, own)))
    firsts, ends = np.array([(text.first, text.end) for text in asked], np.int64).reshape(-1, 2).T
    days = _days(texts, variable, own.where(own.messages < texts.known))

    def by_writer(values: Floats | NDArray[np.bool_]) -> Floats:
        return np.column_stack([np.bincount(days.writers, values[:, at], texts.writers) for at in range(size)])

    active, used = np.bincount(days.writers, minlength=texts.writers), by_writer(days.counts > 0).astype(np.int64)
    shares = by_writer(days.counts / days.counts.sum(axis=1, keepdims=True)) / np.maximum(active, 1)[:, None]
    totals = known.own.sum(axis=1)
    if variable.by_message:
        usual = np.where(
            (known.own[:, 0] >= FEWEST) & (used[:, 0] >= np.maximum(RECURRING * active, FEWEST_DAYS)), 0, NO_HABIT
        )
        prefers = np.column_stack([usual == 0, usual != 0])
    else:
        steady = (shares >= USUAL_SHARE - 1e-9) & (known.own >= USUAL_SHARE * totals[:, None] - 1e-9)
        judged = (totals >= FEWEST) & (active >= FEWEST_DAYS)
        usual, prefers = np.where(judged & steady.any(axis=1), steady.argmax(axis=1), NO_HABIT), shares > 0.5

    candidates = np.array([writer.role is Role.CANDIDATE for writer in texts.material.writers], bool)
    counted = ~candidates & (totals >= FEWEST_FOR_BASE_RATE)
    base_rate = VariantBaseRate(tuple(prefers[counted].sum(axis=0).tolist()), int(counted.sum()))
    # One suspect is compared with the reference writers, and several candidates with each other.
    compared = candidates if candidates.sum() > 1 else np.ones_like(candidates)
    contrast = _contrast(variable, days, shares, candidates, compared)
    chance = min(contrast.chance * variable.searched, 1)
    distinctive = contrast.marked and chance <= LEVEL
    if contrast.place and candidates.sum() == 1:
        distinctive &= 2 * base_rate.preferring[contrast.place[1]] <= base_rate.of
    return HabitRow(
        variable,
        VariantCounts(known.written[candidates], known.own[candidates]),
        known.written[~candidates].sum(axis=0),
        VariantCounts(*(_between(each, variable, firsts, ends) for each in (hits, own))),
        used[candidates],
        active[candidates],
        usual[candidates],
        float(chance),
        bool(distinctive),
        (int(candidates[: contrast.place[0]].sum()), contrast.place[1]) if contrast.place else None,
        base_rate,
        _telling(shares, active, candidates, compared),
    )


def _between(hits: Hits, variable: Variable, firsts: Integers, ends: Integers) -> Integers:
    """Shape (stretches of messages, variants)."""
    messages = (hits.messages[hits.variants == at] for at in range(len(variable.variants)))
    counts = np.column_stack([np.searchsorted(each, ends) - np.searchsorted(each, firsts) for each in messages])
    if variable.by_message:
        counts[:, -1] = ends - firsts - counts.sum(axis=1)
    return counts.astype(np.int32)


def _days(texts: HabitTexts, variable: Variable, hits: Hits) -> _Days:
    size = len(variable.variants)
    if variable.by_message:
        messages = np.bincount(texts.days[: texts.known])
        having = np.bincount(texts.days[hits.messages], minlength=len(messages))
        return _Days(texts.day_writers[: len(messages)], np.column_stack([having, messages - having]))
    days, numbers = np.unique(texts.days[hits.messages], return_inverse=True)
    counts = np.bincount(numbers * size + hits.variants, minlength=len(days) * size)
    return _Days(texts.day_writers[days], counts.reshape(-1, size))


def _contrast(
    variable: Variable, days: _Days, shares: Floats, candidates: NDArray[np.bool_], compared: NDArray[np.bool_]
) -> _Contrast:
    """Fisher's exact test of the candidate and variant that stand out most, times the number that might have.

    A day counts for a variant if it has more of it than all days have on average, whoever wrote it.
    """
    writers, counts = days.writers[compared[days.writers]], days.counts[compared[days.writers]]
    active = np.bincount(writers, minlength=len(shares))
    tested = np.flatnonzero(candidates & (active > 0))
    if np.count_nonzero(active) < 2 or not len(tested):
        return _Contrast()
    daily = counts / counts.sum(axis=1, keepdims=True)
    high = (daily > daily.mean(axis=0) + 1e-9)[:, : 1 if variable.by_message else None]
    highs = np.column_stack([np.bincount(writers, column, len(shares)) for column in high.T])[tested]
    own, total, rate = active[tested, None], len(writers), high.mean(axis=0)
    others = (daily.sum(axis=0) - shares[tested] * own) / (total - own)
    marked = (shares[tested] >= TIMES * others) & (shares[tested] - others >= (0 if variable.by_message else GAP))
    marked = marked[:, : high.shape[1]]
    excess = (highs - own * rate - 0.5) / np.sqrt(own * (1 - own / total) * rate * (1 - rate) + 1)
    best, variant = divmod(int(np.argmax(excess + 1e6 * marked)), high.shape[1])
    tail = fisher_tail(int(highs[best, variant]), int(own[best, 0]), int(high[:, variant].sum()), total)
    return _Contrast(
        tail * len(tested) * np.count_nonzero(rate), bool(marked[best, variant]), (int(tested[best]), variant)
    )


def fisher_tail(found: int, drawn: int, marked: int, total: int) -> float:
    """The chance that `drawn` of `total` things include `found` or more of the `marked` ones."""

    def ways(among: int, chosen: int) -> float:
        return lgamma(among + 1) - lgamma(chosen + 1) - lgamma(among - chosen + 1)

    counts = range(max(found, drawn + marked - total), min(drawn, marked) + 1)
    return min(sum(exp(ways(marked, k) + ways(total - marked, drawn - k) - ways(total, drawn)) for k in counts), 1)


def _telling(shares: Floats, active: Integers, candidates: NDArray[np.bool_], compared: NDArray[np.bool_]) -> float:
    """From 0 to 1: how far the average candidate is from the other writers, discounted where the days are few."""
    weights = active / (active + FEWEST_DAYS) * compared
    rest = weights.sum() - weights
    others = (weights @ shares - weights[:, None] * shares) / np.maximum(rest, 1e-9)[:, None]
    distance = np.abs(shares - others).sum(axis=1) / 2 * np.minimum(rest, 1)
    # With nobody to differ from, the habit that is best attested comes first.
    return float((weights * (distance + 0.01 * shares.max(axis=1)))[candidates].sum() / max(candidates.sum(), 1))
