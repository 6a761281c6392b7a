"""The tests of a decision in plain words: what each asks, what it found, and what would settle a text that fails it."""

from collections.abc import Callable
from math import floor, log10
from typing import NamedTuple

from chatbio.decision import Criterion, Tested
from chatbio.presentation.numbers import percent, ratio_text
from chatbio.presentation.strings import outline_in_words, string_in_words
from chatbio.results import AttributionRun, CheckCode, Finding
from chatbio.text.plural import listed

TOO_SHORT = "too short to test"


class CriterionWords(NamedTuple):
    question: str
    measure: str
    value: str
    limit: str
    result: str  # "yes", "no", or that the text is too short to test


class _Words(NamedTuple):
    question: str
    measure: str
    number: Callable[[float], str]
    limit: str  # "at least" or "at most"
    because: str  # completes "inconclusive, because"
    remedy: str


def _count(value: float) -> str:
    return f"{value:,.0f}"


def _decimal(value: float) -> str:
    return f"{value:.2f}".replace("-", "−")


def _ratio(value: float) -> str:
    if 1 < value < 2:  # where a limit has a second decimal
        return f"{floor(value * 100) / 100:g}"
    return "over 1,000,000" if value > 1e6 else ratio_text(log10(value))


_LEAST, _MOST = "at least", "at most"
_MORE_TEXT = "More questioned text by the same writer, or more known text, may settle it."
_SAME_KIND = "Obtain known texts of the same kind as this one, from the candidates and from other people."
_HABIT = "too much of the likeness rests on a single habit{habit}, and one habit is not enough"
_CHECK_HABIT = "Find out whether the writer or the device supplies that habit, and obtain more questioned text."
_OWN = "Share of known passages "
_DISTANCE = "How much it differs from them, as a multiple of the ordinary variation among them"

