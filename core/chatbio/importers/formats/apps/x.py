"""X, formerly Twitter: an account's archive, and the return to a warrant."""

import json
import re

from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.apps.fields import POST, LeftOutWhen, RowFields, Rows
from chatbio.importers.formats.apps.json_rows import JsonRows
from chatbio.importers.formats.apps.transcript import UntypedPart
from chatbio.importers.records import Reason
from chatbio.importers.source import Source

_CUTS = (
    UntypedPart("RT @", r"\ART @\w+:(?s:.*)", Reason.FORWARD),
    UntypedPart("@", r"\A(?:@\w{1,15} )+", Reason.MARKUP),  # X puts these before a reply
)
_POSTS = RowFields(
    text="tweet.full_text|full_text|text",
    time="tweet.created_at|created_at",
    id="tweet.id|id",
    genre=POST,
    own=True,
    markup="escaped",
    cuts=_CUTS,
)
ARCHIVE = (
    JsonRows(
        "x",
        ("dmConversation", "text"),
        "*.dmConversation.messages.*",
        RowFields(
            text="messageCreate.text|welcomeMessageCreate.text",
            time="messageCreate.createdAt",
            account="messageCreate.senderId",
            id="messageCreate.id",
            markup="escaped",
            left_out=(
                LeftOutWhen("welcomeMessageCreate", Reason.AUTOMATED),
                LeftOutWhen("reactionCreate", Reason.REACTION),
            ),
        ),
        conversation="conversationId",
    ),
    JsonRows("x", ("full_text",), "*", _POSTS, opening="window.YTD."),
)


def _pieces(source: Source) -> Rows:
    """Pieces of JSON between lines of stars, within a PGP signature."""
    text, decoder = unix_lines(_HALF_EMOJI.sub(r"\\ufffd", source.text())), json.JSONDecoder(strict=False)
    position, number, conversation = 0, 0, ""
    while found := _PIECE.search(text, position):
        source.progress.report(position / len(text))
        position, conversation = found.end(), found["conversation"] or conversation
        if found["conversation"]:
            continue
        try:
            piece, position = decoder.raw_decode(text, position)
        except ValueError:
            end = text.find("\n*", position)
            position = end if end > 0 else len(text)
            source.leave_out(text[found.end() : position], f"after message {number}")
            continue
        for item in piece if type(piece) is list else [piece]:
            match item:
                case {"dmConversation": {"messages": list(rows), "conversationId": conversation}}:
                    pass
                case _:
                    rows = [item]
            for row in rows:
                number += 1
                if type(row) is dict:
                    yield f"message {number}", conversation, row.get("messageCreate") or row.get("tweet") or row


_PIECE = re.compile(r"\n(?:\*.*Conversation ID #(?P<conversation>[\w-]+)|[ \t]*(?=[\[{]))")
_HALF_EMOJI = re.compile(r"\\u(?:[dD][89abAB]\w\w(?!\\u[dD][c-fC-F])|(?<!\\u[dD][89abAB]\w\w\\u)[dD][c-fC-F]\w\w)")
_SIGNED = "-----BEGIN PGP SIGNED MESSAGE-----"
_MESSAGES = RowFields(text="text", time="createdAt|created_at", account="senderId|sender_id", id="id", markup="escaped")
RETURN = tuple(
    JsonRows("x", signs, "", fields, rows=_pieces, opening=_SIGNED)
    for signs, fields in (
        (("senderId", "text"), _MESSAGES),
        (("sender_id", "text"), _MESSAGES),
        (("created_at", "full_text"), _POSTS),
        (("created_at", "text"), _POSTS),
    )
)
