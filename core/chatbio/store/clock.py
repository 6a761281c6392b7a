"""Times are stored as the exhibit gave them, in ISO 8601, and are put on the exhibit's clock when they are read."""

from datetime import MAXYEAR, MINYEAR, UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from chatbio.errors import CaseError


def check_zone(zone: str) -> None:
    try:
        if zone:
            ZoneInfo(zone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise CaseError(f"“{zone}” is not a time zone. Give a name such as Europe/London or UTC.") from None


def on_clock(time: datetime, zone: str) -> datetime:
    """What a clock in the zone showed."""
    if zone and time.tzinfo and MINYEAR < time.year < MAXYEAR:
        time = time.astimezone(ZoneInfo(zone))
    return time.replace(tzinfo=None)


def read_clock(stored: str | None, zone: str) -> datetime | None:
    return on_clock(datetime.fromisoformat(stored), zone) if stored else None


def instant(time: datetime, zone: str) -> float:
    """Seconds since 1970. A clock in an unknown zone is taken to show UTC."""
    return (time if time.tzinfo else time.replace(tzinfo=ZoneInfo(zone) if zone else UTC)).timestamp()
