"""Triggers on the engine's transitions, which pass over `unknown` and survive reloads."""

from functools import partial
from typing import Any, ClassVar, override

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

from .automation import Options, validate
from .const import ATTR_ACTIVITY, ATTR_AREA, ATTR_RESIDENT, SIGNAL_TRANSITION
from .engine.estimates import Subject, Transition
from .layout import Layout
from .residents import find_resident, running


class TransitionTrigger(Trigger):
    """Fires when a resident, or anyone, has taken or left a value and kept to that for a time."""

    subject: ClassVar[Subject]
    on_taking: ClassVar[bool]

    @classmethod
    @override
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        """Validate the options."""
        return validate(hass, cls.subject, config)

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        super().__init__(hass, config)
        self._options = Options.read(self.subject, config.options)

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Follow the transitions."""
        hass, options = self._hass, self._options
        waiting: dict[str, CALLBACK_TYPE] = {}

        @callback
        def fire(resident: str | None, value: str, *_: object) -> None:
            waiting.pop(value, None)
            if (coordinator := running(hass)) is None:
                return
            # A restart or relearning during the wait can undo the change without a transition.
            shown = coordinator.durations.shown(resident, self.subject)
            if not (options.duration and shown and (value in shown) != self.on_taking):
                variables = self._variables(coordinator.layout, resident, value)
                run_action(variables, f"{self.subject} {value}")

        @callback
        def follow(step: Transition) -> None:
            if step.subject is not self.subject or not self._is_about(step.resident):
                return
            done, undone = (
                (step.after, step.before) if self.on_taking else (step.before, step.after)
            )
            for value in waiting.keys() & {*undone, *done}:
                waiting.pop(value)()
            for value in sorted(options.values.intersection(done)):
                if options.duration:
                    job = HassJob(partial(fire, step.resident, value), cancel_on_shutdown=True)
                    waiting[value] = async_call_later(hass, options.duration, job)
                else:
                    fire(step.resident, value)

        disconnect = async_dispatcher_connect(hass, SIGNAL_TRANSITION, follow)

        @callback
        def detach() -> None:
            disconnect()
            while waiting:
                waiting.popitem()[1]()

        return detach

    def _is_about(self, resident: str | None) -> bool:
        if (reference := self._options.resident) is None:
            return resident is None
        return resident is not None and resident == find_resident(self._hass, reference)

    def _variables(self, layout: Layout, resident: str | None, value: str) -> dict[str, Any]:
        variables: dict[str, Any] = {
            ATTR_RESIDENT: layout.resident_names.get(resident or ""),
            CONF_FOR: self._options.duration,
        }
        if self.subject is not Subject.ACTIVITY:
            return variables | {ATTR_AREA_ID: value, ATTR_AREA: layout.place_name(value)}
        return variables | {ATTR_ACTIVITY: str(value)}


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
}


async def async_get_triggers(hass: HomeAssistant) -> dict[str, type[Trigger]]:
    """Return the triggers."""
    return TRIGGERS
