"""What a study measured."""

from dataclasses import dataclass
from enum import StrEnum

from chatbio.model import MethodChoice, SettingValue
from chatbio.results.validation import SplitBy

UNCHANGED = "defaults"  # in place of a list of settings, where none was changed


class ComparisonCode(StrEnum):
    NGRAMS = "ngrams"
    FEATURES_IN_SVM = "features_in_svm"
    DICTIONARIES = "dictionaries"
    WEIGHTING = "weighting"
    PROJECTION = "projection"
    CLASSIFIERS_ON_NGRAMS = "classifiers_on_ngrams"
    CLASSIFIERS_ON_STYLE = "classifiers_on_style"
    METHODS = "methods"
    METHODS_BY_LENGTH = "methods_by_length"
    SINGLE_TEXT = "single_text"
    NORMALISATION = "normalisation"
    FULL_SETS = "full_sets"
    BALANCED_SETS = "balanced_sets"
    FEATURE_TYPES = "feature_types"
    SEARCH = "search"


@dataclass(frozen=True)
class StudyProtocol:
    writers: int
    by: SplitBy
    folds: int
    messages: int  # in a query
    majority: float  # the accuracy of always naming the same writer
    significant: float  # the p below which a difference counts


@dataclass(frozen=True)
class ArmMeasures:
    queries: int
    accuracy: float
    deviation: float  # of the accuracy, over the folds
    macro_f: float
    mcnemar: float | None  # this and the next are p against a rival that faced the same queries
    paired_t: float | None
    log_loss: float
    accuracy_by_fold: tuple[float, ...]
    loss_by_fold: tuple[float, ...]


@dataclass(frozen=True)
class ArmResult:
    row: str
    column: str | int | None  # None where the column makes no difference to it, as with a baseline
    measures: ArmMeasures | None  # None where it could not be run


@dataclass(frozen=True)
class Guessing:
    """The accuracy that one column's queries allow without reading them."""

    column: str | int
    at_random: float
    majority: float


@dataclass(frozen=True)
class ComparisonResult:
    code: ComparisonCode
    values: dict[str, SettingValue]  # what tells it from others of its code
    columns: tuple[str | int, ...]  # none for a plain list
    arms: tuple[ArmResult, ...]
    leader: int  # among the arms: the best, or that of the last column where each has its own queries
    rivals: int  # the other arms that faced the leader's queries
    worse: int  # those of them that did significantly worse
    guessing: tuple[Guessing, ...] = ()  # where each column has its own queries


@dataclass(frozen=True)
class DictionaryCoverage:
    ranking: str
    size: int
    n: int
    ngrams: int
    of_distinct: float
    of_occurrences: float


@dataclass(frozen=True)
class GridSearch:
    """Of one classifier's settings."""

    classifier: str
    best: str
    tried: dict[str, float]  # the accuracy with each
    combinations: int  # in its grid


@dataclass(frozen=True)
class FoldChoice:
    settings: str
    in_search: float  # their accuracy on the other folds


@dataclass(frozen=True)
class TuningResult:
    method: str
    tuned: ArmMeasures  # tested against the defaults
    defaults: ArmMeasures
    choices: tuple[FoldChoice, ...]
    search: ComparisonResult  # over all the known text


@dataclass(frozen=True)
class StudyResult:
    name: str
    seed: int
    protocol: StudyProtocol
    comparisons: tuple[ComparisonResult, ...] = ()
    refusals: tuple[str, ...] = ()  # the errors of the arms that could not be run, quoted
    best: MethodChoice | None = None  # settings that a run can adopt
    # What one study measures besides.
    coverage: tuple[DictionaryCoverage, ...] = ()
    variances: tuple[float, ...] | None = None  # the share of each principal component
    searches: tuple[GridSearch, ...] = ()
    cmc: dict[str, tuple[float, ...]] | None = None  # of each method
    respelt: float | None = None  # the share of the words that normalising changed
    tuning: TuningResult | None = None
