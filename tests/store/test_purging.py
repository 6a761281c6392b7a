import sqlite3
import zlib
from contextlib import closing, suppress

import pytest

from casework import QUICK, a_study, add, fill, whatsapp
from chatbio.errors import CaseError
from chatbio.model import Role
from chatbio.store import Case, Purge, Selection, Stage
from chatbio.store.notes import Subject, SubjectKind
from chatbio.workflows import runs

SECRET = "counsel advises a guilty plea"


def readable(folder):
    """Every byte of the case's files, and all that its blobs and log unpack to."""
    with closing(sqlite3.connect(folder / "case.chatbio")) as raw:
        packed = raw.execute("SELECT data FROM blobs UNION ALL SELECT changes FROM log").fetchall()
    found = [path.read_bytes() for path in folder.iterdir() if "chatbio" in path.name]
    for (data,) in packed:
        with suppress(zlib.error):
            found.append(zlib.decompress(data))
    return b"".join(found)


@pytest.fixture
def mistaken(case, tmp_path):
    """Exhibit 3 is privileged. Run 1 came before it, run 2 used it, and run 3 did not."""
    fill(case, tmp_path, writers=3, messages=30)
    case.report.issue(runs.run(case, QUICK), "first.pdf", b"%PDF first")
    rows = [(n, ("Solicitor", "Writer 0")[n % 2], f"{SECRET} {n}") for n in range(40)]
    add(case, whatsapp(tmp_path / "privileged.txt", rows), role=Role.CANDIDATE, join_names=True)
    ids = case.messages.find(Selection(exhibits=[3]))
    case.messages.mark_questioned(Selection(ids=ids[:4]), name="Advice")
    case.codebook.apply(1, [(ids[5], 0, 7)])
    case.notes.add("look at this", Subject(SubjectKind.MESSAGE, ids[5]))
    case.annotations.put("tagger", {SECRET: SECRET.encode()})
    case.report.reopen()
    case.report.issue(runs.run(case, QUICK), "second.pdf", SECRET.encode())
    case.studies.add(a_study(refusals=(SECRET,)))
    case.exhibits.withdraw(3)
    runs.run(case, QUICK)
    return case


def test_a_purge_leaves_its_hash_and_reason_and_none_of_its_words(mistaken, tmp_path):
    case, digest, entries = mistaken, mistaken.exhibits.get(3).sha256, mistaken.log.entries()
    assert SECRET.encode() in readable(tmp_path)
    plan = case.exhibits.plan_purge([3])
    assert plan == Purge(exhibits=(3,), runs=(2,), studies=(1,), issued=(2,))
    case.exhibits.purge(plan, "legally privileged")
    assert SECRET.encode() not in readable(tmp_path)
    *earlier, last = case.log.entries()
    assert (earlier, digest in last.summary, "legally privileged" in last.summary) == (entries, True, True)
    assert case.check().problems == ()
    assert "Solicitor" not in case.writers.names().values()
    assert (case.notes.all(), case.log.undoable(), case.report.state().stage) == ([], None, Stage.DRAFT)
    assert ([run.number for run in case.runs.all()], case.report.pdf(1)) == ([1, 3], b"%PDF first")
    assert runs.rerun(case, 3).same
    for refused in (lambda: case.exhibits.data(3), lambda: case.exhibits.withdraw(3, False), lambda: case.runs.get(2)):
        with pytest.raises(CaseError, match="legally privileged"):
            refused()


def test_no_number_is_given_again_after_a_purge(mistaken, tmp_path):
    last = mistaken.check().messages
    mistaken.exhibits.purge(mistaken.exhibits.plan_purge([3]), "mistake")
    assert add(mistaken, whatsapp(tmp_path / "more.txt", [(0, "Dee", "hello")])).exhibits == (4,)
    assert mistaken.messages.find(Selection(exhibits=[4])) == [last + 1]
    assert (runs.run(mistaken, QUICK), mistaken.check().problems) == (4, ())


def test_a_purge_needs_a_reason_and_takes_no_more_than_was_agreed(mistaken):
    plan = mistaken.exhibits.plan_purge([3])
    with pytest.raises(CaseError, match="reason"):
        mistaken.exhibits.purge(plan, " ")
    mistaken.studies.add(a_study())
    with pytest.raises(CaseError, match="Nothing was purged"):
        mistaken.exhibits.purge(plan, "mistake")
    assert SECRET.encode() in mistaken.exhibits.data(3)


def test_a_purge_takes_the_same_file_twice_imported_and_keeps_the_passphrase(tmp_path):
    with Case.create(tmp_path / "case.chatbio", "sesame") as case:
        add(case, path := whatsapp(tmp_path / "chat.txt", [(0, "Ann", SECRET), (1, "Bo", SECRET)]))
        add(case, path, questioned=True)
        case.exhibits.purge(case.exhibits.plan_purge([1]), "mistake")
    with Case.open(case.path, "sesame") as case:
        assert (case.encrypted, case.check().messages, case.check().problems) == (True, 0, ())


def test_a_purged_file_is_pointed_out_when_it_comes_again(mistaken, tmp_path):
    mistaken.exhibits.purge(mistaken.exhibits.plan_purge([3]), "privileged")
    again = add(mistaken, tmp_path / "privileged.txt")
    assert again.notes == ("privileged.txt is the file that was purged as exhibit 3 (privileged).",)
