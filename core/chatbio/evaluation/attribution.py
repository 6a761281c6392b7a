"""Who wrote each questioned text: every method validated on the known texts, and then asked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from chatbio.arrays import Scores
from chatbio.decision import Policy
from chatbio.evaluation.examination import Examination, bare_conditions
from chatbio.evaluation.findings import QuestionedPassage, judge, unrated
from chatbio.evaluation.measuring import LOOK_KINDS
from chatbio.evaluation.rule import decide
from chatbio.evaluation.splits import split
from chatbio.fitness import Fitness
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.methods.weights import number_ahead
from chatbio.model import Request
from chatbio.progress import Progress
from chatbio.results import Finding, MethodResult, Split
from chatbio.text.corpus import Texts
from chatbio.threads import Background

SINGLE_MESSAGES = 200  # of a run, that also get a finding of their own


def apply_methods(
    methods: Sequence[Method], gallery: Gallery, fitness: Fitness, request: Request, policy: Policy, progress: Progress
) -> tuple[Split, tuple[MethodResult, ...]]:
    """How the known texts were held out, and each method's findings. The first method is the main one."""
    if len(gallery.writers) == 1:
        return _alone(methods[0], gallery, fitness, policy)
    methods = [method.adapted(gallery) for method in methods]
    number_ahead(gallery.corpus, [*LOOK_KINDS, *methods[0].ngram_kinds])
    holding_out, applying = (0, 0.05, "Holding out known texts"), (0.05, 1)
    if not request.explained:
        held, apply = _examined(gallery, fitness, request, policy, progress.part(*holding_out))
        return held, tuple(apply(*job)[1] for job in progress.part(*applying).each(methods))
    from chatbio.evaluation.explaining import Explainer  # loads the habits, which a bare ranking need not wait for

    with Background(progress) as background:
        explainer = Explainer(methods, gallery, fitness, background)
        held, apply = _examined(gallery, fitness, request, policy, progress.part(*holding_out))
        return held, explainer.results(apply, progress.part(*applying))


def _examined(
    gallery: Gallery, fitness: Fitness, request: Request, policy: Policy, progress: Progress
) -> tuple[Split, Callable[[Method, Progress], tuple[Method, MethodResult]]]:
    """How the known texts are held out, and a function that validates, fits and asks a method."""
    asked, texts = _asked(gallery, fitness, by_message=request.explained)
    conditions = replace(bare_conditions(gallery, bool(request.closed_set)), doubt=fitness.doubt)
    examination = Examination.of(gallery, texts, conditions, policy, request.seed, progress)

    def apply(method: Method, step: Progress) -> tuple[Method, MethodResult]:
        method = replace(method)  # a copy, so that what it learns can be freed
        scoring = step.part(0, 1, f"Validating and scoring with {method.name}")
        scores, measured, trials = examination.measure(method, scoring)
        validated = examination.validate(trials, policy, request.seed)
        findings, by_message = _by_text(judge(asked, scores, measured, validated, examination, policy, request.seed))
        validations = tuple(each.validation for _, each in sorted(validated.items()) if each.validation)
        return method, MethodResult(method.name, method.chosen(), findings, validations, by_message)

    return examination.split, apply


def _alone(method: Method, gallery: Gallery, fitness: Fitness, policy: Policy) -> tuple[Split, tuple[MethodResult]]:
    """One writer and nobody to compare with: no method has anything to score."""
    decision = decide(bare_conditions(gallery, closed_set=False), None, policy)
    findings = tuple(unrated(text.name, decision, Scores(np.zeros(1)), 0) for text in fitness.material.questioned)
    return replace(split(gallery).split, folds=0), (
        MethodResult(method.name, method.chosen(), findings, (), ((),) * len(findings)),
    )


def _asked(gallery: Gallery, fitness: Fitness, by_message: bool) -> tuple[list[QuestionedPassage], Texts]:
    """The questioned texts and then, for those of a few messages, each message alone."""
    whole, parts = gallery.corpus.questioned, list[QuestionedPassage]()
    asked = [
        QuestionedPassage(text.name, text.text, start + 1, fitness.standings[text.name])
        for text, start in zip(fitness.unmasked.questioned, whole.starts.tolist(), strict=True)
    ]
    for text, together in zip(fitness.unmasked.questioned, asked, strict=True):
        if by_message and 1 < len(text.messages) <= SINGLE_MESSAGES - len(parts):
            origins = accumulate((len(message.text) + 1 for message in text.messages), initial=together.origin)
            alone = replace(together, one_of=len(text.messages))
            parts += [replace(alone, text=m.text, origin=at) for m, at in zip(text.messages, origins, strict=False)]
    starts = np.array([one.origin - 1 for one in (*asked, *parts)])
    return [*asked, *parts], Texts.of(gallery.corpus, starts, starts + [len(one.text) + 2 for one in (*asked, *parts)])


def _by_text(findings: Sequence[Finding]) -> tuple[tuple[Finding, ...], tuple[tuple[Finding, ...], ...]]:
    """Each text's finding, and those of its messages."""
    by_name: dict[str, list[Finding]] = {}
    for finding in findings:
        by_name.setdefault(finding.text, []).append(finding)
    return tuple(own[0] for own in by_name.values()), tuple(tuple(own[1:]) for own in by_name.values())
