"""A Slack export: its zip, or the file of one day in one conversation."""

import re
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath
from typing import Any

import msgspec

from chatbio.importers.archives import Archive
from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.json_export import DAMAGE, JsonEntry, decode, has_keys, messages, parse
from chatbio.importers.formats.slack_blocks import blocks_text
from chatbio.importers.records import Reason, Record, Span
from chatbio.importers.senders import Senders
from chatbio.importers.source import Source
from chatbio.importers.spans import exclude, markdown_spans
from chatbio.importers.times import from_epoch, instant

USER_LISTS = ("users.json", "org_users.json")
_CONVERSATION_LISTS = ("channels.json", "groups.json", "dms.json", "mpims.json")
_DAY_NAME = re.compile(r"\d{4}-\d\d-\d\d\.json")
_TYPED = ("", "thread_broadcast", "reply_broadcast", "file_share", "me_message")
_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>|&(amp|lt|gt);")
# Until 2018, Slack wrote these words around the comment on a file.
_UPLOAD = re.compile(r"@.{1,80} (?:uploaded|shared) (?:a file|an image): .*?(?: and commented: |$)")
_STAND_IN = re.compile(r"This content can['’]t be displayed\.?|This message contains interactive elements\.?")
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">"}


class _Profile(msgspec.Struct, gc=False):
    display_name: str | None = None
    real_name: str | None = None
    name: str | None = None

    @property
    def label(self) -> str:
        return self.display_name or self.real_name or self.name or ""


class _User(_Profile, kw_only=True):
    id: str
    profile: _Profile = msgspec.field(default_factory=_Profile)


class _Message(msgspec.Struct, gc=False):
    ts: str | float
    text: str | None = ""
    user: str = ""
    subtype: str | None = None
    bot_id: str | None = None
    user_profile: _Profile | None = None
    blocks: Any = None

    @property
    def words(self) -> str:
        """`text` may be empty, a stand-in or cut short, where `blocks` has it all."""
        text = self.text or ""
        if not self.blocks or not isinstance(self.blocks, list):
            return text
        if not text.strip() or _STAND_IN.fullmatch(text):
            return blocks_text(self.blocks)
        as_typed = (
            len(self.blocks) == 1 and isinstance(self.blocks[0], dict) and self.blocks[0].get("type") == "rich_text"
        )
        return text if as_typed and not text.endswith(("…", "...")) else max(text, blocks_text(self.blocks), key=len)


_Day = list[JsonEntry[_Message]]


def is_export(names: Collection[str]) -> bool:
    """Whether the files of one folder are the top of an export."""
    return any(name in names for name in USER_LISTS) and any(name in names for name in _CONVERSATION_LISTS)


def account_names(user_lists: Iterable[bytes]) -> dict[str, str]:
    users = (user for data in user_lists for user in parse(data, list[_User]))
    return {user.id: user.profile.label or user.label for user in users}


def accounts_in(day: bytes) -> set[str]:
    """All that may be the account of a sender, or of someone mentioned."""
    return {account.decode() for account in re.findall(rb'["@]([UW][A-Z\d]+)', day)}


def recognise(source: Source) -> bool:
    if source.archive:
        return _top(source.archive) is not None
    return source.head.lstrip().startswith("[") and any(
        has_keys(source, "ts", "type", key) for key in ("text", "blocks")
    )


def read(source: Source) -> None:
    archive, senders = source.archive, Senders()
    if archive is None:
        thread = source.options.thread or source.path.parent.name
        _read_day(source, decode(source, _Day), "message", thread, source.options.names, senders)
        return
    top = _top(archive) or PurePosixPath()
    names: dict[str, str] = {}
    try:
        names = account_names(archive.read(top / name) for name in USER_LISTS if top / name in archive.members)
    except DAMAGE:
        source.warn("The list of users is damaged, so senders are shown by their account numbers.")
    for day in source.paced(
        sorted(m for m in archive.members if m.parent.parent == top and _DAY_NAME.fullmatch(m.name)), 1
    ):
        place = str(day.relative_to(top))
        try:
            entries = parse(archive.read(day), _Day)
        except DAMAGE:
            source.leave_out("", place)
        else:
            _read_day(source, entries, f"{place}, message", day.parent.name, names, senders)
    source.reading.records.sort(key=instant)


def _top(archive: Archive) -> PurePosixPath | None:
    """The folder of the export, if the zip holds one and nothing beside it."""
    for top in (member.parent for member in archive.members if member.name in USER_LISTS):
        names = {member.name for member in archive.members if member.parent == top}
        if is_export(names) and all(member.is_relative_to(top) for member in archive.members):
            return top
    return None


def _read_day(source: Source, entries: _Day, place: str, thread: str, names: dict[str, str], senders: Senders) -> None:
    for locator, message in messages(source, entries, place):
        account = message.user
        label = names.get(account) or (message.user_profile and message.user_profile.label) or account
        text, mentions = _undo_markup(unix_lines(message.words), names)
        record = Record(text, senders.get(label, f"slack:{account}") if account else None, None, locator, thread)
        record.time = from_epoch(message.ts)
        record.message_id = f"slack:{account}:{message.ts}"
        if message.bot_id or message.subtype == "bot_message" or account == "USLACKBOT":
            record.reason = Reason.AUTOMATED
        elif (message.subtype or "") not in _TYPED:
            record.reason = Reason.NOTICE
        elif not account:
            record.reason = Reason.NOT_UNDERSTOOD
        elif not text:
            record.reason = Reason.PLACEHOLDER
        elif message.subtype == "file_share" and (upload := _UPLOAD.match(text)):
            exclude(record, [*mentions, Span(*upload.span(), Reason.PLACEHOLDER)])
        elif mentions or ">" in text or "```" in text:
            exclude(record, [*mentions, *markdown_spans(text, spaced=False)])
        source.reading.records.append(record)


def _undo_markup(text: str, names: dict[str, str]) -> tuple[str, list[Span]]:
    """The text as Slack shows it, and the names in it that Slack filled in."""
    shown, mentions, position = "", [], 0
    for match in _MARKUP.finditer(text):
        target, label, entity = match.groups()
        shown += text[position : match.start()]
        position = match.end()
        if entity:
            shown += _ENTITIES[entity]
        elif target.startswith("@"):
            mention = "@" + (label or names.get(target[1:]) or target[1:])
            mentions.append(Span(len(shown), len(shown) + len(mention), Reason.MARKUP))
            shown += mention
        elif target.startswith("#"):
            shown += "#" + (label or target[1:])
        else:
            shown += _undo_markup(label or re.sub("^!", "@", target), names)[0]
    return shown + text[position:], mentions
