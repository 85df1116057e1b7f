"""The level above which a meter is on, and the rise in humidity that is a shower."""

from typing import Any, NamedTuple

from homeassistant.const import UnitOfPower
from homeassistant.core import HomeAssistant

from ..const import CONF_ABOVE, CONF_RISE, CONF_UNIT, Settings
from ..discovery.description import device_class_of
from ..engine.guesses import DEFAULT_RISE, DEFAULT_WATTS
from ..states.units import convert, convertible, unit_of

HUMIDITY = "humidity"
LEVEL_SETTINGS = (CONF_ABOVE, CONF_RISE, CONF_UNIT)

MAX_LEVEL = 1e9
"""More than a home's meter reads in any unit, and far from overflowing in a conversion."""
MAX_RISE = 100
"""Percentage points."""


class Level(NamedTuple):
    """A sensor's level as a form shows it, in the entity's present unit."""

    field: str
    value: float
    unit: str | None
    stored: Settings
    """The settings that it stands for as long as the user leaves it alone."""

    def allows(self, value: float) -> bool:
        """Return whether a value can work."""
        return 0 < value < MAX_RISE if self.field == CONF_RISE else 0 <= value <= MAX_LEVEL

    def settings(self, value: float) -> dict[str, Any]:
        """Return the settings for the value that the user submitted."""
        if self.stored and value == self.value:
            return dict(self.stored)
        unit = {CONF_UNIT: self.unit} if self.unit and self.field == CONF_ABOVE else {}
        return {self.field: value, **unit}


def level_of(hass: HomeAssistant, entity_id: str, settings: Settings) -> Level:
    """Return the level that a sensor's settings give, or else a usual one."""
    unit = unit_of(hass, entity_id) or settings.get(CONF_UNIT)
    if (rise := settings.get(CONF_RISE)) is not None:
        return Level(CONF_RISE, rise, unit, {})
    if (above := settings.get(CONF_ABOVE)) is None:
        if device_class_of(hass, entity_id) == HUMIDITY:
            return Level(CONF_RISE, DEFAULT_RISE, unit, {})
        is_power = convertible(UnitOfPower.WATT, unit)
        usual = float(convert(str(DEFAULT_WATTS), UnitOfPower.WATT, unit)) if is_power else 0
        return Level(CONF_ABOVE, usual, unit, {})
    given_in = settings.get(CONF_UNIT)
    shown = float(convert(str(min(above, MAX_LEVEL)), given_in, unit))
    stored = {CONF_ABOVE: above, CONF_UNIT: given_in} if given_in else {}
    return Level(CONF_ABOVE, shown, unit, stored)
