"""Plain text, and what all documents share."""

import re

from chatbio.importers.formats import whatsapp_headers
from chatbio.importers.formats.mail.quoting import holds_mail_headers
from chatbio.importers.records import Record, Sender
from chatbio.importers.source import Source, unix_lines
from chatbio.importers.times import CLOCK, DATE

_SPOKEN = re.compile(rf"\W{{0,3}}(?:{DATE}|{CLOCK}).{{0,60}}?(?:[^\d\s]: |\t\S.*\t)")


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
    if sum(map(whatsapp_headers.is_message, opening)) > 1 or holds_mail_headers(opening):
        source.warn(
            "This document seems to hold a chat or e-mail, and so the words of several writers. "
            "Import the original export, or exclude what others wrote."
        )
