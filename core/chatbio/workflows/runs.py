"""Running an analysis on a case, and repeating a stored one."""

import platform
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from chatbio import __version__
from chatbio.arrays import Floats
from chatbio.memory import release_freed_memory
from chatbio.model import Request
from chatbio.pairs import PairFinding
from chatbio.presentation.comparison import ComparedLine, ComparedRun, compared
from chatbio.presentation.policy import policy_change
from chatbio.progress import SILENT, Progress
from chatbio.results import AttributionRun, Finding, LinkingRun, OneHandRun, RollingRun, Run
from chatbio.store import Case

_LIBRARIES = ("numpy", "scipy", "scikit-learn")
# Single-precision sums differ in their last digits between machines.
_SCORE_TOLERANCE = 1e-3  # of the largest score
_RATIO_TOLERANCE = 0.01  # in log10, about 2%


@dataclass(frozen=True)
class Repeat:
    differences: tuple[str, ...]
    software: tuple[str, ...]  # the versions that are not those of the stored run
    policy: str = ""  # says that the policy has changed since the stored run, if it has

    @property
    def same(self) -> bool:
        return not self.differences

    def sentence(self, run: int) -> str:
        verdict = "the same" if self.same else "different"
        return f"Run {run} was repeated from its stored material, settings and seed: the result is {verdict}."

    @property
    def remarks(self) -> list[str]:
        software = f"The run was made with other software: {'; '.join(self.software)}." if self.software else ""
        return list(filter(None, (self.policy, software)))


def run(case: Case, request: Request | None = None, progress: Progress = SILENT) -> int:
    """Analyse the case as it stands, and store the run with its material. Returns the run's number.

    Without a request, the case's own settings are used: the locked ones, if it has any.
    """
    from chatbio.workflows.analyse import analyse  # loads SciPy, which opening a case must not pay for
    from chatbio.workflows.assessing import assessed

    snapshot = case.snapshot(progress.part(0, 0.05, "Collecting the texts"))
    request = replace(request or case.settings.request(), scale=case.settings.scale())
    with ThreadPoolExecutor(1) as beside:  # the analysis begins on one core
        verdict = beside.submit(case.check, Progress(cancelled=progress.cancelled)) if case.path else None
        analysing = progress.part(0.05, 0.95)
        result = analyse(snapshot.material, request, analysing, case.annotations, partial(assessed, snapshot))
        release_freed_memory()
    if verdict and not verdict.result().intact:
        result = replace(result, case_failed=True)
    return case.runs.add(result, snapshot, software(), progress.part(0.95, 1, "Saving the run"))


def rerun(case: Case, number: int, progress: Progress = SILENT) -> Repeat:
    """Repeat a run from its stored material, settings and seed. The case is not changed, and may be read-only."""
    from chatbio.workflows.analyse import analyse

    stored = case.runs.get(number)
    material = case.runs.material(number, progress.part(0, 0.05, "Collecting the texts"))
    again = analyse(material, stored.request, progress.part(0.05, 1))
    then = case.runs.info(number).software
    changed = [f"{name} {then.get(name)}, now {now}" for name, now in software().items() if then.get(name) != now]
    return Repeat(tuple(_differences(stored, again)), tuple(changed), policy_change(stored))


def compare(case: Case, first: int, second: int, progress: Progress = SILENT) -> list[ComparedLine]:
    """Everything in which two runs could differ, and whether they do."""
    sides = (
        ComparedRun(case.runs.get(number), case.runs.material(number, part), case.runs.info(number).software)
        for number, part in progress.each((first, second))
    )
    return compared(*sides)


def software() -> dict[str, str]:
    from importlib.metadata import version  # slow to import

    return {"ChatBio": __version__, "Python": platform.python_version(), **{name: version(name) for name in _LIBRARIES}}


def _differences(stored: Run, again: Run) -> Iterator[str]:
    if (stored.candidates, stored.reference) != (again.candidates, again.reference):
        yield "The writers who were compared are not those of the stored run."
    match stored, again:
        case AttributionRun() as old, AttributionRun() as new if old.candidates == new.candidates:
            yield from _result_differences(old, new)
        case LinkingRun() as before, LinkingRun() as after if _links(before) != _links(after):
            yield "Other accounts are linked."
        case OneHandRun(pairs=were), OneHandRun(pairs=are):
            repeated = {(pair.first, pair.second): pair for pair in are}
            for was in were:
                if not _same_pair(was, repeated.get((was.first, was.second))):
                    yield f"{was.first} and {was.second}: the finding or its ratio differs."
        case RollingRun(timelines=then), RollingRun(timelines=now):
            for first, second in zip(then, now, strict=True):
                if first.changes != second.changes:
                    yield f"{first.text}: the changes of writer differ."


def _result_differences(stored: AttributionRun, again: AttributionRun) -> Iterator[str]:
    for old, new in zip(stored.results, again.results, strict=True):
        if [finding.text for finding in old.findings] != [finding.text for finding in new.findings]:
            yield "The questioned texts are not those of the stored run."
            return
        for before, after in zip(old.findings, new.findings, strict=True):
            if difference := _finding_difference(before, after, stored.candidates):
                yield f"{before.text}, by {old.method}: {difference}."
        accuracies = (np.array([v.accuracy.value for v in result.validations]) for result in (old, new))
        if not _close(next(accuracies), next(accuracies), _RATIO_TOLERANCE):
            yield f"The accuracy of {old.method} in validation differs."


def _links(run: LinkingRun) -> set[tuple[str, str]]:
    return {(link.first, link.second) for link in run.linking.links if link.linked}


def _same_pair(before: PairFinding, after: PairFinding | None) -> bool:
    if after is None or (before.outcome, before.obstacle) != (after.outcome, after.obstacle):
        return False
    return abs((before.log10_lr or 0) - (after.log10_lr or 0)) <= _RATIO_TOLERANCE


def _finding_difference(before: Finding, after: Finding, candidates: tuple[str, ...]) -> str | None:
    first_before, first_after = (finding.ranking(candidates, 1)[0].writer for finding in (before, after))
    if before.outcome != after.outcome:
        return f"the outcome was {before.outcome} and is now {after.outcome}"
    if first_before != first_after:
        return f"{first_before} ranked first, and now {first_after} does"
    if not _close(before.scores, after.scores, _SCORE_TOLERANCE * float(np.abs(before.scores).max())):
        return "the scores differ"
    return None if _close(before.ratios, after.ratios, _RATIO_TOLERANCE) else "the likelihood ratios differ"


def _close(first: Floats | None, second: Floats | None, tolerance: float) -> bool:
    if first is None or second is None:
        return first is second
    return first.shape == second.shape and np.allclose(first, second, rtol=0, atol=tolerance)
