"""Conditions on what residents, or anyone, are doing and where. Unknown is false."""

from collections.abc import Sequence
from typing import ClassVar, Unpack, override

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConditionErrorMessage
from homeassistant.helpers.condition import Condition, ConditionCheckParams, ConditionConfig
from homeassistant.helpers.typing import ConfigType

from .automations.options import Behavior, Options, is_everyone, schemas, validate
from .const import DOMAIN, now, to_time
from .coordinator import Coordinator, running
from .engine.estimates import Subject
from .residents.targets import select

SCHEMAS = schemas(Behavior.ANY, Behavior.ALL)


class EstimateCondition(Condition):
    """Passes when one of the values is shown, and has been for long enough."""

    subject: ClassVar[Subject]

    @classmethod
    @override
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        """Validate the target and the options."""
        return validate(hass, SCHEMAS[cls.subject], config)

    def __init__(self, hass: HomeAssistant, config: ConditionConfig) -> None:
        super().__init__(hass, config)
        self._options = Options.read(config.target, config.options, Behavior.ANY)

    @override
    def _async_check(self, **kwargs: Unpack[ConditionCheckParams]) -> bool:
        options = self._options
        if (coordinator := running(self._hass)) is None:
            return False
        if not (group := self._group(coordinator)):
            return False
        latest = now() - to_time(options.duration.total_seconds())
        met = (
            any(
                value in options.values and (not options.duration or since <= latest)
                for value, since in coordinator.durations.shown(each, self.subject).items()
            )
            for each in group
        )
        return all(met) if options.behavior is Behavior.ALL else any(met)

    def _group(self, coordinator: Coordinator) -> Sequence[str | None]:
        """Return the residents to ask about or, as None, anyone."""
        options = self._options
        if not options.target.included:
            return [None]
        selected, lost = select(self._hass, options.target)
        if lost and not selected:
            raise ConditionErrorMessage(DOMAIN, f"{', '.join(lost)} is not a resident")
        everyone = is_everyone(selected, coordinator.engine.estimates)
        return [None] if everyone and options.behavior is Behavior.ANY else selected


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
