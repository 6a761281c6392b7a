"""Held-out known texts, cut to the questioned lengths, with the galleries that have not seen them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import product

import numpy as np

from chatbio.arrays import Flags, Integers
from chatbio.evaluation.splits import FOLDS, Folds
from chatbio.methods.gallery import Gallery
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS
from chatbio.threads import in_threads

# A fixed grid, so that the trials for one text are the same whatever else is questioned.
BANDS = np.rint(8 * np.sqrt(2) ** np.arange(23)).astype(np.int64)
FITTING_BUDGET = 6_000_000  # characters; a larger gallery has trials enough in fewer folds
TRIALS_A_BAND = 600
CHARACTERS_A_BAND = 1_200_000
CANDIDATES_TURNS = 3  # for each of a reference writer's, as the candidates' error rates are the ones reported
ROOMY_FOLD = 1_024  # characters of a writer in one fold; with more, the fold is made to give two trials


@dataclass(frozen=True, eq=False)
class TrialTexts:
    texts: Texts
    authors: Integers  # as indices into the whole gallery's writers
    units: Integers  # the day or document that each starts in
    bands: Integers


@dataclass(frozen=True, eq=False)
class Fold:
    gallery: Gallery  # without this fold's passages, and without the writers who play outsiders
    writers: Integers  # of that gallery, as indices into the whole gallery's
    trials: TrialTexts


@dataclass(frozen=True, eq=False)
class Plan:
    """How a gallery's known texts are held out."""

    gallery: Gallery
    folds: Folds
    rivals: int  # the first writers, among whom a text's writer is sought and who supply the trials
    outsiders: bool  # whether each fold leaves some of them out altogether, to stand for outsiders

    @cached_property
    def longest(self) -> int:
        """The longest band, which most writers can fill from one fold."""
        fold = np.median(self.gallery.sizes[: self.rivals]) / self.folds.count
        return int(bands_for(np.array(max(fold / 2, min(fold, ROOMY_FOLD), BANDS[0])), BANDS[-1]))

    @cached_property
    def _used(self) -> range:
        """The latest folds."""
        count = self.folds.count
        return range(count - int(np.clip(round(FITTING_BUDGET / self.gallery.sizes.sum()), 1, count)), count)

    def ratio_limit(self) -> int:
        """How many of the longest trials the held-out text gives, counting no passage twice.

        No ratio exceeds it. Shorter trials are more, but are parts of these, so every length has the same limit.
        """
        gallery = self.gallery
        usable = ~np.isin(gallery.names, self.folds.split.one_document)[gallery.authors] & (
            gallery.authors < self.rivals
        )
        held_out = (usable & (self.folds.of_passage == fold) for fold in self._used)
        count = sum(len(_pieces(gallery.take(passages), self.longest)[1]) for passages in held_out if passages.any())
        return min(count, most_trials(self.longest))

    def hold_out(self, bands: Sequence[int], seed: int) -> list[Fold]:
        gallery, folds, writers = self.gallery, self.folds, len(self.gallery.writers)
        absent_in, held_out = _dealt(writers, gallery.candidates, folds.count, seed), []
        for fold in self._used if bands else ():
            outside = (absent_in == fold)[gallery.authors] & self.outsiders
            kept = (folds.of_passage != fold) & ~outside
            present = np.unique(gallery.authors[kept])
            inside = ~kept & np.isin(gallery.authors, present[present < self.rivals])
            if np.sum(present < self.rivals) < 2 or not inside.any():
                continue
            most = partial(most_trials, parts=(1 + self.outsiders) * len(self._used))
            trials = cut_trials(gallery, folds.units, (inside, outside), bands, most, [seed, fold])
            held_out.append(Fold(gallery.take(kept), present, trials))
        return held_out


