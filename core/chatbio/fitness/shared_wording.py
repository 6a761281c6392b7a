"""Wording that questioned texts have in common. Anyone can copy a footer, a quotation or a form of words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from chatbio.model import QuestionedText
from chatbio.text.copies import mask_words
from chatbio.text.words import MIX, find_words

SHORTEST_SHARED_WORDING = 4  # words, as in "Sent from my phone"
FEWEST_LINES = 4


def without_shared_wording(
    texts: Sequence[QuestionedText], length: int
) -> tuple[tuple[QuestionedText, ...], dict[str, float]]:
    """Each text with every run of so many words masked that another has too, and the share of its words that went."""
    messages = [message for text in texts for message in text.messages]
    words = find_words([message.text for message in messages])
    holders = np.repeat(np.arange(len(texts)), [len(text.messages) for text in texts])
    owners = np.repeat(holders, np.diff(words.texts))
    runs = np.zeros(max(len(owners) - length + 1, 0), np.uint64)
    for shift in range(length):
        runs = (runs + words.keys[shift : shift + len(runs)]) * MIX
    starts = np.flatnonzero(owners[: len(runs)] == owners[length - 1 :])
    _, first, run = np.unique(runs[starts], return_index=True, return_inverse=True)
    elsewhere = np.bincount(run, owners[starts] != owners[starts[first]][run]) > 0
    shared = np.zeros(len(owners), bool)
    shared[starts[elsewhere[run], None] + np.arange(length)] = True
    masked = iter(mask_words([message.text for message in messages], words, shared))
    kept = tuple(replace(t, messages=tuple(m._replace(text=next(masked)) for m in t.messages)) for t in texts)
    shares = np.bincount(owners, shared, len(texts)) / np.maximum(np.bincount(owners, minlength=len(texts)), 1)
    return kept, {text.name: share for text, share in zip(texts, shares.tolist(), strict=True)}


def without_affixes(text: str) -> str:
    """Without what opens or closes most of its lines, whatever its figures: a program may have put it there."""
    lines = text.split("\n")
    for _ in "start", "end":
        shapes, affix = [re.sub(r"\d", "0", line) for line in lines], ""
        while True:
            longer = Counter(s[: len(affix) + 1] for s in shapes if s.startswith(affix) and s != affix).most_common(1)
            if not longer or longer[0][1] < max(FEWEST_LINES, len(lines) / 2):
                break
            affix = longer[0][0]
        # One character, such as a full stop, is the writer's.
        size = len(affix) * (len(affix) > 1)
        lines = [line[size * shape.startswith(affix) :][::-1] for line, shape in zip(lines, shapes, strict=True)]
    return "\n".join(filter(None, map(str.strip, lines)))
