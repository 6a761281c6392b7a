"""Whose known text is edited prose, in which two like words are hardly ever one."""

import numpy as np

from chatbio.arrays import Floats
from chatbio.habits.counting import rule_of, scan
from chatbio.habits.texts import HabitTexts
from chatbio.progress import Progress

# Each is the range over which a writer turns from informal to edited.
_WORDS = (20, 50)  # in a message
_CAPITALS = (0.85, 0.95)  # of the sentences within a line


def editedness(texts: HabitTexts, progress: Progress) -> Floats:
    """For each writer, from 0 to 1: how far their messages are long, and their sentences begin with capitals."""
    edges = texts.firsts[: texts.writers + 1]
    words = np.diff(np.searchsorted(texts.lexicon.starts, texts.breaks[edges]))
    long = np.interp(words / np.maximum(np.diff(edges), 1), _WORDS, (0, 1))
    if not long.any():
        return long
    rule, capital = rule_of("sentence/capital")
    starts, _, groups = scan(rule, texts.own, progress)
    capitals, sentences = (
        np.diff(np.searchsorted(each, texts.breaks[edges])) for each in (starts[groups == capital], starts)
    )
    return np.asarray(long * np.interp(capitals / np.maximum(sentences, 1), _CAPITALS, (0, 1)))
