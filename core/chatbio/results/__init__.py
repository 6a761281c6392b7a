"""What comes out of an analysis. Screens and reports show these and compute nothing.

They hold codes and values, and `presentation` has the words. `store/layouts.py` says where each field is stored.
Offsets count code points. Ratios are base-10 logarithms of likelihood ratios.
"""

from chatbio.decision import Outcome
from chatbio.results.checks import Check, CheckCode, Cleaning, Level, Place, Profile
from chatbio.results.exploring import Branch, Link, Linking, Map, Timeline
from chatbio.results.findings import (
    SLIVER,
    Evidence,
    EvidenceSpan,
    Example,
    Finding,
    Habit,
    HabitKind,
    HabitUse,
    InconclusiveReason,
    RankedWriter,
    WriterChange,
    WriterUsage,
)
from chatbio.results.runs import (
    POLICY_VERSION,
    RUN_TYPES,
    AttributionRun,
    LinkingRun,
    MethodResult,
    OneHandRun,
    RollingRun,
    Run,
    VerificationRun,
)
from chatbio.results.studies import StudyResult
from chatbio.results.tables import Cell, Chart, Series, Study, Table
from chatbio.results.validation import PairValidation, Rate, RatioValidation, Split, SplitBy, Validation

__all__ = [
    "POLICY_VERSION",
    "RUN_TYPES",
    "SLIVER",
    "AttributionRun",
    "Branch",
    "Cell",
    "Chart",
    "Check",
    "CheckCode",
    "Cleaning",
    "Evidence",
    "EvidenceSpan",
    "Example",
    "Finding",
    "Habit",
    "HabitKind",
    "HabitUse",
    "InconclusiveReason",
    "Level",
    "Link",
    "Linking",
    "LinkingRun",
    "Map",
    "MethodResult",
    "OneHandRun",
    "Outcome",
    "PairValidation",
    "Place",
    "Profile",
    "RankedWriter",
    "Rate",
    "RatioValidation",
    "RollingRun",
    "Run",
    "Series",
    "Split",
    "SplitBy",
    "Study",
    "StudyResult",
    "Table",
    "Timeline",
    "Validation",
    "VerificationRun",
    "WriterChange",
    "WriterUsage",
]
