"""What set-up and a resident's dialog both ask and check about the residents."""

from collections.abc import Iterable

from homeassistant.core import HomeAssistant

from ..const import CONF_AREAS, CONF_NEVER_ALONE, CONF_PERSON, CONF_SENSORS, CONF_TRACKER, Settings
from ..engine.home import MAX_RESIDENTS, MAX_SIGNS
from ..residents.names import comparable
from .rooms import sensor_labels
from .signs import area_names

LIMITS = {"max_residents": str(MAX_RESIDENTS), "max_signs": str(MAX_SIGNS)}


def belongings(hass: HomeAssistant, options: Settings) -> dict[str, str]:
    """Return the name of each area and sensor that can be mostly one resident's, by key."""
    return area_names(hass, options) | sensor_labels(hass, options[CONF_SENSORS])


def sort_belongings(theirs: list[str], options: Settings) -> dict[str, list[str]]:
    """Return the clues that an answer to "what is mostly theirs" gives."""
    return {
        CONF_AREAS: [key for key in theirs if key not in options[CONF_SENSORS]],
        CONF_SENSORS: [key for key in theirs if key in options[CONF_SENSORS]],
    }


def check_residents(residents: Iterable[tuple[str, Settings]]) -> str | None:
    """Return the translation key of why some names and clues cannot be a household."""
    residents = list(residents)
    names = [comparable(name) for name, _ in residents]
    problems = {
        "no_residents": not names,
        "too_many_residents": len(names) > MAX_RESIDENTS,
        "blank_name": not all(names),
        "same_name": len(set(names)) < len(names),
        "nobody_alone": all(clues.get(CONF_NEVER_ALONE) for _, clues in residents),
    }
    for field in (CONF_PERSON, CONF_TRACKER):
        taken = [clues[field] for _, clues in residents if field in clues]
        problems[f"same_{field}"] = len(set(taken)) < len(taken)
    return next((key for key, found in problems.items() if found), None)
