import pytest

from chatbio.fitness import assess
from chatbio.model import Material, Message, Writer
from chatbio.presentation.checks import worded
from chatbio.results import CheckCode
from material import make_questioned

ENGLISH = (
    "ok lor.. c u tmr, dun b late\nhaha ya lah i oso dunno what time\nu eat already? later meet there then go home"
)
TURKISH = "yarin aksam bize gelir misin\ntamam geliyorum ama biraz gec kalabilirim\nannem yemek yapti, seni bekliyoruz"


@pytest.fixture(params=["from source", "in the bundle"])
def installation(request, monkeypatch):
    if request.param == "in the bundle":
        pytest.importorskip("spacy")
        monkeypatch.setattr("simplemma.strategies.dictionaries.dictionary_factory.SUPPORTED_LANGUAGES", frozenset())


@pytest.mark.usefixtures("installation")
@pytest.mark.parametrize(
    ("text", "stated", "remarked"),
    [
        *((ENGLISH, code, False) for code in ("", "en", "en-GB", "zu")),
        *((ENGLISH, code, True) for code in ("tr", "ru", "zh")),
        (TURKISH, "tr", False),
        (TURKISH, "en", True),
        ("ok", "tr", False),
    ],
)
def test_a_stated_language_that_the_texts_are_not_is_remarked(text, stated, remarked):
    writers = tuple(
        Writer(name, tuple(Message(f"{line} {name[0]}") for line in text.split("\n") * 12)) for name in "AB"
    )
    checks = assess(Material(writers, (make_questioned("Q1", ["hello"]),), stated)).checks
    said = [worded(check).finding for check in checks if check.code is CheckCode.OTHER_LANGUAGE_STATED]
    assert bool(said) == remarked and all(f"“{stated}”" in each for each in said)
