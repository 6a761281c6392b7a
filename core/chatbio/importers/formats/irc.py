"""IRC logs, as the common clients and bouncers write them."""

import re
from datetime import MAXYEAR, datetime, timedelta
from functools import cache

from chatbio.importers.phrases import phrases
from chatbio.importers.records import Reason, Record, Sender
from chatbio.importers.source import Source
from chatbio.importers.times import DATE, from_iso, month_number, parse_clock, set_times
from chatbio.text.encodings import detect_encoding

_CODES = re.compile(r"\x03(?:\d\d?(?:,\d\d?)?)?|\x04[\da-fA-F]{6}|[\x02\x0f\x11\x16\x1d\x1e\x1f]")
_NICK = r"[\w\[\]\\`^{|}][\w\[\]\\`^{|}./-]{0,40}"
_MODE = r"[ @+%~&!]*"
_CLOCK = r"(?P<clock>\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?)(?:\.\d+)?(?P<zone>Z|[+-]\d\d:?\d\d| [A-Z]{2,5}(?=\]))?"
_FULL_DAY = rf"(?:[^\W\d_]{{3,12}},? )??(?P<date>{DATE})(?:T|,? |\] ?\[)"  # perhaps after the day of the week
_DAY_OF_THE_YEAR = r"(?P<month>[^\W\d_]{3,5})\.? +(?P<day>\d\d?) "
_UNSTAMPED = r"(?=<[^\s/<>]+> (?!.*</)|\* |\*\*\* |-!- |=== \S+ (?:is now known|\[))"
_STAMP = re.compile(rf"(?:[\[(]?(?:{_FULL_DAY}|{_DAY_OF_THE_YEAR})??{_CLOCK}[\])]?(?=[ \t])|{_UNSTAMPED})(?P<rest>.*)")
_MESSAGE = re.compile(rf"\s*<{_MODE}(?P<nick>{_NICK}) *>(?:[ \t]|$)(?P<text>.*)")
_WEECHAT_MESSAGE = re.compile(rf"\t{_MODE}(?P<nick>{_NICK})\t(?P<text>.*)")
_ACTION = re.compile(rf"\s*[*•—]\s+{_MODE}(?P<nick>{_NICK}) (?P<text>.*)")
# mIRC and HexChat open their own notices with the same star as a typed action.
_STARRED_NOTICE = re.compile(
    r"\s*\*\s+(?:(?:Joins|Parts|Quits): |Now talking [io]n |Topic (?:is|for|set) |Set by |Disconnected"
    r"|Connect(?:ing|ed) |Attempting to rejoin|Rejoined channel|Retrieving #|Channel #|Looking up |Loaded log "
    r"|You (?:are now known|have left|were kicked)"
    r"|\S+ (?:\(\S*@\S*\) )?(?:has (?:joined|left) [#&]|has left(?: \(|$)|has quit|Quit \(|has kicked |was kicked "
    r"|is now known as |sets (?:mode|ban|channel|quiet|exempt)|(?:gives|removes) (?:channel|voice|ban|quiet)"
    r"|has changed the topic|changes topic to )|\S+ \(\S*@\S*\) )"
)
_NOTICE = re.compile(
    r"\s*(?:[-→←⇐⇒]|\*\*\*|<--|<\*|=!=|\*\t|[<>=]{2,3}\s|>\S+<|\[\S+\]|(?:\S+\s){1,2}\(\S*@\S*\) )|\t\t"
)
_LOG_NOTICE = re.compile(r"--- (?:Log|Day) |\*\*\*\* [A-Z ]+ AT |Session (?:Start|Close|Time|Ident): ")
_FULL_DATE = re.compile(r"([^\W\d_]{3,})\.?\s+(\d\d?)(?:\s[\d:]{8})?\s(\d{4})")
_NICK_CHANGE = re.compile(rf"({_NICK}) is now known as ({_NICK})")
_BOT = re.compile(r"(?:.*(?:bot|Bot|BOT|Serv)|[Bb]ot)[\d_]*")


