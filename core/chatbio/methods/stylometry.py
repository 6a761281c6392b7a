"""Attribution by style features."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, dense, pooled
from chatbio.features.stylometry import RATIOS, VOWELS, discoveries, quantities, style_features
from chatbio.methods.base import Contribution, setting
from chatbio.methods.classifiers import Classifier, create_classifier
from chatbio.methods.common import SCORING_BLOCK, THESIS, InstanceMethod, cost_setting
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import blocks, spread
from chatbio.text.corpus import SymbolView, Texts
from chatbio.text.views import CHARACTERS

PIECE = 500  # characters
FURTHEST = 5  # standard deviations; one rare feature in a very short text would otherwise decide alone


@dataclass(kw_only=True, eq=False)
class Stylometry(InstanceMethod):
    name = "stylometry"
    title = "Style features"
    summary = (
        "Measures 95 habits in samples of each writer's known text, such as the length of words, the richness "
        "of the vocabulary and the use of capitals, punctuation and emoticons. It keeps those on which the "
        "writers differ, and trains a classifier on them."
    )
    citation = f"{THESIS}, section 4.4."

    classifier: str = setting(
        "svm", "What learns to tell the writers apart", choices=("svm", "elm", "mlp", "forest", "bernoulli")
    )
    cost: float = cost_setting()
    false_discovery_rate: float = setting(0.05, "The share of kept features that may differ by chance", within=(0, 1))
    vowels: str = setting(VOWELS, "The letters that count as vowels, without their accents")

    kept_: Integers = field(init=False, repr=False)
    means_: Floats = field(init=False, repr=False)
    deviations_: Floats = field(init=False, repr=False)
    classifier_: Classifier = field(init=False, repr=False)

    def adapted(self, gallery: Gallery) -> Self:
        return self.with_instances(gallery)

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        instances, writers = self.instances(gallery)
        # Ratios in the scraps that masking leaves of a document are wild, and would set the scale for all.
        sizes = _sizes(instances)
        ample = np.flatnonzero(2 * sizes >= (np.bincount(writers, sizes) / np.bincount(writers))[writers])
        instances, writers = instances.take(ample), writers[ample]
        parts = progress.part(0, 0.3).each(blocks(instances.lengths, SCORING_BLOCK))
        features = np.vstack([self._features(instances.take(part)) for part, _ in parts])
        self.means_, self.deviations_ = features.mean(axis=0), features.std(axis=0)
        self.deviations_[np.ptp(features, axis=0) == 0] = np.inf
        self.kept_ = discoveries((features - self.means_) / self.deviations_, writers, self.false_discovery_rate)
        self.classifier_ = create_classifier(self.classifier, self.seed, cost=self.cost)
        self.classifier_.fit(self._standardised(features), writers, progress.part(0.3, 1))
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        return self.classifier_.score(self._standardised(self._features(texts)))

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        """Each ratio's effect is shared among the characters or words that it counts."""
        row, counted = self._standardised(self._features(text)), quantities(text, self.vowels.lower())
        effects = row[0] * self.classifier_.slopes(row, writer)
        found: dict[SymbolView, Contribution] = {}
        for feature, effect in zip(self.kept_.tolist(), effects.tolist(), strict=True):
            if feature < len(RATIOS):
                quantity = counted[RATIOS[feature][0]]
                parts = dense(quantity.counts)[0] * quantity.weights
                sums = found.setdefault(
                    quantity.view, Contribution(quantity.view, 1, quantity.columns, np.zeros_like(parts))
                )
                sums.weights[:] += effect * parts / max(parts.sum(), TINY)
        return list(found.values())

    def _features(self, texts: Texts) -> Floats:
        """The mean over pieces of one length, because the richness of a vocabulary depends on length."""
        pieces, owners = _pieces(texts)
        sums = pooled(style_features(pieces, self.vowels.lower()), owners, len(texts))
        return np.asarray(sums / np.bincount(owners)[:, None], np.float32)

    def _standardised(self, features: Floats) -> Floats:
        """Rows of about unit length, which is what the classifiers' defaults suit."""
        scores = ((features - self.means_) / self.deviations_)[:, self.kept_]
        return np.asarray(np.clip(scores, -FURTHEST, FURTHEST) / np.sqrt(len(self.kept_)), np.float32)


def _sizes(texts: Texts) -> Integers:
    """Unmasked characters in each text."""
    return texts.sizes(CHARACTERS, 1)


def _pieces(texts: Texts) -> tuple[Texts, Integers]:
    """Each text cut into equal pieces of about PIECE unmasked characters, and the text that each piece is of."""
    firsts, lengths = texts.extents(CHARACTERS, 1)
    sizes = _sizes(texts)
    counts = np.maximum(np.rint(sizes / PIECE), 1).astype(np.int64)
    owners = np.repeat(np.arange(len(texts)), counts)
    # With all the characters laid end to end, these are the places where a piece or a stretch begins.
    pieces = (np.cumsum(sizes) - sizes)[owners] + spread(counts * 0, counts) * sizes[owners] // counts[owners]
    stretches = np.cumsum(lengths) - lengths
    cuts = np.setdiff1d(np.union1d(pieces, stretches), sizes.sum())
    within = stretches.searchsorted(cuts, "right") - 1
    starts = firsts[within] + cuts - stretches[within]
    lasts = starts + np.diff(cuts, append=sizes.sum()) - 1
    first, last = (texts.corpus.symbols(CHARACTERS).take(at).starts for at in (starts, lasts))
    return Texts(texts.corpus, first, last + 1, pieces.searchsorted(cuts, "right") - 1, len(pieces)), owners
