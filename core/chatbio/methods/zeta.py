"""Craig's Zeta: the words that one of two writers keeps using and the other avoids."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.errors import MaterialError
from chatbio.features.annotation import LOWER_CASE
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.results.exploring import Zeta
from chatbio.text.corpus import Corpus, SymbolView, Texts
from chatbio.text.symbols import Symbols
from chatbio.text.views import relabelled

SEGMENT = 1500  # characters, or about 250 words; less where a writer has under ten of them
SHORTEST_SEGMENT = 100
THRESHOLD = 0.1
LISTED = 50


@dataclass(frozen=True, eq=False)
class ZetaWords:
    shares: Floats  # shape (2, words): the share of each writer's segments that hold the word
    preferred: tuple[Integers, Integers]  # each writer's words, strongest first

    @classmethod
    def of(cls, segments: sparse.csr_array, authors: Integers) -> "ZetaWords":
        shares = np.array([segments[authors == writer].sum(axis=0) / np.sum(authors == writer) for writer in (0, 1)])
        zeta = np.where(segments.sum(axis=0) > 1, shares[0] - shares[1], 0)
        first, second = (np.argsort(-lead, kind="stable")[: np.sum(lead > THRESHOLD)] for lead in (zeta, -zeta))
        return cls(shares, (first, second))

    def found_in(self, texts: sparse.csr_array) -> Floats:
        """Shape (texts, 2): the share of each text's distinct words that each writer prefers."""
        found = np.column_stack([texts[:, words].sum(axis=1) for words in self.preferred])
        shares: Floats = found / np.maximum(texts.sum(axis=1), 1)[:, None]
        return shares


def contrast(gallery: Gallery, names: list[str], progress: Progress = SILENT) -> Zeta:
    """The markers of a gallery's two writers, and how far the questioned texts of these names use them."""
    length = min(SEGMENT, int(gallery.sizes.min()) // 10)
    if length < SHORTEST_SEGMENT:
        raise MaterialError(
            f"Zeta needs {10 * SHORTEST_SEGMENT:,} characters of known text from each writer, "
            f"and {gallery.names[gallery.sizes.argmin()]} has {gallery.sizes.min():,}."
        )
    texts, authors = gallery.instances(length)
    segments = _words(texts)
    markers = ZetaWords.of(segments, authors)
    held_out = _held_out(segments, authors)
    progress.report(1)
    first, second = gallery.names
    labels = gallery.corpus.symbols(WHOLE_WORDS).labels

    def strongest(writer: int) -> dict[str, tuple[float, float]]:
        return {labels[word]: tuple(markers.shares[:, word].tolist()) for word in markers.preferred[writer][:LISTED]}

    questioned = markers.found_in(_words(gallery.corpus.questioned)).tolist()
    return Zeta(
        (first, second),
        len(authors),
        length,
        THRESHOLD,
        markers=(strongest(0), strongest(1)),
        held_out=tuple(tuple(held_out[authors == writer].mean(axis=0).tolist()) for writer in (0, 1)),
        questioned=dict(zip(names, map(tuple, questioned), strict=True)),
    )


def _whole_words(corpus: Corpus) -> Symbols:
    """Lower-case words with their apostrophes, as in don't, and without punctuation and numbers."""
    tokens = corpus.symbols(LOWER_CASE)
    labels, codes, lengths = list(tokens.labels), tokens.codes.astype(np.int32), tokens.lengths.astype(np.int32)
    kept = np.array([label[0].isalpha() for label in labels])[codes]
    apostrophe = np.array([label in "'’" for label in labels])[codes]
    touching = tokens.starts[1:] == (tokens.starts + lengths)[:-1]
    joined = kept[:-2] & apostrophe[1:-1] & kept[2:] & touching[:-1] & touching[1:]
    for first in np.flatnonzero(joined)[::-1].tolist():
        labels.append(f"{labels[codes[first]]}'{labels[codes[first + 2]]}")
        codes[first], kept[first + 2] = len(labels) - 1, False
        lengths[first] += 1 + lengths[first + 2]
    return relabelled(Symbols(codes[kept], tokens.starts[kept], lengths[kept], labels), labels)


WHOLE_WORDS = SymbolView("whole words", _whole_words)


def _words(texts: Texts) -> sparse.csr_array:
    """Whether each text has each word."""
    return texts.counts(WHOLE_WORDS, 1).sign().astype(np.float64)


def _held_out(segments: sparse.csr_array, authors: Integers) -> Floats:
    """Each segment's use of the markers found in the other half, since those that chose markers always separate."""
    later = np.concatenate([np.arange(size) >= size / 2 for size in np.bincount(authors)])
    shares = np.empty((len(authors), 2))
    for half in (later, ~later):
        shares[half] = ZetaWords.of(segments[~half], authors[~half]).found_in(segments[half])
    return shares
