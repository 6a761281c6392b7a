"""The commands destroy nothing, and say what they took for granted."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from casework import QUICK, a_study, fill, whatsapp
from chatbio import cli
from chatbio.presentation.answers import CASE_FAILED
from chatbio.store import Case
from chatbio.workflows import runs
from material import lines
from report.cases import text_of

CASE = "case.chatbio"


@pytest.fixture
def case(tmp_path):
    with Case.create(tmp_path / CASE) as case:
        fill(case, tmp_path, writers=3, messages=30)
        case.report.issue(runs.run(case, QUICK), "report.pdf", b"%PDF as issued")
    return case.path


def test_a_report_replaces_a_file_only_by_force_and_an_input_never(chatbio, case, tmp_path):
    (tmp_path / "q").mkdir()
    for name in ("q/letter.docx", "out.json"):
        (tmp_path / name).write_text("mine")
    attribute = ("attribute", "--known", "known.jsonl", "--method", "scap", "--questioned")
    assert "files to be analysed" in chatbio(*attribute, "q", "--report", "q/letter.docx", "--force").err
    assert "folder is being analysed" in chatbio(*attribute, "q", "--report", "q/new.json", "--force").err
    assert not (tmp_path / "q/new.json").exists()
    assert "--force" in chatbio(*attribute, "questioned.jsonl", "--report", "out.json").err
    assert "--force" in chatbio("case", "report", CASE, "out.json").err
    assert "never replaced" in chatbio("case", "exhibit", CASE, 2, "--save", "known.jsonl", "--force").err
    assert {(tmp_path / name).read_text() for name in ("q/letter.docx", "out.json")} == {"mine"}
    assert chatbio("case", "report", CASE, "out.json", "--force").status == 0
    assert "accounts for out.json" in chatbio("verify", CASE, "--report", "out.json").out


def test_an_issued_report_is_saved_again_even_from_read_only_media(chatbio, case, tmp_path):
    case.chmod(0o444)
    assert "report.pdf" in chatbio("case", "issued", CASE).out
    assert "--unlogged" in chatbio("case", "issued", CASE, "again.pdf").err
    assert chatbio("case", "issued", CASE, "again.pdf", "--unlogged").status == 0
    assert (tmp_path / "again.pdf").read_bytes() == b"%PDF as issued"


def test_every_run_of_an_altered_case_says_so(chatbio, case):
    assert chatbio("case", "result", CASE, "--json").json["notices"] == []
    alter(case)
    for command in (("case", "result", CASE), ("case", "run", CASE, "--method", "scap")):
        done = chatbio(*command, "--json")
        assert (done.json["notices"], CASE_FAILED in done.err) == ([CASE_FAILED], True)
    assert CASE_FAILED in chatbio("rerun", CASE).err


def test_a_purge_says_what_it_would_take_and_needs_a_yes(chatbio, case):
    assert "exhibit 2, run 1 and issued report 1" in chatbio("case", "purge", CASE, 2, "--reason", "privileged").err
    assert chatbio("case", "purge", CASE, 2, "--reason", "privileged", "--yes").status == 0
    assert "(purged)" in chatbio("case", "show", CASE).out
    assert chatbio("verify", CASE).status == 0


def test_two_daves_are_not_pooled_without_a_word(chatbio, tmp_path):
    for number, name in enumerate(("a", "b")):
        rows = [(n, (name, "Dave")[n % 2], text) for n, text in enumerate(lines(number, 60))]
        whatsapp(tmp_path / f"{name}.txt", rows)
    (tmp_path / "q.jsonl").write_text(json.dumps({"id": "Q", "text": "who wrote this"}))
    done = chatbio("attribute", "--known", "a.txt", "--known", "b.txt", "--questioned", "q.jsonl", "--method", "scap")
    assert "“Dave” in a.txt and b.txt: taken to be the same person" in done.err


@pytest.mark.parametrize(("options", "who"), [((), "Dave"), (("--pseudonymised",), "K[12]")])
def test_the_report_says_which_candidate_was_pooled_by_name_alone(chatbio, tmp_path, options, who):
    chatbio("case", "create", CASE)
    for number, name in enumerate(("Ann", "Bob")):
        rows = [(n, (name, "Dave")[n % 2], text) for n, text in enumerate(lines(number, 60))]
        chatbio("case", "import", CASE, whatsapp(tmp_path / f"{name}.txt", rows))
    chatbio("case", "roles", CASE, "--candidate", "Ann", "--candidate", "Dave")
    chatbio("case", "mark", CASE, "questioned", "--writer", "Bob")
    chatbio("case", "run", CASE, "--method", "scap")
    chatbio("case", "report", CASE, "report.pdf", *options)
    said = text_of((tmp_path / "report.pdf").read_bytes())
    assert re.search(rf"taken to be one person: {who} \(exhibits 1 and 2\)\. No telephone", said)


def test_an_issued_report_does_not_give_blind_labels_away(chatbio, case, tmp_path):
    chatbio("case", "blind", CASE)
    assert "blind labels away" in chatbio("case", "issued", CASE, "again.pdf").err
    assert not (tmp_path / "again.pdf").exists()


def test_creating_a_case_on_a_terminal_offers_encryption(chatbio, tmp_path, monkeypatch):
    def on_a_terminal():
        monkeypatch.setattr(sys, "stdin", type("Terminal", (), {"isatty": lambda _: True})())
        app()

    assert "not encrypted" in chatbio("case", "create", "plain.chatbio").err
    app = cli.app
    monkeypatch.setattr(cli, "app", lambda **_: on_a_terminal())
    monkeypatch.setattr("typer.confirm", lambda text, default, err: default)
    monkeypatch.setenv("CHATBIO_PASSPHRASE", "sesame")
    chatbio("case", "create", CASE)
    with Case.open(tmp_path / CASE, "sesame") as created:
        assert created.encrypted


def test_arguments_are_not_expanded_on_windows(chatbio, tmp_path, monkeypatch):
    import os

    import typer.core

    (tmp_path / "a").touch()
    monkeypatch.setattr(typer.core, "os", type("Windows", (), {**vars(os), "name": "nt"}))
    chatbio("case", "create", CASE, "--title", "?", "--reference", "$PATH")
    with Case.open(tmp_path / CASE) as created:
        assert (created.settings.details().title, created.settings.details().reference) == ("?", "$PATH")


def test_a_checkout_with_autocrlf_leaves_the_demo_as_it_is(pytestconfig):
    def git(*arguments):
        return subprocess.check_output(["git", "-c", "core.autocrlf=true", *arguments], cwd=pytestconfig.rootpath)

    if not (pytestconfig.rootpath / ".git").exists():
        pytest.skip("needs a clone")
    for name in git("ls-files", "-z", "resources/chatbio_resources/demo").decode().split("\0")[:3]:
        assert git("cat-file", "--filters", f"HEAD:{name}") == git("cat-file", "blob", f"HEAD:{name}")


def alter(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as raw:
        raw.execute("UPDATE messages SET text = 'forged' WHERE id = 5")


def test_whatever_is_listed_from_an_altered_case_says_so(chatbio, case):
    with Case.open(case) as opened:
        opened.studies.add(a_study())
    objects = [("case", "show", CASE), ("case", "compare", CASE, 1, 1), ("study", 1, "--case", CASE)]
    objects.append(("map", "--case", CASE))
    assert [chatbio(*command, "--json").json["notices"] for command in objects] == [[]] * len(objects)
    alter(case)
    assert [chatbio(*command, "--json").json["notices"] for command in objects] == [[CASE_FAILED]] * len(objects)
    assert all(CASE_FAILED in chatbio("case", command, CASE).err for command in ("messages", "log"))


def test_the_writers_of_an_altered_case_go_into_no_other_case_or_population(chatbio, case, tmp_path):
    chatbio("case", "roles", CASE, "--reference", "Writer 2")
    chatbio("case", "create", "next.chatbio")
    alter(case)
    for command in (("case", "reference", "next.chatbio", CASE), ("population", "build", "a.population", CASE)):
        done = chatbio(*command)
        assert (done.status, "fails its integrity check" in done.err) == (1, True), done.err
    assert chatbio("case", "show", "next.chatbio", "--json").json["exhibits"] == []
    assert not (tmp_path / "a.population").exists()


def test_a_population_says_whom_it_pooled_by_name(chatbio, tmp_path):
    for writer, other in enumerate(("Ann", "Bob")):
        rows = [(n, ("Dave", other)[n % 2], text) for n, text in enumerate(lines(writer, 60))]
        whatsapp(tmp_path / f"{other}.txt", rows)
    assert "“Dave”: taken to be the same person" in chatbio("population", "build", "a", "Ann.txt", "Bob.txt").err
    assert "same person" not in chatbio("population", "build", "b", "Ann.txt").err
