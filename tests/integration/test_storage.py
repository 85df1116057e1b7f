"""Restarts, and what is kept on disk."""

import json
from datetime import datetime
from pathlib import Path
from random import Random

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import EVENT_HOMEASSISTANT_FINAL_WRITE, EVENT_HOMEASSISTANT_STOP
from homeassistant.core import CoreState

from custom_components.multiresident.const import now, to_time
from custom_components.multiresident.engine.home import DAY, HOUR
from custom_components.multiresident.storage import VERSION

from .dialogs import Dialog
from .house import FLAT

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.fixture
def store(bare_house):
    return bare_house.folder / "learned.json"


def saved(store):
    return json.loads(store.read_text())["data"]["engine"]


async def go_to_bed(house):
    await house.wait(hours=5)
    await house.walk("living_room", "hall", "anna_bedroom", "ben_bedroom")
    await house.stay("anna_bedroom", "ben_bedroom", minutes=2)
    await house.wait(hours=3)
    assert house.shown() == {
        "Anna": ("Anna bedroom", "sleeping"),
        "Ben": ("Ben bedroom", "sleeping"),
    }
    return house.shown()


@pytest.mark.parametrize("seed", range(3))
async def test_a_restart_at_night_wakes_nobody(house, hass, seed):
    asleep = await go_to_bed(house)
    calls = await house.listen_to_everything()
    await house.stop()
    for entity_id in FLAT.sensors:
        hass.states.async_remove(entity_id)
    await house.wait(90)

    await house.start()
    assert house.shown() == asleep
    for entity_id in Random(seed).sample(list(FLAT.sensors), len(FLAT.sensors)):
        await house.set(entity_id, "unavailable")
        await house.wait(8)
        await house.set(entity_id, "on" if "ben" in entity_id else "off")
        assert house.shown() == asleep
    await house.set("binary_sensor.ben_bedroom_motion", "off")
    await house.wait(minutes=10)

    assert house.shown() == asleep
    assert house.state("binary_sensor.household_everyone_asleep") == "on"
    assert not calls


async def test_after_eight_hours_off_positions_are_unknown_and_habits_kept(house):
    await house.wait(hours=25)
    await house.correct("anna", area="kitchen", activity="cooking")
    calls = await house.listen_to_everything()
    learned = house.coordinator.engine.dump()["learner"]
    await house.stop()
    await house.wait(hours=8)
    await house.start()

    assert house.shown()["Anna"] == ("unknown", "unknown")
    assert house.state("sensor.household_status") == "ready"
    assert house.coordinator.engine.dump()["learner"] == learned
    assert not calls


async def test_it_saves_every_few_minutes_and_a_correction_at_once(house, store):
    times = set()
    for _ in range(30):
        await house.stay("living_room", minutes=1)
        times.add(saved(store)["time"])
    assert 2 <= len(times) <= 4

    await house.call("correct", resident="sensor.anna_area", activity="working")

    assert len(saved(store)["learner"]["corrections"]) == 1
    assert store.stat().st_mode & 0o077 == 0


async def test_it_saves_at_shutdown_and_not_what_the_sensors_do_then(house, hass, store):
    await house.walk("hall")
    snapshot = json.loads(json.dumps(house.coordinator.engine.dump()))

    hass.set_state(CoreState.stopping)
    hass.bus.async_fire(EVENT_HOMEASSISTANT_STOP)
    await house.idle()
    await house.set("binary_sensor.hall_motion", "unavailable")
    hass.set_state(CoreState.final_write)
    hass.bus.async_fire(EVENT_HOMEASSISTANT_FINAL_WRITE)
    await house.idle()

    assert saved(store) == snapshot


@pytest.mark.parametrize("version", range(1, VERSION + 1))
async def test_a_store_of_each_format_is_still_read(bare_house, hass, store, version):
    """Each file is the flat after a day, with a correction. Never remake one: add a version."""
    house = bare_house
    house.entry = house.furnish(FLAT)
    house.entry.add_to_hass(hass)
    text = (FIXTURES / f"learned_v{version}.json").read_text()
    for entity_id in FLAT.sensors:
        text = text.replace(entity_id, house.key(entity_id))
    store.parent.mkdir(parents=True)
    store.write_text(text)
    await house.move_to(to_time(datetime.fromisoformat("2026-01-06T20:00+01:00").timestamp()))
    await house.start()

    assert house.state("sensor.household_status") == "ready"
    assert house.shown()["Anna"] == ("Kitchen", "cooking")
    assert [c.activity for c in house.coordinator.engine.corrections] == ["cooking"]
    assert (await house.call("get_timeline", resident="sensor.ben_area"))["areas"]["ben_bedroom"]

    await house.wait(hours=7)
    assert house.state("sensor.household_status") == "ready"


async def test_a_newer_store_is_refused_and_left_alone(house, store):
    await house.stop()
    store.write_text(newer := json.dumps(json.loads(store.read_text()) | {"version": 99}))
    await house.start()
    await house.wait(hours=1)

    assert house.entry.state is ConfigEntryState.SETUP_ERROR
    assert "newer version" in house.entry.reason
    assert store.read_text() == newer


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "[1]",
        lambda text: text.replace('"engine"', '"motor"'),
        lambda text: text.replace('"tracker"', '"trekker"'),
    ],
    ids=["cut short", "not a store", "no engine", "damaged engine"],
)
async def test_a_corrupt_store_is_kept_aside(house, store, damage):
    await house.stop()
    store.write_text(damaged := damage(store.read_text()))
    await house.start()
    await house.settle_in()

    assert [path.read_text() for path in store.parent.glob("*.corrupt.*")] == [damaged]
    assert house.state("sensor.anna_area") == "Living room"


async def test_removing_the_integration_deletes_everything(house, hass, store):
    await (await Dialog.options(house, "capture")).submit(capture_days=5)
    await house.stop()
    store.write_text("[1]")
    store.with_name("model.onnx").write_text("spoilt")
    await house.start()
    assert len(list(store.parent.iterdir())) == 4
    assert house.issues()

    await hass.config_entries.async_remove(house.entry.entry_id)
    await house.wait(hours=1)

    assert not list(store.parents[2].rglob("*multiresident*"))
    assert not house.issues()
    assert not hass.states.get("sensor.anna_area")


@pytest.mark.parametrize("night", ["2026-03-29T00:30+01:00", "2026-10-25T00:30+02:00"])
async def test_a_daylight_saving_night_has_its_true_length(bare_house, night):
    house = bare_house
    house.freezer.move_to(night)
    await house.install(FLAT)
    await house.settle_in()
    await house.correct("ben", area="ben_bedroom", activity="sleeping")
    await house.wait(hours=4)

    timeline = await house.call("get_timeline", resident="sensor.ben_area")
    last = timeline["spells"][-1]
    assert timeline["activities"]["sleeping"] == pytest.approx(4 * 3600, abs=300)
    assert last["start"][-6:] == night[-6:] != last["end"][-6:]


@pytest.mark.parametrize("step", [-HOUR, -3000 * DAY, 3000 * DAY])
async def test_the_clock_may_be_set(house, step):
    await house.correct("anna", activity="relaxing")
    await house.move_to(now() + step)

    await house.walk("living_room", "hall", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=3)
    assert house.state("sensor.anna_area") == "Kitchen"

    await house.wait(minutes=5)
    assert house.coordinator.engine.time == now()
    await house.stop()
    await house.start()
    assert len(house.coordinator.engine.corrections) == 1
