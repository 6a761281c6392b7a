"""The evidence behind each method's findings, gathered on one core while the next method is fitted."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from chatbio.evaluation.evidence import QuotableTexts, gather
from chatbio.evaluation.sensitivity import keyboard_checked, topic_checked
from chatbio.fitness import Fitness
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress
from chatbio.results import MethodResult
from chatbio.threads import in_background

Applying = Callable[[Method, Progress], tuple[Method, MethodResult]]  # gives the fitted method, and its findings

EXPLAINED_CANDIDATES = 10
EXPLAINED_IN_COMPARISON = 2
# For each method. With many questioned texts, fewer candidates of each are explained, and later texts than
# this are explained only where the main method names a candidate.
EXPLANATIONS = 600


def explained(
    methods: Sequence[Method], apply: Applying, gallery: Gallery, fitness: Fitness, progress: Progress
) -> tuple[MethodResult, ...]:
    """Each method's result with its evidence. The first is the main method, whose findings are checked too."""
    main, *others = _with_evidence(methods, apply, _Explainer(gallery, fitness), progress.part(0, 0.9))
    step = progress.part(0.9, 1, "Repeating without topic words")
    return replace(main, findings=topic_checked(main.findings, methods[0], gallery, step)), *others


class _Explainer:
    """For one method after another, the main one first."""

    def __init__(self, gallery: Gallery, fitness: Fitness) -> None:
        self._gallery, self._fitness = gallery, fitness
        self._sources: QuotableTexts | None = None

    def __call__(self, fitted: Method, result: MethodResult, progress: Progress) -> MethodResult:
        main = self._sources is None
        findings = keyboard_checked(result.findings, fitted, self._gallery) if main else result.findings
        self._sources = self._sources or QuotableTexts.of(self._fitness, self._gallery, progress.part(0, 0.3))
        rows = [row for row, finding in enumerate(findings) if row < EXPLANATIONS or (main and finding.names_one)]
        rankings = {row: findings[row].order(EXPLAINED_CANDIDATES) for row in rows}
        depth = int(np.clip(EXPLANATIONS // len(rows), 1, EXPLAINED_CANDIDATES if main else EXPLAINED_IN_COMPARISON))
        found = gather(fitted, self._gallery, rankings, depth, self._sources, progress.part(0.3, 1))
        return replace(
            result, findings=tuple(replace(f, evidence=found.get(row, ())) for row, f in enumerate(findings))
        )


def _with_evidence(
    methods: Sequence[Method], apply: Applying, explain: _Explainer, progress: Progress
) -> list[MethodResult]:
    *earlier, last = methods
    share, unseen = len(earlier) / len(methods), Progress(cancelled=progress.cancelled)
    fitting = progress.part(0, 0.85)
    with in_background() as background:
        pending = [background.submit(explain, *apply(*job), unseen) for job in fitting.part(0, share).each(earlier)]
        fitted, result = apply(last, fitting.part(share, 1))
        step = progress.part(0.85, 1, "Gathering the evidence")
        results = [each.result() for each in pending]
    return [*results, explain(fitted, result, step)]
