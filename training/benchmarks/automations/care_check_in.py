"""False and missed alerts of the care check-in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple, Self

from multiresident_engine.home import DAY, MINUTE, Home, Kind

from ...markdown import Cell, table
from .households import WATCHED
from .run import Automation, Device, Run, Runs, note
from .spans import Span, while_in

MONTH = 30 * DAY
AFTERMATH = 15 * MINUTE
"""An alert this soon after an incident or an outage is still about it, and not a false one."""
TOPIC = "care"


class Alert(NamedTuple):
    """One run of the blueprint's alert actions."""

    time: int
    check: str
    finding: str


@dataclass(frozen=True)
class Outcome:
    """The alerts of one household, beside what really went wrong there."""

    alerts: list[Alert]
    incidents: list[Span]
    outages: list[Span]
    length: int
    declined: bool = False
    """Whether it said that it cannot watch the resident, which is no alert."""

    @classmethod
    def of(cls, run: Run) -> Self:
        """Return that of a run, in whose outages every sensor is down."""
        start, end = run.period
        sensor = next(iter(run.recording.home.sensors))
        states = [(c.time, c.state) for c in run.recording.changes if c.entity == sensor]
        said = [Alert(time, *text.split()) for time, text in run.noted(TOPIC)]
        alerts = [alert for alert in said if alert.check != "cannot_watch"]
        outages = while_in("unavailable", states, end)
        return cls(alerts, run.incidents, outages, end - start, declined=alerts != said)

    def during(self, span: Span) -> list[Alert]:
        """Return the alerts raised in a span."""
        return [alert for alert in self.alerts if span[0] <= alert.time <= span[1]]

    @property
    def false(self) -> list[Alert]:
        """The alerts raised while nothing was wrong."""
        troubles = (*self.incidents, *self.outages)
        true = {a for start, end in troubles for a in self.during((start, end + AFTERMATH))}
        return [alert for alert in self.alerts if alert not in true]


def automations(home: Home) -> list[Automation]:
    """Return one that watches the first resident and the bathrooms."""
    bathrooms = [area for area, kind in home.areas.items() if kind is Kind.BATHROOM]
    inputs = {
        "resident": Device(WATCHED),
        "bathrooms": [f"binary_sensor.household_{area}_occupancy" for area in bathrooms],
        "alert": note(TOPIC, "{{ check }} {{ finding }}"),
    }
    return [Automation("care_check_in", inputs)]


def tally(outcomes: Sequence[Outcome]) -> Iterator[Cell]:
    """Yield the cells of one row."""
    incidents = [(span[0], t.during(span)) for t in outcomes for span in t.incidents]
    delays = [alerts[0].time - start for start, alerts in incidents if alerts]
    yield f"{len(incidents) - len(delays)} of {len(incidents)}"
    yield str(sum(len(alerts) > 1 for _, alerts in incidents))
    yield f"{median(delays) / MINUTE:.0f} min" if delays else None
    months = sum(t.length for t in outcomes) / MONTH
    sure = [alert.finding == "inactive" for t in outcomes for alert in t.false]
    yield f"{sure.count(True) / months:.1f}"
    yield f"{sure.count(False) / months:.1f}"
    told = [
        any(alert.finding == "sensors_down" for alert in t.during(span))
        for t in outcomes
        for span in t.outages
    ]
    yield f"{sum(told)} of {len(told)}"
    yield f"{sum(t.declined for t in outcomes)} of {len(outcomes)}"


def report(title: str, runs: Runs) -> str:
    """Return the table."""
    header = (
        "Household",
        "Incidents missed",
        "Told twice",
        "Median delay",
        "False `inactive` a month",
        "Other false alerts a month",
        "Outages told as `sensors_down`",
        "Says that it cannot watch",
    )
    rows = [(name, *tally([*map(Outcome.of, each)])) for name, each in runs.items()]
    return table(f"Care check-in. {title}", header, rows)
