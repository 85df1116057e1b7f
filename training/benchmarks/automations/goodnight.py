"""Goodnight when everyone is asleep."""

from collections.abc import Sequence
from typing import NamedTuple

from multiresident_engine.home import AWAY, MINUTE, Activity, Home, Kind

from ...markdown import Cell, table
from ...recording import Label
from .nights import nights
from .run import Automation, Run, Runs, note
from .spans import Span, covers, merged, without

HOURS = (21, 5)
"""The blueprint's defaults."""
SETTLED = 15 * MINUTE
"""Everyone has settled when they first sleep for this long."""
IN_TIME = 30 * MINUTE
TOPIC = "goodnight"


class Tally(NamedTuple):
    """What one automation did, or several."""

    nights: int
    """Those on which everyone settled."""
    once: int
    in_time: int
    """Nights with one run, soon after the last one settled."""
    awake: int
    """Runs while someone at home was awake."""
    up: int
    """Those of them with someone outside the bedrooms."""


def automations(home: Home) -> list[Automation]:
    """Return the household's one."""
    asleep = "binary_sensor.household_everyone_asleep"
    return [Automation("goodnight", {"everyone_asleep": asleep, "goodnight": note(TOPIC)})]


def tally(
    times: Sequence[int], labels: Sequence[Label], bedrooms: Sequence[str], dark: Sequence[Span]
) -> Tally:
    """Judge the times at which it ran by the truth, on some nights."""
    about = [s for s in labels if s.area != AWAY and s.activity is not Activity.SLEEPING]
    awake = merged(((s.start, s.end) for s in about), MINUTE)  # Walks have no label.
    up = merged(((s.start, s.end) for s in about if s.area not in bedrooms), MINUTE)
    asleep = without(((s.start, s.end) for s in labels if s.activity is Activity.SLEEPING), awake)
    count = once = in_time = 0
    for dusk, dawn in dark:
        parts = [(max(start, dusk), min(end, dawn)) for start, end in asleep]
        if settled := [start for start, end in parts if end - start >= SETTLED]:
            tonight = [time for time in times if dusk <= time < dawn]
            count += 1
            once += len(tonight) == 1
            in_time += len(tonight) == 1 and 0 <= tonight[0] - settled[0] <= IN_TIME
    judged = [time for time in times if covers(dark, time)]
    return Tally(count, once, in_time, *(sum(covers(s, t) for t in judged) for s in (awake, up)))


def report(title: str, runs: Runs) -> str:
    """Return the table."""
    header = (
        "Household",
        "Nights with one run",
        "Within 30 min of the last one settling",
        "Runs with someone awake",
        "With someone out of the bedrooms",
    )
    return table(f"Goodnight. {title}", header, [(n, *_row(each)) for n, each in runs.items()])


def _row(runs: Sequence[Run]) -> tuple[Cell, ...]:
    tallies = [
        tally(
            [time for time, _ in run.noted(TOPIC)],
            run.recording.labels,
            [area for area, kind in run.recording.home.areas.items() if kind is Kind.BEDROOM],
            nights(run, *HOURS),
        )
        for run in runs
    ]
    total = Tally(*map(sum, zip(*tallies, strict=True)))
    shares = (f"{count} of {total.nights}" for count in (total.once, total.in_time))
    return *shares, str(total.awake), str(total.up)
