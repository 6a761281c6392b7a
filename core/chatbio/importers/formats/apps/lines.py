"""The reader of dated lines: a header opens each message, which runs on to the next header."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.apps.transcript import Transcript, UntypedPart, worded, wording
from chatbio.importers.formats.mentions import exclude_mentions_of_senders
from chatbio.importers.formats.tapbacks import mark_reactions
from chatbio.importers.phrases import phrases
from chatbio.importers.records import Reason, Record
from chatbio.importers.source import Source
from chatbio.importers.times import DATE

GAP = r"[^\S\n]"
END = rf"{GAP}*(?=\n|\Z)"
_Entry = tuple[re.Match[str] | None, int, int]
_BLANK_LINE = "\n\n"
_OPENING = 5_000  # characters, within which the first message is
_TITLE_LINES = 10
_REIWA = re.compile(r"^R(\d\d?)(?=/)")  # a year of the Japanese calendar
_SHOWN_EVERY = 2_000
_NAMED_GROUP = re.compile(r"\(\?P<\w+>")
_CLOCK = (
    rf"(?:[오上下午晚早凌中]\w{GAP}?)?\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?"
    rf"(?:{GAP}?[AaPp]\.?{GAP}?[Mm]\b\.?)?(?:Z\b|{GAP}?(?:UTC|GMT)\b(?:[+-]\d\d?(?::?\d\d)?)?| ?[+-]\d\d:?00(?!\d))?"
)
_AT = rf"(?:T|[.일日]?,?{GAP}+(?:(?:at|um|à|às|-){GAP})?)"
_YEARLESS = r"\d\d?/\d\d?|[^\W\d_]{3,9}\.? \d\d?|\d\d?\.? [^\W\d_]{3,9}\.?"


@cache
def expand(pattern: str) -> str:
    """A pattern in which <<STAMP>> is a time of day, with or without its date, and <<DAY>> a line that names a day."""
    weekday = rf"(?=\D)(?i:{wording('weekday')})\.?"
    stamp = (
        rf"(?>(?:{weekday},? )??(?P<date>{DATE}){_AT}(?:{_CLOCK}|\d\d?[.h]\d\d(?:\.\d\d)?)"
        rf"|(?P<vague>(?:{weekday}|{_YEARLESS}){_AT})??{_CLOCK}(?P<after>,? {DATE})?)"
    )
    day = (
        rf"[-–—=*\[ ]*(?:{weekday},? )?(?:{DATE})[.日일]?(?:,? ?[(（][^\W\d]{{1,9}}\.?[)）]|,? ?{weekday})?[-–—=*\] ]*"
    )
    return worded(pattern).replace("<<STAMP>>", stamp).replace("<<DAY>>", day)


@dataclass(frozen=True)
class LineLog:
    """Patterns are matched at the start of a line; see `expand` and `worded`."""

    service: str
    header: str  # with the groups "time" and "sender"; the text starts where it ends
    sign: str = ""  # found early in every such file
    aside: str = "(?!)"  # opens what is no message, and no part of the one above
    aside_reason: Reason = Reason.NOTICE
    day_line: str = ""  # names the day of the messages below it
    tidy: Callable[[str], str] = str  # undoes what the export did to every text
    cuts: tuple[UntypedPart, ...] = ()
    tapbacks: bool = False  # reactions may arrive as texts
    caution: str = ""
    typed: frozenset[str] = frozenset()  # senders of lines that only look like headers

    def recognise(self, source: Source) -> bool:
        if ":" not in source.head[:_OPENING]:  # no time
            return False
        head = searchable(source.head)
        return bool(re.search(self.sign, head) and (first := self.headers().search(head)) and first.start() < _OPENING)

    def headers(self) -> re.Pattern[str]:
        return re.compile("\n" + expand(self.header))

    def asides(self) -> re.Pattern[str]:
        aside, day = (_NAMED_GROUP.sub("(?:", expand(pattern)) for pattern in (self.aside, self.day_line))
        # A date that was typed on a line of its own is bare, or has no message right below it.
        set_apart = r"(?:(?<=\n\n)|(?<=\A\n)|(?=.*(?:[^\W\d_]|--)))"
        day_line = rf"{set_apart}(?P<day>{day})(?=\s*\Z|\n+(?:{aside}|{day}(?:\n|\Z)))"
        return re.compile(rf"\n(?:{day_line}|{aside})" if self.day_line else rf"\n(?:{aside}|(?P<day>(?!)))")

    def read(self, source: Source) -> None:
        transcript = Transcript(source, self.service, self.cuts)
        written = "\n" + unix_lines(source.text())
        text, headers, asides = searchable(written[1:]), self.headers(), self.asides()
        sender_of = cache(
            lambda name: transcript.owner if name.casefold() in phrases("apps", "owner") else transcript.sender(name)
        )
        line, day, undated = 1, "", False
        for header, start, end in self._entries(source, headers, text):
            above = header.start() if header else 0
            aside = asides.search(text, start, end) if text.find("\n", start, end) >= 0 else None
            body = _trimmed(written[start : aside.start() if aside else end])
            if header:
                stamp = _stamp(header, day)
                undated = undated or not stamp
                sender = sender_of(header["sender"] or "")
                transcript.add(Record(self.tidy(body), sender, None, f"line {line}", transcript.thread), stamp)
            elif body.strip():
                reason = self.aside_reason if body.count("\n") < _TITLE_LINES else Reason.NOT_UNDERSTOOD
                transcript.add(Record(body, None, None, "line 1", reason=reason), "")
            if aside:
                first = line + text.count("\n", above, aside.start())
                day = self._add_asides(transcript, list(asides.finditer(text, aside.start(), end)), first) or day
            line += text.count("\n", above, end)
        records = transcript.finish()
        exclude_mentions_of_senders(records)
        if self.tapbacks:
            mark_reactions(records)
        if undated:
            source.warn("Messages without a full date, such as a year, are left without a time.")
        if self.caution:
            source.warn(self.caution)

    def _add_asides(self, transcript: Transcript, asides: list[re.Match[str]], line: int) -> str:
        """Record what stands between two messages, and give the last day that it names."""
        day = ""
        for aside, end in zip(asides, [*(later.start() for later in asides[1:]), asides[0].endpos], strict=True):
            day = aside["day"] or day
            reason = Reason.NOTICE if aside["day"] else self.aside_reason
            words = aside.string[aside.start() : end]
            locator = f"line {line + words.startswith(_BLANK_LINE)}"
            transcript.add(Record(words.strip(), None, None, locator, reason=reason), "")
            line += words.count("\n")
        day = _REIWA.sub(lambda year: str(2018 + int(year[1])), day)
        return date[0] if (date := re.search(DATE, day)) else ""

    def _entries(self, source: Source, headers: re.Pattern[str], text: str) -> Iterator[_Entry]:
        """Each header with the extent of what follows it. The first is None, with all above the first header."""
        previous, start = None, 0
        for count, header in enumerate(headers.finditer(text)):
            if not (self.typed and header["sender"] in self.typed):
                yield previous, start, header.start()
                previous, start = header, header.end()
            if not count % _SHOWN_EVERY:
                source.progress.report(start / len(text))
        yield previous, start, len(text)


def searchable(text: str) -> str:
    """Headers are found by the line end before them. One that was copied from a screen may have no-break spaces."""
    return "\n" + unix_lines(text).replace("\xa0", " ")


def _trimmed(body: str) -> str:
    """Without the empty lines above and below it."""
    body = body.strip("\n")
    if body[-1:].isspace() and (last := body.find("\n", len(body.rstrip()))) >= 0:
        return body[:last]
    return body


def _stamp(header: re.Match[str], day: str) -> str:
    """A header's date and time, if its year is known. One with only a clock is of the last day that a line named."""
    groups = header.re.groupindex
    if "time" not in groups:
        return ""
    if "day" in groups:
        return f"{header['day']} {header['time']}"
    if "date" not in groups or header["date"] or header["after"]:
        return header["time"]
    if header["vague"]:
        return ""
    is_clock = ":" in header["time"] or len(header["time"]) < 6
    return (day and f"{day} {header['time']}") if is_clock else header["time"]
