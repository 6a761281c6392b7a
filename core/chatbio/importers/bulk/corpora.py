"""The public corpora, as they are distributed."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import ParseError, iterparse

import msgspec

from chatbio.errors import InputError
from chatbio.importers.bulk.streams import StreamedFile
from chatbio.importers.catalogue import READERS
from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.json_export import DAMAGE, parse
from chatbio.importers.reading import read
from chatbio.importers.records import CHAT, DOCUMENT, Exhibit, Options, Reading, Record, Sender
from chatbio.importers.source import Source
from chatbio.importers.times import from_epoch, from_iso, month_number
from chatbio.text.encodings import detect_encoding
from chatbio.text.masking import ADDRESS, LINK, NAME, NUMBER


class PublicCorpus(NamedTuple):
    source: str  # as a report cites it
    language: str
    terms: str
    recognise: Callable[[StreamedFile], bool]
    read: Callable[[Iterable[StreamedFile]], Iterator[Reading]]


def read_lines(member: StreamedFile, options: Options) -> Iterator[Reading]:
    """A block that holds nobody's words is no fault, unless every block is so."""
    refusal, found = None, False
    for block in member.blocks():
        try:
            yield read(Exhibit(member.name, block, options))
            found = True
        except InputError as error:
            refusal = refusal or error
    if refusal and not found:
        raise refusal


def _day(year: str, month: object, day: str, clock: str = "") -> datetime | None:
    return from_iso(f"{year}-{month!s:0>2}-{day:0>2} {clock or '00:00':0>5}")


# NUS SMS

_NUS_TIME = re.compile(r"(\d{4})[./-](\d\d?)[./-](\d\d?)(?:[ T]+(\d\d?:\d\d))?")
# The collectors put codes in place of what might identify someone.
_NUS_CODE = re.compile(r"<(#|DECIMAL|TIME|DATE|IP|URL|EMAIL|name)>")
_NUS_PLACEHOLDERS = {"URL": LINK, "EMAIL": ADDRESS, "name": NAME}


def _is_nus(member: StreamedFile) -> bool:
    return bool(re.search(rb'<smsCorpus\b|\{\s*"smsCorpus"\s*:', member.head[:8_000]))


def _nus(members: Iterable[StreamedFile]) -> Iterator[Reading]:
    for member in members:
        rows = _nus_xml if b"<smsCorpus" in member.head else _nus_json
        try:
            records = [_sms(*row) for row in rows(member.whole()) if row[1] not in ("", "unknown")]
        except (ParseError, *DAMAGE, LookupError, TypeError) as error:
            raise InputError(f"{member.name} is damaged, or is not the NUS SMS Corpus ({error}).") from error
        yield Reading(records, genre=CHAT)


def _sms(text: str, user: str, to: str, time: str) -> Record:
    when = _NUS_TIME.match(time)
    text = _NUS_CODE.sub(lambda code: _NUS_PLACEHOLDERS.get(code[1], NUMBER), unix_lines(text))
    thread = "" if to in ("", "unknown") else f"{user} to {to}"
    return Record(text, Sender(user, f"nus:{user}", stated=False), when and _day(*when.groups("")), "", thread)


def _nus_xml(data: bytes) -> Iterator[tuple[str, str, str, str]]:
    for _, message in iterparse(BytesIO(data)):
        if message.tag == "message":
            user = message.findtext("source/userProfile/userID") or message.findtext("source/srcID") or ""
            profile = message.find("messageProfile")
            time = "" if profile is None else profile.get("time", "")
            yield message.findtext("text", ""), user, message.findtext("destination/destNumber", ""), time
            message.clear()


def _nus_json(data: bytes) -> Iterator[tuple[str, str, str, str]]:
    def at(value: Any, path: str) -> str:
        for key in path.split():
            value = value.get(key) if isinstance(value, dict) else None
        return "" if value is None else str(value)

    paths = "text $", "source userProfile userID $", "destination destNumber $", "messageProfile @time"
    for message in parse(data, dict[str, Any])["smsCorpus"]["message"]:
        text, user, to, time = (at(message, path) for path in paths)
        yield text, user, to, time


# Enron

_SENT_FOLDERS = {"sent", "sent_items", "_sent_mail"}


def _is_enron(member: StreamedFile) -> bool:
    return b".JavaMail.evans@thyme>" in member.head[:200] and member.head.startswith(b"Message-ID:")


def _enron(members: Iterable[StreamedFile]) -> Iterator[Reading]:
    """Only what a mailbox's owner sent: the other folders are full of circulars, newsletters and copies."""
    seen: set[int] = set()
    for member in members:
        if _SENT_FOLDERS.isdisjoint(member.path.parts):
            continue
        with suppress(InputError):  # a mail without a word of its sender's
            reading = read(Exhibit(member.name, member.whole(), Options(format="eml")))
            # The copies of a mail in several folders each have a Message-ID of their own.
            marks = {hash((record.sender, record.time, record.text)) for record in reading.kept}
            if not marks <= seen:
                seen |= marks
                yield reading


# The Blog Authorship Corpus, whose files are seldom well-formed XML

_POST = re.compile(r"<date>\s*(\d*),([^,<]*),(\d*)\s*</date>\s*<post>(.*?)(?:</post>|(?=<date>)|\Z)", re.DOTALL)
_ENTITY = re.compile(r"&(?:#\d{1,6}|[a-z]{2,8});")


