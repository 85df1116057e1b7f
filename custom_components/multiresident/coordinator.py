"""Runs the engine in Home Assistant. A change goes listener, engine, publisher, and never back."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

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
from homeassistant.exceptions import HomeAssistantError

from .automations.durations import Durations
from .automations.timers import load_timers
from .const import CONF_CAPTURE_DAYS, DOMAIN, now, to_time
from .engine.engine import JUMP_BACK, Engine
from .engine.estimates import Correction, Status
from .engine.home import SECOND, Change
from .engine.learning.learner import Learned
from .engine.schema import Section
from .engine.separation.advice import Advice
from .engine.storage.parts import Part
from .history.capture import Capture
from .history.replay import async_learn_from_history
from .history.task import HistoryTask
from .issues.running import async_review_advice, async_review_model
from .runtime.alarm import Alarm
from .runtime.clock import ClockWatch
from .runtime.publisher import Publisher
from .runtime.supervisor import Supervisor
from .settings.advice import advice_of
from .settings.config import HomeConfig
from .states.listener import Listener
from .storage.files import HISTORY_READ, Storage
from .storage.loading import LoadedEngine, ModelChoice, async_recover, async_restore, choose_model
from .storage.saver import RECORDS, Saver

type MultiResidentConfigEntry = ConfigEntry[Coordinator]

WAKE_RETRY = 10 * SECOND
"""After a failure has left the engine behind the clock, which would otherwise wake it at once."""


class Coordinator:
    """One home's engine, and what ties it to Home Assistant."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: MultiResidentConfigEntry,
        config: HomeConfig,
        storage: Storage,
        model_choice: ModelChoice,
        loaded: LoadedEngine,
        durations: Durations,
    ) -> None:
        self.hass, self.entry, self.config, self.storage = hass, entry, config, storage
        self.model_choice, self.engine = model_choice, loaded.engine
        self.unique_ids: set[str] = set()
        """Those of the entities that this home has."""
        self.capture = Capture(
            storage.folder / "capture", entry.options.get(CONF_CAPTURE_DAYS, 0), config
        )
        self._supervisor = supervisor = Supervisor(self._start_restart)
        self._listener = Listener(hass, entry, config, self._receive)
        self._alarm = Alarm(hass, self._wake)
        self._clock = ClockWatch(hass)
        self.publisher = Publisher(hass, supervisor, durations, lambda: self.status)
        self._saver = Saver(
            hass,
            storage,
            self.capture,
            supervisor,
            durations=lambda: self.durations,
            dump=self._dump,
            on_written=self._after_step,
        )
        self._history = HistoryTask(
            hass,
            entry,
            supervisor,
            done=loaded.history_read,
            learn=self._async_learn_from_history,
            on_progress=self._after_step,
            on_end=self._async_history_ended,
        )
        self._one_engine = asyncio.Lock()
        """Held while the engine is being replaced, so that the old one gets no correction."""
        self._subscriptions: list[CALLBACK_TYPE] = []

    @classmethod
    async def async_create(
        cls, hass: HomeAssistant, entry: MultiResidentConfigEntry, config: HomeConfig
    ) -> Self:
        """Load the model and what was learned."""
        storage = Storage(hass)
        choice = await hass.async_add_executor_job(choose_model, storage)
        loaded = await async_restore(hass, storage, config.home, choice.model)
        jumps = loaded.engine.take_jumps()
        step = sum(jump.step for jump in jumps)
        durations = load_timers(hass, await storage.async_load_timers(), step)
        coordinator = cls(hass, entry, config, storage, choice, loaded, durations)
        for jump in jumps:
            coordinator.capture.follow(jump)
        await coordinator._saver.async_write(*(Part if loaded.outdated else ()))
        # Whoever has just switched capture off expects the copy to be gone.
        await coordinator._saver.async_write_capture()
        return coordinator

    @property
    def progress(self) -> int | None:
        """The percentage read of the recorder's history, while it is being read."""
        return self._history.progress

    @property
    def durations(self) -> Durations:
        """For how long each area and activity has been shown."""
        return self.publisher.durations

    @property
    def status(self) -> Status:
        """The engine's status, and the troubles that only the integration knows of."""
        status = self.engine.household.status
        troubles = self.model_choice.refused, self._history.failed, self._supervisor.failing
        if status is Status.DEGRADED or self.storage.error or any(troubles):
            return Status.DEGRADED
        return status if self.progress is None else Status.LEARNING

    @property
    def advice(self) -> Advice:
        """Whether the residents can be told apart, and what would help."""
        return advice_of(self.hass, self.engine)

    @callback
    def start(self) -> None:
        """Take in the present states and listen for more."""
        self._subscriptions += (
            self._listener.start(),
            self.hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, self.async_stop),
        )
        self._saver.start()
        async_review_model(self.hass, self.model_choice.refused)
        self._start_engine()
        self.publisher.start(self.engine)
        self._after_step()

    async def async_stop(self, _: Event | None = None) -> None:
        """Stop listening and learning, and save."""
        while self._subscriptions:
            self._subscriptions.pop()()
        self._alarm.cancel()
        self._history.cancel()
        await self._saver.async_stop()

    # The way of a change, in the order in which it is taken.

    def _receive(self, changes: list[Change], moved: EventStateChangedData | None) -> None:
        for change in changes:
            self._observe(change)
        if moved and (old := moved["old_state"]):
            self._observe_label(self.config.keys[old.entity_id], old)
        self._after_step()

    def _observe(self, change: Change) -> None:
        with self._step():
            # One that is dated from before the clock was set ahead must not set the engine back.
            if self.engine.time - change.time >= JUMP_BACK:
                change = replace(change, time=min(self.engine.time, now()))
            self.engine.observe(change)
        self.capture.add(change)

    def _observe_label(self, key: str, ended: State) -> None:
        """Give the engine the spell for which a label entity has named an activity."""
        for resident, entity in self.config.labels.items():
            if entity == key and (named := self.config.labelled(ended.state)):
                span = to_time(ended.last_changed_timestamp), now()
                with self._step():
                    self.engine.label(now(), Correction(resident, None, named[0], span, named[1]))

    @contextmanager
    def _step(self) -> Iterator[None]:
        """Run a call that brings the engine to the present, by a clock that may have been set."""
        with self._supervisor.guard():
            # An engine that was made since is already past the step.
            if (step := self._clock.skipped()) and step <= now() - self.engine.time + SECOND:
                self.engine.jump(step)
            yield
        for jump in self.engine.take_jumps():
            self.capture.follow(jump)
            self.publisher.shift(jump.step)

    def _after_step(self) -> None:
        if not self._subscriptions:
            return
        if self.engine.recognizer.failed:
            self._supervisor.log_once("The activity model gave no usable answer", exc_info=False)
        self.publisher.publish(self.engine, self.config, self.progress)
        self._schedule()

    def _schedule(self) -> None:
        """Start any slow learning that is due, and set the alarm for the engine's next step."""
        engine, wake = self.engine, None
        with self._supervisor.guard():
            # A job's result could otherwise land on top of what the recorder has taught.
            if self.progress is None and (job := engine.take_job()):
                run = self._async_run_job(engine, job)
                self.entry.async_create_background_task(self.hass, run, "job")
            wake = engine.wake
        if wake is None or (self._supervisor.failing and wake <= now()):
            wake = now() + WAKE_RETRY
        self._alarm.set(min(wake, self._listener.due or wake))

    def _wake(self) -> None:
        for change in self._listener.expire(now()):
            self._observe(change)
        with self._step():
            self.engine.advance(now())
        self._after_step()

    # What a user asks for.

    async def async_edit[T](self, edit: Callable[[Engine], T]) -> T:
        """Make or undo a correction, and raise unless it was both taken and saved."""
        taken = False
        async with self._one_engine:
            with self._step():
                answer = edit(self.engine)
                taken = True
        await self._async_publish_and_save()
        if not (taken and self.storage.corrections_saved):
            key = "not_saved" if taken else "engine_failed"
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key=key)
        return answer

    async def async_set_guest_mode(self, on: bool) -> None:
        """Expect guests, or stop expecting them."""
        async with self._one_engine:
            with self._step():
                self.engine.advance(now())
            self.engine.guest_mode = on
        await self._async_publish_and_save()

    async def async_choose_model(self) -> None:
        """Go on with the uploaded model, or with the shipped one if there is none any more."""
        self.model_choice = await self.hass.async_add_executor_job(choose_model, self.storage)
        with self._supervisor.guard():
            self.engine.use_model(self.model_choice.model)
        async_review_model(self.hass, self.model_choice.refused)
        self._after_step()

    @callback
    def rename(self, config: HomeConfig) -> None:
        """Go on with the same home, in which things may have other names."""
        if config != self.config and self._subscriptions:
            self.config = self.capture.config = config
            for change in self._listener.rename(config, now()):
                self._observe(change)
            self.publisher.renamed()
            self._after_step()
        self._review_advice()

    async def async_reset(self, relearn: bool) -> None:
        """Learn anew from the recorder, or else forget the corrections and the timeline as well."""
        async with self._one_engine:
            kept = self.engine.dump(*RECORDS) if relearn else None
            engine = await self.hass.async_add_executor_job(
                Engine, self.config.home, self.model_choice.model, now(), kept
            )
            if not self._subscriptions:  # Unloaded meanwhile.
                raise HomeAssistantError(translation_domain=DOMAIN, translation_key="not_loaded")
            engine.guest_mode = self.engine.guest_mode
            await self._async_replace_engine(LoadedEngine(engine, history_read=not relearn))

    # Starting and replacing the engine.

    def _start_engine(self) -> None:
        for change in self._listener.present(self.engine.time):
            self._observe(change)
        # What changed while nobody was watching is no occasion for an automation.
        self.engine.take_transitions()
        self._review_advice()
        self._history.start()

    def _start_restart(self) -> None:
        if self._subscriptions:
            self.entry.async_create_background_task(
                self.hass, self._async_restart(), "restart", eager_start=False
            )

    async def _async_restart(self) -> None:
        """Replace an engine that keeps failing with one from the last good state."""
        hass, storage = self.hass, self.storage
        async with self._one_engine:
            await self._saver.async_write(*RECORDS)
            with self._supervisor.guard():
                choice = await hass.async_add_executor_job(choose_model, storage)
                loaded = await async_recover(hass, storage, self.config.home, choice.model)
                if self._subscriptions:
                    self.model_choice = choice
                    await self._async_replace_engine(loaded)

    async def _async_replace_engine(self, loaded: LoadedEngine) -> None:
        self._history.reset(done=loaded.history_read)
        self.engine = loaded.engine
        self.publisher.engine_replaced()
        self._start_engine()
        self._after_step()
        await self._saver.async_write(*Part)

    # Learning, off the event loop.

    async def _async_run_job(self, engine: Engine, job: Callable[[], Learned]) -> None:
        try:
            engine.learn(await self.hass.async_add_executor_job(job))
        except Exception:
            with self._supervisor.guard():
                engine.job_failed()
            self._supervisor.log_once("Learning failed, and the last good result stays in use")
        self._review_advice()
        self._after_step()

    async def _async_learn_from_history(self, report: Callable[[int], None]) -> None:
        model = self.model_choice.model
        if past := await async_learn_from_history(self.hass, self.config, model, report):
            self.engine.adopt(past)
            self.engine.take_transitions()

    async def _async_history_ended(self) -> None:
        self._review_advice()
        await self._async_publish_and_save()

    def _review_advice(self) -> None:
        with self._supervisor.guard():
            async_review_advice(self.hass, self.config, self.advice)

    # Saving.

    async def async_save(self) -> None:
        """Write everything now."""
        await self._saver.async_save()

    async def _async_publish_and_save(self) -> None:
        self.publisher.invalidate()
        self._after_step()
        await self.async_save()

    def _dump(self, part: Part) -> Section:
        beside = {HISTORY_READ: self._history.done} if part is Part.LEARNED else {}
        return {**self.engine.dump(part)[part], **beside}


def running(hass: HomeAssistant) -> Coordinator | None:
    """Return the home's coordinator, if it is running."""
    entries = hass.config_entries.async_loaded_entries(DOMAIN)
    # An entry that is waiting for a resident is loaded, and has none.
    return getattr(entries[0], "runtime_data", None) if entries else None
