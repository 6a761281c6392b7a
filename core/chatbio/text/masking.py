"""Hiding what is not a writer's style. A masked text keeps its length, so offsets hold in the original."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median

from chatbio.text.contacts import ContactKind, contacts, may_hold_contacts
from chatbio.text.corpus import HOLE

# That a writer gives a name, link or number is a habit; which one they give is not.
NAME, LINK, ADDRESS, NUMBER = "◉◈◇▣"

_PLACEHOLDERS = {ContactKind.LINK: LINK, ContactKind.ADDRESS: ADDRESS, ContactKind.NUMBER: NUMBER}
_NOTHING = f"{HOLE} \t\r\n"
_BREAK = re.compile(rf"(?<![ \t{HOLE}])[ \t{HOLE}]*\n[ \t]*")

WRAP_WIDTHS = (55, 100)
STOCK_WORDS = 5
STOCK_REPEATS = 3


def mask(text: str, stretches: Iterable[tuple[int, int]], placeholder: str = HOLE) -> str:
    """Replace each stretch, given in ascending order, with the placeholder and then holes."""
    parts, done = [], 0
    for start, end in stretches:
        parts += [text[done:start], placeholder.ljust(end - start, HOLE)]
        done = end
    return "".join(parts) + text[done:]


def blanks(texts: Sequence[str]) -> list[int]:
    """Which texts have nothing left to count."""
    return [number for number, text in enumerate(texts) if not text.strip(_NOTHING)]


def mask_contacts(text: str) -> str:
    """Mask links, e-mail addresses and numbers of seven digits or more."""
    if not may_hold_contacts(text):
        return text
    parts, done = [], 0
    for start, end, kind in contacts(text):
        parts += [text[done:start], _PLACEHOLDERS[kind].ljust(end - start, HOLE)]
        done = end
    return "".join(parts) + text[done:]


def unwrap(text: str, genre: str) -> str:
    """Turn into spaces the line breaks that a program put in to keep the lines to one width."""
    # Of unknown genre, the lines may be chat messages that happen to be of one length.
    least, share = (2, 0.5) if genre else (5, 0.6)
    long = [len(line) for line in text.split("\n") if len(line) >= WRAP_WIDTHS[0]]
    if genre == "chat" or len(long) < least or (width := median(long)) > WRAP_WIDTHS[1]:
        return text
    breaks = list(_BREAK.finditer(text))
    edges = zip([0, *(b.end() for b in breaks)], [*(b.start() for b in breaks), len(text)], strict=True)
    lines = [text[start:end] for start, end in edges]
    inner = [(line, b) for (line, after), b in zip(pairwise(lines), breaks, strict=True) if line and after]
    full = sum(abs(len(line) - width) <= 0.15 * width and line[-1] not in ".!?" for line, _ in inner)
    if full < max(least, share * len(inner)):
        return text
    return mask(text, (b.span() for line, b in inner if len(line) >= 0.75 * width), " ")


def stock_repeats(texts: Sequence[str]) -> list[int]:
    """The later copies of whole sentences that one writer sends again and again, as an automatic reply does."""
    stock = {
        text for text, count in Counter(texts).items() if count >= STOCK_REPEATS and len(text.split()) >= STOCK_WORDS
    }
    uses = [number for number, text in enumerate(texts) if text in stock] if stock else []
    first = {texts[number]: number for number in reversed(uses)}
    return [number for number in uses if number > first[texts[number]]]
