"""All the texts of a case or a run, read once so that each search is a scan of an array."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from threading import Lock

import numpy as np

from chatbio.arrays import Flags, Integers
from chatbio.model import Material
from chatbio.progress import SILENT, Progress
from chatbio.results import EvidenceSpan
from chatbio.search import patterns
from chatbio.search.excerpt import Excerpt
from chatbio.search.found import Found
from chatbio.search.scanner import Scanner
from chatbio.search.sources import Sources
from chatbio.search.tokens import Counting
from chatbio.text.corpus import Corpus, SymbolView
from chatbio.text.ngrams import Ngrams
from chatbio.text.symbols import Symbols
from chatbio.text.views import CHARACTERS, WORDS

_REACH = 200


class QueryKind(StrEnum):
    TEXT = "text"  # these characters, anywhere
    WORD = "word"  # the same, but not inside a longer word
    PATTERN = "pattern"  # a regular expression


@dataclass(frozen=True)
class Query:
    text: str
    kind: QueryKind = QueryKind.TEXT
    match_case: bool = False


class Index:
    """Safe to search from several threads."""

    def __init__(self, sources: Sources, texts: Sequence[str], views: Sequence[SymbolView], progress: Progress) -> None:
        """`texts` are those of the sources' messages, or masked ones of the same lengths."""
        self.sources, self.texts = sources, texts
        self._corpus = Corpus(texts[: sources.known], texts[sources.known :])
        self._views = {view.name: view for view in views}
        self._scanners: dict[SymbolView, Scanner] = {}
        self._reading = Lock()
        self._scanner(CHARACTERS, progress)

    @classmethod
    def of(cls, material: Material, progress: Progress = SILENT) -> "Index":
        """The texts as they were written."""
        sources = Sources.of(material, progress)
        return cls(sources, [message.text for message in sources.messages], (CHARACTERS, WORDS), progress)

    def complete(self, progress: Progress = SILENT) -> None:
        """Read the texts in every view now, and not when a search first needs one."""
        for view in self._views.values():
            self._scanner(view, progress)

    def search(self, query: Query, progress: Progress = SILENT) -> Found:
        """Occurrences lie inside one message and do not overlap. A pattern that cannot be run is a SettingError."""
        if query.kind is QueryKind.PATTERN and query.text:
            places = patterns.find(query.text, query.match_case, self._corpus.texts, progress)
            return Found.at(query.text, self.sources, *places)
        # An accented letter is one code point on most keyboards and two on some.
        spellings = {query.text, *(unicodedata.normalize(form, query.text) for form in ("NFC", "NFD"))}
        characters = self._scanner(CHARACTERS, progress)
        places = np.hstack([characters.spelt(spelling, query.match_case) for spelling in sorted(spellings)])
        starts, ends = places[:, np.argsort(places[0], kind="stable")]
        messages = self.sources.message_at(starts)
        kept = (starts > self.sources.breaks[messages]) & (ends <= self.sources.breaks[messages + 1])
        if query.kind is QueryKind.WORD:
            kept[kept] = self._whole_words(starts[kept], ends[kept], progress)
        return Found(query.text, self.sources, *_apart(starts[kept], ends[kept]))

    def ngram(self, ngram: str, kind: str = CHARACTERS.name, progress: Progress = SILENT) -> Found:
        """Counted as the methods count: overlapping, and across the line break between a writer's messages."""
        if kind == WORDS.name and WORDS not in self._scanners and "\n" not in ngram[1:-1] and ngram.strip():
            starts, ends = self._first_words(ngram, progress)
        else:
            starts, ends = self._scanner(self._views[kind], progress).ngram(ngram)
        edges = self.sources.breaks[self.sources.firsts]
        kept = ends - 1 <= edges[np.searchsorted(edges[:-1], starts, "right")]
        return Found(ngram, self.sources, starts[kept], ends[kept])

    def evidence(self, span: EvidenceSpan, text: str, progress: Progress = SILENT) -> Found:
        """The n-gram of a span in this questioned text. One that needs a tagger or a dictionary is sought as typed."""
        if span.kind in self._views:
            return self.ngram(span.ngram, span.kind, progress)
        return self.search(Query(text[span.ngram_start : span.ngram_end], QueryKind.WORD), progress)

    def tokens(self, counting: Counting, progress: Progress = SILENT) -> Symbols:
        return self._scanner(counting.view, progress).symbols

    def ngrams(self, counting: Counting, length: int, progress: Progress = SILENT) -> Ngrams:
        """A number for the run of so many tokens that begins at each token."""
        with self._reading:
            self._corpus.progress = progress
            return self._corpus.ngrams(counting.view, length)

    def _first_words(self, ngram: str, progress: Progress) -> Integers:
        """An n-gram of words within one line, sought only in the messages that have the letters of its longest."""
        longest = self._scanner(CHARACTERS, progress).spelt(max(ngram.split(), key=len), match_case=True)
        some = Excerpt(
            self._corpus.texts.__getitem__, self.sources.breaks, self.sources.message_at(longest[0]), progress
        )
        places = Scanner(WORDS, some.corpus.symbols(WORDS)).ngram(ngram)
        messages = np.searchsorted(some.corpus.breaks, places[0] + ngram.startswith("\n")) - 1
        return np.asarray(places + some.shifts[messages])

    def _whole_words(self, starts: Integers, ends: Integers, progress: Progress) -> Flags:
        return ~self._inside_a_word(starts, progress) & ~self._inside_a_word(ends, progress)

    def _inside_a_word(self, offsets: Integers, progress: Progress) -> Flags:
        """Reading every text as words would take longer than all else that a first search does."""
        if WORDS in self._scanners:
            return _inside(self._scanners[WORDS].symbols, offsets)
        inside, settled = _between_plain_letters(self._scanner(CHARACTERS, progress).symbols, offsets)
        if len(rest := offsets[~settled]):
            some = Excerpt(self._corpus.texts.__getitem__, self.sources.breaks, self.sources.message_at(rest), progress)
            inside[~settled] = _inside(some.corpus.symbols(WORDS), some.moved(rest))
        return inside

    def _scanner(self, view: SymbolView, progress: Progress) -> Scanner:
        if view not in self._scanners:
            with self._reading:
                self._corpus.progress = progress
                self._scanners[view] = Scanner(view, self._corpus.symbols(view))
        return self._scanners[view]


