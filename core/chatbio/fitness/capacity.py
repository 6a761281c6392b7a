"""Refusing work that this computer's memory cannot hold, before it starts."""

import psutil

from chatbio.errors import MaterialError
from chatbio.model import Material, Question, Role

# Measured with the default methods on galleries of chat.
BYTES_FOR_ANY_WORK = 900_000_000  # the window, and the products of as many instances as a method learns from
BYTES_A_CHARACTER = 62
BYTES_A_PAIR, BYTES_A_LINKED_PAIR = 60, 100  # of writers
BYTES_A_SCORE = 40  # of one questioned text for one writer, with its ratios
MOST_CHARACTERS = 2_000_000_000  # offsets are 32-bit


def require_memory(material: Material, question: Question) -> None:
    writers = [writer for writer in material.writers if writer.role is not Role.IGNORED]
    texts = [writer.messages for writer in writers] + [text.messages for text in material.questioned]
    characters = sum(len(message.text) + 1 for messages in texts for message in messages)
    pair = BYTES_A_LINKED_PAIR if question is Question.LINKING else BYTES_A_PAIR
    each_writer = pair * len(writers) + BYTES_A_SCORE * len(material.questioned)
    needed = BYTES_FOR_ANY_WORK + BYTES_A_CHARACTER * characters + each_writer * len(writers)
    memory = min(psutil.virtual_memory().total, BYTES_A_CHARACTER * MOST_CHARACTERS)
    if needed > memory:
        raise MaterialError(
            f"Analysing {characters:,} characters of {len(writers):,} writers and {len(material.questioned):,} "
            f"questioned texts needs about {needed / 1e9:.1f} GB of memory, and {memory / 1e9:.1f} GB can be used. "
            "Ignore some reference writers, exclude the wordiest writers' oldest messages, or question fewer texts."
        )
