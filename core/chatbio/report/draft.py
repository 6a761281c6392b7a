"""A report while it is being written: it numbers parts, paragraphs, tables and figures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from matplotlib.figure import Figure

from chatbio.presentation.numbers import source
from chatbio.progress import Progress
from chatbio.report.blocks import Block, Content, Grid, GridColumn, Heading, ListItem, Paragraph, Picture, Text
from chatbio.report.dossier import Analysis, Dossier
from chatbio.report.figures import Look
from chatbio.report.items import ShownItem
from chatbio.report.options import ReportOptions, load_template
from chatbio.report.outline import ANNEXES, Part
from chatbio.report.short_names import short_names
from chatbio.store.types import RunInfo
from chatbio.text.markup import LiveItem, parse

_MOST_ROWS = 24
_FIRST_ROWS = 10
_WIDTH = 6.9  # inches; a little over the page's, which sets the figures' text a little smaller


class ReportDraft:
    def __init__(self, dossier: Dossier, options: ReportOptions, progress: Progress) -> None:
        self.dossier, self.options = dossier, options
        self.template = load_template(options.template)
        self.numbers: dict[str, str] = {}  # of the parts, by key
        self.blocks: list[Block] = []
        self.full_tables: list[Grid] = []
        self.short_names = short_names(
            n for each in dossier.analyses for n in (*each.run.candidates, *each.run.reference)
        )
        self._single = {e.number for e in dossier.exhibits if e.kept + sum(e.excluded.values()) + e.not_understood == 1}
        self._progress = progress
        self._part = ""
        self._level = 2
        self._paragraphs = self._tables = self._figures = 0

    def plan(self, parts: Sequence[Part]) -> None:
        keys = [part.key for part in parts]
        body = keys.index(ANNEXES)
        self.numbers = {key: str(number) for number, key in enumerate(keys[:body], 1)}
        self.numbers |= dict(zip(keys[body + 1 :], map(_letters, count()), strict=False))

    def begin(self, part: Part) -> None:
        self._part, self._paragraphs = self.numbers[part.key], 0
        label = f"{self._part}." if self.in_body else f"Annex {self._part}."
        self.blocks.append(Heading(f"{label} {part.title}", 1, new_page=self._part == "A"))

    @property
    def in_body(self) -> bool:
        return self._part.isdigit()

    def where(self, key: str) -> str:
        number = self.numbers[key]
        return f"section {number}" if number.isdigit() else f"Annex {number}"

    def each_run(self, wanted: Callable[[Analysis], object] = lambda analysis: True) -> Iterator[Analysis]:
        """Where the report rests on several runs, each gets a heading."""
        several = len(self.dossier.analyses) > 1
        for analysis in filter(wanted, self.dossier.analyses):
            if several:
                self.heading(run_title(analysis.record))
            self._level += several
            yield analysis
            self._level -= several

    def analysis(self, number: int) -> Analysis:
        return next(analysis for analysis in self.dossier.analyses if analysis.record.number == number)

    def own(self, key: str) -> tuple[ShownItem, ...]:
        """One of the expert's sections, or the template's wording for it."""
        if key in self.dossier.sections:
            return self.dossier.sections[key]
        return tuple(each for each in parse(self.template.wording.get(key, "")) if not isinstance(each, LiveItem))

    def cite(self, exhibit: int, locator: str) -> str:
        """An exhibit that is one e-mail needs no Message-ID to find it by."""
        return source(exhibit, "" if exhibit in self._single and "@" in locator else locator)

    def of_run(self, analysis: Analysis, sentence: str) -> str:
        """With the run's number, where the report rests on several."""
        return f"Run {analysis.record.number}: {sentence}" if len(self.dossier.analyses) > 1 else sentence

    def heading(self, text: str, below: bool = False) -> None:
        self.blocks.append(Heading(text, self._level + below))

    def say(self, *paragraphs: Text, leads: bool = False) -> None:
        for text in paragraphs:
            self._paragraphs += 1
            self.blocks.append(Paragraph(f"{self._part}.{self._paragraphs}", text, leads))

    def bullets(self, *entries: Text) -> None:
        self.blocks += (ListItem("•", text) for text in entries)

    def table(
        self,
        title: str,
        columns: Sequence[GridColumn | str],
        rows: Iterable[Sequence[Content]],
        note: str = "",
        whole: bool = False,
    ) -> None:
        """In the body, a long table shows its first rows and stands in full in the last annex, unless `whole`."""
        self._progress.check()
        heads = tuple(GridColumn(column) if isinstance(column, str) else column for column in columns)
        shown = tuple(map(tuple, rows))
        self._tables += 1
        caption = f"Table {self._tables}. {title}".removesuffix(". ")
        if len(shown) > _MOST_ROWS and self.in_body and not whole:
            self.full_tables.append(Grid(f"Table {self._tables} in full. {title}", heads, shown, note))
            note = f"The first {_FIRST_ROWS} of {len(shown):,} rows; all are in {self.where('tables')}. {note}"
            shown = shown[:_FIRST_ROWS]
        self._show(Grid(caption, heads, shown, note.strip()))

    def figure(self, title: str, draw: Callable[[Look], Figure], note: str = "", height: float = 2.7) -> None:
        self._figures += 1
        look = Look(size=(_WIDTH, min(height, 8.5)))
        self._show(Picture(f"Figure {self._figures}. {title}", lambda: draw(look), note))

    def _show(self, block: Grid | Picture) -> None:
        match self.blocks[-2:]:
            case [Heading(), Paragraph() as opening]:  # or the two might be left alone at the foot of a page
                self.blocks[-1] = replace(opening, leads=True)
        self.blocks.append(block)


def run_title(record: RunInfo) -> str:
    return record.title if record.name else f"{record.title}: {record.request.question.value}"


def paragraphs(text: str) -> list[str]:
    return [line.strip().replace("\t", " ") for line in text.splitlines() if line.strip()]


def number(title: str) -> GridColumn:
    return GridColumn(title, numeric=True)


def _letters(place: int) -> str:
    """A to Z, then AA, AB and so on."""
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
