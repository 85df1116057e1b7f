"""The two screens that set-up and the options share: which sensors, and what everything is for."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import probatio
from homeassistant.config_entries import ConfigEntryBaseFlow, ConfigFlowResult, OptionsFlow
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, CONF_ENTITY_ID, Platform, UnitOfPower
from homeassistant.core import HomeAssistant
from homeassistant.data_entry_flow import section
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import selector
from homeassistant.util.unit_conversion import PowerConverter
from sqlalchemy.exc import SQLAlchemyError

from ..const import (
    CONF_ABOVE,
    CONF_KINDS,
    CONF_RISE,
    CONF_ROLE,
    CONF_SENSORS,
    DOMAIN,
    Settings,
    now,
)
from ..discovery.guess import device_class_of, guess_kind, guess_role, members_of
from ..engine.guesses import DEFAULT_RISE, DEFAULT_WATTS, SWITCHING
from ..engine.home import AWAY, DAY, MAX_AREAS, MAX_SENSORS, Change, Kind, Role
from ..history import async_read_history
from ..layout import areas_in_use, areas_of_home, distinct
from ..registry import area_of, entity_id_of, key_of
from ..wording import name_of, plain, sensor_name
from .fields import choice, entities

MIN_SENSORS = 2
"""With one, there is no movement to follow."""
BEHAVIOUR_DAYS = 3
"""Enough history to tell a radar from a PIR, and quick to read."""

ROLES = "roles"
THRESHOLDS = "thresholds"

_USABLE: list[selector.EntityWithDeviceFilterSelectorConfig] = [
    {"domain": list(SWITCHING)},
    {"domain": "sensor", "device_class": ["current", "humidity", "power", "volume_flow_rate"]},
]


class Refusal(NamedTuple):
    """What is wrong with a form: a translation key, and the names that its text lists."""

    key: str
    names: str = ""


class SensorSteps(ConfigEntryBaseFlow):
    """Fills in the sensors and kinds of `_options`, keeping what the user confirmed before."""

    _options: dict[str, Any]

    @abstractmethod
    async def _async_sensors_done(self) -> ConfigFlowResult:
        """Go on to whatever follows."""

    async def _async_choose_sensors(
        self, step_id: str, proposed: list[str], user_input: dict[str, Any] | None
    ) -> ConfigFlowResult:
        refusal = None if proposed else Refusal("none_found")
        if user_input is not None:
            proposed = list(dict.fromkeys(user_input.get(CONF_SENSORS, ())))
            if not (refusal := check_sensors(self.hass, proposed, self._options)):
                settings = await _async_settings(self.hass, proposed, self._options)
                self._options[CONF_SENSORS] = settings
                return await self.async_step_rooms()
        schema = probatio.Schema({probatio.Optional(CONF_SENSORS): entities(_USABLE)})
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(schema, {CONF_SENSORS: proposed}),
            errors={"base": refusal.key} if refusal else None,
            description_placeholders={
                "names": refusal.names if refusal else "",
                "max_sensors": str(MAX_SENSORS),
                "max_areas": str(MAX_AREAS),
            },
            last_step=False,
        )

    async def async_step_rooms(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Confirm each area's kind and each sensor's role. Their names are the fields' names."""
        hass, known = self.hass, self._options.get(CONF_KINDS, {})
        areas, in_use = areas_of_home(hass, self._options), areas_in_use(hass, self._options)
        labels = sensor_labels(hass, self._options[CONF_SENSORS])
        sensors = {label: self._options[CONF_SENSORS][key] for key, label in labels.items()}
        thresholds = {
            label: (settings, field)
            for label, settings in sensors.items()
            for field in settings.keys() & {CONF_ABOVE, CONF_RISE}
        }
        if user_input is not None:
            for label, role in user_input[ROLES].items():
                sensors[label][CONF_ROLE] = role
            for label, value in user_input.get(THRESHOLDS, {}).items():
                settings, field = thresholds[label]
                settings[field] = value
            kinds = user_input[CONF_KINDS]
            self._options[CONF_KINDS] = {
                key: kinds[area.name] for key, area in areas.items() if area.name in kinds
            }
            return await self._async_sensors_done()

        def area_field(area: ar.AreaEntry) -> probatio.Marker:
            if area.id in in_use:
                default = known.get(area.id, guess_kind(area).value)
                return probatio.Required(area.name, default=default)
            # Clearing it takes the area out of the home.
            return probatio.Optional(area.name, description={"suggested_value": known[area.id]})

        kind, role = choice(Kind, "kind"), choice(Role, "role")
        sections: dict[str, dict[Any, Any]] = {
            CONF_KINDS: {
                area_field(area): kind for area in sorted(areas.values(), key=lambda a: a.name)
            },
            ROLES: {
                probatio.Required(label, default=settings[CONF_ROLE]): role
                for label, settings in sensors.items()
            },
            THRESHOLDS: {
                probatio.Required(label, default=settings[field]): _number(hass, settings)
                for label, (settings, field) in thresholds.items()
            },
        }
        schema = {
            probatio.Required(name): section(probatio.Schema(fields))
            for name, fields in sections.items()
            if fields
        }
        return self.async_show_form(
            step_id="rooms",
            data_schema=probatio.Schema(schema),
            last_step=isinstance(self, OptionsFlow),
        )


