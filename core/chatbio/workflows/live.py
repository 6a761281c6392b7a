"""Looking up the live items of the expert's text in the case as it now is."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain, islice, zip_longest

from chatbio.errors import ChatBioError, SettingError
from chatbio.habits.table import HabitTable
from chatbio.model import Material, Message, Role
from chatbio.populations.base_rates import for_base_rates
from chatbio.presentation.numbers import source
from chatbio.progress import Progress
from chatbio.report.items import (
    FIGURES,
    LINES,
    MOST_LINES,
    HabitItem,
    Missing,
    Quotations,
    Quote,
    RunFigure,
    RunFindings,
    ShownItem,
    figures_of,
)
from chatbio.results import Run
from chatbio.search import Found, Index, Query, QueryKind, Sources, Tally
from chatbio.store import Case, MessageRow
from chatbio.store.spans import MessageSpan, as_analysed
from chatbio.text.markup import LiveItem, SectionPart
from chatbio.text.plural import counted, listed
from chatbio.workflows.examples import examples_of
from chatbio.workflows.habits import presented_table

_MOST_COUNTED = 8
_SOUGHT = {QueryKind.WORD: "“{}”", QueryKind.TEXT: "the characters “{}”", QueryKind.PATTERN: "the pattern “{}”"}


class LiveLookup:
    """It reads of the case only what some item needs."""

    def __init__(self, case: Case, main: int, run: Callable[[int], Run], progress: Progress) -> None:
        self._case, self._main, self._run, self._progress = case, main, run, progress

    def shown(self, passage: SectionPart) -> ShownItem:
        if not isinstance(passage, LiveItem):
            return passage
        kinds: dict[str, tuple[Callable[[LiveItem], ShownItem], tuple[str, ...]]] = {
            "variable": (self._variable, ("lines",)),
            "concordance": (self._concordance, ("writer", "lines", "kind", "case")),
            "code": (self._code, ("writer", "lines")),
            "message": (self._message, ("from", "to")),
            "figure": (self._figure, ("run",)),
            "run": (self._findings, ()),
        }
        try:
            find, settings = kinds[_among(passage.kind, kinds, "kind of item")]
            for setting in passage.settings:
                _among(setting, settings, "setting")
            return find(passage)
        except ChatBioError as error:
            return Missing(str(passage), str(error))

    def messages(self, which: str) -> list[MessageRow]:
        """By a message's number, by its source as the report cites it, or by the name of a questioned text."""
        if which.isdecimal():
            ids = [_whole_number(which, "A message's number")]
        elif text := next((text for text in self._material.questioned if text.name == which), None):
            ids = [message.id for message in text.messages]
        else:
            ids = [m.id for m in self._sources.messages if source(m.exhibit, m.locator).lower() == which.lower()]
        if not (rows := self._case.messages.rows(ids)):
            raise SettingError(
                f"The case has no message “{which}”. Give a questioned text's name, or a source such as "
                "“exhibit 1, line 12”."
            )
        return rows

    @cached_property
    def habits(self) -> HabitTable:
        return presented_table(self._case, progress=self._progress)

    @cached_property
    def _material(self) -> Material:
        return for_base_rates(self._case.material(self._progress))

    @cached_property
    def _sources(self) -> Sources:
        return Sources.of(self._material, self._progress)

    @cached_property
    def _index(self) -> Index:
        return Index.of(self._material, self._progress)

    def _variable(self, item: LiveItem) -> HabitItem:
        rows = self.habits.rows
        at = next((at for at, row in enumerate(rows) if item.subject in (row.variable.name, row.variable.key)), None)
        if at is None:
            raise SettingError(f"The table of habits has no variable “{item.subject}”. Accept it there first.")
        return HabitItem(at, examples_of(self._case, self.habits, rows[at], _most_lines(item)))

    def _concordance(self, item: LiveItem) -> Quotations:
        if not item.subject:
            raise SettingError("A concordance needs something to search for.")
        kind = QueryKind(_among(item.settings.get("kind", QueryKind.WORD).lower(), list(QueryKind), "kind of search"))
        exact = _among(item.settings.get("case", "any").lower(), ("any", "exact"), "case") == "exact"
        found = self._index.search(Query(item.subject, kind, exact), self._progress)
        return _lines(f"Uses of {_SOUGHT[kind].format(item.subject)}{', in this letter case' * exact}", found, item)

    def _code(self, item: LiveItem) -> Quotations:
        code = self._case.codebook.named(item.subject)
        found = Found.by_id(str(code), self._sources, self._case.codebook.places()[code.id])
        return _lines(f"Passages that the examiner coded as {code}", found, item)

    def _message(self, item: LiveItem) -> Quotations:
        rows = self.messages(item.subject)
        if not item.settings:
            return Quotations(f"Quoted message{'s' * (len(rows) > 1)}", tuple(map(_quote, rows)), whole=True)
        row, (first, last) = rows[0], (_whole_number(item.settings.get(end, ""), f"“{end}”") for end in ("from", "to"))
        if len(rows) > 1 or not first <= last <= len(row.text):
            raise SettingError(f"“{item.subject}” is not one message with characters from {first} to {last}.")
        span, codes = MessageSpan(row.id, first - 1, last), {code.id: code for code in self._case.codebook.codes()}
        borne = [str(codes[coding.code]) for coding in self._case.codebook.codings(row.id) if coding.span == span]
        title = f"A passage that the examiner coded as {listed(borne)}" if borne else "Quoted passage"
        return Quotations(title, (_quote(row, span),), whole=True)

    def _figure(self, item: LiveItem) -> RunFigure:
        number = _whole_number(item.settings["run"], "A run's number") if "run" in item.settings else self._main
        figure = _among(item.subject.lower(), FIGURES, "figure")
        if figure not in (has := figures_of(self._run(number))):
            raise SettingError(f"Run {number} has no figure “{figure}”. It has {listed(has, len(has)) or 'none'}.")
        return RunFigure(number, figure)

    def _findings(self, item: LiveItem) -> RunFindings:
        number = _whole_number(item.subject, "A run's number")
        self._run(number)
        return RunFindings(number)


