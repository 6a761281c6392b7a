"""Whether a questioned text is enough like the trial texts for their error rates to hold for it.

Two things are measured, on the trials and on the questioned texts alike. A text in another language or genre is
strange to the whole gallery. A text whose manner has changed may look just like another writer's, but then that
writer's lead comes from capitals and punctuation, and the choice of words does not bear it out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from chatbio.evaluation.trials import Fold
from chatbio.features.dictionary import most_frequent
from chatbio.features.matrices import TINY, column_sums, dense, row_sums, shares
from chatbio.methods.fusion.generative import Habits, occasions_of
from chatbio.methods.fusion.linear import Kind, standardised
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress
from chatbio.results import Floats, Integers
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS, OUTLINE, WORDING, WORDS
from chatbio.threads import in_threads

WORDING_KINDS = (Kind(WORDING, 1), Kind(WORDING, 2))
OVERLAP = np.float32(4)
SURFACE_KINDS = (Kind(WORDING, 1), Kind(CHARACTERS, 3), Kind(OUTLINE, 3))
SAMPLE = 1_000_000  # characters of the gallery, which are enough to know its common n-grams
RAREST = 0.04  # of the gallery's n-grams, which all count as equally surprising
COMMONEST = 60  # words and signs
# In deviations above the median trial. From the first on a text's ratios are weakened, from the second withheld.
UNUSUAL, FOREIGN = 4.5, 7.0
LEAST_DEVIATIONS = (0.05, 0.05, 0.05, 0.02, 0.25, 0.25)  # of each surface measure
# With too few writers to measure outsiders, nothing else stands between a changed manner and a wrong name.
WORDING_DEVIATIONS = {True: 3.0, False: 1.8}


@dataclass(frozen=True, eq=False)
class Resemblance:
    strangeness: Floats  # of each questioned text
    wording: Floats  # its score for each writer by the choice of words alone
    trial_wording: Floats  # the same for the trials of all folds


def resemblance(gallery: Gallery, held_out: Sequence[Fold], bands: Integers, progress: Progress) -> Resemblance:
    in_threads(lambda kind: gallery.corpus.ngrams(*kind), (*WORDING_KINDS[1:], *SURFACE_KINDS[1:]))
    jobs = [(gallery, gallery.corpus.questioned), *((fold.gallery, fold.trials.texts) for fold in held_out)]
    (surface, wording), *trials = in_threads(lambda job: _measure(*job, progress), jobs)
    strangeness = np.zeros(len(bands))
    if not held_out:
        return Resemblance(strangeness, wording, wording[:0])
    trial_bands = np.concatenate([fold.trials.bands for fold in held_out])
    surfaces = np.vstack([found for found, _ in trials])
    for band in np.unique(bands):
        median, high, extreme = np.quantile(surfaces[trial_bands == band], [0.5, 0.84, 0.99], axis=0)
        # Where the known texts have oddities of their own, such as pasted code, as much is allowed of any text.
        deviation = np.maximum(np.maximum(high - median, (extreme - median) / 4), LEAST_DEVIATIONS)
        distances = (surface[bands == band] - median) / deviation
        strangeness[bands == band] = distances.max(axis=1)
    widened = [fold.widened(scores, len(gallery.writers)) for fold, (_, scores) in zip(held_out, trials, strict=True)]
    return Resemblance(strangeness, wording, np.vstack(widened))


def wording_leads(wording: Floats, writers: Integers) -> Floats:
    """How far one writer of each text leads all the others by the choice of words alone; negative if behind."""
    second, top = np.partition(wording, -2, axis=1)[:, -2:].T
    own = wording[np.arange(len(wording)), writers]
    return np.asarray(own - np.where(own == top, second, top))


def least_wording_lead(leads: Floats, open_set: bool) -> float:
    """The lead below which a naming is unlike those that were right in the trials. It is never above none."""
    low, median = np.quantile(leads, [0.16, 0.5]) if len(leads) else (0, 0)
    return min(float(median - WORDING_DEVIATIONS[open_set] * (median - low)), 0)


def _measure(gallery: Gallery, texts: Texts, progress: Progress) -> tuple[Floats, Floats]:
    """How surprising each text's surface is, in several ways, and its score for each writer by wording alone."""
    progress.check()
    occasions, authors = occasions_of(gallery)
    sums = [Habits.of(kind, occasions, authors).sums(texts.counts(*kind)) for kind in WORDING_KINDS]
    sample = occasions.take(slice(None, None, 1 + int(gallery.sizes.sum()) // SAMPLE))
    surface = [_surprise(column_sums(sample.counts(*kind)), texts.counts(*kind)) for kind in SURFACE_KINDS]
    surface.append(_imbalance(gallery.profiles().counts(WORDS, 1), texts.counts(WORDS, 1)))
    characters = texts.counts(CHARACTERS, 1)
    lines = dense(characters[:, [texts.corpus.symbols(CHARACTERS).labels.index("\n")]])[:, 0]
    line_length = np.log((1 + row_sums(characters)) / (1 + lines))
    return np.column_stack([*surface, line_length, -line_length]), standardised(sums, OVERLAP)[0]


def _surprise(known: Floats, counts: sparse.csr_array) -> Floats:
    """The mean over each text's n-grams. It has a ceiling, or one pasted or foreign line would make a text strange."""
    ascending = np.sort(known[known > 0])
    rare = ascending[np.searchsorted(np.cumsum(ascending), RAREST * known.sum())] if len(ascending) else 1
    return np.asarray(counts @ np.log((known.sum() + 1) / np.maximum(known, rare)) / (row_sums(counts) + TINY))


def _imbalance(profiles: sparse.csr_array, counts: sparse.csr_array) -> Floats:
    """Hellinger's distance from each text's rates of the commonest words and signs to the nearest writer's.

    Surprise cannot notice what a text lacks, such as every article.
    """
    commonest = most_frequent(profiles, COMMONEST)
    writers, texts = (np.sqrt(dense(shares(each)[:, commonest])).astype(np.float64) for each in (profiles, counts))
    squares = (np.square(writers).sum(axis=1) - 2 * texts @ writers.T).min(axis=1) + np.square(texts).sum(axis=1)
    return np.asarray(np.sqrt(np.maximum(squares, 0)))
