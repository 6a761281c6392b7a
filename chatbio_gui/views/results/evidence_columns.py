"""The columns of the evidence's two tables: habits, and n-grams."""

from collections.abc import Sequence
from typing import TypeVar

from chatbio.habits.wording import short_names
from chatbio.presentation.habits import KEYBOARD, by_others, habit_name, use_by, use_text
from chatbio.presentation.measures import MEASURES
from chatbio.presentation.numbers import ABSENT, ngram_text, per_thousand
from chatbio.report.legible import shortened
from chatbio.results import EvidenceSpan, Habit
from chatbio_gui.theme import colours
from chatbio_gui.widgets.table import CellStyle, Column

_HABIT = f"What a known writer did at least three times, on two days or more. Double-click for its lines. {KEYBOARD}"
_OTHERS = "The other writers together. ≈ is how often they would use it in as much text as this candidate has."

Weighed = TypeVar("Weighed", Habit, EvidenceSpan)


def habit_columns(writers: Sequence[str], among: int) -> list[Column[Habit]]:
    """The first writer's use stands beside the rival's or, where there are more writers, beside all the others'."""

    def use(writer: str) -> Column[Habit]:
        def count(habit: Habit) -> int | None:
            return found.count if (found := use_by(habit, writer)) else None

        tip = f"{writer}: uses in the known texts (for a pattern, out of the chances to use it), and on how many days"
        return Column(_heading(writer, writers), count, tip, lambda h: use_text(use_by(h, writer), True), numeric=True)

    others: Column[Habit] = Column(
        "All others", lambda habit: by_others(habit, writers[0], True), _OTHERS, numeric=True
    )
    return [
        _weight("The weights of the n-grams that were grouped into this habit. No n-gram is in two."),
        Column("Habit", habit_name, _HABIT, stretch=True),
        Column("Here", lambda habit: len(habit.places), "Uses in the questioned text", width=50, numeric=True),
        use(writers[0]),
        use(writers[1]) if among == len(writers) == 2 else others,
    ]


def span_columns(writers: Sequence[str], text: str) -> list[Column[EvidenceSpan]]:
    def rate(writer: str) -> Column[EvidenceSpan]:
        def value(span: EvidenceSpan) -> float | None:
            return next((usage.rate for usage in span.usage if usage.writer == writer), None)

        def shown(span: EvidenceSpan) -> str:
            return ABSENT if (found := value(span)) is None else per_thousand(found)

        tip = f"{writer}: how often the n-gram occurs in every 1,000 words of known text"
        return Column(_heading(writer, writers), value, tip, shown, numeric=True)

    weightiest = f"{MEASURES['ngram'].explanation} This is the one that weighs most in the passage."
    return [
        _weight(MEASURES["weight"].explanation),
        Column("Passage", lambda span: text[span.start : span.end], stretch=True),
        Column("N-gram", lambda span: ngram_text(span.ngram), weightiest, stretch=True),
        *map(rate, writers),
    ]


def _weight(tip: str) -> Column[Weighed]:
    def shown(item: Weighed) -> str:
        return f"{'▲ +' if item.weight > 0 else '▼ −'}{abs(item.weight):#.2g}".rstrip(".")

    def style(item: Weighed) -> CellStyle:
        return CellStyle(colours().support if item.weight > 0 else colours().against, bold=True)

    return Column("Weight", lambda item: item.weight, tip, shown, width=78, style=style)


def _heading(writer: str, writers: Sequence[str]) -> str:
    return shortened(short_names(writers)[writers.index(writer)], 14)
