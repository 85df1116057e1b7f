"""Binary sensors, which need no names: occupancy, everyone asleep and unexplained presence."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import override

from homeassistant.components.binary_sensor import (
    BinarySensorEntity,
    BinarySensorEntityDescription,
)
from homeassistant.components.binary_sensor.const import BinarySensorDeviceClass
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import MultiResidentConfigEntry
from .engine.estimates import Household
from .entity import MultiResidentEntity

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class Description(BinarySensorEntityDescription):
    """A binary sensor. Its function is given the key of its area."""

    value_fn: Callable[[Household, str], bool | None]


AREA_SENSOR = Description(
    key="occupancy",
    translation_key="occupancy",
    device_class=BinarySensorDeviceClass.OCCUPANCY,
    value_fn=lambda household, area: area in household.occupied,
)

HOUSEHOLD_SENSORS = (
    Description(
        key="everyone_asleep",
        translation_key="everyone_asleep",
        value_fn=lambda household, _: household.everyone_asleep,
    ),
    Description(
        key="unexplained_presence",
        translation_key="unexplained_presence",
        device_class=BinarySensorDeviceClass.OCCUPANCY,
        value_fn=lambda household, _: household.unexplained_presence,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: MultiResidentConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the binary sensors."""
    coordinator = entry.runtime_data
    async_add_entities(
        [BinarySensor(coordinator, each) for each in HOUSEHOLD_SENSORS]
        + [BinarySensor(coordinator, AREA_SENSOR, area=a) for a in coordinator.layout.home.areas]
    )


class BinarySensor(MultiResidentEntity, BinarySensorEntity):
    """Something that is or is not so of the household."""

    entity_description: Description

    @property
    @override
    def is_on(self) -> bool | None:
        """Whether it is so, or None when that cannot be told."""
        return self.entity_description.value_fn(self.coordinator.engine.household, self._subject)

    @override
    def _showing(self) -> object:
        return self.is_on
