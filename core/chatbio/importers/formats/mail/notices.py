"""What gateways and mailing lists put above and below a message."""

import re
from collections import defaultdict
from collections.abc import Sequence

from chatbio.importers.phrases import pattern
from chatbio.importers.records import Reason, Record, Span
from chatbio.importers.spans import exclude

RULE = re.compile(r"[!|+]?[-‐_=—*~#+]{5,}[!|+]?|-{9,}\([\w ]+\)-{9,}|__,_\._,___")
_REACHABLE = re.compile(r"@|://|www\.| at \S+\.\w")
_LOUD = re.compile(r"\W*(?:[A-ZÀ-Þ]{4}|\w+ ?[:!])|[\[*⚠]")
_TAG = re.compile(r"^\[EXT(?:ERNAL)?(?: e-?mail| sender)?\]:? (?=\w)", re.IGNORECASE)
_FOOTER_LINES = 25
_LONG_RULE = 45  # characters: longer than people type
_SHORTEST_SHARED = 40  # characters that several senders do not type alike by chance
_ADVERT_LINES = 8
_CUE_WITHIN, _OUTSIDE_WITHIN = 60, 160  # characters of a banner's start
_NARROWEST_WRAP, _WIDEST_WRAP = 51, 81  # characters


def banner_lines(paragraph: Sequence[str], continued: bool = False) -> int:
    """How many lines at the top of a paragraph are a gateway's warning, or more of one that is `continued`."""
    start = next((at for at, line in enumerate(paragraph) if not RULE.fullmatch(line)), None)
    if start is None:
        return len(paragraph) if continued else 0
    end = start + 1
    while end < len(paragraph) and _goes_on(paragraph[end - 1], paragraph[end]):
        end += 1
    # A tag before the writer's first words goes by itself.
    first, whole = (_TAG.sub("", words) for words in (paragraph[start], " ".join(paragraph[start:end])))
    return end if _is_banner(first, whole, continued) else 0


def _is_banner(first: str, whole: str, continued: bool) -> bool:
    cue, advice = pattern("mail", "banner"), pattern("mail", "banner_advice")
    loud, advised = bool(_LOUD.match(first)), {found.casefold() for found in advice.findall(whole)}
    worded = (found := cue.search(whole)) is not None and found.start() <= _CUE_WITHIN
    alone = bool(pattern("mail", "banner_alone").fullmatch(whole.strip(" .*[]")))
    # A firm words its own banner, but always warns of the outside, and of links or attachments.
    outside = all(pattern("mail", kind).search(whole[:_OUTSIDE_WITHIN]) for kind in ("outside", "mail_words"))
    warns = pattern("mail", "alarm").match(first.lstrip("[*!⚠\ufe0f<>#=- ")) and loud
    advises = len(advised) > 1
    return bool(alone or (worded and (loud or advised)) or (outside and (warns or advises)) or (continued and advises))


def _goes_on(above: str, line: str) -> bool:
    """A banner may wrap, or be followed at once by the message."""
    wrapped = len(above) >= _NARROWEST_WRAP and above[-1] not in ".!]*" and not RULE.fullmatch(above)
    said = pattern("mail", "banner_advice").search(line) or pattern("mail", "banner").search(line)
    return bool(said or RULE.fullmatch(line) or (wrapped and (len(above) <= _WIDEST_WRAP or line[0].islower())))


def footer_start(lines: Sequence[str]) -> int | None:
    """Where a list's footer begins in the last lines of a mail: at a rule, or at one of its own sentences."""
    cue, offset = pattern("mail", "list_footer"), max(0, len(lines) - _FOOTER_LINES)
    tail = lines[offset:]
    if not _REACHABLE.search("\n".join(tail)):
        return None
    for at, line in enumerate(tail):
        if (
            len(line) >= _LONG_RULE
            and RULE.fullmatch(line)
            and any(lines[: offset + at])
            and _is_advert(tail[at + 1 :])
        ):
            return offset + at
        ruled = bool(RULE.fullmatch(line)) or line in ("-", "--", "---")
        if ruled or (cue.match(line) and (not at or not tail[at - 1])):
            block = " ".join(_first_paragraph(tail[at + ruled :]))
            cues = {found.casefold() for found in cue.findall(block)}
            if len(cues) > (not ruled) and _REACHABLE.search(" ".join(tail[at:])):
                return offset + at
    return None


def _is_advert(below: Sequence[str]) -> bool:
    """A few lines with a link, and nothing after them but another footer: a provider's or a virus scanner's."""
    block = _first_paragraph(below)
    rest = [line for line in below if line][len(block) :]
    return 0 < len(block) <= _ADVERT_LINES and "://" in block[-1] and (not rest or bool(RULE.fullmatch(rest[0])))


def _first_paragraph(lines: Sequence[str]) -> list[str]:
    paragraph: list[str] = []
    for line in lines:
        if line and not RULE.fullmatch(line):
            paragraph.append(line)
        elif paragraph:
            break
    return paragraph


def exclude_shared(records: Sequence[Record]) -> None:
    """A paragraph that opens or closes the mail of several senders is a list's or a gateway's, in any language."""
    holders: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        paragraphs = re.split(r"\n\s*\n", record.authored.strip()) if record.reason is None else []
        for paragraph in {paragraphs[0], *paragraphs[1:][-2:]} if len(paragraphs) > 1 else ():
            if len(paragraph) >= _SHORTEST_SHARED:
                holders[paragraph].append(record)
    for paragraph, same in holders.items():
        # A threat that two accounts share is evidence, and stays.
        if len({record.sender for record in same}) > (1 if _REACHABLE.search(paragraph) and len(same) > 2 else 2):
            for record in same:
                if (start := record.text.find(paragraph)) >= 0:
                    exclude(record, [*record.spans, Span(start, start + len(paragraph), Reason.BOILERPLATE)])
