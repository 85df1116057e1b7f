"""The words for the reasons behind an estimate, which the card and `explain` share."""

from collections.abc import Mapping
from typing import Self

from homeassistant.core import HomeAssistant

from ..engine.engine import Engine
from ..engine.estimates import Ground, Reason
from ..settings.config import HomeConfig
from .entities import sensor_name
from .translations import Sentence, async_activity_names, async_texts


class Reasons:
    """Puts the engine's grounds into sentences in the home's language."""

    def __init__(
        self, hass: HomeAssistant, texts: Mapping[str, str], activities: Mapping[str, str]
    ) -> None:
        self._hass, self._texts, self._activities = hass, texts, activities

    @classmethod
    async def async_load(cls, hass: HomeAssistant) -> Self:
        """Read the translations."""
        return cls(hass, await async_texts(hass), await async_activity_names(hass))

    def for_area(self, config: HomeConfig, engine: Engine, resident: str) -> list[Sentence]:
        """Return why a resident is thought to be where they are."""
        return [
            Sentence(
                self._texts[_area_key(reason)],
                self._names(config, resident, reason.area, reason.sensor)
                | {"other": config.resident_names.get(reason.other or "")},
                reason.time,
            )
            for reason in engine.explain(resident)
        ]

    def for_activity(self, config: HomeConfig, engine: Engine, resident: str) -> list[Sentence]:
        """Return why they are thought to be doing what they are."""
        estimate = engine.estimates[resident]
        own = config.activity_appearances.get(estimate.own or "")
        activity = own.name if own else self._activities[estimate.activity]
        return [
            Sentence(
                self._texts[f"activity_reason_{reason.ground}"],
                self._names(config, resident, reason.area, reason.sensor) | {"activity": activity},
                reason.time,
            )
            for reason in engine.explain_activity(resident)
        ]

    def _names(
        self, config: HomeConfig, resident: str, area: str | None, sensor: str | None
    ) -> dict[str, str | None]:
        return {
            "resident": config.resident_names[resident],
            "area": config.area_names.get(area or "", self._texts["away"]),
            "sensor": sensor and sensor_name(self._hass, sensor),
        }


def _area_key(reason: Reason) -> str:
    placeless = reason.ground is Ground.SIGN and reason.area is None
    return "reason_sign_of_activity" if placeless else f"reason_{reason.ground}"
