"""A document free of any format. The PDF and the DOCX are set from the same blocks."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from matplotlib.figure import Figure

LONG_CELL = 400  # the `length` from which a row may not fit on what is left of a page


class Emphasis(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    ITALIC = "italic"
    MUTED = "muted"
    CODE = "code"
    SUPPORTING = "supporting"
    OPPOSING = "opposing"


class Piece(NamedTuple):
    text: str
    mark: Emphasis = Emphasis.PLAIN


@dataclass(frozen=True)
class TextLine:
    pieces: tuple[Piece, ...]
    verbatim: bool = False  # evidence: set in its own typeface and direction, and never shortened


Text = str | TextLine
Content = Text | tuple[Text, ...]  # several are set one below another


def length(content: Content) -> int:
    """In characters, a line break counting as the rest of its line."""
    if isinstance(content, str):
        return len(content) + 40 * content.count("\n")
    return sum(map(length, (piece.text for piece in content.pieces) if isinstance(content, TextLine) else content))


def marked(text: str, mark: Emphasis) -> TextLine:
    return TextLine((Piece(text, mark),))


def titled(title: str, text: str) -> TextLine:
    return TextLine((Piece(f"{title}. ", Emphasis.STRONG), Piece(text)))


def verbatim(text: str) -> TextLine:
    return TextLine((Piece(text),), verbatim=True)


@dataclass(frozen=True)
class Letterhead:
    lines: tuple[Text, ...]
    logo: bytes  # a PNG, or nothing


@dataclass(frozen=True)
class Title:
    text: str
    subtitle: str


@dataclass(frozen=True)
class Contents:
    pass


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    new_page: bool = False


@dataclass(frozen=True)
class Paragraph:
    number: str
    text: Text
    leads: bool = False  # stays on the page of the next block


@dataclass(frozen=True)
class ListItem:
    """Of a list."""

    label: str
    text: Text
    inner: bool = False


@dataclass(frozen=True)
class Fields:
    rows: tuple[tuple[str, Content], ...]


@dataclass(frozen=True)
class Callout:
    title: str
    lines: tuple[Text, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class GridColumn:
    title: str
    numeric: bool = False


@dataclass(frozen=True)
class Grid:
    caption: str
    columns: tuple[GridColumn, ...]  # if none has a title, there is no row of titles
    rows: tuple[tuple[Content, ...], ...]  # a row of one cell heads those below it, across all the columns
    note: str = ""


@dataclass(frozen=True)
class Picture:
    caption: str
    draw: Callable[[], Figure]
    note: str = ""


@dataclass(frozen=True)
class Signature:
    labels: tuple[str, str]  # under a long and a short blank line


Block = Letterhead | Title | Contents | Heading | Paragraph | ListItem | Fields | Callout | Grid | Picture | Signature


@dataclass(frozen=True)
class Document:
    title: str
    author: str
    date: datetime
    reference: str  # at the head of each page, with the status
    status: str
    paper: str
    blocks: tuple[Block, ...]
