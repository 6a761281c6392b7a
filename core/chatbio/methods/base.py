"""The one shape of every method, and the declaration of its settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self, get_args, get_type_hints

from chatbio.arrays import Floats, Integers
from chatbio.errors import SettingError
from chatbio.model import SettingValue
from chatbio.progress import SILENT, Progress

if TYPE_CHECKING:
    from chatbio.methods.gallery import Gallery
    from chatbio.methods.weights import NgramKind
    from chatbio.text.corpus import SymbolView, Texts

AUTOMATIC = "auto"
_TRUTH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Setting:
    name: str
    kind: type  # str, int, float or bool
    default: SettingValue  # None: chosen from the gallery
    help: str
    choices: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None

    @property
    def expected(self) -> str:
        """The values that it takes, in words."""
        if self.choices:
            return "one of " + ", ".join(self.choices)
        words = {int: "a whole number", float: "a number", bool: "yes or no", str: "text"}[self.kind]
        return words if self.low is None else f"{words} from {self.low:g} to {self.high:g}"

    def parse(self, value: SettingValue) -> SettingValue:
        """A value as typed or stored, checked and of this setting's kind."""
        text = str(value).strip()
        if value is None or text.lower() == AUTOMATIC:
            return self.default
        try:
            if self.choices:
                return {choice.lower(): choice for choice in self.choices}[text.lower()]
            parsed: Any = _TRUTH[text.lower()] if self.kind is bool else self.kind(text)
            if self.low is None or self.low <= parsed <= self.high:
                return parsed  # type: ignore[no-any-return]
        except (KeyError, ValueError):
            pass
        raise SettingError(f"The setting {self.name} must be {self.expected}, not “{text}”.")


def setting(default: Any, help: str, *, choices: Iterable[str] = (), within: tuple[float, float] | None = None) -> Any:
    """Declare a field of a method as a setting. The command line, the form and the report derive from this."""
    low, high = within or (None, None)
    return field(default=default, metadata={"help": help, "choices": tuple(choices), "low": low, "high": high})


@dataclass(frozen=True, eq=False)
class Contribution:
    """What the n-grams of one view and length add to a score. A weight is for all occurrences together."""

    view: "SymbolView"
    n: int
    columns: Integers  # ascending
    weights: Floats


@dataclass(kw_only=True, eq=False)
class Method(ABC):
    """A way to score texts against writers. Fields are settings; what `fit` learns ends in an underscore."""

    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]  # how it works, in words for a court
    citation: ClassVar[str]
    additive: ClassVar[bool] = False  # whether the weights from `explain` add up to the score

    seed: int = 0

    @classmethod
    def settings(cls) -> tuple[Setting, ...]:
        hints = get_type_hints(cls)
        return tuple(
            Setting(f.name, (get_args(hints[f.name]) or [hints[f.name]])[0], f.default, **f.metadata)  # type: ignore[arg-type]
            for f in fields(cls)
            if f.metadata
        )

    def chosen(self) -> dict[str, SettingValue]:
        """Every setting's value."""
        return {setting.name: getattr(self, setting.name) for setting in self.settings()}

    def adapted(self, gallery: "Gallery") -> Self:
        """A copy with each automatic setting chosen for this gallery. Validation and the final fit share it."""
        return self

    def lightened(self) -> Self:
        """An unfitted copy for a check that decides nothing. To be quicker, it may learn a little less exactly."""
        return replace(self)

    @property
    def ngram_kinds(self) -> "Iterable[NgramKind]":
        """Those that are worth numbering beside the run's other counting, before the method is fitted."""
        return ()

    @abstractmethod
    def fit(self, gallery: "Gallery", progress: Progress = SILENT) -> Self:
        """Learn from every writer of the gallery, reference writers included. Call it on an adapted method."""

    @abstractmethod
    def score(self, texts: "Texts", progress: Progress = SILENT) -> Floats:
        """Finite scores of shape (texts, writers), higher where more alike. Each row depends on its text alone."""

    def score_twice(
        self, texts: "Texts", cut: Callable[[Floats], "Texts"], progress: Progress = SILENT
    ) -> tuple[Floats, Floats]:
        """The scores of one block of texts, and of what is left of them when they are cut in the light of those."""
        scores = self.score(texts, progress.part(0, 0.5))
        kept, left = cut(scores), scores.copy()
        (shortened,) = (kept.lengths < texts.lengths).nonzero()
        left[shortened] = self.score(kept.take(shortened), progress.part(0.5, 1))
        return scores, left

    @abstractmethod
    def explain(self, text: "Texts", writer: int) -> list[Contribution]:
        """What in one text speaks for (positive) and against (negative) a writer, relative to the others."""

    def explainer(self, text: "Texts") -> Callable[[int], list[Contribution]]:
        """`explain` for one writer after another."""
        return partial(self.explain, text)