def recognise(source: Source) -> bool:
    head = source.head or source.data[:2_000].decode("latin-1")  # colour codes make a log pass for binary data
    lines = [_CODES.sub("", line) for line in head.splitlines()[:200] if line.strip()]
    stamps = [stamp for stamp in map(_STAMP.match, lines) if stamp]
    notices = sum(bool(_LOG_NOTICE.match(line)) for line in lines)
    if not stamps or len(stamps) + notices < 0.6 * len(lines):
        return False
    # A WeeChat line is a row of a table too, but such a table has no header.
    kinds = (_MESSAGE, _WEECHAT_MESSAGE) if _STAMP.match(lines[0]) else (_MESSAGE,)
    spoken = sum(any(kind.match(stamp["rest"]) for kind in kinds) for stamp in stamps)
    return spoken + notices >= (1 if any(stamp["clock"] for stamp in stamps) else 2)


def read(source: Source) -> None:
    source.encoding = source.encoding or detect_encoding(re.sub(_CODES.pattern.encode(), b"", source.data))
    named_day = re.search(r"((?:19|20)\d\d)-?(\d\d)-?(\d\d)", source.path.name)
    day = from_iso("-".join(named_day.groups())) if named_day else None
    channel = re.search(r"#[^\s/]+?(?=[._-]\d{4}|\.\w+$|/|$)", source.name)
    thread = channel[0] if channel else source.path.stem
    previous = timedelta()
    senders: dict[str, Sender] = {}
    dated: list[Record] = []
    stamps: list[str] = []
    clock_of = cache(parse_clock)
    for number, raw in enumerate(source.lines(), 1):
        line, locator = _CODES.sub("", raw.rstrip("\r\n")), f"line {number}"
        stamp = _STAMP.match(line)
        if stamp is None:
            if notice := _LOG_NOTICE.match(line):
                day, previous = _date_in(line) or day, timedelta()
            if line.strip():
                source.leave_out(line, locator, Reason.NOTICE if notice else Reason.NOT_UNDERSTOOD)
            continue
        record = Record("", None, None, locator, thread)
        if stamp["date"]:
            dated.append(record)
            stamps.append(f"{stamp['date']} {stamp['clock']}{stamp['zone'] or ''}")
        elif (clock := clock_of(stamp["clock"] or "")) is not None:
            day, previous = _day(stamp, day, past_midnight=previous - clock > timedelta(hours=2)), clock
            record.time = day and day + clock
        _interpret(source, record, stamp["rest"], senders)
        source.reading.records.append(record)
    set_times(source, dated, stamps)


def _interpret(source: Source, record: Record, rest: str, senders: dict[str, Sender]) -> None:
    said = _MESSAGE.match(rest) or _WEECHAT_MESSAGE.match(rest)
    if not said and not _STARRED_NOTICE.match(rest) and (said := _ACTION.match(rest)):
        record.flag = "action"
    if said:
        nick = said["nick"]
        record.text, record.sender = said["text"], senders.get(nick) or senders.setdefault(nick, Sender(nick))
        record.reason = Reason.AUTOMATED if _is_bot(nick) else None
        return
    record.text = rest.strip()
    record.reason = Reason.NOTICE if _NOTICE.match(rest) or _STARRED_NOTICE.match(rest) else Reason.NOT_UNDERSTOOD
    if change := _NICK_CHANGE.search(rest[:200]):
        source.reading.aliases.append((change[1], change[2]))


def _is_bot(nick: str) -> bool:
    if not _BOT.fullmatch(nick):
        return False
    return not nick.casefold().rstrip("_0123456789").endswith(tuple(phrases("chats", "not_bot")))


def _date_in(notice: str) -> datetime | None:
    date = _FULL_DATE.search(notice[:200])
    return from_iso(f"{date[3]}-{month_number(date[1]) or 0:02}-{date[2]:0>2}") if date else None


def _day(stamp: re.Match[str], day: datetime | None, past_midnight: bool) -> datetime | None:
    """The day of a line, whose stamp leaves out the year or the whole date."""
    if day and stamp["month"] and (month := month_number(stamp["month"])):
        return from_iso(f"{day.year + (month < day.month)}-{month:02}-{stamp['day']:0>2}")
    return day + timedelta(days=1) if day and past_midnight and day.year < MAXYEAR else day
