"""Registers the actions, which `docs/actions.md` describes and `actions/` carries out."""

import probatio
from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.service import async_register_admin_service

from .actions import summary
from .actions.calls import ATTR_END, ATTR_START, coordinator_of
from .actions.corrections import (
    ATTR_CORRECTION_ID,
    ATTR_MOVE,
    ATTR_OTHER,
    async_correct,
    async_get_corrections,
    async_swap,
    async_undo,
)
from .actions.explain import async_explain
from .actions.timeline import async_get_timeline
from .const import ATTR_ACTIVITY, ATTR_AREA, ATTR_RESIDENT, DOMAIN
from .residents.targets import async_note_renames

ATTR_RELEARN = "relearn"

_RESIDENT = probatio.Schema({probatio.Required(ATTR_RESIDENT): cv.string})
_TIMES = {probatio.Optional(ATTR_START): cv.datetime, probatio.Optional(ATTR_END): cv.datetime}
_PERIOD = _RESIDENT.extend(_TIMES)
_CORRECT = _PERIOD.extend(
    {
        probatio.Optional(ATTR_AREA): cv.string,
        probatio.Optional(ATTR_ACTIVITY): cv.string,
        probatio.Optional(ATTR_MOVE, default=True): cv.boolean,
    }
)
_SWAP = _PERIOD.extend({probatio.Required(ATTR_OTHER): cv.string})
_UNDO = probatio.Schema({probatio.Optional(ATTR_CORRECTION_ID): cv.string})
_CORRECTIONS = probatio.Schema({probatio.Optional(ATTR_RESIDENT): cv.string}).extend(_TIMES)
_RESET = probatio.Schema({probatio.Optional(ATTR_RELEARN, default=True): cv.boolean})


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the actions."""
    async_note_renames(hass)
    register = hass.services.async_register
    register(DOMAIN, "correct", async_correct, _CORRECT, SupportsResponse.OPTIONAL)
    register(DOMAIN, "swap_residents", async_swap, _SWAP, SupportsResponse.OPTIONAL)
    register(DOMAIN, "undo_correction", async_undo, _UNDO, SupportsResponse.OPTIONAL)
    register(DOMAIN, "get_corrections", async_get_corrections, _CORRECTIONS, SupportsResponse.ONLY)
    register(DOMAIN, "get_timeline", async_get_timeline, _PERIOD, SupportsResponse.ONLY)
    register(
        DOMAIN, "get_summary", summary.async_get_summary, summary.SCHEMA, SupportsResponse.ONLY
    )
    register(DOMAIN, "explain", async_explain, _RESIDENT, SupportsResponse.ONLY)
    async_register_admin_service(hass, DOMAIN, "reset_learning", _async_reset, _RESET)


async def _async_reset(call: ServiceCall) -> None:
    await coordinator_of(call).async_reset(call.data[ATTR_RELEARN])
