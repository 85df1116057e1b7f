"""Finding the running home, and the resident that an action, trigger or condition names."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from .const import DOMAIN
from .coordinator import Coordinator


def running(hass: HomeAssistant) -> Coordinator | None:
    """Return the home's coordinator, if it is running."""
    entries = hass.config_entries.async_loaded_entries(DOMAIN)
    # An entry that is waiting for a resident is loaded, and has none.
    return getattr(entries[0], "runtime_data", None) if entries else None


def find_resident(hass: HomeAssistant, reference: str) -> str | None:
    """Return the key of a resident, given their device's id or one of their entities."""
    found = dr.async_get(hass).async_get(reference) or er.async_get(hass).async_get(reference)
    key = found.config_subentry_id if found else None
    ours = any(key in entry.subentries for entry in hass.config_entries.async_entries(DOMAIN))
    return key if ours else None
