"""Plain text, and what all documents share."""

import re
from collections import Counter

from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats import whatsapp_headers
from chatbio.importers.formats.mail.quoting import holds_mail_headers
from chatbio.importers.records import Record, Sender
from chatbio.importers.source import Source
from chatbio.importers.times import CLOCK, DATE

_SPOKEN = re.compile(rf"\W{{0,3}}(?:{DATE}|(?:\w{{3}} \d\d?, )?{CLOCK}).{{0,60}}?(?:[^\d\s]: |\t\S.*\t)")
_STAMP = rf"{DATE}\D{{1,5}}{CLOCK}(?:\s?[AaPp][Mm])?"
# A name and a time on a line above each message, as Telegram and Discord copy a chat and DiscordChatExporter writes it.
_HEADED = re.compile(rf"\[{_STAMP}\] \S.{{0,40}}|.{{1,60}}(?:, \[{_STAMP}\]| — {_STAMP})\s*")
_STAMPED = re.compile(rf"\W{{0,3}}(?:{_STAMP}|{CLOCK}\t)")
_SPEAKER = re.compile(r"(?:[^\n\t]{1,30}\t)?([^\W\d][^:\t]{0,30})(?:: |\t)\S")


def read(source: Source) -> None:
    if not source.options.format and _is_chat([line for line in source.head.splitlines()[:100] if line.strip()]):
        raise source.refusal(
            "looks like a chat, in a layout that ChatBio does not know. Import the export as the app wrote it, or a "
            'table with a column for the sender. If one person wrote all of it, choose the format "text".'
        )
    add_document(source, source.text())


def add_document(source: Source, text: str) -> None:
    """Record a document whole. Its metadata are no evidence of who wrote it, so only its filing names a sender."""
    text = unix_lines(text).lstrip("\n").rstrip()
    sender = source.options.author or Sender(source.path.stem, stated=False)
    source.reading.records.append(Record(text, sender, None, "whole document"))
    opening = text[:20_000].split("\n")
    messages = sum(map(whatsapp_headers.is_message, opening)) > 1 or _is_stamped(opening)
    if messages or holds_mail_headers(opening) or _is_dialogue(opening):
        source.warn(
            "This document seems to hold a chat or e-mail, and so the words of several writers. "
            "Import the original export, or exclude what others wrote."
        )


def _is_chat(lines: list[str]) -> bool:
    spoken, headed = (
        sum(bool(_SPOKEN.match(line)) for line in lines),
        sum(bool(_HEADED.fullmatch(line)) for line in lines),
    )
    return spoken >= max(3, 0.6 * len(lines)) or headed >= max(3, 0.15 * len(lines))


def _is_stamped(lines: list[str]) -> bool:
    """Many lines bear a time. A diary's do so too, so this is no ground for refusing."""
    stamped = sum(bool(_STAMPED.match(line) or _HEADED.fullmatch(line)) for line in lines)
    return stamped >= max(3, 0.1 * len(lines))


def _is_dialogue(lines: list[str]) -> bool:
    """Most lines start with one of a few names. A play does so too, so this is no ground for refusing."""
    lines = [line for line in lines if line.strip()]
    turns = Counter(match[1] for line in lines if (match := _SPEAKER.match(line)))
    recurring = [count for count in turns.values() if count > 1]
    return len(recurring) > 1 and 2 * sum(recurring) >= len(lines)
