"""A map and a tree of writers and questioned texts, by Cosine Delta over the commonest words."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.results import Branch, Map
from chatbio.text.corpus import Texts
from chatbio.text.views import WORDS, commonest

# More leaves than these cannot be read on a page.
MOST_MAPPED_WRITERS = 60
MOST_MAPPED_TEXTS = 40
VOCABULARY = 1000
CONSENSUS_TREES = 10  # from the commonest tenth of the vocabulary, two tenths, and so on (Eder 2013)
PARTS_OF_A_WRITER = 4  # deviations are taken over parts of each writer's text, as there may be only two writers


def draw_map(gallery: Gallery, names: Sequence[str], progress: Progress = SILENT) -> Map | None:
    """The gallery's writers with the questioned texts of these names, or None if they are fewer than three."""
    names = tuple(names[:MOST_MAPPED_TEXTS])
    if len(gallery.writers) + len(names) < 3:
        return None
    writers, texts = _standardised(gallery, gallery.corpus.questioned.take(slice(len(names))))
    progress.report(0.5)
    shown = _shown(gallery, _unit(texts) @ _unit(writers).T)
    leaves = np.vstack([writers[shown], texts]).astype(np.float64)
    sizes = np.ceil(np.linspace(0, leaves.shape[1], CONSENSUS_TREES + 1)[1:]).astype(int)
    units = [_unit(leaves[:, :size]) for size in sizes]
    consensus = np.hstack(units) / np.sqrt(CONSENSUS_TREES)  # whose cosines are the mean over all the vocabularies
    votes = Counter(group for unit in units for group in _tree(unit))
    branches = tuple(Branch(*branch, votes[group] / CONSENSUS_TREES) for group, branch in _tree(consensus).items())
    progress.report(1)
    return Map(tuple(gallery.names[writer] for writer in shown), names, _plane(consensus), branches)


def _standardised(gallery: Gallery, questioned: Texts) -> tuple[Floats, Floats]:
    """The z-scores of the commonest words, for each writer and each questioned text."""
    columns = commonest(gallery.corpus, WORDS, VOCABULARY)

    def shares(texts: Texts) -> Floats:
        counts = texts.counts(WORDS, 1)
        found: Floats = counts[:, columns].toarray() / np.maximum(counts.sum(axis=1), 1)[:, None]
        return found

    writers = shares(gallery.profiles())
    deviations = shares(gallery.instances((gallery.sizes / PARTS_OF_A_WRITER).tolist())[0]).std(axis=0)
    deviations[deviations == 0] = np.inf
    means = writers.mean(axis=0)
    return (writers - means) / deviations, (shares(questioned) - means) / deviations


def _unit(rows: Floats) -> Floats:
    unit: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return unit


def _shown(gallery: Gallery, similarities: Floats) -> Integers:
    """Candidates before reference writers; of each, those nearest to a text, and then those who wrote most."""
    nearest = np.argsort(-similarities).argsort().min(axis=0, initial=len(gallery.writers))
    reference = np.arange(len(gallery.writers)) >= gallery.candidates
    return np.sort(np.lexsort((-gallery.sizes, nearest, reference))[:MOST_MAPPED_WRITERS])


def _tree(leaves: Floats) -> dict[frozenset[int], tuple[int, int, float]]:
    """Ward's tree from the leaves up: each group of leaves, with its two children and its height."""
    from scipy.cluster.hierarchy import ward

    groups = [frozenset([leaf]) for leaf in range(len(leaves))]
    tree = {}
    for left, right, height, _ in ward(leaves).tolist():
        groups.append(groups[int(left)] | groups[int(right)])
        tree[groups[-1]] = (int(left), int(right), height)
    return tree


def _plane(leaves: Floats) -> Floats:
    """Classical scaling: the two dimensions that best keep the distances."""
    centred = leaves - leaves.mean(axis=0)
    values, vectors = np.linalg.eigh(centred @ centred.T)
    points = vectors[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 0))
    # An axis has no direction of its own, so fix one: every machine then draws the same map.
    oriented: Floats = np.where(points[0] > 0, -points, points)
    return oriented
