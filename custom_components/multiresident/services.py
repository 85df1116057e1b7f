"""The actions, as `docs/actions.md` describes them."""

from typing import Any

import probatio
from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.const import ATTR_AREA_ID
from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.service import async_register_admin_service
from homeassistant.util import dt as dt_util

from . import summary
from .calls import (
    ATTR_END,
    ATTR_START,
    async_authorize,
    async_readable,
    async_resident,
    bounds,
    coordinator_of,
    corrected_span,
    invalid,
    period,
)
from .const import ATTR_ACTIVITY, ATTR_AREA, ATTR_BUILT_IN, ATTR_RESIDENT, DOMAIN, to_datetime
from .coordinator import Coordinator
from .engine.corrections import Record
from .engine.estimates import Correction, Estimate, Spell
from .engine.home import AWAY, Activity
from .layout import Layout
from .targets import async_note_renames
from .wording import async_word_reasons

ATTR_CORRECTION_ID = "correction_id"
ATTR_MOVE = "move"
ATTR_OTHER = "other"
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
    register(DOMAIN, "correct", _async_correct, _CORRECT, SupportsResponse.OPTIONAL)
    register(DOMAIN, "swap_residents", _async_swap, _SWAP, SupportsResponse.OPTIONAL)
    register(DOMAIN, "undo_correction", _async_undo, _UNDO, SupportsResponse.OPTIONAL)
    register(DOMAIN, "get_corrections", _async_list, _CORRECTIONS, SupportsResponse.ONLY)
    register(DOMAIN, "get_timeline", _async_get_timeline, _PERIOD, SupportsResponse.ONLY)
    register(
        DOMAIN, "get_summary", summary.async_get_summary, summary.SCHEMA, SupportsResponse.ONLY
    )
    register(DOMAIN, "explain", _async_explain, _RESIDENT, SupportsResponse.ONLY)
    async_register_admin_service(hass, DOMAIN, "reset_learning", _async_reset, _RESET)


async def _async_correct(call: ServiceCall) -> ServiceResponse:
    resident = await async_resident(call, POLICY_CONTROL)
    coordinator = coordinator_of(call)
    home, area, key = (
        coordinator.layout.home,
        call.data.get(ATTR_AREA),
        call.data.get(ATTR_ACTIVITY),
    )
    if key is not None and key not in home.activity_keys:
        raise invalid("unknown_activity", activity=key, activities=", ".join(home.activity_keys))
    activity, own = home.resolve(key) if key else (None, None)
    if area is None and activity is None:
        raise invalid("nothing_to_correct")
    if area is not None and area not in home.places:
        raise invalid("unknown_area", area=area)
    if area and activity and (area == AWAY) != (activity is Activity.AWAY):
        raise invalid("away_and_home")
    said = Correction(resident, area, activity, corrected_span(call), own)
    if not call.data[ATTR_MOVE]:
        _refuse_a_move(coordinator, said)
    return {ATTR_CORRECTION_ID: await coordinator.async_correct(said)}


def _refuse_a_move(coordinator: Coordinator, said: Correction) -> None:
    """Raise if an activity of the present would put someone in an area that is only guessed."""
    if said.area or said.span or not said.activity or said.activity is Activity.AWAY:
        return
    layout, areas = coordinator.layout, coordinator.engine.areas_for(said.activity)
    if coordinator.engine.estimates[said.resident].shown_area not in areas:
        activity, name = said.own or said.activity.value, layout.resident_names[said.resident]
        if not areas:
            raise invalid("activity_nowhere", activity=activity)
        raise invalid("area_needed", resident=name, activity=activity, areas=", ".join(areas))


async def _async_swap(call: ServiceCall) -> ServiceResponse:
    resident = await async_resident(call, POLICY_CONTROL)
    other = await async_resident(call, POLICY_CONTROL, ATTR_OTHER)
    if resident == other:
        raise invalid("same_resident")
    correction = await coordinator_of(call).async_swap(resident, other, corrected_span(call))
    return {ATTR_CORRECTION_ID: correction}


async def _async_undo(call: ServiceCall) -> ServiceResponse:
    coordinator, wanted = coordinator_of(call), call.data.get(ATTR_CORRECTION_ID)
    records = [each for each in coordinator.engine.corrections if wanted in (None, each.id)]
    if not records:
        if wanted is None:
            raise invalid("nothing_to_undo")
        raise invalid("unknown_correction", correction=wanted)
    record = records[-1]
    await async_authorize(call, POLICY_CONTROL, *record.residents)
    await coordinator.async_undo(record.id)
    return {ATTR_CORRECTION_ID: record.id}


async def _async_list(call: ServiceCall) -> ServiceResponse:
    resident = await async_resident(call, POLICY_READ) if ATTR_RESIDENT in call.data else None
    readable, (start, end) = await async_readable(call), bounds(call)
    coordinator = coordinator_of(call)
    corrections: list[Any] = [
        _describe_record(coordinator.layout, record)
        for record in coordinator.engine.corrections
        if readable.issuperset(record.residents)
        and resident in (None, *record.residents)
        # One of the present is also about the moment at which it was made.
        and (start is None or start < record.span[1] + (not record.past))
        and (end is None or record.span[0] < end)
    ]
    return {"corrections": corrections}


def _describe_record(layout: Layout, record: Record) -> dict[str, Any]:
    return {
        ATTR_CORRECTION_ID: record.id,
        "made": _local(record.time),
        ATTR_RESIDENT: layout.resident_names[record.resident],
        "resident_id": record.resident,
        ATTR_OTHER: record.other and layout.resident_names[record.other],
        "other_id": record.other,
        "past": record.past,
        ATTR_START: _local(record.span[0]),
        ATTR_END: _local(record.span[1]),
        **_describe(layout, record),
        "estimate_lost": record.estimate_lost,
    }


async def _async_reset(call: ServiceCall) -> None:
    await coordinator_of(call).async_reset(call.data[ATTR_RELEARN])


async def _async_get_timeline(call: ServiceCall) -> ServiceResponse:
    resident = await async_resident(call, POLICY_READ)
    coordinator = coordinator_of(call)
    start, end = period(call)
    spells = coordinator.engine.timeline(resident, start, end)
    described: list[Any] = [
        {ATTR_START: _local(spell.start), ATTR_END: _local(spell.end)}
        | _describe(coordinator.layout, spell)
        for spell in spells
    ]
    return {"spells": described, **summary.totals(spells)}


async def _async_explain(call: ServiceCall) -> ServiceResponse:
    resident = await async_resident(call, POLICY_READ)
    coordinator = coordinator_of(call)
    layout, estimate = coordinator.layout, coordinator.engine.estimates[resident]
    return {
        **_describe(layout, estimate),
        "confidence": estimate.confidence,
        "reasons": await async_word_reasons(
            call.hass, layout, resident, coordinator.engine.explain(resident)
        ),
    }


def _describe(layout: Layout, said: Spell | Estimate | Record) -> dict[str, Any]:
    built_in = said.activity.value if said.activity else None
    return {
        ATTR_AREA: layout.place_name(said.area),
        ATTR_AREA_ID: None if said.area == AWAY else said.area,
        ATTR_ACTIVITY: said.own or built_in,
        ATTR_BUILT_IN: built_in,
    }


def _local(time: int) -> str:
    return dt_util.as_local(to_datetime(time)).isoformat(timespec="milliseconds")
