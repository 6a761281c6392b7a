import base64
import io

import compressed_rtf
import olefile
import pytest

from chatbio.errors import InputError
from chatbio.importers import Reason
from chatbio.importers.samples import shipped_samples
from importers.exports import reading, said

HEADERS = "From: Nadia Quell <nadia@example.org>\nDate: Thu, 14 Mar 2024 10:01:00 +0100\nSubject: Re: keys\n"
REPLY = "Hi Tobin,\n\nNo, I won't.\n\nNadia"


def eml(body, kind="text/plain; charset=utf-8", headers=HEADERS):
    return f"{headers}Content-Type: {kind}\n\n{body}\n"


def multipart(subtype, *parts):
    body = "".join(f"--{subtype}\nContent-Type: {kind}\n\n{content}\n" for kind, content in parts)
    return eml(f"{body}--{subtype}--", f'multipart/{subtype}; boundary="{subtype}"')


def authored(message):
    return said(message)[0][1]


@pytest.mark.parametrize(
    "below",
    [
        "On Mar 13, 2024, at 4:12 PM, Tobin Marsh <t@example.net> wrote:\n\n> keys?",
        "> On 13 Mar 2024, at 16:12, Tobin wrote:\n>\n> keys?",
        "On Wed, Mar 13, 2024 at 4:12 PM Tobin Marsh <t@example.net>\nwrote:\n> keys?",
        "On Wednesday, 13 March 2024 at 16:12:00 GMT, Tobin <t@example.net> wrote:\n\nkeys?",
        "On Wed, 13 Mar 2024, Tobin Marsh wrote:\n> keys?",
        "Tobin Marsh wrote:\n> keys?",
        "Tobin Marsh <t@example.net> writes:\n\n> keys?",
        "Quoting Tobin Marsh <t@example.net>:\n> keys?",
        "Am Mi., 13. März 2024 um 16:12 Uhr schrieb Tobin Marsh <\nt@example.net>:\n\n> keys?",
        "Le mer. 13 mars 2024 à 16:12, Tobin Marsh <t@example.net> a\nécrit :\n\n> keys?",
        "El mié, 13 mar 2024 a las 16:12, Tobin (<t@example.net>)\nescribió:\n\n> keys?",
        "Tobin Marsh <t@example.net>, 13 Mar 2024 Çar, 16:12\ntarihinde şunu yazdı:\n\n> keys?",
        "Tobin Marsh <t@example.net>\nezt írta (időpont: 2024. márc. 13., Sze, 16:12):\n> keys?",
        "ср, 13 мар. 2024 г. в 16:12, Tobin <t@example.net>:\n\n> keys?",
        "2024年3月13日(水) 16:12 Tobin <t@example.net>:\n> keys?",
        "Tarehe 13 Mac 2024, saa 16:12, Tobin aliandika:\n> keys?",
        "-----Original Message-----\nFrom: Tobin\nSent: 13 March 2024\n\nkeys?",
        "________________________________\nFrom: Tobin Marsh\nSent: Wednesday\nTo: Nadia\nSubject: keys\n\nkeys?",
        "Subject: keys\nTo: Nadia\nFrom: t@example.net\nDate: 13/03/2024 16:12\n\nkeys?",
        "*From:* Tobin <t@example.net>\n*Sent:* 13 March 2024 16:12\n*To:* Nadia\n*Subject:* keys\n\nkeys?",
        "De : Tobin\nEnvoyé : mercredi 13 mars 2024 16:12\nÀ : Nadia\nObjet : keys\n\nkeys?",
        "发件人：Tobin\n发送时间：2024年3月13日 16:12\n收件人：Nadia\n主题：keys\n\nkeys?",
        "Kutoka: Tobin <t@example.net>\nImetumwa: 13 Machi 2024 16:12\nKwa: Nadia\nMada: keys\n\nkeys?",
        "---------- Forwarded message ---------\nFrom: Tobin <t@example.net>\n\nkeys?",
        "Begin forwarded message:\n\n> From: Tobin\n> keys?",
        "---- On Wed, 13 Mar 2024 16:12:00 +0000 Tobin <t@example.net> wrote ----\n\nkeys?",
        "--\nNadia Quell\nPlot 9",
        "Sent from my iPhone",
        "Sent from my Galaxy\n\n-------- Original message --------\nFrom: Tobin\n\nkeys?",
        "Get Outlook for iOS<https://example.org/o>\n________________________________\nFrom: T <t@example.net>\n"
        "Sent: 13 March 2024 16:12\nTo: N\nSubject: keys\n\nkeys?",
        "Von meinem iPhone gesendet",
        "iPhone'umdan gönderildi",
        "Nadia Quell | Secretary\nNorth Plots Association\nTel: 01632 960101",
        "This e-mail is confidential. If you are not the intended recipient,\nplease notify the sender and delete it.",
        "Please consider the environment before printing this e-mail.",
    ],
)
def test_what_a_mail_program_puts_below_a_reply_is_excluded_and_can_be_restored(below):
    (record,) = reading(eml(f"{REPLY}\n\n{below}")).kept
    assert record.authored == REPLY
    assert record.text == f"{REPLY}\n\n{below}"


