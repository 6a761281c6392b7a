"""Who wrote each row of a table or of JSON Lines, and to whom, by its names, account and direction."""

import re
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from chatbio.importers.formats.columns import plain_heading
from chatbio.importers.phrases import phrases
from chatbio.importers.records import Record
from chatbio.importers.senders import Senders, clean_label
from chatbio.importers.source import Source
from chatbio.importers.times import instant
from chatbio.model import OWNER
from chatbio.text.alphabet import folded
from chatbio.text.plural import listed

_PARTY = re.compile(r"^(From|To): *(.*)", re.MULTILINE)


class _Row(NamedTuple):
    record: Record
    label: str
    account: str
    outgoing: bool | None
    flagged: bool  # its direction is a flag such as is_from_me, beside which "sender" may be the other party


class Parties:
    """Gives rows their senders once all are read: only the whole file shows what its columns are worth."""

    def __init__(self, source: Source, service: str = "") -> None:
        self._source, self._service = source, service
        self._rows: list[_Row] = []

    def add(self, record: Record, cells: dict[str, str], sender_heading: str, direction_heading: str) -> str:
        """What names the row's sender, if anything does."""
        label, account = cells.get("sender", cells.get("party", "")).strip(), cells.get("account", "").strip()
        outgoing, flagged = None, False
        if label.startswith(("From:", "To:")):
            named = dict(_PARTY.findall(label))
            label = named.get("From", "").strip() or OWNER
            record.addressee = record.addressee or clean_label(named.get("To", ""))
        elif "direction" in cells:
            heading = plain_heading(direction_heading)
            flagged = heading.replace(" ", "") in phrases("tables", "from_me")
            outgoing = _is_outgoing(heading, flagged, cells["direction"].strip().casefold())
            label = _directed(record, label, cells, plain_heading(sender_heading), outgoing)
        # A spreadsheet has rounded an account with "E+" in it, and may have made two accounts one.
        if label == OWNER or (label and "E+" in account.upper()):
            account = ""
        if label or account:
            self._rows.append(_Row(record, label, account, outgoing, flagged))
        return label or account

    def settle(self) -> None:
        senders, others, shared = Senders(), self._other_parties(), self._shared_accounts()
        for record, label, account, outgoing, flagged in self._source.drained(self._rows):
            if outgoing and flagged and label in others:
                record.sender, record.addressee = senders.get(OWNER), record.addressee or clean_label(label)
            elif label and account in shared:
                record.sender = senders.get(label)
            else:
                record.sender = senders.get(label or account, account and f"{self._service}:{account}")
        if alike := senders.alike():
            self._source.warn(
                f"Some senders differ only in letter case: {listed(alike)}. Merge them if they are one person."
            )

    def _other_parties(self) -> set[str]:
        """The names on the owner's own rows, unless one name stands on all of them and on no other."""
        flagged = {(row.label, row.outgoing) for row in self._rows if row.flagged}
        sent, received = ({label for label, outgoing in flagged if outgoing is way} for way in (True, False))
        own = len(sent) == 1 and received and sent.isdisjoint(received) and any(map(str.isalpha, min(sent)))
        return set() if own else sent - {OWNER}

    def _shared_accounts(self) -> set[str]:
        """The accounts that stand beside the names of several people. A name that changes for good is one person's."""
        names = defaultdict(set)
        for account, label in {(row.account, row.label) for row in self._rows if row.account and row.label}:
            names[account].add(folded(label))
        rows = defaultdict(list)
        for row in self._rows if any(len(each) > 1 for each in names.values()) else ():
            if row.label and len(names[row.account]) > 1:
                rows[row.account].append(row)
        people: set[str] = set()
        for account, its_rows in rows.items():
            its_rows.sort(key=lambda row: instant(row.record))
            if _are_several_people(its_rows):
                people |= names[account]
        shared = {account for account, its_names in names.items() if its_names & people}
        if shared:
            self._source.warn("One sender ID stands beside names that take turns, so the names were believed instead.")
        if renamed := [rows[account][0].label for account in rows if account not in shared]:
            self._source.warn(f"The ID of {listed(renamed)} later bears another name. They are taken to be one person.")
        return shared


def _directed(record: Record, label: str, cells: dict[str, str], heading: str, outgoing: bool | None) -> str:
    """The sender of a row that may name the other party, whichever way the message went."""
    party = "sender" not in cells or heading in phrases("tables", "party")
    if not label and cells.get("party", "").strip():  # no name is saved for the number
        label, party = cells["party"].strip(), True
    if label and not party and heading != "name":
        return label
    if outgoing is None:  # a code that is not known to mean "received" could give the owner's words to the other party
        return "" if party else label
    if label:
        record.thread = record.thread or clean_label(label)
        record.addressee = record.addressee or (clean_label(label) if outgoing else "")
    return OWNER if outgoing else label


def _is_outgoing(heading: str, flagged: bool, direction: str) -> bool | None:
    if flagged:
        return direction in phrases("tables", "true")
    if heading == "type" and direction in ("1", "2"):  # Android's own codes
        return direction == "2"
    if direction in phrases("tables", "outgoing"):
        return True
    return False if direction in phrases("tables", "incoming") else None


def _are_several_people(rows: list[_Row]) -> bool:
    """Of one account's rows in order of time: a name comes back after another, or they go both ways."""
    turns = [name for name, _ in groupby(folded(row.label) for row in rows)]
    return len(turns) > len(set(turns)) or {row.outgoing for row in rows} >= {True, False}
