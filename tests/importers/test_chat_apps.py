import json

import pytest

from chatbio.importers import Reason
from importers.exports import reading, said, zipped


def reasons(data):
    return [record.reason for record in reading(data if isinstance(data, str | bytes) else json.dumps(data)).records]


def telegram(text="hi", **more):
    return {
        "id": 1,
        "type": "message",
        "date": "2024-03-14T10:00:00",
        "from": "Ann",
        "from_id": "user1",
        "text": text,
    } | more


def test_telegram_reads_a_whole_account_and_keeps_namesakes_apart():
    chats = [{"name": "A", "messages": [telegram(), telegram(from_id="user2")]}]
    left = [{"name": "B", "messages": [telegram(**{"from": None, "from_id": "user3"})]}]
    result = reading(json.dumps({"about": "Telegram", "chats": {"list": chats}, "left_chats": {"list": left}}))
    assert [(r.sender.label, r.thread) for r in result.kept] == [("Ann", "A"), ("Ann (user2)", "A"), ("user3", "B")]


def test_telegram_reports_what_it_does_not_know():
    rich = {"type": "message", "from": "Ann", "from_id": "user1", "rich_message": {}}
    export = {"messages": [telegram(), telegram(via_bot="@gif"), rich, 5]}
    assert reasons(export) == [None, Reason.AUTOMATED, Reason.NOT_UNDERSTOOD, Reason.NOT_UNDERSTOOD]


@pytest.mark.parametrize("content", ["no\n>>> all\nof this", "```py\nx = 1\n```\nno", "> a\n> b\nno", "no ```x```"])
def test_discord_quotes_and_code_are_excluded(content):
    message = {"content": content, "author": {"id": "1", "name": "ann", "isBot": False}}
    assert said(json.dumps({"messages": [message]})) == [("ann", "no")]


def meta(*contents):
    rows = [{"sender_name": "Ann Oll", "timestamp_ms": 1710410400000 - n, "content": c} for n, c in enumerate(contents)]
    return json.dumps({"participants": [], "messages": rows})


@pytest.mark.parametrize(
    "content",
    [
        "Liked a message",
        "Reacted ❤ to your message ",
        "Ann sent an attachment.",
        "You set the nickname for Bo to Bobs.",
        "Ann Oll changed the theme to Ocean.",
        'Ann voted for "Friday" in the poll.',
    ],
)
def test_metas_notices_are_excluded(content):
    assert said(meta(content, "Bo left the group.")) == [("Ann Oll", "Bo left the group.")]


def test_an_instagram_edit_counts_once():
    assert said(meta("see you at six (edited)", "see you at sx")) == [("Ann Oll", "see you at sx")]
    assert said(meta("see you at six (edited)")) == [("Ann Oll", "see you at six")]


def test_messengers_encrypted_chats_are_read():
    rows = [{"senderName": "Zoë", "text": "café", "timestamp": 1710410400000, "type": "text", "isUnsent": False}]
    assert said(json.dumps({"participants": ["Zoë"], "messages": rows})) == [("Zoë", "café")]


def test_slack_markup_is_undone_within_a_wrapping_folder():
    day = [{"type": "message", "user": "U1", "ts": "1.0", "text": "<@U1> see <#C1|plots> <https://a.example/?a&amp;b>"}]
    files = {"users.json": [{"id": "U1", "name": "ann"}], "channels.json": [], "plots/2024-03-14.json": day}
    (record,) = reading(zipped({f"export/{name}": json.dumps(rows) for name, rows in files.items()})).kept
    assert (record.text, record.authored) == ("@ann see #plots https://a.example/?a&b", record.text[5:])


def sms(*rows):
    tags = (
        f'<sms address="{a}" date="1710410460000" type="{t}" body="{b}" contact_name="{n}"/>' for a, t, b, n in rows
    )
    return "<smses>" + "\n".join(tags) + "</smses>"


def test_sms_tapbacks_and_services_are_excluded_and_drafts_flagged():
    export = sms(
        ("+447700900101", 1, "Liked “ok”", "Ann"),
        ("BANK", 1, "Your code is 1234", "null"),
        ("62442", 1, "Offer", "null"),
        ("+447700900101", 3, "unsent &amp;#10; &#27;", "Ann"),
    )
    assert reasons(export) == [Reason.REACTION, Reason.AUTOMATED, Reason.AUTOMATED, None]
    assert [(record.text, record.flag) for record in reading(export).kept] == [("unsent &#10; \x1b", "draft")]


def test_an_sms_number_is_one_sender_however_it_is_written():
    (sender,) = reading(sms(("07700 900101", 1, "a", "Ann"), ("+447700900101", 1, "b", "Ann"))).senders
    assert (sender.label, sender.identifier) == ("Ann", "tel:+447700900101")


