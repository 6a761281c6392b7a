"""The findings: rankings, and agreement between methods."""

from collections import Counter

from chatbio.model import Question
from chatbio.report import wording
from chatbio.report.blocks import Callout, Column, Content
from chatbio.report.draft import Draft, number, signed
from chatbio.report.limits import MOST_TEXTS, MOST_TEXTS_IN_BODY
from chatbio.report.parts import examples, linking, rolling, titles
from chatbio.report.results_json import attached_ranks
from chatbio.report.wording import first_ranked, interval_text, ratio_text, ratio_words
from chatbio.results import Finding, Outcome, Ranked, Run, Validation

_MOST_RANKED_ROWS = 4_000  # over all the texts of a report
_FEWEST_RANKED_ROWS = 5
_MARKS = "* At the limit that the validation supports. † Weakened, because the trials may not hold for the text."


def findings(run: Run) -> tuple[Finding, ...]:
    """Of the main method. A text that may have several writers has a timeline instead."""
    return run.results[0].findings if run.results and run.request.question is not Question.ROLLING else ()


def applied_validations(run: Run) -> list[Validation]:
    """Those at the lengths of the questioned texts, the one that applies to most texts first."""
    uses = Counter(finding.length for finding in findings(run))
    applied = [validation for result in run.results[:1] for validation in result.validations if uses[validation.length]]
    return sorted(applied, key=lambda validation: -uses[validation.length])


def too_many_for_body(run: Run) -> bool:
    return len(findings(run)) > MOST_TEXTS_IN_BODY


def strength(run: Run, finding: Finding) -> str:
    """The headline, with the strength of a finding that supports someone or the reason for one that does not."""
    headline = wording.headline(run, finding)
    if finding.names_one:
        words = ratio_words(first_ranked(run, finding).log10_lr, run.request.scale)
        return f"{headline}{' as the writer' * (finding.outcome is Outcome.CANDIDATE)} ({words})"
    return f"{headline}: {wording.why_inconclusive(run, finding)}" if finding.reason else headline


def callout(run: Run, finding: Finding) -> Callout:
    cautions = " ".join(wording.cautions(run, finding))
    title = f"{finding.text} – {wording.headline(run, finding)}"
    return Callout(title, (wording.sentence(run, finding),), (cautions,) if cautions else ())


def results(draft: Draft) -> None:
    run = draft.run
    if run.linking:
        linking.results(draft, run.linking)
    elif too_many_for_body(run):
        draft.say(f"Each text was evaluated on its own. The details are in {draft.where(titles.EACH_TEXT)}.")
        overview(draft)
        _agreement_overall(draft)
    else:
        for index in range(len(findings(run))):
            _text(draft, index)
    if run.request.question is Question.ROLLING:
        rolling.results(draft)
    ranks = attached_ranks(run)
    limits = [f"as far as rank {ranks:,}"] if ranks else []
    limits += [f"with examples for the first {MOST_TEXTS} texts"] * (len(findings(run)) > MOST_TEXTS)
    extent = f", {' and '.join(limits)}; the JSON export has them whole" if limits else ""
    draft.say(f"The PDF of this report has the results attached as the file results.json{extent}.")


def each_text(draft: Draft) -> None:
    total = len(findings(draft.run))
    if total > MOST_TEXTS:
        draft.say(f"The first {MOST_TEXTS} of {total:,} texts are set out here. The attached results have them all.")
    for index in range(min(total, MOST_TEXTS)):
        _text(draft, index, brief=True)


def overview(draft: Draft) -> None:
    run = draft.run
    rows = []
    for finding in sorted(findings(run), key=lambda finding: list(Outcome).index(finding.outcome)):
        first = first_ranked(run, finding)
        rows.append(
            (finding.text, strength(run, finding), first.writer, _ratio(finding, first), interval_text(first.interval))
        )
    draft.table(
        "Outcome for each questioned text",
        (
            Column("Text", 1.1),
            Column("Outcome", 4.6),
            Column("Most similar", 1.4),
            number("Ratio", 0.8),
            number("Interval", 1.4),
        ),
        rows,
        f"The ratio is for the most similar candidate against {wording.against(run)}. {_MARKS} "
        "Being the most similar does not show that someone wrote a text.",
    )


def _text(draft: Draft, index: int, brief: bool = False) -> None:
    run = draft.run
    finding = findings(run)[index]
    draft.heading(finding.text)
    draft.say(wording.sentence(run, finding))
    if cautions := wording.cautions(run, finding):
        draft.say(" ".join(cautions))
    _ranking(draft, index)
    checks = [wording.agreement_sentence(run, index)] if len(run.candidates) > 1 else []
    first = first_ranked(run, finding).writer
    reruns = {
        "with topic words masked": finding.first_without_topic,
        "without keyboard and autocorrect features": finding.first_without_keyboard,
    }
    if checks and (steady := [rerun for rerun, writer in reruns.items() if writer == first]):
        checks.append(f"{first} still ranks first {', and '.join(steady)}.")
    if checks:
        draft.say(" ".join(checks))
    if brief and draft.options.examples:
        examples.of_text(draft, index, brief=True)


