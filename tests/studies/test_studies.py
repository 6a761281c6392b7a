import json
import random
import re
from dataclasses import asdict, replace
from types import SimpleNamespace

import numpy as np
import pytest

from casework import QUICK as QUICK_RUN
from chatbio.errors import Cancelled, MaterialError, SettingError
from chatbio.evaluation.arms import Placings, arm, measure
from chatbio.evaluation.queries import QueryFolds
from chatbio.evaluation.respelling import respelt
from chatbio.methods import METHOD_NAMES, create_method
from chatbio.methods.gallery import Gallery
from chatbio.methods.nb import Nb
from chatbio.methods.presets import WEIGHTINGS
from chatbio.model import Material, Message, MethodChoice, Writer
from chatbio.progress import SILENT, Progress
from chatbio.store import Case
from chatbio.workflows.analyse import analyse
from chatbio.workflows.studies import DESIGNS, conduct, design, run_study
from material import lines, make_material, make_writer

QUICK = {"tuning": {"method": "scap", "tries": 3}, "classifiers": {"search": "none"}}


def documents(writers, count, length):
    def messages(writer):
        return tuple(Message(" ".join(lines(writer, length, seed))) for seed in range(count))

    return Material(tuple(Writer(f"W{writer}", messages(writer)) for writer in range(writers)))


def rows(table):
    return {row[0]: row[1:] for row in table.rows}


@pytest.mark.parametrize("name", DESIGNS)
def test_every_study_serves_two_writers(name, monkeypatch):
    monkeypatch.setattr("chatbio.methods.classifiers.forest.TREES", 3)
    with Case.in_memory() as case:
        monkeypatch.setattr(case, "material", lambda _: make_material(2, 40))
        study = case.studies.get(run_study(case, name, QUICK.get(name)))
        stored = replace(case.studies.as_stored(1), refusals=())
    # Codes, values and the names of settings are stored, and no title, heading or sentence.
    strings = re.findall(r'"([^"]*)"', json.dumps(asdict(stored)))
    assert {text for text in strings if " " in text and "=" not in text} <= set(WEIGHTINGS)
    assert all(len(row) == len(table.columns) for table in study.tables for row in table.rows)
    assert all(len(series.values) == len(chart.x) for chart in study.charts for series in chart.series)
    assert max(value for series in study.charts[0].series for value in series.values if value) > 0.6
    assert "Writer" not in repr(study)
    if study.best:
        create_method(study.best)


def test_every_method_is_run_at_each_length_and_longer_queries_do_better():
    study = conduct(make_material(5, 60), "TEST-6")
    table = study.tables[0]
    assert table.columns == ("method", "messages 1", "messages 2", "messages 5", "messages 10")
    assert all(None not in rows(table)[name] for name in METHOD_NAMES if name != "unmasking")
    assert rows(table)["pba"][0] < rows(table)["pba"][-1]
    assert rows(table)["majority baseline"][-1] == pytest.approx(0.2, abs=0.05)


@pytest.mark.parametrize("material", [make_material(3, 100), documents(3, 10, 20), documents(3, 1, 200)])
def test_no_query_overlaps_what_its_fold_learns_from(material):
    trials = QueryFolds.of(Gallery.of(material), 5)
    asked = np.zeros(len(trials.gallery.corpus.text), int)
    for fold in range(trials.folds):
        queries, authors = trials.queries(fold, trials.messages)
        known, inside = trials.known(fold), np.zeros(len(asked), bool)
        for start, end in zip(queries.starts, queries.ends, strict=True):
            inside[start + 1 : end - 1] = True
        assert not inside[known.starts + 1].any()
        assert known.names == trials.gallery.names
        assert set(authors) == {0, 1, 2}
        asked += inside
    assert asked.max() == 1
    assert asked[: trials.gallery.corpus.known_end].mean() > 0.9


def test_a_single_known_text_is_as_long_as_a_query():
    trials = replace(QueryFolds.of(Gallery.of(make_material(3, 100)), 5, messages=4), single=True)
    assert np.bincount(trials.known(2).authors).tolist() == [4, 4, 4]
    assert {len(text.split("\n")) for text in trials.queries(2, 4)[0].strings()} == {4}


def test_a_baseline_is_tested_once_however_many_columns_show_it():
    tables = conduct(make_material(4, 40), "projection").tables
    assert [row[:2] for row in tables[3].rows] == [("none (rlp)", None), ("pca", 2), ("pca", 3), ("ica", 2), ("ica", 3)]


