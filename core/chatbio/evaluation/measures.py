"""Measures of rankings and of likelihood ratios. Scores have shape (texts, writers); ratios are base-10 logarithms."""

import math

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Floats, Integers
from chatbio.results import Rate
from chatbio.text.arrays import run_starts

LN10 = math.log(10)
Z95 = 1.959964


def ranks(scores: Floats, truth: Integers) -> Integers:
    """The true writer's rank in each row, from 1. A tie gives the worse rank."""
    return (scores >= scores[np.arange(len(truth)), truth, None]).sum(axis=1)  # type: ignore[no-any-return]


def cmc(true_ranks: Integers, writers: int) -> Floats:
    """The share of texts whose writer is among the first 1, 2, ... `writers`."""
    return np.cumsum(np.bincount(true_ranks, minlength=writers + 1)[1:]) / len(true_ranks)


def macro_f1(truth: Integers, said: Integers) -> float:
    """F1 averaged over the writers who have texts."""
    size = int(max(truth.max(), said.max())) + 1
    true, named, hits = (np.bincount(writers, minlength=size) for writers in (truth, said, truth[truth == said]))
    return float(np.mean(2 * hits[true > 0] / (true + named)[true > 0]))


def log_sum_exp(scores: Floats) -> Floats:
    top = scores.max(axis=1)
    return top + np.log(np.exp(scores - top[:, None]).sum(axis=1))  # type: ignore[no-any-return]


def log_loss(scores: Floats, truth: Integers) -> float:
    """The mean of minus the natural logarithm of the true writer's softmax share."""
    return float(np.mean(log_sum_exp(scores) - scores[np.arange(len(truth)), truth]))


def rate(hits: NDArray[np.bool_], writers: int) -> Rate:
    """A share with Wilson's interval. A writer's trials go together, so it counts the writers."""
    share, size = float(hits.mean()), min(len(hits), writers)
    centre, scale = share + Z95**2 / (2 * size), 1 + Z95**2 / size
    reach = Z95 * math.sqrt(share * (1 - share) / size + Z95**2 / (4 * size**2))
    low, high = (centre - reach) / scale, (centre + reach) / scale
    return Rate(share, min(max(low, 0), share), max(min(high, 1), share), len(hits))


def balanced(same: NDArray[np.bool_], weights: Floats | None = None) -> Floats:
    """Weights under which same-writer trials add up to a half, and so do the others. May have a row per sample."""
    weights = np.ones(len(same)) if weights is None else weights
    kinds = np.stack([same, ~same]).astype(weights.dtype)
    return weights * (0.5 / np.maximum(weights @ kinds.T, 1e-12) @ kinds)


def cllr(ratios: Floats, same: NDArray[np.bool_], weights: Floats | None = None) -> float:
    """Bruemmer and du Preez's cost of ratios: 0 is perfect, 1 is no information."""
    return float(balanced(same, weights) @ _costs(ratios, same))


def cllr_reach(ratios: Floats, same: NDArray[np.bool_], resamples: Floats) -> float:
    """Half of the cost's 95% interval, over several weightings of the comparisons."""
    return Z95 * float(np.std(balanced(same, resamples) @ _costs(ratios, same)))


def _costs(ratios: Floats, same: NDArray[np.bool_]) -> Floats:
    return np.asarray(np.logaddexp(0, np.where(same, -ratios, ratios) * LN10) / math.log(2))


def cllr_min(scores: Floats, same: NDArray[np.bool_], weights: Floats | None = None) -> float:
    """The cost that is left after the best order-preserving calibration, found by pooling adjacent violators."""
    order = np.argsort(scores, kind="stable")
    same, weights = same[order], balanced(same, weights)[order]
    pools = run_starts(np.unique(scores[order], return_inverse=True)[1])
    hits, totals = np.add.reduceat(weights * same, pools), np.add.reduceat(weights, pools)
    while (falls := np.diff(hits / totals) <= 0).any():
        pools = np.flatnonzero(np.append(True, ~falls))
        hits, totals = np.add.reduceat(hits, pools), np.add.reduceat(totals, pools)
    parts = np.stack([hits, totals - hits])
    return float(np.sum(parts * np.log2(totals / np.where(parts > 0, parts, totals))))
