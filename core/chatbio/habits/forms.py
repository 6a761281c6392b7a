"""Like form: the ways in which one word is written as another, in any alphabet."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

_REPEAT = re.compile(r"(.)\1+")
LENGTHENING = re.compile(r"([^\W\d_])\1\1+")
# Only the marks that all scripts share, and Hebrew's and Arabic's points: an Indic vowel sign is a letter.
_MARK = re.compile(f"[{''.join(filter(unicodedata.combining, map(chr, range(0x700))))}]")
# Letters that lose their mark on a plain keyboard, and that Unicode does not take apart.
_UNMARKED = {"ı": "i", "ł": "l", "ø": "o", "đ": "d", "ß": "ss", "æ": "ae", "œ": "oe", "ة": "ه", "ى": "ي"}
_VOWELS = "aeiouаеиоуыэюяіαεηιουωاوي"
_VOWEL = re.compile(f"[{_VOWELS}]|y(?![aeiou])")
_PLAIN_VOWEL = re.compile(f"[{_VOWELS}]")
# Letters that stand for one another in informal spelling, by sound or by look.
_ALIKE = (_VOWELS + "y", "ckq", "csz", "xsz", "dt", "vwu", "vf", "vb", "gjy", "gk", "bp")
_SOUNDS = str.maketrans("eiouykqzd", "aaaaaccst") | {ord("x"): "cs"}
_SILENT_H = re.compile("(?<=[tw])h")
_remembered = lru_cache(maxsize=1 << 15)


class SpellingChange(Enum):
    APOSTROPHE = auto()
    ACCENT = auto()
    JOINED = auto()
    LENGTHENED = auto()
    DOUBLED = auto()
    VOWELS_DROPPED = auto()
    LETTER_DROPPED = auto()
    ENDING_DROPPED = auto()
    START_DROPPED = auto()
    SWAPPED = auto()
    SOUND = auto()  # a letter for one that sounds like it
    LETTER = auto()  # for any other
    CLIPPED = auto()
    SHORTENED = auto()
    ABBREVIATED = auto()  # to consonants
    ONE_LETTER = auto()
    DIGIT = auto()  # for a sound
    RESPELT = auto()


@_remembered
def unaccented(word: str) -> str:
    return word if word.isascii() else _without_marks(word)


@_remembered
def bare(word: str) -> str:
    return unaccented(word).replace("'", "")


def all_bare(words: Sequence[str]) -> list[str]:
    """Quicker than one by one."""
    return _without_marks("\n".join(words)).replace("'", "").split("\n") if words else []


def _without_marks(text: str) -> str:
    text = unicodedata.normalize("NFC", _MARK.sub("", unicodedata.normalize("NFD", text)))
    for marked, plain in _UNMARKED.items():
        text = text.replace(marked, plain)
    return text


@_remembered
def squeezed(word: str) -> str:
    return _REPEAT.sub(r"\1", word)


@_remembered
def consonants(word: str) -> str:
    return _VOWEL.sub("", word)


@_remembered
def sounds(word: str) -> str:
    return squeezed(_SILENT_H.sub("", word).translate(_SOUNDS))


def change(one: str, other: str) -> SpellingChange | None:
    """How two words differ, or None where they are too unlike."""
    if unaccented(one) == unaccented(other):
        return SpellingChange.ACCENT
    short, long = sorted((bare(one), bare(other)), key=len)
    if short == long:
        return SpellingChange.APOSTROPHE
    if not (short + long).isalpha() and any(map(str.isdigit, short + long)):
        return SpellingChange.DIGIT if _digit_for_letters(short, long) else None
    if one.startswith(f"{other}'") or other.startswith(f"{one}'"):
        return None
    if squeezed(short) == squeezed(long):
        return SpellingChange.LENGTHENED if LENGTHENING.search(long) else SpellingChange.DOUBLED
    if _within(short, long):
        return _omission(short, long)
    if len(long) == 1:
        return None
    lost, gained = difference(short, long)[1:3] if len(short) == len(long) else ("", "")
    if len(lost) == len(gained) == 1:
        if len(long) < 3 or (consonants(long) == long and (len(long) < 4 or consonants(short) == short)):
            return None
        if ("'" in one) != ("'" in other) and len(long) < 4:
            return None
        if any(lost in group and gained in group for group in _ALIKE):
            return SpellingChange.SOUND
        return SpellingChange.LETTER if len(long) > 3 and short[0] == long[0] else None
    if len(lost) == 2 and lost == gained[::-1]:
        return SpellingChange.SWAPPED if len(long) > 3 else None
    return SpellingChange.RESPELT if _sounds_like(short, long) else None


def difference(one: str, other: str) -> tuple[str, str, str, str]:
    """Their common start, what each has in the middle, and their common end."""
    shorter, start, end = min(len(one), len(other)), 0, 0
    while start < shorter and one[start] == other[start]:
        start += 1
    while end < shorter - start and one[-1 - end] == other[-1 - end]:
        end += 1
    return one[:start], one[start : len(one) - end], other[start : len(other) - end], one[len(one) - end :]


def _within(short: str, long: str) -> bool:
    letters = iter(long)
    return all(letter in letters for letter in short)


def _omission(short: str, long: str) -> SpellingChange | None:
    lost = len(long) - len(short)
    if len(short) <= 2 and len(long) > 4 and (len(short) < 2 or short != consonants(long)):
        return None
    if len(short) == 1:
        return SpellingChange.ONE_LETTER
    if long.startswith(short):
        return SpellingChange.ENDING_DROPPED if lost == 1 else SpellingChange.CLIPPED
    if long.endswith(short):
        return SpellingChange.START_DROPPED if lost == 2 or (lost == 1 and long[0] in _VOWELS + "h") else None
    if short[0] == long[0] and _same_but_for_vowels(short, long):
        return SpellingChange.VOWELS_DROPPED
    if lost == 1:
        return SpellingChange.LETTER_DROPPED
    if short[0] != long[0] or len(short) > 6 or 2 * len(consonants(short)) < len(consonants(long)):
        return None
    if consonants(short[1:]) == short[1:]:
        return SpellingChange.ABBREVIATED
    return SpellingChange.SHORTENED if len(short) > 3 and (short[-1] == long[-1] or lost == 2) else None


def _same_but_for_vowels(short: str, long: str) -> bool:
    """A y may be either, and seems a vowel once its own is dropped, as in "byk" for "buyuk"."""
    pairs = (short, long), (squeezed(short), squeezed(long))
    return any(vowel.sub("", one) == vowel.sub("", other) for vowel in (_VOWEL, _PLAIN_VOWEL) for one, other in pairs)


def _digit_for_letters(short: str, long: str) -> bool:
    if not long.isalpha() or consonants(long) == long or len(long) - len(short) > (4 if len(short) > 1 else 2):
        return False
    return bool(re.fullmatch("".join(".{2,5}" if part.isdigit() else re.escape(part) for part in short), long))


def _sounds_like(short: str, long: str) -> bool:
    """As "thx" and "thanks", "dun" and "dont", or "cuz" and "because"."""
    few, many = sounds(short), sounds(long)
    if len(consonants(few)) < 2 or not 2 < len(short) < 5:
        return few == many
    if len(short) == 3 and len(long) >= 7 and many.removesuffix("a").endswith(few):
        return True
    begin_alike = short[0] == long[0] or few[0] == many[0] != "a"
    return (
        begin_alike
        and _within(few, many)
        and len(consonants(many)) - len(consonants(few)) <= 1
        and len(long) - len(short) <= 3
    )
