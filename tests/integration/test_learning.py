"""Learning from the recorder, and faults in learning."""

import asyncio
import json
import threading
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from unittest.mock import patch

import numpy as np
import pytest
from homeassistant.components.recorder import history
from homeassistant.components.recorder.db_schema import States, StatesMeta
from homeassistant.const import (
    EVENT_HOMEASSISTANT_STARTED,
    EVENT_HOMEASSISTANT_STOP,
    EVENT_STATE_CHANGED,
)
from homeassistant.core import CoreState
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.recorder import session_scope
from pytest_homeassistant_custom_component.common import async_capture_events
from sqlalchemy import insert
from sqlalchemy.exc import OperationalError

from custom_components.multiresident.const import now
from custom_components.multiresident.engine.engine import Engine
from custom_components.multiresident.engine.home import (
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    Change,
    Resident,
    Role,
    Sensor,
)
from multiresident_training.simulation import Scenario, simulate

from .dialogs import Dialog
from .house import AREAS, FLAT

STATUS = "sensor.household_status"


async def record(recorder, changes):
    """Put changes straight into the recorder's database."""

    def write():
        ids = {entity: n for n, entity in enumerate({change.entity for change in changes}, 1000)}
        with session_scope(session=recorder.get_session()) as session:
            session.add_all(StatesMeta(metadata_id=n, entity_id=e) for e, n in ids.items())
            session.flush()
            rows = [
                {"metadata_id": ids[c.entity], "state": c.state, "last_updated_ts": c.time / SECOND}
                for c in changes
            ]
            session.execute(insert(States), rows)

    await recorder.async_add_executor_job(write)


@pytest.fixture
async def lived_in(recorder, bare_house):
    """Return a simulated home whose last two days are in the recorder, with no map given."""
    recording = simulate(Scenario(days=2, start=datetime.fromisoformat("2026-01-03T18:00")))
    await record(recorder, recording.changes)
    return recording.home.neighbours, replace(recording.home, neighbours=())


async def test_it_learns_from_the_recorder_after_start_and_only_once(lived_in, bare_house, hass):
    house, (ways, home) = bare_house, lived_in
    hass.set_state(CoreState.not_running)
    await house.install(home)
    assert hass.states.get(STATUS).attributes["progress"] == 0
    assert not house.coordinator.engine.tracks()

    hass.set_state(CoreState.running)
    calls = await house.listen_to_everything()
    changed = async_capture_events(hass, EVENT_STATE_CHANGED)
    hass.bus.async_fire(EVENT_HOMEASSISTANT_STARTED)
    await house.idle()

    statuses = [e.data["new_state"] for e in changed if e.data["entity_id"] == STATUS]
    assert [(s.state, s.attributes["progress"]) for s in statuses] == [
        ("learning", 50),
        ("ready", None),
    ]
    learned = {frozenset(edge) for edge in house.coordinator.engine.edges()}
    assert len(learned & set(map(frozenset, ways))) >= 0.7 * len(ways)
    assert (await house.call("get_timeline", resident="sensor.anna_area"))["activities"]["sleeping"]
    assert not calls

    await house.stop()
    hass.set_state(CoreState.not_running)
    await house.start()
    assert house.state(STATUS) == "ready"


async def test_a_reset_may_leave_the_history_unread(lived_in, bare_house):
    house = bare_house
    await house.install(lived_in[1])
    await house.call("reset_learning")
    await house.call("reset_learning", relearn=False)
    await house.idle()
    assert house.state(STATUS) == "learning"

    await house.call("reset_learning")
    await house.idle()
    assert house.state(STATUS) == "ready"


async def test_a_corrupt_store_is_made_up_for_from_the_recorder(lived_in, bare_house):
    house = bare_house
    await house.install(lived_in[1])
    await house.stop()
    (house.folder / "learned.json").write_text("{")
    await house.start()

    assert house.state(STATUS) == "ready"


async def test_a_sensor_that_was_once_removed_does_not_spoil_the_history(recorder, bare_house):
    # The recorder notes a removal, as when a device is paired again, as a row with no state.
    states = {48: "3", 30: None, 29: "900"}
    await record(recorder, [Change(now() - h * HOUR, "sensor.hob", s) for h, s in states.items()])
    hob = {"sensor.hob": Sensor("kitchen", Role.STOVE, above=30)}
    bare_house.hass.states.async_set("sensor.hob", "3")
    await bare_house.install(replace(FLAT, sensors=FLAT.sensors | hob))

    assert bare_house.state(STATUS) == "ready"


async def test_a_recorder_that_leaves_out_the_sensors_teaches_nothing(recorder, bare_house):
    await record(recorder, [Change(now() - 2 * DAY, "person.anna", "home")])
    house = bare_house
    await house.install(replace(FLAT, residents={"anna": Resident(person="person.anna")}))

    assert house.state(STATUS) == "learning"


async def test_a_reset_that_is_overtaken_by_unloading_starts_nothing(house):
    coordinator = house.coordinator
    reset = coordinator.async_reset(relearn=True)
    refusal, _ = await asyncio.gather(reset, house.stop(), return_exceptions=True)
    assert isinstance(refusal, HomeAssistantError)
    time = coordinator.engine.time
    await house.wait(minutes=3)

    assert coordinator.engine.time == time


