"""How alike accounts are: beyond what each has in common with the others, and measured by its likeness to itself."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.matrices import TINY, column_sums, gram, pooled, presence, unit_rows, with_values
from chatbio.methods.gallery import OCCASION, Gallery
from chatbio.progress import Progress
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS, PATTERNS, WORDS

LINKING_NGRAM_KINDS = (*((CHARACTERS, n) for n in (2, 3, 4, 5)), (WORDS, 1), (WORDS, 2), (PATTERNS, 2), (PATTERNS, 3))
LONGEST_OCCASION = 2_000  # characters; an n-gram counts once on each occasion
SMALLEST_ACCOUNT = 4 * OCCASION
COUNT_DAMPING = 1.5
PERSISTENCE_POWER = 0.6
PERSISTENCE_PRIOR = 2
LINKING_RIDGE = 0.5
# With few accounts, their own spread is no measure of chance, so it leans on what large galleries show.
USUAL_SPREAD = 0.008
PRIOR_ACCOUNTS = 10
SHARPNESS = 1.5
LEAST_CLOSENESS = 0.6
COMPARABLE = 0.45  # relative likeness; it is 0.6 or more within a language, and 0.3 or less across two
VERY_CLOSE = 0.8  # the closeness from which an account may be a further one of the same person
STANDING = 0.9  # of the largest score that chance gives
CLOSENESS_WEIGHT = 8


def likeness(gallery: Gallery, progress: Progress) -> tuple[Floats, Floats]:
    """The mean cosine between the halves of any two accounts; and the same with each half taken as an account.

    In the second matrix, account i is rows 2i and 2i + 1.
    """
    occasions, quarters = _quarters(gallery)
    size = len(gallery.writers)
    accounts, halves = np.zeros((size, size), np.float32), np.zeros((2 * size, 2 * size), np.float32)
    for kind, step in progress.each(LINKING_NGRAM_KINDS):
        counts = pooled(presence(occasions.counts(*kind)), quarters, 4 * size)
        accounts += gram(_vectors(_joined(counts)), step.part(0.2, 0.5)) / len(LINKING_NGRAM_KINDS)
        halves += gram(_vectors(counts), step.part(0.5, 1)) / len(LINKING_NGRAM_KINDS)
    return accounts, halves


def _quarters(gallery: Gallery) -> tuple[Texts, Integers]:
    """The occasions, and for each the quarter of an account that it lies in."""
    longest = int(np.clip(gallery.sizes.min() // 4, OCCASION, LONGEST_OCCASION))
    occasions, authors = gallery.instances(OCCASION, cut=False, longest=longest)
    places = np.arange(len(authors)) - np.searchsorted(authors, authors)
    return occasions, 4 * authors + (4 * places // np.bincount(authors)[authors]).astype(np.int64)


def _joined(parts: sparse.csr_array) -> sparse.csr_array:
    return pooled(parts, np.arange(parts.shape[0]) // 2)


def _vectors(parts: sparse.csr_array) -> sparse.csr_array:
    """The mean of each two rows at unit length. An n-gram weighs more if those who use it early also use it late."""
    in_parts, users = column_sums(presence(parts)), column_sums(presence(_joined(parts)))
    by_chance = in_parts**2 / (2 * parts.shape[0])
    persistence = (in_parts - users + PERSISTENCE_PRIOR) / (by_chance + PERSISTENCE_PRIOR)
    shared = np.flatnonzero(users > 1)
    parts, weights = parts[:, shared], persistence[shared] ** PERSISTENCE_POWER
    return _joined(unit_rows(with_values(parts, np.log1p(parts.data / COUNT_DAMPING) * weights[parts.indices]))) * 0.5


def link_scores(alike: Floats) -> Floats:
    """A score for each pair, positive only where each account is the other's best partner and both tests are passed."""
    closeness = _closeness(alike)
    scores = np.minimum(_lead(alike, closeness >= VERY_CLOSE), CLOSENESS_WEIGHT * (closeness - LEAST_CLOSENESS))
    np.fill_diagonal(scores, -np.inf)
    return scores


def _lead(alike: Floats, very_close: NDArray[np.bool_]) -> Floats:
    """How far a pair stands out from the other partners of its two accounts, in standard deviations."""
    size = len(alike)
    others = ~np.eye(size, dtype=bool)
    lengths = np.sqrt(alike.diagonal() + TINY)
    cosines = alike / lengths / lengths[:, None]
    # Partial correlations: the likeness that no third account explains.
    precision = np.linalg.inv(cosines + LINKING_RIDGE * np.eye(size, dtype=np.float32))
    scale = np.sqrt(precision.diagonal())
    scores = -precision / scale / scale[:, None]
    scores -= scores.mean(axis=1, keepdims=True, where=others)
    squares = np.square(scores).sum(axis=1, keepdims=True, where=others)
    scores /= np.sqrt((squares + PRIOR_ACCOUNTS * USUAL_SPREAD**2) / (size - 2 + PRIOR_ACCOUNTS))
    scores = np.where(others, (scores + scores.T) / 2, -np.inf)

    def lead_over(rivals: Floats) -> Floats:
        weights = np.exp(SHARPNESS * rivals, dtype=np.float64)
        rest = np.log(np.maximum(weights.sum(axis=1, keepdims=True) - weights, TINY)) / SHARPNESS
        return np.asarray(scores - (rest + rest.T) / 2, np.float32)

    # A further account of the same person is no rival to a best pair, or three accounts would hide each other.
    best = scores.argmax(axis=1)[:, None] == np.arange(size)
    further = very_close & (scores > STANDING * np.sqrt(2 * np.log(size)))
    lead: Floats = np.where(best & best.T, lead_over(np.where(further, 0, scores)), np.minimum(lead_over(scores), 0))
    return lead


def _closeness(alike: Floats) -> Floats:
    """0 for accounts as alike as they are to the others, 1 for those as alike as each one's own two halves.

    In a small gallery some pair always stands out, and this tells whether it stands out enough. Accounts in
    another language are no measure of that, and a pair that has no others to go by gets 0.
    """
    own = np.sqrt(np.maximum(2 * alike.diagonal() - 1, 0.01))
    relative = alike / own / own[:, None]
    comparable = (relative > COMPARABLE) & ~np.eye(len(alike), dtype=bool)
    kept = relative * comparable
    others = comparable.sum(axis=1, keepdims=True) - comparable
    rest = (kept.sum(axis=1, keepdims=True) - kept) / np.maximum(others, 1)
    usual = (rest + rest.T) / 2
    return np.where((others > 0) & (others.T > 0), (relative - usual) / np.maximum(1 - usual, 0.05), 0)
