"""The `for` of triggers and conditions, which carries on over a restart."""

from dataclasses import asdict, dataclass

from homeassistant.core import HomeAssistant
from homeassistant.helpers.singleton import singleton

from .const import DOMAIN, LOGGER, now
from .durations import Durations, Row
from .engine.home import HOUR
from .engine.storage.schema import DamageError, Section, Time, decode

LONGEST_GAP = HOUR
"""After longer than this unwatched, too much may have happened to say that anything has lasted."""


@dataclass(frozen=True)
class Wait:
    """A change that a trigger has seen, and fires on if it lasts."""

    trigger: str
    """What the trigger asks for. It has no id, and does not know its automation."""
    resident: str | None
    value: str
    due: Time

    @property
    def expired(self) -> bool:
        """Whether it is too late to fire."""
        return now() - self.due > LONGEST_GAP


@dataclass(frozen=True)
class _Saved:
    time: Time
    stopped: bool
    durations: list[Row]
    waits: list[Wait]


@singleton(f"{DOMAIN}_waits")
def async_get_waits(hass: HomeAssistant) -> set[Wait]:
    """Return the waits that are running, or saved and ready for their trigger to take up."""
    return set()


def dump_timers(hass: HomeAssistant, durations: Durations, *, stopped: bool) -> Section:
    """Return what `load_timers` needs. Once `stopped`, no trigger fires until that is called."""
    waits = [wait for wait in async_get_waits(hass) if not wait.expired]
    return asdict(_Saved(now(), stopped, durations.dump(), waits))


def load_timers(hass: HomeAssistant, section: object) -> Durations:
    """Put back the saved waits, and return the durations."""
    if section is None:
        return Durations()
    try:
        saved = decode(_Saved, section)
    except DamageError as error:
        LOGGER.warning("Each `for` starts again, since those that were saved are lost: %s", error)
        return Durations()
    if not 0 <= now() - saved.time <= LONGEST_GAP:
        return Durations()
    # One that fell due between the last save and a power cut has fired already.
    async_get_waits(hass).update(w for w in saved.waits if saved.stopped or w.due > now())
    return Durations(saved.durations)
