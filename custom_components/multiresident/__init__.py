"""Multi-Resident: who is in which room and what they are doing, from a home's own sensors."""

from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConfigEntryNotReady
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.typing import ConfigType

from .card import async_setup_card
from .const import CONF_NEVER_ALONE, DOMAIN
from .coordinator import Coordinator, MultiResidentConfigEntry
from .engine.home import MAX_AREAS, HomeError
from .flows.sensors import check_areas
from .history.export import ExportView
from .issues.offers import async_note_seen, async_note_upgrade
from .issues.raising import async_withdraw
from .issues.settings import async_review_residents
from .residents.names import async_settle_names
from .services import async_setup_services
from .settings.config import areas_in_use, config_of
from .settings.replacements import async_replace_entities
from .settings.watcher import SettingsWatcher
from .states.units import async_record_units
from .storage.files import Storage

PLATFORMS = (Platform.BINARY_SENSOR, Platform.SENSOR, Platform.SWITCH)
CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register the actions, the export and the card."""
    async_setup_services(hass)
    hass.http.register_view(ExportView)
    await async_setup_card(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: MultiResidentConfigEntry) -> bool:
    """Start watching the home."""
    await async_note_upgrade(hass, entry)
    await async_settle_names(hass, entry)
    async_replace_entities(hass, entry)
    async_note_seen(hass, entry)
    async_record_units(hass, entry)
    # The listener outlives a failed set-up, which a change of options or residents may mend.
    if _async_reload not in entry.update_listeners:
        entry.add_update_listener(_async_reload)
    waiting = all(resident.data.get(CONF_NEVER_ALONE) for resident in entry.subentries.values())
    async_review_residents(hass, waiting=waiting)
    if waiting:
        # The button that adds a resident leads straight to its dialog only for a loaded entry.
        return True
    try:
        config = config_of(hass, entry)
    except HomeError as error:
        raise ConfigEntryNotReady(
            translation_domain=DOMAIN,
            translation_key=_why_no_home(hass, entry),
            translation_placeholders={"max_areas": str(MAX_AREAS)},
        ) from error

    entry.runtime_data = coordinator = await Coordinator.async_create(hass, entry, config)
    coordinator.start()
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)

    registry = er.async_get(hass)
    for entity in er.async_entries_for_config_entry(registry, entry.entry_id):
        if entity.unique_id not in coordinator.unique_ids:
            registry.async_remove(entity.entity_id)
    SettingsWatcher(coordinator).start()
    return True


async def async_unload_entry(hass: HomeAssistant, entry: MultiResidentConfigEntry) -> bool:
    """Stop watching, and save what was learned."""
    if not hasattr(entry, "runtime_data"):
        return True
    await entry.runtime_data.async_stop()
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: MultiResidentConfigEntry) -> None:
    """Delete everything that was stored."""
    async_withdraw(hass)
    await hass.async_add_executor_job(Storage(hass).remove)


async def _async_reload(hass: HomeAssistant, entry: MultiResidentConfigEntry) -> None:
    """Start again with new settings, unless a `SettingsWatcher` is there to judge them."""
    if not (entry.state is ConfigEntryState.LOADED and hasattr(entry, "runtime_data")):
        hass.config_entries.async_schedule_reload(entry.entry_id)


def _why_no_home(hass: HomeAssistant, entry: MultiResidentConfigEntry) -> str:
    """Return the translation key of what deleting and moving things has done to a valid home."""
    refusal = check_areas(areas_in_use(hass, entry.options))
    return refusal.key if refusal else "no_sensor"
