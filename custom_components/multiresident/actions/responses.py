"""The parts that the responses of several actions share."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from homeassistant.const import ATTR_AREA_ID
from homeassistant.util import dt as dt_util

from ..const import ATTR_ACTIVITY, ATTR_AREA, ATTR_BUILT_IN, to_datetime
from ..engine.corrections.records import Record
from ..engine.estimates import Estimate, Spell
from ..engine.home import AWAY, SECOND
from ..settings.config import HomeConfig


def describe(config: HomeConfig, said: Spell | Estimate | Record) -> dict[str, Any]:
    """Return the area and the activity."""
    built_in = said.activity.value if said.activity else None
    return {
        ATTR_AREA: config.place_name(said.area),
        ATTR_AREA_ID: None if said.area == AWAY else said.area,
        ATTR_ACTIVITY: said.own or built_in,
        ATTR_BUILT_IN: built_in,
    }


def exact_time(time: int) -> str:
    """Return a time in ISO 8601, to the millisecond and with the home's offset."""
    return dt_util.as_local(to_datetime(time)).isoformat(timespec="milliseconds")


def totals(spells: Iterable[Spell]) -> dict[str, Any]:
    """Return the seconds spent in each activity, own activity and area, the most first."""
    activities, own, areas = Counter[str](), Counter[str](), Counter[str]()
    for spell in spells:
        length = spell.end - spell.start
        activities[str(spell.activity or "unknown")] += length
        if spell.own:
            own[spell.own] += length
        areas[spell.area or "unknown"] += length
    sums = {"activities": activities, "own_activities": own, "areas": areas}
    return {
        name: {key: seconds(time) for key, time in total.most_common()}
        for name, total in sums.items()
    }


def seconds(time: int | None) -> int | None:
    """Return a duration in whole seconds."""
    return None if time is None else round(time / SECOND)
