"""The wording of a finding: who wrote a text, how strongly that is supported, and what must be said beside it.

A sentence speaks of the probability of the findings under two propositions, never of the probability that someone
is the writer.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from chatbio.decision import POLICY, Criterion, Ratios
from chatbio.presentation import criteria
from chatbio.presentation.numbers import SLACK, interval_text, named, ratio_text, ratio_words
from chatbio.results import AttributionRun, CheckCode, Finding, InconclusiveReason, Outcome, RankedWriter, SplitBy
from chatbio.text.plural import listed

_BEYOND_WEAK = 1  # a ratio of 10


OUTCOMES = {
    Outcome.CANDIDATE: "The findings support the most similar candidate.",
    Outcome.CONDITIONAL: "The findings support the most similar candidate, but only if a candidate wrote the text.",
    Outcome.NONE: "The findings point away from all the candidates.",
    Outcome.INCONCLUSIVE: "The findings allow no conclusion either way.",
}

# For counting and filtering findings.
OUTCOME_LABELS = {
    Outcome.CANDIDATE: "Supports a candidate as the writer",
    Outcome.CONDITIONAL: "Conditional on a candidate having written it",
    Outcome.NONE: "None of the candidates",
    Outcome.INCONCLUSIVE: "Inconclusive",
}

_MISFITS = {
    CheckCode.REFERENCE_DOUBTFUL: "The reference writers may be of another community, so the ratio is limited.",
    CheckCode.DISTANCE_CORRECTED: "The reference writers are of another community, so the ratio is corrected for that.",
}

# Under policy 1, which kept no decision.
_REASONS = {
    InconclusiveReason.WEAK: "the findings are too weak either way",
    InconclusiveReason.ONE_DOCUMENT: (
        "the method could be tested only on parts of a single document or day for each writer"
    ),
    InconclusiveReason.TOO_FEW_WRITERS: "there are too few other writers to compare with",
    InconclusiveReason.TOO_LITTLE_KNOWN_TEXT: (
        "there is too little known text to test the method on passages of this length"
    ),
    InconclusiveReason.NOT_VALIDATED: (
        "the method did not do well enough when it was tested on known texts of this length"
    ),
    InconclusiveReason.UNLIKE: "the text is unlike the known material",
    InconclusiveReason.DUPLICATE: "the text is also among the known texts",
    InconclusiveReason.KEYBOARD: (
        "the likeness rests on characters that a keyboard, autocorrect or retyping may have supplied"
    ),
}


def against(run: AttributionRun) -> str:
    """The writer of the alternative proposition, as the ratios were calibrated."""
    writers = len(run.candidates) + len(run.reference)
    if run.split.by is SplitBy.COMMUNITY:
        return "another writer of the candidate's community"
    if not run.request.closed_set and (writers >= (run.policy or POLICY).open_set_writers or len(run.candidates) == 1):
        return "another writer like those in this case"
    if run.reference and not run.request.closed_set:
        return f"another of the {writers} writers compared"
    return "the other candidate" if len(run.candidates) == 2 else "another of the candidates"


def first_ranked(run: AttributionRun, finding: Finding) -> RankedWriter:
    return finding.ranking(run.candidates, 1)[0]


def most_similar(run: AttributionRun, finding: Finding) -> str | None:
    """None where the first place is shared, as when a method can make nothing of a text."""
    return None if finding.is_tied else run.candidates[finding.first]


def in_words(run: AttributionRun, finding: Finding, log10_lr: float | None) -> str:
    """A ratio of a ranking. More than weak support never stands in an inconclusive finding without the reason."""
    words = ratio_words(log10_lr, run.request.scale)
    if finding.outcome is Outcome.INCONCLUSIVE and (log10_lr or 0) + SLACK >= _BEYOND_WEAK:
        return f"{words}, but inconclusive: {why_inconclusive(run, finding)}"
    return words


def headline(run: AttributionRun, finding: Finding) -> str:
    writer = run.candidates[finding.first]
    return {
        Outcome.CANDIDATE: f"Supports {writer} as the writer",
        Outcome.CONDITIONAL: f"Conditional: {writer}, if a candidate wrote it",
        Outcome.NONE: "None of the candidates" if len(run.candidates) > 1 else f"Points away from {writer}",
        Outcome.INCONCLUSIVE: "Inconclusive",
    }[finding.outcome]


def strength(run: AttributionRun, finding: Finding) -> str:
    """The headline, with the strength of a conclusion or the reason why there is none."""
    said = headline(run, finding)
    if finding.names_one:
        words = ratio_words(first_ranked(run, finding).log10_lr, run.request.scale)
        return f"{said} ({words})"
    if finding.outcome is Outcome.NONE and (ratio := first_ranked(run, finding).log10_lr):
        return f"{said} ({ratio_words(-ratio, run.request.scale)} for another writer)"
    return f"{said}: {why_inconclusive(run, finding)}" if finding.reason else said


def sentence(run: AttributionRun, finding: Finding) -> str:
    first = first_ranked(run, finding)
    if finding.outcome is Outcome.NONE:
        return _against_all(run, finding, first)
    if finding.outcome is Outcome.INCONCLUSIVE or first.log10_lr is None:
        return _inconclusive(run, finding, first)
    times, words = ratio_text(first.log10_lr), ratio_words(first.log10_lr, run.request.scale)
    if finding.outcome is Outcome.CONDITIONAL:
        return (
            f"If one of the {len(run.candidates)} candidates wrote {named(finding.text)}, the findings are about "
            f"{times} times more probable if it was {first.writer} than if it was {against(run)}, which is {words} "
            "on that condition only."
        )
    return (
        f"The findings are about {times} times more probable if {first.writer} wrote {named(finding.text)} than if "
        f"{against(run)} did, which is {words} for {first.writer} as the writer."
    )


def _against_all(run: AttributionRun, finding: Finding, first: RankedWriter) -> str:
    several = len(run.candidates) > 1
    who = f"all {len(run.candidates):,} candidates" if several else first.writer
    opening = f"The findings point away from {who} as the writer of {named(finding.text)}"
    if first.log10_lr is None or not ratio_text(first.log10_lr).startswith("1/"):
        return f"{opening}."
    closest = f"{first.writer}, the most similar," if several and not finding.is_tied else first.writer
    return (
        f"{opening}: they are about {ratio_text(-first.log10_lr)} times more probable if another writer wrote it "
        f"than if {closest} did, which is {ratio_words(-first.log10_lr, run.request.scale)} for another writer."
    )


def why_inconclusive(run: AttributionRun, finding: Finding) -> str:
    if finding.decision:
        return criteria.because(run, finding)
    if finding.reason is not InconclusiveReason.WEAK:
        return _REASONS[finding.reason] if finding.reason else ""
    ratio = (first_ranked(run, finding).log10_lr or 0) * (1 + SLACK)
    if ratio <= -_BEYOND_WEAK:
        return "no candidate fits the text, and there are too few writers to test whether someone else wrote it"
    if ratio < _BEYOND_WEAK:
        return _REASONS[InconclusiveReason.WEAK]
    if finding.closer_reference:
        return "a reference writer is more similar to the text than any candidate is"
    if len(run.candidates) == 1:
        return "texts by other people were too often as similar"
    return f"none of the {len(run.candidates):,} candidates stands out enough from the others"


def is_weakened(finding: Finding) -> bool:
    if finding.decision:
        return finding.decision.ratios is Ratios.HELD
    return finding.ratios is not None and finding.reason in (InconclusiveReason.UNLIKE, InconclusiveReason.KEYBOARD)


def interval_words(finding: Finding, ranked: RankedWriter) -> str:
    """An interval that a limit has cut would pass for precision."""
    if not ranked.bounded:
        return interval_text(ranked.interval)
    return "weakened" if is_weakened(finding) else "at the limit"


def _inconclusive(run: AttributionRun, finding: Finding, first: RankedWriter) -> str:
    because = f", because {why_inconclusive(run, finding)}" if finding.reason else ""
    opening = f"The result for {named(finding.text)} is inconclusive{because}"
    if len(run.candidates) == 1:
        return f"{opening}; it does not show whether {first.writer} wrote it."
    if finding.turn:
        return f"{opening}."
    if finding.is_tied:
        return f"{opening}. None of the {len(run.candidates):,} candidates is more similar to it than all the others."
    return (
        f"{opening}. Of the {len(run.candidates):,} candidates, {first.writer} is the most similar. Someone always "
        "comes first, so that does not show that any of them wrote it."
    )


def cautions(run: AttributionRun, finding: Finding) -> list[str]:
    """What a reader must be told beside the finding."""
    return [caution.particular or caution.general for caution in raised(run, finding)]


class Caution(NamedTuple):
    general: str  # true of every text that it is raised for
    particular: str = ""  # the same with this text's names and numbers
    is_doubt: bool = True  # it is a reason why the finding could be wrong


def raised(run: AttributionRun, finding: Finding) -> Iterator[Caution]:
    first = first_ranked(run, finding)
    if finding.outcome is Outcome.CONDITIONAL and not run.request.closed_set:
        yield Caution("Fewer than five writers were compared, so it cannot be ruled out that someone else wrote it.")
    elif finding.outcome in (Outcome.NONE, Outcome.CANDIDATE) and not run.reference:
        yield Caution("There are no reference writers, so the candidates stand in for “another writer”.")
    if finding.unlike and finding.reason is not InconclusiveReason.UNLIKE:
        yield Caution("The text is also unlike the known material.")
    if finding.turn and finding.reason is not InconclusiveReason.TWO_HANDS:
        two = "The text may also have two writers"
        yield Caution(f"{two}.", f"{two}: {criteria.turn(finding)}.")
    misfits = [_MISFITS[check.code] for check in run.checks if check.code in _MISFITS and finding.ratios is not None]
    for misfit in misfits:
        yield Caution(f"{misfit} People of the candidate's own circle would give a surer result.")
    if is_weakened(finding):
        weakened = "The method may be less reliable on this text than on the known ones, so its ratios were weakened"
        yield Caution(f"{weakened}.", f"{weakened}: they are kept within {interval_text(finding.bounds)}.")
    elif first.bounded and first.log10_lr and not misfits:
        yield Caution(
            "The ratio is at the limit for this case: there were too few known passages to test a stronger one.",
            is_doubt=False,
        )
    yield from _of_reference_writers(finding)
    yield from _of_retests(finding, first.writer)


def _of_reference_writers(finding: Finding) -> Iterator[Caution]:
    if finding.second_account_of and finding.reason is not InconclusiveReason.SECOND_ACCOUNT:
        yield Caution(
            "A more similar reference writer may be a candidate under another name.",
            f"{finding.closest_reference} may be {finding.second_account_of} under another name: if so, merge them.",
        )
    elif finding.closer_reference and not finding.failed(Criterion.FIRST) and not finding.second_account_of:
        closer = "A reference writer is more similar to the text than any candidate is."
        yield Caution(closer, is_doubt=finding.outcome is not Outcome.NONE)


def _of_retests(finding: Finding, leader: str) -> Iterator[Caution]:
    for retest in retests(finding):
        if retest.first not in (None, leader):
            reflects = f"the ranking may reflect {retest.cause}."
            yield Caution(
                f"{retest.condition}, another candidate ranks first: {reflects}",
                f"{retest.condition}, {retest.first} ranks first instead of {leader}: {reflects}",
            )


class Retest(NamedTuple):
    """The same question, asked again without something that may mislead."""

    measure: str  # its key in the glossary
    condition: str
    cause: str  # what a different answer points to
    first: str | None  # the first candidate then; None where it was not run

    def sentence(self, leader: str) -> str:
        if self.first is None:
            return "Not run for this text."
        ranks = "still ranks first" if self.first == leader else f"ranks first instead of {leader}"
        return f"{self.condition}, {self.first} {ranks}."


def retests(finding: Finding) -> tuple[Retest, ...]:
    """None for a tie or a lone candidate, where there is no first place to keep or lose."""
    if finding.is_tied or len(finding.scores) == 1:
        return ()
    return (
        Retest(
            "topic",
            "Without the words that show the subject",
            "subject matter rather than style",
            finding.first_without_topic,
        ),
        Retest(
            "keyboard",
            "Without what a keyboard or autocorrect can supply",
            "a device rather than a person",
            finding.first_without_keyboard,
        ),
    )


def methods_agree(run: AttributionRun, text_index: int) -> bool | None:
    """On who ranks first. None where they could not have disagreed."""
    if len(run.results) == 1 or len(run.candidates) == 1:
        return None
    firsts = {most_similar(run, result.findings[text_index]) for result in run.results}
    return len(firsts) == 1 and None not in firsts


def agreement_sentence(run: AttributionRun, text_index: int) -> str:
    if len(run.results) == 1:
        return f"Only the method {run.results[0].method} was run."
    if len(run.candidates) == 1:
        return "A lone candidate ranks first whoever wrote the text, so compare the methods' ratios."
    choosing = defaultdict(list)
    for result in run.results:
        choosing[most_similar(run, result.findings[text_index]) or "no one"].append(result.method)
    if len(choosing) == 1:
        [(writer, methods)] = choosing.items()
        return f"The methods {listed(methods, len(methods))} all rank {writer} first."
    main, *others = (
        f"{listed(methods, len(methods))} {'ranks' if len(methods) == 1 else 'rank'} {writer} first"
        for writer, methods in choosing.items()
    )
    return f"The methods disagree: {main}, but {'; '.join(others)}."
