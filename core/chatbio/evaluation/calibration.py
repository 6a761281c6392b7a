"""From any method's scores to likelihood ratios, learnt on trials whose writers are known."""

from dataclasses import dataclass, replace

import numpy as np

from chatbio.arrays import Flags, Floats, Integers, LogRatios, Scores
from chatbio.decision import POLICY
from chatbio.evaluation.measures import LN10, balanced, log_sum_exp

PENALTY = 0.2  # trials' worth of pull toward no evidence, which keeps separable trials finite
RANK_GROUPS = 10
Z90 = 1.644854


@dataclass(frozen=True, eq=False)
class Pairs:
    """Comparisons of a trial text with a writer."""

    features: Floats  # shape (pairs, features)
    same: Flags
    weights: Floats  # how many comparisons each stands for
    trials: Integers


def centred(scores: Floats) -> Scores:
    """Scores less each row's mean. A writer who was absent from the row's gallery is at minus infinity."""
    return Scores(scores - _row_means(scores, np.isfinite(scores))[:, None])


def _row_means(values: Floats, present: Flags) -> Floats:
    """NumPy's own `where` argument takes several times as long."""
    return np.asarray(np.where(present, values, 0).sum(axis=1) / present.sum(axis=1, dtype=np.float32))


def _row_variances(scores: Floats) -> Floats:
    return _row_means(np.square(centred(scores)), np.isfinite(scores))


def best_of_others(scores: Floats, writers: Integers) -> Floats:
    """Each row's highest score, leaving out one writer's."""
    others = scores.copy()
    others[np.arange(len(scores)), writers] = -np.inf
    return np.asarray(others.max(axis=1))


def leads(scores: Floats) -> Floats:
    """Each writer's score less the best of the others'."""
    top, second = scores.max(axis=1, keepdims=True), best_of_others(scores, scores.argmax(axis=1))[:, None]
    return np.asarray(scores - np.where(scores == top, second, top))


def sharpness(scores: Scores, truth: Integers, weights: Floats | None = None) -> float:
    """The factor under which the softmax of centred scores best predicts the true writers."""
    present = np.isfinite(scores)
    spread = float(np.std(scores, where=present)) or 1.0
    values, factor = np.where(present, scores / spread, 0), 1.0
    weights = np.ones(len(truth)) if weights is None else weights
    own = weights @ values[np.arange(len(truth)), truth]
    for _ in range(30):
        logits = np.where(present, factor * values, -np.inf)
        shares = np.exp(logits - log_sum_exp(logits)[:, None])
        means = (shares * values).sum(axis=1)
        slope = own - weights @ means - PENALTY * factor
        step = slope / (weights @ ((shares * values**2).sum(axis=1) - means**2) + PENALTY)
        factor = float(np.clip(factor + step, factor / 2, factor * 1.5))
        if abs(step) < 1e-2 * factor:
            break
    return factor / spread


def regress(pairs: Pairs, weights: Floats, start: Floats) -> Floats:
    """Logistic regression with balanced classes, for each row of weights. The linear part is a natural log ratio."""
    x, trials = pairs.features, max(pairs.same.sum(), 1)
    weights = balanced(pairs.same, weights) * trials
    penalty = np.append(1e-3, np.full(x.shape[1] - 1, PENALTY))
    squares = (x[:, :, None] * x[:, None, :]).reshape(len(x), -1)
    coefficients = np.tile(start, (len(weights), 1))
    for _ in range(40):
        shares = 0.5 + 0.5 * np.tanh(coefficients @ x.T / 2)
        slope = (weights * (pairs.same - shares)) @ x - penalty * coefficients
        curvature = ((weights * shares * (1 - shares)) @ squares).reshape(-1, x.shape[1], x.shape[1])
        step = np.linalg.solve(curvature + np.diag(penalty), slope[..., None])[..., 0]
        size = np.abs(step).max(axis=1, keepdims=True)
        coefficients += step / np.maximum(size, 1)
        if size.max() < 1e-2:
            break
    return coefficients


def rising_features(pairs: Pairs) -> tuple[Integers, Floats]:
    """The features to use, and their coefficients. One that would lower the ratio as the score rises is dropped."""
    used = np.arange(pairs.features.shape[1])
    while True:
        chosen = Pairs(pairs.features[:, used], pairs.same, pairs.weights, pairs.trials)
        coefficients = regress(chosen, pairs.weights[None], np.zeros(len(used)))[0]
        if (coefficients[1:] >= 0).all():
            return used, coefficients
        used = np.delete(used, 1 + coefficients[1:].argmin())


def comparisons(scores: Scores, authors: Integers, candidates: int) -> tuple[Integers, Integers, Flags, Floats]:
    """Each trial with its own writer and with the others: the trial, the writer, whether they match, and a weight.

    Comparisons among the candidates get weight of their own, or many unlike reference writers would drown them.
    """
    rows = np.arange(len(scores))
    inside = np.flatnonzero(np.isfinite(scores[rows, authors]))
    others = scores.copy()
    others[rows, authors] = -np.inf
    parts = [(inside, authors[inside], np.ones(len(inside))), _by_rank(others, rows, 2)]
    if 1 < candidates < others.shape[1]:
        members = rows[authors < candidates]
        parts.append(_by_rank(others[members, :candidates], members, 1))
    trials, writers, weights = map(np.concatenate, zip(*parts, strict=True))
    return trials, writers, np.arange(len(trials)) < len(inside), weights


