"""When and where the one resident of a recording moved."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from multiresident_engine.home import MINUTE, SECOND, Role

from ..recording import Recording

RETRIGGER = 2 * SECOND
"""The time between the movements that keep a PIR on: less than any hold in a composed home."""
STUCK = 30 * MINUTE
"""How far beyond its hold a PIR that stays on is still taken to see movement."""
HOLD_QUANTILE = 0.05
"""A PIR's hold is about its shortest time on; the very shortest may be glitches."""


class Movement(NamedTuple):
    """A PIR saw someone."""

    time: int
    area: str


def movements(recording: Recording) -> list[Movement]:
    """Return the movements in time order. A PIR that is on beyond its hold sees more of them."""
    found = []
    for entity, spans in _spans_on(recording).items():
        area = recording.home.sensors[entity].area
        hold = sorted(end - start for start, end in spans)[int(len(spans) * HOLD_QUANTILE)]
        for start, end in spans:
            found += [Movement(time, area) for time in _triggers(start, end - hold)]
    return sorted(found)


def _spans_on(recording: Recording) -> dict[str, list[tuple[int, int]]]:
    pirs = set(recording.home.fitted(Role.MOTION))
    since: dict[str, int] = {}
    spans = defaultdict(list)
    for change in recording.changes:
        if change.entity in pirs and change.state == "on":
            since.setdefault(change.entity, change.time)
        elif change.entity in since:
            spans[change.entity].append((since.pop(change.entity), change.time))
    return spans


def _triggers(first: int, last: int) -> Iterator[int]:
    last = min(last, first + STUCK)
    yield first
    yield from range(first + RETRIGGER, last, RETRIGGER)
    if last > first + SECOND:
        yield last
