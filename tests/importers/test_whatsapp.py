from datetime import datetime

import pytest

from chatbio.errors import InputError
from chatbio.importers import Reason
from importers.exports import reading, said

LRM = "\u200e"


def android(*entries):
    return "".join(f"14/03/2024, 09:{minute:02} - {entry}\n" for minute, entry in enumerate(["Ann: hi", *entries]))


def ios(*entries):
    """An entry that starts with + is one that iOS marks as having media."""
    return "".join(
        f"{LRM * entry.startswith('+')}[14/03/2024, 09:{minute:02}:00] {entry.removeprefix('+')}\r\n"
        for minute, entry in enumerate(["Ann: hi", *entries])
    )


@pytest.mark.parametrize(
    "export",
    [
        *map(
            android,
            [
                "Bo: <Médias omis>",
                "Bo: <Без медиафайлов>",
                "Bo: <Hakuna faili ya midia>",
                "Bo: <メディアなし>",
                "Bo: <media omitted>",
                "Bo: \u200f<המדיה לא נכללה>",
                "Bo: <Media omitted> <This message was edited>",
                "Bo: Bu mesaj silindi.",
                "Bo: Ce message a été supprimé",
                "Bo: Missed voice call",
                "Bo:",
                "Bo: VID-20240314-WA0001.mp4 (faili limeambatishwa)",
                "Bo: Tobin Marsh.vcf (file attached)",
                "Bo: lease.pdf (file attached)\nlease.pdf",
                "Bo: ubicación: https://maps.google.com/?q=-34.6,-58.4",
                "Bo: live location shared",
                "Bo: POLL:\nWhich day?\nOPTION: Friday (2 votes)\nOPTION: Sunday (0 votes)\n",
                "Bo: ENCUESTA:\n¿Cuándo?\nOPCIÓN: hoy (1 voto)",
                "Meta AI: Here is a poem.",
                "Bo hat die Gruppe „Garten: Nord“ erstellt.",
                "Bo a créé le groupe « Jardin : nord »",
                "Bo alianzisha kikundi “Shamba: kaskazini”",
                "Bo heeft de groepsnaam gewijzigd van 'a' naar 'b: c'",
                "Bo changed the subject to Plan: B",
                "Bo changed the group description\nRules: none",
            ],
        ),
        *map(
            ios,
            [
                f"Bo: {LRM}Ujumbe huu ulifutwa.",
                f"+Bo: {LRM}<Anhang: 00000003-PHOTO.jpg>",
                f"+Bo: Vertrag.pdf • {LRM}3 Seiten {LRM}<Anhang: 00000004-Vertrag.pdf>",
                f"+Bo: budget.xlsx {LRM}document omitted",
                f"Bo: {LRM}POLL:\nWhen?\n{LRM}OPTION: now ({LRM}1 vote)",
                "\u200fBo: \u200fהתמונה הושמטה",
                "Bo: image omitted",
                "Bo: <attached: 00000003-PHOTO-2024.jpg>",
                "Bo: IMG_1.jpg <attached>",
                "Bo: rules.pdf • 2 pages document omitted",
                "Plots: Messages and calls are end-to-end encrypted. No one else can read them.",
                "Bo: Bo created group “Plots”",
                "Plots: Bo added you",
                "Bo: Bo left",
                "Bo: Missed voice call. Tap to call back",
                "Bo added Cy",
            ],
        ),
    ],
)
def test_what_the_app_wrote_is_accounted_for_and_not_kept(export):
    result = reading(export)
    assert [record.text for record in result.kept] == ["hi"]
    assert len(result.records) == 2


@pytest.mark.parametrize(
    "typed",
    [
        "<sigh>",
        "<rolls eyes>",
        "write to <bo@example.org>",
        "use a <div>",
        "see report.pdf (the new one)",
        "it said image omitted",
        "meet here: https://maps.google.com/?q=1.5,2.5 at six",
        "NOTE:\nbring cash\nPS: and keys",
        "agenda\n3/15/24, 10:00 AM - dentist",
    ],
)
@pytest.mark.parametrize("export", [android, ios])
def test_typed_text_that_resembles_the_apps_is_kept(export, typed):
    assert said(export(f"Bo: {typed}", f"Cy: {LRM}image omitted"))[1:] == [("Bo", typed)]


@pytest.mark.parametrize(
    "export",
    [
        android("Bo: <Media omitted>\nlook"),
        android("Bo: IMG-20240314-WA0001.jpg (file attached)\nlook <This message was edited>"),
        android("Bo: look <Diese Nachricht wurde bearbeitet.>"),
        android("Bo: look <Se editó este mensaje.>"),
        android("Bo: @\u2068Ann from work\u2069 look"),
        android("Bo: look\n[13/03, 23:41] Iris: pay up\nor else"),
        android("Bo: look\n[11:41 PM, 3/13/2024] Iris: pay up"),
        ios(f"Bo: look {LRM}<Ujumbe huu umehaririwa>"),
        ios(f"+Bo: look {LRM}picha haijajumuishwa"),
        ios(f"+Bo: look {LRM}image omitted {LRM}<This message was edited>"),
        android("Bo: <Media omitted> look"),
    ],
)
def test_only_the_typed_part_of_a_message_counts_and_the_rest_can_be_restored(export):
    record = reading(export).kept[1]
    assert record.authored == "look"
    assert record.text in export.replace("\r", "")


def test_on_ios_a_notice_that_was_typed_lacks_the_mark():
    assert len(said(ios("Bo: This message was deleted", f"Cy: {LRM}This message was deleted."))) == 2
    assert len(said(ios("Bo: I added you", "Cy: Voice call, tomorrow?"))) == 3


