"""How long the activity entity takes to follow what a resident does."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from math import inf
from operator import attrgetter

from multiresident_engine.home import HOUR, MINUTE, SECOND, Activity, Role
from multiresident_engine.recording.formats import Label

from ...recording import Recording
from ...replay import Row

SHORTEST = {Activity.COOKING: 2 * MINUTE, Activity.SLEEPING: HOUR}
"""Shorter spells are fetching a drink or dozing, and no automation waits for them."""
UP = 10 * MINUTE
"""Someone has got up when they sleep no more for this long, and a sensor shows it within it."""

_time = attrgetter("time")


def to_start(recording: Recording, timeline: Sequence[Row], activity: Activity) -> Iterator[float]:
    """Yield the seconds from each spell's start until it is shown: infinite if it never is."""
    for spell in _spells(recording, activity):
        shown = _first(timeline, spell.resident, spell.start, lambda state: state is activity)
        yield (shown - spell.start) / SECOND if shown < spell.end else inf


def to_get_up(recording: Recording, timeline: Sequence[Row]) -> Iterator[float]:
    """Yield the seconds from the first sign of getting up until `sleeping` is no longer shown.

    The sign is a bed sensor turning off or any other turning on, in the room or next to it, once
    the spell has ended. Only spells that were shown as `sleeping` a minute before their end count.
    """
    sleeps = [spell for spell in recording.labels if spell.activity is Activity.SLEEPING]
    for spell in _spells(recording, Activity.SLEEPING):
        who, before = spell.resident, spell.end - MINUTE
        if any(s.resident == who and spell.end <= s.start < spell.end + UP for s in sleeps):
            continue
        sign = _first_sign(recording, spell)
        if sign and _first(timeline, who, before, lambda s: s is Activity.SLEEPING) == before:
            shown = _first(timeline, who, sign, lambda state: state is not Activity.SLEEPING)
            yield (shown - sign) / SECOND


def _spells(recording: Recording, activity: Activity) -> list[Label]:
    return [
        spell
        for spell in recording.labels
        if spell.activity is activity and spell.end - spell.start >= SHORTEST[activity]
    ]


def _first(
    timeline: Sequence[Row], resident: str, time: int, wanted: Callable[[Activity | None], bool]
) -> float:
    """Return when, from `time` on, a resident's shown activity is first as wanted."""
    own = [row for row in timeline if row.resident == resident]
    rows = own[max(bisect_right(own, time, key=_time) - 1, 0) :]
    return next((max(row.time, time) for row in rows if wanted(row.shown_activity)), inf)


def _first_sign(recording: Recording, spell: Label) -> int | None:
    near = {spell.area}.union(*(pair for pair in recording.home.neighbours if spell.area in pair))
    first, last = (bisect_left(recording.changes, spell.end + t, key=_time) for t in (0, UP))
    for change in recording.changes[first:last]:
        sensor = recording.home.sensors.get(change.entity)
        if sensor is None or sensor.area not in near:
            continue
        if change.state == ("off" if sensor.role is Role.BED else "on"):
            return change.time
    return None
