import gzip
import json

import pytest

from chatbio.errors import Cancelled, InputError
from chatbio.importers import Exhibit, gather, limits, read
from chatbio.progress import Progress
from importers.exports import chat, reading, whatsapp, zipped

CHAT = "14/03/2024, 09:00 - Ann: notes.txt (file attached)\n14/03/2024, 09:01 - Ann: hi\n"


@pytest.fixture(params=["folder", "zip"])
def gathered(request, tmp_path):
    def gathered(files):
        files = files if isinstance(files, dict) else dict.fromkeys(files, "words")
        root = tmp_path / ("corpus" if request.param == "folder" else "corpus.zip")
        if request.param == "zip":
            root.write_bytes(zipped(files))
        else:
            for name, content in files.items():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return gather([root])

    return gathered


def senders(batch):
    assert not batch.failures
    return [(s.label, s.stated, s.role) for exhibit in batch.exhibits for s in read(exhibit).senders]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["Ann/a_1.txt", "Ann/2020/b.txt", "Bö/c.txt"], [("Ann", True, "")] * 2 + [("Bö", True, "")]),
        (["all/Ann/a.txt", "all/Bo/a.txt", "all/README.txt"], [("Ann", True, ""), ("Bo", True, "")]),
        (["Ann_One.TXT", "note.txt", ".hidden", "a.chatbio-wal", "a.jpg"], [("Ann", True, ""), ("note", False, "")]),
        (
            ["primary_set/Ann_A.txt", "secondary_set/Ann_B.txt"],
            [("Ann", True, "known"), ("Ann_B", False, "questioned")],
        ),
        (
            ["EN01/known01.txt", "EN01/unknown.txt", "truth.txt"],
            [("EN01", True, "known"), ("EN01/unknown", False, "questioned")],
        ),
        (
            {"load.csv": "Ann,C:\\texts\\docs\\a.txt,\n,/home/x/b.txt,By Ann\n", "docs/a.txt": "x", "b.txt": "y"},
            [("Ann", True, "known"), ("b", False, "questioned")],
        ),
    ],
)
def test_the_filing_names_the_author(gathered, files, expected):
    assert senders(gathered(files)) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["Ann/letter_1.txt", "Ann/letter_2.txt", "Bo/letter1.txt"], ["Ann", "Ann", "Bo"]),
        (["Ann/2020/a.txt", "Ann/2021/a.txt", "Bo/a.txt", "Bo/old/b.txt"], ["Ann", "Ann", "Bo", "Bo"]),
        (["known/Ann.txt", "known/Bo.txt", "questioned/note.txt"], ["Ann", "Bo", "note"]),
        (["early/Ann_1.txt", "early/Bo_1.txt", "late/Ann_2.txt", "late/Bo_2.txt"], ["Ann", "Bo", "Ann", "Bo"]),
    ],
)
def test_folders_given_side_by_side_are_authors_unless_their_files_name_others(tmp_path, files, expected):
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("words")
    assert [label for label, _, _ in senders(gather(sorted(tmp_path.iterdir())))] == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["Other people/Cy/a.txt", "Suspects/Ann/a.txt", "Suspects/Bo/a.txt"], ["Cy", "Ann", "Bo"]),
        (["E-mails/Ann/a.txt", "E-mails/Bo/a.txt", "Letters/Ann/a.txt"], ["Ann", "Bo", "Ann"]),
        (["Ann/Emails/a.txt", "Ann/Letters/a.txt", "Bo/Letters/a.txt"], ["Ann", "Ann", "Bo"]),
        (["2020/Ann/a.txt", "2020/Bo/a.txt", "2021-03/Ann/a.txt"], ["Ann", "Bo", "Ann"]),
        (["Įtariamieji/Ann_a.txt", "Įtariamieji/Bo_a.txt", "kiti/Cy_a.txt"], ["Ann", "Bo", "Cy"]),
        (["17/a.txt", "2020/a.txt"], ["17", "2020"]),
        (["blog 1/a.txt", "blog 1/b.txt", "blog 2/a.txt"], ["blog 1", "blog 1", "blog 2"]),
        (["North/Ann/a.txt", "North/Bo/a.txt", "Cy/a.txt"], ["Cy", "North/Ann", "North/Bo"]),
        (["letter_1.txt", "letter_2.txt"], ["letter_1", "letter_2"]),
    ],
)
def test_a_folder_that_names_no_person_is_never_a_writer(gathered, files, expected):
    assert sorted(label for label, _, _ in senders(gathered(files))) == sorted(expected)


def test_a_folder_gives_its_role_in_an_examiners_words(gathered):
    batch = gathered(["Disputed letters/a.txt", "Known writings/Ann/a.txt"])
    assert senders(batch) == [("a", False, "questioned"), ("Ann", True, "known")]


