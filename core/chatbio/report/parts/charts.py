"""A run's figures, for the annexes and for the expert's own text."""

from functools import partial

from chatbio.presentation.measures import MEASURES
from chatbio.presentation.validation import applied_validations
from chatbio.report import figures
from chatbio.report.draft import ReportDraft
from chatbio.report.items import FIGURES
from chatbio.report.limits import MOST_TEXTS_IN_BODY
from chatbio.results import AttributionRun, Map, RollingRun, Run, Timeline

_MOST_TIPPETT_PLOTS = 3


def draw(draft: ReportDraft, run: Run, figure: str) -> None:
    """`figure` is one of `figures_of(run)`."""
    if run.map and figure in ("map", "tree"):
        _exploring(draft, run.map, figure)
    elif isinstance(run, RollingRun):
        for each in run.timelines[:MOST_TEXTS_IN_BODY]:
            timeline(draft, run, each)
    elif isinstance(run, AttributionRun):
        {"cmc": _cmc, "lengths": _lengths, "confusion": _confusion, "tippett": _tippett}[figure](draft, run)


def timeline(draft: ReportDraft, run: RollingRun, timeline: Timeline) -> None:
    note = f"Scores for {len(timeline.starts):,} overlapping stretches of the text, and up to five leading candidates."
    draft.figure(f"Timeline of {timeline.text}", partial(figures.timeline, timeline, run.candidates), note, 2.3)


def _exploring(draft: ReportDraft, map: Map, figure: str) -> None:
    note = "It is only for exploring. It was not tested, and lying close together in it is not evidence."
    if figure == "map":
        draft.figure(FIGURES[figure], partial(figures.writer_map, map), note, 4)
    else:
        note += f" ◇ marks a questioned text. {MEASURES['support'].title}: {MEASURES['support'].explanation}"
        draft.figure(FIGURES[figure], partial(figures.dendrogram, map), note, 0.8 + 0.18 * len(map.points))


def _cmc(draft: ReportDraft, run: AttributionRun) -> None:
    usual = applied_validations(run)[0]
    length = usual.length
    title = f"{FIGURES['cmc']}, at {length:,} characters"
    note = MEASURES["cmc"].explanation
    if usual.cmc_of_all is not None or len(run.candidates) == 1:
        note = (
            "The share of trials in which the true writer was the most similar, one of the two most similar, and so "
            "on. It is among all the writers, the reference writers included."
        )
    draft.figure(title, partial(figures.cmc, run.results, length), note, 2.3)


def _lengths(draft: ReportDraft, run: AttributionRun) -> None:
    note = "How often the true writer came first, for passages of each length. Upright lines are 95% intervals."
    draft.figure(FIGURES["lengths"], partial(figures.accuracy_by_length, run.results), note, 2.3)


def _confusion(draft: ReportDraft, run: AttributionRun) -> None:
    usual = applied_validations(run)[0]
    draft.figure(
        f"{FIGURES['confusion']}, at {usual.length:,} characters",
        partial(figures.confusion, usual),
        "Each cell counts trials. Those off the diagonal are errors.",
        1.2 + 0.22 * min(len(run.candidates), 12),
    )


def _tippett(draft: ReportDraft, run: AttributionRun) -> None:
    tested = [(each.length, each.ratios) for each in applied_validations(run) if each.ratios]
    for length, ratios in tested[:_MOST_TIPPETT_PLOTS]:
        findings = (finding for finding in run.findings if finding.length == length)
        marks = [(f.text, float(f.ratios[0, f.first])) for f in findings if f.ratios is not None]
        whose = "its most similar candidate" if len(run.candidates) > 1 else "the candidate"
        draft.figure(
            f"{FIGURES['tippett']}, at {length:,} characters",
            partial(figures.tippett, ratios, marks),
            f"The ratios from {ratios.same_writer_trials:,} comparisons of a known passage with its true writer, and "
            f"from {ratios.different_writer_trials:,} with a wrong one. The further apart the curves, the better. "
            "Where a curve crosses the ratio of 1, its height shows how often those comparisons pointed the wrong way. "
            + (f"A questioned text is marked at the ratio of {whose}." if marks else ""),
            2.4,
        )
