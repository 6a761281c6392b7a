"""Texts cut into their messages or passages, so that each can be scored alone."""

from dataclasses import dataclass

import numpy as np

from chatbio.arrays import Integers
from chatbio.methods.gallery import PASSAGE_LENGTH
from chatbio.text.arrays import run_lengths, run_starts, spread
from chatbio.text.corpus import Texts
from chatbio.text.views import CHARACTERS

MOST_PARTS = 20  # of one text; with more, each says too little and all take too long


@dataclass(frozen=True, eq=False)
class Parts:
    texts: Texts  # one for each different part: trials of several lengths are cut from the same messages
    rows: Integers  # of each part among those
    bounds: Integers  # the first part of each whole text, and at last the number of parts
    starts: Integers  # of each part, in the corpus
    lengths: Integers  # characters that are not masked

    @classmethod
    def of(cls, texts: Texts, fewest: int) -> "Parts":
        """Each line is a part, and a long one several. Neighbours are joined where there are very many.

        A text that would have fewer than the `fewest` has none.
        """
        characters = texts.corpus.symbols(CHARACTERS)
        positions, rows = texts.positions(CHARACTERS, 1)
        sizes = texts.extents(CHARACTERS, 1)[1]
        codes, labels = characters.codes.take(positions), characters.labels
        opens = codes == labels.index("\n")
        opens[(np.cumsum(sizes) - sizes)[sizes > 0]] = True
        lines = np.flatnonzero(opens)
        line_lengths = run_lengths(lines, len(codes))
        passages = np.maximum(line_lengths // (2 * PASSAGE_LENGTH), 1)
        line, number = np.repeat(np.arange(len(lines)), passages), spread(np.zeros_like(passages), passages)
        firsts = lines[line] + number * line_lengths[line] // passages[line]
        lengths = run_lengths(firsts, len(codes))
        firsts, lengths = firsts[lengths > 1], lengths[lengths > 1]
        enough = np.bincount(rows[firsts])[rows[firsts]] >= fewest
        firsts, lengths = firsts[enough], lengths[enough]

        owners = rows[firsts]
        counts = np.bincount(owners, minlength=len(texts))
        kept = np.minimum(counts, MOST_PARTS)
        bounds = np.append(0, np.cumsum(kept))
        parts = bounds[owners] + spread(np.zeros_like(counts), counts) * kept[owners] // counts[owners]
        # With the character after each, since how a line ends is telling.
        lasts = np.minimum(positions[firsts] + lengths, len(characters.codes) - 1)
        starts, ends = characters.take(positions[firsts]).starts, characters.take(lasts).starts + 1
        joined = Texts.joined(texts.corpus, starts, ends, parts, int(bounds[-1]))
        opening = run_starts(parts)
        stretches = np.array([starts[opening], np.maximum.reduceat(ends, opening), joined.lengths])
        distinct, rows = _distinct(stretches)
        return cls(joined.take(distinct), rows, bounds, starts[opening], np.bincount(parts, lengths).astype(np.int64))


def _distinct(keys: Integers) -> tuple[Integers, Integers]:
    """One column of each value, and for every column the place of its value among those."""
    order = np.lexsort(keys[::-1])
    new = np.diff(keys[:, order], prepend=-1).any(axis=0)
    places = np.empty_like(order)
    places[order] = np.cumsum(new) - 1
    return order[new], places
