"""Dates and times as apps and spreadsheets spell them. Only the whole file can tell day from month."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from functools import cache

from chatbio.importers.phrases import DIRECTION_MARKS, lists, pattern, phrases
from chatbio.importers.records import DateOrder, Record
from chatbio.importers.source import Source
from chatbio.text.plural import listed

Day = dict[DateOrder, datetime]  # what a written date means in each order that makes sense of it

_MARK = f"[{DIRECTION_MARKS}]?"
_BETWEEN = rf"{_MARK}(?:[./-]|[.年月년월] ?){_MARK}"
_MONTH = r"[^\W\d_]{3,12}\.?"
DATE = (
    rf"(?:\d{{1,4}}{_BETWEEN}\d{{1,2}}{_BETWEEN}\d{{1,4}}"
    rf"|\d\d?(?:\.|st|nd|rd|th)?[ /-](?:de )?{_MONTH},?[ /-](?:de )?\d\d(?:\d\d)?(?![:\d])"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}})"
)
CLOCK = r"\d\d?(?:[:.：]|\sh\s|h)\d\d(?:[:.]\d\d)?"

_DATE = re.compile(rf"(?<![\d:]){DATE}")
_CLOCK = re.compile(r"(\d\d?)(?:[:.：]|\sh\s|h)(\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?")
_MILITARY = re.compile(r"(?<!\d)(\d\d?)(\d\d)(\d\d)?(?!\d)")  # 0905hrs
_HOUR = re.compile(r"(?<!\d)(\d\d?)(?!\d)\s?(h|uhr|o['’]clock)?", re.IGNORECASE)
_OFFSET = re.compile(r"(?:UTC|GMT|(?<=[\d\s]))([+−-])(\d\d?)(?::?(\d\d))?\b|(?:UTC|GMT|Z)\b")
_YEAR_LAST = re.compile(r"([A-Za-z]{3} \d\d?) (\d\d:\d\d.*) (\d{4})$")  # Thu Mar 14 10:01:00 2024
_NUMBER = re.compile(r"\d{5,19}(?:[.,]\d+)?")
_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_APPLE_EPOCH = 978_307_200  # the start of 2001, in Unix time
_FIRST_IPHONE = 1.8e17  # in nanoseconds since then. No Unix clock of the last century counted so finely.
_BUDDHIST_ERA = 543
_LAST_TWO_DIGIT_YEAR = 68  # in this century, as POSIX has it
_EARLIEST_YEAR, _LATEST_YEAR = 1501, 2400  # beyond them is another calendar, such as the Persian or the Buddhist
_LATEST_COUNTED_YEAR = 2099  # a later one shows a count from some other day, such as a browser's from 1601
_MOST_DAYS = 100_000  # a smaller number is a spreadsheet's count of days
_FEWEST_SECONDS, _MOST_SECONDS = 1e8, 1e11  # of a count from 1970; a larger one is of parts of a second
_LARGEST_COUNT = 1e20
_SURELY_UNIX = 1e9  # seconds: September 2001, which Apple's counts reach only in 2032
_FURTHEST_ZONE = 14  # hours
_DAWN, _FORENOON = 6, range(7, 12)  # the hours that "night" and "midday" put before noon
_ONE_ORDER = 0.8  # of the dates must fit it. A few impossible dates are damage; many mean that the file mixes orders.
_LONGEST_STAMP = 100  # characters


def from_epoch(stamp: float | str) -> datetime | None:
    """Unix time in seconds, or in the thousandths, millionths or billionths that its size shows."""
    try:
        count = float(stamp)
    except (ValueError, OverflowError):
        return None
    if not 0 < count < _LARGEST_COUNT:
        return None
    while count > _MOST_SECONDS:
        count /= 1000
    return _EPOCH + timedelta(seconds=count)


def from_iso(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def instant(record: Record) -> float:
    """For putting records in order of time."""
    return record.time.timestamp() if record.time else 0


def parse_day(text: str) -> Day:
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 2:
        month = next(filter(None, map(month_number, re.findall(r"[^\W\d_]{3,}", text))), 0)
        day = _midnight(numbers[1], str(month), numbers[0])
        return dict.fromkeys(_ORDERS, day) if day else {}
    first, second, third = numbers
    if len(first) > 2 or "年" in text or "년" in text:
        day = _midnight(first, second, third)
        return dict.fromkeys(_ORDERS, day) if day else {}
    days = (_midnight(third, second, first), _midnight(third, first, second), _midnight(first, second, third))
    return {order: day for order, day in zip(_ORDERS, days, strict=True) if day}


def parse_clock(text: str) -> timedelta | None:
    """The time of day in a text that holds no date, with its day period before or after it."""
    match = _CLOCK.search(text)
    if not match:
        return None
    hour, minute, second = int(match[1]), int(match[2]), int(match[3] or 0)
    period = _day_period(text[: match.start()] + " " + text[match.end() :])
    if period == "night":
        period = "am" if hour % 12 < _DAWN else "pm"
    elif period == "midday":
        period = "am" if hour in _FORENOON else "pm"
    if period and hour <= 12:
        hour = hour % 12 + 12 * (period == "pm")
    return timedelta(0, hour * 3600 + minute * 60 + second) if hour < 24 and minute < 60 and second < 61 else None


def parse_offset(text: str) -> timezone | None:
    match = _OFFSET.search(text)
    if not match or int(match[2] or 0) > _FURTHEST_ZONE:
        return None
    offset = timedelta(hours=int(match[2] or 0), minutes=int(match[3] or 0))
    return timezone(offset if match[1] == "+" else -offset)


@cache
def month_number(name: str) -> int | None:
    """The month that a name, or its abbreviation, means in every language that has it."""
    name = name.casefold()
    numbers = {
        number
        for months in lists("dates", "months")
        for number, forms in enumerate(months, 1)
        if any(form.startswith(name) for form in forms.split())
    }
    return numbers.pop() if len(numbers) == 1 else None


def choose_order(source: Source, days: Collection[Day], stated: DateOrder | None = None) -> DateOrder | None:
    """The order that the file's own dates allow; None, and the reading marked ambiguous, if they allow several."""
    open_days = [day for day in days if day and (len(day) < len(_ORDERS) or len(set(day.values())) > 1)]
    if not open_days:
        return "ymd"
    fits = {order: sum(order in day for day in open_days) for order in _ORDERS}
    possible = [order for order in _ORDERS if fits[order] == max(fits.values())]
    mixed = max(fits.values()) < _ONE_ORDER * len(open_days)
    chosen = source.options.date_order or stated
    if chosen and (mixed or chosen in possible):
        source.reading.date_order = chosen
        return chosen
    if len(possible) > 1 and "ymd" in possible and not _could_be_year_first(open_days):
        possible.remove("ymd")
    if mixed or any(len({day.get(order) for order in possible}) > 1 for day in open_days):
        source.reading.date_order = "ambiguous"
        return None
    if chosen:
        source.warn(f"The dates cannot be in the order {chosen}, and were read as {possible[0]}.")
    source.reading.date_order = possible[0]
    return possible[0]


