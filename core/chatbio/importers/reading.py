"""Recognising an exhibit's format, and reading it."""

import re
from dataclasses import replace
from datetime import MAXYEAR, MINYEAR
from zoneinfo import ZoneInfo

from chatbio.errors import InputError
from chatbio.importers import fit
from chatbio.importers.catalogue import BY_LINES, CONTAINERS, FORMATS, READERS, recognised
from chatbio.importers.formats import document_tables
from chatbio.importers.formats.apps import logs
from chatbio.importers.formats.grids import OLE_SIGNATURE
from chatbio.importers.phrases import phrases
from chatbio.importers.records import DOCUMENT, Exhibit, Reading, Reason
from chatbio.importers.senders import rename
from chatbio.importers.source import Source
from chatbio.progress import SILENT, Progress
from chatbio.text.plural import listed

_TRIED_WHOLE = 200_000  # bytes
_UNPACK = "is an archive of a kind that ChatBio does not open. Unpack it, and import the folder."
_REFUSED_SIGNATURES = {
    rb"!BDN": "is an Outlook data file. Export the messages as .eml, .msg or .mbox.",
    re.escape(OLE_SIGNATURE): "is an old or password-protected Office file. Save it as .docx or .xlsx, without one.",
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|.{4}ftyphei": (
        "is an image, and ChatBio does not read text from images. Retype the text, with the image as its exhibit."
    ),
    rb"SQLite format 3": "is a database. Export the messages from the app, or as a table.",
    rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|.{257}ustar": _UNPACK,
    rb"PK\x03\x04": "is a zip in no format that ChatBio knows. Import the files that it holds.",
}
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype html|html\b)", re.IGNORECASE)


def read(exhibit: Exhibit, progress: Progress = SILENT) -> Reading:
    """Account for every record of an exhibit. One that holds nobody's words is refused, with the reason."""
    source = Source(exhibit, progress)
    zone = _checked_options(source)
    if not source.data or source.data.isspace():
        raise source.refusal("is empty.")
    try:
        source = _read_chosen(source) if source.options.format or source.options.layout else _read_recognised(source)
    except UnicodeError as error:
        raise source.refusal(f"is not text in the encoding {source.encoding}. Choose another.") from error
    except RecursionError as error:
        raise source.refusal("is nested hundreds of levels deep, past the limit. Save it as plain text.") from error
    reading = source.reading
    _account(source)
    if exhibit.options.names:
        rename(reading.records, exhibit.options.names)
    if zone:
        _set_zone(reading, zone)
    progress.report(1)
    return reading


def _set_zone(reading: Reading, zone: ZoneInfo) -> None:
    for record in reading.records:
        if time := record.time:
            movable = time.tzinfo and MINYEAR < time.year < MAXYEAR
            record.time = time.astimezone(zone) if movable else time.replace(tzinfo=zone)


def _read_as(source: Source, name: str) -> Source:
    source.reading = Reading(format=name, genre=READERS[name].genre)
    READERS[name].read(source)
    return source


def _read_chosen(source: Source) -> Source:
    """The analyst's word stands, however poorly it explains the file."""
    name = source.options.format or "log"
    # A layout that is given for several files at once is not meant for their JSON, tables or mail.
    if not source.options.format and not _may_be_lines(source, recognised(source)):
        return _read_recognised(source)
    if name in BY_LINES and (container := recognised(source, CONTAINERS)):
        return _read_as(_text_of(_read_as(source, container)), name)
    _read_as(source, name)
    if source.reading.genre == DOCUMENT:
        _caution(source, _text_of(source))
    return source


def _read_recognised(source: Source) -> Source:
    name = recognised(source) or _plain_text(source)
    if name in BY_LINES and _may_be_lines(source, name):
        return _read_lines(source, name)
    _read_as(source, name)
    return _judged_document(source) if source.reading.genre == DOCUMENT else source


def _may_be_lines(source: Source, name: str) -> bool:
    """Some apps' formats have a zip or JSON besides."""
    plain = not source.archive and not source.head.lstrip().startswith("{")
    return name in CONTAINERS or (plain and name in ("", *BY_LINES))


def _read_lines(source: Source, name: str) -> Source:
    """A format that is known only by the look of its lines is first tried on the opening of a long file."""
    opening = source if len(source.data) < _TRIED_WHOLE else _as_source(source, source.head)
    tried = _read_as(opening, name).reading
    if not (doubt := fit.doubt(opening)):
        return source if opening is source else _read_as(source, name)
    if logs.recognise(opening) and len(_read_as(opening, "log").reading.kept) > len(tried.kept):
        return source if opening is source else _read_as(source, "log")
    raise _not_understood(source, f"{fit.CHAT_UNKNOWN}: as {FORMATS[name]}, {doubt}")


