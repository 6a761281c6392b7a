from dataclasses import replace
from datetime import datetime, timedelta
from math import comb

import pytest

from chatbio.habits.editing import own_variable
from chatbio.habits.judging import fisher_tail
from chatbio.habits.rules import RULES
from chatbio.habits.survey import Survey
from chatbio.habits.table import Agreement, Consistency
from chatbio.habits.types import FormKind, Variant, spelt
from chatbio.model import Material, Message, QuestionedText, Role, Writer
from material import VOCABULARY

YOU = own_variable("you", spelt("you", "u"))


def writer(name, texts, role=Role.CANDIDATE, a_day=1):
    start = datetime(2024, 1, 1)
    texts = [text.replace("…word", VOCABULARY[n]) for n, text in enumerate(texts)]
    return Writer(name, tuple(Message(t, start + timedelta(days=n // a_day)) for n, t in enumerate(texts)), role)


def row(variable, *writers, questioned=()):
    asked = tuple(QuestionedText(f"Q{n}", (Message(text),)) for n, text in enumerate(questioned))
    return Survey(Material(writers, asked)).table([variable]).rows[0]


def found(variable, *texts):
    survey = Survey(Material((writer("Ann", texts),)))
    hits, whole = survey.hits(variable), "\n" + "\n".join(texts)
    return [(variable.variants[v].name, whole[a:b]) for a, b, v in zip(*hits[:3], strict=True)]


def test_a_spelling_is_a_whole_word_in_any_case_and_not_in_a_link():
    text = "U? YOU, 'you' you're bayou u2 http://x.org/u/you"
    assert found(YOU, text) == [("u", "U"), ("you", "YOU"), ("you", "you")]


def test_apostrophes_accents_and_the_turkish_i_are_matched_however_they_are_typed():
    variable = own_variable("mixed", spelt("don't", "çok", "ışık", "için", "a lot", "e-mail"))
    hits = found(variable, "DON’T c\u0327ok IŞIK ışık İçin A lot, a\nlot E-mail e mail")
    assert [name for name, _ in hits] == ["don't", "çok", "ışık", "ışık", "için", "a lot", "e-mail"]


@pytest.mark.parametrize(
    ("key", "texts", "expected"),
    [
        ("first letter", ["Hi", "ok", "OK", "Éh"], ["capital", "small letter", "capital"]),
        ("sentence", ["Fine. then stop. Now e.g. this"], ["small letter", "capital"]),
        ("i", ["I think i'm in it, i.e. I'll"], ["I", "i", "I"]),
        (
            "ending",
            ["so. ", "so...", "so!", "so :)", "so 😀", "so", "so?"],
            ["full stop", "row of dots", "exclamation mark", "emoticon or emoji", "emoticon or emoji", "no mark"],
        ),
        ("before question", ["what? what ? so !!"], ["no space", "space", "space"]),
        ("comma", ["a, b,c , d ,e 1,000"], ["a, b", "a,b", "a , b", "a ,b"]),
        ("after sentence", ["one. Two.  Six.Ten file.txt"], ["one space", "two or more", "no space"]),
        ("dots", ["a.. b... c..... d… ../e"], ["..", "...", "four or more", "… (one sign)"]),
        ("after dots", ["a... b...c ... d ...e"], ["a... b", "a...b", "a ... b", "a ...b"]),
        ("question marks", ["a? b?? c???? d?!"], ["?", "??", "???", "?!"]),
        ("exclamation marks", ["a! b!! c!!!! d?! e != f"], ["!", "!!", "!!!"]),
        ("dash", ["a - b -- c—d e-mail f – g"], ["a - b", "a -- b", "a—b", "a – b"]),
        ("quotation", ["\"a\" 'b' it's “c” « d »"], ['"a"', "'a'", "“a”", "«a»"]),
        ("apostrophe", ["it's it’s 'a'"], ["straight", "curly"]),
        ("face", ["a :) b ;-) c 😀😀 d ^_^ Type:D"], ["without a nose :)", "with a nose :-)", "emoji", "upright ^_^"]),
        ("smile", [":) :-) :))) ;) 🙂"], [":)", ":-)", ":))", ";)", "emoji"]),
        ("laughter", ["HAHAHA hehe lolll hat lollipop"], ["haha", "hehe", "lol"]),
        ("kisses", ["bye x", "bye xxx", "a box", "x marks it"], ["x", "xxx or more"]),
        ("time", ["5pm 5:30 PM 17:00 17.30 3.14 25:99"], ["5pm", "5 pm", "17:00", "17.00"]),
        ("date", ["on 1/2/24 and 1.2.2024, v1.2.3"], ["31/12/24", "31.12.2024"]),
        ("money", ["£5 or 50€ or 5 € or $ 5 or $x"], ["£5", "5£", "5 £", "£ 5"]),
    ],
)
def test_rules(key, texts, expected):
    assert [name for name, _ in found(RULES[key].variable, *texts)] == expected


@pytest.mark.parametrize("sign", ".!?-)x \n")
def test_no_rule_is_slow_on_a_long_run(sign):
    for rule in RULES.values():
        list(rule.pattern.finditer(f"\nabc{sign * 50_000}q1\n", timeout=10))


def test_fishers_test_against_a_worked_example():
    assert fisher_tail(3, 4, 4, 8) == pytest.approx(17 / 70)
    assert fisher_tail(10, 10, 10, 20) == pytest.approx(1 / comb(20, 10))
    assert fisher_tail(0, 4, 4, 8) == pytest.approx(1)


def test_a_burst_is_neither_consistent_nor_distinctive():
    ann, bob = ["u …word"] * 40, ["you …word"] * 40
    spread = row(YOU, writer("Ann", ann), writer("Bob", bob))
    burst = row(YOU, writer("Ann", ann, a_day=40), writer("Bob", bob))
    assert (spread.standing(0), spread.distinctive) == (Consistency.CONSISTENT, True)
    assert (burst.standing(0), burst.distinctive) == (Consistency.TOO_FEW, False)
    assert burst.known.written.tolist() == spread.known.written.tolist() == [[0, 40], [40, 0]]


def test_the_test_allows_for_the_variables_searched():
    writers = writer("Ann", ["u …word"] * 6), writer("Bob", ["you …word"] * 6)
    assert row(replace(YOU, searched=1), *writers).distinctive
    assert not row(replace(YOU, searched=500), *writers).distinctive


def test_verdicts():
    writers = writer("Ann", ["u …word"] * 9), writer("Bob", ["you", "u"] * 5)
    judged = row(YOU, *writers, questioned=["c u", "see you", "u and you", "hello"])
    assert [judged.verdict(at, 0) for at in range(4)] == ["agrees", "differs", "mixed", "no opportunity"]
    assert judged.verdict(0, 1) is Agreement.NO_HABIT


def test_one_suspect_is_distinctive_only_where_most_reference_writers_differ():
    def others(short):
        return [
            writer(
                f"R{r}", [f"{'u' if r < short else 'you'} {n}" for n in range(5 if r < short else 90)], Role.REFERENCE
            )
            for r in range(5)
        ]

    suspect = writer("Ann", ["u …word"] * 30)
    rare, common = row(YOU, suspect, *others(1)), row(YOU, suspect, *others(3))
    assert (rare.base_rate, rare.distinctive) == (((4, 1), 5), True)
    assert (common.base_rate, common.distinctive) == (((2, 3), 5), False)


def test_a_signature_is_counted_but_never_judged():
    footer = "\nsent to u from my own phone"
    ann = writer("Ann", [f"message {n}{footer}" for n in range(30)])
    judged = row(YOU, ann, writer("Bob", ["you …word"] * 30), questioned=[f"hello{footer}"])
    assert judged.known.written[0].tolist() == [0, 30]
    assert (judged.standing(0), judged.distinctive) == (Consistency.TOO_FEW, False)
    assert judged.verdict(0, 1) is Agreement.NO_OPPORTUNITY


def test_a_lone_variant_is_counted_in_messages_and_its_absence_says_nothing():
    variable = own_variable("init", [Variant("innit", FormKind.TEXT, ("innit",))])
    writers = writer("Ann", ["…word innit …word innit", "no …word"] * 10), writer("Bob", ["no …word"] * 20)
    judged = row(variable, *writers, questioned=["innit", "no"])
    assert judged.known.written.tolist() == [[10, 10], [0, 20]]
    assert [judged.verdict(*at) for at in ((0, 0), (0, 1), (1, 0))] == ["agrees", "differs", "no opportunity"]


def test_a_pattern_that_cannot_be_run_spoils_only_its_own_row():
    broken = own_variable("broken", [Variant("a", FormKind.PATTERN, ("(",))])
    table = Survey(Material((writer("Ann", ["u"]),))).table([broken, YOU])
    assert sorted(bool(row.problem) for row in table.rows) == [False, True]
