"""What doors, furniture, appliances and phones report."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from multiresident_engine.home import AWAY, DAY, HOUR, MINUTE, SECOND, Change, Role

from .tasks import LIE_STILL, SLEEP, WALK
from .world import Span, World, merge, without

SWING = 2 * SECOND
"""How long a door is open before someone passes it, and after."""
DOOR_CLOSED = 0.8
"""The chance that a door is shut for something private."""
LIGHT_SWITCHED = 0.6
"""The chance that a stay starts and ends at the wall switch."""
HOB_WATTS = (600, 2200)
HUMIDITY_EVERY = 2 * MINUTE
STEAM = (5 * MINUTE, 25 * MINUTE)
"""The time constants with which a bathroom steams up and dries."""


@dataclass(frozen=True, kw_only=True)
class Phone:
    """How well a phone tells whether its owner is at home. Ranges are in seconds."""

    leaving: tuple[float, float] = (30, 300)
    """How late it reports that they have left."""
    returning: tuple[float, float] = (30, 300)
    """How late it reports that they are back. A zone around the home makes it early."""
    forgotten: float = 0.03
    """The chance that it stays at home during an outing."""
    drops_out: float = 0.1
    """The chance that it drops off the network during a sleep."""
    drop_out: tuple[float, float] = (30, 300)
    """For how long."""


def use(world: World, area: str, role: Role, who: str | None = None) -> Iterator[Span]:
    """Yield the spans in which a thing in an area is in use, by anyone or by its owner."""
    chance = world.scenario.random("use", area, role, who)
    for stay in world.stays(area, role, who):
        length = stay.end - stay.start
        match role:
            case Role.STORAGE | Role.TAP:
                for _ in range(1 + int(chance.uniform(0, length / (3 * MINUTE)))):
                    start = chance.uniform(stay.start + 0.1 * length, stay.end - 0.1 * length)
                    yield start, min(start + chance.uniform(3, 25) * SECOND, stay.end)
            case Role.TOILET:
                yield stay.start + 0.7 * length, stay.start + 0.8 * length
            case Role.STOVE | Role.SHOWER:
                before, after = chance.uniform(0.1, 0.3), chance.uniform(0.05, 0.25)
                yield stay.start + before * length, stay.end - after * length
            case Role.TV:
                left_on = chance.expovariate(1 / (10 * MINUTE)) if chance.random() < 0.3 else 0
                yield stay.start + chance.uniform(10, 60) * SECOND, stay.end - 10 * SECOND + left_on
            case _:
                yield stay.start + chance.uniform(4, 15) * SECOND, stay.end - 4 * SECOND
    if role is Role.BED:
        for name, life in world.residents.items():
            for previous, stay in pairwise(life):
                in_bed = previous.task is SLEEP and stay.task is LIE_STILL
                if in_bed and stay.area == area and who in (None, name):
                    yield stay.start - 5 * SECOND, stay.end


def front_door(world: World) -> Iterator[Span]:
    """Yield the spans in which the front door is open."""
    chance = world.scenario.random("front door")
    for time in _crossings(world, AWAY):
        yield time - SWING * chance.uniform(1, 3), time + SWING * chance.uniform(1, 3)


def door(world: World, area: str) -> Iterator[Span]:
    """Yield the spans in which a room's door is open, as it is unless someone wants privacy."""
    chance = world.scenario.random("door", area)
    private = [stay for stay in world.stays(area) if stay.task.private]
    shut = [(stay.start, stay.end) for stay in private if chance.random() < DOOR_CLOSED]
    yield from without([(1, world.scenario.period[1] + DAY)], shut)
    for time in _crossings(world, area):
        yield time - SWING, time + SWING


def wall_switch(world: World, area: str) -> Iterator[Span]:
    """Yield the spans in which a light is on that people work by hand."""
    chance = world.scenario.random("switch", area)
    for stay in world.stays(area):
        if stay.task not in (WALK, SLEEP, LIE_STILL) and chance.random() < LIGHT_SWITCHED:
            yield stay.start + SWING, stay.end - SWING


def phone_away(world: World, name: str, phone: Phone) -> Iterator[Span]:
    """Yield the spans in which someone's phone says they are out: late, and sometimes wrongly."""
    chance = world.scenario.random("phone", name)

    def within(seconds: tuple[float, float]) -> float:
        return chance.uniform(seconds[0] * SECOND, seconds[1] * SECOND)

    for stay in world.residents[name]:
        if stay.area == AWAY and chance.random() >= phone.forgotten:
            yield stay.start + within(phone.leaving), stay.end + within(phone.returning)
        elif stay.task is SLEEP and chance.random() < phone.drops_out:
            start = chance.uniform(stay.start, stay.end)
            yield start, start + within(phone.drop_out)


def hob_power(world: World, area: str, entity: str) -> Iterator[Change]:
    """Yield a power meter's readings, in watts."""
    chance = world.scenario.random("hob")
    yield Change(0, entity, "0")
    for start, end in merge(use(world, area, Role.STOVE)):
        for time in range(int(start), int(end), MINUTE):
            yield Change(time, entity, str(chance.randint(*HOB_WATTS)))
        yield Change(int(end), entity, "0")


def humidity(world: World, area: str, entity: str) -> Iterator[Change]:
    """Yield a hygrometer's readings, in percent, whenever the rounded value changes."""
    showers = merge(use(world, area, Role.SHOWER))[::-1]
    begin, end = world.scenario.period
    steam, shown = 0.0, ""
    for time in range(begin - HOUR, end, HUMIDITY_EVERY):
        while showers and showers[-1][1] < time - HUMIDITY_EVERY:
            showers.pop()
        running = bool(showers) and showers[-1][0] < time
        steam += (running - steam) * -math.expm1(-HUMIDITY_EVERY / STEAM[not running])
        weather = 50 + 4 * math.sin(math.tau * time / DAY)
        if (reading := f"{weather + steam * (92 - weather):.0f}") != shown:
            shown = reading
            yield Change(time, entity, reading)


def _crossings(world: World, place: str) -> Iterator[int]:
    """Yield the times at which someone goes into a place or out of it."""
    steps = (step for life in world.people.values() for step in pairwise(life))
    return (
        after.start for before, after in steps if (before.area == place) != (after.area == place)
    )
