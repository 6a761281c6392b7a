"""Where time jumps back in an export: Android cannot tell lines pasted into a message from new messages."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import pairwise

from chatbio.importers.records import Reason, Record
from chatbio.importers.source import Source
from chatbio.text.plural import listed

_CLOCK_CHANGE = timedelta(hours=1)
_LONGEST_PASTE = 200  # messages; a longer stretch is rather a second export joined to the first


class _Chat:
    """What gives a pasted stretch away."""

    def __init__(self, messages: list[Record]) -> None:
        self._copies = Counter((record.time, record.sender, record.text) for record in messages)
        self._sent = Counter(record.sender for record in messages)

    def has_sender_only_in(self, stretch: list[Record]) -> bool:
        within = Counter(record.sender for record in stretch)
        return any(self._sent[sender] == count for sender, count in within.items())

    def repeats(self, stretch: list[Record]) -> bool:
        return any(self._copies[record.time, record.sender, record.text] > 1 for record in stretch)


def check_order(source: Source, records: list[Record]) -> None:
    """Exclude the stretches that late delivery cannot explain, and point out the others."""
    messages = [record for record in records if record.reason is None and record.time]
    times = [record.time for record in messages if record.time]
    jumps = [at for at, (last, time) in enumerate(pairwise(times), 1) if time < last and last - time > _CLOCK_CHANGE]
    if not jumps:
        return
    chat = _Chat(messages)
    pasted, doubtful = [], []
    for start in jumps:
        if messages[start].reason:
            continue
        stretch = messages[start : _resumption(times, start)]
        predates_chat = times[start] < times[0] - _CLOCK_CHANGE
        if stretch and (predates_chat or chat.has_sender_only_in(stretch) or chat.repeats(stretch)):
            pasted.append(messages[start].locator)
            for record in stretch:
                record.reason = Reason.QUOTE
        else:
            doubtful.append(messages[start].locator)
            messages[start].flag = "out of order"
    if pasted:
        source.warn(f"Older lines seem to have been pasted in at {listed(pasted)}, and are excluded as quotes.")
    if doubtful:
        source.warn(f"Time jumps back at {listed(doubtful)}. Check whether lines were pasted in from another chat.")


def _resumption(times: list[datetime], start: int) -> int:
    """Where the chat goes on from the time before the jump; the jump itself if it does not do so soon."""
    following = range(start, min(start + _LONGEST_PASTE, len(times)))
    return next((at for at in following if times[at] >= times[start - 1]), start)
