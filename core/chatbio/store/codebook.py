"""The analyst's own tree of codes, and the spans that bear them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chatbio.errors import CaseError
from chatbio.store.change import DECISION, Change
from chatbio.store.database import Database
from chatbio.store.keys import item_body
from chatbio.store.spans import MessageSpan, as_analysed, as_written, cuts_of, require
from chatbio.store.sql import Sql
from chatbio.text.alphabet import folded
from chatbio.text.plural import counted, listed

DEEPEST = 6  # levels
LONGEST_CODE_NAME = 100  # characters in a name
_STARTER = {
    "Spelling": ("Abbreviation", "Spelt as spoken", "Misspelling", "Apostrophe", "Joined or split"),
    "Grammar": ("Word left out", "Agreement", "Tense", "Word order", "Dialect form"),
    "Vocabulary": ("Term of address", "Greeting or closing", "Slang or dialect", "Set phrase", "Other language"),
    "Punctuation": ("End of a message", "Comma", "Repeated signs", "Emoticon or emoji"),
    "Layout": ("Capitals", "Spacing", "Line breaks", "Numbers and dates"),
}


class Code(NamedTuple):
    id: int
    name: str
    parent: int | None
    path: tuple[str, ...]  # the names from the top of the tree down to its own

    def __str__(self) -> str:
        return " > ".join(self.path)

    def holds(self, other: "Code") -> bool:
        """Whether the other is this code or one below it."""
        return other.path[: len(self.path)] == self.path


class Coding(NamedTuple):
    code: int
    span: MessageSpan  # of the whole message


@dataclass
class _Tree:
    codes: dict[int, tuple[str, int | None]]  # the name and parent of each
    given: int  # the last id; none is given twice, since a variable may still refer to a code that is gone


class Codebook:
    """A case has the starter tree until the analyst changes it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def codes(self) -> list[Code]:
        """Each code is followed by those below it."""
        with self._database.read() as sql:
            return list(_walk(_tree(sql)))

    def named(self, name: str) -> Code:
        """By its name alone, or as in "Spelling > Abbreviation"."""
        codes, wanted = self.codes(), [folded(part.strip()) for part in name.split(">")]
        found = [code for code in codes if list(map(folded, code.path[-len(wanted) :])) == wanted]
        if len(found) != 1:
            raise CaseError(
                f"The case has {len(found) or 'no'} codes named “{name}”: {listed(list(map(str, found or codes)))}."
            )
        return found[0]

    def add(self, name: str, parent: int | None = None) -> int:
        with self._database.change(DECISION) as change:
            tree = _tree(change)
            tree.given += 1
            change.summary = f"Added the code {_place(change, tree, tree.given, name, parent)}"
        return tree.given

    def alter(self, code: int, name: str, parent: int | None) -> None:
        """Rename a code, or move it with those below it."""
        with self._database.change(DECISION) as change:
            tree = _tree(change)
            before = _code(tree, code)
            if parent is not None and before.holds(_code(tree, parent)):
                raise CaseError("A code cannot be put below itself.")
            change.summary = f"Changed the code {before} to {_place(change, tree, code, name, parent)}"

    def remove(self, code: int) -> None:
        """With the codes below it, and from every span that bears one of them."""
        with self._database.change(DECISION) as change:
            tree = _tree(change)
            top = _code(tree, code)
            gone = {each.id for each in _walk(tree) if top.holds(each)}
            codings = [coding for coding in change.items("coding", Coding) if coding.code in gone]
            change.delete("items", map(_key, codings))
            change.put_item("codebook", _Tree({k: v for k, v in tree.codes.items() if k not in gone}, tree.given))
            change.summary = f"Removed the code {top}, which {counted(len(codings), 'span')} bore"

    def apply(self, code: int, spans: Iterable[tuple[int, int, int]], analysed: bool = False) -> int:
        """Give a code to spans, each a message's id, a start and an end. Tell how many did not have it.

        Offsets are in the whole message or, if `analysed`, in its text as the material and a concordance have it.
        """
        with self._database.change(DECISION) as change:
            tree, given = _tree(change), [MessageSpan(*map(int, span)) for span in spans]
            if analysed:
                cuts = cuts_of(change, given)
                given = [as_written(span, cuts.get(span.message, ())) for span in given]
            require(change, given)
            codings = [Coding(code, span) for span in given]
            if added := change.put("items", [(_key(coding), item_body(coding)) for coding in codings]):
                change.put_item("codebook", tree)  # the ids must not depend on a later release's starter tree
            change.summary = f"Coded {counted(added, 'span')} as {_code(tree, code)}{_where(given)}"
        return added

    def take_off(self, codings: Sequence[Coding]) -> None:
        with self._database.change(DECISION) as change:
            tree, gone = _tree(change), change.set_rows("items", dict.fromkeys(map(_key, codings)))
            names = listed([str(_code(tree, code)) for code in dict.fromkeys(coding.code for coding in codings)], 3)
            change.summary = f"Took the code {names} off {counted(gone, 'span')}{_where([c.span for c in codings])}"

    def codings(self, message: int | None = None) -> list[Coding]:
        """All, or those in one message."""
        with self._database.read() as sql:
            found = sql.items("coding" if message is None else f"coding/{message}", Coding)
        return sorted(found, key=lambda coding: (coding.span, coding.code))

    def analysed(self) -> dict[Coding, MessageSpan]:
        """Where each coding is in its message as the material has it. Those that are all excluded are left out."""
        with self._database.read() as sql:
            codings = sql.items("coding", Coding)
            cuts = cuts_of(sql, [coding.span for coding in codings])
        spans = {c: as_analysed(c.span, cuts[c.span.message]) for c in codings if c.span.message in cuts}
        return {coding: span for coding, span in spans.items() if span.start < span.end}

    def places(self) -> dict[int, list[MessageSpan]]:
        """For each code, those spans that bear it or a code below it, each once."""
        own = defaultdict(set)
        for coding, span in self.analysed().items():
            own[coding.code].add(span)
        codes = self.codes()
        for code in reversed(codes):
            if code.parent is not None:
                own[code.parent] |= own[code.id]
        return {code.id: sorted(own[code.id]) for code in codes}


