"""All that the questioned texts have which could be a habit, and each writer's use of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from unicodedata import category

import numpy as np
from scipy import sparse

from chatbio.arrays import Integers
from chatbio.habits.counting import Finder
from chatbio.habits.rules import RULES, Rule
from chatbio.habits.texts import HabitTexts
from chatbio.habits.usage import distinct
from chatbio.progress import Progress
from chatbio.results import HabitKind
from chatbio.text.arrays import code_points, narrowed
from chatbio.text.corpus import HOLE
from chatbio.text.masking import ADDRESS, LINK, NAME, NUMBER

_NO_SIGNS = f" \t\r\n.,?!'’\"-:;)_{HOLE}{NAME}{LINK}{ADDRESS}{NUMBER}"  # the rules have most of these
_OVERLAPPING = ("face", "laughter", "small number")  # rules whose hits are counted as a smile, a sign or a word


class _Uses(NamedTuple):
    items: Integers
    starts: Integers
    ends: Integers


@dataclass(frozen=True, eq=False)
class Inventory:
    """An item is a word, two words, a sign, or a variant of a rule."""

    texts: HabitTexts
    forms: list[tuple[HabitKind, str]]
    rivals: dict[int, slice]  # for a rule's variant, all the variants of that rule
    known: _Uses  # by item, and then in the order of the texts
    asked: _Uses  # in the order of the texts
    counts: sparse.csr_array  # shape (items, writers)
    days: sparse.csr_array

    @classmethod
    def of(cls, texts: HabitTexts, progress: Progress) -> "Inventory":
        forms: list[tuple[HabitKind, str]] = []
        rivals: dict[int, slice] = {}
        parts = []

        def add(kind: HabitKind, labels: list[str], uses: _Uses) -> None:
            parts.append(np.array([uses.items + len(forms), uses.starts, uses.ends], np.int32))
            forms.extend((kind, label) for label in labels)
            progress.check()

        add(HabitKind.WORD, *_words(texts))
        add(HabitKind.PHRASE, *_phrases(texts))
        add(HabitKind.SIGN, *_signs(texts))
        finder = Finder(texts)
        for rule, part in progress.each(_rules_met(texts)):
            hits, variants = (
                finder.hits(rule.variable, progress=part),
                range(len(forms), len(forms) + len(rule.variants)),
            )
            rivals |= dict.fromkeys(variants if len(variants) > 1 else (), slice(variants.start, variants.stop))
            add(HabitKind.PATTERN, [v.forms[0] for v in rule.variable.variants], _Uses(hits.variants, *hits[:2]))
        uses = np.hstack(parts)
        is_known = uses[1] < texts.breaks[texts.known]
        known, asked = uses.compress(is_known, axis=1), uses.compress(~is_known, axis=1)
        known = known.take(np.argsort(narrowed(known[0]), kind="stable"), axis=1)
        asked = asked.take(np.argsort(asked[1], kind="stable"), axis=1)
        progress.check()
        messages, span, shape = texts.message_at(known[1]), max(len(texts.messages), 1), (len(forms), texts.writers)
        items, days = np.divmod(distinct(known[0].astype(np.int64) * span + texts.days[messages]), span)
        return cls(
            texts,
            forms,
            rivals,
            _Uses(*known),
            _Uses(*asked),
            sparse.csr_array((np.ones(len(messages), np.int32), (known[0], texts.owners[messages])), shape),
            sparse.csr_array((np.ones(len(items), np.int32), (items, texts.day_writers[days])), shape),
        )

    @cached_property
    def words(self) -> Integers:
        """Each writer's."""
        return np.diff(np.searchsorted(self.texts.lexicon.starts, self.texts.breaks[self.texts.firsts]))[
            : self.texts.writers
        ]

    def opportunities(self, item: int) -> Integers:
        """Each writer's, for a variant of a rule."""
        return self._opportunities[self.rivals[item].start]

    def in_text(self, row: int) -> _Uses:
        """Offsets are into that questioned text."""
        first, end = self.texts.breaks[self.texts.firsts[self.texts.writers + row + np.arange(2)]].tolist()
        part = slice(*np.searchsorted(self.asked.starts, np.array([first, end], np.int32)))
        return _Uses(self.asked.items[part], self.asked.starts[part] - first - 1, self.asked.ends[part] - first - 1)

    def of_writer(self, item: int, writer: int) -> tuple[Integers, Integers]:
        """Starts and ends, in the texts end to end."""
        first, end = np.searchsorted(self.known.items, np.array([item, item + 1], np.int32))
        starts, ends = self.known.starts[first:end], self.known.ends[first:end]
        edges = self.texts.breaks[self.texts.firsts[writer : writer + 2]]
        own = slice(*np.searchsorted(starts, edges.astype(np.int32)))
        return starts[own], ends[own]

    @cached_property
    def _opportunities(self) -> dict[int, Integers]:
        return {part.start: self.counts[part].sum(axis=0) for part in self.rivals.values()}


