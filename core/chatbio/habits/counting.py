"""Where each variant of a variable occurs."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chatbio.arrays import Integers
from chatbio.errors import SettingError
from chatbio.habits.forms import LENGTHENING, squeezed
from chatbio.habits.rules import RULES, Rule
from chatbio.habits.texts import HabitTexts
from chatbio.habits.types import FormKind, Strike, Variable, Variant
from chatbio.progress import SILENT, Progress
from chatbio.search import Index, Query, QueryKind

Coded = Mapping[int, Sequence[tuple[int, int, int]]]  # each code's spans: a message's id, a start and an end
_NOWHERE = np.zeros((2, 0), np.int64)


class Hits(NamedTuple):
    """In the order of the texts. Offsets are into the texts end to end."""

    starts: Integers
    ends: Integers
    variants: Integers
    messages: Integers

    def where(self, kept: Integers | NDArray[np.bool_]) -> "Hits":
        return Hits(*(column[kept] for column in self))


class Finder:
    """Keeps what was slow to find. Its places have the shape (2, hits): starts and ends."""

    def __init__(self, texts: HabitTexts) -> None:
        self.texts = texts
        self._ruled: dict[str, Integers] = {}
        self._sought: dict[Query, Integers] = {}
        self._index: Index | None = None
        self._indexing = Lock()

    def hits(self, variable: Variable, coded: Coded | None = None, progress: Progress = SILENT) -> Hits:
        """Where two variants overlap, the one that begins first is counted, and then the longer."""
        found = [self._places(variant, coded or {}, progress) for variant in variable.variants]
        starts, ends = np.hstack(found)
        variants = np.repeat(np.arange(len(found)), [places.shape[1] for places in found])
        order = np.lexsort((-ends, starts))
        reach = np.append(0, np.maximum.accumulate(ends[order]))[:-1]
        order = order[starts[order] >= reach]
        return Hits(starts[order], ends[order], variants[order], self.texts.message_at(starts[order]))

    def unstruck(self, hits: Hits, strikes: Collection[Strike]) -> Hits:
        if not strikes:
            return hits
        at = self.texts.positions
        struck = [self.texts.breaks[at[s.message]] + 1 + s.start for s in strikes if s.message in at]
        return hits.where(~np.isin(hits.starts, struck))

    def _places(self, variant: Variant, coded: Coded, progress: Progress) -> Integers:
        lexicon = self.texts.lexicon
        if variant.how in (FormKind.SPELLING, FormKind.FIRST, FormKind.LAST, FormKind.LENGTHENED):
            firsts, lasts = self._tokens(variant)
            return np.array([lexicon.starts[firsts], lexicon.ends[lasts]], np.int64)
        if variant.how is FormKind.CODE:
            at, breaks = self.texts.positions, self.texts.breaks
            spans = [span for form in variant.forms for span in coded.get(int(form), ()) if span[0] in at]
            places = [(breaks[at[message]] + 1 + start, breaks[at[message]] + 1 + end) for message, start, end in spans]
            return np.array(places, np.int64).reshape(-1, 2).T
        if variant.how is FormKind.RULE:
            return np.hstack([_NOWHERE, *(self._by_rule(form, progress) for form in variant.forms)])
        queries = [Query(form, QueryKind(variant.how.value), variant.match_case) for form in variant.forms]
        return np.hstack([_NOWHERE, *(self._search(query, progress) for query in queries)])

    def _tokens(self, variant: Variant) -> Integers:
        lexicon = self.texts.lexicon
        if variant.how is FormKind.LENGTHENED:
            tokens = lexicon.tokens_of([w for form in variant.forms for w in self.lengthenings.get(squeezed(form), ())])
            return np.array([tokens, tokens])
        words = lexicon.tokens_of([lexicon.numbers[form] for form in variant.forms if form in lexicon.numbers])
        phrases = [lexicon.find(form) for form in variant.forms if form not in lexicon.numbers]
        tokens = np.hstack([np.array([words, words]), *map(np.array, phrases)])
        if variant.how is FormKind.SPELLING:
            return tokens
        side = 0 if variant.how is FormKind.FIRST else 1
        return tokens[:, self.texts.at_edge[side, tokens[side]]]

    @cached_property
    def lengthenings(self) -> dict[str, list[int]]:
        """The words that have a letter three times running, under their letters without repeats."""
        found = defaultdict(list)
        for word, label in enumerate(self.texts.lexicon.labels):
            if LENGTHENING.search(label):
                found[squeezed(label)].append(word)
        return dict(found)

    def _by_rule(self, form: str, progress: Progress) -> Integers:
        rule, group = rule_of(form)
        if rule.key not in self._ruled:
            self._ruled[rule.key] = self._among_words(rule) if rule.of_words else scan(rule, self.texts.own, progress)
        found = self._ruled[rule.key]
        return found[:2, found[2] == group]

    def _among_words(self, rule: Rule) -> Integers:
        lexicon = self.texts.lexicon
        groups = np.array([m.lastindex if m else 0 for m in map(rule.pattern.fullmatch, lexicon.labels)], np.int64)
        tokens = lexicon.tokens_of(np.flatnonzero(groups))
        return np.array([lexicon.starts[tokens], lexicon.ends[tokens], groups[lexicon.words[tokens]]])

    def _search(self, query: Query, progress: Progress) -> Integers:
        with self._indexing:
            self._index = self._index or Index.of(self.texts.material, progress)
        if query not in self._sought:
            found = self._index.search(query, progress)
            self._sought[query] = np.array([found.starts, found.ends], np.int64)
        return self._sought[query]


def rule_of(form: str) -> tuple[Rule, int]:
    """The rule of a form such as "ending/full stop", and the number of that variant's group."""
    key, _, name = form.partition("/")
    if key not in RULES or name not in RULES[key].variants:
        raise SettingError(f"This ChatBio has no rule “{form}”. Upgrade ChatBio, or remove the variable.")
    return RULES[key], list(RULES[key].variants).index(name) + 1


def scan(rule: Rule, blocks: Sequence[str], progress: Progress) -> Integers:
    """Shape (3, hits): start, end and the number of the group. Each block begins with a line break."""
    found, offset = [np.zeros((3, 0), np.int64)], 0
    for block in blocks:
        progress.check()
        places: list[int] = []
        for match in rule.pattern.finditer(block + "\n", concurrent=False):
            group = match.lastindex
            places += *match.span(group), group
        found.append(np.array(places, np.int64).reshape(-1, 3).T + np.array([[offset], [offset], [0]]))
        offset += len(block)
    return np.hstack(found).astype(np.int32 if offset < 2**31 else np.int64)
