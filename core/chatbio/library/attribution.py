"""A finding with the run that it needs in order to speak."""

from dataclasses import dataclass

from chatbio.habits.table import HabitTable
from chatbio.presentation import answers, criteria
from chatbio.presentation.checks import warning_lines
from chatbio.presentation.findings import first_ranked
from chatbio.results import AttributionRun, EvidenceSpan, Finding, Habit, Outcome, RankedWriter


@dataclass(frozen=True, eq=False, repr=False)
class Attribution:
    """The answer for one questioned text. Printed, it says what the window and the report would."""

    run: AttributionRun
    finding: Finding
    import_notes: tuple[str, ...] = ()
    description: HabitTable | None = None  # of a lone suspect, for whom there can be no ratio

    @property
    def text(self) -> str:
        """The name of the questioned text."""
        return self.finding.text

    @property
    def outcome(self) -> Outcome:
        return self.finding.outcome

    @property
    def writer(self) -> str | None:
        """Whom the finding supports, if anyone. Someone always ranks first, and that alone is no support."""
        return first_ranked(self.run, self.finding).writer if self.finding.names_one else None

    @property
    def ratio(self) -> float | None:
        """The likelihood ratio for `writer`. The ranking has every candidate's, whatever the outcome."""
        log10_lr = first_ranked(self.run, self.finding).log10_lr
        return 10**log10_lr if self.finding.names_one and log10_lr is not None else None

    @property
    def ranking(self) -> list[RankedWriter]:
        return self.finding.ranking(self.run.candidates)

    @property
    def habits(self) -> tuple[Habit, ...]:
        """The words and patterns that speak most for the first candidate, down to those that speak most against."""
        return self.finding.evidence[0].habits if self.finding.evidence else ()

    @property
    def evidence(self) -> tuple[EvidenceSpan, ...]:
        """The passages that speak most for the first candidate, down to those that speak most against."""
        return self.finding.evidence[0].spans if self.finding.evidence else ()

    @property
    def headline(self) -> str:
        return answers.of_finding(self.run, self.finding).headline

    @property
    def sentence(self) -> str:
        return answers.of_finding(self.run, self.finding).sentence

    @property
    def cautions(self) -> tuple[str, ...]:
        """What must be said beside the sentence."""
        return (*answers.notices(self.run), *answers.of_finding(self.run, self.finding).cautions)

    @property
    def tests(self) -> list[criteria.CriterionWords]:
        """Each test that decided it, in words. `finding.decision` has the numbers."""
        return criteria.tests(self.finding)

    @property
    def remedy(self) -> str:
        """What would settle an inconclusive text."""
        return criteria.remedy(self.run, self.finding)

    @property
    def warnings(self) -> tuple[str, ...]:
        """About the material, and the files that it was read from."""
        return (*self.import_notes, *warning_lines(self.run.checks))

    @property
    def reliability(self) -> str:
        """How the method did on these known texts."""
        return answers.reliability(self.run)

    def __str__(self) -> str:
        warnings = (f"Warning: {warning}" for warning in self.warnings)
        return "\n".join(
            [f"{self.text}: {self.headline}", self.sentence, *self.cautions, *filter(None, [self.remedy]), *warnings]
        )

    def __repr__(self) -> str:
        return f"<Attribution of {self.text!r}: {self.headline}>"