@pytest.mark.parametrize("search", ["stepwise", "full"])
def test_each_classifier_is_compared_at_the_best_settings_of_its_grid(search, monkeypatch):
    grids = {"multinomial": ([{"n": 1}, {"n": 5}], [{"size": 2}, {"size": 5000}])}
    monkeypatch.setattr("chatbio.workflows.studies.classifiers.GRIDS", grids)
    monkeypatch.setattr("chatbio.workflows.studies.classifiers.CLASSIFIERS", ("multinomial", "elm"))
    ngrams, _, chosen, searched = conduct(make_material(4, 40), "TEST-5", {"search": search, "messages": 2}).tables
    best = max(row[2] for row in searched.rows)
    assert len(searched.rows) == 5 and min(row[2] for row in searched.rows) < best - 0.2
    assert rows(chosen)["multinomial"][1] == rows(ngrams)["multinomial"][1] == best


def test_a_preset_puts_a_study_on_the_thesis_s_pipeline():
    study = conduct(make_material(5, 40), "methods", {"methods": "pba", "preset": "c10"})
    assert study.best == MethodChoice("pba", {"preset": "c10"})


def test_log_loss_is_that_of_guessing_for_level_scores_and_follows_the_odds_of_being_right():
    assert Placings.of(0, np.ones((3, 4)), np.arange(3)).losses == pytest.approx([np.log(4)] * 3)
    right_three_times_in_four = Placings.of(0, np.tile([1.0, 0], (4000, 1)), np.tile([0, 0, 0, 1], 1000))
    assert right_three_times_in_four.losses[2:4] == pytest.approx(-np.log([0.75, 0.25]), abs=0.01)


def test_box_plots_hold_each_fold_s_accuracy_and_log_loss():
    study = conduct(make_material(4, 50), "methods", {"methods": "nb scap", "messages": 1})
    measured, (accuracy, loss, *_) = rows(study.tables[1]), [chart for chart in study.charts if chart.boxes]
    for chart, column in ((accuracy, 1), (loss, -1)):
        assert (chart.x, len(chart.series)) == (("nb", "scap"), 5)
        means = np.mean([series.values for series in chart.series], axis=0)
        assert means == pytest.approx([measured[name][column] for name in chart.x], abs=0.01)


def test_nested_folds_that_learn_from_the_same_text_share_a_fit_and_change_no_result(monkeypatch):
    trials = QueryFolds.of(Gallery.of(make_material(3, 50)), 5, 2)
    arms = [arm(trials.take(trials.blocks != fold), "nb") for fold in range(5)]
    alone = [measure([each], 0, SILENT).placings[each] for each in arms]
    fits, fit = [], Nb.fit
    monkeypatch.setattr(Nb, "fit", lambda *given: fits.append(1) or fit(*given))
    together = measure(arms, 0, SILENT).placings
    assert len(fits) == 10
    assert [placed.losses.tolist() for placed in alone] == [together[each].losses.tolist() for each in arms]


def test_a_tie_is_not_a_right_answer():
    placed = Placings.of(0, np.array([[1.0, 1.0], [2.0, 1.0]]), np.array([0, 0]))
    assert (placed.accuracy, placed.first.tolist()) == (0.5, [1, 0])


def test_author_sets_take_the_writers_with_most_texts_and_balance_them():
    material = Material(tuple(make_writer(w, count) for w, count in enumerate([20, 200, 20, 100, 100, 20])))
    full, balanced = conduct(material, "author-set", {"features": "lex1, lem1", "messages": 1}).tables[:2]
    assert full.columns[1:] == ("writers 3", "writers 5", "writers 6")
    assert rows(full)["majority baseline"] == pytest.approx((200 / 400, 200 / 440, 200 / 460))
    assert rows(full)["random baseline"][0] == pytest.approx(0.375)
    assert rows(balanced)["majority baseline"] == pytest.approx((1 / 3, 1 / 5, 1 / 6))
    assert rows(full)["lem1"] == (None, None, None)


def test_normalising_removes_a_difference_that_lies_in_spelling_alone():
    plain, other = (make_writer(0, 100, seed=seed) for seed in (1, 2))
    stretched = tuple(m._replace(text=m.text.replace("a", "aaa").replace("o", "ooo")) for m in other.messages)
    material = Material((plain, replace(other, name="Other", messages=stretched)))
    accuracy = rows(conduct(material, "normalisation", {"methods": "pba", "messages": 2}).tables[0])
    assert accuracy["raw"][1] > 0.95
    assert accuracy["normalised"][1] < 0.7


