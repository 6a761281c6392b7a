"""Seeded chats, and each format's way of writing one out. The property tests and the benchmark share them."""

import csv
import io
import json
import random
import zipfile
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from chatbio.importers import Exhibit, Options, read

NAMES = ["Nadia Quell", "Iris - Plot 9", "Zoë O'Łącka", "Dad 🐟", "林小禾", "سلمى", 'Tobin "Toby" Marsh']
WORDS = [
    *("ok", "no", "the gate", "was shut", "lol", "NA", "None", "10:30", "15/03/2024", "plan:", "-", "<3", ":)", ">_<"),
    *("it’s", "don't", "café", "İyi", "Жду", "知道啦～", "٥", "😊", "👩\u200d🔧", "…", "½", "£40;", "a,b", '"soon"'),
    *("(maybe)", "&", "x<y", "C:\\dir", "=1+1", "left", "added", "omitted", "deleted", "tab\there", "20\xa0km"),
]


class Line(NamedTuple):
    author: str
    text: str
    time: datetime


def chat(seed, length=40, multiline=True):
    """Runs over a midnight after the 12th, so that its dates tell day from month."""
    rng = random.Random(seed)
    time = datetime(2023, rng.randint(1, 12), rng.randint(13, 26), 18)
    for _ in range(length):
        time += timedelta(minutes=rng.randint(1, 90 if length < 1_000 else 3))
        lines = rng.choice([1, 1, 1, 1, 1, 1, 2, 3]) if multiline else 1
        typed = [
            "so " + rng.choice([" ", " ", "  "]).join(rng.choices(WORDS, k=rng.randint(1, 12))) for _ in range(lines)
        ]
        yield Line(rng.choice(NAMES), rng.choice(["\n", "\n\n"]).join(typed), time)


def reading(data, name="exhibit", **options):
    return read(Exhibit(name, data.encode() if isinstance(data, str) else data, Options(**options)))


def said(data, name="exhibit", **options):
    return [(record.sender.label, record.authored) for record in reading(data, name, **options).kept]


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(sheets, merged=()):
    import openpyxl

    book = openpyxl.Workbook(write_only=not merged)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


# A header, and the two day periods if it has any.
WHATSAPP_LOCALES = {
    "android en-GB": ("{d:02}/{m:02}/{Y}, {H:02}:{M} - ", ""),
    "android en-US": ("{m}/{d}/{y}, {h}:{M}\u202f{p} - ", "AM|PM"),
    "android en-IN": ("{d:02}/{m:02}/{y}, {h}:{M} {p} - ", "am|pm"),
    "android en-CA": ("{Y}-{m:02}-{d:02}, {h}:{M}\u2009{p} - ", "a.m.|p.m."),
    "android old": ("{month} {d}, {Y}, {h}:{M} {p} - ", "AM|PM"),
    "android de": ("{d:02}.{m:02}.{y}, {H:02}:{M} - ", ""),
    "android de 12h": ("{d:02}.{m:02}.{y}, {h}:{M} {p} - ", "vorm.|nachm."),
    "android de um": ("{d:02}.{m:02}.{y} um {H:02}:{M} - ", ""),
    "android es": ("{d}/{m}/{Y} {h}:{M} {p} - ", "a.\xa0m.|p.\xa0m."),
    "android fr": ("{d:02}/{m:02}/{Y} à {H:02}:{M} - ", ""),
    "android fr-CA": ("{Y}-{m:02}-{d:02} {H:02} h {M} - ", ""),
    "android nl": ("{d:02}-{m:02}-{Y} {H:02}:{M} - ", ""),
    "android fi": ("{d}.{m}.{Y} klo {H}.{M} - ", ""),
    "android id": ("{d:02}/{m:02}/{y} {H:02}.{M} - ", ""),
    "android tr": ("{d}.{m:02}.{Y} {p} {h}:{M} - ", "ÖÖ|ÖS"),
    "android hu": ("{Y}. {m:02}. {d:02}. {H}:{M} - ", ""),
    "android hr": ("{d:02}. {m:02}. {Y}. {H:02}:{M} - ", ""),
    "android bg": ("{d}.{m:02}.{y} г., {H}:{M} ч. - ", ""),
    "android el": ("{d}/{m}/{y}, {h}:{M} {p} - ", "π.μ.|μ.μ."),
    "android ko": ("{Y}. {m}. {d}. {p} {h}:{M} - ", "오전|오후"),
    "android ko words": ("{Y}년 {m}월 {d}일 {p} {h}:{M} - ", "오전|오후"),
    "android zh": ("{Y}/{m}/{d} {p}{h}:{M} - ", "上午|晚上"),
    "android ar": ("\u200f{d}\u200f/{m}\u200f/{Y}، {h}:{M} {p} - ", "ص|م"),
    "android th": ("{d}/{m}/{buddhist} {H:02}:{M} น. - ", ""),
    "android dash": ("{d:02}/{m:02}/{Y}, {H:02}:{M} – ", ""),
    "ios en-GB": ("[{d:02}/{m:02}/{Y}, {H:02}:{M}:00] ", ""),
    "ios en-US": ("[{m}/{d}/{y}, {h}:{M}:00\u202f{p}] ", "AM|PM"),
    "ios de": ("[{d:02}.{m:02}.{y}, {H:02}:{M}:00] ", ""),
    "ios fr": ("[{d:02}/{m:02}/{Y} {H:02}:{M}:00] ", ""),
    "ios da": ("[{d:02}.{m:02}.{Y} {H:02}.{M}.00] ", ""),
    "ios es": ("[{d}/{m}/{y}, {h}:{M}:00 {p}] ", "a.\u202fm.|p.\u202fm."),
    "ios ja": ("[{Y}/{m:02}/{d:02} {p}{h}:{M}:00] ", "午前|午後"),
    "ios ar": ("\u200f[{d}\u200f/{m}\u200f/{Y}، {h}:{M}:00 {p}] ", "ص|م"),
    "ios old": ("{d:02}/{m:02}/{Y}, {H:02}:{M}:00: ", ""),
    "ios old 12h": ("{m}/{d}/{y} {h}:{M}:00 {p}: ", "AM|PM"),
    "web": ("[{H:02}:{M}, {d:02}/{m:02}/{Y}] ", ""),
}


