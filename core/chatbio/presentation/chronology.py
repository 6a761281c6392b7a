"""The questioned messages one by one, in order of time, each with its own finding and the habits that it shows."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import numpy as np

from chatbio.habits.types import MarkedHit
from chatbio.model import Message
from chatbio.presentation import findings
from chatbio.presentation.numbers import ratio_text
from chatbio.results import AttributionRun, Finding
from chatbio.text.plural import listed

CHRONOLOGY_TITLE = "Message by message"
ALONE = (
    "One message is seldom enough for a finding, and being the most similar does not show that someone wrote it. "
    "Among many messages, a few may point to someone by chance, so do not pick those out or multiply their ratios."
)
APART = "Each of these messages was questioned alone. For a finding on them together, join them and analyse again."
NO_HABITS = "No habit is marked: these messages have none from the table of habits, or its list is not yet frozen."
LONGEST_SHOWN = 600  # characters that are shown of a message
_TURNS, _TURNS_WITHIN = "The style seems to change here", "The style seems to change within it"
_ANOTHER = "The findings change here"
_NOT_WEIGHED = "Not analysed alone"


class ChronologyEntry(NamedTuple):
    text: int  # a position among the run's questioned texts
    label: str  # "Q1.3" for the third message of Q1
    message: Message
    finding: Finding | None  # its own, if the run made one
    turn: str  # says so if its text seems to change hands here


def is_of_messages(run: AttributionRun) -> bool:
    """Whether there is more to see than the findings of whole texts."""
    dated = sum(text.messages[0].time is not None for text in run.questioned)
    return dated > 1 or any(len(text.messages) > 1 for text in run.questioned)


def weighed_alone(run: AttributionRun) -> list[int]:
    """The positions of the texts whose messages have findings of their own."""
    return [at for at, own in enumerate(run.results[0].by_message) if own]


def entries(run: AttributionRun) -> list[ChronologyEntry]:
    """Messages without a time come last, in their own order."""
    found = [entry for position in range(len(run.questioned)) for entry in entries_of(run, position)]
    return sorted(found, key=lambda entry: entry.message.time or datetime.max)


def entries_of(run: AttributionRun, position: int) -> list[ChronologyEntry]:
    text, together = run.questioned[position], run.findings[position]
    if len(text.messages) == 1:
        return [
            ChronologyEntry(position, text.name, text.messages[0], together, _TURNS_WITHIN if together.turn else "")
        ]
    ends = list(accumulate(len(message.text) + 1 for message in text.messages))
    by_message = run.results[0].by_message
    own: Sequence[Finding | None] = (by_message and by_message[position]) or [None] * len(ends)
    turns = dict.fromkeys(_changes_of_name(own), _ANOTHER)
    if together.turn:
        turns[bisect_right(ends, together.turn.offset)] = _TURNS
    return [
        ChronologyEntry(position, f"{text.name}.{at + 1}", message, finding, turns.get(at, ""))
        for at, (message, finding) in enumerate(zip(text.messages, own, strict=True))
    ]


def _changes_of_name(own: Sequence[Finding | None]) -> list[int]:
    """The messages whose own finding names another candidate than the last one that named any."""
    names = [(at, finding.first) for at, finding in enumerate(own) if finding and finding.names_one]
    return [at for (_, before), (at, now) in pairwise(names) if now != before]


def verdict(run: AttributionRun, entry: ChronologyEntry) -> str:
    return findings.headline(run, entry.finding) if entry.finding else _NOT_WEIGHED


def leaning(run: AttributionRun, entry: ChronologyEntry) -> str:
    """Which way the message points, however weakly."""
    if entry.finding is None:
        return ""
    first = findings.first_ranked(run, entry.finding)
    ratio = "no ratio" if first.log10_lr is None else f"ratio {ratio_text(first.log10_lr)}"
    if first.bounded and findings.is_weakened(entry.finding):
        ratio += " (weakened)"
    if entry.finding.names_one or entry.finding.is_tied or len(run.candidates) == 1:
        return ratio.capitalize()
    return f"Most similar: {first.writer}, {ratio}"


def contrasted(run: AttributionRun, marks: Iterable[Sequence[MarkedHit]]) -> tuple[str, ...]:
    """The one or two candidates whose habits are told apart by eye.

    Those whom a finding names come first, then those whose own habits the messages have most, then the most similar.
    """
    own = Counter(mark.writers[0] for each in marks for mark in each if len(mark.writers) == 1)
    named = {findings.first_ranked(run, finding).writer for finding in run.findings if finding.names_one}
    scores = dict(zip(run.candidates, np.sum([finding.scores for finding in run.findings], axis=0), strict=True))
    most = sorted(run.candidates, key=lambda name: (name not in named, -own[name], -scores[name]))[:2]
    return tuple(name for name in run.candidates if name in most)


def key(pair: Sequence[str], first: str, second: str) -> str:
    """Which way of marking is whose."""
    return (
        "; ".join(f"{look} marks what is like {name}" for look, name in zip((first, second), pair, strict=False)) + "."
    )


def pieces(text: str, marks: Sequence[MarkedHit], pair: Sequence[str]) -> list[tuple[str, int | None]]:
    """The message in stretches, each with the position in `pair` of the one of them whose habit it is."""
    sides: list[int | None] = [None] * len(text)
    for mark in marks:
        keepers = [at for at, name in enumerate(pair) if name in mark.writers]
        if len(keepers) == 1:
            stretch = slice(max(mark.start, 0), mark.end)
            sides[stretch] = [keepers[0]] * len(sides[stretch])
    runs = groupby(zip(text, sides, strict=True), key=lambda each: each[1])
    return [("".join(letter for letter, _ in run), side) for side, run in runs]


def habits_shown(marks: Sequence[MarkedHit], candidates: int) -> list[str]:
    """As in "Like Ann: “ü”, “dun”". A variant that most of several candidates have tells little, and is left out."""
    variants: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    most = (candidates + 1) // 2
    for mark in marks:
        if len(mark.writers) <= most:
            variants[mark.writers][mark.habit] = None
    nobody = "Unlike the candidate" if candidates == 1 else "Like no candidate"
    return [
        f"{f'Like {listed(writers, 3)}' if writers else nobody}: {', '.join(variants[writers])}"
        for writers in sorted(variants, key=lambda writers: (not writers, len(writers), -len(variants[writers])))
    ]
