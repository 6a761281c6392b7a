from dataclasses import replace

import pytest

from chatbio.errors import SettingError
from chatbio.model import Material, Message, MethodChoice, Request, Writer
from chatbio.text.corpus import HOLE
from chatbio.text.normalise import Speller, normalised
from chatbio.workflows.analyse import analyse
from material import lines, make_material, make_questioned


def writers(*texts):
    return tuple(Writer(f"W{number}", (Message(text),)) for number, text in enumerate(texts))


def listed(folder, text, encoding="utf-8"):
    (folder / "words.txt").write_text(text, encoding)
    return str(folder / "words.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_example_in_the_thesis(tmp_path, encoding):
    speller = Speller((), listed(tmp_path, "bütün 120\nİnsanlar\r\n\neşit,3\ndoğar\n", encoding))
    assert speller.text("büttttttüüüünmnn insnlar e$it dogaaarr") == "bütün insanlar eşit doğar"


def test_case_numbers_punctuation_and_other_scripts_are_kept(tmp_path):
    speller = Speller((), listed(tmp_path, "çok\nso\n"))
    assert speller.text("Cok  COOOK!!! 50 $5 mp3 😀 哈哈哈\nzzzzap") == "Çok  ÇOK!!! 50 $5 mp3 😀 哈哈哈\nzap"


def test_without_a_list_the_writers_agree_on_the_spelling():
    speller = Speller(writers(*["güzel to too because"] * 9, "guzel", "guzel sooo", "sooo"))
    assert speller.text("guzel to too becuase sooo unheard") == "güzel to too because so unheard"


def test_a_hunspell_dictionary_accepts_inflected_forms(tmp_path):
    (tmp_path / "tiny.aff").write_text("SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n", "utf-8")
    (tmp_path / "tiny.dic").write_text("2\ngarden/S\ncafé\n", "utf-8")
    assert Speller((), str(tmp_path / "tiny.dic")).text("gardens gardn cafe") == "gardens garden café"


@pytest.mark.parametrize(("name", "cause"), [("none.txt", "cannot be read"), ("a.dic", "a.aff"), ("b.txt", "no words")])
def test_a_list_that_cannot_be_used_is_named(tmp_path, name, cause):
    (tmp_path / "a.dic").write_text("1\nword\n")
    (tmp_path / "b.txt").write_text("1 2 3\n")
    with pytest.raises(SettingError, match=cause):
        Speller((), str(tmp_path / name))


def test_a_run_keeps_offsets_and_learns_no_spelling_from_questioned_texts():
    questioned = tuple(make_questioned(name, ["helllllo gardn novelty noveltyy"]) for name in "AB")
    material = normalised(Material(writers("hello garden", "hello garden"), questioned))
    assert material.questioned[0].text == f"hello{HOLE * 3} gardn novelty noveltyy"


def test_a_run_normalises_only_when_asked_and_shows_the_text_as_typed():
    material = make_material(writers=3, messages=60, questioned=())
    plain = lines(0, 20, seed="questioned")
    material = replace(material, questioned=(make_questioned("Q", [line.replace("a", "aaaa") for line in plain]),))
    request = Request(methods=(MethodChoice("scap"),))
    raw, respelt = (analyse(material, each) for each in (request, replace(request, normalise=True)))
    assert respelt.results[0].findings[0].scores[0] > raw.results[0].findings[0].scores[0]
    assert respelt.questioned == material.questioned
    assert len(respelt.results[0].findings[0].evidence[0].weights) == len(material.questioned[0].text)
