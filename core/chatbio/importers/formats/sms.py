"""The XML of SMS Backup & Restore."""

import re
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from xml.parsers import expat

from chatbio.importers.decoding import join_surrogates, unix_lines
from chatbio.importers.formats.tapbacks import mark_reactions
from chatbio.importers.records import Reason, Record, Sender
from chatbio.importers.senders import Senders, clean_label, identify, is_robot
from chatbio.importers.source import Source
from chatbio.importers.times import from_epoch, instant
from chatbio.model import OWNER

_REFERENCE = re.compile(r"&(?:#(\d{1,7})|#[xX]([\da-fA-F]{1,6})|(amp|lt|gt|quot|apos));")
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_MEDIA = re.compile(r' data="[^"]{100,}"')
_RECEIVED, _FROM_ADDRESS = "1", "137"
_UNSENT = {"3": "draft", "4": "not sent", "5": "not sent", "6": "not sent"}
_SHORTEST_NUMBER = 7  # below it are the short codes of banks and services
_SAME_MESSAGE = 60  # seconds
_SIGNIFICANT_DIGITS = 9  # enough to know a number with or without its country code

_Stored = dict[tuple[Sender | None, str, int], list[tuple[float, str, set[str]]]]


@dataclass
class _Message:
    kind: str  # sms, or mms, as which RCS is stored too
    line: int
    attributes: dict[str, str]
    texts: list[str] = field(default_factory=list)
    origin: str = ""

    def get(self, name: str) -> str:
        value = _unescape(self.attributes.get(name, ""))
        return "" if value in ("null", "(Unknown)") else value


def recognise(source: Source) -> bool:
    return source.head.lstrip().startswith("<") and bool(re.search(r"<(?:smses|allsms)\b", source.head))


def read(source: Source) -> None:
    found = _parse(source)
    senders, contacts = Senders(), _contacts(found)
    records = []
    stored: _Stored = defaultdict(list)
    for message in source.drained(found):
        address = message.origin or message.get("address")
        box = message.get("type") or message.get("msg_box")
        parties = message.get("address").split("~")
        thread = ", ".join(sorted(contacts.setdefault(_number(party), (party, party))[0] for party in parties))
        time = from_epoch(message.get("date"))
        record = Record(unix_lines("\n".join(message.texts)), None, time, f"line {message.line}", thread)
        if box in ("2", *_UNSENT):
            record.sender, record.flag = Sender(OWNER), _UNSENT.get(box, "")
        elif box == _RECEIVED and address and "~" not in address:
            name, number = contacts.setdefault(_number(address), (address, address))
            record.sender = senders.get(name, identify(clean_label(number)) or f"tel:{number}")
        record.reason = _reason(record, address if box == _RECEIVED else "")
        if record.sender and len(parties) == 1:
            record.addressee = OWNER if box == _RECEIVED else clean_label(thread)
        if record.reason is None and _is_stored_again(record, message.kind, parties, stored):
            record.reason = Reason.DUPLICATE
        records.append(record)
    mark_reactions(records)
    # The app writes all SMS before any MMS.
    records.sort(key=instant)
    source.reading.records[:0] = records


def _is_stored_again(record: Record, kind: str, parties: list[str], stored: _Stored) -> bool:
    """A move to another phone may store a message twice: in the same instant, or as SMS and as RCS within moments."""
    time, numbers = instant(record), set(map(_number, parties))
    minute = int(time // _SAME_MESSAGE)
    for near in (minute, minute - 1, minute + 1) if time else ():
        for other in stored.get((record.sender, record.text, near), ()):
            its_time, its_kind, its_numbers = other
            same = time == its_time if kind == its_kind else abs(time - its_time) <= _SAME_MESSAGE
            # RCS may list the owner's own number too.
            if same and numbers & its_numbers and len(numbers ^ its_numbers) <= (kind != its_kind):
                return True
    stored[record.sender, record.text, minute].append((time, kind, numbers))
    return False


def _contacts(messages: list[_Message]) -> dict[str, tuple[str, str]]:
    """One name and address for each number, however it is written."""
    contacts: dict[str, tuple[str, str]] = {}
    for message in messages:
        address = message.get("address")
        if "~" not in address and (name := message.get("contact_name")):
            known = contacts.get(_number(address))
            contacts[_number(address)] = known if known and known[1].startswith("+") else (name, address)
    return contacts


def _parse(source: Source) -> list[_Message]:
    found: list[_Message] = []
    parser = expat.ParserCreate("utf-8")

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag in ("sms", "mms"):
            wanted = ("address", "date", "type", "msg_box", "contact_name")
            found.append(_Message(tag, parser.CurrentLineNumber, {k: attributes[k] for k in wanted if k in attributes}))
        if found and (tag == "sms" or (tag == "part" and attributes.get("ct", "").startswith("text/plain"))):
            text = attributes.get("body" if tag == "sms" else "text", "null")
            found[-1].texts += [] if text == "null" else [_unescape(text)]
        elif found and tag == "addr" and attributes.get("type") == _FROM_ADDRESS:
            found[-1].origin = attributes.get("address", "").replace("insert-address-token", "")

    parser.StartElementHandler = start
    try:
        # The app writes references that XML forbids, such as halves of an emoji, so the parser is to pass them through.
        for number, line in enumerate(source.lines()):
            parser.Parse(_MEDIA.sub("", line if number else line.lstrip()).replace("&", "&amp;"))
        parser.Parse("", True)
    except expat.ExpatError as error:
        source.leave_out("", f"line {error.lineno} to the end")
        source.warn(f"The file is damaged or cut off at line {error.lineno}, and was read only as far as that.")
    return found


def _unescape(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        if match[3]:
            return _ENTITIES[match[3]]
        code = int(match[1]) if match[1] else int(match[2], 16)
        return chr(code) if code <= sys.maxunicode else "\ufffd"

    return join_surrogates(_REFERENCE.sub(character, text)) if "&" in text else text


def _number(address: str) -> str:
    return address if "@" in address else re.sub(r"\D", "", address)[-_SIGNIFICANT_DIGITS:] or address


def _reason(record: Record, address: str) -> Reason | None:
    if record.sender is None:
        return Reason.NOT_UNDERSTOOD
    if not record.text:
        return Reason.PLACEHOLDER
    short = address and "@" not in address and sum(map(str.isdecimal, address)) < _SHORTEST_NUMBER
    return Reason.AUTOMATED if short or is_robot(address) else None
