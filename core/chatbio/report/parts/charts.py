"""A run's figures, for the annexes and for the expert's own text."""

from functools import partial

from chatbio.presentation.measures import MEASURES
from chatbio.presentation.validation import applied_validations
from chatbio.report import figures
from chatbio.report.draft import ReportDraft
from chatbio.report.items import FIGURES
from chatbio.report.limits import MOST_TEXTS_IN_BODY
from chatbio.results import AttributionRun, Map, RollingRun, Run, Timeline
from chatbio.text.plural import counted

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
    note = f"Scores in {counted(len(timeline.starts), 'overlapping window')}, for up to five leading candidates."
    draft.figure(f"Timeline of {timeline.text}", partial(figures.timeline, timeline, run.candidates), note, 2.3)


def _exploring(draft: ReportDraft, map: Map, figure: str) -> None:
    note = "It is for exploring: it was not validated, and nearness in it is not evidence."
    if figure == "map":
        draft.figure(FIGURES[figure], partial(figures.writer_map, map), note, 4)
    else:
        note += f" ◇ marks a questioned text. {MEASURES['support'].title}: {MEASURES['support'].explanation}"
        draft.figure(FIGURES[figure], partial(figures.dendrogram, map), note, 0.8 + 0.18 * len(map.points))


def _cmc(draft: ReportDraft, run: AttributionRun) -> None:
    usual = applied_validations(run)[0]
    length, of_all = usual.length, usual.cmc_of_all is not None
    title = f"{FIGURES['cmc']}, at {length:,} characters"
    note = MEASURES["cmc"].explanation
    if of_all or len(run.candidates) == 1:
        note = (
            "Among all the writers, the reference writers included: the share of trials whose true writer was the most "
            "similar, among the two most similar, and so on."
        )
    draft.figure(title, partial(figures.cmc, run.results, length, of_all=of_all), note, 2.3)


def _lengths(draft: ReportDraft, run: AttributionRun) -> None:
    note = "Upright lines are 95% intervals."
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
        marks = [(f.text, float(f.ratios[0, f.scores.argmax()])) for f in findings if f.ratios is not None]
        whose = "its most similar candidate" if len(run.candidates) > 1 else "the candidate"
        draft.figure(
            f"{FIGURES['tippett']}, at {length:,} characters",
            partial(figures.tippett, ratios, marks),
            f"{ratios.same_writer_trials:,} comparisons with the true writer and {ratios.different_writer_trials:,} "
            f"with a wrong one; Cllr {ratios.cllr:.3f}, Cllr-min {ratios.cllr_min:z.3f}. The height of each curve at "
            "a ratio of 1 is the share of its trials that pointed the wrong way. "
            + (f"A questioned text is marked at the ratio of {whose}." if marks else ""),
            2.4,
        )