@dataclass(frozen=True, eq=False)
class PlanAcrossGenres:
    """Every known text is learnt from, and the trials are the reference writers' texts of the questioned genre."""

    gallery: Gallery
    bridge: Gallery

    @cached_property
    def longest(self) -> int:
        return int(bands_for(np.array(max(np.median(self.bridge.sizes) / 2, BANDS[0])), BANDS[-1]))

    def ratio_limit(self) -> int:
        return min(len(_pieces(self.bridge, self.longest)[1]), most_trials(self.longest))

    def hold_out(self, bands: Sequence[int], seed: int) -> list[Fold]:
        """Each of those writers is tried as a member in one fold, and as an outsider in another."""
        gallery, bridge, held_out = self.gallery, self.bridge, []
        numbers = np.array([gallery.names.index(name) for name in bridge.names])
        turns, most = _dealt(len(numbers), 0, FOLDS, seed)[bridge.authors], partial(most_trials, parts=2 * FOLDS)
        for fold in range(FOLDS if bands else 0):
            inside, outside = turns == (fold + 1) % FOLDS, turns == fold
            kept = ~np.isin(gallery.authors, numbers[bridge.authors[outside]])
            trials = cut_trials(bridge, bridge.authors, (inside, outside), bands, most, [seed, fold])
            known = replace(gallery.take(kept), bridge=bridge.take(~inside & ~outside))
            held_out.append(
                Fold(known, np.unique(gallery.authors[kept]), replace(trials, authors=numbers[trials.authors]))
            )
        return held_out


def _dealt(writers: int, candidates: int, folds: int, seed: int) -> Integers:
    """A fold for each writer, dealt in turn so that the candidates are spread over them."""
    shuffled = np.random.default_rng(seed).random(writers) + (np.arange(writers) >= candidates)
    return np.asarray((folds - 1 - np.argsort(np.argsort(shuffled))) % folds)


def cut_trials(
    gallery: Gallery,
    units: Integers,
    sets: Sequence[Flags],
    bands: Sequence[int],
    most: Callable[[int], int],
    seed: list[int],
) -> TrialTexts:
    """At each length, the `most` texts that each set of passages may give."""

    def cut(job: tuple[int, Gallery]) -> Texts:
        band, passages = job
        return _cut(passages, band, most(band), np.random.default_rng([*seed, band]))

    texts = in_threads(cut, product(bands, [gallery.take(passages) for passages in sets if passages.any()]))
    lengths = np.repeat(np.repeat(bands, len(texts) // len(bands)), list(map(len, texts)))
    stacked = Texts.stacked(texts)
    first = np.searchsorted(gallery.starts, stacked.starts[np.searchsorted(stacked.rows, np.arange(len(stacked)))])
    return TrialTexts(stacked, gallery.authors[first], units[first], lengths)


def _cut(gallery: Gallery, band: int, most: int, chance: np.random.Generator) -> Texts:
    """Texts of one length that do not overlap, drawn from the writers in turn."""
    texts, authors = _pieces(gallery, band)
    order = np.lexsort((chance.random(len(authors)), authors))
    turns = np.empty(len(order))
    turns[order] = np.arange(len(order)) - np.searchsorted(authors, authors) + chance.random(len(order))
    turns[authors < gallery.candidates] /= CANDIDATES_TURNS
    return _shortened(texts.take(np.sort(np.argsort(turns)[:most])), band)


def bands_for(lengths: Integers, longest: int) -> Integers:
    """The longest band that is no longer than each text, or 0. A longer trial would promise too much."""
    return np.append(0, BANDS)[np.searchsorted(BANDS, np.minimum(lengths, longest), "right")]


def most_trials(band: int, parts: int = 1) -> int:
    return min(TRIALS_A_BAND, CHARACTERS_A_BAND // band) // parts


def _pieces(gallery: Gallery, band: int) -> tuple[Texts, Integers]:
    """A little longer than the band, so that most can be cut to it."""
    return gallery.instances(band * 1.05)


def _shortened(texts: Texts, length: int) -> Texts:
    """Cut after so many characters that are not masked."""
    firsts, sizes = texts.extents(CHARACTERS, 1)
    totals = np.bincount(texts.rows, sizes, len(texts)).astype(np.int64)
    room = np.maximum(length - (np.cumsum(sizes) - sizes - (np.cumsum(totals) - totals)[texts.rows]), 0)
    ends, cut = texts.ends.copy(), room < sizes
    ends[cut] = texts.corpus.symbols(CHARACTERS).take((firsts + room)[cut]).starts
    return replace(texts, ends=ends)