def _rules_met(texts: HabitTexts) -> list[Rule]:
    """Those that find something in a questioned text. The known texts are not searched for the others."""
    origins, start = np.cumsum([0, *map(len, texts.own)]), texts.breaks[texts.known]
    first = int(np.searchsorted(origins, start, "right")) - 1
    asked = "".join([*texts.own[first:], "\n"])[start - origins[first] :]
    rules = (rule for rule in RULES.values() if rule.key not in _OVERLAPPING)
    return [rule for rule in rules if rule.of_words or rule.pattern.search(asked)]


def _shared(keys: Integers, known: int) -> tuple[Integers, Integers, Integers]:
    """The keys that occur from position `known` on; every position that has one of them; and which."""
    wanted = distinct(keys[known:][keys[known:] >= 0])
    at = np.minimum(np.searchsorted(wanted, keys), len(wanted) - 1)
    having = np.flatnonzero(wanted[at] == keys) if len(wanted) else at[:0]
    return wanted, having, at[having]


def _words(texts: HabitTexts) -> tuple[list[str], _Uses]:
    lexicon = texts.lexicon
    wanted, items = distinct(lexicon.words[lexicon.known :]), np.full(len(lexicon.labels), -1, np.int32)
    items[wanted] = np.arange(len(wanted))
    tokens = np.flatnonzero(items.take(lexicon.words) >= 0)
    uses = _Uses(items.take(lexicon.words[tokens]), lexicon.starts[tokens], lexicon.ends[tokens])
    return [lexicon.labels[word] for word in wanted.tolist()], uses


def _phrases(texts: HabitTexts) -> tuple[list[str], _Uses]:
    lexicon, size = texts.lexicon, max(len(texts.lexicon.labels), 1)
    keys = np.where(lexicon.joints[:-1] == ord(" "), lexicon.words[:-1].astype(np.int64) * size + lexicon.words[1:], -1)
    wanted, tokens, items = _shared(keys, lexicon.known)
    labels = [" ".join(lexicon.labels[word] for word in divmod(key, size)) for key in wanted.tolist()]
    return labels, _Uses(items, lexicon.starts[tokens], lexicon.ends[tokens + 1])


def _signs(texts: HabitTexts) -> tuple[list[str], _Uses]:
    typed = {sign for message in texts.messages[texts.known :] for sign in set(message.text)}
    signs = sorted(sign for sign in typed if sign.isprintable() and sign not in _NO_SIGNS and category(sign)[0] in "PS")
    items = np.full(0x110000, -1, np.int32)
    items[list(map(ord, signs))] = np.arange(len(signs))
    found, offset = [], 0
    for block in texts.own:
        numbers = items[code_points(block)]
        places = np.flatnonzero(numbers >= 0)
        found.append(np.array([numbers[places], places + offset, places + offset + 1]))
        offset += len(block)
    return signs, _Uses(*np.hstack(found))
