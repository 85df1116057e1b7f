"""The two screens that set-up and the options share: which sensors, and what everything is for."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

import probatio
from homeassistant.config_entries import ConfigEntryBaseFlow, ConfigFlowResult, OptionsFlow
from homeassistant.const import CONF_ENTITY_ID, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from sqlalchemy.exc import SQLAlchemyError

from ..const import CONF_ROLE, CONF_SENSORS, Settings, now
from ..discovery.guess import guess_role, members_of
from ..engine.home import AWAY, DAY, MAX_AREAS, MAX_SENSORS, Change, Role
from ..history.recorder import async_read_history
from ..settings.config import areas_in_use
from ..settings.keys import area_of, key_of
from ..texts.entities import name_of
from ..texts.translations import plain
from .fields import is_disabled, is_own
from .roles import roles_of, sensor_picker
from .rooms import Refusal, RoomsForm

MIN_SENSORS = 2
"""With one, there is no movement to follow."""
BEHAVIOUR_DAYS = 3
"""Enough history to tell a radar from a PIR, and quick to read."""


class SensorSteps(ConfigEntryBaseFlow):
    """Fills in the sensors and kinds of `_options`, keeping what the user confirmed before."""

    _options: dict[str, Any]
    _disabled: list[str]
    """The keys of the sensors that the list left out."""
    _rooms: RoomsForm

    @abstractmethod
    async def _async_sensors_done(self) -> ConfigFlowResult:
        """Go on to whatever follows."""

    async def _async_choose_sensors(
        self, step_id: str, proposed: list[str], user_input: dict[str, Any] | None
    ) -> ConfigFlowResult:
        hass, known = self.hass, self._options.get(CONF_SENSORS, {})
        if user_input is None:
            self._disabled = [key for key in known if is_disabled(hass, key)]
            proposed = _by_area(hass, proposed)
            refusal = None if proposed or self._disabled else Refusal("none_found")
        else:
            proposed = list(dict.fromkeys(user_input.get(CONF_SENSORS, ())))
            keys = {*self._disabled, *(key_of(hass, entity_id) for entity_id in proposed)}
            refusal = check_home(hass, {**self._options, CONF_SENSORS: keys})
            if len(keys) <= MAX_SENSORS:
                refusal = _check_entities(hass, proposed, known) or refusal
            if not refusal:
                kept = {key: known[key] for key in self._disabled}
                self._options[CONF_SENSORS] = kept | await async_settings(hass, proposed, known)
                self._rooms = RoomsForm(hass, self._options)
                return await self.async_step_rooms()
        schema = probatio.Schema({probatio.Optional(CONF_SENSORS): sensor_picker(hass)})
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(schema, {CONF_SENSORS: proposed}),
            errors={"base": refusal.key} if refusal else None,
            description_placeholders=placeholders(refusal),
            last_step=False,
        )

    async def async_step_rooms(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Confirm each area's kind and each sensor's role."""
        refusal = None
        if user_input is not None and not (refusal := self._rooms.take(user_input)):
            self._options |= self._rooms.options()
            return await self._async_sensors_done()
        return self.async_show_form(
            step_id="rooms",
            data_schema=self._rooms.schema(),
            errors={refusal.field: refusal.key} if refusal else None,
            description_placeholders=placeholders(refusal),
            last_step=isinstance(self, OptionsFlow),
        )


def placeholders(refusal: Refusal | None) -> dict[str, str]:
    """Return what the text of a refusal may mention."""
    return {
        "names": refusal.names if refusal else "",
        "max_sensors": str(MAX_SENSORS),
        "max_areas": str(MAX_AREAS),
    }


def check_home(hass: HomeAssistant, options: Settings) -> Refusal | None:
    """Return why the sensors and areas of some options are too few or too many, if they are."""
    if len(options[CONF_SENSORS]) > MAX_SENSORS:
        return Refusal("too_many_sensors")
    if len(options[CONF_SENSORS]) < MIN_SENSORS:
        return Refusal("too_few_sensors")
    return check_areas(areas_in_use(hass, options))


def check_areas(areas: Mapping[str, object]) -> Refusal | None:
    """Return why a home cannot have some areas, if it cannot."""
    if AWAY in areas:
        return Refusal("area_called_away")
    return Refusal("too_many_areas") if len(areas) > MAX_AREAS else None


def _check_entities(hass: HomeAssistant, chosen: list[str], known: Settings) -> Refusal | None:
    tests: dict[str, Callable[[str], object]] = {
        "own_entity": lambda e: is_own(hass, e),
        "group_and_member": lambda e: not set(members_of(hass, e)).isdisjoint(chosen),
        "no_area": lambda e: area_of(hass, e) is None,
        "no_role": lambda e: not (key_of(hass, e) in known or roles_of(hass, e)),
    }
    for key, fails in tests.items():
        if failing := [name_of(hass, entity_id) for entity_id in chosen if fails(entity_id)]:
            return Refusal(key, plain(", ".join(failing)))
    return None


def _by_area(hass: HomeAssistant, entity_ids: Iterable[str]) -> list[str]:
    """Sort entities by area and name. Those with no area need attention, and come first."""

    def place(entity_id: str) -> tuple[str, str]:
        area = area_of(hass, entity_id)
        return area.name.casefold() if area else "", name_of(hass, entity_id).casefold()

    return sorted(entity_ids, key=place)


async def async_settings(
    hass: HomeAssistant, chosen: list[str], known: Settings
) -> dict[str, dict[str, Any]]:
    """Return each sensor's settings by key: those it has, or else a guess at its role."""
    registry = er.async_get(hass)
    keys = {entity_id: key_of(hass, entity_id) for entity_id in chosen}
    new = {key: registry.entities[e] for e, key in keys.items() if key not in known}
    binary = {e.entity_id: key for key, e in new.items() if e.domain == Platform.BINARY_SENSOR}
    possible = {key: roles_of(hass, entry.entity_id) for key, entry in new.items()}
    past: defaultdict[str, list[Change]] = defaultdict(list)
    # The history only sharpens a guess, so a database in trouble must not stop the set-up.
    with suppress(SQLAlchemyError):
        for change in await async_read_history(hass, binary, now() - BEHAVIOUR_DAYS * DAY, now()):
            past[change.entity].append(change)
    guessed = {}
    for key, entry in new.items():
        # A control is the weakest evidence, and so the least harmful role to be wrong about.
        preferred = (guess_role(hass, entry, past[key]), Role.CONTROL, *possible[key])
        guessed[key] = {CONF_ROLE: next(role for role in preferred if role in possible[key]).value}
    return {key: {**(guessed.get(key) or known[key]), CONF_ENTITY_ID: e} for e, key in keys.items()}
