"""The table in words, the same in the window, the terminal and the report."""

from collections.abc import Iterator, Sequence

import numpy as np

from chatbio.habits.table import LEVEL, NO_HABIT, Agreement, Consistency, HabitRow, HabitTable
from chatbio.habits.types import VariableKind
from chatbio.text.plural import counted, listed

MOST_WRITERS_DESCRIBED = 4  # that are described one by one
MOST_HABITS_NAMED = 8  # in a sentence on a whole text
_SELDOM = 0.2  # of the opportunities
CAUTION = (
    "The table describes; it is no likelihood ratio. Habits go together, so agreements must not be added up or "
    "multiplied, and a habit can be imitated."
)
_WORDS = (
    VariableKind.SPELLING,
    VariableKind.JOINING,
    VariableKind.OPENINGS,
    VariableKind.CLOSINGS,
    VariableKind.VOCABULARY,
    VariableKind.OWN,
)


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
    title, name = row.variable.name, row.variable.variants[variant].name
    if row.variable.kind in _WORDS or name in title.split():
        return _quoted(row, variant)
    title = title[0].lower() + title[1:]
    return f"{title} {name}" if row.variable.kind is VariableKind.FAMILY else f"{title} {_quoted(row, variant)}"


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
    aside = f" Not judged: {counted(borrowed, 'hit')} in names or in copied or automatic text." if borrowed else ""
    if not had:
        lacking = "does not have it, which says nothing" if row.variable.by_message else "has no opportunity for it"
        return f"{name} {lacking}.{aside}"
    unit = "message" if row.variable.by_message else "time"
    has = listed([f"{_quoted(row, at)} {'in ' * row.variable.by_message}{_times(counts[at], unit)}" for at in had])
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
                    f"That differs from {who}, who has {_quoted(row, usual)} ({out_of(own, usual)}) and "
                    + (f"{these} {_times(also, 'time')}." if also else f"never {these}.")
                )
            case Agreement.MIXED:
                sentences.append(
                    f"That partly agrees with {who}, who has {_quoted(row, usual)} ({out_of(own, usual)})."
                )
    if len(sentences) == 1:
        sentences.append("No candidate has a habit here to compare it with.")
    return " ".join(sentences) + aside


def overview(table: HabitTable, asked: int) -> list[str]:
    """What a questioned text has over the whole table. A family stands for its members."""
    rows = [row for row, _ in table.grouped()]
    owned: dict[tuple[int, ...], list[str]] = {}
    for row in rows:
        for variant in variants_had(row, asked):
            keepers = tuple(np.flatnonzero(row.usual == variant).tolist())
            seldom = (row.known.own[:, variant] <= _SELDOM * row.known.own.sum(axis=1)).all()
            if keepers or (seldom and (row.usual != NO_HABIT).any()):
                times = row.asked.own[asked, variant]
                said = habit(row, variant) + f" ×{times:,}" * bool(times > 1)
                owned.setdefault(tuple(row.users(variant)) if keepers else (), []).append(said)
    name, everyone = table.asked[asked].name, len(table.candidates)
    if not owned:
        return [f"{name} has no opportunity for any variable in which a candidate is consistent."]
    sentences = []
    for keepers in sorted(owned, key=lambda keepers: (not keepers, len(keepers), keepers)):
        names = listed([table.candidates[writer] for writer in keepers], MOST_WRITERS_DESCRIBED)
        if not keepers:
            whose = f"Seldom or never used by {table.candidates[0] if everyone == 1 else 'any candidate'}"
        else:
            whose = f"Usual for {names}" + " alone" * (everyone > 1) if len(keepers) == 1 else f"Used by {names}"
        sentences.append(f"{whose}: {listed(owned[keepers], MOST_HABITS_NAMED)}.")
    return sentences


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


def variants_had(row: HabitRow, asked: int) -> list[int]:
    counts = row.asked.own[asked, : -1 if row.variable.by_message else None]
    return [int(at) for at in np.argsort(-counts, kind="stable") if counts[at]]


def _quoted(row: HabitRow, variant: int) -> str:
    name = row.variable.variants[variant].name
    return name if name[:1] in "\"'“‘«„`" else f"“{name}”"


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
    grounds = f"{_quoted(row, variant)} in {out_of(counts, variant)} {places}, {spread}"
    if not counts[variant] and row.known.written[writer, : 1 if row.variable.by_message else None].any():
        return f"{name} has it only in text that is not judged."
    if not counts[variant]:
        return f"{name} never uses it." if row.variable.by_message else f"{name} has no opportunity for it."
    match row.standing(writer):
        case Consistency.CONSISTENT:
            return f"{name} is consistent: {grounds}."
        case Consistency.VARIES:
            return f"{name} is not consistent: {grounds}."
    return f"{name} has too few to tell: {grounds}."


def _distinctiveness(table: HabitTable, row: HabitRow) -> str:
    if len(table.candidates) == 1 and not table.reference:
        return "There is no other writer, so whether it is distinctive cannot be told."
    rivals = {1: "the reference writers", 2: "the other candidate"}.get(len(table.candidates), "the other candidates")
    allowing = f"allowing for some {row.variable.searched:,} variables searched"
    if row.distinctive and row.standing_out:
        writer, variant = row.standing_out
        chance = "p < 0.001" if row.chance < 0.001 else f"p = {row.chance:.3f}"
        more = f"{table.candidates[writer]} has {_quoted(row, variant)} more than {rivals}"
        return f"It is distinctive: {more} ({chance}, {allowing})."
    if row.chance <= LEVEL:
        return "It is not distinctive: the difference is real, but small or shared with most reference writers."
    return f"It is not shown to be distinctive: any difference might be chance, {allowing}."


def _rarity(table: HabitTable, row: HabitRow) -> Iterator[str]:
    preferring, of = row.base_rate
    if of and row.variable.by_message:
        yield f"{preferring[0]:,} of {counted(of, 'reference writer')} keep using it."
    elif of:
        shown = [at for at in row.occurring if preferring[at] or row.known.own[:, at].any()]
        rates = listed([f"{preferring[at]:,} prefer {_quoted(row, at)}" for at in shown], 8)
        yield f"Of the {counted(of, 'reference writer')} with opportunities, {rates}."
    elif table.reference:
        yield "No reference writer has opportunities enough to tell how common it is."
    else:
        yield "There are no reference writers to tell how common it is."


def _cautions(row: HabitRow) -> Iterator[str]:
    if row.variable.keyboard:
        yield "A keyboard or autocorrect can decide it."
    if row.variable.kind is VariableKind.VOCABULARY:
        yield "A word may tell of the topic rather than the writer."
    if borrowed := int((row.known.written - row.known.own).clip(0).sum()):
        yield f"Counted but not judged: {counted(borrowed, 'hit')} in names or in copied or automatic text."
    if row.struck:
        yield f"The examiner struck out {counted(row.struck, 'false hit')}."
