from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from matplotlib.text import Text

from chatbio.report import figures
from chatbio.results import (
    Branch,
    Chart,
    Map,
    MethodResult,
    Rate,
    RatioValidation,
    Series,
    Timeline,
    Validation,
    WriterChange,
)

pytestmark = pytest.mark.filterwarnings("error")  # matplotlib only warns of a missing glyph or a collapsed layout

NAMES = ("$a_$", "_Ayşe\u202e", "王小明 أحمد 🥳\U000f0000", "W" * 5000)
RATE = Rate(0.8, 0.7, 0.9, 100)
RATIOS = RatioValidation(0.3, 0.2, (-2, 2), np.array([-1.0, 1, 2, 2]), np.array([-2.0, -2, -1, 1]), 4, 4, *[RATE] * 3)
CONFUSION = tuple((true, first, 9 if true == first else 1) for true in NAMES for first in NAMES)
VALIDATIONS = tuple(
    Validation(n, 4, RATE, 0.25, 0.8, 0.5, np.linspace(0.8, 1, 4), CONFUSION, RATIOS) for n in (90, 800)
)
RESULTS = [MethodResult("fusion", {}, (), VALIDATIONS)]
MAP = Map(NAMES[:3], NAMES[3:], np.eye(4)[:, :2], (Branch(0, 1, 1, 0.9), Branch(2, 3, 2, 0.4), Branch(4, 5, 3, 1)))
TIMELINE = Timeline("Q1", np.arange(4) * 50, np.arange(4) * 50 + 99, np.eye(4), (WriterChange(100, 3, None, None),))
SERIES = tuple(Series(name, (0.1, None, 0.3, 0.4)) for name in NAMES)
DRAWINGS = {
    "cmc": lambda look: figures.cmc(RESULTS, 800, look),
    "accuracy": lambda look: figures.accuracy_by_length(RESULTS, look),
    "tippett": lambda look: figures.tippett(RATIOS, [(name, 1.5) for name in NAMES], look),
    "confusion": lambda look: figures.confusion(VALIDATIONS[0], look),
    "timeline": lambda look: figures.timeline(TIMELINE, NAMES, look),
    "map": lambda look: figures.writer_map(MAP, look),
    "dendrogram": lambda look: figures.dendrogram(MAP, look),
    "bars": lambda look: figures.chart(Chart("", NAMES[3], NAMES[0], NAMES, SERIES), look),
    "boxes": lambda look: figures.chart(Chart("", NAMES[3], NAMES[0], NAMES, SERIES, boxes=True), look),
    "lines": lambda look: figures.chart(Chart("", "x", "y", (1, 10, 100, 1000), SERIES), look),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_awkward_labels_are_drawn_inside_the_figure(name):
    figure = DRAWINGS[name](figures.Look(figures.DARK_PALETTE))
    assert figures.render(figure, "png", 100).startswith(b"\x89PNG")
    drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert -0.01 < drawn.x0 < drawn.x1 < width + 0.01
    assert -0.01 < drawn.y0 < drawn.y1 < height + 0.01


def test_names_stay_text_and_hidden_characters_are_spelt():
    shown = [text.get_text() for text in DRAWINGS["timeline"](figures.Look()).findobj(Text)]
    assert {"$a_$", "_Ayşe[U+202E]"} <= set(shown)


def test_the_tippett_curves_give_the_misleading_shares_at_a_ratio_of_one():
    true, wrong = figures.tippett(RATIOS, [], figures.Look()).axes[0].lines[:2]
    assert [curve.get_ydata()[curve.get_xdata() <= 0][-1] for curve in (true, wrong)] == [0.25, 0.25]


def test_threads_draw_the_same_bytes():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: figures.render(DRAWINGS["tippett"](figures.Look()), "svg"), range(4)))) == 1
