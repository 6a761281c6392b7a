import sqlite3
from contextlib import closing

import pytest

from chatbio.errors import CaseError, ChatBioError, ExportError, InputError, SettingError
from chatbio.model import Role
from chatbio.progress import Cancelled, Progress
from chatbio.store import Case, PassphraseNeeded
from chatbio.workflows.attribute import take_in_files
from chatbio.workflows.populations import PopulationFile, PopulationLabel, build, collecting
from populations.communities import built, rows, saved, texts_in


def said(*pairs):
    return [{"author": author, "text": text, "thread": "Chat with Imogen Thackeray"} for author, text in pairs]


def test_a_population_describes_itself(tmp_path):
    label = PopulationLabel("Club chat", "EN", "A running club", "Consent of 2024")
    path = built(tmp_path, rows(range(3)) + rows([0], 20, "e-mail", seed=1), label=label)
    with PopulationFile(path) as file:
        about = file.population
        both = next(file.messages(member) for member in file.members if len(member.samples) == 2)
    assert (about.name, about.language, about.source, about.terms) == ("Club chat", "en", label.source, label.terms)
    assert (about.writers, about.messages, about.genres) == (3, 290, ("chat", "e-mail"))
    assert (str(about.first), str(about.last)) == ("2024-03-01 09:00:00", "2024-03-09 09:09:00")
    assert sum(message.genre == "e-mail" for message in both) == 20
    assert all(message.time for message in both)


def test_no_name_or_contact_is_left(tmp_path):
    chat = said(
        ("Imogen Thackeray", "ask Barnaby, he will know. ring 07700 900123 or imogen@example.org"),
        ("Barnaby Quill", "thanks imogen, it will be at https://example.org/x and I will tell @stranger"),
        ("night_owl", "night_owl here and I will say that Mrs Thackeray is right about the last bus"),
    )
    path = built(tmp_path, chat)
    assert texts_in(path) == [
        ["ask ◉, he will know. ring ▣ or ◇"],
        ["thanks ◉, it will be at ◈ and I will tell @◉"],
        ["◉ here and I will say that Mrs ◉ is right about the last bus"],
    ]
    with PopulationFile(path) as file:
        assert {message.thread for member in file.members for message in file.messages(member)} == {"1"}
    assert b"Thackeray" not in path.read_bytes()


def test_a_common_word_stays_though_someone_had_it_for_a_nickname(tmp_path):
    chat = rows(range(25), 40, change=lambda text: f"lol {text}") + said(("lol", "hello"))
    assert all(text.startswith("lol ") for texts in texts_in(built(tmp_path, chat)) for text in texts)


def test_the_hash_is_of_the_content_whether_encrypted_or_put_aside_on_disk(tmp_path, monkeypatch):
    plain = built(tmp_path, rows(range(4)), label=PopulationLabel("Same"))
    monkeypatch.setattr(collecting, "_IN_MEMORY", 9_000)
    secret = built(tmp_path, rows(range(4)), "secret", label=PopulationLabel("Same"), passphrase="sesame")
    with pytest.raises(PassphraseNeeded):
        PopulationFile(secret)
    with PopulationFile(plain) as one, PopulationFile(secret, "sesame") as other:
        assert one.population == other.population
    assert b"Same" not in secret.read_bytes()
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".jsonl", ".jsonl", ".population", ".population"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE texts SET data = (SELECT max(data) FROM texts)", "altered"),
        ("UPDATE catalogue SET data = CAST(replace(data, 'lab', 'lib') AS BLOB)", "altered"),
        ("ALTER TABLE texts RENAME TO t; CREATE VIEW texts AS SELECT * FROM t", "altered"),
        ("PRAGMA user_version = 2", "newer ChatBio"),
    ],
)
def test_a_changed_file_is_refused(tmp_path, change, cause):
    path = built(tmp_path, rows(range(3)))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(change)
    with pytest.raises(InputError, match=cause), PopulationFile(path) as file:
        file.check(Progress())


def test_other_files_are_no_populations(tmp_path):
    Case.create(tmp_path / "a.chatbio").close()
    for path in (tmp_path / "a.chatbio", saved(tmp_path / "rows.jsonl", rows([1]))):
        with pytest.raises(CaseError, match="not a ChatBio population"):
            PopulationFile(path)


def test_thin_writers_copies_and_the_surplus_are_left_out(tmp_path):
    chat = rows([1], 3_000) + rows([2]) + rows([2]) + rows([3], 2)
    result = build(tmp_path / "a.population", [saved(tmp_path / "a.jsonl", chat)])
    little, much = sorted(texts_in(tmp_path / "a.population"), key=len)
    assert len(little) == 90
    assert 60_000 <= sum(map(len, much)) < 60_200
    assert result.notes == ("Left out, having fewer than 200 words: 1 sender.",)


def test_of_a_case_only_reference_writers_are_taken_and_the_log_says_so(tmp_path):
    known = saved(tmp_path / "known.jsonl", said(("Ignatius", "it was not me")))
    others = saved(tmp_path / "others.jsonl", said(("Wilhelmina", "I saw Ignatius there")))
    target = tmp_path / "a.population"
    with Case.create(tmp_path / "a.chatbio", "sesame") as case:
        take_in_files(case, [known], reference=[others])
        with pytest.raises(ExportError, match="in clear"):
            build(target, [case])
        result = build(target, [case], passphrase="other")
        assert result.population.sha256 in case.log.entries()[-1].summary
        case.writers.set_role([case.writers.named("Wilhelmina")], Role.IGNORED)
        with pytest.raises(InputError, match="no reference writers"):
            build(tmp_path / "b.population", [case], in_clear=True)
    assert texts_in(target, "other") == [["I saw ◉ there"]]


def test_documents_are_filed_as_in_any_import_and_a_bad_one_is_noted(tmp_path):
    for name in ("Ottoline/a.txt", "Ottoline/b.txt", "Peregrine/a.txt", "Peregrine/b.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"This is {name[-5]}, of {len(name)} letters")
    (tmp_path / "Peregrine" / "a.txt.gz").write_bytes(b"\x1f\x8b\x08 and no more")
    result = build(tmp_path / "a.population", [tmp_path / "Ottoline", tmp_path / "Peregrine"])
    assert (result.population.writers, result.population.messages) == (2, 4)
    assert [note.startswith("Left out: Peregrine/a.txt.gz") for note in result.notes] == [True]


def test_a_failure_leaves_no_file_and_replaces_none(tmp_path):
    source, target = saved(tmp_path / "a.jsonl", rows([1])), tmp_path / "a.population"
    nameless = saved(tmp_path / "b.jsonl", [{"id": "q", "text": "whose is this"}])
    for sources, cause in (([source, tmp_path / "missing"], "does not exist"), ([nameless], "stated writer")):
        with pytest.raises(InputError, match=cause):
            build(target, sources)
    with pytest.raises(SettingError, match="code"):
        build(target, [source], PopulationLabel(language="English"))
    stages = []
    with pytest.raises(Cancelled):
        build(target, [source], progress=Progress(lambda _, s: stages.append(s), lambda: "names" in "".join(stages)))
    with pytest.raises(ChatBioError, match="never written over"):
        build(nameless, [source])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jsonl", "b.jsonl"]
