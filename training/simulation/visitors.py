"""Those who trip the sensors and are not residents: guests, a carer and a pet."""

from collections.abc import Iterable

from multiresident_engine.home import AWAY, HOUR, Kind

from . import tasks
from .diary import Diary
from .setting import BaseScenario
from .tasks import Stay

EVENING_VISIT = 0.25
"""The chance of a guest on any evening."""
OVERNIGHT = 0.5
"""The chance that a guest comes on a Saturday and stays the night."""


def guest(
    scenario: BaseScenario, hosts: Iterable[list[Stay]], spare_room: str | None
) -> list[Stay]:
    """Return the life of a friend who calls on some evenings, when someone is in."""
    plan, chance = scenario.floor, scenario.random("guest")
    diary = _outside(scenario, "guest")
    lounge, bathroom = plan.first(Kind.LIVING), plan.first(Kind.BATHROOM)
    absences = [[stay for stay in life if stay.area == AWAY] for life in hosts]
    for day in scenario.calendar:
        arrive = scenario.at(day, chance.uniform(18.5, 20))
        leave = arrive + round(chance.uniform(1.5, 3) * HOUR)
        overnight = scenario.weekday(day) == 5 and chance.random() < OVERNIGHT
        nobody_in = all(any(s.start < leave and s.end > arrive for s in own) for own in absences)
        if nobody_in or not (overnight or chance.random() < EVENING_VISIT):
            continue
        diary.until(tasks.OUT, AWAY, arrive)
        diary.until(tasks.CHAT, lounge, chance.randint(arrive, leave))
        diary.do(tasks.TOILET, bathroom, chance.uniform(2, 4))
        diary.until(tasks.CHAT, lounge, leave)
        if overnight:
            diary.do(tasks.GROOM, bathroom, chance.uniform(4, 8))
            diary.until(tasks.SLEEP, spare_room or lounge, scenario.at(day + 1, 8.5))
            diary.do(tasks.SHOWER, bathroom, chance.uniform(8, 15))
            diary.do(tasks.EAT, plan.first(Kind.DINING, Kind.KITCHEN), chance.uniform(20, 40))
    diary.do(tasks.OUT, AWAY, 1)
    return diary.stays


def carer(scenario: BaseScenario, bedroom: str) -> list[Stay]:
    """Return the life of a carer who has a key and does the same round every morning."""
    plan, chance = scenario.floor, scenario.random("carer")
    diary = _outside(scenario, "carer")
    for day in scenario.calendar:
        diary.until(tasks.OUT, AWAY, scenario.at(day, chance.gauss(9, 0.2)))
        diary.do(tasks.CLEAN, bedroom, chance.uniform(5, 12))
        diary.do(tasks.CLEAN, plan.first(Kind.BATHROOM), chance.uniform(3, 8))
        diary.do(tasks.WASH_UP, plan.first(Kind.KITCHEN), chance.uniform(10, 20))
        diary.do(tasks.CHAT, plan.first(Kind.LIVING), chance.uniform(5, 15))
    diary.do(tasks.OUT, AWAY, 1)
    return diary.stays


def pet(scenario: BaseScenario) -> list[Stay]:
    """Return the life of an animal that dozes, and tours the home by day and by night."""
    plan, chance = scenario.floor, scenario.random("pet")
    rooms = [area for area, kind in plan.areas.items() if kind is not Kind.BATHROOM]
    begin = scenario.at(scenario.calendar[0], 0)
    diary = Diary(plan, chance, Stay(begin - HOUR, begin, rooms[0], tasks.LIE_STILL))
    while diary.now < scenario.period[1]:
        for _ in range(chance.randint(1, 4)):
            diary.do(tasks.POTTER, chance.choice(rooms), chance.uniform(0.2, 2))
        diary.do(tasks.LIE_STILL, diary.area, chance.expovariate(1 / 90))
    return diary.stays


def _outside(scenario: BaseScenario, name: str) -> Diary:
    begin = scenario.at(scenario.calendar[0], 0)
    stay = Stay(begin - HOUR, begin, AWAY, tasks.OUT)
    return Diary(scenario.floor, scenario.random("steps", name), stay)
