"""What apps write in each language, from the tables in the resources. An exhibit may mix languages, so all apply."""

import re
import tomllib
from functools import cache
from importlib.resources import files

DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u061c\ufeff"


@cache
def _languages(subject: str) -> list[dict[str, list[str]]]:
    return list(tomllib.loads((files("chatbio_resources") / "phrases" / f"{subject}.toml").read_text("utf-8")).values())


def lists(subject: str, kind: str) -> list[list[str]]:
    """Each language's phrases of one kind."""
    return [language[kind] for language in _languages(subject) if kind in language]


@cache
def phrases(subject: str, kind: str) -> frozenset[str]:
    """The phrases of one kind in all languages, case-folded."""
    return frozenset(phrase.casefold() for language in lists(subject, kind) for phrase in language)


@cache
def pattern(subject: str, kind: str) -> re.Pattern[str]:
    """Any phrase of one kind, in any letter case, where `*` stands for a name or a few words."""
    longest_first = sorted({p for language in lists(subject, kind) for p in language}, key=lambda p: (-len(p), p))
    choices = "|".join(re.escape(phrase) for phrase in longest_first)
    return re.compile(choices.replace(r"\*", ".{1,120}").replace("'", "['’]").replace(r"\ ", r"\s"), re.IGNORECASE)
