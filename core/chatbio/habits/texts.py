"""The material end to end, as variables are sought and counted in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Integers
from chatbio.fitness.cleaning import clean
from chatbio.habits.lexicon import Lexicon
from chatbio.model import Material, Role
from chatbio.progress import SILENT, Progress
from chatbio.search.sources import EndToEnd, groups_of
from chatbio.text.arrays import blocks, code_points
from chatbio.text.corpus import HOLE
from chatbio.text.masking import mask_contacts

SCAN_BLOCK = 1 << 15  # characters, which one call scans in a few milliseconds
STRETCH = 1000  # characters of undated text that stand for a day
_MOST_STRETCHES = 1 << 20
_OWNER_SHIFT = 44  # bits, which hold any date with its stretch
_PARAGRAPHED = 0.2  # of the known messages; where fewer have a line break, each line is taken for a message


@dataclass(frozen=True, eq=False)
class HabitTexts(EndToEnd):
    """The writers' messages and then the questioned ones, each after a line break."""

    material: Material
    own: list[str]  # in blocks, with holes for names and for what the writer copied or a program added
    lexicon: Lexicon
    borrowed: NDArray[np.bool_]  # for each character, whether it is such a hole

    @classmethod
    def of(cls, material: Material, progress: Progress = SILENT) -> "HabitTexts":
        """Ignored writers are left out, and their names masked."""
        ignored = [label for w in material.writers if w.role is Role.IGNORED for label in (w.name, *w.aliases)]
        material = replace(material, writers=tuple(w for w in material.writers if w.role is not Role.IGNORED))
        messages = [message for group in groups_of(material) for message in group]
        own = _own_texts(material, ignored, progress.part(0, 0.7))
        written = [m.text if text is m.text else mask_contacts(m.text) for m, text in zip(messages, own, strict=True)]
        return cls.masked(material, written, own, progress.part(0.7, 1))

    @classmethod
    def masked(cls, material: Material, written: Sequence[str], own: Sequence[str], progress: Progress) -> "HabitTexts":
        """With each message's text given twice: as its words are counted, and as it is judged."""
        groups = groups_of(material)
        messages = [message for group in groups for message in group]
        firsts = np.cumsum([0, *map(len, groups)])
        sizes = np.fromiter(map(len, written), np.int64, len(written)) + 1
        breaks = np.append(0, sizes.cumsum())
        as_written, as_own = in_blocks(written, breaks), in_blocks(own, breaks)
        lexicon = Lexicon.read(as_written, int(breaks[firsts[len(material.writers)]]), progress)
        borrowed = np.concatenate([code_points(a) != code_points(b) for a, b in zip(as_written, as_own, strict=True)])
        return cls(firsts, messages, breaks, material, as_own, lexicon, borrowed)

    @property
    def writers(self) -> int:
        return len(self.material.writers)

    @property
    def known(self) -> int:
        """How many messages the writers have."""
        return int(self.firsts[self.writers])

    @cached_property
    def dated(self) -> NDArray[np.bool_]:
        """For each writer, whether any message has a date."""
        return np.bincount(self.owners[self._dates > 0], minlength=len(self.firsts))[: self.writers] > 0

    @cached_property
    def days(self) -> Integers:
        """For each message a number that it shares with those of its writer's day. Without a date, a stretch serves."""
        return self._numbered(np.where(self._dates > 0, self._dates, -self._stretches))

    @cached_property
    def sittings(self) -> Integers:
        """As the days, but with a long day cut into stretches."""
        return self._numbered(self._dates * _MOST_STRETCHES + self._stretches)

    @cached_property
    def day_writers(self) -> Integers:
        return self.writer_of(self.days)

    def writer_of(self, numbering: Integers) -> Integers:
        """The source of each day or sitting."""
        writers = np.zeros(int(numbering.max(initial=-1)) + 1, np.int64)
        writers[numbering] = self.owners
        return writers

    @cached_property
    def line_breaks(self) -> Integers:
        offsets = np.cumsum([0, *map(len, self.own)])
        found = [
            np.flatnonzero(code_points(block) == ord("\n")) + at for block, at in zip(self.own, offsets, strict=False)
        ]
        return np.concatenate([*found, offsets[-1:]])

    @cached_property
    def turns(self) -> Integers:
        """The breaks between messages. A questioned chat often comes as one text, with a message on each line."""
        paragraphed = np.count_nonzero(np.diff(np.searchsorted(self.line_breaks, self.breaks[: self.known + 1])) > 1)
        if paragraphed >= _PARAGRAPHED * self.known:
            return self.breaks
        known_end = self.breaks[self.known]
        return np.append(self.breaks[: self.known], self.line_breaks[self.line_breaks >= known_end])

    @cached_property
    def token_messages(self) -> Integers:
        sizes = np.diff(np.searchsorted(self.lexicon.starts, self.breaks))
        return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)

    @cached_property
    def own_tokens(self) -> Integers:
        return np.flatnonzero(~self.borrowed[self.lexicon.starts])

    @cached_property
    def at_edge(self) -> NDArray[np.bool_]:
        """Shape (2, tokens): which is a message's first word, and which the last of three or more, names apart."""
        edges = np.searchsorted(self.lexicon.starts[self.own_tokens], self.turns)
        sizes, found = np.diff(edges), np.zeros((2, len(self.lexicon.words)), bool)
        found[0, self.own_tokens[edges[:-1][sizes > 0]]] = found[1, self.own_tokens[edges[1:][sizes > 2] - 1]] = True
        return found

    @cached_property
    def _dates(self) -> Integers:
        return np.array([message.time.toordinal() if message.time else 0 for message in self.messages], np.int64)

    @property
    def _stretches(self) -> Integers:
        return (self.breaks[:-1] - self.breaks[self.firsts][self.owners]) // STRETCH + 1

    def _numbered(self, labels: Integers) -> Integers:
        return np.unique((self.owners.astype(np.int64) << _OWNER_SHIFT) + labels, return_inverse=True)[1]


def in_blocks(texts: Sequence[str], breaks: Integers) -> list[str]:
    """The texts end to end, each after a line break."""
    return ["\n" + "\n".join(texts[part]) for part in blocks(np.diff(breaks), SCAN_BLOCK) or [slice(0, 0)]]


def _own_texts(material: Material, others: list[str], progress: Progress) -> list[str]:
    """Each message as an analysis would count it, at its original length. One that it leaves out is all holes."""
    cleaned = clean(material.writers, material.questioned, progress, others)
    texts = []
    for writer, kept, masked in zip(material.writers, cleaned.unmasked, cleaned.writers, strict=True):
        at = 0
        for message in writer.messages:
            stays = at < len(kept.messages) and kept.messages[at] == message
            texts.append(masked.messages[at].text if stays else HOLE * len(message.text))
            at += stays
        progress.check()
    return texts + [message.text for text in cleaned.questioned for message in text.messages]
