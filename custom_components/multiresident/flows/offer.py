"""The dialog of the repair that offers a new sensor."""

from typing import Any

import probatio
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.config_entries import ConfigEntry
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers import selector

from ..const import CONF_KINDS, CONF_ROLE, CONF_SENSORS, DOMAIN
from ..discovery.guess import guess_kind
from ..engine.home import Kind
from ..settings.keys import area_of, entity_id_of
from .fields import choice
from .levels import level_of
from .roles import needs_level, roles_of
from .sensors import async_settings, check_home, placeholders

KIND = "kind"
IGNORE = "ignore"


class OfferFlow(RepairsFlow):
    """Comes filled in as set-up would be, so that submitting is all it takes."""

    def __init__(self, entry: ConfigEntry, key: str) -> None:
        self._entry, self._key = entry, key

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> RepairsFlowResult:
        """Open the form."""
        return await self.async_step_confirm()

    async def async_step_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> RepairsFlowResult:
        """Use the sensor, or ignore it for good."""
        hass, key = self.hass, self._key
        entity_id, area = entity_id_of(hass, key), area_of(hass, key)
        issue = ir.async_get(hass).async_get_issue(DOMAIN, self.issue_id)
        if not (issue and entity_id and area and (roles := roles_of(hass, entity_id))):
            return self.async_abort(reason="outdated")
        if user_input and user_input[IGNORE]:
            # The frontend has no Ignore button for a repair that can be fixed.
            ir.async_ignore_issue(hass, DOMAIN, self.issue_id, True)
            return self.async_abort(reason="ignored")
        settings = (await async_settings(hass, [entity_id], {}))[key]
        options = dict(self._entry.options)
        if user_input is None:
            schema: dict[Any, Any] = {
                probatio.Required(CONF_ROLE, default=settings[CONF_ROLE]): choice(roles, "role")
            }
            if area.id not in options[CONF_KINDS]:
                schema[probatio.Required(KIND, default=guess_kind(area).value)] = choice(Kind, KIND)
            schema[probatio.Required(IGNORE, default=False)] = selector.BooleanSelector()
            return self.async_show_form(
                step_id="confirm",
                data_schema=probatio.Schema(schema),
                description_placeholders=issue.translation_placeholders,
            )
        settings[CONF_ROLE] = user_input[CONF_ROLE]
        if needs_level(entity_id, settings[CONF_ROLE]):
            level = level_of(hass, entity_id, settings)
            settings |= level.settings(level.value)
        options[CONF_SENSORS] = {**options[CONF_SENSORS], key: settings}
        kind = user_input.get(KIND, guess_kind(area).value)
        options[CONF_KINDS] = {area.id: kind, **options[CONF_KINDS]}
        refusal = check_home(hass, options)
        if refusal and refusal.key != "too_few_sensors":
            return self.async_abort(
                reason=refusal.key, description_placeholders=placeholders(refusal)
            )
        hass.config_entries.async_update_entry(self._entry, options=options)
        return self.async_create_entry(data={})
