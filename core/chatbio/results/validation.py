"""How a method did on held-out known texts."""

from dataclasses import dataclass
from enum import StrEnum

from chatbio.arrays import Floats


@dataclass(frozen=True)
class Rate:
    """A share of trials, with its 95% interval."""

    value: float
    low: float
    high: float
    trials: int


@dataclass(frozen=True, eq=False)
class RatioValidation:
    """How ratios and outcomes fared on trials that their calibration had not seen."""

    cllr: float
    cllr_min: float
    bounds: tuple[float, float]
    same_writer: Floats  # evenly spaced quantiles of the ratios, for the Tippett plot
    different_writer: Floats
    same_writer_trials: int
    different_writer_trials: int
    named_right: Rate
    named_wrong: Rate
    outsider_named: Rate | None  # false attributions; None with fewer than five writers
    excluded: Rate | None = None  # "none of the candidates" for a candidate's own text


@dataclass(frozen=True, eq=False)
class Validation:
    """How a method did on held-out known texts of one length, ranking the candidates."""

    length: int  # characters
    writers: int  # who supplied trials, reference writers included
    accuracy: Rate
    chance: float
    macro_f1: float
    log_loss: float
    cmc: Floats  # share of trials whose writer is among the first 1, 2, ...
    confusion: tuple[tuple[str, str, int], ...]  # true writer, writer ranked first, trials
    ratios: RatioValidation | None
    cmc_of_all: Floats | None = None  # among the reference writers too, where two candidates alone make no curve


class SplitBy(StrEnum):
    THREAD = "thread"
    DAY = "day"
    DOCUMENT = "document"
    GENRE = "genre"  # reference writers' texts of the questioned genre, against known texts of another
    COMMUNITY = "community"  # the candidate's own texts, and outsiders' from a community that stands in for theirs
    BLOCK = "block"  # contiguous parts of one document or day, which makes the figures optimistic


@dataclass(frozen=True)
class Split:
    by: SplitBy
    folds: int
    one_document: tuple[str, ...] = ()  # writers who had to be split into blocks


@dataclass(frozen=True)
class PairValidation:
    """How pairs of known texts of one length fared, each judged by ratios learnt without its writers."""

    length: int  # characters
    genres: tuple[str, ...]
    writers: int
    cllr: float
    highest_cllr: float  # the top of its interval
    limit: float  # of the log ratios, either way
    joined_right: Rate  # pairs by one writer that were called one hand
    joined_wrong: Rate
    parted_right: Rate
    parted_wrong: Rate
