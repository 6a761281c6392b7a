"""How far writers are from each other in the words that they use, and in the length of their lines."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from chatbio.arrays import Flags, Floats, Integers
from chatbio.features.dictionary import most_frequent
from chatbio.features.matrices import TINY, column_sums, dense, directions, presence, row_sums, shares, with_values
from chatbio.text.words import find_words

WRITER_SAMPLE = 12_000  # characters of each writer
# Chat against prose: so many times the words a line of the nearest candidate. The slack keeps terse chat with chat.
LINE_LENGTHS, LINE_SLACK = 3, 5
USUAL_LINE_DISTANCE = 0.25  # between a writer and their own community
COMMON_WORDS, FEWEST_WORDS = 60, 150
MOST_USES_COUNTED = 3  # or one pet word would make a stranger of its user
LACKING = 0.05  # the weight of lacking words beside new ones
LEAST_SHARE = 0.004  # added to each share of words, as the ratio of two tiny ones is noise
SMALLEST_GROUP = 3  # fewer writers show nothing about which words their community shares
SMALLEST_SIDE = 6  # any writers can be cut in two, and a smaller side often stands apart by chance


@dataclass(frozen=True, eq=False)
class Vocabularies:
    counts: sparse.csr_array  # writers by words
    line_lengths: Floats

    @classmethod
    def of(cls, writers: Sequence[Sequence[str]]) -> "Vocabularies":
        words = find_words(list(map(sample, writers)))
        columns = np.unique(words.keys, return_inverse=True)[1]
        shape = len(writers), columns.max(initial=0) + 1
        counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, words.texts.copy()), shape=shape)
        counts.sum_duplicates()
        return cls(counts, (np.diff(words.texts) + 1) / (np.diff(np.searchsorted(words.lines, words.texts)) + 1))

    def other_language(self, candidates: Integers) -> Flags:
        """Those who use the candidates' commonest words a fifth as much as they do."""
        common = np.zeros(self.counts.shape[1], bool)
        common[most_frequent(self.counts[candidates], COMMON_WORDS)] = True
        used = _share(self.counts, common)
        return np.asarray((used < np.median(used[candidates]) / 5) & (row_sums(self.counts) >= FEWEST_WORDS))

    def other_line_length(self, candidates: Integers) -> Flags:
        return unlike_lines(self.line_lengths, self.line_lengths[candidates])

    def line_distance(self, writers: Integers, group: Integers) -> float:
        """The logarithm of how many times longer or shorter the median writer's lines are, beyond what is usual."""
        own, theirs = (np.median(self.line_lengths[each]) + LINE_SLACK for each in (writers, group))
        return max(float(abs(np.log(own / theirs))) - USUAL_LINE_DISTANCE, 0.0)

    def distance(self, writers: Integers, group: Integers) -> float:
        """How much further the median writer is from a group's vocabulary than its members are from each other's."""
        if len(group) < SMALLEST_GROUP:
            return 0.0
        members = self.counts[group]
        users, rates = column_sums(presence(members)), column_sums(shares(members)) / len(group)
        # Each member is measured against one writer fewer, so the others are too.
        theirs = _novelty(self.counts[writers], (users == 0) + (users == 1) / len(group))
        # A larger group has met more of its own words, which makes every stranger look further.
        novelty = (np.median(theirs) - np.median(_novelty(members, users == 1))) / np.log(len(group) + SMALLEST_GROUP)
        if len(group) < SMALLEST_SIDE:
            return float(novelty)  # so few have no everyday words but those that all of them use
        everyday = np.flatnonzero(users >= max(3, len(group) / 4))
        lacking = [_lacking(self.counts[writers], everyday, rates), _lacking(members, everyday, rates, len(group))]
        return float(novelty + LACKING * (np.median(lacking[0]) - np.median(lacking[1])))

    def similarity(self, writers: Integers) -> Floats:
        """Between each two, by the words that both use beyond what their amounts of text would give."""
        uses = presence(self.counts[writers])
        users = column_sums(uses)
        uses, users = dense(uses[:, np.flatnonzero(users > 1)]), users[users > 1].astype(np.float32)
        expected = np.minimum(np.outer(uses.sum(axis=1), users) / (users.sum() + TINY), 1)
        points = directions((uses - expected) / np.sqrt(users))
        return points @ points.T


def _share(counts: sparse.csr_array, words: Floats | Flags) -> Floats:
    return np.asarray(counts @ words.astype(np.float32) / (row_sums(counts) + 1) + LEAST_SHARE)


def _novelty(counts: sparse.csr_array, new: Floats | Flags) -> Floats:
    """The logarithm of each writer's share of new words: as used, and with no word counted more than a few times."""
    return np.asarray(
        np.log(_share(counts, new) * _share(with_values(counts, np.minimum(counts.data, MOST_USES_COUNTED)), new)) / 2
    )


def _lacking(counts: sparse.csr_array, words: Integers, rates: Floats, members: int = 0) -> Floats:
    """The logarithm of how much of a group's everyday words each writer never uses, over what chance would give.

    Given the number of `members`, the writers are among those, and each one's own use is taken out of the rates.
    """
    sizes, own = row_sums(counts)[:, None], dense(counts[:, words])
    usual = (rates[words] * members - own / np.maximum(sizes, 1)) / (members - 1) if members else rates[words]
    never, by_chance = ((usual * absent).sum(axis=1) + LEAST_SHARE for absent in (own == 0, np.exp(-sizes * usual)))
    return np.asarray(np.log(never / by_chance))


def unlike_lines(lengths: Floats, candidates: Floats) -> Flags:
    """For each length of line, in words, whether it is far from every candidate's."""
    apart = np.abs(np.log((lengths[:, None] + LINE_SLACK) / (candidates + LINE_SLACK)))
    return np.asarray(apart.min(axis=1) > np.log(LINE_LENGTHS))


def sample(messages: Sequence[str]) -> str:
    """Whole messages from all over a writer's text."""
    texts = [text[:WRITER_SAMPLE] for text in messages]
    return "\n".join(texts[:: 1 + sum(map(len, texts)) // WRITER_SAMPLE])
