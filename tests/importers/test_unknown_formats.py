"""What is not understood is refused with what it seems to be, and ordinary writing is not."""

import pytest

from chatbio.errors import InputError
from chatbio.importers import LayoutNeeded, Reason, marked_layout
from importers.app_exports import word_document, word_table
from importers.exports import reading, said

TURNS = [("Ann Lee", "see u at the café"), ("Bo", "no; not today"), ("Ann Lee", "fine then"), ("Bo", "bye now")]


def chat(entry, turns=TURNS):
    return "".join(entry.format(name=name, text=text, n=n) + "\n" for n, (name, text) in enumerate(turns))


@pytest.mark.parametrize(
    "entry",
    [
        "[09:0{n}] {name}\n{text}",
        "[Yesterday 9:0{n} AM] {name}\n    {text}\n like 1",
        "[3/14 10:0{n} AM] {name}\n{text}\n",
        "{text} by {name}\n{name}\n3/14/2024 10:0{n} AM\n\n{text}\n",
        "{name}  10:0{n} AM\n{text}\n",
        "{name}\n  10:0{n} AM\n{text}",
        "{name} — Today at 10:0{n}\n{text}",
        "{name}, Thu 10:0{n}\n{text}",
        "{name} (14/03/2024 10:0{n}): {text}",
        "10:0{n}:05 From {name} to Everyone:\n\t{text}",
        "10:0{n}:05\t From {name} : {text}",
        "Mar 14, 10:0{n} - {name}: {text}",
        "2024-03-14T10:0{n}:00Z {name}: {text}",
        "14/03/2024 10:0{n} | {name} | {text}",
        "14 March 2024 at 10:0{n}\n{name}\n{text}\n",
    ],
)
def test_a_pasted_chat_is_read_as_one_in_text_or_in_a_document(entry):
    assert said(chat(entry)) == said(word_document(*chat(entry).split("\n"))) == TURNS
    assert "check the senders" in " ".join(reading(chat(entry)).warnings)


def test_two_pasted_messages_are_a_chat():
    assert said(chat("[09:0{n}] {name}\n{text}", TURNS[:2])) == TURNS[:2]


def test_a_typed_time_does_not_open_a_message():
    turns = [*TURNS, ("Ann Lee", "right\nsee you at 10:30\nby the gate"), ("Bo", "ok\nsay 11:00")]
    assert said(chat("{name} 10:0{n} AM\n{text}", turns)) == turns


def test_a_dated_line_without_a_sender_is_not_given_to_the_last_one():
    result = reading(chat("2024-03-14 10:0{n} {name}: {text}") + "2024-03-14 10:09 Cy joined the room\n")
    assert [record.text for record in result.kept] == [text for _, text in TURNS]
    assert result.records[-1].reason is Reason.NOT_UNDERSTOOD


@pytest.mark.parametrize(
    ("unknown", "seeming"),
    [
        (chat("#{n} >> {name} @ 14.03.2024 10:0{n} :: {text}"), "a chat"),
        ("2024.03.14 Thursday\n" + chat("08:5{n} {name} {text}"), "a chat"),
        (chat("{name} wrote on 14/03/2024 at 10:0{n}\n{text}\n"), "a chat"),
        (chat("From: {name}\nTime: 10:0{n}\nMessage: {text}\n"), "a chat"),
        (chat("{name}: {text}"), "a chat"),
        (chat("> {name}:\n{text}\n"), "a chat"),
        (chat("- from: {name}\n  text: {text}."), "settings or fields"),
        (chat("14/03/2024, 10:0{n} - {name}> {text}") * 2 + "14/03/2024, 10:09 - Bo> ps: hi", "as WhatsApp, 8 lines"),
        (chat("14/03/2024, 10:0{n} - Went out {n} times, for what it is worth: {text}"), "phrases that occur once"),
        ("var chat = [\n" + chat('{{"who": "{name}", "says": "{text}"}},') + "];", r"data \(JSON"),
        ("var chat = [\n" + chat("  {{who: '{name}', says: '{text}'}},") + "];", r"data \(JSON"),
        (chat('<line by="{name}">{text}</line>'), r"data \(HTML or XML"),
        (chat("INSERT INTO said VALUES ('{name}', '{text}');"), "dump"),
        (chat("{n}|{name}|{text}"), "a table"),
        (chat("{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text}\n"), "subtitles"),
    ],
)
def test_what_is_not_understood_is_refused_unless_the_analyst_overrules(unknown, seeming):
    with pytest.raises(LayoutNeeded, match=f'log.txt looks like .*{seeming}.*choose the format "text"'):
        reading(unknown, "log.txt")
    assert said(unknown, "log.txt", format="text") == [("log", unknown.strip())]


