"""Reddit: an account's own data, a thread as the site gives it, and the research dumps."""

from dataclasses import replace
from typing import Any

from chatbio.importers.formats.apps.fields import POST, ExportRow, LeftOutWhen, RowFields, Rows
from chatbio.importers.formats.apps.json_rows import JsonRows, json_lines
from chatbio.importers.formats.apps.table_rows import TableRows
from chatbio.importers.formats.apps.transcript import CODE_BLOCKS, UntypedPart
from chatbio.importers.formats.json_export import decode
from chatbio.importers.records import Reason
from chatbio.importers.source import Source


def _listing(source: Source) -> Rows:
    """A thread as the site gives it, in which replies lie within what they answer."""
    waiting: list[object] = [
        decode(source, list[Any]) if source.head.lstrip().startswith("[") else decode(source, ExportRow)
    ]
    while waiting:
        match waiting.pop():
            case list(things):
                waiting += reversed(things)
            case {"kind": "Listing", "data": {"children": things}}:
                waiting.append(things)
            case {"kind": "t1" | "t3" | "t4", "data": dict(thing)}:
                row: ExportRow = thing
                waiting.append(row.get("replies"))
                yield f"message {row.get('name') or row.get('id')}", "", row


_CUTS = (
    # A quotation runs to the end of its paragraph. >! opens a spoiler, which was typed.
    UntypedPart(">", r"^ {0,3}>(?![!_.:;=]).*(?:\n.+)*", Reason.QUOTE),
    UntypedPart(
        "I am a bot", r"\A(?s:.*)I am a bot, and this action was performed automatically(?s:.*)", Reason.AUTOMATED
    ),
    CODE_BLOCKS,
)
_JSON = RowFields(
    text="body|title+selftext",
    time="created_utc",
    account="author",
    thread="subreddit",
    id="id",
    genre=POST,
    markup="escaped",
    left_out=(LeftOutWhen("author", Reason.AUTOMATED, opens=("AutoModerator",)),),
    cuts=(*_CUTS, UntypedPart("]", r"^\[(?:deleted|removed)\]\Z", Reason.DELETED)),
)
_CSV = RowFields(
    text="title+body", time="date", thread="subreddit", id="id", genre=POST, own=True, prefix="/u/", cuts=_CUTS
)
EXPORTS = (
    JsonRows("reddit", ("kind", "children", "subreddit", "author"), "", _JSON, rows=_listing),
    JsonRows("reddit", ("subreddit", "created_utc", "author", "body"), "", _JSON, rows=json_lines),
    JsonRows("reddit", ("subreddit", "created_utc", "author", "selftext"), "", _JSON, rows=json_lines),
    TableRows("reddit", ("permalink", "date", "subreddit", "gildings", "body"), _CSV),
    TableRows(
        "reddit",
        ("permalink", "threadid", "from", "to", "body"),
        replace(_CSV, text="body", account="from", thread="threadid", genre="", own=False),
    ),
    TableRows(
        "reddit",
        ("createdat", "username", "message", "channelurl"),
        RowFields(text="message", time="createdat", account="username", thread="channelname|channelurl", prefix="/u/"),
    ),
)
