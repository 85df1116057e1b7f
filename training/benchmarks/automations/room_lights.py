"""Room lights, beside the motion timers that people use today."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from multiresident_engine.home import HOUR, MINUTE, SECOND, Home, Kind, Role

from ...markdown import Cell, table
from .run import Automation, Run, Runs
from .spans import Span, covers, length, merged, while_in, without

TIMERS = (5, 30)
"""Minutes from when a room's sensors go off."""
PROMPT = SECOND // 5


class Tally(NamedTuple):
    """What one light did, or several."""

    offs_on_someone: int
    for_nobody: int
    """Time lit."""
    dark: int
    """Time unlit with someone there."""
    late: int
    """Rises of the room's sensor after which it was not promptly on."""
    rises: int
    offs_while_sensed: int


def rooms(home: Home) -> list[str]:
    """Return the areas that get a light: those that people stay in awake."""
    return [area for area, kind in home.areas.items() if kind not in (Kind.BEDROOM, Kind.HALL)]


def automations(home: Home) -> list[Automation]:
    """Return one for each room."""
    lights = {room: f"light.{room}" for room in rooms(home)}
    return [
        Automation("room_lights", {"area": room, "lights": {"entity_id": light}}, light)
        for room, light in lights.items()
    ]


def timer(sensed: Sequence[Span], minutes: int, end: int) -> list[Span]:
    """Return when a motion timer has the light on, up to the end of a run."""
    return merged((start, min(stop + minutes * MINUTE, end)) for start, stop in sensed)


def tally(lit: Sequence[Span], used: Sequence[Span], sensed: Sequence[Span], end: int) -> Tally:
    """Judge a light by when the room was in use and its sensor on, in a run up to `end`."""
    offs = [stop for _, stop in lit if stop < end]
    rises = [start + PROMPT for start, _ in sensed if start + PROMPT < end]
    return Tally(
        offs_on_someone=sum(covers(used, off) for off in offs),
        for_nobody=length(without(lit, used)),
        dark=length(without(used, lit)),
        late=sum(not covers(lit, rise) for rise in rises),
        rises=len(rises),
        offs_while_sensed=sum(covers(sensed, off) for off in offs),
    )


def report(title: str, runs: Runs) -> str:
    """Return the table."""
    header = (
        "Home",
        "Lights by",
        "Offs on someone a day",
        "Hours for nobody a day",
        "Hours dark on someone a day",
        "Detections not lit in 0.2 s",
        "Offs with the sensor on",
    )
    rows = [(name, *row) for name, (run,) in runs.items() for row in _rows(run)]
    return table(f"Room lights. {title}", header, rows)


def _rows(run: Run) -> Iterator[tuple[Cell, ...]]:
    end = run.period[1]
    for minutes in (None, *TIMERS):
        tallies = [Tally(0, 0, 0, 0, 0, 0)]
        for room in rooms(run.recording.home):
            sensed = detections(run, room)
            used = merged(
                (s.start, min(s.end, end)) for s in run.recording.labels if s.area == room
            )
            ours = while_in("on", run.noted(f"light.{room}"), end)
            tallies.append(
                tally(timer(sensed, minutes, end) if minutes else ours, used, sensed, end)
            )
        total = Tally(*map(sum, zip(*tallies, strict=True)))
        yield (
            f"{minutes}-minute timer" if minutes else "the blueprint",
            f"{total.offs_on_someone / run.days:.1f}",
            f"{total.for_nobody / HOUR / run.days:.1f}",
            f"{total.dark / HOUR / run.days:.1f}",
            f"{total.late} of {total.rises}",
            str(total.offs_while_sensed),
        )


def detections(run: Run, room: str) -> list[Span]:
    """Return when any of a room's motion or presence sensors is on."""
    changes = run.recording.changes
    return merged(
        span
        for entity, sensor in run.recording.home.sensors.items()
        if sensor.area == room and sensor.role in (Role.MOTION, Role.PRESENCE)
        for span in while_in(
            "on", ((c.time, c.state) for c in changes if c.entity == entity), run.period[1]
        )
    )
