"""Gathering from a case everything that its report says."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from chatbio.errors import CaseError
from chatbio.importers import FORMATS
from chatbio.model import Material
from chatbio.presentation.chronology import weighed_alone
from chatbio.presentation.outcomes import Brief, outcomes
from chatbio.progress import SILENT, Progress
from chatbio.report.dossier import Analysis, Dossier, ListedRun, Person
from chatbio.report.items import HabitItem, Missing, Quotations, RunFigure, RunFindings, ShownItem
from chatbio.report.options import ReportOptions
from chatbio.report.outline import WORDS_ONLY, all_sections
from chatbio.report.pseudonyms import pseudonymised
from chatbio.results import AttributionRun, Run, Study
from chatbio.store import Case, RunInfo, Stage
from chatbio.store.types import LogEntry
from chatbio.text.markup import LiveItem, SectionPart, parse
from chatbio.workflows.examples import first_examples
from chatbio.workflows.habits import marked_habits
from chatbio.workflows.live import LiveLookup
from chatbio.workflows.namesakes import pooled_candidates
from chatbio.workflows.verify import verify

_STATUSES = {Stage.DRAFT: "Draft", Stage.REVIEWED: "Reviewed draft", Stage.FINAL: "Not as issued"}
_DEFAULTS = ReportOptions()


def gather(case: Case, run: int, options: ReportOptions, progress: Progress) -> Dossier:
    state, lock, read = case.report.state(), case.settings.lock(), cache(case.runs.get)
    problems = verify(case, progress.part(0, 0.5, "Checking the case")).problems
    reading = progress.part(0.5, 0.7, "Reading the run")
    lookup = LiveLookup(case, run, read, reading)
    sections = _sections(case, lookup, options)
    materials = {n: case.runs.material(n, reading) for n in _relied_on(case, run, sections.values())}
    analyses = []
    for number, material in materials.items():
        analysis = _analysis(case, number, read(number), material)
        analyses.append(_marked(case, analysis, material, reading) if options.habits else analysis)
    if problems:
        analyses[0] = replace(analyses[0], run=replace(analyses[0].run, case_failed=True))
    habits = lookup.habits if _needs_habits(case, analyses[0].run, sections, options) else None
    chosen = any(isinstance(each, HabitItem | Quotations) for each in sections.get("habits", ()))
    listed, names = _all_runs(case, lambda n: read(n) if n in materials else case.runs.get(n), progress.part(0.7, 0.8))
    log = _log_without_exports(case)
    dossier = Dossier(
        details=case.settings.details(),
        status=f"{_STATUSES[state.stage if state.run == run else Stage.DRAFT]}, version {state.version}",
        date=log[-1].time,
        review=(state.reviewer, state.reviewed) if state.reviewed and state.run == run else None,
        remarks=tuple(case.review.remarks()),
        sections=sections,
        layout=case.report.layout(),
        logo=case.report.logo(),
        translations=case.report.translations(),
        analyses=tuple(analyses),
        runs=tuple(listed),
        locked=lock.time if lock else None,
        exhibits=tuple(replace(info, format=FORMATS.get(info.format, info.format)) for info in case.exhibits.all()),
        integrity_problems=problems,
        studies=_studies(case),
        habits=habits if habits and habits.rows else None,
        examples=first_examples(case, habits) if habits and not chosen else None,
        log=log,
    )
    if options.pseudonymised:
        return pseudonymised(dossier, _aliases(case, list(materials.values()), names), progress)
    return dossier


def runs_relied_on(case: Case, run: int, options: ReportOptions = _DEFAULTS) -> list[int]:
    """The run that is reported, the further ones that the expert chose, and those that a live item shows."""
    return _relied_on(case, run, _sections(case, LiveLookup(case, run, case.runs.get, SILENT), options).values())


def _log_without_exports(case: Case) -> tuple[LogEntry, ...]:
    """An export leaves the log of the next one as it was, so that the same run gives the same bytes."""
    return tuple(entry for entry in case.log.entries() if entry.action != "export")


def _relied_on(case: Case, run: int, sections: Iterable[tuple[ShownItem, ...]]) -> list[int]:
    shown = {each.run for section in sections for each in section if isinstance(each, RunFigure | RunFindings)}
    chosen = set(case.report.layout().runs) & {record.number for record in case.runs.all()}  # one may have been purged
    return [run, *sorted((shown | chosen) - {run})]


def _sections(case: Case, lookup: LiveLookup, options: ReportOptions) -> dict[str, tuple[ShownItem, ...]]:
    written = case.report.sections()
    keys = [section.key for section in all_sections(case.report.layout()) if section.key in written]
    printed = (key for key in keys if options.opinion or key not in ("summary", "opinion"))
    return {key: tuple(map(_unshown if key in WORDS_ONLY else lookup.shown, parse(written[key]))) for key in printed}


def _unshown(passage: SectionPart) -> ShownItem:
    if isinstance(passage, LiveItem):
        return Missing(str(passage), "The letterhead, the title and the propositions have room for words only.")
    return passage


def _needs_habits(case: Case, run: Run, sections: dict[str, tuple[ShownItem, ...]], options: ReportOptions) -> bool:
    if any(isinstance(each, HabitItem) for section in sections.values() for each in section):
        return True
    has_both_sides = run.questioned and run.candidates
    return options.habits and bool(has_both_sides or case.variables.all())


def _all_runs(case: Case, read: Callable[[int], Run], progress: Progress) -> tuple[list[ListedRun], set[str]]:
    """With every name that any of them knew a writer by."""
    listed, names = [], set[str]()
    for record, _ in progress.each(case.runs.all()):
        entry, known = _listed(record, read)
        listed.append(entry)
        names.update(known)
    return listed, names


def _listed(record: RunInfo, read: Callable[[int], Run]) -> tuple[ListedRun, tuple[str, ...]]:
    """With the names of its writers."""
    try:
        run = read(record.number)
    except CaseError as error:
        return ListedRun(record, (Brief("", f"The outcomes cannot be shown. {error}"),)), ()
    return ListedRun(record, tuple(outcomes(run))), (*run.candidates, *run.reference)


def _analysis(case: Case, number: int, run: Run, material: Material) -> Analysis:
    """What was excluded is known only for the case as it stands, so a stale run goes without."""
    record, people = case.runs.info(number), []
    infos = {} if record.stale else {info.name: info for info in case.writers.all()}
    pooled = pooled_candidates(case, material, case.runs.labels(number))
    for writer in material.writers:
        person = Person(writer.name, writer.basis, None, (), pooled.get(writer.name, ()))
        if info := infos.get(writer.name):
            excluded = tuple(info.excluded.items())
            person = replace(person, basis=info.basis, words_excluded=info.words_before - info.words, excluded=excluded)
        people.append(person)
    parties = {*run.candidates, *(text.name for text in run.questioned)}
    labels = tuple((label, name) for label, name in case.runs.labels(number).items() if label in parties - {name})
    return Analysis(run, record, tuple(people), labels)


def _marked(case: Case, analysis: Analysis, material: Material, progress: Progress) -> Analysis:
    """With the habits in its messages, where they are set out one by one."""
    if not isinstance(analysis.run, AttributionRun) or not weighed_alone(analysis.run):
        return analysis
    marks = marked_habits(case, material if analysis.record.stale else None, progress)
    return replace(analysis, marks={message: tuple(found) for message, found in marks.items()})


def _studies(case: Case) -> tuple[Study, ...]:
    studies = []
    for info in case.studies.all():
        if info.in_report:
            study = case.studies.get(info.number)
            changed = "\nThe material of the case has changed since this study." if info.stale else ""
            studies.append(replace(study, summary=study.summary + changed))
    return tuple(studies)


def _aliases(case: Case, materials: list[Material], in_runs: set[str]) -> dict[str, tuple[str, ...]]:
    """Of the writers as the main run knew them, and of everyone whom another run knew or the case knows now."""
    aliases = {writer.name: writer.aliases for writer in materials[0].writers}
    known = {alias: name for name, each in aliases.items() for alias in each} | {name: name for name in aliases}
    names = case.writers.names()
    others = [(names[writer], *labels) for writer, labels in case.writers.labels().items()]
    others += [(writer.name, *writer.aliases) for material in materials[1:] for writer in material.writers]
    for labels in (*others, *((name,) for name in sorted(in_runs))):
        # Someone who was renamed since the run is known by an alias.
        name = next((known[label] for label in labels if label in known), labels[0])
        aliases[name] = (*aliases.get(name, ()), *labels)
        for label in labels:
            known.setdefault(label, name)
    return aliases
