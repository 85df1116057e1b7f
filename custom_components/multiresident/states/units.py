"""Keeping a meter's readings in the unit in which its level was set."""

from decimal import Decimal
from functools import cache

from homeassistant.components.sensor.const import UNIT_CONVERTERS
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, STATE_UNKNOWN
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.util.unit_conversion import BaseUnitConverter

from ..const import CONF_ABOVE, CONF_SENSORS, CONF_UNIT
from ..settings.keys import entity_id_of


def convert(state: str, unit: object, to: str | None) -> str:
    """Return a reading in another unit, or as it is if there is no way from one to the other."""
    if not isinstance(unit, str) or not to or unit == to or not (converter := _converter(unit, to)):
        return state
    try:
        value = converter.convert(float(state), unit, to)
    except ValueError:
        return state
    except ZeroDivisionError:
        return STATE_UNKNOWN
    # Rounded, or 0.03 kW could come out a hair above a level of 30 W.
    return f"{Decimal(f'{value:.12g}'):f}"


def convertible(unit: str, to: str | None) -> bool:
    """Return whether two units measure the same thing."""
    return bool(to and _converter(unit, to))


@cache
def _converter(*units: str) -> type[BaseUnitConverter] | None:
    return next((c for c in UNIT_CONVERTERS.values() if c.VALID_UNITS.issuperset(units)), None)


@callback
def async_record_units(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Note the present unit beside each level that was set without one, before it can change."""
    sensors = dict(entry.options[CONF_SENSORS])
    for key, settings in sensors.items():
        lacks_one = CONF_ABOVE in settings and not settings.get(CONF_UNIT)
        if lacks_one and (unit := unit_of(hass, key)):
            sensors[key] = {**settings, CONF_UNIT: unit}
    hass.config_entries.async_update_entry(entry, options={**entry.options, CONF_SENSORS: sensors})


def unit_of(hass: HomeAssistant, key: str) -> str | None:
    """Return an entity's unit, also while it has no state."""
    state = hass.states.get(entity_id_of(hass, key) or key)
    registered = er.async_get(hass).async_get(key)
    unit = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) if state else None
    unit = unit or (registered and registered.unit_of_measurement)
    return str(unit) if unit else None
