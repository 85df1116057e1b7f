"""The comparison as tables and as a plot, beside the paper's figures."""

import io
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...markdown import table
from .comparison import Comparison, Method
from .measures import KEPT
from .samples import Cut

type Results = Mapping[str, Mapping[Cut, Sequence[Comparison]]]
"""For each column and cut, the comparisons that are averaged: one, or one a simulated home."""

PAPER = {
    Cut.ERROR_FREE: {
        Method.FUZZY: (0.859, 0.858),
        Method.COP: (0.915, 0.92),
        Method.CECM: (0.965, 0.97),
    },
    Cut.REAL: {
        Method.FUZZY: (0.607, 0.68),
        Method.COP: (0.580, 0.67),
        Method.CECM: (0.654, 0.71),
        Method.CECM_LINKED: (0.875, 0.85),
    },
}
"""Accuracy and Rand index in the paper's living lab, on error-free tracks and its tracker's."""

PAPER_FILTERED: dict[Cut, dict[Method, tuple[tuple[float, float], ...]]] = {
    Cut.ERROR_FREE: {
        Method.FUZZY: ((1.0, 0.859), (0.55, 0.897), (0.155, 1.0)),
        Method.COP: ((1.0, 0.915),),
        Method.CECM: ((0.7, 1.0),),
    },
    Cut.REAL: {
        Method.FUZZY: ((1.0, 0.607),),
        Method.COP: ((1.0, 0.58),),
        Method.CECM_LINKED: ((0.17, 1.0),),
    },
}
"""The accuracies for which the paper's text gives the share of tracks kept."""

COLOURS = {
    Method.FUZZY: "#edc948",
    Method.COP: "#9d7660",
    Method.CECM: "#4e79a7",
    Method.CECM_LINKED: "#59a14f",
    Method.CECM_ANCHORED: "#e15759",
    Method.TREE: "#79706e",
}


def tables(results: Results) -> Iterator[str]:
    """Yield each cut's table of methods, then the sizes of the samples and the tree's ranking."""
    for cut in Cut:
        yield table(
            f"On {cut} tracks: accuracy / Rand index / accuracy where no clue names the track",
            ["Method", *results, "Paper"],
            [
                [
                    method,
                    *(_figures(column[cut], method) for column in results.values()),
                    " / ".join(f"{figure:.2f}" for figure in PAPER[cut].get(method, ())) or None,
                ]
                for method in Method
            ],
        )
    yield table(
        "The tracks, and the tree's features by their share of the information gained",
        ["Home", "Tracks", "Clustered", "Scored", "Overlaps", "Ranking"],
        [
            [
                name,
                cut,
                sum(found.tracks for found in comparisons),
                sum(found.scored for found in comparisons),
                sum(found.links for found in comparisons),
                _ranking(comparisons),
            ]
            for name, column in results.items()
            for cut, comparisons in column.items()
        ],
    )


def draw(results: Results, image_format: str) -> bytes:
    """Return the plot of accuracy against the share of tracks kept, as a file's contents."""
    file = io.BytesIO()
    with rc_context({"text.parse_math": False, "font.size": 9}):
        figure = Figure(figsize=(max(3.4 * len(results), 8), 6.4), layout="constrained")
        grid = figure.subplots(len(Cut), len(results), sharex=True, sharey=True, squeeze=False)
        for row, cut in zip(grid, Cut, strict=True):
            for axes, (name, column) in zip(row, results.items(), strict=True):
                _panel(axes, column[cut], cut)
                axes.set_title(f"{name}, {cut} tracks")
        handles, labels = grid[0, 0].get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside lower center", ncols=4, frameon=False)
        figure.savefig(file, format=image_format, dpi=110)
    return file.getvalue()


def _panel(axes: Axes, comparisons: Sequence[Comparison], cut: Cut) -> None:
    for method, colour in COLOURS.items():
        curves = [found.measures[method].filtered for found in comparisons]
        style = "--" if method is Method.TREE else "-"
        axes.plot(KEPT, sum(curves) / len(curves), style, color=colour, label=method)
        if points := PAPER_FILTERED[cut].get(method):
            axes.plot(*zip(*points, strict=True), "o", color=colour, markerfacecolor="white")
    axes.plot([], [], "o", color="black", markerfacecolor="white", label="The paper, on its data")
    axes.set(xlim=(1.04, 0.06), xlabel="Share of tracks kept", ylabel="Accuracy")
    axes.grid(alpha=0.3)
    axes.label_outer()


def _figures(comparisons: Sequence[Comparison], method: Method) -> str:
    columns = (
        [found.measures[method].accuracy for found in comparisons],
        [found.measures[method].rand for found in comparisons],
        [figure for found in comparisons if (figure := found.unclued[method]) is not None],
    )
    return " / ".join(f"{fmean(figures):.2f}" if figures else "-" for figures in columns)


def _ranking(comparisons: Sequence[Comparison]) -> str:
    merits = {kind: fmean(c.merits[kind] for c in comparisons) for kind in comparisons[0].merits}
    return ", ".join(
        f"{kind} {merits[kind]:.2f}" for kind in sorted(merits, key=lambda kind: -merits[kind])
    )
