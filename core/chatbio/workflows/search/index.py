"""All the texts of a case or a run, read once so that each search is a scan of an array."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

import numpy as np
import regex
from numpy.typing import NDArray

from chatbio.model import Material, Message, Question
from chatbio.progress import SILENT, Progress
from chatbio.results import Integers, Span
from chatbio.text.corpus import Corpus, Symbols
from chatbio.text.views import CHARACTERS, PATTERNS, WORDS
from chatbio.text.words import find_words
from chatbio.workflows.fitness import assess
from chatbio.workflows.search import patterns
from chatbio.workflows.search.found import Found, Sources

_REACH = 200
_VIEWS = {view.name: view for view in (CHARACTERS, WORDS, PATTERNS)}


class Kind(StrEnum):
    TEXT = "text"  # these characters, anywhere
    WORD = "word"  # the same, but not inside a longer word
    PATTERN = "pattern"  # a regular expression


@dataclass(frozen=True)
class Query:
    text: str
    kind: Kind = Kind.TEXT
    match_case: bool = False


class Index:
    """Safe to search from several threads."""

    def __init__(self, shown: Material, searched: Material, words: Sequence[int], progress: Progress) -> None:
        """The two materials differ only where the second is masked. `words` counts each writer's, then each text's."""
        groups = _messages(shown)
        firsts = np.cumsum([0, *map(len, groups)])
        self._texts = _texts(searched)
        corpus = Corpus(self._texts[: firsts[len(shown.writers)]], self._texts[firsts[len(shown.writers)] :], progress)
        self._symbols = {name: corpus.symbols(view) for name, view in _VIEWS.items()}
        self._codes = {
            name: {label: code for code, label in enumerate(symbols.labels)} for name, symbols in self._symbols.items()
        }
        self._sources = Sources(
            [writer.name for writer in shown.writers] + [text.name for text in shown.questioned],
            [writer.role for writer in shown.writers] + [None] * len(shown.questioned),
            words,
            firsts,
            list(chain.from_iterable(groups)),
            corpus.breaks,
        )

    @classmethod
    def of(cls, material: Material, progress: Progress = SILENT) -> "Index":
        """The texts as they were written."""
        firsts = np.cumsum([0, *map(len, _messages(material))])
        words = np.diff(find_words(_texts(material), progress).texts[firsts])
        return cls(material, material, words.tolist(), progress)

    @classmethod
    def as_analysed(cls, material: Material, question: Question, progress: Progress = SILENT) -> "Index":
        """Without the copies and names that an analysis leaves out, so that its counts are those of the evidence."""
        fitness = assess(material, question, progress)
        return cls(fitness.unmasked, fitness.material, [profile.words for profile in fitness.profiles], progress)

    def search(self, query: Query, progress: Progress = SILENT) -> Found:
        """Occurrences lie inside one message and do not overlap. A pattern that cannot be run is a SettingError."""
        if query.kind is Kind.PATTERN:
            messages, starts, ends = patterns.find(query.text, query.match_case, self._texts, progress)
            offsets = self._sources.breaks[messages] + 1
            return Found(self._sources, offsets + starts, offsets + ends)
        # An accented letter is one code point on most keyboards and two on some.
        spellings = {query.text, *(unicodedata.normalize(form, query.text) for form in ("NFC", "NFD"))}
        places = np.hstack([self._spelt(spelling, query.match_case) for spelling in sorted(spellings)])
        starts, ends = places[:, np.argsort(places[0], kind="stable")]
        messages = self._sources.message_at(starts)
        kept = (starts > self._sources.breaks[messages]) & (ends <= self._sources.breaks[messages + 1])
        if query.kind is Kind.WORD:
            kept &= ~self._inside_word(starts) & ~self._inside_word(ends)
        return Found(self._sources, *_apart(starts[kept], ends[kept]))

    def ngram(self, ngram: str, kind: str = CHARACTERS.name) -> Found:
        """Counted as the methods count: overlapping, and across the line break between a writer's messages."""
        labels = ngram.split(" ") if _VIEWS[kind].separator else ngram
        codes = self._codes[kind]
        starts, ends = _runs(self._symbols[kind], [[codes[label]] if label in codes else [] for label in labels])
        edges = self._sources.breaks[self._sources.firsts]
        kept = ends - 1 <= edges[np.searchsorted(edges[:-1], starts, "right")]
        return Found(self._sources, starts[kept], ends[kept])

    def evidence(self, span: Span, text: str) -> Found:
        """The n-gram of a span in this questioned text. One that needs a tagger or a dictionary is sought as typed."""
        if span.kind in _VIEWS:
            return self.ngram(span.ngram, span.kind)
        return self.search(Query(text[span.ngram_start : span.ngram_end], Kind.WORD))

    def _spelt(self, text: str, match_case: bool) -> Integers:
        codes = self._codes[CHARACTERS.name]
        alphabet, flags = "".join(codes), 0 if match_case else regex.IGNORECASE
        # The regex module knows which letters differ in case alone, the Turkish dotted and dotless i among them.
        alike = {c: [codes[found] for found in regex.findall(regex.escape(c), alphabet, flags)] for c in set(text)}
        return _runs(self._symbols[CHARACTERS.name], [alike[character] for character in text])

    def _inside_word(self, offsets: Integers) -> NDArray[np.bool_]:
        words = self._symbols[WORDS.name]
        tokens = np.searchsorted(words.starts, offsets.astype(words.starts.dtype)) - 1
        inside: NDArray[np.bool_] = offsets < words.starts[tokens] + words.lengths[tokens]
        return inside


def token_at(text: str, offset: int) -> tuple[int, int]:
    """The start and end of the word or sign that holds this character. They are equal where that is a space."""
    origin = max(offset - _REACH, 0)
    tokens = Corpus([text[origin : offset + _REACH]]).symbols(WORDS)
    for start, length in zip((tokens.starts + origin - 1).tolist(), tokens.lengths.tolist(), strict=True):
        if start <= offset < start + length and text[start : start + length].strip():
            return start, start + length
    return offset, offset


def _texts(material: Material) -> list[str]:
    return [message.text for group in _messages(material) for message in group]


def _messages(material: Material) -> list[tuple[Message, ...]]:
    return [writer.messages for writer in material.writers] + [text.messages for text in material.questioned]


def _runs(symbols: Symbols, wanted: Sequence[Sequence[int]]) -> Integers:
    """Shape (2, runs): the start and end of each run of symbols that has one of the wanted codes at each place."""
    if not wanted or not all(wanted):
        return np.zeros((2, 0), np.int64)
    firsts = np.flatnonzero(_among(symbols.codes[: max(len(symbols.codes) - len(wanted) + 1, 0)], wanted[0]))
    for step, codes in enumerate(wanted[1:], 1):
        firsts = firsts[_among(symbols.codes[firsts + step], codes)]
    lasts = firsts + len(wanted) - 1
    return np.array([symbols.starts[firsts], symbols.starts[lasts] + symbols.lengths[lasts]], np.int64)


def _among(values: Integers, codes: Sequence[int]) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = np.logical_or.reduce([values == code for code in codes])
    return found


def _apart(starts: Integers, ends: Integers) -> tuple[Integers, Integers]:
    """Without those that overlap an earlier one that is kept: “..” stands twice in “.....”, not four times."""
    kept = np.ones(len(starts), bool)
    reach = 0
    for at in (np.flatnonzero(starts[1:] < ends[:-1]) + 1).tolist():
        if kept[at - 1]:
            reach = ends[at - 1]
        kept[at] = starts[at] >= reach
    return starts[kept], ends[kept]
