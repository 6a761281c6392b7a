"""Validating one candidate against reference writers of another community.

Beside those writers every text of the candidate's community looks like the candidate's, and their own trials cannot
show how much. A third community can: each of some of its writers stands in for the candidate, and the others' texts are
the outsiders'. Every score is taken as a share of what the writer's own texts get, so that the two are comparable.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from chatbio.arrays import Flags, Floats, Integers, Scores
from chatbio.evaluation.calibration import AgainstNeighbours, Calibration
from chatbio.evaluation.measuring import Measurements
from chatbio.evaluation.norms import Trials
from chatbio.evaluation.splits import Folds
from chatbio.evaluation.trials import BANDS, Fold, bands_for, cut_trials, most_trials
from chatbio.methods.gallery import Gallery
from chatbio.model import Role
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS

MOST_STAND_INS = 10
HELD_OUT_SHARE = 1 / 3  # of a stand-in's text, which shows what their own texts score
OWN_TRIALS = 12  # that the candidate's known text must give at the longest band


@dataclass(frozen=True, eq=False)
class PlanWithStandIns:
    """The candidate's own folds, and then one for each stand-in. Whoever is tried has the candidate's number."""

    gallery: Gallery
    folds: Folds
    community: Gallery  # its writers are numbered after the gallery's

    @cached_property
    def _stand_ins(self) -> Integers:
        return np.argsort(-self.community.sizes, kind="stable")[:MOST_STAND_INS]

    @cached_property
    def longest(self) -> int:
        two_each = np.median(self.community.sizes[self._stand_ins]) * HELD_OUT_SHARE / 2
        return int(bands_for(np.array(max(min(two_each, self.gallery.sizes[0] / OWN_TRIALS), BANDS[0])), BANDS[-1]))

    def ratio_limit(self) -> int:
        """So few people cannot show that anything is rarer than one of them."""
        return len(self.community.writers)

    def hold_out(self, bands: Sequence[int], seed: int) -> list[Fold]:
        if not bands:
            return []
        own = [(self.gallery.authors == 0) & (self.folds.of_passage == fold) for fold in range(self.folds.count)]
        folds = [self._of_candidate(held_out, bands, seed) for held_out in own if held_out.any()]
        return folds + [self._of_stand_in(writer, bands, seed) for writer in self._stand_ins.tolist()]

    def _of_candidate(self, held_out: Flags, bands: Sequence[int], seed: int) -> Fold:
        trials = cut_trials(self.gallery, self.folds.units, [held_out], bands, _most_a_fold, [seed])
        return Fold(self.gallery.take(~held_out), np.arange(len(self.gallery.writers)), trials)

    def _of_stand_in(self, writer: int, bands: Sequence[int], seed: int) -> Fold:
        community, writers = self.community, len(self.gallery.writers)
        own = community.authors == writer
        before = np.cumsum(community.lengths * own) - community.lengths
        held_out = own & (before > (1 - HELD_OUT_SHARE) * community.sizes[writer])
        # With more known text than the candidate has, a stand-in would be easier to tell from their neighbours.
        known = own & ~held_out & (before < self.gallery.sizes[0])
        people = self.folds.units.max() + 1 + community.authors
        trials = cut_trials(community, people, [held_out, ~own], bands, _most_a_fold, [seed, writer])
        authors = np.where(trials.authors == writer, 0, writers + trials.authors)
        return Fold(
            self._in_place_of_candidate(community.take(known)), np.arange(writers), replace(trials, authors=authors)
        )

    def _in_place_of_candidate(self, stand_in: Gallery) -> Gallery:
        gallery, reference = self.gallery, self.gallery.authors > 0
        starts, ends, lengths, authors, messages = (
            np.append(getattr(stand_in, name), getattr(gallery, name)[reference])
            for name in ("starts", "ends", "lengths", "authors", "messages")
        )
        writers = (replace(stand_in.writers[0], role=Role.CANDIDATE), *gallery.writers[1:])
        return Gallery(gallery.corpus, writers, starts, ends, lengths, authors, messages)


def _most_a_fold(band: int) -> int:
    return most_trials(band, 2 * MOST_STAND_INS)


class CorrectedTrials(Trials):
    """The candidate's own texts, and outsiders' texts as they scored against a stand-in from their own community."""

    @classmethod
    def pooled(cls, trials: Trials, tried: np.ndarray, candidate: str) -> "CorrectedTrials":
        """Trials of one length, by the name of whoever was `tried`. A stand-in's are put on the candidate's scale."""
        scores, stripped, inside = trials.measured.scores.copy(), trials.measured.stripped.copy(), trials.inside
        own = tried == candidate
        kept = own.copy()
        for stand_in in np.unique(tried[inside & ~own]) if own.any() else ():
            rows = tried == stand_in
            if min(each[rows & inside, 0].mean() for each in (scores, stripped)) > 0:
                for each in (scores, stripped):
                    each[rows] *= max(each[own, 0].mean(), 1e-9) / each[rows & inside, 0].mean()
                kept |= rows & ~inside
        measured = replace(trials.measured, scores=scores, stripped=stripped)
        return cls(measured, trials.authors, trials.units).take(kept)

    @cached_property
    def compared(self) -> Scores:
        """Only with whoever was tried. A reference writer is told from them too easily to teach anything."""
        scores = self.measured.scores
        return Scores(np.where(np.arange(scores.shape[1]) == 0, scores, -np.inf))

    @cached_property
    def clusters(self) -> Integers:
        return np.unique(self.units, return_inverse=True)[1]

    def calibration(self, candidates: int, open_set: bool) -> Calibration:
        return AgainstNeighbours.of(self.compared, self.authors, candidates)

    def exposure(self, candidates: int) -> float:
        return 1.0


def windows(texts: Texts, bands: Integers) -> tuple[Texts, Integers]:
    """Stretches as long as each text's trials, which cover it evenly, and the text of each.

    The likeness of a community grows with the length of a text, so a whole text would outscore its trials.
    """
    firsts, sizes = texts.extents(CHARACTERS, 1)
    starts, lengths, rows = list[int](), list[int](), list[int]()
    for row, (first, size, band) in enumerate(zip(firsts.tolist(), sizes.tolist(), bands.tolist(), strict=True)):
        count = -(-size // band) if band else 0
        starts += np.linspace(first, first + size - band, count, dtype=np.int64).tolist()
        lengths += [band] * count
        rows += [row] * count
    symbols, begin = texts.corpus.symbols(CHARACTERS), np.array(starts, np.int64)
    ends = symbols.take(begin + np.array(lengths, np.int64) - 1).starts + 1
    return Texts.of(texts.corpus, symbols.take(begin).starts, ends), np.array(rows, np.int64)


def averaged(whole: Measurements, parts: Measurements, rows: Integers) -> Measurements:
    """With each text's scores replaced by the mean of its windows'."""

    def mean(of_whole: Scores, of_parts: Floats) -> Scores:
        sums, counts = np.zeros_like(of_whole), np.bincount(rows, minlength=len(whole))[:, None]
        np.add.at(sums, rows, of_parts)
        return Scores(np.where(counts > 0, sums / np.maximum(counts, 1), of_whole).astype(np.float32))

    return replace(whole, scores=mean(whole.scores, parts.scores), stripped=mean(whole.stripped, parts.stripped))
