"""The simulated households, in which something goes wrong every few days."""

from dataclasses import replace
from itertools import cycle

from multiresident_engine.home import HOUR, Activity, Change

from ...recording import Recording
from ...simulation import Clues, Incident, Kit, Routine, Scenario, simulate
from ...simulation.scenario import NAMES
from .spans import Span

WATCHED = NAMES[0]
INCIDENT_EVERY = 3
"""Days. Of each four, three are incidents and the fourth is an outage."""
LENGTH = 6 * HOUR
INCIDENTS = ((Activity.SLEEPING, 5.0), (Activity.COOKING, 11.0), (Activity.PERSONAL_CARE, 12.0))
"""Staying in bed, and collapsing while cooking or washing, each with its earliest hour."""
OUTAGE_HOUR = 12

_ALONE = Scenario(residents=1, plan="flat", routines=(Routine.RETIRED,))
_TWO = Scenario(routines=(Routine.RETIRED, Routine.COMMUTER))
HOUSEHOLDS = {
    "alone": _ALONE,
    "carer-and-pet": replace(_ALONE, carer=True, pets=True),
    "housemate": _TWO,
    "couple": replace(_TWO, couple=True),
    "couple-phones-beds": replace(
        _TWO, couple=True, clues=Clues.PERSON, kit=frozenset({Kit.EXIT, Kit.BED})
    ),
}


def troubled(scenario: Scenario) -> Recording:
    """Return a recording in which something goes wrong every few days."""
    incidents: list[Incident] = []
    outages: list[Span] = []
    days = range(INCIDENT_EVERY - 1, int(scenario.days) - 1, INCIDENT_EVERY)
    for day, kind in zip(days, cycle((*INCIDENTS, None))):
        if kind:
            incidents.append(Incident(WATCHED, scenario.at(day, kind[1]), kind[0], LENGTH))
        else:
            outages.append((start := scenario.at(day, OUTAGE_HOUR), start + LENGTH))
    recording = simulate(replace(scenario, incidents=tuple(incidents)))
    for outage in outages:
        recording = replace(recording, changes=_black_out(recording, *outage))
    return recording


def _black_out(recording: Recording, start: int, end: int) -> list[Change]:
    """Return the changes with every entity unavailable for a time, as when the network is down."""
    changes = recording.changes
    states = {change.entity: change.state for change in changes if change.time <= end}
    return [
        *(change for change in changes if change.time < start),
        *(Change(start, entity, "unavailable") for entity in sorted(states)),
        *(Change(end, entity, states[entity]) for entity in sorted(states)),
        *(change for change in changes if change.time > end),
    ]
