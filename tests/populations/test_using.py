import sqlite3
from contextlib import closing

import pytest

import chatbio
from chatbio.errors import MaterialError
from chatbio.model import MethodChoice, Request, Role, Taken
from chatbio.presentation.populations import choice, described
from chatbio.store import Case
from chatbio.workflows import runs
from chatbio.workflows.attribute import take_in_files
from chatbio.workflows.demo import load_demo
from chatbio.workflows.populations import (
    CopiedInClear,
    PopulationFile,
    attach,
    build,
    for_base_rates,
    own_people,
    using,
)
from material import lines
from populations.communities import built, drawn, elsewhere, rows, saved, suspect_case

QUICK = Request(methods=(MethodChoice("fusion"),), explained=False)


def attached(case, path, passphrase="", **options):
    with PopulationFile(path, passphrase) as file:
        attach(case, file, **options)
    return case.material()


def is_near(writer):
    return "b" in "".join(message.text for message in writer.messages)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """70 writers of the suspect's community, 40 of another, and 10 of the suspect's who wrote only e-mail."""
    everyone = rows(range(1, 71)) + rows(range(71, 111), change=elsewhere) + rows(range(111, 121), genre="e-mail")
    return built(tmp_path_factory.mktemp("large"), everyone)


def test_a_run_keeps_its_writers_when_the_population_is_gone(tmp_path):
    path = built(tmp_path, rows(range(1, 9)))
    with suspect_case(tmp_path, Case.create(tmp_path / "a.chatbio")) as case:
        assert [writer.population for writer in drawn(attached(case, path))] == ["lab"] * 8
        run = case.runs.get(runs.run(case, QUICK))
        assert run.findings[0].ranking(run.candidates)[0].log10_lr > 0
        path.unlink()
        case.populations.detach("LAB")
        assert (drawn(case.material()), case.runs.info(1).stale) == ([], True)
        assert runs.rerun(case, 1).same
        case.log.undo()
        assert (len(drawn(case.material())), case.runs.info(1).stale) == (8, False)
        assert case.check().problems == ()
        [copy] = case.populations.all()
    words = " ".join(described(run))
    assert "none from the case's own exhibits, and 8 from 1 population" in words
    assert run.draws[0].population.sha256 in words
    with closing(sqlite3.connect(tmp_path / "a.chatbio")) as database, database:
        database.execute("UPDATE blobs SET data = x'00' WHERE sha256 = ?", [copy.sha256])
    with Case.open(tmp_path / "a.chatbio") as case:
        assert case.check().problems == ("Population 1 has been altered or removed since it was stored.",)


def test_the_shortlist_is_of_the_candidates_kind_whatever_the_questioned_words(tmp_path, large):
    material = attached(suspect_case(tmp_path), large)
    assert len(drawn(material)) == 60
    assert all(is_near(writer) and writer.messages[0].genre == "chat" for writer in drawn(material))
    assert sum(fit.taken is Taken.UNFIT for fit in material.draws[0].fits) == 10
    assert attached(suspect_case(tmp_path, by=80, change=elsewhere), large).draws == material.draws


def test_base_rates_count_every_writer_who_fits_and_no_other(tmp_path, large):
    counted = drawn(for_base_rates(attached(suspect_case(tmp_path), large)))
    assert (len(counted), all(map(is_near, counted))) == (70, True)


def test_the_cases_own_people_come_first_and_are_not_taken_twice(tmp_path, large):
    material = attached(suspect_case(tmp_path, reference=range(1, 16)), large)
    assert sum(fit.taken is Taken.HELD for fit in material.draws[0].fits) == 15
    assert len(drawn(material)) == 45


def test_a_writer_who_may_be_the_candidate_is_left_out_and_the_cases_own_is_not(tmp_path):
    path = built(tmp_path, rows(range(1, 12), 150) + rows([0], 150, seed=7))
    material = attached(suspect_case(tmp_path), path)
    [twin] = [fit for fit in material.draws[0].fits if fit.taken is Taken.SECOND_ACCOUNT]
    assert twin.candidate == "Person0x"
    assert lines(0, 1, 7)[0] not in {writer.messages[0].text for writer in for_base_rates(material).writers}
    assert (len(drawn(material)), f"{twin.writer} (like Person0x)" in choice(material.draws[0])) == (11, True)

    case = suspect_case(tmp_path)
    own = [row | {"author": "Alias"} for row in rows([0], 150, seed=8)]
    take_in_files(case, [], (), [saved(tmp_path / "alias.jsonl", own)])
    material = attached(case, built(tmp_path, rows(range(1, 12), 150), "others"))
    assert len(material.writers) == 13


