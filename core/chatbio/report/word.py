"""A document as DOCX, for finishing in Word."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor

from chatbio.progress import SILENT, Progress
from chatbio.report import blocks, figures
from chatbio.report import word_xml as xml
from chatbio.report.blocks import Document, Emphasis, Text
from chatbio.report.typography import prose
from chatbio.report.widths import widths

_PAGES = {"a4": (21.0, 29.7), "letter": (21.59, 27.94)}  # cm
_MARGIN = 2.3
_HANGING = {
    "Numbered": (1.15, 1.15),
    "Entry": (1.9, 0.75),
    "Subentry": (2.65, 0.75),
}  # the text's indent, and its label
_ACCENT, _MUTED, _INK = RGBColor(0x17, 0x36, 0x5D), RGBColor(0x55, 0x55, 0x55), RGBColor(0, 0, 0)
# Size, colour, bold, and the space before and after.
_STYLES = {
    "Normal": (11, _INK, False, 0, 4),
    "Title": (24, _ACCENT, False, 12, 6),
    "Subtitle": (15, _INK, False, 0, 14),
    "Heading 1": (15, _ACCENT, True, 16, 6),
    "Heading 2": (12, _ACCENT, True, 14, 6),
    "Heading 3": (11, _ACCENT, True, 10, 4),
    "Letterhead": (9.5, _MUTED, False, 0, 0),
    "Entry": (11, _INK, False, 0, 4),
    "Subentry": (11, _INK, False, 0, 4),
    "Caption": (9.5, _ACCENT, True, 10, 4),
    "Header": (9, _MUTED, False, 0, 0),
    "Footer": (9, _MUTED, False, 0, 0),
    "Numbered": (11, _INK, False, 0, 7),
    "Finding": (11, _INK, False, 1, 1),
    "Contents": (9, _INK, False, 0, 0),
    "Signing": (11, _INK, False, 24, 7),
    "Cell": (9, _INK, False, 2, 2),
    "Note": (9, _MUTED, False, 4, 10),
}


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
        self.end = self.file.element.body.sectPr  # every block goes before it
        page = self.file.sections[0]
        page.page_width, page.page_height = Cm(width), Cm(height)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(_MARGIN)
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
            style.paragraph_format.line_spacing = 1
            self.style_ids[name] = style.style_id
        for name, (indent, label) in _HANGING.items():
            hanging = styles[name].paragraph_format
            hanging.left_indent, hanging.first_line_indent = Cm(indent), Cm(-label)
        styles["Caption"].paragraph_format.keep_with_next = True
        borders, margins, table = _element("tblBorders"), _element("tblCellMar"), _element("tblPr")
        borders.extend(_element(side, val="single", sz="4", color="BEBEBE") for side in ("top", "bottom", "insideH"))
        margins.extend(_element(side, w="70", type="dxa") for side in ("left", "right"))
        table.extend((borders, margins))
        styles.add_style("Ruled", WD_STYLE_TYPE.TABLE).element.append(table)

    def add(self, block: blocks.Block, progress: Progress) -> None:
        match block:
            case blocks.Letterhead(lines, logo):
                if logo:
                    self.file.add_picture(io.BytesIO(logo), height=Cm(1.5))._inline.docPr.set("descr", "Logo")
                for line in lines:
                    self._paragraph(line, "Letterhead")
            case blocks.Title(text, subtitle):
                self._paragraph(text, "Title")
                self._paragraph(subtitle, "Subtitle")
            case blocks.Contents():
                self._paragraph("Contents", "Caption")
                headings = (each for each in self.document.blocks if isinstance(each, blocks.Heading))
                parts, halves = tuple(each.text for each in headings if each.level == 1), [xml.ColumnWidth(1)] * 2
                middle = (len(parts) + 1) // 2
                self._table(halves, [xml.row(halves, (parts[:middle], parts[middle:]), "Contents")], progress)
            case blocks.Heading(text, level, new_page):
                self._paragraph(text, f"Heading {level}", xml.NEW_PAGE * new_page)
            case blocks.Paragraph(number, text, leads):
                self._paragraph(text, "Numbered", xml.KEEP_WITH_NEXT * leads, number)
            case blocks.ListItem(label, text, inner):
                self._paragraph(text, "Subentry" if inner else "Entry", number=label)
            case blocks.Fields(rows):
                columns = (xml.ColumnWidth(1), xml.ColumnWidth(3))
                self._table(columns, (xml.row(columns, row, "Finding") for row in rows), progress)
                self._paragraph("", "Cell")  # Word joins tables that touch
            case blocks.Callout(title, lines, notes):
                box, content = [xml.ColumnWidth(1)], (blocks.marked(title, Emphasis.STRONG), *lines, *notes)
                self._table(box, [xml.row(box, [content], "Finding", fill=xml.SHADED)], progress)
                self._paragraph("", "Cell")
            case blocks.Grid():
                self._grid(block, progress)
            case blocks.Picture(caption, draw, note):
                self._paragraph(caption, "Caption")
                image = io.BytesIO(figures.render(draw(), "png"))
                self.file.add_picture(image, Cm(self.width))._inline.docPr.set("descr", _plain(caption))
                self._paragraph(note, "Note")
            case blocks.Signature(labels):
                for label in labels:
                    self._paragraph(f"{label}: {'_' * 36}", "Signing")

    def _paragraph(self, text: Text, style: str, placing: str = "", number: str = "") -> None:
        self.end.addprevious(_parsed(xml.paragraph(text, self.style_ids[style], placing, number)))

    def _grid(self, grid: blocks.Grid, progress: Progress) -> None:
        titles = [blocks.marked(column.title, Emphasis.STRONG) for column in grid.columns]
        columns = [
            xml.ColumnWidth(width, column.numeric) for width, column in zip(widths(grid), grid.columns, strict=True)
        ]
        header = [xml.row(columns, titles, "Cell", xml.HEADER_ROW)] * any(column.title for column in grid.columns)
        rows = (xml.row(columns, row, "Cell") for row in grid.rows)
        self._paragraph(grid.caption, "Caption")
        self._table(columns, chain(header, rows), progress, "Ruled")
        self._paragraph(grid.note, "Note")

    def _table(
        self, columns: Sequence[xml.ColumnWidth], rows: Iterable[str], progress: Progress, style: str = ""
    ) -> None:
        unit = Cm(self.width).twips / sum(column.width for column in columns)
        table = _parsed(xml.empty_table([round(unit * column.width) for column in columns], style))
        self.end.addprevious(table)
        for row in rows:
            progress.check()
            table.append(_parsed(row))


def _plain(text: str) -> str:
    return prose(text, xml.any_glyph)


def _parsed(element: str) -> Any:
    return parse_xml(f"<w:body {nsdecls('w')}>{element}</w:body>")[0]


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
