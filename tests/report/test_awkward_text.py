"""Users' text stays text, in any script."""

import os
import random
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime

import pypdfium2
import pytest

from chatbio.report.blocks import Document, Emphasis, Paragraph, Piece, TextLine
from chatbio.report.legible import legible, shortened
from chatbio.report.pdf import to_pdf
from chatbio.report.typography import printable
from chatbio.report.word import to_docx
from chatbio.store import Details
from chatbio.workflows.export import export
from material import lines, make_material, make_questioned
from report.cases import docx_parts, docx_text, make_case, text_of

LITERAL = ("<b>bold</b>", "$a_$", "#pagebreak()", "=1+1", '*x* {nb} \\u{41} -- "q"', "ığİŞ", "ąčęėįšųūž")


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder, material = tmp_path_factory.mktemp("awkward"), make_material(3, 100)
    names = ("<b>$a_$ #pagebreak()", "أحمد 王小明 🥳\u202e", "W" * 5000)
    writers = tuple(replace(writer, name=name) for writer, name in zip(material.writers, names, strict=True))
    text = make_questioned("=1+1", [*LITERAL, "a\u202eb\x00c \U000f0000", "z" * 5000, *lines(0, 9, "q")])
    with make_case(folder, replace(material, writers=writers, questioned=(text,))) as case:
        case.settings.set_details(Details("#set page(width: 1cm) " + "T" * 5000, "\x00<i>", "\ufeff$x$"))
        for name in ("out.pdf", "out.docx"):
            export(case, 1, folder / name)
    return (folder / "out.pdf").read_bytes(), (folder / "out.docx").read_bytes()


def test_markup_is_printed_and_hidden_characters_are_spelt(exports):
    for text in (text_of(exports[0]), docx_text(exports[1])):
        for literal in (*LITERAL, "<b>$a_$ #pagebreak()", "a[U+202E]b[U+0000]c [U+F0000]", "#set page(width: 1cm)"):
            assert literal.replace(" ", "") in text.replace(" ", "")
        assert "\u202e" not in text
        assert text.count("z") >= 5000


def test_word_may_break_a_row_that_is_taller_than_a_page(exports):
    rows = docx_parts(exports[1])["word/document.xml"].split("<w:tr>")
    assert [("cantSplit" in row) for row in rows if "z" * 5000 in row] == [False]
    assert "cantSplit" in rows[1]


def test_nothing_runs_into_the_margin(exports):
    with pypdfium2.PdfDocument(exports[0]) as document:
        for page in document:
            assert not page.get_textpage().get_text_bounded(left=page.get_width() - 55).strip()


def test_any_characters_at_all_can_be_set():
    chance = random.Random(0)
    ranges = (range(0x1FB00), range(0x300, 0x1100), (0x200D, 0xFE0F, 0x20E3, 0x1F3FD, 0xE0067, 0x1F3F4, 0x627, 10))
    texts = ["".join(chr(chance.choice(chance.choice(ranges))) for _ in range(3)) for _ in range(150)]
    marked = [
        TextLine((Piece(text[0]), Piece(text[1], Emphasis.OPPOSING), Piece(text[2])), verbatim=True) for text in texts
    ]
    blocks = (*(Paragraph("", text) for text in (*texts, *marked)), Paragraph("", "The end"))
    document = Document("Title", "", datetime(2024, 1, 1, tzinfo=UTC), "", "Draft", "a4", blocks)
    assert "The end" in text_of(to_pdf(document, b"{}"))
    assert "The end" in docx_text(to_docx(document))


@pytest.mark.skipif(sys.platform != "linux", reason="hides the fonts through fontconfig")
def test_a_machine_without_fonts_prints_arabic_and_spells_chinese(tmp_path):
    script = f"""
import datetime, pathlib
from chatbio.report import blocks, pdf
text = tuple(blocks.Paragraph("", blocks.verbatim(letter)) for letter in "şж王ب")
document = blocks.Document("Title", "", datetime.datetime(2024, 1, 1), "", "Draft", "a4", text)
pathlib.Path({str(tmp_path / "out.pdf")!r}).write_bytes(pdf.to_pdf(document, b"{{}}"))
"""
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    subprocess.run([sys.executable, "-c", script], check=True, env=environment)
    text = text_of((tmp_path / "out.pdf").read_bytes())
    assert [letter for letter in ("ş", "ж", "ب", "[U+738B]") if letter not in text] == []


def test_only_what_no_font_has_is_spelt():
    assert legible("👨\u200d👩\u200d👧 ❤\ufe0f می\u200cروم") == "👨\u200d👩\u200d👧 ❤\ufe0f می\u200cروم"
    assert legible("ş王 e\u0301", lambda letter: letter in "şe") == "ş[U+738B] e[U+0301]"


@pytest.mark.parametrize(
    ("cut", "whole"),
    [
        (("ok 👍", "🏽", "!"), ["ok ", "👍🏽", "!"]),
        (("caf", "e", "\u0301s"), ["caf", "e\u0301", "s"]),
        (("سن", "لت", "قي"), ["سن\u200d", "\u200dلت\u200d", "\u200dقي"]),
    ],
)
def test_a_highlight_breaks_no_letter_and_no_arabic_word(cut, whole):
    line = TextLine((Piece(cut[0]), Piece(cut[1], Emphasis.SUPPORTING), Piece(cut[2])), verbatim=True)
    assert [piece.text for piece in printable(line, lambda letter: True)] == whole


def test_a_shortened_name_keeps_its_end():
    assert shortened("x" * 5000 + "(2)", 12) == "xxxxxxxx…(2)"
