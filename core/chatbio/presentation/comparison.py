"""Two runs side by side: their material, their settings and their findings."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from chatbio.model import Material, MethodChoice, QuestionedText, Writer
from chatbio.presentation import answers, findings, one_hand
from chatbio.presentation.methods import methods_used
from chatbio.presentation.numbers import ratio_text
from chatbio.results import AttributionRun, Finding, LinkingRun, OneHandRun, Run
from chatbio.text.plural import counted

MATERIAL, SETTINGS, FINDINGS = "Material", "Settings", "Findings"
LEFT_TO_THE_METHOD = "Automatic"  # settings that the analyst left to the method, and that follow the material
_NONE = "–"

Held = TypeVar("Held", Writer, QuestionedText)


class ComparedRun(NamedTuple):
    run: Run
    material: Material
    software: Mapping[str, str]


class ComparedLine(NamedTuple):
    part: str
    subject: str
    first: str
    second: str
    change: str  # empty where there is none


def compared(first: ComparedRun, second: ComparedRun) -> list[ComparedLine]:
    writers = _paired(first.material.writers, second.material.writers)
    texts = _paired(first.material.questioned, second.material.questioned)
    earlier_names = {new.name: old.name for old, new in writers if old and new}
    used = [_of_methods(methods_used(side.run)) for side in (first, second)]
    given = _of_methods([*first.run.request.methods, *second.run.request.methods])
    settings = [
        _settings(side) | {k: each[k] for k in given if k in each}
        for side, each in zip((first, second), used, strict=True)
    ]
    return [
        *_findings(first.run, second.run, texts, earlier_names),
        *(_held_line(old, new) for old, new in texts),
        *(_held_line(old, new) for old, new in writers),
        _line(MATERIAL, "Language", first.material.language, second.material.language),
        *_side_by_side(SETTINGS, *settings),
        *_side_by_side(LEFT_TO_THE_METHOD, *({k: v for k, v in each.items() if k not in given} for each in used)),
    ]


def summary(lines: Sequence[ComparedLine]) -> str:
    changes = Counter(line.part for line in lines if line.change)
    parts = (MATERIAL, SETTINGS, FINDINGS)
    return " ".join(f"{part}: {counted(changes[part], 'change') if changes[part] else 'the same'}." for part in parts)


def _paired(first: Sequence[Held], second: Sequence[Held]) -> list[tuple[Held | None, Held | None]]:
    """By name, or else by their messages, so that a new name or a blind label is not taken for someone else."""
    names, left = {each.name for each in first}, {each.name: each for each in second}
    holder = {message.id: each.name for each in second if each.name not in names for message in each.messages}
    pairs: list[tuple[Held | None, Held | None]] = []
    for old in first:
        heirs = Counter(holder[message.id] for message in old.messages if message.id and message.id in holder)
        heir = next((name for name, shared in heirs.items() if 2 * shared > len(old.messages)), "")
        pairs.append((old, left.pop(old.name if old.name in left else heir, None)))
    return pairs + [(None, new) for new in left.values()]


def _name(old: Held | None, new: Held | None) -> str:
    return next(each.name for each in (old, new) if each)


def _held_line(old: Held | None, new: Held | None) -> ComparedLine:
    change = _changes(old, new) if old and new else "added" if new else "removed"
    return ComparedLine(MATERIAL, _name(old, new), _held(old), _held(new), change)


def _held(each: Writer | QuestionedText | None) -> str:
    if each is None:
        return _NONE
    return f"{each.role if isinstance(each, Writer) else 'questioned'}, {counted(len(each.messages), 'message')}"


def _changes(old: Held, new: Held) -> str:
    before, after = ({message.id: message for message in each.messages} for each in (old, new))
    altered = [(message, after[key]) for key, message in before.items() if after.get(key, message) != message]
    reworded = sum(one.text != other.text for one, other in altered)
    counts = {
        "added": len(after.keys() - before.keys()),
        "removed": len(before.keys() - after.keys()),
        "with other spans excluded": reworded,
        "with another time, genre or addressee": len(altered) - reworded,
    }
    said = [f"now called {new.name}"] if new.name != old.name else []
    if isinstance(old, Writer):
        said += [
            f"other {field}" for field in ("role", "aliases", "basis") if getattr(old, field) != getattr(new, field)
        ]
    return "; ".join(said + [f"{counted(number, 'message')} {what}" for what, number in counts.items() if number])


def _of_methods(methods: Sequence[MethodChoice]) -> dict[str, str]:
    return {f"{method.name}: {key}": str(value) for method in methods for key, value in method.settings.items()}


def _settings(side: ComparedRun) -> dict[str, str]:
    run, request = side.run, side.run.request
    return {
        "Question": request.question,
        "Methods": ", ".join(method.name for method in request.methods),
        "Seed": str(request.seed),
        "Respelling": request.words or ("by the known texts" if request.normalise else "none"),
        "Evidence gathered": "yes" if request.explained else "no",
        "Verbal scale": request.scale.name,
        "Steps of the scale": "; ".join(f"{ratio:,.10g} {words}" for ratio, words in request.scale.steps),
        "Decision policy": str(run.policy_version),
        **side.software,
    }


def _findings(
    first: Run, second: Run, texts: Sequence[tuple[QuestionedText | None, QuestionedText | None]], names: dict[str, str]
) -> Iterator[ComparedLine]:
    """The second run's writers go by their names in the first."""
    before, after = _answers(first, {}), _answers(second, names)
    for old, new in texts:
        said = [answer.pop(text.name, "") if text else "" for answer, text in ((before, old), (after, new))]
        if any(said):
            yield _line(FINDINGS, _name(old, new), *said)
    yield from _side_by_side(FINDINGS, before, after)


