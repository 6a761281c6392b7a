"""The analyst's own markers."""

from chatbio.errors import CaseError
from chatbio.store.change import DECISION
from chatbio.store.database import Database
from chatbio.store.types import Marker


class Markers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Marker]:
        with self._database.read() as sql:
            return sorted(sql.items("marker", Marker), key=lambda marker: marker.name.casefold())

    def save(self, marker: Marker, replacing: str = "") -> None:
        """Keep a marker, in place of any with the same name and of the one that it is `replacing`."""
        if not marker.name.strip() or not marker.pattern:
            raise CaseError("A marker needs a name and something to search for.")
        with self._database.change(DECISION) as change:
            change.delete("items", [f"marker/{replacing}"])
            change.put_item(f"marker/{marker.name}", marker)
            change.summary = f"Saved the marker {marker.name}"

    def remove(self, name: str) -> None:
        with self._database.change(DECISION) as change:
            change.delete("items", [f"marker/{name}"])
            change.summary = f"Removed the marker {name}"
