"""What the analyst has decided about the variables of the table of habits."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from chatbio.errors import CaseError
from chatbio.habits import editing
from chatbio.habits.types import WITHOUT, Acceptance, FormKind, Freeze, Strike, Variable, VariableKind, Variant
from chatbio.store.change import DECISION, Change, now
from chatbio.store.database import Database
from chatbio.store.sql import Sql
from chatbio.store.types import Marker
from chatbio.text.plural import counted, listed

_FREEZE = "freeze"


class Variables:
    """A variable that ChatBio found is stored, whole, once the analyst decides on it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Variable]:
        with self._database.read() as sql:
            return _stored(sql)

    def accept(self, variables: Sequence[Variable]) -> None:
        self._decide("Accepted", variables, Acceptance.ACCEPTED)

    def reject(self, variables: Sequence[Variable]) -> None:
        self._decide("Rejected", variables, Acceptance.REJECTED)

    def reconsider(self, variables: Sequence[Variable]) -> None:
        """Take back a decision, and keep any edits."""
        self._decide("Took back the decision on", variables, Acceptance.FOUND)

    def save(self, variable: Variable) -> Variable:
        """Add a variable that has no key, or store an edited one. Either is thereby accepted."""
        with self._editing() as change:
            saved = _put(change, editing.checked(variable), Acceptance.ACCEPTED)
            change.summary = f"{'Edited' if variable.key else 'Added'} {_named([saved])}"
        return saved

    def join(self, variables: Sequence[Variable]) -> Variable:
        """The first takes the variants of the others, which are rejected."""
        if len(variables) < 2:
            raise CaseError("Choose two variables or more to join.")
        with self._editing() as change:
            whole = _put(change, editing.joined(variables), Acceptance.ACCEPTED)
            for variable in variables[1:]:
                _put(change, variable, Acceptance.REJECTED)
            change.summary = f"Joined {_named(variables)}"
        return whole

    def split(self, variable: Variable, parting: Collection[str]) -> None:
        """Take out the variants of these names. Two or more become a variable of their own."""
        with self._editing() as change:
            for part in filter(None, editing.split(variable, parting)):
                _put(change, part, Acceptance.ACCEPTED)
            change.summary = f"Split {listed([f'“{name}”' for name in parting])} from {_named([variable])}"

    def remove(self, variables: Sequence[Variable]) -> None:
        """One's own is gone, and one that ChatBio found is again as it was found."""
        with self._editing() as change:
            markers = [variable.key for variable in variables if variable.key.startswith("marker/")]
            change.delete("items", [*markers, *(f"variable/{variable.key}" for variable in variables)])
            change.summary = f"Removed {_named(variables)}"

    def strikes(self) -> list[Strike]:
        with self._database.read() as sql:
            return sql.items("strike", Strike)

    def strike(self, variable: Variable, places: Collection[tuple[int, int]], restore: bool = False) -> None:
        """Each place is a message's id and the hit's start in it. A frozen list's false hits can still be struck."""
        strikes = {f"strike/{id}/{start}/{variable.key}": Strike(variable.key, id, start) for id, start in places}
        with self._database.change(DECISION) as change:
            for key, strike in strikes.items():
                change.delete("items", [key]) if restore else change.put_item(key, strike)
            late = ", after the list was frozen" if _frozen(change) else ""
            verb = "Restored" if restore else "Struck out"
            change.summary = f"{verb} {counted(len(strikes), 'hit')} of {_named([variable])}{late}"

    def latest_freeze(self) -> Freeze | None:
        """Even one that has been reopened."""
        with self._database.read() as sql:
            return sql.item(_FREEZE, Freeze)

    def freeze(self) -> None:
        """Fix the accepted variables as the list. It cannot be undone, since the questioned columns are then seen."""
        with self._editing(_FREEZE) as change:
            accepted = tuple(variable for variable in _stored(change) if variable.decision is Acceptance.ACCEPTED)
            if not accepted:
                raise CaseError("No variable is accepted. Accept those that the table should hold, and then freeze it.")
            before = change.item(_FREEZE, Freeze)
            change.put_item(
                _FREEZE, Freeze(accepted, now(), change.count_items("run"), before.earlier + 1 if before else 0)
            )
            runs = f", after {counted(change.count_items('run'), 'run')}" * bool(change.count_items("run"))
            when = "again, after the questioned columns had been" if before else "before the questioned columns were"
            change.summary = f"Froze the list of {counted(len(accepted), 'variable')} {when} shown{runs}"

    def reopen(self) -> None:
        """The log and the report will say that the list was changed after the questioned columns were shown."""
        with self._database.change(_FREEZE) as change:
            if not (freeze := _frozen(change)):
                raise CaseError("The list of variables is not frozen.")
            change.put_item(_FREEZE, replace(freeze, reopened=True))
            for variable in freeze.variables:  # an undo since may have changed the stored ones
                _put(change, variable, Acceptance.ACCEPTED)
            change.summary = "Reopened the list of variables, after the questioned columns had been shown"

    def _decide(self, verb: str, variables: Sequence[Variable], decision: Acceptance) -> None:
        with self._editing() as change:
            for variable in variables:
                _put(change, variable, decision)
            change.summary = f"{verb} {_named(variables)}"

    @contextmanager
    def _editing(self, action: str = DECISION) -> Iterator[Change]:
        with self._database.change(action) as change:
            if _frozen(change):
                raise CaseError("The list of variables is frozen. Reopen it to change it; the report will say so.")
            yield change


def _frozen(sql: Sql) -> Freeze | None:
    freeze = sql.item(_FREEZE, Freeze)
    return freeze if freeze and not freeze.reopened else None


def _stored(sql: Sql) -> list[Variable]:
    variables = [*map(_from_marker, sql.items("marker", Marker)), *sql.items("variable", Variable)]
    return list({variable.key: variable for variable in variables}.values())


def _from_marker(marker: Marker) -> Variable:
    """Counted by the same search as before. One that was ticked for the report is accepted."""
    sought = dict.fromkeys(filter(None, (marker.pattern, marker.instead_of)))
    variants = tuple(Variant(text, FormKind(marker.kind), (text,), marker.match_case) for text in sought)
    decision = Acceptance.ACCEPTED if marker.in_report else Acceptance.FOUND
    lone = (WITHOUT,) * (len(variants) == 1)
    return Variable(
        f"marker/{marker.name}", marker.name, VariableKind.OWN, variants + lone, decision=decision, note=marker.note
    )


def _put(change: Change, variable: Variable, decision: Acceptance) -> Variable:
    variable = replace(variable, key=variable.key or f"own/{change.next_number('log')}", decision=decision)
    change.put_item(f"variable/{variable.key}", variable)
    return variable


def _named(variables: Sequence[Variable]) -> str:
    return f"the variable{'s' * (len(variables) > 1)} {listed([f'“{variable.name}”' for variable in variables])}"
