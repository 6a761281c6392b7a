"""What pairs of known texts teach, and how ratios and findings fared on writers whom they had not seen."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from chatbio.arrays import Flags, Floats, Integers
from chatbio.decision import Policy
from chatbio.evaluation import measures
from chatbio.evaluation.calibration import Z90, Pairs, regress
from chatbio.evaluation.norms import HIGHEST
from chatbio.evaluation.pair_measuring import WRITER_GROUPS, groups_of, writers_of
from chatbio.evaluation.pair_rule import PairConditions, PairSignals, decide_pair
from chatbio.evaluation.pair_trials import Pieces
from chatbio.evaluation.validation import RESAMPLES
from chatbio.fitness.vocabulary import Vocabularies
from chatbio.pairs import PairOutcome
from chatbio.results import PairValidation, Rate

MOST_TRIALS = 1_500  # of each kind
LIKE_LINES = 2  # times the words a line
FEWEST_LIKE = 0.1  # of the pairs by one hand; fewer show nothing of what is usual for such texts
# The columns of what was measured of a pair: the fields of `Measured`, and the strangeness of the stranger text.
SCORE, FORM, WORDING, DISTANCE, NOVELTY, LINES, STRANGENESS = range(7)


@dataclass(frozen=True, eq=False)
class PairTrials:
    values: Floats  # shape (trials, columns)
    authors: Integers  # shape (2, trials)
    weights: Floats

    @property
    def same(self) -> Flags:
        return np.asarray(self.authors[0] == self.authors[1])

    def take(self, rows: Flags) -> "PairTrials":
        return PairTrials(self.values[rows], self.authors[:, rows], self.weights[rows])

    def resampled(self, seed: int) -> Floats:
        """Weights as if other writers had been drawn."""
        drawn = np.random.default_rng(seed).exponential(size=(RESAMPLES, self.authors.max() + 1))
        return np.asarray(self.weights * drawn[:, self.authors[0]] * np.where(self.same, 1, drawn[:, self.authors[1]]))


def choose_trials(pieces: Pieces, seed: int) -> tuple[Integers, Integers, Floats]:
    """The two pieces of each trial, and its weight.

    Of two hands, half the weight goes to each writer with the one whose vocabulary is nearest: texts are questioned
    together because they share a subject.
    """
    writers = [[message.text for message in writer.messages] for writer in writers_of(pieces)]
    similarity = Vocabularies.of(writers).similarity(np.arange(len(writers)))
    np.fill_diagonal(similarity, -np.inf)
    nearest = similarity.argmax(axis=1)[pieces.authors, None] == pieces.authors
    chance, parts = np.random.default_rng(seed), []
    for allowed in (pieces.same, pieces.different, pieces.different & (nearest | nearest.T)):
        one, other = chance.permutation(np.argwhere(allowed & ~np.tril(allowed.T)))[:MOST_TRIALS].T
        parts.append((one, other, np.full(len(one), 1 / len(one))))
    first, second, weights = map(np.concatenate, zip(*parts, strict=True))
    return first, second, weights


@dataclass(frozen=True, eq=False)
class PairNorms:
    trials: PairTrials
    limit: float  # of the log ratios, either way

    def signals(self, values: Floats) -> list[PairSignals]:
        ratio, by_form, by_wording = (
            self._ratios(values, column, self.trials.weights[None])[0] for column in (SCORE, FORM, WORDING)
        )
        same = self.trials.same
        columns = (
            values[:, STRANGENESS],
            self._as_novel(values),
            self._as_high(same, DISTANCE, values),
            self._as_high(~same, SCORE, values),
            10**ratio,
            *(10 ** np.clip(each, -self.limit, self.limit) for each in (ratio, by_form, by_wording)),
        )
        return list(map(PairSignals._make, np.column_stack(columns).tolist()))

    def reach(self, values: Floats, seed: int) -> Floats:
        """Half of each ratio's 90% interval."""
        return np.asarray(Z90 * self._ratios(values, SCORE, self.trials.resampled(seed)).std(axis=0))

    def _ratios(self, values: Floats, column: int, weights: Floats) -> Floats:
        """For each row of weights. A measure that falls with one hand says nothing."""
        trials, scores = self.trials, self.trials.values[:, column]
        pairs = Pairs(np.column_stack([np.ones(len(scores)), scores]), trials.same, trials.weights, trials.authors[0])
        start, slope = regress(pairs, weights, np.zeros(2)).T[:, :, None]
        ratios = (start + slope * values[:, column]) * (slope > 0) / measures.LN10
        return np.asarray(np.clip(ratios, -HIGHEST, HIGHEST))

    def _as_novel(self, values: Floats) -> Floats:
        """Among pairs by one hand with lines of like length. Prose has many new words, and would excuse any chat."""
        own = self.trials.values[self.trials.same]
        like = np.abs(own[:, LINES] - values[:, LINES, None]) <= np.log(LIKE_LINES)
        novel = (like & (own[:, NOVELTY] >= values[:, NOVELTY, None])).sum(axis=1)
        return np.where(like.mean(axis=1) < FEWEST_LIKE, 0, novel / np.maximum(like.sum(axis=1), 1))

    def _as_high(self, rows: Flags, column: int, values: Floats) -> Floats:
        known, weights = self.trials.values[rows, column], self.trials.weights[rows]
        order = np.argsort(known)
        above = np.append(np.cumsum(weights[order][::-1])[::-1], 0)
        return np.asarray(above[np.searchsorted(known[order], values[:, column])] / above[0])

    def validate(self, given: PairConditions, genres: tuple[str, ...], policy: Policy, seed: int) -> PairValidation:
        """Each trial is judged by norms learnt without either of its writers."""
        trials, groups, found = self.trials, groups_of(self.trials.authors), dict[int, PairSignals]()
        for fold in combinations(range(WRITER_GROUPS), 2):
            inside = np.isin(groups, fold)
            rows, rest = np.flatnonzero(inside.all(axis=0)), trials.take(~(inside[0] | inside[1]))
            if rest.same.any() and not rest.same.all():
                signals = PairNorms(rest, self.limit).signals(trials.values[rows])
                found |= dict(zip(rows.tolist(), signals, strict=True))
        judged, same = [found.get(row) for row in range(len(trials.weights))], trials.same
        ratios = np.log10([signals.ratio if signals else 1 for signals in judged])
        cllr = measures.cllr(ratios, same, trials.weights)
        highest = cllr + measures.cllr_reach(ratios, same, trials.resampled(seed))
        outcomes = np.array([decide_pair(given._replace(cllr=highest), each, policy)[0] for each in judged])

        def rate(outcome: PairOutcome, rows: Flags) -> Rate:
            return measures.rate(outcomes[rows] == outcome, given.writers)

        return PairValidation(
            length=given.length,
            genres=genres,
            writers=given.writers,
            cllr=cllr,
            highest_cllr=highest,
            limit=self.limit,
            joined_right=rate(PairOutcome.ONE_HAND, same),
            joined_wrong=rate(PairOutcome.ONE_HAND, ~same),
            parted_right=rate(PairOutcome.TWO_HANDS, ~same),
            parted_wrong=rate(PairOutcome.TWO_HANDS, same),
        )
