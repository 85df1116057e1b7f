"""Triggers on the engine's transitions, which pass over `unknown` and survive restarts."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, override

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry
from homeassistant.const import ATTR_AREA_ID, CONF_FOR
from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.trigger import (
    Trigger,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
)
from homeassistant.helpers.typing import ConfigType

from .assist.sentences import Asked
from .automations.durations import Durations
from .automations.episodes import EpisodeWatcher, async_get_watchers
from .automations.options import Behavior, Options, is_everyone, schemas, validate
from .automations.timers import OVERDUE_DELAY, Wait, async_get_waits
from .const import (
    ATTR_ACTIVITY,
    ATTR_AREA,
    ATTR_RESIDENT,
    DOMAIN,
    SIGNAL_CLOCK_SET,
    SIGNAL_TRANSITION,
    now,
    to_datetime,
    to_time,
)
from .coordinator import Coordinator, running
from .engine.estimates import Subject, Transition
from .engine.home import SECOND
from .residents.targets import select

SCHEMAS = schemas(Behavior.EACH, Behavior.FIRST, Behavior.ALL, pause=True)
ATTR_STARTED = "started"


class TransitionTrigger(Trigger):
    """Fires when residents, or anyone, have taken or left a value and kept to that for a time."""

    subject: ClassVar[Subject]
    on_taking: ClassVar[bool]
    _run_action: TriggerActionRunner

    @classmethod
    @override
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        """Validate the target and the options."""
        return validate(hass, SCHEMAS[cls.subject], config)

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        super().__init__(hass, config)
        options = Options.read(config.target, config.options, Behavior.EACH)
        self._options = options
        self._duration = to_time(options.duration.total_seconds())
        self._key = json.dumps(
            [config.key, options.target, options.behavior, sorted(options.values), self._duration]
        )
        self._waits: dict[Wait, CALLBACK_TYPE] = {}

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Follow the transitions or, with a `pause`, whole episodes."""
        self._run_action = run_action
        if self._options.pause is None:
            subscriptions = self._follow_transitions()
        else:
            subscriptions = [self._follow_episodes(value) for value in sorted(self._options.values)]

        @callback
        def detach() -> None:
            for unsubscribe in subscriptions:
                unsubscribe()
            for wait in list(self._waits):
                self._drop(wait)

        return detach

    def _follow_episodes(self, activity: str) -> CALLBACK_TYPE:
        options, watchers = self._options, async_get_watchers(self._hass)
        key = json.dumps([options.target, activity, self._duration, str(options.pause)])
        if key not in watchers:
            watchers[key] = EpisodeWatcher(self._hass, key, options, activity)

        def fire(coordinator: Coordinator, resident: str | None, started: int) -> None:
            self._fire(coordinator, resident, activity, **{ATTR_STARTED: to_datetime(started)})

        return watchers[key].listen(fire, to_start=self.on_taking)

    def _follow_transitions(self) -> list[CALLBACK_TYPE]:
        self._resume()
        return [
            async_dispatcher_connect(self._hass, SIGNAL_TRANSITION, self._follow),
            async_dispatcher_connect(self._hass, SIGNAL_CLOCK_SET, self._shift),
            async_dispatcher_connect(self._hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._entry_changed),
        ]

    @callback
    def _follow(self, step: Transition) -> None:
        options = self._options
        changed = options.values.intersection((*step.before, *step.after))
        if step.subject is not self.subject or not changed:
            return
        if (coordinator := running(self._hass)) is None:
            return
        group, durations = self._group(coordinator, step.resident), coordinator.durations
        if not group:
            return
        alone = len(group) == 1
        for wait in [each for each in self._waits if each.value in changed]:
            if wait.resident in group and (alone or not self._holds(durations, group, wait.value)):
                self._drop(wait)
        for value in sorted(changed.intersection(step.after if self.on_taking else step.before)):
            if not (alone or self._tips(durations, group, value) == step.resident):
                continue
            if self._duration:
                # By the engine's clock, so that triggers which ask the same have one wait.
                due = coordinator.engine.time + self._duration
                self._start(Wait(self._key, step.resident, str(value), due))
            else:
                self._fire(coordinator, step.resident, value)

    def _group(self, coordinator: Coordinator, resident: str | None) -> Sequence[str | None]:
        """Return those who are judged together with a resident, or with anyone, if they count."""
        options = self._options
        selected = select(self._hass, options.target).residents
        # The first of all to start and the last to end are known even while their names are not.
        nameless = Behavior.FIRST if self.on_taking else Behavior.ALL
        if not options.target.included or (
            options.behavior is nameless and is_everyone(selected, coordinator.engine.estimates)
        ):
            return [None] if resident is None else []
        if resident not in selected:
            return []
        return [resident] if options.behavior is Behavior.EACH else selected

    def _holds(
        self, durations: Durations, group: Sequence[str | None], value: str, *, before: bool = False
    ) -> bool:
        """Return whether enough of a group have taken, or left, a value."""
        known = (durations.known(each, self.subject, before=before) for each in group)
        met = (values is not None and (value in values) == self.on_taking for values in known)
        return all(met) if self._options.behavior is Behavior.ALL else any(met)

    def _tips(self, durations: Durations, group: Sequence[str | None], value: str) -> str | None:
        """Return who has just made a value hold for a group: only one, if several did at once."""

        def is_new(who: Sequence[str | None]) -> bool:
            held = self._holds(durations, who, value, before=True)
            return not held and self._holds(durations, who, value)

        return next((each for each in group if is_new([each])), None) if is_new(group) else None

    @callback
    def _entry_changed(self, _: object, entry: ConfigEntry) -> None:
        if entry.domain == DOMAIN:
            self._resume()

    def _resume(self) -> None:
        """Take up the waits from before a restart, and those that fell due during a reload."""
        for wait in list(async_get_waits(self._hass)):
            if wait.trigger == self._key:
                self._start(wait)

    @callback
    def _shift(self, step: int) -> None:
        """Keep each wait as far from its end as it was when the clock jumps."""
        for wait in list(self._waits):
            self._drop(wait)
            self._start(Wait(wait.trigger, wait.resident, wait.value, wait.due + step))

    def _start(self, wait: Wait) -> None:
        if cancel := self._waits.get(wait):
            cancel()
        async_get_waits(self._hass).setdefault(wait, set()).add(self)
        delay = wait.due - now() if wait.due > now() else OVERDUE_DELAY
        job = HassJob(partial(self._end, wait), cancel_on_shutdown=True)
        self._waits[wait] = async_call_later(self._hass, delay / SECOND, job)

    def _drop(self, wait: Wait) -> None:
        """Stop running a wait, which stays for any other automation with the same trigger."""
        self._waits.pop(wait)()
        waits = async_get_waits(self._hass)
        waits[wait].remove(self)
        if not waits[wait]:
            del waits[wait]

    @callback
    def _end(self, wait: Wait, _: object) -> None:
        if (coordinator := running(self._hass)) is None or self._hass.is_stopping:
            return  # It is saved, for the next start.
        self._drop(wait)
        # A restart or relearning during the wait can undo the change without a transition.
        group = self._group(coordinator, wait.resident)
        if group and not wait.expired and self._holds(coordinator.durations, group, wait.value):
            self._fire(coordinator, wait.resident, wait.value)

    def _fire(
        self, coordinator: Coordinator, resident: str | None, value: str, **more: object
    ) -> None:
        config = coordinator.config
        variables: dict[str, Any] = {
            ATTR_RESIDENT: config.resident_names.get(resident or ""),
            CONF_FOR: self._options.duration,
            **more,
        }
        if self.subject is Subject.ACTIVITY:
            variables[ATTR_ACTIVITY] = str(value)
        else:
            variables |= {ATTR_AREA_ID: value, ATTR_AREA: config.place_name(value)}
        self._run_action(variables, f"{self.subject} {value}")