def _lines(title: str, found: Found, item: LiveItem) -> Quotations:
    """Lines from each writer in turn, and everyone's count, so that a selection cannot pass for the whole."""
    most = _most_lines(item)
    parties = sorted((each for each in found.tallies if each.role is not Role.REFERENCE), key=lambda t: bool(t.role))
    chosen = parties if any(tally.occurrences for tally in parties) else found.tallies
    if writer := item.settings.get("writer"):
        _among(writer, found.sources.names, "writer or questioned text")
        chosen = [tally for tally in found.tallies if tally.name == writer]
    users = list(islice((tally for tally in chosen if tally.occurrences), most))
    turns = chain.from_iterable(zip_longest(*(found.lines([tally])[:most] for tally in users)))
    quotes = tuple(Quote(line.name, line.message, line.start, line.end) for line in islice(filter(None, turns), most))
    note = f"{len(quotes):,} of {counted(len(found), 'occurrence')} shown. {_counts(parties)}"
    return Quotations(title, quotes, note + f" {found.base_rate}" * bool(found.base_rate.writers))


def _most_lines(item: LiveItem) -> int:
    return min(_whole_number(item.settings.get("lines", str(LINES)), "“lines”"), MOST_LINES)


def _counts(tallies: Sequence[Tally]) -> str:
    writers = sorted((tally for tally in tallies if tally.role), key=lambda tally: -tally.occurrences)
    said = [f"{each.name}: {each.occurrences:,} in {counted(each.words, 'word')}" for each in writers[:_MOST_COUNTED]]
    if rest := writers[_MOST_COUNTED:]:
        said.append(f"the other candidates: {_total(rest):,}")
    return "; ".join([*said, f"{_total(tally for tally in tallies if not tally.role):,} in the questioned texts."])


def _total(tallies: Iterable[Tally]) -> int:
    return sum(tally.occurrences for tally in tallies)


def _quote(row: MessageRow, span: MessageSpan | None = None) -> Quote:
    """Without its excluded parts, unless it is they that are quoted."""
    span = span or MessageSpan(row.id, 0, 0)
    text, (_, start, end) = row.authored, as_analysed(span, row.cuts)
    if not text.strip() or end - start < span.end - span.start:
        text, (_, start, end) = row.text, span
    given = row.particulars
    message = Message(text, row.time, "", row.exhibit, row.locator, row.id, given.genre, row.retyped, given.addressee)
    return Quote(row.questioned or row.name, message, start, end)


def _among(given: str, known: Collection[str], noun: str) -> str:
    if given not in known:
        raise SettingError(
            f"There is no {noun} “{given}” here. {f'Choose from {listed(known, 8)}.' * bool(known)}".strip()
        )
    return given


def _whole_number(text: str, what: str) -> int:
    if not (text.isdecimal() and len(text) < 12 and int(text)):
        raise SettingError(f"{what} must be a whole number from 1 upwards, and is “{text}”.")
    return int(text)
