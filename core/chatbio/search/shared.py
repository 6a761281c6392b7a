"""The strings of words that a questioned text shares with one candidate and with no other.

After Grieve and others, Attributing the Bixby Letter using n-gram tracing.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Flags, Integers
from chatbio.errors import MaterialError, SettingError
from chatbio.model import Role
from chatbio.progress import SILENT, Progress
from chatbio.search.found import Found
from chatbio.search.index import Index
from chatbio.search.listing import BASE_RATE, ColumnHeading, Listing
from chatbio.search.ordering import alphabetical
from chatbio.search.sources import KNOWN, QUESTIONED, Scope, Sources
from chatbio.search.tokens import WORDS_ALONE, Counting, line_breaks, written
from chatbio.text.arrays import run_starts
from chatbio.text.plural import counted, listed
from chatbio.text.symbols import Symbols

LONGEST_SHARED = 12  # tokens; a longer passage is listed by its beginning

_HEADINGS = {
    "text": ColumnHeading("String"),
    "candidate": ColumnHeading("Only with", "The one candidate who has it"),
    "length": ColumnHeading("Words"),
    "times": ColumnHeading("Known", "Occurrences in that candidate's known texts"),
    "questioned": ColumnHeading("Questioned", "Occurrences in the questioned text"),
    "reference": BASE_RATE,
}


class SharedString(NamedTuple):
    text: str
    candidate: str
    length: int
    times: int
    questioned: int
    reference: int


class _Level(NamedTuple):
    """The strings of one length that are in the questioned text and in some candidate's."""

    places: Integers  # of all their occurrences, ascending
    numbers: Integers  # of the string at each
    questioned: Integers  # this and the rest for each number
    known: Integers
    candidates: Integers  # how many have it
    candidate: Integers  # one of them
    reference: Integers
    example: Integers  # one of its places


def shared_strings(
    index: Index,
    questioned: Scope = QUESTIONED,
    shortest: int = 1,
    counting: Counting = WORDS_ALONE,
    progress: Progress = SILENT,
) -> Listing[SharedString]:
    """The rarest among the reference writers come first, and of those the longest.

    A string that never occurs, in either text, outside one longer string is listed only as that.
    """
    if not 1 <= shortest <= LONGEST_SHARED:
        raise SettingError(f"A shared string can have from 1 to {LONGEST_SHARED} words, not {shortest}.")
    sources = index.sources
    asked = sources.chosen(questioned) & sources.chosen(QUESTIONED)
    if not asked.any() or not sources.count(Role.CANDIDATE):
        raise MaterialError("Shared strings need a candidate and a questioned text. Choose them on the Texts page.")
    tokens = index.tokens(counting, progress)
    sizes = np.diff(tokens.before(sources.breaks), append=len(tokens.codes))
    owners = np.repeat(np.append(np.where(asked | sources.chosen(KNOWN), sources.owners, -1), -1), sizes)
    owners[line_breaks(tokens)] = -1
    levels = _levels(tokens, owners, sources, progress)

    parts = []
    for length, (level, longer) in enumerate(pairwise(levels), 1):
        kept = (
            (level.candidates == 1)
            & ~_absorbed(level, longer, ends_only=length == LONGEST_SHARED)
            & (length >= shortest)
        )
        numbers = np.flatnonzero(kept)
        columns = (level.candidate, level.known, level.questioned, level.reference, level.example)
        parts.append(np.stack([np.full(len(numbers), length), numbers, *(each[numbers] for each in columns)]))
    table = np.hstack(parts)
    lengths, numbers, candidates, known, in_questioned, reference, examples = table[
        :, np.lexsort([-table[3], -table[0], table[5]])
    ]

    def text(at: int) -> str:
        return written(tokens.labels[code] for code in tokens.codes[examples[at] : examples[at] + lengths[at]])

    def found(at: int) -> Found:
        level = levels[lengths[at] - 1]
        offsets = tokens.offsets(level.places[level.numbers == numbers[at]], int(lengths[at]))
        return Found(text(at), sources, offsets[0].astype(np.int64), offsets[1].astype(np.int64))

    figures = {
        "candidate": np.array(sources.names, object)[candidates],
        "length": lengths,
        "times": known,
        "questioned": in_questioned,
        "reference": reference,
    }
    ranks = alphabetical(map(text, range(len(lengths))))
    summary, population = _summary(sources, candidates), sources.count(Role.REFERENCE)
    return Listing("Shared strings", summary, SharedString, _HEADINGS, figures, ranks, text, found, population)


