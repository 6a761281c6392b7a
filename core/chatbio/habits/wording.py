"""The table in words, the same in the window, the terminal and the report."""

from collections.abc import Iterator, Sequence

import numpy as np

from chatbio.habits.naming import pattern_name
from chatbio.habits.rules import SMALL_NUMBER
from chatbio.habits.table import LEVEL, NO_HABIT, Agreement, Consistency, HabitRow, HabitTable
from chatbio.habits.types import FormKind, VariableKind
from chatbio.text.plural import counted, listed

MOST_WRITERS_DESCRIBED = 4  # that are described one by one
MOST_HABITS_NAMED = 8  # in a sentence on a whole text
_ONE_IN = (1000, 100, round(1 / LEVEL))
_SELDOM = 0.2  # of the opportunities
CAUTION = (
    "The table describes the writing, and does not measure the strength of the evidence. One habit tends to come with "
    "others, so agreements must not be added up or multiplied. A habit can also be imitated."
)
_AT_EDGE = {FormKind.FIRST: "as a message's first word", FormKind.LAST: "as a message's last word"}


def out_of(counts: Sequence[int] | np.ndarray, variant: int) -> str:
    return f"{counts[variant]:,} of {sum(counts):,}" if sum(counts) else "–"


def base_rate(row: HabitRow, variant: int) -> str:
    return f"{row.base_rate.preferring[variant]:,} of {row.base_rate.of:,}" if row.base_rate.of else "–"


def short_names(names: Sequence[str]) -> list[str]:
    """For narrow columns: the first word of each name, where that tells them all apart."""
    firsts = [name.partition(" ")[0] for name in names]
    return firsts if len(set(firsts)) == len(names) else list(names)


def habit(row: HabitRow, variant: int) -> str:
    """A variant so named that it can stand without its variable."""
    variable, chosen = row.variable, row.variable.variants[variant]
    if chosen.how is FormKind.RULE and len(chosen.forms) == 1:
        return pattern_name(chosen.forms[0])
    if variable.key == SMALL_NUMBER.key:
        return pattern_name(f"{variable.key}/{chosen.name}")
    if chosen.how in _AT_EDGE:
        return f"{_quoted(row, variant)} {_AT_EDGE[chosen.how]}"
    if variable.kind is not VariableKind.FAMILY:
        return _quoted(row, variant)
    if chosen.name.startswith("-"):
        return f"words spelt with {_quoted(row, variant)}"
    if variable.variants[-1].how is FormKind.LENGTHENED:
        return "letters lengthened" if chosen.how is FormKind.LENGTHENED else "letters not lengthened"
    return f"{variable.name[0].lower()}{variable.name[1:]} {chosen.name}"


def about_known(table: HabitTable, row: HabitRow) -> list[str]:
    """Whether the variable is consistent, distinctive and rare, and what else might explain it."""
    if row.problem:
        return [f"It could not be counted. {row.problem}"]
    sentences = [_consistency(table, row, writer) for writer in _described(table, row)]
    return [*sentences, _distinctiveness(table, row), *_rarity(table, row), *_cautions(row)]


def about_text(table: HabitTable, row: HabitRow, asked: int) -> str:
    """What one questioned text has, and whose variant that is."""
    name, counts = table.asked[asked].name, row.asked.own[asked]
    had = variants_had(row, asked)
    borrowed = int((row.asked.written[asked] - counts).clip(0).sum())
    aside = f" {_not_judged(borrowed)}" if borrowed else ""
    if not had:
        lacking = (
            "does not have it, which says nothing"
            if row.variable.by_message
            else "has no place where this choice arises"
        )
        return f"{name} {lacking}.{aside}"
    unit = "message" if row.variable.by_message else "time"
    has = listed([f"{habit(row, at)} {'in ' * row.variable.by_message}{_times(counts[at], unit)}" for at in had])
    sentences = [f"{name} has {has}."]
    for writer in _described(table, row):
        who, usual, own = table.candidates[writer], row.usual[writer], row.known.own[writer]
        match row.verdict(asked, writer):
            case Agreement.AGREES:
                sentences.append(f"That agrees with {who} ({out_of(own, usual)}).")
            case Agreement.DIFFERS if usual == NO_HABIT:
                sentences.append(f"That differs from {who}, who never uses it.")
            case Agreement.DIFFERS:
                also, these = row.known.written[writer, had].sum(), "this" if len(had) == 1 else "these"
                sentences.append(
                    f"That differs from {who}, who has {habit(row, usual)} ({out_of(own, usual)}) and "
                    + (f"{these} {_times(also, 'time')}." if also else f"never {these}.")
                )
            case Agreement.MIXED:
                sentences.append(f"That partly agrees with {who}, who has {habit(row, usual)} ({out_of(own, usual)}).")
    if len(sentences) == 1:
        sentences.append("No candidate has a habit here to compare it with.")
    return " ".join(sentences) + aside


