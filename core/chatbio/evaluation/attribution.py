"""Who wrote each questioned text: every method validated on the known texts, and then asked."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from chatbio.arrays import Scores
from chatbio.decision import Policy
from chatbio.evaluation import evidence
from chatbio.evaluation.examination import Examination, bare_conditions
from chatbio.evaluation.findings import QuestionedPassage, judge, unrated
from chatbio.evaluation.measuring import LOOK_KINDS
from chatbio.evaluation.rule import decide
from chatbio.evaluation.sensitivity import keyboard_checked, topic_checked
from chatbio.evaluation.splits import split
from chatbio.fitness import Fitness
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.methods.weights import number_ahead
from chatbio.model import Request
from chatbio.progress import Progress
from chatbio.results import Finding, MethodResult, Split
from chatbio.text.corpus import Texts

EXPLAINED_CANDIDATES = 10
EXPLAINED_IN_COMPARISON = 2
# For each method. With many questioned texts, fewer candidates of each are explained, and later texts than
# this are explained only where the main method names a candidate.
EXPLANATIONS = 600
SINGLE_MESSAGES = 200  # of a run, that also get a finding of their own


def apply_methods(
    methods: Sequence[Method], gallery: Gallery, fitness: Fitness, request: Request, policy: Policy, progress: Progress
) -> tuple[Split, tuple[MethodResult, ...]]:
    """How the known texts were held out, and each method's findings. The first method is the main one."""
    if len(gallery.writers) == 1:
        return _alone(methods[0], gallery, fitness, policy)
    asked, texts = _asked(gallery, fitness, by_message=request.explained)
    step = progress.part(0, 0.05, "Holding out known texts")
    number_ahead(gallery.corpus, [*LOOK_KINDS, *methods[0].ngram_kinds])
    examination = Examination.of(gallery, texts, bool(request.closed_set), policy, request.seed, step)
    results, sources = [], None
    for number, (method, step) in enumerate(progress.part(0.05, 0.9 if request.explained else 1).each(methods)):
        method = replace(method.adapted(gallery))  # a copy, so that what it learns is freed before the next begins
        end = 0.85 if request.explained else 1
        scoring = step.part(0, end, f"Validating and scoring with {method.name}")
        scores, measured, trials = examination.measure(method, scoring)
        validated = examination.validate(trials, policy, request.seed)
        findings, by_message = _by_text(judge(asked, scores, measured, validated, examination, policy, request.seed))
        validations = tuple(each.validation for _, each in sorted(validated.items()) if each.validation)
        del scores, measured, trials, validated
        if request.explained:
            step = step.part(end, 1, f"Gathering the evidence of {method.name}")
            findings = findings if number else keyboard_checked(findings, method, gallery)
            sources = sources or evidence.QuotableTexts.of(fitness, gallery, step.part(0, 0.3))
            findings = _with_evidence(findings, method, gallery, sources, not number, step.part(0.3, 1))
        results.append(MethodResult(method.name, method.chosen(), findings, validations, by_message))
    del method, sources
    if request.explained:
        step = progress.part(0.9, 1, "Repeating without topic words")
        results[0] = replace(results[0], findings=topic_checked(results[0].findings, methods[0], gallery, step))
    return examination.split, tuple(results)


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
            parts += [replace(together, text=m.text, origin=at) for m, at in zip(text.messages, origins, strict=False)]
    starts = np.array([one.origin - 1 for one in (*asked, *parts)])
    return [*asked, *parts], Texts.of(gallery.corpus, starts, starts + [len(one.text) + 2 for one in (*asked, *parts)])


def _by_text(findings: Sequence[Finding]) -> tuple[tuple[Finding, ...], tuple[tuple[Finding, ...], ...]]:
    """Each text's finding, and those of its messages."""
    by_name: dict[str, list[Finding]] = {}
    for finding in findings:
        by_name.setdefault(finding.text, []).append(finding)
    return tuple(own[0] for own in by_name.values()), tuple(tuple(own[1:]) for own in by_name.values())


def _with_evidence(
    findings: tuple[Finding, ...],
    method: Method,
    gallery: Gallery,
    sources: evidence.QuotableTexts,
    main: bool,
    progress: Progress,
) -> tuple[Finding, ...]:
    rows = [row for row, finding in enumerate(findings) if row < EXPLANATIONS or (main and finding.names_one)]
    rankings = {row: findings[row].order(EXPLAINED_CANDIDATES) for row in rows}
    depth = int(np.clip(EXPLANATIONS // len(rows), 1, EXPLAINED_CANDIDATES if main else EXPLAINED_IN_COMPARISON))
    found = evidence.gather(method, gallery, rankings, depth, sources, progress)
    return tuple(replace(finding, evidence=found.get(row, ())) for row, finding in enumerate(findings))