def _is_blog(member: StreamedFile) -> bool:
    return bool(re.match(rb"\W*<Blog>\s*<date>", member.head))


def _blogs(members: Iterable[StreamedFile]) -> Iterator[Reading]:
    for member in members:
        data, number = member.whole(), member.path.name.partition(".")[0]
        blogger = Sender(number, f"blog:{number}", stated=False)
        posts = _POST.findall(unix_lines(data.decode(detect_encoding(data) or "cp1252", "replace")))
        records = [
            Record(_post(text), blogger, _day(year, month_number(month), day), "") for day, month, year, text in posts
        ]
        yield Reading(records, genre=DOCUMENT)


def _post(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).replace("urlLink", LINK).strip()


# Reddit


def _is_reddit(member: StreamedFile) -> bool:
    """A comment or a post on each line."""
    first = member.head.partition(b"\n")[0].rstrip()
    is_row = first.startswith(b"{") and first.endswith(b"}") and b'"children"' not in first
    return is_row and READERS["reddit"].recognise(Source(Exhibit(member.name, first, _AS_REDDIT)))


_AS_REDDIT = Options(format="reddit", encoding="utf-8")


def _reddit(members: Iterable[StreamedFile]) -> Iterator[Reading]:
    for member in members:
        yield from read_lines(member, _AS_REDDIT)


# ConvoKit


class _Utterance(msgspec.Struct):
    text: str | None = None
    speaker: str | int | None = None
    user: str | int | None = None  # this and `root` are the older corpora's names
    conversation_id: str | int | None = None
    root: str | int | None = None
    timestamp: str | float | None = None
    meta: dict[str, Any] | None = None


_YEAR_1990 = 631_152_000  # a smaller time stamp is a place in the conversation


def _is_convokit(member: StreamedFile) -> bool:
    return member.path.name.lower() in ("utterances.jsonl", "utterances.json")


def _convokit(members: Iterable[StreamedFile]) -> Iterator[Reading]:
    for member in members:
        listed = member.head.lstrip().startswith(b"[")
        try:
            blocks = [parse(member.whole(), list[_Utterance])] if listed else map(_utterances, member.blocks())
            # As rows, so that Reddit's quotations and escapes are treated as in a dump.
            for said in blocks:
                options = _AS_REDDIT if said and "subreddit" in (said[0].meta or ()) else Options("jsonl", "utf-8")
                rows = [_row(one, options) for one in said if one.text and (one.speaker, one.user) != (None, None)]
                with suppress(InputError):  # no words in this block
                    reading = read(Exhibit(member.name, msgspec.json.Encoder().encode_lines(rows), options))
                    reading.genre = CHAT
                    yield reading
        except DAMAGE as error:
            raise InputError(f"{member.name} is damaged, or is not a ConvoKit corpus ({error}).") from error


def _utterances(block: bytes) -> list[_Utterance]:
    return [parse(line, _Utterance) for line in block.splitlines() if line.strip()]


def _row(said: _Utterance, options: Options) -> dict[str, object]:
    author, thread = str(said.user if said.speaker is None else said.speaker), said.conversation_id or said.root
    time = from_epoch(said.timestamp or 0)
    seconds = int(time.timestamp()) if time and time.timestamp() > _YEAR_1990 else None
    if options is _AS_REDDIT:
        return {"author": author, "body": said.text, "created_utc": seconds, "subreddit": str(thread or "")}
    return {"author": author, "text": said.text, "time": seconds, "thread": str(thread or "")}


# Ubuntu's IRC logs

_DAY_OF_A_CHANNEL = re.compile(r"(?:^|/)(\d{4})/(\d\d)/(\d\d)/(#[^/]+)\.txt$")
_UBUNTU_BOT = re.compile(r"(?i)[kl]?ubot+[u\d]\w*|ubuntulog\w*|meetingology|floodbot\w*")


def _is_ubuntu(member: StreamedFile) -> bool:
    return bool(_DAY_OF_A_CHANNEL.search(unquote(member.name)))


def _ubuntu(members: Iterable[StreamedFile]) -> Iterator[Reading]:
    for member in members:
        [(year, month, day, channel)] = _DAY_OF_A_CHANNEL.findall(unquote(member.name))
        with suppress(InputError):  # a day on which nobody spoke
            reading = read(Exhibit(f"{channel}.{year}-{month}-{day}.txt", member.whole(), Options(format="irc")))
            reading.records = [record for record in reading.kept if not _is_machinery(record)]
            yield reading


def _is_machinery(record: Record) -> bool:
    """The channels' bots, and the commands that are given to them."""
    return bool(re.match(r"!\w", record.text) or (record.sender and _UBUNTU_BOT.fullmatch(record.sender.label)))


CORPORA = (
    PublicCorpus("A ConvoKit corpus", "", "", _is_convokit, _convokit),
    PublicCorpus("The NUS SMS Corpus (Chen and Kan, 2013)", "", "", _is_nus, _nus),
    PublicCorpus("The sent mail of the Enron corpus (Klimt and Yang, 2004)", "en", "", _is_enron, _enron),
    PublicCorpus(
        "The Blog Authorship Corpus (Schler, Koppel, Argamon and Pennebaker, 2006)",
        "en",
        "Free for non-commercial research",
        _is_blog,
        _blogs,
    ),
    PublicCorpus("A dump of Reddit", "", "", _is_reddit, _reddit),
    PublicCorpus("Ubuntu's IRC logs", "", "", _is_ubuntu, _ubuntu),
)
