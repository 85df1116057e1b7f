"""Selectors that several dialogs use.

Home Assistant's own refuse a value in untranslated words, so these let it through to the step.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, override

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import selector

from ..const import DOMAIN
from ..settings.keys import entity_id_of


class _Offer(selector.SelectSelector):
    @override
    def __call__(self, data: Any) -> Any:
        return probatio.Schema(str)(data)


class _Number(selector.NumberSelector):
    @override
    def __call__(self, data: Any) -> float:
        value: float = probatio.Coerce(float)(data)
        return value


class _Picker(selector.EntitySelector):
    @override
    def __call__(self, data: Any) -> str | list[str]:
        config = selector.EntitySelectorConfig(multiple=self.config["multiple"])
        return selector.EntitySelector(config)(data)


class Rows(selector.ObjectSelector):
    """A list of small forms. The step checks that their required fields are filled in."""

    @override
    def __call__(self, data: Any) -> Any:
        """Validate the fields that are given."""
        fields = {
            name: selector.ObjectSelectorField(selector=field["selector"])
            for name, field in self.config["fields"].items()
        }
        config = selector.ObjectSelectorConfig(fields=fields, multiple=True)
        return selector.ObjectSelector(config)(data)


def choice(values: Iterable[StrEnum], translation_key: str) -> selector.SelectSelector:
    """Return a drop-down list of an enum's translated values."""
    return selector.SelectSelector(
        selector.SelectSelectorConfig(
            options=[value.value for value in values],
            translation_key=translation_key,
            mode=selector.SelectSelectorMode.DROPDOWN,
        )
    )


def offer(values: Iterable[StrEnum], translation_key: str) -> selector.SelectSelector:
    """Return a `choice` whose answer the step checks."""
    return _Offer(choice(values, translation_key).config)


def one(labels: Mapping[str, str]) -> selector.SelectSelector:
    """Return a drop-down list of labelled keys."""
    return _labelled(labels, selector.SelectSelectorMode.DROPDOWN, multiple=False)


def several(labels: Mapping[str, str]) -> selector.SelectSelector:
    """Return a drop-down list from which any number of labelled keys can be taken."""
    return _labelled(labels, selector.SelectSelectorMode.DROPDOWN, multiple=True)


def checklist(labels: Mapping[str, str]) -> selector.SelectSelector:
    """Return a box to tick for each labelled key."""
    return _labelled(labels, selector.SelectSelectorMode.LIST, multiple=True)


def _labelled(
    labels: Mapping[str, str], mode: selector.SelectSelectorMode, *, multiple: bool
) -> selector.SelectSelector:
    options = [selector.SelectOptionDict(value=key, label=label) for key, label in labels.items()]
    return selector.SelectSelector(
        selector.SelectSelectorConfig(options=options, multiple=multiple, mode=mode)
    )


def number(unit: str | None = None, *, whole: bool = False) -> selector.NumberSelector:
    """Return a box for a number, whose range the step checks."""
    config = selector.NumberSelectorConfig(
        step=1 if whole else "any", mode=selector.NumberSelectorMode.BOX
    )
    if unit:
        config["unit_of_measurement"] = unit
    return _Number(config)


def entities(
    hass: HomeAssistant, *domains: str, multiple: bool = False, without: Iterable[str] = ()
) -> selector.EntitySelector:
    """Return a picker of the entities of some domains, or of all, that leaves out our own."""
    own = (e for e in hass.states.async_entity_ids(domains or None) if is_own(hass, e))
    config = selector.EntitySelectorConfig(
        exclude_entities=sorted({*own, *without}), multiple=multiple
    )
    if domains:
        config["filter"] = [{"domain": list(domains)}]
    return _Picker(config)


def is_own(hass: HomeAssistant, key: str) -> bool:
    """Return whether an entity comes from this integration."""
    entry = er.async_get(hass).async_get(key)
    return entry is not None and entry.platform == DOMAIN


def is_disabled(hass: HomeAssistant, key: str) -> bool:
    """Return whether an entity is disabled. No picker can show it, so its dialog must keep it."""
    entry = er.async_get(hass).async_get(key)
    return entry is not None and entry.disabled


def entity_ids(hass: HomeAssistant, keys: Iterable[str]) -> list[str]:
    """Return the entities behind some keys, without those that are deleted or disabled."""
    return [entity_id for key in keys if (entity_id := entity_id_of(hass, key))]