def _tree(sql: Sql) -> _Tree:
    if stored := sql.item("codebook", _Tree):
        return stored
    codes: list[tuple[str, int | None]] = []
    for top, below in _STARTER.items():
        codes += [(top, None), *((name, len(codes) + 1) for name in below)]
    return _Tree(dict(enumerate(codes, 1)), len(codes))


def _walk(tree: _Tree, parent: int | None = None, above: tuple[str, ...] = ()) -> Iterator[Code]:
    for key, (name, its_parent) in tree.codes.items():
        if its_parent == parent:
            yield Code(key, name, parent, (*above, name))
            yield from _walk(tree, key, (*above, name))


def _code(tree: _Tree, key: int) -> Code:
    if (code := next((code for code in _walk(tree) if code.id == key), None)) is None:
        raise CaseError(f"The case has no code with the number {key}.")
    return code


def _place(change: Change, tree: _Tree, key: int, name: str, parent: int | None) -> Code:
    name = " ".join(name.split())
    if not name or ">" in name or len(name) > LONGEST_CODE_NAME:
        raise CaseError(f"A code needs a name of up to {LONGEST_CODE_NAME} characters, without the sign >.")
    beside = [other for at, (other, its_parent) in tree.codes.items() if its_parent == parent and at != key]
    if folded(name) in map(folded, beside):
        raise CaseError(f"There is a code called “{name}” there already. Choose another name.")
    if parent is not None:
        _code(tree, parent)
    tree.codes[key] = name, parent
    if max(len(code.path) for code in _walk(tree)) > DEEPEST:
        raise CaseError(f"The tree of codes can have {DEEPEST} levels at most.")
    change.put_item("codebook", tree)
    return _code(tree, key)


def _key(coding: Coding) -> str:
    return "/".join(map(str, ("coding", *coding.span, coding.code)))


def _where(spans: Sequence[MessageSpan]) -> str:
    """For the log, which holds no evidence."""
    return f" (message {listed([str(key) for key in dict.fromkeys(span.message for span in spans)])})"
