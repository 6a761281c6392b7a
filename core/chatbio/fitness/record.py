"""What cleaning did to a run's material, as numbers that are kept with the run.

Its concordances are then those of the texts that it counted, whatever the cleaning of a later release, and are quick.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from chatbio.arrays import Integers
from chatbio.model import Material, Message
from chatbio.progress import Progress
from chatbio.results import Cleaning
from chatbio.text.arrays import code_points, slices

_BLOCK = 1 << 13  # messages


def record(given: Material, unmasked: Material, masked: Material, progress: Progress) -> Cleaning:
    """`unmasked` has some of the given writers, each with some of their messages, and all or none of the texts."""
    numbers = {writer.name: number for number, writer in enumerate(given.writers)}
    writers = [numbers[writer.name] for writer in unmasked.writers]
    kept: list[bool] = []
    for number, writer in zip(writers, unmasked.writers, strict=True):
        kept += _among(given.writers[number].messages, writer.messages)
    before, after = _messages(unmasked), _messages(masked)
    changed = np.flatnonzero([old is not new for old, new in zip(before, after, strict=True)])
    masks = [_masks(changed[part], before, after) for part, _ in progress.each(slices(len(changed), _BLOCK))]
    return Cleaning(
        np.array(writers, np.int32),
        np.packbits(np.array(kept, bool)),
        bool(unmasked.questioned),
        np.hstack([np.zeros((4, 0), np.int32), *masks]),
    )


def replay(given: Material, cleaning: Cleaning, progress: Progress) -> tuple[Material, list[str]]:
    """The material without what was left out, and the masked text of each of its messages."""
    kept, writers = iter(np.unpackbits(cleaning.kept.astype(np.uint8)).tolist()), []
    for number, _ in progress.each(cleaning.writers.tolist()):
        writer = given.writers[number]
        writers.append(replace(writer, messages=tuple(compress(writer.messages, kept))))
    material = replace(given, writers=tuple(writers), questioned=given.questioned if cleaning.questioned else ())
    texts = [message.text for message in _messages(material)]
    for message, start, end, code in zip(*cleaning.masks.tolist(), strict=True):
        text = texts[message]
        texts[message] = text[:start] + chr(code) * len(text[start:end]) + text[end:]
    return material, texts


def _messages(material: Material) -> list[Message]:
    groups = [writer.messages for writer in material.writers] + [text.messages for text in material.questioned]
    return list(chain.from_iterable(groups))


def _among(messages: Sequence[Message], some: Sequence[Message]) -> list[bool]:
    """Which of the messages are among some of them, which are in the same order."""
    if len(messages) == len(some):
        return [True] * len(messages)
    flags, found = [], 0
    for message in messages:
        flags.append(found < len(some) and message is some[found])
        found += flags[-1]
    assert found == len(some), "cleaning must keep the very messages that it was given"
    return flags


def _masks(messages: Integers, before: Sequence[Message], after: Sequence[Message]) -> Integers:
    """Shape (4, runs): the message, start and end of each run of one character that took the place of others."""
    chosen = messages.tolist()
    old, new = (code_points("\n".join(["", *(each[at].text for at in chosen), ""])) for each in (before, after))
    put = np.where(old != new, new.astype(np.int32), -1)
    edges = np.flatnonzero(put[1:] != put[:-1]) + 1
    starts, ends = (each[put[edges[:-1]] >= 0] for each in (edges[:-1], edges[1:]))
    origins = np.cumsum([1, *(len(before[at].text) + 1 for at in chosen)])
    within = np.searchsorted(origins, starts, "right") - 1
    return np.stack([messages[within], starts - origins[within], ends - origins[within], put[starts]]).astype(np.int32)
