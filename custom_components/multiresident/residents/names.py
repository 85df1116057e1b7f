"""One name for each resident, wherever it is changed.

The name is the subentry's title. Home Assistant also lets a user rename the subentry or the
resident's device directly, and asks nobody whether the new name will do.
"""

from homeassistant.components import persistent_notification
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr

from ..const import DOMAIN, NAME
from ..texts.translations import async_texts, plain


def tidy(name: str) -> str:
    """Return a name without stray spaces."""
    return " ".join(name.split())


def comparable(name: str) -> str:
    """Return what two names have in common if they are the same."""
    return tidy(name).casefold()


async def async_settle_names(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Make a device's new name its resident's, and take back any that is blank or another's."""
    texts, registry = await async_texts(hass), dr.async_get(hass)
    devices = {
        key: device
        for device in dr.async_entries_for_config_entry(registry, entry.entry_id)
        if (key := device.config_subentry_id) and key in entry.subentries
    }
    names = {key: resident.title for key, resident in entry.subentries.items()}
    names |= {key: device.name_by_user for key, device in devices.items() if device.name_by_user}
    for key, device in devices.items():
        # The device's own name is the last that was accepted.
        if device.name and names[key] != device.name:
            others = {comparable(name) for other, name in names.items() if other != key}
            if comparable(names[key]) in {"", *others}:
                names[key] = device.name
                message = texts["name_refused"].format(resident=plain(device.name))
                persistent_notification.async_create(hass, message, NAME, f"{DOMAIN}_name_{key}")
        name = tidy(names[key])
        registry.async_update_device(device.id, name=name, name_by_user=None)
        hass.config_entries.async_update_subentry(entry, entry.subentries[key], title=name)
