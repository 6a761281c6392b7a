"""The pseudonymised version. The dossier itself is rewritten, so text, figures, attachment and metadata all follow."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from itertools import count
from typing import Any

import regex

from chatbio.habits.table import HabitTable
from chatbio.habits.types import FormKind, MarkedHit, Variable
from chatbio.model import Message, MethodChoice, Population, QuestionedText, Request, VerbalScale, WriterFit, as_account
from chatbio.pairs import PairFinding
from chatbio.presentation.outcomes import Brief
from chatbio.progress import Progress
from chatbio.report.dossier import Analysis, Dossier, Person
from chatbio.report.items import Missing, Quotations, Quote, RunFigure
from chatbio.report.redaction import BLACK, Redactor
from chatbio.results import (
    RUN_TYPES,
    Check,
    Evidence,
    EvidenceSpan,
    Example,
    Finding,
    Habit,
    HabitUse,
    Link,
    Linking,
    Map,
    MethodResult,
    OneHandRun,
    PairValidation,
    Place,
    Profile,
    Split,
    Timeline,
    Validation,
    WriterChange,
    WriterUsage,
)
from chatbio.set_aside import SetAside
from chatbio.store.types import Details, ExhibitInfo, LogEntry, ReportLayout, RunInfo
from chatbio.text.markup import Prose, Styled, StyledText, Tabular, plain

# Any string that is not listed here is treated as prose, so that a new field is hidden rather than leaked.
_WRITERS: dict[type, tuple[str, ...]] = {
    **dict.fromkeys(RUN_TYPES.values(), ("candidates", "reference")),
    Check: ("writers",),
    Finding: (
        "first_without_topic",
        "first_without_keyboard",
        "closest_reference",
        "second_account_of",
        "little_known",
    ),
    Evidence: ("writer",),
    Example: ("writer",),
    WriterUsage: ("writer",),
    HabitUse: ("writer",),
    Validation: ("confusion",),
    Split: ("one_document",),
    Link: ("first", "second"),
    WriterChange: ("before", "after"),
    Map: ("writers",),
    Person: ("name",),
    MarkedHit: ("writers",),
    WriterFit: ("writer", "candidate"),
}
_TEXTS = {
    QuestionedText: ("name",),
    Finding: ("text",),
    Timeline: ("text",),
    Map: ("texts",),
    Check: ("texts",),
    Brief: ("text",),
    PairFinding: ("first", "second"),
    OneHandRun: ("groups",),
    Linking: ("left_out",),
}
_KEPT = {  # the software's own words, and evidence that `_Rewriter._prepared` has dealt with
    Dossier: ("status", "studies", "habits", "translations"),
    ReportLayout: ("order",),
    Prose: ("words", "label"),
    Tabular: ("rows",),
    Quotations: ("title",),
    Quote: ("name",),
    RunFigure: ("figure",),
    Missing: ("cause",),
    Brief: ("words",),
    Details: ("language",),
    RunInfo: ("software", "sha256"),
    ExhibitInfo: ("name", "sha256", "format"),
    LogEntry: ("action", "hash"),
    VerbalScale: ("name", "steps"),
    MethodChoice: ("name", "settings"),
    MethodResult: ("method", "settings"),
    Check: ("values",),
    Place: ("locator",),
    Profile: ("name", "genres", "script"),
    Message: ("text", "locator", "genre"),
    Habit: ("form",),
    EvidenceSpan: ("ngram", "kind"),
    Example: ("locator", "before", "match", "after"),
    Link: ("shared",),
    PairValidation: ("genres",),
    Population: ("language", "genres", "sha256"),
    WriterFit: ("genres",),
    SetAside: ("examples", "messages"),
}
_PLAIN_LOCATOR = regex.compile(r"(?:(?:lines?|row|message|record|page|paragraph) [\d,–-]{1,12}(?:, )?)*")


def pseudonymised(dossier: Dossier, aliases: Mapping[str, Sequence[str]], progress: Progress) -> Dossier:
    """`aliases` has every writer of the case, with each name, number and address by which they go."""
    rewritten: Dossier = _Rewriter(dossier, aliases, progress).rewrite(dossier)
    return rewritten


def _labels(names: Sequence[str], letter: str, kept: str) -> dict[str, str]:
    """Names that are labels already stay as they are."""
    if all(regex.fullmatch(rf"{kept}\d{{1,6}}", name) for name in names):
        return {name: name for name in names}
    return {name: f"{letter}{number}" for number, name in enumerate(names, 1)}


class _Rewriter:
    def __init__(self, dossier: Dossier, aliases: Mapping[str, Sequence[str]], progress: Progress) -> None:
        run, self.progress = dossier.run, progress
        self.texts = _labels([text.name for text in run.questioned], "Q", "Q")
        free = (label for number in count(1) if (label := f"Q{number}") not in self.texts.values())
        for name in dict.fromkeys(brief.text for listed in dossier.runs for brief in listed.outcomes if brief.text):
            if name not in self.texts:
                unused = regex.fullmatch(r"Q\d{1,6}", name) and name not in self.texts.values()
                self.texts[name] = name if unused else next(free)
        others = sorted(aliases.keys() - {*run.candidates, *run.reference})
        self.writers = _labels([*run.candidates, *run.reference, *others], "K", "K")
        if any(name != label for name, label in self.writers.items()):
            self.writers |= _labels(run.reference, "R", "R") | _labels(others, "P", "P")
        self.aliases = {alias: self.writers[name] for name in aliases for alias in aliases[name]} | self.writers
        files = {exhibit.name: f"exhibit {exhibit.number}" for exhibit in dossier.exhibits}
        self.redactor = Redactor(self.aliases, files | self.texts)
        self.writers |= {as_account(name): as_account(label) for name, label in self.texts.items()}
        self.hidden: dict[str, str] = {}  # the questioned texts of the run in hand

    def rewrite(self, value: Any, names: Mapping[str, str] | None = None) -> Any:
        if isinstance(value, str) and not isinstance(value, Enum):
            return names[value] if names and value in names else value and self.redactor.prose(value)
        if isinstance(value, dict):
            return {key: self.rewrite(item) for key, item in value.items()}
        if is_dataclass(value) or isinstance(value, Message):
            return self._record(self._prepared(value))
        if isinstance(value, tuple):
            return tuple(self.rewrite(item, names) for item in value)
        return value

    def _record(self, value: Any) -> Any:
        self.progress.check()
        kind: Any = type(value)
        changed = {}
        for field in value._fields if isinstance(value, Message) else (field.name for field in fields(value)):
            names = self.writers if field in _WRITERS.get(kind, ()) else None
            names = self.texts if field in _TEXTS.get(kind, ()) else names
            item = getattr(value, field)
            changed[field] = item if field in _KEPT.get(kind, ()) else self.rewrite(item, names)
        return kind(**changed)

    def _prepared(self, value: Any) -> Any:
        """With the fields that `_KEPT` spares hidden in a way of their own."""
        return self._prepared_result(self._prepared_report(value))

    def _prepared_report(self, value: Any) -> Any:
        redactor = self.redactor
        match value:
            case Dossier():
                translations = {message: redactor.evidence(text) for message, text in value.translations.items()}
                return replace(value, habits=value.habits and self._habits(value.habits), translations=translations)
            case Analysis():
                self.hidden = {text.name: redactor.evidence(text.text) for text in value.run.questioned}
                return replace(value, labels=())
            case Prose():
                return replace(value, words=self._styled(value.words))
            case Tabular():
                return replace(value, rows=tuple(tuple(map(self._styled, row)) for row in value.rows))
            case Quotations():
                return replace(value, title=self._quoting(value.title))
            case Quote():
                [message] = _cut(redactor.evidence(value.message.text), [value.message])
                return replace(value, name=self._label(value.name, self.writers | self.texts), message=message)
            case Brief():  # a reason may quote a habit
                return replace(value, words=self._quoting(value.words))
            case Missing():
                return Missing("", self._quoting(value.cause))
            case ExhibitInfo():
                return replace(value, name="File name withheld")
            case LogEntry():
                return replace(value, summary="")
        return value

    def _prepared_result(self, value: Any) -> Any:
        redactor = self.redactor
        match value:
            case MethodChoice() | MethodResult():
                paths = {key: "withheld" for key, item in value.settings.items() if regex.search(r"[/\\]", str(item))}
                return replace(value, settings=value.settings | paths)
            case Check():
                words = {key: redactor.exact(item) for key, item in value.values.items() if isinstance(item, str)}
                return replace(value, values=value.values | words)
            case MarkedHit():
                return replace(value, habit=self._quoting(value.habit))
            case Place():
                return replace(value, locator=_locator(value.locator))
            case Profile():
                return replace(value, name=self._label(value.name, self.writers if value.role else self.texts))
            case QuestionedText():
                return replace(value, messages=tuple(_cut(self.hidden[value.name], value.messages)))
            case Finding():
                evidence = tuple(self._evidence(one, value.text) for one in value.evidence)
                shown = value.habit.strip() in self.hidden[value.text] and not redactor.may_name(value.habit)
                return replace(value, evidence=evidence, habit=value.habit if shown else "")
            case SetAside():
                # Letterheads, signatures and addressees are mostly names and addresses that the case does not know.
                whose = tuple(((self.texts | self.writers).get(name, BLACK), count) for name, count in value.messages)
                return replace(value, wording="", examples=(BLACK * 5,), messages=whose)
            case Request():
                return replace(value, restored=tuple(key.partition(":")[0] for key in value.restored))
            case Link():
                return replace(value, shared=tuple(row for row in value.shared if not redactor.may_name(row[0])))
        return value

    def _label(self, name: str, labels: Mapping[str, str]) -> str:
        return labels.get(name) or self.aliases.get(name, BLACK)

    def _styled(self, words: Styled) -> Styled:
        """Italics on a part of a name would hide it from the search, so they go."""
        whole = self.redactor.prose(plain(words))
        apart = tuple(StyledText(self.redactor.prose(text), style) for text, style in words)
        return apart if plain(apart) == whole else (StyledText(whole),)

    def _evidence(self, evidence: Evidence, text: str) -> Evidence:
        """A feature that lies in something hidden is left out, as its n-gram would spell part of it."""
        spans = (
            replace(span, examples=tuple(filter(None, map(self._example, span.examples))))
            for span in evidence.spans
            if BLACK not in self.hidden[text][span.ngram_start : span.ngram_end]
        )
        habits = (
            replace(habit, examples=tuple(filter(None, map(self._example, habit.examples))))
            for habit in evidence.habits
            if not any(BLACK in self.hidden[text][start:end] for start, end in habit.places)
        )
        return replace(evidence, spans=tuple(spans), habits=tuple(habits))

    def _example(self, example: Example) -> Example | None:
        whole = self.redactor.excerpt(example.before + example.match + example.after)
        start, end = len(example.before), len(example.before) + len(example.match)
        if BLACK in whole[start:end]:
            return None
        return replace(example, before=whole[:start], after=whole[end:], locator=_locator(example.locator))

    def _habits(self, table: HabitTable) -> HabitTable:
        asked = (
            each._replace(name=self.rewrite(each.name, self.texts), excerpt=self.redactor.evidence(each.excerpt))
            for each in table.asked
        )
        rows = (replace(r, variable=self._variable(r.variable), problem=self._quoting(r.problem)) for r in table.rows)
        candidates = tuple(self._label(name, self.writers) for name in table.candidates)
        return replace(table, candidates=candidates, asked=tuple(asked), rows=tuple(rows))

    def _variable(self, variable: Variable) -> Variable:
        """A built-in rule's names are the software's own words. Any other may quote a text."""

        def name(text: str, built_in: bool) -> str:
            return self.redactor.prose(text if built_in else self._sought(text))

        rules = [variant.how in (FormKind.RULE, FormKind.ABSENT) for variant in variable.variants]
        variants = tuple(replace(v, name=name(v.name, rule)) for v, rule in zip(variable.variants, rules, strict=True))
        note = self.redactor.prose(variable.note)
        return replace(variable, name=name(variable.name, all(rules)), variants=variants, note=note)

    def _sought(self, pattern: str) -> str:
        """What is searched for may be any piece of a name."""
        return str(regex.sub(r"\S+", lambda word: BLACK * 5 if self.redactor.may_name(word[0]) else word[0], pattern))

    def _quoting(self, text: str) -> str:
        return self.redactor.prose(regex.sub(r"(?<=“)[^”]+", lambda quoted: self._sought(quoted[0]), text))


def _cut(hidden: str, messages: Iterable[Message]) -> Iterable[Message]:
    start = 0
    for message in messages:
        yield message._replace(
            text=hidden[start : start + len(message.text)], thread="", addressee="", locator=_locator(message.locator)
        )
        start += len(message.text) + 1


def _locator(locator: str) -> str:
    """A Message-ID or the name of a file or sheet may hold an address or a name."""
    return locator if _PLAIN_LOCATOR.fullmatch(locator) else ""
