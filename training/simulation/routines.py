"""How the residents spend their days.

Each resident's script yields what they want to do next. `live` always moves whoever is furthest
behind, so that they wait for each other at the bathroom.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter, itemgetter

from multiresident_engine.home import AWAY, HOUR, MINUTE, Kind

from . import tasks
from .diary import Diary
from .people import Hours, Person, spare_bedroom
from .scenario import Routine, Scenario
from .tasks import Stay, Task

type Wish = tuple[Task, str, float]
"""A task, with its area and its minutes."""
type Script = Iterator[Wish]

BATHROOM = "a bathroom"
"""In a script: the nearest one that is free."""
PUNCTUALITY = 0.3
"""Hours: the standard deviation of a time of day from one day to the next."""
BLADDER = (2 * HOUR, 4 * HOUR)
TOO_LATE = 45 * MINUTE
"""How far past its time a meal or an outing is dropped."""
LAST_ERRAND = 17.0
CHILD_BEDTIME = 19.9


@dataclass(frozen=True)
class _Evening:
    """What the household shares on one day."""

    dinner: int
    cook: Person
    washer: Person
    outing: tuple[int, int] | None


def live(scenario: Scenario, people: list[Person]) -> dict[str, list[Stay]]:
    """Return each adult's life."""
    plan = scenario.floor
    lives = [_Life(scenario, person, people) for person in people]
    scripts = {life: life.script() for life in lives}
    free_at = dict.fromkeys(plan.of_kind(Kind.BATHROOM), 0)
    waiting: dict[_Life, Wish] = {}
    while scripts:
        life = min(scripts, key=attrgetter("diary.now"))
        if (wish := waiting.pop(life, None) or next(scripts[life], None)) is None:
            del scripts[life]
            continue
        task, area, minutes = wish
        diary = life.diary
        if area == BATHROOM:
            area = diary.area
            if area not in free_at:
                area = min(life.bathrooms, key=lambda room: max(free_at[room], diary.now))
                # Nobody queues for hours, whatever has happened in there.
                if 0 < free_at[area] - diary.now < TOO_LATE:
                    diary.linger(free_at[area])
                    waiting[life] = wish
                    continue
        diary.do(task, area, minutes)
        if area in free_at:
            free_at[area] = diary.now + 1
    return {life.person.name: life.diary.stays for life in lives}


