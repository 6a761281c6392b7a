"""Whether questioned texts are by one hand: each pair against pairs of the known writers' texts."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.decision import Policy, Ratios, all_passed
from chatbio.evaluation.pair_measuring import PairMeasurements, measure
from chatbio.evaluation.pair_norms import PairNorms, PairTrials, choose_trials
from chatbio.evaluation.pair_rule import SHORTEST, PairConditions, PairSignals, conditions, decide_pair
from chatbio.evaluation.pair_trials import (
    Genres,
    KnownTexts,
    PairText,
    across,
    as_keyed,
    cut,
    longest_band,
    pieces_of,
    plain,
)
from chatbio.evaluation.trials import bands_for
from chatbio.fitness import Fitness
from chatbio.fitness.shared_wording import without_affixes
from chatbio.methods.gallery import Gallery
from chatbio.pairs import PairFinding, PairOutcome
from chatbio.progress import Progress
from chatbio.results import SLIVER, PairValidation


class _Text(NamedTuple):
    genres: Genres
    name: str
    text: str
    copied: float
    retyped: bool


class ComparedPairs(NamedTuple):
    pairs: tuple[PairFinding, ...]
    groups: tuple[tuple[str, ...], ...]
    validations: tuple[PairValidation, ...]


def compare_questioned(
    gallery: Gallery, fitness: Fitness, policy: Policy, seed: int, progress: Progress
) -> ComparedPairs:
    profiles = [profile for profile in fitness.profiles if profile.role is None]
    texts = [
        _Text(p.genres, p.name, as_keyed(without_affixes(plain(text.messages))), fitness.shared[p.name], p.retyped)
        for p, text in zip(profiles, fitness.material.questioned, strict=True)
    ]
    passages = cache(KnownTexts(gallery).passages)
    longest = cache(lambda first, second: longest_band(passages(first, second)))
    alike = defaultdict(list)  # the pairs that have the same trials
    for pair in combinations(texts, 2):
        one, other = sorted(pair, key=lambda text: text.genres)
        band = int(bands_for(np.array(min(len(one.text), len(other.text))), longest(one.genres, other.genres)))
        alike[one.genres, other.genres, band].append((one, other))

    findings, validations = list[PairFinding](), list[PairValidation]()
    for ((first, second, band), pairs), part in progress.each(list(alike.items())):
        writers = passages(first, second) if band else []
        pieces = pieces_of(writers, band)
        shared = PairConditions(band, pieces.writers, across(first, second), len(texts))
        if longest(first, second) < SHORTEST:
            shared = shared._replace(writers=0)  # it is the known texts that are too short
        given = [_conditions(shared, one, other) for one, other in pairs]
        if not any(all_passed(conditions(each, policy)) for each in given):
            findings += (_finding(*pair, each, None, 0, policy) for pair, each in zip(pairs, given, strict=True))
            continue
        rows, cuts = _cut_texts([text for pair in pairs for text in pair], band, len(pieces.texts))
        measured, strange = measure(pieces, cuts, part)
        left, right, weights = choose_trials(pieces, seed)
        trials = PairTrials(_values(measured, strange, left, right), pieces.authors[np.stack([left, right])], weights)
        # Shorter trials are more, but are parts of the longest, so every length has the same limit.
        separate = max(pieces_of(writers, longest(first, second)).separate_trials, 1)
        norms = PairNorms(trials, math.log10(separate))
        validation = norms.validate(shared, tuple(dict.fromkeys(first + second)), policy, seed)
        # A longer text is compared a piece at a time, and the mean is no more extreme than one piece's.
        crossed = (np.meshgrid(rows[one.name], rows[other.name]) for one, other in pairs)
        values = np.array([_values(measured, strange, a.ravel(), b.ravel()).mean(axis=0) for a, b in crossed])
        for pair, each, signals, reach in zip(
            pairs, given, norms.signals(values), norms.reach(values, seed), strict=True
        ):
            finding = _finding(*pair, each._replace(cllr=validation.highest_cllr), signals, reach, policy, norms.limit)
            findings.append(replace(finding, validation=len(validations)))
        validations.append(validation)
    names = [text.name for text in texts]
    findings.sort(key=lambda f: (f.outcome is not PairOutcome.ONE_HAND, f.log10_lr is None, -(f.log10_lr or 0)))
    return ComparedPairs(tuple(findings), grouped(names, findings), tuple(validations))


def grouped(names: Sequence[str], pairs: Sequence[PairFinding]) -> tuple[tuple[str, ...], ...]:
    """Groups in which every pair is supported, joined in the order of the pairs. A chain of likeness is no group."""
    joined = [pair for pair in pairs if pair.outcome is PairOutcome.ONE_HAND]
    supported = {frozenset((pair.first, pair.second)) for pair in joined}
    group: dict[str, tuple[str, ...]] = {name: (name,) for name in names}
    for pair in joined:
        one, other = group[pair.first], group[pair.second]
        if all(frozenset((a, b)) in supported for a in one for b in other):
            group |= dict.fromkeys(one + other, tuple(sorted(one + other, key=names.index)))
    return tuple(members for members in dict.fromkeys(group.values()) if len(members) > 1)


def _conditions(shared: PairConditions, one: _Text, other: _Text) -> PairConditions:
    length, copied = min(len(one.text), len(other.text)), max(one.copied, other.copied)
    return shared._replace(length=length, copied=copied, retyped=one.retyped or other.retyped)


def _cut_texts(texts: Sequence[_Text], band: int, start: int) -> tuple[dict[str, Integers], list[str]]:
    """The rows of each text's pieces, counted from `start`, and the pieces."""
    rows, pieces = dict[str, Integers](), list[str]()
    for text in dict.fromkeys(texts):
        own = [piece.text for piece in cut([PairText(text.text, frozenset())], band)]
        rows[text.name] = start + len(pieces) + np.arange(len(own))
        pieces += own
    return rows, pieces


def _values(measured: PairMeasurements, strange: Floats, first: Integers, second: Integers) -> Floats:
    stranger = np.maximum(strange[first, 0], strange[second, 1])
    return np.column_stack([*(each[first, second] for each in vars(measured).values()), stranger])


def _finding(
    one: _Text,
    other: _Text,
    given: PairConditions,
    signals: PairSignals | None,
    reach: float,
    policy: Policy,
    limit: float = 0,
) -> PairFinding:
    outcome, ratios, tests = decide_pair(given, signals, policy)
    finding = PairFinding(one.name, other.name, outcome, tests)
    if signals is None or ratios is Ratios.WITHHELD:
        return finding
    held, unbounded = ratios is Ratios.HELD, math.log10(signals.unbounded_ratio)
    limit = math.log10(policy.held_ratio) if held else limit
    ratio, low, high = np.clip([unbounded, unbounded - reach, unbounded + reach], -limit, limit).tolist()
    interval = (low, high) if high - low > SLIVER and not held else None
    return replace(finding, log10_lr=ratio, interval=interval, bounded=abs(unbounded) >= limit and not held, held=held)