def test_a_refused_document_names_its_own_format():
    document = word_document(*chat("08:5{n} {name} {text}").split("\n"))
    with pytest.raises(LayoutNeeded, match='choose the format "docx"'):
        reading(document)
    assert len(reading(document, format="docx").kept) == 1
    assert said(document, layout="{time} {sender} {text}")[1] == TURNS[1]


DAY = "I walked to the plots and found the gate open again. Nobody had seen a thing, of course."
PLAY = "ACT I\n\nMARSH: Who left the gate?\nQUELL: Not I, sir.\nMARSH: Then who?\n[He rises.]\nQUELL: Ask the boy.\n"
QUOTED = chat("[10:0{n}] {name}: {text}")


@pytest.mark.parametrize(
    "writing",
    [
        PLAY,
        PLAY.title().replace(": ", ". "),
        "Q: Where were you?\nA: At home.\nQ: All night?\nA: Until 10:30, yes.\n",
        "“When?” asked Holt.\n“At 10:15,” said Ann.\n“Not 10:30?” asked Holt.\n“10:15,” said Ann.\n",
        "".join(f"{day} {n} March 2024, 21:{n}\n{DAY}\n\n" for n, day in enumerate(["Monday", "Friday"] * 3, 11)),
        "".join(f"[{hour}:00] {meal}\n{DAY}\n" for hour, meal in [(8, "Breakfast"), (19, "Dinner")] * 3),
        "".join(f"1{n}/03/2024 21:30\n{DAY}\n\n" for n in range(6)),
        "".join(f"1{n}/03/2024 21:30\n{weather}\n{DAY * 6}\n\n" for n, weather in enumerate(["Rain", "Sun"] * 3)),
        "09:05 I woke late.\n10:15 We drove down.\n11:00 I dug.\n12:30 We ate.\n13:00 I slept.\n",
        "At 10:00 I arrived. At 10:15 he left. At 10:20 I rang. At 10:45 he came back.",
        "John 3:16\nFor the first reading.\nLuke 2:14\nFor the second.\nMark 1:11\nFor the last.\n",
        "Dear Bo,\nFirst: the gate.\nSecond: the shed.\nNote: both are shut.\nAnn\n",
        "\tIt was late.\n\tNobody came.\n\tI left,and went,home.\n",
        "1\nThe gate\n2\nThe shed\n3\nThe pump\n",
        f"{DAY * 8}\nI then received these messages:\n{QUOTED}{DAY * 8}\n",
    ],
)
def test_ordinary_writing_is_read_whole(writing):
    for data in (writing, word_document(*writing.split("\n"))):
        assert [text for _, text in said(data)] == [writing.rstrip()]


@pytest.mark.parametrize("writing", [PLAY, f"{DAY * 8}\n{QUOTED}{DAY * 8}"])
def test_writing_that_may_hold_others_words_is_pointed_out(writing):
    assert "several writers" in reading(writing).warnings[0]


def test_a_statements_own_words_are_not_given_to_the_last_sender_it_quotes():
    with pytest.raises(LayoutNeeded):
        reading(f"I received these messages:\n{QUOTED}I then rang the police.")


def test_a_whatsapp_group_that_is_nearly_all_notices_is_still_whatsapp():
    joins = "".join(f"14/03/2024, 10:{n} - +44 7700 9001{n} ist beigetreten\n" for n in range(10, 40))
    assert said(joins + "14/03/2024, 11:00 - Ann: hallo", "WhatsApp-Chat mit Garten.txt") == [("Ann", "hallo")]


def test_a_long_file_is_judged_as_a_short_one_is():
    turns = [*TURNS, ("Bo", "ps: bring it")] * 2_000
    assert said(chat("2024-03-14 10:00 {name}: {text}", turns)) == turns


