"""The `for` of triggers and conditions, which carries on over a restart."""

from dataclasses import asdict, dataclass, field

from homeassistant.core import HomeAssistant
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN, LOGGER, now
from ..engine.home import DAY, HOUR, SECOND
from ..engine.schema import DamageError, Section, Time, decode
from .durations import Durations, Row

LONGEST_GAP = HOUR
"""After longer than this unwatched, too much may have happened to say that anything has lasted."""
OVERDUE_DELAY = SECOND
"""Time for every automation with the same trigger to take up a wait that is overdue."""
LONGEST_OWED = DAY
"""The end of an episode is still wanted after an outage, but not after a holiday switched off."""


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


@dataclass
class Episode:
    """How far the triggers with a `pause` have got with an activity."""

    started: Time | None = None
    """When they fired the start, until they fire the end."""
    due: Time | None = None
    """When they fire the next of the two, if nothing changes."""
    unwatched: Time | None = None
    """Since when no trigger has followed it."""

    @property
    def owed(self) -> bool:
        """Whether a start or an end is still to be fired."""
        recent = self.unwatched is None or now() - self.unwatched <= LONGEST_OWED
        return recent and (self.started is not None or self.due is not None)

    def shift(self, step: int) -> None:
        """Keep what is left of each wait as it is when the clock jumps."""
        self.due, self.unwatched = (time and time + step for time in (self.due, self.unwatched))
        # Never later: automations compare it with their `last_triggered`, which does not move.
        self.started = self.started and self.started + min(step, 0)


@dataclass(frozen=True)
class _Saved:
    time: Time
    stopped: bool
    durations: list[Row]
    waits: list[Wait]
    episodes: dict[str, Episode] = field(default_factory=dict)


@singleton(f"{DOMAIN}_waits")
def async_get_waits(hass: HomeAssistant) -> dict[Wait, set[object]]:
    """Return the waits, each with the triggers that run it: none yet, for one that was saved."""
    return {}


@singleton(f"{DOMAIN}_episodes")
def async_get_episodes(hass: HomeAssistant) -> dict[str, Episode]:
    """Return the episodes, by what their triggers ask for."""
    return {}


def dump_timers(hass: HomeAssistant, durations: Durations, *, stopped: bool) -> Section:
    """Return what `load_timers` needs. Once `stopped`, no trigger fires until that is called."""
    waits = [wait for wait in async_get_waits(hass) if not wait.expired]
    episodes = {key: episode for key, episode in async_get_episodes(hass).items() if episode.owed}
    return asdict(_Saved(now(), stopped, durations.dump(), waits, episodes))


def load_timers(hass: HomeAssistant, section: object, step: int) -> Durations:
    """Put back the saved waits and episodes, and return the durations.

    The clock is known to have been set by `step` since they were saved.
    """
    if section is None:
        return Durations()
    try:
        saved = decode(_Saved, section)
    except DamageError as error:
        LOGGER.warning("Each `for` starts again, since those that were saved are lost: %s", error)
        return Durations()
    for key, episode in saved.episodes.items():
        episode.unwatched = episode.unwatched or saved.time
        # Under a clock that is behind, it would otherwise be due only after all of the error.
        episode.shift(min(now() - saved.time, step))
        async_get_episodes(hass).setdefault(key, episode)
    if not 0 <= now() - saved.time <= LONGEST_GAP:
        return Durations()
    for wait in saved.waits:
        # One that fell due between the last save and a power cut has fired already.
        if saved.stopped or wait.due > now():
            async_get_waits(hass).setdefault(wait, set())
    return Durations(saved.durations)
