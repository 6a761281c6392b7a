"""One e-mail in the Internet's own format."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect, HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import getaddresses, parsedate_to_datetime
from typing import cast

from chatbio.importers import limits
from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.mail.message import Mail, decode_body, mail_record
from chatbio.importers.records import Reason, Record
from chatbio.importers.source import Source
from chatbio.importers.times import set_times

_HEADERS = re.compile(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*){2,}")
# A line that is no header, above one that is: the parser would take the headers below it for the writer's words.
_STRAY_LINE = re.compile(rb"^(?![!-9;-~]+:|\s)(?=(?:.+\n){1,20}[A-Z][\w-]+:)", re.MULTILINE)
_BLANK_LINE = re.compile(rb"\n\r?\n|\Z")
# A mail saved as text has its date as the screen showed it, in which the standard parser would overlook "PM".
_SENT = re.compile(rb"^(?:date|sent):(.*)", re.IGNORECASE | re.MULTILINE)
_PERIOD = re.compile(rb"\b[ap]\.?m\b", re.IGNORECASE)
_EMLX_LENGTH = re.compile(rb"(\d{1,10}) *\n(?=[!-9;-~]+:)")  # Apple Mail's first line
_ARCHIVED_ADDRESS = re.compile(r"^(\S+) at (\S+\.\w+)(?= \(|$)")  # as a list's archive disguises it
_TOO_DEEP = f"A message is nested more than {limits.NESTED_MAIL_PARTS} parts deep, which is the limit."


class _AsWritten(Compat32):
    """Headers as plain strings, though they hold bytes that the standard forbids."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value.strip() if value.isascii() else decode_body(value.encode(errors="surrogateescape"), "").strip()


_AS_WRITTEN = _AsWritten()


def recognise(source: Source) -> bool:
    block = _HEADERS.match(mail_bytes(source, 64_000).lstrip())
    names = set(re.findall(rb"^([\w-]+):", block[0].lower(), re.MULTILINE)) if block else set()
    technical = names & {b"message-id", b"mime-version", b"received", b"content-type", b"return-path"}
    plausible = b"from" in names and b"@" in (block[0] if block else b"") and names & {b"date", b"subject"}
    saved_by_outlook = names >= {b"from", b"sent", b"to"}
    return bool(
        plausible
        or saved_by_outlook
        or (technical and len(names) > 2)
        or (names and source.path.suffix.lower() == ".eml")
    )


def read(source: Source) -> None:
    data = mail_bytes(source).lstrip()
    source.reading.records += mail_records(source, data, "message", alone=True)
    headers, own = _HEADERS.match(data[:64_000]), source.reading.records[:1]
    if headers and own and (sent := _SENT.search(headers[0])) and (own[0].time is None or _PERIOD.search(sent[1])):
        set_times(source, own, [sent[1].decode(errors="replace").strip()])


def mail_bytes(source: Source, limit: int | None = None) -> bytes:
    """The file as mail programs write it, even if an editor has given it a byte-order mark or other line ends."""
    data = source.data[:limit]
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = data.decode("utf-16", "replace").encode()
    if length := _EMLX_LENGTH.match(data):
        data = data[length.end() :][: int(length[1])]
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    return data.removeprefix(BOM_UTF8)


def mail_records(source: Source, data: bytes, place: str, alone: bool = False) -> Iterator[Record]:
    """The message, and then any attached to it, which stay excluded until the analyst restores them."""
    end = next(_BLANK_LINE.finditer(data)).start()
    try:
        message = message_from_bytes(_STRAY_LINE.sub(b" ", data[:end]) + data[end:], policy=_AS_WRITTEN)
    except RecursionError:
        source.warn(_TOO_DEEP)
        return iter([Record("", None, None, place, reason=Reason.NOT_UNDERSTOOD)])
    return _records(source, message, place, 0, alone)


def _records(source: Source, message: Message, place: str, depth: int, alone: bool = False) -> Iterator[Record]:
    mail = _envelope(message)
    locator = mail.message_id or place
    attached: list[Message] = []
    if not _collect(source, mail, message, attached, depth):
        yield Record("", None, mail.time, locator, reason=Reason.NOT_UNDERSTOOD)
        return
    yield mail_record(source, mail, locator, alone)
    for number, inner in enumerate(attached, 1):
        for record in _records(source, inner, f"{locator}, attachment {number}", depth + 1):
            record.reason = record.reason or Reason.FORWARD
            yield record


