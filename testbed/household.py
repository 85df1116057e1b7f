"""The simulated household of the demo, and how a recording becomes the past of a `Hass`."""

from bisect import bisect
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from multiresident_engine.home import SECOND, Change
from multiresident_training.simulation import Clues, Kit, Routine, Scenario, simulate

from .hass import Hass

EVENING = 18
"""The hour at which a visitor finds the home: a day lies behind it, and people are about."""
BEHIND = timedelta(days=3)
AHEAD = timedelta(days=2)
INSTALLED_FOR = timedelta(hours=2)
"""Before a visitor comes, so that the entities have a history of their own."""

THURSDAY = datetime(2026, 11, 12, 19, 37, tzinfo=UTC)
"""An evening for tests and pictures, which should come out the same whenever they are made."""


def to_time(moment: datetime) -> int:
    """Return a moment as the engine counts time."""
    return round(moment.timestamp() * SECOND)


def evening_zone(present: datetime) -> str:
    """Return a time zone in which it is evening."""
    ahead = (EVENING - present.astimezone(UTC).hour + 11) % 24 - 11
    # The sign in these names is POSIX's, the opposite of the usual one.
    return f"Etc/GMT{-ahead:+d}"


def household(
    folder: Path, present: datetime = THURSDAY, time_zone: str = "UTC"
) -> tuple[Hass, Sequence[Change]]:
    """Return a Home Assistant for Anna and Ben, and the changes of their days around `present`."""
    recording = simulate(
        Scenario(
            start=present - BEHIND,
            days=(BEHIND + AHEAD).days,
            time_zone=time_zone,
            routines=(Routine.HOME_WORKER, Routine.COMMUTER),
            clues=Clues.PERSON,
            kit=frozenset({Kit.EXIT, Kit.BED, Kit.SEAT, Kit.TV, Kit.STOVE, Kit.SHOWER}),
        )
    )
    return Hass(folder, recording.home, to_time(present - INSTALLED_FOR)), recording.changes


def backfill(hass: Hass, changes: Sequence[Change]) -> Sequence[Change]:
    """Put the changes from before its start in the recorder, and return the rest."""
    past, rest = _split(changes, hass.clock)
    hass.act("driver.backfill", file=hass.write_changes(past))
    return rest


def fast_forward(hass: Hass, changes: Sequence[Change], until: datetime) -> Sequence[Change]:
    """Live through the changes up to a moment, and return the rest."""
    soon, rest = _split(changes, to_time(until))
    hass.act("driver.fast_forward", file=hass.write_changes(soon), until=to_time(until))
    return rest


def play(hass: Hass, changes: Sequence[Change], since: datetime) -> None:
    """Give each entity the state that it has at a moment, and play the rest in real time."""
    past, rest = _split(changes, to_time(since))
    latest = {change.entity: change for change in past}
    hass.act("driver.play", file=hass.write_changes([*latest.values(), *rest]))


def install(hass: Hass, changes: Sequence[Change]) -> Sequence[Change]:
    """Install Multi-Resident in a home with a recorded past, and return the changes to come."""
    rest = backfill(hass, changes)
    hass.act("driver.install")
    return rest


def _split(changes: Sequence[Change], time: int) -> tuple[Sequence[Change], Sequence[Change]]:
    index = bisect(changes, time, key=lambda change: change.time)
    return changes[:index], changes[index:]
