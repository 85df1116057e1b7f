"""An integration for the testbed's Home Assistant, which plays a home's part from inside.

It furnishes the registries from the set in the configuration folder, and offers the actions that
the testbed drives it with. Once all is ready it writes an access token beside the set.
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

from multiresident_training.automations.registries import DOMAIN, furnish

from .actions import Actions
from .door import open_door

SET_FILE = "stage.json"
TOKEN_FILE = "stage.token"

CONFIG_SCHEMA = cv.empty_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Furnish the home and let the testbed in."""
    folder = Path(hass.config.config_dir)
    scenery = cast(
        dict[str, Any], await hass.async_add_executor_job(load_json_object, folder / SET_FILE)
    )
    token = await open_door(hass, scenery["password"])
    for name, action in getmembers(Actions(hass, scenery), ismethod):
        if not name.startswith("_"):
            hass.services.async_register(DOMAIN, name, action, None, SupportsResponse.OPTIONAL)

    async def announce(hass: HomeAssistant) -> None:
        # Any earlier, and the start would mark every entity unavailable in the midst of its past.
        furnish(hass, scenery)
        _add_floors(hass, scenery["floors"])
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
