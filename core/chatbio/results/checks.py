"""What the material was like, and what was done to it."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from chatbio.arrays import Integers
from chatbio.model import Role


class Level(StrEnum):
    FINE = "fine"
    NOTE = "note"
    WARNING = "warning"


class CheckCode(StrEnum):
    """What a check of fitness found."""

    LITTLE_KNOWN_TEXT = "little_known_text"
    SMALL_ACCOUNTS = "small_accounts"
    ENOUGH_KNOWN_TEXT = "enough_known_text"
    LARGE_ACCOUNTS = "large_accounts"
    UNEQUAL_KNOWN_TEXT = "unequal_known_text"
    SHORT_TEXTS = "short_texts"
    LONG_TEXTS = "long_texts"
    LEFT_OUT_EMPTY = "left_out_empty"
    LEFT_OUT_SCRIPT = "left_out_script"
    LEFT_OUT_LANGUAGE = "left_out_language"
    LEFT_OUT_GENRE = "left_out_genre"
    LEFT_OUT_LINES = "left_out_lines"
    LEFT_OUT_COMMUNITY = "left_out_community"
    REFERENCE_FITS = "reference_fits"
    REFERENCE_DOUBTFUL = "reference_doubtful"
    DISTANCE_CORRECTED = "distance_corrected"
    TOO_FEW_WRITERS = "too_few_writers"
    FEW_WRITERS = "few_writers"
    ENOUGH_WRITERS = "enough_writers"
    THIN_REFERENCE = "thin_reference"
    KIND_UNKNOWN = "kind_unknown"  # a genre or script that no candidate has
    GENRE_PREFERRED = "genre_preferred"
    ACROSS_GENRES = "across_genres"
    KIND_DECIDES = "kind_decides"
    KIND_LACKING = "kind_lacking"
    KIND_SHARED = "kind_shared"
    UNDATED = "undated"
    SAME_PERIOD = "same_period"
    OTHER_PERIOD = "other_period"
    DUPLICATED = "duplicated"
    OVERLAPPING_WRITERS = "overlapping_writers"
    PARTLY_COPIED = "partly_copied"
    KNOWN_COPIES = "known_copies"
    NO_COPIES = "no_copies"
    PASTED_KNOWN = "pasted_known"
    PASTED_QUESTIONED = "pasted_questioned"
    UNWRAPPED = "unwrapped"
    MASKED = "masked"
    RETYPED = "retyped"
    OTHER_LANGUAGE_STATED = "other_language_stated"
    AS_WORDED = "as_worded"  # release 0.1.0 kept only the sentences, which are its values


@dataclass(frozen=True)
class Place:
    """Where a message is."""

    exhibit: int
    locator: str


@dataclass(frozen=True)
class Check:
    """One test of whether the material is fit for the question. No name goes in `values`."""

    code: CheckCode
    level: Level
    writers: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    values: dict[str, int | float | str] = field(default_factory=dict)
    places: tuple[Place, ...] = ()


@dataclass(frozen=True)
class Profile:
    """A row of the comparability table: one writer's known material, or one questioned text."""

    name: str
    role: Role | None  # None for a questioned text
    messages: int
    words: int
    first: datetime | None
    last: datetime | None
    threads: int
    genres: tuple[str, ...]
    script: str
    exhibits: tuple[int, ...]
    retyped: bool


@dataclass(frozen=True, eq=False)
class Cleaning:
    """What was left out of a run's material, and what was masked in the rest."""

    writers: Integers  # the positions in the material of those who were compared
    kept: Integers  # a bit for each of their messages
    questioned: bool  # the questioned texts were read
    masks: Integers  # shape (4, runs): a kept message, a start and an end in it, and the code point that was put there
