"""What all figures share: palettes, axes, labels in any script, and rendering."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from chatbio.report.legible import legible, shortened
from chatbio.report.short_names import without_address


@dataclass(frozen=True)
class Palette:
    background: str
    ink: str
    muted: str
    grid: str
    series: tuple[str, ...]


LIGHT_PALETTE = Palette(
    "#ffffff", "#1c2430", "#5b6675", "#e3e7ec", ("#0b63b6", "#c25400", "#00825f", "#a8487f", "#5b6675")
)
DARK_PALETTE = Palette(
    "#20242b", "#e8ebef", "#a3adba", "#383f49", ("#6cb4f5", "#f5a65b", "#4fcfa5", "#e59ac7", "#c4cbd4")
)
PRINT = Palette("#ffffff", "#1a1a1a", "#555555", "#e2e2e2", ("#17365d", "#b4500a", "#3f8f78", "#8a4a86", "#6e6e6e"))


@dataclass(frozen=True)
class Look:
    palette: Palette = PRINT
    size: tuple[float, float] = (6.3, 3.0)  # inches


TEXT_SIZE = 8.5
_FONT = "DejaVu Sans"
_DASHES = ("-", "--", "-.", ":")
_MARKERS = "os^DvPX"
# Without dates and with a fixed salt, the same figure gives the same bytes.
_METADATA: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_SETTINGS: dict[Any, Any] = {
    **{key: matplotlib.rcParamsDefault[key] for key in matplotlib.rcParamsDefault if key != "backend"},
    "font.size": TEXT_SIZE,
    "text.parse_math": False,
    "svg.hashsalt": "chatbio",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
}
_LOCK = threading.RLock()  # matplotlib's settings and font cache are shared by all threads


@contextmanager
def canvas(look: Look, x_label: str = "", y_label: str = "") -> Iterator[tuple[Figure, Axes]]:
    palette = look.palette
    with _LOCK, matplotlib.rc_context(_SETTINGS):
        figure = Figure(look.size, facecolor=palette.background, layout="constrained")
        axes = figure.add_subplot(facecolor=palette.background)
        axes.spines[:].set_color(palette.muted)
        axes.tick_params(which="both", color=palette.muted, labelcolor=palette.ink)
        axes.set_xlabel(label(x_label, 0.7 * look.size[0]), color=palette.ink)
        axes.set_ylabel(label(y_label, 0.75 * look.size[1]), color=palette.ink)
        yield figure, axes
        for text in figure.findobj(Text):
            text.set_fontfamily(_families(text.get_text()))


def stroke(look: Look, number: int, **more: Any) -> dict[str, Any]:
    """Dashes and markers tell lines apart where colour cannot."""
    return {
        "color": look.palette.series[number % len(look.palette.series)],
        "linestyle": _DASHES[number % len(_DASHES)],
        "marker": _MARKERS[number % len(_MARKERS)],
        "markersize": 4,
        "linewidth": 1.5,
        **more,
    }


def legend(figure: Figure, look: Look, entries: list[tuple[Any, str]]) -> None:
    """Above the axes, in as many columns as fit. Entries are passed by hand, or a name like `_x` would be dropped."""
    names = [label(name, max(2.1, look.size[0] / 2 - 0.65)) for _, name in entries]
    columns = max(1, int(look.size[0] / (0.62 + max(map(width_of, names), default=0))))
    handles = [handle for handle, _ in entries]
    figure.legend(
        handles,
        names,
        loc="outside upper center",
        ncols=columns,
        frameon=False,
        labelcolor=look.palette.ink,
        handlelength=2.8,
        columnspacing=1.2,
    )


def annotate(axes: Axes, text: str, point: tuple[float, float], offset: tuple[float, float], **style: Any) -> None:
    """Text beside a point, on the side to which the offset leads."""
    side = "left" if offset[0] > 0 else "right"
    axes.annotate(text, point, offset, textcoords="offset points", ha=side, va="center", **style)


def backing(look: Look) -> dict[str, Any]:
    """A `bbox` that keeps lines from striking a label through."""
    return {"facecolor": look.palette.background, "linewidth": 0, "pad": 0.5, "alpha": 0.9}


def label(text: str, inches: float) -> str:
    """Users' text as a label no wider than this."""
    letters = round(inches * 20)
    if len(text) > letters:
        text = without_address(text)
    while True:
        shown = legible(shortened(text, letters), lambda letter: all(map(_family_with, letter)))
        if letters <= 6 or width_of(shown) <= inches:
            return shown
        letters = letters * 9 // 10


def width_of(text: str) -> float:
    font = font_manager.FontProperties(family=_families(text), size=TEXT_SIZE)
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] / 72


def _families(text: str) -> list[str]:
    needed = {_family_with(character) for character in text if not character.isascii()}
    return [_FONT, *sorted(filter(None, needed - {_FONT}))]


@cache
def _family_with(character: str) -> str | None:
    return next((family for family, points in _fonts() if ord(character) in points), None)


def _fonts() -> Iterator[tuple[str, frozenset[int]]]:
    families = {font.name for font in font_manager.fontManager.ttflist if font.style == "normal" and font.weight == 400}
    usable = (family for family in families if not family.startswith(("Last Resort", "cm", ".")))
    for family in sorted(usable, key=lambda family: (family != _FONT, "Sans" not in family, family)):
        yield family, _code_points(family)


@cache
def _code_points(family: str) -> frozenset[int]:
    path = font_manager.findfont(font_manager.FontProperties(family=[family]))
    return frozenset(font_manager.get_font(path).get_charmap())


def render(figure: Figure, format: str, dpi: float = 200) -> bytes:
    image = io.BytesIO()
    with _LOCK, matplotlib.rc_context(_SETTINGS):
        figure.savefig(image, format=format, dpi=dpi, metadata=_METADATA[format])
    return image.getvalue()