def _levels(tokens: Symbols, owners: Integers, sources: Sources, progress: Progress) -> list[_Level]:
    """Each length's strings grow from those of the one before. `owners` is -1 at the tokens that do not count."""
    is_questioned, is_candidate, is_reference = (
        np.array([each is role for each in sources.roles]) for role in (None, Role.CANDIDATE, Role.REFERENCE)
    )
    places = np.flatnonzero(owners >= 0)
    keys = np.zeros(len(places), np.int64)
    levels: list[_Level] = []
    while len(levels) <= LONGEST_SHARED:
        progress.report(len(levels) / LONGEST_SHARED)
        last = places + len(levels)
        continues = owners[last] >= 0
        places, keys = places[continues], keys[continues] * len(tokens.labels) + tokens.codes[last[continues]]
        wanted = np.unique(keys[is_questioned[owners[places]]])
        numbers = np.searchsorted(wanted, keys)
        kept = np.append(wanted, -1)[numbers] == keys
        size, in_candidate = len(wanted), is_candidate[owners[places]]
        kept &= np.bincount(numbers[kept & in_candidate], minlength=size + 1)[numbers] > 0
        places, keys = places[kept], numbers[kept]

        own = owners[places]
        pairs = np.sort(keys * len(sources.names) + own)
        having, holders = np.divmod(pairs[run_starts(pairs)], len(sources.names))
        candidate, example = np.zeros((2, size), np.int64)
        candidate[having[is_candidate[holders]]] = holders[is_candidate[holders]]
        example[keys] = places
        counts = (keys[is_questioned[own]], keys[is_candidate[own]], having[is_candidate[holders]])
        reference = np.bincount(having[is_reference[holders]], minlength=size)
        questioned, known, candidates = (np.bincount(each, minlength=size) for each in counts)
        levels.append(_Level(places, keys, questioned, known, candidates, candidate, reference, example))
    return levels


def _absorbed(level: _Level, longer: _Level, ends_only: bool) -> Flags:
    """Which strings occur no more often, in the questioned and the candidates' texts, than one that holds them."""
    absorbed = np.zeros(len(level.known), bool)
    wholes = np.flatnonzero(longer.known)
    for shift in (1,) if ends_only else (0, 1):
        parts = level.numbers[np.searchsorted(level.places, longer.example[wholes] + shift)]
        same = (level.known[parts] == longer.known[wholes]) & (level.questioned[parts] == longer.questioned[wholes])
        absorbed[parts[same]] = True
    return absorbed


def _summary(sources: Sources, candidates: Integers) -> str:
    counts = np.bincount(candidates, minlength=len(sources.names)).tolist()
    everyone = sorted(
        (at for at, role in enumerate(sources.roles) if role is Role.CANDIDATE), key=lambda at: -counts[at]
    )
    each = [f"{counts[at]:,} with {sources.names[at]} ({counted(sources.words[at], 'known word')})" for at in everyone]
    if len(everyone) == 1:
        return f"{each[0]}. Anyone's texts share strings: it is the base rate that tells."
    if len(each) > 3:
        each[3:] = [f"{sum(counts[at] for at in everyone[3:]):,} with others"]
    return f"{listed(each)}. More known text shares more by chance, and so does a common subject."
