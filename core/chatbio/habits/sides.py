"""Writers take sides: whether those who use one form do so in place of another.

Accounts of who uses two forms are compared. As one word, their sum is spread over the writers as a word is, and each
writer leans to one spelling. As two words, each is spread in its own way, or else they go together and no writer leans.
How evenly words are spread is learned from the texts, so that two topic words with different users are no choice.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.special import gammaln, logsumexp

from chatbio.arrays import Floats, Integers
from chatbio.habits.usage import rows_of, sums

_EVENNESS = np.array([0.05, 0.2, 0.8, 3, 12, 50])  # of a word over the writers; the higher, the more even
_LEANINGS = np.array([0.15, 0.5, 1.5])  # of writers between two spellings; the lower, the more each keeps to one
_ONE_TOPIC = np.array([4, 12, 100])  # the same between two words that go together, as "film" and "films"
_SECOND_SENSE = 2.5
_BANDS = np.array([6, 15, 40, 120, 400])  # of uses; a common word is spread more evenly than a rare one


@dataclass(frozen=True, eq=False)
class Sides:
    uses: sparse.csr_array  # shape (forms, writers)
    shares: Floats  # each writer's, of all uses
    priors: Floats  # shape (bands, evenness): logs of shares
    alone: Floats  # the log likelihood of each form as a word of its own

    @classmethod
    def of(cls, uses: sparse.csr_array, proper: NDArray[np.bool_]) -> "Sides":
        """Names, which are anything but even, are not learned from."""
        volumes = uses.sum(axis=0) + 1e-9
        shares, bands = volumes / volumes.sum(), np.searchsorted(_BANDS, uses.sum(axis=1))
        fits, used = _spread(uses, shares), (uses.sum(axis=1) > 0) & ~proper
        priors = np.zeros((len(_BANDS) + 1, len(_EVENNESS)))
        for _ in range(6):
            posterior = fits[used] + priors[bands[used]]
            posterior = np.exp(posterior - logsumexp(posterior, axis=1, keepdims=True))
            tallies = np.column_stack([np.bincount(bands[used], column, len(priors)) for column in posterior.T]) + 0.1
            priors = np.log(tallies / tallies.sum(axis=1, keepdims=True))
        return cls(uses, shares, priors, logsumexp(fits + priors[bands], axis=1))

    def taken(self, one: Integers, other: Integers) -> Floats:
        """For each pair, the log of the odds that their users give to "one word" against "two words"."""
        # The imaginary part keeps the two counts of a writer in one entry.
        both = self.uses[one] + 1j * self.uses[other]
        choices = _Choices(rows_of(both), both.data.real, both.data.imag)
        total, seconds = choices.summed(choices.either), choices.summed(choices.second)
        together = sparse.csr_array((choices.either, both.indices, both.indptr), both.shape)
        word = logsumexp(_spread(together, self.shares) + self.priors[np.searchsorted(_BANDS, total)], axis=1)

        swapped = _Choices(choices.pairs, choices.second, choices.first)
        accounts = choices.leaning(_LEANINGS), choices.abstaining(), swapped.abstaining()
        spellings, topic = np.logaddexp.reduce(accounts) - np.log(2), choices.leaning(_ONE_TOPIC)
        mixture = seconds * np.log(seconds / total) + (total - seconds) * np.log1p(-seconds / total)
        # The share of the second form is fitted in each account: to writers in those, and to single uses in this.
        fitting = 0.5 * np.log(total / choices.summed(choices.weights) / 2)
        apart = self.alone[one] + self.alone[other] + mixture - fitting - word
        # Where writers plainly differ, that one form does not replace the other may be due to a second sense.
        apart = np.minimum(apart, spellings + _SECOND_SENSE)
        evidence: Floats = spellings - np.logaddexp(apart + np.log(0.7), topic + np.log(0.3))
        evidence += np.clip((spellings - topic) / 4, 0, 2)
        return evidence


@dataclass(frozen=True, eq=False)
class _Choices:
    """An entry for each pair and each writer who has either form. Its accounts give each pair's log likelihood."""

    pairs: Integers
    first: Floats
    second: Floats

    @property
    def either(self) -> Floats:
        return self.first + self.second

    @property
    def weights(self) -> Floats:
        return self.either / (self.either + 1)

    def summed(self, values: ArrayLike) -> Floats:
        return sums(self.pairs, values)

    def leaning(self, sizes: Floats) -> Floats:
        """Each writer has a share of their own, drawn from a beta distribution of one of these sizes."""
        lean = (self.summed(self.weights * self.second / self.either) / self.summed(self.weights))[self.pairs]
        rarity = np.sqrt(4 * lean * (1 - lean))  # a rare spelling is its few users' even where they mix it
        fits = [self.summed(self._chosen(lean, size)) for size in sizes[:, None] / rarity]
        return np.asarray(np.logaddexp.reduce(fits) - np.log(len(sizes)))

    def abstaining(self) -> Floats:
        """Some writers never use the second form, and the others use it often, at about one rate."""
        uses = self.second > 0
        rate = (self.summed(self.second) + 1) / (self.summed(self.either * uses) + 2)
        users = (self.summed(uses) / (self.summed(self.either > 0) + 0.5))[self.pairs]
        as_user = np.log(users) + self._chosen(rate[self.pairs], 4.0)
        fits = self.summed(np.where(uses, as_user, np.logaddexp(as_user, np.log1p(-users))))
        return np.where(rate > 0.3, fits, -np.inf)

    def _chosen(self, share: Floats, size: Floats | float) -> Floats:
        """By the beta-binomial, in the order in which they were used."""
        return (
            _rising(size * share, self.second) + _rising(size - size * share, self.first) - _rising(size, self.either)
        )


def _spread(uses: sparse.csr_array, shares: Floats) -> Floats:
    """Shape (rows, evenness): the log likelihood of each row's writers, by the Dirichlet-multinomial."""
    rows, totals, own = rows_of(uses), uses.sum(axis=1), shares[uses.indices]
    return np.column_stack(
        [
            sums(rows, gammaln(size * own + uses.data) - gammaln(size * shares)[uses.indices], len(totals))
            - _rising(size, totals)
            for size in _EVENNESS * len(shares)
        ]
    )


def _rising(base: Floats | float, steps: Floats) -> Floats:
    logs: Floats = gammaln(base + steps) - gammaln(base)
    return logs
