"""The lines of an e-mail that bear a mark of quotation, and those that lost theirs when they were wrapped again."""

import re
from collections.abc import Callable

from chatbio.importers.spans import QUOTE_MARK

_USUAL = re.compile(rf"[ \t\xa0]{{0,8}}(?:{QUOTE_MARK}|＞|&gt;)")
_OTHER = re.compile(r"[ \t]{0,8}(?:(?P<name>[^\W\d][\w.-]{0,19})>|(?P<sign>[|│:}\]#%»›~!+]))[>|:]*(?: |$)")
_WRAPPED_AT = range(68, 110)  # a line, with the word that no longer fitted on it
_MID_SENTENCE = re.compile(r"[\w,'’–-]$")
_MOST_INITIALS = 3
_SHORT_TAIL = 3  # words
_DOUBTFUL_TAILS = 3  # so many are no coincidence


def quoted_lines(raw: list[str], name: str, introduces: Callable[[int], bool]) -> list[bool]:
    """`name` is the sender's, and `introduces` tells whether a line is an "On … wrote:"."""
    quoted = [bool(_USUAL.match(line)) for line in raw]
    marks = {at: mark for at, line in enumerate(raw) if not quoted[at] and (mark := _OTHER.match(line))}
    in_use = set()
    for at, mark in marks.items():
        above = next((index for index in range(at - 1, max(at - 4, -1), -1) if raw[index].strip()), None)
        introduced = above is not None and above not in marks and introduces(above)
        if introduced or _speaks_for_itself(mark, marks.get(at + 1), name):
            in_use.add(_kind(mark))
    for at, mark in marks.items():
        quoted[at] = _kind(mark) in in_use
    _mark_indented(raw, quoted, introduces)
    if any(quoted):
        _mark_tails([line.rstrip() for line in raw], quoted)
    return quoted


def _mark_indented(raw: list[str], quoted: list[bool], introduces: Callable[[int], bool]) -> None:
    """Some programs only indent a quote. Below an attribution with a time, all is excluded in any case."""
    within, above = False, None
    for at, line in enumerate(raw):
        if line.strip():
            indented = line.startswith(("   ", "\t"))
            opens = indented and above is not None and raw[above].rstrip().endswith(":") and raw[above].count(":") == 1
            within = indented and (within or bool(opens and introduces(above or 0)))
            quoted[at], above = quoted[at] or within, at


def _kind(mark: re.Match[str]) -> str:
    return mark["name"] or mark["sign"]


def _speaks_for_itself(mark: re.Match[str], below: re.Match[str] | None, sender: str) -> bool:
    """Whether a mark is one of quotation though nothing introduces it. A table's bar and a prompt are not."""
    rest, repeated = mark.string[mark.end() :], below is not None and _kind(below) == _kind(mark)
    if not (name := mark["name"]):
        return (mark["sign"] in "|│" and "|" not in rest and bool(rest)) or (mark["sign"] == ":" and repeated)
    words = re.findall(r"\w+", sender.casefold())
    if name.casefold() in (*words, "".join(word[0] for word in words)):  # some sign their own answers so
        return False
    indented = mark[0][0].isspace()
    return (
        len(name) > 1
        and name[0].isupper()
        and (indented or repeated or (name.isupper() and len(name) <= _MOST_INITIALS))
    )


def _mark_tails(lines: list[str], quoted: list[bool]) -> None:
    """A tail follows a full line at once. An answer may do so too, but it begins a sentence after one that ended."""
    doubtful, sure = [], False
    for at in range(1, len(lines)):
        if quoted[at] or not quoted[at - 1] or not _overflows(lines[at - 1], lines[at]):
            continue
        below = lines[at + 1] if at + 1 < len(lines) and quoted[at + 1] else ""
        runs_on = bool(_MID_SENTENCE.search(lines[at])) and re.sub(r"^\W+", "", below)[:1].islower()
        broken_off = bool(_MID_SENTENCE.search(lines[at - 1]))
        if broken_off and (runs_on or not lines[at][0].isupper() or lines[at - 1].endswith(",")):
            quoted[at] = sure = True
        elif broken_off or (runs_on and len(lines[at].split()) <= _SHORT_TAIL):
            doubtful.append(at)
        if quoted[at]:
            _carry_on(lines, quoted, at)
    for at in doubtful:
        if sure or len(doubtful) >= _DOUBTFUL_TAILS:
            quoted[at] = True
            _carry_on(lines, quoted, at)


def _carry_on(lines: list[str], quoted: list[bool], at: int) -> None:
    """A paragraph that was one long line has one mark, and many lines of tail."""
    while at + 1 < len(lines) and not quoted[at + 1] and _overflows(lines[at], lines[at + 1]):
        at += 1
        quoted[at] = True


def _overflows(line: str, below: str) -> bool:
    word = below.split(" ", 1)[0]
    return bool(word) and len(line) < _WRAPPED_AT.stop and len(line) + 1 + len(word) >= _WRAPPED_AT.start
