"""The header that a mail program puts above the mail that it quotes or forwards."""

import re
from collections.abc import Sequence
from functools import cache

from chatbio.importers.formats.mail.signatures import ADDRESS
from chatbio.importers.phrases import pattern, phrases

FIELD = re.compile(r"\*?([^\W\d_][^:：*\d]{0,24}?)\s?\*?[:：]\*?\s*(.*)")
TIME_OF_DAY = re.compile(r"\d(?::|\s?h\s?|\.)\d\d\b|\d:\d\d")
YEAR_OR_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[./-]\d\d?[./-]\d")
PERSON = re.compile(r"(?:[^\sa-z]\S*\s+(?:(?:van|von|de[rn]?|da|di)\s+)*){1,6}")
NAMED_ADDRESS = re.compile(rf"{PERSON.pattern}<\S+@\S+>,?")
BRACKETED_ADDRESS = re.compile(r"[<(\[]\s?(?:mailto:)?[^\s<>@]{1,64}(?:@| at )[\w.-]{1,80}\s?[>)\]<]")
DASHED_TITLE = re.compile(r"[-‐]{3,} ?([^-‐]{2,40}?) ?[-‐]{3,}")  # Android runs the header on after it

_LATER_FIELDS = ("sent", "to", "subject")
_HEADER_LINES = 14
_WRAPPED_LINES = 2  # of a long list of recipients
_FIELDS_IN_ANY_LANGUAGE = 4  # make a header, whatever their labels
# In characters.
_LONGEST_STAMP = 40
_TITLE_WITHIN = 10_000
_FIELDS_AFTER_TITLE = 600
_FIELDS_IN_LINE = 2_000


def opens_header_block(lines: Sequence[str], at: int) -> bool:
    first = FIELD.match(lines[at]) if ":" in lines[at] or "：" in lines[at] else None
    if not first or not first[2]:
        return False
    label, value = first[1].casefold(), first[2]
    fields = _fields(lines[at : at + _HEADER_LINES])
    kinds = {kind for kind in ("from", *_LATER_FIELDS) if not phrases("mail", kind).isdisjoint(fields)}
    dated = any(map(_is_stamp, fields.values()))
    if "from" not in kinds or len(kinds) == 1:  # perhaps a language that no table holds
        return len(fields) >= _FIELDS_IN_ANY_LANGUAGE and dated and bool(ADDRESS.search(value))
    if not any(label in phrases("mail", kind) for kind in kinds):
        return False
    addressed = any(map(ADDRESS.search, fields.values()))
    nearly_all = len(kinds) >= len(_LATER_FIELDS)
    return (nearly_all and ("subject" in kinds or addressed)) or (dated and addressed)


def opens_notes_header(lines: Sequence[str], at: int) -> bool:
    """Lotus Notes gives the sender and the time without labels, on one line or two, above the other fields."""
    below = lines[at + 1] if at + 1 < len(lines) else ""
    stamp = at + 1 if below[:1].isdecimal() and PERSON.match(lines[at] + " ") else at
    if not _is_stamp(lines[stamp]):
        return False
    if stamp > at and NAMED_ADDRESS.fullmatch(lines[at]) and len(below) < _LONGEST_STAMP:
        return True  # Postbox gives no more than that
    labels = [line.partition(":")[0].casefold() for line in lines[stamp + 1 : stamp + 1 + _HEADER_LINES] if line]
    # "Sent by" and "Please respond to" may come between.
    labels = [label for label in labels if not label.startswith(("sent by", "please respond"))]
    return bool(labels) and labels[0] in phrases("mail", "to") and not phrases("mail", "subject").isdisjoint(labels)


def run_on_header(text: str) -> int | None:
    """Where a header block begins whose fields Yahoo, Samsung or BlackBerry ran together, perhaps after typed words."""
    start = 0
    for line in text.split("\n"):
        colons = line.count(":") + line.count("：")
        may_be = colons >= (1 if "--- " in line else len(_LATER_FIELDS)) and not line.lstrip().startswith(">")
        if may_be and (found := _header_within(line, text, start)) is not None:
            return start + found
        start += len(line) + 1
    return None


def _header_within(line: str, text: str, start: int) -> int | None:
    """Where it begins in the line, which stands at `start` in the text."""
    title, sender = DASHED_TITLE.search(line[:_TITLE_WITHIN]), _label("from").search(line)
    if title:  # after which the fields may wrap
        fields = text[start + title.end() : start + title.end() + _FIELDS_AFTER_TITLE]
    elif sender:
        fields = line[sender.start() : sender.start() + _FIELDS_IN_LINE]
    else:
        return None
    labelled = [bool(_label(kind).search(fields)) for kind in _LATER_FIELDS]
    several, timed = sum(labelled) > 1, bool(TIME_OF_DAY.search(fields))
    stamped = timed and bool(BRACKETED_ADDRESS.search(fields))
    if title and FIELD.match(fields.lstrip(" \xa0")) and (stamped or several):
        return title.start()
    if sender and several and (stamped or (all(labelled) and timed)):
        return len(line[: sender.start()].rstrip("_-=* "))
    return None


def _fields(lines: Sequence[str]) -> dict[str, str]:
    """Each value by its label, for as long as fields go on."""
    fields: dict[str, str] = {}
    gap = 0
    for line in lines:
        if field := FIELD.match(line):
            fields.setdefault(field[1].casefold(), field[2])
        gap = 0 if field else gap + 1
        if gap > _WRAPPED_LINES:
            break
    return fields


def _is_stamp(words: str) -> bool:
    return bool(TIME_OF_DAY.search(words) and YEAR_OR_DATE.search(words))


@cache
def _label(kind: str) -> re.Pattern[str]:
    """A field's label. Any but the first may be joined to the word before it."""
    apart = r"(?<![^\W\d_])" if kind == "from" else ""
    return re.compile(rf"{apart}(?:{pattern('mail', kind).pattern})\s?[:：]", re.IGNORECASE)
