"""Whether a questioned text is enough like the trial texts for their error rates to hold for it.

Two things are measured, on the trials and on the questioned texts alike. A text in another language or genre is
strange to the whole gallery. A text whose manner has changed may look just like another writer's, but then that
writer's lead comes from capitals and punctuation, and the choice of words does not bear it out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chatbio.evaluation.trials import Fold
from chatbio.features.matrices import TINY, column_sums, row_sums
from chatbio.methods.fusion.generative import Habits, occasions_of
from chatbio.methods.fusion.linear import Kind, standardised
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress
from chatbio.results import Floats, Integers
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS, OUTLINE, WORDING
from chatbio.threads import in_threads

WORDING_KINDS = (Kind(WORDING, 1), Kind(WORDING, 2))
OVERLAP = np.float32(4)
SURFACE_KINDS = (Kind(CHARACTERS, 2), Kind(OUTLINE, 3))
SAMPLE = 1_000_000  # characters of the gallery, which are enough to know its common n-grams
# In units of the distance from the median trial to the most unusual hundredth.
UNUSUAL, FOREIGN = 1.5, 3.0
WORDING_DEVIATIONS = 2.8


@dataclass(frozen=True, eq=False)
class Resemblance:
    """For each questioned text."""

    strangeness: Floats  # from UNUSUAL on its ratios are weakened, and from FOREIGN on withheld
    wording: Floats  # for each writer too: negative where the words are too unlike theirs to name them


def resemblance(gallery: Gallery, held_out: Sequence[Fold], bands: Integers, progress: Progress) -> Resemblance:
    jobs = [(gallery, gallery.corpus.questioned), *((fold.gallery, fold.trials.texts) for fold in held_out)]
    (surface, wording), *trials = in_threads(lambda job: _measure(*job, progress), jobs)
    strangeness, margins = np.zeros(len(bands)), np.ones_like(wording)
    if not held_out:
        return Resemblance(strangeness, margins)
    trial_bands = np.concatenate([fold.trials.bands for fold in held_out])
    surfaces = np.vstack([found for found, _ in trials])
    own = np.concatenate([_own(fold, scores) for fold, (_, scores) in zip(held_out, trials, strict=True)])
    for band in np.unique(bands):
        rows, usual, by_members = bands == band, surfaces[trial_bands == band], own[trial_bands == band]
        median, high = np.quantile(usual, [0.5, 0.99], axis=0)
        # A few trials seldom reach as far as the hundredth, so a normal tail stands in for it.
        reach = np.maximum(high - median, np.maximum(2.33 * usual.std(axis=0), 0.1))
        strangeness[rows] = ((surface[rows] - median) / reach).max(axis=1)
        if np.isfinite(by_members).any():
            low, median = np.nanquantile(by_members, [0.16, 0.5])
            margins[rows] = wording[rows] - min(median - WORDING_DEVIATIONS * (median - low), 0.6 * median)
    return Resemblance(strangeness, margins)


def _own(fold: Fold, scores: Floats) -> Floats:
    """Each trial's score for its own writer; NaN for an outsider."""
    own = fold.trials.authors[:, None] == fold.writers
    return np.where(own.any(axis=1), scores[np.arange(len(scores)), own.argmax(axis=1)], np.nan)


def _measure(gallery: Gallery, texts: Texts, progress: Progress) -> tuple[Floats, Floats]:
    """How surprising each text's surface is, in several ways, and its score for each writer by wording alone."""
    progress.check()
    occasions, authors = occasions_of(gallery)
    sums = [Habits.of(kind, occasions, authors).sums(texts.counts(*kind))[0] for kind in WORDING_KINDS]
    sample = occasions.take(slice(None, None, 1 + int(gallery.sizes.sum()) // SAMPLE))
    surface = []
    for kind in SURFACE_KINDS:
        known, counts = column_sums(sample.counts(*kind)), texts.counts(*kind)
        surface.append(counts @ np.log((known.sum() + 1) / (known + 0.5)) / (row_sums(counts) + TINY))
    characters = texts.counts(CHARACTERS, 1)
    lines = characters[:, [texts.corpus.symbols(CHARACTERS).labels.index("\n")]].toarray()[:, 0]
    line_length = np.log((1 + row_sums(characters)) / (1 + lines))
    return np.column_stack([*surface, line_length, -line_length]), standardised(sums, OVERLAP)[0]
