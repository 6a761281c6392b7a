"""The live items in the expert's text, once they have been looked up in the case."""

from dataclasses import dataclass

from chatbio.model import Message
from chatbio.presentation.validation import applied_validations
from chatbio.results import AttributionRun, RollingRun, Run, SplitBy, Validation
from chatbio.text.markup import Prose, Tabular

FIGURES = {
    "cmc": "CMC curve",
    "lengths": "Accuracy by length of text",
    "confusion": "Confusion between writers",
    "tippett": "Tippett plot",
    "timeline": "Timeline",
    "map": "Map of writers and texts",
    "tree": "Tree of writers and texts",
}
LINES, MOST_LINES = 6, 200  # of a concordance: unless the item says otherwise, and at most
FEWEST_POINTS = 3  # with fewer, a sentence says as much as a chart
_MOST_CONFUSABLE = 50  # candidates; with more, each has too few trials to show a pattern


@dataclass(frozen=True)
class Quote:
    name: str  # of its writer or questioned text
    message: Message
    start: int = 0  # of what is underlined
    end: int = 0


@dataclass(frozen=True)
class Quotations:
    title: str  # what is within “ ” may be any piece of a text
    quotes: tuple[Quote, ...]
    note: str = ""
    whole: bool = False  # the messages, and not only a line of each
    by_time: bool = True


@dataclass(frozen=True)
class HabitItem:
    row: int  # of the table of habits
    examples: Quotations


@dataclass(frozen=True)
class RunFigure:
    run: int
    figure: str  # a key of FIGURES


@dataclass(frozen=True)
class RunFindings:
    run: int


@dataclass(frozen=True)
class Missing:
    """An item that cannot be shown. A draft says so in its place, and it is not issued."""

    item: str
    cause: str


ShownItem = Prose | Tabular | Quotations | HabitItem | RunFigure | RunFindings | Missing


def has_cmc(validation: Validation) -> bool:
    """Between two writers, the curve would only repeat the accuracy."""
    return validation.cmc_of_all is not None or len(validation.cmc) >= FEWEST_POINTS


def figures_of(run: Run) -> list[str]:
    """Those that a run has enough points for."""
    has = dict.fromkeys(("map", "tree"), run.map is not None) | {"timeline": isinstance(run, RollingRun)}
    if isinstance(run, AttributionRun) and (applied := applied_validations(run)):
        has |= {
            # Beside writers of another community the candidate is first for any text, which says nothing.
            "cmc": has_cmc(applied[0]) and run.split.by is not SplitBy.COMMUNITY,
            "lengths": len(run.candidates) > 1 and len(run.results[0].validations) >= FEWEST_POINTS,
            "confusion": FEWEST_POINTS <= len(run.candidates) <= _MOST_CONFUSABLE,
            "tippett": any(validation.ratios for validation in applied),
        }
    return [figure for figure in FIGURES if has.get(figure)]
