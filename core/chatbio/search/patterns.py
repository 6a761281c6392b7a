"""Regular expressions typed by the analyst, or brought in someone else's case file, run so that none can hang."""

import math
import time
from collections.abc import Sequence

import numpy as np
import regex

from chatbio.arrays import Integers
from chatbio.errors import SettingError
from chatbio.progress import Progress

LONGEST_PATTERN = 500  # characters
LARGEST = 500_000  # characters, once the compiler has written out the repeats
# Seconds. A first try keeps the interpreter's lock, as handing it over for each short message costs far more than
# the match; a second lets other threads run.
BRIEFLY, ONE_MESSAGE, ALL_MESSAGES = 0.03, 0.9, 20

_REPEAT = regex.compile(r"\{(\d+)|\+")
_VERBOSE = regex.compile(r"\(\?[\w-]*x")


def find(pattern: str, match_case: bool, texts: Sequence[str], progress: Progress) -> Integers:
    """Shape (3, matches): the text, start and end of each match that is not empty."""
    compiled = _compile(pattern, match_case)
    deadline = time.thread_time() + ALL_MESSAGES
    found: list[int] = []
    try:
        for number, text in enumerate(texts):
            try:
                # As pos, endpos, concurrent, partial and timeout: naming them costs as much as a plain search.
                first = compiled.search(text, None, None, False, False, BRIEFLY)
                matches = list(compiled.finditer(text, concurrent=False, timeout=BRIEFLY)) if first else []
            except TimeoutError:
                progress.check()
                matches = list(compiled.finditer(text, concurrent=True, timeout=ONE_MESSAGE))
            for match in matches:
                found += number, *match.span()
            if number % 16 == 0:
                progress.check()
                if time.thread_time() > deadline:
                    raise TimeoutError
    except (TimeoutError, MemoryError):
        raise SettingError(
            "The pattern takes too long to match. Make it more specific, and avoid a repeat inside a repeat, "
            "as in (a+)+."
        ) from None
    places = np.array(found, np.int64).reshape(-1, 3).T
    return places[:, places[1] < places[2]]


def _compile(pattern: str, match_case: bool) -> "regex.Pattern[str]":
    if len(pattern) > LONGEST_PATTERN:
        raise SettingError(f"A pattern can have {LONGEST_PATTERN} characters at most. Search for its parts one by one.")
    if _VERBOSE.search(pattern):
        raise SettingError("A pattern cannot use the flag x. Write it without comments and extra spaces.")
    # Compiling has no time limit, and writes out each repeat's least count, multiplied where groups nest.
    repeats = sorted((int(count or 1) + 1 for count in _REPEAT.findall(pattern)), reverse=True)
    if len(pattern) * math.prod(repeats[: pattern.count("(") + 1]) > LARGEST:
        raise SettingError("The pattern repeats too much. Use smaller counts, or fewer repeated groups.")
    try:
        return regex.compile(pattern, regex.MULTILINE | (0 if match_case else regex.IGNORECASE))
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        raise SettingError(f"The pattern cannot be read: {error}. Put \\ before a sign such as ( or ?.") from None
