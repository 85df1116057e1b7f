"""The repairs that a click closes: a sensor that is gone, and notices to take note of."""

from typing import Any, override

from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlow, RepairsFlowResult
from homeassistant.core import HomeAssistant

from .const import CONF_SENSORS, DOMAIN


class ForgetSensorFlow(ConfirmRepairFlow):
    """Take a deleted or disabled sensor off the list."""

    @override
    async def async_step_confirm(
        self, user_input: dict[str, str] | None = None
    ) -> RepairsFlowResult:
        """Ask, and then forget it."""
        if user_input is not None and self.data:
            for entry in self.hass.config_entries.async_entries(DOMAIN):
                sensors = dict(entry.options[CONF_SENSORS])
                sensors.pop(self.data[CONF_SENSORS], None)
                options = entry.options | {CONF_SENSORS: sensors}
                self.hass.config_entries.async_update_entry(entry, options=options)
        return await super().async_step_confirm(user_input)


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None
) -> RepairsFlow:
    """Start the fix."""
    return ForgetSensorFlow() if data else ConfirmRepairFlow()
