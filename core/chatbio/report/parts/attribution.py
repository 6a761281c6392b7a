"""The report's chapters on who wrote a text. Verification has the same ones, without the ranking."""

from collections import defaultdict
from collections.abc import Iterable

from chatbio.model import VerbalScale
from chatbio.presentation import answers, findings
from chatbio.presentation.outcomes import by_time
from chatbio.presentation.validation import optimism
from chatbio.report.blocks import Callout, titled
from chatbio.report.draft import ReportDraft
from chatbio.report.limits import MOST_IN_FULL, MOST_TEXTS_IN_BODY
from chatbio.report.parts import decision, details, features, validation
from chatbio.report.parts.chapters import Chapters, outcome_table
from chatbio.results import AttributionRun, Evidence, Finding, Outcome, SplitBy
from chatbio.text.plural import counted, listed

_RATIOS = (
    "A score only says how alike two bodies of writing are. To say how much it means, the software takes known texts "
    "from this case, holds them back, cuts them to about the length of the questioned text, and scores them against "
    "their true writers and against others. From these trials it learns how often such a score arises in each "
    "situation. The result is a likelihood ratio. A ratio of 100 means that the findings are 100 times more probable "
    "if the candidate wrote the text than if another writer did; 1/100 means the reverse; 1 means that they do not "
    "help. None of these is the odds that the candidate wrote it. A ratio is never reported as stronger than the "
    "number of separate trials can justify: 60 trials justify at most 60."
)
_OUTCOMES = (
    "A ratio alone names no one. Someone is always the most similar, even when no candidate wrote the text, and a "
    "subject, a kind of text or a telephone can make strangers look alike. So a finding supports a candidate, or "
    "points away from them all, only if it passes further tests. Otherwise it is inconclusive."
)
_DEPENDENT = "The ratios of different texts rest on the same known texts, so they must not be multiplied together."
_RATIO_LITERATURE = (
    "European Network of Forensic Science Institutes (2015), Guideline for Evaluative Reporting in Forensic Science.",
    "Morrison and others (2021), Consensus on validation of forensic voice comparison, Science & Justice 61(3), "
    "299–309. It was written for voices; its approach is applied here to text.",
    "Brümmer and du Preez (2006), Application-independent evaluation of speaker detection, Computer Speech & "
    "Language 20(2–3), 230–275, for Cllr.",
)
_TERMS = (
    *("score", "ratio", "interval", "bounds", "reference", "trial", "cllr", "cllr_min", "tippett", "named_right"),
    *("outsider", "outsider_named", "weight", "share_interval", "weakened", "policy"),
)
_RANKING_TERMS = ("accuracy", "macro_f1", "log_loss", "cmc", "confusion", "named_wrong", "chance")


