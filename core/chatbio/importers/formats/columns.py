"""Which column of a table, or key of a JSON row, holds what."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from chatbio.errors import InputError
from chatbio.importers.phrases import lists, pattern, phrases
from chatbio.importers.records import EMAIL, Sender, SheetPreview

FIELDS = ("text", "sender", "time", "date", "thread", "direction", "account", "id", "addressee", "genre")
# Also looked for, though not offered in the mapper. A party is the other person, whichever way the message went.
_OTHER_FIELDS = ("party", "label", "deleted", "forwarded", "subject", "copied", "reaction")
_APPLE = re.compile(
    r"^(?:handle_id|attributedBody|is_from_me|Z_PK|ZISFROMME|Z[A-Z]+DATE)$|(?i:(?<![a-z])(?:apple|cocoa)(?![a-z]))"
)
_BY_KEYWORD = 100  # ranks after every heading that is listed whole
_PREFERRED = 50  # by which an original ranks before its heading's place in the list, and a weak heading after
_LONGEST_HEADING = 80  # characters
_DATE_HEADING_WORDS = 3


class ColumnsNeeded(InputError):
    """The analyst must say which columns hold the text and the sender."""

    def __init__(self, message: str, table: SheetPreview) -> None:
        super().__init__(message)
        self.table = table


def find_columns(headings: Sequence[str]) -> dict[str, int]:
    """The position of the likeliest heading for each field that has one."""
    claims = sorted(
        (rank, position, field) for position, heading in enumerate(headings) for field, rank in _claims(heading)
    )
    columns: dict[str, int] = {}
    for _, position, field in claims:
        if field not in columns and position not in columns.values():
            columns[field] = position
    return columns


@lru_cache(maxsize=1_000)
def plain_heading(heading: str) -> str:
    """The words of a heading, without their letter case, joins and notes in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[(\[（].*|[_:/.*-]", " ", heading)
    return " ".join(spaced.replace("İ", "i").casefold().split())


def is_secondary(heading: str) -> bool:
    """Whether a heading calls what stands below it a translation, a quotation or someone's remark."""
    spaced = heading.replace("_", " ").replace("[", "(").replace("（", "(")
    return bool(pattern("tables", "secondary").search(spaced)) and "untranslated" not in heading.lower()


def is_weak(heading: str) -> bool:
    """A heading that means the text only where no other does: "Comment", or "Message (English)"."""
    return plain_heading(heading) in phrases("tables", "weak") or bool(pattern("tables", "english").search(heading))


def rivals_for_text(other: str, chosen: str) -> bool:
    """Whether another heading could mean the words as they were typed, as well as the chosen one does."""
    if is_secondary(other):
        return False
    if is_weak(chosen):
        return not _claims(other) or _is_text(plain_heading(other))
    if _is_original(other):
        return True
    # Beside "Message (original)", a bare "Message" can only be the other version. "Original message" may be a quote.
    plainly_original = _is_original(chosen) and ("(" in chosen or "(" in other or not _is_message(chosen))
    return _is_text(plain_heading(other)) and not is_weak(other) and not plainly_original


def _is_original(heading: str) -> bool:
    return bool(pattern("tables", "original").search(heading))


def _is_message(heading: str) -> bool:
    return _bare(heading) not in ("", "text")


def _bare(heading: str) -> str:
    return plain_heading(pattern("tables", "original").sub(" ", heading))


def _is_text(plain: str) -> bool:
    return any(field == "text" for field, _ in _listed().get(plain.replace(" ", ""), ()))


def is_from_apple(headings: Iterable[str]) -> bool:
    """Whether these are the headings of a table in an Apple device's database, or say that its times are Apple's."""
    return any(map(_APPLE.search, headings))


def genre_label(written: str) -> str:
    """A genre is a free label, but "Chat" and "chat" are one."""
    label = written.strip().lower()
    return EMAIL if label == "email" else label


def questioned_sender(name: str, locator: str, taken: set[str]) -> Sender:
    """The stand-in sender of a row that is a questioned text of its own."""
    name = name or locator
    if name in taken:
        name = f"{name} ({locator})"
    taken.add(name)
    return Sender(name, stated=False, role="questioned")


@cache
def _listed() -> dict[str, list[tuple[str, int]]]:
    listed: dict[str, list[tuple[str, int]]] = {}
    for field in (*FIELDS, *_OTHER_FIELDS):
        for headings in lists("tables", field):
            for rank, heading in enumerate(headings):
                listed.setdefault(heading.casefold().replace(" ", ""), []).append((field, rank))
    return listed


def _claims(heading: str) -> list[tuple[str, int]]:
    if len(heading) > _LONGEST_HEADING:
        return []
    words = plain_heading(heading).split()
    if is_secondary(heading):
        return []
    if _is_original(heading) and _is_text(_bare(heading) or "text"):
        return [("text", -_PREFERRED)]
    if claims := _listed().get("".join(words)):
        return [(field, rank + _PREFERRED * (field == "text" and is_weak(heading))) for field, rank in claims]
    if "timestamp" in words or {"date", "time"} <= set(words):
        return [("time", _BY_KEYWORD + ("sent" not in words))]
    return [("date", _BY_KEYWORD)] if "date" in words and len(words) <= _DATE_HEADING_WORDS else []
