"""The date and time that open each record of a WhatsApp export, in any locale."""

import re
from collections import Counter
from dataclasses import dataclass

from chatbio.importers.phrases import DIRECTION_MARKS
from chatbio.importers.times import CLOCK, DATE

_MARKS = f"[{DIRECTION_MARKS}]*"
_DAY = f"(?P<day>{DATE})"
# Words such as "à", "klo" and the day period may stand on either side of the time.
_TIME = rf"(?P<time>[^\d\n\]:]{{1,16}}{CLOCK}[^\d\n\]:–-]{{0,18}}?)"
_REST = r"(?P<rest>[^\r\n]*)"
_TIME_FIRST = rf"(?P<time>[^\d\n\]]{{0,6}}{CLOCK}[^\d\n\]]{{1,12}})"
_ANDROID = (
    re.compile(rf"{_MARKS}{_DAY}{_TIME}\s[-–]\s{_REST}"),
    re.compile(rf"{_MARKS}(?!\[){_TIME_FIRST}{_DAY}\s[-–]\s{_REST}"),  # Vietnamese, and the oldest exports
)
_LAYOUTS = (
    *_ANDROID,
    re.compile(rf"{_MARKS}\[{_MARKS}{_DAY}{_TIME}\]{_MARKS}:?\s{_REST}"),  # iOS
    re.compile(rf"{_MARKS}{_DAY}{_TIME}:\s{_REST}"),  # old iOS
    re.compile(rf"{_MARKS}\[{_TIME_FIRST}{_DAY}\]\s{_REST}"),  # WhatsApp Web
    re.compile(rf"{_MARKS}\[(?P<day>\d\d?[./-]\d\d?){_TIME}\]\s{_REST}"),  # copied on a phone, without the year
)
_EARLY_CLOCK = re.compile(CLOCK)
_SPOKEN = re.compile(r".{1,100}?(?::\s|:$|：)")
_IRC_NICK = re.compile(r"<[^\s<>]+>\s")
_FIRST_HEADER_WITHIN = 200  # lines
_LONE_MESSAGE_LINES, _LONE_MESSAGE_WIDTH = 5, 500  # at most, in an export of one message
_HEADERS_AFTER_TITLE, _HEADERS_AFTER_PROSE = 0.25, 0.6  # of the lines, at least
_CLOCK_WITHIN, _SENDER_WITHIN = 50, 60  # characters
_TITLE_LINES = 10


@dataclass(frozen=True)
class Layout:
    header: re.Pattern[str]
    day_shape: str
    time_shape: tuple[int, bool]

    @property
    def android(self) -> bool:
        return self.header in _ANDROID


def find_layout(head: str) -> Layout | None:
    """The one pattern of the file's headers, if it opens like an export."""
    lines = [line for line in re.split("[\r\n]+", head) if line.strip()]
    opening = enumerate(lines[:_FIRST_HEADER_WITHIN])
    first = next(((at, header) for at, line in opening for header in _LAYOUTS if header.match(line)), None)
    if first is None:
        return None
    position, header = first
    headers = [match for match in map(header.match, lines) if match]
    if not _is_export(head, lines, headers, position):
        return None
    shapes = Counter((day_shape(match["day"]), time_shape(match["time"])) for match in headers)
    return Layout(header, *shapes.most_common(1)[0][0])


def _is_export(head: str, lines: list[str], headers: list[re.Match[str]], position: int) -> bool:
    """`position` is that of the first header among the lines."""
    messages = sum(bool(_SPOKEN.match(match["rest"])) for match in headers)
    if 2 * sum(bool(_IRC_NICK.match(match["rest"])) for match in headers) > messages:
        return False  # IRC clients stamp their lines in the same ways
    # An article may open with a date and a time too.
    if len(headers) == 1 and (len(lines) > _LONE_MESSAGE_LINES or max(map(len, lines)) > _LONE_MESSAGE_WIDTH):
        return False
    if not (messages or "WhatsApp" in head or "end-to-end" in head):
        return False
    share = _HEADERS_AFTER_TITLE if position < _TITLE_LINES else _HEADERS_AFTER_PROSE
    return position == 0 or (messages > 1 and len(headers) >= len(lines) * share)


def day_shape(day: str) -> str:
    return re.sub(r"\d\d?|[^\W\d]+\.?", "9", re.sub(f"[{DIRECTION_MARKS}]", "", day))


def time_shape(time: str) -> tuple[int, bool]:
    """How many numbers a time has, and whether any words."""
    return len(re.findall(r"\d+", time)), any(map(str.isalpha, time))


def is_message(line: str) -> bool:
    """Whether a line opens a message in any layout, as one pasted from another chat does."""
    if not _EARLY_CLOCK.search(line, 0, _CLOCK_WITHIN):
        return False
    headers = (header.match(line) for header in _LAYOUTS)
    return any(match and ": " in match["rest"][:_SENDER_WITHIN] for match in headers)
