from datetime import datetime

import pypdfium2
import pytest

import phone
from casework import add
from chatbio.errors import CaseError, SettingError
from chatbio.habits import wording
from chatbio.habits.editing import own_variable
from chatbio.habits.types import Acceptance, FormKind, Variant, spelt
from chatbio.model import Role
from chatbio.store import Case, Marker, Selection
from chatbio.workflows.habits import export_table, habit_table, hits_of, marked_habits, presented_table, survey_of


@pytest.fixture
def case(tmp_path):
    with Case.create(tmp_path / "phone.chatbio") as case:
        add(case, phone.chat(tmp_path / "chat.txt", 120), role=Role.CANDIDATE)
        case.messages.mark_questioned(Selection(since=datetime(2024, 5, 1)))
        yield case


def row(case, word):
    listed = (row for row in habit_table(case).rows if row.variable.decision is not Acceptance.REJECTED)
    listed = (row for row in listed if row.variable.kind != "closings")
    return next(row for row in listed if word in [variant.name for variant in row.variable.variants])


def names(variable):
    return {variant.name for variant in variable.variants}


def test_the_questioned_columns_wait_for_the_freeze_which_is_logged_and_cannot_be_undone(case):
    with pytest.raises(CaseError, match="No variable is accepted"):
        case.variables.freeze()
    case.variables.accept([row(case, "ü").variable])
    assert habit_table(case).asked == presented_table(case).asked == () and not marked_habits(case)
    case.variables.freeze()
    assert case.log.entries()[-1].summary == "Froze the list of 1 variable before the questioned columns were shown"
    with pytest.raises(CaseError, match="frozen"):
        case.variables.save(own_variable("late", spelt("key")))
    case.log.undo()
    table = habit_table(case)
    assert [asked.name for asked in table.asked] == ["Q1", *(f"Q1.{n}" for n in range(1, 7))]
    assert [row.asked.written.sum(axis=1).tolist() for row in table.rows] == [[3, 1, 1, 0, 1, 0, 0]]
    assert [(m.habit, m.writers) for marks in marked_habits(case).values() for m in marks][-1] == ("“u”", ("Darren",))
    assert case.check().intact


def test_a_reopened_list_says_so(case):
    case.variables.accept([row(case, "ü").variable])
    case.variables.freeze()
    case.variables.reopen()
    assert habit_table(case).asked == ()
    case.variables.freeze()
    assert "reopened after the questioned columns were shown" in wording.provenance(habit_table(case))


def test_join_split_and_undo(case):
    you, tomorrow = row(case, "ü").variable, row(case, "tmr").variable
    whole = case.variables.join([you, tomorrow])
    assert names(row(case, "tmr").variable) == names(you) | names(tomorrow)
    case.variables.split(whole, names(tomorrow))
    assert (names(row(case, "tmr").variable), names(row(case, "ü").variable)) == (names(tomorrow), names(you))
    case.log.undo()
    case.log.undo()
    assert case.variables.all() == []
    with pytest.raises(SettingError, match="leave at least one"):
        case.variables.split(you, names(you))


def test_a_false_hit_is_struck_out_and_restored(case):
    before = row(case, "tmr")
    hits, texts = hits_of(case, before.variable), survey_of(case).texts
    place = texts.messages[hits.messages[0]].id, int(hits.starts[0] - texts.breaks[hits.messages[0]] - 1)
    case.variables.strike(before.variable, [place])
    after = row(case, "tmr")
    assert (after.known.written.sum(), after.struck) == (before.known.written.sum() - 1, 1)
    assert hits_of(case, before.variable, struck=True).starts.tolist() == [hits.starts[0]]
    case.variables.strike(before.variable, [place], restore=True)
    assert row(case, "tmr").struck == 0


def test_a_marker_is_a_variable(case):
    case.markers.save(Marker("Short", "tmr", "word", instead_of="tomorrow", note="Hers."))
    (marker,) = presented_table(case).rows
    assert (marker.variable.name, marker.variable.note) == ("Short", "Hers.")
    found = next(row for row in habit_table(case).rows if row.variable.name.count("tmr"))
    assert sorted(marker.known.written.ravel()) == sorted(found.known.written.ravel())
    case.variables.remove([marker.variable])
    assert case.variables.all() == []


def test_codes_are_variants_and_the_table_follows_the_coding(case):
    code = case.codebook.codes()[-1]
    message = case.material().writers[0].messages[0]
    case.variables.save(own_variable("Coded", [Variant("coded", FormKind.CODE, (str(code.id),))]))
    assert row(case, "coded").known.written[:, 0].sum() == 0
    case.codebook.apply(code.id, [(message.id, 0, 2)])
    assert row(case, "coded").known.written[:, 0].tolist() == [1, 0]


def test_printing_is_no_way_round_the_freeze(case, tmp_path):
    export_table(case, tmp_path / "early.pdf")
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "early.pdf"))
    assert "Mei" in text and "Q1" not in text


def test_the_table_is_printed_without_a_run(case, tmp_path):
    case.variables.accept([row(case, "ü").variable])
    case.variables.freeze()
    export_table(case, tmp_path / "table.pdf")
    text = " ".join(
        " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "table.pdf")).split()
    )
    counts = row(case, "ü").known.written[0]
    assert f"{counts.max()}/{counts.sum()}" in text and "Q1.4" in text and "The examiner froze this list" in text
    export_table(case, tmp_path / "table.csv")
    assert "Q1.6: of" in (tmp_path / "table.csv").read_text("utf-8-sig")


def test_a_spelling_is_marked_though_it_holds_a_lines_first_letter(case):
    first = next(marks for marks in marked_habits(case).values() if any(mark.habit == "“dun”" for mark in marks))
    assert [mark.habit for mark in first if not mark.start] == ["a small letter starting a line", "“dun”"]
