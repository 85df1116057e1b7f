"""One life as it is lived: tasks, and the walks between them."""

from random import Random

from multiresident_engine.home import AWAY, MINUTE, SECOND

from .plans import Plan
from .scenario import Incident
from .tasks import LIE_STILL, WALK, Stay, Task

CROSSING = (2.5, 5.5)
"""Seconds to cross an area at the usual pace."""
AT_THE_DOOR = (10, 60)
"""Seconds spent on shoes and coats."""


class Diary:
    """Someone who is at `area` at the time `now`, and has lived `stays`."""

    def __init__(self, plan: Plan, chance: Random, stay: Stay, pace: float = 1) -> None:
        self.stays = [stay]
        self.incidents: list[Incident] = []
        self._plan = plan
        self._chance = chance
        self._pace = pace

    @property
    def now(self) -> int:
        """The end of the last stay."""
        return self.stays[-1].end

    @property
    def area(self) -> str:
        """Where the last stay was."""
        return self.stays[-1].area

    def do(self, task: Task, area: str, minutes: float) -> None:
        """Walk to an area and spend some time there."""
        route = self._plan.routes[self.area][area]
        for index, step in enumerate(route):
            if AWAY in (route[0], area) and step == self._plan.entrance:
                self._add(WALK, step, self._chance.uniform(*AT_THE_DOOR) * SECOND)
            elif 0 < index < len(route) - 1:
                self._add(WALK, step, self._chance.uniform(*CROSSING) * self._pace * SECOND)
        self._add(task, area, minutes * MINUTE)
        for incident in self.incidents:
            if incident.activity is task.activity and incident.after <= self.now:
                self._add(LIE_STILL, area, incident.length)
                self.incidents.remove(incident)
                break

    def until(self, task: Task, area: str, time: int) -> None:
        """Walk to an area and stay until about a time, unless it has passed."""
        if time > self.now:
            self.do(task, area, (time - self.now) / MINUTE)

    def linger(self, time: int) -> None:
        """Carry on with the last task until a time."""
        last = self.stays[-1]
        self._add(last.task, last.area, time - self.now)

    def _add(self, task: Task, area: str, length: float) -> None:
        start, end = self.now, self.now + round(length)
        if end <= start:
            return
        if (self.stays[-1].task, self.area) == (task, area):
            start = self.stays.pop().start
        self.stays.append(Stay(start, end, area, task))
