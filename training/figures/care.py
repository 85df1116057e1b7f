"""False and missed alerts of the care check-in, on simulated months."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from statistics import median

from multiresident_engine.home import DAY, HOUR, MINUTE, Activity, Change

from ..markdown import Cell, table
from ..recording import Recording
from ..replay import replay
from ..simulation import Clues, Incident, Kit, Routine, Scenario, simulate
from ..simulation.scenario import NAMES
from .check_in import Alert, CheckIn, Finding

WATCHED = NAMES[0]
MONTH = 30 * DAY
INCIDENT_EVERY = 3
"""Days. Of each four, three are incidents and the fourth is an outage."""
LENGTH = 6 * HOUR
AFTERMATH = 15 * MINUTE
"""An alert this soon after an incident or an outage is still about it, and not a false one."""
INCIDENTS = ((Activity.SLEEPING, 5.0), (Activity.COOKING, 11.0), (Activity.PERSONAL_CARE, 12.0))
"""Staying in bed, and collapsing while cooking or washing, each with its earliest hour."""
OUTAGE_HOUR = 12

_ALONE = Scenario(residents=1, plan="flat", routines=(Routine.RETIRED,))
_TWO = Scenario(routines=(Routine.RETIRED, Routine.COMMUTER))
HOUSEHOLDS = {
    "Lives alone": _ALONE,
    "Alone, with a carer and a pet": replace(_ALONE, carer=True, pets=True),
    "With a housemate": _TWO,
    "With a partner, in one bedroom": replace(_TWO, couple=True),
    "The same, with phones and bed sensors": replace(
        _TWO, couple=True, clues=Clues.PERSON, kit=frozenset({Kit.EXIT, Kit.BED})
    ),
}

type Span = tuple[int, int]


@dataclass(frozen=True)
class Trial:
    """The alerts of one household, beside what really went wrong there."""

    alerts: list[Alert]
    incidents: list[Span]
    outages: list[Span]
    length: int

    def during(self, span: Span) -> list[Alert]:
        """Return the alerts raised in a span."""
        return [alert for alert in self.alerts if span[0] <= alert.time <= span[1]]

    @property
    def false(self) -> list[Alert]:
        """The alerts raised while nothing was wrong."""
        troubles = (*self.incidents, *self.outages)
        true = {a for start, end in troubles for a in self.during((start, end + AFTERMATH))}
        return [alert for alert in self.alerts if alert not in true]


def report(seeds: Sequence[int], days: int) -> str:
    """Return a table with a row for each kind of household, over one for each seed."""
    rows = [
        (name, *tally([trial(replace(scenario, seed=seed, days=days)) for seed in seeds]))
        for name, scenario in HOUSEHOLDS.items()
    ]
    header = (
        "Household",
        "Incidents missed",
        "Median delay",
        "False `inactive` a month",
        "Other false alerts a month",
        "Outages told as `sensors_down`",
    )
    title = f"Simulated: {len(seeds)} households of {days} days for each row, a PIR in each area"
    return table(title, header, rows)


def trial(scenario: Scenario) -> Trial:
    """Watch the first resident through a scenario with incidents and outages added."""
    recording, outages = troubled(scenario)
    check_in = CheckIn(WATCHED)
    result = replay(recording.home, recording.changes, watch=check_in)
    incidents = [(spell.start, spell.end) for spell in recording.labels if spell.activity is None]
    return Trial(check_in.alerts, incidents, outages, result.end - result.start)


def troubled(scenario: Scenario) -> tuple[Recording, list[Span]]:
    """Return a recording in which something goes wrong every few days, and its outages."""
    incidents, outages = [], []
    days = range(INCIDENT_EVERY - 1, int(scenario.days) - 1, INCIDENT_EVERY)
    for day, kind in zip(days, cycle((*INCIDENTS, None))):
        if kind:
            incidents.append(Incident(WATCHED, scenario.at(day, kind[1]), kind[0], LENGTH))
        else:
            outages.append((start := scenario.at(day, OUTAGE_HOUR), start + LENGTH))
    recording = simulate(replace(scenario, incidents=tuple(incidents)))
    for outage in outages:
        recording = replace(recording, changes=_black_out(recording, *outage))
    return recording, outages


def tally(trials: Sequence[Trial]) -> Iterator[Cell]:
    """Yield the cells of one row."""
    incidents = [(span[0], t.during(span)) for t in trials for span in t.incidents]
    delays = [alerts[0].time - start for start, alerts in incidents if alerts]
    yield f"{len(incidents) - len(delays)} of {len(incidents)}"
    yield f"{median(delays) / MINUTE:.0f} min" if delays else None
    months = sum(t.length for t in trials) / MONTH
    sure = [alert.finding is Finding.INACTIVE for t in trials for alert in t.false]
    yield f"{sure.count(True) / months:.1f}"
    yield f"{sure.count(False) / months:.1f}"
    told = [
        any(alert.finding is Finding.SENSORS_DOWN for alert in t.during(span))
        for t in trials
        for span in t.outages
    ]
    yield f"{sum(told)} of {len(told)}"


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
