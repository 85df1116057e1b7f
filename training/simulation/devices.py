"""What desks, locks, lights and counters report, and any kind that has no closer model."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from multiresident_engine.evidence.kind import EvidenceKind
from multiresident_engine.home import (
    AUTOMATED,
    AWAY,
    HOUR,
    MANUAL,
    MINUTE,
    SECOND,
    Activity,
    Change,
)
from multiresident_engine.space.states import Level

from .fittings import wall_switch
from .motion import now_and_then
from .tasks import ASLEEP, WALK, Stay
from .world import Span, World, switch

SLEEPS_AFTER = (2 * MINUTE, 30 * MINUTE)
"""How long a computer stays on once it is left."""
LEFT_RUNNING = 0.08
"""The chance that it stays on for hours."""
UNLOCKS = {True: 0.9, False: 0.6}
"""The chance that the lock is worked, by whether someone is coming in."""
RELOCKS = 30 * SECOND
BY_HAND = 0.5
"""The share of a light's changes that Home Assistant has no part in."""
MISCOUNTS = 0.15
"""The chance that a counter is out by one, drawn anew whenever someone comes or goes."""


def desk(world: World, area: str) -> Iterator[Span]:
    """Yield the spans in which the computer of those who work in an area is on."""
    chance = world.scenario.random("desk", area)
    timeout = chance.uniform(*SLEEPS_AFTER)
    for stay in world.stays(area):
        if stay.task.activity is Activity.WORKING:
            after = (
                chance.expovariate(1 / (2 * HOUR)) if chance.random() < LEFT_RUNNING else timeout
            )
            yield stay.start + chance.uniform(5, 60) * SECOND, stay.end + after


def lock(world: World) -> Iterator[Span]:
    """Yield the spans in which the front door is unlocked."""
    chance = world.scenario.random("lock")
    for life in world.people.values():
        for before, after in pairwise(life):
            coming = before.area == AWAY
            if coming != (after.area == AWAY) and chance.random() < UNLOCKS[coming]:
                yield after.start - chance.uniform(3, 9) * SECOND, after.start + RELOCKS


def light(world: World, area: str, entity: str) -> list[Change]:
    """Return a light's changes, each with who made it."""
    chance = world.scenario.random("light", area)
    return [
        replace(change, state=(MANUAL if chance.random() < BY_HAND else AUTOMATED) + change.state)
        for change in switch(entity, wall_switch(world, area))
    ]


def count(world: World, area: str, entity: str) -> list[Change]:
    """Return the changes of a sensor that counts the people in an area."""
    chance, steps = world.scenario.random("count", area), Counter[int]()
    for stay in world.stays(area):
        steps[stay.start] += 1
        steps[stay.end] -= 1
    times = sorted(time for time, step in steps.items() if step)
    changes = [Change(0, entity, "0")]
    for time, people in zip(times, accumulate(steps[time] for time in times), strict=True):
        error = chance.choice((-1, 1) if people else (1,)) * (chance.random() < MISCOUNTS)
        if (state := str(people + error)) != changes[-1].state:
            changes.append(Change(time + SECOND, entity, state))
    return changes


def as_expected(world: World, area: str, kind: EvidenceKind) -> Iterator[Span]:
    """Yield the spans of a sensor that responds just as its kind is expected to."""
    chance, expected = world.scenario.random(kind.name, area), kind.expected
    times = list(now_and_then(*world.scenario.period, expected.ghost * SECOND, chance))
    for stay in world.stays(area):
        times += now_and_then(stay.start, stay.end, expected.rise[_level(stay)] * SECOND, chance)
    return ((time, time + kind.release) for time in times)


def _level(stay: Stay) -> Level:
    pattern = stay.task.pattern
    if pattern is None or pattern is ASLEEP:
        return Level.DORMANT
    if stay.task is WALK:
        return Level.WALKING
    return Level.STILL if pattern.settled else Level.BUSY
