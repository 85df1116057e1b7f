"""The form that says what each area and each sensor is for. Their names are its fields' names."""

from collections.abc import Mapping
from math import isfinite
from typing import Any, NamedTuple

import probatio
from homeassistant.const import CONF_ENTITY_ID
from homeassistant.core import HomeAssistant, split_entity_id
from homeassistant.data_entry_flow import section

from ..const import CONF_INVERTED, CONF_KINDS, CONF_ROLE, CONF_SENSORS, Settings
from ..discovery.guess import guess_kind
from ..engine.home import Kind, Role
from ..settings.config import areas_in_use, areas_of_home, distinct
from ..settings.keys import area_of, entity_id_of
from ..texts.entities import sensor_name
from ..texts.translations import plain
from .fields import choice, number, offer, several
from .levels import LEVEL_SETTINGS, level_of
from .roles import INVERTIBLE, needs_level, roles_of

ROLES = "roles"
THRESHOLDS = "thresholds"


class Refusal(NamedTuple):
    """What is wrong with a form: a translation key, and the names that its text lists."""

    key: str
    names: str = ""
    field: str = "base"
    """Where it is shown. The top of a long form is out of sight when its button is pressed."""


def sensor_labels(hass: HomeAssistant, sensors: Mapping[str, Settings]) -> dict[str, str]:
    """Return a distinct name for each usable sensor that says where it is, area by area."""
    named = sorted(
        (area.name, sensor_name(hass, key), key)
        for key in sensors
        if entity_id_of(hass, key) and (area := area_of(hass, key))
    )
    labels = distinct(label for _, label, _ in named)
    return {key: label for (_, _, key), label in zip(named, labels, strict=True)}


class RoomsForm:
    """Holds on to the names and units that it shows, which may change while it is open."""

    def __init__(self, hass: HomeAssistant, options: Settings) -> None:
        self._options = options
        areas, known = areas_of_home(hass, options), options.get(CONF_KINDS, {})
        self._areas = dict(sorted((area.name, key) for key, area in areas.items()))
        self._in_use = areas_in_use(hass, options).keys()
        self._keys = {v: key for key, v in sensor_labels(hass, options[CONF_SENSORS]).items()}
        self._sensors = {label: options[CONF_SENSORS][key] for label, key in self._keys.items()}
        self._roles, self._levels = {}, {}
        for label, settings in self._sensors.items():
            # A role that it has stays possible, whatever has become of the entity.
            possible = {*roles_of(hass, settings[CONF_ENTITY_ID]), settings[CONF_ROLE]}
            self._roles[label] = [role for role in Role if role in possible]
            self._levels[label] = level_of(hass, settings[CONF_ENTITY_ID], settings)
        self._values: dict[str, Any] = {
            CONF_KINDS: {
                name: known.get(key) or guess_kind(areas[key]).value
                for name, key in self._areas.items()
            },
            ROLES: {label: settings[CONF_ROLE] for label, settings in self._sensors.items()},
            CONF_INVERTED: [k for k, s in options[CONF_SENSORS].items() if s.get(CONF_INVERTED)],
        }

    def schema(self) -> probatio.Schema:
        """Return the fields, filled in with the last answer."""
        values, kind = self._values, choice(Kind, "kind")

        def area_field(name: str) -> probatio.Marker:
            value = values[CONF_KINDS].get(name)
            if self._areas[name] in self._in_use:
                return probatio.Required(name, default=value)
            # Clearing it takes the area out of the home.
            return probatio.Optional(name, description={"suggested_value": value})

        sections: dict[str, dict[Any, Any]] = {
            CONF_KINDS: {area_field(name): kind for name in self._areas},
            ROLES: {
                probatio.Required(label, default=values[ROLES][label]): offer(roles, "role")
                for label, roles in self._roles.items()
            },
            THRESHOLDS: {
                probatio.Required(label, default=value): number(self._levels[label].unit)
                for label, value in self._thresholds().items()
            },
        }
        schema: dict[Any, Any] = {
            probatio.Required(name): section(probatio.Schema(fields))
            for name, fields in sections.items()
            if fields
        }
        if invertible := self._invertible():
            inverted = [key for key in values[CONF_INVERTED] if key in invertible]
            field = probatio.Optional(CONF_INVERTED, description={"suggested_value": inverted})
            schema[field] = several(invertible)
        return probatio.Schema(schema)

    def take(self, user_input: Settings) -> Refusal | None:
        """Take an answer, and return what is wrong with it."""
        self._values = {CONF_KINDS: {}, ROLES: {}, THRESHOLDS: {}, CONF_INVERTED: [], **user_input}
        roles, levels = self._values[ROLES], self._thresholds()
        problems = {
            "wrong_role": [label for label in roles if roles[label] not in self._roles[label]],
            "level_needed": [label for label in levels if label not in self._values[THRESHOLDS]],
            "wrong_level": [k for k, value in levels.items() if not self._levels[k].allows(value)],
        }
        for label in problems["wrong_role"]:
            roles[label] = self._sensors[label][CONF_ROLE]
        for label, value in self._values[THRESHOLDS].items():
            if not isfinite(value):  # A form cannot carry it.
                self._values[THRESHOLDS][label] = self._levels[label].value
        for key, labels in problems.items():
            if labels:
                field = ROLES if key == "wrong_role" else THRESHOLDS
                return Refusal(key, plain(", ".join(labels)), field)
        return None

    def options(self) -> dict[str, Any]:
        """Return the sensors and the kinds of the last answer."""
        sensors, levels = dict(self._options[CONF_SENSORS]), self._thresholds()
        for label, key in self._keys.items():
            replaced = (*LEVEL_SETTINGS, CONF_INVERTED)
            sensors[key] = {f: value for f, value in sensors[key].items() if f not in replaced}
            sensors[key][CONF_ROLE] = self._values[ROLES][label]
            if label in levels:
                sensors[key] |= self._levels[label].settings(levels[label])
            if key in self._values[CONF_INVERTED]:
                sensors[key][CONF_INVERTED] = True
        kinds = {self._areas[name]: kind for name, kind in self._values[CONF_KINDS].items()}
        return {CONF_SENSORS: sensors, CONF_KINDS: kinds}

    def _thresholds(self) -> dict[str, float]:
        return {
            label: self._values.get(THRESHOLDS, {}).get(label, self._levels[label].value)
            for label, role in self._values[ROLES].items()
            if needs_level(self._sensors[label][CONF_ENTITY_ID], role)
        }

    def _invertible(self) -> dict[str, str]:
        return {
            self._keys[label]: label
            for label, settings in self._sensors.items()
            if split_entity_id(settings[CONF_ENTITY_ID])[0] in INVERTIBLE
        }
