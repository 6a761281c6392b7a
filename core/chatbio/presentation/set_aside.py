"""What was set aside as nobody's composition, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from chatbio.set_aside import SetAside, Uncomposed
from chatbio.text.plural import counted, listed

UNCOMPOSED_WORDS = {
    Uncomposed.EXPORT: "codes, spaces and invisible marks that an export added",
    Uncomposed.QUOTATION: "lines quoted with “>”",
    Uncomposed.CODE: "pasted code",
    Uncomposed.LINK: "lines that are only a link",
    Uncomposed.PREFIX: "words that begin line after line",
    Uncomposed.FOOTER: "a recurring footer",
    Uncomposed.LETTERHEAD: "letterheads",
    Uncomposed.SIGNATURE: "signature blocks",
    Uncomposed.TEMPLATE: "a line that recurs with only its numbers changed",
    Uncomposed.FOREIGN: "lines that seem pasted, or in another language",
    Uncomposed.ADDRESSEE: "an addressee's name",
}


class SetAsideWords(NamedTuple):
    what: str
    example: str
    messages: int
    whose: str
    state: str


def worded(item: SetAside) -> SetAsideWords:
    kind, whose = UNCOMPOSED_WORDS[item.kind], listed([name for name, _ in item.messages], 3)
    state = "restored by the analyst" if item.restored else "set aside"
    return SetAsideWords(kind[0].upper() + kind[1:], shown(item.examples[0]), _messages([item]), whose, state)


def shown(example: str) -> str:
    """What cannot be seen is given by its number."""
    return "".join(c if c.isprintable() and example.strip() else f"[U+{ord(c):04X}]" for c in example)


def summary(items: Sequence[SetAside]) -> str:
    """By kind, and without quoting any of it. Empty if nothing was found."""
    openings = {False: "Set aside as not the writer's own wording: ", True: "Restored by the analyst, and counted: "}
    sentences = []
    for restored, opening in openings.items():
        own = {
            kind: [one for one in items if one.kind is kind and one.restored is restored] for kind in UNCOMPOSED_WORDS
        }
        if kinds := [
            f"{UNCOMPOSED_WORDS[kind]} ({counted(_messages(found), 'message')})" for kind, found in own.items() if found
        ]:
            sentences.append(f"{opening}{'; '.join(kinds)}.")
    return " ".join(sentences)


def _messages(items: Sequence[SetAside]) -> int:
    return sum(count for item in items for _, count in item.messages)