def _answers(run: Run, names: dict[str, str]) -> dict[str, str]:
    if isinstance(run, LinkingRun):
        pairs = (
            sorted(names.get(n, n) for n in (link.first, link.second)) for link in run.linking.links if link.linked
        )
        return {"Accounts": answers.statement(run).headline} | {" and ".join(pair): "linked" for pair in pairs}
    if isinstance(run, OneHandRun):
        return {f"{pair.first} and {pair.second}": one_hand.pair_sentence(run, pair) for pair in run.pairs}
    if not isinstance(run, AttributionRun):
        return {each.subject: f"{each.headline}. {each.sentence}" for each in answers.statements(run)}
    run = replace(run, candidates=tuple(names.get(name, name) for name in run.candidates))
    said = {}
    for finding in (_renamed(finding, names) for finding in run.findings):
        first = findings.first_ranked(run, finding)
        said[finding.text] = findings.strength(run, finding)
        if finding.names_one and first.log10_lr is not None:
            said[finding.text] += f", ratio {ratio_text(first.log10_lr)}"
        elif len(run.candidates) > 1 and not finding.is_tied:
            said[finding.text] += f" (most similar: {first.writer})"
    return said


def _renamed(finding: Finding, names: dict[str, str]) -> Finding:
    def of(name: str | None) -> str | None:
        return name and names.get(name, name)

    return replace(
        finding,
        turn=finding.turn and replace(finding.turn, before=of(finding.turn.before), after=of(finding.turn.after)),
        closest_reference=of(finding.closest_reference),
        second_account_of=of(finding.second_account_of),
        little_known=tuple(names.get(name, name) for name in finding.little_known),
    )


def _side_by_side(part: str, first: Mapping[str, str], second: Mapping[str, str]) -> Iterator[ComparedLine]:
    return (_line(part, key, first.get(key, ""), second.get(key, "")) for key in {**first, **second})


def _line(part: str, subject: str, first: str, second: str) -> ComparedLine:
    change = "" if first == second else "changed" if first and second else "added" if second else "removed"
    return ComparedLine(part, subject, first or _NONE, second or _NONE, change)
