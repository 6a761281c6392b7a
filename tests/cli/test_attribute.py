import json
import subprocess
import sys
from datetime import datetime

import pypdfium2
import pytest

from casework import json_lines, whatsapp, write_corpus
from chatbio.methods import METHOD_NAMES
from material import lines

FILES = ("--known", "known.jsonl", "--questioned", "questioned.jsonl")
QUICK = ("--method", "scap")


@pytest.fixture
def corpus(tmp_path):
    write_corpus(tmp_path, writers=5, messages=100, reference=2, questioned=(0, 3))


def pdf_text(path):
    return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(path))


def test_json_ranks_the_candidates_and_gives_what_a_ratio_needs(chatbio, corpus):
    answer = chatbio("attribute", *FILES, "--reference", "reference.jsonl", "--json").json
    assert [(one["id"], one["ranking"][0]["author"]) for one in answer["results"]] == [
        ("Q1", "Writer 0"),
        ("Q2", "Writer 3"),
    ]
    first = answer["results"][0]
    assert {one["author"] for one in first["ranking"]} == {f"Writer {n}" for n in range(5)}
    assert first["ranking"][0].keys() >= {"score", "log10_lr", "interval", "words"}
    assert first.keys() >= {"outcome", "reason"}
    assert not first["evidence"]
    assert (answer["method"], answer["other_methods"], answer["reference_writers"]) == ("fusion", [], 2)
    assert all(answer[key] for key in ("ratio_against", "validation", "checks"))


def test_methods_settings_and_top_are_obeyed(chatbio, corpus):
    options = ("--method", "SCAP", "--method", "cng", "--set", "n=2", "--set", "cng.n=4", "--top", 2, "--explain")
    answer = chatbio("attribute", *FILES, *options, "--json").json
    assert [(one["method"], one["settings"]["n"]) for one in (answer, *answer["other_methods"])] == [
        ("scap", 2),
        ("cng", 4),
    ]
    assert len(answer["results"][0]["ranking"]) == 2
    assert answer["results"][0]["evidence"][0]["spans"]


def test_the_terminal_shows_the_ranking_evidence_and_validation(chatbio, corpus):
    done = chatbio("attribute", *FILES, *QUICK, "--explain")
    assert done.status == 0
    assert all(part in done.out for part in ("Q1: ", "Rank  Candidate", "away from (-) Writer 0", "Trials of scap"))


def test_one_candidate_with_reference_writers_is_verification(chatbio, tmp_path):
    write_corpus(tmp_path, writers=1, reference=6, messages=100, questioned=(0,))
    answer = chatbio("attribute", *FILES, "--reference", "reference.jsonl", *QUICK, "--json").json
    assert (answer["question"], answer["candidates"]) == ("verification", ["Writer 0"])


def test_a_report_lists_the_exhibits_and_compares_the_methods(chatbio, corpus, tmp_path):
    answer = chatbio("attribute", *FILES, *QUICK, "--json", "--report", "out.pdf").json
    assert [one["method"] for one in answer["other_methods"]] == ["pba", "iba"]
    assert all(part in pdf_text(tmp_path / "out.pdf") for part in ("known.jsonl", "Writer 4", "Q2"))


def test_a_corpus_with_its_own_roles_can_be_given_whole(chatbio, tmp_path):
    for name, writer in (("primary_set/Ann_A", 0), ("primary_set/Bob_A", 1), ("secondary_set/Ann_B", 0)):
        path = tmp_path / "corpus" / f"{name}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines(writer, 80, name)), "utf-8")
    (tmp_path / "corpus/primary_set/Ann_Empty.txt").touch()
    done = chatbio("attribute", "--known", "corpus", "--questioned", "corpus", *QUICK, "--json")
    assert [(one["id"], one["ranking"][0]["author"]) for one in done.json["results"]] == [("Ann_B", "Ann")]
    assert "Ann_Empty.txt" in done.err


def test_chats_join_equal_names_and_question_each_sender(chatbio, tmp_path):
    for number in range(2):
        rows = [(200 * n, name, text) for w, name in enumerate("AB") for n, text in enumerate(lines(w, 60, number))]
        whatsapp(tmp_path / f"{number}.txt", [*sorted(rows), (20_000, "Lurker", "<Media omitted>")])
    whatsapp(tmp_path / "q.txt", [(n, "+44 7700 900123", text) for n, text in enumerate(lines(1, 30, "q"))])
    done = chatbio("attribute", "--known", "0.txt", "--known", "1.txt", "--questioned", "q.txt", *QUICK, "--json")
    [result] = done.json["results"]
    assert "No words by Lurker" in done.err
    assert (result["id"], [one["author"] for one in result["ranking"]]) == ("+44 7700 900123", ["B", "A"])


def append(path, row):
    path.write_text(path.read_text() + json.dumps(row) + "\n")


BAD_INPUT = {
    "missing": (lambda known, _: known.unlink(), "known.jsonl"),
    "empty": (lambda known, _: known.write_text(""), "known.jsonl is empty"),
    "binary": (lambda _, questioned: questioned.write_bytes(bytes(range(256)) * 9), "questioned.jsonl"),
    "cut off": (lambda _, questioned: questioned.write_bytes(questioned.read_bytes()[:40]), "questioned.jsonl"),
    "no text": (lambda known, _: append(known, {"author": "Mute", "text": " "}), "“Mute” has no text"),
    "empty text": (lambda _, questioned: append(questioned, {"id": "Blank", "text": ""}), "“Blank” has no text"),
}


