"""Which of a population's writers may be a candidate under another name, told from the known texts alone.

Such a writer would be a rival whom the candidate cannot beat, and would count against them in every base rate.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from chatbio.fitness.vocabulary import WRITER_SAMPLE
from chatbio.methods.gallery import Gallery
from chatbio.methods.linking import likeness, link_scores
from chatbio.model import Material, Role, Writer
from chatbio.progress import Progress

# Both are stricter than in account linking. To drop a true rival favours the candidate's naming, and on little text
# two people of one sort look like one person; a second account that stays only makes the finding more cautious.
LEAST_SCORE = 1.0
LEAST_TEXT = 5_000  # characters
_MOST_OWN = 60  # of the case's reference writers, who show how alike different people are


def second_accounts(own: Sequence[Writer], drawn: Sequence[Writer], progress: Progress) -> dict[str, str]:
    """For each such writer, the candidate."""
    candidates, drawn = _sampled([w for w in own if w.role is Role.CANDIDATE]), _sampled(drawn)
    writers = [*candidates, *drawn, *_sampled([w for w in own if w.role is Role.REFERENCE][:_MOST_OWN])]
    if not candidates or not drawn or len(writers) < 3:
        return {}
    gallery = Gallery.of(Material(tuple(writers)), progress.part(0, 0.2))
    alike = likeness(gallery, progress.part(0.2, 1))[0]
    names, kept, found = gallery.names, np.arange(len(writers)), dict[str, str]()
    may_go = np.isin(names, [writer.name for writer in drawn])
    # Only an account's best partner scores, so a third account shows once the second has gone.
    while len(kept) >= 3:
        scores = link_scores(alike[np.ix_(kept, kept)])[: len(candidates)]
        pairs = np.argwhere((scores > LEAST_SCORE) & may_go[kept])
        if not len(pairs):
            break
        found |= {names[kept[other]]: names[candidate] for candidate, other in pairs.tolist()}
        kept = np.delete(kept, pairs[:, 1])
    return found


def _sampled(writers: Sequence[Writer]) -> list[Writer]:
    """Those with enough text to tell, each with messages from all over it."""
    sampled = []
    for writer in writers:
        messages = [
            m._replace(text=m.text[:WRITER_SAMPLE]) if len(m.text) > WRITER_SAMPLE else m for m in writer.messages
        ]
        messages = messages[:: 1 + sum(len(message.text) for message in messages) // WRITER_SAMPLE]
        if sum(len(message.text.strip()) for message in messages) >= LEAST_TEXT:
            sampled.append(replace(writer, messages=tuple(messages)))
    return sampled
