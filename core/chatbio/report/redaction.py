"""Finding names, numbers and addresses in text. Where it must err, it hides too much."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

import regex
from anyascii import anyascii

from chatbio.report.legible import UNSPACED_SCRIPTS
from chatbio.text.contacts import FEWEST_DIGITS, possible_contacts

BLACK = "█"
FEWEST_DIGITS_IN_EVIDENCE = 5

_UNSPACED = rf"{UNSPACED_SCRIPTS}\p{{Hangul}}"  # Korean joins its particles to a name
_WORD = regex.compile(rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]+", regex.V1)
_LATIN = regex.compile(r"[\p{Latin}--\p{ASCII}]+", regex.V1)
_UNSPACED_RUN = regex.compile(rf"[{_UNSPACED}]+")
_ALNUM = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]"
_CUT_START = regex.compile(rf"^(?:[^\s{_UNSPACED}]+|[{_UNSPACED}])")
_CUT_END = regex.compile(rf"(?r)(?:[^\s{_UNSPACED}]+|[{_UNSPACED}])\Z")
_ENDING = regex.compile(r"(?<=...)[aeiouy]+s?$")
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Enclosing_Mark}]")  # also the frame of a keycap
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_ANONYMOUS = regex.compile(r"(?i)me|you|[a-z]|\d{1,4}|")  # labels that name nobody, and would garble every sentence


def _folded(text: str) -> str:
    """Without case or accents, as names are typed in a hurry."""
    ordinary = unicodedata.normalize("NFKC", text)  # a chat's bold and circled letters have no case of their own
    letters = unicodedata.normalize("NFKD", _LATIN.sub(lambda run: anyascii(run[0]), ordinary).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _spellings(word: str) -> set[str]:
    """Also as typed on a keyboard that lacks its letters: Müller, Muller, Mueller; Иван, Ivan."""
    composed = unicodedata.normalize("NFC", word).lower()
    spelt_out = composed.translate(_SPELT_OUT)
    return {_folded(word), _folded(spelt_out)} | ({latin} if len(latin := anyascii(composed).lower()) > 3 else set())


class Redactor:
    """`labels` has the pseudonym of each name and alias; `files` has that of each file, whose words are no names."""

    def __init__(self, labels: Mapping[str, str], files: Mapping[str, str]) -> None:
        names = {name: label for name, label in labels.items() if name != label and not _ANONYMOUS.fullmatch(name)}
        self._labels = {name: label for name, label in files.items() if not _ANONYMOUS.fullmatch(name)} | names
        self._whole = _any_of(self._labels)
        self._any_case = _any_of(names, regex.I)
        self._parts: dict[str, str | None] = {}  # None for a part that several people share
        unspaced = set()
        for name, label in names.items():
            own = name.partition("@")[0] or name  # not the domain of an address
            for part in (part for word in _WORD.findall(own) if len(word) > 1 for part in _spellings(word)):
                self._parts[part] = label if self._parts.get(part, label) == label else None
            for run in _UNSPACED_RUN.findall(own):
                unspaced |= {run[start : start + 2] for start in range(max(1, len(run) - 1))}
        self._unspaced = regex.compile(r"\L<pairs>", pairs=unspaced or ["\uffff"])
        self._stems = {_ENDING.sub("", part) for part in self._parts if len(part) > 3}
        self._beginnings = {part[:end] for part in self._parts for end in range(3, min(len(part), 12))}
        self._known = "\n".join([*map(_folded, names), *self._parts])
        self._is_name = cache(self._looks_like_name)

    def exact(self, text: str) -> str:
        """For the software's own sentences, which give names as they are."""
        return str(self._whole.sub(lambda name: self._labels[name[0]], text))

    def prose(self, text: str) -> str:
        """For what the analyst wrote: a label where it is clear who is meant, and black where it is not."""
        contacts = _however_styled(text, lambda each: possible_contacts(each, FEWEST_DIGITS, dates=False))
        for start, stop in reversed(_merged(contacts)):
            text = text[:start] + self._labels.get(text[start:stop], BLACK * 5) + text[stop:]
        pieces, end = [], 0
        for name in self._whole.finditer(text):
            pieces += [self._loose(text[end : name.start()]), self._labels[name[0]]]
            end = name.end()
        return "".join([*pieces, self._loose(text[end:])])

    def _loose(self, text: str) -> str:
        def label(word: "regex.Match[str]") -> str:
            return str((self._parts.get(_folded(word[0])) if word[0][0].isupper() else None) or word[0])

        return _blackened(text := _WORD.sub(label, text), _however_styled(text, self._names))

    def evidence(self, text: str) -> str:
        """Of the same length, so that offsets into the text still hold."""
        contacts = _however_styled(text, lambda each: possible_contacts(each, FEWEST_DIGITS_IN_EVIDENCE))
        return _blackened(text, [*_however_styled(text, self._names), *contacts])

    def excerpt(self, text: str) -> str:
        """For evidence that was cut out of a message, so that half a name may stand at either end."""
        ends = [end.span() for end in (_CUT_START.search(text), _CUT_END.search(text)) if end and self.may_name(end[0])]
        return _blackened(self.evidence(text), ends)

    def may_name(self, fragment: str) -> bool:
        """Whether an n-gram could be a piece of a name, number or address."""
        words = [word for word in _WORD.findall(fragment) if len(word) > 2] + _UNSPACED_RUN.findall(fragment)
        return (
            any(_folded(word) in self._known for word in words)
            or bool(regex.search(r"[\d@]|\w\.\w|/\w", fragment))
            or self.evidence(fragment) != fragment
        )

    def _names(self, text: str) -> Iterator[tuple[int, int]]:
        yield from (name.span() for name in self._any_case.finditer(text))
        yield from (pair.span() for pair in self._unspaced.finditer(text, overlapped=True))
        yield from (word.span() for word in _WORD.finditer(text) if self._is_name(word[0]))

    def _looks_like_name(self, typed: str) -> bool:
        word = _folded(typed)
        stems = (word[:end] for end in range(max(3, len(word) - 3), len(word) + 1))
        shortest = 5 if word.isascii() else 3  # Arabic and Hebrew join small words to the front of a name
        inside = (word[at : at + size] for size in range(shortest, 13) for at in range(len(word) - size + 1))
        return (
            word in self._parts
            or regex.sub(r"(.)\1+$", r"\1", word) in self._parts  # drawn out: Aliii
            or any(stem in self._stems for stem in stems)  # inflected: Jonas, Jonui
            or (word in self._beginnings and (len(word) > 3 or typed[0].isupper()))  # shortened: Marg
            or (typed[0].isupper() and len(word) <= 6 and word[:3] in self._parts)  # short and inflected: Aliye
            or any(word[:end] in self._parts for end in range(4, min(len(word), 30)))
            or any(part in self._parts for part in inside)
        )


def _however_styled(text: str, find: Callable[[str], Iterable[tuple[int, int]]]) -> Iterator[tuple[int, int]]:
    """What is found in the text as typed, and as a reader takes it: in ordinary letters, without invisible marks."""
    yield from find(text)
    if unicodedata.is_normalized("NFKC", text) and not _UNSEEN.search(text):
        return
    read = [unicodedata.normalize("NFKC", _UNSEEN.sub("", letter)) for letter in text]
    places = [place for place, letters in enumerate(read) for _ in letters] + [len(text)]
    for start, end in find("".join(read)):
        yield places[start], max(places[end], places[end - 1] + 1)


def _any_of(names: Iterable[str], flags: int = 0) -> "regex.Pattern[str]":
    edge = rf"(?:(?<!{_ALNUM})|(?!{_ALNUM}))"  # anywhere but inside a word
    return regex.compile(rf"{edge}\L<names>{edge}", regex.V1 | flags, names=list(names) or ["\uffff"])


def _merged(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    return merged


def _blackened(text: str, spans: Iterable[tuple[int, int]]) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = [letter if letter == "\n" else BLACK for letter in text[start:end]]
    return "".join(letters)
