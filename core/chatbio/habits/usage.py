"""Like use: whether one form stands among the same neighbours as another."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.habits.forms import all_bare
from chatbio.habits.texts import HabitTexts
from chatbio.text.arrays import numbered, run_lengths, run_starts, spread

_TRUST = 10  # uses at which a form's own neighbours count for as much as everybody's
_MOST_TRUST = 0.8
_DAMPING = 0.6  # the power of its uses in one sitting that a form is credited with
_COMMON = 12  # uses
_OTHER_WRITERS = 0.08  # by which a score may fall short because a form has other users, with other neighbours
_LEAST_ROOM = 0.15
# How well one form fits in another's places, as mean and spread: 1 is as well as the other itself, 0 as any word.
_SAME, _SAME_CLASS, _UNRELATED = (0.97, 0.09), (0.65, 0.22), (0.1, 0.2)
_HOMOGRAPHS = 0.15  # of spellings, those that are another word too, as "its" is, or stand among other respellings


class _Models(NamedTuple):
    scores: Floats  # how much each of its neighbours speaks for a form
    chance: Floats  # their mean over all words' uses
    room: Floats  # how far above that the form's own uses score, each left out in turn
    scatter: Floats


@dataclass(frozen=True, eq=False)
class FormUsage:
    """Of each form, which is a word or a pair of words. A burst in one sitting counts for less than its uses."""

    neighbours: sparse.csr_array  # shape (forms, neighbours on the left and then on the right)
    writers: sparse.csr_array  # shape (forms, writers)

    @classmethod
    def of(cls, texts: HabitTexts, forms: Integers, firsts: Integers, lasts: Integers, count: int) -> "FormUsage":
        """Each use is given by its form's number and its first and last token."""
        left, right, size = _neighbours(texts)
        sittings = texts.sittings[texts.token_messages[firsts]]
        span, forms = len(texts.messages), forms.astype(np.int64)
        sides = ((forms * 2 * size + side) * span + sittings for side in (left[firsts], size + right[lasts]))
        places = np.concatenate([distinct(side) // span for side in sides])
        cells = np.sort(forms * span + sittings)
        starts = run_starts(cells)
        (rows, own), uses = np.divmod(cells[starts], span), run_lengths(starts, len(cells)) ** _DAMPING
        return cls(
            sparse.csr_array((np.ones(len(places)), np.divmod(places, 2 * size)), (count, 2 * size)),
            sparse.csr_array((uses, (rows, texts.writer_of(texts.sittings)[own])), (count, texts.writers)),
        )

    def pooled(self, heads: Integers) -> "FormUsage":
        """With each form's uses given to its head."""
        moves = sparse.csr_array((np.ones(len(heads)), (heads, np.arange(len(heads)))), (len(heads),) * 2)
        return replace(self, neighbours=(moves @ self.neighbours).sorted_indices(), writers=moves @ self.writers)

    def alike(self, one: Integers, other: Integers, akin: Floats) -> Floats:
        """For each pair, the log of the odds that their neighbours give to "one word" against "two words".

        `akin` is the chance that, as two words, they are of one class.
        """
        counts, scores = self.neighbours, self._models.scores
        lengths = np.diff(counts.indptr)[other]
        pairs, others = np.repeat(np.arange(len(one)), lengths), spread(counts.indptr[other], lengths)
        wanted = one[pairs] * counts.shape[1] + counts.indices[others]
        ones = np.minimum(np.searchsorted(self._cells, wanted), len(self._cells) - 1)
        shared = self._cells[ones] == wanted
        pairs, ones, others = pairs[shared], ones[shared], others[shared]
        forth = self._fit(one, other, sums(pairs, scores[ones] * counts.data[others], len(one)), akin)
        back = self._fit(other, one, sums(pairs, scores[others] * counts.data[ones], len(one)), akin)
        # Both directions rest on the same uses, so they do not add up.
        evidence: Floats = 0.65 * (forth + back)
        return evidence

    @cached_property
    def apart(self) -> Floats:
        """The share of each form's sides that have no word, which is high for an interjection."""
        size = self.neighbours.shape[1] // 2
        return np.asarray(self.neighbours[:, [size - 1, 2 * size - 1]].sum(axis=1) / self._sizes)

    def _fit(self, hosts: Integers, guests: Integers, scored: Floats, akin: Floats) -> Floats:
        _, chance, room, scatter = self._models
        share = np.minimum((scored / self._sizes[guests] - chance[hosts]) / room[hosts], 1)
        error = scatter[hosts] * np.sqrt(1 / self._sizes[guests] + 2 / self._sizes[hosts]) / room[hosts]

        def density(mean: float, width: float) -> Floats:
            variance = error**2 + width**2 + (_OTHER_WRITERS / room[hosts]) ** 2
            return np.exp(-((share - mean) ** 2) / (2 * variance)) / np.sqrt(variance) + 1e-9

        near = density(*_SAME_CLASS)
        one_word = (1 - _HOMOGRAPHS) * density(*_SAME) + _HOMOGRAPHS * near
        return np.log(one_word / (akin * near + (1 - akin) * density(*_UNRELATED)))

    @cached_property
    def _sizes(self) -> Floats:
        return np.asarray(np.maximum(self.neighbours.sum(axis=1), 1))

    @cached_property
    def _cells(self) -> Integers:
        """Ascending: the row and column of each count as one number."""
        counts = self.neighbours
        return np.asarray(rows_of(counts) * counts.shape[1] + counts.indices)

    @cached_property
    def _models(self) -> _Models:
        counts, sizes = self.neighbours, self._sizes
        background = (counts.sum(axis=0) / max(counts.sum(), 1))[counts.indices]
        rows = rows_of(counts)
        trust = np.minimum(sizes / (sizes + _TRUST), _MOST_TRUST)
        odds = (trust / (1 - trust))[rows] / background
        scores = np.log1p(odds * counts.data / sizes[rows])
        held_out = np.log1p(odds * (counts.data - 1) / np.maximum(sizes - 1, 1)[rows])
        own, square = (sums(rows, counts.data * held_out**power, len(sizes)) / sizes for power in (1, 2))
        chance = sums(rows, scores * background, len(sizes))
        return _Models(
            scores,
            chance,
            np.maximum(own - chance, _LEAST_ROOM),
            np.sqrt(np.maximum(square - own**2, 0.5)),
        )


def distinct(values: Integers) -> Integers:
    """Quicker than NumPy's, which hashes."""
    values = np.sort(values)
    return values[run_starts(values)]


def sums(groups: Integers, values: ArrayLike, count: int = 0) -> Floats:
    return np.bincount(groups, values, count).astype(float)


def rows_of(matrix: sparse.csr_array) -> Integers:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def _neighbours(texts: HabitTexts) -> tuple[Integers, Integers, int]:
    """For each known token, the word on its left and on its right, without accents. The last number is for none.

    A rare word is known only by its ending, which in many languages tells its class.
    """
    lexicon = texts.lexicon
    words, plain = lexicon.words[: lexicon.known], all_bare(lexicon.labels)
    alike = numbered(plain)
    common = (np.bincount(alike[words], minlength=len(alike))[alike] >= _COMMON).tolist()
    names = numbered(label if kept else f"-{label[-2:]}" for label, kept in zip(plain, common, strict=True))
    words, none = names[words], int(names.max()) + 1
    # A sentence's end counts as a line's, since whether a writer marks it is another habit.
    spaced = lexicon.joints[: len(words) - 1] == ord(" ")
    spaced |= lexicon.ends[: len(words) - 1] == lexicon.starts[1 : len(words)]
    left, right = np.where(spaced, words[:-1], none), np.where(spaced, words[1:], none)
    return np.append(none, left), np.append(right, none), none + 1