@pytest.mark.parametrize(
    "typed",
    [
        "On Monday I wrote:\nnothing at all.",
        "The train:\nFrom: Leeds\nTo: York\nDate: 3 May",
        "From: my point of view\nit is over.",
        ">_< sorry",
        "Sent from my sickbed",
        "Sent from my iPhone, so forgive the typos!",
        "Keep this confidential, please.\n\nIt is strictly confidential and between us.",
        "Well.\n\nKeep it confidential. I sent the last one in error and Tobin is cross.",
        "That external email you sent was odd.\nwho wrote it?",
        "Ring me.\n\nThanks,\nNadia Quell",
        "Ring me.\n\nNadia\n01632 960101",
    ],
)
def test_typed_text_that_resembles_it_is_kept(typed):
    assert authored(eml(typed)) == typed


@pytest.mark.parametrize(
    "own",
    ["This is what you wrote:", "I paid on 3/4/2024 at 10:30.", "You said on 3 March 2024:", "Ask t@example.net"],
)
def test_the_writers_own_line_above_a_quote_is_kept(own):
    assert authored(eml(f"{own}\n> keys?\nNever.")) == f"{own}\nNever."
    assert authored(eml(f"{own}\nOn 13/03/2024 16:12, Tobin wrote:\n> keys?")) == own


@pytest.mark.parametrize(
    "banner",
    [
        "CAUTION: This email originated from outside of the organisation. Do not click links\nor open attachments.\n",
        "[EXTERNAL EMAIL]",
        "You don't often get email from nadia@example.org. Learn why this is important\n",
    ],
)
def test_a_gateways_banner_is_excluded(banner):
    assert authored(eml(f"{banner}\n{REPLY}")) == REPLY


@pytest.mark.parametrize(
    "html",
    [
        '<div>Yes.<br>No.</div><br><div class="gmail_quote"><div class="gmail_attr">T:</div><blockquote>a',
        '<div class="gmail_quote"><blockquote>a</blockquote><div>Yes.</div><blockquote>b</blockquote>No.</div>',
        '<div>Yes.<div>No.</div><div><br></div>-- <br><div class="gmail_signature">Nadia</div></div>',
        '<p>Yes.</p>\n<p>No.</p><p>&nbsp;</p><hr><div id="divRplyFwdMsg">x</div><div>keys?</div>',
        '<div class="moz-cite-prefix">Yes.<br>No.<br><br>On 13/03/2024 16:12, T wrote:</div><blockquote>a',
        '<div>Yes.</div><div>No.</div><div class="yahoo_quoted"><div>keys?</div></div>',
        '<div style="display: none">preview</div><script>x()</script><!-- note -->Yes.<br>\n No.',
        '<div>Yes.</div><blockquote style="margin:0 0 0 40px;border:none">No.</blockquote>',
        "<div>" * 1_000 + "Yes.<br>No.",
    ],
    ids=range(9),
)
def test_html_is_read_as_it_is_shown(html):
    assert authored(eml(html, "text/html")) == "Yes.\nNo."


def test_the_html_gives_a_text_without_the_programs_hard_wraps():
    first, second = "I have told you more than once that the gate by the north plots stays", "shut after dark."
    plain = ("text/plain", f"{first}\n{second}")
    assert (
        authored(multipart("alternative", plain, ("text/html", f"<div>{first} {second}</div>"))) == f"{first} {second}"
    )
    assert reading(multipart("alternative", plain)).kept[0].flag == "wrapped by the mail program"


def test_attachments_are_skipped_and_an_attached_mail_stays_its_own_senders():
    inner = eml("Pay up.", headers="From: iris@example.net\n")
    notes = ("text/plain\nContent-Disposition: attachment; filename=a.txt", "minutes")
    records = reading(multipart("mixed", ("text/plain", "See this."), notes, ("message/rfc822", inner))).records
    assert [(r.sender.label, r.text, r.reason) for r in records] == [
        ("nadia@example.org", "See this.", None),
        ("iris@example.net", "Pay up.", Reason.FORWARD),
    ]