@pytest.mark.parametrize("kind", BAD_INPUT)
def test_bad_input_is_named(chatbio, corpus, tmp_path, kind):
    spoil, named = BAD_INPUT[kind]
    spoil(tmp_path / "known.jsonl", tmp_path / "questioned.jsonl")
    done = chatbio("attribute", *FILES, *QUICK, "--json")
    assert (done.status, done.out) == (1, "")
    assert named in done.err


def test_a_missing_file_beside_a_good_one_stops_the_analysis(chatbio, corpus):
    done = chatbio("attribute", *FILES, "--known", "typo.jsonl", *QUICK)
    assert (done.status, "typo.jsonl" in done.err) == (1, True)


@pytest.mark.parametrize("path", ["nowhere/out.pdf", ".", "out.txt", "known.csv"])
def test_a_report_that_cannot_be_written_is_refused_first(chatbio, path, tmp_path):
    (tmp_path / "known.csv").touch()
    done = chatbio("attribute", *FILES, "--known", "known.csv", "--report", path, "--force")
    assert (done.status, f"{path} cannot be written" in done.err) == (1, True)


@pytest.mark.parametrize(
    "wrong", [("--method", "guess"), ("--set", "n"), ("--set", "colour=red"), ("--set", "pba.n=3"), ("--top", "0")]
)
def test_wrong_usage_has_status_two(chatbio, corpus, wrong):
    assert chatbio("attribute", *FILES, *wrong).status == 2


def test_read_prints_a_message_on_each_line_and_asks_for_the_date_order(chatbio, tmp_path):
    whatsapp(tmp_path / "chat.txt", [(0, "Ann", "hi"), (1, "Ann", "<Media omitted>")], start=datetime(2024, 4, 3, 9))
    unsure = chatbio("read", "chat.txt", "--json")
    assert (unsure.json["author"], unsure.json["text"], unsure.json["time"]) == ("Ann", "hi", None)
    assert "--date-order" in unsure.err
    assert chatbio("read", "chat.txt", "--json", "--date-order", "dmy").json["time"] == "2024-04-03T09:00:00"
    assert "[placeholder] <Media omitted>" in chatbio("read", "chat.txt", "--all").out
    assert chatbio("read", "gone.txt").status == 1


def test_a_text_cannot_steer_the_terminal(chatbio, tmp_path):
    json_lines(tmp_path / "rows.jsonl", [{"author": "[red]Ann\x1b]0;x\x07", "text": "\x1b[2J\u202eevil"}])
    out = chatbio("read", "rows.jsonl").out
    assert "[red]Ann" in out
    assert "[U+001B][2J[U+202E]evil" in out
    assert "\x1b" not in out


def test_methods_lists_each_with_its_settings(chatbio):
    assert [one["name"] for one in chatbio("methods", "--json").json] == list(METHOD_NAMES)
    assert "--set n=" in chatbio("methods", "pba").out


def test_link_finds_one_writer_behind_two_accounts(chatbio, tmp_path):
    accounts = [(f"account {n}", writer) for n, writer in enumerate([*range(12), 0])]
    rows = [{"author": name, "text": text} for name, writer in accounts for text in lines(writer, 150, name)]
    json_lines(tmp_path / "accounts.jsonl", rows)
    first = chatbio("link", "--known", "accounts.jsonl", "--json").json["links"][0]
    assert {first["first"], first["second"]} == {"account 0", "account 12"}
    assert "account 12" in chatbio("link", "--known", "accounts.jsonl", "--top", 1).out


def test_rolling_places_a_change_of_writer(chatbio, corpus, tmp_path):
    json_lines(tmp_path / "questioned.jsonl", [{"id": "T", "text": "\n".join(lines(0, 80, 5) + lines(1, 80, 5))}])
    [change] = chatbio("rolling", *FILES, "--json").json["timelines"][0]["changes"]
    assert (change["before"], change["after"], abs(change["line"] - 80) <= 15) == ("Writer 0", "Writer 1", True)
    assert "Most similar before" in chatbio("rolling", *FILES).out


def test_the_demo_gives_a_report_and_a_case_that_verifies(chatbio, tmp_path):
    done = chatbio("demo", "--report", "demo.pdf", "--case", "demo.chatbio", "--json")
    assert (len(done.json["results"]), len(done.json["candidates"]), "fiction" in done.err) == (2, 6, True)
    assert "fiction" in pdf_text(tmp_path / "demo.pdf").lower()
    assert chatbio("verify", "demo.chatbio").status == 0


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "rich", "sqlcipher3"}),
        (["attribute", *FILES, "--json"], {"sklearn", "matplotlib", "typst", "PySide6", "rich"}),
    ],
)
def test_commands_load_only_what_they_need(corpus, tmp_path, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "chatbio.cli", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & unwanted


def test_subfolders_that_may_be_one_persons_are_named(chatbio, tmp_path):
    for writer, name in enumerate(("known/North/Ann", "known/North/Bo", "known/Cy", "questioned")):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "a.txt").write_text("\n".join(lines(writer, 60)), "utf-8")
    done = chatbio("attribute", "--known", "known", "--questioned", "questioned", *QUICK)
    assert (done.status, "North/Ann and North/Bo are each taken to be a writer" in done.err) == (0, True)


def test_a_case_folder_given_for_both_roles_questions_only_what_is_filed_so(chatbio, tmp_path):
    for writer, name in enumerate(("Suspects/Ann", "Suspects/Bo", "Disputed")):
        (tmp_path / "case" / name).mkdir(parents=True)
        (tmp_path / "case" / name / "note.txt").write_text("\n".join(lines(writer, 60)), "utf-8")
    [result] = chatbio("attribute", "--known", "case", "--questioned", "case", "--json", *QUICK).json["results"]
    assert (result["id"], {one["author"] for one in result["ranking"]}) == ("note", {"Ann", "Bo"})
