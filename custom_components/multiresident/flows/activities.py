"""The options' steps that add, change and remove own activities."""

import re
from typing import Any

import probatio
from homeassistant.config_entries import ConfigFlowResult
from homeassistant.const import CONF_ENTITY_ID, CONF_ICON, CONF_NAME
from homeassistant.helpers import selector
from homeassistant.util import slugify

from ..const import (
    ATTR_ACTIVITY,
    ATTR_AREA,
    CONF_ACTIVITIES,
    CONF_REFINES,
    CONF_REMOVED_ACTIVITIES,
    CONF_SIGN,
    CONF_STATES,
    Settings,
)
from ..engine.evidence.signals import NO_STATE
from ..engine.home import MAX_OWN_ACTIVITIES, REFINABLE
from ..residents.names import tidy
from ..settings.activities import DEFAULT_ICON, MAX_NAME, check_name, own_settings
from ..settings.keys import area_of, entity_id_of, key_of
from ..texts.entities import name_of
from ..texts.translations import plain
from .changes import ChangeSteps
from .fields import choice, entities, is_disabled, one
from .signs import area_names, check_source, read_states

_ICON = re.compile(r"[\w-]+:[\w-]+")
_LIMITS = {"max_activities": str(MAX_OWN_ACTIVITIES), "max_name": str(MAX_NAME)}
_ACTIVITY = probatio.Schema(
    {
        probatio.Required(CONF_NAME): selector.TextSelector(),
        probatio.Optional(CONF_ICON): selector.IconSelector(
            selector.IconSelectorConfig(placeholder=DEFAULT_ICON)
        ),
        probatio.Required(CONF_REFINES): choice(REFINABLE, ATTR_ACTIVITY),
    }
)