@pytest.fixture
async def long_lived_in(recorder, bare_house, hass):
    """Return a house that is not yet set up, with 60 days of 40 sensors in the recorder."""
    house, areas = bare_house, list(AREAS)
    sensors = {f"binary_sensor.s{n}": Sensor(areas[n % 6], Role.MOTION) for n in range(40)}
    await record(
        recorder,
        [
            Change(now() - 60 * DAY + turn * 6 * HOUR + n * 9 * SECOND + held, entity, state)
            for turn in range(240)
            for n, entity in enumerate(sensors)
            for held, state in ((0, "on"), (5 * SECOND, "off"))
        ],
    )
    house.entry = house.furnish(replace(FLAT, sensors=sensors))
    house.entry.add_to_hass(hass)
    return house


class Gate:
    """Holds a worker thread until the test lets it through."""

    def __init__(self, hass):
        self._loop = hass.loop
        self.reached, self.open, self.passed = asyncio.Event(), threading.Event(), asyncio.Event()

    def run(self, function, *args, **kwargs):
        self._loop.call_soon_threadsafe(self.reached.set)
        try:
            assert self.open.wait(60), "the test is waiting for the work that it holds"
            return function(*args, **kwargs)
        finally:
            self._loop.call_soon_threadsafe(self.passed.set)


async def test_neither_set_up_nor_unloading_waits_for_the_recorder(long_lived_in, hass):
    house, gate = long_lived_in, Gate(hass)
    slow = partial(gate.run, history.get_significant_states)
    with patch.object(history, "get_significant_states", side_effect=slow) as query:
        assert await hass.config_entries.async_setup(house.entry.entry_id)
        await gate.reached.wait()
        assert hass.states.get(STATUS).attributes["progress"] == 0
        await house.stop()
        assert not gate.passed.is_set()
        gate.open.set()
        await gate.passed.wait()
        await house.idle()

    ((_, start, end, *_),) = [call.args for call in query.call_args_list]
    assert end - start < timedelta(days=2)


@pytest.mark.parametrize("interruption", ["unload", "shut down", "remove"])
async def test_learning_from_the_recorder_stops_within_a_step(long_lived_in, hass, interruption):
    house, gate, run, engines = long_lived_in, Gate(hass), hass.async_add_executor_job, []

    def hold_the_replay(job, *args):
        if args and isinstance(args[0], Engine):
            engines.append(args[0])
            return run(gate.run, job, *args)
        return run(job, *args)

    with patch.object(hass, "async_add_executor_job", hold_the_replay):
        assert await hass.config_entries.async_setup(house.entry.entry_id)
        await gate.reached.wait()
        time = engines[0].time
        if interruption == "unload":
            await house.stop()
        elif interruption == "remove":
            await hass.config_entries.async_remove(house.entry.entry_id)
        else:
            hass.bus.async_fire(EVENT_HOMEASSISTANT_STOP)
            await hass.async_block_till_done()
        gate.open.set()
        await gate.passed.wait()
        await house.idle()

    (engine,) = engines
    assert engine.time - time <= MINUTE
    if interruption == "remove":
        assert not house.folder.exists()
    else:
        saved = json.loads((house.folder / "learned.json").read_text())["data"]
        assert not saved["history_read"]


async def test_a_recorder_in_trouble_stops_nothing(lived_in, bare_house, hass, caplog):
    house = bare_house
    trouble = OperationalError("SELECT", None, OSError("disk I/O error"))
    with patch(
        "homeassistant.components.recorder.history.get_significant_states", side_effect=trouble
    ):
        house.furnish(lived_in[1])
        dialog = await Dialog.set_up(hass)
        await dialog.submit(sensors=list(lived_in[1].sensors))
        await dialog.submit()
        await dialog.submit(names=["Anna"])
    house.entry = dialog.result["result"]

    assert house.state(STATUS) == "degraded"
    assert caplog.text.count("Cannot learn from the recorder") == 1

    await house.stop()
    await house.start()
    assert house.state(STATUS) == "ready"


async def test_a_failing_job_keeps_the_last_result_and_logs_once(house, hass, caplog):
    run = hass.async_add_executor_job

    def out_of_memory(job, *args):
        if ".engine." in getattr(job, "__module__", ""):
            raise MemoryError
        return run(job, *args)

    edges = house.coordinator.engine.edges()
    with patch.object(hass, "async_add_executor_job", out_of_memory):
        for _ in range(3):
            await house.stay("living_room", "ben_bedroom", minutes=1)
            await house.wait(minutes=15)

    assert house.state(STATUS) == "degraded"
    assert house.state("sensor.anna_area") == "Living room"
    assert house.coordinator.engine.edges() == edges
    assert caplog.text.count("Learning failed") == 1

    await house.wait(minutes=15)
    assert house.state(STATUS) == "learning"


async def test_a_model_that_breaks_keeps_its_last_answer_and_logs_once(house, caplog):
    await house.stay("living_room", "ben_bedroom", minutes=10)
    shown = house.shown()
    assert "unknown" not in shown["Anna"]

    # No file that is accepted can do this, so the weights go bad in memory.
    bias = house.coordinator.model_choice.model.weights["C"]
    good, bias[:] = bias.copy(), np.nan
    await house.stay("living_room", "ben_bedroom", minutes=10)

    assert house.state(STATUS) == "degraded"
    assert house.shown() == shown

    await house.walk("living_room", "hall", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=3)
    await house.wait(minutes=10)

    assert house.state("sensor.anna_area") == "Kitchen"
    assert caplog.text.count("The activity model gave no usable answer") == 1

    bias[:] = good
    await house.wait(minutes=1)
    assert house.state(STATUS) == "learning"
