"""The apps and providers that export messages as JSON or as a table."""

import re

from chatbio.importers.formats.apps.fields import LeftOutWhen, RowFields
from chatbio.importers.formats.apps.json_rows import JsonRows, NameList, json_lines
from chatbio.importers.formats.apps.table_rows import TableRows
from chatbio.importers.formats.apps.transcript import CODE_BLOCKS, QUOTED_LINES, UntypedPart
from chatbio.importers.records import Reason


def _teams(capitals: bool) -> JsonRows:
    """The Graph API's keys open with a small letter, and those of the tools built on .NET with a capital."""

    def spelt(path: str) -> str:
        return re.sub(r"\b[a-z]", lambda letter: letter[0].upper(), path) if capitals else path

    fields = RowFields(
        text=spelt("body.content"),
        time=spelt("createdDateTime"),
        sender=spelt("from.user.displayName"),
        account=spelt("from.user.id"),
        thread=spelt("chatId|channelIdentity.channelId"),
        id=spelt("id"),
        markup="html",
        kind=spelt("body.contentType"),
        left_out=(
            LeftOutWhen(spelt("from.application"), Reason.AUTOMATED),
            LeftOutWhen(spelt("messageType"), Reason.NOTICE, unless=("message", "Message")),
            LeftOutWhen(spelt("deletedDateTime"), Reason.DELETED),
        ),
    )
    signs = tuple(map(spelt, ("createdDateTime", "body", "content", "from")))
    return JsonRows("teams", signs, "?value|messages.*", fields, replies=spelt("replies"))


TEAMS = (_teams(capitals=False), _teams(capitals=True))

RSMF_MANIFEST = JsonRows(
    "rsmf",
    ("participants", "display", "conversations"),
    "events.*",
    RowFields(
        text="body",
        time="timestamp",
        account="participant",
        thread="conversation",
        left_out=(LeftOutWhen("type", Reason.NOTICE, unless=("message",)),),
        recovered="deleted",
    ),
    # Its numbers count from 1 in every file, so they are no account by themselves.
    people=NameList("participants.*", "id", "display|email|account_id", "email|account_id|display+id"),
    titles=NameList("conversations.*", "id", "display", "id"),
)

_SNAP = (LeftOutWhen("Media Type", Reason.PLACEHOLDER, unless=("TEXT",)),)
SNAPCHAT = (
    JsonRows(
        "snapchat",
        ("Media Type", "Created", "Content"),
        "*.*",
        RowFields(text="Content", time="Created", account="From", thread="Conversation Title", left_out=_SNAP),
        conversation="*",
    ),
    JsonRows(
        "snapchat",
        ("Media Type", "Created", "Text"),
        "*.*",
        RowFields(text="Text", time="Created", account="From", thread="To|From", own=True, left_out=_SNAP),
    ),
)
SNAPCHAT_RETURN = (
    TableRows(
        "snapchat",
        ("messagetype", "senderusername", "text", "timestamp"),
        RowFields(
            text="text",
            time="timestamp",
            account="senderusername|senderuserid",
            thread="conversationtitle|conversationid",
            id="messageid",
        ),
    ),
    TableRows(
        "snapchat", ("from", "to", "body", "href", "mediaid"), RowFields(text="body", time="timestamp", account="from")
    ),
)

SKYPE = JsonRows(
    "skype",
    ("conversations", "MessageList"),
    "conversations.*.MessageList.*",
    RowFields(
        text="content",
        time="originalarrivaltime",
        sender="displayName",
        account="from",
        prefix="8:",
        markup="html",
        left_out=(
            LeftOutWhen("from", Reason.AUTOMATED, opens=("28:",)),
            LeftOutWhen("messagetype", Reason.PLACEHOLDER, opens=("RichText/",)),
            LeftOutWhen("messagetype", Reason.NOTICE, unless=("RichText", "Text")),
            LeftOutWhen("properties.forwardMetadata", Reason.FORWARD),
        ),
    ),
    conversation="displayName|id",
)

GOOGLE_CHAT = (
    JsonRows(
        "google",
        ("messages", "creator", "user_type"),
        "messages.*",
        RowFields(
            text="text",
            time="created_date|updated_date",
            sender="creator.name",
            account="creator.email",
            left_out=(
                LeftOutWhen("creator.user_type", Reason.AUTOMATED, opens=("Bot",)),
                LeftOutWhen("message_state", Reason.DELETED, opens=("DELETED",)),
            ),
        ),
    ),
    JsonRows(
        "google",
        ("conversations", "participant_data", "gaia_id"),
        "conversations.*.events.*",
        RowFields(
            text="chat_message.message_content.segment.*.text",
            time="timestamp",
            account="sender_id.gaia_id",
            thread="conversation_id.id",
        ),
        people=NameList(
            "conversations.*.conversation.conversation.participant_data.*", "id.gaia_id", "fallback_name", "id.gaia_id"
        ),
    ),
)

SIGNAL_JSON = JsonRows(
    "signal",
    ("date", "sender", "body", "quote", "sticker", "reactions"),
    "",
    RowFields(text="body", time="date", sender="sender", zone="", suffix="  "),
    rows=json_lines,
)

KAKAOTALK_MAC = TableRows(
    "kakao",
    ("date", "user", "message"),
    RowFields(text="message", time="date", sender="user", zone=""),
    named="KakaoTalk",
)

DISCORD_RETURN = TableRows(
    "discord",
    ("authorid", "username", "timestamp", "contents"),
    RowFields(
        text="contents",
        time="timestamp",
        sender="username",
        account="authorid",
        thread="channelid",
        id="id|messageid",
        cuts=(
            UntypedPart(">>> ", r"^>>> (?s:.*)", Reason.QUOTE),
            UntypedPart("<@", r"<@[!&]?\d+>", Reason.MARKUP),
            QUOTED_LINES,
            CODE_BLOCKS,
        ),
    ),
)
