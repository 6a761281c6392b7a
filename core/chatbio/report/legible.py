"""Users' text made safe to print: nothing in it is invisible, turns the line round or shows as an empty box."""

import unicodedata
from collections.abc import Callable

import regex

UNSPACED_SCRIPTS = (
    r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"  # scripts with no space between words
)
# Joiners, variation selectors and tags shape the character before them, and are shown only where they stand alone.
_HIDDEN = regex.compile(
    r"[[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]--[\n\u200c\u200d\p{Variation_Selector}\U000E0020-\U000E007F]]"
    r"|(?<![^\s\x00-\x7f]|[#*0-9])[\u200c\u200d\p{Variation_Selector}]"
    r"|(?<!\U0001F3F4[\U000E0020-\U000E007F]{0,7})[\U000E0020-\U000E007F]",
    regex.V1,
)
_SHAPING = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_RIGHT_TO_LEFT = r"\p{Bidi_Class=R}\p{Bidi_Class=AL}"
_FIRST_STRONG = regex.compile(rf"([{_RIGHT_TO_LEFT}])|\p{{Bidi_Class=L}}")
_END_OF_RIGHT_TO_LEFT = regex.compile(rf"[{_RIGHT_TO_LEFT}]\p{{M}}*+(?![\s\u200c\u200d]*[{_RIGHT_TO_LEFT}])")
_GRAPHEME = regex.compile(r"\X")


def legible(text: str, has_glyph: Callable[[str], bool] = lambda letter: True) -> str:
    """Control and direction characters, and those that no font has, are spelt as [U+XXXX].

    `has_glyph` is asked about a letter together with its accents.
    """
    if text.isascii() and text.isprintable():
        return text
    text = _HIDDEN.sub(lambda hidden: _code_point(hidden[0]), text.replace("\r\n", "\n"))
    if text.isascii():
        return text
    return "".join(letter if letter.isascii() else _drawn(letter, has_glyph) for letter in graphemes(text))


def _drawn(letter: str, has_glyph: Callable[[str], bool]) -> str:
    if has_glyph(_SHAPING.sub("", letter)):
        return letter
    base = letter[0] if has_glyph(letter[0]) else _code_point(letter[0])
    return base + "".join(map(_code_point, letter[1:]))


def _code_point(character: str) -> str:
    return f"[U+{ord(character):04X}]"


def right_to_left(text: str) -> bool:
    first = not text.isascii() and _FIRST_STRONG.search(text)
    return bool(first and first[1])


def anchored(text: str) -> str:
    """For a name inside an English sentence: the number or comma after an Arabic or Hebrew name stays after it."""
    return text if text.isascii() else str(_END_OF_RIGHT_TO_LEFT.sub("\\g<0>\u200e", text))


def graphemes(text: str) -> list[str]:
    return list(_GRAPHEME.findall(text))


def shortened(text: str, width: int) -> str:
    """One line of about this many letters' width. The cut is in the middle, as names often differ at the end."""
    line = text.replace("\n", " ")
    if len(line) * 2 <= width:
        return line
    letters = graphemes(line if len(line) < 20 * width else line[: 10 * width] + line[-10 * width :])
    wide = sum(unicodedata.east_asian_width(letter[0]) == "W" for letter in letters)
    room = width * len(letters) // (len(letters) + wide)
    return (
        line if len(letters) <= room else "".join([*letters[: room * 2 // 3], "…", *letters[-max(1, room // 3 - 1) :]])
    )