def set_times(
    source: Source, records: Sequence[Record], stamps: Sequence[str], heading: str = "", from_apple: bool = False
) -> None:
    """Give each record the time in its stamp. A column's heading may state the order and the zone."""
    epoch = _choose_epoch(source, stamps, from_apple)
    zone = parse_offset(heading.upper()) if re.search(r"(?i)(?<![a-z])(?:UTC|GMT)", heading) else None
    day_of, clock_of, offset_of = cache(parse_day), cache(_time_of_day), cache(parse_offset)
    days: dict[str, Day] = {}
    written: list[tuple[Record, Day, str]] = []
    for record, stamp in zip(records, source.paced(stamps), strict=True):
        if not stamp:
            continue
        record.time = from_iso(stamp) if stamp[4:5] == "-" else _from_number(stamp, epoch)
        if record.time is None and (date := _DATE.search(stamp := _YEAR_LAST.sub(r"\1 \3 \2", stamp[:_LONGEST_STAMP]))):
            days[date[0]] = day_of(date[0])
            written.append((record, days[date[0]], stamp[: date.start()] + " " + stamp[date.end() :]))
        elif zone and record.time and not record.time.tzinfo:
            record.time = record.time.replace(tzinfo=zone)
    order = choose_order(source, days.values(), _stated_order(heading))
    if order is None:
        for record in records:
            record.time = None
        return
    for record, day, rest in source.drained(written):
        clock = clock_of(rest)
        if order in day and clock is not None:
            record.time = (day[order] + clock).replace(tzinfo=offset_of(rest) or zone)
    warn_of_undated(source, [record for record, stamp in zip(records, stamps, strict=True) if stamp])