_CRITERIA = {
    Criterion.NOT_COPIED: _Words(
        "Is the text more than a copy of known text?",
        "Share of its words that are copied from the known texts",
        percent,
        _MOST,
        "the text is also among the known texts",
        "Find the copy among the known texts, and exclude it.",
    ),
    Criterion.WRITERS: _Words(
        "Are there enough writers to compare with?",
        "Number of candidates, and of reference writers who are of their kind",
        _count,
        _LEAST,
        "there are too few other writers{fitting} to compare with",
        "Add texts by at least four other people of the candidate's own circle, in the same genre: the other people "
        "in the same phone or mailbox are best. Or attach a population of such writers.",
    ),
    Criterion.GENRE: _Words(
        "Do enough writers have known text of its genre?",
        "Number of such writers, provided that one is a candidate or that they also have the candidates' genre",
        _count,
        _LEAST,
        "the text is of a genre in which too few of the writers have known text",
        "Obtain known texts of that genre, or five reference writers who have both genres, and analyse each genre's "
        "texts in a run of their own. If a genre is stated wrongly, correct it.",
    ),
    Criterion.SCRIPT: _Words(
        "Do enough writers have known text in its script?",
        "Number of such writers, provided that one is a candidate",
        _count,
        _LEAST,
        "the text is in a script in which too few of the writers have known text",
        _SAME_KIND,
    ),
    Criterion.DOCUMENTS: _Words(
        "Do the known texts come from several days or documents?",
        "Number of writers for whom that is so",
        _count,
        _LEAST,
        "the method could be tested only on parts of a single document or day for each writer",
        "Add known texts from other days, or other documents, for each writer.",
    ),
    Criterion.TRIALS: _Words(
        "Could the method be tested on passages of this length?",
        "Number of trials, not counting those on outsiders' texts",
        _count,
        _LEAST,
        "there is too little text to test the method on passages of this length",
        _MORE_TEXT,
    ),
    Criterion.VALIDATED: _Words(
        "Were the ratios in those trials of any help?",
        "Their mark (Cllr: 0 is perfect, 1 is no help), after allowing for luck in the trials",
        _decimal,
        _MOST,
        "the method did not do well enough when it was tested on known texts of this length",
        _MORE_TEXT,
    ),
    Criterion.NOT_FOREIGN: _Words(
        "Is it in the language and form of the known texts?",
        _DISTANCE,
        _decimal,
        _MOST,
        "the text is unlike the known material",
        _SAME_KIND,
    ),
    Criterion.USUAL: _Words(
        "Is it like the texts that the method was tested on?",
        _DISTANCE,
        _decimal,
        _MOST,
        "the text is unlike the known material",
        _SAME_KIND,
    ),
    Criterion.AT_HOME: _Words(
        "Does anyone besides the most similar writer have text of its kind?",
        _OWN + "that differ from the other writers' texts at least as much as this text does",
        percent,
        _LEAST,
        "the most similar writer may be the only one with known text of this kind, which alone could explain the "
        "likeness",
        _SAME_KIND,
    ),
    Criterion.ONE_HAND: _Words(
        "Does it read as one person's throughout?",
        "Share of texts by one person that look like the work of two at least as much as this text does",
        percent,
        _LEAST,
        "the text may have two writers: {turn}",
        "Make each of the two parts a questioned text of its own, and analyse again.",
    ),
    Criterion.FIRST: _Words(
        "Is the most similar writer a candidate?",
        "Number of reference writers who are more similar than any candidate",
        _count,
        _MOST,
        "the reference writer {reference} is more similar to the text than any candidate is",
        "Consider whether that writer should be a candidate.",
    ),
    Criterion.RATIO: _Words(
        "Is the support more than weak?",
        "The likelihood ratio, before any weakening",
        _ratio,
        _LEAST,
        "the findings are too weak either way",
        _MORE_TEXT,
    ),
    Criterion.ODDS: _Words(
        "Is the ratio large enough for this number of candidates?",
        "The ratio before any limit is applied, divided by the number of other candidates",
        _ratio,
        _LEAST,
        "among {candidates} candidates, one would often be this similar by chance",
        "More questioned text, or outside evidence that narrows the candidates, may settle it.",
    ),
    Criterion.BEYOND_OUTSIDERS: _Words(
        "Is the likeness stronger than someone else's text would show?",
        "Share of outsiders' texts that resemble a candidate as strongly",
        percent,
        _MOST,
        "texts by other people too often resemble a candidate as strongly as this one does",
        "More questioned text may settle it, or more reference writers who share the candidate's subjects.",
    ),
    Criterion.TYPICAL: _Words(
        "Is the likeness as strong as a true writer's usually is?",
        _OWN + "that resemble their true writer no more strongly than this text resembles the candidate",
        percent,
        _LEAST,
        "the likeness is fainter than a true writer's usually is, so the text may be by someone outside the case",
        "Add reference writers, to make five writers or more. If other evidence shows that a candidate wrote it, "
        "declare a closed set.",
    ),
    Criterion.AS_OWN: _Words(
        "Is the likeness about as strong as in the candidate's own texts?",
        "Share of the candidate's own passages that resemble the candidate no more strongly than this text does",
        percent,
        _LEAST,
        "the likeness is fainter than in the candidate's own texts, and may be only what the people of their circle "
        "have in common",
        "Add reference writers of the candidate's own circle: the other people in the same phone or mailbox are best.",
    ),
    Criterion.WITHOUT_HABIT: _Words(
        "Does the likeness remain without the habit that counts most?",
        "Share of outsiders' texts that resemble a candidate as strongly, when every text loses its main habit",
        percent,
        _MOST,
        _HABIT,
        _CHECK_HABIT,
    ),
    Criterion.RATIO_WITHOUT_HABIT: _Words(
        "Is there still support without that habit?",
        "The ratio when that habit is left out",
        _ratio,
        _LEAST,
        _HABIT,
        _CHECK_HABIT,
    ),
    Criterion.THROUGHOUT: _Words(
        "Does the likeness come from more than a few lines?",
        _OWN + "whose likeness to their writer is at least as uneven from line to line as in this text",
        percent,
        _LEAST,
        "the result rests on a few lines",
        "Read the lines that weigh most, and exclude any that were pasted or forwarded.",
    ),
    Criterion.WORDING: _Words(
        "Do the words agree, without their capitals and punctuation?",
        _OWN
        + (
            "whose words point to their writer no better than this text's do (100% if its words put the same writer "
            "first)"
        ),
        percent,
        _LEAST,
        "the choice of words does not bear out the likeness, which may come from capitals and punctuation alone",
        "Obtain the original text, and find out on which device it was written.",
    ),
    Criterion.TOGETHER: _Words(
        "Did the same likeness hold up in the messages together?",
        "Number of the tests on one habit, on the words and on the candidate's circle that the messages together "
        "failed",
        _count,
        _MOST,
        "when the messages are taken together, their likeness to the same candidate may come from one habit, from a "
        "keyboard or from the manner of a whole circle",
        _CHECK_HABIT,
    ),
    Criterion.AGAINST_ALL: _Words(
        "Does it point away from every candidate, and more than weakly?",
        "The highest likelihood ratio, before any weakening",
        _ratio,
        _MOST,
        "the findings are too weak either way",
        _MORE_TEXT,
    ),
    Criterion.AGAINST_WITHOUT_HABIT: _Words(
        "Does it still point away without the habit that counts most?",
        "The highest ratio for any candidate when that habit is left out",
        _ratio,
        _MOST,
        _HABIT,
        _CHECK_HABIT,
    ),
    Criterion.ENOUGH_KNOWN: _Words(
        "Is there enough known text to recognise every candidate?",
        "The smallest amount of such text that any candidate has, as a share of what the writers usually have",
        percent,
        _LEAST,
        "there is too little known text of this kind by {little_known} to rule anyone out",
        "Add known text by {little_known}, from several days or documents.",
    ),
    Criterion.NO_SECOND_ACCOUNT: _Words(
        "Is the most similar reference writer a different person from every candidate?",
        "How much that writer's texts and a candidate's resemble each other, as a share of how much each person's "
        "texts resemble their own",
        percent,
        _MOST,
        "the most similar writer, {reference}, may be {twin} under another name",
        "If {reference} and {twin} are one person, merge them and analyse again.",
    ),
}
_LEFT_OUT = {code for code in CheckCode if code.name.startswith("LEFT_OUT")}


