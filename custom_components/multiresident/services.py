"""The actions: correct, swap_residents, reset_learning, get_timeline and explain."""

from collections import Counter
from datetime import datetime
from typing import Any

import probatio
from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.const import ATTR_AREA_ID, Platform
from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.exceptions import ServiceValidationError, Unauthorized, UnknownUser
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.service import async_register_admin_service
from homeassistant.util import dt as dt_util

from .const import (
    ATTR_ACTIVITY,
    ATTR_AREA,
    ATTR_BUILT_IN,
    ATTR_RESIDENT,
    DOMAIN,
    now,
    to_datetime,
    to_time,
)
from .coordinator import Coordinator
from .engine.estimates import Correction, Estimate, Spell
from .engine.home import AWAY, DAY, SECOND, Activity
from .engine.reporting.timeline import KEPT
from .layout import Layout
from .residents import find_resident, running
from .wording import async_word_reasons

ATTR_OTHER = "other"
ATTR_START = "start"
ATTR_END = "end"
ATTR_RELEARN = "relearn"

CLOCK_SLACK = 5 * SECOND
"""How far ahead a spell may end, since the caller's clock is not ours."""
YEARS = range(1900, 3000)
"""Near the ends of the calendar, a change of time zone overflows."""

_RESIDENT = probatio.Schema({probatio.Required(ATTR_RESIDENT): cv.string})
_PERIOD = _RESIDENT.extend(
    {probatio.Optional(ATTR_START): cv.datetime, probatio.Optional(ATTR_END): cv.datetime}
)
_CORRECT = _PERIOD.extend(
    {
        probatio.Optional(ATTR_AREA): cv.string,
        probatio.Optional(ATTR_ACTIVITY): cv.string,
    }
)
_SWAP = _PERIOD.extend({probatio.Required(ATTR_OTHER): cv.string})
_RESET = probatio.Schema({probatio.Optional(ATTR_RELEARN, default=True): cv.boolean})


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the actions."""
    register = hass.services.async_register
    register(DOMAIN, "correct", _async_correct, _CORRECT)
    register(DOMAIN, "swap_residents", _async_swap, _SWAP)
    register(DOMAIN, "get_timeline", _async_get_timeline, _PERIOD, SupportsResponse.ONLY)
    register(DOMAIN, "explain", _async_explain, _RESIDENT, SupportsResponse.ONLY)
    async_register_admin_service(hass, DOMAIN, "reset_learning", _async_reset, _RESET)


async def _async_correct(call: ServiceCall) -> None:
    resident = await _async_resident(call, POLICY_CONTROL)
    coordinator = _coordinator(call)
    home, area, key = (
        coordinator.layout.home,
        call.data.get(ATTR_AREA),
        call.data.get(ATTR_ACTIVITY),
    )
    if key is not None and key not in home.activity_keys:
        raise _invalid("unknown_activity", activity=key, activities=", ".join(home.activity_keys))
    activity, own = home.resolve(key) if key else (None, None)
    if area is None and activity is None:
        raise _invalid("nothing_to_correct")
    if area is not None and area not in home.places:
        raise _invalid("unknown_area", area=area)
    if area and activity and (area == AWAY) != (activity is Activity.AWAY):
        raise _invalid("away_and_home")
    await coordinator.async_correct(Correction(resident, area, activity, _span(call), own))


async def _async_swap(call: ServiceCall) -> None:
    resident = await _async_resident(call, POLICY_CONTROL)
    other = await _async_resident(call, POLICY_CONTROL, ATTR_OTHER)
    if resident == other:
        raise _invalid("same_resident")
    await _coordinator(call).async_swap(resident, other, _span(call))


async def _async_reset(call: ServiceCall) -> None:
    await _coordinator(call).async_reset(call.data[ATTR_RELEARN])


async def _async_get_timeline(call: ServiceCall) -> ServiceResponse:
    resident = await _async_resident(call, POLICY_READ)
    coordinator = _coordinator(call)
    start, end = _period(call)
    spells: list[Any] = []
    activities, own, areas = Counter[str](), Counter[str](), Counter[str]()
    for spell in coordinator.engine.timeline(resident, start, end):
        since, until = max(spell.start, start), min(spell.end, end)
        activities[str(spell.activity or "unknown")] += until - since
        if spell.own:
            own[spell.own] += until - since
        areas[spell.area or "unknown"] += until - since
        spells.append(
            {ATTR_START: _local(since), ATTR_END: _local(until)}
            | _describe(coordinator.layout, spell)
        )
    totals = {"activities": activities, "own_activities": own, "areas": areas}
    return {"spells": spells} | {name: _seconds(total) for name, total in totals.items()}


def _seconds(total: Counter[str]) -> Any:
    return {key: round(time / SECOND) for key, time in total.most_common()}


async def _async_explain(call: ServiceCall) -> ServiceResponse:
    resident = await _async_resident(call, POLICY_READ)
    coordinator = _coordinator(call)
    layout, estimate = coordinator.layout, coordinator.engine.estimates[resident]
    return {
        **_describe(layout, estimate),
        "confidence": estimate.confidence,
        "reasons": await async_word_reasons(
            call.hass, layout, resident, coordinator.engine.explain(resident)
        ),
    }


def _describe(layout: Layout, said: Spell | Estimate) -> dict[str, Any]:
    built_in = said.activity.value if said.activity else None
    return {
        ATTR_AREA: layout.place_name(said.area),
        ATTR_AREA_ID: None if said.area == AWAY else said.area,
        ATTR_ACTIVITY: said.own or built_in,
        ATTR_BUILT_IN: built_in,
    }


def _coordinator(call: ServiceCall) -> Coordinator:
    if (coordinator := running(call.hass)) is None:
        raise _invalid("not_loaded")
    return coordinator


async def _async_resident(call: ServiceCall, policy: str, field: str = ATTR_RESIDENT) -> str:
    """Return the resident in a field, if the caller may do that to their area and activity."""
    hass, context = call.hass, call.context
    resident = find_resident(hass, call.data[field])
    if resident not in _coordinator(call).layout.home.residents or resident is None:
        raise _invalid("unknown_resident", resident=call.data[field])
    if context.user_id:
        if (user := await hass.auth.async_get_user(context.user_id)) is None:
            raise UnknownUser(context=context, permission=policy)
        for key in (ATTR_AREA, ATTR_ACTIVITY):
            unique_id = f"{resident}_{key}"
            entity_id = er.async_get(hass).async_get_entity_id(Platform.SENSOR, DOMAIN, unique_id)
            if not user.permissions.check_entity(entity_id or f"sensor.{key}", policy):
                raise Unauthorized(context=context, entity_id=entity_id, permission=policy)
    return resident


def _span(call: ServiceCall) -> tuple[int, int] | None:
    """Return the past that a call corrects, or None if it corrects the present."""
    if ATTR_START not in call.data:
        if ATTR_END in call.data:
            raise _invalid("end_without_start")
        return None
    start, end = _period(call)
    if start >= now() or end > now() + CLOCK_SLACK:
        raise _invalid("in_the_future")
    if start < now() - KEPT:
        raise _invalid("too_long_ago", days=str(KEPT // DAY))
    return start, min(end, now())


def _period(call: ServiceCall) -> tuple[int, int]:
    """Return the call's start and end. It ends now, and starts a day earlier, unless it says."""
    end = _time(call.data[ATTR_END]) if ATTR_END in call.data else now()
    start = _time(call.data[ATTR_START]) if ATTR_START in call.data else end - DAY
    if start >= end:
        raise _invalid("end_before_start")
    return start, end


def _time(moment: datetime) -> int:
    if moment.year not in YEARS:
        raise _invalid("year_out_of_range", first=str(YEARS[0]), last=str(YEARS[-1]))
    return to_time(dt_util.as_utc(moment).timestamp())


def _local(time: int) -> str:
    return dt_util.as_local(to_datetime(time)).isoformat(timespec="milliseconds")


def _invalid(key: str, **placeholders: str) -> ServiceValidationError:
    return ServiceValidationError(
        translation_domain=DOMAIN, translation_key=key, translation_placeholders=placeholders
    )
