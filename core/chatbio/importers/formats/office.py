"""Word and OpenDocument texts, as they read with their writer's tracked changes accepted."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, fromstringlist

from chatbio.importers.formats.revisions import editors_among
from chatbio.importers.formats.text import CLOSING, add_marked_document, not_typed, opening
from chatbio.importers.records import Reason
from chatbio.importers.source import Source, in_blocks

_WORD_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt", "instrText", "delText"}
_WORD_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
_WORD_UNUSUAL = {*_WORD_SKIPPED, "txbxContent", "tabs", "oMath"} - {"pPr", "rPr"}
_WORD_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_ODT_SKIPPED = {"tracked-changes", "annotation", "note-citation", "title", "desc", "table-of-content", "binary-data"}
_TABLE = re.compile(rb"</(?:\w+:)?(?:tbl|table)>")
_MOST_SPACES = 1_000
_USUAL_TAGS = 512


def recognise_docx(source: Source) -> bool:
    return bool(source.archive and _word_body(source))


def recognise_odt(source: Source) -> bool:
    archive = source.archive
    return bool(archive and "mimetype" in archive and b"opendocument.text" in archive.read("mimetype"))


def read_docx(source: Source) -> None:
    notes = [part for part in _WORD_NOTES if source.archive and part in source.archive]
    body, *others = roots = [_parse(source, part) for part in (_word_body(source) or "word/document.xml", *notes)]
    _undo_word_editors(source, roots)
    paragraphs = _trimmed(list(_word_paragraphs(body)))
    paragraphs += [note.lstrip() for root in others for note in _word_paragraphs(root) if note.strip()]
    add_marked_document(source, "\n".join(paragraphs))


def read_odt(source: Source) -> None:
    root = _parse(source, "content.xml")
    _undo_odt_editors(source, root)
    notes: list[Element] = []
    paragraphs = _trimmed(list(_odt_paragraphs(root, notes)))
    for note in notes:
        paragraphs += _odt_paragraphs(note, [])
    add_marked_document(source, "\n".join(paragraphs))


def body_with_tables(source: Source) -> list[Element] | None:
    """The paragraphs and tables of a document, if it has any table."""
    part = _word_body(source) or ("content.xml" if recognise_odt(source) else "")
    if not source.archive or part not in source.archive or not _TABLE.search(source.archive.read(part)):
        return None
    from lxml import etree

    # A table has some thirty elements a row, and lxml makes an object of only those that are looked at.
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, resolve_entities="internal")
    return list(_blocks(_parse(source, part, parser)))


def paragraphs(elements: list[Element]) -> Iterator[str]:
    is_odt = any("opendocument" in element.tag for element in elements)
    return _odt_paragraphs(elements, []) if is_odt else _word_paragraphs(elements)


def is_table(element: Element) -> bool:
    return _name(element) in ("tbl", "table")


def table_rows(table: Element) -> list[list[str]]:
    """The text of each cell."""
    unusual = table.iter(*(f"{{*}}{name}" for name in _WORD_UNUSUAL))
    if _name(table) != "tbl" or next(unusual, None) is not None:
        return [["\n".join(paragraphs(list(cell))) for cell in row] for row in _cells(table)]
    # Nearly every schedule has only paragraphs of runs, which the parser's own search finds much sooner.
    namespace = table.tag.removesuffix("tbl")
    characters = {namespace + name: text for name, text in {"p": "\n", **_WORD_CHARACTERS}.items()}
    tags: Any = (f"{namespace}t", *characters)  # lxml takes several

    def text(cell: Element) -> str:
        pieces = [characters.get(each.tag) or each.text or "" for each in cell.iter(*tags)]
        return "".join(pieces[1:])

    return [list(map(text, row)) for row in _cells(table)]


def _cells(element: Element) -> Iterator[list[Element]]:
    for child in element:
        if _name(child) in ("tr", "table-row"):
            yield [cell for cell in child if _local(cell.tag) in ("tc", "table-cell", "covered-table-cell")]
        else:
            yield from _cells(child)


def _blocks(element: Element) -> Iterator[Element]:
    for child in element:
        if _name(child) in ("p", "h", "tbl", "table"):
            yield child
        elif _name(child) not in _WORD_SKIPPED | _ODT_SKIPPED:
            yield from _blocks(child)


def _undo_word_editors(source: Source, roots: list[Element]) -> None:
    changes = [change for root in roots for name in ("ins", "del") for change in root.iterfind(f".//{{*}}{name}")]
    if not changes:
        return
    inserted = {id(run) for change in changes for run in change.iterfind(".//{*}t")}
    all_tracked = all(id(run) in inserted for run in roots[0].iterfind(".//{*}t") if (run.text or "").strip())
    revisers = {_attribute(change, "author") for change in changes}
    editors = editors_among(source, revisers, _creator(source, "docProps/core.xml", "creator"), all_tracked)
    for change in reversed(changes):  # deletions first, as one may lie within an insertion
        if _attribute(change, "author") in editors:
            _undo_word_change(change)


def _undo_word_change(change: Element) -> None:
    for run in change.iter():
        if _name(change) == "ins" and _name(run) == "t":
            run.text = not_typed(run.text or "", Reason.EDITOR)
        elif _name(change) == "del" and _name(run) == "delText":
            run.tag = "t"
    change.tag = "undone"


def _undo_odt_editors(source: Source, root: Element) -> None:
    regions = {_attribute(region, "id"): region for region in root.iterfind(".//{*}changed-region")}
    reviser = {
        key: region.findtext(".//{*}creator", "")
        for key, region in regions.items()
        if region.find("{*}format-change") is None
    }
    if not reviser:
        return
    editors = editors_among(source, set(reviser.values()), _creator(source, "meta.xml", "initial-creator"))
    for parent in root.iter():
        for mark in parent:
            key = _attribute(mark, "change-id")
            if reviser.get(key) not in editors:
                continue
            deleted = [] if _name(mark) != "change" else regions[key].findall("{*}deletion/{*}p")
            marks = {"change-start": opening(Reason.EDITOR), "change-end": CLOSING}
            mark.text = marks.get(_name(mark)) or "\n".join("".join(_odt_runs(each, [], [])) for each in deleted)
            if _name(parent) in ("text", "section", "table-cell", "list-item"):  # between paragraphs
                mark.tag = "p"


def _creator(source: Source, part: str, tag: str) -> str:
    """Who began the document. That is no evidence of who wrote it, but tells its reviser from an editor."""
    return _parse(source, part).findtext(f".//{{*}}{tag}", "") if source.archive and part in source.archive else ""


def _word_body(source: Source) -> str:
    # Word on the web calls it document2.xml.
    return next(
        (part for part in ("word/document.xml", "word/document2.xml") if source.archive and part in source.archive), ""
    )


def _parse(source: Source, part: str, parser: Any = None) -> Element:
    if not source.archive or part not in source.archive:
        raise source.refusal("is not a whole document of this kind. Open it in a word processor, and save it again.")
    source.progress.check()
    try:
        return fromstringlist(list(in_blocks(source.archive.read(part))), parser)
    except (SyntaxError, LookupError, ValueError) as error:
        raise source.refusal(f"is damaged ({error}). Open it in a word processor, and save it again.") from error


def _word_paragraphs(element: Iterable[Element]) -> Iterator[str]:
    """A text box follows the paragraph that holds it."""
    for child in element:
        if _name(child) == "p":
            boxes: list[Element] = []
            text = "".join(_word_runs(child, boxes))
            mark_deleted = (child.find(f"{{*}}pPr/{{*}}rPr/{{*}}{tag}") is not None for tag in ("del", "moveFrom"))
            if text or not (boxes or any(mark_deleted)):
                yield text
            for box in boxes:
                yield from _word_paragraphs(box)
        elif _name(child) not in _WORD_SKIPPED:
            yield from _word_paragraphs(child)


def _word_runs(element: Element, boxes: list[Element]) -> Iterator[str]:
    for child in element:
        name = _name(child)
        if name == "t":
            yield child.text or ""
        elif name == "txbxContent":
            boxes.append(child)
        elif name in _WORD_CHARACTERS:
            yield _WORD_CHARACTERS[name]
        elif name not in _WORD_SKIPPED:
            yield from _word_runs(child, boxes)


def _odt_paragraphs(element: Iterable[Element], notes: list[Element]) -> Iterator[str]:
    for child in element:
        if _name(child) in ("p", "h"):
            boxes: list[Element] = []
            text = "".join(_odt_runs(child, boxes, notes))
            if text or not boxes:
                yield text
            for box in boxes:
                yield from _odt_paragraphs(box, notes)
        elif _name(child) not in _ODT_SKIPPED:
            yield from _odt_paragraphs(child, notes)


def _odt_runs(element: Element, boxes: list[Element], notes: list[Element]) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = _name(child)
        if name == "s":
            count = _attribute(child, "c")
            yield " " * min(int(count[:9]) if count.isdecimal() else 1, _MOST_SPACES)
        elif name in ("tab", "line-break"):
            yield "\t" if name == "tab" else "\n"
        elif name in ("note", "frame", "custom-shape"):
            (notes if name == "note" else boxes).append(child)
        elif name not in _ODT_SKIPPED:
            yield from _odt_runs(child, boxes, notes)
        yield child.tail or ""


def _trimmed(paragraphs: list[str]) -> list[str]:
    return ["\n".join(paragraphs).rstrip("\n")]


def _name(element: Element) -> str:
    return _local(element.tag)


@lru_cache(_USUAL_TAGS)
def _local(tag: str) -> str:
    """Without the namespace, which differs between the strict and the ordinary form of a file."""
    return tag.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if _local(key) == name), "")
