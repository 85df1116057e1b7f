"""The confusion matrix of the activities as a picture."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from multiresident_engine.home import HOUR, MINUTE, Activity

from ..scoring import STEP, f1_scores


def draw_confusion(axes: Axes, counts: NDArray[np.int64]) -> None:
    """Draw how the time of each true activity was guessed, from counts of [true, guessed]."""
    names, f1 = list(Activity), f1_scores(counts)
    totals = counts.sum(1)
    shares = counts[list(f1)] / totals[list(f1), None]
    axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for (row, column), share in np.ndenumerate(shares):
        if round(100 * share):
            colour = "white" if share > 0.5 else "black"
            axes.text(
                column + 0.5, row + 0.5, f"{share:.0%}", ha="center", va="center", color=colour
            )
    rows = [f"{names[row]} ({_duration(totals[row] * STEP)}, F1 {f1[row]:.2f})" for row in f1]
    axes.set_xticks(np.arange(len(names)) + 0.5, names)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.set(xlabel="best guess", ylabel="truth", ylim=(len(rows), 0))
    axes.set_title(
        "Confusion matrix: shares of each activity's time", loc="left", fontweight="bold"
    )
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _duration(time: int) -> str:
    return f"{time / HOUR:.1f} h" if time >= HOUR else f"{time / MINUTE:.0f} min"