def _between_plain_letters(characters: Symbols, offsets: Integers) -> tuple[Flags, Flags]:
    """Which offsets are inside a word; and where that is settled, as it is between two ASCII characters."""
    plain = np.array([label.isascii() for label in characters.labels])
    letter = np.array([label.isalnum() or label == "_" for label in characters.labels])
    following = np.clip(characters.before(offsets), 1, len(characters.codes) - 1)
    left, right = characters.take(following - 1), characters.take(following)
    settled = plain[left.codes] & plain[right.codes] & (left.starts == offsets - 1) & (right.starts == offsets)
    return letter[left.codes] & letter[right.codes], settled


def _inside(words: Symbols, offsets: Integers) -> Flags:
    tokens = words.take(words.before(offsets) - 1)
    inside: Flags = offsets < tokens.starts + tokens.lengths
    return inside


def token_at(text: str, offset: int) -> tuple[int, int]:
    """The start and end of the word or sign that holds this character. They are equal where that is a space."""
    origin = max(offset - _REACH, 0)
    tokens = Corpus([text[origin : offset + _REACH]]).symbols(WORDS)
    for start, length in zip((tokens.starts + origin - 1).tolist(), tokens.lengths.tolist(), strict=True):
        if start <= offset < start + length and text[start : start + length].strip():
            return start, start + length
    return offset, offset


def _apart(starts: Integers, ends: Integers) -> tuple[Integers, Integers]:
    """Without those that overlap an earlier one that is kept: “..” stands twice in “.....”, not four times."""
    kept = np.ones(len(starts), bool)
    reach = 0
    for at in (np.flatnonzero(starts[1:] < ends[:-1]) + 1).tolist():
        if kept[at - 1]:
            reach = ends[at - 1]
        kept[at] = starts[at] >= reach
    return starts[kept], ends[kept]