def _envelope(headers: Message) -> Mail:
    name, address = _mailbox(headers.get("from", ""))
    mail = Mail(address, name, None, _words(headers.get("subject", "")), headers.get("message-id", "").strip())
    original = headers.get("x-original-from") or headers.get("x-original-sender") or headers.get("reply-to", "")
    _, mail.original_address = _mailbox(original)
    mail.addressees = addressees(headers.get("to", ""))
    mail.answers = bool(headers.get("in-reply-to") or headers.get("references"))
    with suppress(ValueError, OverflowError):
        time = parsedate_to_datetime(headers.get("date", ""))
        mail.time = time.replace(tzinfo=time.tzinfo or UTC)  # "-0000" is UTC too
    mail.automatic = (
        not headers.get("auto-submitted", "no").strip().lower().startswith("no")
        or any(header in headers for header in ("x-autoreply", "x-autorespond"))
        or headers.get("precedence", "").strip().lower() == "auto_reply"
        or headers.get_content_type() == "multipart/report"
    )
    return mail


def addressees(header: str) -> tuple[str, ...]:
    """The addresses in a To header or, as Outlook shows one, the names."""
    found = re.findall(r"[^\s<>,;:\"'()\[\]]{1,64}@[\w.-]+\w", header[:2_000].lower())
    names = () if header.rstrip().endswith(":;") else (_words(name).strip(" '\"") for name in header[:2_000].split(";"))
    return tuple(filter(None, dict.fromkeys(found or names)))


def _mailbox(header: str) -> tuple[str, str]:
    """The name and the address, either of which may be missing."""
    written = _ARCHIVED_ADDRESS.sub(r"\1@\2", header[:1_000].strip())
    if bracketed := re.search(r"(?:<|\[mailto:)\s*([^<>\s]+@[^<>\s]+)\s*[>\]]$", written):
        name, address = written[: bracketed.start()], bracketed[1]
    else:
        name, address = next(iter(getaddresses([written])), ("", ""))
    if "@" not in address:
        name, address = written, ""
    return _words(name).strip(' "'), address


def _words(header: str) -> str:
    header = " ".join(header[:2_000].split())
    try:
        pieces = decode_header(header)
    except HeaderParseError:
        return header
    return "".join(piece if isinstance(piece, str) else decode_body(piece, charset or "") for piece, charset in pieces)


def _collect(source: Source, mail: Mail, part: Message, attached: list[Message], depth: int) -> bool:
    """Add a part's text to the mail. False if it is encrypted, or too damaged or too deeply nested to read."""
    kind = part.get_content_type()
    if depth > limits.NESTED_MAIL_PARTS:
        source.warn(_TOO_DEEP)
        return False
    if kind in ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"):
        source.warn("Encrypted messages cannot be read. Export them again once they are decrypted.")
        return False
    inner = cast(list[Message], part.get_payload()) if part.is_multipart() else []
    if kind.startswith("multipart/"):
        if not inner or any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in part.defects):
            source.warn("A message is cut off, so its end may be missing.")
        read = [_collect(source, mail, each, attached, depth + 1) for each in inner]
        return bool(read) and all(read)
    if kind == "message/rfc822":
        attached += inner
    elif kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
        _add_text(mail, part)
    return True


def _add_text(mail: Mail, part: Message) -> None:
    text = decode_body(cast(bytes, part.get_payload(decode=True)), part.get_content_charset() or "")
    if part.get_content_type() == "text/html":
        mail.html += text
    elif not (mail.plain and part.get_filename()):
        flowed, delete_space = (str(part.get_param(name)).lower() for name in ("format", "delsp"))
        text = _unflow(text, delete_space == "yes") if flowed == "flowed" else text
        mail.plain = f"{mail.plain.rstrip()}\n{text.lstrip()}" if mail.plain else text


def _unflow(text: str, delete_space: bool) -> str:
    """Join the lines that the mail program wrapped (RFC 3676)."""
    lines: list[list[str]] = []
    open_depth = None  # of the line before, if that ended in a soft break
    for line in unix_lines(text).split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        signature = words.rstrip() == "--"
        soft = words.endswith(" ") and not signature
        if depth != open_depth or signature:
            lines.append([">" * depth + " " if depth else ""])
        lines[-1].append(words[:-1] if soft and delete_space else words)
        open_depth = depth if soft else None
    return "\n".join(map("".join, lines))
