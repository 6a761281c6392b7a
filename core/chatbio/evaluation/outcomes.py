"""When the ratios justify naming a candidate, or none of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from chatbio.results import Floats

DECISIVE = 1.0  # a ratio of 10, where "weak" ends on the verbal scales
# Shares of the trials. They are set below the rates that we promise, since fresh texts drift from known ones.
FALSE_ATTRIBUTIONS = 0.015
WRONG_ATTRIBUTIONS = 0.01


@dataclass(frozen=True, eq=False)
class Leads:
    """For each trial, the first candidate: the unbounded ratio, and what naming that candidate would be."""

    ratios: Floats  # minus infinity where a reference writer is closer
    right: NDArray[np.bool_]
    by_candidate: NDArray[np.bool_]
    by_outsider: NDArray[np.bool_]  # the writer was not in the gallery

    def take(self, trials: NDArray[np.bool_]) -> "Leads":
        return Leads(self.ratios[trials], self.right[trials], self.by_candidate[trials], self.by_outsider[trials])


def threshold(leads: Leads) -> float:
    """The ratio above which the first candidate is named.

    It is set on the best of all the candidates in each trial, so it rises with the size of the gallery.
    Absent candidates are also counted by themselves, in case the reference writers are too easily told apart.
    """
    members = leads.by_candidate & ~leads.by_outsider
    return max(
        DECISIVE,
        _exceeded_by(leads.ratios[leads.by_outsider], FALSE_ATTRIBUTIONS),
        _exceeded_by(leads.ratios[leads.by_outsider & leads.by_candidate], 2 * FALSE_ATTRIBUTIONS),
        _exceeded_by(np.where(leads.right, -np.inf, leads.ratios)[members], WRONG_ATTRIBUTIONS),
    )


def _exceeded_by(ratios: Floats, share: float) -> float:
    return float(np.sort(ratios)[-1 - int(share * len(ratios))]) if len(ratios) else -np.inf