@pytest.mark.parametrize(
    "log",
    [
        "[21:00] * kiln (~k@host) has joined #den\n[21:01] <@moss> \x0304,01hi\x03 \x02all\x02\n[21:02] * moss waves\n"
        "[21:03] * moss sets mode: +v kiln\n[21:04] <tallybot> 3 points\n[21:05] * kiln is now known as kiln_\n",
        "2024-03-14 21:00:00\t-->\tkiln (~k@host) has joined #den\n2024-03-14 21:01:00\t@moss\thi all\n"
        "2024-03-14 21:02:00\t *\tmoss waves\n2024-03-14 21:05:00\t--\tkiln is now known as kiln_\n",
        "Mar 14 21:00:00 *\tNow talking on #den\nMar 14 21:01:00 <moss>\thi all\nMar 14 21:02:00 *\tmoss waves\n"
        "Mar 14 21:05:00 *\tkiln is now known as kiln_\nMar 14 21:06:00 *\tkiln_ has quit (Ping timeout)\n",
        "<moss> hi all\n* moss waves\n*** kiln is now known as kiln_\n<ChanServ> welcome\n",
    ],
    ids=["mirc", "weechat", "hexchat", "unstamped"],
)
def test_irc_keeps_speech_flags_actions_and_offers_aliases(log):
    result = reading(log)
    assert [(r.sender.label, r.text, r.flag) for r in result.kept] == [
        ("moss", "hi all", ""),
        ("moss", "waves", "action"),
    ]
    assert result.aliases == [("kiln", "kiln_")]
    assert Reason.NOT_UNDERSTOOD not in result.exclusions


def test_an_irc_log_takes_its_day_from_its_name():
    result = reading("[23:59:00] <moss> hi\n[00:01:00] <talbot> yo\n", "#den_20240314.log")
    assert [(str(r.time), r.thread) for r in result.kept] == [
        ("2024-03-14 23:59:00", "#den"),
        ("2024-03-15 00:01:00", "#den"),
    ]


@pytest.mark.parametrize(
    "stamp",
    [
        "[14/03/2024 15:01:00]",
        "[2024-03-14 15:01:00]",
        "[2024-03-14T15:01:00+0000]",
        "[3/14/24, 3:01 PM]",
        "14.03.2024 15:01",
        "[Thursday, 14 March 2024] [15:01:00 GMT]",
    ],
)
def test_an_irc_log_with_whole_dates_is_not_taken_for_whatsapp(stamp):
    lines = ["<ann> bo: hi", "→ cy joined (~c@h)", "• bo waves", "cy (~c@h) left IRC", "<*status> Lost", "⇐ bo quit: x"]
    result = reading("".join(f"{stamp} {line}\n" for line in lines))
    assert [(record.sender.label, record.text) for record in result.kept] == [("ann", "bo: hi"), ("bo", "waves")]
    assert result.exclusions == {Reason.NOTICE: 4}
    assert {f"{record.time:%F %R}" for record in result.records} == {"2024-03-14 15:01"}


def test_an_irc_log_does_not_guess_between_day_and_month():
    assert reading("[03/04/2024 15:01] <ann> hi\n").date_order == "ambiguous"


def test_an_emoji_reaction_from_google_messages_is_not_typed():
    bodies = ["\u200b👍\u200b to “\u200asee you\u200a”", "👍 to “see you”"]
    rows = "".join(f'<sms address="+447700900101" date="1710410460000" type="1" body="{body}"/>' for body in bodies)
    assert reasons(f"<smses>{rows}</smses>") == [Reason.REACTION, None]


def test_only_the_comment_on_an_old_slack_upload_is_typed():
    upload = {"type": "message", "subtype": "file_share", "user": "U1", "ts": "1510410460.0"}
    text = "<@U1> uploaded a file: <https://example.org/f|plan.png>"
    day = [upload | {"text": words} for words in (text, f"{text} and commented: look", "the plan")]
    assert said(json.dumps(day)) == [("U1", "look"), ("U1", "the plan")]


def test_half_an_emoji_spoils_only_itself():
    result = reading(json.dumps({"messages": [telegram("cut \ud83d"), telegram("NaN \\ud83d 😊")]}))
    assert [record.text for record in result.kept] == ["cut \ufffd", "NaN \\ud83d 😊"]
    assert "could not be decoded" in result.warnings[0]


@pytest.mark.parametrize("layout", ["{0}\n{0}", "[{0}, {0}]"])
def test_python_writes_nan_for_a_missing_time(layout):
    row = json.dumps({"author": "Ann", "text": "NaN", "time": float("nan")})
    assert said(layout.format(row)) == [("Ann", "NaN")] * 2
