"""Finding what a program puts into one writer's texts again and again, and lines in words that nobody else uses.

What is found in any known writer's texts is looked for in all texts. A questioned text also shows its own.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from chatbio.arrays import Flags, Integers
from chatbio.set_aside import Uncomposed
from chatbio.text.arrays import run_starts, spread
from chatbio.text.uncomposed import Stretch
from chatbio.text.words import MIX, NUMBER_KEY, Keys, Words, among
from chatbio.threads import in_threads

# A prefix or footer. One word, such as "lol" or "xx", is a typed habit however often it recurs.
FEWEST_USES = 5
SHARE_OF_LINES, SHARE_FOR_TWO_WORDS = 0.2, 0.5
PHRASE_GOES_ON = 0.75  # of its uses must go on with the same word, for that to be part of it
LONGEST_PHRASE = 30  # words

TEMPLATE_USES = 3
TEMPLATE_WORDS = 5  # with a single number: "in 5 min" is typed

# A letterhead or a signature. "Thanks,\nJo" is typed, and a habit; "Sent from my iPhone" is not.
EDGE_LINES, EDGE_WORDS = 12, {Uncomposed.LETTERHEAD: 5, Uncomposed.SIGNATURE: 4}
EDGE_USES, EDGE_SHARE = 3, 0.1

FOREIGN_WORDS, PASTED_WORDS = 6, 15
FOREIGN_SHARE = 0.5  # of the writer's usual share of words that others use too
PASTED_TIMES, PASTED_SHARE = 1.4, 0.85  # for a line so much longer than the writer's mean, as forwarded news is
CHAT_LINE = 16  # words. In prose a paragraph of rare words is no paste, and only one with hardly any shared words tells
FOREIGN_SURPRISE, PASTED_SURPRISE = 9.0, 4.5  # by chance a line has so few shared words once in e to this power
SHARED_BY = 0.05  # of the writers, and by two at least
SAMPLE_WORDS = 400_000  # words

_BEFORE_FOOTER = re.compile(r"(?:\s+[-–—|~]+)?\s*[(\[*_]*$")
_AFTER_PREFIX = re.compile(r"[)\]>*_:]*(?:\s+[-–—|]+)?[^\S\n]*")
_CONTRACTION = re.compile(r"\W*\w+['’]\w+\W*")  # "don't" is one word, though it has two keys
_EDGES = {Uncomposed.PREFIX: 1, Uncomposed.FOOTER: -1}


@dataclass(frozen=True, eq=False)
class WordedLines:
    """The lines that have words, in the texts of several writers or questioned texts."""

    words: Words
    owners: Integers
    texts: Integers
    sizes: Integers  # words

    @classmethod
    def of(cls, words: Words, bounds: Integers) -> "WordedLines":
        firsts = words.lines[:-1]
        return cls(words, np.searchsorted(bounds, firsts, "right") - 1, words.text_of(firsts), np.diff(words.lines))

    def sums(self, flags: Flags) -> Integers:
        return np.diff(np.searchsorted(np.flatnonzero(flags), self.words.lines))

    def uses(self, lines: Integers, keys: Keys) -> Integers:
        """For each of some lines, how many of them have its owner and its key."""
        _, group, counts = np.unique(_owned(keys, self.owners[lines]), return_inverse=True, return_counts=True)
        return counts[group]

    def whole(self, texts: Sequence[str], chosen: Flags, kind: Uncomposed) -> Iterator[Stretch]:
        for line in np.flatnonzero(chosen).tolist():
            yield Stretch(int(self.texts[line]), *self.extent(texts, line), kind)

    def extent(self, texts: Sequence[str], line: int) -> tuple[int, int]:
        text, inside = texts[self.texts[line]], int(self.words.starts[self.words.lines[line]])
        return text.rfind("\n", 0, inside) + 1, text.find("\n", inside) % (len(text) + 1)


@dataclass(frozen=True, eq=False)
class Recurring:
    """What the known texts show."""

    keys: dict[Uncomposed, Keys]
    shared_words: Keys
    short_lines: bool  # as in chat

    @classmethod
    def of(cls, lines: WordedLines) -> "Recurring":
        line_keys = lines.words.line_keys
        affixes = in_threads(partial(_affixes, lines), _EDGES.values())
        keys = {kind: np.unique(found) for kind, (found, _) in zip(_EDGES, affixes, strict=True)}
        keys[Uncomposed.TEMPLATE] = np.unique(line_keys[_templates(lines)])
        keys |= {kind: np.unique(line_keys[_recurring_at_edge(lines, kind)]) for kind in EDGE_WORDS}
        return cls(keys, _shared_words(lines), len(lines.words.keys) < CHAT_LINE * len(lines.sizes))

    def stretches(self, texts: Sequence[str], lines: WordedLines, questioned: bool) -> Iterator[Stretch]:
        taken = np.zeros(len(lines.sizes), bool)
        for kind in (Uncomposed.SIGNATURE, Uncomposed.LETTERHEAD, Uncomposed.TEMPLATE):
            found = among(lines.words.line_keys, self.keys[kind])
            if kind in EDGE_WORDS:
                found = _blocks(lines, found & _near_edge(lines, kind), kind)
            elif questioned:
                found |= _templates(lines)
            yield from lines.whole(texts, found & ~taken, kind)
            taken |= found
        for kind, step in _EDGES.items():
            lengths = _affix_lengths(lines, step, self.keys[kind])
            if questioned:
                own = np.unique(_owned(*_affixes(lines, step)))
                lengths = np.maximum(lengths, _affix_lengths(lines, step, own, owned=True))
            for line in np.flatnonzero(lengths * ~taken).tolist():
                found_at = _affix(texts, lines, line, int(lengths[line]), kind)
                if not _CONTRACTION.fullmatch(texts[found_at.text][found_at.start : found_at.end]):
                    yield found_at

    def foreign(self, texts: Sequence[str], lines: WordedLines) -> Iterator[Stretch]:
        """Lines with far fewer shared words than their writer's plainer lines."""
        numbers = lines.words.keys == NUMBER_KEY
        sizes = lines.sizes - lines.sums(numbers)
        shared = lines.sums(among(lines.words.keys, self.shared_words) & ~numbers)
        share, plain = shared / np.maximum(sizes, 1), np.ones(len(sizes), bool)
        for _ in range(2):
            usual = np.bincount(lines.owners, shared * plain) / (np.bincount(lines.owners, sizes * plain) + 1)
            plain = share >= usual[lines.owners]
        usual, share = np.clip(usual[lines.owners], 1e-3, 0.95), np.clip(share, 1e-6, 1 - 1e-6)
        surprise = sizes * (share * np.log(share / usual) + (1 - share) * np.log((1 - share) / (1 - usual)))
        typical = (np.bincount(lines.owners, sizes) / np.maximum(np.bincount(lines.owners), 1))[lines.owners]
        foreign = (share < FOREIGN_SHARE * usual) & (surprise > FOREIGN_SURPRISE)
        long = sizes >= np.maximum(PASTED_TIMES * typical, PASTED_WORDS)
        pasted = long & (share < PASTED_SHARE * usual) & (surprise > PASTED_SURPRISE)
        found = foreign | pasted if self.short_lines else foreign & (share < usual * FOREIGN_SHARE / 2)
        found &= sizes >= FOREIGN_WORDS
        return lines.whole(texts, found, Uncomposed.FOREIGN)


