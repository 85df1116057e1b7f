"""The dialog of the repairs that take something which is gone out of the settings."""

from contextlib import suppress
from typing import Any, override

from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlowResult
from homeassistant.config_entries import ConfigEntry
from homeassistant.helpers import issue_registry as ir

from ..const import CONF_SENSORS, CONF_SIGNS, CONF_VACUUMS, DOMAIN
from ..engine.home import HomeError
from ..issues.settings import CLUES_MISSING, SENSOR_MISSING, VACUUM_MISSING
from ..settings.config import config_of


class ForgetFlow(ConfirmRepairFlow):
    """Forgets a sensor or a vacuum by its key, or a clue or the lost signs by their resident's."""

    def __init__(self, entry: ConfigEntry, kind: str, key: str) -> None:
        self._entry, self._kind, self._key = entry, kind, key

    @override
    async def async_step_confirm(
        self, user_input: dict[str, str] | None = None
    ) -> RepairsFlowResult:
        """Ask, and then forget it, unless it has come back or been replaced meanwhile."""
        if user_input is not None and ir.async_get(self.hass).async_get_issue(
            DOMAIN, self.issue_id
        ):
            self._forget()
        return await super().async_step_confirm(user_input)

    def _forget(self) -> None:
        entries, entry, key = self.hass.config_entries, self._entry, self._key
        if self._kind == SENSOR_MISSING:
            sensors = {k: each for k, each in entry.options[CONF_SENSORS].items() if k != key}
            entries.async_update_entry(entry, options={**entry.options, CONF_SENSORS: sensors})
        elif self._kind == VACUUM_MISSING:
            vacuums = [each for each in entry.options[CONF_VACUUMS] if each != key]
            entries.async_update_entry(entry, options={**entry.options, CONF_VACUUMS: vacuums})
        elif resident := entry.subentries.get(key):
            entries.async_update_subentry(entry, resident, data=self._kept(dict(resident.data)))

    def _kept(self, clues: dict[str, Any]) -> dict[str, Any]:
        if self._kind in CLUES_MISSING.values():
            return {f: clue for f, clue in clues.items() if CLUES_MISSING.get(f) != self._kind}
        with suppress(HomeError):
            lost = config_of(self.hass, self._entry).lost_resident_signs.get(self._key, ())
            clues[CONF_SIGNS] = [sign for sign in clues.get(CONF_SIGNS, ()) if sign not in lost]
        return clues
