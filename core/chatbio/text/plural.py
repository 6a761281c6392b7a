"""Numbers of things and lists of names, for messages, screens and reports alike."""

from collections.abc import Collection
from itertools import islice


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Collection[str], most: int = 6) -> str:
    """As in "Ann, Bo and 3 others"."""
    shown = list(names) if len(names) <= most else [*islice(names, most - 1), f"{len(names) - most + 1:,} others"]
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))
