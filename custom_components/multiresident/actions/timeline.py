"""The `get_timeline` action."""

from typing import Any

from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.core import ServiceCall, ServiceResponse

from ..const import now
from .calls import ATTR_END, ATTR_START, async_resident, coordinator_of, period
from .responses import describe, exact_time, totals


async def async_get_timeline(call: ServiceCall) -> ServiceResponse:
    """Return a resident's spells and their totals."""
    resident = await async_resident(call, POLICY_READ)
    coordinator = coordinator_of(call)
    start, end = period(call)
    spells = coordinator.engine.timeline(resident, start, min(end, now()))
    described: list[Any] = [
        {ATTR_START: exact_time(spell.start), ATTR_END: exact_time(spell.end)}
        | describe(coordinator.config, spell)
        for spell in spells
    ]
    return {"spells": described, **totals(spells)}
