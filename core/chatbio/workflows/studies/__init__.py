"""Experiments on the known texts: those of the two papers, and tuning."""

from collections.abc import Mapping
from dataclasses import replace

from chatbio.errors import SettingError
from chatbio.evaluation.queries import QueryFolds
from chatbio.fitness import as_for_a_run
from chatbio.fitness.capacity import require_memory
from chatbio.fitness.inputs import checked_material
from chatbio.methods.gallery import Gallery
from chatbio.model import Material, Question, SettingValue
from chatbio.presentation.studies import INTRODUCTIONS, worded
from chatbio.progress import SILENT, Progress
from chatbio.results import Study, StudyResult
from chatbio.store import Case
from chatbio.text.corpus import AnnotationCache
from chatbio.workflows.studies import author_set, thesis, tuning
from chatbio.workflows.studies.bench import Bench, Design

__all__ = ["DESIGNS", "Design", "conduct", "design", "run_study"]

DESIGNS = {each.name: each for each in (*thesis.THESIS_DESIGNS, *author_set.AUTHOR_SET_DESIGNS, tuning.DESIGN)}
_NUMBERED = {f"test{number}": each for number, each in enumerate(thesis.THESIS_DESIGNS, 1)}


def design(name: str) -> Design:
    """The study of this name, or of this number in the thesis, as in TEST-3."""
    key = name.strip().lower()
    if found := DESIGNS.get(key) or _NUMBERED.get(key.replace("-", "")):
        return found
    raise SettingError(f"There is no study “{name}”. The studies are {', '.join(DESIGNS)}.")


def conduct(
    material: Material,
    name: str,
    settings: Mapping[str, SettingValue] | None = None,
    seed: int = 0,
    progress: Progress = SILENT,
    annotations: AnnotationCache | None = None,
) -> Study:
    """Carry out a study on the known texts of the candidates and reference writers, cleaned as for a run."""
    return worded(_measured(material, name, settings, seed, progress, annotations))


def _measured(
    material: Material,
    name: str,
    settings: Mapping[str, SettingValue] | None,
    seed: int,
    progress: Progress,
    annotations: AnnotationCache | None,
) -> StudyResult:
    chosen = design(name)
    values = chosen.checked(settings or {})
    known = checked_material(replace(material, questioned=()))
    require_memory(known, Question.ATTRIBUTION)
    gallery = Gallery.of(as_for_a_run(known, progress.part(0, 0.05)), progress, annotations)
    trials = QueryFolds.of(gallery, chosen.folds, values["messages"])
    return chosen.carry_out(
        Bench(chosen.name, trials, values, seed, progress.part(0.05, 1, INTRODUCTIONS[chosen.name].title))
    )


def run_study(
    case: Case,
    name: str,
    settings: Mapping[str, SettingValue] | None = None,
    seed: int = 0,
    progress: Progress = SILENT,
) -> int:
    """Carry out a study on a case, and store it there. Returns the study's number."""
    material = case.material(progress.part(0, 0.02, "Collecting the texts"))
    study = _measured(material, name, settings, seed, progress.part(0.02, 1), case.annotations)
    return case.studies.add(study, dict(settings or {}))
