"""The `explain` action."""

from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.core import (
    ServiceCall,
    ServiceResponse,
)

from ..texts.reasons import async_word_reasons
from .calls import (
    async_resident,
    coordinator_of,
)
from .responses import describe


async def async_explain(call: ServiceCall) -> ServiceResponse:
    """Return a resident's present estimate, and the reasons for it."""
    resident = await async_resident(call, POLICY_READ)
    coordinator = coordinator_of(call)
    config, estimate = coordinator.config, coordinator.engine.estimates[resident]
    return {
        **describe(config, estimate),
        "confidence": estimate.confidence,
        "reasons": await async_word_reasons(
            call.hass, config, resident, coordinator.engine.explain(resident)
        ),
    }
