"""Adding a resident, and changing their name, clues or signs."""

from typing import Any

import probatio
from homeassistant.config_entries import (
    SOURCE_RECONFIGURE,
    ConfigSubentry,
    ConfigSubentryFlow,
    SubentryFlowResult,
)
from homeassistant.const import CONF_ENTITY_ID, CONF_NAME
from homeassistant.data_entry_flow import AbortFlow
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import selector

from ..const import (
    ATTR_AREA,
    CONF_AREAS,
    CONF_LABEL,
    CONF_NEVER_ALONE,
    CONF_PERSON,
    CONF_SENSORS,
    CONF_SIGNS,
    CONF_TRACKER,
    Settings,
)
from ..engine.home import MAX_RESIDENTS
from ..residents.names import tidy
from ..settings.keys import entity_id_of, is_untracked, key_of
from ..texts.translations import async_texts, plain
from .changes import merge
from .fields import checklist, entities, is_disabled, is_own, one, several
from .household import LIMITS, belongings, check_residents, sort_belongings
from .signs import (
    area_names,
    async_sign_labels,
    check_sign,
    check_signs,
    proposed_signs,
    read_sign,
    sign_schema,
    ticked,
)

THEIRS = "theirs"
EDIT_SIGN = "edit_sign"
NEW_SIGN = "new"

_ENTITY_CLUES = {
    CONF_PERSON: ("person", "device_tracker"),
    CONF_TRACKER: ("sensor", "device_tracker"),
    CONF_LABEL: ("input_select", "input_text", "select", "sensor"),
}


