"""What a variable is. A case stores these, so they say how to count and hold no counts."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class VariableKind(StrEnum):
    SPELLING = "spelling"
    FAMILY = "family"  # of spellings that go together
    JOINING = "joining"
    CAPITALS = "capitals"
    PUNCTUATION = "punctuation"
    EMOTICONS = "emoticons"  # and laughter
    OPENINGS = "openings"
    CLOSINGS = "closings"
    NUMBERS = "numbers"
    VOCABULARY = "vocabulary"
    OWN = "own"  # the analyst's


class FormKind(StrEnum):
    """What the forms of a variant are."""

    SPELLING = "spelling"  # whole words in any letter case; "you" is not in "you're"
    LENGTHENED = "lengthened"  # those words with a letter typed three times or more
    FIRST = "first"  # those words at the start of a message
    LAST = "last"
    RULE = "rule"  # "rule/variant", from the built-in rules
    TEXT = "text"  # the three kinds of search
    WORD = "word"
    PATTERN = "pattern"
    CODE = "code"  # the numbers of the analyst's codes
    ABSENT = "absent"  # no forms: a message that has none of the other variants


class Acceptance(StrEnum):
    FOUND = "found"  # none has been taken
    ACCEPTED = "accepted"
    REJECTED = "rejected"


@dataclass(frozen=True)
class Variant:
    name: str
    how: FormKind = FormKind.SPELLING
    forms: tuple[str, ...] = ()
    match_case: bool = False  # of a search


WITHOUT = Variant("message without it", FormKind.ABSENT)
# A variable that the analyst picked by eye was in effect one of many tried. Nobody knows how many.
PICKED_FROM = 500


@dataclass(frozen=True)
class Variable:
    key: str  # stays the same when it is renamed
    name: str
    kind: VariableKind
    variants: tuple[Variant, ...]
    family: str = ""  # the key of the family whose habit this one repeats
    keyboard: bool = False  # a keyboard or autocorrect can decide it
    searched: int = PICKED_FROM  # the variables among which it was picked, which its test must allow for
    belief: float = 1  # from 0 to 1, that its variants are one choice; it orders the list and nothing else
    decision: Acceptance = Acceptance.FOUND
    note: str = ""

    @property
    def by_message(self) -> bool:
        """With nothing to stand in its place, a variant's opportunities are the messages."""
        return any(variant.how is FormKind.ABSENT for variant in self.variants)


@dataclass(frozen=True)
class Strike:
    """A false hit, which is not counted."""

    variable: str  # its key
    message: int  # its id in the case
    start: int  # in the message


@dataclass(frozen=True)
class Freeze:
    """The list as it was fixed before the questioned texts were counted."""

    variables: tuple[Variable, ...]
    time: datetime
    runs: int = 0  # made before it, whose results may have been seen
    earlier: int = 0  # times that the list had been frozen, and so the questioned columns seen, before
    reopened: bool = False


@dataclass(frozen=True, order=True)
class MarkedHit:
    """A hit in a message."""

    start: int
    end: int
    habit: str  # the variant, in words that stand alone
    writers: tuple[str, ...]  # the candidates who keep to this variant or often use it


def spelt(*words: str) -> tuple[Variant, ...]:
    """One variant for each word or phrase."""
    return tuple(Variant(word, FormKind.SPELLING, (word,)) for word in words)
