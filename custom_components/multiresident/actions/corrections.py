"""The actions that make, undo and list corrections."""

from collections.abc import Callable
from typing import Any

from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.core import ServiceCall, ServiceResponse

from ..const import ATTR_ACTIVITY, ATTR_AREA, ATTR_RESIDENT, now
from ..coordinator import Coordinator
from ..engine.corrections.records import Record
from ..engine.engine import Engine
from ..engine.estimates import Correction
from ..engine.home import AWAY, Activity
from ..settings.config import HomeConfig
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
)
from .responses import describe, exact_time

ATTR_CORRECTION_ID = "correction_id"
ATTR_MOVE = "move"
ATTR_OTHER = "other"


async def async_correct(call: ServiceCall) -> ServiceResponse:
    """Record where a resident is or was, or what they were doing."""
    resident = await async_resident(call, POLICY_CONTROL)
    coordinator = coordinator_of(call)
    home, area, key = (
        coordinator.config.home,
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
    return await _async_record(coordinator, lambda engine: engine.correct(now(), said))


def _refuse_a_move(coordinator: Coordinator, said: Correction) -> None:
    """Raise if an activity of the present would put someone in an area that is only guessed."""
    if said.area or said.span or not said.activity or said.activity is Activity.AWAY:
        return
    config, areas = coordinator.config, coordinator.engine.areas_for(said.activity)
    if coordinator.engine.estimates[said.resident].shown_area not in areas:
        activity, name = said.own or said.activity.value, config.resident_names[said.resident]
        if not areas:
            raise invalid("activity_nowhere", activity=activity)
        raise invalid("area_needed", resident=name, activity=activity, areas=", ".join(areas))


async def async_swap(call: ServiceCall) -> ServiceResponse:
    """Exchange two residents, now or during a span."""
    resident = await async_resident(call, POLICY_CONTROL)
    other = await async_resident(call, POLICY_CONTROL, ATTR_OTHER)
    if resident == other:
        raise invalid("same_resident")
    coordinator, span = coordinator_of(call), corrected_span(call)
    return await _async_record(coordinator, lambda e: e.swap(now(), resident, other, span))


async def async_undo(call: ServiceCall) -> ServiceResponse:
    """Take back a correction, or else the latest."""
    coordinator, wanted = coordinator_of(call), call.data.get(ATTR_CORRECTION_ID)
    records = [each for each in coordinator.engine.corrections if wanted in (None, each.id)]
    if not records:
        if wanted is None:
            raise invalid("nothing_to_undo")
        raise invalid("unknown_correction", correction=wanted)
    record = records[-1]
    await async_authorize(call, POLICY_CONTROL, *record.residents)
    if not await coordinator.async_edit(lambda engine: engine.undo(now(), record.id)):
        # Another call came first while this one waited for the engine.
        raise invalid("unknown_correction", correction=record.id)
    return {ATTR_CORRECTION_ID: record.id}


async def async_get_corrections(call: ServiceCall) -> ServiceResponse:
    """List the corrections that the caller may read."""
    resident = await async_resident(call, POLICY_READ) if ATTR_RESIDENT in call.data else None
    readable, (start, end) = await async_readable(call), bounds(call)
    coordinator = coordinator_of(call)
    corrections: list[Any] = [
        _describe_record(coordinator.config, record)
        for record in coordinator.engine.corrections
        if readable.issuperset(record.residents)
        and resident in (None, *record.residents)
        # One of the present is also about the moment at which it was made.
        and (start is None or start < record.span[1] + (not record.past))
        and (end is None or record.span[0] < end)
    ]
    return {"corrections": corrections}


def _describe_record(config: HomeConfig, record: Record) -> dict[str, Any]:
    return {
        ATTR_CORRECTION_ID: record.id,
        "made": exact_time(record.time),
        ATTR_RESIDENT: config.resident_names[record.resident],
        "resident_id": record.resident,
        ATTR_OTHER: record.other and config.resident_names[record.other],
        "other_id": record.other,
        "past": record.past,
        ATTR_START: exact_time(record.span[0]),
        ATTR_END: exact_time(record.span[1]),
        **describe(config, record),
        "estimate_lost": record.estimate_lost,
    }


async def _async_record(
    coordinator: Coordinator, correct: Callable[[Engine], None]
) -> ServiceResponse:
    """Have the engine take a correction, and answer with its id."""

    def record(engine: Engine) -> str:
        correct(engine)
        return engine.corrections[-1].id

    return {ATTR_CORRECTION_ID: await coordinator.async_edit(record)}
