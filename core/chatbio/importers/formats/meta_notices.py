"""Telling what Messenger and Instagram wrote in a sender's name, in whatever language the account has."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from urllib.parse import urlsplit

from chatbio.importers.phrases import pattern, phrases
from chatbio.importers.records import Reason, Record

_STOPS = (".", "。", "।", "۔")
_LONGEST_NOTICE = 160  # characters
_SHORTEST_LEARNT = 16  # characters; a shorter sentence may well be typed
_MOST_SPACES = 6  # in a notice that is seen only once
_FEWEST_REACTION_WORDS = 4
_LINK = re.compile(r"https?://|www\.", re.IGNORECASE)
_AROUND_AN_EMOJI = re.compile(
    r"(?P<before>[\w' ’]{2,70}?) ?(?P<emoji>[\u2600-\u27bf\U0001f300-\U0001faff])[^\w ]{0,6} ?[\w' ’()]{2,50}\.? ?"
)


def worded_reason(name: str, text: str) -> Reason | None:
    if name == "Meta AI":
        return Reason.AUTOMATED
    if not (text.startswith(name.partition(" ")[0]) or _may_be_worded(text)):
        return None
    # A notice is worded about its own sender: by their name, their first name, or as "You".
    named = _own_name(name, text)
    you = pattern("chats", "meta_you").match(text) if text[:1].isupper() and not named else None
    subject = named or (you[0] if you else "")
    doing = text[len(subject) :].strip()
    if pattern("chats", "meta_reaction").fullmatch(doing) and (subject or not text[0].islower()):
        return Reason.REACTION
    if subject and pattern("chats", "meta_doing").fullmatch(doing):
        return Reason.NOTICE
    if pattern("chats", "meta_notice").fullmatch(text) or re.fullmatch(r"\S+ sent an attachment\.", text):
        return Reason.NOTICE
    return Reason.NOTICE if named and len(text) < _LONGEST_NOTICE and _is_about_its_sender(named, doing) else None


def mark_attachments(records: Sequence[Record], attached: dict[int, str | None]) -> None:
    """A typed share holds its link, and the notice that stands for one does not.

    `attached` has the id() of each record with an attachment: with its link if it is a share, and None if it is media.
    """
    wordings = {id(record): _wording(record) for record in records if id(record) in attached and record.reason is None}
    counts, learnt = Counter(wordings.values()), set()
    for record in (record for record in records if id(record) in wordings):
        text, wording = record.text, wordings[id(record)]
        if _stands_for_attachment(text, wording, counts[wording] > 1, attached[id(record)]):
            record.reason = Reason.PLACEHOLDER
            if _is_one_sentence(text) and len(text) >= _SHORTEST_LEARNT:
                learnt.add(wording)
    # What was shared may since have been deleted, and its notice left bare.
    for record in records if learnt else ():
        if record.reason is None and record.text.endswith(_STOPS) and _wording(record) in learnt:
            record.reason = Reason.PLACEHOLDER


def _stands_for_attachment(text: str, wording: str, repeated: bool, link: str | None) -> bool:
    names_sender = wording != text
    if link is not None:
        return not _holds(text, link) and (_is_one_sentence(text) or names_sender or repeated)
    # A caption is typed.
    addressed = names_sender or bool(pattern("chats", "meta_you").match(text))
    return _is_one_sentence(text) and (repeated or (addressed and text.count(" ") <= _MOST_SPACES))


def _is_one_sentence(text: str) -> bool:
    return len(text) < _LONGEST_NOTICE and "\n" not in text and text.rstrip().endswith(_STOPS)


def mark_reactions(records: Sequence[Record], reactions: Collection[tuple[str, str, float]]) -> None:
    """Instagram tells of a reaction in a message too. `reactions` has who reacted, with what and, if known, when."""
    used = {(actor, emoji[:1]) for actor, emoji, _ in reactions}
    moments = {(actor, int(time)) for actor, _, time in reactions if time}
    for record in records:
        # Without a list of reactions, only a space at the end can tell.
        if record.reason or not record.sender or not (used or record.text.endswith(" ")):
            continue
        name, text = record.sender.label, record.text
        if moments and record.time and (name, int(record.time.timestamp())) in moments:
            record.reason = Reason.REACTION
        elif len(text) < _LONGEST_NOTICE and not text.isascii() and (match := _AROUND_AN_EMOJI.fullmatch(text)):
            # The app leaves a space at the end, where it once quoted the message.
            named = bool(_own_name(name, text))
            cues = sum(((name, match["emoji"]) in used, text.endswith(" "), named))
            if cues > 1 and (named or not text[0].islower()) and len(text.split()) >= _FEWEST_REACTION_WORDS:
                record.reason = Reason.REACTION


def _may_be_worded(text: str) -> bool:
    """A quick test, which nearly all typed messages fail."""
    return text[:3].casefold() in _openings() or text.endswith((" sent an attachment.", " quiet mode."))


@cache
def _openings() -> frozenset[str]:
    worded = (phrase for kind in ("meta_you", "meta_reaction", "meta_notice") for phrase in phrases("chats", kind))
    return frozenset(phrase[:3] for phrase in worded)


def _own_name(name: str, text: str) -> str:
    for own in (name, name.partition(" ")[0]):
        following = text[len(own) : len(own) + 1]
        if text.startswith(own) and (following == " " or (following > "\u3000" and following.isalpha())):
            return own
    return ""


def _is_about_its_sender(name: str, doing: str) -> bool:
    """Nobody opens a sentence with their own name, unless it is also a word, or they are saying who it is."""
    words = doing.split()
    if (
        not doing.endswith(_STOPS)
        or doing.endswith("..")
        or name.casefold() in phrases("chats", "names_that_are_words")
    ):
        return False
    opening = words[0].strip(".,").casefold()
    plain = doing[0].isalpha() and not doing[0].isupper() and not re.search(r"[.!?] |\n", doing)
    return plain and (len(words) > 1 or doing[0] > "\u3000") and opening not in phrases("chats", "introducing")


def _wording(record: Record) -> str:
    return record.text[len(_own_name(record.sender.label, record.text)) :] if record.sender else record.text


def _holds(text: str, link: str) -> bool:
    try:
        host = (urlsplit(link).hostname or "").removeprefix("www.")
    except ValueError:
        host = ""
    return bool(_LINK.search(text) or (host and host in text.lower()))
