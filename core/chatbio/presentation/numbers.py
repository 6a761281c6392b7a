"""Numbers, n-grams, names and sources as they are printed."""

import math
import re

from chatbio.model import VerbalScale
from chatbio.results import Rate
from chatbio.text.plural import counted

ABSENT = "–"
# Ratios are stored in single precision, where log10(100) may come back a little under 2.
SLACK = 1e-6


def percent(share: float) -> str:
    """A share that is neither none nor all never reads as 0% or 100%."""
    if 0 < share < 0.0005:
        return "under 0.1%"
    if 0.9995 <= share < 1:
        return "over 99.9%"
    return f"{share:.1%}".replace(".0%", "%") if share < 0.1 or share > 0.99 else f"{share:.0%}"


def rate_text(rate: Rate | None) -> str:
    if rate is None:
        return "not measured"
    return f"{percent(rate.value)} ({percent(rate.low)} to {percent(rate.high)}, {counted(rate.trials, 'trial')})"


def per_thousand(rate: float) -> str:
    return f"{rate:,.1f}" if rate >= 0.1 else f"{rate:.1g}"


def ngram_text(ngram: str) -> str:
    """Spaces that could not be seen are shown as ␣, and a line break as ¶."""
    return re.sub(r"^ | $| (?= )|(?<= ) ", "␣", ngram.replace("\n", "¶"))


def ratio_text(log10_lr: float | None) -> str:
    """Two significant digits, rounded towards 1, so that the number never claims more than the words."""
    if log10_lr is None:
        return ABSENT
    size = abs(log10_lr) + SLACK
    exponent = math.floor(size) - 1
    digits = math.floor(10 ** (size - exponent))
    number = f"{digits / 10:g}" if exponent < 0 else f"{digits * 10**exponent:,}"
    return number if log10_lr >= 0 or number == "1" else f"1/{number}"


def interval_text(interval: tuple[float, float] | None) -> str:
    return ABSENT if interval is None else " to ".join(dict.fromkeys(map(ratio_text, interval)))


def ratio_words(log10_lr: float | None, scale: VerbalScale) -> str:
    if log10_lr is None:
        return "no ratio"
    words = scale.words(abs(log10_lr) + SLACK)
    # Not "support against", which a juror could hear as support for the case against the candidate.
    return f"{words} for another" if log10_lr < 0 and words != scale.words(0) else words


def named(name: str) -> str:
    """A text is often named after its sender, and "if Anna wrote Anna" would puzzle."""
    return name if re.fullmatch(r"[Qq]\d+", name) else f"the text “{name}”"


def signed(value: float) -> str:
    """A score or weight, with three significant digits where it is small."""
    return (f"{value:,.2f}" if abs(value) >= 1 or not value else f"{value:#.3g}").replace("-", "−")


def weight_text(weight: float) -> str:
    """With its sign either way, as it counts for or against."""
    return f"+{signed(weight)}" if weight > 0 else signed(weight)


def source(exhibit: int, locator: str) -> str:
    return ", ".join(filter(None, (f"exhibit {exhibit}" if exhibit else "", locator)))