def overview(table: HabitTable, asked: int) -> list[str]:
    """What a questioned text has over the whole table. A family stands for its members."""
    owned: dict[tuple[tuple[int, ...], bool], list[str]] = {}
    for row, _ in table.grouped():
        for variant in variants_had(row, asked) if (row.usual != NO_HABIT).any() else ():
            # A variant that is nobody's usual one still tells against whoever keeps to another.
            kept, users = bool((row.usual == variant).any()), tuple(row.users(variant))
            seldom = (row.known.own[:, variant] <= _SELDOM * row.known.own.sum(axis=1)).all()
            if kept or seldom or 0 < len(users) < len(table.candidates):
                times = row.asked.own[asked, variant]
                said = habit(row, variant) + f" ({_times(times, 'time')})" * bool(times > 1)
                owned.setdefault((users, kept and len(users) == 1), []).append(said)
    if not owned:
        return [f"{table.asked[asked].name} has none of the choices in which a candidate is consistent."]
    order = sorted(owned, key=lambda whose: (not whose[0], len(whose[0]), whose[0], not whose[1]))
    return [f"{_whose(table, *whose)}: {listed(owned[whose], MOST_HABITS_NAMED)}." for whose in order]


def _whose(table: HabitTable, users: Sequence[int], usual: bool) -> str:
    several = len(table.candidates) > 1
    if not users:
        return f"Seldom or never used by {'any candidate' if several else table.candidates[0]}"
    names = listed([table.candidates[writer] for writer in users], MOST_WRITERS_DESCRIBED)
    if len(users) > 1:
        return f"Used by {names}"
    return f"{'Usual for' if usual else 'Often used by'} {names}{' alone' * several}"


def provenance(table: HabitTable) -> str:
    """How the list was chosen."""
    if (freeze := table.freeze) is None:
        if table.asked:
            return "ChatBio chose these variables from the known texts alone, and the examiner has not edited them."
        return "The list of variables has not been frozen, so the questioned texts are not shown."
    if freeze.reopened:
        return "The list of variables was frozen and has been reopened, so the questioned texts are not shown."
    frozen = f"The examiner froze this list on {freeze.time:%Y-%m-%d at %H:%M} UTC"
    if freeze.earlier:
        before = _times(freeze.earlier, "time")
        return f"{frozen}. It had been frozen {before} before, and reopened after the questioned columns were shown."
    if freeze.runs:
        return f"{frozen}, after {counted(freeze.runs, 'run')}, whose results show habits of the questioned texts."
    return f"{frozen}, before ChatBio showed the questioned columns."


def reservations(table: HabitTable) -> str:
    """What holds for the words on every variable."""
    searched = "The test of chance allows for the many variables that were searched."
    return searched if table.reference else f"{searched} There are no reference writers to tell how common a habit is."


def variants_had(row: HabitRow, asked: int) -> list[int]:
    counts = row.asked.own[asked, : -1 if row.variable.by_message else None]
    return [int(at) for at in np.argsort(-counts, kind="stable") if counts[at]]


def _quoted(row: HabitRow, variant: int) -> str:
    return f"“{row.variable.variants[variant].name}”"


