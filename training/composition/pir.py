"""What one PIR makes of everyone's movements."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from multiresident_engine.home import DAY, MINUTE, SECOND, Activity

from ..simulation import motion
from ..simulation.tasks import WALK
from ..simulation.world import Span, World
from .household import Pir
from .segments import Segment

LATENCY = (0.0, 0.6 * SECOND)
"""From a movement to its report."""
GLANCING = 0.4 * SECOND
"""How much later it notices a movement at the edge of its view."""
LIVELY = (8 * SECOND, 10 * MINUTE)
"""The range of mean times between someone lively's movements: from a child's to a reader's."""
FIDGET_AWAKE = 4 * MINUTE
FIDGET_ASLEEP = 30 * MINUTE
"""The mean times between the further movements that a PIR sees at a sensitivity of 2."""


def pir(world: World, segments: Sequence[Segment], area: str, sensor: Pir) -> Iterator[Span]:
    """Yield a hold for each movement that a PIR sees, so that each one restarts it."""
    scenario = world.scenario
    chance = scenario.random("pir", area)
    moved = [
        t for segment in segments if segment.area == area for t in _moved(segment, sensor, chance)
    ]
    others = [life for name, life in world.people.items() if name not in world.residents]
    others.append([stay for stay in world.pet if chance.random() < motion.PET_SEEN])
    for life in others:
        for stay in life:
            if stay.area == area and stay.task is not WALK:
                moved += motion.movements(stay, 1, chance)
    times = [time for time in moved if chance.random() < sensor.sensitivity]
    for stay in world.stays(area) + [stay for stay in others[-1] if stay.area == area]:
        if stay.task is WALK and chance.random() >= sensor.missed:
            first = stay.start + chance.uniform(0, 0.4) * (stay.end - stay.start)
            times += first, *motion.now_and_then(first, stay.end, motion.STRIDE, chance)
    for neighbour in scenario.floor.beside(area):
        times += motion.spills(world.stays(neighbour), sensor.spill, chance)
    if sensor.overlap:
        seen = chance.choice(scenario.floor.beside(area))
        beyond = (
            time for segment in segments if segment.area == seen for time in segment.movements
        )
        times += (time + GLANCING for time in beyond if chance.random() < sensor.overlap)
    if sensor.false_per_day:
        times += motion.now_and_then(*scenario.period, DAY / sensor.false_per_day, chance)
    for time in times:
        start = time + chance.uniform(*LATENCY)
        yield start, start + sensor.hold * SECOND


def _moved(segment: Segment, sensor: Pir, chance: Random) -> Iterator[float]:
    yield from segment.movements
    if segment.activity is not Activity.SLEEPING and chance.random() < sensor.lively:
        every = math.exp(chance.uniform(*map(math.log, LIVELY)))
        yield from motion.now_and_then(segment.start, segment.end, every, chance)
    if sensor.sensitivity > 1:
        every = FIDGET_ASLEEP if segment.activity is Activity.SLEEPING else FIDGET_AWAKE
        yield from motion.now_and_then(
            segment.start, segment.end, every / (sensor.sensitivity - 1), chance
        )
