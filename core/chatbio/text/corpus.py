"""All the texts of a run in one string, and counts for any stretches of it."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy import sparse

from chatbio.progress import SILENT, Progress
from chatbio.results import Floats, Integers
from chatbio.text.arrays import blocks, run_lengths, run_starts, spread
from chatbio.text.ngrams import Ngrams, extend
from chatbio.threads import in_threads

# A position that counts as nothing, so that masking keeps the offsets of the original.
HOLE = "\uffff"
BLOCK = 1 << 18


@dataclass(frozen=True, eq=False)
class Symbols:
    """A corpus as a sequence of characters or tokens."""

    codes: Integers  # indices into `labels`
    starts: Integers  # offsets into the corpus, ascending
    lengths: Integers
    labels: Sequence[str]


@dataclass(frozen=True)
class View:
    """One way to read a corpus as symbols."""

    name: str
    read: Callable[["Corpus"], Symbols]
    separator: str = " "  # between symbols, when an n-gram is shown


class Annotations(Protocol):
    """Where a tagger's work is kept between runs."""

    def get(self, annotator: str, texts: Sequence[str]) -> list[bytes | None]: ...

    def put(self, annotator: str, found: Mapping[str, bytes]) -> None: ...


class Corpus:
    """Known texts and then questioned texts, with a line break before and after each.

    The breaks are counted with the text, since how people start and end a line is telling. Each view's
    n-grams are numbered once, when first needed. Those of the questioned texts are numbered too, so a
    method must ignore the columns that its gallery never uses, and must not depend on how many there are.
    """

    def __init__(
        self,
        known: Sequence[str],
        questioned: Sequence[str] = (),
        progress: Progress = SILENT,
        language: str = "",
        annotations: Annotations | None = None,
    ) -> None:
        texts = [*known, *questioned]
        self.text = "\n".join(["", *texts, ""])
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        self.breaks: Integers = np.concatenate([[0], np.cumsum(lengths + 1)])  # text i lies after break i
        self.known = len(known)
        self.progress = progress
        self.language = language
        self.annotations = annotations
        self._symbols: dict[View, Symbols] = {}
        self._ngrams: dict[tuple[View, int], Ngrams] = {}
        self._pairs: dict[tuple[View, int], Integers] = {}
        self._locks: dict[View, threading.RLock] = {}

    @property
    def known_end(self) -> int:
        return int(self.breaks[self.known]) + 1

    @property
    def questioned(self) -> "Texts":
        return Texts.of(self, self.breaks[self.known : -1], self.breaks[self.known + 1 :] + 1)

    def symbols(self, view: View) -> Symbols:
        with self._lock(view):
            if view not in self._symbols:
                self._symbols[view] = view.read(self)
            return self._symbols[view]

    def ngrams(self, view: View, n: int) -> Ngrams:
        with self._lock(view):
            if n == 1:
                symbols = self.symbols(view)
                return Ngrams(symbols.codes, np.arange(len(symbols.labels)))
            if (view, n) not in self._ngrams:
                # Of the shorter n-grams that no one has asked for, only the pairs are kept.
                longest = next(m for m in range(n - 1, 0, -1) if m == 1 or (view, m) in self._ngrams)
                ngrams = self.ngrams(view, longest)
                for m in range(longest + 1, n + 1):
                    ngrams = extend(ngrams, self.ngrams(view, 1), m, self.progress)
                    self._pairs[view, m] = ngrams.pairs
                self._ngrams[view, n] = ngrams
            return self._ngrams[view, n]

    def label(self, view: View, n: int, column: int) -> str:
        """The n-gram that a column of some counts stands for."""
        labels = self.symbols(view).labels
        if n == 1:
            return labels[column]
        prefix, last = divmod(int(self._pairs[view, n][column]), len(labels))
        return self.label(view, n - 1, prefix) + view.separator + labels[last]

    def greatest(self, view: View, n: int, values: Floats) -> Floats:
        """For each column of some counts, the greatest of its symbols' values."""
        if n == 1:
            return values
        prefixes, last = np.divmod(self._pairs[view, n], len(values))
        return np.maximum(self.greatest(view, n - 1, values)[prefixes], values[last])

    def _lock(self, view: View) -> threading.RLock:
        return self._locks.setdefault(view, threading.RLock())


