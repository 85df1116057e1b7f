"""The simulated household of the demo, and how a recording becomes the past of a `Hass`."""

import time
from bisect import bisect
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from multiresident_engine.home import SECOND, Change
from multiresident_training.recording import Recording
from multiresident_training.simulation import Clues, Kit, Routine, Scenario, simulate

from .hass import Hass

EVENING = 18
"""The hour at which a visitor finds the home: a day lies behind it, and people are about."""
DAYS_BEHIND = 3
DAYS_AHEAD = 2

THURSDAY = datetime(2026, 11, 12, 19, 20, tzinfo=UTC)
"""An evening for tests and pictures, which should come out the same whenever they are made."""


def evening_zone(present: datetime) -> str:
    """Return a time zone in which it is evening."""
    ahead = (EVENING - present.astimezone(UTC).hour + 11) % 24 - 11
    # The sign in these names is POSIX's, the opposite of the usual one.
    return f"Etc/GMT{-ahead:+d}"


def household(present: datetime, time_zone: str) -> Recording:
    """Return Anna's and Ben's last few days, and their next."""
    return simulate(
        Scenario(
            start=present - timedelta(days=DAYS_BEHIND),
            days=DAYS_BEHIND + DAYS_AHEAD,
            time_zone=time_zone,
            routines=(Routine.HOME_WORKER, Routine.COMMUTER),
            clues=Clues.PERSON,
            kit=frozenset({Kit.EXIT, Kit.BED, Kit.SEAT, Kit.TV, Kit.STOVE, Kit.SHOWER}),
        )
    )


def on_thursday(folder: Path) -> tuple[Hass, Sequence[Change]]:
    """Return a Home Assistant that will start on `THURSDAY`, and the household's changes."""
    recording = household(THURSDAY, "UTC")
    return Hass(folder, recording.home, round(THURSDAY.timestamp() * SECOND)), recording.changes


def remember(hass: Hass, changes: Sequence[Change]) -> Sequence[Change]:
    """Put the changes that are past in the recorder, and return those still to come."""
    past = bisect(changes, hass.clock or time.time() * SECOND, key=lambda change: change.time)
    hass.act("stage.remember", file=hass.script(changes[:past]))
    return changes[past:]


def move_in(hass: Hass, changes: Sequence[Change]) -> None:
    """Have Multi-Resident learn from the changes that are past, and play the rest in real time."""
    future = remember(hass, changes)
    hass.act("stage.play", file=hass.script(future))
    hass.act("stage.install")
