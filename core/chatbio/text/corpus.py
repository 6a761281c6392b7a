"""All the texts of a run end to end, and counts for any stretches of it."""

import threading
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, Protocol, TypeVar

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import blocks, slices, spread
from chatbio.text.ngrams import Ngrams, lengthened, shortened
from chatbio.text.symbols import Symbols
from chatbio.text.tallies import Cells, tallied, tally, tally_by_number
from chatbio.threads import from_threads

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

# A position that counts as nothing, so that masking keeps the offsets of the original.
HOLE = "\uffff"
CORPUS_BLOCK = 1 << 18  # characters or symbols worked on at a time
TEXTS = 1 << 15


@dataclass(frozen=True)
class SymbolView:
    """One way to read a corpus as symbols."""

    name: str
    read: Callable[["Corpus"], Symbols]
    separator: str = " "  # between symbols, when an n-gram is shown


class AnnotationCache(Protocol):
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
        annotations: AnnotationCache | None = None,
        bridge: Sequence[str] = (),
    ) -> None:
        self.texts = [*known, *questioned, *bridge]  # the last are only for trials
        lengths = (np.fromiter(map(len, self.texts[part]), np.int64) for part in slices(len(self.texts), TEXTS))
        self.breaks: Integers = np.cumsum(np.concatenate([[-1], *lengths]) + 1)  # text i lies after break i
        self.known = len(known)
        self.bridge = len(known) + len(questioned)
        self.progress = progress
        self.language = language
        self.annotations = annotations
        self._symbols: dict[SymbolView, Symbols] = {}
        self._ngrams: dict[SymbolView, dict[int, Ngrams]] = {}
        self._shared: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.RLock] = {}

    def __len__(self) -> int:
        return int(self.breaks[-1]) + 1

    def between(self, start: int, end: int) -> str:
        """The characters from one offset up to another."""
        first, last = (np.searchsorted(self.breaks, [start, end]) - 1).tolist()
        lines = [""] * (first < 0) + self.texts[max(first, 0) : last + 1] + [""] * (last == len(self.texts))
        lines[-1] = lines[-1][: end - self.breaks[last] - 1]
        lines[0] = lines[0][start - self.breaks[first] - 1 :]
        return "\n".join(lines)

    @cached_property
    def text(self) -> str:
        """All in one string, which takes four bytes a character if there is one emoji."""
        return self.between(0, len(self))

    @cached_property
    def cuts(self) -> Integers:
        """Offsets that cut the corpus into blocks, each of which begins with the break before a text."""
        return np.append(
            self.breaks[[part.start for part in blocks(np.diff(self.breaks), CORPUS_BLOCK)] or [0]], len(self)
        )

    @property
    def known_end(self) -> int:
        return int(self.breaks[self.known]) + 1

    @property
    def questioned(self) -> "Texts":
        return Texts.of(self, self.breaks[self.known : self.bridge], self.breaks[self.known + 1 : self.bridge + 1] + 1)

    def symbols(self, view: SymbolView) -> Symbols:
        with self._lock(view):
            if view not in self._symbols:
                self._symbols[view] = view.read(self)
            return self._symbols[view]

    def blocks(self, view: SymbolView) -> Iterator[Symbols]:
        """The symbols a block at a time, which bounds the working memory and lets the window have its turn."""
        symbols = self.symbols(view)
        for first, last in pairwise(symbols.before(self.cuts).tolist()):
            self.progress.check()
            yield symbols.take(slice(first, last))

    def ngrams(self, view: SymbolView, n: int) -> Ngrams:
        """Quickest if a view's longest n-grams are asked for first."""
        symbols = self.symbols(view)
        single = Ngrams.single(symbols.codes, len(symbols.labels))
        if n == 1:
            return single
        with self._lock((view, Ngrams)):  # not the symbols' own, or the views that are read from them would wait
            numbered = self._ngrams.setdefault(view, {1: single})
            longest = numbered[max(numbered)]
            if n > longest.n:
                numbered = self._ngrams[view] = {n: lengthened(longest, single.size, n, self.progress)}
            elif n not in numbered:
                numbered[n] = shortened(longest, n)
            return numbered[n]

    def label(self, view: SymbolView, n: int, column: int) -> str:
        """The n-gram that a column of some counts stands for."""
        labels, ngrams = self.symbols(view).labels, self.ngrams(view, n)
        return view.separator.join(labels[ngrams.symbol(np.array([column]), index)[0]] for index in range(n))

    def shared(self, work: Callable[["Corpus", K], T], key: K) -> T:
        """What `work` makes of the corpus, kept for every fold and method that asks for the same."""
        if (work, key) not in self._shared:
            self._shared[work, key] = work(self, key)
        return self._shared[work, key]  # type: ignore[no-any-return]

    def _lock(self, made: Hashable) -> threading.RLock:
        return self._locks.setdefault(made, threading.RLock())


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

    @cached_property
    def _bounds(self) -> Integers:
        """The first stretch of each text, and at last the number of stretches."""
        return np.searchsorted(self.rows, np.arange(self.size + 1))

    @cached_property
    def _edges(self) -> dict[SymbolView, tuple[Integers, Integers]]:
        """Where the stretches start and end among each view's symbols, as far as that has been looked up."""
        return {}

    def take(self, rows: Integers | slice) -> "Texts":
        firsts = self._bounds[:-1][rows]
        sizes = self._bounds[1:][rows] - firsts
        kept = spread(firsts, sizes)
        renumbered = np.repeat(np.arange(len(sizes)), sizes)
        taken = Texts(self.corpus, self.starts[kept], self.ends[kept], renumbered, len(sizes))
        taken._edges.update((view, (first[kept], last[kept])) for view, (first, last) in self._edges.copy().items())
        return taken

    def in_corpus_order(self) -> Integers:
        """The rows, by where their texts begin."""
        return np.argsort(self.starts.take(self._bounds[:-1], mode="clip"), kind="stable")

    def strings(self) -> list[str]:
        """Each text as it is analysed, its stretches on lines of their own."""
        parts: list[list[str]] = [[] for _ in range(self.size)]
        for row, start, end in zip(self.rows.tolist(), self.starts.tolist(), self.ends.tolist(), strict=True):
            parts[row].append(self.corpus.between(start, end).replace(HOLE, "").strip("\n"))
        return ["\n".join(part) for part in parts]

    def extents(self, view: SymbolView, n: int) -> tuple[Integers, Integers]:
        """For each stretch, the index of its first symbol and how many n-grams it holds."""
        if view not in self._edges:
            before = self.corpus.symbols(view).before
            self._edges[view] = before(self.starts), before(self.ends)
        first, last = self._edges[view]
        return first, np.maximum(last - first - (n - 1), 0)

    def sizes(self, view: SymbolView, n: int) -> Integers:
        """How many n-grams each text holds."""
        return np.bincount(self.rows, self.extents(view, n)[1], self.size).astype(np.int64)

    def positions(self, view: SymbolView, n: int) -> tuple[Integers, Integers]:
        """For every n-gram in order, the index of its first symbol and the text that it is in."""
        first, sizes = self.extents(view, n)
        return spread(first, sizes), np.repeat(self.rows, sizes)

    def counts(self, view: SymbolView, n: int) -> sparse.csr_array:
        """How often each text has each n-gram: float32, with sorted columns that all texts of the corpus share."""
        width = self.corpus.ngrams(view, n).size
        return tallied(self._in_blocks(view, n, partial(tally, width=width)), width)

    def totals(self, view: SymbolView, n: int) -> Integers:
        """How often all the texts together have each n-gram."""
        ngrams = self.corpus.ngrams(view, n)
        return np.bincount(ngrams.within(*self.extents(view, n)), minlength=ngrams.size)

    def sums(self, view: SymbolView, n: int, values: Floats) -> Floats:
        """Each text's sum of a value for every n-gram in it, which needs no counting."""

        def summed(numbers: Integers, sizes: Integers) -> Floats:
            sums = np.zeros(len(sizes))
            sums[sizes > 0] = np.add.reduceat(values.take(numbers), (np.cumsum(sizes) - sizes)[sizes > 0], dtype=float)
            return sums

        return np.concatenate(list(self._in_blocks(view, n, summed)))

    def cells(self, view: SymbolView, n: int) -> Cells:
        """The same counts, for texts that are few enough to be worked on at once."""
        return self._cells(self.corpus.ngrams(view, n), *self.extents(view, n), self.rows)

    def cells_lost(self, kept: "Texts", view: SymbolView, n: int) -> Cells:
        """What the cells lose if only some stretches of each text are kept."""
        span = len(self.corpus) + 1
        (first, sizes), (first_kept, sizes_kept) = self.extents(view, n), kept.extents(view, n)
        first, first_kept = first + self.rows * span, first_kept + kept.rows * span
        # Each loss begins where a stretch begins or a kept one ends, and ends at the next edge of the other two sorts.
        starts = np.sort(np.concatenate([first, first_kept + sizes_kept]))
        ends = np.sort(np.concatenate([first + sizes, first_kept]))
        rows, places = np.divmod(starts, span)
        return self._cells(self.corpus.ngrams(view, n), places, np.maximum(ends - starts, 0), rows)

    def _in_blocks(self, view: SymbolView, n: int, work: Callable[[Integers, Integers], T]) -> Iterator[T]:
        """`work` is given the numbers of some texts' n-grams end to end, and how many each text has."""
        ngrams, (first, sizes) = self.corpus.ngrams(view, n), self.extents(view, n)
        row_sizes = self.sizes(view, n)

        def of_block(part: slice) -> T:
            self.corpus.progress.check()
            own = slice(self._bounds[part.start], self._bounds[part.stop])
            return work(ngrams.within(first[own], sizes[own]), row_sizes[part])

        return from_threads(of_block, blocks(row_sizes, CORPUS_BLOCK) or [slice(0, 0)])

    def _cells(self, ngrams: Ngrams, first: Integers, sizes: Integers, rows: Integers) -> Cells:
        self.corpus.progress.check()
        row_sizes = np.bincount(rows, sizes, self.size).astype(np.int64)
        return tally_by_number(ngrams.within(first, sizes), row_sizes, ngrams.size)
