"""A string that a text repeats, in words that a person can read out: never as a raw n-gram."""

import unicodedata
from collections import Counter
from itertools import accumulate, groupby

import regex

from chatbio.text.plural import listed

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}_]+(?:['’][\p{L}\p{M}]+)*")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_EXAMPLES = 2
_LONGEST_WORD = 60  # characters; some scripts have no spaces to say where to stop looking
_MARKS = {
    " ": "space",
    ".": "full stop",
    "-": "hyphen",
    "/": "slash",
    "(": "opening bracket",
    ")": "closing bracket",
    "’": "curly apostrophe",
    "…": "sign for three dots",
    "\t": "tab",
}
_SPACED = {(True, True): " between spaces", (True, False): " after a space", (False, True): " before a space"}
_BREAK = "\n"
_CAPITAL, _SMALL, _FIGURE = "capital letter", "small letter", "figure"


def string_in_words(typed: str, text: str = "", unit: str = "message") -> str:
    """As in "“lol” at the end of a message". The text shows which words a part of a word stands in."""
    lines = typed.split("\n")
    if len(lines) == 1:
        return _within_line(typed, text)
    if not any(lines):
        return f"short {unit}s" if len(lines) == 2 else "an empty line"
    last, *whole, first = lines
    said = [f"{_within_line(last, text, after=_BREAK)} at the end of a {unit}"] if last else []
    said += [f"a {unit} of {_within_line(line, '')} alone" if line else "an empty line" for line in whole]
    if first:
        place = "the next" if said else f"a {unit}"
        said.append(f"{_within_line(first, text, before=_BREAK)} at the start of {place}")
    return ", then ".join(said)


def outline_in_words(typed: str, unit: str = "message") -> str:
    """Two neighbours, of which only the sort counts: “H” stands for any capital letter, and “7” for any figure."""
    sorts = [sort for sort, _ in groupby(map(_sort, typed))]
    first, second = sorts[0], sorts[-1]
    if first == second:
        return string_in_words(typed, unit=unit)
    if first == "\n":
        return f"{_one(second)} at the start of a {unit}"
    if second == "\n":
        return f"a {unit} that ends without a mark" if first == _SMALL else f"{_one(first)} at the end of a {unit}"
    if (first, second) == (_CAPITAL, _SMALL):
        return "words that begin with a capital letter"
    return f"{_one(second)} after {_one(first)}"


def tokens_in_words(ngram: str) -> str:
    """One or two words, signs or line breaks, with a space between them whether or not one was typed."""
    tokens = ngram.split(" ")
    words = [bool(_WORD.match(token)) for token in tokens]
    if all(words):
        return f"“{ngram}”"
    if "\n" in tokens or not any(words):
        return string_in_words("".join(tokens))
    word, sign = tokens if words[0] else tokens[::-1]
    return f"“{word}” {'before' if words[0] else 'after'} {string_in_words(sign)}"


def _sort(character: str) -> str:
    if character.isdigit():
        return _FIGURE
    if unicodedata.category(character)[0] in "LM":
        return _CAPITAL if character.isupper() else _SMALL
    return character if character == "\n" else _mark(character)


def _mark(sign: str) -> str:
    return _MARKS.get(sign) or unicodedata.name(sign, "unseen character").lower()


def _one(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _within_line(typed: str, text: str, before: str = "", after: str = "") -> str:
    """`before` and `after` are what must stand beside it."""
    core = typed.strip(" ") or typed
    if _WORD.search(core):
        text, sought = f"\n{text}\n", before + typed + after
        ends = accumulate(len(piece) + len(sought) for piece in text.split(sought)[:-1])
        starts = (end - len(typed + after) for end in ends)
        return _letters(core, Counter(_widened(text, start, start + len(typed)) for start in starts))
    if len(set(core)) > 1 or unicodedata.category(core[0]) == "So":
        return f"“{core}”"
    # A lone mark cannot be made out between quotation marks, so it goes by its name.
    named = _one(_mark(core[0])) if len(core) == 1 else f"a row of {len(core)} {_mark(core[0])}s"
    spaces = (typed.startswith(" "), typed.endswith(" ")) if core != typed else (False, False)
    return named + _SPACED.get(spaces, "")


def _letters(core: str, widened: Counter[str]) -> str:
    """Whole words where the text has them so, and otherwise the letters with some of the words that hold them."""
    if not widened or _UNSPACED.search(core) or 2 * widened[core] > widened.total():
        return f"“{core}”"
    if len(widened) == 1:
        return f"“{next(iter(widened))}”"
    examples = listed([f"“{words}”" for words, _ in widened.most_common() if words != core][:_EXAMPLES])
    if not core.isalpha():
        return f"“{core}” in words such as {examples}"
    return f"the letter{'s' * (len(core) > 1)} “{core}” in words such as {examples}"


def _widened(text: str, start: int, end: int) -> str:
    """This stretch, with the whole of each word that it cuts."""
    earliest = max(start - _LONGEST_WORD, 0)
    for word in _WORD.finditer(text, max(text.rfind(" ", earliest, start + 1) + 1, earliest), end + _LONGEST_WORD):
        if word.start() >= end:
            break
        if word.end() > start:
            start, end = min(start, word.start()), max(end, word.end())
    return text[start:end].strip(" ")
