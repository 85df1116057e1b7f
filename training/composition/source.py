"""The recording of one resident, as whole days that others can live."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cached_property
from pathlib import Path
from random import Random

from multiresident_engine.home import AWAY, DAY, MINUTE, SECOND, Activity, Home, Kind, Role

from ..errors import InputError
from ..recording import Recording, read_recording
from .segments import Segment, between
from .stays import cut

FEWEST_DAYS = 2
SEATED = 5 * MINUTE
"""The shortest segment whose movements may stand for those of someone who has sat down."""


@dataclass(frozen=True)
class SourceDays:
    """One person's days. Times count from the start of each day."""

    days: tuple[tuple[Segment, ...], ...]
    kinds: Mapping[str, Kind]
    """The kind of each area that the segments name."""
    hour: int
    """The hour on the wall clock at which each day starts: that of the least movement."""

    def sitting(self, like: Segment, chance: Random) -> Segment:
        """Return a segment with other real movements, of the same activity if the source has it."""
        pool = self._seated.get(like.activity) or self._seated[None]
        moved: list[int] = []
        now = like.start
        while pool and now < like.end:
            segment = chance.choice(pool)
            moved += segment.shifted(now - segment.start).movements
            now += segment.length
        return like._replace(movements=moved).clipped(like.start, like.end)

    @cached_property
    def _seated(self) -> dict[Activity | None, list[Segment]]:
        """Long segments in rooms for sitting by their activity, and all of them under None."""
        rooms = {Kind.LIVING, Kind.DINING, Kind.OFFICE}
        segments = [s for day in self.days for s in day if s.length >= SEATED]
        segments = [segment for segment in segments if self.kinds.get(segment.area) in rooms]
        return {doing: [s for s in segments if doing in (None, s.activity)] for doing in _DOINGS}


_DOINGS = (None, Activity.EATING, Activity.RELAXING, Activity.WORKING)


def read_source(path: Path | str) -> SourceDays:
    """Return the days of the recording in a folder or a zip."""
    return cut_source(read_recording(Path(path)), str(path))


def cut_source(recording: Recording, name: str = "the source") -> SourceDays:
    """Return the whole days of a recording of one resident."""
    home = recording.home
    if len(home.residents) != 1:
        raise InputError(
            f"{name} has {len(home.residents)} residents; compose needs a recording of one, "
            "so that every detection is theirs"
        )
    if not home.fitted(Role.MOTION):
        raise InputError(f"{name} has no sensor with the role motion, from which stays are cut")
    life = cut(recording)
    moves = Counter(int(home.hour(segment.start)) for segment in life)
    # Neighbouring hours count too, so that the cut falls in the middle of the night.
    hour = min(range(24), key=lambda hour: sum(moves[(hour + d) % 24] for d in range(-2, 3)))
    whole = (
        tuple(segment.shifted(-start) for segment in between(life, start, start + DAY))
        for start in _day_starts(home, life, hour)
    )
    # A day in one area is a gap in the recording, or a journey.
    days = tuple(day for day in whole if len({segment.area for segment in day} - {AWAY}) > 1)
    if len(days) < FEWEST_DAYS:
        raise InputError(
            f"{name} is too short: compose needs {FEWEST_DAYS} whole days with movement "
            f"between areas, and it has {len(days)}"
        )
    return SourceDays(days, home.areas, hour)


def _day_starts(home: Home, life: list[Segment], hour: int) -> list[int]:
    if not life:
        return []
    begin, end = life[0].start, life[-1].end
    first = datetime.combine(home.local(begin).date(), time(hour), home.zone)
    dates = (first + timedelta(day) for day in range((end - begin) // DAY + 1))
    starts = (round(date.timestamp() * SECOND) for date in dates)
    return [start for start in starts if begin <= start <= end - DAY]