def whatsapp(lines, locale="android en-GB"):
    header, periods = WHATSAPP_LOCALES[locale]
    digits = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩") if locale.endswith(" ar") else {}
    end = "\r\n" if locale.startswith("ios") else "\n"
    export = io.BytesIO()
    for author, text, t in lines:
        stamp = header.format(
            Y=t.year,
            y=t.year % 100,
            buddhist=t.year + 543,
            m=t.month,
            month=f"{t:%b}",
            d=t.day,
            H=t.hour,
            h=t.hour % 12 or 12,
            M=f"{t.minute:02}",
            p=periods.split("|")[-(t.hour > 11)],
        )
        export.write(f"{stamp.translate(digits)}{author}: {text}{end}".encode())
    return export.getvalue()


def _epoch(line):
    return int(line.time.replace(tzinfo=UTC).timestamp())


def _account(line):
    return NAMES.index(line.author) + 100


def _csv(rows, delimiter=","):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows(rows)
    return table.getvalue().encode()


def json_lines(lines):
    rows = ({"author": line.author, "text": line.text, "time": line.time.isoformat()} for line in lines)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def comma_table(lines):
    return _csv([("author", "time", "text"), *((line.author, line.time, line.text) for line in lines)])


def german_table(lines):
    rows = ((line.text, f"{line.time:%d.%m.%Y}", f"{line.time:%H:%M}", line.author) for line in lines)
    return _csv([("Chatverlauf",), (), ("Nachricht", "Datum", "Uhrzeit", "Absender"), *rows], ";")


def tab_table(lines):
    rows = ((f"{line.time:%m/%d/%Y %I:%M %p}", line.author, line.text) for line in lines)
    return _csv([("Timestamp", "From", "Body"), *rows], "\t").decode().encode("utf-16")


def xlsx(lines):
    return workbook({"Chats": [("From", "Body", "Time"), *((line.author, line.text, line.time) for line in lines)]})


def telegram(lines):
    messages = [
        {"id": number, "type": "message", "date_unixtime": str(_epoch(line)), "from": line.author}
        | {"from_id": f"user{_account(line)}", "text": [line.text[:3], {"type": "bold", "text": line.text[3:]}]}
        for number, line in enumerate(lines)
    ]
    return json.dumps({"name": "Plots", "id": 1, "messages": messages}, ensure_ascii=False).encode()


