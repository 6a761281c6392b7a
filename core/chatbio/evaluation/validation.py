"""How a method's trials of one length fared: their ranking and, held out again, their ratios and outcomes."""

from collections import Counter
from dataclasses import replace

import numpy as np

from chatbio.arrays import Flags, Floats, Integers, Scores
from chatbio.decision import Conditions, Outcome, Policy, Signals
from chatbio.evaluation import measures
from chatbio.evaluation.calibration import centred, comparisons, sharpness
from chatbio.evaluation.norms import Norms, Trials
from chatbio.evaluation.rule import decide
from chatbio.results import Rate, RatioValidation, Validation

RESAMPLES = 30
CALIBRATION_FOLDS = 5
TIPPETT_POINTS = 200


def validate_ranking(trials: Trials, candidates: int, length: int, names: tuple[str, ...]) -> Validation | None:
    """How the candidates are ranked; with one candidate, how all the writers are. None without trials."""
    ranked = candidates if candidates > 1 else len(names)
    scores = trials.measured.scores[:, :ranked]
    rows = trials.inside & (trials.authors < ranked) & (np.isfinite(scores).sum(axis=1) > 1)
    if not rows.any():
        return None
    scores, truth = centred(scores[rows]), trials.authors[rows]
    ranks, said = measures.ranks(scores, truth), scores.argmax(axis=1)
    confusion = sorted(Counter(zip(truth.tolist(), said.tolist(), strict=True)).items())
    return Validation(
        length=length,
        writers=len(np.unique(trials.authors)),
        accuracy=_rate(ranks == 1, truth),
        chance=float(np.mean(1 / np.isfinite(scores).sum(axis=1))),
        macro_f1=measures.macro_f1(truth, said),
        log_loss=measures.log_loss(scores * sharpness(scores, truth), truth),
        cmc=measures.cmc(ranks, scores.shape[1]),
        confusion=tuple((names[true], names[first], count) for (true, first), count in confusion),
        ratios=None,
        cmc_of_all=_cmc_of_all(trials) if ranked == 2 < len(names) else None,
    )


def _cmc_of_all(trials: Trials) -> Floats:
    scores = trials.measured.scores[trials.inside]
    return measures.cmc(measures.ranks(centred(scores), trials.authors[trials.inside]), scores.shape[1])


def usable_trials(trials: Trials, candidates: int, open_set: bool) -> int:
    """The trials by a writer who was in the gallery. None count if a kind that calibration needs is lacking."""
    authors = trials.authors[trials.inside]
    several = len(np.unique(trials.authors)) > 1
    complete = several and (authors < candidates).any() and not (open_set and trials.inside.all())
    return len(authors) if complete else 0


def resamples(trials: Trials, seed: int) -> Floats:
    """Weights for the trials, as if other writers or other days had been drawn."""
    clusters = trials.clusters
    return np.random.default_rng(seed).exponential(size=(RESAMPLES, clusters.max() + 1))[:, clusters]


def validate_ratios(
    norms: Norms, open_set: bool, conditions: Conditions, policy: Policy, seed: int
) -> tuple[RatioValidation, float]:
    """The figures, and the top of their Cllr's interval. Each trial is judged by norms learnt without its writer, or
    its day. `conditions` are those that all texts of the case share."""
    trials, candidates, clusters = norms.trials, norms.candidates, norms.trials.clusters
    groups = (np.random.default_rng(seed).permutation(clusters.max() + 1) % CALIBRATION_FOLDS)[clusters]
    texts, writers, same, weights = comparisons(trials.compared, trials.authors, candidates)
    ratios, signals = np.zeros(len(texts)), dict[int, Signals]()
    for group in np.unique(groups):
        held_out = groups == group
        if (trials.inside & ~held_out).any():
            learnt = Norms.of(trials.take(~held_out), candidates, open_set, norms.limit)
            learnt = replace(learnt, first_own=norms.first_own)  # or a candidate who is held out would pass untested
            own, pairs = trials.measured.take(held_out), held_out[texts]
            rows = (np.cumsum(held_out) - 1)[texts[pairs]]
            ratios[pairs] = learnt.bounded(learnt.calibration.ratios(Scores(own.scores), rows, writers[pairs]))
            signals |= dict(zip(np.flatnonzero(held_out).tolist(), learnt.signals(own, np.ones(len(own))), strict=True))

    cllr = measures.cllr(ratios, same, weights)
    highest = cllr + measures.cllr_reach(ratios, same, weights * resamples(trials, seed).take(texts, axis=1))
    conditions = replace(conditions, cllr=highest)
    outcomes = [decide(conditions, signals.get(row), policy).outcome for row in range(len(trials))]
    named = np.isin(outcomes, [Outcome.CANDIDATE, Outcome.CONDITIONAL])
    members, outside = trials.inside & (trials.authors < candidates), ~trials.inside
    shares = (np.arange(TIPPETT_POINTS) + 0.5) / TIPPETT_POINTS
    figures = RatioValidation(
        cllr=cllr,
        cllr_min=measures.cllr_min(ratios, same, weights),
        bounds=(max(-norms.limit, norms.calibration.LOWEST), norms.limit),
        same_writer=np.quantile(ratios[same], shares, weights=weights[same], method="inverted_cdf"),
        different_writer=np.quantile(ratios[~same], shares, weights=weights[~same], method="inverted_cdf"),
        same_writer_trials=int(trials.inside.sum()),
        different_writer_trials=int(np.isfinite(trials.compared).sum() - trials.inside.sum()),
        named_right=_rate((named & trials.right)[members], trials.authors[members]),
        named_wrong=_rate((named & ~trials.right)[members], trials.authors[members]),
        outsider_named=_rate(named[outside], trials.authors[outside]) if outside.any() else None,
        excluded=_rate(np.equal(outcomes, Outcome.NONE)[members], trials.authors[members]) if open_set else None,
    )
    return figures, highest


def _rate(hits: Flags, authors: Integers) -> Rate:
    return measures.rate(hits, len(np.unique(authors)))
