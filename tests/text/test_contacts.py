import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chatbio.report.redaction import BLACK, Redactor
from chatbio.text.contacts import ContactKind, contacts, may_hold_contacts
from chatbio.text.masking import mask_contacts

CERTAIN = {
    ContactKind.LINK: [
        "facebook.com/name",
        "paypal.me/name",
        "t.me/jo_b",
        "Instagram.com/jo.b",
        "bbc.co.uk",
        "EXAMPLE.COM",
        "WWW.EXAMPLE.DE",
        "https://example.org/a@b.com/07700900123",
        "пример.рф/иван",
    ],
    ContactKind.ADDRESS: ["fenwick.o'rourke@example.com", "o’neil@example.ie", "żółć@przykład.pl", "राम@example.in"],
    ContactKind.NUMBER: [
        "0161 - 496 - 0189",
        "212–555–0188",
        "07700\u00a0900\u202f123",
        "212\u2011555\u20110188",
        "06.12.34.56.78",
        "030/1234 5678",
        "٠٧٧٠٠ ٩٠٠١٢٣",
        "०९८७६ ५४३२१",
        "０９０－１２３４－５６７８",
    ],
}
CASES = [(kind, typed) for kind, each in CERTAIN.items() for typed in each]
HABITS = ["ok.so what", "run foo.pl", "sim.Com certeza", "10.30 - 11.45", "1999 - 2004", "12.03.2024 10.30", "@ 5"]
REDACTOR = Redactor({"Żółć": "K1", "Jürgen Groß": "K2", "Иван": "K3", "Søren": "K4"}, {})


@pytest.mark.parametrize(("kind", "typed"), CASES)
@pytest.mark.parametrize("frame", ["{}", "try {}, ok", "try:{}!", "'{}'", "看{}好", "({})."])
def test_a_contact_is_found_whole_and_hidden_whole(kind, typed, frame):
    text = frame.format(typed)
    assert [(text[start:end], found) for start, end, found in contacts(text)] == [(typed, kind)]
    start = text.index(typed)
    assert REDACTOR.evidence(text)[start : start + len(typed)] == BLACK * len(typed)
    assert not any(map(str.isdigit, REDACTOR.prose(text)))
    assert typed[:3] not in REDACTOR.prose(text) + mask_contacts(text)


@pytest.mark.parametrize("text", HABITS)
def test_a_habit_is_not_masked(text):
    assert mask_contacts(text) == text


@pytest.mark.parametrize(
    "typed",
    ["nw1 6xe", "NW16XE", "ec1a\u00a01bb", "janesmith.me", "10.1.2.3", "zolc", "juergen", "GROSS", "ivan", "soren"],
)
def test_what_only_might_identify_someone_is_hidden_too(typed):
    assert REDACTOR.evidence(f"at:{typed} now") == f"at:{BLACK * len(typed)} now"


@pytest.mark.parametrize(
    "typed",
    [
        *("0161\u200b496\u200b0189", "0161_496_0189", "0161·496·0189", "2001:db8::8a2e:370:7334"),
        *("0161  -  496  -  0189", "0161 * 496 * 0189", "07700,900,555", "+44161, 496, 0189"),
        *("jo.bloggs @ example.com", "jo[at]example.com", "jo dot b at example dot co dot uk", "jo (at) x(.)org"),
        *("example[.]com/jo", "example dot com/jo", "u/jobloggs", "jobloggs#1234"),
    ],
)
def test_a_contact_in_disguise_is_hidden(typed):
    assert REDACTOR.evidence(f"see {typed} now") == f"see {BLACK * len(typed)} now"


@pytest.mark.parametrize(
    "text", ["meet at home.then go", "be there on the dot ok", "you/them", "at 10:30:15", "£1,500,000"]
)
def test_ordinary_words_are_not_taken_for_a_disguise(text):
    assert REDACTOR.evidence(text) == text


@given(st.lists(st.sampled_from([*(typed for _, typed in CASES), *HABITS, *" .@/-'a7看\n"]), max_size=6).map("".join))
@settings(max_examples=200, derandomize=True, deadline=None)
def test_contacts_never_overlap_and_the_quick_test_misses_none(text):
    found = contacts(text)
    edges = [edge for contact in found for edge in contact[:2]]
    assert edges == sorted(edges)
    assert may_hold_contacts(text) or not found
    assert len(mask_contacts(text)) == len(text)
