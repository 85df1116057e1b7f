"""The `explain` action."""

from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.core import ServiceCall, ServiceResponse

from ..texts.reasons import Reasons
from .calls import async_resident, coordinator_of
from .responses import describe


async def async_explain(call: ServiceCall) -> ServiceResponse:
    """Return a resident's present estimate, and the reasons for it."""
    reasons = await Reasons.async_load(call.hass)
    resident = await async_resident(call, POLICY_READ)
    coordinator = coordinator_of(call)
    config, engine = coordinator.config, coordinator.engine
    estimate = engine.estimates[resident]
    return {
        **describe(config, estimate),
        "confidence": estimate.confidence,
        "reasons": [each.filled() for each in reasons.for_area(config, engine, resident)],
        "activity_reasons": [
            each.filled() for each in reasons.for_activity(config, engine, resident)
        ],
    }
