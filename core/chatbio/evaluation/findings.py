"""One method's way from the gallery to its findings: validate on the folds, fit on everything, judge each text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from chatbio.evaluation.outcomes import DECISIVE
from chatbio.evaluation.splits import Folds
from chatbio.evaluation.trials import OPEN_SET_WRITERS, Fold
from chatbio.evaluation.validation import Standard, Trials, calibrate, validate_ranking
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress
from chatbio.results import Finding, Floats, Integers, Outcome, Reason, SplitBy, Validation
from chatbio.text.arrays import blocks
from chatbio.threads import in_threads

CELLS = 1 << 18  # scores turned into ratios at a time


@dataclass(frozen=True, eq=False)
class Examination:
    """What all the methods of a run share."""

    gallery: Gallery
    names: Sequence[str]  # of the questioned texts
    bands: Integers  # of the questioned texts
    folds: Folds
    held_out: Sequence[Fold]
    barred: Sequence[Reason | None]  # why a text gets no ratio from any method


def run_trials(method: Method, examination: Examination, progress: Progress) -> dict[int, Trials]:
    """The method's scores for the held-out texts, by length band."""
    gallery, held_out = examination.gallery, examination.held_out

    def score(job: tuple[Fold, Progress]) -> Floats:
        fold, step = job
        scores = np.full((len(fold.trials.texts), len(gallery.writers)), -np.inf, np.float32)
        fitted = replace(method).fit(fold.gallery, step.part(0, 0.6))
        scores[:, fold.writers] = fitted.score(fold.trials.texts, step.part(0.6, 1))
        return scores

    if not held_out:
        return {}
    steps = [progress.part(i / len(held_out), (i + 1) / len(held_out)) for i in range(len(held_out))]
    scores = np.vstack(in_threads(score, zip(held_out, steps, strict=True)))
    authors, units, bands = np.hstack([(f.trials.authors, f.trials.units, f.trials.bands) for f in held_out])
    trials = Trials(scores, authors, units, gallery.candidates)
    return {band: trials.take(bands == band) for band in np.unique(bands).tolist()}


def validate(
    trials: Trials, band: int, examination: Examination, seed: int
) -> tuple[Validation | None, Standard | Reason]:
    """The figures for one band, and the standard for its texts or the reason why there is none."""
    gallery, split = examination.gallery, examination.folds.split
    validation = validate_ranking(trials, band, gallery.names)
    if split.by is SplitBy.BLOCK:
        return validation, Reason.ONE_DOCUMENT
    # Parts of one document resemble each other more than any new text will.
    optimistic = np.isin(gallery.names, split.one_document)[trials.authors] & trials.inside
    calibrated = calibrate(trials.take(~optimistic), seed)
    if calibrated is None or validation is None:
        return validation, Reason.TOO_LITTLE_KNOWN_TEXT
    standard, ratios = calibrated
    return replace(validation, ratios=ratios), standard if ratios.cllr < 1 else Reason.NOT_VALIDATED


def judge(scores: Floats, standards: dict[int, Standard | Reason], examination: Examination) -> list[Finding]:
    """A finding for each questioned text, from its scores against every writer."""
    gallery = examination.gallery
    candidates, open_set = gallery.candidates, len(gallery.writers) >= OPEN_SET_WRITERS
    findings = [
        Finding(
            name,
            Outcome.INCONCLUSIVE,
            reason,
            row[:candidates],
            None,
            None,
            int(band),
            reason is Reason.UNLIKE,
            bool(row.argmax() >= candidates),
        )
        for name, reason, row, band in zip(
            examination.names, examination.barred, scores, examination.bands, strict=True
        )
    ]
    free = np.array([reason is None for reason in examination.barred])
    for band in np.unique(examination.bands).tolist():
        rows = np.flatnonzero(free & (examination.bands == band))
        standard = standards.get(band, Reason.TOO_LITTLE_KNOWN_TEXT)
        if candidates == 1 and not open_set:
            standard = Reason.TOO_FEW_WRITERS
        if isinstance(standard, Reason):
            for row in rows.tolist():
                findings[row] = replace(findings[row], reason=standard)
            continue
        for part in blocks(np.full(len(rows), scores.shape[1]), CELLS):
            ratios = standard.calibration.unbounded(scores[rows[part]])[..., :candidates]
            for at, row in enumerate(rows[part].tolist()):
                findings[row] = _decided(findings[row], ratios[:, at], standard, open_set)
    return findings


def _decided(finding: Finding, unbounded: Floats, standard: Standard, open_set: bool) -> Finding:
    bounds = standard.calibration.bounds
    ratios = np.clip(unbounded, *bounds)
    outcome = Outcome.INCONCLUSIVE
    if unbounded[0].max() > standard.threshold and bounds[1] >= DECISIVE and not finding.closer_reference:
        outcome = Outcome.CANDIDATE if open_set else Outcome.CONDITIONAL
    elif open_set and ratios[0].max() <= -DECISIVE:
        outcome = Outcome.NONE
    reason = Reason.WEAK if outcome is Outcome.INCONCLUSIVE else None
    return replace(finding, outcome=outcome, reason=reason, ratios=ratios, bounds=bounds)