def _edge_words(lines: WordedLines, chosen: Integers, step: int, count: int) -> Keys:
    """The word at this count from the start of each line, or from its end."""
    edges = lines.words.lines
    return lines.words.keys.take(edges[chosen] + count - 1 if step > 0 else edges[chosen + 1] - count)


def _owned(keys: Keys, owners: Integers) -> Keys:
    return np.asarray(keys * MIX + owners.astype(np.uint64))


def _affixes(lines: WordedLines, step: int) -> tuple[Keys, Integers]:
    """The key and the owner of each prefix or footer that many of one owner's different lines have."""
    found = [(np.zeros(0, np.uint64), np.zeros(0, np.int64))]
    # A whole line that recurs is a greeting, or a stock reply.
    chosen = np.unique(_owned(lines.words.line_keys, lines.owners), return_index=True)[1]
    totals = np.bincount(lines.owners[chosen])[lines.owners]
    keys, before = _edge_words(lines, chosen, step, 1), np.zeros(len(chosen))
    for count in range(2, LONGEST_PHRASE):
        longer = lines.sizes[chosen] > count
        chosen, before = chosen[longer], before[longer]
        keys = keys[longer] * MIX + _edge_words(lines, chosen, step, count)
        uses = lines.uses(chosen, keys)
        often = (uses >= np.maximum(FEWEST_USES, SHARE_OF_LINES * totals[chosen])) & (uses >= PHRASE_GOES_ON * before)
        chosen, keys, before = chosen[often], keys[often], uses[often]
        if not len(chosen):
            break
        accepted = before >= (SHARE_FOR_TWO_WORDS if count == 2 else 0) * totals[chosen]
        found.append((keys[accepted], lines.owners[chosen[accepted]]))
    keys, owners = map(np.concatenate, zip(*found, strict=True))
    return keys, owners


