"""Who lives in a simulated home: each has hours, rooms and habits of their own."""

from dataclasses import dataclass, replace

from multiresident_engine.home import Kind

from .scenario import NAMES, Routine, Scenario
from .tastes import Tastes, draw_tastes


@dataclass(frozen=True)
class Hours:
    """A day by the wall clock. Hours past 24 are after midnight."""

    rise: float
    bed: float
    out: tuple[float, float] | None = None
    desk: tuple[float, float] | None = None


WORKING_DAYS = {
    Routine.COMMUTER: Hours(6.7, 22.8, out=(7.9, 17.5)),
    Routine.HOME_WORKER: Hours(7.7, 23.4, desk=(9, 17.3)),
    Routine.STUDENT: Hours(8.8, 24.8, out=(10, 14.5), desk=(15, 18)),
    Routine.RETIRED: Hours(7.3, 22.2),
    Routine.EARLY_SHIFT: Hours(4.9, 21.4, out=(5.7, 14.3)),
    Routine.NIGHT_SHIFT: Hours(14.8, 31.5, out=(21.4, 30.3)),
}
CHRONOTYPE = 0.6
"""The most hours by which one person's whole day is earlier or later than their routine's."""


@dataclass(frozen=True, kw_only=True)
class Person:
    """What stays the same about a resident from day to day."""

    name: str
    routine: Routine
    hours: Hours
    bedroom: str
    desk: str
    minds_toddler: bool
    pace: float
    """How long they take to cross a room, against the usual."""
    morning_shower: bool
    night_trips: float
    """The mean number of trips to the toilet in a night."""
    cooks: float
    """Their weight in the draw for who makes dinner."""
    tidy: float
    """Their weight for housework among their pastimes."""
    sociable: float
    """The chance that they take a rest in the living room rather than their own."""
    tastes: Tastes


def cast(scenario: Scenario) -> list[Person]:
    """Return the adults of the household."""
    plan, chance = scenario.floor, scenario.random("cast")
    spare = [routine for routine in Routine if routine not in scenario.routines]
    chance.shuffle(spare)
    # Night work is rare: a small household has it only when it is asked for.
    spare.sort(key=Routine.NIGHT_SHIFT.__eq__)
    routines = [*scenario.routines, *spare][: scenario.residents]
    bedrooms, offices = plan.of_kind(Kind.BEDROOM), plan.of_kind(Kind.OFFICE)
    people = []
    for index, (name, routine) in enumerate(zip(NAMES, routines, strict=False)):
        bedroom = bedrooms[max(index - scenario.couple, 0) % len(bedrooms)]
        hours, shift = WORKING_DAYS[routine], chance.uniform(-CHRONOTYPE, CHRONOTYPE)
        out = hours.out and (hours.out[0] + shift, hours.out[1] + shift)
        tastes = draw_tastes(scenario.random("tastes", name)) if scenario.varied else Tastes()
        downstairs = scenario.couple and not tastes.studies_in_bedroom
        table = plan.first(Kind.DINING, Kind.LIVING) if downstairs else bedroom
        people.append(
            Person(
                name=name,
                routine=routine,
                hours=replace(hours, rise=hours.rise + shift, bed=hours.bed + shift, out=out),
                bedroom=bedroom,
                desk=offices.pop() if (hours.desk or tastes.takes_office) and offices else table,
                minds_toddler=scenario.toddler and index == 0,
                pace=chance.uniform(0.8, 1.25) * (1.4 if routine is Routine.RETIRED else 1),
                morning_shower=chance.random() < 0.6,
                night_trips=chance.uniform(0.1, 0.9) + (routine is Routine.RETIRED),
                cooks=chance.uniform(0.1, 1),
                tidy=chance.uniform(0.3, 1.5),
                sociable=chance.uniform(0.8 if scenario.couple else 0.4, 0.95),
                tastes=tastes,
            )
        )
    return people


def spare_bedroom(scenario: Scenario, people: list[Person]) -> str | None:
    """Return a bedroom that is no adult's."""
    taken = {person.bedroom for person in people}
    return next((a for a in scenario.floor.of_kind(Kind.BEDROOM) if a not in taken), None)
