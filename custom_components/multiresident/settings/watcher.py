"""Keeps a running home in step with its settings and with Home Assistant's registries."""

from dataclasses import replace
from typing import Any

from homeassistant.const import EVENT_CORE_CONFIG_UPDATE
from homeassistant.core import CoreState, Event, HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.start import async_at_started

from ..const import CONF_CAPTURE_DAYS, CONF_KINDS, LOGGER
from ..coordinator import Coordinator
from ..engine.home import HomeError
from ..issues.offers import async_note_seen, async_review_offers, candidates
from ..issues.settings import async_review_settings
from ..residents.names import async_settle_names
from .config import config_of
from .replacements import async_replace_entities

COOLDOWN = 1
"""Seconds. Deleting or renaming a device changes its entities one by one."""
_ROUTINE = frozenset(
    {"capabilities", "supported_features", "options", "sw_version", "hw_version", "connections"}
    | {"configuration_url", "via_device_id", "labels", "categories"}
)
"""Changes in a registry that say nothing of the home, and that some integrations make often."""


class SettingsWatcher:
    """Reloads the entry only if the engine's home has changed. New names are taken up in place."""

    def __init__(self, coordinator: Coordinator) -> None:
        self._coordinator = coordinator
        self._hass, self._entry = coordinator.hass, coordinator.entry
        self._capture_days = self._entry.options.get(CONF_CAPTURE_DAYS, 0)
        self._debouncer = Debouncer(
            self._hass, LOGGER, cooldown=COOLDOWN, immediate=False, function=self._async_review
        )
        self._candidates: object = None
        self._busy = False
        """Whether a review or a reload is under way, and will see any further change by itself."""

    @callback
    def start(self) -> None:
        """Follow until the entry is unloaded."""
        hass, entry = self._hass, self._entry
        entry.async_on_unload(self._debouncer.async_shutdown)
        entry.async_on_unload(entry.add_update_listener(self._async_review))
        for event_type in (
            ar.EVENT_AREA_REGISTRY_UPDATED,
            dr.EVENT_DEVICE_REGISTRY_UPDATED,
            er.EVENT_ENTITY_REGISTRY_UPDATED,
            fr.EVENT_FLOOR_REGISTRY_UPDATED,
            EVENT_CORE_CONFIG_UPDATE,
        ):
            entry.async_on_unload(hass.bus.async_listen(str(event_type), self._changed))
        entry.async_on_unload(async_at_started(hass, self._started))
        async_review_settings(hass, entry, self._coordinator.config)

    @callback
    def _started(self, _: HomeAssistant) -> None:
        self._debouncer.async_schedule_call()

    @callback
    def _changed(self, event: Event[Any]) -> None:
        changes = event.data.get("changes")
        if not (changes and _ROUTINE.issuperset(changes)):
            self._debouncer.async_schedule_call()

    async def _async_review(self, *_: object) -> None:
        if self._busy:
            return
        self._busy, followed = True, False
        try:
            await async_settle_names(self._hass, self._entry)
            followed = self._follow()
        finally:
            if followed:
                self._busy = False
            else:
                self._hass.config_entries.async_schedule_reload(self._entry.entry_id)

    def _follow(self) -> bool:
        """Take up what has changed, and return whether that can be done without a reload."""
        hass, entry, coordinator = self._hass, self._entry, self._coordinator
        async_replace_entities(hass, entry)
        async_note_seen(hass, entry)
        try:
            config = config_of(hass, entry)
        except HomeError:
            return False
        # With its kind on record, an area outlasts its sensors, and a new name changes no guess.
        kinds = {key: kind.value for key, kind in config.home.areas.items()}
        hass.config_entries.async_update_entry(entry, options={**entry.options, CONF_KINDS: kinds})
        home = coordinator.config.home
        if config.home != home or entry.options.get(CONF_CAPTURE_DAYS, 0) != self._capture_days:
            return False
        # Equal homes may list their parts in different orders, and the engine goes by its own.
        coordinator.rename(replace(config, home=home))
        async_review_settings(hass, entry, config)
        # During a start, the states that say what an entity is are still coming in.
        if hass.state is CoreState.running and self._candidates != (found := candidates(hass)):
            self._candidates = found
            entry.async_create_task(hass, async_review_offers(hass, entry), "offers")
        return True
