"""From the parts of one e-mail, whatever its container, to a record."""

import re
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from chatbio.importers.decoding import join_surrogates, unix_lines
from chatbio.importers.formats.mail.html import html_text
from chatbio.importers.formats.mail.quoting import unauthored
from chatbio.importers.formats.mail.subjects import is_forward, set_subject, thread_of
from chatbio.importers.phrases import pattern
from chatbio.importers.records import Reason, Record, Sender, Span
from chatbio.importers.source import Source
from chatbio.importers.spans import exclude
from chatbio.text.encodings import detect_encoding

_ROBOT = re.compile(r"(?:[^@]*[._-])?(?:mailer-daemon|postmaster|no[_-]?reply|do[_-]?not[_-]?reply)[@+.-]")
_VIA_A_LIST = re.compile(r"'?(.+?)'? \(?via \S.*")
# Mail clients use these names for the larger character sets that they really write.
_SUPERSETS = {
    **dict.fromkeys(("iso-8859-1", "latin1", "latin-1"), "cp1252"),
    "iso-8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "ks_c_5601-1987": "cp949",
    "shift_jis": "cp932",
    "iso-8859-8-i": "iso-8859-8",
    "windows-874": "cp874",
}
_REACTION_WITHIN = 200  # characters
_WRAP_COLUMNS = range(60, 80)


@dataclass
class Mail:
    address: str
    name: str
    time: datetime | None
    subject: str
    message_id: str
    plain: str = ""
    html: str = ""
    automatic: bool = False
    original_address: str = ""  # where a list has put its own address in the sender's place
    addressees: tuple[str, ...] = ()
    answers: bool = False  # it names a mail that it answers


def decode_body(data: bytes, charset: str) -> str:
    declared = "" if charset in ("us-ascii", "ascii") else _SUPERSETS.get(charset, charset)
    try:
        return join_surrogates(data.decode(declared or detect_encoding(data) or "ascii", "replace"))
    except (LookupError, ValueError):  # no such character set
        return decode_body(data, "")


def mail_record(source: Source, mail: Mail, locator: str, alone: bool = False) -> Record:
    """A mail that is `alone` in its file and names no sender is like a document: the analyst says whose it is."""
    name, address = _writer(mail)
    sender = _sender(source, name, address, alone)
    if "@" in address and name and "@" not in name:
        source.reading.aliases.append((address, name))
    subject = " ".join(mail.subject.split())

    def reading(text: str, marked: list[Span]) -> Record:
        record = Record(text, sender, mail.time, locator, thread_of(subject), message_id=mail.message_id)
        return exclude(record, [*marked, *unauthored(text, marked, name, is_forward(subject))])

    record = reading(unix_lines(mail.plain).lstrip("\n").rstrip(), [])
    wrapped = _is_wrapped(record.authored)
    if mail.html and (wrapped or not record.text or _marks_more(mail.html)):
        # The HTML has no hard wraps, and marks signatures that the plain text leaves unmarked.
        rich = reading(*html_text(mail.html))
        if not record.text or (rich.reason is None and _letters(record.authored).startswith(_letters(rich.authored))):
            record, wrapped = rich, False
    record.reason = _reason(mail, record, name, subject)
    record.flag = "wrapped by the mail program" if wrapped else ""
    record.addressee = ", ".join(mail.addressees)
    set_subject(record, subject, mail.answers)
    return record


def _sender(source: Source, name: str, address: str, alone: bool) -> Sender | None:
    if "@" in address:
        return Sender(address, f"mailto:{address}")
    if name:
        return Sender(name)
    if not alone:
        return None
    sender = source.options.author or Sender(source.path.stem, stated=False)
    if not sender.stated:
        source.warn("The message names no sender. Who wrote it? Until you say, its file's name stands in.")
    return sender


def _reason(mail: Mail, record: Record, name: str, subject: str) -> Reason | None:
    if mail.automatic or _ROBOT.match(mail.address.lower()) or pattern("mail", "auto_reply").match(subject):
        return Reason.AUTOMATED
    opening = record.text[:_REACTION_WITHIN]
    if name and name in opening and pattern("mail", "reaction").search(opening):
        return Reason.REACTION
    return Reason.NOT_UNDERSTOOD if record.sender is None else record.reason


def _writer(mail: Mail) -> tuple[str, str]:
    """Name and address. All who write as "Ann via Plots" share the list's address, which must not make them one."""
    address, original = mail.address.lower(), mail.original_address.lower()
    if via := _VIA_A_LIST.fullmatch(mail.name):
        return via[1], original if original != address else ""
    return mail.name, address


def _marks_more(html: str) -> bool:
    return "signature" in html or "Signature" in html or "<blockquote" in html


def _letters(text: str) -> str:
    return re.sub(r"<[^<>\s]{1,2000}>|\W|_", "", text)


def _is_wrapped(text: str) -> bool:
    lines = text.split("\n")
    broken = (len(line) in _WRAP_COLUMNS and below[:1].islower() for line, below in pairwise(lines))
    return max(map(len, lines)) < _WRAP_COLUMNS.stop and any(broken)
