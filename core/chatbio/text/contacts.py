"""Finding links, addresses and numbers, in any script.

`contacts` finds what can be nothing else, since "ok.so" and "10.30 - 11.45" are a writer's habits. `possible_contacts`
adds whatever might be one, for hiding. The libraries take a hundred times as long over a message as the patterns do,
so `contacts` asks them only about what a pattern has found.
"""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from string import ascii_letters, digits
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from linkify_it import LinkifyIt


class ContactKind(StrEnum):
    LINK = "link"
    ADDRESS = "e-mail address"
    NUMBER = "number"


class Contact(NamedTuple):
    start: int
    end: int
    kind: ContactKind


FEWEST_DIGITS = 7
FEWEST_LOOSE_DIGITS = 9  # with dots, slashes or spaced dashes, eight may be a date, or two years or times
_LONGEST_SCHEME = 10

_UNSPACED = "\u0e00-\u0eff\u3000-\u9fff\uac00-\ud7af\uff00-\uffef"  # scripts that put no space around a link
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])"  # \w lacks accents and Indic vowel signs
_SPACE = " \u00a0\u2007\u2009\u202f"
_DASH = "\\-\u2010-\u2015\u2212\uff0d"
_DIRECTION = "\u200e\u200f\u202a-\u202e\u2066-\u2069"
_REST = rf"[^\s<>\"{_UNSPACED}]*[^\s<>\".,;:!?)\]'{_UNSPACED}]"
_HOST = rf"(?:(?:{_LETTER}|-)++\.)+{_LETTER}{{2,}}+"

_ADDRESS = rf"(?<!{_LETTER})(?<![.+%-])(?<!{_LETTER}['’])(?:{_LETTER}|[.+%-]|(?<={_LETTER})['’])++@{_HOST}"
_AFTER_SCHEME = f"://{_REST}"
_BARE_LINK = rf"(?<!{_LETTER})(?<!-)(?<!{_LETTER}\.)(?P<host>{_HOST})(?P<path>/(?:{_REST})?|(?:[?#]|:(?=\d)){_REST})?"
_NUMBER = rf"\d(?:\)?[{_SPACE}{_DASH}]?\(?\d){{{FEWEST_DIGITS - 1},}}"
_BETWEEN_DIGITS = rf"[{_SPACE}{_DASH}{_DIRECTION}()./]{{0,3}}"
_LOOSE_NUMBER = rf"\d(?:{_BETWEEN_DIGITS}\d){{{FEWEST_LOOSE_DIGITS - 1},}}"
_NEVER_A_WORD = r"\.(?:com|org|net|gov|edu|(?:co|com|org|net|gov|edu|ac)\.[a-z][a-z])$"

