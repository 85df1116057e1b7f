"""What all the entities share: they write a state only when what they show has changed."""

from abc import abstractmethod
from functools import partial
from typing import override

from homeassistant.const import ATTR_FLOOR_ID
from homeassistant.core import callback
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity import Entity, EntityDescription

from .const import DOMAIN, NAME, SIGNAL_RENAME, SIGNAL_UPDATE
from .coordinator import Coordinator


class MultiResidentEntity(Entity):
    """An entity of the household's device or, given a resident, of theirs."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(
        self,
        coordinator: Coordinator,
        description: EntityDescription,
        *,
        resident: str | None = None,
        area: str | None = None,
        floor: str | None = None,
    ) -> None:
        self.coordinator = coordinator
        self.entity_description = description
        self._subject = resident or area or floor or ""
        self._area, self._floor = area, floor
        self._shown: object = None
        owner = resident or coordinator.entry.entry_id
        # A floor and an area may have the same id, but no id has a colon.
        place = f"floor:{floor}" if floor else area
        self._attr_unique_id = "_".join(filter(None, (owner, place, description.key)))
        device = partial(
            DeviceInfo,
            identifiers={(DOMAIN, owner)},
            entry_type=DeviceEntryType.SERVICE,
            manufacturer=NAME,
        )
        self._attr_device_info = (
            device(name=coordinator.config.resident_names[resident], model="Resident")
            if resident
            else device(translation_key="household")
        )
        if floor:
            self._attr_extra_state_attributes = {ATTR_FLOOR_ID: floor}
        self._name_after_place()
        coordinator.unique_ids.add(self._attr_unique_id)

    @abstractmethod
    def _showing(self) -> object:
        """Return the state and the attributes, in any form that can be compared."""

    @override
    async def async_added_to_hass(self) -> None:
        """Follow the engine."""
        self._shown = self._showing()
        self.async_on_remove(async_dispatcher_connect(self.hass, SIGNAL_UPDATE, self._refresh))
        self.async_on_remove(async_dispatcher_connect(self.hass, SIGNAL_RENAME, self._rename))

    def _name_after_place(self) -> None:
        config = self.coordinator.config
        if self._area or self._floor:
            names = config.area_names if self._area else config.floor_names
            self._attr_translation_placeholders = {"area": names[self._subject]}

    @callback
    def _rename(self) -> None:
        self._name_after_place()
        # Home Assistant caches the name, and new placeholders do not make it look again.
        self.__dict__.pop("name", None)
        self._shown = self._showing()
        self.async_write_ha_state()

    @callback
    def _refresh(self) -> None:
        if (showing := self._showing()) != self._shown:
            self._shown = showing
            self.async_write_ha_state()
