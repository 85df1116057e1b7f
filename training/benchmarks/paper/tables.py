"""The paper's tables, with our figures beside theirs, in Markdown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from ...markdown import table
from .protocols import DATASETS, PAPER
from .published import HOUR, Published
from .results import MEASURES, Row

NONE = "-"


def tables(rows: Sequence[Row]) -> str:
    """Return Table 1 for each dataset, its Average column, and Table 2."""
    by_dataset, by_model = defaultdict(list), defaultdict(list)
    for row in rows:
        by_dataset[DATASETS[row.dataset].title].append(row)
        by_model[row.model].append(row)
    as_published = rows[0].protocol == PAPER
    header = ["Model", "R1", "R2", "All", "Macro-F1"]
    header += ["Paper R1 / R2 / All" if as_published else "SD of episodes", "Looks ahead", "Step"]
    parts = [
        table(f"Table 1, {title} (%, mean ± SD over seeds)", header, [*map(_accuracy, own)])
        for title, own in by_dataset.items()
    ]
    parts.append(
        table(
            f"Table 1, Average of R1, R2 and All on {', '.join(by_dataset)}",
            ["Model", "Average", "Paper"] if as_published else ["Model", "Average"],
            [[model, *_averages(own)] for model, own in by_model.items()],
        )
    )
    parts.append(
        table(
            "Table 2, CPU time to train and predict" + " (the paper's in brackets)" * as_published,
            ["Model", *by_dataset],
            [[model, *map(_times, own)] for model, own in by_model.items()],
        )
    )
    return "\n\n".join(parts)


def _accuracy(row: Row) -> list[str]:
    cells = [row.model]
    for name in MEASURES:
        spread = f" ± {row.spread[name]:.1f}" if row.spread else ""
        cells.append(f"{getattr(row, name):.2f}{spread}")
    if row.paper:
        cells.append(f"{row.paper.r1:.2f} / {row.paper.r2:.2f} / {row.paper.all:.2f}")
    elif row.protocol == PAPER or row.episode_spread is None:
        cells.append(NONE)
    else:
        cells.append(f"{row.episode_spread:.1f}")
    step = f"{row.step_seconds} s" if row.step_seconds else "event"
    return [*cells, "yes" if row.looks_ahead else "no", step]


def _averages(rows: Sequence[Row]) -> Iterator[str]:
    def average(figures: Sequence[Row | Published]) -> str:
        return f"{fmean(x for f in figures for x in (f.r1, f.r2, f.all)):.2f}" if figures else NONE

    yield average(rows)
    if rows[0].protocol == PAPER:
        yield average([row.paper for row in rows if row.paper])


def _times(row: Row) -> str:
    def duration(seconds: float) -> str:
        if seconds > HOUR:
            return f"{seconds / HOUR:.3g} h"
        return f"{seconds:.2g} s" if seconds < 10 else f"{seconds:.0f} s"

    return duration(row.cpu_seconds) + (f" ({duration(row.paper.seconds)})" if row.paper else "")
