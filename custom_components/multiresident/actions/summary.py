"""The `get_summary` action."""

from collections.abc import Iterable
from datetime import date
from typing import Any

import probatio
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse
from homeassistant.helpers import config_validation as cv

from ..const import ATTR_RESIDENT, local_time, now
from ..engine.days.dates import date_of, time_at
from ..engine.days.figures import Day
from ..engine.days.routine import Routine
from ..engine.engine import Engine
from ..texts.routine import explain_routine
from .calls import YEARS, async_resident, coordinator_of, invalid
from .responses import seconds, totals

ATTR_DATE = "date"
ATTR_PERIOD = "period"
PERIODS = {"day": 1, "week": 7}

SCHEMA = probatio.Schema(
    {
        probatio.Required(ATTR_RESIDENT): cv.string,
        probatio.Optional(ATTR_DATE): cv.date,
        probatio.Optional(ATTR_PERIOD, default="day"): probatio.In(PERIODS),
    }
)


async def async_get_summary(call: ServiceCall) -> ServiceResponse:
    """Return a resident's totals and figures for a day, or for the seven that end with it."""
    resident = await async_resident(call, POLICY_READ)
    engine = coordinator_of(call).engine
    home, last = engine.home, _last_date(call, engine)
    dates = range(last - PERIODS[call.data[ATTR_PERIOD]] + 1, last + 1)
    described: list[Any] = []
    days, spells = [], []
    for each in dates:
        day, routine = engine.days.day(resident, each)
        own = engine.days.spells(resident, time_at(home, each), min(time_at(home, each + 1), now()))
        described.append(_figures(day) | _routine(call.hass, routine) | totals(own))
        days.append(day)
        spells += own
    return {
        "start": local_time(time_at(home, dates[0])),
        "end": local_time(time_at(home, last + 1)),
        "sleep": seconds(_sum(day.sleep for day in days)),
        "time_away": seconds(_sum(day.time_away for day in days)),
        "night_trips": _sum(day.night_trips for day in days),
        **totals(spells),
        "days": described,
    }


def _last_date(call: ServiceCall, engine: Engine) -> int:
    today = date_of(engine.home, now())
    if ATTR_DATE not in call.data:
        return today
    asked: date = call.data[ATTR_DATE]
    if asked.toordinal() > today:
        raise invalid("date_in_the_future", date=asked.isoformat())
    if asked.year not in YEARS:
        raise invalid("year_out_of_range", first=str(YEARS[0]), last=str(YEARS[-1]))
    return asked.toordinal()


def _figures(day: Day) -> dict[str, Any]:
    return {
        ATTR_DATE: date.fromordinal(day.date).isoformat(),
        "sleep": seconds(day.sleep),
        "fell_asleep": local_time(day.fell_asleep),
        "woke_up": local_time(day.woke_up),
        "time_away": seconds(day.time_away),
        "night_trips": day.night_trips,
    }


def _routine(hass: HomeAssistant, routine: Routine) -> dict[str, Any]:
    return {"routine": routine.verdict and routine.verdict.value, **explain_routine(hass, routine)}


def _sum(values: Iterable[int | None]) -> int | None:
    known = [value for value in values if value is not None]
    return sum(known) if known else None
