"""Local dates, as the ordinals of `datetime.date`. A day has 23, 24 or 25 hours."""

from datetime import date, datetime, timedelta
from typing import Annotated

from ..home import SECOND, Home
from ..schema import Between

type Date = Annotated[int, Between(date(1969, 1, 1).toordinal(), date(7000, 1, 1).toordinal())]

SATURDAY = 5


def date_of(home: Home, time: int) -> int:
    """Return the date on which a time falls."""
    return home.local(time).toordinal()


def time_at(home: Home, day: int, hour: float = 0) -> int:
    """Return when the wall clock shows an hour of a date. A negative one is of the day before."""
    local = datetime.fromordinal(day).replace(tzinfo=home.zone) + timedelta(hours=hour)
    return round(local.timestamp() * SECOND)


def is_weekend(day: int) -> bool:
    """Return whether a date is a Saturday or a Sunday."""
    return date.fromordinal(day).weekday() >= SATURDAY