class _Life:
    def __init__(self, scenario: Scenario, person: Person, people: list[Person]) -> None:
        self.person = person
        self._scenario, self._people, self._plan = scenario, people, scenario.floor
        self._chance = scenario.random("life", person.name)
        begin = scenario.at(scenario.calendar[0], 0)
        asleep = Stay(begin - HOUR, begin, person.bedroom, tasks.SLEEP)
        self.diary = Diary(self._plan, self._chance, asleep, person.pace)
        self.diary.incidents += [i for i in scenario.incidents if i.resident == person.name]
        self._kitchen = self._plan.first(Kind.KITCHEN)
        self._lounge = self._plan.first(Kind.LIVING)
        self._table = self._plan.first(Kind.DINING, Kind.KITCHEN)
        self._nursery = spare_bedroom(scenario, people) or person.bedroom
        self._toilet_due = begin
        tastes = person.tastes
        at_table = person.desk == self._lounge and not tastes.works_on_sofa
        self._work = (tasks.WORK_AT_TABLE if at_table else tasks.WORK), person.desk
        self._bed = tasks.SLEEP, person.bedroom
        if tastes.sleeps_on_sofa:
            self._bed = tasks.SLEEP_ON_SOFA, self._lounge

    @property
    def bathrooms(self) -> list[str]:
        """Those that are not behind someone else's bedroom, nearest first."""
        routes = self._plan.routes
        others = set(self._plan.of_kind(Kind.BEDROOM)) - {self.person.bedroom}
        rooms = self._plan.of_kind(Kind.BATHROOM)
        rooms = [room for room in rooms if others.isdisjoint(routes[self.person.bedroom][room])]
        return sorted(rooms, key=lambda room: len(routes[self.diary.area][room]))

    def script(self) -> Script:
        for day in self._scenario.calendar:
            hours = self._hours(day)
            yield from self._sleep(self._about(day, hours.rise))
            yield from self._get_up()
            for time, script in sorted(self._appointments(day, hours), key=itemgetter(0)):
                yield from self._fill(time, day, hours)
                yield from script
            yield from self._fill(self._about(day, hours.bed), day, hours)
            yield from self._go_to_bed()

    def _hours(self, day: int) -> Hours:
        hours = self.person.hours
        if self._scenario.weekday(day) < 5 or self.person.routine is Routine.RETIRED:
            return hours
        if self.person.routine is Routine.NIGHT_SHIFT:
            return Hours(hours.rise, hours.bed - 3)
        return Hours(hours.rise + self._chance.uniform(0.5, 2), hours.bed + 0.5)

    def _appointments(self, day: int, hours: Hours) -> Iterator[tuple[int, Script]]:
        """Yield the fixed points of a day. Each script runs only when its time has come."""
        person, chance = self.person, self._chance
        evening = self._evening(day)
        if hours.out:
            yield (
                self._about(day, hours.out[0]),
                self._go_out(self._about(day, hours.out[1] + chance.uniform(-0.3, 0.6))),
            )
        elif chance.random() < person.tastes.errands / (2 if hours.desk else 1):
            leave = self._about(day, chance.uniform(hours.rise + 2, LAST_ERRAND))
            length = chance.uniform(0.4, 1.2 if hours.desk else 3.5) * HOUR
            yield leave, self._go_out(leave + round(length))
        lunch = self._about(day, hours.rise + 5.2)
        if abs(lunch - evening.dinner) > 3 * HOUR:
            yield lunch, self._meal(lunch, hot=chance.random() < 0.4)
        if person is evening.cook:
            start = evening.dinner - round(chance.uniform(20, 50) * MINUTE)
            yield start, self._spend(tasks.COOK, self._kitchen, evening.dinner)
        yield evening.dinner, self._dine(evening)
        if person.minds_toddler:
            settle = (tasks.SETTLE_CHILD, self._nursery, chance.uniform(10, 25))
            yield max(self._about(day, CHILD_BEDTIME), evening.dinner), iter([settle])
        elif evening.outing and (person in self._people[:2] or chance.random() < 0.3):
            yield evening.outing[0], self._go_out(evening.outing[1])
        elif chance.random() < 0.12:
            leave = evening.dinner + HOUR
            yield leave, self._go_out(leave + round(chance.uniform(1, 3) * HOUR))

    def _evening(self, day: int) -> _Evening:
        """Return the same for everyone, as it is drawn from the day's own stream."""
        chance = self._scenario.random("evening", day)
        usual = self._scenario.random("dinner").uniform(18.3, 19.6)
        dinner = self._scenario.at(day, chance.gauss(usual, PUNCTUALITY))
        (cook,) = chance.choices(self._people, [person.cooks for person in self._people])
        (washer,) = chance.choices(self._people, [person.tidy for person in self._people])
        back = dinner + round(chance.uniform(2, 4) * HOUR)
        outing = (dinner + HOUR, back) if chance.random() < 0.12 else None
        return _Evening(dinner, cook, washer, outing)

    def _sleep(self, rise: int) -> Script:
        while (left := (rise - self.diary.now) / MINUTE) > 0:
            stretch = 45 + self._chance.expovariate(self.person.night_trips / 480)
            if stretch > left - 30:
                yield *self._bed, left
                return
            yield *self._bed, stretch
            yield from self._toilet()
            if self._chance.random() < 0.1:
                yield tasks.POTTER, self._kitchen, self._minutes(2)

    def _get_up(self) -> Script:
        yield from self._toilet()
        if self.person.morning_shower and self._chance.random() < 0.85:
            yield tasks.SHOWER, BATHROOM, self._minutes(10)
        yield tasks.GROOM, BATHROOM, self._minutes(4)
        yield tasks.DRESS, self.person.bedroom, self._minutes(4)
        if self.person.minds_toddler:
            yield tasks.FETCH_CHILD, self._nursery, self._minutes(6)
        if self._chance.random() < 0.85:
            yield from self._meal(self.diary.now, hot=self._chance.random() < 0.2)

    def _go_to_bed(self) -> Script:
        yield from self._toilet()
        if not self.person.morning_shower and self._chance.random() < 0.75:
            yield tasks.SHOWER, BATHROOM, self._minutes(12)
        yield tasks.GROOM, BATHROOM, self._minutes(4)
        yield tasks.DRESS, self.person.bedroom, self._minutes(2)
        if self._chance.random() < 0.3:
            yield tasks.READ_IN_BED, self.person.bedroom, self._minutes(15)

    def _meal(self, time: int, *, hot: bool) -> Script:
        if self.diary.now - time < TOO_LATE:
            task, usual = (tasks.COOK, 14) if hot else (tasks.FIX_FOOD, 6)
            yield task, self._kitchen, self._minutes(usual)
            yield self._eat(self._chance.random(), 13)
            if self._chance.random() < self.person.tastes.washes_up * self.person.tidy:
                yield tasks.WASH_UP, self._kitchen, self._minutes(4)

    def _dine(self, evening: _Evening) -> Script:
        if self.diary.now - evening.dinner < TOO_LATE:
            yield self._eat(self._scenario.random("table", evening.dinner).random(), 25)
            if self.person is evening.washer:
                yield tasks.WASH_UP, self._kitchen, self._minutes(12)

    def _eat(self, draw: float, usual: float) -> Wish:
        tastes, on_the_sofa = self.person.tastes, self._scenario.random("sofa").uniform(0, 0.6)
        place = self._lounge if draw < on_the_sofa else self._table
        minutes = self._minutes(usual * tastes.lingers_at_meals)
        return tasks.EAT, self.person.desk if tastes.eats_at_desk else place, minutes

    def _go_out(self, back: int) -> Script:
        if back - self.diary.now > 15 * MINUTE:
            yield from self._spend(tasks.OUT, AWAY, back)
            self._toilet_due = self.diary.now + round(self._chance.uniform(0, 1.5) * HOUR)
            if self._chance.random() < 0.5:
                yield tasks.DRESS, self.person.bedroom, self._minutes(3)

    def _toilet(self) -> Script:
        yield tasks.TOILET, BATHROOM, self._minutes(2.5)
        self._toilet_due = self.diary.now + self._chance.randint(*BLADDER)

    def _fill(self, until: int, day: int, hours: Hours) -> Script:
        """Work or pass the time until the next appointment."""
        desk = [self._scenario.at(day, hour) for hour in hours.desk or (0, 0)]
        while (left := (until - self.diary.now) / MINUTE) > 3:
            if self.diary.now > self._toilet_due:
                yield from self._toilet()
            elif desk[0] <= self.diary.now < desk[1]:
                yield *self._work, min(self._minutes(60), left)
                if self._chance.random() < 0.5:
                    yield tasks.POTTER, self._kitchen, self._minutes(3)
            else:
                for task, area, minutes in self._pastime():
                    if (left := (until - self.diary.now) / MINUTE) > 1:
                        yield task, area, min(minutes, left)
        self.diary.linger(until)

    def _pastime(self) -> Script:
        person, tastes, chance = self.person, self.person.tastes, self._chance
        den = self._lounge if chance.random() < person.sociable else person.bedroom
        rooms = [self._kitchen, self._lounge, person.bedroom, *self._plan.of_kind(Kind.OTHER)]
        chores = [(tasks.CLEAN, room, 7) for room in chance.sample(rooms, chance.randint(1, 3))]
        screen = tasks.WATCH_TV if den == self._lounge else tasks.READ_IN_BED
        pastimes: list[tuple[float, Sequence[Wish]]] = [
            (tastes.television, [(screen, den, 55 * tastes.stamina)]),
            (tastes.reading, [(tasks.READ, den, 35 * tastes.stamina)]),
            (tastes.chatting, [(tasks.CHAT, self._lounge, 35 * tastes.stamina)]),
            (tastes.paperwork, [(*self._work, 30 * tastes.stamina)]),
            (0.6 * person.tidy, chores),
            (tastes.pottering, [(tasks.POTTER, chance.choice(rooms), 4)]),
            (tastes.snacks, [(tasks.FIX_FOOD, self._kitchen, 3)]),
            (tastes.baking, [(tasks.COOK, self._kitchen, 30)]),
            (0.3 * (person.routine is Routine.RETIRED), [(tasks.SLEEP, person.bedroom, 45)]),
        ]
        ((_, steps),) = chance.choices(pastimes, [weight for weight, _ in pastimes])
        for task, area, usual in steps:
            yield task, area, self._minutes(usual)

    def _spend(self, task: Task, area: str, until: int) -> Script:
        if until - self.diary.now > MINUTE:
            yield task, area, (until - self.diary.now) / MINUTE

    def _about(self, day: int, hour: float) -> int:
        return self._scenario.at(day, self._chance.gauss(hour, PUNCTUALITY))

    def _minutes(self, usual: float) -> float:
        return usual * self._chance.lognormvariate(0, 0.4)


def follow(guardian: list[Stay], cot: str) -> list[Stay]:
    """Return the life of a toddler who is with a guardian from being fetched until bedtime."""
    stays = [Stay(guardian[0].start, guardian[0].start, cot, tasks.SLEEP)]
    up = False
    for stay in guardian:
        up |= stay.task is tasks.FETCH_CHILD
        task = stay.task if stay.task in (tasks.WALK, tasks.OUT, tasks.EAT) else tasks.POTTER
        own = replace(stay, task=task) if up else replace(stay, area=cot, task=tasks.SLEEP)
        if (own.area, own.task) == (stays[-1].area, stays[-1].task):
            own = replace(own, start=stays.pop().start)
        stays.append(own)
        up &= stay.task is not tasks.SETTLE_CHILD
    return stays
