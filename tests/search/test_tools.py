import csv
import math
from collections import Counter
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from chatbio.errors import MaterialError, SettingError
from chatbio.model import Material, Message, Role, Writer
from chatbio.search import (
    Counting,
    Index,
    Position,
    Query,
    QueryKind,
    Scope,
    clusters,
    collocates,
    keywords,
    shared_strings,
    word_list,
)
from chatbio.search.association import log_likelihood
from chatbio.store import Case
from chatbio.workflows.saving import save_table
from material import make_questioned

TEXTS = st.lists(st.lists(st.sampled_from("abc"), max_size=7).map(" ".join), min_size=1, max_size=4)
QUICK = settings(max_examples=60, deadline=None, derandomize=True)


def index_of(questioned=(), **writers):
    """A writer whose name begins with R is a reference writer."""
    known = tuple(
        Writer(name, tuple(map(Message, texts)), Role.REFERENCE if name[0] == "R" else Role.CANDIDATE)
        for name, texts in writers.items()
    )
    return Index.of(Material(known, (make_questioned("Q1", questioned),) if questioned else ()))


def strings(texts, length):
    lines = [text.split() for text in texts]
    return Counter(" ".join(line[at : at + length]) for line in lines for at in range(len(line) - length + 1))


def matches(found):
    return [(line.name, line.match) for line in found.lines()]


@pytest.mark.parametrize(
    ("text", "counting", "expected"),
    [
        ("Don't, don’t 'go' dont", Counting(), ["don't", "don’t", "go", "dont"]),
        ("ok:-) OK... 👍🏽 ?!", Counting(signs=True, match_case=True), ["ok", ":-)", "OK", "...", "👍🏽", "?!"]),
        ("İyi iyi tėvas te\u0307vas", Counting(), ["iyi", "tėvas"]),
        ("rock'n'roll किताब", Counting(), ["rock'n'roll", "किताब"]),
        ("...", Counting(), []),
    ],
)
def test_what_counts_as_a_word(text, counting, expected):
    assert sorted(row.text for row in word_list(index_of(Ann=[text]), counting=counting)) == sorted(expected)


@QUICK
@given(TEXTS, TEXTS, TEXTS, TEXTS, st.integers(1, 4))
def test_a_list_agrees_with_counting_by_hand(ann, bo, r1, r2, length):
    listing = word_list(index_of(Ann=ann, Bo=bo, R1=r1, R2=r2), Scope(["Ann", "Bo"]), length)
    assert {row.text: row.times for row in listing} == strings(ann + bo, length)
    assert [row.times for row in listing] == sorted((row.times for row in listing), reverse=True)
    for at, row in enumerate(listing):
        assert row.messages == sum(row.text in strings([text], length) for text in ann + bo)
        assert row.range == sum(row.text in strings(texts, length) for texts in (ann, bo))
        assert row.reference == sum(row.text in strings(texts, length) for texts in (r1, r2))
        assert [line.match for line in listing.found(at).lines()] == [row.text] * row.times


def test_a_scope_chooses_messages_and_names_what_it_cannot_find():
    index = index_of(Ann=["a b", "a c d"], Bo=["a e f"])
    longer = Scope(["Ann"], where=lambda message: len(message.text) > 3)
    assert [row.text for row in word_list(index, longer)] == ["a", "c", "d"]
    found = index.search(Query("a")).within(longer)
    assert [(tally.name, tally.occurrences, tally.words) for tally in found.tallies] == [("Ann", 1, 3)]
    assert found.lines()[0].after == " c d"
    assert len(word_list(index, Scope([]))) == 0 and not index.search(Query("a")).within(Scope([])).tallies
    with pytest.raises(SettingError, match=r"Anne\. There are: Ann and Bo"):
        word_list(index, Scope(["Anne"]))


def test_keyness_is_the_g_test_and_log_ratio_counts_doublings():
    index = index_of(Ann=["u " * 16 + "x " * 84], Bo=["u " * 4 + "you " * 20 + "x " * 176], questioned=["u " * 50])
    rows = {row.text: row for row in keywords(index, Scope(["Ann"]))}
    g = chi2_contingency([[16, 84], [4, 196]], correction=False, lambda_="log-likelihood").statistic
    assert list(rows) == ["u", "you"]
    assert (rows["u"].log_likelihood, rows["u"].log_ratio, rows["u"].other_times) == (round(g, 2), 3, 4)
    assert rows["you"].log_likelihood < 0 and rows["you"].log_ratio == round(math.log2(0.5 / 100 / 0.1), 2)
    assert log_likelihood(np.array([5]), 5, np.array([9]), 9) == [0]
    with pytest.raises(MaterialError, match="others to compare with"):
        keywords(index, Scope(["Ann", "Bo"]))