def warn_of_undated(source: Source, records: Sequence[Record]) -> None:
    if undated := [record.locator for record in records if record.time is None and record.reason is None]:
        source.warn(f"The date or time was not understood, and is left empty, at {listed(undated)}.")


def _time_of_day(rest: str) -> timedelta | None:
    """The time in what stands beside a date: midnight if nothing does, and None if it is not understood."""
    if _CLOCK.search(rest):
        return parse_clock(rest)
    rest = _OFFSET.sub(" ", rest)
    if military := _MILITARY.search(rest):
        return parse_clock(f"{rest[: military.start()]} {':'.join(military.groups('00'))} {rest[military.end() :]}")
    if (hour := _HOUR.search(rest)) and (hour[2] or _day_period(rest.replace(hour[1], " "))):
        return parse_clock(rest.replace(hour[1], f"{hour[1]}:00 ", 1))
    if re.search(r"\b(?:noon|midday)\b", rest, re.IGNORECASE):
        return timedelta(hours=12)
    return None if re.search(r"\d", rest) else timedelta()


def _midnight(year: str, month: str, day: str) -> datetime | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number <= _LAST_TWO_DIGIT_YEAR else 1900
    elif number > _LATEST_YEAR:
        number -= _BUDDHIST_ERA
    with suppress(ValueError):
        return datetime(number, int(month), int(day)) if number >= _EARLIEST_YEAR and len(day) <= len("31") else None
    return None


@cache
def _day_period(text: str) -> str:
    letters = re.sub(rf"[.{DIRECTION_MARKS}]", "", re.sub(r"\b(\w)\.\s(?=\w\.)", r"\1", text)).casefold()
    words = set(re.split(r"[\s,،()]+", letters))
    for period in ("pm", "am", "night", "midday"):
        if words & phrases("dates", period):
            return period
    # Chinese, Japanese and Korean join the period to what comes before it.
    joined = (p for p in ("pm", "am") if (found := pattern("dates", p).search(letters)) and found[0] > "\u3000")
    return next(joined, "")


def _could_be_year_first(days: Collection[Day]) -> bool:
    """Nearly any 14/03/24 could be the year 2014: ask only where its last number varies more than its first."""
    dates = [day["ymd"] for day in days if "ymd" in day]
    return len({date.day for date in dates}) > len({date.year for date in dates})


def _choose_epoch(source: Source, stamps: Sequence[str], from_apple: bool) -> int:
    """The Unix time from which a column counts. Apple's counts look like Unix times before September 2001."""
    largest, latest = 0.0, _EPOCH
    for stamp in filter(_NUMBER.fullmatch, stamps):
        count = float(stamp.replace(",", "."))
        if count > _FEWEST_SECONDS and not _is_compact(stamp) and (time := from_epoch(count)):
            if time.timestamp() >= _SURELY_UNIX:
                return 0
            largest, latest = max(largest, count), max(latest, time)
    if not largest:
        return 0
    if from_apple:
        return _APPLE_EPOCH
    if largest > _FIRST_IPHONE:
        source.warn("The times were taken to be counted from 2001, as Apple's devices count. Check one that you know.")
        return _APPLE_EPOCH
    year = latest.year
    source.warn(
        f"The times were taken to be counted from 1970, and so end in {year}. If they come from an Apple device, they "
        f"end in {year + 31}: export them as dates, or with “Apple” in the column's heading."
    )
    return 0


def _is_compact(stamp: str) -> bool:
    """Like 20240314 or 20240314100100."""
    return len(stamp) in (8, 14) and stamp.startswith(("19", "20"))


def _from_number(stamp: str, epoch: int) -> datetime | None:
    if not _NUMBER.fullmatch(stamp):
        return from_iso(stamp) if stamp[8:9] == "T" else None
    number = float(stamp.replace(",", "."))
    if number < _MOST_DAYS:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if _is_compact(stamp):
        return from_iso(f"{stamp[:8]}T{stamp[8:] or '00'}")
    time = from_epoch(number) if number > _FEWEST_SECONDS else None
    return time + timedelta(seconds=epoch) if time and time.year <= _LATEST_COUNTED_YEAR else None


def _stated_order(heading: str) -> DateOrder | None:
    match = re.search(r"\b([dmy])\1*[./-]([dmy])\2*[./-]([dmy])", heading.lower())
    return next((order for order in _ORDERS if match and order == "".join(match.groups())), None)