class ActivityStarted(TransitionTrigger):
    """A resident starts an activity, or the first of them does."""

    subject, on_taking = Subject.ACTIVITY, True


class ActivityEnded(TransitionTrigger):
    """A resident ends an activity, or the last of them does."""

    subject, on_taking = Subject.ACTIVITY, False


class EnteredArea(TransitionTrigger):
    """A resident enters an area, or the first resident does."""

    subject, on_taking = Subject.AREA, True


class LeftArea(TransitionTrigger):
    """A resident leaves an area, or the last resident does."""

    subject, on_taking = Subject.AREA, False


class AreaOccupied(TransitionTrigger):
    """An area becomes occupied, by a resident or a visitor."""

    subject, on_taking = Subject.OCCUPANCY, True


class AreaEmptied(TransitionTrigger):
    """An area stops being occupied."""

    subject, on_taking = Subject.OCCUPANCY, False


TRIGGERS: dict[str, type[Trigger]] = {
    "activity_started": ActivityStarted,
    "activity_ended": ActivityEnded,
    "entered_area": EnteredArea,
    "left_area": LeftArea,
    "area_occupied": AreaOccupied,
    "area_emptied": AreaEmptied,
    "asked": Asked,
}


async def async_get_triggers(hass: HomeAssistant) -> dict[str, type[Trigger]]:
    """Return the triggers."""
    return TRIGGERS
