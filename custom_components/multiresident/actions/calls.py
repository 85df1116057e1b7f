"""Reads an action's call: whom it is about, whether the caller may ask that, and for what time."""

from datetime import datetime

from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.core import ServiceCall
from homeassistant.exceptions import ServiceValidationError, Unauthorized, UnknownUser
from homeassistant.util import dt as dt_util

from ..const import ATTR_RESIDENT, DOMAIN, now, to_time
from ..coordinator import Coordinator, running
from ..engine.home import DAY, SECOND
from ..engine.reporting.timeline import KEPT
from ..residents.permissions import Permissions, is_hidden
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
    if policy == POLICY_READ and is_hidden(call.hass, resident):
        raise invalid("resident_disabled", resident=config.resident_names[resident])
    return resident


async def async_authorize(call: ServiceCall, policy: str, *residents: str) -> None:
    """Raise unless the caller may do something to the area and the activity of some residents."""
    permissions = await _async_permissions(call, policy)
    if not all(permissions.allow_resident(resident, policy) for resident in residents):
        raise Unauthorized(context=call.context, permission=policy)


async def async_readable(call: ServiceCall) -> set[str]:
    """Return the residents whom `async_resident` would let the caller read."""
    permissions = await _async_permissions(call, POLICY_READ)
    return set(filter(permissions.show_resident, coordinator_of(call).config.home.residents))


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


async def _async_permissions(call: ServiceCall, policy: str) -> Permissions:
    permissions = await Permissions.async_of(call.hass, call.context.user_id)
    if permissions.user_id and permissions.user is None:
        raise UnknownUser(context=call.context, permission=policy)
    return permissions