def _judged_document(source: Source) -> Source:
    document, text = source.reading.format, _text_of(source)
    if document != "text" and fit.is_chat_throughout(text):
        # A page has heads, buttons and previews of replies between its messages, which would pass for their words.
        if document in ("pdf", "html", "tei"):
            raise _not_understood(text, fit.CHAT_UNKNOWN)
        return _read_lines(text, recognised(text, BY_LINES))
    if document in ("docx", "odt"):
        document_tables.exclude_schedules(source)
        text = _text_of(source)
    if seeming := fit.seems_to_be(text.head):
        raise _not_understood(text, seeming)
    _caution(source, text)
    return source


def _text_of(document: Source) -> Source:
    text = _as_source(document, "\n".join(record.authored for record in document.reading.kept), document.progress)
    text.document = document.reading.format
    return text


def _as_source(source: Source, text: str, progress: Progress = SILENT) -> Source:
    exhibit = Exhibit(source.name, text.encode(errors="replace"), replace(source.options, encoding="utf-8"))
    return Source(exhibit, progress)


def _caution(source: Source, text: Source) -> None:
    if fit.may_hold_others_words(text.head):
        source.reading.layout = logs.layout_preview(text)
        source.warn(
            "This document seems to hold a chat or e-mail, and so the words of several writers. "
            "Import the original export, or exclude what others wrote."
        )


def _not_understood(text: Source, seeming: str) -> InputError:
    return logs.LayoutNeeded(
        f"{text.name} looks like {seeming}. Import the export as the app wrote it, or show which part of a line is "
        f'the sender. If one person wrote all of it, choose the format "{text.document}".',
        logs.layout_preview(text),
    )


def _checked_options(source: Source) -> ZoneInfo | None:
    options = source.options
    if options.format and options.format not in FORMATS:
        raise source.refusal(f'cannot be read as "{options.format}". The formats are: {", ".join(FORMATS)}.')
    try:
        b"text".decode(options.encoding or "utf-8", "replace")
    except (LookupError, ValueError) as error:
        raise source.refusal(f'cannot be read as "{options.encoding}": no encoding has that name.') from error
    try:
        return ZoneInfo(options.time_zone) if options.time_zone else None
    except (LookupError, ValueError, OSError) as error:
        raise source.refusal(
            f'cannot have the time zone "{options.time_zone}". Use a name like Europe/Rome.'
        ) from error


def _plain_text(source: Source) -> str:
    """What no importer knows is a document, unless counting it as one writer's words would be wrong."""
    for signature, cause in _REFUSED_SIGNATURES.items():
        if re.match(signature, source.data[:300], re.DOTALL):
            raise source.refusal(cause)
    if _MARKUP.match(source.head):
        raise source.refusal(
            "is HTML or XML of a kind that ChatBio does not read. Export a chat as JSON, or save a page as plain text."
        )
    if source.path.suffix.lower() == ".json":
        raise source.refusal("is not a chat export that ChatBio knows, or is damaged. Export it again.")
    return "text"


def _account(source: Source) -> None:
    reading = source.reading
    undecoded, not_understood, writing = [], [], set()
    for record in reading.records:
        if record.reason is Reason.NOT_UNDERSTOOD:
            not_understood.append(record.locator)
        elif record.reason is None and not record.text.strip() and not record.subject:
            record.reason = Reason.EMPTY
        elif record.reason is None:
            writing.add(record.sender)
            if "\ufffd" in record.text:
                undecoded.append(record.locator)
    if not writing:
        raise _nothing_kept(source)
    labels = {sender.label for sender in writing if sender}
    for label in sorted(label for label in labels if label.casefold() in phrases("chats", "nobody")):
        source.warn(f"Every deleted account is called “{label}”, so that sender may be several people.")
    if not_understood:
        source.warn(f"Not understood, and left out: {listed(not_understood)}.")
    if undecoded:
        source.warn(f"Characters that could not be decoded, now or earlier, appear as \ufffd in {listed(undecoded)}.")
    guessed = reading.encoding and not source.options.encoding and not reading.encoding.startswith("utf")
    if guessed and not source.data.isascii():
        source.warn(f"The encoding was taken to be {reading.encoding}. Choose another if accented letters look wrong.")


def _nothing_kept(source: Source) -> InputError:
    reading = source.reading
    if reading.genre == DOCUMENT:
        return source.refusal("holds no text.")
    if not reading.records:
        return source.refusal(f"was read as {FORMATS[reading.format]}, and holds no messages.")
    reasons = ", ".join(f"{reason}: {count:,}" for reason, count in reading.exclusions.most_common())
    first, causes = reading.records[0], " ".join(reading.warnings)
    only = f", such as {first.sender.label} at {first.locator}" if first.sender and not first.sender.stated else ""
    return source.refusal(
        f"holds no words that a sender typed. Every record was left out ({reasons}){only}. {causes}".strip()
    )
