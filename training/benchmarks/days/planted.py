"""Changes of routine, planted in a simulated life so that the sensors see them."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from multiresident_engine.home import AWAY, HOUR, MINUTE, Kind

from ...recording import Recording
from ...simulation import Scenario, simulate, tasks
from ...simulation.diary import Diary
from ...simulation.people import cast
from ...simulation.routines import live
from ...simulation.scenario import NAMES
from ...simulation.tasks import Stay, Task

WATCHED = NAMES[0]
LATER = 2 * HOUR
KITCHEN_HOUR = 14
ROUNDS = 3
"""Of pastimes until then, so that each lasts about an hour as on any other day."""
TRIP_HOURS = (0.5, 2.5, 4.5)
OUT_HOURS = (-3, 9)
NIGHT_HOUR = 5
"""The watched resident's night is the sleep that goes on past this hour."""


class Life:
    """The watched resident's life, in which days can be changed."""

    def __init__(self, scenario: Scenario, stays: list[Stay]) -> None:
        self.stays, self._original = stays, stays
        self._scenario, self._chance = scenario, scenario.random("plants")
        self._bedroom = cast(scenario)[0].bedroom
        self._bathroom, self._lounge, self._kitchen = map(
            scenario.floor.first, (Kind.BATHROOM, Kind.LIVING, Kind.KITCHEN)
        )

    def get_up_late(self, day: int) -> None:
        """Get up two hours later than on the latest of the earlier days."""
        at = self._scenario.at
        latest = max(self._rise(past) - at(past, 0) for past in range(day))
        rise = self._rise(day) - 1
        sleep = tasks.SLEEP, self._bedroom, (at(day, 0) + latest + LATER - rise) / MINUTE
        self._splice(rise, [sleep, *self._wash(), (tasks.FIX_FOOD, self._kitchen, 6)])

    def avoid_kitchen(self, day: int) -> None:
        """Stay in, and out of the kitchen, until the afternoon."""
        rise = self._rise(day)
        minutes = (self._scenario.at(day, KITCHEN_HOUR) - rise) / MINUTE / ROUNDS / 2
        pastimes = [
            (tasks.WATCH_TV, self._lounge, minutes),
            (tasks.TOILET, self._bathroom, 3),
            (tasks.READ, self._lounge, minutes),
            (tasks.POTTER, self._bedroom, 3),
        ]
        self._splice(rise, [*self._wash(), *pastimes * ROUNDS])

    def add_trips(self, day: int) -> None:
        """Go to the toilet three more times in the night."""
        for hour in TRIP_HOURS:
            time = self._scenario.at(day, hour + self._chance.uniform(-0.5, 0.5))
            self._splice(time, [(tasks.TOILET, self._bathroom, self._chance.uniform(2, 4))])

    def stay_out(self, day: int) -> None:
        """Go out in the evening before, and come back in the morning."""
        start, end = (self._scenario.at(day, hour) for hour in OUT_HOURS)
        self._splice(start, [(tasks.OUT, AWAY, (end - start) / MINUTE)])

    def _wash(self) -> list[tuple[Task, str, float]]:
        return [(tasks.TOILET, self._bathroom, 3), (tasks.GROOM, self._bathroom, 4)]

    def _rise(self, day: int) -> int:
        dressed = next(
            stay.start
            for stay in self._original
            if stay.task is tasks.DRESS and stay.start > self._scenario.at(day, NIGHT_HOUR)
        )
        return max(s.end for s in self._original if s.task is tasks.SLEEP and s.end <= dressed)

    def _splice(self, start: int, steps: Iterable[tuple[Task, str, float]]) -> None:
        """Do some things from a time on, and then go on with the life as it was."""
        *before, last = (stay for stay in self.stays if stay.start < start)
        diary = Diary(self._scenario.floor, self._chance, replace(last, end=start))
        for step in steps:
            diary.do(*step)
        rest = [stay for stay in self.stays if stay.end > diary.now + 2 * MINUTE]
        while rest[0].task is tasks.WALK:
            del rest[0]
        diary.do(rest[0].task, rest[0].area, 0.1)
        diary.linger(rest[0].end)
        self.stays = [*before, *diary.stays, *rest[1:]]


PLANTS: dict[str, Callable[[Life, int], None]] = {
    "up_late": Life.get_up_late,
    "no_kitchen": Life.avoid_kitchen,
    "night_trips": Life.add_trips,
    "out_all_night": Life.stay_out,
}


def planted(scenario: Scenario, plant: str, days: Iterable[int]) -> Recording:
    """Return a scenario's recording with one kind of change on each of some days."""
    lives = live(scenario, cast(scenario))
    life = Life(scenario, lives[WATCHED])
    for day in days:
        PLANTS[plant](life, day)
    return simulate(scenario, lives | {WATCHED: life.stays})
