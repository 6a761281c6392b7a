"""The reader of pages that a program wrote, one block of HTML a message.

Such a program escapes every "<" that was typed, so patterns find its tags safely, and far faster than a parser.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats import messenger
from chatbio.importers.formats.apps.markup import marked_up
from chatbio.importers.formats.apps.transcript import Transcript
from chatbio.importers.records import Reason, Record
from chatbio.importers.source import Source

_STYLE_BYTES = 1_000_000  # the styles and icons that may come before the first message
_LONGEST_OPENING = 200
_INSIDE = r"([^<]*+(?:<(?!/div>)[^<]*+)*+)"  # all up to the end of a div


def page_opening(source: Source) -> str:
    is_page = source.head.lstrip().startswith("<")
    return source.data[:_STYLE_BYTES].decode(source.encoding, "replace") if is_page else ""


@dataclass(frozen=True)
class Blocks:
    """Each pattern but the first two has one group, and is looked for within a block."""

    service: str
    sign: str
    opening: str
    sender: str
    time: str
    text: str
    title: str
    order: str = ""  # of the dates
    joined: str = ""  # marks a block whose sender is that of the one before
    forward: str = ""  # opens the part of a block that is someone else's, with their name and time
    notice: str = "(?!)"  # the words of a block that has no sender
    attachment: str = ""  # after the text; its group is the link of something shared
    bot: str = ""  # marks a sender's name
    newest_first: bool = False
    review: Callable[[list[Record], dict[int, str | None]], None] | None = None

    def recognise(self, source: Source) -> bool:
        return bool(re.search(self.sign, page_opening(source)))

    def read(self, source: Source) -> None:
        transcript, blocks = Transcript(source, self.service, heading=self.order), self._blocks(source)
        parts = (self.sender, self.time, self.text, self.attachment)
        sender_in, time_in, text_in, attachment_in = (re.compile(part).search for part in parts)
        block = next(blocks)
        thread = self._thread(block, transcript.thread)
        sender_of = cache(lambda name: transcript.sender(marked_up(name)[0].partition(self.bot or "\0")[0]))
        name, attached, forward, bot = "", {}, self.forward, self.bot
        for number, block in enumerate(blocks, 1):
            own, forwarded, _ = block.partition(forward) if forward else (block, "", "")
            sender, time, words = sender_in(own), time_in(own), text_in(block)
            name = sender[1] if sender else name if self.joined and self.joined in own else ""
            text, spans = marked_up(words[1].strip(" \n")) if words else ("", ())
            record = Record(text, sender_of(name), None, f"message {number}", thread)
            if not time and not words:
                record.text, record.reason = self._notice(block), Reason.NOTICE
            elif forwarded:
                record.reason = Reason.FORWARD
            elif bot and bot in name:
                record.reason = Reason.AUTOMATED
            elif words and self.review and (attachment := attachment_in(block, words.end())):
                attached[id(record)] = attachment[1]
            transcript.add(record, time[1].strip() if time else "", spans)
        records = transcript.finish(newest_first=self.newest_first)
        if self.review:
            self.review(records, attached)
        if "</html>" not in block[-1_000:].lower():
            source.warn("The page is cut off, and was read only as far as it goes.")

    def _thread(self, head: str, otherwise: str) -> str:
        title = re.search(self.title, head)
        return marked_up(title[1])[0].strip() if title else otherwise

    def _notice(self, block: str) -> str:
        notice = re.search(self.notice, block)
        return marked_up(notice[1] if notice else block)[0].strip()

    def _blocks(self, source: Source) -> Iterator[str]:
        """What comes before the first message, and then each message's block."""
        opening, held, tail = re.compile(self.opening), list[str](), ""
        for text in source.blocks():
            *ended, rest = opening.split(tail + text)
            if ended:
                ended[0], held = "".join([*held, ended[0]]), []
                yield from map(unix_lines, ended)
            held.append(rest[:-_LONGEST_OPENING])
            tail = rest[-_LONGEST_OPENING:]
        yield unix_lines("".join([*held, tail]))


TELEGRAM_HTML = Blocks(
    "telegram",
    sign=r'<div class="message (?:default clearfix|service)',
    opening=r'<div class="message ',
    sender=rf'class="from_name">{_INSIDE}',
    time=r'date details" title="([^"]*)',
    text=rf'class="text">{_INSIDE}',
    title=rf'class="text bold">{_INSIDE}',
    order="dd.mm.yyyy",
    joined=' joined"',
    forward='class="forwarded body"',
    notice=rf'class="body details">{_INSIDE}',
    bot="via @",
)


def _meta(block: str, sender: str, text: str, time: str) -> Blocks:
    """By the names of the classes, which mean nothing and have changed over the years."""
    words = rf'{text}">\s*<div>\s*<div>\s*</div>\s*<div>'
    return Blocks(
        "meta",
        sign=words,
        opening=rf'{block}[^"{{]*+"',
        sender=rf'{sender}[^">]*+">([^<]*)',
        time=rf'{time}">(?:\s*<[^/>]*>)*([^<]+)',
        text=words + _INSIDE,
        title=r"<title>([^<]+)",
        notice=r">((?s:.*))</",
        attachment=r'="(?:(?<=href=")(http[^"]*)|(?<=src="))',
        newest_first=True,
        review=messenger.review_bare,
    )


META_HTML = (
    _meta("a6-g", "a6-h", "a6-p", "a6-o"),
    _meta("2lej", "2lek", "2let", "2lem"),
    Blocks(
        "meta",
        sign=r'<div class="message_header">\s*<span class="user">',
        opening=r'<div class="message">',
        sender=r'class="user">([^<]*)',
        time=r'class="meta">([^<]*)',
        text=r"<p>((?s:.*?))</p>",
        title=r"<title>([^<]+)",
        newest_first=True,
        review=messenger.review_bare,
    ),
)
