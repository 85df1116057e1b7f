"""A resident's signs: the form for one, those that are proposed, and how each is put in words."""

from collections.abc import Iterable, Sequence
from typing import Any, override

import probatio
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, CONF_ATTRIBUTE, CONF_ENTITY_ID
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import selector

from ..const import (
    ATTR_ACTIVITY,
    ATTR_AREA,
    CONF_AREAS,
    CONF_KINDS,
    CONF_PERSON,
    CONF_SIGNS,
    CONF_STATES,
    Settings,
)
from ..discovery.guess import guess_kind
from ..discovery.signs import propose_signs
from ..engine.evidence.signals import NO_STATE
from ..engine.home import MAX_SIGNS, REFINABLE
from ..settings.config import areas_of_home
from ..settings.keys import entity_id_of, key_of
from ..texts.entities import name_of
from ..texts.translations import async_activity_names, async_texts
from .fields import choice, entities, is_own, one


class _Attribute(selector.AttributeSelector):
    """Lists the attributes of whichever entity the form's picker holds."""

    CONFIG_SCHEMA = probatio.Schema({})

    @override
    def serialize(self) -> dict[str, Any]:
        return {**super().serialize(), "context": {"filter_entity": CONF_ENTITY_ID}}


class _States(selector.StateSelector):
    """Lists the states of whichever entity and attribute the form holds."""

    @override
    def serialize(self) -> dict[str, Any]:
        context = {"filter_entity": CONF_ENTITY_ID, "filter_attribute": CONF_ATTRIBUTE}
        return {**super().serialize(), "context": context}


def area_names(hass: HomeAssistant, options: Settings) -> dict[str, str]:
    """Return the name of each of the home's areas by its id, in the order of the names."""
    areas = sorted(areas_of_home(hass, options).values(), key=lambda area: area.name)
    return {area.id: area.name for area in areas}


def sign_schema(hass: HomeAssistant, options: Settings) -> probatio.Schema:
    """Return the form for one sign."""
    states = selector.StateSelectorConfig(hide_states=sorted(NO_STATE), multiple=True)
    return probatio.Schema(
        {
            probatio.Optional(CONF_ENTITY_ID): entities(hass),
            probatio.Optional(CONF_ATTRIBUTE): _Attribute({}),  # type: ignore[typeddict-item]
            probatio.Optional(CONF_STATES): _States(states),
            probatio.Optional(ATTR_AREA): one(area_names(hass, options)),
            probatio.Optional(ATTR_ACTIVITY): choice(REFINABLE, ATTR_ACTIVITY),
        }
    )


def read_states(states: Iterable[str]) -> list[str]:
    """Return the states that a user gave, once each, or none if one of them can mean nothing."""
    distinct: dict[str, str] = {}
    for state in map(str.strip, states):
        distinct.setdefault(state.casefold(), state)
    return list(distinct.values()) if NO_STATE.isdisjoint(distinct) else []


def check_source(hass: HomeAssistant, entity_id: str, attribute: str | None = None) -> str | None:
    """Return the translation key of why an entity cannot give anything away."""
    if is_own(hass, entity_id):
        return "own_sign"
    state = hass.states.get(entity_id)
    measures = state and ATTR_UNIT_OF_MEASUREMENT in state.attributes
    return "numeric_sign" if measures and not attribute else None


def read_sign(hass: HomeAssistant, user_input: Settings) -> dict[str, Any]:
    """Return the stored form of an answer that names an entity."""
    sign = {field: value for field, value in user_input.items() if value}
    states = read_states(sign.get(CONF_STATES, ()))
    return sign | {CONF_ENTITY_ID: key_of(hass, sign[CONF_ENTITY_ID]), CONF_STATES: states}


def check_sign(hass: HomeAssistant, sign: Settings, others: Sequence[Settings]) -> dict[str, str]:
    """Return, by field, the translation keys of why a resident cannot have one more sign."""
    errors = {}
    entity_id = entity_id_of(hass, sign[CONF_ENTITY_ID])
    if problem := entity_id and check_source(hass, entity_id, sign.get(CONF_ATTRIBUTE)):
        errors[CONF_ENTITY_ID] = problem
    if not sign[CONF_STATES]:
        errors[CONF_STATES] = "no_sign_state"
    if not (ATTR_AREA in sign or ATTR_ACTIVITY in sign):
        errors["base"] = "meaningless_sign"
    elif problem := check_signs([*others, sign]):
        errors["base"] = problem
    return errors


def check_signs(signs: Sequence[Settings]) -> str | None:
    """Return the translation key of why one resident cannot have all of some signs."""
    states = [
        (sign[CONF_ENTITY_ID], sign.get(CONF_ATTRIBUTE), state.casefold())
        for sign in signs
        for state in sign[CONF_STATES]
    ]
    if len(set(states)) < len(states):
        return "same_sign"
    return "too_many_signs" if len(states) > MAX_SIGNS else None


def proposed_signs(hass: HomeAssistant, options: Settings, clues: Settings) -> list[Settings]:
    """Return the signs of a resident's own devices, as far as they have none on the same entity."""
    if not (person := clues.get(CONF_PERSON) and entity_id_of(hass, clues[CONF_PERSON])):
        return []
    kinds = {
        key: options[CONF_KINDS].get(key) or guess_kind(area)
        for key, area in areas_of_home(hass, options).items()
    }
    taken = {sign[CONF_ENTITY_ID] for sign in clues.get(CONF_SIGNS, ())}
    signs: list[Settings] = []
    for proposal in propose_signs(hass, person):
        alike = [key for key, kind in kinds.items() if kind == proposal.area_kind]
        likely = [key for key in alike if key in clues.get(CONF_AREAS, ())] or alike
        area = likely[0] if len(likely) == 1 else None
        sign = {
            CONF_ENTITY_ID: key_of(hass, proposal.entity_id),
            CONF_STATES: list(proposal.states),
            CONF_ATTRIBUTE: proposal.attribute,
            ATTR_AREA: area,
            ATTR_ACTIVITY: proposal.activity and proposal.activity.value,
        }
        if (area or proposal.activity) and sign[CONF_ENTITY_ID] not in taken:
            signs.append({field: value for field, value in sign.items() if value})
    return signs


async def async_sign_labels(
    hass: HomeAssistant, options: Settings, signs: Iterable[Settings]
) -> dict[str, str]:
    """Return a line that says what each sign means, by its position."""
    texts, activities = await async_texts(hass), await async_activity_names(hass)
    areas = area_names(hass, options)

    def label(sign: Settings) -> str:
        entity_id = er.async_resolve_entity_id(er.async_get(hass), sign[CONF_ENTITY_ID])
        area = areas.get(sign[ATTR_AREA], texts["lost_area"]) if ATTR_AREA in sign else None
        meaning = (area, activities.get(sign.get(ATTR_ACTIVITY, "")))
        return texts["sign_attribute" if sign.get(CONF_ATTRIBUTE) else "sign_state"].format(
            entity=name_of(hass, entity_id) if entity_id else texts["deleted_entity"],
            attribute=sign.get(CONF_ATTRIBUTE),
            states=" / ".join(sign[CONF_STATES]),
            meaning=", ".join(filter(None, meaning)),
        )

    return {str(position): label(sign) for position, sign in enumerate(signs)}


def ticked(signs: Sequence[Settings], positions: Sequence[str]) -> list[Settings]:
    """Return the signs whose boxes are ticked."""
    return [sign for position, sign in enumerate(signs) if str(position) in positions]
