"""Adding a resident, and changing their name or clues."""

from collections.abc import Iterable
from typing import Any

import probatio
from homeassistant.config_entries import ConfigSubentry, ConfigSubentryFlow, SubentryFlowResult
from homeassistant.const import CONF_NAME
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import selector

from ..const import (
    CONF_AREAS,
    CONF_LABEL,
    CONF_NEVER_ALONE,
    CONF_PERSON,
    CONF_SENSORS,
    CONF_TRACKER,
    DOMAIN,
    Settings,
)
from ..engine.home import MAX_RESIDENTS
from ..layout import areas_of_home
from ..registry import entity_id_of, key_of
from .fields import entities, several
from .sensors import sensor_labels

THEIRS = "theirs"
LIMITS = {"max_residents": str(MAX_RESIDENTS)}

_ENTITY_CLUES = {
    CONF_PERSON: ["person", "device_tracker"],
    CONF_TRACKER: ["sensor"],
    CONF_LABEL: ["input_select", "input_text", "select", "sensor"],
}


def belongings(hass: HomeAssistant, options: Settings) -> dict[str, str]:
    """Return the name of each area and sensor that can be mostly one resident's, by key."""
    areas = areas_of_home(hass, options).values()
    names = {area.id: area.name for area in sorted(areas, key=lambda area: area.name)}
    return names | sensor_labels(hass, options[CONF_SENSORS])


def sort_belongings(theirs: list[str], options: Settings) -> dict[str, list[str]]:
    """Return the clues that an answer to "what is mostly theirs" gives."""
    return {
        CONF_AREAS: [key for key in theirs if key not in options[CONF_SENSORS]],
        CONF_SENSORS: [key for key in theirs if key in options[CONF_SENSORS]],
    }


def check_residents(residents: Iterable[tuple[str, Settings]]) -> str | None:
    """Return the translation key of why some names and clues cannot be a household."""
    residents = list(residents)
    names = [name.casefold() for name, _ in residents]
    problems = {
        "no_residents": not names,
        "too_many_residents": len(names) > MAX_RESIDENTS,
        "blank_name": not all(names),
        "same_name": len(set(names)) < len(names),
        "nobody_alone": all(clues.get(CONF_NEVER_ALONE) for _, clues in residents),
    }
    for field in (CONF_PERSON, CONF_TRACKER):
        taken = [clues[field] for _, clues in residents if field in clues]
        problems[f"same_{field}"] = len(set(taken)) < len(taken)
    return next((key for key, found in problems.items() if found), None)


class ResidentFlow(ConfigSubentryFlow):
    """One form, for a new resident or a known one."""

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        """Add a resident."""
        if len(self._get_entry().subentries) >= MAX_RESIDENTS:
            return self.async_abort(reason="too_many_residents", description_placeholders=LIMITS)
        return self._ask("user", None, user_input)

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Change a resident."""
        return self._ask("reconfigure", self._get_reconfigure_subentry(), user_input)

    def _ask(
        self, step_id: str, known: ConfigSubentry | None, user_input: dict[str, Any] | None
    ) -> SubentryFlowResult:
        hass, entry, error = self.hass, self._get_entry(), None
        choices = belongings(hass, entry.options)
        if user_input is not None:
            name = user_input[CONF_NAME].strip()
            keys = {f: key_of(hass, user_input[f]) for f in _ENTITY_CLUES if f in user_input}
            clues = {
                **sort_belongings(user_input.get(THEIRS, []), entry.options),
                **keys,
                CONF_NEVER_ALONE: user_input[CONF_NEVER_ALONE],
            }
            others = [
                (sub.title, sub.data) for sub in entry.subentries.values() if sub is not known
            ]
            sources = map(er.async_get(hass).async_get, keys.values())
            if any(source and source.platform == DOMAIN for source in sources):
                error = "own_entity"
            elif not (error := check_residents([*others, (name, clues)])):
                if known:
                    return self.async_update_and_abort(entry, known, title=name, data=clues)
                return self.async_create_entry(title=name, data=clues)
        elif known:
            theirs = (*known.data.get(CONF_AREAS, ()), *known.data.get(CONF_SENSORS, ()))
            user_input = {
                CONF_NAME: known.title,
                THEIRS: [key for key in theirs if key in choices],
                CONF_NEVER_ALONE: known.data.get(CONF_NEVER_ALONE, False),
            } | {f: entity_id_of(hass, known.data[f]) for f in _ENTITY_CLUES if f in known.data}

        def picker(field: str) -> selector.EntitySelector:
            return entities([{"domain": _ENTITY_CLUES[field]}], multiple=False)

        schema = probatio.Schema(
            {
                probatio.Required(CONF_NAME): selector.TextSelector(),
                probatio.Optional(THEIRS): several(choices),
                probatio.Optional(CONF_PERSON): picker(CONF_PERSON),
                probatio.Optional(CONF_TRACKER): picker(CONF_TRACKER),
                probatio.Required(CONF_NEVER_ALONE, default=False): selector.BooleanSelector(),
                probatio.Optional(CONF_LABEL): picker(CONF_LABEL),
            }
        )
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(schema, user_input),
            errors={"base": error} if error else None,
            description_placeholders=LIMITS,
        )
