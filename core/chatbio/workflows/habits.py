"""The table of habits of a material, or of a case with the analyst's decisions. It needs no run."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path
from threading import Lock
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from chatbio.habits import wording
from chatbio.habits.counting import Hits
from chatbio.habits.records import as_data, as_sheet
from chatbio.habits.survey import Survey
from chatbio.habits.table import HabitRow, HabitTable, QuestionedColumn
from chatbio.habits.types import Acceptance, MarkedHit, Variable, VariableKind
from chatbio.model import Material, Role
from chatbio.populations.base_rates import for_base_rates
from chatbio.presentation.answers import CASE_FAILED
from chatbio.progress import SILENT, Progress
from chatbio.search import ConcordanceLines
from chatbio.store import Case
from chatbio.workflows.saving import Destination, check_destination, save, save_table

MOST_SUGGESTED = 12

_surveys: WeakKeyDictionary[Case, Survey] = WeakKeyDictionary()
_surveying = Lock()


def tabulate(material: Material, progress: Progress = SILENT) -> HabitTable:
    """Every variable that is found. Nobody chooses among them, so the questioned texts are counted at once."""
    survey = Survey(for_base_rates(material), progress.part(0, 0.3))
    return survey.table(survey.found(progress.part(0.3, 0.8)), progress=progress.part(0.8, 1))


def survey_of(case: Case, progress: Progress = SILENT) -> Survey:
    """It is kept until the material changes."""
    material = for_base_rates(case.material(progress.part(0, 0.2)))
    while not _surveying.acquire(timeout=0.05):
        progress.check()
    try:
        if case not in _surveys or _surveys[case].material is not material:
            _surveys.pop(case, None)  # so that two never fill the memory together
            _surveys[case] = Survey(material, progress.part(0.2, 1))
        return _surveys[case]
    finally:
        _surveying.release()


def habit_table(case: Case, progress: Progress = SILENT) -> HabitTable:
    """The frozen list with the questioned columns; until then, every variable without them."""
    return _as_it_stands(case, survey_of(case, progress.part(0, 0.3)), progress.part(0.3, 1))


def presented_table(case: Case, material: Material | None = None, progress: Progress = SILENT) -> HabitTable:
    """What a report shows: the accepted variables or, where the analyst has accepted none, the suggested ones.

    `material` is that of a run, where the case has changed since.
    """
    return _presented(case, _survey(case, material, progress.part(0, 0.3)), progress.part(0.3, 1))


def suggested(table: HabitTable) -> list[Variable]:
    """The most telling variables in which a candidate is consistent, distinctive ones first.

    Where a family as a whole tells nothing, its most telling word stands for it.
    """

    def tells(row: HabitRow) -> bool:
        usual = set(row.usual[row.usual >= 0].tolist())
        lone = len(table.candidates) == 1 and bool(usual) and (not table.reference or row.telling > 0.3)
        wanted = row.variable.decision is not Acceptance.REJECTED and row.variable.kind is not VariableKind.VOCABULARY
        return wanted and bool(usual) and (row.distinctive or len(usual) > 1 or lone)

    groups = ([row, *members] for row, members in table.grouped() if row.variable.decision is not Acceptance.REJECTED)
    chosen = {row.variable.key for group in groups for row in islice(filter(tells, group), 1)}
    return [row.variable for row in table.rows if row.variable.key in chosen][:MOST_SUGGESTED]


def hits_of(case: Case, variable: Variable, struck: bool = False, progress: Progress = SILENT) -> Hits:
    """Where a variable occurs in `survey_of(case).texts`, or where it was struck out."""
    survey, coded = survey_of(case, progress), case.codebook.places()
    kept = survey.hits(variable, case.variables.strikes(), coded, progress)
    if not struck:
        return kept
    every = survey.hits(variable, (), coded, progress)
    return every.where(~np.isin(every.starts, kept.starts))


def concordance(
    case: Case,
    variable: Variable,
    variant: int | None,
    whose: str | Role | QuestionedColumn,
    struck: bool = False,
    progress: Progress = SILENT,
) -> ConcordanceLines:
    """The lines of one cell: of a writer by name, of all who have a role, or of a questioned column.

    Where they lack the variant, it has the other variants' lines, which are the opportunities.
    """
    survey, hits = survey_of(case, progress), hits_of(case, variable, struck, progress)
    texts = survey.texts
    if isinstance(whose, QuestionedColumn):
        hits = hits.where((hits.messages >= whose.first) & (hits.messages < whose.end))
    else:
        chosen = [w.role is whose if isinstance(whose, Role) else w.name == whose for w in texts.material.writers]
        hits = hits.where(np.isin(texts.owners[hits.messages], np.flatnonzero(chosen)))
    if (hits.variants == variant).any():
        hits = hits.where(hits.variants == variant)
    return ConcordanceLines(survey.sources(progress), hits.starts, hits.ends)


def marked_habits(
    case: Case, material: Material | None = None, progress: Progress = SILENT
) -> dict[int, list[MarkedHit]]:
    """By message id, the questioned hits of the presented table. Empty while the analyst is choosing the list."""
    survey = _survey(case, material, progress.part(0, 0.3))
    table, texts = _presented(case, survey, progress.part(0.3, 1)), survey.texts
    strikes, coded = case.variables.strikes(), case.codebook.places()
    marks: dict[int, dict[tuple[int, int], MarkedHit]] = defaultdict(dict)
    for row in table.rows if table.asked else ():
        if row.problem:
            continue
        hits = survey.hits(row.variable, strikes, coded)
        hits = hits.where((hits.messages >= texts.known) & ~texts.borrowed[hits.starts])
        variants = range(len(row.variable.variants))
        names = [wording.habit(row, variant) for variant in variants]
        users = [tuple(table.candidates[writer] for writer in row.users(variant)) for variant in variants]
        for start, end, variant, message in zip(*(column.tolist() for column in hits), strict=True):
            origin = int(texts.breaks[message]) + 1
            mark = MarkedHit(start - origin, end - origin, names[variant], users[variant])
            marks[texts.messages[message].id].setdefault((start, end), mark)
    return {message: sorted(found.values()) for message, found in marks.items()}


def export_table(case: Case, target: Path | Destination, paper: str = "a4", progress: Progress = SILENT) -> None:
    """The presented table as a document of its own (.pdf or .docx), or the whole table as it stands (.csv)."""
    from chatbio.report.habits import habit_document

    to = Destination.of(target)
    check_destination(case, to, (".pdf", ".docx", ".csv"))
    if to.path.suffix.lower() == ".csv":
        save_table(case, to, as_sheet(habit_table(case, progress)))
        return
    table, details = presented_table(case, progress=progress.part(0, 0.5)), case.settings.details()
    if not table.frozen:  # or printing would be a way round the freeze
        table = _counted(case, survey_of(case), [row.variable for row in table.rows], False, progress.part(0.5, 0.5))
    frozen = "Frozen list" if table.frozen else "Draft"
    status = frozen if case.check(progress.part(0.5, 0.6, "Checking the case")).intact else CASE_FAILED
    document = habit_document(table, details.examiner, details.reference, case.log.entries()[-1].time, status, paper)
    if to.path.suffix.lower() == ".pdf":
        from chatbio.report.pdf import to_pdf

        data = to_pdf(document, msgspec.json.encode(as_data(table)), progress.part(0.6, 1))
    else:
        from chatbio.report.word import to_docx

        data = to_docx(document, progress.part(0.6, 1))
    save(case, to, data, "the table of habits")


def _survey(case: Case, material: Material | None, progress: Progress) -> Survey:
    return Survey(for_base_rates(material), progress) if material else survey_of(case, progress)


def _presented(case: Case, survey: Survey, progress: Progress) -> HabitTable:
    freeze = case.variables.latest_freeze()
    if freeze and not freeze.reopened:
        return _as_it_stands(case, survey, progress)
    accepted = [variable for variable in case.variables.all() if variable.decision is Acceptance.ACCEPTED]
    if accepted or freeze:
        return replace(_counted(case, survey, accepted, False, progress), freeze=freeze)
    found = _as_it_stands(case, survey, progress.part(0, 0.9))
    return _counted(case, survey, suggested(found), True, progress.part(0.9, 1))


def _as_it_stands(case: Case, survey: Survey, progress: Progress) -> HabitTable:
    freeze = case.variables.latest_freeze()
    if freeze and not freeze.reopened:
        return replace(_counted(case, survey, list(freeze.variables), True, progress), freeze=freeze)
    variables = {variable.key: variable for variable in (*survey.found(progress.part(0, 0.7)), *case.variables.all())}
    return replace(_counted(case, survey, list(variables.values()), False, progress.part(0.7, 1)), freeze=freeze)


def _counted(case: Case, survey: Survey, variables: list[Variable], questioned: bool, progress: Progress) -> HabitTable:
    return survey.table(variables, questioned, case.variables.strikes(), case.codebook.places(), progress)
