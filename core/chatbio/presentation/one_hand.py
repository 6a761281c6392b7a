"""Questioned texts against each other, in words."""

from collections import Counter
from typing import NamedTuple

from chatbio.decision import Tested
from chatbio.pairs import PairCriterion as Criterion
from chatbio.pairs import PairFinding, PairOutcome
from chatbio.presentation.measures import NOT_CHANCES
from chatbio.presentation.numbers import SLACK, interval_text, percent, rate_text, ratio_text
from chatbio.results import OneHandRun, PairValidation
from chatbio.text.plural import counted, listed

MOST_SAID = 3  # pairs or groups in the run's own statement
VERDICTS = {
    PairOutcome.ONE_HAND: "Supports one hand",
    PairOutcome.TWO_HANDS: "Supports different hands",
    PairOutcome.INCONCLUSIVE: "Inconclusive",
}
PAIR_COLUMNS = ("Text", "Other text", "Finding", "Ratio", "90% interval")
TEST_COLUMNS = ("Test", "Found", "Needed", "Passed")
VALIDATION_COLUMNS = ("Trials", "Cllr", "One hand found", "Wrongly one hand", "Wrongly different hands")
_MORE_TEXT = "More text of the same kind might settle it."
_THEIR_KIND = "Add texts of the same kind, language and community by other people."


class _Words(NamedTuple):
    measure: str
    shown: str  # "share", "count", "number" or "flag"
    failure: str  # with {value} and {limit}
    remedy: str


_CRITERIA = {
    Criterion.NOT_COPIED: _Words(
        "Share of either text that is also in another questioned text",
        "share",
        "{value} of one text stands word for word in another questioned text, and anyone can copy",
        "Question only what each writer composed.",
    ),
    Criterion.AS_TYPED: _Words(
        "Was either text retyped?",
        "flag",
        "a retyped text has its typist's capitals and punctuation",
        "Obtain the texts as they were typed.",
    ),
    Criterion.LENGTH: _Words(
        "Characters to compare in the shorter text",
        "count",
        "the shorter text has {value} characters to compare, and {limit} are needed",
        _MORE_TEXT,
    ),
    Criterion.WRITERS: _Words(
        "Known writers with enough text to test the method",
        "count",
        "it takes {limit} known writers with enough text of this genre, from different days or documents, and the case "
        "has {value}",
        "Add reference writers of the same kind, or attach a population.",
    ),
    Criterion.BOTH_GENRES: _Words(
        "Known writers who have both genres",
        "count",
        "the texts are of different genres, so it takes {limit} known writers with enough text of both, and the case "
        "has {value}",
        "Add reference writers who have both genres.",
    ),
    Criterion.VALIDATED: _Words(
        "Mark for the ratios in the trials (Cllr: 0 is perfect, 1 is no help), after allowing for luck",
        "number",
        "on known texts of this length the method was not shown to be better than guessing",
        _MORE_TEXT,
    ),
    Criterion.USUAL: _Words(
        "Difference from the known texts, as a multiple of the ordinary variation among them",
        "number",
        "at least one of the texts is unlike the known writers' in language, genre or manner",
        _THEIR_KIND,
    ),
    Criterion.COMMUNITY: _Words(
        "Share of comparable pairs by one person that have at least as many words that no other writer uses",
        "share",
        "the texts' vocabulary or length of line is unusual among the known writers, so a shared community, subject "
        "or genre could explain any likeness",
        _THEIR_KIND,
    ),
    Criterion.CLOSE: _Words(
        "Share of pairs by one person that differ at least as much as these two texts do",
        "share",
        "the texts differ more than one writer's texts usually do",
        _MORE_TEXT,
    ),
    Criterion.FORM: _Words(
        "Ratio from capitals, punctuation and spacing alone",
        "number",
        "the likeness is in the words alone, which a shared subject could explain",
        _MORE_TEXT,
    ),
    Criterion.WORDING: _Words(
        "Ratio from the words alone",
        "number",
        "the likeness is not in the words, and a shared keyboard or program could explain it",
        _MORE_TEXT,
    ),
    Criterion.ONE_GENRE: _Words(
        "Are the texts of different genres?",
        "flag",
        "one person may write very differently in two genres",
        "Compare texts of one genre.",
    ),
    Criterion.BOTH_DIFFER: _Words(
        "The higher of the ratios from the words alone and from the typing alone",
        "number",
        "the texts differ in their words or in their typing but not in both, as after a change of subject or keyboard",
        _MORE_TEXT,
    ),
    Criterion.RATIO: _Words(
        "The ratio, for one hand or for two", "number", "a finding needs a ratio of at least {limit}", _MORE_TEXT
    ),
    Criterion.ODDS: _Words(
        "The ratio before any limit, divided by the number of other questioned texts",
        "number",
        "among so many texts some pair would be this alike by chance",
        _MORE_TEXT,
    ),
    Criterion.BEYOND_OTHERS: _Words(
        "Share of pairs by two people that are at least as alike as these two texts",
        "share",
        "{value} of the known pairs by two people are as alike",
        _MORE_TEXT,
    ),
}
_AT_MOST = {
    Criterion.NOT_COPIED,
    Criterion.VALIDATED,
    Criterion.USUAL,
    Criterion.BOTH_DIFFER,
    Criterion.BEYOND_OTHERS,
}