def _times(number: int, unit: str) -> str:
    return {1: "once", 2: "twice"}.get(int(number), counted(number, unit)) if unit == "time" else counted(number, unit)


def _described(table: HabitTable, row: HabitRow) -> list[int]:
    """Of many candidates, the one who stands out and the best attested."""
    if len(table.candidates) <= MOST_WRITERS_DESCRIBED:
        return list(range(len(table.candidates)))
    attested = np.argsort(-row.active, kind="stable")[:2].tolist()
    return list(dict.fromkeys([*(row.standing_out or ())[:1], *attested]))


def _consistency(table: HabitTable, row: HabitRow, writer: int) -> str:
    name, counts, active = table.candidates[writer], row.known.own[writer], row.active[writer]
    days = "days" if table.dated[writer] else "stretches of text"
    where = "on" if table.dated[writer] else "in"
    variant = 0 if row.variable.by_message else int(counts.argmax())
    places = "messages" if row.variable.by_message else "places"
    spread = f"{where} {row.days[writer, variant]:,} of {active:,} {days}"
    grounds = f"{habit(row, variant)} in {out_of(counts, variant)} {places}, {spread}"
    if not counts[variant] and row.known.written[writer, : 1 if row.variable.by_message else None].any():
        return f"{name} has it only in text that is not judged."
    if not counts[variant]:
        return f"{name} never uses it." if row.variable.by_message else f"{name} never had this choice to make."
    match row.standing(writer):
        case Consistency.CONSISTENT:
            return f"{name} is consistent: {grounds}."
        case Consistency.VARIES:
            return f"{name} is not consistent: {grounds}."
    return f"There is too little to tell whether {name} is consistent: {grounds}."


def _distinctiveness(table: HabitTable, row: HabitRow) -> str:
    if len(table.candidates) == 1 and not table.reference:
        return "There is no other writer, so whether it is distinctive cannot be told."
    rivals = {1: "the reference writers", 2: "the other candidate"}.get(len(table.candidates), "the other candidates")
    if row.distinctive and row.standing_out:
        writer, variant = row.standing_out
        more = f"{table.candidates[writer]} has {habit(row, variant)} more often than {rivals}"
        return f"It is distinctive: {more}. Chance alone would give so large a difference {_how_seldom(row.chance)}."
    if row.chance <= LEVEL:
        return "It is not distinctive: the difference is real, but small or shared with most reference writers."
    return "It is not shown to be distinctive: among so many variables, any difference might be chance."


def _how_seldom(chance: float) -> str:
    """Rounded so that it never claims more than the test does."""
    cases = next(cases for cases in _ONE_IN if chance <= 1 / cases)
    return f"in at most 1 case in {cases:,}"


def _rarity(table: HabitTable, row: HabitRow) -> Iterator[str]:
    preferring, of = row.base_rate
    if of and row.variable.by_message:
        yield f"{preferring[0]:,} of {counted(of, 'reference writer')} keep using it."
    elif of:
        shown = [at for at in row.occurring if preferring[at] or row.known.own[:, at].any()]
        rates = listed([f"{preferring[at]:,} prefer {habit(row, at)}" for at in shown], 8)
        yield f"Of the {counted(of, 'reference writer')} who had the choice, {rates}."
    elif table.reference:
        yield "No reference writer had the choice often enough to tell how common it is."


def _not_judged(uses: int) -> str:
    these = "it stands" if uses == 1 else "they stand"
    return (
        f"Nothing is concluded from {uses:,} of the uses counted, as {these} in a name or in copied or automatic text."
    )


def _cautions(row: HabitRow) -> Iterator[str]:
    if row.variable.keyboard:
        yield "A keyboard or autocorrect can decide it."
    if row.variable.kind is VariableKind.VOCABULARY:
        yield "A word may tell of the topic rather than the writer."
    if borrowed := int((row.known.written - row.known.own).clip(0).sum()):
        yield _not_judged(borrowed)
    if row.struck:
        yield f"The examiner struck out {counted(row.struck, 'false hit')}."
