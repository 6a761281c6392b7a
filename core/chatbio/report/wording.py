"""Results in words, the same on screen, on the command line and in the report.

A sentence speaks of the probability of the findings under two propositions, never of the probability that someone
is the writer. All of it is plain text.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from chatbio.model import Question, VerbalScale
from chatbio.results import Finding, Linking, Outcome, Ranked, Rate, Reason, Run, SplitBy, Timeline, Validation
from chatbio.text.plural import counted, listed

ABSENT = "–"
# Ratios are stored in single precision, where log10(100) may come back a little under 2.
_SLACK = 1e-6
_BEYOND_WEAK = 1  # a ratio of 10

QUESTIONS = {
    Question.ATTRIBUTION: "Which of the candidates, if any, wrote the questioned text?",
    Question.VERIFICATION: "Did the candidate write the questioned text?",
    Question.LINKING: "Which accounts, if any, are written by one person?",
    Question.ROLLING: "Where in the questioned text, if anywhere, does the writer change?",
}

OUTCOMES = {
    Outcome.CANDIDATE: "The findings support the first candidate.",
    Outcome.CONDITIONAL: "The findings support the first candidate only if one of the candidates wrote the text.",
    Outcome.NONE: "The findings point away from all the candidates.",
    Outcome.INCONCLUSIVE: "The findings allow no conclusion either way.",
}

REASONS = {
    Reason.WEAK: "the findings are too weak either way",
    Reason.ONE_DOCUMENT: "the method could be tested only on parts of a single document or day for each writer",
    Reason.TOO_FEW_WRITERS: "there are too few other writers to compare with",
    Reason.TOO_LITTLE_KNOWN_TEXT: "there is too little known text to test the method at this length",
    Reason.NOT_VALIDATED: "the method did not pass validation on texts of this length",
    Reason.UNLIKE: "the text is unlike the known material",
    Reason.DUPLICATE: "the text is also among the known texts",
    Reason.KEYBOARD: "the lead rests on characters that a keyboard, autocorrect or retyping may have supplied",
}

SPLITS = {
    SplitBy.THREAD: "by conversation, book or topic",
    SplitBy.DAY: "by day",
    SplitBy.DOCUMENT: "by document",
    SplitBy.BLOCK: "into contiguous blocks",
}


def percent(share: float) -> str:
    """A share that is neither none nor all never reads as 0% or 100%."""
    if 0 < share < 0.0005:
        return "under 0.1%"
    if 0.9995 <= share < 1:
        return "over 99.9%"
    return f"{share:.1%}".replace(".0%", "%") if share < 0.1 or share > 0.99 else f"{share:.0%}"


def rate_text(rate: Rate | None) -> str:
    if rate is None:
        return "not measured"
    return f"{percent(rate.value)} ({percent(rate.low)} to {percent(rate.high)}, {counted(rate.trials, 'trial')})"


def per_thousand(rate: float) -> str:
    return f"{rate:,.1f}" if rate >= 0.1 else f"{rate:.1g}"


def ngram_text(ngram: str) -> str:
    """Spaces that could not be seen are shown as ␣, and a line break as ¶."""
    return re.sub(r"^ | $| (?= )|(?<= ) ", "␣", ngram.replace("\n", "¶"))


def ratio_text(log10_lr: float | None) -> str:
    """Two significant digits, rounded towards 1, so that the number never claims more than the words."""
    if log10_lr is None:
        return ABSENT
    size = abs(log10_lr) + _SLACK
    exponent = math.floor(size) - 1
    digits = math.floor(10 ** (size - exponent))
    number = f"{digits / 10:g}" if exponent < 0 else f"{digits * 10**exponent:,}"
    return number if log10_lr >= 0 or number == "1" else f"1/{number}"


def interval_text(interval: tuple[float, float] | None) -> str:
    return ABSENT if interval is None else " to ".join(dict.fromkeys(map(ratio_text, interval)))


def ratio_words(log10_lr: float | None, scale: VerbalScale) -> str:
    if log10_lr is None:
        return "no ratio"
    words = scale.words(abs(log10_lr) + _SLACK)
    # Not "support against", which a juror could hear as support for the case against the candidate.
    return f"{words} for another" if log10_lr < 0 and words != scale.words(0) else words


def against(run: Run) -> str:
    """The writer of the alternative proposition."""
    if run.reference or len(run.candidates) == 1:
        return "another writer like those in this case"
    return "the other candidate" if len(run.candidates) == 2 else "another of the candidates"


def _text(name: str) -> str:
    """A text is often named after its sender, and "if Anna wrote Anna" would puzzle."""
    return name if re.fullmatch(r"[Qq]\d+", name) else f"the text “{name}”"


def first_ranked(run: Run, finding: Finding) -> Ranked:
    """Without sorting the other candidates, who may be thousands."""
    column = int(finding.scores.argmax())
    first = slice(column, column + 1)
    alone = replace(
        finding, scores=finding.scores[first], ratios=None if finding.ratios is None else finding.ratios[:, first]
    )
    return alone.ranking(run.candidates[first])[0]


def headline(run: Run, finding: Finding) -> str:
    writer = first_ranked(run, finding).writer
    return {
        Outcome.CANDIDATE: f"Supports {writer}",
        Outcome.CONDITIONAL: f"Conditional: {writer}, if a candidate wrote it",
        Outcome.NONE: "None of the candidates" if len(run.candidates) > 1 else f"Points away from {writer}",
        Outcome.INCONCLUSIVE: "Inconclusive",
    }[finding.outcome]


def sentence(run: Run, finding: Finding) -> str:
    first = first_ranked(run, finding)
    if finding.outcome is Outcome.NONE:
        return _against_all(run, finding.text, first)
    if finding.outcome is Outcome.INCONCLUSIVE or first.log10_lr is None:
        return _inconclusive(run, finding, first)
    times, words = ratio_text(first.log10_lr), ratio_words(first.log10_lr, run.request.scale)
    if finding.outcome is Outcome.CONDITIONAL:
        return (
            f"If one of the {len(run.candidates)} candidates wrote {_text(finding.text)}, the findings are about "
            f"{times} times more probable if it was {first.writer} than if it was {against(run)}, which is {words} "
            "on that condition only."
        )
    return (
        f"The findings are about {times} times more probable if {first.writer} wrote {_text(finding.text)} than if "
        f"{against(run)} did, which is {words} for the first proposition over the second."
    )


def _against_all(run: Run, text: str, first: Ranked) -> str:
    several = len(run.candidates) > 1
    who = f"all {len(run.candidates):,} candidates" if several else first.writer
    opening = f"The findings point away from {who} as the writer of {_text(text)}"
    if first.log10_lr is None or not ratio_text(first.log10_lr).startswith("1/"):
        return f"{opening}."
    closest = f"{first.writer}, the most similar," if several else first.writer
    return (
        f"{opening}: they are about {ratio_text(-first.log10_lr)} times more probable if another writer wrote it "
        f"than if {closest} did, which is {ratio_words(-first.log10_lr, run.request.scale)} for another writer."
    )


def why_inconclusive(run: Run, finding: Finding) -> str:
    """The ratio is not all that a naming depends on, so a large one can stand beside no conclusion."""
    if finding.reason is not Reason.WEAK:
        return REASONS[finding.reason] if finding.reason else ""
    ratio = (first_ranked(run, finding).log10_lr or 0) * (1 + _SLACK)
    if ratio <= -_BEYOND_WEAK:
        return "no candidate fits the text, and there are too few writers to test whether someone else wrote it"
    if ratio < _BEYOND_WEAK:
        return REASONS[Reason.WEAK]
    if finding.closer_reference:
        return "a reference writer is more similar to the text than any candidate is"
    if len(run.candidates) == 1:
        return "wrong writers were as similar too often in the trials"
    return f"none of the {len(run.candidates):,} candidates stands out enough from the others"


def is_weakened(finding: Finding) -> bool:
    return finding.ratios is not None and finding.reason in (Reason.UNLIKE, Reason.KEYBOARD)


def held_back(run: Run, validation: Validation) -> str:
    """How the trials were made."""
    if run.split is None:
        return ""
    used = "one part was held back" if run.split.folds == 1 else f"{run.split.folds} parts were held back in turn"
    said = f"The known texts were divided {SPLITS[run.split.by]}, and {used}."
    if validation.chance * len(run.candidates) > 1 + _SLACK:
        said += (
            " Some writers were left out each time to play outsiders, so a guess is right more often than once in "
            f"{len(run.candidates):,}."
        )
    return said


def _inconclusive(run: Run, finding: Finding, first: Ranked) -> str:
    because = f", because {why_inconclusive(run, finding)}" if finding.reason else ""
    opening = f"The result for {_text(finding.text)} is inconclusive{because}"
    if len(run.candidates) == 1:
        return f"{opening}; it does not show whether {first.writer} wrote it."
    return (
        f"{opening}; of the {len(run.candidates):,} candidates it is most similar to {first.writer}, "
        "which does not show that any of them wrote it."
    )


def cautions(run: Run, finding: Finding) -> list[str]:
    """What a reader must be told beside the finding."""
    return [caution.particular or caution.general for caution in raised(run, finding)]


class Caution(NamedTuple):
    general: str  # true of every text that it is raised for
    particular: str = ""  # the same with this text's names and numbers


def raised(run: Run, finding: Finding) -> Iterator[Caution]:
    first = first_ranked(run, finding)
    if finding.outcome is Outcome.CONDITIONAL:
        yield Caution("With fewer than five writers the case cannot test whether someone else wrote the text.")
    elif finding.outcome is Outcome.NONE and not run.reference:
        yield Caution("There are no reference writers, so the other candidates stand in for “another writer”.")
    elif finding.outcome is Outcome.CANDIDATE and not run.reference:
        yield Caution("There are no reference writers, so the ratio is against the other candidates only.")
    outweighed = finding.reason is Reason.WEAK and (first.log10_lr or 0) * (1 + _SLACK) >= _BEYOND_WEAK
    if outweighed:
        why = (
            "against one other writer at a time. The more writers are compared, the closer the closest of them comes "
            "by chance, so naming one takes more."
        )
        yield Caution(
            f"The ratio is 10 or more, but it weighs a candidate {why}",
            f"The ratio of {ratio_text(first.log10_lr)} weighs {first.writer} {why}",
        )
    if finding.unlike and finding.reason is not Reason.UNLIKE:
        yield Caution("The text is also unlike the known material.")
    if is_weakened(finding):
        weakened = "The trials may not hold for this text, so its ratios have been weakened"
        yield Caution(f"{weakened}.", f"{weakened}: they are kept within {interval_text(finding.bounds)}.")
    elif first.bounded and first.log10_lr:
        yield Caution("The ratio is held at the limit that this case's validation can support.")
    if finding.closer_reference and not outweighed:
        yield Caution("A reference writer is more similar to the text than any candidate is.")
    for rerun, other, cause in (
        ("With topic words masked", finding.first_without_topic, "subject matter rather than style"),
        ("Without keyboard and autocorrect features", finding.first_without_keyboard, "a device rather than a person"),
    ):
        if other not in (None, first.writer):
            yield Caution(
                f"{rerun}, another candidate ranks first: the ranking may reflect {cause}.",
                f"{rerun}, {other} ranks first instead of {first.writer}: the ranking may reflect {cause}.",
            )


def agreement_sentence(run: Run, text_index: int) -> str:
    firsts = [(result.method, first_ranked(run, result.findings[text_index]).writer) for result in run.results]
    (method, writer), others = firsts[0], firsts[1:]
    if not others:
        return f"Only the method {method} was run."
    differing = [f"{other} ranks {choice} first" for other, choice in others if choice != writer]
    if not differing:
        return f"The methods {listed([name for name, _ in firsts], len(firsts))} all rank {writer} first."
    return f"The methods disagree: {method} ranks {writer} first, but {listed(differing, len(differing))}."


def linking_sentence(linking: Linking) -> str:
    if linking.threshold is None:
        return "The result is inconclusive: validation on these accounts supports no threshold for a link."
    linked = sum(link.linked for link in linking.links)
    if not linked:
        return "No two accounts are alike enough to be linked, which does not show that all have different writers."
    pairs = "1 pair of accounts is" if linked == 1 else f"{linked:,} pairs of accounts are"
    return f"{pairs} as alike as two parts of one account tend to be, which is a lead and not proof of one writer."


def timeline_sentence(timeline: Timeline) -> str:
    if not timeline.changes:
        return f"No change of writer was found in {_text(timeline.text)}, which does not show that it has only one."
    places = listed([f"{change.line + 1:,}" for change in timeline.changes])
    return (
        f"The style of {_text(timeline.text)} changes at about line{'s' if len(timeline.changes) > 1 else ''} {places}."
    )
