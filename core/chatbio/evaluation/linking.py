"""Account linking: which accounts of a gallery are one person."""

from itertools import islice

import numpy as np
import regex
from scipy import sparse

from chatbio.arrays import Floats
from chatbio.decision import POLICY
from chatbio.errors import MaterialError
from chatbio.evaluation.link_threshold import validate_links
from chatbio.features.matrices import column_sums, presence
from chatbio.fitness import Fitness
from chatbio.methods.gallery import Gallery
from chatbio.methods.linking import SMALLEST_ACCOUNT, likeness, link_scores
from chatbio.model import Material, Role, Writer, as_account
from chatbio.progress import Progress
from chatbio.results import Link, Linking
from chatbio.text.masking import ADDRESS, LINK, NAME, NUMBER
from chatbio.text.views import WORDS

ALL_PAIRS_UP_TO = 8  # accounts; beyond, each is listed with its best partner
EXPLAINED = 200
SHARED = 12
DISTINCTIVE = 2  # times the rate of the other accounts
_MASKS = frozenset((NAME, LINK, ADDRESS, NUMBER))
_EDGE = r"(?!(?<=\w)\w)"  # not between two letters
_AT_APOSTROPHE = regex.compile(r"(?<=\w['’])(?=\w)|(?<=\w)(?=['’]\w)")
_LOOKED_AT = 9  # uses

SharedHabits = tuple[tuple[str, int, int, int], ...]


def link(fitness: Fitness, seed: int, progress: Progress) -> Linking:
    """Compare all accounts that have enough text, whatever their role. Each questioned text is an account."""
    material = fitness.material
    questioned = [
        Writer(as_account(text.name), text.messages, Role.REFERENCE)
        for text in material.questioned
        if fitness.standings[text.name].copied <= POLICY.most_copied
    ]
    gallery = Gallery.of(Material((*material.writers, *questioned)), progress.part(0, 0, "Counting"))
    gallery = gallery.take((gallery.sizes >= SMALLEST_ACCOUNT)[gallery.authors])
    if len(gallery.writers) < 3:
        raise MaterialError(
            f"Account linking needs three accounts with {SMALLEST_ACCOUNT:,} characters or more each, and this case "
            f"has {len(gallery.writers)}. Add text, or other people's accounts to show how alike different writers are."
        )
    accounts, halves = likeness(gallery, progress.part(0, 0.7, "Comparing the accounts"))
    scores = link_scores(accounts)
    known = ~np.isin(gallery.names, [account.name for account in questioned])
    validation = validate_links(scores, accounts, halves, known, seed, progress.part(0.7, 0.9, "Validating the links"))
    threshold = np.inf if validation.threshold is None else validation.threshold

    pairs = _listed(scores)
    shared = _shared(gallery, pairs[:EXPLAINED], progress.part(0.9, 1, "Gathering the evidence"))
    links = (
        Link(
            gallery.names[a],
            gallery.names[b],
            float(scores[a, b]),
            bool(scores[a, b] > threshold),
            shared.get((a, b), ()),
        )
        for a, b in pairs
    )
    left_out = tuple(text.name for text in material.questioned if as_account(text.name) not in gallery.names)
    return Linking(tuple(links), validation.threshold, validation.found, validation.false_links, left_out)


def _listed(scores: Floats) -> list[tuple[int, int]]:
    size = len(scores)
    chosen = (scores.argmax(axis=1) == np.arange(size)[:, None]) | (scores > 0) | (size <= ALL_PAIRS_UP_TO)
    pairs = [(a, b) for a, b in np.argwhere(np.triu(chosen | chosen.T, 1)).tolist()]
    return sorted(pairs, key=lambda pair: -scores[pair])


def _shared(gallery: Gallery, pairs: list[tuple[int, int]], progress: Progress) -> dict[tuple[int, int], SharedHabits]:
    """The words and pairs of words that both accounts use often, and far more often than the others do."""
    profiles = gallery.profiles()
    single = profiles.counts(WORDS, 1)
    counts = sparse.hstack([single, profiles.counts(WORDS, 2)], format="csr")
    totals, users, sizes = column_sums(counts), column_sums(presence(counts)), gallery.sizes

    def label(column: int) -> str:
        n = 1 if column < single.shape[1] else 2
        return gallery.corpus.label(WORDS, n, column - (n - 1) * single.shape[1])

    shared = {}
    for (a, b), _ in progress.each(pairs):
        first, second = counts[[a]], counts[[b]]
        columns, i, j = np.intersect1d(first.indices, second.indices, assume_unique=True, return_indices=True)
        here, there = first.data[i], second.data[j]
        elsewhere = (totals[columns] - here - there + 1) / (sizes.sum() - sizes[a] - sizes[b])
        least = np.minimum(here, there)
        times = np.minimum(here / sizes[a], there / sizes[b]) / elsewhere
        merit = np.log1p(least) * np.log(times) * ((least > 1) & (times >= DISTINCTIVE))
        rows = [
            (label(int(columns[k])), int(here[k]), int(there[k]), int(users[columns[k]]) - 2)
            for k in np.argsort(-merit, kind="stable")[: 2 * SHARED].tolist()
            if merit[k] > 0
        ]
        text = "\n".join(message.text for message in gallery.writers[a].messages)
        shared[a, b] = tuple(islice((row for row in rows if _readable(row[0], text)), SHARED))
    return shared


def _readable(ngram: str, text: str) -> bool:
    """Not a mask, nor a piece of words such as the “t know” of “don't know”."""
    if not ngram.strip() or not _MASKS.isdisjoint(ngram):
        return False
    typed = " *".join(map(regex.escape, ngram.split(" ")))
    uses = list(islice(regex.finditer(rf"{_EDGE}{typed}{_EDGE}", text), _LOOKED_AT))
    cut = sum(any(_AT_APOSTROPHE.match(text, edge) for edge in use.span()) for use in uses)
    return 2 * cut <= len(uses)
