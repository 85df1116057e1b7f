"""What a spell of a label entity is an example of."""

from typing import NamedTuple

from ..activity.lessons import sample
from ..activity.snapshots import MOST_GAP, Inputs, SnapshotBuffer
from ..home import HOUR, MINUTE
from .examples import main_area

SHORTEST = 2 * MINUTE
"""A shorter spell is a slip of the finger."""
OPENING = HOUR // 2
"""The start of a spell, which shows its area. The label may be forgotten later on."""
ABSENCE = MOST_GAP + 5 * MINUTE
"""With no snapshot in the area for so long, they have left it for more than an errand."""


class Stay(NamedTuple):
    """A time in one area, and what the sensors showed during it."""

    area: str
    span: tuple[int, int]
    inputs: Inputs


def labelled_stay(buffer: SnapshotBuffer, span: tuple[int, int]) -> Stay | None:
    """Return the stay with which a labelled spell began, so that a forgotten label does no harm."""
    start, end = span
    snapshots = buffer.during(start, end)
    opening = [each for each in snapshots if each.time < start + OPENING]
    if end - start < SHORTEST or not opening:
        return None
    area = main_area(opening, min(end, start + OPENING))
    stay = [next(each for each in opening if each.area == area)]
    for each in snapshots:
        if each.area == area and 0 < each.time - stay[-1].time <= ABSENCE:
            stay.append(each)
    last = stay[-1].time
    left = min(next((each.time for each in snapshots if each.time > last), end), last + ABSENCE)
    return Stay(area, (start, max(left, start)), buffer.inputs(sample(stay)))
