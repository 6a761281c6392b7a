"""A layout, such as "[{time}] {sender}: {text}", says which part of a log's lines is which."""

import re
from functools import lru_cache

from chatbio.errors import InputError
from chatbio.importers.formats.apps.lines import END, GAP, LineLog
from chatbio.importers.formats.apps.transcript import UntypedPart
from chatbio.importers.phrases import DIRECTION_MARKS
from chatbio.importers.records import Reason
from chatbio.importers.times import CLOCK, DATE

_PARTS = {
    "time": rf"(?P<time><<STAMP>>|{CLOCK}|{DATE}|\d{{9,19}}(?:\.\d+)?)",
    "date": rf"(?P<day>{DATE})",
    "sender": r"(?P<sender>\S[^\n]{0,79}?)",
    "skip": r"[^\n]{0,200}?",
}
_MOST_SKIPS = 2  # each multiplies the ways in which a line can be tried
_PIECE = re.compile(r"(\{\w*\}|(?: |\\t|\t)*(?:(?:\\n|\n)(?: |\\t|\t)*)+|\\t| +)")
_INDENT = rf"[ \t\u200b{DIRECTION_MARKS}]*+"
_PASTED_CUTS = (UntypedPart("\n", r"(?:\n[^\w\s]{1,4})?\n *(?:<<pasted_reaction>>)(?:\n\d+)?$", Reason.REACTION),)


def marked_layout(opening: str, marks: dict[str, tuple[int, int]]) -> str:
    """The layout of one message in which the analyst has marked the sender, the text, and any time and date."""
    parts = sorted(marks.items(), key=lambda mark: mark[1])
    position, layout = opening.rfind("\n", 0, parts[0][1][0]) + 1, ""
    for part, (start, end) in parts:
        if start < position:
            raise InputError("Two of the marked parts overlap. Mark each part of one message.")
        marked = opening[start:end]
        between = opening[position : end - len(marked.lstrip())]
        # What holds a digit, such as a message's number, differs from line to line.
        between = re.sub(r"\w*\d(?:.*\d)?\w*", "{skip}", between)
        layout += between.replace("\n", r"\n").replace("\t", r"\t") + f"{{{part}}}"
        position = start + len(marked.rstrip())
    return layout.lstrip(" ")


@lru_cache(maxsize=100)
def described(layout: str, strict: bool = False) -> LineLog:
    """Raises ValueError with what is wrong with the layout."""
    pieces = _pieces(layout)
    if "{date}" in pieces and "{time}" not in pieces:
        return described(layout.replace("{date}", "{time}"))
    patterns = [_pattern(piece, strict) for piece in pieces]
    if re.search(r"\\n|\n", pieces[-1]):
        patterns[-1] = END
    elif pieces[-1].isspace():
        patterns[-1] = rf"(?:{GAP}|(?=\n|\Z))"
    # A line that opens as a message does, but does not go on like one, belongs to nobody.
    stamp = pieces.index("{time}") if "{time}" in pieces[: pieces.index("{sender}")] else None
    aside = "(?!)" if stamp is None else _INDENT + "".join(_pattern(piece, True) for piece in pieces[: stamp + 2])
    header = _INDENT + "".join(patterns)
    return LineLog(
        "log", header, "", aside, Reason.NOT_UNDERSTOOD, day_line="<<DAY>>", tidy=str.strip, cuts=_PASTED_CUTS
    )


def _pieces(layout: str) -> list[str]:
    """The parts that come before the text, and what stands between them."""
    opening, text, closing = layout.partition("{text}")
    pieces = [piece for piece in _PIECE.split(opening.lstrip(" ")) if piece]
    parts = [piece[1:-1] for piece in pieces if re.fullmatch(r"\{\w*\}", piece)]
    if not text or closing.strip() or parts.count("sender") != 1:
        raise ValueError("a layout needs one {sender}, and {text} at its end, as in [{time}] {sender}: {text}")
    if any(parts.count(part) > (_MOST_SKIPS if part == "skip" else part in _PARTS) for part in parts):
        raise ValueError(
            f"a layout may have one {{time}}, one {{date}} and {_MOST_SKIPS} of {{skip}}, and no other part"
        )
    if pieces[-1] in ("{sender}", "{skip}"):
        raise ValueError("something must stand between the text and what comes before it")
    return pieces


def _pattern(piece: str, strict: bool) -> str:
    if piece == "{time}" and strict:
        return "(?P<time><<STAMP>>)"
    if piece[0] == "{" and piece[1:-1] in _PARTS:
        return _PARTS[piece[1:-1]]
    if re.search(r"\\n|\n", piece):
        return rf"{GAP}*+\n\s*+"
    return rf"{GAP}++" if piece.startswith(" ") else r"\t" if piece == r"\t" else re.escape(piece)
