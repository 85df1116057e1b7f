"""The repairs for automations and scripts that name a resident, area or activity in vain."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry
from homeassistant.const import (
    CONF_CONDITION,
    CONF_ENABLED,
    CONF_NAME,
    CONF_OPTIONS,
    CONF_PLATFORM,
    CONF_TARGET,
    EVENT_STATE_CHANGED,
    STATE_UNAVAILABLE,
)
from homeassistant.core import (
    CoreState,
    EventStateChangedData,
    HassJob,
    HomeAssistant,
    callback,
)
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.start import async_at_started

from ..const import ATTR_ACTIVITY, ATTR_AREA, ATTR_RESIDENT, DOMAIN
from ..engine.home import AWAY
from ..residents.targets import read_target, select
from ..settings.activities import activities_in, activity_keys
from ..settings.config import areas_of_home
from ..texts.translations import plain
from .raising import async_raise, async_withdraw
from .settings import ACTIVITY_REMOVED

AUTOMATION = "automation"
USERS = (AUTOMATION, "script")
"""The domains whose entities have triggers and conditions, and keep their configuration."""
COOLDOWN = 1
"""Seconds. A reload adds its automations one by one."""


@singleton(f"{DOMAIN}_automation_watcher")
def async_watch_automations(hass: HomeAssistant) -> Watcher:
    """Review the automations from now on. Like them, this outlasts the entry."""
    return Watcher(hass)


class Watcher:
    """Reviews the automations whenever they, or what they can name, may have changed."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._due = False
        hass.bus.async_listen(EVENT_STATE_CHANGED, self._schedule, _is_loaded_or_removed)
        hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._schedule)
        hass.bus.async_listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, self._schedule)
        hass.bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, self._schedule)
        async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._entry_changed)
        async_at_started(hass, self._schedule)

    @callback
    def _entry_changed(self, _: object, entry: ConfigEntry) -> None:
        if entry.domain == DOMAIN:
            self._schedule()

    @callback
    def _schedule(self, *_: object) -> None:
        if not self._due:
            self._due = True
            async_call_later(self._hass, COOLDOWN, HassJob(self._review, cancel_on_shutdown=True))

    @callback
    def _review(self, _: object) -> None:
        self._due = False
        # During a start or a stop, an automation that is missing has not been mended.
        if self._hass.state is CoreState.running:
            _async_review(self._hass)


@callback
def _is_loaded_or_removed(data: EventStateChangedData) -> bool:
    return data["entity_id"].partition(".")[0] in USERS and any(
        state is None or state.state == STATE_UNAVAILABLE
        for state in (data["old_state"], data["new_state"])
    )


def _async_review(hass: HomeAssistant) -> None:
    keep = set()
    for entry in hass.config_entries.async_entries(DOMAIN):
        areas = {AWAY, *areas_of_home(hass, entry.options)}
        for domain, user in _users(hass):
            name = str(user.name)
            for field, lost in _lost(hass, getattr(user, "raw_config", None), areas).items():
                names = {
                    CONF_NAME: name,
                    AUTOMATION: plain(name),
                    "link": f"/config/{domain}/show/{user.entity_id}",
                    "lost": plain(", ".join(sorted(lost))),
                }
                text = f"{AUTOMATION}_{field}"
                keep.add(async_raise(hass, f"{text}_{user.entity_id}", text, names))
                # That repair cannot say where to look.
                for key in lost if field == ATTR_ACTIVITY else ():
                    ir.async_delete_issue(hass, DOMAIN, f"{ACTIVITY_REMOVED}_{key}")
    async_withdraw(hass, f"{AUTOMATION}_", keep=keep)


def _users(hass: HomeAssistant) -> Iterator[tuple[str, Entity]]:
    """Yield the automations and scripts. Home Assistant itself reports those that did not load."""
    for domain in USERS:
        if component := hass.data.get(DATA_INSTANCES, {}).get(domain):
            yield from ((domain, entity) for entity in component.entities if entity.available)


def _lost(hass: HomeAssistant, config: object, areas: set[str]) -> dict[str, set[str]]:
    """Return, by field, what a configuration names that no trigger or condition can meet."""
    lost = defaultdict[str, set[str]](set)
    for step in _ours(config):
        options = step[CONF_OPTIONS]
        target = read_target(step.get(CONF_TARGET), options.get(ATTR_RESIDENT))
        lost[ATTR_RESIDENT].update(select(hass, target).lost)
        for key in {*map(str, cv.ensure_list(options.get(ATTR_AREA)))} - areas:
            area = ar.async_get(hass).async_get_area(key)
            lost[ATTR_AREA].add(area.name if area else key)
        lost[ATTR_ACTIVITY] |= activities_in(options).difference(activity_keys(hass))
    return {field: names for field, names in lost.items() if names}


def _ours(config: object) -> Iterator[Mapping[str, Any]]:
    """Yield our triggers and conditions, however deep they lie, unless they are disabled."""
    if isinstance(config, list):
        for each in config:
            yield from _ours(each)
    elif isinstance(config, Mapping) and config.get(CONF_ENABLED) is not False:
        kinds = (config.get(key) for key in ("trigger", CONF_PLATFORM, CONF_CONDITION))
        if any(isinstance(kind, str) and kind.startswith(f"{DOMAIN}.") for kind in kinds):
            # An automation's variables and data can look like anything.
            parts = config.get(CONF_OPTIONS), config.get(CONF_TARGET, {})
            if all(isinstance(part, Mapping) for part in parts):
                yield config
        else:
            yield from _ours(list(config.values()))
