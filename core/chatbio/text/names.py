"""Finding writers' names in texts. A name gives the label away, and anyone can type it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from chatbio.arrays import Integers
from chatbio.set_aside import Uncomposed
from chatbio.text.corpus import HOLE
from chatbio.text.masking import NAME, mask
from chatbio.text.uncomposed import Joined, Stretch
from chatbio.text.words import UNSPACED_WORD_LENGTHS, Keys, Words, among, find_words, script

_PART = regex.compile(r"\p{L}[\p{L}\p{M}\p{N}]+")
_INNER_CAPITAL = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_CONTEXT = 12  # characters on each side of a name that decide how it is used
_ADDRESSED = 3  # times
_WORD = r"[^\W\d_]\w+"
# Only a name stands here: "sam: ", "@sam" and, with a capital, "Hi Sam," and "..., Sam?"
_CALLED = re.compile(rf"\n({_WORD}): "), re.compile(rf"@(?<!\w@)({_WORD})")
_GREETED = re.compile(rf"\n(?:\w+\.? ){{1,2}}({_WORD})[,!\n\0]"), re.compile(rf", ({_WORD})[!?]*[\n\0]")
_OPENING = re.compile(rf"\n({_WORD}),")  # and here also "Well,"


@dataclass(frozen=True, eq=False)
class Names:
    keys: Keys  # of the words in names
    ordinary: frozenset[int]  # those that the known texts use as ordinary words, such as "will"
    unspaced: re.Pattern[str] | None  # names in scripts that do not mark where words end


def learn_names(labels: Iterable[str], texts: Sequence[str], words: Words, owners: Integers) -> Names:
    """Take the labels apart, and tell from the known texts which parts are also ordinary words."""
    people = [label.partition("@")[0] or label for label in labels]
    parts = {part for name in people for part in _PART.findall(f"{name} {_INNER_CAPITAL.sub(' ', name)}")}
    unspaced = sorted(
        (part for part in parts if script(part[0]) in UNSPACED_WORD_LENGTHS), key=lambda part: (-len(part), part)
    )
    keys = np.unique(find_words(list(parts.difference(unspaced))).keys)

    uses: dict[int, int] = defaultdict(int)
    plain: dict[int, list[int]] = defaultdict(list)
    for key, number, start, end in _uses(keys, words):
        uses[key] += 1
        before, after = _context(texts[number], start, end)
        if not texts[number][start].isupper() and before[-1:].isalnum() and after[:1] not in ",:":
            plain[key].append(int(owners[number]))
    ordinary = {key for key, writers in plain.items() if len(set(writers)) > 1 and len(writers) > uses[key] / 3}
    return Names(keys, frozenset(ordinary), re.compile("|".join(unspaced)) if unspaced else None)


def learn_addressees(texts: Sequence[str], words: Words) -> Keys:
    """The words that are used mostly to address someone. Whom a phone writes to is the same whoever holds it."""
    joined = Joined(texts)

    def keys_at(patterns: Iterable[re.Pattern[str]], capital: bool) -> Keys:
        uses = Counter(word for pattern in patterns for word in joined.strings(pattern))
        typed = [word for word in uses if not capital or word.istitle()]
        found = find_words(typed)
        return np.repeat(found.keys, np.repeat(np.array([uses[word] for word in typed], int), np.diff(found.texts)))

    certain = np.append(keys_at(_CALLED, False), keys_at(_GREETED, True))
    keys = np.unique(certain)

    def counts(uses: Keys) -> Integers:
        return np.bincount(np.searchsorted(keys, uses[among(uses, keys)]), minlength=len(keys))

    addressing = counts(certain) + counts(keys_at([_OPENING], True))
    return keys[(addressing >= _ADDRESSED) & (2 * addressing >= counts(words.keys))]


def addressed(addressees: Keys, texts: Sequence[str], words: Words) -> Iterator[Stretch]:
    for _, number, start, end in _uses(addressees, words):
        if texts[number][start] not in (NAME, HOLE):
            yield Stretch(number, start, end, Uncomposed.ADDRESSEE, NAME)


def mask_names(names: Names, texts: Sequence[str], words: Words) -> list[str]:
    stretches: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for key, number, start, end in _uses(names.keys, words):
        text, found = texts[number], stretches[number]
        if text[start] == HOLE or (key in names.ordinary and not _used_as_name(text, start, end)):
            continue
        if found and text[found[-1][1] : start] in (" ", "_", "-"):
            start = found.pop()[0]  # one placeholder for a full name, or their number would tell whose it is
        found.append((start, end))
    masked = list(texts)
    for number, found in stretches.items():
        masked[number] = mask(texts[number], found, NAME)
    if names.unspaced is None:
        return masked
    return [names.unspaced.sub(lambda match: NAME.ljust(len(match[0]), HOLE), text) for text in masked]


def _uses(keys: Keys, words: Words) -> Iterator[tuple[int, int, int, int]]:
    """The key, text, start and end of each word that is among the keys."""
    found = np.flatnonzero(among(words.keys, keys))
    columns = words.keys[found], words.text_of(found), words.starts[found], words.ends[found]
    return zip(*(column.tolist() for column in columns), strict=True)


def _context(text: str, start: int, end: int) -> tuple[str, str]:
    before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
    return before.strip(" " + HOLE), text[end : end + _CONTEXT].partition("\n")[0].strip(" " + HOLE)


def _used_as_name(text: str, start: int, end: int) -> bool:
    """Tells "ask Will", "@will" and a closing "- will" from "Will you?" and "I will"."""
    before, after = _context(text, start, end)
    closes = not after.strip(".!x ")
    if text[start:end].istitle():
        return closes or after[0] in ",:" or before[-1:] not in ".!?"
    return before.endswith("@") or (closes and before[-1:] in ",-–—~")
