"""Comparing and sorting names."""

import unicodedata


def folded(name: str) -> str:
    """Equal whatever the letter case (Turkish included) or the coding of accents. Ç sorts among the Cs."""
    return unicodedata.normalize("NFD", name.upper().casefold()).replace("i\u0307", "i")
