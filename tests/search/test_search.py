import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chatbio.errors import Cancelled, SettingError
from chatbio.fitness import assess
from chatbio.fitness.record import record, replay
from chatbio.model import Material, Message, MethodChoice, Question, Request, Role, Writer
from chatbio.progress import SILENT, Progress
from chatbio.search import Index, Query, QueryKind, patterns, token_at
from chatbio.search.sources import groups_of
from chatbio.workflows.analyse import analyse
from chatbio.workflows.search import index_as_analysed
from material import make_material, make_questioned


def index_of(*writers, questioned=()):
    known = tuple(Writer(f"W{at}", tuple(map(Message, texts))) for at, texts in enumerate(writers))
    return Index.of(Material(known, (make_questioned("Q", questioned),) if questioned else ()))


def lines(found):
    return [(line.name, line.before, line.match, line.after) for line in found.lines(found.tallies)]


def matches(texts, *query):
    return [line[2] for line in lines(index_of(texts).search(Query(*query)))]


def test_counts_and_rates_are_per_writer_and_questioned_text():
    found = index_of(["c u soon u", "no"], ["see you"], [], questioned=["U there"]).search(Query("u", QueryKind.WORD))
    assert [(t.name, t.occurrences, t.messages, t.rate) for t in found.tallies] == [
        ("W0", 2, 1, 400),
        ("W1", 0, 0, 0),
        ("W2", 0, 0, 0),
        ("Q", 1, 1, 500),
    ]
    assert lines(found) == [("W0", "c ", "u", " soon u"), ("W0", "c u soon ", "u", ""), ("Q", "", "U", " there")]


@pytest.mark.parametrize(
    ("texts", "query", "expected"),
    [
        (["IŞIK ışık isik"], ("ışık",), ["IŞIK", "ışık"]),
        (["İyi iyi ıyı"], ("iyi",), ["İyi", "iyi"]),
        (["Ačiū ačiū"], ("ačiū", QueryKind.TEXT, True), ["ačiū"]),
        (["tėvas te\u0307vas tevas"], ("tėvas",), ["tėvas", "te\u0307vas"]),
        (["ok :) 😀😀"], ("😀",), ["😀", "😀"]),
        (["ok:) fine :))"], (":)", QueryKind.WORD), [":)", ":)"]),
        (["我们走吧"], ("走", QueryKind.WORD), ["走"]),
        (["कि किताब"], ("कि", QueryKind.WORD), ["कि"]),
        (["في فيلم"], ("في", QueryKind.WORD), ["في"]),
        (["so....."], ("..",), ["..", ".."]),
        (["a  b c"], ("  ",), ["  "]),
        (["a.c abc"], ("a.c",), ["a.c"]),
        (["a", "b", "a\nb"], ("a\nb",), ["a\nb"]),
        (["soooo good", "so"], (r"(\w)\1{2,}", QueryKind.PATTERN), ["oooo"]),
        (["a ", " b"], (r"a\s+b", QueryKind.PATTERN), []),
        (["x one", "two x"], ("^x|z*", QueryKind.PATTERN), ["x"]),
        (["short"], ("short but sought at length",), []),
        (["anything"], ("",), []),
    ],
)
def test_what_is_found(texts, query, expected):
    assert matches(texts, *query) == expected


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.text("ab 😀\n", max_size=12), min_size=1, max_size=5), st.text("ab 😀\n", min_size=1, max_size=3))
def test_a_search_agrees_with_the_standard_library(texts, sought):
    expected = [
        ("W0", text[: found.start()], sought, text[found.end() :])
        for text in texts
        for found in re.finditer(re.escape(sought), text)
    ]
    index = index_of(texts)
    assert lines(index.search(Query(sought))) == expected
    assert lines(index.search(Query(re.escape(sought), QueryKind.PATTERN))) == expected


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.text("ab ,\n", max_size=10), min_size=1, max_size=5),
    st.lists(st.sampled_from(["a", "ab", ",", "\n"]), min_size=1, max_size=3),
)
def test_a_first_search_finds_what_a_later_one_does(texts, words):
    first, later = index_of(texts), index_of(texts)
    later.complete()
    query = Query(words[0], QueryKind.WORD)
    assert lines(first.search(query)) == lines(later.search(query))
    assert lines(first.ngram(" ".join(words), "words")) == lines(later.ngram(" ".join(words), "words"))


