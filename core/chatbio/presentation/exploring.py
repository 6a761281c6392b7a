"""What is said and shown of Zeta and the map, which read like studies and which no case keeps."""

from chatbio.presentation.studies import Introduction
from chatbio.results import Chart, Map, Series, Study, Table
from chatbio.results.exploring import Zeta

ZETA_INTRODUCTION = Introduction(
    "Zeta markers for a pair",
    "Craig's Zeta",
    "The words that one of two writers keeps using and the other avoids. The case does not keep them.",
)
_CHARTED = 8  # of each writer's markers


def zeta_in_words(zeta: Zeta) -> Study:
    first, second = zeta.writers
    summary = (
        f"The known texts are cut into {zeta.segments:,} segments of about {zeta.length:,} characters. A word's Zeta "
        f"is the share of {first}'s segments that hold it, less the share of {second}'s; beyond ±{zeta.threshold} it "
        "is a marker. Markers often reflect topic rather than style, and are no evidence of authorship."
    )
    tables = (_preferred(zeta, 0), _preferred(zeta, 1), _use_of_markers(zeta))
    return Study("zeta", f"Zeta markers: {first} and {second}", summary, tables, (_strongest(zeta),))


def _preferred(zeta: Zeta, writer: int) -> Table:
    columns = ("word", "Zeta", *(f"segments of {name}" for name in zeta.writers))
    rows = tuple((word, first - second, first, second) for word, (first, second) in zeta.markers[writer].items())
    return Table(f"Preferred by {zeta.writers[writer]}", columns, rows)


def _use_of_markers(zeta: Zeta) -> Table:
    rows = [(f"{name}, held-out segments", *shares) for name, shares in zip(zeta.writers, zeta.held_out, strict=True)]
    rows += [(name, *shares) for name, shares in zeta.questioned.items()]
    columns = ("text", *(f"of {name}" for name in zeta.writers))
    return Table("Share of distinct words that are markers", columns, tuple(rows))


def _strongest(zeta: Zeta) -> Chart:
    first, second = (list(markers.items())[:_CHARTED] for markers in zeta.markers)
    shown = dict([*first, *reversed(second)])
    series = tuple(Series(name, tuple(pair[at] for pair in shown.values())) for at, name in enumerate(zeta.writers))
    return Chart("The strongest markers", "word", "share of segments", tuple(shown), series)


def map_in_words(drawn: Map) -> Study:
    names = [*drawn.writers, *drawn.texts]
    places = tuple((name, *point) for name, point in zip(names, drawn.points.tolist(), strict=True))
    names += [f"group {number}" for number, _ in enumerate(drawn.branches, 1)]
    groups = tuple(
        (number, names[branch.left], names[branch.right], branch.height, branch.support)
        for number, branch in enumerate(drawn.branches, 1)
    )
    tables = (
        Table("Tree", ("group", "joins", "with", "height", "support"), groups),
        Table("Map", ("", "x", "y"), places),
    )
    return Study("map", "Map and tree", "By the commonest words. It is for exploring, and is not evidence.", tables, ())