class ActivitySteps(ChangeSteps):
    """Checks against the present options at each step, which another dialog may have changed."""

    _key: str | None = None
    """That of the activity that is being changed or removed."""
    _draft: dict[str, Any]
    _entity_id: str

    @property
    def _activities(self) -> dict[str, Settings]:
        return dict(own_settings(self.config_entry.options))

    async def async_step_activities(self, user_input: None = None) -> ConfigFlowResult:
        """List the own activities, and offer what can be done with them."""
        activities = self._activities
        lines = (f"- {plain(own[CONF_NAME])}: `{key}`" for key, own in activities.items())
        return self.async_show_menu(
            step_id="activities",
            menu_options=[
                "add_activity",
                *["change_activity", "remove_activity"] * bool(activities),
            ],
            description_placeholders={"activities": "\n".join(lines)},
        )

    async def async_step_add_activity(self, user_input: None = None) -> ConfigFlowResult:
        """Start on a new activity."""
        return self._obstacle() or await self.async_step_activity()

    async def async_step_change_activity(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask which activity to change."""
        if user_input is None:
            return self._ask_which("change_activity")
        self._key = user_input[ATTR_ACTIVITY]
        return await self.async_step_activity()

    async def async_step_remove_activity(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask which activity to remove, and remove it."""
        if user_input is None:
            return self._ask_which("remove_activity")
        key = user_input[ATTR_ACTIVITY]
        self._before = {CONF_ACTIVITIES: {key: None}, CONF_REMOVED_ACTIVITIES: []}
        return self._save({CONF_ACTIVITIES: {}, CONF_REMOVED_ACTIVITIES: [key]})

    async def async_step_activity(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for a name, an icon, the built-in activity and any entity that gives it away."""
        if obstacle := self._obstacle():
            return obstacle
        errors = {}
        if user_input is None:
            known = dict(self._activities.get(self._key or "", {}))
            if CONF_SIGN in known and is_disabled(self.hass, known[CONF_SIGN][CONF_ENTITY_ID]):
                del known[CONF_SIGN]
            self._before = {CONF_ACTIVITIES: {self._key: known} if self._key else {}}
            sign = known.get(CONF_SIGN)
            entity_id = sign and entity_id_of(self.hass, sign[CONF_ENTITY_ID])
            user_input = {**known, CONF_ENTITY_ID: entity_id}
        else:
            self._draft = {field: value for field, value in user_input.items() if value}
            self._draft[CONF_NAME] = tidy(user_input[CONF_NAME])
            self._entity_id = self._draft.pop(CONF_ENTITY_ID, "")
            if not (errors := self._errors()):
                return await self.async_step_sign() if self._entity_id else self._save_draft()
        return self._ask_activity(user_input, errors)

    async def async_step_sign(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask in which states, and in which area, the entity gives the activity away."""
        if obstacle := self._obstacle():
            return obstacle
        if errors := self._errors():
            return self._ask_activity(self._draft | {CONF_ENTITY_ID: self._entity_id}, errors)
        hass, entity = self.hass, key_of(self.hass, self._entity_id)
        areas = area_names(hass, self.config_entry.options)
        if user_input is None:
            user_input = self._proposed_sign(entity)
            if user_input.get(ATTR_AREA) not in areas:
                user_input.pop(ATTR_AREA, None)
        elif states := read_states(user_input[CONF_STATES]):
            self._draft[CONF_SIGN] = user_input | {CONF_ENTITY_ID: entity, CONF_STATES: states}
            return self._save_draft()
        else:
            errors = {CONF_STATES: "no_sign_state"}
        config = selector.StateSelectorConfig(
            entity_id=self._entity_id, hide_states=sorted(NO_STATE), multiple=True
        )
        schema = {
            probatio.Required(CONF_STATES): selector.StateSelector(config),
            probatio.Optional(ATTR_AREA): one(areas),
        }
        return self.async_show_form(
            step_id="sign",
            data_schema=self.add_suggested_values_to_schema(probatio.Schema(schema), user_input),
            errors=errors,
            description_placeholders={
                "entity": plain(name_of(hass, self._entity_id)),
                "activity": plain(self._draft[CONF_NAME]),
            },
            last_step=True,
        )

    def _proposed_sign(self, entity: str) -> dict[str, Any]:
        known = self._before[CONF_ACTIVITIES].get(self._key, {}).get(CONF_SIGN)
        if known and known[CONF_ENTITY_ID] == entity:
            return dict(known)
        area, state = area_of(self.hass, entity), self.hass.states.get(self._entity_id)
        switched = state and state.state in ("on", "off")
        return {ATTR_AREA: area and area.id, CONF_STATES: ["on"] if switched else []}

    def _obstacle(self) -> ConfigFlowResult | None:
        """End the dialog if the activity cannot be saved, whatever is filled in."""
        if self._key and self._key not in self._activities:
            return self.async_abort(reason="activity_gone")
        if not self._key and len(self._activities) >= MAX_OWN_ACTIVITIES:
            return self.async_abort(reason="too_many_activities", description_placeholders=_LIMITS)
        return None

    def _errors(self) -> dict[str, str]:
        others = {key: own for key, own in self._activities.items() if key != self._key}
        errors = {}
        if problem := check_name(self._draft[CONF_NAME], others):
            errors[CONF_NAME] = problem
        if not _ICON.fullmatch(self._draft.get(CONF_ICON, DEFAULT_ICON)):
            errors[CONF_ICON] = "not_an_icon"
        if problem := self._entity_id and check_source(self.hass, self._entity_id):
            errors[CONF_ENTITY_ID] = problem
        return errors

    def _ask_activity(self, values: dict[str, Any], errors: dict[str, str]) -> ConfigFlowResult:
        schema = _ACTIVITY.extend({probatio.Optional(CONF_ENTITY_ID): entities(self.hass)})
        return self.async_show_form(
            step_id="activity",
            data_schema=self.add_suggested_values_to_schema(schema, values),
            errors=errors,
            description_placeholders=_LIMITS,
        )

    def _ask_which(self, step_id: str) -> ConfigFlowResult:
        if not (names := {key: own[CONF_NAME] for key, own in self._activities.items()}):
            return self.async_abort(reason="activity_gone")
        schema = probatio.Schema({probatio.Required(ATTR_ACTIVITY): one(names)})
        return self.async_show_form(step_id=step_id, data_schema=schema)

    def _save_draft(self) -> ConfigFlowResult:
        key = self._key or slugify(self._draft[CONF_NAME])
        self._before[CONF_REMOVED_ACTIVITIES] = [key]
        return self._save({CONF_ACTIVITIES: {key: self._draft}, CONF_REMOVED_ACTIVITIES: []})
