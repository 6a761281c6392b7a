"""Telling what a sender typed from what WhatsApp wrote in their name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from chatbio.importers.formats.whatsapp_headers import is_message
from chatbio.importers.phrases import DIRECTION_MARKS, lists, pattern, phrases
from chatbio.importers.records import Reason, Record, Span
from chatbio.importers.spans import exclude
from chatbio.importers.times import CLOCK

LRM = "\u200e"
_TRIM = DIRECTION_MARKS + " .。।"
_NAME_AFTER_HEADER = re.compile(r"[\]:–-]\s[^:\n]{1,60}:\s")
_CLOCKED_LINE = re.compile(rf"\n(?=(.{{0,40}}{CLOCK}.*))")
_BRACKETED = rf"[{DIRECTION_MARKS}]*<[{DIRECTION_MARKS}]*(?P<words>[^\W\d_][^<>\n]{{1,200}})>[{DIRECTION_MARKS}]*"
_BRACKETED_START = re.compile(rf"{_BRACKETED} *(?P<alone>\n|\Z)?")
_BRACKETED_END = re.compile(rf"{_BRACKETED} *\Z")
_ATTACHMENT = re.compile(
    r"(?P<mark>[\u200e\u200f]*)(?P<name>[^\n]{1,250})\.\w{1,5} \((?P<words>[^()\n]{2,40})\) *(?:\n|\Z)"
)
_MEDIA_NAME = re.compile(r"[A-Z]{3}-\d{8}-WA\d+")
_DOCUMENT_NAME = re.compile(
    r"[^\n]{1,250}(?: • \W?\d+\s\w+|\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|txt|rtf|csv|zip|vcf|jpe?g|png|mp[34]))\W*", re.I
)
_LOCATION = re.compile(
    r"(?:[^\n]{1,80}\n){0,2}[^\n:]{1,80}: ?https?://(?:maps\.google\.com/\?q=-?[\d.]+,-?[\d.]+|foursquare\.com/v/\w+)\s*"
)
_POLL = re.compile(r"[^\n:a-z]{2,20}:\s*\n.+(?:\n[^\n:a-z]{2,20}: .{0,200}\([^()\n]{1,30}\) *)+\s*")
_EVENT = re.compile(r"[^\n:a-z]{2,20}: .*\n[^\n:]{2,40}: \d{13}$", re.MULTILINE)  # its start, in milliseconds
_EDIT_MARK_WITHIN = 220  # characters of the end
_TIMES_TO_LEARN = 3  # a wording that only one sender has
_MENTION = re.compile("\u200e?@\u2068[^\u2069\n]{1,80}\u2069")


def stock_reason(body: str) -> Reason | None:
    """Why a whole body is WhatsApp's own, where no layout or direction mark is left to show it."""
    if (bracketed := _BRACKETED_END.match(body)) and pattern("whatsapp", "omitted").search(bracketed["words"]):
        return Reason.PLACEHOLDER
    return _stock_bodies().get(body.strip(_TRIM))


@cache
def _stock_bodies() -> dict[str, Reason]:
    return {
        phrase: reason
        for reason in (Reason.DELETED, Reason.NOTICE, Reason.PLACEHOLDER)
        for language in lists("whatsapp", reason.value)
        for phrase in language
    }


