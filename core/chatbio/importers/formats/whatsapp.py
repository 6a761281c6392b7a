"""WhatsApp's exports from Android and iOS, as text or zipped with their media."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import cache
from pathlib import PurePosixPath

from chatbio.importers.archives import Archive
from chatbio.importers.formats.mentions import exclude_mentions_of_senders
from chatbio.importers.formats.whatsapp_bodies import LRM, Bodies
from chatbio.importers.formats.whatsapp_headers import Layout, day_shape, find_layout, time_shape
from chatbio.importers.formats.whatsapp_order import check_order
from chatbio.importers.phrases import pattern
from chatbio.importers.records import Exhibit, Reason, Record, Sender
from chatbio.importers.senders import Senders
from chatbio.importers.source import Source
from chatbio.importers.times import Day, choose_order, parse_clock, parse_day, warn_of_undated
from chatbio.text.plural import listed

_IOS_NAME = "_chat.txt"
_MEDIA_NAME = re.compile(r"[A-Z]{3}-\d{8}-WA\d+|\d{8}-")
_EXPORT_CEILINGS = (10_000, 40_000)  # with media, and without
_LONGEST_LABEL = 100
_COLON = re.compile(r":(?:[ \xa0]|$)", re.MULTILINE)
_THAI_YEAR = re.compile(r"^(\d\d?/\d\d?/)([5-9]\d)$")  # 67 is 2567 of the Buddhist era, or 2024
_OPEN_QUOTE = re.compile(r"""(?:\s["“„«‘']|[“「])[^"“”»’'」]*$""")

ChatEntry = tuple[int, Day, timedelta | None, str, bool]  # line number, day, time, all after the header, media mark
_NEAR_CEILING = 0.01  # as a share of it
_RECORDS_COMPARED = 20_000
_SHORTEST_SENTENCE = 21  # characters
_FEWEST_REPEATS = 4


def recognise(source: Source) -> bool:
    return bool(chat_member(source.archive) if source.archive else find_layout(source.head))


def chat_member(archive: Archive) -> PurePosixPath | None:
    """The chat in a zip that holds one export and nothing else."""
    texts = [path for path in archive.members if path.suffix.lower() == ".txt"]
    texts.sort(key=lambda path: (path.name != _IOS_NAME, "whatsapp" not in path.name.lower()))
    if not texts or len({path.parent for path in archive.members}) > 1:
        return None
    chat = archive.read(texts[0])
    if not find_layout(Source(Exhibit(archive.name, chat)).head):
        return None
    others = set(archive.members) - {texts[0]}
    return texts[0] if texts[0].name == _IOS_NAME or attachments(chat, others) == others else None


def attachments(chat: bytes, files: Iterable[PurePosixPath]) -> set[PurePosixPath]:
    """Those of the files beside a chat that were sent in it."""
    return {path for path in files if _MEDIA_NAME.match(path.name) or path.name.encode(errors="replace") in chat}


def read(source: Source) -> None:
    thread = source.path.stem
    if source.path.name == _IOS_NAME:  # every iOS export has this name
        thread = source.path.parent.name or f"WhatsApp chat {zlib.crc32(source.data[:1_000]):08x}"
    if source.archive and (member := chat_member(source.archive)):
        chat = Source(Exhibit(source.name, source.archive.read(member), source.options), source.progress)
        chat.reading, source = source.reading, chat
    layout = find_layout(source.head)
    if layout is None:
        raise source.refusal("does not start like a WhatsApp export, with a date and a time on each message.")
    records = source.reading.records
    bodies = Bodies(layout.android, marked=LRM in source.head)
    colon = _COLON if _COLON.search(source.head) or "：" not in source.head else re.compile("：")
    senders = Senders()
    sender_of = cache(lambda label: _sender(senders, label))
    days: list[Day] = []
    clocks: list[timedelta | None] = []
    for number, day, clock, rest, media in _entries(source, layout):
        label, *body = colon.split(rest, 1)
        sender = sender_of(label) if body else None
        if sender is None:
            record = Record(rest, None, None, f"line {number}", thread, Reason.NOTICE)
        else:
            record = Record(body[0], sender, None, f"line {number}", thread)
            if sender.label == "Meta AI":
                record.reason = Reason.AUTOMATED
            else:
                bodies.classify(record, media)
        records.append(record)
        days.append(day)
        clocks.append(clock)
    bodies.learn()
    exclude_mentions_of_senders(records)
    _set_times(source, records[len(records) - len(days) :], days, clocks)
    _warn_of_repeats(source)
    _warn_of_losses(source)


def _warn_of_losses(source: Source) -> None:
    records = source.reading.records
    if pasted := [record.locator for record in records if record.spans and record.spans[-1].reason is Reason.QUOTE]:
        source.warn(f"Lines from another chat, and all below them in the message, are excluded at {listed(pasted)}.")
    if any(abs(len(records) - ceiling) <= _NEAR_CEILING * ceiling for ceiling in _EXPORT_CEILINGS):
        source.warn("WhatsApp ends an export at about this many messages, so older ones may be missing.")


def _entries(source: Source, layout: Layout) -> Iterator[ChatEntry]:
    day_of = cache(
        lambda day: parse_day(_THAI_YEAR.sub(r"\g<1>25\2", day)) if day_shape(day) == layout.day_shape else None
    )
    clock_of = cache(lambda time: (time_shape(time) == layout.time_shape, parse_clock(time)))
    header = layout.header.match
    # iOS ends a record with CRLF and writes a typed line break as LF, unless an editor has since made them alike.
    crlf_ends_records = not layout.android and "\r\n" in source.head
    entry: ChatEntry | None = None
    more: list[str] = []
    previous = ""
    for number, line in enumerate(source.lines(), 1):
        if match := header(line):
            date, time, rest = match.group("day", "time", "rest")
            day, (shaped, clock) = day_of(date), clock_of(time)
            typed_break = crlf_ends_records and not previous.endswith("\r\n")
            if day is not None and shaped and not (typed_break and entry and _is_earlier(day, clock, entry)):
                if entry:
                    yield _continued(entry, more) if more else entry
                entry, previous = (number, day, clock, rest, line[0] == LRM), line
                continue
        if entry:
            more.append(line.rstrip("\r\n"))
        elif line.strip():
            source.leave_out(line.rstrip("\r\n"), f"line {number}")
        previous = line
    if entry:
        yield _continued(entry, more)


def _continued(entry: ChatEntry, more: list[str]) -> ChatEntry:
    """The entry with its further lines, which are taken off the list."""
    number, day, clock, rest, media = entry
    while more and not more[-1].strip():
        more.pop()
    rest = "\n".join([rest, *more])
    more.clear()
    return number, day, clock, rest, media


def _is_earlier(day: Day, clock: timedelta | None, entry: ChatEntry) -> bool:
    """Only an earlier message can have been pasted into this one."""
    _, own_day, own_clock, _, _ = entry
    orders = [order for order in own_day if order in day]
    return clock is None or own_clock is None or not orders or day[orders[0]] + clock < own_day[orders[0]] + own_clock


def _sender(senders: Senders, label: str) -> Sender | None:
    """None where the colon belongs to a notice, as in: Iris renamed the group "Plots: north"."""
    if len(label) > _LONGEST_LABEL or "\n" in label or not label.strip():
        return None
    in_quotation = (
        _OPEN_QUOTE.search(label) and len(re.findall("[\"“”„«»「」‘’']", label)) % 2 and label.count(" ") != 1
    )
    return None if in_quotation or pattern("whatsapp", "group_doings").search(label) else senders.get(label)


def _set_times(source: Source, records: list[Record], days: list[Day], clocks: list[timedelta | None]) -> None:
    order = choose_order(source, {id(day): day for day in days}.values())
    if order is None:
        return
    for record, day, clock in zip(records, days, clocks, strict=True):
        if clock is not None and order in day:
            record.time = day[order] + clock
    warn_of_undated(source, records)
    check_order(source, records)


def _warn_of_repeats(source: Source) -> None:
    """A sentence that several senders repeat to the letter may be a notice in a language that no table holds."""
    copies: dict[str, list[Record]] = defaultdict(list)
    for record in source.reading.records[:_RECORDS_COMPARED]:
        if record.reason is None and len(record.text) >= _SHORTEST_SENTENCE:
            copies[record.text].append(record)
    often = (same for same in copies.values() if len(same) >= _FEWEST_REPEATS)
    repeated = [same[0].locator for same in often if len({record.sender for record in same}) > 1]
    if repeated:
        source.warn(f"Several senders repeat the text at {listed(repeated)} exactly. Exclude it if WhatsApp wrote it.")
