"""Rich text."""

import re

from striprtf.striprtf import rtf_to_text

from chatbio.importers.decoding import join_surrogates
from chatbio.importers.formats.text import add_document
from chatbio.importers.source import Source, in_blocks

_PICTURE_DATA = re.compile(r"(?:[\da-f]{64,}\r?\n?){2,}")
_TOKEN = re.compile(r"\\(?:deleted(?![a-z])0?|plain(?![a-z])|\\|[{}])|[{}]")


def recognise(source: Source) -> bool:
    return source.data[:20].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf")


def read(source: Source) -> None:
    add_document(source, plain_text(source, source.data))
    if b"\\footnote" in source.data:
        source.warn("Footnotes in rich text are not read. Save the document as .docx to include them.")


def plain_text(source: Source, data: bytes) -> str:
    blocks = (_PICTURE_DATA.sub("", _escaped(block)) for block in in_blocks(data[data.find(b"{") :]))
    markup, whole = _without_deletions("".join(blocks))
    if not whole:
        source.warn("The rich text is cut off, so its end may be missing.")
    # The library would add each link's address to the text, and a bar after each cell.
    markup = re.sub(r"\\cell(?![a-z])", r"\\par", re.sub(r"\\row(?![a-z])", r"\\pard", markup))
    try:
        text = rtf_to_text(markup.replace("\\fldinst{", "\\fldinst {"), errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise source.refusal("is damaged. Open it in a word processor, and save it again.") from error
    return join_surrogates(text)


def _escaped(data: bytes) -> str:
    """Most writers escape all that is not ASCII; the rest leave bytes of the document's code page."""
    return re.sub(rb"[\x80-\xff]", lambda byte: b"\\'%02x" % byte[0][0], data).decode()


def _without_deletions(markup: str) -> tuple[str, bool]:
    """The markup without its tracked deletions, and whether every group in it is closed."""
    kept, position = [], 0
    deleted = [False]  # for each open group
    for token in _TOKEN.finditer(markup):
        if not deleted[-1]:
            kept.append(markup[position : token.start()])
        position = token.end()
        if token[0] == "{":
            deleted.append(deleted[-1])
        elif token[0] == "}" and len(deleted) > 1:
            deleted.pop()
        elif token[0][1:2].isalpha():
            deleted[-1] = token[0] == "\\deleted"
        if token[0] in "{}" or not deleted[-1]:
            kept.append(token[0])
    return "".join([*kept, markup[position:]]), len(deleted) == 1
