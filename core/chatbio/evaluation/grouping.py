"""A method's n-grams grouped into habits that a person can read: whole words, phrases, signs and named patterns.

Each occurrence of an n-gram goes to at most one habit: of those that it touches, the one in which the candidate differs
most from the other writers, a word coming first if the n-gram lies mostly inside it. So the habits' weights, and what
is left over, add up to those of the n-grams.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.habits.inventory import Inventory
from chatbio.habits.usage import rows_of, sums
from chatbio.model import Message
from chatbio.results import Example, Habit, HabitKind, HabitUse
from chatbio.text.arrays import spread

MOST_HABITS = 10  # for a candidate, and as many against
FEWEST, FEWEST_DAYS = 3, 2  # by the writer whose habit it is said to be
LEAST_CONTRAST = 1.5  # in standard errors, between the candidate's use and the others'
TIMES, GAP = 1.5, 0.12  # by one of which their shares must differ too
SLIGHT = 0.015  # of the weightiest habit
LISTED_WRITERS = 6
EXAMPLES = 3
EXAMPLE_CONTEXT = 45
# Rules whose opportunities every writer has, so that a high rate tells only of short lines or of the subject.
_UNAVOIDABLE = ("ending", "first letter", "sentence", "after sentence", "before question", "i")
_MOSTLY = 0.7  # of an n-gram's characters
_NOBODY = -1
_UNMARKED_END = "ending/no mark"


class Occurrences(NamedTuple):
    """Of the weighed n-grams in one text."""

    shares: Floats
    starts: Integers
    ends: Integers
    of_words: NDArray[np.bool_]  # it can tell of a word, as an outline cannot
    of_marks: NDArray[np.bool_]  # it can tell of capitals and punctuation, as wording cannot


class _Contrast:
    """Of one writer's use of some items with all the others': out of the opportunities given, or else out of words."""

    def __init__(
        self, counts: sparse.csr_array, days: sparse.csr_array, words: Integers, opportunities: dict[int, Integers]
    ) -> None:
        """Both matrices have the shape (items, writers), and the same cells."""
        self._counts, self._words, self._opportunities = counts, words, opportunities
        self._items, self._total = rows_of(counts), counts.sum(axis=1)
        self._everywhere, among = np.full(len(self._total), words.sum()), words[counts.indices]
        for item, places in opportunities.items():
            cells = slice(*counts.indptr[item : item + 2])
            self._everywhere[item], among[cells] = places.sum(), places[counts.indices[cells]]
        self._settled = (counts.data >= FEWEST) & (days.data >= FEWEST_DAYS)
        # Uses on one day are far from independent.
        self._burst = np.sqrt(np.maximum(self._total, 1) / np.maximum(days.sum(axis=1), 1))
        cells_by_rate = np.lexsort((counts.data / (among + 5), self._items))
        self._by_rate = cells_by_rate[self._settled[cells_by_rate]]

    def of(self, writer: int) -> tuple[Floats, Integers]:
        """In standard errors, or 0 if the item is nobody's habit; and the writer whose habit it is."""
        counts, total, everywhere = self._counts, self._total, np.maximum(self._everywhere, 1)
        theirs = counts.indices == writer
        own, among = (
            sums(self._items[theirs], counts.data[theirs], len(total)),
            np.full(len(total), self._words[writer]),
        )
        among[list(self._opportunities)] = [places[writer] for places in self._opportunities.values()]
        expected = among * total / everywhere
        variance = expected * (1 - among / everywhere) * np.maximum(1 - total / everywhere, 0)
        contrast = (own - expected) / np.sqrt((variance + 0.25) * self._burst)

        rivals, users = self._by_rate[~theirs[self._by_rate]], np.full(len(total), _NOBODY)
        highest = rivals[np.diff(self._items[rivals], append=-1) != 0]
        users[self._items[highest]] = counts.indices[highest]
        users[contrast > 0] = _NOBODY
        settled = self._items[theirs & self._settled]
        users[settled[contrast[settled] > 0]] = writer
        low, high = np.sort([own / np.maximum(among, 1), (total - own) / np.maximum(everywhere - among, 1)], axis=0)
        plain = ((high >= TIMES * low) | (high - low >= GAP)) & (np.abs(contrast) >= LEAST_CONTRAST)
        return np.where(plain & (users != _NOBODY), contrast, 0), users


