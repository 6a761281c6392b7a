"""The marks in which the expert's text is stored."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chatbio.text.markup import (
    BOLD,
    ITALIC,
    PLAIN,
    LiveItem,
    Prose,
    StyledText,
    Tabular,
    literal,
    parse,
    plain,
    written,
)

AWKWARD = st.lists(st.sampled_from([*'*\\|#-.()a1 :"{}_é😀', "{{", "}}", "**", "---", "{{run: 1}}"]), max_size=12).map(
    "".join
)
STYLED = st.lists(st.builds(StyledText, AWKWARD, st.sampled_from([PLAIN, ITALIC, BOLD])), max_size=4).map(tuple)
quickly = settings(derandomize=True, max_examples=400, deadline=None, database=None)


def letters(words):
    """Each visible character with its style."""
    return [(letter, style) for text, style in words for letter in text if letter != " "]


def test_the_marks():
    text = "# Head\nA *b* **c**\n\n- one\n12. two\n(b) three\n| x | *y* |\n| --- | --- |\n| 1 |\n{{Run: 2 | a: b}}"
    assert parse(text) == [
        Prose((StyledText("Head"),), "#"),
        Prose((StyledText("A "), StyledText("b", ITALIC), StyledText(" "), StyledText("c", BOLD))),
        *(Prose((StyledText(words),), label) for words, label in (("one", "-"), ("two", "12."), ("three", "(b)"))),
        Tabular((((StyledText("x"),), (StyledText("y", ITALIC),)), ((StyledText("1"),), ()))),
        LiveItem("run", "2", {"a": "b"}),
    ]


@pytest.mark.parametrize(
    "text", ["2 * 3 * 4", "*goed is ungrammatical", r"¯\_(ツ)_/¯", "<i>u_r_ok</i> &amp; `x`", "#tag", "1990. So"]
)
def test_what_is_no_mark_stays(text):
    assert parse(text) == [Prose((StyledText(text),))]


@quickly
@given(st.lists(AWKWARD, max_size=4))
def test_plain_text_stays_whole(lines):
    assert parse(literal("\n".join(lines))) == [Prose((StyledText(line.strip()),)) for line in lines if line.strip()]


@quickly
@given(STYLED, st.sampled_from(["", "-", "3.", "(c)"]))
def test_a_paragraph_comes_back_as_it_was_written(words, label):
    again = [(plain(each.words), letters(each.words), each.label) for each in parse(written([Prose(words, label)]))]
    assert again == [(plain(words).strip(), letters(words), label)] * bool(letters(words))


@quickly
@given(STYLED, STYLED, AWKWARD, AWKWARD)
def test_so_do_a_table_and_an_item(first, second, subject, setting):
    item = LiveItem("concordance", subject, {"writer": setting})
    table, again = parse(written([Tabular(((first, second),)), item]))
    assert ([letters(cell) for cell in table.rows[0]], again) == ([letters(first), letters(second)], item)
