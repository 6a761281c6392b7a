"""The known texts that a method learns from, by writer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from chatbio.arrays import Integers
from chatbio.features.dictionary import Dictionary, select
from chatbio.methods.preferences import Preferences
from chatbio.methods.weights import NgramKind
from chatbio.model import Material, QuestionedText, Role, Writer
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import run_lengths, run_starts
from chatbio.text.corpus import HOLE, AnnotationCache, Corpus, SymbolView, Texts
from chatbio.text.views import CHARACTERS

PASSAGE_LENGTH = 100  # characters; a message of twice this length or more is cut into passages
OCCASION, LONGEST_OCCASION = 300, 5_000


@dataclass(frozen=True, eq=False)
class Gallery:
    """Passages of known text, ordered by writer. A fold of a gallery is a gallery of the same corpus."""

    corpus: Corpus
    writers: tuple[Writer, ...]  # candidates first; each has a passage or more
    starts: Integers
    ends: Integers
    lengths: Integers  # characters that are not masked, with one line break; at least 1
    authors: Integers  # of each passage, as an index into `writers`
    messages: Integers  # of each passage, as an index into the corpus's texts
    across_genres: bool = False  # the questioned texts are of a genre that the passages are not
    bridge: "Gallery | None" = None  # then, some of the writers' texts of that genre
    stand_ins: "Gallery | None" = None  # where the reference writers are of another community, the writers of a third

    @classmethod
    def of(
        cls,
        material: Material,
        progress: Progress = SILENT,
        annotations: AnnotationCache | None = None,
        bridge: Sequence[Writer] | None = None,
        stand_ins: Sequence[Writer] = (),
    ) -> "Gallery":
        """The gallery of a material. Its corpus holds the questioned texts too, as `corpus.questioned`."""
        writers = [w for role in (Role.CANDIDATE, Role.REFERENCE) for w in material.writers if w.role is role]
        writers = [writer for writer in writers if writer.messages]
        tried = bridge or stand_ins
        known, for_trials = ([m.text for writer in each for m in writer.messages] for each in (writers, tried))
        questioned = list(map(_joined, material.questioned))
        corpus = Corpus(known, questioned, progress, material.language, annotations, for_trials)
        gallery = replace(cls._within(corpus, writers, 0), across_genres=bridge is not None)
        others = cls._within(corpus, tried, corpus.bridge) if tried else None
        return replace(gallery, bridge=others) if bridge else replace(gallery, stand_ins=others)

    @classmethod
    def _within(cls, corpus: Corpus, writers: Sequence[Writer], first: int) -> "Gallery":
        """Of the writers whose messages are the corpus's texts from the first on."""
        authors = np.repeat(np.arange(len(writers)), [len(writer.messages) for writer in writers])
        cuts = _cuts(corpus, first, first + len(authors))
        messages = np.searchsorted(corpus.breaks, cuts[:-1], "right") - 1
        lengths = np.maximum(np.diff(corpus.symbols(CHARACTERS).before(cuts)), 1)
        return cls(corpus, tuple(writers), cuts[:-1], cuts[1:] + 1, lengths, authors[messages - first], messages)

    def on(self, corpus: Corpus, alike: Iterable[NgramKind] = ()) -> "Gallery":
        """The same passages of another corpus, whose texts have the same lengths.

        The preferences among the kinds of n-gram that are `alike` in both are learnt once for both.
        """
        other = replace(self, corpus=corpus, bridge=self.bridge and self.bridge.on(corpus))
        other._kept.update((kind, self.preferences(kind, again=True)) for kind in alike)
        return other

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(writer.name for writer in self.writers)

    @cached_property
    def candidates(self) -> int:
        return sum(writer.role is Role.CANDIDATE for writer in self.writers)

    @cached_property
    def sizes(self) -> Integers:
        """Characters of each writer."""
        return np.bincount(self.authors, self.lengths, len(self.writers)).astype(np.int64)

    def take(self, passages: NDArray[np.bool_]) -> "Gallery":
        """Some of the passages. Writers who are left with none are dropped, and the others keep their order."""
        present, authors = np.unique(self.authors[passages], return_inverse=True)
        return replace(
            self,
            writers=tuple(self.writers[writer] for writer in present.tolist()),
            starts=self.starts[passages],
            ends=self.ends[passages],
            lengths=self.lengths[passages],
            authors=authors,
            messages=self.messages[passages],
        )

    def sample(self, characters: int) -> "Gallery":
        """About so much of each writer at most, from all over their text."""
        places = np.arange(len(self.authors)) - np.searchsorted(self.authors, self.authors)
        return self.take(places % (1 + self.sizes // characters)[self.authors] == 0)

    def grouped(self, rows: Integers) -> tuple[Texts, Integers]:
        """The passages joined into texts by a number each, counted from 0 without gaps, and each text's writer."""
        authors = np.zeros(int(rows.max(initial=-1)) + 1, np.int64)
        authors[rows] = self.authors
        return Texts.joined(self.corpus, self.starts, self.ends, rows, len(authors)), authors

    def profiles(self) -> Texts:
        """One text for each writer."""
        return self.grouped(self.authors)[0]

    def dictionary(
        self, view: SymbolView, n: int, ranking: str, size: int, counts: sparse.csr_array | None = None
    ) -> Dictionary:
        """Chosen once for all the methods that ask for the same, from the profiles' counts, which a caller may have."""
        choice = view, n, ranking, size
        if choice not in self._dictionaries:
            counts = self.profiles().counts(view, n) if counts is None else counts
            self._dictionaries[choice] = Dictionary(view, n, select(counts, ranking, size))
        return self._dictionaries[choice]

    @cached_property
    def _dictionaries(self) -> dict[tuple[SymbolView, int, str, int], Dictionary]:
        return {}

    def preferences(self, kind: NgramKind, *, again: bool = False) -> Preferences:
        """If they are wanted `again`, they are kept until then."""
        preferences = self._kept.pop(kind, None) or Preferences.of(kind, *self.occasions)
        if again:
            self._kept[kind] = preferences
        return preferences

    @cached_property
    def _kept(self) -> dict[NgramKind, Preferences]:
        return {}

    @cached_property
    def occasions(self) -> tuple[Texts, Integers]:
        """A few messages together, or a document, and each one's writer. Repeating an n-gram there shows the topic."""
        return self.instances(OCCASION, cut=False, longest=LONGEST_OCCASION)

    def documents(self) -> tuple[Texts, Integers]:
        """One text for each message or document, and its writer."""
        return self.grouped(np.unique(self.messages, return_inverse=True)[1])

    def instances(
        self,
        length: float | Sequence[float],
        *,
        cut: bool = True,
        longest: int = 1 << 40,
        shuffle: np.random.Generator | None = None,
    ) -> tuple[Texts, Integers]:
        """Each writer's messages joined into texts of about `length` characters, and each text's writer.

        The length may be given for each writer. Without `cut`, a message stays whole up to `longest` characters.
        Messages are joined in their order, unless there is a generator to shuffle them.
        """
        origins = self.corpus.breaks[self.messages]
        firsts = run_starts(self.starts if cut else origins + (self.starts - origins) // longest)
        sizes, authors = np.add.reduceat(self.lengths, firsts), self.authors[firsts]
        order = np.lexsort((shuffle.random(len(firsts)), authors)) if shuffle else np.arange(len(firsts))
        middles = np.empty(len(firsts))
        middles[order] = np.cumsum(sizes[order]) - sizes[order] / 2
        middles -= (np.cumsum(self.sizes) - self.sizes)[authors]
        counts = np.maximum(np.rint(self.sizes / np.asarray(length)), 1).astype(np.int64)
        slots = (np.cumsum(counts) - counts)[authors] + (middles * (counts / self.sizes)[authors]).astype(np.int64)
        rows = np.unique(slots, return_inverse=True)[1]
        return self.grouped(np.repeat(rows, run_lengths(firsts, len(self.starts))))


def _joined(text: QuestionedText) -> str:
    """A message that was set aside whole leaves no empty line."""
    lines = [message.text + ("\n" if message.text.strip(HOLE) else HOLE) for message in text.messages]
    return "".join(lines)[:-1]


def _cuts(corpus: Corpus, first: int, last: int) -> Integers:
    """The characters that neighbouring passages share: every line break between messages, and spaces in long ones."""
    breaks = corpus.breaks[first : last + 1]
    inner = []
    for message in np.flatnonzero(np.diff(breaks) >= 2 * PASSAGE_LENGTH).tolist():
        text, origin = corpus.texts[first + message], int(breaks[message]) + 1
        for offset in range(PASSAGE_LENGTH - 1, len(text) - PASSAGE_LENGTH + 1, PASSAGE_LENGTH):
            inner.append(origin + max(text.find(" ", offset, offset + PASSAGE_LENGTH // 2), offset))
    return np.sort(np.concatenate([breaks, np.array(inner, np.int64)]))
