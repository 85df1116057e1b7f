"""What a simulated and a composed household both have: a seed, a period and a floor plan."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from random import Random
from zoneinfo import ZoneInfo

from multiresident_engine.home import DAY, SECOND

from .plans import Plan

FIRST_DAY = datetime.fromisoformat("2026-01-05T00:00")
"""A Monday, so that a simulated week is a calendar week."""


@dataclass(frozen=True, kw_only=True)
class BaseScenario(ABC):
    """Where and when a household lives."""

    seed: int = 0
    days: float = 7
    start: datetime = FIRST_DAY
    """In `time_zone`, unless it has a zone of its own."""
    time_zone: str = "Europe/Berlin"
    walks: bool = False
    """Whether the truth is complete, with a spell for each area that someone walks through.

    Scores that average over spells then weigh a few seconds in a hall as much as a night.
    """

    @property
    @abstractmethod
    def floor(self) -> Plan:
        """The floor plan."""

    @cached_property
    def period(self) -> tuple[int, int]:
        """The first and the last time of the recording."""
        begin = round(self._local_start.timestamp() * SECOND)
        return begin, begin + round(self.days * DAY)

    @property
    def calendar(self) -> range:
        """The days that are lived: from before the start, so that it finds people mid-life."""
        return range(-1, int(self.days) + 2)

    def at(self, day: int, hour: float) -> int:
        """Return the time at an hour on the wall clock of a day. Day 0 is that of the start."""
        midnight = self._local_start.replace(hour=0, minute=0, second=0, microsecond=0)
        return round((midnight + timedelta(day, hours=hour)).timestamp() * SECOND)

    def hour(self, time: int) -> int:
        """Return the hour that the wall clock shows at a time."""
        return datetime.fromtimestamp(time / SECOND, self._local_start.tzinfo).hour

    def weekday(self, day: int) -> int:
        """Return the day of the week, with Monday as 0."""
        return (self._local_start.weekday() + day) % 7

    def random(self, *purpose: object) -> Random:
        """Return a stream of chance that nothing with another purpose disturbs."""
        return Random("/".join(map(str, (self.seed, *purpose))))

    @cached_property
    def _local_start(self) -> datetime:
        zone = ZoneInfo(self.time_zone)
        return self.start.astimezone(zone) if self.start.tzinfo else self.start.replace(tzinfo=zone)