@dataclass(frozen=True, eq=False)
class Texts:
    """Texts made of stretches of a corpus. An n-gram counts where it lies wholly inside a stretch."""

    corpus: Corpus
    starts: Integers
    ends: Integers
    rows: Integers  # the text that each stretch belongs to, ascending
    size: int

    @classmethod
    def of(cls, corpus: Corpus, starts: Integers, ends: Integers) -> "Texts":
        """A text for each stretch."""
        return cls(corpus, starts, ends, np.arange(len(starts)), len(starts))

    @classmethod
    def joined(cls, corpus: Corpus, starts: Integers, ends: Integers, rows: Integers, size: int) -> "Texts":
        """Stretches gathered into texts. Neighbours that share a character become one stretch."""
        order = np.argsort(rows, kind="stable")
        starts, ends, rows = starts[order], ends[order], rows[order]
        apart = np.ones(len(rows) + 1, bool)
        apart[1:-1] = (rows[1:] != rows[:-1]) | (starts[1:] != ends[:-1] - 1)
        return cls(corpus, starts[apart[:-1]], ends[apart[1:]], rows[apart[:-1]], size)

    @classmethod
    def stacked(cls, parts: Sequence["Texts"]) -> "Texts":
        """The texts of one part after those of another."""
        firsts = np.cumsum([0, *map(len, parts)])
        rows = np.concatenate([part.rows + first for part, first in zip(parts, firsts, strict=False)])
        starts, ends = np.concatenate([(part.starts, part.ends) for part in parts], axis=1)
        return cls(parts[0].corpus, starts, ends, rows, int(firsts[-1]))

    def __len__(self) -> int:
        return self.size

    @cached_property
    def lengths(self) -> Integers:
        """Characters in each text."""
        return np.bincount(self.rows, self.ends - self.starts, self.size).astype(np.int64)

    def take(self, rows: Integers | slice) -> "Texts":
        bounds = np.searchsorted(self.rows, np.arange(self.size + 1))
        firsts, sizes = bounds[:-1][rows], np.diff(bounds)[rows]
        kept = spread(firsts, sizes)
        renumbered = np.repeat(np.arange(len(sizes)), sizes)
        return Texts(self.corpus, self.starts[kept], self.ends[kept], renumbered, len(sizes))

    def strings(self) -> list[str]:
        """Each text as it is analysed, its stretches on lines of their own."""
        parts: list[list[str]] = [[] for _ in range(self.size)]
        for row, start, end in zip(self.rows.tolist(), self.starts.tolist(), self.ends.tolist(), strict=True):
            parts[row].append(self.corpus.text[start:end].replace(HOLE, "").strip("\n"))
        return ["\n".join(part) for part in parts]

    def extents(self, view: View, n: int) -> tuple[Integers, Integers]:
        """For each stretch, the index of its first symbol and how many n-grams it holds."""
        offsets = self.corpus.symbols(view).starts
        first, last = (np.searchsorted(offsets, edge.astype(offsets.dtype)) for edge in (self.starts, self.ends))
        return first, np.maximum(last - first - (n - 1), 0)

    def positions(self, view: View, n: int) -> tuple[Integers, Integers]:
        """For every n-gram in order, the index of its first symbol and the text that it is in."""
        first, sizes = self.extents(view, n)
        return spread(first, sizes), np.repeat(self.rows, sizes)

    def counts(self, view: View, n: int) -> sparse.csr_array:
        """How often each text has each n-gram: float32, with sorted columns that all texts of the corpus share."""
        ngrams = self.corpus.ngrams(view, n)
        first, sizes = self.extents(view, n)
        bits = ngrams.size.bit_length()

        def count(part: slice) -> tuple[Floats, Integers, Integers]:
            self.corpus.progress.check()
            stretches = slice(*np.searchsorted(self.rows, [part.start, part.stop]))
            edges = np.arange(part.stop - part.start + 1) << bits
            edges = edges.astype(np.int32 if edges[-1] < 1 << 31 else np.int64)  # short keys sort twice as fast
            keys = np.repeat(edges[self.rows[stretches] - part.start], sizes[stretches])
            keys |= ngrams.ids[spread(first[stretches], sizes[stretches])]
            keys.sort()
            firsts = run_starts(keys)
            counts = run_lengths(firsts, len(keys)).astype(np.float32)
            keys = keys[firsts]
            return counts, (keys & ((1 << bits) - 1)).astype(np.int32, copy=False), np.diff(keys.searchsorted(edges))

        parts = blocks(np.bincount(self.rows, sizes, self.size).astype(np.int64), BLOCK) or [slice(0, 0)]
        counts, columns, row_sizes = (np.concatenate(part) for part in zip(*in_threads(count, parts), strict=True))
        pointers = np.concatenate([[0], np.cumsum(row_sizes)]).astype(np.int32)
        return sparse.csr_array((counts, columns, pointers), shape=(self.size, ngrams.size))
