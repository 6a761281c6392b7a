"""A writer's texts in brief, made in the same way for a population's writers and for the candidates."""

import zlib
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from chatbio.fitness.vocabulary import sample
from chatbio.model import Message
from chatbio.populations.records import Sample
from chatbio.text.words import count_words, find_words


def samples_of(writers: Sequence[Sequence[Message]]) -> list[tuple[Sample, ...]]:
    """For each writer, one for each genre."""
    groups: dict[tuple[int, str], list[Message]] = defaultdict(list)
    for number, messages in enumerate(writers):
        for message in messages:
            groups[number, message.genre].append(message)
    texts = [sample([message.text for message in messages]) for messages in groups.values()]
    words = find_words(texts)
    lines = np.diff(np.searchsorted(words.lines, words.texts))
    samples: list[list[Sample]] = [[] for _ in writers]
    for at, ((number, genre), messages) in enumerate(groups.items()):
        first, last = words.texts[at : at + 2].tolist()
        distinct = first + np.unique(words.keys[first:last], return_index=True)[1]
        spans = zip(words.starts[distinct].tolist(), words.ends[distinct].tolist(), strict=True)
        codes = {zlib.crc32(texts[at][start:end].lower().encode()) for start, end in spans}
        size = count_words(" ".join([message.text for message in messages]))
        line_length = (last - first + 1) / (int(lines[at]) + 1)
        samples[number].append(
            Sample(genre, len(messages), size, line_length, np.array(sorted(codes), "<u4").tobytes())
        )
    return [tuple(each) for each in samples]
