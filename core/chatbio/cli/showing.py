"""A run, as text in the terminal or as JSON."""

from chatbio.cli.terminal import say, show_table, warn, write_line
from chatbio.report import wording
from chatbio.report.results_json import json_pieces
from chatbio.results import Evidence, Level, Linking, MethodResult, Run, Timeline

_LISTED = 10
_SPANS_EACH_WAY = 6
_LONGEST_SPAN = 50


def show_run(run: Run, top: int | None, json: bool, explain: bool = False) -> None:
    for check in run.checks:
        if check.level is Level.WARNING:
            warn(f"{check.finding} {check.advice}".strip())
    if json:
        write_line(json_pieces(run, top))
    elif run.linking:
        _show_links(run.linking, top or _LISTED)
    elif run.timelines:
        for timeline in run.timelines:
            _show_timeline(timeline)
    elif run.results:
        for index in range(len(run.results[0].findings)):
            _show_finding(run, index, top or _LISTED, explain)
        _show_validation(run, run.results[0])


def _show_finding(run: Run, index: int, top: int, explain: bool) -> None:
    finding = run.results[0].findings[index]
    say(f"{finding.text}: {wording.headline(run, finding)}")
    agreement = [wording.agreement_sentence(run, index)] if len(run.results) > 1 else []
    for sentence in (wording.sentence(run, finding), *wording.cautions(run, finding), *agreement):
        say(f"  {sentence}")
    say()
    rows = [
        (
            *(ranked.rank, ranked.writer, ranked.score),
            wording.ratio_text(ranked.log10_lr),
            wording.interval_text(ranked.interval),
            wording.ratio_words(ranked.log10_lr, run.request.scale),
        )
        for ranked in finding.ranking(run.candidates, top)
    ]
    show_table(("Rank", "Candidate", "Score", "Ratio", "90% interval", "In words"), rows)
    if len(rows) < len(run.candidates):
        say(f"  ... and {len(run.candidates) - len(rows):,} more: see --top.")
    say()
    if explain and finding.evidence:
        _show_evidence(finding.evidence[0], run.questioned[index].text)


def _show_evidence(evidence: Evidence, text: str) -> None:
    say(f"  Pointing to (+) and away from (-) {evidence.writer}:")
    spans = [span for span in evidence.spans if span.weight > 0][:_SPANS_EACH_WAY]
    spans += [span for span in evidence.spans if span.weight < 0][-_SPANS_EACH_WAY:]
    rows = []
    for span in spans:
        start = max(span.start, span.ngram_start - _LONGEST_SPAN // 2)
        passage = text[start : min(span.end, start + _LONGEST_SPAN)]
        own = next((usage.rate for usage in span.usage if usage.writer == evidence.writer), 0)
        others = max((usage.rate for usage in span.usage if usage.writer != evidence.writer), default=0)
        rows.append((span.weight, f"“{passage}”", f"“{span.ngram}”", f"{own:.1f} against {others:.1f}"))
    show_table(("Weight", "Passage", "Weightiest n-gram", "Rate"), rows)
    say("  The rate is the n-gram's per 1,000 known words: this candidate's, against the highest of the others'.")
    say()


def _show_validation(run: Run, result: MethodResult) -> None:
    used = {finding.length for finding in result.findings}
    rows = []
    for validation in (validation for validation in result.validations if validation.length in used):
        ratios = validation.ratios
        rates = wording.rate_text(validation.accuracy), wording.percent(validation.chance)
        outsiders = wording.rate_text(ratios.outsider_named if ratios else None)
        rows.append((validation.length, *rates, ratios.cllr if ratios else None, outsiders))
    if rows and run.split:
        say(f"Validation of {result.method} on this case's known texts, split {wording.SPLITS[run.split.by]}:")
        show_table(("Characters", "Accuracy", "Chance", "Cllr", "Outsiders wrongly named"), rows)


def _show_links(linking: Linking, top: int) -> None:
    say(wording.linking_sentence(linking))
    say()
    rows = [
        (link.first, link.second, link.score, "yes" if link.linked else "no")
        for rank, link in enumerate(linking.links)
        if link.linked or rank < top
    ]
    show_table(("Account", "Account", "Score", "Linked"), rows)
    say()
    say(f"Halves of one account that were linked in validation: {wording.rate_text(linking.found)}.")
    say(f"False links in validation: {wording.rate_text(linking.false_links)}.")


def _show_timeline(timeline: Timeline) -> None:
    say(wording.timeline_sentence(timeline))
    other = "a reference writer"
    if rows := [(change.line + 1, change.before or other, change.after or other) for change in timeline.changes]:
        show_table(("From line", "Closest before", "Closest after"), rows)
    say()