def test_a_suffix_in_an_unknown_language_is_learnt_from_its_repetition():
    export = android("Bo: ndiyo <Ujumbe huu umehaririwa>", "Cy: hapana <Ujumbe huu umehaririwa>")
    assert said(export)[1:] == [("Bo", "ndiyo"), ("Cy", "hapana")]


def test_a_sentence_that_several_senders_repeat_is_pointed_out():
    result = reading(android(*(f"{name}: Ujumbe huu ulifutwa kabisa" for name in ("Bo", "Cy", "Bo", "Di"))))
    assert "line 2" in result.warnings[0]


def test_day_and_month_are_never_guessed():
    export = "03/04/2024, 09:00 - Ann: hi\n05/04/2024, 09:00 - Bo: yo\n"
    result = reading(export)
    assert (result.date_order, [record.time for record in result.kept]) == ("ambiguous", [None, None])
    assert reading(export, date_order="dmy").kept[0].time == datetime(2024, 4, 3, 9)
    assert reading(export, date_order="mdy").kept[0].time == datetime(2024, 3, 4, 9)


def test_a_short_year_that_may_come_first_is_asked_about():
    export = "".join(f"24/03/{day}, 09:00 - Ann: hi\n" for day in (14, 15, 16))
    assert reading(export).date_order == "ambiguous"
    assert reading(export, date_order="ymd").kept[0].time == datetime(2024, 3, 14, 9)


def test_an_order_that_the_dates_rule_out_is_overruled_with_a_warning():
    result = reading(android(), date_order="mdy")
    assert result.kept[0].time == datetime(2024, 3, 14, 9)
    assert "mdy" in result.warnings[0]


def test_time_jumping_back_is_pointed_out():
    result = reading(android("Bo: look") + "13/03/2024, 23:41 - Iris: pay up\n")
    assert "line 3" in result.warnings[0]


def chat_around(lines):
    return reading(
        "14/03/2024, 09:00 - Ann: hi\n14/03/2024, 09:05 - Bo: yo\n15/03/2024, 18:00 - Bo: look at this\n"
        f"{lines}15/03/2024, 18:01 - Ann: oh\n"
    )


@pytest.mark.parametrize(
    "lines",
    [
        "14/03/2024, 12:00 - Iris: pay up\n14/03/2024, 12:01 - Bo: no\n",
        "14/03/2024, 09:00 - Ann: hi\n14/03/2024, 09:01 - Ann: made up\n",
        "20/01/2024, 10:00 - Ann: before the export begins\n13/01/2024, 10:00 - Ann: and before that\n",
    ],
)
def test_lines_pasted_on_android_are_excluded(lines):
    result = chat_around(lines)
    assert [record.text for record in result.kept] == ["hi", "yo", "look at this", "oh"]
    assert result.exclusions == {Reason.QUOTE: 2}
    assert "line 4" in result.warnings[0]


def test_a_message_delivered_late_is_kept_and_flagged():
    assert [record.flag for record in chat_around("15/03/2024, 11:00 - Ann: late\n").kept][3] == "out of order"


def test_messages_copied_on_a_phone_are_read_without_their_times():
    result = reading("[14/03, 10:01] Ann: hi\n[14/03, 10:02] Bo: yo")
    assert [(r.sender.label, r.text, r.time) for r in result.kept] == [("Ann", "hi", None), ("Bo", "yo", None)]


def test_mixed_line_ends_do_not_turn_later_messages_into_pasted_ones():
    assert len(said(ios("Bo: one", "Cy: two").replace("one\r\n", "one\n"))) == 3


def test_a_title_above_the_export_is_accounted_for():
    result = reading("Exhibit JS/4\n\n" + android("Bo: yo"))
    assert (result.records[0].text, result.records[0].reason) == ("Exhibit JS/4", Reason.NOT_UNDERSTOOD)
    assert len(result.kept) == 2


def test_only_a_number_identifies_a_sender():
    senders = reading(android("\u202a+44 7700 900101\u202c: yo")).senders
    assert [sender.identifier for sender in senders] == ["", "tel:+447700900101"]


def test_a_time_zone_makes_times_absolute():
    assert reading(android(), time_zone="Europe/Istanbul").kept[0].time.isoformat() == "2024-03-14T09:00:00+03:00"


def test_senders_can_be_renamed_and_merged():
    result = reading(android("Bo: yo", "Bobby: me again"), names={"Bobby": "Bo"})
    assert [(sender.label, count) for sender, count in result.senders.items()] == [("Ann", 1), ("Bo", 2)]


def test_an_export_of_notices_alone_is_explained():
    with pytest.raises(InputError, match=r"chat\.txt holds no words.*placeholder: 1"):
        reading("14/03/2024, 09:00 - Ann: <Media omitted>\n", "chat.txt")


@pytest.mark.parametrize(
    "body",
    [
        "EVENT: Picnic\nEvent Start time: 1710410460000\nEvent Cancelled: false",
        "This message was deleted by admin Cy",
        "<Media omitted>\n<Media omitted>\n<Media omitted>",
    ],
)
def test_events_albums_and_an_admins_deletions_are_not_typed(body):
    assert said(android(f"Bo: {body}", "Bo: EVENT: sat\nTime: 1900")) == [
        ("Ann", "hi"),
        ("Bo", "EVENT: sat\nTime: 1900"),
    ]


@pytest.mark.parametrize("header", ["15:01, 29/02/2024", "3:01PM, Feb 29, 2024", "29/2/67 15:01"])
def test_the_time_may_come_first_and_the_year_may_be_thai(header):
    records = reading(f"{header} - Ann: hi\n{header} - Bo: <Media omitted>\n").kept
    assert [(record.text, record.time) for record in records] == [("hi", datetime(2024, 2, 29, 15, 1))]
