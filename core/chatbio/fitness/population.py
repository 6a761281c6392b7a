"""Which reference writers are the candidates' kind of people, told from the known texts alone.

Against writers of another kind, every text of the candidates' kind looks like a candidate's, whoever wrote it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Integers
from chatbio.decision import Policy
from chatbio.fitness.communities import Communities
from chatbio.fitness.vocabulary import Vocabularies
from chatbio.model import Role
from chatbio.results import CheckCode, Profile


class Distant(NamedTuple):
    """Two communities, neither of them a lone candidate's, with which the effect of a distance can be measured."""

    reference: tuple[str, ...]  # the nearer to the candidate
    stand_ins: tuple[str, ...]  # about as far from those as the candidate is


@dataclass(frozen=True)
class ReferenceFit:
    unfit: dict[str, CheckCode]  # the reference writers whom a candidate would beat whoever wrote the text, and why
    doubt: float = 0.0  # see `decision.Conditions`
    distant: Distant | None = None
    stand_ins: tuple[str, ...] = ()  # of the unfit, once `corrected`

    def corrected(self) -> "ReferenceFit":
        """With a distant community let in, if there is another to measure the distance with."""
        if self.distant is None:
            return self
        unfit = {name: code for name, code in self.unfit.items() if name not in self.distant.reference}
        return ReferenceFit(unfit, stand_ins=self.distant.stand_ins)


def reference_fit(writers: Sequence[Profile], texts: Sequence[Sequence[str]], policy: Policy) -> ReferenceFit:
    candidates = np.flatnonzero([writer.role is Role.CANDIDATE for writer in writers])
    if len(candidates) == len(writers):
        return ReferenceFit({})
    if not len(candidates):
        return ReferenceFit({writer.name: CheckCode.LEFT_OUT_EMPTY for writer in writers if not writer.messages})
    scripts, vocabularies = {writers[number].script for number in candidates.tolist()}, Vocabularies.of(texts)
    reasons = {
        CheckCode.LEFT_OUT_EMPTY: np.array([not writer.messages for writer in writers]),
        CheckCode.LEFT_OUT_SCRIPT: np.array([writer.script not in scripts for writer in writers]),
        CheckCode.LEFT_OUT_LANGUAGE: vocabularies.other_language(candidates),
        CheckCode.LEFT_OUT_LINES: vocabularies.other_line_length(candidates),
    }
    rest = np.setdiff1d(np.flatnonzero(~np.any(list(reasons.values()), axis=0)), candidates)
    communities = Communities(vocabularies, texts, policy)
    fitting = communities.nearest(candidates, rest)
    gap = communities.gap(candidates, fitting)
    if gap.by_words:
        fitting = fitting[:0]
    elif gap.by_size:
        # People in the candidates' own phone or mailbox are their circle, however unlike them in manner.
        fitting = _beside(writers, candidates, fitting)
    reasons[CheckCode.LEFT_OUT_COMMUNITY] = np.ones(len(writers), bool)
    left_out = np.setdiff1d(np.arange(len(writers)), np.append(candidates, fitting)).tolist()
    unfit = {writers[number].name: next(code for code in reasons if reasons[code][number]) for number in left_out}
    if len(candidates) > 1:
        return ReferenceFit(unfit)
    if len(fitting):
        return ReferenceFit(unfit, doubt=min(gap.size, policy.lone_apart) if gap.size > policy.doubtful_apart else 0.0)
    groups = [tuple(writers[number].name for number in group) for group in communities.for_correction(candidates, rest)]
    return ReferenceFit(unfit, distant=Distant(*groups) if groups else None)


def _beside(writers: Sequence[Profile], candidates: Integers, reference: Integers) -> Integers:
    """Those reference writers who are in an exhibit with a candidate."""
    exhibits = {exhibit for number in candidates.tolist() for exhibit in writers[number].exhibits if exhibit}
    return np.array([at for at in reference.tolist() if not exhibits.isdisjoint(writers[at].exhibits)], np.int64)
