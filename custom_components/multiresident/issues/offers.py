"""The repairs that offer a sensor which has come since set-up."""

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_ENTITY_ID, CONF_NAME
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.util import dt as dt_util

from ..const import CONF_SENSORS, DATA_SEEN, DATA_UPGRADED
from ..discovery.guess import async_propose_sensors, members_of
from ..engine.home import MAX_SENSORS
from ..settings.keys import area_of, entity_id_of, key_of
from ..texts.translations import plain
from .raising import async_raise, async_withdraw

NEW_SENSOR = "new_sensor"


async def async_note_upgrade(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Take all that is there as seen, for release 0.1.0 kept no record of what it had proposed."""
    if DATA_SEEN not in entry.data:
        seen = [key_of(hass, entity_id) for entity_id in await async_propose_sensors(hass)]
        data = {**entry.data, DATA_SEEN: seen, DATA_UPGRADED: dt_util.utcnow().timestamp()}
        hass.config_entries.async_update_entry(entry, data=data)


def async_note_seen(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Note the sensors that the user knows of, so that one taken off the list is not offered."""
    seen = sorted({*entry.data[DATA_SEEN], *entry.options[CONF_SENSORS]})
    hass.config_entries.async_update_entry(entry, data={**entry.data, DATA_SEEN: seen})


def candidates(hass: HomeAssistant) -> set[tuple[str | None, ...]]:
    """Return, far more cheaply than a proposal, what changes when one may have changed."""
    return {
        (each.id, each.entity_id, each.name, each.device_class, each.disabled_by, area.name)
        for each in er.async_get(hass).entities.values()
        if (area := area_of(hass, each.id))
    }


async def async_review_offers(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Offer each sensor that set-up would propose, and that the user has had no say on."""
    proposed = await async_propose_sensors(hass)
    chosen, seen = entry.options[CONF_SENSORS], set(entry.data[DATA_SEEN])
    grouped = {e for key in chosen for e in members_of(hass, entity_id_of(hass, key) or key)}
    # An ignored offer stays, or it would be made anew when its sensor has been away for a while.
    keep = {
        issue.issue_id
        for issue in ir.async_get(hass).issues.values()
        if issue.dismissed_version and issue.issue_id.removeprefix(f"{NEW_SENSOR}_") not in seen
    }
    for entity_id in proposed if len(chosen) < MAX_SENSORS else ():
        sensor = er.async_get(hass).entities[entity_id]
        old = sensor.created_at.timestamp() < entry.data.get(DATA_UPGRADED, 0)
        if old or sensor.id in seen or entity_id in grouped:
            continue
        area = area_of(hass, sensor.id)
        names = {
            CONF_NAME: er.async_get_full_entity_name(hass, sensor) or entity_id,
            CONF_ENTITY_ID: entity_id,
            "area": plain(area.name if area else ""),
        }
        issue_id = f"{NEW_SENSOR}_{sensor.id}"
        keep.add(async_raise(hass, issue_id, NEW_SENSOR, names, (NEW_SENSOR, sensor.id)))
    async_withdraw(hass, NEW_SENSOR, keep=keep)