def _ranking(draft: Draft, index: int) -> None:
    run = draft.run
    finding, others = findings(run)[index], run.results[1:]
    ranking = finding.ranking(run.candidates, _rows_per_text(run))
    places = [_places(run, other.findings[index]) for other in others]
    has_ratios = finding.ratios is not None
    columns = [number("Rank", 0.65), Column("Candidate", 2.2), number("Score", 0.9)]
    columns += [number("Ratio", 1), number("Interval", 1.7), Column("In words", 3.8)] * has_ratios
    beside = len(others) <= 3 and len(run.candidates) > 1
    columns += [number(other.method, 0.25 + 0.12 * len(other.method)) for other in others if beside]
    rows: list[list[Content]] = []
    for ranked in ranking:
        rows.append([str(ranked.rank), ranked.writer, signed(ranked.score)])
        if has_ratios:
            words = ratio_words(ranked.log10_lr, run.request.scale)
            rows[-1] += [_ratio(finding, ranked), interval_text(ranked.interval), words]
        rows[-1] += [str(place[ranked.writer]) for place in places if beside]
    held, weakened = any(ranked.bounded for ranked in ranking), wording.is_weakened(finding)
    notes = {
        f"The first {len(ranking)} of {len(run.candidates):,} candidates; the attached results go further.": (
            len(ranking) < len(run.candidates)
        ),
        f"Each ratio is against {wording.against(run)}, with its 90% interval.": has_ratios,
        "A score orders the candidates; it is not a probability or a strength of evidence.": not has_ratios,
        "* Held at the limit that the validation supports, as is its interval.": held and not weakened,
        "† Weakened, as is its interval, because the trials may not hold for this text.": held and weakened,
        "The last columns give the candidate's rank by other methods.": others and beside,
    }
    note = " ".join(note for note, applies in notes.items() if applies)
    draft.table(f"Ranking of the candidates for {finding.text}", columns, rows, note)
    if others and not beside:
        _other_methods(draft, index, ranking[0].writer, places)


def _places(run: Run, finding: Finding) -> dict[str, int]:
    return {run.candidates[column]: rank for rank, column in enumerate(finding.order().tolist(), 1)}


def _other_methods(draft: Draft, index: int, first: str, places: list[dict[str, int]]) -> None:
    run, rows = draft.run, []
    for other, place in zip(run.results[1:], places, strict=True):
        finding = other.findings[index]
        ranked = finding.ranking(run.candidates, place[first])
        rows.append((other.method, wording.headline(run, finding), str(place[first]), _ratio(finding, ranked[-1])))
    draft.table(
        f"Other methods on {findings(run)[index].text}",
        (Column("Method"), Column("Outcome", 3), number(f"Rank of {first}", 1.5), number(f"Ratio for {first}", 1.5)),
        rows,
        f"The methods read the same text, so their ratios must not be multiplied. {_MARKS}",
    )


def _rows_per_text(run: Run) -> int:
    """Every candidate, unless that would take hundreds of pages."""
    texts = min(len(run.questioned), MOST_TEXTS)
    if texts * len(run.candidates) <= _MOST_RANKED_ROWS:
        return len(run.candidates)
    return _FEWEST_RANKED_ROWS if too_many_for_body(run) else _MOST_RANKED_ROWS // texts


def _ratio(finding: Finding, ranked: Ranked) -> str:
    return ratio_text(ranked.log10_lr) + ("†" if wording.is_weakened(finding) else "*") * ranked.bounded


def _agreement_overall(draft: Draft) -> None:
    run = draft.run
    firsts = [first_ranked(run, finding).writer for finding in findings(run)]
    reruns: dict[str, list[str | None]] = {
        f"Method {other.method}": [first_ranked(run, finding).writer for finding in other.findings]
        for other in run.results[1:]
    }
    reruns["Topic words masked"] = [finding.first_without_topic for finding in findings(run)]
    reruns["Without keyboard and autocorrect features"] = [finding.first_without_keyboard for finding in findings(run)]
    rows = []
    for rerun, writers in reruns.items():
        if same := [writer == first for writer, first in zip(writers, firsts, strict=True) if writer]:
            rows.append((rerun, f"{len(same):,}", f"{sum(same):,}", wording.percent(sum(same) / len(same))))
    if rows and len(run.candidates) > 1:
        columns = (Column("Check", 3), number("Texts"), number("Same first candidate", 1.6), number("Share"))
        draft.table(f"Agreement with {run.results[0].method}", columns, rows)
