"""Paragraphs and tables as Word's XML. python-docx builds them node by node, which takes several times as long."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

from chatbio.report.blocks import LONG_CELL, Content, Emphasis, Piece, Text, TextLine, length
from chatbio.report.legible import right_to_left
from chatbio.report.typography import printable

_EVIDENCE_FONT, _CODE_FONT = ("Verdana", 16), ("Consolas", 15)  # sizes in half points
_WHOLE_WIDTH = 5000  # Word counts fiftieths of a per cent
_MARKS = {
    Emphasis.STRONG: ("<w:b/>", ""),
    Emphasis.ITALIC: ("<w:i/>", ""),
    Emphasis.MUTED: ('<w:color w:val="555555"/>', ""),
    Emphasis.SUPPORTING: ("", '<w:u w:val="single"/><w:shd w:val="clear" w:fill="D6E6F7"/>'),
    Emphasis.OPPOSING: ("", '<w:u w:val="dotted"/><w:shd w:val="clear" w:fill="FBE5CF"/>'),
}
KEEP_WITH_NEXT, NEW_PAGE = "<w:keepNext/>", "<w:pageBreakBefore/>"
HEADER_ROW, SHADED = "<w:tblHeader/>", '<w:shd w:val="clear" w:fill="F2F2F2"/>'


class ColumnWidth(NamedTuple):
    """Of a column."""

    width: float  # relative to the others
    numeric: bool = False


def paragraph(text: Text, style: str, placing: str = "", number: str = "", right: bool = False) -> str:
    """Word is strict about the order of properties, here and in `_run`."""
    line = text if isinstance(text, TextLine) else TextLine((Piece(text),))
    backwards = line.verbatim and right_to_left("".join(piece.text for piece in line.pieces))
    direction = "<w:bidi/>" * backwards + '<w:jc w:val="right"/>' * right
    label = number and f"<w:r><w:t>{escape(number)}</w:t><w:tab/></w:r>"
    runs = "".join(_run(piece, line.verbatim) for piece in printable(line, any_glyph))
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{placing}{direction}</w:pPr>{label}{runs}</w:p>'


def any_glyph(letter: str) -> bool:
    """Word chooses fonts on the reader's machine, so no character is known to be missing."""
    return True


def _run(piece: Piece, verbatim: bool) -> str:
    face = size = ""
    if verbatim or piece.mark is Emphasis.CODE:
        name, half_points = _EVIDENCE_FONT if verbatim else _CODE_FONT
        face, size = f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>', f'<w:sz w:val="{half_points}"/>'
    elif piece.mark is Emphasis.MUTED:
        size = '<w:sz w:val="16"/>'
    emphasis, highlight = _MARKS.get(piece.mark, ("", ""))
    direction = "<w:rtl/>" * (verbatim and right_to_left(piece.text))
    lines = "<w:br/>".join(f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in piece.text.split("\n"))
    return f"<w:r><w:rPr>{face}{emphasis}{size}{highlight}{direction}</w:rPr>{lines}</w:r>"


def empty_table(widths: Sequence[int], style: str = "") -> str:
    """Widths are in twentieths of a point."""
    named = style and f'<w:tblStyle w:val="{style}"/>'
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    layout = f'<w:tblW w:type="dxa" w:w="{sum(widths)}"/><w:tblLayout w:type="fixed"/>'
    return f"<w:tbl><w:tblPr>{named}{layout}</w:tblPr><w:tblGrid>{grid}</w:tblGrid></w:tbl>"


def row(columns: Sequence[ColumnWidth], contents: Sequence[Content], style: str, kind: str = "", fill: str = "") -> str:
    cells, total = "", sum(column.width for column in columns)
    across = f'<w:gridSpan w:val="{len(columns)}"/>' * (len(contents) < len(columns))
    if across:
        columns, fill = [ColumnWidth(total)], SHADED
    for column, content in zip(columns, contents, strict=True):
        texts = content if isinstance(content, tuple) else (content,)
        paragraphs = "".join(
            paragraph(text, style, KEEP_WITH_NEXT * bool(across), right=column.numeric) for text in texts
        )
        width = f'<w:tcW w:type="pct" w:w="{round(_WHOLE_WIDTH * column.width / total)}"/>'
        cells += f"<w:tc><w:tcPr>{width}{across}{fill}</w:tcPr>{paragraphs}</w:tc>"
    # Word cuts off a row that is kept whole and is taller than the page.
    whole = "<w:cantSplit/>" * (max(map(length, contents)) <= LONG_CELL)
    return f"<w:tr><w:trPr>{whole}{kind}</w:trPr>{cells}</w:tr>"
