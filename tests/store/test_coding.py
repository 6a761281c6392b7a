import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chatbio.errors import CaseError
from chatbio.model import Role
from chatbio.search import Scope
from chatbio.store import Case, MessageSpan, Selection, Subject, SubjectKind
from chatbio.store.spans import as_analysed, as_written
from chatbio.store.types import without_cuts
from chatbio.workflows.coding import coded_spans, count_codes, note_rows, notes_table

DONT, OK = (6, 0, 4), (2, 0, 2)


def counts(case, *scope):
    table = count_codes(case, *scope).table()
    return {row[0]: dict(zip(table.columns[2:], row[2:], strict=True)) for row in table.rows[:-1] if row[1]}


def test_codes_are_counted_by_writer_and_a_parent_counts_each_span_once(chat):
    book = chat.codebook
    assert [code.name for code in book.codes() if code.parent is None] == [
        *("Spelling", "Grammar", "Vocabulary", "Punctuation", "Layout")
    ]
    assert book.apply(book.named("apostrophe").id, [DONT, DONT]) == 1
    assert book.apply(book.named("Spelling > Abbreviation").id, [DONT, OK]) == 2
    assert counts(chat) == {
        "Spelling": {"Ann": 1, "Bob": 1},
        "Spelling > Abbreviation": {"Ann": 1, "Bob": 1},
        "Spelling > Apostrophe": {"Ann": 1, "Bob": 0},
    }
    assert counts(chat, Scope(["Bob"]))["Spelling"] == {"Bob": 1}
    chat.writers.set_role([chat.writers.named("Ann")], Role.CANDIDATE)
    chat.messages.mark_questioned(Selection(ids=[6]), "Q1")
    assert counts(chat)["Spelling > Apostrophe"] == {"Ann": 0, "Q1": 1, "Bob": 0}
    chat.messages.exclude(Selection(ids=[6]))
    assert "Spelling > Apostrophe" not in counts(chat)
    assert ("Spelling > Apostrophe", "excluded", "dont") in [row[:5:2] for row in coded_spans(chat).rows]


def test_a_coded_span_stays_on_its_words_when_others_are_excluded(chat):
    book, code = chat.codebook, chat.codebook.named("Layout").id
    book.apply(code, [(5, 21, 22)])
    chat.messages.exclude_span(5, 0, 6)
    book.apply(code, [(5, 0, 8)], analysed=True)
    found = next(use.found for use in count_codes(chat).uses if use.code.id == code)
    assert [line.match for line in found.lines()] == ["İstanbul", "😀"]
    chat.messages.exclude_span(5, 10, 22)
    assert book.places()[code] == [(5, 0, 4)]
    assert [row[4] for row in coded_spans(chat).rows] == ["İstanbul", "😀"]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 12), max_size=6), st.integers(0, 11), st.integers(1, 12))
def test_offsets_go_to_the_analysed_text_and_back(edges, start, length):
    text, edges = "abcdefghijkl", sorted(edges)
    cuts = [(a, b, "") for a, b in zip(edges[::2], edges[1::2], strict=False) if a < b]
    left = without_cuts(text, cuts)
    span = MessageSpan(1, start, min(start + length, len(text)))
    there = as_analysed(span, cuts)
    kept = left[there.start : there.end]
    assert kept == "".join(c for c in text[span.start : span.end] if c in left)
    if kept:
        assert as_written(there, cuts) == (1, text.index(kept[0]), text.index(kept[-1]) + 1)


def test_every_change_is_logged_undone_and_leaves_runs_fresh(chat):
    def state():
        return chat.codebook.codes(), chat.codebook.codings(), chat.notes.all()

    book, material, states = chat.codebook, chat.snapshot().state, [state()]
    for change in (
        lambda: book.add("Mine"),
        lambda: book.alter(book.named("Comma").id, "Commas", book.named("Mine").id),
        lambda: book.apply(book.named("Mine > Commas").id, [DONT, OK]),
        lambda: book.take_off(book.codings(2)),
        lambda: chat.notes.add("She never wrote dont.", Subject(SubjectKind.SPAN, *DONT)),
        lambda: chat.notes.rewrite(1, "Seldom."),
        lambda: book.remove(book.named("Mine").id),
        lambda: chat.notes.remove(1),
    ):
        change()
        states.append(state())
    assert states[-1][1:] == ([], []) and chat.snapshot().state == material
    summaries = [entry.summary for entry in chat.log.entries()[-8:]]
    assert summaries[2] == "Coded 2 spans as Mine > Commas (message 6 and 2)" and "dont" not in " ".join(summaries)
    for before in reversed(states[:-1]):
        assert state() != before
        chat.log.undo()
        assert state() == before
    assert not chat.check().problems


def test_the_id_of_a_removed_code_is_not_given_again(case):
    first = case.codebook.add("First")
    case.codebook.remove(first)
    assert case.codebook.add("Second") != first


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda case: case.codebook.add(" "), "needs a name"),
        (lambda case: case.codebook.add("SPELLING"), "already"),
        (lambda case: case.codebook.add("New", 999), "no code"),
        (lambda case: case.codebook.alter(1, "Spelling", 2), "below itself"),
        (lambda case: case.codebook.apply(999, [OK]), "no code"),
        (lambda case: case.codebook.apply(1, [OK, (2, 1, 9)]), "no message 2 with"),
        (lambda case: case.codebook.named("Syntax"), "no codes named"),
        (lambda case: case.notes.add(" "), "empty"),
        (lambda case: case.notes.add("x", Subject(SubjectKind.RUN, 1)), "no run"),
        (lambda case: case.notes.add("x", Subject(SubjectKind.WRITER, 99)), "no writer"),
        (lambda case: case.notes.remove(1), "no note"),
    ],
)
def test_what_cannot_be_done_is_refused_and_changes_nothing(chat, change, cause):
    entries = chat.log.entries()
    with pytest.raises(CaseError, match=cause):
        change(chat)
    assert chat.log.entries() == entries and not chat.codebook.codings()


def test_notes_follow_a_merged_writer_and_keep_blind_labels_blind(chat):
    ann, cy = map(chat.writers.named, ("Ann", "Cy"))
    chat.notes.add("Cy is her brother.", Subject(SubjectKind.WRITER, cy))
    chat.notes.add("A question.", Subject(SubjectKind.MESSAGE, 1))
    chat.notes.add("Ask for the other phone.")
    chat.writers.merge([ann, cy])
    chat.close()
    with Case.open(chat.path) as case:
        assert [row[1:5] for row in notes_table(case).rows] == [
            ("writer", "Ann", "", "Cy is her brother."),
            ("message", "Ann, exhibit 1, line 1", "Are you coming tonight?", "A question."),
            ("case", "The case", "", "Ask for the other phone."),
        ]
        case.settings.set_blind(True)
        case.notes.add("K1 drops apostrophes.")
        assert ["brother" in row.note.text or "drops" in row.note.text for row in note_rows(case)] == [0, 0, 0, 1]
        with pytest.raises(CaseError, match="hidden"):
            case.notes.rewrite(1, "Lost")
