"""Excluding parts of a record, so that plainly deleting them leaves the writer's own words."""

import re
from collections.abc import Iterable, Iterator

from chatbio.importers.records import Reason, Record, Span

# A line that opens with ">", unless that is part of a face such as >_< or >:(
QUOTE_MARK = r">(?![_.\-/w]*<|[:;=][-^]?[()DPp\[\]3/|])"
_CODE_OR_REST = r"(?P<code>```.+?```)|^>>> .*"
_SPACED_QUOTES = re.compile(rf"{_CODE_OR_REST}|^>(?: [^\n]*)?$", re.MULTILINE | re.DOTALL)
_ANY_QUOTES = re.compile(rf"{_CODE_OR_REST}|^>>>.*|^{QUOTE_MARK}[^\n]*", re.MULTILINE | re.DOTALL)


def exclude(record: Record, spans: Iterable[Span]) -> Record:
    """Mark the spans, with the white space that they would leave behind. If nothing else is left, mark the record."""
    text = record.text
    runs: list[list[Span]] = []  # spans with only white space between them
    for start, end, reason in sorted(span for span in spans if span.start < span.end):
        last = runs[-1][-1] if runs else None
        if last is None or text[last.end : start].strip():
            runs.append([Span(start, end, reason)])
        elif reason == last.reason:
            runs[-1][-1] = last._replace(end=max(end, last.end))
        elif end > last.end:
            runs[-1].append(Span(last.end, end, reason))
    for run in runs:
        start, end = _widen(text, run[0].start, run[-1].end)
        if (start, end) == (0, len(text)):
            record.reason = record.reason or max(run, key=lambda span: span.end - span.start).reason
            return record
        run[0] = run[0]._replace(start=start)
        run[-1] = run[-1]._replace(end=end)
    record.spans = tuple(span for run in runs for span in run)
    return record


def markdown_spans(text: str, spaced: bool = True) -> Iterator[Span]:
    """Quoted lines and code blocks, as chat apps write them. Discord needs a space after the mark; Slack does not."""
    for match in (_SPACED_QUOTES if spaced else _ANY_QUOTES).finditer(text):
        yield Span(*match.span(), Reason.CODE if match["code"] else Reason.QUOTE)


def _widen(text: str, start: int, end: int) -> tuple[int, int]:
    left, right = start, end
    while left and text[left - 1].isspace():
        left -= 1
    while right < len(text) and text[right].isspace():
        right += 1
    if left == 0 or right == len(text):
        return left, right
    if left == start and text[end - 1] != "\n":  # joined to a word, so the spacing after it is the word's
        return start, end
    # What stood on either side stays apart, by one line break or else one space.
    if (line_break := text.rfind("\n", end - 1, right)) > start:
        return left, line_break
    if (line_break := text.find("\n", left, start)) >= 0:
        return line_break + 1, right
    return (start, right) if left < start else (start, end)
