"""Conditions on what a resident, or anyone, is doing and where. Unknown is false."""

from typing import ClassVar, Unpack, override

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConditionErrorMessage
from homeassistant.helpers.condition import Condition, ConditionCheckParams, ConditionConfig
from homeassistant.helpers.typing import ConfigType

from .automation import Options, validate
from .const import DOMAIN, now, to_time
from .engine.estimates import Subject
from .residents import find_resident, running


class EstimateCondition(Condition):
    """Passes when one of the values is shown, and has been for long enough."""

    subject: ClassVar[Subject]

    @classmethod
    @override
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        """Validate the options."""
        return validate(hass, cls.subject, config)

    def __init__(self, hass: HomeAssistant, config: ConditionConfig) -> None:
        super().__init__(hass, config)
        self._options = Options.read(self.subject, config.options)

    @override
    def _async_check(self, **kwargs: Unpack[ConditionCheckParams]) -> bool:
        options, resident = self._options, None
        if (coordinator := running(self._hass)) is None:
            return False
        if options.resident:
            resident = find_resident(self._hass, options.resident)
            if resident not in coordinator.engine.estimates:
                raise ConditionErrorMessage(DOMAIN, f"{options.resident} is not a resident")
        latest = now() - to_time(options.duration.total_seconds())
        return any(
            value in options.values and (not options.duration or since <= latest)
            for value, since in coordinator.durations.shown(resident, self.subject).items()
        )


class IsDoing(EstimateCondition):
    """A resident, or anyone, is doing one of some activities."""

    subject = Subject.ACTIVITY


class IsInArea(EstimateCondition):
    """A resident, or anyone, is in one of some areas."""

    subject = Subject.AREA


class IsOccupied(EstimateCondition):
    """One of some areas is occupied, by a resident or a visitor."""

    subject = Subject.OCCUPANCY


CONDITIONS: dict[str, type[Condition]] = {
    "is_doing": IsDoing,
    "is_in_area": IsInArea,
    "is_occupied": IsOccupied,
}


async def async_get_conditions(hass: HomeAssistant) -> dict[str, type[Condition]]:
    """Return the conditions."""
    return CONDITIONS
