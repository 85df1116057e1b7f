"""The own activities in the entry's options, which are kept under their keys.

A key is made from the first name and never changes, so that a rename breaks no automation.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from homeassistant.const import CONF_ICON, CONF_NAME
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.util import slugify

from ..const import (
    ATTR_ACTIVITY,
    CONF_ACTIVITIES,
    CONF_REFINES,
    CONF_REMOVED_ACTIVITIES,
    CONF_SIGN,
    DOMAIN,
    Settings,
)
from ..engine.home import RESERVED_KEYS, Activity, OwnActivity
from .signs import SignBuilder

CONF_OWN_ACTIVITY = "own_activity"
DEFAULT_ICON = "mdi:star-outline"
MAX_NAME = 40
"""Characters: what fits on the card of a phone."""


@dataclass(frozen=True)
class Appearance:
    """How an own activity is shown."""

    name: str
    icon: str


def own_settings(options: Settings) -> Mapping[str, Settings]:
    """Return each own activity's settings, by key."""
    settings: Mapping[str, Settings] = options.get(CONF_ACTIVITIES, {})
    return settings


def activity_keys(hass: HomeAssistant) -> list[str]:
    """Return the key of every activity, whether or not the entry is loaded."""
    entries = hass.config_entries.async_entries(DOMAIN)
    return [*map(str, Activity), *(key for entry in entries for key in own_settings(entry.options))]


def removed_keys(hass: HomeAssistant) -> list[str]:
    """Return the keys of the own activities that were removed, which automations may still name."""
    entries = hass.config_entries.async_entries(DOMAIN)
    return [key for entry in entries for key in entry.options.get(CONF_REMOVED_ACTIVITIES, ())]


def appearances_of(options: Settings) -> dict[str, Appearance]:
    """Return each own activity's name and icon."""
    return {
        key: Appearance(own[CONF_NAME], own.get(CONF_ICON, DEFAULT_ICON))
        for key, own in own_settings(options).items()
    }


def spellings_of(options: Settings) -> dict[str, str]:
    """Return the activity that each slug of a key or a name stands for."""
    settings = own_settings(options)
    names = {slugify(own[CONF_NAME]): key for key, own in settings.items()}
    return names | {key: key for key in (*map(str, Activity), *settings)}


def build_activity(own: Settings, signs: SignBuilder) -> OwnActivity:
    """Describe an own activity, without a sign whose entity or area is gone."""
    sign = own.get(CONF_SIGN)
    return OwnActivity(Activity(own[CONF_REFINES]), signs.build(sign) if sign else ())


def check_name(name: str, others: Mapping[str, Settings]) -> str | None:
    """Return the translation key of why an own activity cannot have a name beside some others."""
    slug = slugify(name)
    problems = {
        "blank_activity_name": not any(map(str.isalnum, name)),
        "long_activity_name": len(name) > MAX_NAME,
        "built_in_activity_name": slug in RESERVED_KEYS,
        "same_activity_name": slug in spellings_of({CONF_ACTIVITIES: others}),
    }
    return next((key for key, found in problems.items() if found), None)


def activities_in(options: Mapping[str, Any]) -> set[str]:
    """Return the keys in the two options that name activities, which differ only in the editor."""
    fields = ATTR_ACTIVITY, CONF_OWN_ACTIVITY
    return {str(key) for field in fields for key in cv.ensure_list(options.get(field))}