def test_normalised_passages_hold_the_same_words():
    material = documents(2, 2, 30)
    stretched = [
        replace(w, messages=tuple(Message(m.text.replace("a", "aaaa")) for m in w.messages)) for w in material.writers
    ]
    raw = Gallery.of(Material(tuple(stretched)))
    before, after = (g.grouped(np.arange(len(g.starts)))[0].strings() for g in (raw, respelt(raw, "", SILENT)[0]))
    assert before != after
    assert [len(text.split()) for text in before] == [len(text.split()) for text in after]


def test_tuning_finds_better_settings():
    study = conduct(
        make_material(5, 100), "tuning", {"method": "scap", "search": "N = 1, 5; size=5,5000", "messages": 5}
    )
    assert study.best.settings.get("size") != 5
    assert study.best.settings.get("n") != 1
    assert len(study.tables[2].rows) == 5


def test_tuning_reports_chance_where_the_search_only_finds_luck():
    pool, reported, searched = make_writer(0, 120).messages, [], []
    for seed in range(4):
        texts = random.Random(seed).sample([message.text for message in pool], len(pool))
        writers = tuple(Writer(f"W{w}", tuple(map(Message, texts[w::2]))) for w in range(2))
        study = conduct(Material(writers), "tuning", {"method": "cng", "search": "n=1,2,3,4 size=9,90", "messages": 2})
        reported.append(rows(study.tables[0])["tuned"][1])
        searched.append(max(row[2] for row in study.tables[2].rows))
    assert np.mean(reported) == pytest.approx(0.5, abs=0.07)
    assert np.mean(searched) > np.mean(reported) + 0.03


def test_a_study_repeats_and_ignores_the_questioned_texts():
    assert conduct(make_material(3, 40), "single-text") == conduct(make_material(3, 40, questioned=()), "single-text")


def test_a_study_stops_soon_after_it_is_cancelled():
    seen = []
    with pytest.raises(Cancelled):
        progress = Progress(lambda done, stage: seen.append(done), lambda: max(seen, default=0) > 0.1)
        conduct(make_material(3, 40), "weighting", progress=progress)
    assert max(seen) < 0.3


def test_a_writer_with_one_message_is_learned_from_and_never_asked_about():
    writers = (*make_material(2, 50).writers, Writer("Brief", (Message("just the one"),)))
    assert rows(conduct(Material(writers), "methods", {"methods": "pba"}).tables[0])["majority baseline"][0] == 0.5


@pytest.mark.parametrize("material", [Material(()), make_material(1), make_material(2, 1)])
def test_too_little_material_is_refused(material):
    with pytest.raises(MaterialError, match="Add"):
        conduct(material, "weighting")


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("TEST-9", {}, "no study"),
        ("weighting", {"colour": 1}, "no setting “colour”"),
        ("methods", {"methods": "pba, tarot"}, "no method “tarot”"),
        ("author-set", {"features": "chr9"}, "chr9"),
        ("author-set", {"features": "lem1"}, "Lemmas need the language"),
        ("tuning", {"search": "3,4,5"}, "cannot be read"),
        ("tuning", {"search": "n=0"}, "from 1 to 20"),
    ],
)
def test_bad_settings_are_named(name, settings, cause):
    with pytest.raises(SettingError, match=cause):
        conduct(make_material(2, 40), name, settings)


def test_the_best_settings_are_those_of_the_best_arm():
    study = conduct(make_material(4, 60), "methods", {"methods": "stylometry nb"})
    assert study.best == MethodChoice("nb")
    assert design("test1").name == "feature-types"


def test_a_study_that_cannot_fit_in_memory_is_refused(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=1_000_000))
    with pytest.raises(MaterialError, match="GB of memory"):
        conduct(make_material(), "TEST-1")


def test_a_study_leaves_out_the_reference_writers_that_a_run_leaves_out():
    material = make_material(writers=2, reference=2, messages=60)
    *fit, greek = material.writers
    table = str.maketrans("aeioubdklmnst", "αειουβδκλμνστ")
    greek = replace(greek, messages=tuple(m._replace(text=m.text.translate(table)) for m in greek.messages))
    material = replace(material, writers=(*fit, greek))
    assert analyse(material, QUICK_RUN).reference == ("Writer 2",)
    assert "The known texts of 3 writers" in conduct(material, "methods", {"methods": "scap"}).summary
