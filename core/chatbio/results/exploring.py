"""Results that guide an inquiry and carry no ratio: links, timelines and maps."""

from dataclasses import dataclass

from chatbio.arrays import Floats, Integers
from chatbio.results.findings import WriterChange
from chatbio.results.validation import Rate


@dataclass(frozen=True)
class Link:
    """Two accounts that may be one person."""

    first: str
    second: str
    score: float
    linked: bool  # the score passes the threshold found on the gallery's own accounts
    shared: tuple[tuple[str, int, int, int], ...] = ()  # an n-gram, its count in each, other accounts that use it


@dataclass(frozen=True)
class Linking:
    links: tuple[Link, ...]  # strongest first
    threshold: float | None  # None where validation supports none
    found: Rate | None  # accounts split on purpose whose halves were linked
    false_links: Rate | None
    left_out: tuple[str, ...] = ()  # questioned texts that are too short to be an account, or copy a known one


@dataclass(frozen=True, eq=False)
class Timeline:
    text: str  # QuestionedText.name
    starts: Integers  # of the windows
    ends: Integers
    scores: Floats  # shape (windows, candidates)
    changes: tuple[WriterChange, ...]
    tested: bool = True  # the text, and the known texts, are long enough to show a change


@dataclass(frozen=True)
class Zeta:
    """The words that set two writers apart. Each pair of shares is the first writer's and then the second's."""

    writers: tuple[str, str]
    segments: int
    length: int  # of a segment, in characters
    threshold: float
    markers: tuple[dict[str, tuple[float, float]], ...]  # of each writer, strongest first: the segments that hold it
    held_out: tuple[tuple[float, float], ...]  # of each writer's segments: the distinct words that are markers
    questioned: dict[str, tuple[float, float]]  # the same of each questioned text


@dataclass(frozen=True)
class Branch:
    """An inner node of the dendrogram. Children count the leaves first, then the branches in order."""

    left: int
    right: int
    height: float
    support: float  # share of the trees, over varied settings, that have this group


@dataclass(frozen=True, eq=False)
class Map:
    """Writers and questioned texts in two dimensions and as a tree. For exploring: it is no evidence."""

    writers: tuple[str, ...]
    texts: tuple[str, ...]
    points: Floats  # shape (writers + texts, 2)
    branches: tuple[Branch, ...]  # the leaves are the writers, then the texts