def tests(finding: Finding) -> list[CriterionWords]:
    """Empty for a finding under policy 1, which kept no record of them."""
    return [_worded(test) for test in finding.decision.tests] if finding.decision else []


def _worded(test: Tested[Criterion]) -> CriterionWords:
    words = _CRITERIA[test.criterion]
    value, result = (
        ("–", TOO_SHORT) if test.value is None else (words.number(test.value), "yes" if test.passed else "no")
    )
    return CriterionWords(words.question, words.measure, value, f"{words.limit} {words.number(test.limit)}", result)


def because(run: AttributionRun, finding: Finding) -> str:
    """Why it is inconclusive: the first test that it failed."""
    return _filled(run, finding, lambda words: words.because)


def remedy(run: AttributionRun, finding: Finding) -> str:
    """What would settle it. Empty where nothing is unsettled."""
    return _filled(run, finding, lambda words: words.remedy)


def _filled(run: AttributionRun, finding: Finding, part: Callable[[_Words], str]) -> str:
    if finding.decision is None or not finding.decision.failed:
        return ""
    wording = part(_CRITERIA[finding.decision.failed[0].criterion])
    return wording.format(
        candidates=f"{len(run.candidates):,}",
        fitting=" of the candidate's kind" * any(check.code in _LEFT_OUT for check in run.checks),
        habit=f" ({weightiest_habit(run, finding)})" if finding.habit and "{habit}" in wording else "",
        little_known=listed(finding.little_known),
        reference=finding.closest_reference,
        twin=finding.second_account_of,
        turn=turn(finding),
    )


def weightiest_habit(run: AttributionRun, finding: Finding) -> str:
    """In plain words. Empty where the text repeats nothing."""
    if not finding.habit:
        return ""
    text = run.questioned_by_name.get(finding.text)  # none for one message of it
    unit = "message" if text and len(text.messages) > 1 else "line"
    if finding.habit_is_outline:
        return outline_in_words(finding.habit, unit)
    return string_in_words(finding.habit, text.text if text else "", unit)


def turn(finding: Finding) -> str:
    """Where a text of two hands changes."""
    if finding.turn is None:
        return ""
    before, after = (name or "a reference writer" for name in (finding.turn.before, finding.turn.after))
    place = f"line {finding.turn.line + 1:,}" if finding.turn.line else f"about character {finding.turn.offset + 1:,}"
    return f"it is most like {before} before {place}, and {after if after != before else 'another'} from there on"
