"""The activity triggers with a `pause`, whose starts and ends come by turns."""

from collections.abc import Callable, Sequence
from functools import partial

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED
from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN, SIGNAL_UPDATE, now, to_time
from ..coordinator import Coordinator, running
from ..engine.estimates import Subject
from ..engine.home import SECOND
from ..residents.targets import select
from .options import Options, is_everyone
from .timers import OVERDUE_DELAY, Episode, async_get_episodes

type EpisodeListener = Callable[[Coordinator, str | None, int], None]
"""Takes the resident, if only one is followed, and the time at which the start was fired."""


class EpisodeWatcher:
    """Starts and ends an activity's episodes by turns, for all the triggers that ask the same.

    It goes by what was last shown, since a restart or a reset changes that with no transition.
    """

    def __init__(self, hass: HomeAssistant, key: str, options: Options, activity: str) -> None:
        self._hass, self._key, self._options, self._activity = hass, key, options, activity
        self._listeners: list[tuple[bool, EpisodeListener]] = []
        self._subscriptions: list[CALLBACK_TYPE] = []
        self._timer: CALLBACK_TYPE | None = None
        self._doing: bool | None = None

    @callback
    def listen(self, listener: EpisodeListener, *, to_start: bool) -> CALLBACK_TYPE:
        """Tell a listener of each start, or of each end, until the result is called."""
        if not self._listeners:
            self._subscriptions = [
                async_dispatcher_connect(self._hass, SIGNAL_UPDATE, self._review),
                async_dispatcher_connect(self._hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._review),
            ]
            self._review()
        self._listeners.append((to_start, listener))
        return partial(self._remove, (to_start, listener))

    def _remove(self, listener: tuple[bool, EpisodeListener]) -> None:
        self._listeners.remove(listener)
        if not self._listeners:
            for unsubscribe in self._subscriptions:
                unsubscribe()
            self._cancel()
            del async_get_watchers(self._hass)[self._key]
            if episode := async_get_episodes(self._hass).get(self._key):
                episode.unwatched = episode.unwatched or now()

    def _group(self, coordinator: Coordinator) -> Sequence[str | None]:
        """Return the residents to follow or, as None, anyone."""
        target = self._options.target
        selected = select(self._hass, target).residents
        named = target.included and not is_everyone(selected, coordinator.engine.estimates)
        return selected if named else [None]

    def _is_doing(self, coordinator: Coordinator) -> bool | None:
        """Return whether any of them was last seen doing it, or None if none has been seen."""
        known = (coordinator.durations.known(w, Subject.ACTIVITY) for w in self._group(coordinator))
        doing = [self._activity in values for values in known if values is not None]
        return any(doing) if doing else None

    @callback
    def _review(self, *_: object) -> None:
        if (coordinator := running(self._hass)) is None:
            return
        episodes = async_get_episodes(self._hass)
        if (episode := episodes.get(self._key)) is None or not episode.owed:
            episode = episodes[self._key] = Episode()
        episode.unwatched = None
        if (doing := self._is_doing(coordinator)) is None:
            return
        before, self._doing = self._doing, doing
        if doing == (episode.started is not None):
            episode.due = None
            self._cancel()
        elif episode.due is not None:
            if self._timer is None:
                self._wait(episode, max(episode.due - now(), OVERDUE_DELAY))
        elif not doing or before is False:  # What was going on from the first has no start.
            wait = self._options.duration
            if not doing and self._options.pause:
                wait += self._options.pause
            episode.due = now() + (delay := to_time(wait.total_seconds()))
            self._wait(episode, delay)

    def _wait(self, episode: Episode, delay: int) -> None:
        self._cancel()
        job = HassJob(partial(self._turn, episode), cancel_on_shutdown=True)
        self._timer = async_call_later(self._hass, delay / SECOND, job)

    def _cancel(self) -> None:
        if self._timer:
            self._timer()
        self._timer = None

    @callback
    def _turn(self, episode: Episode, _: object) -> None:
        self._timer = None
        if (coordinator := running(self._hass)) is None or self._hass.is_stopping:
            return  # It is saved, for the next start.
        starting, started = episode.started is None, episode.started or now()
        if self._is_doing(coordinator) is not starting:
            return
        episode.started, episode.due = started if starting else None, None
        group = self._group(coordinator)
        for to_start, listener in list(self._listeners):
            if to_start == starting:
                listener(coordinator, group[0] if len(group) == 1 else None, started)
        if not starting:
            # Or a power cut could bring the end back.
            coordinator.entry.async_create_task(self._hass, coordinator.async_save())


@singleton(f"{DOMAIN}_episode_watchers")
def async_get_watchers(hass: HomeAssistant) -> dict[str, EpisodeWatcher]:
    """Return the watchers, by what their triggers ask for."""
    return {}
