"""The habits behind a score, in words."""

from chatbio.habits.naming import pattern_name
from chatbio.habits.rules import RULES
from chatbio.presentation.numbers import ABSENT, weight_text
from chatbio.results import Evidence, Habit, HabitKind, HabitUse
from chatbio.text.plural import counted

KEYBOARD = "† A keyboard or autocorrect can decide it."
_KEYBOARD_RULES = {key for key, rule in RULES.items() if rule.keyboard}


def habit_name(habit: Habit) -> str:
    if habit.kind is not HabitKind.PATTERN:
        return f"“{habit.form}”"
    name, rule = pattern_name(habit.form), habit.form.partition("/")[0]
    return name[0].upper() + name[1:] + " †" * (rule in _KEYBOARD_RULES)


def use_by(habit: Habit, writer: str | None) -> HabitUse | None:
    return next((use for use in habit.usage if use.writer == writer), None)


def by_others(habit: Habit, writer: str, short: bool = False) -> str:
    """The use of all the other writers together. A bare count is also scaled to the amount of this writer's text."""
    others, own = [use for use in habit.usage if use.writer != writer], use_by(habit, writer)
    if not others or own is None:
        return ABSENT
    count, of = sum(use.count for use in others), sum(use.of for use in others)
    if of or not count:
        return _times(count, of, short)
    scaled = count * own.words / sum(use.words for use in others)
    alike = f"{scaled:,.0f}" if scaled >= 10 else f"{scaled:.1f}" if scaled >= 0.1 else "under 0.1"
    return f"≈ {alike}×" if short else f"{counted(count, 'time')} ({alike} in an equal amount of text)"


def use_text(use: HabitUse | None, short: bool = False) -> str:
    """As in "43 of 60, on 18 days", or "43/60, 18 days". Without dates, passages stand for days."""
    if use is None:
        return ABSENT
    unit, times = "day" if use.dated else "passage", _times(use.count, use.of, short)
    if not use.count:
        return times
    spread = counted(use.days, unit)
    return f"{times}, {spread}" if short else f"{times}, {'on' if use.dated else 'in'} {spread}"


def _times(count: int, of: int, short: bool) -> str:
    if of:
        return f"{count:,}{'/' if short else ' of '}{of:,}"
    return "never" if not count else f"{count:,}×" if short else counted(count, "time")


def balance(evidence: Evidence) -> str:
    """How the listed habits stand to all the n-grams."""
    total = float(evidence.weights.sum(dtype=float))
    whole = (
        f"the score, {weight_text(total)}"
        if evidence.additive
        else f"{weight_text(total)}, which only approximates the score"
    )
    if not evidence.habits:
        return f"All the weights add up to {whole}."
    listed = sum(habit.weight for habit in evidence.habits)
    return f"These habits ({weight_text(listed)}) and the rest ({weight_text(total - listed)}) add up to {whole}."
