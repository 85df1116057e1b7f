"""Chooses the dialog of a repair that a click closes."""

from typing import Any

from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlow
from homeassistant.core import HomeAssistant

from .const import DOMAIN
from .flows.forget import ForgetFlow
from .flows.offer import OfferFlow
from .issues.offers import NEW_SENSOR
from .issues.raising import FIX, KEY


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None
) -> RepairsFlow:
    """Start the fix. A repair with no data is only to be taken note of."""
    if not data:
        return ConfirmRepairFlow()
    (entry,) = hass.config_entries.async_entries(DOMAIN)
    if data[FIX] == NEW_SENSOR:
        return OfferFlow(entry, data[KEY])
    return ForgetFlow(entry, data[FIX], data[KEY])
