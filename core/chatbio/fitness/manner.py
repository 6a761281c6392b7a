"""How far some writers' manner of writing is from a group's, whatever their subjects."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats
from chatbio.features.matrices import dense, shares, with_values
from chatbio.methods.fusion import Fusion
from chatbio.methods.gallery import Gallery
from chatbio.model import Material, Message, Role, Writer
from chatbio.text.corpus import HOLE, Corpus
from chatbio.text.views import CHARACTERS, PUNCTUATION

MOST_MEASURED = 30  # of the writers, and of the group
SHORTER_SHARE = 0.25  # of the group, who may have less text than is compared
KEPT_TOGETHER = 200  # characters, when a text is cut down
LETTERS_WEIGHT, SIGNS_WEIGHT = 3.4, 1.6  # beside the distance in vocabulary, as best told communities apart
TRIED_LENGTH, FAINT_SHARE = 700, 0.15


def excess_distance(writers: Sequence[str], group: Sequence[str]) -> float:
    """How much further the writers are from the group than each side is from its own, in letters and punctuation."""
    writers, group = _prepared(writers), _prepared(group)
    usual = np.quantile([len(text) for text in group], SHORTER_SHARE, method="lower")
    size = int(min(np.median([len(text) for text in writers]), usual))
    writers, group = ([_cut(text, size) for text in texts if len(text) >= size] for texts in (writers, group))
    letters = Corpus([], [text.lower() for text in (*writers, *group)]).questioned.counts(CHARACTERS, 4)
    signs = Corpus([], [*writers, *group]).questioned.counts(PUNCTUATION, 3)
    return LETTERS_WEIGHT * _excess(letters, len(writers)) + SIGNS_WEIGHT * _excess(signs, len(writers))


def faintest_lead(writer: str, group: Sequence[str]) -> float:
    """How far even the writer's less telling passages are ahead of every member, each half scored by the other.

    A writer's own habits come and go, but a community shows in every passage.
    """
    writers = [
        Writer(str(number), tuple(map(Message, text.split("\n"))), Role.REFERENCE if number else Role.CANDIDATE)
        for number, text in enumerate(_prepared([writer]) + _prepared(group))
    ]
    gallery, leads = Gallery.of(Material(tuple(writers))), []
    own = gallery.authors == 0
    later = np.arange(len(own)) >= own.sum() / 2
    for held_out in (own & later, own & ~later) if own.sum() > 1 else ():
        method = Fusion(generative_share=1).fit(gallery.take(~held_out))
        scores = method.score(gallery.take(held_out).instances(TRIED_LENGTH)[0])
        leads += (scores[:, 0] - scores[:, 1:].max(axis=1)).tolist()
    return float(np.quantile(leads, FAINT_SHARE)) if leads else 0.0


def _prepared(texts: Sequence[str]) -> list[str]:
    """Some of them, with each line once: to keep repeating a greeting makes nobody a stranger."""
    some = texts[:: 1 + (len(texts) - 1) // MOST_MEASURED]
    return ["\n".join(dict.fromkeys(text.replace(HOLE, "").splitlines())) for text in some]


def _cut(text: str, size: int) -> str:
    """Stretches from all over the text. A shorter text is further from others by chance, so all get one size."""
    starts = np.linspace(0, max(len(text) - KEPT_TOGETHER, 0), max(size // KEPT_TOGETHER, 1), dtype=np.int64)
    return "".join(text[start : start + KEPT_TOGETHER] for start in starts.tolist())


def _excess(counts: sparse.csr_array, writers: int) -> float:
    """In squared Hellinger distance, between the first so many rows and the others."""
    rates = shares(counts)
    roots = with_values(rates, np.sqrt(rates.data))
    distances = 1 - dense(roots @ roots.T)
    sides = distances[:writers, :writers], distances[writers:, writers:]
    within = [_usual(side) for side in sides if len(side) > 1]
    return float(np.median(distances[:writers, writers:].mean(axis=1)) - np.mean(within))


def _usual(distances: Floats) -> float:
    """The median writer's mean distance from the others."""
    return float(np.median(distances.mean(axis=1, where=~np.eye(len(distances), dtype=bool))))
