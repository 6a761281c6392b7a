"""How the method did on the case's own known texts, in words."""

from collections import Counter

from chatbio.presentation.measures import NOT_CHANCES
from chatbio.presentation.numbers import SLACK, percent
from chatbio.results import AttributionRun, Finding, Outcome, Rate, SplitBy, Validation
from chatbio.text.plural import counted, listed

SPLITS = {
    SplitBy.THREAD: "by conversation, book or topic",
    SplitBy.DAY: "by day",
    SplitBy.DOCUMENT: "by document",
    SplitBy.GENRE: "by genre",
    SplitBy.COMMUNITY: "by community",
    SplitBy.BLOCK: "into consecutive pieces",
}


def applied_validations(run: AttributionRun) -> list[Validation]:
    """The main method's, at the lengths of the questioned texts. The one that applies to most texts comes first."""
    uses = Counter(finding.length for finding in run.findings)
    applied = [validation for validation in run.results[0].validations if uses[validation.length]]
    return sorted(applied, key=lambda validation: -uses[validation.length])


def held_back(run: AttributionRun, validation: Validation) -> str:
    """How the trials were made."""
    if run.split.by is SplitBy.GENRE:
        return (
            "The method learnt from texts of the candidates' genre, and was tested on reference writers' texts of the "
            "questioned genre. It had to choose among all the writers, which is harder than the case itself."
        )
    if run.split.by is SplitBy.COMMUNITY:
        return (
            "The candidate's own known passages were held back in turn. There were no texts by other people of the "
            "candidate's community, so writers of a third community were used instead. Each in turn took the "
            "candidate's place, and the rest served as outsiders."
        )
    used = "one part was held back" if run.split.folds == 1 else f"{run.split.folds} parts were held back in turn"
    said = f"The known texts were divided {SPLITS[run.split.by]}, and {used} to test the method."
    if validation.chance * len(run.candidates) > 1 + SLACK:
        said += (
            " Some writers were left out each time to stand for outsiders, so a guess is right more often than once in "
            f"{len(run.candidates):,}."
        )
    return said


def optimism(run: AttributionRun) -> str:
    """Empty unless parts of one document or day stood on both sides of the trials."""
    if run.split.by is not SplitBy.BLOCK and not run.split.one_document:
        return ""
    whose = listed(run.split.one_document) or "the writers"
    return f"The known text of {whose} is from one document or day, so the method may look better than it is."


def error_rates(run: AttributionRun, finding: Finding) -> list[str]:
    """In brief, at the length of one text."""
    validation = next((each for each in run.results[0].validations if each.length == finding.length), None)
    if validation is None:
        return ["The method could not be tested on known passages of this length."]
    said = []
    if len(run.candidates) > 1:
        said.append(f"On known passages, the method ranked the true writer first in {_share(validation.accuracy)}.")
    if validation.ratios and (rate := validation.ratios.outsider_named):
        said.append(
            f"Given someone else's passage, {'it' if said else 'the method'} named a candidate in {_share(rate)}; its "
            f"true rate may be up to {percent(rate.high)}."
        )
    if said:
        said.append("No rate or ratio here is the chance that anyone did or did not write this text.")
    return said


def reliability(run: AttributionRun) -> str:
    """For a lay reader. Of the lengths of the texts that have a conclusion, it gives the one that did worst."""
    applied = applied_validations(run)
    if not applied:
        return "No error rate could be measured on this material."
    concluded = {finding.length for finding in run.findings if finding.outcome is not Outcome.INCONCLUSIVE}
    applied = [validation for validation in applied if validation.length in concluded] or applied
    validation = min(applied, key=lambda validation: validation.accuracy.value)
    said = ["The method was tested on passages of a comparable length from this case, whose writers are known."]
    if run.split.by in (SplitBy.GENRE, SplitBy.COMMUNITY):
        said.append(held_back(run, validation))
    if len(run.candidates) > 1:
        subject = "It" if len(applied) == 1 else "At the length where it did worst, it"
        said.append(
            f"{subject} found the true writer the most similar in {_share(validation.accuracy)}; guessing would be "
            f"right in {percent(validation.chance)} of them."
        )
    elif validation.ratios:
        said.append(f"It recognised the candidate's own passages in {_share(validation.ratios.named_right)}.")
    if rated := [each for each in applied if each.ratios and each.ratios.outsider_named]:
        said.append(_false_attributions(rated))
    elif validation.ratios and not run.request.closed_set:
        said.append("There were too few writers to test how often it points to a candidate for someone else's text.")
    return " ".join([*said, NOT_CHANCES])


def _false_attributions(validations: list[Validation]) -> str:
    rates = (each.ratios.outsider_named for each in validations if each.ratios)
    worst = max(filter(None, rates), key=lambda rate: rate.high)
    return (
        f"Given passages by someone else, it wrongly pointed to a candidate in {_share(worst)}. Those tests drew on a "
        "limited number of people. With others it might make that mistake more often: for up to "
        f"{percent(worst.high)} of such passages, as far as the tests can show. The mistake is likeliest when someone "
        "else writes about the same things as a candidate."
    )


def _share(rate: Rate) -> str:
    share = {0.0: "none of", 1.0: "all"}.get(rate.value, f"{round(rate.value * rate.trials):,} of")
    return f"{share} {counted(rate.trials, 'test')}"
