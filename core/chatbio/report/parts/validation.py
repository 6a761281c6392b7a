"""How the method did on this case's own known texts."""

from chatbio.presentation.measures import MEASURES, NOT_CHANCES
from chatbio.presentation.numbers import ABSENT, percent, rate_text, ratio_text
from chatbio.presentation.validation import applied_validations, held_back
from chatbio.report.blocks import Content, Emphasis, marked
from chatbio.report.draft import ReportDraft, number
from chatbio.report.items import figures_of
from chatbio.report.parts import charts
from chatbio.results import AttributionRun, Rate, Validation
from chatbio.text.plural import counted, listed


def validation(draft: ReportDraft, run: AttributionRun) -> None:
    applied = applied_validations(run)
    if not applied:
        draft.say("No trials could be made on this case's known texts, so no error rate is given.")
        return
    draft.say(
        "The method was tested under the conditions of this case. In each trial, known text was held back, cut to "
        f"about the length of a questioned text, and analysed as if its writer were unknown. "
        f"{held_back(run, applied[0])} The method never "
        "learnt from a passage on which it was then tested, and no questioned text took part. The trials came from "
        f"{counted(max(validation.writers for validation in applied), 'writer')}."
    )
    if len(run.candidates) > 1:
        _ranking(draft, run, applied)
    _figures(draft, run, "cmc", "lengths", "confusion")
    _ratios(draft, run, applied)
    _figures(draft, run, "tippett")


def _figures(draft: ReportDraft, run: AttributionRun, *wanted: str) -> None:
    for figure in figures_of(run):
        if figure in wanted:
            charts.draw(draft, run, figure)


def _ranking(draft: ReportDraft, run: AttributionRun, applied: list[Validation]) -> None:
    lengths = {validation.length for validation in applied}
    draft.heading("Ranking")
    draft.table(
        "How often the true writer was ranked first",
        ("Method and length", "Accuracy (95% interval)", number("Chance"), "Other measures"),
        (
            (
                f"{result.method}, {tested.length:,} characters",
                rate_text(tested.accuracy),
                percent(tested.chance),
                f"macro F1 {tested.macro_f1:.2f}, log loss {tested.log_loss:.2f}",
            )
            for result in run.results
            for tested in result.validations
            if tested.length in lengths
        ),
        "At the lengths that apply to the questioned texts. The glossary explains each measure.",
    )
    if len(run.candidates) == 2:
        mistakes = [
            f"{true} was taken for {first} in {counted(trials, 'trial')}"
            for true, first, trials in applied[0].confusion
            if true != first
        ]
        draft.say(
            f"At {applied[0].length:,} characters, "
            f"{', and '.join(mistakes) or 'neither candidate was taken for the other'}."
        )


def _ratios(draft: ReportDraft, run: AttributionRun, applied: list[Validation]) -> None:
    draft.heading("Ratios and error rates")
    tested = sorted(((each.length, each.ratios) for each in applied if each.ratios), key=lambda pair: pair[0])
    if not tested:
        draft.say("The trials do not support likelihood ratios on this material, so only scores are reported.")
        return
    draft.say(
        "Cllr is a mark for the ratios as a whole: 0 is perfect, and a method that always answered “no help” would "
        "get 1. A ratio is given only where Cllr is clearly below 1. A false attribution is a trial in which someone "
        f"else's passage was found to support a candidate. {NOT_CHANCES}"
    )
    note = (
        "Under each share are the range in which the true rate lies, with 95% confidence, and the number of trials. "
        "A rate of 0% means that no error occurred in these trials, not that none can."
    )
    if run.policy:
        note += " The range is wide where the trials came from few writers."
    rates = ("named_right", *["named_wrong"] * (len(run.candidates) > 1), "outsider_named")
    draft.table(
        f"Error rates of {run.results[0].method}",
        ("Length, Cllr and limits", *(number(MEASURES[rate].title) for rate in rates)),
        (
            (
                (
                    marked(f"{length:,} characters", Emphasis.STRONG),
                    marked(f"Cllr {ratios.cllr:.3f}, Cllr-min {ratios.cllr_min:z.3f}", Emphasis.MUTED),
                    marked(f"ratios from {' to '.join(map(ratio_text, ratios.bounds))}", Emphasis.MUTED),
                ),
                *(_rate(getattr(ratios, rate)) for rate in rates),
            )
            for length, ratios in tested
        ),
        note,
    )
    if excluded := [f"{rate_text(r.excluded)} at {length:,} characters" for length, r in tested if r.excluded]:
        draft.say(f"The share of trials that wrongly ruled out the true writer was {listed(excluded)}.")


def _rate(rate: Rate | None) -> Content:
    if rate is None:
        return ABSENT, marked("too few writers", Emphasis.MUTED)
    details = (f"{percent(rate.low)} to {percent(rate.high)}", counted(rate.trials, "trial"))
    return marked(percent(rate.value), Emphasis.STRONG), *(marked(detail, Emphasis.MUTED) for detail in details)
