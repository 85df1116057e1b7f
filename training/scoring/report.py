"""The scores of replayed recordings, as tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from multiresident_engine.recording import formats

from .. import markdown
from ..recording import Mover, Recording
from ..replay import Replay
from .pairing import pairing
from .scores import score

type Figures = dict[str, float | None]

TABLES = {
    "Against the truth:": (
        *("area", "who", "activity", "f1"),
        *("sure_share", "sure_right", "unknown", "changes", "blips", "slept"),
    ),
    "What automations meet:": ("occupied", "dark", "counts", "entries", "found"),
    "Against the movers:": ("pairing",),
}
COLUMNS = tuple(column for columns in TABLES.values() for column in columns)


def measure(recording: Recording, movers: Sequence[Mover], result: Replay) -> Figures:
    """Return every score by name, with None for those that the recording cannot give."""
    figures: Figures = dict.fromkeys(COLUMNS)
    if recording.labels:
        figures |= asdict(score(recording, result.timeline, households=result.households))
    return figures | {"pairing": pairing(movers, result.events)}


def tables(homes: Mapping[str, Figures]) -> Iterator[str]:
    """Yield each table in which some home has a figure."""
    for title, columns in TABLES.items():
        rows = [
            [name, *(_spell(column, figures[column]) for column in columns)]
            for name, figures in homes.items()
            if any(figures[column] is not None for column in columns)
        ]
        if rows:
            yield markdown.table(title, ("home", *columns), rows)


def scores_csv(homes: Mapping[str, Figures]) -> str:
    """Return a row for each home, with the digits that a difference between two runs needs."""
    rows = (
        (name, *(None if (value := figures[c]) is None else f"{value:.5f}" for c in COLUMNS))
        for name, figures in homes.items()
    )
    return formats.table(("home", *COLUMNS), rows)


def _spell(column: str, value: float | None) -> markdown.Cell:
    return f"{value:.0f}" if column == "changes" and value is not None else value
