"""The night path."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from multiresident_engine.home import MINUTE, SECOND, Activity, Home, Kind, Role

from ...markdown import Cell, table
from ...recording import Label
from .nights import nights
from .run import Automation, Run, Runs
from .spans import Span, covers, meets, while_in

HOURS = (23, 6)
"""The blueprint's defaults."""
PROMPT = SECOND // 5
RISING = 5 * MINUTE
"""To leave a bedroom this soon after sleeping there is a trip."""
LONGEST = 30 * MINUTE
"""After this long out of the bedroom someone is up, and needs no path."""
EARLY = 1 * MINUTE
"""A light this long before someone leaves the bedroom is for them."""


class Absence(NamedTuple):
    """Someone is out of a bedroom."""

    span: Span
    from_sleep: bool


class Tally(NamedTuple):
    """What one path did, or several."""

    trips: int
    in_time: int
    """Trips lit by the first detection outside the bedroom."""
    lit: int
    """Trips lit at all."""
    false: int


def bedrooms(home: Home) -> list[str]:
    """Return the bedrooms that are somebody's."""
    own = {area for resident in home.residents.values() for area in resident.areas}
    return [area for area, kind in home.areas.items() if kind is Kind.BEDROOM and area in own]


def automations(home: Home) -> list[Automation]:
    """Return two for each bedroom, with the advised sensors and with none. Each has a light."""
    made = []
    for room in bedrooms(home):
        for bare in (False, True):
            light = _light(room, bare=bare)
            inputs = {"bedroom_people": f"sensor.household_{room}_people", "lights": [light]}
            made.append(
                Automation("night_path", inputs | ({} if bare else advised(home, room)), light)
            )
    return made


def advised(home: Home, bedroom: str) -> dict[str, list[str]]:
    """Return the optional sensors, chosen as the blueprint's descriptions say."""

    def fitted(role: Role, *areas: str) -> list[str]:
        return [key for key in home.fitted(role) if home.sensors[key].area in areas]

    way = [area for area, kind in home.areas.items() if kind in (Kind.HALL, Kind.BATHROOM)]
    return {
        "bedroom_sensors": fitted(Role.BED, bedroom) or fitted(Role.MOTION, bedroom),
        "way_sensors": fitted(Role.MOTION, *way) if home.pets else [],
    }


def absences(life: Sequence[Label], bedroom: str) -> Iterator[Absence]:
    """Yield each time that one resident leaves a bedroom."""
    woke = None
    for index, (spell, following) in enumerate(pairwise(life)):
        if spell.area != bedroom:
            continue
        if spell.activity is Activity.SLEEPING:
            woke = spell.end
        if following.area != bedroom:
            back = next((s.start for s in life[index + 1 :] if s.area == bedroom), life[-1].end)
            from_sleep = woke is not None and spell.end - woke <= RISING
            yield Absence((spell.end, min(back, spell.end + LONGEST)), from_sleep)
            woke = None


def tally(
    lit: Sequence[Span], out: Sequence[Absence], outside: Sequence[int], dark: Sequence[Span]
) -> Tally:
    """Judge a light by the absences and the detections outside the bedroom, in the `dark` hours."""
    trips = [span for span, from_sleep in out if from_sleep and covers(dark, span[0])]
    in_time = 0
    for start, end in trips:
        index = bisect_left(outside, start)
        in_time += covers(lit, min([*outside[index : index + 1], end]) + PROMPT)
    needed = [(start - EARLY, end) for (start, end), _ in out]
    false = sum(covers(dark, start) and not covers(needed, start) for start, _ in lit)
    return Tally(len(trips), in_time, sum(meets(lit, trip) for trip in trips), false)


def report(title: str, runs: Runs) -> str:
    """Return the table."""
    header = (
        "Household",
        "Trips lit by the first sensor outside",
        "Trips lit at all",
        "False lightings a week",
        "With no sensors chosen: lit by the first",
        "Lit at all",
        "False a week",
    )
    rows = [(n, *_row(each, bare=False), *_row(each, bare=True)) for n, each in runs.items()]
    return table(f"Night path. {title}", header, rows)


def _row(runs: Sequence[Run], *, bare: bool) -> tuple[Cell, ...]:
    tallies = [
        _judge(run, room, _light(room, bare=bare))
        for run in runs
        for room in bedrooms(run.recording.home)
    ]
    total = Tally(*map(sum, zip(*tallies, strict=True)))
    weeks = sum(len(nights(run, *HOURS)) for run in runs) / 7
    return (
        f"{total.in_time} of {total.trips}",
        f"{total.lit} of {total.trips}",
        f"{total.false / weeks:.1f}" if weeks else None,
    )


def _judge(run: Run, bedroom: str, light: str) -> Tally:
    home, labels = run.recording.home, run.recording.labels
    lives = [[spell for spell in labels if spell.resident == who] for who in home.residents]
    elsewhere = {entity for entity, sensor in home.sensors.items() if sensor.area != bedroom}
    return tally(
        while_in("on", run.noted(light), run.period[1]),
        [absence for life in lives for absence in absences(life, bedroom)],
        [c.time for c in run.recording.changes if c.state == "on" and c.entity in elsewhere],
        nights(run, *HOURS),
    )


def _light(bedroom: str, *, bare: bool) -> str:
    return f"light.{'bare_' if bare else ''}path_from_{bedroom}"
