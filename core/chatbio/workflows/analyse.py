"""Putting a question to the material."""

from dataclasses import replace

import numpy as np

from chatbio.errors import SettingError
from chatbio.evaluation import evidence
from chatbio.evaluation.findings import Examination, judge, run_trials, validate
from chatbio.evaluation.splits import split
from chatbio.evaluation.trials import bands_for, hold_out
from chatbio.methods import create_method
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.model import Material, Question, Request
from chatbio.progress import SILENT, Progress
from chatbio.results import Finding, MethodResult, Reason, Run
from chatbio.text.corpus import Annotations
from chatbio.text.normalise import normalised
from chatbio.workflows.explore import draw_map
from chatbio.workflows.fitness import Fitness, assess
from chatbio.workflows.link import link
from chatbio.workflows.rolling import roll

DEFAULT_REQUEST = Request()
EXPLAINED_CANDIDATES = 10
EXPLAINED_IN_COMPARISON = 2
EXPLANATIONS = 600  # for each method; with many questioned texts, fewer candidates of each are explained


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

    examination = _examination(gallery, fitness, request.seed)
    results = []
    for number, (method, step) in enumerate(progress.part(0.1, 0.97).each(methods)):
        method = method.adapted(gallery)
        rolling = request.question is Question.ROLLING and not number
        end = 0.8 if request.explained else 1
        result = _apply(method, examination, step.part(0, end / 2 if rolling else end))
        if rolling:
            timelines = roll(method, gallery, questioned, step.part(end / 2, end, "Moving along the texts"))
            run = replace(run, timelines=timelines)
        if request.explained:
            depth = EXPLAINED_IN_COMPARISON if number else EXPLAINED_CANDIDATES
            step = step.part(0.8, 1, f"Gathering the evidence of {method.name}")
            result = replace(result, findings=_with_evidence(result.findings, method, gallery, fitness, depth, step))
        results.append(result)
    run = replace(run, split=examination.folds.split, results=tuple(results))
    if request.explained:
        run = replace(run, map=draw_map(gallery, examination.names, progress.part(0.97, 1, "Drawing the map")))
    progress.report(1)
    return run


def _examination(gallery: Gallery, fitness: Fitness, seed: int) -> Examination:
    names = [text.name for text in fitness.material.questioned]
    folds = split(gallery)
    bands = bands_for(gallery.corpus.questioned.lengths, gallery, folds)
    barred = dict.fromkeys(fitness.incomparable, Reason.UNLIKE) | dict.fromkeys(fitness.duplicated, Reason.DUPLICATE)
    held_out = hold_out(gallery, folds, np.unique(bands).tolist(), seed)
    return Examination(gallery, names, bands, folds, held_out, [barred.get(name) for name in names])


def _apply(method: Method, examination: Examination, progress: Progress) -> MethodResult:
    """Validate a method, then fit it on the whole gallery and judge the questioned texts."""
    gallery = examination.gallery
    share = len(examination.held_out) / (len(examination.held_out) + 1)
    trials = run_trials(method, examination, progress.part(0, share, f"Validating {method.name}"))
    validated = {band: validate(trials[band], band, examination, method.seed) for band in trials}
    progress = progress.part(share, 1, f"Scoring with {method.name}")
    scores = method.fit(gallery, progress.part(0, 0.7)).score(gallery.corpus.questioned, progress.part(0.7, 1))
    findings = judge(scores, {band: standard for band, (_, standard) in validated.items()}, examination)
    return MethodResult(
        method.name,
        method.title,
        method.summary,
        method.citation,
        {setting.name: getattr(method, setting.name) for setting in method.settings()},
        tuple(findings),
        tuple(validation for validation, _ in validated.values() if validation),
    )


def _with_evidence(
    findings: tuple[Finding, ...], method: Method, gallery: Gallery, fitness: Fitness, depth: int, progress: Progress
) -> tuple[Finding, ...]:
    unmasked = {writer.name: writer.messages for writer in fitness.unmasked.writers}
    words = {profile.name: profile.words for profile in fitness.profiles if profile.role}
    sources = evidence.Sources(
        [message for name in gallery.names for message in unmasked[name]],
        np.array([words[name] for name in gallery.names]),
    )
    rankings = np.array([np.argsort(-finding.scores, kind="stable")[:EXPLAINED_CANDIDATES] for finding in findings])
    depth = int(np.clip(EXPLANATIONS // len(findings), 1, depth))
    found = evidence.gather(method, gallery, rankings, depth, sources, progress)
    return tuple(replace(finding, evidence=each) for finding, each in zip(findings, found, strict=True))