def _affix_lengths(lines: WordedLines, step: int, wanted: Keys, owned: bool = False) -> Integers:
    """The words of the longest wanted prefix or footer of each line."""
    lengths = np.zeros(len(lines.sizes), np.int64)
    chosen, keys = np.arange(len(lengths)), np.zeros(len(lengths), np.uint64)
    for count in range(1, LONGEST_PHRASE if len(wanted) else 0):
        enough = lines.sizes[chosen] >= count
        chosen = chosen[enough]
        keys = keys[enough] * MIX + _edge_words(lines, chosen, step, count)
        lengths[chosen[among(_owned(keys, lines.owners[chosen]) if owned else keys, wanted)]] = count
    return lengths


def _affix(texts: Sequence[str], lines: WordedLines, line: int, length: int, kind: Uncomposed) -> Stretch:
    """With its brackets, and the dash or space that parts it from the message."""
    words, number = lines.words, int(lines.texts[line])
    start, end = lines.extent(texts, line)
    if kind is Uncomposed.PREFIX:
        after = _AFTER_PREFIX.match(texts[number], int(words.ends[words.lines[line] + length - 1]))
        return Stretch(number, start, after.end() if after else end, kind)
    first = int(words.starts[words.lines[line + 1] - length])
    before = _BEFORE_FOOTER.search(texts[number], max(start, first - 12), first)
    return Stretch(number, before.start() if before else first, end, kind)


def _templates(lines: WordedLines) -> Flags:
    numbers = lines.sums(lines.words.keys == NUMBER_KEY)
    filled = (numbers > 1) | ((numbers == 1) & (lines.sizes >= TEMPLATE_WORDS))
    chosen, found = np.flatnonzero(filled & (lines.sizes > numbers)), np.zeros(len(numbers), bool)
    found[chosen] = lines.uses(chosen, lines.words.line_keys[chosen]) >= TEMPLATE_USES
    return found


def _places(lines: WordedLines) -> tuple[Integers, Integers]:
    """For each line, how many lines of its text come before it and after it."""
    firsts = run_starts(lines.texts)
    counts = np.diff(firsts, append=len(lines.texts))
    before = spread(np.zeros_like(counts), counts)
    return before, np.repeat(counts, counts) - before - 1


def _near_edge(lines: WordedLines, kind: Uncomposed) -> Flags:
    before, after = _places(lines)
    near, far = (before, after) if kind is Uncomposed.LETTERHEAD else (after, before)
    return (near < EDGE_LINES) & (far > 0)


def _recurring_at_edge(lines: WordedLines, kind: Uncomposed) -> Flags:
    chosen, found = np.flatnonzero(_near_edge(lines, kind)), np.zeros(len(lines.sizes), bool)
    keys = lines.words.line_keys[chosen]
    once = np.unique(_owned(keys, lines.texts[chosen]), return_index=True)[1]
    openings = chosen[run_starts(lines.texts[chosen])]
    texts = np.bincount(lines.owners[openings], minlength=len(found))[lines.owners[chosen[once]]]
    # Of two or three letters, two are enough.
    needed = np.where(texts <= EDGE_USES, 2, np.maximum(EDGE_USES, EDGE_SHARE * texts))
    found[chosen[once]] = lines.uses(chosen[once], keys[once]) >= needed
    return found


def _blocks(lines: WordedLines, found: Flags, kind: Uncomposed) -> Flags:
    """The recurring lines that stand together at a text's edge. A date or an addressee may interrupt a letterhead."""
    if not found.any():
        return found
    before, after = _places(lines)
    others = np.cumsum(~found)
    if kind is Uncomposed.LETTERHEAD:
        first = np.arange(len(found)) - before
        found = found & (others - others[first] + ~found[first] <= 2)
    else:
        found = found & (others == others[np.arange(len(found)) + after])
    words = np.bincount(lines.texts, lines.sizes * found)[lines.texts]
    rest = np.bincount(lines.texts, ~found)[lines.texts]
    return found & (words >= EDGE_WORDS[kind]) & (rest > 0)  # type: ignore[no-any-return]


def _shared_words(lines: WordedLines) -> Keys:
    step = 1 + len(lines.words.keys) // SAMPLE_WORDS
    keys, owners = lines.words.keys[::step], np.repeat(lines.owners, lines.sizes)[::step]
    once = np.unique(_owned(keys, owners), return_index=True)[1]
    words, users = np.unique(keys[once], return_counts=True)
    return words[users >= max(2, SHARED_BY * (owners.max(initial=0) + 1) / step)]
