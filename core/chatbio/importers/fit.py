"""Judging a reading by how well it explains the file, so that an unknown format cannot pass for a known one."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from chatbio.importers.catalogue import BY_LINES, recognised
from chatbio.importers.formats import whatsapp_headers
from chatbio.importers.formats.apps.guessing import A_TIME, guess, is_name, likeliest, take_turns
from chatbio.importers.formats.apps.lines import expand
from chatbio.importers.formats.mail.quoting import holds_mail_headers
from chatbio.importers.records import Reason, Record
from chatbio.importers.source import Source
from chatbio.importers.times import CLOCK, DATE
from chatbio.text.plural import counted

CHAT_UNKNOWN = "a chat, in a layout that ChatBio does not know"
_JUDGED = 20_000  # characters of a document
_RECORDS_JUDGED = 5_000
_LINES_JUDGED = 200
_OPENING_NOTICES = 5
_FEWEST = 3  # lines or times: fewer make no pattern, whatever their share
# Shares of the lines.
_STAMPED_IN_A_DOCUMENT = 0.1
_HEADED_IN_A_LOG = 0.15
_SPOKEN_IN_A_LOG = 0.6
_LINES_OF_DATA = 0.55
_NEARLY_ALL = 0.8
# Characters, at most, to each.
_PER_KEY = 200
_PER_STAMP = 300

_UNEXPLAINED, _SWALLOWED = 1.5, 2  # lines to a message, at most
_BESIDE = 200  # characters on each side of a time, within which a name is sought
_BEFORE_STAMP = 80  # characters; a time further into its line is in prose
_NAMES_TRIED = 3
_NAMED_STAMPS = 0.75  # of the times
_SHORTEST_ACCOUNT = 7  # digits

_STAMP = rf"{DATE}\D{{1,5}}{CLOCK}(?:\s?[AaPp][Mm])?"
_STAMPED = re.compile(rf"\W{{0,3}}(?:{_STAMP}|{CLOCK}\t)")
_SPOKEN = re.compile(rf"\W{{0,3}}(?:{DATE}|(?:\w{{3}} \d\d?, )?{CLOCK}).{{0,60}}?(?:[^\d\s] ?: |\t\S.*\t)")
_HEADED = re.compile(rf"\[{_STAMP}\] \S.{{0,40}}|.{{1,60}}(?:, \[{_STAMP}\]| — {_STAMP})\s*")
_SPEAKER = re.compile(r"(?:[^\n\t]{1,30}\t)?([^\W\d][^:\t]{0,30})(?:: |\t)(\S.*)")
_NAME_ABOVE = re.compile(r"^(?:> )?([^\n:]{1,30}:) *\n", re.MULTILINE)
_WORD = re.compile(r"(\w[\w.]*)( ?[:>\]|@\t])?")
_SPEECH = tuple("\"'“‘„«—–")
_ENDS_A_SENTENCE = re.compile(r"[.?!…,;:—–\-。？！।؟][\"”’'»)\]_*]*\s*$")
_DATA_LINES = {
    "JSON": r'\s*(?:"[^"]{1,80}"\s*:\s*[\[{"\dtfn-]|[\[\]{}]+[,;]?\s*$|[\[{]+\s*["\']?\w+["\']?:.*[\]}],?\s*$)',
    "HTML or XML": r"\s*<[/?!]?[A-Za-z][^<>]*>(?:.*>)?\s*$",
    "a database's dump": r"INSERT INTO |CREATE TABLE |\s*\(\d+, ?.*\)[,;]$",
    "a list of settings or fields": (
        r"\s*(?:- )?(?:[\w.]+ ?= ?\S|[a-z]+_\w+: )|(?:- | +)[a-z]\w*: |[A-Z][A-Z-]+(?:;[^:\s]+)?:\S"
    ),
    "subtitles": r"\d+$|[\d:.,]+ --> ",
}
_OPENS_JSON = re.compile(r"[^\[{\"]{0,200}[\[{][\s\[{]*\"")
_KEY = re.compile(r'"\w+" ?: ?[\[{"\dtfn]')


def doubt(source: Source) -> str:
    """Why a chat that was known only by the look of its lines may be in another format; empty if it explains them."""
    records = source.reading.records[:_RECORDS_JUDGED]
    reasons = Counter(record.reason for record in records)
    labels = [record.sender.label for record in records if record.sender]
    vouched = _is_vouched_for(source, records, reasons)
    unexplained = reasons[Reason.NOT_UNDERSTOOD] if vouched else len(records) - len(labels)
    if unexplained > max(_FEWEST, _UNEXPLAINED * len(labels)):
        return f"{counted(unexplained, 'line')} would have no sender, against {counted(len(labels), 'message')}"
    if vouched:
        return ""
    swallowed = sum(bool(_SPOKEN.match(line)) for r in records if "\n" in r.text for line in r.text.split("\n")[1:])
    if swallowed > max(_FEWEST, _SWALLOWED * len(labels)):
        return f"{counted(swallowed, 'dated line')} would lie within {counted(len(labels), 'message')}"
    phrases = sum(not is_name(label) for label, count in Counter(labels).items() if count == 1)
    if len(labels) >= _FEWEST and phrases > len(labels) / 2:
        return "most of its senders would be phrases that occur once"
    return ""


def _is_vouched_for(source: Source, records: list[Record], reasons: Counter[Reason | None]) -> bool:
    """Whole groups do little but join and leave. WhatsApp's name or phrases show that such notices are its own."""
    notices = (record.text for record in records[:_OPENING_NOTICES] if record.sender is None)
    return source.reading.format != "whatsapp" or bool(
        re.search(r"whatsapp|_chat\.txt", source.name, re.IGNORECASE)
        or "\u200e" in source.head
        or any(re.search("WhatsApp|end-to-end", text) for text in notices)
        or reasons[Reason.PLACEHOLDER] + reasons[Reason.DELETED]
    )


