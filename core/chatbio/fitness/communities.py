"""Groups of writers who belong together, and how far some writers are from a group."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Flags, Floats, Integers
from chatbio.decision import Policy
from chatbio.fitness.manner import excess_distance, faintest_lead
from chatbio.fitness.vocabulary import SMALLEST_GROUP, SMALLEST_SIDE, Vocabularies, sample

LEAD_WEIGHT, USUAL_LEAD = 0.2, 1.5  # of a lone writer's faintest lead, beside the distance in vocabulary
SMALLEST_COMMUNITY = 10  # that can serve at a distance; fewer stand-ins could not support a ratio of 10
STAND_INS_MEASURED, AS_FAR = 5, 0.5  # so many must be this share of the candidate's gap from the reference writers


class CommunityGap(NamedTuple):
    size: float  # in vocabulary and manner; about 0 between members of one community
    by_words: bool  # the vocabulary alone is that of another community
    by_size: bool  # the two together are

    @property
    def divides(self) -> bool:
        return self.by_words or self.by_size


@dataclass(frozen=True, eq=False)
class Communities:
    vocabularies: Vocabularies
    texts: Sequence[Sequence[str]]
    policy: Policy

    def nearest(self, candidates: Integers, reference: Integers) -> Integers:
        """The reference writers who are left when each group that stands apart from the candidates is dropped."""
        while len(reference) > SMALLEST_SIDE:
            near = self._without_far_side(candidates, reference)
            if len(near) == len(reference):
                break
            reference = near
        return reference

    def gap(self, writers: Integers, group: Integers) -> CommunityGap:
        """Vocabulary alone misses about half of the other communities, so manner and length of line count too."""
        if len(group) < SMALLEST_GROUP:
            return CommunityGap(0.0, by_words=False, by_size=False)
        own, theirs = ([sample(self.texts[number]) for number in each.tolist()] for each in (writers, group))
        distance = self.vocabularies.distance(writers, group)
        size = distance + excess_distance(own, theirs) + self.vocabularies.line_distance(writers, group)
        limit = self.policy.group_apart
        if len(own) == 1:
            size, limit = size + LEAD_WEIGHT * (faintest_lead(own[0], theirs) - USUAL_LEAD), self.policy.lone_apart
        return CommunityGap(size, distance > self.policy.reference_distance, size > limit)

    def for_correction(self, candidate: Integers, reference: Integers) -> list[Integers]:
        """The community nearest to the candidate and the one furthest from that, if that is far enough."""
        groups = [group for group in self._divided(reference) if len(group) >= SMALLEST_COMMUNITY]
        if len(groups) < 2:
            return []
        gaps = [self.gap(candidate, group).size for group in groups]
        nearest = groups.pop(int(np.argmin(gaps)))
        furthest = max(groups, key=lambda group: self.gap(group, nearest).size)
        # A small distance cannot show what a large one does.
        theirs = [self.gap(writer, nearest).size for writer in furthest[:STAND_INS_MEASURED, None]]
        return [nearest, furthest] if np.median(theirs) >= AS_FAR * min(gaps) else []

    def _without_far_side(self, candidates: Integers, reference: Integers) -> Integers:
        """All of them, unless they fall into two sides of which one is far from the candidates."""
        distance = self.vocabularies.distance
        side = _sides(self.vocabularies.similarity(np.append(candidates, reference)))
        if len(set(side[: len(candidates)])) > 1:
            return reference
        beside = side[len(candidates) :] == side[0]
        near, far = reference[beside], reference[~beside]
        if len(far) < SMALLEST_SIDE:
            return reference
        # One candidate's place on the axis is uncertain, but their distance from each side is less so.
        if len(near) >= SMALLEST_SIDE and distance(candidates, far) < distance(candidates, near):
            near, far = far, near
        return near if distance(np.append(candidates, near), far) > self.policy.reference_distance else reference

    def _divided(self, writers: Integers) -> list[Integers]:
        if len(writers) < 2 * SMALLEST_SIDE:
            return [writers]
        side = _sides(self.vocabularies.similarity(writers))
        one, other = writers[side], writers[~side]
        if min(len(one), len(other)) >= SMALLEST_SIDE and (
            self.gap(one, other).divides or self.gap(other, one).divides
        ):
            return self._divided(one) + self._divided(other)
        return [writers]


def _sides(similarity: Floats) -> Flags:
    """The two groups into which the first principal axis best divides the writers."""
    axis = np.linalg.eigh(similarity - np.diag(np.diag(similarity)))[1][:, -1]
    ordered, sizes = np.sort(axis - axis.mean()), np.arange(1, len(axis))
    cut = np.argmax(np.cumsum(ordered)[:-1] ** 2 / (sizes * sizes[::-1]))
    return np.asarray(axis - axis.mean() > ordered[cut])
