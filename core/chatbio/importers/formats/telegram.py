"""Telegram Desktop's result.json, for one chat or a whole account."""

import msgspec

from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.json_export import JsonEntry, decode, has_keys, messages
from chatbio.importers.records import Reason, Record, Span
from chatbio.importers.senders import Senders
from chatbio.importers.source import Source
from chatbio.importers.spans import exclude
from chatbio.importers.times import from_epoch, from_iso

_EXCLUDED_ENTITIES = {"blockquote": Reason.QUOTE, "expandable_blockquote": Reason.QUOTE}


class _Entity(msgspec.Struct, gc=False):
    type: str = ""
    text: str = ""


class _Message(msgspec.Struct, rename={"name": "from"}):
    type: str
    date: str = ""
    date_unixtime: int | str = ""
    name: str | None = None
    from_id: str | int | None = None
    text: str | list[str | _Entity] | None = None
    forwarded_from: str | msgspec.UnsetType | None = msgspec.UNSET  # null where that account is gone
    via_bot: str | None = None
    action: str = ""


class _Chat(msgspec.Struct):
    name: str | None = None
    type: str = ""
    id: int | float | str = ""
    messages: list[JsonEntry[_Message]] = []


class _Chats(msgspec.Struct, rename={"chats": "list"}):
    chats: list[_Chat] = []


class _Export(_Chat):
    chats: _Chats = msgspec.field(default_factory=_Chats)
    left_chats: _Chats = msgspec.field(default_factory=_Chats)


def recognise(source: Source) -> bool:
    one_chat = has_keys(source, "messages") and (has_keys(source, "from_id") or has_keys(source, "actor_id"))
    return one_chat or (has_keys(source, "about") and "Telegram" in source.head) or has_keys(source, "chats", "list")


def read(source: Source) -> None:
    export, senders = decode(source, _Export), Senders()
    names: set[str] = set()
    for chat in (export, *export.chats.chats, *export.left_chats.chats):
        thread = chat.name if chat.name and chat.name not in names else f"{chat.name or 'chat'} {chat.id}"
        names.add(thread)
        place = "message" if chat is export else f"{thread}, message"
        for locator, message in messages(source, chat.messages, place):
            record = _record(message, senders, locator, thread)
            source.reading.records.append(record)
            if chat.type == "bot_chat" and message.from_id == f"user{chat.id}":
                record.reason = record.reason or Reason.AUTOMATED
            if record.reason is None and str(message.from_id).startswith("channel"):
                record.flag = "channel post"
                source.warn("Channel posts name the channel, not the person who wrote them.")


def _record(message: _Message, senders: Senders, locator: str, thread: str) -> Record:
    account = str(message.from_id or "")
    sender = (
        senders.get(message.name or account, account and f"telegram:{account}") if message.name or account else None
    )
    time = from_epoch(message.date_unixtime) or from_iso(message.date)
    record = Record("", sender, time, locator, thread)
    spans = []
    for piece in message.text if isinstance(message.text, list) else [message.text or ""]:
        start = len(record.text)
        record.text += unix_lines(piece if isinstance(piece, str) else piece.text)
        if isinstance(piece, _Entity) and piece.type in _EXCLUDED_ENTITIES:
            spans.append(Span(start, len(record.text), _EXCLUDED_ENTITIES[piece.type]))
        elif isinstance(piece, _Entity) and piece.type in ("code", "pre"):
            record.flag = "code"
    if message.type == "service":
        record.text = record.text or message.action
    record.reason = _reason(message, record)
    return exclude(record, spans) if spans else record


def _reason(message: _Message, record: Record) -> Reason | None:
    if message.type == "service":
        return Reason.NOTICE
    if message.type != "message" or message.text is None or record.sender is None:
        return Reason.NOT_UNDERSTOOD
    if message.forwarded_from is not msgspec.UNSET:
        return Reason.FORWARD
    if message.via_bot:
        return Reason.AUTOMATED
    return None if record.text else Reason.PLACEHOLDER