@pytest.mark.parametrize(("declared", "real"), [("koi8-r", "koi8-r"), ("us-ascii", "utf-8"), ("x-unknown", "utf-8")])
def test_a_body_is_decoded(declared, real):
    body = base64.b64encode("Жду ответа".encode(real)).decode()
    assert authored(eml(body, f"text/plain; charset={declared}\nContent-Transfer-Encoding: BASE64")) == "Жду ответа"


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_mail_saved_by_an_editor_reads_the_same(ending, encoding):
    assert said(eml("Café?").replace("\n", ending).encode(encoding)) == [("nadia@example.org", "Café?")]


@pytest.mark.parametrize(
    ("stream", "body"),
    [
        ("10130102", b"<p>Caf&eacute;?</p><blockquote>keys</blockquote>"),
        ("10090102", compressed_rtf.compress(rb"{\rtf1\ansi Caf\'e9?\par\par Sent from my iPhone}", True)),
    ],
    ids=["html", "rtf"],
)
def test_an_outlook_message_without_plain_text_is_read(stream, body):
    (sample,) = (found for folder in shipped_samples() for found in folder.glob("*.msg"))
    file = io.BytesIO(sample.read_bytes().replace("1000001F".encode("utf-16-le"), stream.encode("utf-16-le")))
    message, name = olefile.OleFileIO(file, write_mode=True), f"__substg1.0_{stream}"
    message.write_stream(name, body.ljust(message.get_size(name)))
    assert authored(file.getvalue()) == "Café?"


def test_a_mailbox_counts_a_message_once_and_accounts_for_what_it_cannot_read():
    copy = eml("Yes.", headers=HEADERS + "Message-ID: <1@example.org>\n")
    messages = (copy, copy, eml("x", "multipart/encrypted; boundary=b"))
    result = reading("".join(f"From - Thu Mar 14 10:08:00 2024\n{message}\n" for message in messages))
    assert [record.reason for record in result.records] == [None, Reason.DUPLICATE, Reason.NOT_UNDERSTOOD]
    assert (result.kept[0].locator, result.kept[0].thread) == ("<1@example.org>", "keys")


def test_mail_nested_past_the_limit_is_refused_by_name():
    nested = "".join(f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(100))
    with pytest.raises(InputError, match=r"deep\.eml.*30 parts deep"):
        reading(HEADERS + nested + "\nhello", "deep.eml")


@pytest.mark.parametrize("header", ["Sent: Thursday, March 14, 2024 3:05 PM", "Date: Thu, 14 Mar 2024 3:05 PM"])
def test_a_mail_saved_as_text_keeps_its_afternoon(header):
    [record] = reading(f"From: Ann <ann@example.org>\n{header}\nSubject: keys\n\nfine by me\n").kept
    assert record.time.isoformat() == "2024-03-14T15:05:00"


@pytest.mark.parametrize(
    ("body", "typed"),
    [
        (
            "Ask tobin@example.net<mailto:tobin@example.net> or here<https://example.net/a>\n\nNadia",
            "Ask tobin@example.net or here\n\nNadia",
        ),
        ("Look [cid:image001.png@01DA75F1.2B] at [image: plot.png] this \ufffc", "Look at this"),
        ("See <https://example.net/a> [sic]", "See <https://example.net/a> [sic]"),
        (
            f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{REPLY}\n"
            "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEBCAAd\n-----END PGP SIGNATURE-----",
            REPLY,
        ),
        (f"{REPLY}\n{'-' * 14} next part {'-' * 14}\nAn HTML attachment was scrubbed...", REPLY),
        (f"{REPLY}\n{'_' * 47}\nPlots mailing list\nplots@example.org\nhttps://example.org/listinfo/plots", REPLY),
        (f"{REPLY}\n{'_' * 47}\nPlots mailing list -- plots@example.org\nTo leave, write to us", REPLY),
        (
            f"{REPLY}\n\n{'_' * 80}\nMicrosoft Teams-Besprechung\nJoin<https://teams.example.com/l>\n{'_' * 32}\n"
            f"Meeting ID: 1\n{'_' * 80}",
            REPLY,
        ),
    ],
)
def test_what_programs_put_into_the_text_is_excluded(body, typed):
    assert authored(eml(body)) == typed


