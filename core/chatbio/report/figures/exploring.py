"""Figures of timelines, maps, trees and studies."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from chatbio.report.figures.canvas import TEXT_SIZE, Look, annotate, backing, canvas, label, legend, stroke, width_of
from chatbio.results import Chart, Map, Timeline

_MOST_LINES = 5
_HATCHES = ("", "////", "....", "xxxx", "\\\\\\\\", "----", "oo")


def timeline(timeline: Timeline, candidates: Sequence[str], look: Look) -> Figure:
    """The scores of the candidates who lead in most windows, over the characters of the text."""
    leads = np.bincount(timeline.scores.argmax(axis=1), minlength=len(candidates))
    shown = np.lexsort((-timeline.scores.mean(axis=0), -leads))[:_MOST_LINES]
    middles = (timeline.starts + timeline.ends) / 2
    with canvas(look, "Position in the text, in characters", "Score") as (figure, axes):
        entries: list[tuple[Any, str]] = []
        for number, column in enumerate(shown.tolist()):
            style = stroke(look, number, markevery=max(1, len(middles) // 15))
            entries.append((axes.plot(middles, timeline.scores[:, column], **style)[0], candidates[column]))
        rules = [axes.axvline(change.offset, color=look.palette.ink, linewidth=1) for change in timeline.changes]
        entries += [(rule, "change of style") for rule in rules[:1]]
        axes.set_xlim(0, int(timeline.ends[-1]))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.grid(axis="y", color=look.palette.grid)
        legend(figure, look, entries)
    return figure


def writer_map(map: Map, look: Look) -> Figure:
    writers = len(map.writers)
    with canvas(look) as (figure, axes):
        dots = axes.plot(*map.points[:writers].T, "o", color=look.palette.series[0], markersize=5)[0]
        entries = [(dots, "writer")]
        if map.texts:
            texts = axes.plot(*map.points[writers:].T, "D", color=look.palette.series[1], fillstyle="none", mew=1.5)[0]
            entries.append((texts, "questioned text"))
        axes.margins(0.1)
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set(visible=True, color=look.palette.grid)
        _name_points(axes, look, map)
        legend(figure, look, entries)
    return figure


def _name_points(axes: Axes, look: Look, map: Map) -> None:
    """Each name takes the first free place beside its point, texts and candidates first. Some may get none."""
    corner, extent = np.array([axes.get_xlim(), axes.get_ylim()]).T, np.array(look.size) * 72 - (12, 36)
    points = (map.points - corner[0]) / (corner[1] - corner[0]) * extent
    taken = [(x - 3, x + 3, y) for x, y in points.tolist()]
    names = (*map.writers, *map.texts)
    for number in (*range(len(map.writers), len(names)), *range(len(map.writers))):
        name, (x, y) = label(names[number], 2.2 if len(names) <= 12 else 1.4), points[number]
        width = 72 * width_of(name)
        for side, rise in ((1, 0), (-1, 0), (1, 9), (-1, 9), (1, -9), (-1, -9)):
            left, right = sorted((x + 6 * side, x + (6 + width) * side))
            crowded = any(left < end and start < right and abs(y + rise - level) < 9 for start, end, level in taken)
            if not crowded and left > 0 and right < extent[0]:
                taken.append((left, right, y + rise))
                annotate(axes, name, tuple(map.points[number]), (6 * side, rise), color=look.palette.ink)
                break


def dendrogram(map: Map, look: Look) -> Figure:
    names = (*map.writers, *map.texts)
    leaves = [[leaf] for leaf in range(len(names))]
    for branch in map.branches:
        leaves.append(leaves[branch.left] + leaves[branch.right])
    order = leaves[-1]
    nodes = [(0.0, float(order.index(leaf))) for leaf in range(len(names))]
    size = min(TEXT_SIZE, 0.85 * (look.size[1] * 72 - 36) / len(names))
    # Backed, as the next joint may run through a number.
    numbers: dict[str, Any] = {"size": size - 1, "color": look.palette.muted, "bbox": backing(look)}
    with canvas(look, "Distance. A percentage is the support of a group") as (figure, axes):
        for branch in map.branches:
            (x1, y1), (x2, y2) = nodes[branch.left], nodes[branch.right]
            nodes.append((branch.height, (y1 + y2) / 2))
            firm = branch.support > 0.5
            colour, dashes = (look.palette.series[0], "-") if firm else (look.palette.muted, ":")
            axes.plot([x1, branch.height, branch.height, x2], [y1, y1, y2, y2], dashes, color=colour, linewidth=1.2)
            if branch is not map.branches[-1]:
                annotate(axes, f"{branch.support:.0%}", nodes[-1], (2, size * 0.7), **numbers)
        shown = [("◇ " if leaf >= len(map.writers) else "") + label(names[leaf], 0.36 * look.size[0]) for leaf in order]
        axes.set_yticks(range(len(order)), shown, size=size)
        axes.set_ylim(len(order) - 0.5, -0.5)
        axes.set_xlim(left=0)
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
    return figure


def chart(chart: Chart, look: Look) -> Figure:
    over_names = any(isinstance(x, str) for x in chart.x)
    values = [np.array(series.values, float) for series in chart.series]  # None becomes a gap
    titles = (chart.y_label, chart.x_label) if over_names else (chart.x_label, chart.y_label)
    with canvas(look, *titles) as (figure, axes):
        handles = (_boxes if chart.boxes else _bars if over_names else _lines)(axes, look, chart.x, values)
        axes.grid(axis="x" if over_names else "y", color=look.palette.grid)
        if len(handles) > 1:
            legend(figure, look, [(handle, series.name) for handle, series in zip(handles, chart.series, strict=True)])
    return figure


def _bars(axes: Axes, look: Look, names: Sequence[float | str], values: list[Any]) -> list[Any]:
    """Bars lie on their side, so that long names can be read."""
    places, thickness = np.arange(len(names)), 0.8 / max(len(values), 1)
    bars = [
        axes.barh(
            places - 0.4 + thickness * (number + 0.5),
            lengths,
            thickness,
            color=stroke(look, number)["color"],
            hatch=_HATCHES[number % len(_HATCHES)],
            edgecolor=look.palette.background,
            linewidth=0,
        )
        for number, lengths in enumerate(values)
    ]
    _name_rows(axes, look, names)
    return bars


def _boxes(axes: Axes, look: Look, names: Sequence[float | str], values: list[Any]) -> list[Any]:
    """A box holds the middle half of a name's values, and its whiskers reach the lowest and the highest."""
    line, median = {"color": look.palette.series[0]}, {"color": look.palette.series[1], "linewidth": 2}
    styles: dict[str, Any] = {"boxprops": line, "whiskerprops": line, "capprops": line, "medianprops": median}
    places = np.arange(len(names))
    axes.boxplot(np.array(values), positions=places, orientation="horizontal", whis=(0, 100), widths=0.6, **styles)
    _name_rows(axes, look, names)
    return []


def _name_rows(axes: Axes, look: Look, names: Sequence[float | str]) -> None:
    size = min(TEXT_SIZE, 0.85 * (look.size[1] * 72 - 50) / max(len(names), 1))
    axes.set_yticks(range(len(names)), [label(str(name), 0.4 * look.size[0]) for name in names], size=size)
    axes.set_ylim(len(names) - 0.4, -0.6)


def _lines(axes: Axes, look: Look, x: Sequence[float | str], values: list[Any]) -> list[Any]:
    places = np.array(x, float)
    every = max(1, len(places) // 15)
    lines = [
        axes.plot(places, heights, **stroke(look, number, markevery=every))[0] for number, heights in enumerate(values)
    ]
    if 0 < len(places) <= 12:
        if places.max() > 15 * places.min() > 0:
            axes.set_xscale("log")
            axes.minorticks_off()
        axes.set_xticks(places, [f"{place:,g}" for place in places])
    elif not (places % 1).any():
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return lines
