"""What the default method did on public corpora. The manual and the report print the same figures."""

from functools import cache
from importlib.resources import files

import msgspec

from chatbio.presentation.numbers import percent

RATES = {
    "first": "True writer most similar",
    "named_right": "Named rightly",
    "named_wrong": "Named wrongly",
    "excluded": "Wrongly ruled out",
    "outsider_named": "Outsiders named",
}


class Condition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    corpus: str
    condition: str
    texts: int
    hard: bool = False
    first: float | None = None
    named_right: float | None = None
    named_wrong: float | None = None
    excluded: float | None = None
    outsider_named: float | None = None
    cllr: float | None = None

    def figures(self) -> list[str]:
        """The rates in the order of `RATES`, and Cllr. One that was not measured is empty."""
        rates = [getattr(self, name) for name in RATES]
        cllr = "" if self.cllr is None else f"{self.cllr:.2f}"
        return [*("" if rate is None else percent(rate) for rate in rates), cllr]


class Edition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: str
    policy: int
    method: str
    rows: tuple[Condition, ...]
    note: str = ""


class CorpusFigures(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    editions: tuple[Edition, ...] = msgspec.field(name="edition")  # the latest last
    corpora: dict[str, str]


@cache
def measured() -> CorpusFigures:
    return msgspec.toml.decode((files("chatbio_resources") / "validation.toml").read_bytes(), type=CorpusFigures)


def edition_for(version: str, policy: int, method: str) -> Edition | None:
    """That version's own, or else the latest that was measured under the same policy."""
    fitting = [edition for edition in measured().editions if (edition.policy, edition.method) == (policy, method)]
    return next((edition for edition in fitting if edition.version == version), fitting[-1] if fitting else None)
