"""The options that the triggers and conditions share: who, what or where, and for how long."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Self

import probatio
from homeassistant.const import CONF_FOR, CONF_OPTIONS
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType

from .activities import activity_keys, removed_keys
from .const import ATTR_ACTIVITY, ATTR_AREA, ATTR_RESIDENT
from .engine.estimates import Subject
from .issues.settings import async_report_removed_activity
from .residents import find_resident


def _schema(field: str, *, named: bool = True) -> probatio.Schema:
    # A blueprint's input that was left blank arrives as None or an empty string.
    who = {probatio.Optional(ATTR_RESIDENT): probatio.Any(None, str)} if named else {}
    return probatio.Schema(
        {
            probatio.Required(CONF_OPTIONS): {
                **who,
                probatio.Required(field): probatio.All(
                    cv.ensure_list, [cv.string], probatio.Length(min=1)
                ),
                probatio.Optional(CONF_FOR): cv.positive_time_period,
            }
        }
    )


SCHEMAS = {
    Subject.ACTIVITY: _schema(ATTR_ACTIVITY),
    Subject.AREA: _schema(ATTR_AREA),
    Subject.OCCUPANCY: _schema(ATTR_AREA, named=False),
}


def validate(hass: HomeAssistant, subject: Subject, config: ConfigType) -> ConfigType:
    """Check a trigger or a condition, so that one which could never be met is not silent."""
    validated: ConfigType = SCHEMAS[subject](config)
    reference = validated[CONF_OPTIONS].get(ATTR_RESIDENT)
    if reference and find_resident(hass, reference) is None:
        raise probatio.Invalid(f"{reference} is not a resident", [CONF_OPTIONS, ATTR_RESIDENT])
    known = activity_keys(hass)
    for key in validated[CONF_OPTIONS].get(ATTR_ACTIVITY, ()):
        # To refuse it would turn off the whole automation, with whatever else it is for.
        if key in removed_keys(hass):
            async_report_removed_activity(hass, key)
        elif key not in known:
            problem = f"{key} is not an activity; use one of {', '.join(known)}"
            raise probatio.Invalid(problem, [CONF_OPTIONS, ATTR_ACTIVITY])
    return validated


@dataclass(frozen=True)
class Options:
    """Validated options."""

    resident: str | None
    """A device or an entity of theirs, or None for anyone."""
    values: frozenset[str]
    duration: timedelta

    @classmethod
    def read(cls, subject: Subject, options: dict[str, Any] | None) -> Self:
        """Return the options of a trigger or condition on a subject."""
        assert options is not None
        return cls(
            options.get(ATTR_RESIDENT) or None,
            frozenset(options[ATTR_ACTIVITY if subject is Subject.ACTIVITY else ATTR_AREA]),
            options.get(CONF_FOR, timedelta()),
        )
