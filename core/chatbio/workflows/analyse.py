"""Putting a question to the material."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from chatbio.decision import POLICY, Policy
from chatbio.errors import SettingError
from chatbio.evaluation.attribution import apply_methods
from chatbio.evaluation.linking import link
from chatbio.evaluation.one_hand import compare_questioned
from chatbio.evaluation.rolling import roll
from chatbio.fitness import Fitness, assess
from chatbio.fitness.capacity import require_memory
from chatbio.fitness.inputs import checked_material, checked_request
from chatbio.fitness.record import record
from chatbio.methods import create_method
from chatbio.methods.gallery import Gallery
from chatbio.methods.map import draw_map
from chatbio.model import Material, MethodChoice, Question, Request, Role, question_for
from chatbio.progress import SILENT, Progress
from chatbio.results import AttributionRun, LinkingRun, OneHandRun, RollingRun, Run, VerificationRun
from chatbio.text.corpus import AnnotationCache
from chatbio.text.normalise import normalised

DEFAULT_REQUEST = Request()


def analyse(
    material: Material,
    request: Request = DEFAULT_REQUEST,
    progress: Progress = SILENT,
    annotations: AnnotationCache | None = None,
    assessing: Callable[[Question, Progress, tuple[str, ...]], Fitness] | None = None,
) -> Run:
    """Check the material and answer the question, in that question's kind of run.

    `assessing` stands in for `assess` of this material, where its answer may be known already.
    """
    material, request = checked_material(material), checked_request(request)
    request = replace(request, question=question_for(material, request.question))
    methods = [create_method(choice, request.seed) for choice in request.methods]
    policy = policy_for(request, material)
    require_memory(material, request.question)
    assessing = assessing or partial(assess, material)
    fitness = assessing(request.question, progress.part(0, 0.08), request.restored)
    _require_validation(request, fitness)
    cleaning = None
    if request.explained:
        cleaning = record(material, fitness.unmasked, fitness.material, progress.part(0.08, 0.08))
    if request.normalise:
        respelt = normalised(fitness.material, request.words, progress.part(0.08, 0.08, "Normalising"))
        fitness = replace(fitness, material=respelt)
    counting = progress.part(0.08, 0.1, "Counting")
    gallery = Gallery.of(fitness.material, counting, annotations, fitness.bridge, fitness.stand_ins)
    common: dict[str, Any] = {
        "request": request,
        "candidates": gallery.names[: gallery.candidates],
        "reference": gallery.names[gallery.candidates :],
        "profiles": fitness.profiles,
        "checks": fitness.checks,
        "draws": material.draws,
        "cleaning": cleaning,
        "set_aside": fitness.set_aside,
    }
    run: Run
    answering = progress.part(0.1, 0.98)
    if request.question is Question.LINKING:
        linking = link(fitness, request.seed, answering)
        run = LinkingRun(**common, questioned=material.questioned, linking=linking)
    elif request.question is Question.ONE_HAND:
        pairs, groups, validations = compare_questioned(gallery, fitness, policy, request.seed, answering)
        run = OneHandRun(
            **common, questioned=material.questioned, pairs=pairs, groups=groups, validations=validations, policy=policy
        )
    elif request.question is Question.ROLLING:
        method = replace(methods[0].adapted(gallery)).fit(gallery, answering.part(0, 0.2, "Learning the known texts"))
        timelines = roll(method, gallery, material.questioned, answering.part(0.2, 1, "Moving along the texts"))
        chosen = MethodChoice(method.name, method.chosen())
        run = RollingRun(**common, questioned=material.questioned, method=chosen, timelines=timelines)
    else:
        split, results = apply_methods(methods, gallery, fitness, request, policy, answering)
        kind = VerificationRun if request.question is Question.VERIFICATION else AttributionRun
        run = kind(**common, questioned=material.questioned, split=split, results=results, policy=policy)
    if request.explained and len(gallery.writers) > 1:
        names = [text.name for text in run.questioned]
        run = replace(run, map=draw_map(gallery, names, progress.part(0.98, 1, "Drawing the map")))
    progress.report(1)
    return run


def _require_validation(request: Request, fitness: Fitness) -> None:
    if fitness.bridge and (request.closed_set or request.normalise):
        raise SettingError(
            "The questioned texts are of another genre than the candidates', and a closed set or respelling cannot be "
            "validated across genres. Analyse without those."
        )
    if fitness.stand_ins and request.normalise:
        raise SettingError(
            "The reference writers are of another community than the candidate, and respelling cannot be validated "
            "across communities. Analyse without it."
        )


def policy_for(request: Request, material: Material) -> Policy:
    """The first step of a laboratory's scale is no support, so a naming needs the second at least."""
    if request.closed_set and sum(writer.role is Role.CANDIDATE for writer in material.writers) < 2:
        raise SettingError("A closed set needs two candidates or more. Add the others, or leave the set open.")
    supporting = [ratio for ratio, _ in request.scale.steps[1:2]]
    return replace(POLICY, least_ratio=max([POLICY.least_ratio, *supporting]))
