"""A mail's subject: the thread that it names, and whether its sender typed it."""

import re
from collections.abc import Iterable

from chatbio.importers.phrases import pattern, phrases
from chatbio.importers.records import Reason, Record, Span

_TAG = r"\[[^\]]{1,40}\]|\*{2,5} ?[A-Z]{3,10} ?\*{2,5}|(?:EXT|EXTERNAL|SPAM):"  # a list's or a gateway's
_TAGS = re.compile(rf"(?:\s*(?:{_TAG}))*\s*")
_PREFIX = re.compile(r"([^\W\d]{1,10})\.?(?:\[\d+\]|\(\d+\)|\^\d+)? ?[:：]")
_FORMER = re.compile(r"\s*[(\[]was:? .*", re.IGNORECASE)
_NOT_WORDS = (Reason.SIGNATURE, Reason.BOILERPLATE, Reason.PLACEHOLDER)
_SHORT_PREFIX = 4  # letters, as "Re" and "Antw" have


def thread_of(subject: str) -> str:
    """A subject without its "Re:" and "[list]"."""
    while (prefix := _PREFIX.match(subject := _untagged(subject))) and (
        len(prefix[1]) <= _SHORT_PREFIX or _is_programs(prefix)
    ):
        subject = subject[prefix.end() :]
    return subject


def is_forward(subject: str) -> bool:
    return bool(pattern("mail", "forward_prefix").match(_untagged(subject)))


def set_subject(record: Record, subject: str, answers: bool = False) -> None:
    """Give a record the subject that its sender typed. One who `answers` another mail was handed theirs."""
    subject = _untagged(subject)
    prefix = _PREFIX.match(subject)
    quotes = any(span.reason in (Reason.QUOTE, Reason.FORWARD) for span in record.spans)
    if prefix and (_is_programs(prefix) or (quotes and len(prefix[1]) <= _SHORT_PREFIX)):
        return
    if (answers and not _FORMER.search(subject)) or pattern("mail", "stock_subject").fullmatch(subject):
        return
    if record.reason in (None, *_NOT_WORDS):
        record.subject = _FORMER.sub("", subject)
    if record.subject and record.reason:  # the subject is all that was typed
        record.spans, record.reason = (Span(0, len(record.text), record.reason),), None


def once_for_a_thread(records: Iterable[Record]) -> None:
    """Some programs and lists leave out the "Re:", so only the first to use a subject is known to have typed it."""
    seen = set()
    for record in records:
        if (thread := record.thread.casefold()) in seen and record.subject and record.authored.strip():
            record.subject = ""
        seen.add(thread)


def _untagged(subject: str) -> str:
    return _TAGS.sub("", subject, count=1)


def _is_programs(prefix: re.Match[str]) -> bool:
    written = f"{prefix[1].casefold()}:"
    return written in phrases("mail", "reply_prefix") or written in phrases("mail", "forward_prefix")
