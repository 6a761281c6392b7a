"""A run's answer to its question. Every surface gives these statements, word for word."""

from collections.abc import Iterator
from typing import NamedTuple

from chatbio.model import Question
from chatbio.presentation import criteria, findings, linking, one_hand, rolling, validation
from chatbio.presentation.policy import policy_note
from chatbio.results import AttributionRun, Finding, LinkingRun, OneHandRun, RollingRun, Run, VerificationRun

CASE_FAILED = "The case file failed its integrity check, so the material may have been altered."
QUESTIONS = {
    Question.ATTRIBUTION: "Which of the candidates, if any, wrote the questioned text?",
    Question.VERIFICATION: "Did the candidate write the questioned text?",
    Question.LINKING: "Which accounts, if any, are written by one person?",
    Question.ROLLING: "Where in the questioned text, if anywhere, does the writer change?",
    Question.ONE_HAND: "Which of the questioned texts, if any, are by one hand?",
}


class Statement(NamedTuple):
    """The answer for one questioned text, or for the accounts or texts together."""

    subject: str
    headline: str
    sentence: str
    cautions: tuple[str, ...] = ()
    remedy: str = ""  # what would settle an inconclusive text


class Propositions(NamedTuple):
    scope: str
    first: str
    second: str


def statement(run: Run, position: int = 0) -> Statement:
    """`position` is that of a questioned text."""
    match run:
        case AttributionRun():
            return of_finding(run, run.findings[position])
        case RollingRun():
            timeline = run.timelines[position]
            said = rolling.headline(timeline), rolling.sentence(timeline)
            return Statement(timeline.text, *said, tuple(rolling.cautions(timeline)))
        case LinkingRun():
            said = linking.headline(run.linking), linking.sentence(run.linking)
            return Statement("Accounts", *said, linking.cautions(run.linking))
        case OneHandRun():
            said = one_hand.headline(run), one_hand.sentence(run)
            return Statement("Questioned texts", *said, one_hand.cautions(run), one_hand.remedy(run))
    raise TypeError(f"{type(run).__name__} answers no question")


def of_finding(run: AttributionRun, finding: Finding) -> Statement:
    """Of any method's finding. Only the main method's is the run's answer."""
    said = findings.headline(run, finding), findings.sentence(run, finding)
    return Statement(finding.text, *said, tuple(findings.cautions(run, finding)), criteria.remedy(run, finding))


def for_each_text(run: Run) -> bool:
    """Whether each questioned text has an answer of its own."""
    return not isinstance(run, LinkingRun | OneHandRun)


def statements(run: Run) -> Iterator[Statement]:
    return (statement(run, position) for position in range(len(run.questioned) if for_each_text(run) else 1))


def notices(run: Run) -> list[str]:
    """What must be said before any of the statements."""
    return list(filter(None, [CASE_FAILED if run.case_failed else "", policy_note(run), _closed_set(run)]))


def _closed_set(run: Run) -> str:
    if not (isinstance(run, AttributionRun) and run.request.closed_set):
        return ""
    return (
        "The analyst has declared that one of the candidates wrote each text, for this reason: "
        f"“{run.request.closed_set}” ChatBio has not tested that, and every finding depends on it."
    )


def ratio_meaning(run: Run) -> str:
    """What a ratio is, and what a lay reader is apt to take it for. Empty for a run that gives none."""
    if isinstance(run, AttributionRun) and any(finding.ratios is not None for finding in run.findings):
        return (
            "The “findings” are a text's spelling, punctuation and wording. A ratio says how many times more often one "
            "would meet such writing if the person wrote the text than if someone else did. It does not say how many "
            "times more likely they are to be the writer. The odds of that depend on all the other evidence, and are "
            "for the court."
        )
    if isinstance(run, OneHandRun) and any(pair.log10_lr is not None for pair in run.pairs):
        return (
            "The “findings” are how alike two texts are in spelling, punctuation and wording. A ratio says how many "
            "times more often one would meet such a pair if one person wrote both than if two people did. It does not "
            "give the odds that one person wrote them. Those depend on all the other evidence, and are for the court."
        )
    return ""


def reliability(run: Run) -> str:
    """How far the answer can be trusted, for a lay reader."""
    match run:
        case AttributionRun():
            return validation.reliability(run)
        case LinkingRun():
            return linking.reliability(run.linking)
        case OneHandRun():
            return one_hand.reliability(run)
    return rolling.RELIABILITY


def propositions(run: Run) -> Propositions:
    match run:
        case AttributionRun():
            second = f"It was written by {findings.against(run)}."
            if isinstance(run, VerificationRun):
                return Propositions("each questioned text", f"The text was written by {run.candidates[0]}.", second)
            scope = "each questioned text and each candidate in turn"
            return Propositions(scope, "The text was written by that candidate.", second)
        case LinkingRun():
            return Propositions("each pair of accounts", "One person wrote both.", "Two people wrote them.")
        case OneHandRun():
            second = "Two different people, who write like the known writers in this case, wrote them."
            return Propositions("each pair of questioned texts", "One person wrote both.", second)
    return Propositions("each questioned text", "The writer changes within the text.", "One person wrote all of it.")


def leading_names(run: Run, position: int, most: int) -> list[str]:
    """The questioned text at this position and the writers whom its answer is most about."""
    match run:
        case AttributionRun():
            finding = run.findings[position]
            return [finding.text, *(ranked.writer for ranked in finding.ranking(run.candidates, most))]
        case RollingRun():
            timeline = run.timelines[position]
            sides = [name for change in timeline.changes for name in (change.before, change.after) if name]
            return [timeline.text, *list(dict.fromkeys([*sides, *run.candidates]))[:most]]
        case LinkingRun():
            return [name for link in run.linking.links[: most // 2] for name in (link.first, link.second)]
        case OneHandRun():
            return [text.name for text in run.questioned[:most]]
    return []
