"""A gallery in standard spelling, passage for passage, so that raw and normalised text face the same trials."""

from dataclasses import replace
from operator import ne

import numpy as np

from chatbio.arrays import Integers
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress
from chatbio.text.arrays import code_points
from chatbio.text.corpus import Corpus
from chatbio.text.normalise import Speller


def respelt(gallery: Gallery, words: str, progress: Progress) -> tuple[Gallery, float]:
    """The normalised gallery, and the share of its words that changed."""
    speller, raw = Speller(gallery.writers, words, progress), gallery.corpus
    texts, changed, total = [], 0, 0
    for writer, _ in progress.each(gallery.writers):
        for message in writer.messages:
            progress.check()
            texts.append(speller.text(message.text))
            typed = message.text.split()
            changed += sum(map(ne, typed, texts[-1].split()))
            total += len(typed)
    corpus = Corpus(texts, (), raw.progress, raw.language, raw.annotations)
    # Respelling keeps every space and line break, and passages are cut at those.
    starts, lasts = np.interp([gallery.starts, gallery.ends - 1], _gaps(raw), _gaps(corpus)).astype(np.int64)
    return replace(gallery, corpus=corpus, starts=starts, ends=lasts + 1), changed / max(total, 1)


def _gaps(corpus: Corpus) -> Integers:
    points = code_points(corpus.text)
    return np.flatnonzero((points == ord(" ")) | (points == ord("\n")))
