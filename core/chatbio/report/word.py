"""A document as DOCX, for finishing in Word."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_UNDERLINE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from chatbio.progress import SILENT, Progress
from chatbio.report import blocks, figures
from chatbio.report.blocks import Content, Document, Line, Mark, Text
from chatbio.report.legible import right_to_left
from chatbio.report.typography import printable, prose

_PAGES = {"a4": (21.0, 29.7), "letter": (21.59, 27.94)}  # cm
_MARGIN = 2.3
_GUTTER = Cm(1.15)
_ACCENT, _MUTED, _INK = RGBColor(0x17, 0x36, 0x5D), RGBColor(0x55, 0x55, 0x55), RGBColor(0, 0, 0)
# Size, colour, bold, and the space before and after.
_STYLES = {
    "Normal": (11, _INK, False, 0, 7),
    "Title": (26, _ACCENT, False, 24, 10),
    "Subtitle": (15, _INK, False, 0, 14),
    "Heading 1": (15, _ACCENT, True, 20, 8),
    "Heading 2": (12, _ACCENT, True, 14, 6),
    "Caption": (9.5, _ACCENT, True, 10, 4),
    "Header": (9, _MUTED, False, 0, 0),
    "Footer": (9, _MUTED, False, 0, 0),
    "Numbered": (11, _INK, False, 0, 7),
    "Finding": (11, _INK, False, 2, 3),
    "Cell": (9, _INK, False, 2, 2),
    "Note": (9, _MUTED, False, 4, 10),
}
_HIGHLIGHTS = {Mark.SUPPORTING: ("D6E6F7", WD_UNDERLINE.SINGLE), Mark.OPPOSING: ("FBE5CF", WD_UNDERLINE.DOTTED)}


def to_docx(document: Document, progress: Progress = SILENT) -> bytes:
    writer = _Writer(document)
    for block, part in progress.part(0, 1, "Setting the pages").each(document.blocks):
        writer.add(block, part)
    saved, dated = io.BytesIO(), io.BytesIO()
    writer.file.save(saved)
    # Packed again without the time of packing, so that the same report gives the same bytes.
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(dated, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return dated.getvalue()


class _Writer:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.file: Any = docx.Document()
        width, height = _PAGES[document.paper]
        self.width = width - 2 * _MARGIN
        about = self.file.core_properties
        about.title, about.author = (_plain(text)[:255] for text in (document.title, document.author))
        about.comments, about.created, about.modified = "", document.date, document.date
        self._define_styles()
        page = self.file.sections[0]
        page.page_width, page.page_height = Cm(width), Cm(height)
        page.left_margin = page.right_margin = Cm(_MARGIN)
        page.header.paragraphs[0].text = f"{_plain(document.reference)}  ·  {document.status}"
        footer = page.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        for words, field in (("Page ", "PAGE"), (" of ", "NUMPAGES")):
            footer.add_run(words)
            footer._p.append(_element("fldSimple", instr=field))

    def _define_styles(self) -> None:
        styles = self.file.styles
        self.style_ids = {}
        for name, (size, colour, bold, before, after) in _STYLES.items():
            style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            style.element.get_or_add_rPr().clear()
            style.font.name, style.font.size, style.font.bold = "Times New Roman", Pt(size), bold
            style.font.color.rgb = colour
            style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(after)
            style.paragraph_format.line_spacing = 1.05
            self.style_ids[name] = style.style_id
        numbered = styles["Numbered"].paragraph_format
        numbered.left_indent, numbered.first_line_indent = _GUTTER, -_GUTTER
        styles["Caption"].paragraph_format.keep_with_next = True
        borders, margins, table = _element("tblBorders"), _element("tblCellMar"), _element("tblPr")
        borders.extend(_element(side, val="single", sz="4", color="BEBEBE") for side in ("top", "bottom", "insideH"))
        margins.extend(_element(side, w="50", type="dxa") for side in ("left", "right"))
        table.extend((borders, margins))
        styles.add_style("Ruled", WD_STYLE_TYPE.TABLE).element.append(table)

    def add(self, block: blocks.Block, progress: Progress) -> None:
        match block:
            case blocks.Title(text, subtitle):
                self._paragraph(text, "Title")
                self._paragraph(subtitle, "Subtitle")
            case blocks.Contents():
                self._paragraph("Contents", "Caption")
                for part in self.document.blocks:
                    if isinstance(part, blocks.Heading) and part.level == 1:
                        self._paragraph(part.text, "Cell").paragraph_format.space_after = Pt(0)
            case blocks.Heading(text, level, new_page):
                self._paragraph(text, f"Heading {level}").paragraph_format.page_break_before = new_page
            case blocks.Paragraph(number, text, leads):
                paragraph = self._paragraph(number, "Numbered")
                paragraph.add_run("\t")
                _fill(paragraph, text)
                paragraph.paragraph_format.keep_with_next = leads
            case blocks.Fields(rows):
                self._table((blocks.Column("", 1), blocks.Column("", 3)), rows, "Finding", progress)
                self._paragraph("", "Cell")  # Word joins tables that touch
            case blocks.Callout(title, lines, notes):
                content = (blocks.marked(title, Mark.STRONG), *lines, *notes)
                table = self._table((blocks.Column(""),), [(content,)], "Finding", progress)
                table.cell(0, 0)._tc.get_or_add_tcPr().append(_element("shd", val="clear", fill="F2F2F2"))
                self._paragraph("", "Cell")
            case blocks.Grid(caption, columns, rows, note):
                self._paragraph(caption, "Caption")
                header = tuple(blocks.marked(column.title, Mark.STRONG) for column in columns)
                table = self._table(columns, (header, *rows), "Cell", progress)
                table.style = "Ruled"
                table.rows[0]._tr.get_or_add_trPr().append(_element("tblHeader"))
                self._paragraph(note, "Note")
            case blocks.Picture(caption, draw, note):
                self._paragraph(caption, "Caption")
                image = io.BytesIO(figures.render(draw(), "png"))
                self.file.add_picture(image, Cm(self.width))._inline.docPr.set("descr", _plain(caption))
                self._paragraph(note, "Note")
            case blocks.Signature(labels):
                for label in labels:
                    self._paragraph(f"{label}: {'_' * 36}", "Normal").paragraph_format.space_before = Pt(24)

    def _paragraph(self, text: Text, style: str, within: Any = None) -> Any:
        paragraph = (within or self.file).add_paragraph()
        paragraph._p.style = self.style_ids[style]  # python-docx would search all styles for each paragraph
        _fill(paragraph, text)
        return paragraph

    def _table(
        self, columns: Sequence[blocks.Column], rows: Sequence[Sequence[Content]], style: str, progress: Progress
    ) -> Any:
        table = self.file.add_table(0, len(columns))
        table.autofit = False
        for target, column in zip(table.columns, columns, strict=True):
            target.width = Cm(self.width * column.width / sum(column.width for column in columns))
        for row, _ in progress.each(rows):
            added = table.add_row()
            added._tr.get_or_add_trPr().append(_element("cantSplit"))
            for cell, column, content in zip(added.cells, columns, row, strict=True):
                cell._tc.clear_content()
                for text in content if isinstance(content, tuple) else (content,):
                    paragraph = self._paragraph(text, style, cell)
                    if column.numeric:
                        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        return table


def _plain(text: str) -> str:
    # Word chooses fonts on the reader's machine, so no character is known to be missing.
    return prose(text, lambda letter: True)


def _fill(paragraph: Any, text: Text) -> None:
    if not isinstance(text, Line):
        paragraph.add_run(_plain(text))
        return
    if text.verbatim and right_to_left("".join(piece.text for piece in text.pieces)):
        paragraph._p.get_or_add_pPr().append(_element("bidi"))
    for words, mark in printable(text, lambda letter: True):
        font = paragraph.add_run(words).font
        if text.verbatim or mark is Mark.CODE:
            font.name, font.size = ("Verdana", Pt(8)) if text.verbatim else ("Consolas", Pt(7.5))
        if mark is Mark.STRONG:
            font.bold = True
        elif mark is Mark.MUTED:
            font.color.rgb = _MUTED
        elif mark in _HIGHLIGHTS:
            fill, font.underline = _HIGHLIGHTS[mark]
            font.element.rPr.append(_element("shd", val="clear", fill=fill))
        if text.verbatim and right_to_left(words):
            font.rtl = True


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