class ResidentFlow(ConfigSubentryFlow):
    """One form, for a new resident or a known one, with a side trip for each sign."""

    _before: dict[str, Any]
    """The name and the clues that the form opened with."""
    _draft: dict[str, Any]
    """The same, as last submitted."""
    _listed: list[Settings]
    """The signs that have a box: the resident's, and those that are proposed."""
    _editing: Settings | None = None
    _proposed: list[Settings]

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        """Add a resident."""
        if len(self._get_entry().subentries) >= MAX_RESIDENTS:
            return self.async_abort(reason="too_many_residents", description_placeholders=LIMITS)
        return await self.async_step_reconfigure(user_input)

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Change a resident."""
        if user_input is None:
            self._open()
            return await self._async_ask()
        hass = self.hass
        self._draft = {
            CONF_NAME: tidy(user_input[CONF_NAME]),
            **sort_belongings(user_input.get(THEIRS, []), self._get_entry().options),
            **{f: key_of(hass, user_input[f]) for f in _ENTITY_CLUES if f in user_input},
            CONF_NEVER_ALONE: user_input[CONF_NEVER_ALONE],
            CONF_SIGNS: ticked(self._listed, user_input.get(CONF_SIGNS, ())),
        }
        if errors := self._errors():
            return await self._async_ask(errors)
        if position := user_input.get(EDIT_SIGN):
            self._editing = None if position == NEW_SIGN else self._listed[int(position)]
            return await self.async_step_sign()
        if self._draft.get(CONF_PERSON) != self._before.get(CONF_PERSON):
            proposed = proposed_signs(hass, self._get_entry().options, self._draft)
            self._proposed = [sign for sign in proposed if sign not in self._listed]
            if self._proposed:
                return await self.async_step_signs()
        return self._save()

    async def async_step_sign(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        """Ask for one sign, and go back to the resident's form."""
        hass, options, old, errors = self.hass, self._get_entry().options, self._editing, {}
        if user_input is None:
            user_input = dict(old or {})
            if old:
                key = old[CONF_ENTITY_ID]
                user_input[CONF_ENTITY_ID] = er.async_resolve_entity_id(er.async_get(hass), key)
                if old.get(ATTR_AREA) not in area_names(hass, options):
                    user_input.pop(ATTR_AREA, None)
        elif not user_input.get(CONF_ENTITY_ID):
            return await self._async_ask()
        else:
            sign = read_sign(hass, user_input)
            others = [each for each in self._draft[CONF_SIGNS] if each != old]
            if not (errors := check_sign(hass, sign, others)):
                self._listed = [sign if each == old else each for each in self._listed]
                self._listed += [] if sign in self._listed else [sign]
                self._draft[CONF_SIGNS] = [*others, sign]
                return await self._async_ask()
        return self.async_show_form(
            step_id="sign",
            data_schema=self.add_suggested_values_to_schema(sign_schema(hass, options), user_input),
            errors=errors,
            description_placeholders={"resident": plain(self._draft[CONF_NAME]), **LIMITS},
            last_step=False,
        )

    async def async_step_signs(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Have the signs of a newly chosen person's devices confirmed."""
        if user_input is not None:
            self._listed += self._proposed
            self._draft[CONF_SIGNS] += ticked(self._proposed, user_input.get(CONF_SIGNS, ()))
            errors = self._errors()
            return await self._async_ask(errors) if errors else self._save()
        labels = await async_sign_labels(self.hass, self._get_entry().options, self._proposed)
        schema = probatio.Schema({probatio.Optional(CONF_SIGNS): checklist(labels)})
        return self.async_show_form(
            step_id="signs",
            data_schema=self.add_suggested_values_to_schema(schema, {CONF_SIGNS: list(labels)}),
            last_step=True,
        )

    @property
    def _known(self) -> ConfigSubentry | None:
        if self.source != SOURCE_RECONFIGURE:
            return None
        if known := self._get_entry().subentries.get(self._reconfigure_subentry_id):
            return known
        raise AbortFlow("resident_gone")

    def _present(self) -> dict[str, Any]:
        known = self._known
        return {**known.data, CONF_NAME: known.title} if known else {}

    def _open(self) -> None:
        hass, present = self.hass, self._present()
        entity_clues = {field: present[field] for field in _ENTITY_CLUES if field in present}
        self._before = {
            CONF_NAME: present.get(CONF_NAME),
            CONF_AREAS: list(present.get(CONF_AREAS, ())),
            CONF_SENSORS: [k for k in present.get(CONF_SENSORS, ()) if not is_disabled(hass, k)],
            **{field: key for field, key in entity_clues.items() if not is_disabled(hass, key)},
            CONF_NEVER_ALONE: present.get(CONF_NEVER_ALONE, False),
            CONF_SIGNS: list(present.get(CONF_SIGNS, ())),
        }
        self._draft = self._before
        proposed = proposed_signs(hass, self._get_entry().options, present)
        self._listed = [*self._before[CONF_SIGNS], *proposed]

    def _changed(self) -> tuple[str, dict[str, Any]]:
        clues = merge(self._before, self._draft, self._present())
        return clues.pop(CONF_NAME), clues

    def _errors(self) -> dict[str, str]:
        hass, known, (name, clues) = self.hass, self._known, self._changed()
        if any(is_own(hass, self._draft[field]) for field in _ENTITY_CLUES if field in self._draft):
            return {"base": "own_entity"}
        person = self._draft.get(CONF_PERSON)
        if person and person != self._before.get(CONF_PERSON) and is_untracked(hass, person):
            return {CONF_PERSON: "untracked_person"}
        subentries = self._get_entry().subentries.values()
        others = [(each.title, each.data) for each in subentries if each is not known]
        error = check_residents([*others, (name, clues)]) or check_signs(clues.get(CONF_SIGNS, ()))
        return {"base": error} if error else {}

    def _save(self) -> SubentryFlowResult:
        name, clues = self._changed()
        if known := self._known:
            return self.async_update_and_abort(self._get_entry(), known, title=name, data=clues)
        return self.async_create_entry(title=name, data=clues)

    async def _async_ask(self, errors: dict[str, str] | None = None) -> SubentryFlowResult:
        hass, options, draft = self.hass, self._get_entry().options, self._draft
        choices, texts = belongings(hass, options), await async_texts(hass)
        signs = await async_sign_labels(hass, options, self._listed)
        schema: dict[Any, Any] = {
            probatio.Required(CONF_NAME): selector.TextSelector(),
            probatio.Optional(THEIRS): several(choices),
            probatio.Optional(CONF_PERSON): entities(hass, *_ENTITY_CLUES[CONF_PERSON]),
            probatio.Optional(CONF_TRACKER): entities(hass, *_ENTITY_CLUES[CONF_TRACKER]),
            **({probatio.Optional(CONF_SIGNS): checklist(signs)} if signs else {}),
            probatio.Optional(EDIT_SIGN): one({NEW_SIGN: texts["new_sign"], **signs}),
            probatio.Required(CONF_NEVER_ALONE, default=False): selector.BooleanSelector(),
            probatio.Optional(CONF_LABEL): entities(hass, *_ENTITY_CLUES[CONF_LABEL]),
        }
        values = draft | {
            THEIRS: [key for key in (*draft[CONF_AREAS], *draft[CONF_SENSORS]) if key in choices],
            CONF_SIGNS: [key for key in signs if self._listed[int(key)] in draft[CONF_SIGNS]],
            **{f: entity_id_of(hass, draft[f]) for f in _ENTITY_CLUES if f in draft},
        }
        return self.async_show_form(
            step_id=self.source,
            data_schema=self.add_suggested_values_to_schema(probatio.Schema(schema), values),
            errors=errors,
            description_placeholders=LIMITS,
        )