def headline(run: OneHandRun) -> str:
    if len(run.groups) == 1:
        return f"Supports one hand for {listed(run.groups[0])}"
    if run.groups:
        return f"Supports one hand within each of {len(run.groups):,} groups"
    outcomes = {pair.outcome for pair in run.pairs}
    return VERDICTS[outcomes.pop()] if len(outcomes) == 1 else "No texts are shown to be by one hand"


def sentence(run: OneHandRun) -> str:
    reasons = {_reason(pair) if pair.log10_lr is None else "" for pair in run.pairs}
    if len(run.pairs) > 1 and len(reasons) == 1 and all(reasons):
        return f"No ratio is given for any of the {len(run.pairs):,} pairs of texts, because {reasons.pop()}."
    if len(run.pairs) <= MOST_SAID:
        return " ".join(pair_sentence(run, pair) for pair in run.pairs)
    counts = Counter(pair.outcome for pair in run.pairs)
    said = (
        f"Of {len(run.pairs):,} pairs of texts, the findings support one hand for {counts[PairOutcome.ONE_HAND]:,} "
        f"and different hands for {counts[PairOutcome.TWO_HANDS]:,}, and are inconclusive for "
        f"{counts[PairOutcome.INCONCLUSIVE]:,}."
    )
    return f"{said} {groups(run, MOST_SAID)}".strip()


def groups(run: OneHandRun, most: int | None = None) -> str:
    said = "; ".join(listed(group, len(group)) for group in run.groups[:most])
    more = f"; and {counted(len(run.groups) - most, 'more group')}" if most and len(run.groups) > most else ""
    return said and f"The findings support one hand for every two texts within these groups: {said}{more}."