def test_a_writers_texts_of_the_questioned_genre_come_too(tmp_path):
    other = rows([1], genre="e-mail", seed=1) + rows([1], genre="essay", seed=2)
    material = attached(suspect_case(tmp_path, genre="e-mail"), built(tmp_path, rows(range(1, 70)) + other))
    assert {message.genre for message in drawn(material)[0].messages} == {"chat", "e-mail"}


def test_a_case_takes_part_of_a_large_population_and_says_for_whom(tmp_path, large, monkeypatch):
    monkeypatch.setattr(using, "POOL", 65)
    with pytest.raises(MaterialError, match="candidates first"):
        attached(Case.in_memory(), large)
    case = suspect_case(tmp_path, reference=[200])
    material = attached(case, large)
    assert (len(material.wider), all(map(is_near, material.wider)), material.draws[0].for_others) == (6, True, False)
    case.writers.set_role([case.writers.named("Person200x")], Role.CANDIDATE)
    assert case.material().draws[0].for_others
    assert [draw.for_others for draw in attached(case, large).draws] == [False]


def test_an_encrypted_population_is_not_copied_into_a_plain_case_unasked(tmp_path):
    path = built(tmp_path, rows([1, 2]), passphrase="sesame")
    with Case.create(tmp_path / "a.chatbio") as case:
        with pytest.raises(CopiedInClear):
            attached(case, path, "sesame")
        assert len(drawn(attached(case, path, "sesame", in_clear=True))) == 2


def test_a_populations_writers_are_not_passed_on_as_a_cases_own(tmp_path):
    case = suspect_case(tmp_path, reference=[9])
    attached(case, built(tmp_path, rows([1, 2])))
    assert build(tmp_path / "next.population", [case]).population.writers == 1


def test_the_people_beside_a_candidate_are_pointed_out(tmp_path):
    case = Case.in_memory()
    take_in_files(case, [saved(tmp_path / "phone.jsonl", rows([0, 1]))], (), [saved(tmp_path / "b.jsonl", rows([2]))])
    case.writers.set_role([case.writers.named("Person1x")], Role.IGNORED)
    found = [(one.writer.name, one.beside_a_candidate) for one in own_people(case)]
    assert found == [("Person1x", True), ("Person2x", False)]


def test_the_front_door_takes_several(tmp_path):
    (tmp_path / "b").mkdir()
    paths = [built(tmp_path, rows(range(1, 5))), str(built(tmp_path / "b", rows(range(5, 9))))]
    found = chatbio.attribute({"Ann": lines(0, 150)}, lines(0, 30, 1), population=paths, explained=False)
    assert [draw.population.name for draw in found.run.draws] == ["lab", "lab (2)"]
    assert len(found.run.reference) == 8


def test_the_front_door_describes_a_lone_suspect():
    found = chatbio.attribute({"Ann": lines(0, 150)}, lines(0, 30, 1))
    assert (found.ratio, found.description.candidates, len(found.description.rows) > 0) == (None, ("Ann",), True)


def demo_of_one(suspect, others):
    case = Case.in_memory()
    load_demo(case)
    case.writers.set_role([w.id for w in case.writers.all() if w.role is Role.CANDIDATE and w.name != suspect], others)
    return case.runs.get(runs.run(case, Request(methods=(MethodChoice("fusion"),), explained=False)))


def test_the_demo_verifies_the_one_suspect_who_is_left_ticked():
    run = demo_of_one("Tess Okoro", Role.REFERENCE)
    assert (len(run.reference), [finding.outcome for finding in run.findings]) == (14, ["candidate", "none"])
    assert min(profile.words for profile in run.profiles if profile.role) >= 500


def test_the_demo_verifies_a_suspect_against_its_population_alone():
    run = demo_of_one("Ola Wisniak", Role.IGNORED)
    assert (len(run.reference), [finding.outcome for finding in run.findings]) == (9, ["none", "none"])
