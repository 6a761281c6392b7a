"""`import chatbio`, and what a script may hand it."""

import subprocess
import sys
from dataclasses import replace
from datetime import date, timedelta, timezone

import pytest

import chatbio
from casework import QUICK, whatsapp, write_corpus
from chatbio import ChatBioError, Message, Outcome
from chatbio.model import Material, Question, Role, Writer
from chatbio.report import wording
from chatbio.results import VerificationRun
from chatbio.workflows.analyse import analyse
from chatbio.workflows.studies import conduct
from material import lines, make_material

MATERIAL = make_material(writers=8, length=40)
KNOWN = {writer.name: writer.messages for writer in MATERIAL.writers}
BY_FIRST, BY_OUTSIDER = (text.messages for text in MATERIAL.questioned)
TWO = {"Ann": lines(0, 60), "Bob": lines(1, 60)}


def test_a_finding_answers_for_itself():
    found = chatbio.attribute(KNOWN, BY_FIRST)
    assert (found.outcome, found.writer, found.ranking[0].writer) == (Outcome.CANDIDATE, "Writer 0", "Writer 0")
    assert found.ratio == pytest.approx(10 ** found.ranking[0].log10_lr)
    assert found.sentence == wording.sentence(found.run, found.finding)
    assert str(found).splitlines()[:2] == [f"Q1: {found.headline}", found.sentence]
    assert found.evidence[0].weight > 0


def test_ranking_first_does_not_make_someone_the_writer():
    found = chatbio.attribute_each(KNOWN, {"own": BY_FIRST, "other": BY_OUTSIDER}, explained=False)
    assert (found["own"].writer, found["other"].writer, found["other"].ratio) == ("Writer 0", None, None)
    assert len(found["other"].ranking) == 8


def test_one_known_writer_means_verification():
    first, *others = MATERIAL.writers
    found = chatbio.attribute([first], BY_FIRST, others, method="scap")
    assert (type(found.run), found.run.request.question, len(found.run.reference)) == (
        VerificationRun,
        "verification",
        7,
    )


def test_plain_strings_and_files_will_do(tmp_path):
    note = "\n".join(lines(1, 40, "note"))
    found = chatbio.attribute(TWO, note, method="scap")
    assert found.ranking[0].writer == "Bob"
    assert any("too few" in warning and warning in str(found) for warning in found.warnings)
    for name, text in (("ann", "\n".join(TWO["Ann"])), ("bob", "\n".join(TWO["Bob"])), ("note", note)):
        (tmp_path / f"{name}.txt").write_text(text, "utf-8")
    files = {"Ann": tmp_path / "ann.txt", "Bob": [tmp_path / "bob.txt"]}
    assert chatbio.attribute(files, tmp_path / "note.txt", method="scap").ranking[0].writer == "Bob"
    known, questioned = write_corpus(tmp_path, writers=3, messages=60, questioned=(2, 1))
    found = chatbio.attribute_each(str(known), questioned)
    assert [each.ranking[0].writer for each in found.values()] == ["Writer 2", "Writer 1"]


