"""The "On … wrote:" with which a mail program introduces a quote."""

import re
from itertools import islice

from chatbio.importers.formats.mail.headers import BRACKETED_ADDRESS, NAMED_ADDRESS, PERSON, TIME_OF_DAY, YEAR_OR_DATE
from chatbio.importers.formats.mail.signatures import ADDRESS, Marks
from chatbio.importers.phrases import pattern

INTRODUCING = (":", "：", "--")

_FULL_NAME = re.compile(r"\* (?:[A-ZÀ-Þ][\w.'-]+ ?){1,4}:")  # as Gnus and mutt may be set to write it
_STAMPED_NAME = re.compile(rf"\d[\d./-]{{5,9}},? (?:\d\d?:\d\d(?::\d\d)?,? )?{PERSON.pattern}(?:<\S+@\S+>)? ?:? ?")
_ENDING = re.compile(r"[^\n:]{0,30}:[ \t\xa0]*(?P<quote>[^\s>])?")
_BY_ADDRESS = re.compile(r"\d\d(?: [AP]M)? \w{2,4} \S+@\S+:$")
_END_OF_SENTENCE = re.compile(r"[^\W\d]{4}[.!?]$")
_PRONOUNS = ("i", "as i", "we", "he", "she", "they")
_MOST_LINES = 3  # over which one may wrap
_ADDRESSES_TRIED = 5
_BEFORE_ADDRESS = 150  # characters, for the date and the name
_AFTER_VERB = 2  # characters, for a colon and a space


def attribution_start(lines: list[str], marks: Marks, last: int, above_quote: bool) -> int | None:
    """The first line of an attribution that ends on the line `last`. It takes less to be one above a marked quote."""
    bare = None
    for start in range(last, max(last - _MOST_LINES, -1), -1):
        if marks[start] or not lines[start] or (start < last and _END_OF_SENTENCE.search(lines[start])):
            break
        words = _Words(" ".join(lines[start : last + 1]), above_quote)
        if words.are_stamp_and_name():
            return start
        if words.are_in_full():
            if not words.addressed and start and not marks[start - 1] and NAMED_ADDRESS.fullmatch(lines[start - 1]):
                return start - 1  # some languages put the name first
            opens_here = start == last or YEAR_OR_DATE.search(lines[start]) or _opener().match(lines[start])
            return start if opens_here else bare
        if words.are_dated_only():
            return start
        if bare is None and words.are_bare(one_line=start == last):
            bare = start
    return bare


def run_on_attribution(text: str) -> tuple[int, bool] | None:
    """Where one begins that shares its line with other words, and whether they include the quote."""
    for address in islice(BRACKETED_ADDRESS.finditer(text), _ADDRESSES_TRIED):
        line_start = text.rfind("\n", 0, address.start()) + 1
        start = _dated_opener(text, max(line_start, address.start() - _BEFORE_ADDRESS), address.start())
        ending = _ENDING.match(text, address.end())
        if start is None or not ending or not pattern("mail", "wrote").search(text, start, ending.end()):
            continue
        before = text[line_start:start]
        if not before.lstrip().startswith(">") and TIME_OF_DAY.search(text, start, address.start()):
            typed_before = bool(re.search(r"\w", before))
            return (start, bool(ending["quote"])) if typed_before or ending["quote"] else None
    return None


class _Words:
    """Those of one or more lines, and the forms of attribution that they may have."""

    def __init__(self, text: str, above_quote: bool) -> None:
        self._text, self._above_quote = text, above_quote
        self._introducing = text.endswith(INTRODUCING)
        self._dated = bool(YEAR_OR_DATE.search(text))
        self._timed = bool(TIME_OF_DAY.search(text))
        self._verb = pattern("mail", "wrote").search(text)
        self._bracketed = bool(BRACKETED_ADDRESS.search(text))
        self.addressed = bool(ADDRESS.search(text))

    def are_stamp_and_name(self) -> bool:
        """As in "2024-03-14 9:05 Tobin Marsh <tobin@example.org>"."""
        shaped = _STAMPED_NAME.fullmatch(self._text.removesuffix(":") + " ")
        return bool(shaped) and (self._bracketed or (self._timed and self._introducing))

    def are_in_full(self) -> bool:
        """As in "On 14 March 2024 at 9:05, Tobin Marsh wrote:"."""
        if not (self._dated and (self._timed or self.addressed)):
            return False
        if self._above_quote:
            return bool(self._verb or self._introducing or (self.addressed and self._timed))
        by_address = self._timed and (self._bracketed or _BY_ADDRESS.search(self._text))
        return self._introducing and bool(self._verb or by_address)

    def are_dated_only(self) -> bool:
        """As in "On 14 March 2024, Tobin Marsh wrote:"."""
        return bool(
            self._above_quote and self._verb and self._dated and self._introducing and _opener().match(self._text)
        )

    def are_bare(self, one_line: bool) -> bool:
        """As in "Tobin Marsh wrote:", but not "This is what you wrote:"."""
        text, verb = self._text, self._verb
        if not (self._above_quote or (verb and self._introducing and self._bracketed and one_line)):
            return False
        after_address = self.addressed and text.endswith(":")
        if verb is None:
            if after_address:
                return text.rstrip(": ").endswith((">", ")"))
            return bool(NAMED_ADDRESS.fullmatch(text) or _FULL_NAME.fullmatch(text))
        ends_so = len(text) - verb.end() <= _AFTER_VERB or (self._dated and text.endswith(":"))
        return (ends_so and _is_a_name(text[: verb.start()])) or after_address or text.startswith("Quoting ")


def _is_a_name(subject: str) -> bool:
    shaped = PERSON.fullmatch(subject) or re.fullmatch(r"\S+ ", subject)
    return bool(shaped) and subject.strip().casefold() not in _PRONOUNS


def _dated_opener(text: str, start: int, end: int) -> int | None:
    """The last "On" of the stretch that a date follows."""
    openers = (each for each in _opener().finditer(text, start, end) if each[0][0].isupper())
    return max((each.start() for each in openers if YEAR_OR_DATE.search(text, each.end(), end)), default=None)


def _opener() -> re.Pattern[str]:
    return pattern("mail", "attribution_opener")
