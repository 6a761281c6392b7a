"""What goes into an analysis: the material, and the question put to it."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple

SettingValue = str | int | float | bool | None

OWNER = "Me"  # what an export calls the owner of its phone, who is another person in each


class Role(StrEnum):
    CANDIDATE = "candidate"
    REFERENCE = "reference"
    IGNORED = "ignored"


class Message(NamedTuple):
    """A chat message, e-mail or document: the words that its writer typed, without what was excluded.

    A tuple rather than a dataclass, because a case holds millions.
    """

    text: str
    time: datetime | None = None  # on the writer's clock, without a zone
    thread: str = ""  # conversation, book or topic
    exhibit: int = 0  # exhibit number
    locator: str = ""  # where in the exhibit: "line 12", "row 4", a Message-ID
    id: int = 0  # in the case
    genre: str = ""  # "chat", "e-mail", "document" or a label that the file or the analyst gave; empty if unknown
    retyped: bool = False
    addressee: str = ""  # a writer's name where the addressee is one; empty for a group, and if unknown


@dataclass(frozen=True)
class Writer:
    name: str  # unique within the material
    messages: tuple[Message, ...]  # known messages, in their natural order
    role: Role = Role.CANDIDATE
    aliases: tuple[str, ...] = ()  # every sender label, number and address merged into this writer
    basis: str = ""  # why these messages are accepted as this person's
    population: str = ""  # the name of the population that the writer came from; empty for the case's own


@dataclass(frozen=True)
class QuestionedText:
    name: str  # unique within the material
    messages: tuple[Message, ...]

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages)


def as_account(text: str) -> str:
    """What linking calls a questioned text, which is often named after a sender who is a writer too."""
    return f"{text} (questioned)"


@dataclass(frozen=True)
class Population:
    """What a population's file says of itself."""

    name: str
    language: str  # ISO 639-1; this and the next two are empty where nobody stated them
    source: str
    terms: str  # of use
    genres: tuple[str, ...]
    first: datetime | None
    last: datetime | None
    writers: int
    messages: int
    words: int
    sha256: str  # of all that it holds, whether or not the file is encrypted

    def named_apart(self, others: Iterable["Population"], number: int) -> "Population":
        taken = any(other.name.casefold() == self.name.casefold() for other in others)
        return replace(self, name=f"{self.name} ({number})") if taken else self


class Taken(StrEnum):
    """What became of a population's writer in one case."""

    CHOSEN = "chosen"  # given to the analysis as a reference writer
    COUNTED = "counted"  # of the candidates' kind, but not among the closest: counted in base rates only
    UNFIT = "unfit"
    HELD = "held"  # the case has the same messages already
    SECOND_ACCOUNT = "second account"  # may be a candidate under another name


@dataclass(frozen=True)
class WriterFit:
    """How one writer of a population compares with the candidates' known texts."""

    writer: str
    taken: Taken
    words: int
    genres: tuple[str, ...]
    same_genre: bool
    same_lines: bool  # lines of about the candidates' length
    likeness: float  # of vocabulary, to the nearest candidate's: from 0 to 1
    candidate: str = ""  # whose second account the writer may be


@dataclass(frozen=True)
class Draw:
    """The writers that a case took from a population, and why."""

    population: Population
    fits: tuple[WriterFit, ...]  # of the writers that the case holds, the most fitting first
    for_others: bool = False  # they are a part of the population, taken when the case had other candidates


@dataclass(frozen=True)
class Material:
    """A snapshot of the candidates, reference writers and questioned texts of a case."""

    writers: tuple[Writer, ...]
    questioned: tuple[QuestionedText, ...] = ()
    language: str = ""  # ISO 639-1, where the analyst has stated it
    draws: tuple[Draw, ...] = ()  # one for each attached population
    wider: tuple[Writer, ...] = ()  # more of their writers, whom base rates count and no analysis does


class Question(StrEnum):
    ATTRIBUTION = "attribution"  # who wrote it
    VERIFICATION = "verification"  # did this one person write it
    LINKING = "linking"  # which accounts are one person
    ROLLING = "rolling"  # where in the text does the writer change
    ONE_HAND = "one-hand"  # are the questioned texts by one person


def question_for(material: Material, asked: Question) -> Question:
    """With one candidate, attribution is verification."""
    alone = sum(writer.role is Role.CANDIDATE for writer in material.writers) == 1
    return Question.VERIFICATION if alone and asked is Question.ATTRIBUTION else asked


@dataclass(frozen=True)
class VerbalScale:
    """Words for the size of a likelihood ratio. A ratio below 1 takes the words of its reciprocal."""

    name: str
    steps: tuple[tuple[float, str], ...]  # the ratio at which a step begins, ascending from 1, and its words

    def words(self, log10_lr: float) -> str:
        return self.steps[bisect_right(self.steps, 10 ** abs(log10_lr), key=itemgetter(0)) - 1][1]


ENFSI_SCALE = VerbalScale(
    "after the example in the ENFSI Guideline for Evaluative Reporting (2015)",
    (
        (1, "no support"),
        (2, "weak support"),
        (10, "moderate support"),
        (100, "moderately strong support"),
        (1_000, "strong support"),
        (10_000, "very strong support"),
        (1_000_000, "extremely strong support"),
    ),
)


@dataclass(frozen=True)
class MethodChoice:
    name: str
    settings: dict[str, SettingValue] = field(default_factory=dict)  # only those that differ from the defaults


LARGEST_SEED = 2**32 - 1  # scikit-learn takes no more
DEFAULT_METHOD = "fusion"
COMPARISON_METHODS = ("pba", "iba")


@dataclass(frozen=True)
class Request:
    """Everything besides the material that decides a run's result."""

    question: Question = Question.ATTRIBUTION
    # The first method gives the findings; the others show whether they agree.
    methods: tuple[MethodChoice, ...] = tuple(MethodChoice(name) for name in (DEFAULT_METHOD, *COMPARISON_METHODS))
    seed: int = 0
    scale: VerbalScale = ENFSI_SCALE
    # Adds what a reader needs and a script does not: evidence, the topic check, the map. It changes no finding.
    explained: bool = True
    normalise: bool = False  # respell every text before it is counted
    words: str = ""  # the word list or Hunspell dictionary to respell by; without one, the known texts serve
    closed_set: str = ""  # the outside evidence that one of the candidates wrote each text; empty if there is none
    restored: tuple[str, ...] = ()  # what is counted although it seems uncomposed: see `SetAside.key`
