"""Validating a method on a case's own known texts. The folds and trials are the same for every method of a run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.decision import Conditions, Policy
from chatbio.evaluation.loop import Round, play
from chatbio.evaluation.measuring import Measurements, ScoresAndMeasurements, TextsAgainstGallery, measure
from chatbio.evaluation.norms import Norms, Trials
from chatbio.evaluation.rule import can_calibrate
from chatbio.evaluation.splits import FOLDS, split
from chatbio.evaluation.stand_ins import CorrectedTrials, PlanWithStandIns, averaged, windows
from chatbio.evaluation.trials import Fold, Plan, PlanAcrossGenres, bands_for
from chatbio.evaluation.validation import usable_trials, validate_ranking, validate_ratios
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.results import Split, SplitBy, Validation
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS
from chatbio.threads import in_threads

WRITERS_FOR_THREADS = 200  # with fewer, a validation's arrays are so small that threads only wait for each other


@dataclass(frozen=True, eq=False)
class Validated:
    """What the trials of one length leave for judging a text of that length."""

    conditions: Conditions  # those that all its texts share
    validation: Validation | None = None
    norms: Norms | None = None


@dataclass(frozen=True, eq=False)
class Examination:
    gallery: Gallery
    rivals: int  # the first writers, among whom a text's writer is sought
    split: Split
    held_out: Sequence[Fold]
    bands: Integers  # of the questioned texts
    look: TextsAgainstGallery
    trial_looks: Sequence[TextsAgainstGallery]  # of each fold
    conditions: Conditions
    limit: float  # of the log ratios

    @classmethod
    def of(
        cls, gallery: Gallery, texts: Texts, conditions: Conditions, policy: Policy, seed: int, progress: Progress
    ) -> "Examination":
        folds = split(gallery)
        rivals = gallery.candidates if conditions.closed_set else len(gallery.writers)
        plan: Plan | PlanAcrossGenres | PlanWithStandIns = Plan(gallery, folds, rivals, conditions.open_set(policy))
        divided = folds.split
        if gallery.bridge:
            plan, divided = PlanAcrossGenres(gallery, gallery.bridge), Split(SplitBy.GENRE, FOLDS)
        elif gallery.stand_ins:
            plan, divided = PlanWithStandIns(gallery, folds, gallery.stand_ins), replace(divided, by=SplitBy.COMMUNITY)
            rivals += len(gallery.stand_ins.writers)
        # Counted in characters that are not masked, as only those are evidence.
        lengths = texts.sizes(CHARACTERS, 1)
        bands = bands_for(lengths, plan.longest)
        held_out = plan.hold_out(np.unique(bands[bands > 0]).tolist(), seed)
        progress.report(0.1)
        jobs = [(gallery, texts), *((fold.gallery, fold.trials.texts) for fold in held_out)]
        look, *trial_looks = in_threads(lambda job: TextsAgainstGallery.of(*job), jobs)
        conditions = replace(conditions, with_documents=len(gallery.writers) - len(divided.one_document))
        highest = min(plan.ratio_limit(), policy.doubtful_ratio) if conditions.doubt else plan.ratio_limit()
        used, limit = replace(divided, folds=len(held_out)), float(np.log10(max(highest, 1)))
        return cls(gallery, rivals, used, held_out, bands, look, trial_looks, conditions, limit)

    def measure(self, method: Method, progress: Progress) -> tuple[Floats, Measurements, dict[int, Trials]]:
        """Fit the method, and score and measure the questioned texts. Copies fitted on the folds do the trials."""

        def round_of(
            gallery: Gallery, own: Callable[[], Method], look: TextsAgainstGallery, writers: Integers
        ) -> Round[ScoresAndMeasurements]:
            return Round(lambda: gallery, lambda _: own(), partial(measure, look, writers, self.rivals))

        folds = zip(self.held_out, self.trial_looks, strict=True)
        rounds = [round_of(fold.gallery, lambda: replace(method), look, fold.writers) for fold, look in folds]
        rounds.append(round_of(self.gallery, lambda: method, self.look, np.arange(len(self.gallery.writers))))
        # A gallery with one fold is large: each fit fills the cores, and two would double the memory.
        *held_out, (scores, measured) = play(rounds, progress, in_threads if len(self.held_out) > 1 else map)
        if not held_out:
            return scores, measured, {}
        authors, units, bands = np.hstack([(f.trials.authors, f.trials.units, f.trials.bands) for f in self.held_out])
        trials = Trials(Measurements.stacked([each for _, each in held_out]), authors, units)
        by_band = {band: trials.take(bands == band) for band in np.unique(bands).tolist()}
        if self.gallery.stand_ins:
            return scores, self._by_windows(method, measured), self._corrected(by_band, bands)
        return scores, measured, by_band

    def _corrected(self, trials: dict[int, Trials], bands: Integers) -> dict[int, Trials]:
        tried = np.concatenate([[fold.gallery.names[0]] * len(fold.trials.texts) for fold in self.held_out])
        candidate = self.gallery.names[0]
        return {band: CorrectedTrials.pooled(each, tried[bands == band], candidate) for band, each in trials.items()}

    def _by_windows(self, fitted: Method, whole: Measurements) -> Measurements:
        texts, rows = windows(self.look.texts, self.bands)
        look, writers = TextsAgainstGallery.of(self.gallery, texts), np.arange(len(self.gallery.writers))
        return averaged(whole, measure(look, writers, self.rivals, fitted, SILENT)[1], rows)

    def validate(self, trials: dict[int, Trials], policy: Policy, seed: int) -> dict[int, Validated]:
        each = in_threads if self.rivals >= WRITERS_FOR_THREADS else map
        found = each(lambda band: self._validate(trials[band], band, policy, seed), trials)
        return dict.fromkeys(self.bands.tolist(), Validated(self.conditions)) | dict(zip(trials, found, strict=True))

    def _validate(self, trials: Trials, band: int, policy: Policy, seed: int) -> Validated:
        self.gallery.corpus.progress.check()
        candidates, open_set = self.gallery.candidates, self.conditions.open_set(policy)
        # Across genres the candidates have no trials, so every writer is validated as if a candidate.
        tried = self.rivals if self.gallery.bridge else candidates
        validation = validate_ranking(trials, tried, band, self.gallery.names)
        # Parts of one document resemble each other more than any new text will.
        one_document = np.flatnonzero(np.isin(self.gallery.names, self.split.one_document))
        trials = trials.take(~(np.isin(trials.authors, one_document) & trials.inside))
        conditions = replace(self.conditions, trials=usable_trials(trials, tried, open_set))
        if validation is None or not can_calibrate(conditions, policy):
            return Validated(conditions, validation)
        norms = Norms.of(trials, candidates, open_set, self.limit)
        ratios, cllr = validate_ratios(
            replace(norms, candidates=tried), open_set, replace(conditions, candidates=tried), policy, seed
        )
        return Validated(replace(conditions, cllr=cllr), replace(validation, ratios=ratios), norms)


def bare_conditions(gallery: Gallery, closed_set: bool) -> Conditions:
    """Before any trial, for a text of the gallery's own kind."""
    writers = len(gallery.writers)
    return Conditions(writers, gallery.candidates, closed_set, writers, writers, writers)
