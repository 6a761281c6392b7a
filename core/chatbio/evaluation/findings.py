"""From a text's measurements to its finding: the rule's decision, the ratios that it allows, and what it points to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from chatbio.arrays import Floats, LogRatios, Scores
from chatbio.decision import Conditions, Criterion, Decision, Outcome, Policy, Ratios
from chatbio.evaluation.examination import Examination, Validated
from chatbio.evaluation.measuring import Measurements
from chatbio.evaluation.norms import Norms
from chatbio.evaluation.rule import decide
from chatbio.evaluation.validation import resamples
from chatbio.fitness import TextStanding
from chatbio.results import Finding, InconclusiveReason, WriterChange
from chatbio.text.arrays import slices

RATIOS_AT_A_TIME = 1 << 18  # scores turned into ratios at a time

# A finding's reason is the kind of the first test that it failed.
_REASONS = {
    Criterion.NOT_COPIED: InconclusiveReason.DUPLICATE,
    Criterion.WRITERS: InconclusiveReason.TOO_FEW_WRITERS,
    Criterion.DOCUMENTS: InconclusiveReason.ONE_DOCUMENT,
    Criterion.VALIDATED: InconclusiveReason.NOT_VALIDATED,
    Criterion.ONE_HAND: InconclusiveReason.TWO_HANDS,
    Criterion.NO_SECOND_ACCOUNT: InconclusiveReason.SECOND_ACCOUNT,
    Criterion.WORDING: InconclusiveReason.KEYBOARD,
    Criterion.THROUGHOUT: InconclusiveReason.FEW_LINES,
    **dict.fromkeys([Criterion.TRIALS, Criterion.ENOUGH_KNOWN], InconclusiveReason.TOO_LITTLE_KNOWN_TEXT),
    **dict.fromkeys(
        [Criterion.GENRE, Criterion.SCRIPT, Criterion.NOT_FOREIGN, Criterion.USUAL, Criterion.AT_HOME],
        InconclusiveReason.UNLIKE,
    ),
    **dict.fromkeys(
        [Criterion.WITHOUT_HABIT, Criterion.RATIO_WITHOUT_HABIT, Criterion.AGAINST_WITHOUT_HABIT, Criterion.TOGETHER],
        InconclusiveReason.ONE_HABIT,
    ),
}
# One message is too short to show these faults, so its whole text answers for it.
_SHOWN_TOGETHER = Criterion.WITHOUT_HABIT, Criterion.RATIO_WITHOUT_HABIT, Criterion.WORDING, Criterion.AS_OWN


@dataclass(frozen=True)
class QuestionedPassage:
    """A questioned text, or one message of it."""

    name: str
    text: str
    origin: int  # of its first character in the corpus
    standing: TextStanding
    one_of: int = 1  # see `Conditions`


def judge(
    asked: Sequence[QuestionedPassage],
    scores: Floats,
    measured: Measurements,
    validated: Mapping[int, Validated],
    examination: Examination,
    policy: Policy,
    seed: int,
) -> list[Finding]:
    """`scores` are the method's own, against every writer."""
    gallery, findings = examination.gallery, {}
    usual = np.median(gallery.sizes[: examination.rivals])
    amounts = gallery.sizes[: gallery.candidates] / usual
    candidates = np.array(gallery.names[: gallery.candidates])
    amounts[np.isin(candidates, examination.split.one_document)] = 0
    known = {lacking: amounts * ~np.isin(candidates, lacking) for lacking in {one.standing.lacking for one in asked}}

    # Longest first, so that a text is decided before its messages.
    wholes: dict[str, Finding] = {}
    for band, standard in sorted(validated.items(), reverse=True):
        rows, norms = np.flatnonzero(examination.bands == band), standard.norms
        for part in slices(len(rows), 1 + RATIOS_AT_A_TIME // len(gallery.writers)):
            own, block = measured.take(rows[part]), rows[part].tolist()
            shares = np.array([known[asked[row].standing.lacking] for row in block])
            signals = norms.signals(own, shares.min(axis=1)) if norms else [None] * len(block)
            ratios = _ratios(norms, own.scores, seed) if norms else None
            for at, row in enumerate(block):
                name, of_candidates = asked[row].name, Scores(scores[row, : gallery.candidates])
                conditions = _conditions(standard.conditions, asked[row], _failed(wholes.get(name), of_candidates))
                decision = decide(conditions, signals[at], policy)
                finding = unrated(name, decision, of_candidates, band)
                if norms and (decision.ratios is not Ratios.WITHHELD or finding.failed(Criterion.ONE_HAND)):
                    finding = _pointing(finding, asked[row], own.take(slice(at, at + 1)), norms, gallery.names, policy)
                if norms and ratios is not None and decision.ratios is not Ratios.WITHHELD:
                    finding = _rated(finding, ratios[:, at], norms.limit, shares[at], candidates, policy)
                findings[row] = finding
                wholes.setdefault(name, finding)
    return [findings[row] for row in range(len(asked))]


def unrated(name: str, decision: Decision, scores: Scores, length: int) -> Finding:
    failed = [test.criterion for test in decision.failed]
    reasons = [_REASONS.get(criterion, InconclusiveReason.WEAK) for criterion in failed]
    reason = reasons[0] if decision.outcome is Outcome.INCONCLUSIVE else None
    return Finding(
        name,
        decision.outcome,
        reason,
        scores,
        None,
        None,
        length,
        InconclusiveReason.UNLIKE in reasons,
        decision=decision,
    )


def _failed(whole: Finding | None, scores: Scores) -> int:
    """Of a message's whole text. The tests of a text by two hands say nothing about either hand."""
    if whole is None or whole.failed(Criterion.ONE_HAND) or whole.first != scores.argmax():
        return 0
    return sum(map(whole.failed, _SHOWN_TOGETHER))


def _conditions(shared: Conditions, asked: QuestionedPassage, failed_together: int) -> Conditions:
    standing = asked.standing
    return replace(
        shared,
        with_genre=standing.with_genre,
        with_script=standing.with_script,
        copied=standing.copied,
        retyped=standing.retyped,
        one_of=asked.one_of,
        failed_together=failed_together,
    )


def _ratios(norms: Norms, scores: Scores, seed: int) -> Floats:
    """Shape (3, texts, candidates): each ratio and the ends of its 90% interval, before any limit."""
    texts, writers = np.arange(len(scores))[:, None], np.arange(norms.candidates)
    ratios = norms.calibration.ratios(scores, texts, writers)
    reach = norms.calibration.reach(scores, texts, writers, resamples(norms.trials, seed))
    return np.stack([ratios, ratios - reach, ratios + reach]).astype(np.float32)


def _pointing(
    finding: Finding,
    asked: QuestionedPassage,
    measured: Measurements,
    norms: Norms,
    names: tuple[str, ...],
    policy: Policy,
) -> Finding:
    """With the writers and places that its tests point to."""
    first = int(measured.scores.argmax())
    if first >= norms.candidates:
        twin = int(norms.likeness[first].argmax())
        alike = names[twin] if norms.likeness[first, twin] > policy.second_account else None
        finding = replace(finding, closer_reference=True, closest_reference=names[first], second_account_of=alike)
    start, end, outline = measured.habit[0].tolist()
    if end > start:
        typed = f"\n{asked.text}\n"[start + 1 - asked.origin : end + 1 - asked.origin]
        finding = replace(finding, habit=typed, habit_is_outline=bool(outline))
    if finding.failed(Criterion.ONE_HAND):
        place, *writers = measured.turn[0].tolist()
        offset = place + 1 - asked.origin
        before, after = (names[writer] if writer < norms.candidates else None for writer in writers)
        finding = replace(finding, turn=WriterChange(offset, asked.text.count("\n", 0, offset), before, after))
    return finding


def _rated(
    finding: Finding, ratios: Floats, limit: float, known: Floats, candidates: np.ndarray, policy: Policy
) -> Finding:
    """With its ratios. Those against a candidate who would not have been recognised are held, whatever the outcome."""
    assert finding.decision is not None
    held = min(float(np.log10(policy.held_ratio)), limit)
    limit = held if finding.decision.ratios is Ratios.HELD else limit
    thin = known < policy.least_known
    lowest = np.where(thin, -held, -limit)
    lowest[candidates == finding.second_account_of] = 0
    return replace(
        finding,
        ratios=LogRatios(np.clip(ratios, lowest, limit).astype(np.float32)),
        bounds=(-limit, limit),
        little_known=tuple(candidates[thin].tolist()) if finding.failed(Criterion.ENOUGH_KNOWN) else (),
    )
