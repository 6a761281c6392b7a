"""Rankings as rows for JSON and CSV. They come from arrays, as `Finding.ranking` is too slow for millions of rows."""

from functools import lru_cache, partial
from typing import Any

import msgspec
import numpy as np

from chatbio.arrays import Floats
from chatbio.presentation.findings import in_words
from chatbio.presentation.numbers import ratio_words
from chatbio.results import SLIVER, AttributionRun, Finding

DIGITS = 5


class RankingRow(msgspec.Struct, gc=False):
    author: str
    score: float
    log10_lr: float | None = None
    interval: tuple[float, float] | None = None
    words: str | None = None
    at_limit: bool = False


class Rankings:
    def __init__(self, run: AttributionRun) -> None:
        self._run, self._candidates = run, run.candidates
        # In a large gallery most ratios stand at the lower bound.
        self._words = lru_cache(maxsize=4096)(partial(ratio_words, scale=run.request.scale))

    def of(self, finding: Finding, top: int | None = None) -> list[RankingRow]:
        order = finding.order(top)
        writers, scores = map(self._candidates.__getitem__, order.tolist()), rounded(finding.scores[order])
        if finding.ratios is None:
            return list(map(RankingRow, writers, scores))
        ratios, lows, highs = rounded(finding.ratios[:, order])
        exact = finding.ratios[0, order].tolist()  # rounding could reach the next step of the scale
        words = (self._words(ratio) if ratio < 0 else in_words(self._run, finding, ratio) for ratio in exact)
        intervals = ((low, high) if high - low > SLIVER else None for low, high in zip(lows, highs, strict=True))
        return list(map(RankingRow, writers, scores, ratios, intervals, words, finding.at_limit(order).tolist()))


def rounded(values: Floats) -> list[Any]:
    numbers: list[Any] = values.astype(np.float64).round(DIGITS).tolist()
    return numbers
