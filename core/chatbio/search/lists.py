"""Word and n-gram lists, and keywords."""

from typing import NamedTuple

import numpy as np

from chatbio.arrays import Integers
from chatbio.errors import MaterialError
from chatbio.progress import SILENT, Progress
from chatbio.search.association import log_likelihood, log_ratio
from chatbio.search.index import Index
from chatbio.search.listing import BASE_RATE, MESSAGES_HEADING, RANGE, TIMES, ColumnHeading, Listing
from chatbio.search.sources import ALL_TEXTS, KNOWN, Scope
from chatbio.search.strings import Strings
from chatbio.search.tokens import WORDS_ALONE, Counting
from chatbio.text.plural import counted

KEY = 3.84  # the least log-likelihood of a keyword


class Frequency(NamedTuple):
    text: str
    times: int
    messages: int
    range: int
    reference: int


class Keyword(NamedTuple):
    text: str
    times: int
    messages: int
    other_times: int
    log_likelihood: float
    log_ratio: float
    reference: int


def word_list(
    index: Index,
    scope: Scope = ALL_TEXTS,
    length: int = 1,
    least: int = 1,
    counting: Counting = WORDS_ALONE,
    progress: Progress = SILENT,
) -> Listing[Frequency]:
    """The words, or strings of `length` words, that occur `least` times or more. The commonest come first."""
    strings = Strings(index, counting, length, progress)
    places = strings.places(index.sources.chosen(scope))
    times = strings.times(places)
    summary = f"{counted(len(places), strings.noun)}, {np.count_nonzero(times):,} of them different."
    return frequencies("Word list", summary, strings, places, least)


def frequencies(title: str, summary: str, strings: Strings, places: Integers, least: int) -> Listing[Frequency]:
    """The strings at some places."""
    times = strings.times(places)
    kept = np.flatnonzero(times >= max(least, 1))
    kept = kept[np.argsort(-times[kept], kind="stable")]
    counts = {
        "times": times,
        "messages": strings.messages(places),
        "range": strings.range(places),
        "reference": strings.base_rates(),
    }
    headings = {
        "text": strings.heading,
        "times": TIMES,
        "messages": MESSAGES_HEADING,
        "range": RANGE,
        "reference": BASE_RATE,
    }
    figures = {field: each[kept] for field, each in counts.items()}
    return Listing(
        title, summary, Frequency, headings, figures, kept, *strings.rows(kept, places), strings.reference_writers
    )


def keywords(
    index: Index,
    scope: Scope,
    against: Scope = KNOWN,
    length: int = 1,
    least: int = 2,
    counting: Counting = WORDS_ALONE,
    progress: Progress = SILENT,
) -> Listing[Keyword]:
    """What the scope has more of than the other texts, and at the end what it has less of.

    A message that is in both counts for the scope alone. A keyword occurs `least` times or more on its stronger side.
    """
    strings, chosen = Strings(index, counting, length, progress), index.sources.chosen(scope)
    own, other = strings.places(chosen), strings.places(index.sources.chosen(against) & ~chosen)
    if not len(own) or not len(other):
        raise MaterialError("Keywords compare some texts with others. Choose a writer, and others to compare with.")
    times, other_times = strings.times(own), strings.times(other)
    kept = np.flatnonzero(np.maximum(times, other_times) >= max(least, 1))
    keyness = log_likelihood(times[kept], len(own), other_times[kept], len(other))
    key = (np.abs(keyness) >= KEY) & (np.where(keyness > 0, times[kept], other_times[kept]) >= least)
    order = np.argsort(-keyness[key], kind="stable")
    kept, keyness = kept[key][order], keyness[key][order]
    figures = {
        "times": times[kept],
        "messages": strings.messages(own)[kept],
        "other_times": other_times[kept],
        "log_likelihood": keyness.round(2),
        "log_ratio": log_ratio(times[kept], len(own), other_times[kept], len(other)).round(2),
        "reference": strings.base_rates()[kept],
    }
    headings = {
        "text": strings.heading,
        "times": TIMES,
        "messages": MESSAGES_HEADING,
        "other_times": ColumnHeading("Others", "Occurrences in the texts that they are compared with"),
        "log_likelihood": ColumnHeading("Keyness", "Log-likelihood: how sure the difference is. Negative if used less"),
        "log_ratio": ColumnHeading(
            "Log ratio", "How large the difference is: 1 is twice the rate, 2 four times, -1 half"
        ),
        "reference": BASE_RATE,
    }
    summary = (
        f"{counted(len(own), strings.noun)} against {len(other):,}. "
        "A keyword may show what was talked about, and not how: read its lines."
    )
    rows = strings.rows(kept, np.sort(np.concatenate([own, other])))
    return Listing("Keywords", summary, Keyword, headings, figures, kept, *rows, strings.reference_writers)
