"""Plays a recording through Home Assistant's core, the integration and some blueprints.

It has no recorder, no frontend and no server, and opens no port.
"""

import asyncio
import logging
import os
import random
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence, Sized
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time as posix_time
from typing import Any, cast

from homeassistant import bootstrap, loader
from homeassistant.components.http.config import HTTP_STORAGE_SCHEMA, ConfData
from homeassistant.components.http.server import make_server
from homeassistant.config_entries import ConfigEntries, ConfigEntry
from homeassistant.core import HomeAssistant, ServiceCall, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.setup import async_setup_component
from threadpoolctl import threadpool_limits

from multiresident_engine.home import SECOND, Home

from ...errors import InputError
from ...recording import Recording
from .clock import run_from
from .description import describe
from .registries import PRODUCT, entry_for, register
from .run import NOTE, Automation, Device, Run

type Notes = dict[str, list[tuple[int, str]]]

IN_MEMORY = Path("/dev/shm")
"""The integration saves a hundred times a day, which on a disk takes as long as all the rest."""


def play(
    recording: Recording, automations: Sequence[Automation], integration: Path, blueprints: Path
) -> Run:
    """Return what some automations do in a new installation. An error in the log stops it."""
    errors = BufferingHandler(sys.maxsize)
    errors.setLevel(logging.ERROR)
    logging.getLogger().addHandler(errors)
    # Home Assistant draws the fraction of a second at which a time pattern fires.
    random.seed(0)
    try:
        parent = IN_MEMORY if os.access(IN_MEMORY, os.W_OK) else None
        with TemporaryDirectory(dir=parent) as name, threadpool_limits(1):
            folder = Path(name) / "blueprints" / "automation"
            folder.mkdir(parents=True)
            (folder / PRODUCT).symlink_to(blueprints.resolve())
            _import_from(integration)
            start = recording.changes[0].time / SECOND
            notes = run_from(start, _live(name, recording, automations, errors.buffer))
    finally:
        logging.getLogger().removeHandler(errors)
    if errors.buffer:
        raise InputError(f"Home Assistant logged an error: {errors.format(errors.buffer[0])}")
    return Run(recording, notes)


def _import_from(integration: Path) -> None:
    if (root := str(integration.parents[1])) not in sys.path:
        sys.path.append(root)


async def _live(
    folder: str, recording: Recording, automations: Sequence[Automation], errors: Sized
) -> Notes:
    hass = await _start(folder, recording.home)
    notes = _take_notes(hass, [each.light for each in automations if each.light])
    described = describe(recording.home)
    register(hass, described)
    installed = False
    start = recording.changes[0].time
    for change in recording.changes:
        if not installed and change.time > start:
            await hass.config_entries.async_add(entry := entry_for(hass, described))
            await _automate(hass, automations, _devices(hass, entry, recording.home))
            await hass.async_start()
            installed = True
        if len(errors):
            break
        await asyncio.sleep(change.time / SECOND - posix_time())
        if entity := described["entities"].get(change.entity):
            hass.states.async_set(change.entity, change.state, entity["attributes"])
    await asyncio.sleep(1)
    await hass.async_stop(force=True)
    return dict(notes)


async def _start(folder: str, home: Home) -> HomeAssistant:
    hass = HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    await hass.config.async_set_time_zone(home.time_zone)
    # Setting these up would open a port. The integration needs only a server to add its view to.
    hass.http = make_server(hass, cast(ConfData, HTTP_STORAGE_SCHEMA({})))
    for domain in ("http", "file_upload", "websocket_api"):
        hass.config.components.add(domain)
    return hass


def _take_notes(hass: HomeAssistant, lights: Sequence[str]) -> Notes:
    """Put up the lights and offer the action that notes, and return what they will fill."""
    notes: Notes = defaultdict(list)

    @callback
    def note(call: ServiceCall) -> None:
        notes[call.data["topic"]].append((round(posix_time() * SECOND), call.data["text"]))

    @callback
    def switch(call: ServiceCall) -> None:
        state = call.service.removeprefix("turn_")
        brightness = round(2.55 * call.data.get("brightness_pct", 100)) if state == "on" else None
        for light in cv.ensure_list(call.data["entity_id"]):
            if not hass.states.is_state(light, state):
                notes[light].append((round(posix_time() * SECOND), state))
            hass.states.async_set(light, state, {"brightness": brightness}, context=call.context)

    domain, action = NOTE.split(".")
    hass.services.async_register(domain, action, note)
    for action in ("turn_on", "turn_off"):
        hass.services.async_register("light", action, switch)
    for light in lights:
        hass.states.async_set(light, "off")
    return notes


def _devices(hass: HomeAssistant, entry: ConfigEntry, home: Home) -> dict[Device, str]:
    devices = dr.async_entries_for_config_entry(dr.async_get(hass), entry.entry_id)
    ids = {owner: device.id for device in devices for _, owner in device.identifiers}
    subentries = zip(home.residents, entry.subentries, strict=True)
    return {Device(resident): ids.get(subentry, "") for resident, subentry in subentries}


async def _automate(
    hass: HomeAssistant, automations: Sequence[Automation], devices: Mapping[Device, str]
) -> None:
    def config(blueprint: str, inputs: Mapping[str, Any]) -> dict[str, Any]:
        given = {key: devices[v] if isinstance(v, Device) else v for key, v in inputs.items()}
        return {"use_blueprint": {"path": f"{PRODUCT}/{blueprint}.yaml", "input": given}}

    helpers: dict[str, dict[str, Any]] = defaultdict(dict)
    for domain, name in (each.helper.split(".") for each in automations if each.helper):
        helpers[domain][name] = {}
    for domain in ("homeassistant", *helpers):
        await async_setup_component(hass, domain, helpers)
    configs = [config(each.blueprint, each.inputs) for each in automations]
    await async_setup_component(hass, "automation", {"automation": configs})
