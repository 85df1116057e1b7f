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

from .coordinator import Coordinator, MultiResidentConfigEntry
from .entity import MultiResidentEntity

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class Description(BinarySensorEntityDescription):
    """A binary sensor. Its function is given the key of its area or floor."""

    value_fn: Callable[[Coordinator, str], bool | None]
    per_floor: bool = False


AREA_SENSOR = Description(
    key="occupancy",
    translation_key="occupancy",
    device_class=BinarySensorDeviceClass.OCCUPANCY,
    value_fn=lambda c, area: area in c.engine.household.occupied,
)

HOUSEHOLD_SENSORS = (
    Description(
        key="everyone_asleep",
        translation_key="everyone_asleep",
        value_fn=lambda c, _: c.engine.household.everyone_asleep,
    ),
    Description(
        key="unexplained_presence",
        translation_key="unexplained_presence",
        device_class=BinarySensorDeviceClass.OCCUPANCY,
        value_fn=lambda c, _: c.engine.household.unexplained_presence,
    ),
    Description(
        key="occupancy",
        translation_key="occupancy",
        device_class=BinarySensorDeviceClass.OCCUPANCY,
        per_floor=True,
        value_fn=lambda c, floor: (
            c.publisher.floors[floor].occupied if c.publisher.floors else None
        ),
    ),
    Description(
        key="everyone_asleep",
        translation_key="floor_everyone_asleep",
        per_floor=True,
        value_fn=lambda c, floor: (
            c.publisher.floors[floor].everyone_asleep if c.publisher.floors else None
        ),
    ),
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: MultiResidentConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the binary sensors."""
    coordinator = entry.runtime_data
    config = coordinator.config
    # Areas come first, so that one which is named like a floor keeps the plain entity id.
    async_add_entities(
        [BinarySensor(coordinator, AREA_SENSOR, area=area) for area in config.home.areas]
        + [
            BinarySensor(coordinator, each, floor=floor)
            for each in HOUSEHOLD_SENSORS
            for floor in (config.floor_names if each.per_floor else [None])
        ]
    )


class BinarySensor(MultiResidentEntity, BinarySensorEntity):
    """Something that is or is not so of the household."""

    entity_description: Description

    @property
    @override
    def is_on(self) -> bool | None:
        """Whether it is so, or None when that cannot be told."""
        return self.entity_description.value_fn(self.coordinator, self._subject)

    @override
    def _showing(self) -> object:
        return self.is_on
