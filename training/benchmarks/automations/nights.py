"""The nights of a run, by the wall clock."""

from datetime import datetime, timedelta

from multiresident_engine.home import SECOND

from .run import Run
from .spans import Span, meets


def nights(run: Run, first_hour: int, last_hour: int) -> list[Span]:
    """Return each whole night between two hours, but those in which someone lies after a fall."""
    start, end = run.period
    zone = run.recording.home.zone
    midnight = datetime.fromtimestamp(start / SECOND, zone).replace(
        hour=0, minute=0, second=0, microsecond=0
    )

    def at(day: int, hour: int) -> int:
        return round((midnight + timedelta(day, hours=hour)).timestamp() * SECOND)

    spans = [(at(day, first_hour), at(day + 1, last_hour)) for day in range(int(run.days) + 1)]
    return [s for s in spans if start <= s[0] and s[1] <= end and not meets(run.incidents, s)]
