"""Tells the entities, the card, the triggers and the repairs what the engine has concluded."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send

from ..automations.durations import Durations
from ..automations.timers import async_get_episodes
from ..const import SIGNAL_CLOCK_SET, SIGNAL_RENAME, SIGNAL_TRANSITION, SIGNAL_UPDATE
from ..engine.days.history import Today
from ..engine.engine import Engine
from ..engine.estimates import Fault, Status, Subject, Transition
from ..engine.reporting.floors import FloorState
from ..issues.running import async_review_faults
from ..settings.config import HomeConfig
from .supervisor import Supervisor


class Publisher:
    """Sends a signal only for what differs from the last that it sent."""

    def __init__(
        self,
        hass: HomeAssistant,
        supervisor: Supervisor,
        durations: Durations,
        status: Callable[[], Status],
    ) -> None:
        self._hass, self._supervisor = hass, supervisor
        self.durations, self._status = durations, status
        self.today: Mapping[str, Today] = {}
        self.floors: Mapping[str, FloorState] = {}
        """Like `today`, the last that the engine could work out."""
        self._published: object = None
        self._occupied: frozenset[str] = frozenset()
        """The areas that are occupied as far as automations have been told."""
        self._presumed: frozenset[str] = frozenset()
        """Those that were so before relearning, until the new engine can tell."""
        self._faults: Mapping[str, Fault] | None = None

    def start(self, engine: Engine) -> None:
        """Take the areas that are occupied at a start as no news."""
        self._occupied = engine.household.occupied

    def publish(self, engine: Engine, config: HomeConfig, progress: int | None) -> None:
        """Send what the engine's last step has changed."""
        if engine.household.faults != self._faults:
            self._faults = engine.household.faults
            async_review_faults(self._hass, config, self._faults)
        with self._supervisor.guard():
            self.floors, self.today = engine.floors, engine.days.today()
        occupied = engine.household.occupied
        self._presumed = frozenset() if progress is None else self._presumed - occupied
        household = replace(engine.household, occupied=occupied | self._presumed)
        derived = self.floors, self.today, self._status(), progress
        shown = (engine.estimates, engine.household, *derived)
        if shown != self._published:
            self._published = shown
            self.durations.update(engine.time, engine.estimates, household)
            async_dispatcher_send(self._hass, SIGNAL_UPDATE)
        for step in self._take_transitions(engine, household.occupied):
            async_dispatcher_send(self._hass, SIGNAL_TRANSITION, step)

    def invalidate(self) -> None:
        """Send the next update even if no estimate has changed."""
        self._published = None

    def shift(self, step: int) -> None:
        """Keep every duration as it is when the clock jumps."""
        self._published = None
        self.durations = Durations(
            (who, subject, {value: time + step for value, time in since.items()})
            for who, subject, since in self.durations.dump()
        )
        for episode in async_get_episodes(self._hass).values():
            episode.shift(step)
        async_dispatcher_send(self._hass, SIGNAL_CLOCK_SET, step)

    def renamed(self) -> None:
        """Have whatever shows a name show the new one."""
        self._published = self._faults = None
        async_dispatcher_send(self._hass, SIGNAL_RENAME)

    def engine_replaced(self) -> None:
        """Keep the occupied areas so for as long as the new engine is reading the history."""
        self._published, self._presumed = None, self._occupied

    def _take_transitions(self, engine: Engine, occupied: frozenset[str]) -> list[Transition]:
        """Return the engine's transitions, and any change of occupancy.

        The engine makes no transition when it revises an estimate, but a light must follow that.
        """
        steps, before = engine.take_transitions(), self._occupied
        after = self._occupied = occupied
        if before != after:
            left, taken = tuple(sorted(before - after)), tuple(sorted(after - before))
            steps.append(Transition(engine.time, None, Subject.OCCUPANCY, left, taken))
        return steps
