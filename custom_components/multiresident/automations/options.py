"""The options that the triggers and conditions share: who, what or where, and for how long."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from typing import Any, Self

import probatio
from homeassistant.const import CONF_FOR, CONF_OPTIONS, CONF_TARGET
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType

from ..const import ATTR_ACTIVITY, ATTR_AREA, ATTR_RESIDENT
from ..engine.estimates import Subject
from ..issues.automations import async_watch_automations
from ..issues.settings import async_report_removed_activity
from ..residents.targets import ACTIVE_CHOICE, Target, read_target
from ..settings.activities import CONF_OWN_ACTIVITY, activities_in, activity_keys, removed_keys

CONF_BEHAVIOR = "behavior"
CONF_PAUSE = "pause"


class Behavior(StrEnum):
    """How several residents are taken together, in the words of Home Assistant's own."""

    EACH = "each"
    FIRST = "first"
    ANY = "any"
    ALL = "all"


def schemas(*behaviors: Behavior, pause: bool = False) -> dict[Subject, probatio.Schema]:
    """Return the schema for each subject."""
    reference = probatio.Any(None, str)
    chosen = probatio.Schema(dict.fromkeys((ACTIVE_CHOICE, "device", "entity"), reference))
    who = {
        probatio.Optional(ATTR_RESIDENT): probatio.Any(reference, chosen),
        probatio.Optional(CONF_BEHAVIOR): probatio.In([each.value for each in behaviors]),
    }
    values = probatio.All(cv.ensure_list, [cv.string])
    duration = {probatio.Optional(CONF_FOR): cv.positive_time_period}
    where = {probatio.Required(ATTR_AREA): probatio.All(values, probatio.Length(min=1))}
    what = {probatio.Optional(ATTR_ACTIVITY): values, probatio.Optional(CONF_OWN_ACTIVITY): values}
    if pause:
        what[probatio.Optional(CONF_PAUSE)] = cv.positive_time_period
    target = {probatio.Optional(CONF_TARGET): cv.TARGET_FIELDS}
    options = probatio.Required(CONF_OPTIONS)
    return {
        Subject.ACTIVITY: probatio.Schema({**target, options: {**who, **what, **duration}}),
        Subject.AREA: probatio.Schema({**target, options: {**who, **where, **duration}}),
        Subject.OCCUPANCY: probatio.Schema({options: {**where, **duration}}),
    }


def validate(hass: HomeAssistant, schema: probatio.Schema, config: ConfigType) -> ConfigType:
    """Check a trigger or a condition, so that one which could never be met is not silent.

    To refuse it turns off the whole automation, with whatever else that is for. So what may have
    been right when it was written is left to a repair.
    """
    validated: ConfigType = schema(config)
    known, named = activity_keys(hass), activities_in(validated[CONF_OPTIONS])
    if not (named or ATTR_AREA in validated[CONF_OPTIONS]):
        raise probatio.Invalid("an activity is required", [CONF_OPTIONS, ATTR_ACTIVITY])
    for key in sorted(named):
        if key in removed_keys(hass):
            async_report_removed_activity(hass, key)
        elif key not in known:
            problem = f"{key} is not an activity; use one of {', '.join(known)}"
            raise probatio.Invalid(problem, [CONF_OPTIONS, ATTR_ACTIVITY])
    async_watch_automations(hass)
    return validated


def is_everyone(selected: Collection[str], residents: Collection[str]) -> bool:
    """Return whether some residents are the whole of a household in which names can be mixed up."""
    return len(residents) > 1 and set(selected) >= set(residents)


@dataclass(frozen=True)
class Options:
    """A validated target and options."""

    target: Target
    behavior: Behavior
    values: frozenset[str]
    duration: timedelta
    pause: timedelta | None

    @classmethod
    def read(
        cls,
        target: dict[str, Any] | None,
        options: dict[str, Any] | None,
        default: Behavior,
    ) -> Self:
        """Return those of a trigger or a condition."""
        assert options is not None
        return cls(
            read_target(target, options.get(ATTR_RESIDENT)),
            Behavior(options.get(CONF_BEHAVIOR, default)),
            frozenset(options.get(ATTR_AREA) or activities_in(options)),
            options.get(CONF_FOR, timedelta()),
            options.get(CONF_PAUSE),
        )
