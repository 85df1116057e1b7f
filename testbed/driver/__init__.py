"""An integration for the testbed's Home Assistant, which plays a home's part from inside.

It fills the registries from the description in the configuration folder, and offers the actions
that the testbed calls. Once all is ready it writes an access token beside the description.
"""

from inspect import getmembers, ismethod
from pathlib import Path
from typing import Any, cast

from homeassistant.core import HomeAssistant, SupportsResponse
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.typing import ConfigType
from homeassistant.util.file import write_utf8_file
from homeassistant.util.json import load_json_object

from multiresident_training.benchmarks.automations.registries import DOMAIN, register

from .actions import Actions
from .auth import create_owner

DESCRIPTION_FILE = "driver.json"
TOKEN_FILE = "driver.token"

CONFIG_SCHEMA = cv.empty_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register the home and let the testbed in."""
    folder = Path(hass.config.config_dir)
    description = cast(
        dict[str, Any],
        await hass.async_add_executor_job(load_json_object, folder / DESCRIPTION_FILE),
    )
    token = await create_owner(hass, description["password"])
    for name, action in getmembers(Actions(hass, description), ismethod):
        if not name.startswith("_"):
            hass.services.async_register(DOMAIN, name, action, None, SupportsResponse.OPTIONAL)

    async def announce(hass: HomeAssistant) -> None:
        # Any earlier, and the start would mark every entity unavailable in the midst of its past.
        register(hass, description)
        _add_floors(hass, description["floors"])
        await hass.async_add_executor_job(write_utf8_file, str(folder / TOKEN_FILE), token, True)

    async_at_started(hass, announce)
    return True


def _add_floors(hass: HomeAssistant, floor_of: dict[str, str]) -> None:
    """Put areas on floors, whose levels follow the order in which they first appear."""
    floors = fr.async_get(hass)
    for area, key in floor_of.items():
        name = key.replace("_", " ").capitalize()
        floor = floors.async_get_floor_by_name(name) or floors.async_create(
            name, level=len(floors.floors)
        )
        ar.async_get(hass).async_update(area, floor_id=floor.floor_id)
