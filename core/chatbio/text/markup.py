"""What the expert writes in a report, as it is stored: a few marks of Markdown, and live items.

Each line is a paragraph. Whatever is not exactly a mark stays as it was typed.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

PLAIN, ITALIC, BOLD = "", "*", "**"
HEADING, BULLET = "#", "-"

_EMPHASIS = re.compile(r"\\.|(\*\*?)(?!\s)((?:\\.|[^*\\])++)(?<!\s)\1")
_ESCAPED = re.compile(r"\\([\\*|#{(.\-])")
_LABEL = re.compile(r"(#{1,3}|[-*]|\d{1,3}\.|\([a-z]\)) +(?=\S)")
_ITEM = re.compile(r"\{\{([^\W\d].*)\}\}")
_CELL = re.compile(r"((?:\\.?|[^|\\])*+)(?:\||$)")
_RULE = re.compile(r"\|(?: *+:?-{3,}+:? *+\|?)++")  # Markdown's line under a table's heading


class StyledText(NamedTuple):
    text: str
    style: str = PLAIN


Styled = tuple[StyledText, ...]


@dataclass(frozen=True)
class Prose:
    words: Styled
    label: str = ""  # HEADING, BULLET, or the number or letter of a list's entry, as in "2." and "(b)"


@dataclass(frozen=True)
class Tabular:
    rows: tuple[tuple[Styled, ...], ...]  # the first has the headings


@dataclass(frozen=True)
class LiveItem:
    """Stands for something in the case, which the report shows as it is when the report is made."""

    kind: str
    subject: str
    settings: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        pairs = (f"{name}: {_quoted(value)}" for name, value in {self.kind: self.subject, **self.settings}.items())
        return "{{" + " | ".join(pairs) + "}}"


SectionPart = Prose | Tabular | LiveItem


def parse(text: str) -> list[SectionPart]:
    passages: list[SectionPart] = []
    for tabular, lines in groupby(map(str.strip, text.splitlines()), lambda line: line.startswith("|")):
        if not tabular:
            passages += map(_line, filter(None, lines))
        elif rows := [tuple(map(_styled, _cells(line[1:]))) for line in lines if not _RULE.fullmatch(line)]:
            width = max(1, *map(len, rows))
            passages.append(Tabular(tuple(row + ((),) * (width - len(row)) for row in rows)))
    return passages


def written(passages: Iterable[SectionPart]) -> str:
    """The reverse of `parse`."""
    lines = []
    for passage in passages:
        match passage:
            case Prose(words, label):
                if text := _marked(words).strip():
                    lines.append(f"{label} {text}" if label else _unlabelled(text))
            case Tabular(rows):
                cells = ([_marked(cell).replace("|", "\\|").replace("---", "\\---") for cell in row] for row in rows)
                lines += [*(f"| {' | '.join(row)} |" for row in cells), ""]
            case LiveItem():
                lines.append(str(passage))
    return "\n".join(lines).strip()


def literal(text: str) -> str:
    """Plain text, written so that none of it is read as a mark."""
    return "\n".join(_unlabelled(_marked((StyledText(line),))) for line in text.splitlines())


def plain(words: Styled) -> str:
    return "".join(each.text for each in words)


def _line(line: str) -> SectionPart:
    if item := _ITEM.fullmatch(line):
        pairs = [(name.strip().lower(), _unquoted(value)) for name, _, value in map(_pair, _cells(item[1]))]
        return LiveItem(*pairs[0], dict(pairs[1:]))
    if label := _LABEL.match(line):
        return Prose(_styled(line[label.end() :]), {"#": HEADING, "*": BULLET}.get(label[1][0], label[1]))
    return Prose(_styled(line))


def _pair(cell: str) -> tuple[str, str, str]:
    return cell.partition(":")


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in _CELL.findall(line)[:-1]]


def _styled(text: str) -> Styled:
    words, end = [], 0
    for found in _EMPHASIS.finditer(text):
        if found[1]:
            words += [StyledText(text[end : found.start()]), StyledText(found[2], found[1])]
            end = found.end()
    words.append(StyledText(text[end:]))
    return tuple(StyledText(_ESCAPED.sub(r"\1", text), style) for text, style in words if text)


def _marked(words: Styled) -> str:
    pieces = []
    for style, alike in groupby(words, lambda each: each.style):
        text = re.sub(r"[\\*]", r"\\\g<0>", plain(tuple(alike)))
        core = text.strip()
        pieces.append(text.replace(core, f"{style}{core}{style}", 1) if core else text)
    return "".join(pieces)


def _unlabelled(line: str) -> str:
    """A paragraph that begins as a heading, list, table or item would."""
    text = line.lstrip()
    if _LABEL.match(text) or _ITEM.fullmatch(text.rstrip()) or text.startswith("|"):
        return re.sub(r"[^\s\d]", r"\\\g<0>", line, count=1)
    return line


def _quoted(value: str) -> str:
    value = re.sub(r"[\\|]", r"\\\g<0>", value)
    return f'"{value}"' if value != value.strip() or value.startswith('"') else value


def _unquoted(value: str) -> str:
    value = re.sub(r"\\([\\|])", r"\1", value.strip())
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] == '"' else value