@pytest.mark.parametrize(
    ("folder", "files", "expected"),
    [
        ("Ann Marsh", ["Note 1.txt", "letter_2.txt", "2024-03-14.txt"], ["Ann Marsh"] * 3),
        ("Ann Marsh", ["2020/Letter.txt", "Essays/Essay 1.txt"], ["Ann Marsh"] * 2),
        ("suspect", ["to the bank.txt", "complaint.txt"], ["suspect"] * 2),
        ("suspects", ["text1.txt", "text2.txt"], ["text1", "text2"]),
        ("Book Club", ["Ann.txt", "Letter from Bo.txt"], ["Ann", "Letter from Bo"]),
        ("Book Club", ["1.txt", "2.txt"], ["1", "2"]),
    ],
)
def test_a_folder_by_itself_is_one_writers_unless_its_files_may_name_several(tmp_path, folder, files, expected):
    for name in files:
        (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / folder / name).write_text("words")
    (tmp_path / f"{folder}.zip").write_bytes(zipped(dict.fromkeys(files, "words")))
    for path in (folder, f"{folder}.zip"):
        assert [label for label, _, _ in senders(gather([tmp_path / path]))] == expected


def test_pan_problems_keep_their_candidates_apart(gathered):
    files = {f"p{n}/{name}": "{}" for n in (1, 2) for name in ("problem-info.json", "candidate1/known1.txt")}
    assert [label for label, _, _ in senders(gathered(files))] == ["p1/candidate1", "p2/candidate1"]


def test_what_was_sent_in_a_chat_is_not_taken_for_a_document(gathered):
    batch = gathered({"WhatsApp Chat.txt": CHAT, "notes.txt": "minutes", "IMG-20240314-WA0001.jpg": "x"})
    assert senders(batch) == [("Ann", True, "")]


def test_a_slack_export_resolves_its_users(gathered):
    day = [{"type": "message", "user": "U1", "ts": "1.0", "text": "hi"}]
    files = {"users.json": [{"id": "U1", "name": "ann"}], "channels.json": [], "plots/2024-03-14.json": day}
    assert senders(gathered({name: json.dumps(rows) for name, rows in files.items()})) == [("ann", True, "")]


def test_one_bad_file_is_reported_and_the_others_come_with_their_bytes(gathered):
    batch = gathered({"bad.zip": zipped({"a.txt": "x"})[:30], "chats.zip": zipped({"a.txt": CHAT, "b.txt": CHAT})})
    assert ["bad.zip is damaged" in failure.message for failure in batch.failures] == [True]
    assert [exhibit.data for exhibit in batch.exhibits] == [CHAT.encode()] * 2
    assert "SHA-256" in batch.exhibits[0].origin


def test_a_missing_file_and_an_empty_folder_are_named(tmp_path):
    missing, empty = gather([tmp_path / "gone.txt", tmp_path]).failures
    assert "gone.txt does not exist" in missing.message
    assert "holds no files" in empty.message


def test_a_manifest_never_leads_out_of_its_folder(tmp_path):
    (tmp_path / "private.txt").write_text("not evidence")
    manifest = tmp_path / "case" / "load.csv"
    manifest.parent.mkdir()
    manifest.write_text(f"Ann,../private.txt,\nBo,{tmp_path / 'private.txt'},\n")
    batch = gather([manifest])
    assert (len(batch.exhibits), len(batch.failures)) == (0, 2)


def test_a_table_of_messages_that_name_files_is_no_manifest(gathered):
    assert senders(gathered({"rows.csv": "author,text\nAnn,see notes.txt\n"})) == [("Ann", True, "")]


def test_archives_nested_past_the_limit_are_refused(gathered):
    data = zipped({"a.txt": "x"})
    for _ in range(limits.NESTED_ARCHIVES):
        data = zipped({"inner.zip": data})
    assert "which is the limit" in gathered({"outer.zip": data}).failures[0].message


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"_chat.txt": data})])
def test_compression_past_the_limit_is_refused(pack):
    with pytest.raises(InputError, match="250 times its size"):
        reading(pack(bytes(limits.RATIO_APPLIES_FROM + 1)))


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "limit for one file" in gather([tmp_path / "huge.txt"]).failures[0].message


def test_reading_reports_progress_and_can_be_cancelled():
    done = []
    with pytest.raises(Cancelled):
        read(
            Exhibit("chat", whatsapp(chat(0, 10_000))),
            Progress(lambda share, _: done.append(share), lambda: bool(done)),
        )
    assert 0 < done[0] < 1


def test_discords_data_package_is_the_messages_of_its_owner(gathered):
    row = {"ID": 2, "Timestamp": "2024-03-14 10:01:00", "Contents": "hi", "Attachments": ""}
    batch = gathered(
        {
            "Account/user.json": '{"id": "7", "username": "moss"}',
            "Activity/events.json": '{"event_type": "app_opened"}',
            "Messages/c1/channel.json": '{"id": "1"}',
            "Messages/c1/messages.json": json.dumps([row]),
            "Messages/c2/messages.csv": 'ID,Timestamp,Contents,Attachments\n3,2024-03-14 10:02:00+00:00,"yes, ok",\n',
        }
    )
    records = [record for exhibit in batch.exhibits for record in read(exhibit).kept]
    assert [(r.sender.label, r.sender.identifier, r.thread, r.text) for r in records] == [
        ("moss", "discord:7", "c1", "hi"),
        ("moss", "discord:7", "c2", "yes, ok"),
    ]