def test_clusters_hold_the_search_and_stay_in_their_line():
    index = index_of(Ann=["c u soon, c u", "u there\nok"], R=["c u"])
    found, ann = index.search(Query("u", QueryKind.WORD)), Scope(["Ann"])
    assert [(row.text, row.times, row.reference) for row in clusters(index, found, ann)] == [
        ("c u", 2, 1),
        ("u soon", 1, 0),
        ("u there", 1, 0),
    ]
    assert [row.text for row in clusters(index, found, ann, 3, Position.FIRST)] == ["u soon c"]
    assert [row.text for row in clusters(index, found, ann, 2, Position.LAST)] == ["c u"]
    comma = index.search(Query(","))
    assert "count punctuation" in clusters(index, comma).summary
    assert [row.text for row in clusters(index, comma, counting=Counting(signs=True))] == [", c", "soon ,"]


def test_collocates_are_counted_on_each_side():
    index = index_of(Ann=["very good day", "very good\nday", "good so very", "day day so so"], R=["so good", "very"])
    listing = collocates(index, index.search(Query("good")), Scope(["Ann"]), left=1, right=2, least=1)
    assert {row.text: (row.left, row.right, row.reference) for row in listing} == {
        "very": (2, 1, 0),
        "day": (0, 1, 0),
        "so": (0, 1, 1),
    }
    assert (listing[0].text, listing[0].mutual_information) == ("very", round(math.log2(3 / 5 / (3 / 13)), 2))
    day = [row.text for row in listing].index("day")
    assert [line.message.text for line in listing.found(day).lines()] == ["very good day"]
    assert len(collocates(index, index.search(Query("absent")))) == 0


@QUICK
@given(TEXTS, TEXTS, TEXTS, TEXTS.filter(any))
def test_shared_strings_agree_with_their_definition(ann, bo, reference, asked):
    in_ann, in_bo, in_reference, in_asked = (
        sum((strings(texts, length) for length in range(1, 8)), Counter()) for texts in (ann, bo, reference, asked)
    )
    alone = {
        text: ("Ann" if in_ann[text] else "Bo", in_ann[text] + in_bo[text], times)
        for text, times in in_asked.items()
        if bool(in_ann[text]) != bool(in_bo[text])
    }
    expected = {
        text: (*figures, int(text in in_reference))
        for text, figures in alone.items()
        if not any(text in longer != text and alone[longer] == figures for longer in alone)
    }
    listing = shared_strings(index_of(asked, Ann=ann, Bo=bo, R=reference))
    assert {row.text: (row.candidate, row.times, row.questioned, row.reference) for row in listing} == expected


def test_a_copied_passage_is_one_shared_string_and_its_lines_show_every_side():
    passage = " ".join(f"w{number}" for number in range(40))
    listing = shared_strings(index_of([passage, "wiv"], Ann=[passage, "wiv u"], Bo=["with"], R1=["wiv"], R2=["no"]))
    assert [(row.length, row.reference) for row in listing] == [(12, 0), (1, 1)]
    assert matches(listing.found(1)) == [("Ann", "wiv"), ("R1", "wiv"), ("Q1", "wiv")]
    assert str(listing.found(1).base_rate) == "1 of 2 reference writers does this."
    assert listing.summary.startswith("2 with Ann (42 known words) and 0 with Bo (1 known word).")


def test_lines_sort_on_their_neighbours_within_the_line():
    lines = index_of(Ann=["z b, x C", "zz\nx b", "A b x a z", "a x A b"]).search(Query("x")).lines()

    def order(*by):
        return lines.order(*by).tolist()

    assert order("L1", "L2") == [1, 3, 2, 0]
    assert order("R1", "R2") == [3, 2, 1, 0]
    assert order("R2") == [0, 1, 3, 2]
    assert lines.sorted("R1")[3].after == " C"
    with pytest.raises(SettingError, match="L1 to L9"):
        order("left")


def test_dispersion_tells_a_burst_from_a_habit():
    def writer(name, having):
        texts = ["wiv" if at in having else "and" for at in range(10)]
        return Writer(name, tuple(Message(text, datetime(2024, 3, 1 + at // 2)) for at, text in enumerate(texts)))

    writers = (writer("Burst", {0, 1}), writer("Habit", {0, 8}), Writer("Undated", (Message("wiv"),)))
    found = Index.of(Material(writers)).search(Query("wiv"))
    assert found.dispersion(5)[:2].tolist() == [[2, 0, 0, 0, 0], [1, 0, 0, 0, 1]]
    assert found.days() == [1, 2, None]


def test_a_list_is_exported_as_text_with_its_base_rate(tmp_path):
    listing = word_list(index_of(Ann=["=) =)"], R1=["=)"], R2=["no"]), Scope(["Ann"]), counting=Counting(signs=True))
    with Case.in_memory() as case:
        save_table(case, tmp_path / "list.csv", listing.table())
    assert list(csv.reader((tmp_path / "list.csv").read_text("utf-8-sig").splitlines())) == [
        ["Word", "Times", "Messages", "Range", "Reference (of 2)"],
        ["'=)", "2", "1", "1", "1"],
    ]
