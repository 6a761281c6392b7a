"""The default method: a generative and a discriminative scorer, each standardised across the writers, added."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Self

import numpy as np

from chatbio.arrays import Floats
from chatbio.methods.base import Contribution, setting
from chatbio.methods.common import BlockMethod, filled
from chatbio.methods.fusion.discriminative import DICTIONARY, Discriminative, instance_length
from chatbio.methods.fusion.generative import IMPORTANCE, Generative
from chatbio.methods.gallery import Gallery
from chatbio.methods.weights import Loss, NgramCounts, NgramKind, Sums, number_ahead
from chatbio.progress import SILENT, Progress
from chatbio.text.corpus import Texts

# The regression has less to say, the fewer instances of each writer it learns from.
SHARES_BY_INSTANCES = {7: 0.8, 25: 0.62, 100: 0.5}


@dataclass(kw_only=True, eq=False)
class Fusion(BlockMethod):
    name = "fusion"
    title = "Fusion of n-gram scorers"
    summary = (
        "The text is broken into short runs of characters, of words, and of its patterns of common words, capitals, "
        "spacing and punctuation. Each run counts for the writers who use it more readily than writers in general "
        "do, and against the others. A second set of weights, learnt by regression, discounts common runs that "
        "merely tend to occur together. A writer's score is the sum of these weights over the text, so the "
        "evidence shown is the evidence used."
    )
    citation = (
        "ChatBio's own method. It builds on A. E. Hoerl and R. W. Kennard, Ridge regression: biased estimation for "
        "nonorthogonal problems, Technometrics 12(1), 55–67, 1970, and E. Stamatatos, Authorship attribution using "
        "text distortion, Proceedings of EACL, 1138–1149, 2017."
    )
    additive = True

    generative_share: float = setting(None, "The generative scorer's share of the score", within=(0, 1))

    instance_length: float = 0  # that of the whole gallery, with which a fold has fewer instances to multiply

    generative_: Generative = field(init=False, repr=False)
    discriminative_: Discriminative | None = field(init=False, repr=False, default=None)  # if it has a share

    def adapted(self, gallery: Gallery) -> Self:
        method = replace(self, instance_length=instance_length(gallery))
        if gallery.across_genres:
            return filled(method, generative_share=1.0)  # what the regression learns is bound to the genre
        instances = gallery.sizes.mean() / method.instance_length
        share = np.interp(instances, list(SHARES_BY_INSTANCES), list(SHARES_BY_INSTANCES.values()))
        return filled(method, generative_share=round(float(share), 2))

    def lightened(self) -> Self:
        """With as few instances as any gallery has. A regression that had little to say then says nothing."""
        slight = self.generative_share >= max(SHARES_BY_INSTANCES.values())
        return replace(self, instance_length=np.inf, generative_share=1.0 if slight else self.generative_share)

    @property
    def ngram_kinds(self) -> Iterable[NgramKind]:
        return IMPORTANCE | DICTIONARY if self.generative_share < 1 else IMPORTANCE

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        number_ahead(gallery.corpus, self.ngram_kinds)
        # The regression goes first, since it leaves less in memory than it needs on the way.
        if self.generative_share < 1:
            self.discriminative_ = Discriminative.of(gallery, self.instance_length, progress.part(0, 0.6))
        self.generative_ = Generative.of(gallery, progress.part(0.6, 1))
        return self

    @property
    def row_cost(self) -> int:
        return len(self.generative_.scales) // 2

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        return self._scores(self._sums(self._counts(texts)))

    def score_twice(
        self, texts: Texts, cut: Callable[[Floats], Texts], progress: Progress = SILENT
    ) -> tuple[Floats, Floats]:
        """A cut takes few of a text's n-grams, so those are subtracted from the sums of the whole."""
        counts = self._counts(texts)
        whole = list(self._sums(counts))
        scores = self._scores(iter(whole))
        progress.report(0.6)
        kept = cut(scores)
        losses = {kind: Loss.of(counts[kind], texts.cells_lost(kept, *kind)) for kind in counts}
        left = (
            {kind: sums[kind].less(each.lost(losses[kind])) for kind, each in scorer.kinds.items()}
            for (scorer, _), sums in zip(self._scorers, whole, strict=True)
        )
        return scores, self._scores(left)

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        return self.explainer(text)(writer)

    def explainer(self, text: Texts) -> Callable[[int], list[Contribution]]:
        counts = self._counts(text)
        return partial(self._contributions, counts, list(self._sums(counts)))

    def _contributions(
        self, counts: NgramCounts, all_sums: list[dict[NgramKind, Sums]], writer: int
    ) -> list[Contribution]:
        weights = {kind: np.zeros(len(found.ngrams)) for kind, found in counts.items()}
        for (scorer, share), sums in zip(self._scorers, all_sums, strict=True):
            for kind, terms in scorer.terms(counts, sums, writer).items():
                weights[kind] += share * terms
        return [Contribution(*kind, counts[kind].ngrams, weights[kind]) for kind in counts]

    def _counts(self, texts: Texts) -> NgramCounts:
        kinds = dict.fromkeys(kind for scorer, _ in self._scorers for kind in scorer.kinds)
        return {kind: texts.cells(*kind) for kind in kinds}

    def _sums(self, counts: NgramCounts) -> Iterator[dict[NgramKind, Sums]]:
        """For one scorer after the other."""
        return ({kind: each.sums(counts[kind]) for kind, each in scorer.kinds.items()} for scorer, _ in self._scorers)

    def _scores(self, sums: Iterator[dict[NgramKind, Sums]]) -> Floats:
        """Each scorer's sums are let go before the next are made."""
        parts = (share * scorer.score(next(sums))[0] for scorer, share in self._scorers)
        return np.asarray(reduce(np.add, parts), np.float32)

    @property
    def _scorers(self) -> list[tuple[Generative | Discriminative, float]]:
        both = (self.generative_, self.generative_share), (self.discriminative_, 1 - self.generative_share)
        return [(scorer, share) for scorer, share in both if scorer]