class Bodies:
    """Classifies the bodies of one export. Wordings that no table holds are learnt from their repetition."""

    def __init__(self, android: bool, marked: bool) -> None:
        self._android = android
        self._unmarked_ios = not android and not marked  # another tool has stripped the direction marks
        self._fixed = _stock_bodies() | ({"null": Reason.PLACEHOLDER} if android else {})
        self._deleted_by = tuple(phrase for language in lists("whatsapp", "deleted_by") for phrase in language)
        self._learnt: set[str] = set()
        self._doubtful: dict[str, list[Record]] = defaultdict(list)

    def classify(self, record: Record, media: bool = False) -> None:
        """`media` says that iOS has marked the record's line as one with an attachment."""
        text = record.text
        reason = self._fixed.get(text.strip(_TRIM))
        if reason and (self._android or self._unmarked_ios or text[0] in DIRECTION_MARKS):
            record.reason = reason
        elif text.startswith(self._deleted_by):
            record.reason = Reason.DELETED
        elif self._unmarked_ios and _is_unmarked_notice(record):
            record.reason = Reason.NOTICE
        elif (self._unmarked_ios or _has_signs(text)) and (spans := list(self._spans(record, media))):
            exclude(record, spans)

    def learn(self) -> None:
        """Once all is read, treat the bracketed wordings that keep coming back as the app's."""
        doubtful, self._doubtful = self._doubtful, defaultdict(list)
        for words, records in doubtful.items():
            phrase = " " in words or not words.isascii()
            if words in self._learnt or (
                phrase and (len(records) >= _TIMES_TO_LEARN or len({r.sender for r in records}) > 1)
            ):
                self._learnt.add(words)
                for record in records:
                    self.classify(record)

    def _spans(self, record: Record, media: bool) -> Iterator[Span]:
        text, end = record.text, len(record.text)
        if not self._android and text.startswith(LRM) and not text.startswith("@", 1):
            yield Span(0, end, Reason.PLACEHOLDER if media else Reason.NOTICE)
            return
        if _is_place_poll_or_event(text):
            yield Span(0, end, Reason.PLACEHOLDER)
            return
        opening = 0
        while length := self._opening_placeholder(text[opening:], record):  # an album has a line for each picture
            opening += length
        if opening:
            yield Span(0, opening, Reason.PLACEHOLDER)
        suffix = _BRACKETED_END.search(text, max(opening, end - _EDIT_MARK_WITHIN)) if ">" in text else None
        if suffix and suffix.start() and self._is_edit_mark(suffix, record):
            yield Span(suffix.start(), end, Reason.NOTICE)
            text = text[: suffix.start()].rstrip()
        if not self._android and (marker := self._closing_placeholder(text, media)) is not None:
            yield Span(0 if _DOCUMENT_NAME.fullmatch(text, 0, marker) else marker, len(text), Reason.PLACEHOLDER)
        if "@" in text:
            yield from (Span(*mention.span(), Reason.MARKUP) for mention in _MENTION.finditer(text))
        if (pasted := _pasted_from(text)) is not None:  # where pasted messages end cannot be told
            yield Span(pasted, end, Reason.QUOTE)

    def _opening_placeholder(self, text: str, record: Record) -> int:
        """The length of the line with which Android stands in for media, above any caption."""
        if match := _BRACKETED_START.match(text):
            words = match["words"]
            if pattern("whatsapp", "omitted").search(words):
                return match.end()
            worded = not words[0].islower() and (" " in words or not words.isascii())
            return match.end() if match["alone"] is not None and self._is_apps(words, worded, record) else 0
        if " (" in text and (match := _ATTACHMENT.match(text)):
            words = match["words"]
            sure = bool(match["mark"] or _MEDIA_NAME.fullmatch(match["name"]))
            if sure or words in self._learnt or words.casefold() in phrases("whatsapp", "attached"):
                self._learnt.add(words)
                repeats_name = text[match.end() :].strip(_TRIM) in (
                    match["name"],
                    match[0].rpartition(" (")[0].strip(_TRIM),
                )
                return len(text) if repeats_name else match.end()
        return 0

    def _closing_placeholder(self, text: str, media: bool) -> int | None:
        """Where the words start with which iOS stands in for media, after any caption."""
        placeholders = phrases("whatsapp", "placeholder")
        if match := _BRACKETED_END.search(text, max(0, len(text) - 220)):
            named = re.search(r": .+\.\w{1,5}$", match["words"]) or pattern("whatsapp", "omitted").search(
                match["words"]
            )
            return match.start() if media or named or match[0].startswith(LRM) else None
        if LRM in text:
            marker = text.rindex(LRM)
            return marker if media or text[marker:].strip(_TRIM).casefold() in placeholders else None
        before, *last_words = text.rsplit(" ", 2)
        if self._unmarked_ios and " ".join(last_words).casefold() in placeholders and _DOCUMENT_NAME.fullmatch(before):
            return len(before)
        return None

    def _is_edit_mark(self, suffix: re.Match[str], record: Record) -> bool:
        words = suffix["words"]
        if re.search("[:@/]", words):
            return False
        sure = suffix[0].startswith(LRM) or bool(pattern("whatsapp", "edited").search(words))
        return self._is_apps(words, sure, record)

    def _is_apps(self, words: str, sure: bool, record: Record) -> bool:
        if not sure and words not in self._learnt:
            self._doubtful[words].append(record)
        return sure or words in self._learnt


def _has_signs(text: str) -> bool:
    """Whether anything in a body could be the app's. Most have nothing, and this is far quicker than a pattern."""
    return (
        LRM in text
        or "\u2068" in text
        or ("<" in text and ">" in text)
        or (":" in text and ("://" in text or "\n" in text or _NAME_AFTER_HEADER.search(text) is not None))
        or ("." in text and " (" in text)
    )


def _is_unmarked_notice(record: Record) -> bool:
    text = record.text
    if record.sender and text.startswith(record.sender.label + " "):
        return bool(pattern("whatsapp", "own_doings").match(text, len(record.sender.label) + 1))
    typed = text[:1].islower() or text.startswith("I ")
    return not typed and bool(pattern("whatsapp", "unmarked_notice").fullmatch(text.strip(_TRIM)))


def _is_place_poll_or_event(text: str) -> bool:
    return bool(("://" in text and _LOCATION.fullmatch(text)) or _POLL.fullmatch(text) or _EVENT.match(text))


def _pasted_from(text: str) -> int | None:
    """Where the lines of another chat begin."""
    if is_message(text):
        return 0
    return next((line.end() for line in _CLOCKED_LINE.finditer(text) if is_message(line[1])), None)
