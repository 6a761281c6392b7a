"""The same treatment for known, reference and questioned texts: artefacts, copies, signatures and names."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import pairwise
from operator import is_not, ne
from statistics import median
from typing import TypeVar

import numpy as np

from chatbio.arrays import Flags, Integers
from chatbio.decision import POLICY
from chatbio.fitness.setting_aside import Ledger
from chatbio.model import Message, QuestionedText, Writer
from chatbio.progress import Progress
from chatbio.set_aside import SetAside
from chatbio.text import copies, masking, uncomposed
from chatbio.text.arrays import slices
from chatbio.text.corpus import HOLE
from chatbio.text.names import Names, addressed, learn_addressees, learn_names, mask_names
from chatbio.text.recurring import Recurring, WordedLines
from chatbio.text.uncomposed import Stretch
from chatbio.text.words import Keys, find_words

T = TypeVar("T")

SET_PHRASE = 10  # words; a shorter questioned text may be among the known texts by chance
PASTED_LENGTH = 1_000  # characters
PASTED_TIMES = 20  # the sender's median message


@dataclass
class Cleaned:
    """The texts after cleaning, and what was done to them. Counters are of messages."""

    writers: tuple[Writer, ...] = ()
    unmasked: list[Writer] = field(default_factory=list)
    # Each writer's messages with the lines that seem foreign, which beside unfit reference writers are their own talk.
    with_foreign: list[list[str]] = field(default_factory=list)
    questioned: tuple[QuestionedText, ...] = ()
    contacts: int = 0
    named: int = 0
    unwrapped: int = 0
    copied: Counter[str] = field(default_factory=Counter)  # by writer
    set_aside: tuple[SetAside, ...] = ()
    overlapping: list[tuple[str, str]] = field(default_factory=list)  # writers who have much of their text in common
    pasted: list[tuple[str, Message]] = field(default_factory=list)  # with the writer or questioned text
    duplicated: dict[str, float] = field(default_factory=dict)  # questioned texts, and how much of each
    partly_copied: list[str] = field(default_factory=list)


class _Batch:
    """The messages of several writers or questioned texts in one list, masked step by step."""

    def __init__(self, items: Sequence[Writer | QuestionedText], cleaned: Cleaned, ledger: Ledger, progress: Progress):
        self.messages = [message for item, _ in progress.part(0, 0.05).each(items) for message in item.messages]
        self._edges = np.cumsum([0, *(len(item.messages) for item in items)])
        self.parts = [slice(*pair) for pair in pairwise(self._edges.tolist())]
        self._originals = [message.text for message in self.messages]
        self._holders = [item.name for item in items for _ in item.messages]
        self._ledger = ledger
        self.texts = texts = list(self._originals)
        progress.report(0.05)
        self.set_aside(uncomposed.export_marks(texts))
        self.set_aside(uncomposed.padding(texts, self.parts))
        for part, _ in progress.part(0.1, 0.5).each(slices(len(texts), 10_000)):
            masked = list(map(masking.mask_contacts, texts[part]))
            cleaned.contacts += sum(map(ne, masked, texts[part]))
            texts[part] = [text.replace("\r\n", HOLE + "\n") for text in masked]
        self.set_aside(uncomposed.pasted_lines(texts))
        for number, text in enumerate(texts):
            if "\n" in text:
                texts[number] = masking.unwrap(text, self.messages[number].genre)
                cleaned.unwrapped += texts[number] != text
        self.words = find_words(texts, progress.part(0.6, 1))

    @property
    def bounds(self) -> Integers:
        """The first word of each part, and at last the number of words."""
        return self.words.texts.take(self._edges)

    @property
    def lines(self) -> WordedLines:
        return WordedLines.of(self.words, self.bounds)

    def set_aside(self, stretches: Iterable[Stretch], texts: list[str] | None = None) -> list[Stretch]:
        return self._ledger.set_aside(stretches, texts or self.texts, self._originals, self._holders)

    def set_aside_recurring(self, recurring: Recurring, questioned: bool) -> None:
        gone = self.set_aside(recurring.stretches(self.texts, self.lines, questioned))
        self.words = self.words.without([stretch[:3] for stretch in gone])

    def set_aside_foreign(self, recurring: Recurring) -> None:
        """These lines keep their words, so that a copy of one is still found."""
        self.set_aside(recurring.foreign(self.texts, self.lines))

    def without_names(self, known: "_Known", cleaned: Cleaned) -> list[str]:
        named = mask_names(known.names, self.texts, self.words)
        cleaned.named += sum(map(is_not, named, self.texts))
        self.set_aside(addressed(known.addressees, named, self.words), named)
        return named


@dataclass(frozen=True, eq=False)
class _Known:
    """What the questioned texts are checked against."""

    runs: copies.RunIndex
    names: Names
    addressees: Keys


def clean(
    writers: Sequence[Writer],
    questioned: Sequence[QuestionedText],
    progress: Progress,
    others: Iterable[str] = (),
    restored: Collection[str] = (),
) -> Cleaned:
    """`others` are the names of people who are not among the writers."""
    cleaned, ledger = Cleaned(), Ledger(restored)
    batch = _Batch(writers, cleaned, ledger, progress.part(0, 0.4))
    recurring = Recurring.of(batch.lines)
    batch.set_aside_recurring(recurring, questioned=False)
    cleaned.with_foreign = [batch.texts[part] for part in batch.parts]
    batch.set_aside_foreign(recurring)
    known = _clean_known(writers, batch, others, cleaned, progress.part(0.5, 0.9))
    batch = _Batch(questioned, cleaned, ledger, progress.part(0.9, 1))
    # Before the copies, so that a long disclaimer under a few fresh lines makes no duplicate.
    batch.set_aside_recurring(recurring, questioned=True)
    batch.set_aside_foreign(recurring)
    _clean_questioned(questioned, batch, known, cleaned)
    cleaned.set_aside = ledger.account()
    return cleaned


def _clean_known(
    writers: Sequence[Writer], batch: _Batch, others: Iterable[str], cleaned: Cleaned, progress: Progress
) -> _Known:
    words = batch.words
    owners = np.repeat(np.arange(len(writers)), [len(writer.messages) for writer in writers])
    labels = {label for writer in writers for label in (writer.name, *writer.aliases)}
    labels.update(others, (message.addressee for message in batch.messages))
    names = learn_names(labels, batch.texts, words, owners)
    known = _Known(copies.index_runs(words, batch.bounds), names, learn_addressees(batch.texts, words))
    progress.report(0.3)
    times = np.array([(m.time - datetime.min).total_seconds() if m.time else 0.0 for m in batch.messages])
    copied, shared = copies.known_copies(known.runs, words, batch.bounds, times)
    sizes = np.diff(batch.bounds)
    pairs, runs = np.unique(np.sort(shared), axis=0, return_counts=True)
    much = runs > np.maximum(POLICY.most_copied * sizes[pairs].min(axis=1), copies.SHORTEST_COPY)
    cleaned.overlapping = [(writers[a].name, writers[b].name) for a, b in pairs[much].tolist()]

    named = batch.without_names(known, cleaned)
    uncopied = copies.mask_words(named, words, copied)
    kept = []
    for (writer, part), _ in progress.part(0.6, 1).each(list(zip(writers, batch.parts, strict=True))):
        texts = uncopied[part]
        repeats, pasted = masking.stock_repeats(texts), _pasted(writer.messages)
        cleaned.copied[writer.name] += len(repeats) + sum(map(is_not, uncopied[part], named[part]))
        cleaned.pasted += [(writer.name, writer.messages[number]) for number in pasted]
        gone = {*repeats, *pasted, *masking.blanks(texts)}
        if len(gone) == len(texts):
            # A candidate must stay in the ranking, even one whose every word is someone else's too.
            texts = named[part]
            gone = set(masking.blanks(texts))
        if len(gone) == len(texts):
            texts = [masking.mask_contacts(message.text) for message in writer.messages]
            gone = set(masking.blanks(texts))
        messages = _without(writer.messages, gone)
        cleaned.unmasked.append(replace(writer, messages=messages))
        kept.append(replace(writer, messages=_retexted(messages, _without(texts, gone))))
    cleaned.writers = tuple(kept)
    return known


def _clean_questioned(questioned: Sequence[QuestionedText], batch: _Batch, known: _Known, cleaned: Cleaned) -> None:
    named = batch.without_names(known, cleaned)
    passages, lines = copies.questioned_copies(known.runs, batch.words, batch.bounds)
    uncopied = copies.mask_words(named, batch.words, passages)
    sizes = np.diff(batch.bounds)
    in_passages, in_either = _sums(passages, batch.bounds), _sums(passages | lines, batch.bounds)
    found = np.where(in_either >= copies.SHORTEST_COPY, in_either, in_passages)
    kept = []
    for text, part, size, masked, copied in zip(questioned, batch.parts, sizes, in_passages, found, strict=True):
        texts = uncopied[part]
        if copied > POLICY.most_copied * size:
            texts = named[part]
            if copied >= SET_PHRASE:
                cleaned.duplicated[text.name] = float(copied / size)
        elif masked:
            cleaned.partly_copied.append(text.name)
        cleaned.pasted += [(text.name, text.messages[number]) for number in _pasted(text.messages)]
        kept.append(replace(text, messages=_retexted(text.messages, texts)))
    cleaned.questioned = tuple(kept)


def _pasted(messages: Sequence[Message]) -> list[int]:
    """Chat exports do not mark what was forwarded or pasted, but its length often does."""
    long = [number for number, m in enumerate(messages) if len(m.text) > PASTED_LENGTH and m.genre == "chat"]
    usual = median(len(m.text) for m in messages if m.genre == "chat") if long else 0
    return [number for number in long if len(messages[number].text) > PASTED_TIMES * usual]


def _retexted(messages: Sequence[Message], texts: Sequence[str]) -> tuple[Message, ...]:
    return tuple([m if text is m.text else Message(text, *m[1:]) for m, text in zip(messages, texts, strict=True)])


def _without(items: Sequence[T], gone: set[int]) -> tuple[T, ...]:
    return tuple([item for number, item in enumerate(items) if number not in gone] if gone else items)


def _sums(flags: Flags, bounds: Integers) -> Integers:
    return np.diff(np.searchsorted(np.flatnonzero(flags), bounds))