def discord(lines):
    messages = [
        {"id": str(number), "type": "Default", "timestamp": f"{line.time.isoformat()}+00:00", "content": line.text}
        | {"author": {"id": str(_account(line)), "name": line.author, "isBot": False}}
        for number, line in enumerate(lines)
    ]
    return json.dumps({"guild": {"name": "Den"}, "channel": {"name": "general"}, "messages": messages}).encode()


def discord_csv(lines):
    rows = ((_account(line), line.author, f"{line.time.isoformat()}.0000000+00:00", line.text, "") for line in lines)
    return _csv([("AuthorID", "Author", "Date", "Content", "Attachments"), *rows])


def messenger(lines):
    def mangled(text):
        return text.encode().decode("latin-1")

    messages = [
        {"sender_name": mangled(line.author), "timestamp_ms": _epoch(line) * 1000, "content": mangled(line.text)}
        for line in lines
    ]
    return json.dumps({"participants": [], "messages": messages[::-1], "title": "Plots"}).encode()


def slack(lines):
    days = {}
    for line in lines:
        message = {
            "type": "message",
            "user": f"U{_account(line)}",
            "text": escape(line.text),
            "ts": f"{_epoch(line)}.0",
        }
        days.setdefault(f"general/{line.time:%Y-%m-%d}.json", []).append(message)
    users = [{"id": f"U{number}", "real_name": name} for number, name in enumerate(NAMES, 100)]
    return zipped({name: json.dumps(rows) for name, rows in {"users.json": users, "channels.json": [], **days}.items()})


def sms(lines):
    def halves(text):
        units = memoryview(quoteattr(text).encode("utf-16")[2:]).cast("H")
        return "".join(f"&#{unit};" if 0xD800 <= unit < 0xE000 else chr(unit) for unit in units)

    rows = (
        f'<sms address="+447700900{_account(line)}" date="{_epoch(line)}000" type="1" body={halves(line.text)} '
        f"contact_name={halves(line.author)} />\n"
        for line in lines
    )
    return f"<?xml version='1.0' encoding='UTF-8' ?>\n<smses>\n{''.join(rows)}</smses>\n".encode()


def nick(author):
    return f"nick{NAMES.index(author)}"


IRC_CLIENTS = {
    "irssi": ("--- Day changed {t:%a %b %d %Y}\n", "{t:%H:%M} <@{nick}> {text}\n"),
    "mirc": ("Session Time: {t:%a %b %d} 00:00:00 {t:%Y}\r\n", "[{t:%H:%M:%S}] <{nick}> {text}\r\n"),
    "weechat": ("", "{t:%Y-%m-%d %H:%M:%S}\t+{nick}\t{text}\n"),
    "hexchat": ("**** BEGIN LOGGING AT {t:%a %b %d %H:%M:%S %Y}\n\n", "{t:%b %d %H:%M:%S} <{nick}>\t{text}\n"),
}


def irc(lines, client="irssi"):
    new_day, message = IRC_CLIENTS[client]
    log, day = [], None
    for author, text, time in lines:
        log += [
            new_day.format(t=time) if time.date() != day else "",
            message.format(t=time, nick=nick(author), text=text),
        ]
        day = time.date()
    return "".join(log).encode()


def mail(line, attachment=b""):
    message = EmailMessage()
    message["From"] = f"{nick(line.author)}@example.org"
    message["Date"] = format_datetime(line.time.replace(tzinfo=UTC))
    message["Subject"] = "Re: plots"
    message["Message-ID"] = f"<{_epoch(line)}@example.org>"
    history = "On Wed, 13 Mar 2024 at 16:12, Iris <iris@example.net> wrote:\n" + "> the gate was shut again\n" * 20
    message.set_content(f"{line.text}\n\n{history}")
    if attachment:
        message.add_attachment(attachment, maintype="image", subtype="jpeg", filename="gate.jpg")
    return b"From - Thu Mar 14 10:08:00 2024\n" + message.as_bytes() + b"\n"


def mbox(lines):
    return b"".join(map(mail, lines))


WRITERS = (
    json_lines,
    comma_table,
    german_table,
    tab_table,
    xlsx,
    telegram,
    discord,
    discord_csv,
    messenger,
    slack,
    sms,
)
