"""Selectors that several dialogs use."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from homeassistant.helpers import selector


def choice(values: Iterable[StrEnum], translation_key: str) -> selector.SelectSelector:
    """Return a drop-down list of an enum's translated values."""
    return selector.SelectSelector(
        selector.SelectSelectorConfig(
            options=[value.value for value in values],
            translation_key=translation_key,
            mode=selector.SelectSelectorMode.DROPDOWN,
        )
    )


def one(labels: Mapping[str, str]) -> selector.SelectSelector:
    """Return a drop-down list of labelled keys."""
    return _labelled(labels, multiple=False)


def several(labels: Mapping[str, str]) -> selector.SelectSelector:
    """Return a drop-down list from which any number of labelled keys can be taken."""
    return _labelled(labels, multiple=True)


def _labelled(labels: Mapping[str, str], *, multiple: bool) -> selector.SelectSelector:
    return selector.SelectSelector(
        selector.SelectSelectorConfig(
            options=[
                selector.SelectOptionDict(value=key, label=label) for key, label in labels.items()
            ],
            multiple=multiple,
            mode=selector.SelectSelectorMode.DROPDOWN,
        )
    )


def entities(
    filters: list[selector.EntityWithDeviceFilterSelectorConfig], *, multiple: bool = True
) -> selector.EntitySelector:
    """Return a picker of the entities that pass any of some filters."""
    return selector.EntitySelector(selector.EntitySelectorConfig(filter=filters, multiple=multiple))
