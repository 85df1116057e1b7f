"""Names that the parts of the integration share, and its clock."""

import logging
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Final

from homeassistant.util import dt as dt_util
from homeassistant.util.signal_type import SignalType

from .engine.estimates import Transition
from .engine.home import SECOND

DOMAIN: Final = "multiresident"
NAME: Final = "Multi-Resident"
LOGGER = logging.getLogger(__package__)

SIGNAL_UPDATE: SignalType[()] = SignalType(f"{DOMAIN}_update")
"""Something that an entity or the card shows may have changed."""
SIGNAL_CLOCK_SET = SignalType[int](f"{DOMAIN}_clock_set")
"""With the step by which the clock has jumped."""
SIGNAL_RENAME: SignalType[()] = SignalType(f"{DOMAIN}_rename")
"""An area, a resident, an entity or an own activity may have a new name."""
SIGNAL_TRANSITION: SignalType[Transition] = SignalType(f"{DOMAIN}_transition")

type Settings = Mapping[str, Any]
"""The entry's options, or a part of them."""

# The entry's data, which no dialog shows.
DATA_SEEN: Final = "seen"
"""The keys of the sensors that were proposed at set-up, or have ever been chosen."""
DATA_UPGRADED: Final = "upgraded"
"""For an entry that began with no such record, the timestamp from which it has been kept."""
DATA_ENTITY_IDS: Final = "entity_ids"
"""By key, the last entity id of everything that the settings name."""

# The entry's options.
CONF_SENSORS: Final = "sensors"
CONF_KINDS: Final = "kinds"
CONF_NEIGHBOURS: Final = "neighbours"
CONF_PETS: Final = "pets"
CONF_VACUUMS: Final = "vacuums"
CONF_CAPTURE_DAYS: Final = "capture_days"
CONF_ACTIVITIES: Final = "activities"
CONF_REMOVED_ACTIVITIES: Final = "removed_activities"

# One own activity in the options, which also has a name and an icon.
CONF_REFINES: Final = "refines"
CONF_SIGN: Final = "sign"
CONF_STATES: Final = "states"

# One sensor in the options.
CONF_ROLE: Final = "role"
CONF_ABOVE: Final = "above"
CONF_RISE: Final = "rise"
CONF_UNIT: Final = "unit"
CONF_INVERTED: Final = "inverted"

# A resident's subentry, which also has `CONF_SENSORS`.
SUBENTRY_RESIDENT: Final = "resident"
CONF_AREAS: Final = "areas"
CONF_PERSON: Final = "person"
CONF_TRACKER: Final = "tracker"
CONF_NEVER_ALONE: Final = "never_alone"
CONF_LABEL: Final = "label"
CONF_SIGNS: Final = "signs"
ENTITY_CLUES: Final = (CONF_PERSON, CONF_TRACKER, CONF_LABEL)

# Fields of the actions, triggers and conditions.
ATTR_RESIDENT: Final = "resident"
ATTR_ACTIVITY: Final = "activity"
ATTR_AREA: Final = "area"
ATTR_BUILT_IN: Final = "built_in"


def now() -> int:
    """Return the present as the engine counts time."""
    return to_time(dt_util.utcnow().timestamp())


def to_time(timestamp: float) -> int:
    """Return a POSIX timestamp as the engine counts time."""
    return round(timestamp * SECOND)


def to_datetime(time: int) -> datetime:
    """Return one of the engine's times in UTC."""
    return dt_util.utc_from_timestamp(time / SECOND)


def local_time(time: int | None) -> str | None:
    """Return a time in ISO 8601, to the second and with the home's offset."""
    if time is None:
        return None
    return dt_util.as_local(to_datetime(time)).isoformat(timespec="seconds")
