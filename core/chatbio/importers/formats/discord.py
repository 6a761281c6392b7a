"""DiscordChatExporter's JSON and CSV, and the data package that Discord gives an account's owner."""

import re
from collections.abc import Iterator

import msgspec

from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats import table
from chatbio.importers.formats.grids import cell_text, csv_grid, csv_opening
from chatbio.importers.formats.json_export import JsonEntry, decode, has_keys, messages, parse
from chatbio.importers.formats.mentions import exclude_mentions, exclude_mentions_of_senders
from chatbio.importers.phrases import pattern
from chatbio.importers.records import Reason, Record, Sender
from chatbio.importers.senders import Senders
from chatbio.importers.source import Source
from chatbio.importers.spans import exclude, markdown_spans
from chatbio.importers.times import from_iso, instant, set_times
from chatbio.model import OWNER

_TYPED = ("Default", "Reply", 0, 19, "0", "19")
_UNRESOLVED = ("Unknown", "deleted-role", "Deleted User")  # what the exporter writes for a name that it lacks
_NICKNAME = re.compile(r"(?<!\S)@([^\W\d]\w+(?:\.\w+)*)")
_HEADINGS = {"authorid", "author", "date", "content"}
_PACKAGE_HEADINGS = ("ID", "Timestamp", "Contents", "Attachments")


class _Author(msgspec.Struct, rename="camel", gc=False):
    name: str
    id: str | int = ""
    is_bot: bool = False


class _Mentioned(msgspec.Struct, gc=False):
    name: str | None = None
    nickname: str | None = None


class _Forwarded(msgspec.Struct, gc=False):
    content: str = ""


class _Message(msgspec.Struct, rename="camel", gc=False):
    author: _Author
    content: str
    id: str | int = ""
    type: str | int = "Default"
    timestamp: str = ""
    forwarded_message: _Forwarded | None = None
    mentions: list[_Mentioned] | None = None


class _Named(msgspec.Struct):
    name: str | None = None


class _Export(msgspec.Struct):
    messages: list[JsonEntry[_Message]]
    guild: _Named = msgspec.field(default_factory=_Named)
    channel: _Named = msgspec.field(default_factory=_Named)


class _OwnMessage(msgspec.Struct, rename={"id": "ID", "timestamp": "Timestamp", "contents": "Contents"}, gc=False):
    id: str | int
    timestamp: str
    contents: str | None


class _Account(msgspec.Struct):
    id: str | int
    username: str


def recognise_json(source: Source) -> bool:
    return has_keys(source, "messages") and (has_keys(source, "guild", "channel") or has_keys(source, "isBot"))


def read_json(source: Source) -> None:
    export, senders = decode(source, _Export), Senders()
    thread = " #".join(filter(None, (export.guild.name, export.channel.name))) or source.path.stem
    for locator, message in messages(source, export.messages):
        author = message.author
        sender = senders.get(author.name, f"discord:{author.id}" if author.id else "")
        record = Record(unix_lines(message.content), sender, from_iso(message.timestamp), locator, thread)
        record.message_id = f"discord:{message.id}" if message.id else ""
        if author.is_bot:
            record.reason = Reason.AUTOMATED
        elif message.type not in _TYPED:
            record.reason = Reason.NOTICE
        elif not record.text and message.forwarded_message:
            record.text, record.reason = message.forwarded_message.content, Reason.FORWARD
        source.reading.records.append(_without_quotes(record))
        if "@" in record.text:
            names = (name for each in message.mentions or () for name in (each.name, each.nickname) if name)
            exclude_mentions(record, [*names, *_UNRESOLVED])


def recognise_csv(source: Source) -> bool:
    if "authorid" not in source.head[:2_000].lower().replace(" ", "").replace("_", ""):
        return False
    _, rows = csv_opening(source.head)
    return any({cell.lower().replace(" ", "").replace("_", "") for cell in row} >= _HEADINGS for row in rows)


def read_csv(source: Source) -> None:
    table.read(source, service="discord")
    notice = pattern("chats", "discord_notice")
    for record in source.reading.records:
        record.thread = source.path.stem
        if record.reason is None and notice.fullmatch(record.text) and record.text[0].isupper():
            record.reason = Reason.NOTICE
        _without_quotes(record)
    # The CSV does not list who is mentioned, and a nickname need not be any sender's name.
    typed = (record.text for record in source.reading.records if "@" in record.text)
    nicknames = {name for text in typed for name in _NICKNAME.findall(text)} - {"everyone", "here"}
    exclude_mentions_of_senders(source.reading.records, nicknames)
    source.warn("Discord's CSV does not mark bots. Check the senders, or export the channel as JSON.")


def package_owner(account: bytes) -> Sender:
    owner = parse(account, _Account)
    return Sender(owner.username, f"discord:{owner.id}")


def recognise_package(source: Source) -> bool:
    return has_keys(source, *_PACKAGE_HEADINGS) or source.head.startswith(",".join(_PACKAGE_HEADINGS))


def read_package(source: Source) -> None:
    """One channel's file, which holds only what the owner sent."""
    filed = source.options.author
    owner = filed if filed and filed.identifier.startswith("discord:") else Sender(OWNER)
    records, stamps = [], []
    for locator, message in _own_messages(source):
        record = Record(unix_lines(message.contents or ""), owner, None, locator, source.path.parent.name)
        record.message_id = f"discord:{message.id}"
        exclude_mentions(_without_quotes(record))
        records.append(record)
        stamps.append(message.timestamp)
    set_times(source, records, stamps, "UTC")
    source.reading.records += records
    source.reading.records.sort(key=instant)


def _own_messages(source: Source) -> Iterator[tuple[str, _OwnMessage]]:
    if source.head.lstrip().startswith("["):
        yield from messages(source, decode(source, list[JsonEntry[_OwnMessage]]))
        return
    for number, row in enumerate(csv_grid(source).rows[1:], 2):
        if not isinstance(row, str) and len(row) == len(_PACKAGE_HEADINGS):
            yield f"row {number}", _OwnMessage(*map(cell_text, row[:3]))
        elif row:
            source.leave_out(row if isinstance(row, str) else ",".join(map(cell_text, row)), f"row {number}")


def _without_quotes(record: Record) -> Record:
    if record.reason is None and not record.text:
        record.reason = Reason.PLACEHOLDER
    elif record.reason is None and (">" in record.text or "```" in record.text):
        exclude(record, markdown_spans(record.text))
    return record
