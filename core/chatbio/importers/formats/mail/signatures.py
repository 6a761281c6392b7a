"""What mail programs and gateways add to every message: signatures, taglines, disclaimers and banners."""

import re
from itertools import groupby

from chatbio.importers.formats.mail.notices import RULE, banner_lines, footer_start
from chatbio.importers.phrases import pattern, phrases
from chatbio.importers.records import Reason

Marks = list[Reason | None]  # one for each line

ADDRESS = re.compile(r"[\w.]@[\w-]+\.[\w.]|<\S+ at \S+>")  # an archive may shorten or disguise it
_CONTACT = re.compile(rf"\d[\d ()./-]{{7,}}\d|www\.|https?://|{ADDRESS.pattern}")
_SIGNATURE_LINES = 12
_LONGEST_CARD_LINE = 12  # words
_CLOSING_PARAGRAPHS = 4  # among which a disclaimer may stand
_DISCLAIMER_CUES = 3
# In characters.
_LONGEST_SIGNATURE_LINE = 100
_LONGEST_TAGLINE = 80
_SHORTEST_DISCLAIMER = 40
_LONGEST_FOOTER = 300
_OPENING_READ = 2_000


def mark_signatures(raw: list[str], lines: list[str], marks: Marks) -> None:
    for at, line in enumerate(lines):
        if line == "--" and not marks[at]:
            # Without its trailing space the mark may be a typed divider, above more than a signature holds.
            sure = raw[at] != "--"
            below = range(at, len(lines) if sure else min(len(lines), at + _SIGNATURE_LINES + 1))
            end = next((index for index in below if marks[index]), len(lines))
            if sure or (
                end - at <= _SIGNATURE_LINES and all(len(words) < _LONGEST_SIGNATURE_LINE for words in lines[at:end])
            ):
                marks[at:end] = [Reason.SIGNATURE] * (end - at)


def mark_boilerplate(raw: list[str], lines: list[str], marks: Marks, name: str) -> None:
    unmarked = [at for at, mark in enumerate(marks) if mark is None]
    if (footer := footer_start([lines[at] for at in unmarked])) is not None:
        _mark(marks, unmarked[footer:], Reason.BOILERPLATE)
    own = [bool(line) and mark is None for line, mark in zip(lines, marks, strict=True)]
    paragraphs = [list(run) for is_own, run in groupby(range(len(lines)), own.__getitem__) if is_own]
    _mark_banners_and_disclaimers(raw, lines, marks, paragraphs)
    remaining = [at for paragraph in paragraphs for at in paragraph if marks[at] is None]
    while remaining and _is_tagline(lines[remaining[-1]]):
        marks[remaining.pop()] = Reason.SIGNATURE
    _mark(marks, _business_card(lines, remaining, name), Reason.SIGNATURE)


def _mark_banners_and_disclaimers(raw: list[str], lines: list[str], marks: Marks, paragraphs: list[list[int]]) -> None:
    in_banner = False
    for number, paragraph in enumerate(paragraphs):
        at_an_end = in_banner or number in (0, len(paragraphs) - 1)
        length = banner_lines([lines[at] for at in paragraph], in_banner) if at_an_end else 0
        in_banner = length == len(paragraph)
        is_closing = number > 0 and number >= len(paragraphs) - _CLOSING_PARAGRAPHS
        if length:
            _mark(marks, paragraph[:length], Reason.BOILERPLATE)
        elif is_closing and _is_disclaimer(" ".join(raw[at].strip() for at in paragraph)[:_OPENING_READ].casefold()):
            _mark(marks, paragraph, Reason.BOILERPLATE)
            above = paragraphs[number - 1]
            if len(above) == 1 and RULE.fullmatch(lines[above[0]]):
                _mark(marks, above, Reason.BOILERPLATE)


def _is_disclaimer(words: str) -> bool:
    if len(words) < _SHORTEST_DISCLAIMER:
        return False
    cues = sum(cue in words for cue in phrases("mail", "disclaimer"))
    is_footer = len(words) < _LONGEST_FOOTER and any(phrase in words for phrase in phrases("mail", "footer"))
    return cues >= _DISCLAIMER_CUES or is_footer


def _is_tagline(line: str) -> bool:
    line = re.sub(r"\s*<[^<>]*>|\s*\(?https?://\S+", "", line)
    if len(line) > _LONGEST_TAGLINE or not (device := pattern("mail", "device").search(line)):
        return False
    sent = pattern("mail", "tagline")
    return bool(sent.match(line) or sent.search(line, device.end())) and not re.search(r"[,!?]", line)


def _business_card(lines: list[str], remaining: list[int], name: str) -> list[int]:
    """A closing block with no "-- " above it: the sender's full name, then short lines with ways to reach them."""
    parts = set(re.findall(r"\w+", name.casefold()))
    tail = remaining[1:][-_SIGNATURE_LINES:]
    for index in reversed(range(len(tail) - 1 if len(parts) > 1 else 0)):
        words = re.findall(r"\w+", lines[tail[index]].casefold())
        if parts <= set(words[: len(parts) + 1]) and not ADDRESS.search(lines[tail[index]]):
            below = [lines[at] for at in tail[index + 1 :]]
            brief = all(map(_may_be_on_a_card, below))
            return tail[index:] if brief and any(map(_CONTACT.search, below)) else []
    return []


def _may_be_on_a_card(line: str) -> bool:
    return len(line.split()) <= _LONGEST_CARD_LINE and not re.match(r"P\.?S\b", line, re.IGNORECASE)


def _mark(marks: Marks, lines: list[int], reason: Reason) -> None:
    for at in lines:
        marks[at] = reason
