"""The tests that decided each finding, and the limits of the policy."""

from chatbio.decision import Criterion, Policy
from chatbio.presentation import criteria
from chatbio.presentation.criteria import CriterionWords
from chatbio.presentation.numbers import ABSENT
from chatbio.presentation.outcomes import by_time
from chatbio.presentation.policy import limits, policy_name
from chatbio.report.blocks import Content, Emphasis, marked
from chatbio.report.draft import ReportDraft, number
from chatbio.results import AttributionRun, Finding
from chatbio.text.arrays import slices
from chatbio.text.plural import listed

_ACROSS = 3  # texts in one table
_MOST_TEXTS = 24
_RULE = (
    "One fixed rule decides every finding. The trials that give the error rates were decided by the same rule. It "
    "asks three things. First, is there enough of the right material for a ratio? If not, the text gets none. "
    "Second, can the method be trusted on this text? It must be like the known texts, and read as one person's. "
    "Its likeness to a candidate must not rest on a single habit, on a few lines or on what a keyboard supplies. "
    "If not, its ratios are weakened. Third, is the result strong enough? A text that fails any of the tests is "
    "inconclusive."
)


def rule(draft: ReportDraft, run: AttributionRun) -> None:
    """The rule and its limits stand once, with the first run that they decided."""
    assert run.policy
    runs = (each.run for each in draft.dossier.analyses if isinstance(each.run, AttributionRun))
    is_first = next(each for each in runs if each.policy == run.policy) is run
    if is_first:
        draft.say(_RULE)
    _tests(draft, [run.findings[at] for at in by_time(run)])
    if is_first:
        _limits(draft, run.policy)


def _limits(draft: ReportDraft, policy: Policy) -> None:
    note = (
        "These limits were fixed before this case. Only one can differ: a laboratory's own verbal scale can raise the "
        "ratio that is needed to name a candidate."
    )
    title = f"The limits of {policy_name(policy.version)}"
    draft.table(title, ("Limit", number("Value")), limits(policy), note)


def _tests(draft: ReportDraft, findings: list[Finding]) -> None:
    draft.say(
        "In the table of tests, each question has under it what was measured, and the value that was needed. The value "
        "that was found is in brackets. A dash means that the test did not apply."
    )
    if len(findings) > _MOST_TEXTS:
        draft.say(f"The first {_MOST_TEXTS} of {len(findings):,} texts are set out here. The JSON export has them all.")
    for part in slices(min(len(findings), _MOST_TEXTS), _ACROSS):
        shown = findings[part]
        tested = [_by_criterion(finding) for finding in shown]
        rows = [_row([each.get(test) for each in tested]) for test in Criterion if any(test in each for each in tested)]
        names = [finding.text for finding in shown]
        draft.table(f"The tests of {listed(names)}", ("Test", *names), rows)


def _by_criterion(finding: Finding) -> dict[Criterion, CriterionWords]:
    tests = finding.decision.tests if finding.decision else ()
    return {test.criterion: words for test, words in zip(tests, criteria.tests(finding), strict=True)}


def _row(answers: list[CriterionWords | None]) -> list[Content]:
    first, *others = filter(None, answers)
    one_limit = all(other.limit == first.limit for other in others)
    cells: list[Content] = [
        (first.question, marked(first.measure + f". Needed: {first.limit}" * one_limit, Emphasis.MUTED))
    ]
    for words in answers:
        if words is None:
            cells.append(ABSENT)
        else:
            found = words.result if words.result == criteria.TOO_SHORT else f"{words.result} ({words.value})"
            answer = marked(found, Emphasis.STRONG if words.result == "no" else Emphasis.PLAIN)
            cells.append(answer if one_limit else (answer, marked(words.limit, Emphasis.MUTED)))
    return cells