def is_chat_throughout(text: Source) -> bool:
    """Whether all of a document's text is a chat that was pasted into it."""
    if len(A_TIME.findall(text.head, 0, _JUDGED)) < 2:
        return False
    name = recognised(text, BY_LINES)
    # These take a title above the messages in their stride, and so would a statement that quotes them.
    return bool(name) and (name not in ("whatsapp", "irc") or bool(guess(text.head)))


def seems_to_be(text: str) -> str:
    """What a document looks like, if not one person's writing."""
    text = text[:_JUDGED].replace("\xa0", " ")
    lines = [line for line in text.split("\n") if line.strip()][:_LINES_JUDGED]
    if kind := _kind_of_data(text, lines):
        return f"structured data ({kind}) of a kind that ChatBio does not read"
    if len(A_TIME.findall(text)) >= _FEWEST and (_is_log(lines) or _names_beside_times(text)):
        return CHAT_UNKNOWN
    return CHAT_UNKNOWN if _is_chat_without_times(_NAME_ABOVE.sub(r"\1 ", "\n".join(lines)).split("\n")) else ""


def may_hold_others_words(text: str) -> bool:
    """A diary has many times too, a play speakers, and a letter may quote: these are no grounds for refusing."""
    opening = text[:_JUDGED].split("\n")
    lines = [line for line in opening if line.strip()]
    stamped = sum(bool(_STAMPED.match(line) or _HEADED.fullmatch(line)) for line in lines)
    return (
        sum(map(whatsapp_headers.is_message, lines)) > 1
        or stamped >= max(_FEWEST, _STAMPED_IN_A_DOCUMENT * len(opening))
        or holds_mail_headers(opening)
        or 2 * len(_turns(lines)) >= len(lines) > 0
        or bool(likeliest(text))
    )