_STREET = r"\b\d{1,5}[a-z]?,?\s(?:\S+\s){1,3}(?:street|st|road|rd|lane|avenue|ave|drive|crescent|terrace|gardens)\b"
_POSTCODE = r"\b[a-z]{1,2}\d[a-z\d]?\s?\d[a-z]{2}\b"
# As people write an address or a link to get it past a filter: "jo at example dot com", "example[.]com/jo".
_DOT_IN_DISGUISE = r"(?:\sdot\s|\s?[(\[](?:dot|\.)[)\]]\s?)"
_AT_IN_DISGUISE = r"(?:\s?[@＠]\s?|\s?[(\[]at[)\]]\s?)"
_NAME = r"[\w'’+%-]{1,64}+"
_DISGUISED_ADDRESS = (
    rf"(?<![\w'’+%-]){_NAME}(?:(?:\.|{_DOT_IN_DISGUISE}){_NAME}){{0,4}}"
    rf"(?:{_AT_IN_DISGUISE}|\sat\s(?={_NAME}{_DOT_IN_DISGUISE})){_NAME}(?:(?:\.|{_DOT_IN_DISGUISE})[a-z]{{2,63}})+"
)
_DISGUISED_LINK = rf"(?<![\w'’+%-]){_NAME}(?:[(\[](?:dot|\.)[)\]]|\sdot\s(?=(?:com|org|net)\b))\S+"
_HANDLE = r"(?<![\w/])/?u/[\w-]{3,}|(?<!\w)\w{2,32}+#\d{4}\b"  # Reddit's and Discord's
_IPV6 = r"(?<![\w:])[0-9a-f]{4}(?::[0-9a-f]{0,4}){3,7}"
_UNUSUAL_GAP = r"[_\u00ad\u00b7\u200b-\u200d\u2022\u2060\u30fb\ufeff]"
_WIDE_GAP = rf"[{_SPACE}]{{1,3}}[{_DASH}./*|][{_SPACE}]{{1,3}}"
_NUMBER_WITH_COMMAS = r"(?<![\d,.])[+0]\d{2,}+(?:[,;*|] ?\d{2,}+){2,}"  # no sum of money begins so
_ANY_AT = (
    rf"(?<!{_LETTER})(?<![\w.+%-])(?<!\w['’])(?:\w|{_LETTER}|[.+%'’-])*+[@＠](?:{_LETTER}|[\w.-])*(?:\w|{_LETTER})"
)
_ANY_LINK = r"(?<![a-z])(?:https?://|www\.)\S+"
_POSSIBLE = (
    *(_ANY_AT, _ANY_LINK, _DISGUISED_ADDRESS, _DISGUISED_LINK),
    *(_HANDLE, _IPV6, _NUMBER_WITH_COMMAS, _STREET, _POSTCODE),
)
_DATE = r"\d{4}-\d\d-\d\d\b|\d\d?[./-]\d\d?[./-](?:19|20)\d\d\b"

_compiled = cache(re.compile)  # a range of Chinese takes milliseconds to compile, and most runs need few of these
_DOMAIN_SIGN = re.compile(r"\.(?:(?<=[wW]{3}\.)|com|org|net|gov|edu|co\.|ac\.|COM|ORG|NET|GOV|EDU|CO\.|AC\.|\w\w++/)")
_AT_SIGN = re.compile(r"@(?<=\S@)[^\s.@]++\.")
_DIGITS = re.compile(rf"\d(?:\D{{0,3}}+\d){{{FEWEST_DIGITS - 1}}}")
_ZEROS = re.compile(b"0(?:[^0]{0,3}+0){%d}" % (FEWEST_DIGITS - 1))
_TO_ZEROS = bytes.maketrans(digits.encode(), b"0" * 10)


def may_hold_contacts(text: str) -> bool:
    """A quick test, which nine chat messages in ten fail."""
    if "/" in text and "://" in text:
        return True
    if "." in text and (_DOMAIN_SIGN.search(text) or ("@" in text and _AT_SIGN.search(text))):
        return True
    return bool(_first_long_number(text))


def _first_long_number(text: str) -> re.Match[bytes] | re.Match[str] | None:
    """A pattern finds one particular byte several times as fast as any digit."""
    return _ZEROS.search(text.encode().translate(_TO_ZEROS)) if text.isascii() else _DIGITS.search(text)


def contacts(text: str) -> list[Contact]:
    """The links, e-mail addresses and long numbers of a text, in order. None overlaps another."""
    found: list[Contact] = []
    for kind, find in _FINDERS:
        if spans := find(text):
            for start, end in spans:
                found.append(Contact(start, end, kind))
            text = _without(text, spans)
            if not may_hold_contacts(text):
                break
    return sorted(found)


