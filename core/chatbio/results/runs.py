"""A run: the question, what it was put to, and the answer. Each question has its own kind."""

from dataclasses import dataclass
from functools import cached_property

from chatbio.decision import POLICY, Policy
from chatbio.model import Draw, MethodChoice, Question, QuestionedText, Request, SettingValue
from chatbio.pairs import PairFinding
from chatbio.results.checks import Check, Cleaning, Profile
from chatbio.results.exploring import Linking, Map, Timeline
from chatbio.results.findings import Finding
from chatbio.results.validation import PairValidation, Split, Validation
from chatbio.set_aside import SetAside

POLICY_VERSION = POLICY.version  # release 0.1.0 had policy 1


@dataclass(frozen=True)
class MethodResult:
    method: str
    settings: dict[str, SettingValue]  # every setting, automatic ones as they were chosen
    findings: tuple[Finding, ...]  # in the order of `Run.questioned`
    validations: tuple[Validation, ...]  # by ascending length
    # For each text, each of its messages' own finding. Empty for a lone message, for too many, and unexplained.
    by_message: tuple[tuple[Finding, ...], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Run:
    """What every run records of its material. Each question has its own kind of run, which adds the answer."""

    request: Request
    candidates: tuple[str, ...]
    reference: tuple[str, ...] = ()
    questioned: tuple[QuestionedText, ...] = ()
    profiles: tuple[Profile, ...] = ()
    checks: tuple[Check, ...] = ()
    map: Map | None = None
    policy_version: int = POLICY_VERSION
    draws: tuple[Draw, ...] = ()  # the populations that reference writers came from
    case_failed: bool = False  # its case did not agree with the audit log when the run was made, or read
    cleaning: Cleaning | None = None  # for concordances; only in a run that is explained
    set_aside: tuple[SetAside, ...] = ()

    @cached_property
    def questioned_by_name(self) -> dict[str, QuestionedText]:
        return {text.name: text for text in self.questioned}


@dataclass(frozen=True, kw_only=True)
class AttributionRun(Run):
    split: Split
    results: tuple[MethodResult, ...]  # in the order of `Request.methods`
    policy: Policy | None = None  # policy 1 was not kept with its runs

    @property
    def findings(self) -> tuple[Finding, ...]:
        """The answer: the findings of the main method, one for each questioned text."""
        return self.results[0].findings


@dataclass(frozen=True, kw_only=True)
class VerificationRun(AttributionRun):
    """Attribution with one candidate, in which a ranking says nothing."""


@dataclass(frozen=True, kw_only=True)
class LinkingRun(Run):
    linking: Linking


@dataclass(frozen=True, kw_only=True)
class RollingRun(Run):
    """A text that may have several writers has no one writer to name, so there is no finding and no ratio."""

    method: MethodChoice  # with every setting, automatic ones as they were chosen
    timelines: tuple[Timeline, ...]  # in the order of `questioned`


@dataclass(frozen=True, kw_only=True)
class OneHandRun(Run):
    """The questioned texts against each other. Candidates and reference writers alike only show what is usual."""

    pairs: tuple[PairFinding, ...]  # those that support one hand first, then by falling ratio
    groups: tuple[tuple[str, ...], ...]  # texts of which every pair supports one hand
    validations: tuple[PairValidation, ...]
    policy: Policy


RUN_TYPES: dict[Question, type[Run]] = {
    Question.ATTRIBUTION: AttributionRun,
    Question.VERIFICATION: VerificationRun,
    Question.LINKING: LinkingRun,
    Question.ROLLING: RollingRun,
    Question.ONE_HAND: OneHandRun,
}
