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
    "One fixed rule decides every finding, and decided the trials from which the error rates come. It asks in turn "
    "whether there can be a ratio at all; whether the trials hold for this text, which must be like the known texts "
    "and read as one person's; and whether the result is strong enough, and rests on more than one habit, a few lines "
    "or a keyboard. A text that fails any test is inconclusive. If it fails one of the first kind it gets no ratio, "
    "and where the trials may not hold for it, its ratios are held close to 1."
)


def decision(draft: ReportDraft) -> None:
    draft.say(_RULE)
    policies: dict[Policy, None] = {}
    for analysis in draft.each_run(lambda each: isinstance(each.run, AttributionRun) and each.run.policy):
        if isinstance(run := analysis.run, AttributionRun) and run.policy:
            policies[run.policy] = None
            _tests(draft, [run.findings[at] for at in by_time(run)])
    for policy in policies:
        note = "They were fixed before this case. Only the least ratio can differ: a laboratory's scale can raise it."
        draft.table(f"The limits of {policy_name(policy.version)}", ("Limit", number("Value")), limits(policy), note)


def _tests(draft: ReportDraft, findings: list[Finding]) -> None:
    if len(findings) > _MOST_TEXTS:
        draft.say(f"The first {_MOST_TEXTS} of {len(findings):,} texts are set out here. The JSON export has them all.")
    for part in slices(min(len(findings), _MOST_TEXTS), _ACROSS):
        shown = findings[part]
        tested = [_by_criterion(finding) for finding in shown]
        rows = [_row([each.get(test) for each in tested]) for test in Criterion if any(test in each for each in tested)]
        note = f"Beside each answer is what was measured. {ABSENT} means that the test did not apply."
        names = [finding.text for finding in shown]
        draft.table(f"The tests of {listed(names)}", ("Test", *names), rows, note)


def _by_criterion(finding: Finding) -> dict[Criterion, CriterionWords]:
    tests = finding.decision.tests if finding.decision else ()
    return {test.criterion: words for test, words in zip(tests, criteria.tests(finding), strict=True)}


def _row(answers: list[CriterionWords | None]) -> list[Content]:
    first, *others = filter(None, answers)
    one_limit = all(other.limit == first.limit for other in others)
    cells: list[Content] = [(first.question, marked(first.measure + f": {first.limit}" * one_limit, Emphasis.MUTED))]
    for words in answers:
        if words is None:
            cells.append(ABSENT)
        else:
            found = words.result if words.result == criteria.TOO_SHORT else f"{words.result} ({words.value})"
            answer = marked(found, Emphasis.STRONG if words.result == "no" else Emphasis.PLAIN)
            cells.append(answer if one_limit else (answer, marked(words.limit, Emphasis.MUTED)))
    return cells