def test_a_chat_is_not_taken_to_be_by_one_person(tmp_path):
    chat = whatsapp(tmp_path / "chat.txt", [(0, "Ann", "hello there"), (1, "Cy", "hi")])
    with pytest.raises(ChatBioError, match="2 senders"):
        chatbio.attribute(TWO | {"Ann": chat}, "hello")


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((TWO, "hi", {"Ann": lines(2, 60)}), {}, "2 writers are named “Ann”"),
        ((TWO | {7: ["hi"]}, "hi"), {}, "needs a name"),
        ((TWO | {"Cy": ["hi", float("nan")]}, "hi"), {}, "Message 2 of “Cy” is of type float"),
        ((TWO | {"Cy": b"hi"}, "hi"), {}, "type bytes"),
        ((TWO | {"Cy": None}, "hi"), {}, "type NoneType"),
        ((TWO | {"Cy": [Message("hi", "2024-03-01")]}, "hi"), {}, "Give a datetime"),
        ((TWO | {"Cy": []}, "hi"), {}, "“Cy” has no known text"),
        ((["hi", "there"], "hi"), {}, "by name"),
        (({}, "hi"), {}, "no candidate"),
        ((TWO, ""), {}, "is empty"),
        ((TWO, []), {}, "No text is questioned"),
        ((TWO, __file__), {}, "name of a file"),
        ((TWO, {"a": "hi", "b": "ho"}), {}, "attribute_each"),
        ((TWO, "hi"), {"seed": -1}, "seed"),
        ((TWO, "hi"), {"language": ["en"]}, "language as a code"),
        ((TWO, "hi"), {"sede": 1}, "no option “sede”"),
        ((TWO, "hi"), {"method": "guess"}, "no method “guess”"),
    ],
)
def test_bad_input_is_named(arguments, options, message):
    with pytest.raises(ChatBioError, match=message):
        chatbio.attribute(*arguments, **options)


def test_analyse_and_studies_refuse_two_of_one_name():
    twice = replace(MATERIAL, writers=(*MATERIAL.writers, Writer("Writer 0", BY_OUTSIDER, Role.REFERENCE)))
    for work in (analyse, lambda material: conduct(material, "methods")):
        with pytest.raises(ChatBioError, match="2 writers are named “Writer 0”"):
            work(twice)
    with pytest.raises(ChatBioError, match="2 questioned texts are named “Q1”"):
        analyse(replace(MATERIAL, questioned=MATERIAL.questioned[:1] * 2))


def test_zones_dates_and_words_for_roles_give_the_same_result():
    def timed(writer, change):
        return replace(writer, messages=[m._replace(time=change(m.time)) for m in writer.messages])

    first, second, *others, last = MATERIAL.writers
    zoned = timed(first, lambda time: time.replace(tzinfo=timezone(timedelta(hours=-11))))
    loose = Material(
        (zoned, timed(second, lambda time: date(*time.timetuple()[:3])), *others, replace(last, role="reference")),
        MATERIAL.questioned,
    )
    clean = replace(MATERIAL, writers=(first, second, *others, replace(last, role=Role.REFERENCE)))
    one, other = analyse(loose, replace(QUICK, question="attribution")), analyse(clean, QUICK)
    assert (one.reference, one.profiles[0], one.request.question) == (
        other.reference,
        other.profiles[0],
        Question.ATTRIBUTION,
    )
    assert one.findings[0].scores.tolist() == other.findings[0].scores.tolist()


def test_the_import_itself_loads_nothing_heavy():
    code = "import sys, chatbio; assert 'numpy' not in sys.modules and 'attribute' in dir(chatbio)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("names", [("Zo\u00eb", "Zoe\u0308"), ("Ann", "Ann ")])
def test_two_names_that_read_alike_are_refused(names):
    with pytest.raises(ChatBioError, match="2 writers are named"):
        chatbio.attribute(dict(zip(names, TWO.values(), strict=True)), BY_FIRST)


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"method": ["scap", "pba"]}, "one method"), ({"scale": "ENFSI"}, "VerbalScale"), ({"restored": [3]}, "kinds")],
)
def test_an_option_of_the_wrong_type_is_named(given, cause):
    with pytest.raises(ChatBioError, match=cause):
        chatbio.attribute(TWO, BY_FIRST, **given)


def test_none_is_nothing_and_a_string_is_a_path(tmp_path):
    found = chatbio.attribute(TWO, BY_FIRST, None, population=None, restored=None, method="scap")
    assert found.ranking[0].writer == "Ann"
    chatbio.Case.create(str(tmp_path / "a.chatbio")).close()
    with chatbio.Case.open(str(tmp_path / "a.chatbio")) as case:
        assert case.path == tmp_path / "a.chatbio"
