"""Putting a question to the material."""

from dataclasses import replace

import numpy as np

from chatbio.errors import SettingError
from chatbio.evaluation import evidence
from chatbio.evaluation.examination import Examination
from chatbio.evaluation.findings import judge
from chatbio.evaluation.sensitivity import keyboard_checked, topic_checked, typography_checked
from chatbio.methods import create_method
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.model import Material, Question, Request
from chatbio.progress import SILENT, Progress
from chatbio.results import Finding, MethodResult, Reason, Run
from chatbio.text.corpus import Annotations
from chatbio.text.normalise import normalised
from chatbio.workflows.capacity import require_memory
from chatbio.workflows.explore import draw_map
from chatbio.workflows.fitness import Fitness, assess
from chatbio.workflows.link import link
from chatbio.workflows.rolling import roll

DEFAULT_REQUEST = Request()
EXPLAINED_CANDIDATES = 10
EXPLAINED_IN_COMPARISON = 2
# For each method. With many questioned texts, fewer candidates of each are explained, and later texts than
# this are explained only where the main method names a candidate.
EXPLANATIONS = 600


def analyse(
    material: Material,
    request: Request = DEFAULT_REQUEST,
    progress: Progress = SILENT,
    annotations: Annotations | None = None,
) -> Run:
    """Check the material, validate each method on its known texts, and answer the question."""
    methods = [create_method(choice, request.seed) for choice in request.methods]
    if not methods:
        raise SettingError("No method is chosen. Choose at least one.")
    require_memory(material, request.question)
    fitness = assess(material, request.question, progress.part(0, 0.08))
    if request.normalise:
        respelt = normalised(fitness.material, request.words, progress.part(0.08, 0.08, "Normalising"))
        fitness = replace(fitness, material=respelt)
    gallery = Gallery.of(fitness.material, progress.part(0.08, 0.1, "Counting"), annotations)
    names, candidates = gallery.names, gallery.candidates
    questioned = () if request.question is Question.LINKING else material.questioned
    run = Run(request, names[:candidates], names[candidates:], questioned, fitness.profiles, fitness.checks)
    if request.question is Question.LINKING:
        return replace(run, linking=link(gallery, request.seed, progress.part(0.1, 1)))

    examination = Examination.of(gallery, request.seed, progress.part(0.1, 0.15, "Holding out known texts"))
    retyped = np.array([any(message.retyped for message in text.messages) for text in questioned])
    results = []
    for number, (method, step) in enumerate(progress.part(0.15, 0.9 if request.explained else 1).each(methods)):
        method = replace(method.adapted(gallery))  # a copy, so that what it learns is freed before the next begins
        rolling = request.question is Question.ROLLING and not number
        end = 0.85 if request.explained else 1
        result = _apply(method, examination, fitness, step.part(0, end / 2 if rolling else end))
        findings = keyboard_checked(result.findings, method, examination, retyped, request.explained and not number)
        if rolling:
            timelines = roll(method, gallery, questioned, step.part(end / 2, end, "Moving along the texts"))
            run = replace(run, timelines=timelines)
        if request.explained:
            step = step.part(end, 1, f"Gathering the evidence of {method.name}")
            findings = _with_evidence(findings, method, gallery, fitness, not number, step)
        results.append(replace(result, findings=findings))
    del method
    if request.explained:
        titles = [text.name for text in questioned]
        run = replace(run, map=draw_map(gallery, titles, progress.part(0.9, 0.92, "Drawing the map")))
        step = progress.part(0.92, 1, "Repeating without topic words")
        results[0] = replace(results[0], findings=topic_checked(results[0].findings, methods[0], gallery, step))
    progress.report(1)
    return replace(run, split=examination.split, results=tuple(results))


def _apply(method: Method, examination: Examination, fitness: Fitness, progress: Progress) -> MethodResult:
    """Fit a method on the whole gallery, validate it, and judge the questioned texts."""
    scores, trials = examination.score(method, progress.part(0, 1, f"Validating and scoring with {method.name}"))
    validations, standards = examination.validate(trials, method.seed)
    barred = dict.fromkeys(fitness.incomparable, Reason.UNLIKE) | dict.fromkeys(fitness.duplicated, Reason.DUPLICATE)
    findings = judge([text.name for text in fitness.material.questioned], scores, standards, barred, examination)
    checked = typography_checked(findings, method, examination, standards)
    settings = {setting.name: getattr(method, setting.name) for setting in method.settings()}
    return MethodResult(
        method.name, method.title, method.summary, method.citation, settings, checked, tuple(validations)
    )


def _with_evidence(
    findings: tuple[Finding, ...], method: Method, gallery: Gallery, fitness: Fitness, main: bool, progress: Progress
) -> tuple[Finding, ...]:
    unmasked = {writer.name: writer.messages for writer in fitness.unmasked.writers}
    words = {profile.name: profile.words for profile in fitness.profiles if profile.role}
    sources = evidence.Sources(
        [message for name in gallery.names for message in unmasked[name]],
        np.array([words[name] for name in gallery.names]),
    )
    rows = [row for row, finding in enumerate(findings) if row < EXPLANATIONS or (main and finding.names_one)]
    rankings = {row: findings[row].order(EXPLAINED_CANDIDATES) for row in rows}
    depth = int(np.clip(EXPLANATIONS // len(rows), 1, EXPLAINED_CANDIDATES if main else EXPLAINED_IN_COMPARISON))
    found = evidence.gather(method, gallery, rankings, depth, sources, progress)
    return tuple(replace(finding, evidence=found.get(row, ())) for row, finding in enumerate(findings))
