"""The results in detail: every candidate's ratio, and agreement between methods."""

from collections import defaultdict

from chatbio.presentation import answers, findings
from chatbio.presentation.findings import first_ranked, most_similar
from chatbio.presentation.numbers import ABSENT, percent, ratio_text, signed
from chatbio.presentation.outcomes import by_time
from chatbio.report.blocks import GridColumn
from chatbio.report.draft import ReportDraft, number
from chatbio.report.limits import MOST_TEXTS, MOST_TEXTS_IN_BODY
from chatbio.results import AttributionRun, Finding, RankedWriter

_Columns = dict[GridColumn | str, list[str]]  # each heading with its cells

_MOST_RANKED_ROWS = 4_000  # over all the texts of a report
_FEWEST_RANKED_ROWS = 5
_MARKS = {
    "*": "* At the limit: there were too few known passages to test a stronger ratio.",
    "†": "† Weakened: the method may be less reliable on this text than on the known ones.",
}


def details(draft: ReportDraft, run: AttributionRun) -> None:
    total = len(run.findings)
    if total > MOST_TEXTS_IN_BODY:
        _agreement_overall(draft, run)
    if total > MOST_TEXTS:
        draft.say(f"The first {MOST_TEXTS} of {total:,} texts are set out below. The attached results have them all.")
        overview(draft, run)
    for at in by_time(run):
        if at < MOST_TEXTS:
            _text(draft, run, at)


def overview(draft: ReportDraft, run: AttributionRun) -> None:
    ordered = [run.findings[at] for at in by_time(run)]
    ratios = [_ratio(finding, first_ranked(run, finding)) for finding in ordered]
    notes = [_alternative(run), *_marks(ratios)]
    columns: _Columns = {
        "Text": [finding.text for finding in ordered],
        "Finding": [findings.strength(run, finding) for finding in ordered],
    }
    if len(run.candidates) > 1:
        columns["Most similar"] = [most_similar(run, finding) or ABSENT for finding in ordered]
        notes.append("Being the most similar does not show that someone wrote a text.")
    columns[number("Ratio")] = ratios
    _table(draft, "Finding and ratio for each questioned text", columns, notes)


def _table(draft: ReportDraft, title: str, columns: _Columns, notes: list[str]) -> None:
    draft.table(title, tuple(columns), zip(*columns.values(), strict=True), " ".join(notes))


def _text(draft: ReportDraft, run: AttributionRun, index: int) -> None:
    finding, said = run.findings[index], answers.statement(run, index)
    draft.heading(f"{said.subject}: {said.headline}")
    if len(run.findings) > MOST_TEXTS_IN_BODY:
        draft.say(" ".join((said.sentence, *said.cautions, said.remedy)).strip())
    if len(run.candidates) == 1:
        _methods(draft, run, index)
        return
    first = first_ranked(run, finding).writer
    checks = [retest.sentence(first) for retest in findings.retests(finding) if retest.first == first]
    draft.say(" ".join([findings.agreement_sentence(run, index), *checks]), leads=True)
    _ranking(draft, run, index)


def _ranking(draft: ReportDraft, run: AttributionRun, index: int) -> None:
    finding, notes = run.findings[index], []
    ranking = finding.ranking(run.candidates, _rows_per_text(run))
    columns: _Columns = {
        "Candidate": [f"{ranked.rank}. {ranked.writer}" for ranked in ranking],
        number("Score"): [signed(ranked.score) for ranked in ranking],
    }
    if len(ranking) < len(run.candidates):
        notes.append(
            f"The first {len(ranking)} of {len(run.candidates):,} candidates; the attached results go further."
        )
    if finding.ratios is None:
        notes.append("A score orders the candidates; it is not a probability or a strength of evidence.")
    else:
        columns["Ratio (90% interval)"] = [_strength(run, finding, ranked) for ranked in ranking]
        notes += [_alternative(run), *_marks([_ratio(finding, ranked) for ranked in ranking])]
    if others := run.results[1:]:
        places = [_places(run, other.findings[index]) for other in others]
        heading = number(f"Rank by {', '.join(other.method for other in others)}")
        columns[heading] = [", ".join(str(place[ranked.writer]) for place in places) for ranked in ranking]
    _table(draft, f"Ranking of the candidates for {finding.text}", columns, notes)


def _methods(draft: ReportDraft, run: AttributionRun, index: int) -> None:
    """For a lone candidate, who has no rank."""
    found = [(result.findings[index], first_ranked(run, result.findings[index])) for result in run.results]
    columns: _Columns = {
        "Method": [result.method for result in run.results],
        "Outcome": [findings.headline(run, finding) for finding, _ in found],
        number("Score"): [signed(first.score) for _, first in found],
        "Ratio (90% interval)": [_strength(run, finding, first) for finding, first in found],
    }
    notes = _marks([_ratio(finding, first) for finding, first in found])
    if len(found) > 1:
        notes.insert(
            0, "The first method gives the finding. The others read the same text: never multiply their ratios."
        )
    _table(draft, f"{run.findings[index].text} beside {run.candidates[0]}", columns, notes)


def _strength(run: AttributionRun, finding: Finding, ranked: RankedWriter) -> str:
    words = findings.in_words(run, finding, ranked.log10_lr)
    if ranked.log10_lr is None:
        return words
    return f"{_ratio(finding, ranked)} ({findings.interval_words(finding, ranked)}): {words}"


def _alternative(run: AttributionRun) -> str:
    return f"Each ratio weighs the candidate against {findings.against(run)}."


def _marks(ratios: list[str]) -> list[str]:
    return [meaning for mark, meaning in _MARKS.items() if any(ratio.endswith(mark) for ratio in ratios)]


def _places(run: AttributionRun, finding: Finding) -> dict[str, int]:
    order = finding.order()
    return {run.candidates[at]: rank for at, rank in zip(order.tolist(), finding.ranks(order).tolist(), strict=True)}


def _rows_per_text(run: AttributionRun) -> int:
    """Every candidate, unless that would take hundreds of pages."""
    texts = min(len(run.questioned), MOST_TEXTS)
    if texts * len(run.candidates) <= _MOST_RANKED_ROWS:
        return len(run.candidates)
    return _FEWEST_RANKED_ROWS if texts > MOST_TEXTS_IN_BODY else _MOST_RANKED_ROWS // texts


def _ratio(finding: Finding, ranked: RankedWriter) -> str:
    if not ranked.bounded:
        return ratio_text(ranked.log10_lr)
    return ratio_text(ranked.log10_lr) + ("†" if findings.is_weakened(finding) else "*")


def _agreement_overall(draft: ReportDraft, run: AttributionRun) -> None:
    """Over the texts for which both have a first candidate."""
    agreed = defaultdict(list)
    for at, finding in enumerate(run.findings):
        first = most_similar(run, finding)
        reruns = {f"Method {other.method}": most_similar(run, other.findings[at]) for other in run.results[1:]}
        reruns |= {retest.condition: retest.first for retest in findings.retests(finding)}
        for rerun, writer in reruns.items():
            if writer and first:
                agreed[rerun].append(writer == first)
    rows = [
        (rerun, f"{len(same):,}", f"{sum(same):,}", percent(sum(same) / len(same))) for rerun, same in agreed.items()
    ]
    if rows and len(run.candidates) > 1:
        columns = ("Check", number("Texts"), number("Same first candidate"), number("Share"))
        draft.table(f"Agreement with {run.results[0].method}", columns, rows)
