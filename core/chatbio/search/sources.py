"""The texts that are searched, and choosing among them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, pairwise

import numpy as np

from chatbio.arrays import Flags, Integers
from chatbio.errors import SettingError
from chatbio.model import Material, Message, Role
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import slices
from chatbio.text.plural import listed
from chatbio.text.words import count_words

_BLOCK = 1 << 14  # messages
_IS_SPACE = bytes(chr(code).isspace() for code in range(256))


@dataclass(frozen=True)
class Scope:
    """The messages of which every part that is given holds."""

    names: Collection[str] | None = None  # of writers and questioned texts
    roles: Collection[Role | None] | None = None  # None among them stands for the questioned texts
    where: Callable[[Message], object] | None = None


ALL_TEXTS = Scope()
KNOWN = Scope(roles=(Role.CANDIDATE, Role.REFERENCE))
QUESTIONED = Scope(roles=(None,))
REFERENCE = Scope(roles=(Role.REFERENCE,))


@dataclass(frozen=True, eq=False)
class EndToEnd:
    """The messages of the writers and then of the questioned texts, with a line break around each."""

    firsts: Integers  # each source's first message, and then the number of messages
    messages: Sequence[Message]
    breaks: Integers  # message i lies after break i

    @cached_property
    def owners(self) -> Integers:
        """The source of each message."""
        return np.repeat(np.arange(len(self.firsts) - 1, dtype=np.int32), np.diff(self.firsts))

    @cached_property
    def positions(self) -> dict[int, int]:
        """Of the messages, by their ids in the case."""
        return {message.id: at for at, message in enumerate(self.messages)}

    def message_at(self, offsets: Integers) -> Integers:
        return np.searchsorted(self.breaks[:-1], offsets, "right") - 1


@dataclass(frozen=True, eq=False)
class Sources(EndToEnd):
    """A source is a writer or a questioned text."""

    names: Sequence[str]
    roles: Sequence[Role | None]
    words: Sequence[int]

    @classmethod
    def of(cls, material: Material, progress: Progress = SILENT, words: Sequence[int] | None = None) -> "Sources":
        """`words` are counted here unless they are given, for each writer and then each questioned text."""
        groups = groups_of(material)
        messages = list(chain.from_iterable(groups))
        lengths = ([len(message.text) for message in messages[part]] for part in slices(len(messages), _BLOCK))
        return cls(
            np.cumsum([0, *map(len, groups)]),
            messages,
            np.cumsum(np.concatenate([[-1], *lengths]) + 1),
            [writer.name for writer in material.writers] + [text.name for text in material.questioned],
            [writer.role for writer in material.writers] + [None] * len(material.questioned),
            [_words_in(group) for group, _ in progress.each(groups)] if words is None else words,
        )

    @property
    def known(self) -> int:
        """How many messages the writers have."""
        return int(self.firsts[sum(role is not None for role in self.roles)])

    def seconds(self, messages: Integers) -> Integers:
        """The times of the messages at these positions, counted from the year 1. Nought where there is none."""
        times = (self.messages[at].time for at in messages.tolist())
        seconds = [t.toordinal() * 86_400 + t.hour * 3600 + t.minute * 60 + t.second if t else 0 for t in times]
        return np.array(seconds, np.int64)

    def chosen(self, scope: Scope) -> Flags:
        """Which messages are in a scope."""
        names = set([scope.names] if isinstance(scope.names, str) else scope.names or ())
        if unknown := sorted(names.difference(self.names)):
            raise SettingError(
                f"There is no writer or questioned text named {listed(unknown)}. There are: {listed(self.names)}."
            )
        wanted = [
            (scope.names is None or name in names) and (scope.roles is None or role in scope.roles)
            for name, role in zip(self.names, self.roles, strict=True)
        ]
        chosen = np.repeat(np.array(wanted, bool), np.diff(self.firsts))
        if scope.where:
            chosen[chosen] = [bool(scope.where(message)) for message in compress(self.messages, chosen.tolist())]
        return chosen

    def only(self, chosen: Flags) -> "Sources":
        """Some of the messages, and the sources that have any of them."""
        messages = list(compress(self.messages, chosen.tolist()))
        sizes = np.bincount(self.owners[chosen], minlength=len(self.names))
        kept = np.flatnonzero(sizes).tolist()
        firsts, whole = np.append(0, np.cumsum(sizes[kept])), sizes == np.diff(self.firsts)
        words = [
            self.words[source] if whole[source] else _words_in(messages[first:last])
            for source, (first, last) in zip(kept, pairwise(firsts.tolist()), strict=True)
        ]
        breaks = np.append(0, np.cumsum(np.diff(self.breaks)[chosen]))
        return Sources(
            firsts, messages, breaks, [self.names[at] for at in kept], [self.roles[at] for at in kept], words
        )

    def count(self, role: Role) -> int:
        return sum(each is role for each in self.roles)


def groups_of(material: Material) -> list[tuple[Message, ...]]:
    return [writer.messages for writer in material.writers] + [text.messages for text in material.questioned]


def _words_in(messages: Sequence[Message]) -> int:
    words = 0
    for part in slices(len(messages), _BLOCK):
        texts = [message.text for message in messages[part]]
        words += count_words("\n".join([text for text in texts if not text.isascii()]))
        # The same count, several times as fast, as it makes no string of each word.
        plain = " ".join(["", *filter(str.isascii, texts)]).encode()
        spaces = np.frombuffer(plain.translate(_IS_SPACE), np.uint8)
        words += int(np.count_nonzero(spaces[:-1] > spaces[1:]))
    return words
