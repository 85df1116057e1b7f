"""Runs the engine in Home Assistant: feeds it, wakes it, runs its jobs, publishes and saves."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, Self

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import (
    CALLBACK_TYPE,
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import async_call_later, async_track_time_interval
from homeassistant.helpers.start import async_at_started

from .capture import Capture
from .const import (
    CONF_CAPTURE_DAYS,
    DOMAIN,
    LOGGER,
    SIGNAL_RENAME,
    SIGNAL_TRANSITION,
    SIGNAL_UPDATE,
    now,
    to_time,
)
from .durations import Durations
from .engine.days.history import Today
from .engine.engine import Engine
from .engine.estimates import Correction, Fault, Status, Subject, Transition
from .engine.floors import FloorState
from .engine.home import MINUTE, SECOND, Change
from .engine.learning.learner import Learned
from .engine.separation.advice import Advice, advise
from .engine.storage.parts import Part
from .issues.running import (
    async_review_advice,
    async_review_faults,
    async_review_model,
    async_review_saving,
)
from .layout import Layout
from .learning import async_learn_from_history
from .listener import Listener
from .startup import Choice, Start, async_recover, async_restore, choose_model
from .storage import HISTORY_READ, Storage
from .supervisor import Supervisor
from .timers import dump_timers, load_timers
from .wording import is_untracked

type MultiResidentConfigEntry = ConfigEntry[Coordinator]

SAVE_INTERVAL = timedelta(minutes=15)
"""As often as Home Assistant saves its states: a power cut loses little, and an SD card lasts."""
SAVE_RETRY = timedelta(minutes=1)
WAKE_RETRY = 10 * SECOND
"""After a failure has left the engine behind the clock, which would otherwise wake it at once."""
RECORDS = (Part.CORRECTIONS, Part.TIMELINE)
"""The parts that cannot be learned again, and that neither a reset nor a restart gives up."""


class Coordinator:
    """One home's engine, and what ties it to Home Assistant."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: MultiResidentConfigEntry,
        layout: Layout,
        storage: Storage,
        choice: Choice,
        start: Start,
    ) -> None:
        self.hass, self.entry, self.layout, self.storage = hass, entry, layout, storage
        self.choice, self.engine = choice, start.engine
        self.capture = Capture(
            storage.folder / "capture", entry.options.get(CONF_CAPTURE_DAYS, 0), layout
        )
        self.progress: int | None = None
        """The percentage read of the recorder's history, while it is being read."""
        self.unique_ids: set[str] = set()
        """Those of the entities that this layout has."""
        self.today: Mapping[str, Today] = {}
        self.floors: Mapping[str, FloorState] = {}
        """Like `today`, the last that the engine could work out."""
        self.durations = Durations()
        self._history_read = start.history_read
        self._history: asyncio.Task[None] | None = None
        self._history_failed = False
        self._listener = Listener(hass, entry, layout, self._heard)
        self._supervisor = Supervisor(self._start_restart)
        self._one_engine = asyncio.Lock()
        """Held while the engine is being replaced, so that the old one gets no user's word."""
        self._published: object = None
        self._occupied: frozenset[str] = frozenset()
        """The areas that are occupied as far as automations have been told."""
        self._presumed: frozenset[str] = frozenset()
        """Those that were so before relearning, until the new engine can tell."""
        self._faults: Mapping[str, Fault] | None = None
        self._logged: set[str] = set()
        self._subscriptions: list[CALLBACK_TYPE] = []
        self._alarm: tuple[int, CALLBACK_TYPE] | None = None

    @classmethod
    async def async_create(
        cls, hass: HomeAssistant, entry: MultiResidentConfigEntry, layout: Layout
    ) -> Self:
        """Load the model and what was learned."""
        storage = Storage(hass)
        choice = await hass.async_add_executor_job(choose_model, storage)
        start = await async_restore(hass, storage, layout.home, choice.model)
        coordinator = cls(hass, entry, layout, storage, choice, start)
        coordinator.durations = load_timers(hass, await storage.async_load_timers())
        await coordinator._async_write(*(Part if start.outdated else ()))
        # Whoever has just switched capture off expects the copy to be gone.
        await coordinator._async_write_capture()
        return coordinator

    @property
    def status(self) -> Status:
        """The engine's status, and the troubles that only the integration knows of."""
        status = self.engine.household.status
        troubles = self.choice.refused, self._history_failed, self._supervisor.failing
        if status is Status.DEGRADED or self.storage.error or any(troubles):
            return Status.DEGRADED
        return status if self.progress is None else Status.LEARNING

    @property
    def advice(self) -> Advice:
        """The engine's advice, for which a `person` that nothing tracks is no clue."""
        home = self.layout.home
        untracked = {
            key: replace(clues, person=None)
            for key, clues in home.residents.items()
            if clues.person and is_untracked(self.hass, clues.person)
        }
        if not untracked:
            return self.engine.advice()
        # Habits that rest on such a clue alone are no reason to think better of the names.
        home = replace(home, residents={**home.residents, **untracked})
        return advise(home, learned=bool(self.engine.corrections))

    @callback
    def start(self) -> None:
        """Take in the present states and listen for more."""
        hass = self.hass
        self._subscriptions += (
            self._listener.start(),
            async_track_time_interval(hass, self.async_save, SAVE_INTERVAL),
            async_track_time_interval(hass, self._async_retry_save, SAVE_RETRY),
            hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, self.async_stop),
        )
        async_review_model(hass, self.choice.refused)
        self._begin()
        self._occupied = self.engine.household.occupied
        self._settle()

    @callback
    def rename(self, layout: Layout) -> None:
        """Go on with a layout of the same home, in which things may have other names."""
        if layout != self.layout and self._subscriptions:
            self.layout = self.capture.layout = layout
            for change in self._listener.rename(layout, now()):
                self._observe(change)
            self._published = self._faults = None
            async_dispatcher_send(self.hass, SIGNAL_RENAME)
            self._settle()
        self._review_advice()

    async def async_stop(self, _: Event | None = None) -> None:
        """Stop listening and learning, and save."""
        while self._subscriptions:
            self._subscriptions.pop()()
        self._set_alarm(None)
        if self._history:
            self._history.cancel()
        await self.async_save()

    async def async_save(self, _: datetime | None = None) -> None:
        """Write the engine's state and the capture. A failing engine spoils no last good state."""
        await self._async_write(*(RECORDS if self._supervisor.failing else Part))
        await self._async_write_capture()

    async def async_correct(self, correction: Correction) -> str:
        """Take a user's word, and return the correction's id."""
        return await self._async_record(lambda: self.engine.correct(now(), correction))

    async def async_swap(self, a: str, b: str, span: tuple[int, int] | None) -> str:
        """Exchange two residents, now or during a span, and return the correction's id."""
        return await self._async_record(lambda: self.engine.swap(now(), a, b, span))

    async def async_undo(self, correction: str) -> None:
        """Take back the correction with an id."""
        if not await self._async_tell(lambda: self.engine.undo(now(), correction)):
            # Another call came first while this one waited for the engine.
            raise ServiceValidationError(
                translation_domain=DOMAIN,
                translation_key="unknown_correction",
                translation_placeholders={"correction": correction},
            )

    async def async_set_guest_mode(self, on: bool) -> None:
        """Expect guests, or stop expecting them."""
        async with self._one_engine:
            with self._supervisor.guard():
                self.engine.advance(now())
            self.engine.guest_mode = on
        await self._async_commit()

    async def async_choose_model(self) -> None:
        """Go on with the uploaded model, or with the shipped one if there is none any more."""
        self.choice = await self.hass.async_add_executor_job(choose_model, self.storage)
        with self._supervisor.guard():
            self.engine.use_model(self.choice.model)
        async_review_model(self.hass, self.choice.refused)
        self._settle()

    async def async_reset(self, relearn: bool) -> None:
        """Learn anew from the recorder, or else forget the corrections and the timeline as well."""
        async with self._one_engine:
            kept = self.engine.dump(*RECORDS) if relearn else None
            engine = await self.hass.async_add_executor_job(
                Engine, self.layout.home, self.choice.model, now(), kept
            )
            if not self._subscriptions:  # Unloaded meanwhile.
                raise HomeAssistantError(translation_domain=DOMAIN, translation_key="not_loaded")
            engine.guest_mode = self.engine.guest_mode
            await self._async_go_on(Start(engine, history_read=not relearn))

    async def _async_record(self, correct: Callable[[], None]) -> str:
        """Have the engine take a correction, and return its id."""

        def record() -> str:
            correct()
            return self.engine.corrections[-1].id

        return await self._async_tell(record)

    async def _async_tell[T](self, tell: Callable[[], T]) -> T:
        """Give the engine a user's word, and raise unless it was both taken and saved."""
        taken = False
        async with self._one_engine:
            with self._supervisor.guard():
                answer = tell()
                taken = True
        await self._async_commit()
        if not (taken and self.storage.corrections_saved):
            key = "not_saved" if taken else "engine_failed"
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key=key)
        return answer

    def _begin(self) -> None:
        for change in self._listener.present(self.engine.time):
            self._observe(change)
        # What changed while nobody was watching is no occasion for an automation.
        self.engine.take_transitions()
        self._review_advice()
        if not self._history_read:
            self.progress = 0
            self._subscriptions.append(async_at_started(self.hass, self._start_history))

    def _observe(self, change: Change) -> None:
        self.capture.add(change)
        with self._supervisor.guard():
            self.engine.observe(change)

    def _heard(self, changes: list[Change], moved: EventStateChangedData | None) -> None:
        for change in changes:
            self._observe(change)
        if moved and (old := moved["old_state"]):
            self._learn_label(self.layout.keys[old.entity_id], old)
        self._settle()

    def _learn_label(self, key: str, ended: State) -> None:
        """Give the engine the spell for which a label entity has named an activity."""
        for resident, entity in self.layout.labels.items():
            if entity == key and (named := self.layout.labelled(ended.state)):
                span = to_time(ended.last_changed_timestamp), now()
                with self._supervisor.guard():
                    self.engine.label(now(), Correction(resident, None, named[0], span, named[1]))

    @callback
    def _wake(self, _: datetime) -> None:
        self._alarm = None
        for change in self._listener.expire(now()):
            self._observe(change)
        with self._supervisor.guard():
            self.engine.advance(now())
        self._settle()

    def _settle(self) -> None:
        """Do all that the engine's last step calls for."""
        if not self._subscriptions:
            return
        engine = self.engine
        if engine.recognizer.failed:
            self._log_once("The activity model gave no usable answer", exc_info=False)
        if engine.household.faults != self._faults:
            self._faults = engine.household.faults
            async_review_faults(self.hass, self.layout, self._faults)
        with self._supervisor.guard():
            self.floors, self.today = engine.floors, engine.days.today()
        occupied = engine.household.occupied
        self._presumed = frozenset() if self.progress is None else self._presumed - occupied
        household = replace(engine.household, occupied=occupied | self._presumed)
        derived = self.floors, self.today, self.status, self.progress
        shown = (engine.estimates, engine.household, *derived)
        if shown != self._published:
            self._published = shown
            self.durations.update(engine.time, engine.estimates, household)
            async_dispatcher_send(self.hass, SIGNAL_UPDATE)
        for step in self._take_transitions(household.occupied):
            async_dispatcher_send(self.hass, SIGNAL_TRANSITION, step)
        wake = None
        with self._supervisor.guard():
            # A job's result could otherwise land on top of what the recorder has taught.
            if self.progress is None and (job := engine.take_job()):
                run = self._async_run(engine, job)
                self.entry.async_create_background_task(self.hass, run, "job")
            wake = engine.wake
        if wake is None or (self._supervisor.failing and wake <= now()):
            wake = now() + WAKE_RETRY
        self._set_alarm(min(wake, self._listener.due or wake))

    def _take_transitions(self, occupied: frozenset[str]) -> list[Transition]:
        """Return the engine's transitions, and any change of occupancy.

        The engine keeps quiet about second thoughts, but a light must follow those too.
        """
        steps, before = self.engine.take_transitions(), self._occupied
        after = self._occupied = occupied
        if before != after:
            left, taken = tuple(sorted(before - after)), tuple(sorted(after - before))
            steps.append(Transition(self.engine.time, None, Subject.OCCUPANCY, left, taken))
        return steps

    def _review_advice(self) -> None:
        with self._supervisor.guard():
            async_review_advice(self.hass, self.layout, self.advice)

    def _set_alarm(self, wake: int | None) -> None:
        if self._alarm:
            if self._alarm[0] == wake:
                return
            self._alarm[1]()
        self._alarm = None
        if wake is not None:
            # A delay and not a date, so that a clock which steps back stops nothing.
            delay = min(wake - now(), MINUTE) / SECOND
            self._alarm = wake, async_call_later(self.hass, delay, self._wake)

    async def _async_write(self, *parts: Part) -> None:
        """Write some parts of the engine's state, and whatever is still waiting for room."""
        saved: dict[Part, Any] = {}
        for part in parts:
            with self._supervisor.guard():
                saved |= self.engine.dump(part)
        if Part.LEARNED in saved:
            saved[Part.LEARNED][HISTORY_READ] = self._history_read
        timers = dump_timers(self.hass, self.durations, stopped=not self._subscriptions)
        await self.storage.async_save(saved, timers)
        async_review_saving(self.hass, self.storage.folder, self.storage.error)
        self._settle()

    async def _async_retry_save(self, _: datetime) -> None:
        if self.storage.error:
            await self._async_write()

    async def _async_write_capture(self) -> None:
        try:
            await self.hass.async_add_executor_job(self.capture.write, self.capture.take())
        except OSError:
            self._log_once("Cannot write the captured history")

    async def _async_commit(self) -> None:
        """Show and save what a user has just done."""
        self._published = None
        self._settle()
        await self.async_save()

    def _start_restart(self) -> None:
        if self._subscriptions:
            self.entry.async_create_background_task(
                self.hass, self._async_restart(), "restart", eager_start=False
            )

    async def _async_restart(self) -> None:
        """Replace an engine that keeps failing with one from the last good state."""
        async with self._one_engine:
            await self._async_write(*RECORDS)
            with self._supervisor.guard():
                choice = await self.hass.async_add_executor_job(choose_model, self.storage)
                start = await async_recover(self.hass, self.storage, self.layout.home, choice.model)
                if self._subscriptions:
                    self.choice = choice
                    await self._async_go_on(start)

    async def _async_go_on(self, start: Start) -> None:
        """Go on with another engine."""
        if self._history:
            self._history.cancel()
        self.engine, self._history_read = start.engine, start.history_read
        self.progress, self._history_failed, self._published = None, False, None
        self._presumed = self._occupied
        self._begin()
        self._settle()
        await self._async_write(*Part)

    async def _async_run(self, engine: Engine, job: Callable[[], Learned]) -> None:
        try:
            engine.learn(await self.hass.async_add_executor_job(job))
        except Exception:
            with self._supervisor.guard():
                engine.job_failed()
            self._log_once("Learning failed, and the last good result stays in use")
        self._review_advice()
        self._settle()

    @callback
    def _start_history(self, hass: HomeAssistant) -> None:
        if self._history:
            self._history.cancel()
        self._history = self.entry.async_create_background_task(
            hass, self._async_read_history(), "history", eager_start=False
        )

    async def _async_read_history(self) -> None:
        def report(progress: int) -> None:
            self.progress = progress
            self._settle()

        try:
            model = self.choice.model
            if past := await async_learn_from_history(self.hass, self.layout, model, report):
                self.engine.adopt(past)
                self.engine.take_transitions()
        except Exception:
            self._history_failed = True
            self._log_once("Cannot learn from the recorder; the next start will try again")
        self._history, self.progress = None, None
        self._history_read = not self._history_failed
        self._review_advice()
        await self._async_commit()

    def _log_once(self, message: str, *, exc_info: bool = True) -> None:
        if message not in self._logged:
            self._logged.add(message)
            LOGGER.error(message, exc_info=exc_info)
