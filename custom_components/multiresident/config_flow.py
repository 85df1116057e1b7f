"""Set-up: sensors, what they are for, residents, what is mostly whose, and any signs."""

from typing import Any, override

import probatio
from homeassistant.config_entries import (
    ConfigEntry,
    ConfigFlow,
    ConfigFlowResult,
    ConfigSubentryData,
    ConfigSubentryFlow,
)
from homeassistant.core import callback
from homeassistant.helpers import selector

from .const import (
    CONF_NEVER_ALONE,
    CONF_PERSON,
    CONF_PETS,
    CONF_SIGNS,
    CONF_VACUUMS,
    DATA_SEEN,
    DOMAIN,
    NAME,
    SUBENTRY_RESIDENT,
    Settings,
)
from .discovery.guess import async_propose_sensors, guess_belongings, propose_people
from .engine.separation.advice import advise
from .flows.fields import checklist, entities, several
from .flows.household import LIMITS, belongings, check_residents, sort_belongings
from .flows.options import MultiResidentOptionsFlow
from .flows.resident import ResidentFlow
from .flows.sensors import SensorSteps
from .flows.signs import async_sign_labels, check_signs, proposed_signs, ticked
from .residents.names import tidy
from .settings.config import build_config
from .settings.keys import is_untracked, key_of
from .texts.advice import async_word_advice
from .texts.entities import name_of
from .texts.translations import async_texts

PEOPLE = "people"
NAMES = "names"
CHILDREN = "children"

_NAMES = selector.TextSelector(selector.TextSelectorConfig(multiple=True))


class MultiResidentConfigFlow(SensorSteps, ConfigFlow, domain=DOMAIN):
    """Every screen comes filled in, so that a typical home only confirms."""

    def __init__(self) -> None:
        self._options = {}
        self._residents: dict[str, dict[str, Any]] = {}
        self._seen: set[str] = set()
        self._untracked: list[str] = []
        self._proposed: dict[str, list[Settings]] = {}

    @staticmethod
    @callback
    @override
    def async_get_options_flow(config_entry: ConfigEntry) -> MultiResidentOptionsFlow:
        """Return the options."""
        return MultiResidentOptionsFlow()

    @classmethod
    @callback
    @override
    def async_get_supported_subentry_types(
        cls, config_entry: ConfigEntry
    ) -> dict[str, type[ConfigSubentryFlow]]:
        """Each resident is a subentry."""
        return {SUBENTRY_RESIDENT: ResidentFlow}

    @override
    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Propose the sensors."""
        proposed = await async_propose_sensors(self.hass) if user_input is None else []
        self._seen.update(key_of(self.hass, entity_id) for entity_id in proposed)
        return await self._async_choose_sensors("user", proposed, user_input)

    @override
    async def _async_sensors_done(self) -> ConfigFlowResult:
        return await self.async_step_residents()

    async def async_step_residents(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask who lives here."""
        hass, error = self.hass, None
        if user_input is not None:
            residents: list[tuple[str, dict[str, Any]]] = [
                (tidy(name_of(hass, person)), self._clues_of(person))
                for person in user_input.get(PEOPLE, ())
            ]
            self._untracked = [name for name, clues in residents if not clues]
            for field in (NAMES, CHILDREN):
                names = filter(None, map(tidy, user_input.get(field, ())))
                residents += [(name, {CONF_NEVER_ALONE: field == CHILDREN}) for name in names]
            if not (error := check_residents(residents)):
                self._residents = dict(residents)
                vacuums = [key_of(hass, e) for e in hass.states.async_entity_ids("vacuum")]
                self._options |= {CONF_PETS: user_input[CONF_PETS], CONF_VACUUMS: vacuums}
                return await self.async_step_clues(None if len(residents) > 1 else {})
        schema = {
            probatio.Optional(PEOPLE): entities(hass, "person", multiple=True),
            probatio.Optional(NAMES): _NAMES,
            probatio.Optional(CHILDREN): _NAMES,
            probatio.Required(CONF_PETS, default=False): selector.BooleanSelector(),
        }
        return self.async_show_form(
            step_id="residents",
            data_schema=self.add_suggested_values_to_schema(
                probatio.Schema(schema), user_input or {PEOPLE: propose_people(hass)}
            ),
            errors={"base": error} if error else None,
            description_placeholders=LIMITS,
            last_step=False,
        )

    async def async_step_clues(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask what is mostly each resident's. The fields' names serve as their labels."""
        hass, options, label = self.hass, self._options, (await async_texts(self.hass))["theirs"]
        fields = {name: label.format(resident=name) for name in self._residents}
        if user_input is None:
            choices = belongings(hass, options)
            schema = {probatio.Optional(field): several(choices) for field in fields.values()}
            guesses = {
                field: guess_belongings(hass, name, choices) for name, field in fields.items()
            }
            return self.async_show_form(
                step_id="clues",
                data_schema=self.add_suggested_values_to_schema(probatio.Schema(schema), guesses),
            )
        for name, clues in self._residents.items():
            clues.update(sort_belongings(user_input.get(fields[name], []), options))
            if signs := proposed_signs(hass, options, clues):
                self._proposed[name] = signs
        return await self.async_step_signs() if self._proposed else await self._async_create()

    async def async_step_signs(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Have the signs of the residents' own devices confirmed."""
        label, error = (await async_texts(self.hass))["their_signs"], None
        fields = {name: label.format(resident=name) for name in self._proposed}
        if user_input is not None:
            for name, signs in self._proposed.items():
                self._residents[name][CONF_SIGNS] = ticked(signs, user_input.get(fields[name], ()))
                error = error or check_signs(self._residents[name][CONF_SIGNS])
            if not error:
                return await self._async_create()
        labels = {
            fields[name]: await async_sign_labels(self.hass, self._options, signs)
            for name, signs in self._proposed.items()
        }
        schema = {probatio.Optional(field): checklist(each) for field, each in labels.items()}
        return self.async_show_form(
            step_id="signs",
            data_schema=self.add_suggested_values_to_schema(
                probatio.Schema(schema),
                user_input or {field: list(each) for field, each in labels.items()},
            ),
            errors={"base": error} if error else None,
            description_placeholders=LIMITS,
            last_step=True,
        )

    def _clues_of(self, person: str) -> dict[str, Any]:
        return {} if is_untracked(self.hass, person) else {CONF_PERSON: key_of(self.hass, person)}

    async def _async_create(self) -> ConfigFlowResult:
        hass, options = self.hass, self._options
        residents = {name: (name, clues) for name, clues in self._residents.items()}
        config = build_config(hass, options, residents)
        advice = await async_word_advice(hass, config, advise(config.home), self._untracked)
        return self.async_create_entry(
            title=NAME,
            data={DATA_SEEN: sorted(self._seen)},
            options=options,
            subentries=[
                ConfigSubentryData(
                    subentry_type=SUBENTRY_RESIDENT, title=name, data=clues, unique_id=None
                )
                for name, clues in residents.values()
            ],
            description_placeholders={"advice": advice},
        )
