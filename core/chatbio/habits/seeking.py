"""The uses of one habit in an index, as the evidence counted them, without reading every text as words."""

import numpy as np

from chatbio.habits.counting import rule_of, scan
from chatbio.habits.lexicon import APOSTROPHES, Lexicon
from chatbio.habits.texts import in_blocks
from chatbio.progress import Progress
from chatbio.search import Found, Index, Query, QueryKind

_SAMPLE = 2000  # messages, which tell the lexicon whether a capital I may stand for ı


def uses_of_pattern(form: str, index: Index, progress: Progress) -> Found:
    """A variant of a rule, such as "ending/full stop"."""
    rule, group = rule_of(form)
    starts, ends, groups = scan(rule, in_blocks(index.texts, index.sources.breaks), progress)
    return Found(form, index.sources, starts[groups == group], ends[groups == group])


def uses_of_words(form: str, index: Index, progress: Progress) -> Found:
    """A word or a phrase. Only the messages in which a search finds its longest word are read."""
    sources, longest = index.sources, max(form.split(" "), key=len)
    read = np.zeros(len(index.texts), bool)
    read[:: len(read) // _SAMPLE + 1] = True
    for typed in {longest.replace("'", apostrophe) for apostrophe in APOSTROPHES}:
        read[index.search(Query(typed, QueryKind.WORD), progress).messages] = True
    messages = np.flatnonzero(read)
    breaks = np.append(0, np.diff(sources.breaks)[messages].cumsum())
    blocks = in_blocks([index.texts[message] for message in messages.tolist()], breaks)
    lexicon = Lexicon.read(blocks, int(breaks[np.searchsorted(messages, sources.known)]), progress)

    firsts, lasts = lexicon.find(form)
    starts, ends = lexicon.starts[firsts], lexicon.ends[lasts]
    within = np.searchsorted(breaks, starts, "right") - 1
    return Found.at(form, sources, messages[within], starts - breaks[within] - 1, ends - breaks[within] - 1)
