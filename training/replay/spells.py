"""A timeline as stretches of time."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Literal

from multiresident_engine.recording.formats import Label

from .run import Replay
from .tables import UNKNOWN

type Shown = Literal["shown_area", "shown_activity", "shown_state"]


def spells(result: Replay, resident: str, shown: Shown) -> Iterator[tuple[int, int, str]]:
    """Yield the start, end and state of each stretch in which an entity showed one state."""
    rows = (row for row in result.timeline if row.resident == resident)
    starts = [(next(run).time, state) for state, run in groupby(rows, attrgetter(shown))]
    for (start, state), (end, _) in pairwise([*starts, (result.end, None)]):
        if end > start:
            yield start, end, str(state or UNKNOWN)


def true_spells(
    labels: Iterable[Label], resident: str, shown: Shown
) -> Iterator[tuple[int, int, str]]:
    """Yield the same for what the entity should have shown, where that is known."""
    for spell in labels:
        activity = spell.own or spell.activity if shown == "shown_state" else spell.activity
        state = spell.area if shown == "shown_area" else activity
        if state and spell.resident == resident:
            yield spell.start, spell.end, str(state)
