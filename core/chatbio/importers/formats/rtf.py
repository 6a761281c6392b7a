"""Rich text."""

import re
from typing import NamedTuple

from striprtf.striprtf import rtf_to_text

from chatbio.importers.decoding import join_surrogates
from chatbio.importers.formats.revisions import editors_among
from chatbio.importers.formats.text import CLOSING, add_marked_document, opening
from chatbio.importers.records import Reason
from chatbio.importers.source import Source, in_blocks

_PICTURE_DATA = re.compile(r"(?:[\da-f]{64,}\r?\n?){2,}")
_TOKEN = re.compile(
    r"(?:\\\*\s?)?\\(?P<word>deleted|revised|revauthdel|revauth|plain|footnote)(?![a-z])(?P<number>\d{1,9})? ?"
    r"|\\[\\{}]|[{}]"
)
_REVISING = {"deleted": "deleted", "revised": "inserted", "revauthdel": "deleter", "revauth": "inserter"}
_REVISERS = re.compile(r"\\revtbl\s*((?:\{[^{}]*\}\s*)+)")
_REVISER = re.compile(r"\\revauth(?:del)?(\d{1,9})")
_NOTE = "\uffff"  # no character, so it can stand before each footnote


def _character(character: str) -> str:
    return f"{{\\uc0\\u{ord(character)} }}"


_EDITORS_WORDS, _END_OF_THEM = _character(opening(Reason.EDITOR)), _character(CLOSING)


class _Group(NamedTuple):
    in_note: bool = False
    is_note: bool = False
    deleted: int = 0
    inserted: int = 0
    deleter: int = -1
    inserter: int = -1

    def is_shown(self, editors: set[int]) -> bool:
        """What an editor deleted was the writer's."""
        return not self.deleted or self.deleter in editors

    def marked(self, words: str, editors: set[int]) -> str:
        return f"{_EDITORS_WORDS}{words}{_END_OF_THEM}" if self.inserted and self.inserter in editors else words


def recognise(source: Source) -> bool:
    return source.data[:20].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf")


def read(source: Source) -> None:
    markup = _markup(source.data)
    add_marked_document(source, _text(source, markup, _editors(source, markup)))


def plain_text(source: Source, data: bytes) -> str:
    return _text(source, _markup(data), set())


def _markup(data: bytes) -> str:
    return "".join(_PICTURE_DATA.sub("", _escaped(block)) for block in in_blocks(data[data.find(b"{") :]))


def _editors(source: Source, markup: str) -> set[int]:
    """The places, in the table of revisers, of those who are not the writer."""
    table = _REVISERS.search(markup)
    names = [name.strip() for name in re.findall(r"([^{};]+);", table[1])] if table else []
    used = {number: names[number] for number in map(int, _REVISER.findall(markup)) if number < len(names)}
    creator = re.search(r"\{\\author ([^{}]*)\}", markup)
    editors = editors_among(source, set(used.values()), creator[1] if creator else "")
    return {number for number, name in used.items() if name in editors}


def _text(source: Source, markup: str, editors: set[int]) -> str:
    """The body, and then the footnotes."""
    markup, whole = _rearranged(markup, editors)
    if not whole:
        source.warn("The rich text is cut off, so its end may be missing.")
    # The library would add each link's address to the text, and a bar after each cell.
    markup = re.sub(r"\\cell(?![a-z])", r"\\par", re.sub(r"\\row(?![a-z])", r"\\pard", markup))
    try:
        text = rtf_to_text(markup.replace("\\fldinst{", "\\fldinst {"), errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise source.refusal("is damaged. Open it in a word processor, and save it again.") from error
    body, *notes = join_surrogates(text).split(_NOTE)
    return "\n".join([body.rstrip("\n"), *filter(None, map(str.strip, notes))]) if notes else body


def _escaped(data: bytes) -> str:
    """Most writers escape all that is not ASCII; the rest leave bytes of the document's code page."""
    return re.sub(rb"[\x80-\xff]", lambda byte: b"\\'%02x" % byte[0][0], data).decode()


def _rearranged(markup: str, editors: set[int]) -> tuple[str, bool]:
    """The markup with its revisions settled and its footnotes last, and whether every group in it is closed."""
    body: list[str] = []
    notes: list[str] = []
    groups, position = [_Group()], 0
    for token in _TOKEN.finditer(markup):
        group, word, number = groups[-1], token["word"], int(token["number"] or 1)
        kept, words = notes if group.in_note else body, markup[position : token.start()]
        position = token.end()
        if shown := group.is_shown(editors):
            kept.append(group.marked(words, editors))
        if token[0] == "{":
            groups.append(group._replace(is_note=False))
        elif token[0] == "}" and len(groups) == 2:
            return "".join([*body, *notes, "}"]), True
        elif token[0] == "}" and len(groups) > 1 and groups.pop().is_note:
            body.append("}")
        elif word == "footnote" and not group.in_note:
            notes.append("{" + _character(_NOTE))
            groups[-1] = group._replace(in_note=True, is_note=True)
        elif word == "plain":
            groups[-1] = _Group(group.in_note, group.is_note)
        elif word in _REVISING:
            groups[-1] = group._replace(**{_REVISING[word]: number})  # type: ignore[arg-type]
        if token[0] in "{}" or (shown and word not in (*_REVISING, "footnote")):
            kept.append(token[0])
        elif word:  # it may have ended the control word before it
            kept.append("{}")
    return "".join([*body, markup[position:], *notes]), False
