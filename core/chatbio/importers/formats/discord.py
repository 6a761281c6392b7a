"""DiscordChatExporter's JSON and CSV."""

import msgspec

from chatbio.importers.formats import table
from chatbio.importers.formats.grids import csv_opening
from chatbio.importers.formats.json_export import decode, has_keys, messages
from chatbio.importers.phrases import pattern
from chatbio.importers.records import Reason, Record
from chatbio.importers.senders import Senders
from chatbio.importers.source import Source, unix_lines
from chatbio.importers.spans import exclude, markdown_spans
from chatbio.importers.times import from_iso

_TYPED = ("Default", "Reply", 0, 19, "0", "19")
_HEADINGS = {"authorid", "author", "date", "content"}


class _Author(msgspec.Struct, rename="camel", gc=False):
    name: str
    id: str | int = ""
    is_bot: bool = False


class _Forwarded(msgspec.Struct, gc=False):
    content: str = ""


class _Message(msgspec.Struct, rename="camel", gc=False):
    author: _Author
    content: str
    id: str | int = ""
    type: str | int = "Default"
    timestamp: str = ""
    forwarded_message: _Forwarded | None = None


class _Named(msgspec.Struct):
    name: str | None = None


class _Export(msgspec.Struct):
    messages: list[msgspec.Raw]
    guild: _Named = msgspec.field(default_factory=_Named)
    channel: _Named = msgspec.field(default_factory=_Named)


def recognise_json(source: Source) -> bool:
    return has_keys(source, "messages") and (has_keys(source, "guild", "channel") or has_keys(source, "isBot"))


def read_json(source: Source) -> None:
    export, senders = decode(source, _Export), Senders()
    thread = " #".join(filter(None, (export.guild.name, export.channel.name))) or source.path.stem
    for locator, message in messages(source, export.messages, _Message):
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
    source.warn("Discord's CSV does not mark bots. Check the senders, or export the channel as JSON.")


def _without_quotes(record: Record) -> Record:
    if record.reason is None and not record.text:
        record.reason = Reason.PLACEHOLDER
    elif record.reason is None and (">" in record.text or "```" in record.text):
        exclude(record, markdown_spans(record.text))
    return record