class Grouper:
    """For one questioned text."""

    def __init__(self, inventory: Inventory, unmasked: Sequence[Message], row: int, length: int) -> None:
        self._inventory, self._unmasked, self._length = inventory, unmasked, length
        items, starts, ends = inventory.in_text(row)
        self._items, self._numbers = np.unique(items, return_inverse=True)
        self._forms = [inventory.forms[item] for item in self._items.tolist()]
        # That a line has no mark shows at its end, and is no property of its last word.
        unmarked = np.array([form == _UNMARKED_END for _, form in self._forms], bool)[self._numbers]
        self._starts = np.minimum(np.where(unmarked, ends, starts), length - 1)
        self._ends = np.minimum(np.where(unmarked, ends + 1, ends), length)
        self._kinds = np.array([kind for kind, _ in self._forms], object)
        rules = {
            at: inventory.opportunities(item)
            for at, item in enumerate(self._items.tolist())
            if item in inventory.rivals
        }
        counts, days = inventory.counts[self._items], inventory.days[self._items]
        self._chosen, self._used = (_Contrast(counts, days, inventory.words, among) for among in (rules, {}))
        self._avoidable = np.array([form.partition("/")[0] not in _UNAVOIDABLE for _, form in self._forms], bool)

    def habits(self, found: Occurrences, name: str, ranking: Sequence[str]) -> tuple[Habit, ...]:
        """From most for the writer of this name to most against."""
        if not len(self._items):
            return ()
        numbers = {writer.name: at for at, writer in enumerate(self._inventory.texts.material.writers)}
        writer = numbers[name]
        contrast, users, by_rate = self._contrast(writer)
        weights = self._weights(found, np.abs(contrast))
        weights[np.sign(weights) != np.sign(contrast)] = 0
        order = np.argsort(-weights, kind="stable")
        order = order[np.abs(weights[order]) > SLIGHT * np.abs(weights).max()]
        chosen = [*order[weights[order] > 0][:MOST_HABITS], *order[weights[order] < 0][-MOST_HABITS:]]
        listed = [numbers[other] for other in ranking[:LISTED_WRITERS]]
        return tuple(
            self._habit(at, float(weights[at]), int(users[at]), [writer, *listed], by_rate[at]) for at in chosen
        )

    def _contrast(self, writer: int) -> tuple[Floats, Integers, NDArray[np.bool_]]:
        """For each item, how far the writer's use is above the others', or 0 if it is nobody's habit; and whose it is.

        A mark can be a habit by being chosen over its rivals, or else by how often it is used, which the flags say.
        """
        (chosen, chooser), (used, user) = self._chosen.of(writer), self._used.of(writer)
        by_rate = (chosen == 0) & self._avoidable
        return np.where(by_rate, used, chosen), np.where(by_rate, user, chooser), by_rate

    def _weights(self, found: Occurrences, strength: Floats) -> Floats:
        # A phrase must tell plainly more than its words do.
        order = np.argsort(strength * np.where(self._kinds == HabitKind.PHRASE, 0.8, 1), kind="stable")
        ranks = np.zeros(len(order), np.int64)
        ranks[order] = np.arange(1, len(order) + 1) * (strength[order] > 0)
        wordy = (self._kinds == HabitKind.WORD) | (self._kinds == HabitKind.PHRASE)
        sizes, widths = self._ends - self._starts, found.ends - found.starts
        if not len(widths):
            return np.zeros(len(order))
        covered, firsts = spread(found.starts, widths), np.cumsum(widths) - widths

        def touched(sort: NDArray[np.bool_]) -> Integers:
            """For each character of each n-gram, the rank of the strongest habit of this sort there."""
            strongest = np.zeros(self._length, np.int64)
            np.maximum.at(strongest, spread(self._starts, sizes), np.repeat((ranks * sort)[self._numbers], sizes))
            return strongest[covered]

        in_words = touched(wordy)
        word = np.maximum.reduceat(in_words, firsts) * found.of_words
        mark = np.maximum.reduceat(touched(~wordy), firsts) * found.of_marks
        inside = (word > 0) & (np.add.reduceat(in_words > 0, firsts, dtype=np.int64) >= _MOSTLY * widths)
        best = np.where(inside, word, np.maximum(word, mark))
        weights = np.zeros(len(order))
        weights[order] = np.bincount(best, found.shares, len(order) + 1)[1:]
        return weights

    def _habit(self, at: int, weight: float, user: int, writers: list[int], by_rate: bool) -> Habit:
        """A habit by rate has no opportunities: shares that do not differ would seem to explain its weight."""
        inventory, item = self._inventory, int(self._items[at])
        texts, counts, days = inventory.texts, _dense_row(inventory.counts, item), _dense_row(inventory.days, item)
        among = inventory.opportunities(item) if item in inventory.rivals and not by_rate else np.zeros_like(counts)
        listed = list(dict.fromkeys([*writers, user]))

        figures = np.column_stack([counts, inventory.words, among, days, ~texts.dated])

        def use(name: str | None, totals: Integers) -> HabitUse:
            count, words, opportunities, used_on, undated = totals.tolist()
            return HabitUse(name, count, max(words, 1), opportunities, used_on, not undated)

        usage = [use(texts.material.writers[writer].name, figures[writer]) for writer in listed]
        if len(listed) < texts.writers:
            usage.append(use(None, figures.sum(axis=0) - figures[listed].sum(axis=0)))
        starts, ends = inventory.of_writer(item, user)
        examples = []
        for one in np.linspace(0, len(starts) - 1, min(EXAMPLES, len(starts)), dtype=np.int64).tolist():
            number = int(texts.message_at(starts[one : one + 1])[0])
            origin, name = int(texts.breaks[number]) + 1, texts.material.writers[user].name
            examples.append(example(name, self._unmasked[number], int(starts[one]) - origin, int(ends[one]) - origin))
        here = self._numbers == at
        places = tuple(zip(self._starts[here].tolist(), self._ends[here].tolist(), strict=True))
        kind, form = self._forms[at]
        return Habit(kind, form, weight, places, tuple(usage), tuple(examples))


def _dense_row(matrix: sparse.csr_array, row: int) -> Integers:
    dense, cells = np.zeros(matrix.shape[1], np.int64), slice(*matrix.indptr[row : row + 2])
    dense[matrix.indices[cells]] = matrix.data[cells]
    return dense


def example(writer: str, message: Message, start: int, end: int) -> Example:
    before, after = message.text[max(start - EXAMPLE_CONTEXT, 0) : start], message.text[end : end + EXAMPLE_CONTEXT]
    return Example(writer, message.id, message.exhibit, message.locator, before, message.text[start:end], after)