def sensor_labels(hass: HomeAssistant, sensors: Mapping[str, Settings]) -> dict[str, str]:
    """Return a distinct name for each usable sensor that says where it is, area by area."""
    named = sorted(
        (area.name, sensor_name(hass, key), key)
        for key in sensors
        if entity_id_of(hass, key) and (area := area_of(hass, key))
    )
    labels = distinct(label for _, label, _ in named)
    return {key: label for (_, _, key), label in zip(named, labels, strict=True)}


def check_sensors(hass: HomeAssistant, chosen: list[str], options: Settings) -> Refusal | None:
    """Return why some entities cannot be the home's sensors, if they cannot."""
    if len(chosen) > MAX_SENSORS:
        return Refusal("too_many_sensors")
    registry = er.async_get(hass)
    tests: dict[str, Callable[[str], object]] = {
        "own_entity": lambda e: (entry := registry.async_get(e)) and entry.platform == DOMAIN,
        "group_and_member": lambda e: not set(members_of(hass, e)).isdisjoint(chosen),
        "no_area": lambda e: area_of(hass, e) is None,
    }
    for key, fails in tests.items():
        if failing := [name_of(hass, entity_id) for entity_id in chosen if fails(entity_id)]:
            return Refusal(key, plain(", ".join(failing)))
    if len(chosen) < MIN_SENSORS:
        return Refusal("too_few_sensors")
    return check_areas(areas_in_use(hass, {**options, CONF_SENSORS: chosen}))


def check_areas(areas: Mapping[str, object]) -> Refusal | None:
    """Return why a home cannot have some areas, if it cannot."""
    if AWAY in areas:
        return Refusal("area_called_away")
    return Refusal("too_many_areas") if len(areas) > MAX_AREAS else None


async def _async_settings(
    hass: HomeAssistant, chosen: list[str], options: Settings
) -> dict[str, dict[str, Any]]:
    """Return each sensor's settings by key: those it has, or else guesses."""
    known, registry = options.get(CONF_SENSORS, {}), er.async_get(hass)
    keys = {entity_id: key_of(hass, entity_id) for entity_id in chosen}
    new = {key: registry.entities[e] for e, key in keys.items() if key not in known}
    binary = {e.entity_id: key for key, e in new.items() if e.domain == Platform.BINARY_SENSOR}
    past: defaultdict[str, list[Change]] = defaultdict(list)
    # The history only sharpens a guess, so a database in trouble must not stop the set-up.
    with suppress(SQLAlchemyError):
        for change in await async_read_history(hass, binary, now() - BEHAVIOUR_DAYS * DAY, now()):
            past[change.entity].append(change)
    guessed = {
        key: {CONF_ROLE: guess_role(hass, entry, past[key]).value} | _threshold(hass, entry)
        for key, entry in new.items()
    }
    return {key: {**(guessed.get(key) or known[key]), CONF_ENTITY_ID: e} for e, key in keys.items()}


def _threshold(hass: HomeAssistant, entry: er.RegistryEntry) -> dict[str, Any]:
    if entry.domain != Platform.SENSOR:
        return {}
    if device_class_of(hass, entry) == "humidity":
        return {CONF_RISE: DEFAULT_RISE}
    if (unit := _unit(hass, entry.entity_id)) in PowerConverter.VALID_UNITS:
        return {CONF_ABOVE: PowerConverter.convert(DEFAULT_WATTS, UnitOfPower.WATT, unit)}
    return {CONF_ABOVE: 0}


def _number(hass: HomeAssistant, settings: Settings) -> selector.NumberSelector:
    config = selector.NumberSelectorConfig(min=0, step="any", mode=selector.NumberSelectorMode.BOX)
    if unit := _unit(hass, settings[CONF_ENTITY_ID]):
        config["unit_of_measurement"] = unit
    return selector.NumberSelector(config)


def _unit(hass: HomeAssistant, entity_id: str) -> str | None:
    state = hass.states.get(entity_id)
    return state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) if state else None
