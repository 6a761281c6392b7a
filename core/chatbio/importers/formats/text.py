"""Plain text, and what all documents share."""

import re
from collections import Counter

from chatbio.importers.formats import whatsapp_headers
from chatbio.importers.formats.mail.quoting import holds_mail_headers
from chatbio.importers.records import Record, Sender
from chatbio.importers.source import Source, unix_lines
from chatbio.importers.times import CLOCK, DATE

_SPOKEN = re.compile(rf"\W{{0,3}}(?:{DATE}|{CLOCK}).{{0,60}}?(?:[^\d\s]: |\t\S.*\t)")
_SPEAKER = re.compile(r"(?:[^\n\t]{1,30}\t)?([^\W\d][^:\t]{0,30})(?:: |\t)\S")


def read(source: Source) -> None:
    lines = [line for line in source.head.splitlines()[:100] if line.strip()]
    if not source.options.format and sum(bool(_SPOKEN.match(line)) for line in lines) >= max(3, 0.6 * len(lines)):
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
    if sum(map(whatsapp_headers.is_message, opening)) > 1 or holds_mail_headers(opening) or _is_dialogue(opening):
        source.warn(
            "This document seems to hold a chat or e-mail, and so the words of several writers. "
            "Import the original export, or exclude what others wrote."
        )


def _is_dialogue(lines: list[str]) -> bool:
    """Most lines start with one of a few names. A play does so too, so this is no ground for refusing."""
    lines = [line for line in lines if line.strip()]
    turns = Counter(match[1] for line in lines if (match := _SPEAKER.match(line)))
    recurring = [count for count in turns.values() if count > 1]
    return len(recurring) > 1 and 2 * sum(recurring) >= len(lines)