@pytest.mark.parametrize(
    ("sender", "label"),
    [
        ("'Nadia Quell' via Plots <plots@example.org>\nX-Original-Sender: nadia@example.org", "nadia@example.org"),
        ("Nadia Quell via Plots <plots@example.org>\nReply-To: Nadia <nadia@example.org>", "nadia@example.org"),
        ("Nadia Quell via Plots <plots@example.org>\nReply-To: plots@example.org", "Nadia Quell"),
        ("Nadia Quell <nadia@example.org>\nReply-To: plots@example.org", "nadia@example.org"),
        ("nadia at example.org (Nadia Quell)", "nadia@example.org"),
    ],
)
def test_the_writers_on_a_list_stay_apart(sender, label):
    assert said(eml(REPLY, headers=f"From: {sender}\nSubject: keys\n")) == [(label, REPLY)]


@pytest.mark.parametrize("separator", ["From ", "From -", "From nadia@example.org", "From MAILER-DAEMON"])
def test_a_mailbox_may_have_no_dates_on_its_separators(separator):
    body = "no\n\nFrom me\nPS: sorry"
    assert said(f"{separator}\n{eml(body)}\n" * 2) == [("nadia@example.org", body)] * 2


def test_apple_mails_own_files_are_read_without_their_flags():
    message = eml(REPLY)
    assert said(f"{len(message):<10}\n{message}<?xml?>\n<plist/>\n") == [("nadia@example.org", REPLY)]


def test_a_mail_that_outlook_saved_as_text_is_a_mail():
    headers = "From:\tNadia Quell\nSent:\t14 March 2024 3:01 PM\nTo:\tTobin\nSubject:\tRE: keys\n"
    history = "From: Tobin\nSent: 14 March 2024 09:01\nTo: Nadia\nSubject: keys\n\nWill you?"
    [record] = reading(f"{headers}\n{REPLY}\n\n{history}".replace("\n", "\r\n"), "RE keys.txt").kept
    assert (record.sender.label, record.authored, record.time.hour) == ("Nadia Quell", REPLY, 15)


def test_mail_in_outlooks_csv_loses_its_history():
    body = f"{REPLY}\n\nFrom: Tobin <tobin@example.net>\nSent: 14 March 2024 09:01\nSubject: keys\n\nWill you?"
    result = reading(
        f'Subject,Body,From: (Name),From: (Address),To: (Name),CC: (Name)\nRE: keys,"{body}",Nadia,n@x.org,T,\n'
    )
    [record] = result.kept
    assert (record.sender.label, record.authored, record.thread, result.genre) == ("Nadia", REPLY, "keys", "e-mail")


@pytest.mark.parametrize(
    "heading",
    [
        "-------- Original message --------From: Tobin <tobin@example.net> Date: 14/03/2024  09:01 To: Nadia",
        ">>> Tobin Marsh <tobin@example.net> 14/03/2024 09:01 >>>",
        "\tTobin Marsh@ACME\n\t03/14/2001 09:01 AM\n\t\t\n\t\t To: Nadia Quell/UK/Acme\n\t\t cc: \n\t\t Subject: keys",
        '"Tobin" <tobin@example.net> on 03/14/2001 09:01:00 AM\nPlease respond to Tobin\nTo: Nadia\nSubject: keys',
        "Tobin Marsh/UK/Acme\n14/03/2008 09:01\n\nTo\nNadia Quell\ncc\n\nSubject\nkeys",
    ],
)
def test_the_history_of_android_groupwise_and_lotus_notes_is_excluded(heading):
    assert authored(eml(f"{REPLY}\n\n{heading}\n\nWill you?")) == REPLY


@pytest.mark.parametrize(
    "below",
    [
        '<div id="AppleMailSignature">Nadia, Acme</div>',
        '<div id="x_x_divRplyFwdMsg">Tobin</div><div>Will you?</div>',
        '<div class="ydp3f1ayahoo_quoted">Will you?</div>',
        '<p><span style="mso-list:Ignore">·</span></p>',
    ],
)
def test_markup_is_known_under_the_names_that_mail_programs_give_it(below):
    assert authored(eml(f"<div>No.</div>{below}", "text/html; charset=utf-8")) == "No."


@pytest.mark.parametrize("body", ["👍\nNadia Quell reacted via Gmail", "[like]  Nadia Quell reacted to your message:"])
def test_a_reaction_by_mail_is_not_typed(body):
    with pytest.raises(InputError, match="reaction: 1"):
        reading(eml(body))
