"""Figure 2 of the paper: combined labels against separate labels."""

from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO

import numpy as np
from matplotlib.figure import Figure

from .catalogue import MODELS, OURS
from .model import Floats
from .protocols import DATASETS
from .published import Published
from .results import Row

BAR = 0.38
KINDS = (("Combined labels", "#4c9bd4"), ("Separate labels", "#f0a34a"))


def couples(rows: Sequence[Row]) -> dict[str, list[list[Row]]]:
    """Return, by dataset, the combined and the separate row of each family that has both."""
    families = defaultdict(list)
    for row in sorted(rows, key=lambda row: MODELS[row.model].separate):
        if row.model != OURS:
            families[row.dataset, MODELS[row.model].family].append(row)
    found = defaultdict(list)
    for (dataset, _), couple in families.items():
        if len(couple) == len(KINDS):
            found[dataset].append(couple)
    return dict(found)


def draw(by_dataset: dict[str, list[list[Row]]]) -> bytes:
    """Return a PNG of the mean accuracy of each kind of label, with the paper's marked."""
    figure = Figure(figsize=(2.6 + 2.6 * len(by_dataset), 4), layout="constrained")
    panels = figure.subplots(1, len(by_dataset), sharey=True, squeeze=False)[0]
    for panel, (dataset, families) in zip(panels, by_dataset.items(), strict=True):
        for side, (kind, colour) in enumerate(KINDS):
            rows = [couple[side] for couple in families]
            places = np.arange(3) + (side - 0.5) * BAR
            bars = panel.bar(places, _means(rows), BAR, color=colour, label=kind)
            panel.bar_label(bars, fmt="%.1f", label_type="center", fontsize=9)
            if published := [row.paper for row in rows if row.paper]:
                label = "The paper" if side else None
                panel.plot(places, _means(published), "kD", markersize=4, label=label)
        names = ", ".join(combined.model for combined, _ in families)
        panel.set_title(DATASETS[dataset].title)
        panel.set_xlabel(f"Mean over {names}", fontsize=9)
        panel.set_xticks(range(3), ["R1", "R2", "All"])
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set(ylabel="Accuracy (%)", ylim=(0, 100))
    legend = panels[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=3, frameon=False)
    image = BytesIO()
    figure.savefig(image, format="png", dpi=110)
    return image.getvalue()


def _means(figures: Sequence[Row | Published]) -> Floats:
    means: Floats = np.mean([(f.r1, f.r2, f.all) for f in figures], axis=0)
    return means
