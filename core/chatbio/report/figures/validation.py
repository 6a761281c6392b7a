"""Figures of how the methods did on known texts."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from chatbio.presentation.numbers import ratio_text
from chatbio.report.figures.canvas import TEXT_SIZE, Look, annotate, backing, canvas, label, legend, stroke
from chatbio.results import MethodResult, RatioValidation, Validation

_MOST_RANKS = 50
_MOST_NAMED_MARKS = 5
_MOST_CONFUSED = 12


def cmc(results: Sequence[MethodResult], length: int, look: Look) -> Figure:
    """Each method's curve at the validated length nearest to `length`, as far as rank 50.

    Two candidates alone make no curve, so theirs is among all the writers.
    """
    with canvas(look, "Rank", "True writer within this rank") as (figure, axes):
        entries = []
        for number, result in enumerate(result for result in results if result.validations):
            validation = min(result.validations, key=lambda validation: abs(validation.length - length))
            curve = validation.cmc if validation.cmc_of_all is None else validation.cmc_of_all
            ranks = np.arange(1, min(len(curve), _MOST_RANKS) + 1)
            style = stroke(look, number, markevery=max(1, len(ranks) // 10), clip_on=False)
            entries.append((axes.plot(ranks, curve[: len(ranks)], **style)[0], result.method))
        if entries:
            if curve is validation.cmc:
                entries.append(_chance(axes, look, ranks, np.minimum(ranks * validation.chance, 1)))
            axes.set_xticks(ranks if len(ranks) <= 12 else [1, *range(5, len(ranks) + 1, 5)])
        _shares(axes, look)
        legend(figure, look, entries)
    return figure


def accuracy_by_length(results: Sequence[MethodResult], look: Look) -> Figure:
    with canvas(look, "Length of text, in characters", "True writer ranked first") as (figure, axes):
        entries: list[tuple[Any, str]] = []
        for number, result in enumerate(result for result in results if result.validations):
            lengths = [validation.length for validation in result.validations]
            rates = [validation.accuracy for validation in result.validations]
            style = stroke(look, number)
            entries.append((axes.plot(lengths, [r.value for r in rates], clip_on=False, **style)[0], result.method))
            axes.vlines(lengths, [r.low for r in rates], [r.high for r in rates], style["color"], alpha=0.6, lw=1)
        if chance := {v.length: v.chance for result in results for v in result.validations}:
            lengths = sorted(chance)
            axes.set_xscale("log")
            axes.set_xlim(lengths[0] / 1.3, lengths[-1] * 1.3)
            entries.append(_chance(axes, look, axes.get_xlim(), [chance[lengths[0]]] * 2))
            shown = lengths[:: math.ceil(len(lengths) / (1.4 * look.size[0]))]
            axes.set_xticks(shown, [f"{length:,}" for length in shown])
            axes.minorticks_off()
        _shares(axes, look)
        legend(figure, look, entries)
    return figure


def tippett(ratios: RatioValidation, marks: Sequence[tuple[str, float]], look: Look) -> Figure:
    """`marks` are the case's own ratios, each with the name of its text."""
    palette = look.palette
    ends = [*ratios.bounds, *(ratio for _, ratio in marks), *ratios.same_writer, *ratios.different_writer]
    low, high = min(*ends, -1) - 0.3, max(*ends, 1) + 0.3
    with canvas(look, "Likelihood ratio", "Share of trials") as (figure, axes):
        entries: list[tuple[Any, str]] = []
        curves = {"true writer: this ratio or less": ratios.same_writer}
        curves["wrong writer: this ratio or more"] = ratios.different_writer
        for number, (name, quantiles) in enumerate(curves.items()):
            below = np.r_[0, np.arange(1, len(quantiles) + 1) / len(quantiles), 1]
            style = stroke(look, number, marker="", clip_on=False, where="post")
            line = axes.step(np.r_[low, np.sort(quantiles), high], 1 - below if number else below, **style)[0]
            entries.append((line, name))
        axes.axvline(0, color=palette.muted, linewidth=0.8)
        beyond = [
            axes.axvspan(*span, color=palette.grid, alpha=0.6, lw=0)
            for span in zip((low, high), ratios.bounds, strict=True)
        ]
        entries.append((beyond[0], "beyond the limit"))
        if marks:
            entries.append((_mark_ratios(axes, look, marks, (low + high) / 2), "this case"))
        axes.set_xlim(low, high)
        axes.xaxis.set_major_locator(MaxNLocator(max(3, round(look.size[0] * 1.2)), integer=True))
        axes.xaxis.set_major_formatter(lambda ratio, _: ratio_text(ratio))
        _shares(axes, look)
        legend(figure, look, entries)
    return figure


def _mark_ratios(axes: Axes, look: Look, marks: Sequence[tuple[str, float]], middle: float) -> Any:
    ratios = [ratio for _, ratio in marks]
    named = len(marks) <= _MOST_NAMED_MARKS
    heights = [0.35 + 0.11 * number if named else 0.5 for number in range(len(marks))]
    for (name, ratio), height in zip(marks if named else (), heights, strict=False):
        shown, offset = label(name, 0.25 * look.size[0]), (-7 if ratio > middle else 7, 0)
        annotate(axes, shown, (ratio, height), offset, color=look.palette.ink, bbox=backing(look))
    return axes.plot(ratios, heights, "D" if named else "|", color=look.palette.ink, markersize=5 if named else 9)[0]


def confusion(validation: Validation, look: Look) -> Figure:
    """Among many writers, only those who are most often mistaken for one another."""
    trials: Counter[str] = Counter()
    for true, _, count in validation.confusion:
        trials[true] += count
    mistakes_first = sorted(validation.confusion, key=lambda cell: (cell[0] == cell[1], -cell[2]))
    everyone = list(dict.fromkeys(writer for true, first, _ in mistakes_first for writer in (true, first)))
    writers = sorted(everyone[:_MOST_CONFUSED])
    part = f" ({len(writers)} most confused of {len(everyone):,})" if len(everyone) > len(writers) else ""
    counts = np.zeros((len(writers), len(writers)), int)
    for true, first, count in validation.confusion:
        if true in writers and first in writers:
            counts[writers.index(true), writers.index(first)] = count
    shares = counts / np.array([max(trials[writer], 1) for writer in writers]).reshape(-1, 1)
    palette = look.palette
    with canvas(look, f"Ranked first{part}", "True writer") as (figure, axes):
        shades = LinearSegmentedColormap.from_list("shares", [palette.background, palette.series[0]])
        axes.pcolormesh(shares, cmap=shades, vmin=0, vmax=1, edgecolors=palette.grid, linewidth=0.5)
        for row, column in np.argwhere(counts).tolist():
            ink = palette.background if shares[row, column] > 0.55 else palette.ink
            number = f"{counts[row, column]:,}"
            axes.text(column + 0.5, row + 0.5, number, color=ink, size=TEXT_SIZE - 1, ha="center", va="center")
        middles, names = np.arange(len(writers)) + 0.5, [label(writer, 1.2) for writer in writers]
        axes.set_xticks(middles, names, rotation=30, ha="right", rotation_mode="anchor")
        axes.set_yticks(middles, names)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        axes.invert_yaxis()
    return figure


def _chance(axes: Axes, look: Look, x: Any, y: Any) -> tuple[Any, str]:
    return axes.plot(x, y, color=look.palette.muted, linestyle=(0, (1, 2)), linewidth=1)[0], "chance"


def _shares(axes: Axes, look: Look) -> None:
    axes.set_ylim(0, 1)
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.grid(axis="y", color=look.palette.grid)
