"""Nights as the labels have them."""

from itertools import pairwise
from typing import NamedTuple

from multiresident_engine.days.dates import date_of
from multiresident_engine.home import HOUR, MINUTE, Activity
from multiresident_engine.recording.formats import Label

from ...recording import Recording

LONGEST_BREAK = HOUR
SHORTEST = 3 * HOUR


class TrueNight(NamedTuple):
    """The time labelled `sleeping`, its end, and its breaks of a minute or more."""

    sleep: int
    woke_up: int
    night_trips: int


def true_nights(recording: Recording, resident: str) -> dict[int, TrueNight]:
    """Return, for each date, the longest sleep that ends on it and lies within the history."""
    runs: list[list[Label]] = []
    for label in recording.labels:
        if label.resident == resident and label.activity is Activity.SLEEPING:
            if not runs or label.start - runs[-1][-1].end > LONGEST_BREAK:
                runs.append([])
            runs[-1].append(label)
    start, end = recording.changes[0].time, recording.changes[-1].time
    nights = (
        TrueNight(
            sum(label.end - label.start for label in run),
            run[-1].end,
            sum(b.start - a.end >= MINUTE for a, b in pairwise(run)),
        )
        for run in runs
        if start < run[0].start and run[-1].end < end - LONGEST_BREAK
    )
    return {date_of(recording.home, n.woke_up): n for n in sorted(nights) if n.sleep >= SHORTEST}