class AttributionChapters(Chapters):
    literature = _RATIO_LITERATURE
    has_details = True

    def __init__(self, run: AttributionRun) -> None:
        self.run = run
        self.terms = _TERMS + _RANKING_TERMS if len(run.candidates) > 1 else _TERMS
        self.has_tests = run.policy is not None
        self.has_features = any(map(self.evidence, range(len(run.findings))))

    def summary(self, draft: ReportDraft) -> None:
        run = self.run
        if len(run.findings) > MOST_IN_FULL:
            outcome_table(draft, run)
            return
        for finding in (run.findings[at] for at in by_time(run)):
            title = f"{finding.text} – {findings.headline(run, finding)}"
            draft.blocks.append(Callout(title, (findings.sentence(run, finding),)))

    def doubts(self) -> list[str]:
        concluded = [finding for finding in self.run.findings if finding.outcome is not Outcome.INCONCLUSIVE]
        return [
            caution if len(texts) == len(concluded) else f"{listed(texts, 5)}: {caution}"
            for caution, texts in _cautions(self.run, concluded, doubts=True).items()
        ]

    def findings(self, draft: ReportDraft) -> None:
        run = self.run
        if len(run.findings) > MOST_TEXTS_IN_BODY:
            draft.say(f"Each text was evaluated on its own. The details are in {draft.where('results')}.")
            details.overview(draft, run)
            return
        shared = [each for each, texts in _cautions(run, run.findings).items() if len(texts) == len(run.findings) > 1]
        for at in by_time(run):
            said = answers.statement(run, at)
            own = (caution for caution in said.cautions if caution not in shared)
            draft.say(titled(said.subject, " ".join([said.sentence, *own])))
            if said.remedy:
                draft.bullets(titled("What would settle it", said.remedy))
        if shared:
            draft.say(titled("For every text", " ".join(shared)))
        tests = f", and the tests that decided them in {draft.where('decision')}" if self.has_tests else ""
        draft.say(f"The figures behind these findings are in {draft.where('results')}{tests}.")

    def limitations(self, draft: ReportDraft) -> None:
        run = self.run
        if optimistic := optimism(run):
            draft.say(titled("Validation", optimistic))
        if len(run.findings) > MOST_TEXTS_IN_BODY:
            draft.say(*(titled(listed(texts, 5), each) for each, texts in _cautions(run, run.findings).items()))
        draft.say(titled("Population", _population(run)))
        if sum(finding.ratios is not None for finding in run.findings) > 1:
            draft.say(titled("Several ratios", _DEPENDENT))

    def details(self, draft: ReportDraft) -> None:
        details.details(draft, self.run)

    def features(self, draft: ReportDraft) -> None:
        features.for_and_against(draft, self.run)

    def method(self, draft: ReportDraft) -> None:
        record = (
            f"The tests are in {draft.where('decision')}."
            if self.has_tests
            else "This run kept no record of the tests."
        )
        draft.say(_RATIOS, f"{_OUTCOMES} {record}")
        _verbal_scale(draft, self.run.request.scale)

    def tests(self, draft: ReportDraft) -> None:
        decision.rule(draft, self.run)

    def validation(self, draft: ReportDraft) -> None:
        validation.validation(draft, self.run)

    def cites_lines(self, position: int) -> bool:
        return self.run.findings[position].turn is not None

    def evidence(self, position: int) -> Evidence | None:
        leading = self.run.findings[position].evidence[:1]
        return next((evidence for evidence in leading if evidence.spans or evidence.habits), None)


def _population(run: AttributionRun) -> str:
    if run.split.by is SplitBy.COMMUNITY:
        return (
            f"The {counted(len(run.reference), 'reference writer')} are not of the candidate's community. The ratios "
            "are corrected for that by a measurement on other people, and hold only as far as it carries over."
        )
    if run.reference:
        others = ", with the other candidates," if len(run.candidates) > 1 else ""
        return (
            f"The {counted(len(run.reference), 'reference writer')}{others} stand for whoever else might have written. "
            "The ratios hold only against people like them. Whether they are the right people to compare with is for "
            "the examiner to judge."
        )
    return (
        "No reference writers were compared, so the run says nothing of how rare the habits are among people at large."
    )


def _verbal_scale(draft: ReportDraft, scale: VerbalScale) -> None:
    ends = [f"to {ratio:,.10g}" for ratio, _ in scale.steps[1:]] + ["or more"]
    draft.table(
        "The verbal scale",
        ("Likelihood ratio", "Words"),
        ((f"{ratio:,.10g} {end}", words) for (ratio, words), end in zip(scale.steps, ends, strict=True)),
        f"Scale: {scale.name}. A ratio below 1 points away from the candidate: 1/100 is as strong as 100.",
    )


def _cautions(run: AttributionRun, chosen: Iterable[Finding], doubts: bool = False) -> dict[str, list[str]]:
    """Each kind of caution, with the texts that it is raised for."""
    texts = defaultdict(list)
    for finding in chosen:
        for caution in findings.raised(run, finding):
            if caution.is_doubt or not doubts:
                texts[caution.general].append(finding.text)
    return texts
