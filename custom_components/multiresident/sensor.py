"""Sensors: each resident's activity, area and day, the count in each area, the household's."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, override

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import ATTR_AREA_ID, PERCENTAGE, EntityCategory, UnitOfTime
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import ATTR_BUILT_IN, local_time, to_datetime
from .coordinator import Coordinator, MultiResidentConfigEntry
from .engine.days.history import Today
from .engine.days.routine import Verdict
from .engine.estimates import Status
from .engine.home import AWAY, HOUR
from .entity import MultiResidentEntity
from .texts.routine import explain_routine

PARALLEL_UPDATES = 0

type Value = str | float | datetime | None


@dataclass(frozen=True, kw_only=True)
class Description(SensorEntityDescription):
    """A sensor. Its functions are given the key of its resident or area."""

    value_fn: Callable[[Coordinator, str], Value]
    attributes_fn: Callable[[Coordinator, str], dict[str, Any] | None] = lambda *_: None
    icon_fn: Callable[[Coordinator, str], str | None] = lambda *_: None
    options_fn: Callable[[Coordinator], list[str]] | None = None
    last_reset_fn: Callable[[Coordinator, str], datetime | None] = lambda *_: None


def _moment(time: int | None) -> datetime | None:
    return None if time is None else to_datetime(time)


def _hours(time: int | None) -> float | None:
    return None if time is None else round(time / HOUR, 2)


def _daily[T](read: Callable[[Today], T]) -> Callable[[Coordinator, str], T | None]:
    return lambda c, resident: read(c.publisher.today[resident]) if c.publisher.today else None


def _routine_details(coordinator: Coordinator, resident: str) -> dict[str, Any] | None:
    today = coordinator.publisher.today.get(resident)
    return explain_routine(coordinator.hass, today.routine) if today else None


def _activity(coordinator: Coordinator, resident: str) -> str | None:
    estimate = coordinator.engine.estimates[resident]
    return estimate.shown_own or estimate.shown_activity


def _built_in(coordinator: Coordinator, resident: str) -> dict[str, Any]:
    activity = coordinator.engine.estimates[resident].shown_activity
    return {ATTR_BUILT_IN: activity and activity.value}


def _own_icon(coordinator: Coordinator, resident: str) -> str | None:
    own = coordinator.engine.estimates[resident].shown_own
    return own and coordinator.config.activity_appearances[own].icon


def _area_name(coordinator: Coordinator, resident: str) -> str | None:
    return coordinator.config.place_name(coordinator.engine.estimates[resident].shown_area)


def _area_id(coordinator: Coordinator, resident: str) -> dict[str, Any]:
    area = coordinator.engine.estimates[resident].shown_area
    return {ATTR_AREA_ID: None if area == AWAY else area}


def _status_details(coordinator: Coordinator, _: str) -> dict[str, Any]:
    at_fault = map(coordinator.config.entity_ids.__getitem__, coordinator.engine.household.faults)
    return {"sensors_at_fault": sorted(at_fault), "progress": coordinator.progress}


RESIDENT_SENSORS = (
    Description(
        key="activity",
        translation_key="activity",
        device_class=SensorDeviceClass.ENUM,
        options_fn=lambda c: list(c.config.home.activity_keys),
        value_fn=_activity,
        attributes_fn=_built_in,
        icon_fn=_own_icon,
    ),
    Description(key="area", translation_key="area", value_fn=_area_name, attributes_fn=_area_id),
    Description(
        key="last_active",
        translation_key="last_active",
        device_class=SensorDeviceClass.TIMESTAMP,
        value_fn=lambda c, resident: _moment(c.engine.estimates[resident].last_active),
    ),
    Description(
        key="confidence",
        translation_key="confidence",
        native_unit_of_measurement=PERCENTAGE,
        entity_category=EntityCategory.DIAGNOSTIC,
        entity_registry_enabled_default=False,
        value_fn=lambda c, resident: round(100 * c.engine.estimates[resident].confidence),
    ),
    Description(
        key="sleep",
        translation_key="sleep",
        device_class=SensorDeviceClass.DURATION,
        state_class=SensorStateClass.MEASUREMENT,
        native_unit_of_measurement=UnitOfTime.HOURS,
        suggested_display_precision=1,
        value_fn=_daily(lambda today: _hours(today.sleep)),
    ),
    # No timestamp class: users' copies of the care check-in take any such sensor for `last_active`.
    Description(
        key="woke_up",
        translation_key="woke_up",
        value_fn=_daily(lambda today: local_time(today.woke_up)),
    ),
    Description(
        key="time_away",
        translation_key="time_away",
        device_class=SensorDeviceClass.DURATION,
        # Not `TOTAL_INCREASING`, to which a correction downwards would be a new day.
        state_class=SensorStateClass.TOTAL,
        native_unit_of_measurement=UnitOfTime.HOURS,
        suggested_display_precision=1,
        value_fn=_daily(lambda today: _hours(today.time_away)),
        last_reset_fn=_daily(lambda today: to_datetime(today.midnight)),
    ),
    Description(
        key="night_trips",
        translation_key="night_trips",
        state_class=SensorStateClass.MEASUREMENT,
        value_fn=_daily(lambda today: today.night_trips),
    ),
    Description(
        key="routine",
        translation_key="routine",
        device_class=SensorDeviceClass.ENUM,
        options=[verdict.value for verdict in Verdict],
        value_fn=_daily(lambda today: today.routine.verdict),
        attributes_fn=_routine_details,
    ),
)

AREA_SENSOR = Description(
    key="people",
    translation_key="people",
    state_class=SensorStateClass.MEASUREMENT,
    value_fn=lambda c, area: c.engine.household.people[area],
)

HOUSEHOLD_SENSORS = (
    Description(
        key="people_home",
        translation_key="people_home",
        state_class=SensorStateClass.MEASUREMENT,
        value_fn=lambda c, _: c.engine.household.people_home,
    ),
    Description(
        key="last_active",
        translation_key="last_active",
        device_class=SensorDeviceClass.TIMESTAMP,
        value_fn=lambda c, _: _moment(c.engine.household.last_active),
    ),
    Description(
        key="status",
        translation_key="status",
        device_class=SensorDeviceClass.ENUM,
        options=[status.value for status in Status],
        entity_category=EntityCategory.DIAGNOSTIC,
        value_fn=lambda c, _: c.status,
        attributes_fn=_status_details,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: MultiResidentConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the sensors."""
    coordinator = entry.runtime_data
    home = coordinator.config.home
    for resident in home.residents:
        async_add_entities(
            [Sensor(coordinator, each, resident=resident) for each in RESIDENT_SENSORS],
            config_subentry_id=resident,
        )
    async_add_entities(
        [Sensor(coordinator, each) for each in HOUSEHOLD_SENSORS]
        + [Sensor(coordinator, AREA_SENSOR, area=area) for area in home.areas]
    )


class Sensor(MultiResidentEntity, SensorEntity):
    """One of the engine's estimates."""

    entity_description: Description

    @property
    @override
    def native_value(self) -> Value:
        """The estimate, or None while it is too uncertain."""
        return self.entity_description.value_fn(self.coordinator, self._subject)

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any] | None:
        """The particulars."""
        return self.entity_description.attributes_fn(self.coordinator, self._subject)

    @property
    @override
    def options(self) -> list[str] | None:
        """The states that an enumeration can have."""
        description = self.entity_description
        return (
            description.options_fn(self.coordinator) if description.options_fn else super().options
        )

    @property
    @override
    def icon(self) -> str | None:
        """An icon that `icons.json` cannot give."""
        return self.entity_description.icon_fn(self.coordinator, self._subject)

    @property
    @override
    def last_reset(self) -> datetime | None:
        """When a total last began at zero."""
        return self.entity_description.last_reset_fn(self.coordinator, self._subject)

    @override
    def _showing(self) -> object:
        return self.native_value, self.extra_state_attributes, self.last_reset
