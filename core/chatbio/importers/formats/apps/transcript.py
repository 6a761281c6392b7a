"""What all described formats share: from a message's parts to a record, with its sender, time and exclusions."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, timedelta
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from chatbio.importers.phrases import lists
from chatbio.importers.records import Reason, Record, Sender, Span
from chatbio.importers.senders import Senders, identify
from chatbio.importers.source import Source
from chatbio.importers.spans import exclude
from chatbio.importers.times import from_iso, instant, set_times
from chatbio.model import OWNER

_MINUTES = re.compile(r"[0-5]\d(?::[0-5]\d)?")
_CLOCK_IN_WORDS = re.compile(r"(\d+)[時时시] ?(\d+)[分분](?: ?(\d+)[秒초])?")
_STOCK_FILE_NAMES = ("messages", "message", "chat", "data", "KakaoTalkChats")  # the folder tells these apart


class UntypedPart(NamedTuple):
    """A part of a message that its sender did not type. In the pattern, ^ and $ are the ends of any line."""

    sign: str  # every match holds this, which is far quicker to look for
    pattern: str
    reason: Reason


QUOTED_LINES = UntypedPart(">", r"^>(?: .*)?$", Reason.QUOTE)
CODE_BLOCKS = UntypedPart("```", r"```(?s:.+?)```", Reason.CODE)


@cache
def wording(kind: str, subject: str = "apps") -> str:
    """A pattern for an app's phrases of one kind. Letter case counts: "Photo" is the app's, and "photo" was typed."""
    phrases = dict.fromkeys(phrase for language in lists(subject, kind) for phrase in language)
    return "|".join(map(re.escape, phrases)).replace(r"\*", ".{1,120}").replace(r"\#", r"\d[\d:,.]*")


def worded(pattern: str) -> str:
    """A pattern in which <<kind>> is any phrase of that kind, and <<chats.kind>> one from another list."""
    return re.sub(r"<<(?:(\w+)\.)?([a-z_]+)>>", lambda kind: f"(?:{wording(kind[2], kind[1] or 'apps')})", pattern)


@cache
def _compiled(cut: str) -> re.Pattern[str]:
    return re.compile(worded(cut), re.MULTILINE)


class Transcript:
    """The messages of one exhibit, while they are collected."""

    def __init__(self, source: Source, service: str, cuts: Sequence[UntypedPart] = (), heading: str = "") -> None:
        """The heading may state the zone or the order of the dates, as a column's does."""
        self.source, self._service = source, service
        self._records: list[Record] = []
        self._written: list[tuple[Record, str]] = []  # with stamps that only the whole file can make sense of
        self._heading, self._in_utc = heading, heading == "UTC"
        self._cuts = [(sign, _compiled(pattern), reason) for sign, pattern, reason in cuts]
        stock = [reason for reason in Reason if wording(f"{service}_{reason}")]
        self._stock = stock and re.compile("|".join(f"(?P<{r.name}>{wording(f'{service}_{r}')})" for r in stock))
        self._senders, self._nameless = Senders(), set[Sender]()
        self.sender = cache(self._sender)
        named_alike = source.path.stem.rstrip("0123456789_") in _STOCK_FILE_NAMES
        self.thread = (named_alike and source.path.parent.name) or source.path.stem
        filed = source.options.author
        known = filed and filed.identifier.startswith(f"{service}:")
        self.owner = self._senders.get(filed.label, filed.identifier) if filed and known else Sender(OWNER)

    def add(self, record: Record, stamp: str, spans: Sequence[Span] = ()) -> None:
        self._records.append(record)
        if stamp[4:5] == "-" and (time := from_iso(stamp.replace(" UTC", "Z"))):
            record.time = time.replace(tzinfo=UTC) if self._in_utc and not time.tzinfo else time
        elif stamp:
            self._written.append((record, stamp))
        if record.reason:
            return
        text = record.text
        if not text:
            record.reason = Reason.PLACEHOLDER
        elif self._stock and (stock := self._stock.fullmatch(text.rstrip())):
            record.reason = Reason[stock.lastgroup or ""]
        elif record.sender is None:
            record.reason = Reason.NOT_UNDERSTOOD
        else:
            for sign, pattern, reason in self._cuts:
                if sign in text and pattern.search(text):
                    spans = [*spans, *(Span(*match.span(), reason) for match in pattern.finditer(text))]
            if spans:
                exclude(record, spans)

    def finish(self, sort: bool = False, newest_first: bool = False) -> list[Record]:
        """Add the records to the reading."""
        records = self._records
        named = {sender: self._senders.get(sender.label, sender.identifier) for sender in self._nameless}
        if any(sender != known for sender, known in named.items()):
            for record in records:
                record.sender = record.sender and named.get(record.sender, record.sender)
        self._set_times()
        if sort or newest_first:
            first, last = (next(filter(None, map(instant, way)), 0) for way in (records, reversed(records)))
            if first > last or (newest_first and first == last):  # those of one minute are in reverse too
                records.reverse()
        if sort:
            zoned = all(record.time and record.time.tzinfo for record in records)
            records.sort(key=attrgetter("time") if zoned else instant)  # the first is quicker
        self.source.reading.records += records
        return records

    def _sender(self, label: str, account: str = "", service: str = "") -> Sender | None:
        label, account = label.strip(), account.strip()
        identifier = account and (identify(account) or f"{service or self._service}:{account}")
        if label or not account:
            return self._senders.get(label, identifier) if label else None
        # Another message may yet give this account's name.
        self._nameless.add(sender := Sender(account, identifier))
        return sender

    def _set_times(self) -> None:
        """To read a written date is slow, so that is done once for each hour."""
        hours: dict[str, list[tuple[Record, timedelta]]] = defaultdict(list)
        past_the_hour = cache(_past_the_hour)
        for record, stamp in self.source.paced(self._written):
            hour, _, rest = stamp.partition(":")
            length = 5 if rest[2:3] == ":" else 2
            if (past := past_the_hour(rest[:length])) is None:
                hours[stamp].append((record, timedelta()))
            else:
                hours[f"{hour}:00{rest[length:]}"].append((record, past))
        firsts = [Record("", None, None, same[0][0].locator, reason=same[0][0].reason) for same in hours.values()]
        set_times(self.source, firsts, list(map(_plain_stamp, hours)), self._heading)
        for first, same in zip(firsts, hours.values(), strict=True):
            for record, past in same:
                record.time = first.time and first.time + past


def _past_the_hour(clock: str) -> timedelta | None:
    return timedelta(minutes=int(clock[:2]), seconds=int(clock[3:] or 0)) if _MINUTES.fullmatch(clock) else None


def _plain_stamp(stamp: str) -> str:
    if stamp.isascii() and " a la" not in stamp and "  " not in stamp:
        return stamp
    stamp = re.sub(" a las? ", " ", " ".join(stamp.split()))  # Spanish for "at", which would pass for a.m.
    return _CLOCK_IN_WORDS.sub(lambda clock: "{}:{:0>2}:{:0>2}".format(*clock.groups("0")), stamp)
