"""Scores by ridge regression on the common n-grams, which discounts those that merely go together."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse

from chatbio.features.matrices import TINY, gram, unit_rows, with_values
from chatbio.methods.fusion.linear import Kind, Table, spreads
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress
from chatbio.results import Floats, Integers
from chatbio.text.views import CHARACTERS, PATTERNS, WORDS
from chatbio.threads import in_threads

# Rarer n-grams are left to the generative scorer, which makes as much of them at a tenth of the cost.
DICTIONARY = {
    Kind(CHARACTERS, 4): 4_000,
    Kind(CHARACTERS, 3): 3_000,
    Kind(WORDS, 2): 6_000,
    Kind(WORDS, 1): 10_000,
    Kind(PATTERNS, 3): 3_000,
    Kind(PATTERNS, 2): 3_000,
    Kind(PATTERNS, 1): 400,
}
INSTANCES = 3_000
SHORTEST_INSTANCE = 500
IDF_POWER = 0.5
RIDGE = 0.3
SIZE_POWER = 0.35
OVERLAP = 3.0


def _weighted(counts: sparse.csr_array, idf: Floats) -> sparse.csr_array:
    return unit_rows(with_values(counts, (1 + np.log(counts.data)) * idf[counts.indices]))


@dataclass(frozen=True, eq=False)
class Discriminative:
    idf: dict[Kind, Floats]  # zero outside the dictionary
    tables: dict[Kind, Table]

    @classmethod
    def of(cls, gallery: Gallery, progress: Progress) -> "Discriminative":
        instances, authors = gallery.instances(max(SHORTEST_INSTANCE, gallery.sizes.sum() / INSTANCES))

        def prepare(kind: Kind) -> tuple[Integers, Floats, sparse.csr_array, Floats, float]:
            counts = instances.counts(*kind)
            users = np.bincount(counts.indices, minlength=counts.shape[1])
            columns = np.flatnonzero(users > 1)
            columns = np.sort(columns[np.argsort(-users[columns], kind="stable")[: DICTIONARY[kind]]])
            idf = np.zeros(len(users), np.float32)
            idf[columns] = (1 + np.log((1 + len(instances)) / (1 + users[columns]))) ** IDF_POWER
            vectors = _weighted(counts[:, columns], idf[columns])
            mean = np.full(len(instances), 1 / len(instances), np.float32) @ vectors
            gain = 1 / (len(DICTIONARY) * max(1 - float(mean @ mean), 0.05))
            return columns, idf, vectors, mean, gain

        parts = in_threads(prepare, DICTIONARY)
        progress.report(0.3)
        kernel = np.zeros((len(instances),) * 2, np.float32)
        for _, _, vectors, mean, gain in parts:
            along = vectors @ mean / np.sqrt(mean @ mean + TINY)
            kernel += gain * (gram(vectors, progress.part(0.5, 0.5)) - np.outer(along, along))
        kernel[np.diag_indices(len(kernel))] += RIDGE
        targets = (authors[:, None] == np.arange(len(gallery.writers))).astype(np.float32)
        sizes = targets.sum(axis=0)
        factor = linalg.cho_factor(kernel.T, overwrite_a=True, check_finite=False)
        dual = linalg.cho_solve(factor, targets - targets.mean(axis=0), check_finite=False) / sizes**SIZE_POWER
        dual = np.ascontiguousarray(dual)

        def table(part: tuple[Integers, Floats, sparse.csr_array, Floats, float]) -> Table:
            columns, idf, vectors, mean, gain = part
            weights = vectors.T @ dual
            weights -= np.outer(mean, mean @ weights / (mean @ mean + TINY))
            return Table.of(columns, gain * weights, len(idf))

        return cls(
            {kind: part[1] for kind, part in zip(DICTIONARY, parts, strict=True)},
            dict(zip(DICTIONARY, in_threads(table, parts), strict=True)),
        )

    def score(self, counts: dict[Kind, sparse.csr_array]) -> tuple[Floats, Floats]:
        """Standardised scores, and what the sums were divided by to standardise them."""
        parts = [table.sums(_weighted(counts[kind], self.idf[kind])) for kind, table in self.tables.items()]
        scores, variance = (sum(part) for part in zip(*parts, strict=True))
        scores -= scores.mean(axis=1, keepdims=True)
        unit = spreads(scores, OVERLAP * variance)
        return scores / unit, unit

    def terms(self, counts: dict[Kind, sparse.csr_array], writer: int) -> dict[Kind, Floats]:
        """What each n-gram of one text adds to a writer's score."""
        scores, unit = self.score(counts)
        mixture = ((np.arange(scores.shape[1]) == writer) - 1 / scores.shape[1]) / unit.item()
        return {
            kind: table.terms(_weighted(counts[kind], self.idf[kind]), mixture) for kind, table in self.tables.items()
        }
