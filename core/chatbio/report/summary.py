"""A run's results as JSON: what `--json` prints and the PDF attaches."""

from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache, partial
from typing import Any

import msgspec
import numpy as np

from chatbio.progress import SILENT, Progress
from chatbio.report import wording
from chatbio.results import Evidence, Finding, Floats, MethodResult, Run, Timeline, Validation

Json = dict[str, Any]

_DIGITS = 5
_MOST_ATTACHED_ROWS = 300_000


def attached_ranks(run: Run) -> int | None:
    """How far down each ranking the results attached to a PDF go; None for all the way."""
    ranks = max(10, _MOST_ATTACHED_ROWS // max(1, len(run.questioned) * len(run.results)))
    return ranks if run.results and ranks < len(run.candidates) else None


def attachment(run: Run, progress: Progress) -> bytes:
    return to_json(run, attached_ranks(run), progress)


class _Row(msgspec.Struct, gc=False):
    author: str
    score: float
    log10_lr: float | None = None
    interval: tuple[float, float] | None = None
    words: str | None = None


def summarise(run: Run, top: int | None = None) -> Json:
    summary: Json = msgspec.json.decode(to_json(run, top))
    return summary


def to_json(run: Run, top: int | None = None, progress: Progress = SILENT) -> bytes:
    """`top` limits each ranking, and the pairs of accounts that are listed though not linked."""
    summary: Json = {
        "question": run.request.question.value,
        "seed": run.request.seed,
        "normalised": run.request.normalise,
        "candidates": list(run.candidates),
        "reference_writers": len(run.reference),
        "scale": {"name": run.request.scale.name, "steps": [list(step) for step in run.request.scale.steps]},
        "results": [],
        "checks": [asdict(check) for check in run.checks],
    }
    if run.results:
        summary["ratio_against"] = wording.against(run)
        summary |= _method(run, run.results[0], top, progress)
        summary["other_methods"] = [_method(run, result, top, progress) for result in run.results[1:]]
    if run.split:
        summary["split"] = asdict(run.split)
    if run.linking:
        links = [link for rank, link in enumerate(run.linking.links) if link.linked or top is None or rank < top]
        summary["links"] = [asdict(link) for link in links]
        summary["linking"] = {
            "finding": wording.linking_sentence(run.linking),
            "threshold": run.linking.threshold,
            "found": run.linking.found and asdict(run.linking.found),
            "false_links": run.linking.false_links and asdict(run.linking.false_links),
        }
    if run.timelines:
        summary["timelines"] = [_timeline(run, timeline) for timeline in run.timelines]
    return msgspec.json.encode(summary)


def _method(run: Run, result: MethodResult, top: int | None, progress: Progress) -> Json:
    # In a large gallery most ratios stand at the lower bound.
    words = lru_cache(maxsize=4096)(partial(wording.ratio_words, scale=run.request.scale))
    findings = []
    for questioned, finding in zip(run.questioned, result.findings, strict=False):
        progress.check()
        evidence = [_evidence(evidence, questioned.text) for evidence in finding.evidence]
        whole = _finding(run, finding) | {"ranking": _ranking(run, finding, top, words), "evidence": evidence}
        findings.append(msgspec.Raw(msgspec.json.encode(whole)))  # at once, or millions of rows would pile up
    return {
        "method": result.method,
        "settings": result.settings,
        "results": findings,
        "validation": [_validation(validation) for validation in result.validations],
    }


def _finding(run: Run, finding: Finding) -> Json:
    return {
        "id": finding.text,
        "outcome": finding.outcome.value,
        "reason": finding.reason and finding.reason.value,
        "finding": wording.sentence(run, finding),
        "cautions": wording.cautions(run, finding),
        "bounds": finding.bounds and _rounded(np.array(finding.bounds)),
        "validation_length": finding.length,
        "unlike": finding.unlike,
        "closer_reference": finding.closer_reference,
        "first_without_topic": finding.first_without_topic,
        "first_without_keyboard": finding.first_without_keyboard,
    }


def _ranking(run: Run, finding: Finding, top: int | None, words: Callable[[float], str]) -> list[_Row]:
    # Arrays rather than `Finding.ranking`, which is too slow for millions of rows.
    contenders = np.arange(len(finding.scores))
    if top and top < len(contenders):
        contenders = np.flatnonzero(finding.scores >= np.partition(finding.scores, -top)[-top])
    order = contenders[np.argsort(-finding.scores[contenders], kind="stable")[:top]]
    writers, scores = map(run.candidates.__getitem__, order.tolist()), _rounded(finding.scores[order])
    if finding.ratios is None:
        return list(map(_Row, writers, scores))
    ratios, lows, highs = _rounded(finding.ratios[:, order])
    return list(map(_Row, writers, scores, ratios, zip(lows, highs, strict=True), map(words, ratios)))


def _evidence(evidence: Evidence, text: str) -> Json:
    spans = [
        {
            "start": span.start,
            "end": span.end,
            "text": text[span.start : span.end],
            "weight": round(span.weight, _DIGITS),
            "ngram": span.ngram,
            "kind": span.kind,
            "usage": [{"author": use.writer, "count": use.count, "rate": round(use.rate, 3)} for use in span.usage],
        }
        for span in evidence.spans
    ]
    return {"author": evidence.writer, "additive": evidence.additive, "spans": spans}


def _validation(validation: Validation) -> Json:
    summary = asdict(validation)
    summary["cmc"] = _rounded(validation.cmc)
    if validation.ratios:
        summary["ratios"]["same_writer"] = _rounded(validation.ratios.same_writer)
        summary["ratios"]["different_writer"] = _rounded(validation.ratios.different_writer)
    return summary


def _timeline(run: Run, timeline: Timeline) -> Json:
    windows = zip(timeline.starts.tolist(), timeline.ends.tolist(), timeline.scores, strict=True)
    return {
        "id": timeline.text,
        "finding": wording.timeline_sentence(timeline),
        "changes": [asdict(change) for change in timeline.changes],
        "windows": [
            {"start": start, "end": end, "closest": run.candidates[scores.argmax()]} for start, end, scores in windows
        ],
    }


def _rounded(values: Floats) -> list[Any]:
    rounded: list[Any] = values.astype(np.float64).round(_DIGITS).tolist()
    return rounded
