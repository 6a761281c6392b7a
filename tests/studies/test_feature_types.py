import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse, stats

from chatbio.errors import SettingError
from chatbio.features import annotation
from chatbio.features.feature_types import FEATURE_TYPES, chi_squared, function_words, orders, select, style_markers
from chatbio.methods import create_method
from chatbio.methods.gallery import Gallery
from chatbio.model import Material, Message, MethodChoice, Writer
from chatbio.store import Case
from chatbio.text.corpus import HOLE, Corpus
from chatbio.text.views import WORDS
from material import lines, make_material, make_questioned

SENTENCE = "Mergaitės skaito knygas ir 12 laiškų."


@pytest.fixture
def tagger():
    """The folder of spaCy's Lithuanian model, lt_core_news_md."""
    if not (folder := os.environ.get("CHATBIO_TEST_TAGGER")):
        pytest.skip("CHATBIO_TEST_TAGGER names no model")
    return annotation.find_tagger(folder, "")


def texts(*strings, **options):
    return Corpus((), strings, **options).questioned


def found(features, text, language="", tagger="", **options):
    one = texts(text, **options)
    counted = orders(features, language, tagger)
    labels = {one.corpus.label(view, n, column) for view, n in counted for column in one.counts(view, n).indices}
    return {label for label in labels if "\n" not in label and "SPACE" not in label}


def fitted(material, **settings):
    gallery = Gallery.of(material)
    return create_method(MethodChoice("chi2", settings)).adapted(gallery).fit(gallery), gallery.corpus.questioned


def test_there_are_29_types():
    assert len(set(FEATURE_TYPES)) == 29


def test_ngrams_of_tokens_include_the_shorter_ones_and_those_of_characters_do_not():
    assert found("lex3", "red old hat") == {"red", "old", "hat", "red old", "old hat", "red old hat"}
    assert found("chr7", "authorship") == {"authors", "uthorsh", "thorshi", "horship"}


def test_lemmas_are_dictionary_forms_and_numbers_share_one():
    assert found("lem1", SENTENCE, "lt") == {"mergaitė", "skaityti", "knyga", "ir", "⟨0⟩", "laiškas", "."}


def test_style_markers():
    markers = style_markers(texts("The cat saw the dog. It ran!", "", "a b " * 50 + "c " * 100 + "rest"))
    assert markers[0] == pytest.approx([7 / 2, 20 / 7, 6 / 7])
    assert not markers[1].any()
    assert markers[2, 2] == pytest.approx((2 + 1) / 200)


def test_chi_squared_sets_counts_against_each_writers_share_of_the_text():
    counts = np.array([[10, 0, 20], [30, 8, 22], [5, 1, 4]], np.float32)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    assert chi_squared(sparse.csr_array(counts)) == pytest.approx(stats.chisquare(counts, expected).statistic, rel=1e-4)


def test_selection_keeps_what_sets_the_writers_apart():
    profiles = texts("the the the aye aye aye", "the the the nay nay nay")
    (kept,) = select(profiles, [(WORDS, 1)], 2)
    assert {profiles.corpus.label(WORDS, 1, column) for column in kept.columns} == {"aye", "nay"}


def test_function_words_are_those_listed_or_else_the_most_widely_used(monkeypatch):
    monkeypatch.setattr("chatbio.features.feature_types.FUNCTION_WORDS", 2)
    profiles = texts("The goal, goal, goal of it", "the price, of tea")
    for listed, expected in ((None, {"the", "of"}), ({"it", "unused"}, {"it"})):
        kept = function_words(profiles, listed, "")
        assert {profiles.corpus.label(kept.view, 1, column) for column in kept.columns} == expected


@pytest.mark.parametrize("classifier", ["svm", "nb"])
@pytest.mark.parametrize("features", ["fwd", "chr2", "chr5", "lex2"])
def test_the_method_finds_the_writer_and_its_evidence_is_for_them(features, classifier):
    method, questioned = fitted(make_material(4, questioned=(2,), length=60), features=features, classifier=classifier)
    assert method.score(questioned).argmax() == 2
    support = [sum(part.weights.sum() for part in method.explain(questioned, writer)) for writer in range(4)]
    assert np.argmax(support) == 2


def test_ngrams_that_only_span_two_known_documents_do_not_decide():
    def documents(writer, seeds):
        return [f"Dear all, {' '.join(lines(writer, 25, seed))} Bye#" for seed in seeds]

    writers = tuple(Writer(f"W{w}", tuple(map(Message, documents(w, range(12))))) for w in range(3))
    method, questioned = fitted(
        Material(writers, tuple(make_questioned(f"Q{w}", documents(w, "abc")) for w in range(3)))
    )
    assert method.score(questioned).argmax(axis=1).tolist() == [0, 1, 2]


