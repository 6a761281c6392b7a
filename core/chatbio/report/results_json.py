"""A run's results as JSON: what `--json` prints and the PDF attaches."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import msgspec
import numpy as np

from chatbio.habits.records import as_data
from chatbio.habits.table import HabitTable
from chatbio.model import Draw
from chatbio.pairs import PairFinding
from chatbio.presentation import answers, chronology, findings, one_hand
from chatbio.presentation.answers import Statement
from chatbio.presentation.checks import worded
from chatbio.presentation.chronology import ChronologyEntry
from chatbio.presentation.criteria import weightiest_habit
from chatbio.presentation.habits import habit_name
from chatbio.presentation.linking import listed_links
from chatbio.presentation.populations import choice
from chatbio.progress import SILENT, Progress
from chatbio.report.limits import MOST_ATTACHED_RANKS, MOST_TEXTS
from chatbio.report.rankings import DIGITS, Rankings, rounded
from chatbio.results import (
    AttributionRun,
    Evidence,
    Finding,
    LinkingRun,
    MethodResult,
    OneHandRun,
    RollingRun,
    Run,
    Validation,
)

Json = dict[str, Any]


def attached_ranks(run: Run) -> int | None:
    """How far down each ranking the results attached to a PDF go; None for all the way."""
    if not isinstance(run, AttributionRun):
        return None
    ranks = max(3, MOST_ATTACHED_RANKS // max(1, len(run.questioned) * len(run.results)))
    return ranks if ranks < len(run.candidates) else None


def attachment(run: Run, progress: Progress) -> bytes:
    """It has evidence for the texts that the report sets out."""
    return b"".join(_pieces(_summary(run, attached_ranks(run), MOST_TEXTS, progress)))


def json_pieces(
    run: Run, top: int | None = None, progress: Progress = SILENT, habits: HabitTable | None = None
) -> Iterator[bytes]:
    """A finding at a time, as the whole can take gigabytes.

    `top` limits each ranking, and the pairs of accounts that are listed though not linked.
    """
    return _pieces(_summary(run, top, len(run.questioned), progress) | ({"habits": as_data(habits)} if habits else {}))


def _pieces(value: object) -> Iterator[bytes]:
    """An iterator is written as a list, one item at a time."""
    if isinstance(value, dict):
        yield b"{"
        for place, (key, item) in enumerate(value.items()):
            yield b"," * bool(place) + msgspec.json.encode(key) + b":"
            yield from _pieces(item)
        yield b"}"
    elif isinstance(value, Iterator):
        yield b"["
        for place, item in enumerate(value):
            yield b"," * bool(place)
            yield from _pieces(item)
        yield b"]"
    else:
        yield msgspec.json.encode(value)


def _summary(run: Run, top: int | None, explained: int, progress: Progress) -> Json:
    summary: Json = {
        "question": run.request.question.value,
        "seed": run.request.seed,
        "normalised": run.request.normalise,
        "candidates": list(run.candidates),
        "reference_writers": len(run.reference),
        "populations": [_draw(draw, run) for draw in run.draws],
        "scale": {"name": run.request.scale.name, "steps": [list(step) for step in run.request.scale.steps]},
        "results": [],
        "checks": [{"level": check.level, **worded(check)._asdict(), "code": check.code} for check in run.checks],
        "policy_version": run.policy_version,
        "set_aside": [{**asdict(item), "key": item.key} for item in run.set_aside],
        "notices": answers.notices(run),
        "reliability": answers.reliability(run),
    }
    match run:
        case AttributionRun():
            methods = (_method(run, result, top, explained, part) for result, part in progress.each(run.results))
            summary |= {"ratio_against": findings.against(run), **next(methods)}
            summary |= {"other_methods": methods, "split": asdict(run.split)}
            summary |= {"policy": run.policy, "closed_set": run.request.closed_set or None}
        case LinkingRun(linking=linking):
            summary["links"] = map(asdict, listed_links(linking, top))
            summary["linking"] = {
                **_said(answers.statement(run)),
                "threshold": linking.threshold,
                "found": linking.found and asdict(linking.found),
                "false_links": linking.false_links and asdict(linking.false_links),
                "left_out": linking.left_out,
            }
        case OneHandRun():
            summary["one_hand"] = {**_said(answers.statement(run)), "groups": run.groups, "validation": run.validations}
            summary |= {"pairs": (_pair(run, pair) for pair in one_hand.listed_pairs(run, top)), "policy": run.policy}
        case RollingRun():
            summary |= {"method": run.method.name, "settings": run.method.settings}
            summary["timelines"] = (_timeline(run, at) for at, _ in progress.each(range(len(run.timelines))))
    return summary


def _pair(run: OneHandRun, pair: PairFinding) -> Json:
    return asdict(pair) | {"reason": pair.obstacle, "finding": one_hand.pair_sentence(run, pair)}


def _draw(draw: Draw, run: Run) -> Json:
    used = set(run.reference)
    fits = [asdict(fit) | {"used": fit.writer in used} for fit in draw.fits]
    return asdict(draw.population) | {"choice": choice(draw, run), "fits": fits}


def _said(statement: Statement) -> Json:
    return {
        "headline": statement.headline,
        "finding": statement.sentence,
        "cautions": statement.cautions,
        "remedy": statement.remedy,
    }


def _method(run: AttributionRun, result: MethodResult, top: int | None, explained: int, progress: Progress) -> Json:
    def findings() -> Iterator[msgspec.Raw]:
        rankings, weighed = Rankings(run), set(chronology.weighed_alone(run) if result is run.results[0] else ())
        for index, finding in enumerate(result.findings):
            progress.report(index / len(result.findings))
            evidence = [_evidence(one, run.questioned[index].text) for one in finding.evidence if index < explained]
            whole = _finding(run, finding) | {"ranking": rankings.of(finding, top), "evidence": evidence}
            if index in weighed:
                whole["messages"] = [_message(run, entry) for entry in chronology.entries_of(run, index)]
            yield msgspec.Raw(msgspec.json.encode(whole))

    return {
        "method": result.method,
        "settings": result.settings,
        "results": findings(),
        "validation": map(_validation, result.validations),
    }


def _finding(run: AttributionRun, finding: Finding) -> Json:
    return {
        "id": finding.text,
        "outcome": finding.outcome.value,
        "reason": finding.reason and finding.reason.value,
        **_said(answers.of_finding(run, finding)),
        "bounds": finding.bounds and rounded(np.array(finding.bounds)),
        "validation_length": finding.length,
        "unlike": finding.unlike,
        "closer_reference": finding.closer_reference,
        "first_without_topic": finding.first_without_topic,
        "first_without_keyboard": finding.first_without_keyboard,
        "tests": finding.decision and finding.decision.tests,
        "habit": weightiest_habit(run, finding) or None,
        "turn": finding.turn,
        "closest_reference": finding.closest_reference,
        "second_account_of": finding.second_account_of,
    }


def _message(run: AttributionRun, entry: ChronologyEntry) -> Json:
    message, finding = entry.message, entry.finding
    first = finding and findings.first_ranked(run, finding)
    return {
        "id": entry.label,
        "time": message.time,
        "addressee": message.addressee,
        "outcome": finding and finding.outcome.value,
        "headline": chronology.verdict(run, entry),
        "closest": finding and findings.most_similar(run, finding),
        "log10_lr": first and first.log10_lr and round(first.log10_lr, DIGITS),
        "turn": entry.turn,
    }


def _evidence(evidence: Evidence, text: str) -> Json:
    spans = [
        {
            "start": span.start,
            "end": span.end,
            "text": text[span.start : span.end],
            "weight": round(span.weight, DIGITS),
            "ngram": span.ngram,
            "kind": span.kind,
            "usage": [{"author": use.writer, "count": use.count, "rate": round(use.rate, 3)} for use in span.usage],
        }
        for span in evidence.spans
    ]
    habits = [
        {
            "name": habit_name(habit),
            "kind": habit.kind,
            "form": habit.form,
            "weight": round(habit.weight, DIGITS),
            "places": habit.places,
            "usage": [
                {"author": use.writer, "count": use.count, "of": use.of, "words": use.words, "days": use.days}
                for use in habit.usage
            ],
        }
        for habit in evidence.habits
    ]
    return {"author": evidence.writer, "additive": evidence.additive, "habits": habits, "spans": spans}


def _validation(validation: Validation) -> Json:
    summary = asdict(validation)
    summary["cmc"] = rounded(validation.cmc)
    summary["cmc_of_all"] = None if validation.cmc_of_all is None else rounded(validation.cmc_of_all)
    if validation.ratios:
        summary["ratios"]["same_writer"] = rounded(validation.ratios.same_writer)
        summary["ratios"]["different_writer"] = rounded(validation.ratios.different_writer)
    return summary


def _timeline(run: RollingRun, position: int) -> Json:
    timeline = run.timelines[position]
    windows = zip(timeline.starts.tolist(), timeline.ends.tolist(), timeline.scores, strict=True)
    return {
        "id": timeline.text,
        **_said(answers.statement(run, position)),
        "tested": timeline.tested,
        "changes": [asdict(change) for change in timeline.changes],
        "windows": [
            {"start": start, "end": end, "closest": run.candidates[scores.argmax()]} for start, end, scores in windows
        ],
    }
