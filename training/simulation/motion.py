"""What PIR and mmWave sensors make of the people in front of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from multiresident_engine.home import DAY, MINUTE, SECOND

from .scenario import Scenario
from .tasks import SLEEP, WALK, Stay
from .world import Span, World, without

STRIDE = 3 * SECOND
"""The mean time between the movements of a burst."""
SETTLING = (4 * SECOND, 20 * SECOND)
"""How long people move about after coming into an area, and before leaving it."""
PAUSE_SPREAD = 1.0
"""The standard deviation of the logarithm of a pause."""
POOR_VIEW = (0.6, 5.0)
"""The range of factors by which a PIR's place lengthens the pauses of those who sit or lie."""
PET_SEEN = 0.5
"""The chance that a PIR sees the pet at all during one of its stays."""
GLIMPSED = 0.1
"""How much someone busy in an area spills into the next each minute, against a walk through."""

TURNS_EVERY = 30 * MINUTE
DROP_OUT = (1 * MINUTE, 8 * MINUTE)
ZONE_OVERLAP = 0.15
"""The chance that a stay in one zone shows in another zone too."""


@dataclass(frozen=True, kw_only=True)
class Radar:
    """An mmWave sensor. Times are in seconds."""

    hold: float = 30
    """How long it stays on after the area has emptied."""
    loses_sitter: float = 7200
    """The mean time until it loses someone who sits."""
    loses_sleeper: float = 7200
    """The same for someone asleep."""
    holds_sleeper: bool = True
    """If not, it sees them only when they turn over."""


def pir(world: World, scenario: Scenario, area: str) -> Iterator[Span]:
    """Yield a hold for each movement that a PIR sees, so that each one restarts it."""
    chance = scenario.random("pir", area)
    view = math.exp(chance.uniform(*map(math.log, POOR_VIEW)))
    seen = world.stays(area)
    seen += [stay for stay in world.pet if stay.area == area and chance.random() < PET_SEEN]
    times = [
        time
        for stay in seen
        if stay.task is not WALK or chance.random() >= scenario.missed
        for time in movements(stay, view, chance)
        if stay.task is WALK or chance.random() >= scenario.missed
    ]
    for neighbour in scenario.floor.beside(area):
        times += spills(world.stays(neighbour), scenario.spill, chance)
    begin, end = scenario.period
    if scenario.false_per_day:
        times += now_and_then(begin, end, DAY / scenario.false_per_day, chance)
    return ((time, time + scenario.hold * SECOND) for time in times)


def radar(world: World, area: str, sensor: Radar) -> Iterator[Span]:
    """Yield the spans in which an mmWave sensor holds someone in an area."""
    chance = world.scenario.random("radar", area)
    hold = sensor.hold * SECOND
    for stay in world.stays(area):
        lost = []
        if stay.task.pattern is None or stay.task.pattern.settled:
            last = stay.end - SETTLING[0]
            every = sensor.loses_sleeper if stay.task is SLEEP else sensor.loses_sitter
            times = now_and_then(stay.start + hold, last, every * SECOND, chance)
            lost = [(time, min(time + chance.uniform(*DROP_OUT), last)) for time in times]
            if stay.task is SLEEP and not sensor.holds_sleeper:
                turns = [stay.start, *now_and_then(stay.start, last, TURNS_EVERY, chance), last]
                lost = [(turn + SETTLING[1] + hold, until) for turn, until in pairwise(turns)]
        start = stay.start + chance.uniform(0.3, 1.2) * SECOND
        yield from without([(start, stay.end + hold)], lost)
    for stay in world.pet:
        if stay.area == area and stay.task.pattern and chance.random() < PET_SEEN:
            yield stay.start, stay.end + hold


def zone(world: World, area: str, sensor: Radar) -> Iterator[Span]:
    """Yield the spans of one zone of an mmWave device, whose zones overlap."""
    chance = world.scenario.random("zone", area)
    hold = sensor.hold * SECOND
    yield from radar(world, area, sensor)
    for other in world.scenario.floor.open_plan:
        for stay in world.stays(other):
            if other != area and chance.random() < ZONE_OVERLAP:
                start = chance.uniform(stay.start, stay.end)
                yield start, min(start + chance.uniform(*DROP_OUT), stay.end) + hold


def movements(stay: Stay, view: float, chance: Random) -> Iterator[float]:
    """Yield the times of the movements in a stay. `view` lengthens a sitter's pauses."""
    pattern = stay.task.pattern
    if pattern is None:
        return
    first = stay.start + chance.uniform(0.2, 1.2) * SECOND
    last = stay.end - chance.uniform(0.2, 1.2) * SECOND
    bursts = [(first, first + chance.uniform(*SETTLING))]
    pause = pattern.pause * SECOND * (view if pattern.settled else 1)
    while (start := bursts[-1][1] + pause * chance.lognormvariate(0, PAUSE_SPREAD)) < last:
        bursts.append((start, start + chance.expovariate(1 / pattern.burst) * SECOND))
    bursts.append((max(first, last - chance.uniform(*SETTLING)), last))
    for start, end in bursts:
        yield start
        yield from now_and_then(start, min(end, last), STRIDE, chance)
    yield last


def spills(stays: list[Stay], spill: float, chance: Random) -> Iterator[float]:
    """Yield the times at which people next door are seen through the doorway."""
    for stay in stays:
        if stay.task.pattern is None or not spill:
            continue
        if chance.random() < spill:
            yield stay.start + chance.uniform(0.7, 1.7) * SECOND
        if not (stay.task.pattern.settled or stay.task.private):
            yield from now_and_then(stay.start, stay.end, MINUTE / (spill * GLIMPSED), chance)


def now_and_then(start: float, end: float, every: float, chance: Random) -> Iterator[float]:
    """Yield the times of a Poisson process."""
    while (start := start + chance.expovariate(1 / every)) < end:
        yield start