def test_style_markers_tell_long_sentences_from_short():
    writers = tuple(Writer(str(n), tuple(Message("word " * (n + i % 3)) for i in range(200))) for n in (3, 12))
    method, questioned = fitted(Material(writers, (make_questioned("Q", ["word " * 13] * 8),)), features="usm")
    assert method.score(questioned).argmax() == 1


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"features": "lem1"}, "State it in the case's details"),
        ({"features": "lem1", "language": "zz"}, "no list of lemmas for the language “zz”. Set tagger"),
        ({"features": "pos2", "language": "zz"}, "lt_core_news_md"),
        ({"features": "pos2", "tagger": "json"}, "neither an installed spaCy model|need spaCy"),
    ],
)
def test_what_is_missing_is_named(settings, advice):
    with pytest.raises(SettingError, match=advice):
        fitted(make_material(2, 20), **settings)


def test_without_spacy_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setattr(annotation.util, "find_spec", lambda name: None)
    with pytest.raises(SettingError, match=r"pip install chatbio\[tags\]"):
        fitted(make_material(2, 20), features="lemmorf1")


def test_the_language_comes_from_the_case():
    assert fitted(replace(make_material(2, 20), language="LT"), features="lem1")[0].language == "lt"


def test_tags_and_morphology_of_lithuanian(tagger):
    assert {"NOUN", "VERB NOUN", "CCONJ", "PUNCT"} < found("pos2", SENTENCE, "lt", tagger)
    assert {"knygas_NOUN", "skaito_VERB"} < found("lexpos1", SENTENCE, "lt", tagger)
    assert "knyga_NOUN" in found("lempos1", SENTENCE, "lt", tagger)
    assert "knyga_NOUN|Case=Acc|Gender=Fem|Number=Plur" in found("lemmorf1", SENTENCE, "lt", tagger)
    profiles = texts(SENTENCE)
    kept = function_words(profiles, None, tagger)
    assert [profiles.corpus.label(kept.view, 1, column) for column in kept.columns] == ["ir"]


def test_a_language_without_a_list_takes_its_lemmas_from_the_tagger(tagger, monkeypatch):
    material = replace(make_material(2, 20), language="lt")
    assert fitted(material, features="lem1", tagger=tagger)[0].lemmas == "list"
    monkeypatch.setattr("simplemma.strategies.dictionaries.dictionary_factory.SUPPORTED_LANGUAGES", frozenset())
    assert fitted(material, features="lempos1", tagger=tagger)[0].lemmas == "tagger"
    assert {"skaityti", "knyga", "ir", "⟨0⟩", "laiškas", "."} < found("lem1", SENTENCE, "", tagger)
    with pytest.raises(SettingError, match="no list of lemmas"):
        fitted(material, features="lem1", tagger=tagger, lemmas="list")


def test_dependency_ngrams_follow_the_tree_and_not_the_order_of_the_words(tagger):
    sentence = "Mergaitės skaito įdomias knygas."
    assert found("dep1", sentence, "lt", tagger) == {"nsubj", "ROOT", "amod", "obj", "punct"}
    assert {"amod", "amod→obj", "nsubj→ROOT", "amod→obj→ROOT"} < found("dep3", sentence, "lt", tagger)


def test_a_size_of_nought_keeps_every_feature():
    profiles = texts("a a b", "a c c d")
    assert [len(select(profiles, [(WORDS, 1)], size)[0]) for size in (100, 0)] == [3, 5]  # with the line break


def test_loading_a_tagger_opens_no_socket(tagger):
    script = (
        "import sys; from chatbio.features.annotation import tagger_language;"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and print(event));"
        "print(tagger_language(sys.argv[1]))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tagger], text=True).split() == ["lt"]


def test_masking_and_long_lines_do_not_shift_the_tags(tagger):
    plain = found("lexpos1", SENTENCE, "lt", tagger)
    assert found("lexpos1", f"{HOLE * 9}\n\n  " + SENTENCE.replace(" ", " " + HOLE * 5), "lt", tagger) == plain
    assert found("lexpos1", f"{SENTENCE} " * 100, "lt", tagger) >= plain


def test_every_type_serves_as_a_method(tagger):
    samples = "Mergaitės skaito knygas ir laiškus.", "Ar tu rytoj ateisi pas mane, ar ne?"
    writers = tuple(Writer(text, (Message(text),) * 60) for text in samples)
    gallery = Gallery.of(Material(writers, (make_questioned("Q", [samples[1]] * 14),)))
    for features in (*FEATURE_TYPES, "dep2"):
        method = create_method(MethodChoice("chi2", {"features": features, "tagger": tagger})).adapted(gallery)
        assert method.fit(gallery).score(gallery.corpus.questioned).argmax() == 1, features


def test_the_case_keeps_the_tags(tagger, tmp_path, monkeypatch):
    with Case.create(tmp_path / "a.chatbio") as case:
        first = found("lexmorf1", SENTENCE, "lt", tagger, annotations=case.annotations)
    asked = []
    monkeypatch.setattr(annotation._pipeline(tagger, ""), "pipe", lambda pieces: asked.extend(pieces) or [])
    with Case.open(tmp_path / "a.chatbio") as case:
        assert found("lexmorf1", SENTENCE, "lt", tagger, annotations=case.annotations) == first
    assert not asked