def cautions(run: OneHandRun) -> tuple[str, ...]:
    said = []
    if run.groups:
        said.append("This does not say whose hand it is.")
    if run.groups and len(run.pairs) > 1:
        said.append("Each ratio is for one pair, and the ratios must not be multiplied.")
    within = sum(len(group) * (len(group) - 1) // 2 for group in run.groups)
    if beyond := sum(pair.outcome is PairOutcome.ONE_HAND for pair in run.pairs) - within:
        said.append(f"One hand is also supported for {counted(beyond, 'pair')} outside the groups.")
    return tuple(said)


def remedy(run: OneHandRun) -> str:
    """For the commonest obstacle."""
    obstacles = Counter(pair.obstacle for pair in run.pairs if pair.obstacle)
    return _CRITERIA[obstacles.most_common(1)[0][0]].remedy if obstacles else ""


def pair_sentence(run: OneHandRun, pair: PairFinding) -> str:
    both = f"{pair.first} and {pair.second}"
    reason = _reason(pair)
    if pair.log10_lr is None:
        return f"No ratio is given for {both}, because {reason}."
    size = abs(pair.log10_lr)
    likelier, other = ("one person", "two people")[:: 1 if pair.log10_lr >= 0 else -1]
    weight = f"{ratio_text(size)} times more probable if {likelier} wrote them than if {other} did"
    if pair.held:
        weakened = f"the ratio was weakened to {ratio_text(pair.log10_lr)}"
        return f"For {both} the result is inconclusive, and {weakened}, because {reason}."
    if reason:
        weight = "about as probable whether one person or two wrote them" if ratio_text(size) == "1" else weight
        return f"For {both} the result is inconclusive: the findings are {weight}, and {reason}."
    limit = " There were too few known pairs to test a stronger ratio." * pair.bounded
    support = f"{run.request.scale.words(size + SLACK)} for {'one hand' if pair.log10_lr > 0 else 'different hands'}"
    return f"For {both} the findings are {weight}, which is {support}.{limit}"


def pair_row(pair: PairFinding) -> tuple[str, str, str, str, str]:
    interval = "weakened" if pair.held else "at the limit" if pair.bounded else interval_text(pair.interval)
    return pair.first, pair.second, VERDICTS[pair.outcome], ratio_text(pair.log10_lr), interval


def listed_pairs(run: OneHandRun, top: int | None) -> list[PairFinding]:
    """Every pair that supports one hand, and those of the first `top` that do not."""
    return [p for rank, p in enumerate(run.pairs) if p.outcome is PairOutcome.ONE_HAND or top is None or rank < top]


def test_rows(pair: PairFinding) -> list[tuple[str, str, str, str]]:
    """Under `TEST_COLUMNS`."""
    rows = []
    for test in pair.tests:
        words, (value, limit) = _CRITERIA[test.criterion], _shown(test)
        needed = limit if words.shown == "flag" else f"at {'most' if test.criterion in _AT_MOST else 'least'} {limit}"
        rows.append((words.measure, value, needed, "yes" if test.passed else "no"))
    return rows


def validation_row(trials: PairValidation) -> tuple[str, ...]:
    kind = f"{trials.length:,} characters{' of ' * bool(trials.genres)}{' and '.join(trials.genres)}"
    rates = trials.joined_right, trials.joined_wrong, trials.parted_wrong
    return f"{kind}, by {trials.writers:,} writers", f"{trials.cllr:.2f}", *map(rate_text, rates)


def reliability(run: OneHandRun) -> str:
    used = {pair.validation for pair in run.pairs if pair.log10_lr is not None}
    trials = [validation for place, validation in enumerate(run.validations) if place in used]
    if not trials:
        return "No pair was given a ratio, so no error rate applies."
    worst = max(trials, key=lambda each: (each.joined_wrong.value, each.joined_wrong.high))
    where = "At the length where it erred most, it" if len(trials) > 1 else "It"
    return (
        f"The method was tested on pairs of texts by {worst.writers:,} known writers. {where} found one hand in "
        f"{percent(worst.joined_right.value)} of the pairs by one person, and wrongly in "
        f"{percent(worst.joined_wrong.value)} of the pairs by two people. With other writers that mistake might be "
        f"commoner: the tests do not rule out {percent(worst.joined_wrong.high)} of such pairs. {NOT_CHANCES}"
    )


def _reason(pair: PairFinding) -> str:
    """Of the first test that it failed. Empty if there is none."""
    for test in pair.tests:
        if not test.passed:
            value, limit = _shown(test)
            return _CRITERIA[test.criterion].failure.format(value=value, limit=limit)
    return ""


def _shown(test: Tested[Criterion]) -> tuple[str, str]:
    assert test.value is not None, "a pair is measured by every test that applies to it"
    match _CRITERIA[test.criterion].shown:
        case "share":
            return percent(test.value), percent(test.limit)
        case "count":
            return f"{test.value:,.0f}", f"{test.limit:,.0f}"
        case "flag":
            return "yes" if test.value else "no", "no"
    return f"{test.value:,.2f}", f"{test.limit:g}"
