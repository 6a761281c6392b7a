import pytest

from chatbio.report.redaction import BLACK, Redactor

NAMES = [
    "Hannah Will",
    "Ayşe Yıldırım",
    "Jonas",
    "Ali",
    "王小明",
    "أحمد",
    "u017",
    "+44 7700 900123",
    "rob.k@firm.example",
]
REDACTOR = Redactor({name: f"K{number}" for number, name in enumerate(NAMES, 1)}, {"Chat with Ali.txt": "exhibit 1"})


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("ask HANNAH, or hannahs mum", "ask , or  mum"),
        ("ayse yildirim geldi, Ayşe'ye sor", "  geldi, 'ye sor"),
        ("pasakyk Jonui", "pasakyk "),
        ("aliii, Aliye sor: alive", ",  sor: alive"),
        ("Han said hi to bighannah", " said hi to "),
        ("我问小明了", "我问了"),
        ("قال وأحمد نعم", "قال  نعم"),
        ("ping U017 or @someone", "ping  or "),
        ("ring 07700 900 123 at 5 about £250", "ring  at 5 about £250"),
        ("im at 14 old mill lane, LS6 2QT", "im at , "),
        ("to a.b@else.example or https://x.example/p", "to  or "),
    ],
)
def test_evidence_loses_names_in_any_form_and_keeps_its_length(text, left):
    hidden = REDACTOR.evidence(text)
    assert hidden.replace(BLACK, "") == left
    assert len(hidden) == len(text)


@pytest.mark.parametrize(
    "typed",
    [
        *("𝐇𝐚𝐧𝐧𝐚𝐡", "ⓙⓞⓝⓐⓢ", "Ｊｏｎａｓ", "Jo\u200bnas", "H\u00adannah", "𝐣𝐨@𝐞𝐥𝐬𝐞．𝐨𝐫𝐠", "face\u2060book.com/jo"),
        *("".join(f"{digit}\ufe0f\u20e3" for digit in "07700900789"), "⓪⑦⑦⓪⓪⑨⓪⓪⑦⑧⑨", "⁰⁷⁷⁰⁰⁹⁰⁰⁷⁸⁹", "ＬＳ６ ２ＱＴ"),
    ],
)
def test_styled_letters_and_invisible_marks_hide_nothing_from_the_search(typed):
    assert REDACTOR.evidence(f"½ ask {typed} now…") == f"½ ask {BLACK * len(typed)} now…"
    assert REDACTOR.prose(f"ask {typed} now").replace(BLACK, "") in ("ask  now", "ask K1 now", "ask K3 now")


def test_an_excerpt_loses_half_a_name_at_either_end():
    assert REDACTOR.excerpt("nnah was with yild").replace(BLACK, "") == " was with "
    assert REDACTOR.excerpt("m/someone is hers").replace(BLACK, "") == " is hers"
    assert REDACTOR.excerpt("this was fine") == "this was fine"


def test_prose_takes_labels_and_keeps_dates_and_counts():
    text = "Hannah sent Chat with Ali.txt from +44 7700 900123 on 2024-03-01: 1,234,567 words. Try 020 7946 0000."
    assert REDACTOR.prose(text) == f"K1 sent exhibit 1 from K8 on 2024-03-01: 1,234,567 words. Try {BLACK * 5}."


def test_a_name_that_is_also_a_word_is_not_taken_for_its_bearer():
    assert REDACTOR.prose("it will do") == f"it {BLACK * 4} do"
    assert REDACTOR.exact("Hannah Will has less; it will do") == "K1 has less; it will do"
