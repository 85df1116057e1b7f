"""What one PIR makes of everyone's movements."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from multiresident_engine.home import DAY, MINUTE, SECOND, Activity

from ..simulation import motion
from ..simulation.tasks import WALK
from ..simulation.world import Span, World
from .household import Pir
from .spells import Spell

LATENCY = (0.0, 0.6 * SECOND)
"""From a movement to its report."""
GLANCING = 0.4 * SECOND
"""How much later it notices a movement at the edge of its view."""
LIVELY = (8 * SECOND, 10 * MINUTE)
"""The range of mean times between someone lively's movements: from a child's to a reader's."""
FIDGET_AWAKE = 4 * MINUTE
FIDGET_ASLEEP = 30 * MINUTE
"""The mean times between the further movements that a PIR sees at a sensitivity of 2."""


def pir(world: World, spells: Sequence[Spell], area: str, sensor: Pir) -> Iterator[Span]:
    """Yield a hold for each movement that a PIR sees, so that each one restarts it."""
    setting = world.setting
    chance = setting.random("pir", area)
    moved = [t for spell in spells if spell.area == area for t in _moved(spell, sensor, chance)]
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
    for neighbour in setting.floor.beside(area):
        times += motion.spills(world.stays(neighbour), sensor.spill, chance)
    if sensor.overlap:
        seen = chance.choice(setting.floor.beside(area))
        beyond = (time for spell in spells if spell.area == seen for time in spell.movements)
        times += (time + GLANCING for time in beyond if chance.random() < sensor.overlap)
    if sensor.false_per_day:
        times += motion.now_and_then(*setting.period, DAY / sensor.false_per_day, chance)
    for time in times:
        start = time + chance.uniform(*LATENCY)
        yield start, start + sensor.hold * SECOND


def _moved(spell: Spell, sensor: Pir, chance: Random) -> Iterator[float]:
    yield from spell.movements
    if spell.activity is not Activity.SLEEPING and chance.random() < sensor.lively:
        every = math.exp(chance.uniform(*map(math.log, LIVELY)))
        yield from motion.now_and_then(spell.start, spell.end, every, chance)
    if sensor.sensitivity > 1:
        every = FIDGET_ASLEEP if spell.activity is Activity.SLEEPING else FIDGET_AWAKE
        yield from motion.now_and_then(
            spell.start, spell.end, every / (sensor.sensitivity - 1), chance
        )
