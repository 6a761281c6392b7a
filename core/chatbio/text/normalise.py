"""Standard spelling, offline: stretched letters, symbols for letters, lost diacritics and slips of the finger.

Spelling is itself a habit, so normalising tends to lower accuracy (Kuzu 2017, TEST-8). It is never a default.
"""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

import regex

from chatbio.model import Material, Message, Writer
from chatbio.progress import SILENT, Progress
from chatbio.text.corpus import HOLE
from chatbio.text.word_lists import fold, read_word_list

# Scripts without spaces have no words to respell.
_WORD = regex.compile(
    r"(?V1)[[\p{L}\p{M}\d$@€]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]+"
)
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_STRETCHED = regex.compile(r"(\p{L})\1{2,}", regex.IGNORECASE)
_REPEATED = regex.compile(r"(.)\1+")
_BARE = str.maketrans("$@€013457ıłøđ", "saeoieastilod") | dict.fromkeys(range(0x300, 0x370))

# Among spellings of one word, those with less than this share of the commonest one's writers are not standard.
RIVAL = 0.25
ONE_SLIP, TWO_SLIPS = 5, 7  # the fewest letters in which so many are corrected


def skeleton(word: str) -> str:
    """What the spellings of a word have in common: no case, diacritics, symbols or repeated letters."""
    return str(_REPEATED.sub(r"\1", unicodedata.normalize("NFD", fold(word)).translate(_BARE)))


class Speller:
    """Respells words by a word list or Hunspell dictionary, or else as most of the writers spell them."""

    def __init__(self, writers: Iterable[Writer], words: str = "", progress: Progress = SILENT) -> None:
        from symspellpy import SymSpell

        users: Counter[str] = Counter()
        for writer in writers:
            progress.check()
            users.update(set(_WORD.findall(fold("\n".join(message.text for message in writer.messages)))))
        self._accepts: Callable[[str], bool]
        if words:
            listed, self._accepts = read_word_list(Path(words))
        else:
            listed = _agreed(users)
            self._accepts = set(listed).__contains__
        # The writers alone cannot tell a rare word from a slip, so their list is trusted for one edit only.
        self._most_slips = 2 if words else 1
        self._index = SymSpell(self._most_slips)
        self._standard: dict[str, str] = {}
        for word in dict.fromkeys([*sorted(users, key=lambda word: (-users[word], word)), *listed]):
            progress.check()
            if (word not in users or self._accepts(word)) and (key := skeleton(word)) not in self._standard:
                self._standard[key] = word
                self._index.create_dictionary_entry(key, users[word] + 1)
        self.word = cache(self._respell)

    def text(self, text: str, aligned: bool = False) -> str:
        """The text respelt. If `aligned`, each word keeps its offsets, and one that would grow stays as typed."""

        def respell(match: regex.Match) -> str:
            typed: str = match[0]
            word = self.word(typed)
            if not aligned:
                return word
            return word.ljust(len(typed), HOLE) if len(word) <= len(typed) else typed

        return str(_WORD.sub(respell, text))

    def _respell(self, typed: str) -> str:
        if not any(map(str.isalpha, typed)) or self._accepts(fold(typed)):
            return typed
        key = skeleton(typed)
        word = self._standard.get(key) or (self._nearest(key) if _LETTERS.fullmatch(typed) else None)
        if word is None:
            return str(_STRETCHED.sub(r"\1", typed))
        if len(typed) > 1 and typed.isupper():
            return word.upper()
        return word.capitalize() if typed[0].isupper() else word

    def _nearest(self, key: str) -> str | None:
        from symspellpy import Verbosity

        slips = min((len(key) >= ONE_SLIP) + (len(key) >= TWO_SLIPS), self._most_slips)
        found = self._index.lookup(key, Verbosity.TOP, slips)
        return self._standard[found[0].term] if found else None


def _agreed(users: Counter[str]) -> list[str]:
    """The words that two writers or more use, without the spellings that are stretched or have a far commoner rival."""
    shared = [w for w, count in users.items() if count > 1 and _LETTERS.fullmatch(w) and not _STRETCHED.search(w)]
    most = {skeleton(word): users[word] for word in sorted(shared, key=users.__getitem__)}
    return [word for word in shared if users[word] >= RIVAL * most[skeleton(word)]]


def normalised(material: Material, words: str = "", progress: Progress = SILENT) -> Material:
    """The material respelt for a run. Offsets stay those of the original, which is what evidence shows."""
    speller = Speller(material.writers, words, progress)

    def respelt(messages: tuple[Message, ...]) -> tuple[Message, ...]:
        progress.check()
        return tuple(message._replace(text=speller.text(message.text, aligned=True)) for message in messages)

    return replace(
        material,
        writers=tuple(replace(w, messages=respelt(w.messages)) for w, _ in progress.each(material.writers)),
        questioned=tuple(replace(text, messages=respelt(text.messages)) for text in material.questioned),
    )