def _kind_of_data(text: str, lines: list[str]) -> str:
    if _OPENS_JSON.match(text) and len(_KEY.findall(text)) > max(2, len(text) / _PER_KEY):
        return "JSON"
    if len(lines) < _FEWEST:
        return ""
    for kind, pattern in _DATA_LINES.items():
        matching = list(filter(re.compile(pattern).match, lines))
        if _fill(matching, lines, _LINES_OF_DATA) and (kind != "subtitles" or " --> " in text):
            return kind
    for separator in (r"(?<=\S)\t", r"\|", r";(?!\s)", r",(?!\s)"):
        cells, rows = Counter(len(re.findall(separator, line)) for line in lines).most_common(1)[0]
        if cells > 1 and rows >= max(_FEWEST, _NEARLY_ALL * len(lines)):
            return "a table"
    return ""


def _is_log(lines: list[str]) -> bool:
    spoken = list(filter(_SPOKEN.match, lines))
    headed = sum(bool(_HEADED.fullmatch(line)) for line in lines)
    return _fill(spoken, lines, _SPOKEN_IN_A_LOG) or headed >= max(_FEWEST, _HEADED_IN_A_LOG * len(lines))


def _fill(some: list[str], lines: list[str], share: float) -> bool:
    """Whether they are this share of the lines, and hold over a third of the text."""
    return len(some) >= max(_FEWEST, share * len(lines)) and len("".join(some)) > len("".join(lines)) / 3


def _names_beside_times(text: str) -> bool:
    """Whether a few names take turns at some fixed place beside many times, whatever stands between."""
    stamps = list(re.finditer(rf"(?<![\w:]){expand('<<STAMP>>')}", text))
    if len(stamps) < max(_FEWEST, len(text) / _PER_STAMP):
        return False
    places: dict[tuple[str, int], list[str]] = defaultdict(list)
    for stamp in stamps:
        for side, names in _names_around(stamp).items():
            for at, name in enumerate(names[:_NAMES_TRIED]):
                places[side, at].append(name)
    for names in places.values():
        counts = Counter(names)
        recurring = [name for name in names if name and counts[name] > 1]
        if len(recurring) >= _NAMED_STAMPS * len(stamps) and take_turns(recurring):
            return True
    return False


def _names_around(stamp: re.Match[str]) -> dict[str, list[str]]:
    """On each side of a time, the nearest first."""
    above, _, before = stamp.string[max(0, stamp.start() - _BESIDE) : stamp.start()].rpartition("\n")
    after, _, below = stamp.string[stamp.end() : stamp.end() + _BESIDE].partition("\n")
    if len(before) >= _BEFORE_STAMP or before.lstrip().startswith(_SPEECH):
        return {"after": _names_in(after)[:1]}
    return {
        "after": _names_in(after),
        "opening": _names_in(before),
        "before": _names_in(before)[::-1],
        "above": _names_in(above.rstrip().rpartition("\n")[2]),
        "below": _names_in(below.lstrip().partition("\n")[0]),
    }


def _names_in(line: str) -> list[str]:
    """For each word, the word if it could be a sender's: it has a capital, is a long number, or is set apart."""
    words, names = _WORD.findall(line), []
    for word, mark in words:
        stands_out = (
            len(word) >= _SHORTEST_ACCOUNT if word.isdecimal() else mark or len(words) == 1 or not word.islower()
        )
        names.append(word if stands_out and is_name(word) else "")
    return names


def _is_chat_without_times(lines: list[str]) -> bool:
    """Unlike the punctuated lines of a play or a printed interview, or one writer's lines to those whom they name."""
    turns = [turn for turn in _turns(lines) if is_name(turn[1])]
    changes = sum(turn[1] != later[1] for turn, later in pairwise(turns))
    unpunctuated = sum(not _ENDS_A_SENTENCE.search(turn[2]) for turn in turns)
    return len(turns) >= _NEARLY_ALL * len(lines) and 5 * changes > 2 * len(turns) and 2 * unpunctuated > len(turns)


def _turns(lines: list[str]) -> list[re.Match[str]]:
    """The lines that open with one of a few names."""
    spoken = [match for match in map(_SPEAKER.match, lines) if match]
    counts = Counter(match[1] for match in spoken)
    return [turn for turn in spoken if counts[turn[1]] > 1] if sum(n > 1 for n in counts.values()) > 1 else []