def test_an_ngram_crosses_a_line_break_but_not_to_another_writer():
    index = index_of(["bye x", "Hi x"], ["Hi there"])
    assert lines(index.ngram("x\nH")) == [("W0", "bye ", "x\nH", "i x")]
    assert lines(index.ngram("\nHi")) == [("W0", "", "\nHi", " x"), ("W1", "", "\nHi", " there")]
    assert lines(index.ngram("x \n", "words")) == [("W0", "bye ", "x\n", ""), ("W0", "Hi ", "x\n", "")]


def test_the_concordance_of_evidence_has_the_counts_and_rates_of_the_run():
    material = make_material(writers=5, messages=120, questioned=(0,))
    copied = Message(" ".join(message.text for message in material.writers[1].messages[:4]) + " Writer 2", id=9999)
    writers = [Writer(w.name, (*w.messages, copied)) if w.name < "Writer 2" else w for w in material.writers]
    material = Material(tuple(writers), material.questioned)
    run = analyse(material, Request(methods=(MethodChoice("fusion"),)))
    index = index_as_analysed(material, run)
    before = index_as_analysed(material, replace(run, cleaning=None))
    assert before.ngram("a").tallies == index.ngram("a").tallies
    spans = [span for evidence in run.results[0].findings[0].evidence for span in evidence.spans]
    assert {span.kind for span in spans} >= {"characters", "words", "word patterns"}
    for span in spans:
        tallies = {tally.name: tally for tally in index.evidence(span, run.questioned[0].text).tallies}
        assert tallies["Q1"].occurrences > 0
        for usage in span.usage:
            assert (tallies[usage.writer].occurrences, tallies[usage.writer].rate) == pytest.approx(
                (usage.count, usage.rate)
            )


@pytest.mark.parametrize("question", [Question.ATTRIBUTION, Question.LINKING])
def test_what_a_run_keeps_of_its_cleaning_gives_the_same_texts_again(question):
    material = make_material(writers=5, messages=40, reference=1)
    first, second, *others = material.writers
    odd = ["😀 Writer 2 see www.example.org", "", *["the same five words again"] * 4, "a@example.org\r\nWriter 3"]
    second = replace(second, messages=(*map(Message, odd), *second.messages))
    material = replace(material, writers=(replace(first, role=Role.IGNORED), second, *others))
    fitness = assess(material, question)
    kept, texts = replay(material, record(material, fitness.unmasked, fitness.material, SILENT), SILENT)
    assert kept == fitness.unmasked != material
    assert texts == [message.text for group in groups_of(fitness.material) for message in group]
    assert texts != [message.text for group in groups_of(kept) for message in group]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(a", "cannot be read"),
        ("(a|aa)+$", "too long"),
        ("(?R)", "too long"),
        ("((a{999}){999}){999}", "repeats too much"),
        ("(" * 40 + "a" + ")+" * 40, "repeats too much"),
        ("(?x)a{9 9 9 9 9 9 9 9 9}", "flag x"),
        ("a" * 501, "500 characters"),
    ],
)
def test_a_pattern_that_cannot_be_run_is_refused_with_its_cause(pattern, cause, monkeypatch):
    monkeypatch.setattr(patterns, "ONE_MESSAGE", 0.1)
    with pytest.raises(SettingError, match=cause):
        matches(["a" * 60 + "b"], pattern, QueryKind.PATTERN)


def test_a_search_for_a_pattern_can_be_cancelled():
    with pytest.raises(Cancelled):
        index_of(["a"] * 100).search(Query("a", QueryKind.PATTERN), Progress(cancelled=lambda: True))


def test_the_token_under_a_click():
    text = "😀 can't, 我们\nok"
    tokens = [text[slice(*token_at(text, at))] for at in range(len(text))]
    assert tokens == ["😀", "", "can", "can", "can", "'", "t", ",", "", "我", "们", "", "ok", "ok"]
