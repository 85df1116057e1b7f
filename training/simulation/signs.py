"""Signs and room trackers, added to a recording whose truth has everyone's area."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter
from random import Random

from multiresident_engine.home import AWAY, HOUR, MINUTE, SECOND, Change, Resident, Sign

from ..recording import Recording
from .world import Span, during, switch

SHORTEST = 5 * MINUTE
"""The stay from which someone takes a thing up."""
TRACKER_LATE = (10 * SECOND, 40 * SECOND)
TRACKER_WRONG = 0.1
"""The share of stays for which a room tracker names another area."""


@dataclass(frozen=True, kw_only=True)
class Use:
    """How a thing of one resident's is used in an area."""

    area: str
    share: float = 0.7
    """Of their stays there that are long enough."""
    shortest: int = SHORTEST
    left_on: float = 0
    """The share of its spells that go on for some hours after they have left."""
    borrowed: float = 0.01
    """The share of the others' stays in which they use it."""


def with_sign(recording: Recording, resident: str, use: Use, chance: Random) -> Recording:
    """Return a recording in which a resident has one more sign."""
    clues, spans = recording.home.residents[resident], list[Span]()
    entity = f"binary_sensor.{resident}_sign_{len(clues.signs) + 1}"
    for who in recording.home.residents:
        share = use.share if who == resident else use.borrowed
        for area, start, end in stays(recording, who):
            if area == use.area and end - start >= use.shortest and chance.random() < share:
                after = chance.uniform(-20, 20) * SECOND
                if chance.random() < use.left_on:
                    after = chance.expovariate(1 / (3 * HOUR))
                spans.append((start + chance.uniform(5, 90) * SECOND, end + after))
    clues = replace(clues, signs=(*clues.signs, Sign(entity, "on", use.area)))
    return _with(recording, resident, clues, switch(entity, spans))


def with_tracker(recording: Recording, resident: str, chance: Random) -> Recording:
    """Return a recording in which a resident carries a tag, that a room tracker follows."""
    entity, areas = f"sensor.{resident}_room", list(recording.home.areas)
    changes = [Change(0, entity, "unknown")]
    for area, start, end in stays(recording, resident):
        if (time := start + round(chance.uniform(*TRACKER_LATE))) < end:
            wrong = area != AWAY and chance.random() < TRACKER_WRONG
            changes.append(Change(time, entity, chance.choice(areas) if wrong else area))
    clues = replace(recording.home.residents[resident], tracker=entity)
    return _with(recording, resident, clues, changes)


def stays(recording: Recording, resident: str) -> Iterator[tuple[str, int, int]]:
    """Yield the area, the start and the end of each of a resident's stays."""
    own = (label for label in recording.labels if label.resident == resident)
    for area, run in groupby(own, attrgetter("area")):
        labels = list(run)
        if area:
            yield area, labels[0].start, labels[-1].end


def _with(recording: Recording, key: str, clues: Resident, history: list[Change]) -> Recording:
    home, changes = recording.home, recording.changes
    added = during(history, changes[0].time, changes[-1].time)
    return replace(
        recording,
        home=replace(home, residents={**home.residents, key: clues}),
        changes=sorted([*changes, *added], key=attrgetter("time", "entity")),
    )
