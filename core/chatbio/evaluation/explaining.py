"""The evidence behind each method's findings, gathered on one core while the next method is fitted."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from chatbio.evaluation.evidence import QuotableTexts, gather
from chatbio.evaluation.sensitivity import firsts_without_topic, keyboard_checked
from chatbio.fitness import Fitness
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress
from chatbio.results import MethodResult
from chatbio.threads import Background

Applying = Callable[[Method, Progress], tuple[Method, MethodResult]]  # gives the fitted method, and its findings

EXPLAINED_CANDIDATES = 10
EXPLAINED_IN_COMPARISON = 2
# For each method. With many questioned texts, fewer candidates of each are explained, and later texts than
# this are explained only where the main method names a candidate.
EXPLANATIONS = 600


class Explainer:
    """It begins with the check without topic words, on the core that the validation leaves idle."""

    def __init__(self, methods: Sequence[Method], gallery: Gallery, fitness: Fitness, background: Background) -> None:
        self._methods, self._gallery, self._fitness, self._background = methods, gallery, fitness, background
        self._firsts = background.start(firsts_without_topic, methods[0], gallery)
        self._sources: QuotableTexts | None = None
        if len(methods) == 1:  # otherwise they wait for the other methods, whose fits leave more time
            background.start(self._read_sources)

    def results(self, apply: Applying, progress: Progress) -> tuple[MethodResult, ...]:
        """Each method's result with its evidence. The first is the main method, whose findings are checked too."""
        pending = [
            self._background.start(self._with_evidence, *apply(method, step), number == 0)
            for number, (method, step) in enumerate(progress.part(0, 0.9).each(self._methods))
        ]
        main, *others = (each.result() for each, _ in progress.part(0.9, 1, "Gathering the evidence").each(pending))
        checked = zip(main.findings, self._firsts.result(), strict=True)
        return replace(main, findings=tuple(replace(f, first_without_topic=first) for f, first in checked)), *others

    def _read_sources(self, progress: Progress) -> QuotableTexts:
        self._sources = self._sources or QuotableTexts.of(self._fitness, self._gallery, progress)
        return self._sources

    def _with_evidence(self, fitted: Method, result: MethodResult, main: bool, progress: Progress) -> MethodResult:
        findings = keyboard_checked(result.findings, fitted, self._gallery) if main else result.findings
        rows = [row for row, finding in enumerate(findings) if row < EXPLANATIONS or (main and finding.names_one)]
        rankings = {row: findings[row].order(EXPLAINED_CANDIDATES) for row in rows}
        depth = int(np.clip(EXPLANATIONS // len(rows), 1, EXPLAINED_CANDIDATES if main else EXPLAINED_IN_COMPARISON))
        found = gather(fitted, self._gallery, rankings, depth, self._read_sources(progress), progress)
        return replace(
            result, findings=tuple(replace(f, evidence=found.get(row, ())) for row, f in enumerate(findings))
        )
