"""What holds for the whole case."""

from dataclasses import replace
from itertools import pairwise

from chatbio.errors import CaseError
from chatbio.model import ENFSI_SCALE, Request, VerbalScale
from chatbio.store.change import DECISION, now
from chatbio.store.database import Database
from chatbio.store.keys import item_body
from chatbio.store.merging import merged
from chatbio.store.names import is_blind
from chatbio.store.types import Details, Lock


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def details(self) -> Details:
        with self._database.read() as sql:
            return sql.item("details", Details) or Details()

    def set_details(self, details: Details, seen: Details | None = None) -> None:
        """`seen` is what they were made from: what another window has stored since then is kept."""
        with self._database.change("details") as change:
            stored = change.item("details", Details) or Details()
            details = _merged_details(seen, stored, details) if seen else details
            if changed := [name for name, value in vars(details).items() if value != getattr(stored, name)]:
                change.put_item("details", details)
                # Kept apart as well, being the one detail that makes runs stale.
                language = ("language", item_body(details.language)) if details.language else None
                change.set_rows("items", {"language": language})
                change.summary = f"Changed the case's {', '.join(changed).replace('_', ' ')}"

    def scale(self) -> VerbalScale:
        with self._database.read() as sql:
            return sql.item("scale", VerbalScale) or ENFSI_SCALE

    def set_scale(self, scale: VerbalScale) -> None:
        ratios = [ratio for ratio, _ in scale.steps]
        ascending = ratios[:1] == [1] and all(low < high < float("inf") for low, high in pairwise(ratios))
        if not (ascending and scale.name.strip() and all(words.strip() for _, words in scale.steps)):
            raise CaseError("A verbal scale needs a name, and steps that rise from a ratio of 1, each with its words.")
        with self._database.change("settings") as change:
            if scale != (change.item("scale", VerbalScale) or ENFSI_SCALE):
                change.put_item("scale", scale)
                change.summary = f"Set the verbal scale: {scale.name}"

    def blind(self) -> bool:
        with self._database.read() as sql:
            return is_blind(sql)

    def set_blind(self, blind: bool) -> None:
        """Give out K1, K2, ... and Q1, Q2, ... in place of the names of writers and questioned texts."""
        with self._database.change(DECISION) as change:
            change.set_rows("items", {"blind": ("blind", item_body(True)) if blind else None})
            change.summary = "Replaced names with blind labels" if blind else "Showed the names behind the blind labels"

    def lock(self) -> Lock | None:
        with self._database.read() as sql:
            return sql.item("lock", Lock)

    def request(self) -> Request:
        """What a run uses unless it is told otherwise: the locked settings, or else the defaults."""
        lock, usual = self.lock(), Request()
        return replace(lock.request, question=usual.question, explained=usual.explained) if lock else usual

    def set_lock(self, request: Request) -> None:
        """Commit to methods, settings and a seed. Other runs stay possible, and are disclosed as such."""
        with self._database.change("settings") as change:
            if lock := change.item("lock", Lock):
                raise CaseError(f"The settings were locked on {lock.time:%Y-%m-%d}, and a lock cannot be changed.")
            change.put_item("lock", Lock(request, now(), change.count_items("run")))
            methods = ", ".join(method.name for method in request.methods)
            change.summary = f"Locked the settings: {methods}, seed {request.seed}"


def _merged_details(seen: Details, stored: Details, typed: Details) -> Details:
    texts = {
        name: merged(getattr(seen, name), getattr(stored, name), text, "\n" if name == "instructions" else " / ")
        for name, text in vars(typed).items()
    }
    return Details(**texts | {"language": stored.language if typed.language == seen.language else typed.language})