def _by_rank(scores: Floats, rows: Integers, total: float) -> tuple[Integers, Integers, Floats]:
    """Each of a row's leading writers, then one for each ever wider group of ranks. Weights add to `total`."""
    edges = np.unique(np.rint(np.geomspace(1, scores.shape[1] + 1, RANK_GROUPS + 1)).astype(np.int64)) - 1
    edges = np.minimum(edges, np.isfinite(scores).sum(axis=1, keepdims=True))
    widths = np.diff(edges, axis=1)
    at, group = np.nonzero(widths)
    writers = np.argsort(-scores, axis=1)[at, edges[at, group] + widths[at, group] // 2]
    return rows[at], writers, total * widths[at, group] / max(widths.sum(), 1)


@dataclass(frozen=True, eq=False)
class AgainstAnyWriter:
    """Ratios against another writer like the gallery's, who need not be in it.

    A logistic regression on a writer's score, its lead, and its standing among the writers. All three rise with the
    score, so a text's ratios keep the order of its ranking.
    """

    LOWEST = -np.inf  # of the log ratios, whatever the trials allow

    unit: float
    used: Integers
    coefficients: Floats
    pairs: Pairs

    @classmethod
    def of(cls, scores: Scores, authors: Integers, candidates: int) -> "AgainstAnyWriter":
        unit = float(scores[np.isfinite(scores)].std()) or 1.0
        trials, writers, same, weights = comparisons(scores, authors, candidates)
        pairs = Pairs(cls._features(scores / unit, trials, writers), same, weights, trials)
        used, coefficients = rising_features(pairs)
        return cls(unit, used, coefficients, replace(pairs, features=pairs.features[:, used]))

    def ratios(self, scores: Scores, texts: Integers, writers: Integers) -> LogRatios:
        features = self._features(scores / self.unit, texts, writers)
        return LogRatios(features[..., self.used] @ self.coefficients / LN10)

    def reach(self, scores: Scores, texts: Integers, writers: Integers, resamples: Floats) -> Floats:
        """Half of each ratio's 90% interval, over these weightings of the trials."""
        refitted = regress(self.pairs, resamples[:, self.pairs.trials] * self.pairs.weights, self.coefficients)
        x = self._features(scores / self.unit, texts, writers)[..., self.used]
        variance = np.einsum("...i,...i->...", x @ np.atleast_2d(np.cov(refitted.T)), x)
        return np.asarray(Z90 * np.sqrt(np.maximum(variance, 0)) / LN10)

    @staticmethod
    def _features(scores: Floats, texts: Integers, writers: Integers) -> Floats:
        own, spread = scores[texts, writers], np.sqrt(_row_variances(scores))
        standing = own / np.maximum(spread, 1e-9)[texts]
        return np.stack([np.ones_like(own), leads(scores)[texts, writers], own, standing], -1)


class AgainstNeighbours(AgainstAnyWriter):
    """Ratios against another writer of the candidate's community, where the gallery's other writers are of another.

    The lead over those writers then says nothing more than the score does.
    """

    # Never more than weakly against: a new subject lowers a writer's score as much as another hand does.
    LOWEST = -np.log10(POLICY.held_ratio)

    def ratios(self, scores: Scores, texts: Integers, writers: Integers) -> LogRatios:
        return LogRatios(np.maximum(super().ratios(scores, texts, writers), self.LOWEST))

    def reach(self, scores: Scores, texts: Integers, writers: Integers, resamples: Floats) -> Floats:
        within_limit = self.ratios(scores, texts, writers) > self.LOWEST
        return np.asarray(super().reach(scores, texts, writers, resamples) * within_limit)

    @staticmethod
    def _features(scores: Floats, texts: Integers, writers: Integers) -> Floats:
        own = scores[texts, writers]
        return np.stack([np.ones_like(own), own], -1)


@dataclass(frozen=True, eq=False)
class AgainstTheOthers:
    """Ratios against the other writers who were scored, each as likely as the next. The first's is never below 1."""

    LOWEST = -np.inf

    sharpness: float
    scores: Scores
    authors: Integers

    @classmethod
    def of(cls, scores: Scores, authors: Integers) -> "AgainstTheOthers":
        return cls(sharpness(scores, authors), scores, authors)

    def ratios(self, scores: Scores, texts: Integers, writers: Integers) -> LogRatios:
        return _against_the_rest(scores * self.sharpness, texts, writers)

    def reach(self, scores: Scores, texts: Integers, writers: Integers, resamples: Floats) -> Floats:
        factors = [sharpness(self.scores, self.authors, weights) for weights in resamples]
        low, high = (_against_the_rest(scores * f, texts, writers) for f in np.quantile(factors, [0.05, 0.95]))
        return np.asarray(np.abs(high - low) / 2)


def _against_the_rest(logits: Floats, texts: Integers, writers: Integers) -> LogRatios:
    rows, first = np.arange(len(logits)), logits.argmax(axis=1)
    rest = logits.astype(np.float64)
    rest[rows, first] = -np.inf
    rest_total = log_sum_exp(rest)
    total = np.logaddexp(rest_total, logits[rows, first])[texts]
    others = np.where(
        writers == first[texts], rest_total[texts], total + np.log1p(-np.exp(rest[texts, writers] - total))
    )
    return LogRatios((logits[texts, writers] - others + np.log(np.isfinite(logits).sum(axis=1) - 1)[texts]) / LN10)


Calibration = AgainstAnyWriter | AgainstTheOthers
