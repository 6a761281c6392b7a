"""The results in detail: every candidate's ratio, and agreement between methods."""

from collections import defaultdict

from chatbio.presentation import answers, findings
from chatbio.presentation.findings import first_ranked, most_similar
from chatbio.presentation.numbers import ABSENT, percent, ratio_text, signed
from chatbio.presentation.outcomes import by_time
from chatbio.report.blocks import Content, GridColumn
from chatbio.report.draft import ReportDraft, number
from chatbio.report.limits import MOST_TEXTS, MOST_TEXTS_IN_BODY
from chatbio.results import AttributionRun, Finding, RankedWriter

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
    several, rows, ratios = len(run.candidates) > 1, [], []
    for finding in (run.findings[at] for at in by_time(run)):
        first = first_ranked(run, finding)
        ratios.append(_ratio(finding, first))
        closest = most_similar(run, finding) or ABSENT
        rows.append((finding.text, findings.strength(run, finding), *[closest] * several, ratios[-1]))
    notes = [_alternative(run), *_marks(ratios)]
    notes += ["Being the most similar does not show that someone wrote a text."] * several
    columns: tuple[GridColumn | str, ...] = ("Text", "Finding", *["Most similar"] * several, number("Ratio"))
    draft.table("Finding and ratio for each questioned text", columns, rows, " ".join(notes))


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
    finding, others = run.findings[index], run.results[1:]
    ranking = finding.ranking(run.candidates, _rows_per_text(run))
    places = [_places(run, other.findings[index]) for other in others]
    has_ratios = finding.ratios is not None
    rows: list[list[Content]] = [
        [
            f"{ranked.rank}. {ranked.writer}",
            signed(ranked.score),
            *[_strength(run, finding, ranked)] * has_ratios,
            *[", ".join(str(place[ranked.writer]) for place in places)] * bool(others),
        ]
        for ranked in ranking
    ]
    notes = {
        f"The first {len(ranking)} of {len(run.candidates):,} candidates; the attached results go further.": (
            len(ranking) < len(run.candidates)
        ),
        _alternative(run): has_ratios,
        "A score orders the candidates; it is not a probability or a strength of evidence.": not has_ratios,
    }
    said = [note for note, applies in notes.items() if applies] + _marks([_ratio(finding, each) for each in ranking])
    by_others = number(f"Rank by {', '.join(other.method for other in others)}")
    columns: tuple[GridColumn | str, ...] = (
        "Candidate",
        number("Score"),
        *["Ratio (90% interval)"] * has_ratios,
        *[by_others] * bool(others),
    )
    draft.table(f"Ranking of the candidates for {finding.text}", columns, rows, " ".join(said))


def _methods(draft: ReportDraft, run: AttributionRun, index: int) -> None:
    """For a lone candidate, who has no rank."""
    found = [(result.method, result.findings[index]) for result in run.results]
    firsts = [first_ranked(run, finding) for _, finding in found]
    notes = ["The first method gives the finding. The others read the same text: never multiply their ratios."]
    marks = _marks([_ratio(finding, first) for (_, finding), first in zip(found, firsts, strict=True)])
    draft.table(
        f"{run.findings[index].text} beside {run.candidates[0]}",
        ("Method", "Outcome", number("Score"), "Ratio (90% interval)"),
        (
            (method, findings.headline(run, finding), signed(first.score), _strength(run, finding, first))
            for (method, finding), first in zip(found, firsts, strict=True)
        ),
        " ".join(notes * (len(found) > 1) + marks),
    )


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
    return ratio_text(ranked.log10_lr) + ("†" if findings.is_weakened(finding) else "*") * ranked.bounded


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