def possible_contacts(text: str, fewest_digits: int, dates: bool = True) -> Iterator[tuple[int, int]]:
    """Also handles, bare domains, streets, postcodes and any run of so many digits. The stretches may overlap."""
    yield from (found[:2] for found in contacts(text) if found.kind is not ContactKind.NUMBER)
    for pattern in _POSSIBLE:
        yield from (found.span() for found in _compiled(pattern, re.IGNORECASE).finditer(text))
    if "." in text:
        # The library sees no link that follows a colon or an underscore, or that touches Chinese.
        spaced = _compiled(rf"[{_UNSPACED}]|[:_*~](?=[\w-]{{1,63}}\.\w)").sub(" ", text)
        for each in {text, spaced}:
            yield from ((link.index, link.last_index) for link in _linkifier().match(each) or ())
    gap = rf"(?:{_BETWEEN_DIGITS}|\s{{1,2}}|{_UNUSUAL_GAP}|{_WIDE_GAP})"
    number = rf"[+＋]?\(?\d(?>{gap}\d){{{fewest_digits - 1},}}"
    for found in _compiled(number if dates else rf"(?P<date>{_DATE})(?![{_DASH}./]\d)|{number}").finditer(text):
        if not found.lastgroup:
            yield found.span()


def _links(text: str) -> list[tuple[int, int]]:
    spans, done = [], 0
    for rest in _compiled(_AFTER_SCHEME).finditer(text) if "://" in text else ():
        before = text[max(done, rest.start() - _LONGEST_SCHEME) : rest.start()]
        if scheme := len(before) - len(before.rstrip(ascii_letters)):
            spans.append((rest.start() - scheme, done := rest.end()))
    return spans


def _addresses(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _near(_AT_SIGN, _ADDRESS, text)] if "@" in text else []


def _bare_links(text: str) -> list[tuple[int, int]]:
    links = _near(_DOMAIN_SIGN, _BARE_LINK, text)
    return [link.span() for link in links if _is_domain(link["host"], link["path"] or "")]


def _near(sign: re.Pattern[str], pattern: str, text: str) -> Iterator[re.Match[str]]:
    """Matches of a slow pattern, which is tried only on the words that hold its sign."""
    end = 0
    while found := sign.search(text, end):
        start, end = max(end, text.rfind(" ", end, found.start())), text.find(" ", found.start()) % (len(text) + 1)
        yield from _compiled(pattern).finditer(text, start, end)


def _is_domain(host: str, path: str) -> bool:
    """A domain counts after www, with a path, or with an ending that is not also a word or a type of file."""
    if host[:4].lower() == "www.":
        return host.count(".") > 1
    if len(path) > 1 and path[0] == "/":
        return host.rpartition(".")[2].lower() in _top_level_domains()
    return bool(_compiled(_NEVER_A_WORD).search(host.lower() if host.isupper() else host))


def _numbers(text: str) -> list[tuple[int, int]]:
    if not (first := _first_long_number(text)):
        return []
    numbers = _compiled(_LOOSE_NUMBER).finditer(text, first.start())
    loose = [found.span() for found in numbers if _can_be_dialled(found[0])]
    others = _compiled(_NUMBER).finditer(_without(text, loose), first.start())
    return sorted([*loose, *(found.span() for found in others)])


def _can_be_dialled(number: str) -> bool:
    if _compiled(_NUMBER).fullmatch(number):
        return True
    if _compiled(_DATE).search(number):
        return False
    from phonenumbers import is_possible_number_string

    # Germany's numbers have every length that any country's have.
    return is_possible_number_string(_compiled(f"[{_DIRECTION}{_SPACE}]").sub("", number), "DE")


def _without(text: str, spans: list[tuple[int, int]]) -> str:
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], "\n" * (end - start)]
        done = end
    return "".join(parts) + text[done:]


_FINDERS = (
    (ContactKind.LINK, _links),
    (ContactKind.ADDRESS, _addresses),
    (ContactKind.LINK, _bare_links),
    (ContactKind.NUMBER, _numbers),
)


@cache
def _top_level_domains() -> frozenset[str]:
    from linkify_it.tlds import TLDS

    return frozenset([*TLDS, "onion", "example"])


@cache
def _linkifier() -> "LinkifyIt":
    from linkify_it import LinkifyIt

    return LinkifyIt({"fuzzy_link": True, "fuzzy_ip": True, "url_auth": True, "tlds": sorted(_top_level_domains())})
