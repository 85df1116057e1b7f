"""A simulated household whose residents have own activities, each at a steady place and hour."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from multiresident_engine.home import AWAY, MINUTE, Activity, Kind, OwnActivity, Role
from multiresident_engine.recording.formats import Label

from ..recording import Recording
from .diary import Diary
from .people import cast
from .routines import live
from .scenario import Scenario
from .simulate import simulate
from .tasks import WALK, MotionPattern, Stay, Task

PUNCTUALITY = 0.25
"""Hours: the standard deviation of the start from one day to the next."""
SPREAD = 0.25
"""The standard deviation of the logarithm of the length."""
KEEN = 0.85
"""The chance of a session on a day when they are at home and awake for it."""


@dataclass(frozen=True)
class Hobby:
    """One resident's own activity."""

    resident: int
    refines: Activity
    room: Kind
    """For a bedroom, their own."""
    hour: float
    minutes: float
    pattern: MotionPattern
    uses: tuple[Role, ...] = ()


def simulate_hobbies(scenario: Scenario, hobbies: Mapping[str, Hobby]) -> Recording:
    """Return a recording in which each session takes the place of whatever else was to be done."""
    people = cast(scenario)
    lives = live(scenario, people)
    sessions: dict[tuple[str, int], str] = {}
    for key, hobby in hobbies.items():
        person, chance = people[hobby.resident], scenario.random("hobby", key)
        area = person.bedroom if hobby.room is Kind.BEDROOM else scenario.floor.first(hobby.room)
        # With no activity, its label is joined to none of its neighbours.
        task = Task(None, hobby.pattern, hobby.uses)
        for day in range(int(scenario.days)):
            start = scenario.at(day, chance.gauss(hobby.hour, PUNCTUALITY))
            minutes = hobby.minutes * chance.lognormvariate(0, SPREAD)
            if chance.random() < KEEN:
                stay = Stay(start, start + round(minutes * MINUTE), area, task)
                lives[person.name] = _with(scenario, lives[person.name], stay)
        sessions |= {(person.name, s.start): key for s in lives[person.name] if s.task is task}

    def named(label: Label) -> Label:
        key = sessions.get((label.resident, label.start))
        return replace(label, activity=hobbies[key].refines, own=key) if key else label

    recording = simulate(scenario, lives)
    activities = {key: OwnActivity(hobby.refines) for key, hobby in hobbies.items()}
    home = replace(recording.home, activities=activities)
    return Recording(home, recording.changes, [named(label) for label in recording.labels])


def _with(scenario: Scenario, life: list[Stay], session: Stay) -> list[Stay]:
    """Return a life with a session and the walks to and from it, unless they are out or asleep."""
    margin = 2 * MINUTE
    displaced = [s for s in life if s.start < session.end + margin and s.end > session.start]
    busy = (Activity.SLEEPING, None)
    if any(s.area == AWAY or (s.task is not WALK and s.task.activity in busy) for s in displaced):
        return life
    *before, last = (stay for stay in life if stay.start < session.start)
    diary = Diary(
        scenario.floor, scenario.random("walk", session.start), replace(last, end=session.start)
    )
    diary.do(session.task, session.area, (session.end - session.start) / MINUTE)
    resumed, *after = (stay for stay in life if stay.end > session.end + margin)
    diary.do(resumed.task, resumed.area, (resumed.end - diary.now) / MINUTE)
    return [*before, *diary.stays[:-1], replace(diary.stays[-1], end=resumed.end), *after]
