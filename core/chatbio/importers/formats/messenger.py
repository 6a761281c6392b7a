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

_EDIT_NEIGHBOURS = 10  # records on each side
_EDIT_COMPARED = 300  # characters
_EDIT_LIKENESS = 0.6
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
    records, reactions = [], []
    attached: dict[int, str | None] = {}
    for locator, message in messages(source, export.messages):
        records.append(record := _record(message, senders, export.thread_path, locator, thread))
        if message.share is not None:
            attached[id(record)] = str(message.share.get("link") or "")
        elif _has_media(message):
            attached[id(record)] = None
        if message.reactions:
            reactions += _reactions(message)
    mark_attachments(records, attached)
    mark_reactions(records, reactions)
    _put_oldest_first(records)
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


def _record(message: _Message, senders: Senders, thread_path: str, locator: str, thread: str) -> Record:
    name = _repair(message.sender_name) or message.encrypted_sender
    # A name is the only identity, and holds only within its conversation, which may span several files.
    sender = senders.get(name, thread_path and f"messenger:{thread_path}:{name}") if name else None
    text = unix_lines(_repair(message.content) if message.content else message.text or "")
    time = from_epoch(message.timestamp_ms or message.timestamp)
    return Record(text, sender, time, locator, thread, _reason(message, name, text))


def _has_media(message: _Message) -> bool:
    return bool(
        message.photos or message.videos or message.audio_files or message.files or message.gifs or message.sticker
    )


def _reactions(message: _Message) -> list[tuple[str, str, float]]:
    """Who reacted, with what, and when."""
    given = message.reactions or ()
    return [(_repair(each.actor or ""), _repair(each.reaction or ""), each.timestamp or 0) for each in given]


def _put_oldest_first(records: list[Record]) -> None:
    """An export may run backwards, and then so do its messages of one moment."""
    if records and (first := records[0].time) and (last := records[-1].time) and first >= last:
        records.reverse()
    records.sort(key=instant)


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
        nearby = records[max(0, index - _EDIT_NEIGHBOURS) : index + _EDIT_NEIGHBOURS]
        if any(other is not record and _is_first_version(other, record, words) for other in nearby):
            record.reason = Reason.DUPLICATE
        else:
            exclude(record, [Span(len(words), len(record.text), Reason.NOTICE)])


def _is_first_version(other: Record, edited: Record, words: str) -> bool:
    if other.reason or other.sender != edited.sender or not (other.time and edited.time):
        return False
    return (
        abs(other.time - edited.time) <= _EDIT_WINDOW
        and SequenceMatcher(None, other.text[:_EDIT_COMPARED], words[:_EDIT_COMPARED]).ratio() > _EDIT_LIKENESS
    )
