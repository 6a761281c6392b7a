"""A material with the variables found in it, from which any list of variables is quickly made into a table."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from chatbio.errors import MaterialError, SettingError
from chatbio.habits.counting import Coded, Finder, Hits
from chatbio.habits.finding import find_variables
from chatbio.habits.judging import judge
from chatbio.habits.table import HabitRow, HabitTable, QuestionedColumn
from chatbio.habits.texts import HabitTexts
from chatbio.habits.types import Acceptance, Strike, Variable, VariableKind
from chatbio.model import Material, Role
from chatbio.progress import SILENT, Progress
from chatbio.search import Sources

MOST_MESSAGES = 200  # questioned ones; beyond it, only whole texts have columns
_MOST_KEPT = 3000  # rows
_SHORT = 400  # characters
FEWEST_LISTED = 3  # opportunities among the candidates


class Survey:
    """Safe to use from several threads."""

    def __init__(self, material: Material, progress: Progress = SILENT) -> None:
        if not any(writer.role is Role.CANDIDATE and writer.messages for writer in material.writers):
            raise MaterialError("There is no candidate. Make at least one writer with known text a candidate.")
        self.material = material
        self.texts = HabitTexts.of(material, progress.part(0, 1, "Reading the texts"))
        self.finder = Finder(self.texts)
        self._found: list[Variable] | None = None
        self._sources: Sources | None = None
        self._rows: dict[_Counted, HabitRow] = {}

    def found(self, progress: Progress = SILENT) -> list[Variable]:
        if self._found is None:
            self._found = find_variables(self.finder, progress.part(0, 1, "Finding the variables"))
        return self._found

    def sources(self, progress: Progress = SILENT) -> Sources:
        """The texts as a concordance holds them, with the same offsets."""
        self._sources = self._sources or Sources.of(self.texts.material, progress)
        return self._sources

    def table(
        self,
        variables: Sequence[Variable],
        questioned: bool = True,
        strikes: Collection[Strike] = (),
        coded: Coded | None = None,
        progress: Progress = SILENT,
    ) -> HabitTable:
        """A variable that nobody has decided on is left out if the candidates seldom have the opportunity."""
        asked, struck = self.asked if questioned else (), defaultdict(list)
        for strike in strikes:
            struck[strike.variable].append(strike)
        rows, kept = [], {}
        for variable, part in progress.part(0, 1, "Counting the variables").each(variables):
            key = _Counted.of(variable, questioned, struck[variable.key], coded or {})
            kept[key] = self._rows.get(key) or self._row(variable, asked, struck[variable.key], coded, part)
            row = replace(kept[key], variable=variable)
            if variable.decision is not Acceptance.FOUND or variable.kind is VariableKind.OWN or _worth_listing(row):
                rows.append(row)
        self._rows = kept if len(self._rows) > _MOST_KEPT else self._rows | kept
        rows.sort(key=_rank)
        writers = list(zip(self.texts.material.writers, self.texts.dated.tolist(), strict=True))
        names, dated = zip(*((w.name, dated) for w, dated in writers if w.role is Role.CANDIDATE), strict=True)
        return HabitTable(names, dated, len(writers) - len(names), asked, tuple(rows))

    def hits(
        self,
        variable: Variable,
        strikes: Collection[Strike] = (),
        coded: Coded | None = None,
        progress: Progress = SILENT,
    ) -> Hits:
        own = [strike for strike in strikes if strike.variable == variable.key]
        return self.finder.unstruck(self.finder.hits(variable, coded, progress), own)

    @property
    def asked(self) -> tuple[QuestionedColumn, ...]:
        firsts = self.texts.firsts[self.texts.writers :].tolist()
        found = []
        for text, first, end in zip(self.material.questioned, firsts, firsts[1:], strict=False):
            found.append(
                QuestionedColumn(text.name, first, end, True, self._excerpt(first) if end - first == 1 else "")
            )
            if end - first > 1 and firsts[-1] - firsts[0] <= MOST_MESSAGES:
                found += [
                    QuestionedColumn(f"{text.name}.{at - first + 1}", at, at + 1, False, self._excerpt(at))
                    for at in range(first, end)
                ]
        return tuple(found)

    def _excerpt(self, message: int) -> str:
        text = self.texts.messages[message].text
        return text if len(text) <= _SHORT else ""

    def _row(
        self,
        variable: Variable,
        asked: Sequence[QuestionedColumn],
        strikes: list[Strike],
        coded: Coded | None,
        progress: Progress,
    ) -> HabitRow:
        try:
            hits = self.finder.hits(variable, coded, progress)
        except SettingError as error:
            return replace(judge(self.texts, variable, Hits(*np.zeros((4, 0), np.int64)), asked), problem=str(error))
        kept = self.finder.unstruck(hits, strikes)
        return replace(judge(self.texts, variable, kept, asked), struck=len(hits.starts) - len(kept.starts))


@dataclass(frozen=True)
class _Counted:
    """All that a row's figures depend on."""

    variable: Variable
    questioned: bool
    strikes: frozenset[Strike]
    coded: tuple[tuple[tuple[int, int, int], ...], ...]

    @classmethod
    def of(cls, variable: Variable, questioned: bool, strikes: list[Strike], coded: Coded) -> "_Counted":
        codes = [int(form) for variant in variable.variants if variant.how == "code" for form in variant.forms]
        bare = Variable("", "", VariableKind.OWN, variable.variants, searched=variable.searched)
        return cls(bare, questioned, frozenset(strikes), tuple(tuple(coded.get(code, ())) for code in codes))


def _worth_listing(row: HabitRow) -> bool:
    counts = row.known.own[:, :-1] if row.variable.by_message else row.known.own
    return bool(counts.sum() >= FEWEST_LISTED)


def _rank(row: HabitRow) -> tuple[bool, bool, float]:
    """Words come last, since they often tell of the topic, and a keyboard's choice tells less than a writer's."""
    worth = row.telling * row.variable.belief**3 * (0.7 if row.variable.keyboard else 1)
    return row.variable.kind is VariableKind.VOCABULARY, not row.distinctive, -worth
