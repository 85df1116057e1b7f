"""Reads an action's call: whom it is about, whether the caller may ask that, and for what time."""

from datetime import datetime

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, ServiceCall
from homeassistant.exceptions import ServiceValidationError, Unauthorized, UnknownUser
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ..const import ATTR_ACTIVITY, ATTR_AREA, ATTR_RESIDENT, DOMAIN, now, to_time
from ..coordinator import Coordinator, running
from ..engine.home import DAY, SECOND
from ..engine.reporting.timeline import KEPT
from ..residents.targets import read_target, select

ATTR_START = "start"
ATTR_END = "end"

CLOCK_SLACK = 5 * SECOND
"""How far ahead a spell may end, since the caller's clock is not ours."""
YEARS = range(1900, 3000)
"""Near the ends of the calendar, a change of time zone overflows."""


def invalid(key: str, **placeholders: str) -> ServiceValidationError:
    """Return the error with a text in the translations."""
    return ServiceValidationError(
        translation_domain=DOMAIN, translation_key=key, translation_placeholders=placeholders
    )


def coordinator_of(call: ServiceCall) -> Coordinator:
    """Return the home's coordinator, which must be running."""
    if (coordinator := running(call.hass)) is None:
        raise invalid("not_loaded")
    return coordinator


async def async_resident(call: ServiceCall, policy: str, field: str = ATTR_RESIDENT) -> str:
    """Return the resident in a field, if the caller may do that to their area and activity."""
    config, reference = coordinator_of(call).config, call.data[field]
    found = select(call.hass, read_target(None, reference)).residents
    if len(found) != 1 or (resident := found[0]) not in config.home.residents:
        raise invalid("unknown_resident", resident=reference)
    await async_authorize(call, policy, resident)
    if policy == POLICY_READ and _is_disabled(call.hass, resident):
        raise invalid("resident_disabled", resident=config.resident_names[resident])
    return resident


async def async_authorize(call: ServiceCall, policy: str, *residents: str) -> None:
    """Raise unless the caller may do something to the area and the activity of some residents."""
    user = await _async_user(call, policy)
    for resident in residents:
        if entity_id := _forbidden(call.hass, user, policy, resident):
            raise Unauthorized(context=call.context, entity_id=entity_id, permission=policy)


async def async_readable(call: ServiceCall) -> set[str]:
    """Return the residents whom `async_resident` would let the caller read."""
    hass, user = call.hass, await _async_user(call, POLICY_READ)
    return {
        resident
        for resident in coordinator_of(call).config.home.residents
        if not (_forbidden(hass, user, POLICY_READ, resident) or _is_disabled(hass, resident))
    }


def corrected_span(call: ServiceCall) -> tuple[int, int] | None:
    """Return the past that a call corrects, or None if it corrects the present."""
    if ATTR_START not in call.data:
        if ATTR_END in call.data:
            raise invalid("end_without_start")
        return None
    start, end = period(call)
    if start >= now() or end > now() + CLOCK_SLACK:
        raise invalid("in_the_future")
    if start < now() - KEPT:
        raise invalid("too_long_ago", days=str(KEPT // DAY))
    return start, min(end, now())


def period(call: ServiceCall) -> tuple[int, int]:
    """Return the call's start and end. It ends now, and starts a day earlier, unless it says."""
    start, end = bounds(call)
    end = now() if end is None else end
    start = end - DAY if start is None else start
    if start >= end:
        raise invalid("end_before_start")
    return start, end


def bounds(call: ServiceCall) -> tuple[int | None, int | None]:
    """Return the start and the end, as far as the call gives them."""
    start, end = (_time(call.data.get(field)) for field in (ATTR_START, ATTR_END))
    if start is not None and end is not None and start >= end:
        raise invalid("end_before_start")
    return start, end


def _time(moment: datetime | None) -> int | None:
    if moment is None:
        return None
    if moment.year not in YEARS:
        raise invalid("year_out_of_range", first=str(YEARS[0]), last=str(YEARS[-1]))
    return to_time(dt_util.as_utc(moment).timestamp())


async def _async_user(call: ServiceCall, policy: str) -> User | None:
    """Return who is calling. An automation is nobody, and may do anything."""
    if not call.context.user_id:
        return None
    if (user := await call.hass.auth.async_get_user(call.context.user_id)) is None:
        raise UnknownUser(context=call.context, permission=policy)
    return user


def _sensors(hass: HomeAssistant, resident: str) -> list[str]:
    """Return the ids of a resident's area and activity sensors, or stand-ins if they are gone."""
    registry = er.async_get(hass)
    return [
        registry.async_get_entity_id(Platform.SENSOR, DOMAIN, f"{resident}_{key}")
        or f"sensor.{key}"
        for key in (ATTR_AREA, ATTR_ACTIVITY)
    ]


def _forbidden(hass: HomeAssistant, user: User | None, policy: str, resident: str) -> str | None:
    """Return one of a resident's two sensors to which a user lacks a right, if there is any."""
    for entity_id in _sensors(hass, resident):
        if user and not user.permissions.check_entity(entity_id, policy):
            return entity_id
    return None


def _is_disabled(hass: HomeAssistant, resident: str) -> bool:
    entities = map(er.async_get(hass).async_get, _sensors(hass, resident))
    return all(entity and entity.disabled for entity in entities)
