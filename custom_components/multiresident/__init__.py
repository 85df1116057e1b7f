"""Multi-Resident: who is in which room and what they are doing, from a home's own sensors."""

from contextlib import suppress
from typing import Any

from homeassistant.const import EVENT_CORE_CONFIG_UPDATE, Platform
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.exceptions import ConfigEntryNotReady
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.typing import ConfigType

from .card import async_setup_card
from .const import CONF_KINDS, CONF_NEVER_ALONE, DOMAIN, LOGGER
from .coordinator import Coordinator, MultiResidentConfigEntry
from .engine.home import MAX_AREAS, HomeError
from .export import ExportView
from .flows.sensors import check_areas
from .issues import async_delete_issues
from .layout import Layout, areas_in_use, layout_of
from .names import async_settle_names
from .services import async_setup_services
from .storage import Storage
from .units import async_record_units

PLATFORMS = (Platform.BINARY_SENSOR, Platform.SENSOR, Platform.SWITCH)
CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)

NO_RESIDENT = "no_resident"
REGISTRY_COOLDOWN = 1
"""Seconds. Deleting or renaming a device changes its entities one by one."""


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register the actions, the export and the card."""
    async_setup_services(hass)
    hass.http.register_view(ExportView)
    await async_setup_card(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: MultiResidentConfigEntry) -> bool:
    """Start watching the home."""
    await async_settle_names(hass, entry)
    async_record_units(hass, entry)
    # The listener outlives a failed set-up, which a change of options or residents may mend.
    if _async_reload not in entry.update_listeners:
        entry.add_update_listener(_async_reload)
    if all(resident.data.get(CONF_NEVER_ALONE) for resident in entry.subentries.values()):
        # The button that adds a resident leads straight to its dialog only for a loaded entry.
        ir.async_create_issue(
            hass,
            DOMAIN,
            NO_RESIDENT,
            is_fixable=False,
            severity=ir.IssueSeverity.ERROR,
            translation_key=NO_RESIDENT,
        )
        return True
    ir.async_delete_issue(hass, DOMAIN, NO_RESIDENT)
    try:
        layout = layout_of(hass, entry)
    except HomeError as error:
        raise ConfigEntryNotReady(
            translation_domain=DOMAIN,
            translation_key=_why_no_home(hass, entry),
            translation_placeholders={"max_areas": str(MAX_AREAS)},
        ) from error
    _follow_registries(hass, entry, layout)

    entry.runtime_data = coordinator = await Coordinator.async_create(hass, entry, layout)
    coordinator.start()
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)

    registry = er.async_get(hass)
    for entity in er.async_entries_for_config_entry(registry, entry.entry_id):
        if entity.unique_id not in coordinator.unique_ids:
            registry.async_remove(entity.entity_id)
    return True


async def async_unload_entry(hass: HomeAssistant, entry: MultiResidentConfigEntry) -> bool:
    """Stop watching, and save what was learned."""
    if not hasattr(entry, "runtime_data"):
        return True
    await entry.runtime_data.async_stop()
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: MultiResidentConfigEntry) -> None:
    """Delete everything that was stored."""
    async_delete_issues(hass)
    await hass.async_add_executor_job(Storage(hass).remove)


async def _async_reload(hass: HomeAssistant, entry: MultiResidentConfigEntry) -> None:
    hass.config_entries.async_schedule_reload(entry.entry_id)


def _why_no_home(hass: HomeAssistant, entry: MultiResidentConfigEntry) -> str:
    """Return the translation key of what deleting and moving things has done to a valid home."""
    refusal = check_areas(areas_in_use(hass, entry.options))
    return refusal.key if refusal else "no_sensor"


def _follow_registries(
    hass: HomeAssistant, entry: MultiResidentConfigEntry, layout: Layout
) -> None:
    """Reload when a rename, a move, a deletion or a new time zone changes the layout."""

    async def compare() -> None:
        titles = [resident.title for resident in entry.subentries.values()]
        await async_settle_names(hass, entry)
        if titles != [resident.title for resident in entry.subentries.values()]:
            return  # That reloads by itself.
        options = dict(entry.options)
        with suppress(HomeError):
            if (new := layout_of(hass, entry)) == layout:
                return
            # With its kind on record, an area that a sensor was moved to can outlast that sensor.
            options |= {CONF_KINDS: {key: kind.value for key, kind in new.home.areas.items()}}
        # A change of the options reloads by itself.
        if not hass.config_entries.async_update_entry(entry, options=options):
            hass.config_entries.async_schedule_reload(entry.entry_id)

    debouncer = Debouncer(
        hass, LOGGER, cooldown=REGISTRY_COOLDOWN, immediate=False, function=compare
    )
    entry.async_on_unload(debouncer.async_shutdown)

    @callback
    def changed(_: Event[Any]) -> None:
        debouncer.async_schedule_call()

    for event_type in (
        ar.EVENT_AREA_REGISTRY_UPDATED,
        dr.EVENT_DEVICE_REGISTRY_UPDATED,
        er.EVENT_ENTITY_REGISTRY_UPDATED,
        EVENT_CORE_CONFIG_UPDATE,
    ):
        entry.async_on_unload(hass.bus.async_listen(str(event_type), changed))
