"""Which common layout, if any, explains a text as a chat."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from statistics import median

from chatbio.importers.formats.apps.layouts import described
from chatbio.importers.formats.apps.lines import searchable
from chatbio.importers.phrases import phrases

# The first of two that explain a file equally well is taken.
_COMMON = (
    r"{time} From {sender} to {skip}: {text}",  # Zoom
    r"{time} From {sender} : {text}",
    r"[{time}] {sender}: {text}",
    r"({time}) {sender}: {text}",  # Pidgin
    r"{time} - {sender}: {text}",
    r"{time} | {sender} | {text}",
    r"{time} | {sender}: {text}",
    r"{time}, {sender}: {text}",
    r"{time}: {sender}: {text}",
    r"{time} {sender}: {text}",
    r"{sender} [{time}]: {text}",
    r"{sender} ({time}): {text}",
    r"{sender} {time}: {text}",
    r"[{time}] {sender}\n{text}",  # Teams
    r"{sender}, [{time}]\n{text}",  # Telegram
    r"{sender} [{time}]\n{text}",
    r"{sender} ({time})\n{text}",
    r"{sender} — {time}\n{text}",  # Discord
    r"{sender} - {time}\n{text}",
    r"{sender}, {time}\n{text}",  # Google Chat
    r"{time} - {sender}\n{text}",
    r"{sender} {time}\n{text}",  # Slack and Teams
    r"{time} {sender}\n{text}",
    r"{sender}\n{time}\n{text}",
    r"{time}\n{sender}\n{text}",
)
_NAME = re.compile(r"[+@~]?[^\s:;?!\"“”<>=/\[\]]+(?:,? [^\s:;?!<>=\[\]]+){0,4}")
LOOSE = re.compile(r"(?:\{(?:sender|time)\}(?:,? |\\n)){2}\{text\}")
A_TIME = re.compile(r":(?<=\d:)\d\d")
_JUDGED = 20_000  # characters
_NAMES_AMONG_SENDERS = 0.9
_OF_THE_BEST = 0.7  # of the headers that the loosest layout finds
_MOSTLY_DIFFERENT = 0.8  # senders to a header, from which they are rather words than people
_TITLE_LINES = 6
# In characters.
_LONGEST_TITLE_LINE = 100
_SHORT_MESSAGE, _LONGEST_USUAL_MESSAGE, _LONGEST_LAST_MESSAGE = 80, 400, 500


def guess(head: str) -> str:
    """The common layout that plainly explains a text as a chat; empty if none does."""
    text = searchable(head[:_JUDGED])
    return next((layout for layout, headers in _candidates(text) if _explains(layout, headers, text)), "")


def likeliest(head: str) -> str:
    """What to offer the analyst where no layout is plain."""
    return next((layout for layout, _ in _candidates(searchable(head[:_JUDGED]))), "")


def is_name(label: str) -> bool:
    first = label.partition(" ")[0].strip(".,").casefold()
    return bool(_NAME.fullmatch(label)) and not any(first in phrases("apps", kind) for kind in ("weekday", "no_name"))


def take_turns(names: Sequence[str]) -> bool:
    """In a conversation, those who spoke a moment ago soon speak again."""
    turns = [name for name, _ in groupby(names)]
    returns = sum(name in turns[max(0, at - 5) : at] for at, name in enumerate(turns))
    return returns > 0 and 4 * returns >= len(turns)


@lru_cache(maxsize=4)
def _candidates(text: str) -> list[tuple[str, list[re.Match[str]]]]:
    """The common layouts that fit several lines, with the best first."""
    if len(A_TIME.findall(text)) < 2:
        return []
    fitting = []
    for layout in _COMMON:
        if all(mark in text for mark in re.findall(r"[\[(|—]|From", layout)):
            headers = list(described(layout, strict=True).headers().finditer(text))
            typed = typed_lines(headers) if LOOSE.fullmatch(layout) else ()
            headers = [header for header in headers if header["sender"] not in typed]
            if len(headers) > 1 and sum(is_name(header["sender"]) for header in headers) >= _NAMES_AMONG_SENDERS * len(
                headers
            ):
                fitting.append((layout, headers))
    # A looser layout also fits a few typed lines, and makes up senders for them.
    enough = _OF_THE_BEST * max((len(headers) for _, headers in fitting), default=0)
    best = (fit for fit in fitting if len(fit[1]) >= enough)
    return sorted(best, key=lambda fit: len({header["sender"] for header in fit[1]}) / len(fit[1]) > _MOSTLY_DIFFERENT)


def typed_lines(headers: Sequence[re.Match[str]]) -> frozenset[str]:
    """The senders of lines like "see you at 10:30": no names, and with less of a time than the first header has."""

    def richness(header: re.Match[str]) -> int:
        return len(re.findall(r"\d+|[^\W\d]+", header["time"]))

    full = richness(headers[0]) if headers else 0
    counts = Counter(header["sender"] for header in headers)
    odd = {name for name in counts if any(word.islower() for word in name.split())}
    rich = {header["sender"] for header in headers if header["sender"] in odd and richness(header) >= full}
    phrase = (name for name in odd if counts[name] == 1 and " " in name and name.rpartition(" ")[2].islower())
    return frozenset((odd - rich).union(phrase))


def _explains(layout: str, headers: list[re.Match[str]], text: str) -> bool:
    names = [header["sender"] for header in headers]
    ends = [*(header.start() for header in headers[1:]), len(text)]
    lengths = [len(text[header.end() : end].strip()) for header, end in zip(headers, ends, strict=True)]
    if _stands_in_prose(text, headers[0].start(), lengths[-1]) or not 0 < median(lengths) <= _LONGEST_USUAL_MESSAGE:
        return False
    if len(described(layout, strict=True).asides().findall(text)) > 2 * len(headers) + 2:
        return False
    endings = {name.rpartition(" ")[2] for name in names}
    if len(endings) == 1 < len(set(names)) and endings.pop().islower():  # "wrote on" is part of the layout
        return False
    # Hardly anything but a chat has a bracketed time beside a name, so there two short messages are enough.
    bracketed = "[{time}]" in layout and (len(set(names)) < len(names) or median(lengths) < _SHORT_MESSAGE)
    return bracketed or take_turns(names)


def _stands_in_prose(text: str, start: int, last_length: int) -> bool:
    """Prose above or below the messages is by someone who quotes them."""
    above = [line.strip() for line in text[:start].split("\n") if line.strip()]
    return (
        len(above) > _TITLE_LINES
        or any(len(line) > _LONGEST_TITLE_LINE or (line.endswith((".", ":")) and " " in line) for line in above)
        or last_length > max(_LONGEST_LAST_MESSAGE, len(text) / 2)
    )
