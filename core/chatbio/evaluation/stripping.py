"""Texts without the one string that speaks most for a writer, and without what a keyboard supplies.

Anyone who uses a writer's phone or program gets its footer, its prefix and its curly quotes.
"""

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, column_sums, row_sums
from chatbio.methods.gallery import Gallery
from chatbio.methods.weights import NgramKind
from chatbio.text.arrays import narrowed, run_starts, spread
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS, OUTLINE

# The n-grams from which a repeated string is grown. The outline finds a capital at the start of every line.
SEEDS = (NgramKind(CHARACTERS, 1), NgramKind(CHARACTERS, 2), NgramKind(CHARACTERS, 4), NgramKind(OUTLINE, 2))
STRING_GOES_ON = 0.75  # of a string's occurrences, which must go on with the same character for it to grow
LONGEST_STRING = 200
REPETITION_SAMPLE = 10_000  # characters of each writer, which show whatever they repeat
COMMONPLACE = 0.5  # taken from each log ratio of rates, so that a common letter does not win by its number alone
# What only some keyboards type, or put in place of what was typed.
TYPOGRAPHY = "‘’‚“”„«»´–—…\u00a0\u202f"


class _Uses:
    """How often each writer uses each n-gram. SciPy would look for a cell by reading its whole row."""

    def __init__(self, counts: sparse.csr_array) -> None:
        self.totals, self._writers = column_sums(counts), counts.shape[0]
        by_ngram = counts.tocsc().tocoo()
        # Numbered from 1, so that the search always finds a cell before the wanted one.
        cells = np.append(0, self._numbers(by_ngram.row, by_ngram.col))
        self._cells = cells.astype(np.min_scalar_type(counts.shape[0] * counts.shape[1]))
        self._counts = narrowed(np.append(0, by_ngram.data))

    def by(self, writers: Integers, columns: Integers) -> Floats:
        wanted = self._numbers(writers, columns).astype(self._cells.dtype)
        at = np.searchsorted(self._cells, wanted, "right") - 1
        return np.asarray(self._counts.take(at) * (self._cells.take(at) == wanted), np.float32)

    def _numbers(self, writers: Integers, columns: Integers) -> Integers:
        return np.asarray(columns.astype(np.int64, copy=False) * self._writers + writers + 1)


class Stripper:
    def __init__(self, gallery: Gallery) -> None:
        sample = gallery.sample(REPETITION_SAMPLE).profiles()
        counts = {kind: sample.counts(*kind) for kind in SEEDS}
        self._uses = {kind: _Uses(each) for kind, each in counts.items()}
        self._sizes = row_sums(counts[SEEDS[0]])

    def stripped(self, texts: Texts, writers: Integers) -> tuple[Texts, Integers]:
        """Each text with gaps for typography and for its weightiest repeated string, and where that first stands.

        A third column says whether it is a string of the outline.
        """
        characters = texts.corpus.symbols(CHARACTERS)
        positions, rows = texts.positions(CHARACTERS, 1)
        codes, ascending = characters.codes.take(positions), rows * len(texts.corpus) + positions

        def offsets(firsts: Integers, lasts: Integers) -> tuple[Integers, Integers]:
            return characters.take(positions[firsts]).starts, characters.take(positions[lasts]).starts + 1

        gaps = np.array([label in TYPOGRAPHY for label in characters.labels]).take(codes)
        habits = np.zeros((len(texts), 3), np.int64)
        weights, columns = zip(*(self._weightiest(kind, texts, writers) for kind in SEEDS), strict=True)
        best = np.where(np.max(weights, axis=0) > 0, np.argmax(weights, axis=0), -1)
        for number, (view, n) in enumerate(SEEDS):
            chosen = np.flatnonzero(best == number)
            places, owners = texts.take(chosen).positions(view, n)
            found = texts.corpus.ngrams(view, n).at(places) == columns[number][chosen][owners]
            owners = chosen[owners[found]]
            edges = np.array(texts.corpus.symbols(view).offsets(places[found], n))
            starts, ends = np.searchsorted(ascending, owners * len(texts.corpus) + characters.before(edges))
            if view is CHARACTERS:
                starts, ends = _grown(codes, rows, starts, ends)
            gaps[spread(starts, ends - starts)] = True
            first = run_starts(rows[starts])
            habits[chosen, :2] = np.column_stack(offsets(starts[first], ends[first] - 1))
            habits[chosen, 2] = view is OUTLINE

        kept = ~gaps | (codes == characters.labels.index("\n"))
        joined = kept[:-1] & kept[1:] & (np.diff(ascending) == 1)
        firsts, lasts = (np.flatnonzero(kept & ~edge) for edge in (np.append(False, joined), np.append(joined, False)))
        return Texts(texts.corpus, *offsets(firsts, lasts), rows[firsts], len(texts)), habits

    def _weightiest(self, kind: NgramKind, texts: Texts, writers: Integers) -> tuple[Floats, Integers]:
        """For each text, the weight and column of the repeated n-gram that its writer uses most beyond the others."""
        cells = texts.cells(*kind)
        rows, ngrams, counts, _ = cells.where(cells.counts > 1)
        uses, owners = self._uses[kind], writers.take(rows)
        own, sizes = uses.by(owners, ngrams), self._sizes.take(owners)
        expected = (uses.totals.take(ngrams) - own) * sizes / (self._sizes.sum() - sizes + TINY)
        values = counts * (np.log((own + 1) / (expected + 1)) - COMMONPLACE)
        weights, columns = np.zeros(len(texts)), np.zeros(len(texts), np.int64)
        np.maximum.at(weights, rows, values)
        highest = np.flatnonzero(values == weights.take(rows))[::-1]
        columns[rows[highest]] = ngrams[highest]
        return weights, columns


def _grown(codes: Integers, rows: Integers, starts: Integers, ends: Integers) -> tuple[Integers, Integers]:
    """The occurrences of a string in each text, lengthened at each end for as long as most of them agree."""
    owners, kept = rows[starts], np.ones(len(starts), bool)
    for left in (True, False):
        growing = np.flatnonzero(kept)
        while len(growing := growing[ends[growing] - starts[growing] < LONGEST_STRING]):
            texts, places = owners[growing], starts[growing] - 1 if left else ends[growing]
            inside = (places >= 0) & (places < len(codes)) & (rows.take(places, mode="clip") == texts)
            neighbours = texts << 32 | codes.take(places, mode="clip")
            _, group = np.unique(neighbours, return_inverse=True)
            alike = np.bincount(group, inside)[group]
            agreeing = inside & (alike >= np.maximum(STRING_GOES_ON * np.bincount(texts)[texts], 2))
            kept[growing[~agreeing & (np.bincount(texts, agreeing)[texts] > 0)]] = False
            growing = growing[agreeing]
            starts[growing] -= left
            ends[growing] += not left
    return starts[kept], ends[kept]