@pytest.mark.parametrize(
    ("layout", "entry", "time"),
    [
        ("{sender} wrote on {time}\\n{text}", "{name} wrote on 14/03/2024 at 10:0{n}\n{text}\n", "2024-03-14 10:03"),
        ("{date} ({time}) <{sender}> {text}", "14.3.2024 (10h0{n}) <{name}> {text}", "2024-03-14 10:03"),
        ("{time}\\t{skip}\\t{sender}\\t{text}", "17104104{n}0\tsms\t{name}\t{text}", "2024-03-14 10:00"),
        ("On {date}, {sender} said: {text}", "On 14 March 2024, {name} said: {text}", "2024-03-14 00:00"),
        ("{sender}: {text}", "{name}: {text}", None),
    ],
)
def test_the_analysts_layout_is_followed(layout, entry, time):
    assert said(chat(entry), layout=layout) == TURNS
    last = reading(chat(entry), layout=layout).kept[-1].time
    assert (last and f"{last:%Y-%m-%d %H:%M}") == time


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ("{time} {text}", "needs one {sender}"),
        ("{sender}: {text} {time}", "{text} at its end"),
        ("{who} {sender}: {text}", "no other part"),
        ("{sender}{text}", "must stand between"),
        ("(?P<x>{sender}: {text}", "has no line in the layout"),
    ],
)
def test_a_faulty_layout_is_explained(layout, cause):
    with pytest.raises(InputError, match=cause):
        reading("Ann: hi\nBo: yo", layout=layout)


def test_marks_give_the_layout_of_their_own_message():
    opening = "Title\n12. Ann\t10:01\nhello"
    marks = {"text": (20, 25), "time": (14, 19), "sender": (9, 13)}
    assert marked_layout(opening, marks) == r"{skip}. {sender}\t{time}\n{text}"


ROWS = [(f"1{n + 3}/03/2024 09:05", name, text) for n, (name, text) in enumerate(TURNS)]
HEADER = ("Date and time", "From", "Message")


def test_a_schedule_may_run_over_several_tables():
    document = word_document("Exhibit AB/1", word_table([HEADER, *ROWS[:2]]), "Page 2", word_table(ROWS[2:]))
    assert said(document) == TURNS


def test_a_schedule_without_headings_asks_for_its_columns():
    with pytest.raises(InputError, match="Choose the columns"):
        reading(word_document(word_table(ROWS)))
    assert said(word_document(word_table(ROWS)), columns={"sender": "column 2", "text": "column 3"}) == TURNS


def test_a_schedule_within_a_statement_is_not_the_witnesss_writing():
    document = word_document(DAY * 8, word_table([HEADER, *ROWS]), DAY)
    assert [text for _, text in said(document)] == [f"{DAY * 8}\n{DAY}"]
    assert said(document, format="document-table") == TURNS


def test_any_other_table_is_part_of_its_document():
    document = word_document("Costs", word_table([("Name", "Comment"), ("Twine", "dear"), ("Canes", "cheap")]))
    assert reading(document).format == "docx"


@pytest.mark.parametrize("day", ["14/03/2024", "Yesterday"])
def test_a_reply_copied_from_teams_is_not_given_to_the_one_it_quotes(day):
    pasted = chat("{text} by {name}\n{name}\n" + day + " 10:0{n} am\n\n{text}\n\n👍\n1 Like reaction.\n1\n")
    pasted += f"Begin Reference, fine then by Bo\nBo\n{day} 10:09 am\n\nAnn Lee\n{day} 10:02 am\nfine then\nis it?\n"
    assert said(pasted) == [*TURNS, ("Bo", "is it?")]


def test_a_chat_in_an_unknown_page_waits_for_the_analysts_word():
    page = "<html><body>" + chat("<div><b>{name}</b> 14/03/2024 10:0{n}</div><p>{text}</p>") + "</body></html>"
    with pytest.raises(LayoutNeeded, match='choose the format "html"') as refusal:
        reading(page)
    assert said(page, layout=refusal.value.preview.layout) == TURNS


@pytest.mark.parametrize(
    ("unusual", "typed"),
    [
        ("<r><t>ok</t></r>", "ok"),
        ("<r><t>ok</t></r><del><r><delText>no</delText><br/></r></del>", "ok"),
        ("<pPr><tabs><tab/></tabs></pPr><r><t>ok</t></r><!-- a comment -->", "ok"),
    ],
)
def test_a_cell_of_a_word_table_reads_the_same_whatever_else_the_table_holds(unusual, typed):
    cell = (
        "<pPr/><r><rPr/><t>see</t><tab/><t>you</t><br/></r><r><t>at 9</t><noBreakHyphen/></r></p><p/><p><r><t>x</t></r>"
    )
    table = word_table(
        [("Time", "Sender", "Message"), ("2024-03-14 09:00", "Ann", "1"), ("2024-03-14 09:01", "Bo", "2")]
    )
    table = table.replace("<r><t>1</t></r>", cell).replace("<r><t>2</t></r>", unusual)
    assert [record.text for record in reading(word_document(table)).kept] == ["see\tyou\nat 9\u2011\n\nx", typed]
