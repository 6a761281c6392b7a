"""Masking what nobody composed, with an account of it from which the analyst can restore any of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from chatbio.set_aside import SetAside, Uncomposed, restoring_key
from chatbio.text.corpus import HOLE
from chatbio.text.uncomposed import Stretch

EXAMPLES, EXAMPLE_LENGTH = 5, 160
_RECURRING = {Uncomposed.PREFIX, Uncomposed.FOOTER, Uncomposed.TEMPLATE, Uncomposed.ADDRESSEE}
_NUMBER, _NO_WORD = re.compile(r"\d\w*"), re.compile(r"\W+")


@dataclass
class _Entry:
    examples: dict[str, None] = field(default_factory=dict)
    messages: set[tuple[str, int]] = field(default_factory=set)


class Ledger:
    def __init__(self, restored: Collection[str]) -> None:
        self._restored = {key.strip().casefold() for key in restored}
        self._entries: dict[tuple[Uncomposed, str], _Entry] = defaultdict(_Entry)

    def set_aside(
        self, stretches: Iterable[Stretch], texts: list[str], originals: Sequence[str], holders: Sequence[str]
    ) -> list[Stretch]:
        """Mask the stretches that are not restored, in place, and return those."""
        masked, by_text = [], defaultdict(list)
        wording_of, is_restored = cache(_wording), cache(self._is_restored)  # a name may recur thousands of times
        for stretch in stretches:
            number, start, end, kind, _ = stretch
            wording = wording_of(texts[number][start:end]) if kind in _RECURRING else ""
            entry = self._entries[kind, wording]
            entry.messages.add((holders[number], number))
            if len(entry.examples) < EXAMPLES:
                entry.examples[originals[number][start:end][:EXAMPLE_LENGTH]] = None
            if not is_restored(kind, wording):
                masked.append(stretch)
                by_text[number].append(stretch)
        for number, own in by_text.items():
            texts[number] = _masked(texts[number], own)
        return masked

    def account(self) -> tuple[SetAside, ...]:
        """The most frequent first."""
        return tuple(
            SetAside(
                kind,
                wording,
                tuple(entry.examples),
                tuple(Counter(holder for holder, _ in sorted(entry.messages)).most_common()),
                self._is_restored(kind, wording),
            )
            for (kind, wording), entry in sorted(self._entries.items(), key=lambda item: -len(item[1].messages))
        )

    def _is_restored(self, kind: Uncomposed, wording: str) -> bool:
        return kind in self._restored or restoring_key(kind, wording) in self._restored


def _wording(text: str) -> str:
    return _NO_WORD.sub(" ", _NUMBER.sub("0", text.casefold())).strip()


def _masked(text: str, stretches: list[Stretch]) -> str:
    """A line that goes takes its line break along, or empty lines would mark those who paste."""
    first = min(stretch.start for stretch in stretches)
    last = max(stretch.end for stretch in stretches) + 1
    characters = list(text[first:last])
    for _, start, end, _, meaning in stretches:
        if not meaning and text[start - 1 : start] in ("", "\n") and text[end : end + 1] == "\n":
            end += 1
        characters[start - first : end - first] = meaning.ljust(end - start, HOLE)
    masked = text[:first] + "".join(characters) + text[last:]
    kept = masked.rstrip(HOLE)
    return kept.rstrip(f"\n{HOLE}").ljust(len(text), HOLE) if kept != masked and kept.endswith("\n") else masked
