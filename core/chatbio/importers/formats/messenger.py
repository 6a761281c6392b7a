"""Facebook Messenger's and Instagram's message_N.json, and Messenger's export of encrypted chats."""

from datetime import timedelta
from difflib import SequenceMatcher
from typing import Any

import msgspec

from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.json_export import JsonEntry, decode, has_keys, messages
from chatbio.importers.formats.mentions import exclude_mentions_of_senders
from chatbio.importers.formats.meta_notices import mark_attachments, mark_reactions, worded_reason
from chatbio.importers.phrases import phrases
from chatbio.importers.records import Reason, Record, Span
from chatbio.importers.senders import Senders
from chatbio.importers.source import Source
from chatbio.importers.spans import exclude
from chatbio.importers.times import from_epoch, instant

_EDIT_WINDOW = timedelta(minutes=15)  # the longest that Meta lets a message be changed
_TYPED = ("generic", "share", "text", "link", "media")


class _Reaction(msgspec.Struct, gc=False):
    reaction: str | None = None
    actor: str | None = None
    timestamp: float | None = None


class _Named(msgspec.Struct):
    name: str | None = None


class _Message(msgspec.Struct):
    sender_name: str = ""
    timestamp_ms: float | str = 0
    content: str | None = None
    is_unsent: bool = False
    call_duration: float | msgspec.UnsetType | None = msgspec.UNSET
    share: dict[str, Any] | None = None
    type: str = "Generic"
    reactions: list[_Reaction] | None = None
    photos: Any = None
    videos: Any = None
    audio_files: Any = None
    files: Any = None
    gifs: Any = None
    sticker: Any = None
    # The same things, as the export of encrypted chats names them.
    encrypted_sender: str = msgspec.field(default="", name="senderName")
    timestamp: float | str = 0
    text: str | None = None
    encrypted_unsent: bool = msgspec.field(default=False, name="isUnsent")


class _Export(msgspec.Struct):
    messages: list[JsonEntry[_Message]]
    participants: list[_Named | str] = []
    title: str = ""
    thread_path: str = ""
    thread_name: str = msgspec.field(default="", name="threadName")


def recognise(source: Source) -> bool:
    named = has_keys(source, "sender_name") or has_keys(source, "senderName")
    return (
        named
        and has_keys(source, "messages")
        and (has_keys(source, "timestamp_ms") or has_keys(source, "participants"))
    )


def read(source: Source) -> None:
    export, senders = decode(source, _Export), Senders()
    thread = _repair(export.title) or export.thread_name or source.path.stem
    records, attached, reactions = [], {}, []
    for locator, message in messages(source, export.messages):
        name = _repair(message.sender_name) or message.encrypted_sender
        # A name is the only identity, and holds only within its conversation, which may span several files.
        sender = senders.get(name, export.thread_path and f"messenger:{export.thread_path}:{name}") if name else None
        text = unix_lines(_repair(message.content) if message.content else message.text or "")
        time = from_epoch(message.timestamp_ms or message.timestamp)
        records.append(Record(text, sender, time, locator, thread, _reason(message, name, text)))
        media = message.photos or message.videos or message.audio_files or message.files or message.gifs
        if media or message.sticker or message.share is not None:
            link = None if message.share is None else str(message.share.get("link") or "")
            attached[id(records[-1])] = link
        for each in message.reactions or ():
            reactions.append((_repair(each.actor or ""), _repair(each.reaction or ""), each.timestamp or 0))
    mark_attachments(records, attached)
    mark_reactions(records, reactions)
    if records and (first := records[0].time) and (last := records[-1].time) and first >= last:
        records.reverse()
    records.sort(key=instant)
    _mark_edits(records)
    exclude_mentions_of_senders(
        records, (p if isinstance(p, str) else _repair(p.name or "") for p in export.participants)
    )
    source.reading.records += records


def review_bare(records: list[Record], attached: dict[int, str | None]) -> None:
    """For Meta's pages and returns, where only its wording shows what a message is."""
    for record in records:
        if record.sender and record.reason is None:
            record.reason = worded_reason(record.sender.label, record.text)
    mark_attachments(records, attached)
    mark_reactions(records, ())
    _mark_edits(records)
    exclude_mentions_of_senders(records)


def _repair(text: str) -> str:
    """Meta escapes each byte of UTF-8 as if it were a character."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def _reason(message: _Message, name: str, text: str) -> Reason | None:
    if not name:
        return Reason.NOT_UNDERSTOOD
    if message.is_unsent or message.encrypted_unsent:
        return Reason.DELETED
    if message.call_duration is not msgspec.UNSET or message.type.lower() not in _TYPED:
        return Reason.NOTICE
    if not text or (
        message.share and text in (message.share.get("link"), _repair(str(message.share.get("share_text"))))
    ):
        return Reason.PLACEHOLDER
    return worded_reason(name, text)


def _mark_edits(records: list[Record]) -> None:
    """An edit may be exported as a second message beside the first version, which is then the one to count."""
    for index, record in enumerate(records):
        if record.reason or not record.text.endswith(")"):
            continue
        words, _, mark = record.text[:-1].rpartition(" (")
        if not words or mark.casefold() not in phrases("chats", "meta_edited"):
            continue
        if any(
            other is not record
            and other.reason is None
            and other.sender == record.sender
            and other.time
            and record.time
            and abs(other.time - record.time) <= _EDIT_WINDOW
            and SequenceMatcher(None, other.text[:300], words[:300]).ratio() > 0.6
            for other in records[max(0, index - 10) : index + 10]
        ):
            record.reason = Reason.DUPLICATE
        else:
            exclude(record, [Span(len(words), len(record.text), Reason.NOTICE)])
