"""Sorting a corpus's messages by writer, in bounded memory, and keeping a sample of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

import msgspec

from chatbio.importers import Reading, Sender
from chatbio.importers.phrases import phrases
from chatbio.model import OWNER, Message
from chatbio.store.population_file import Spool
from chatbio.text.words import count_words

MOST_TEXT = 60_000  # characters of a writer in one genre: about 10,000 words
LONGEST_MESSAGE = 12_000  # characters, so that a writer of books still has several
MOST_GENRES = 10
MOST_SENDERS = 500_000
MOST_MEMBERS = 20_000
FEWEST_MEMBER_WORDS = 200
_MOST_NAMES = 50_000
_IN_MEMORY = 40_000_000  # characters, counting 200 for each message besides its text

_Row = tuple[str, datetime | None, str, str]  # text, time, thread, genre


@dataclass(slots=True)
class _Person:
    number: int
    words: int = 0
    sizes: dict[str, int] = field(default_factory=dict)  # characters, by genre


class Collection:
    def __init__(self, spool: Spool | None, genre: str = "") -> None:
        """`genre` replaces the one that each message has."""
        self._spool, self._genre = spool, genre
        self._people: dict[object, _Person] = {}
        self._labels: Counter[str] = Counter()
        self._waiting: dict[int, list[_Row]] = defaultdict(list)
        self._size = self._parts = 0
        self.overflowed = False

    def add_reading(self, reading: Reading) -> None:
        self._parts += 1
        nobody = phrases("chats", "nobody")
        for one, messages in reading.senders.items():
            if one.stated and (len(self._labels) < MOST_SENDERS or one.label in self._labels):
                self._labels[one.label] += messages
        self.add_names(name for pair in reading.aliases for name in pair)
        self.add_names({name for record in reading.records for name in record.addressee.split(", ") if name})
        for record in reading.records:
            sender = record.sender
            if record.reason or not sender or sender.role == "questioned" or sender.label.casefold() in nobody:
                continue
            text = record.with_subject().authored if record.spans or record.subject else record.text
            time = record.time and record.time.replace(tzinfo=None)
            self.add(self._identity(sender), (text, time, record.thread, record.genre or reading.genre))

    def add_messages(self, writer: object, messages: Iterable[Message]) -> None:
        for message in messages:
            self.add(writer, (message.text, message.time, message.thread, message.genre))

    def add_names(self, names: Iterable[str], messages: int = 1) -> None:
        for name in names:
            if len(self._labels) < MOST_SENDERS:
                self._labels[name] = max(self._labels[name], messages)

    def add(self, writer: object, row: _Row) -> None:
        text, time, thread, genre = row
        if (person := self._people.get(writer)) is None:
            if len(self._people) == MOST_SENDERS:
                self.overflowed = True
                return
            person = self._people[writer] = _Person(len(self._people))
        genre = self._genre or genre
        size = person.sizes.get(genre, 0)
        if size >= MOST_TEXT or not text.strip() or (not size and len(person.sizes) == MOST_GENRES):
            return
        if len(text) > LONGEST_MESSAGE:
            text = text[: max(text.rfind(" ", 0, LONGEST_MESSAGE), LONGEST_MESSAGE // 2)]
        person.sizes[genre] = size + len(text)
        person.words += count_words(text)
        self._waiting[person.number].append((text, time, thread, genre))
        self._size += len(text) + 200
        if self._spool and self._size > _IN_MEMORY:
            self._spool.put([(number, msgspec.msgpack.encode(rows)) for number, rows in self._waiting.items()])
            self._waiting.clear()
            self._size = 0

    @property
    def senders(self) -> int:
        return len(self._people)

    @property
    def labels(self) -> dict[str, int]:
        return dict(self._labels.most_common(_MOST_NAMES))

    @property
    def fewest_words(self) -> int:
        """Where everyone wrote little, little must serve."""
        return max(1, min(FEWEST_MEMBER_WORDS, max((person.words for person in self._people.values()), default=0) // 2))

    def writers(self) -> list[int]:
        """Those with enough text, and of too many, those with most."""
        least = self.fewest_words
        enough = sorted((one for one in self._people.values() if one.words >= least), key=lambda one: -one.words)
        return sorted(one.number for one in enough[:MOST_MEMBERS])

    def messages(self, writer: int) -> list[Message]:
        parts = self._spool.get(writer) if self._spool else []
        rows = [row for part in parts for row in msgspec.msgpack.decode(part, type=list[_Row])]
        # Exports overlap. Without a time, the same words may well have been sent again.
        distinct = {row[:2] if row[1] else at: row for at, row in enumerate(rows + self._waiting.get(writer, []))}
        messages = [Message(text, time, thread, genre=genre) for text, time, thread, genre in distinct.values()]
        if all(message.time for message in messages):
            messages.sort(key=lambda message: message.time or datetime.min)
        return messages

    def _identity(self, sender: Sender) -> object:
        if sender.identifier:
            return sender.identifier
        return sender.label if sender.stated and sender.label != OWNER else (self._parts, sender.label)
