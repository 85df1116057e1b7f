"""Units, zones and attributes give the same plain states live, from the recorder and in exports."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.multiresident.const import now
from custom_components.multiresident.engine.home import (
    DAY,
    HOUR,
    Activity,
    Resident,
    Role,
    Sensor,
    Sign,
)
from custom_components.multiresident.history.recorder import PlainHistory
from multiresident_engine.recording.formats import describe
from multiresident_training.recording import read_recording
from multiresident_training.replay.run import replay

from .house import FLAT

HOB, LOCK, KEYPAD, PHONE = "sensor.hob", "lock.front", "event.keypad", "sensor.phone"
PERSON, TAG, COUNT = "person.anna", "device_tracker.tag", "sensor.targets"
ANNA = Resident(
    person=PERSON,
    tracker=TAG,
    signs=(
        Sign(LOCK, "Anna", "hall", attribute="changed_by"),
        Sign(KEYPAD, "code_1", "hall", attribute="event_type"),
        Sign(PHONE, "true", activity=Activity.SLEEPING, attribute="Is charging"),
    ),
)
HOME = replace(
    FLAT,
    residents={
        "anna": ANNA,
        "ben": Resident(signs=(Sign(LOCK, "Ben", "hall", None, "changed_by"),)),
    },
    sensors=FLAT.sensors
    | {
        HOB: Sensor("kitchen", Role.STOVE, above=30),
        LOCK: Sensor("hall", Role.LOCK),
        COUNT: Sensor("kitchen", Role.COUNT),
        "binary_sensor.mat": Sensor("anna_bedroom", Role.BED, inverted=True),
    },
    floors={"hall": "ground", "anna_bedroom": "first"},
)


@pytest.fixture
def opening(bare_house, hass):
    hass.states.async_set(HOB, "2", {"unit_of_measurement": "W"})
    hass.states.async_set(LOCK, "locked", {"changed_by": "Anna"})
    hass.states.async_set(KEYPAD, "2026-01-01T10:00:00.000+00:00", {"event_type": "code_1"})
    hass.states.async_set(PHONE, "80")
    hass.states.async_set(PERSON, "not_home", {"in_zones": []})
    hass.states.async_set(TAG, "not_home")
    hass.states.async_set(COUNT, "0")


@pytest.fixture(params=["capture", "recorder", "both"])
def source(request, evening):
    if request.param != "capture":
        request.getfixturevalue("recorder")
    return request.param


@pytest.fixture
async def house(opening, bare_house):
    await bare_house.wait(5)
    await bare_house.install(HOME, capture_days=2)
    return bare_house


async def tell(house, entity_id, *reports):
    for seconds, state, attributes in reports:
        await house.wait(seconds)
        await house.set(entity_id, state, **attributes)


def unit(name):
    return {"unit_of_measurement": name}


async def is_on(house, entity_id):
    """Return whether the last reading that the engine was given is above the meter's level."""
    level = house.entry.options["sensors"][house.key(entity_id)]["above"]
    return float((await house.captured(entity_id))[-1]) > level


async def test_a_meter_that_changes_its_unit_goes_on_working(house):
    assert house.entry.options["sensors"][house.key(HOB)]["unit"] == "W"
    for reading, on in (("1.5", True), ("0.03", False), ("0.031", True)):
        await tell(house, HOB, (5, reading, unit("kW")))
        assert await is_on(house, HOB) is on

    await house.restart()
    await tell(house, HOB, (5, "0.002", {}), (5, "2", {}))
    assert await is_on(house, HOB)
    await tell(house, HOB, (5, "2", unit("W")))
    assert not await is_on(house, HOB)


async def test_a_level_with_no_unit_takes_the_first_that_is_heard(bare_house):
    house = bare_house
    await house.install(HOME, capture_days=1)
    await tell(house, HOB, (5, "3", unit("W")), (5, "0.9", unit("kW")))
    assert await is_on(house, HOB)


async def test_a_reading_that_cannot_be_converted_is_taken_as_it_is(house):
    await tell(house, HOB, (5, "900", unit("watts")))
    assert await is_on(house, HOB)
    await tell(house, HOB, (5, "3", unit(["W"])), (5, "1e308", unit("GW")), (5, "none", {}))
    assert (await house.captured(HOB))[-4:] == ["900", "3", "Infinity", "unknown"]


async def test_the_capture_follows_a_level_that_is_set_again_in_another_unit(house, hass):
    await tell(house, HOB, (5, "1500", {}))
    sensors = dict(house.entry.options["sensors"])
    sensors[house.key(HOB)] = sensors[house.key(HOB)] | {"above": 0.05, "unit": "kW"}
    hass.config_entries.async_update_entry(
        house.entry, options=house.entry.options | {"sensors": sensors}
    )
    await house.idle()

    assert (await house.captured(HOB))[-3:] == ["0.002", "1.5", "1.5"]


@pytest.mark.parametrize(
    ("state", "attributes", "at_home"),
    [
        ("Garage", {"in_zones": ["zone.garage", "zone.home"]}, True),
        ("Kitchen", {"in_zones": ["zone.kitchen"], "source": TAG}, False),
        ("Kitchen", {"source": TAG}, True),
        ("Kitchen", {"source": "device_tracker.gps"}, False),
        ("not_home", {"source": TAG}, False),
    ],
)
async def test_a_person_is_at_home_in_any_part_of_it(house, state, attributes, at_home):
    await tell(house, PERSON, (5, state, attributes))
    assert (await house.captured(PERSON))[-1] == ("home" if at_home else state)


async def test_a_sign_may_name_a_zone_inside_the_home(opening, bare_house):
    anna = Resident(person=PERSON, signs=(Sign(PERSON, "Garage", "hall"),))
    await bare_house.install(replace(FLAT, residents={"anna": anna}), capture_days=1)
    await tell(bare_house, PERSON, (5, "Garage", {"in_zones": ["zone.garage", "zone.home"]}))

    (sign,) = bare_house.coordinator.config.home.signs
    assert (await bare_house.captured(PERSON, sign.attribute))[-1] == sign.state
    assert (await bare_house.captured(PERSON))[-1] == "home"


async def test_a_device_tracker_places_its_resident(house):
    await tell(house, PERSON, (5, "home", {}))
    await tell(house, TAG, (5, "Living Room", {}))
    await house.stay("living_room", "kitchen", minutes=2)

    assert house.state("sensor.anna_area") == "Living room"


async def test_a_code_shows_for_a_minute_each_time_that_it_is_used(house):
    async def shown():
        return (await house.captured(LOCK, "changed_by"))[-1]

    assert await shown() == "none"
    for name in ("Anna", "Anna", "Ben"):
        await tell(house, LOCK, (5, "unlocked", {"changed_by": name}), (10, "locked", {}))
        await house.wait(49)
        assert await shown() == name
        await house.wait(2)
        assert await shown() == "none"

    await tell(house, LOCK, (5, "unavailable", {}), (5, "unlocked", {}))
    assert await shown() == "none"
    await tell(house, LOCK, (5, "unlocked", {"changed_by": "Anna"}))
    assert await shown() == "Anna"


async def test_unlocking_by_an_action_is_not_the_last_codes_owner(house, hass):
    await tell(house, LOCK, (5, "unlocked", {"changed_by": "Anna"}), (70, "locked", {}))
    async_mock_service(hass, "lock", "unlock")
    await hass.services.async_call("lock", "unlock", {"entity_id": LOCK}, blocking=True)
    await tell(house, LOCK, (2, "unlocked", {}))
    assert (await house.captured(LOCK, "changed_by"))[-2:] == ["Anna", "none"]


async def test_a_code_stops_showing_when_the_clock_is_set_back(house):
    await tell(house, LOCK, (5, "unlocked", {"changed_by": "Anna"}))
    await house.move_to(now() - 3 * HOUR)
    await house.set("binary_sensor.hall_motion", "on")
    assert await house.captured(LOCK, "changed_by") == ["none"]


async def test_a_change_of_floor_is_followed(house, hass):
    assert house.coordinator.config.home.floors == HOME.floors
    ar.async_get(hass).async_update("kitchen", floor_id="ground")
    await house.wait(2)
    assert house.coordinator.config.home.floors["kitchen"] == "ground"

    fr.async_get(hass).async_delete("ground")
    await house.wait(2)
    assert house.coordinator.config.home.floors == {"anna_bedroom": "first"}


async def test_signs_are_built_for_each_state_and_left_out_when_something_is_gone(house, hass):
    lock = {"entity_id": house.key(LOCK), "states": ["jammed"], "area": "hall"}
    kept = {"entity_id": "sensor.app", "states": ["Chess", "Go"], "activity": "gaming"}
    lost = (lock, kept | {"area": "demolished"}, kept | {"activity": "knitting"})
    activities = {"gaming": {"name": "Gaming", "refines": "relaxing"}}
    entries, entry = hass.config_entries, house.entry
    entries.async_update_entry(entry, options=entry.options | {"activities": activities})
    entries.async_update_subentry(entry, entry.subentries["ben_id"], data={"signs": [kept, *lost]})
    await house.idle()
    er.async_get(hass).async_remove(LOCK)
    await house.wait(2)

    config = house.coordinator.config
    assert config.home.residents["ben_id"].signs == tuple(
        Sign("sensor.app", state, activity=Activity.RELAXING) for state in ("Chess", "Go")
    )
    assert config.lost_resident_signs["ben_id"] == lost


EXPECTED = {
    HOB: ["2", "1500", "1.5"],
    LOCK: ["locked", "unlocked", "locked", "unlocked"],
    f"{LOCK}[changed_by]": ["none", "anna", "none", "anna", "ben", "none"],
    f"{KEYPAD}[event_type]": ["none", "code_1", "none"],
    f"{PHONE}[Is charging]": ["none", "true", "false", "unavailable"],
    PERSON: ["not_home", "home", "garage"],
    TAG: ["unknown", "living_room"],
    COUNT: ["0", "2", "unknown"],
}


async def live_a_little(house):
    await tell(house, HOB, (5, "1.5", unit("kW")), (5, "1.5", unit("W")))
    await tell(house, LOCK, (5, "unlocked", {}), (5, "locked", {}))
    await house.wait(300)  # In one leap of ten minutes, the engine would not go through them all.
    await tell(house, LOCK, (300, "unlocked", {}), (5, "unlocked", {"changed_by": "Ben"}))
    pressed = dt_util.utcnow() + timedelta(seconds=5)
    await tell(house, KEYPAD, (5, pressed.isoformat(), {}))
    for state, charging in (("80", True), ("81", True), ("81", False), ("unavailable", False)):
        await tell(house, PHONE, (5, state, {"Is charging": charging}))
    for zones in (["zone.garage", "zone.home"], ["zone.garage"]):
        await tell(house, PERSON, (5, "Garage", {"in_zones": zones}))
    await tell(house, TAG, (5, "Living room", {}), (5, "Living room", {"x": 3}))
    await tell(house, COUNT, (5, "2", {}), (5, "many", {}))
    await house.wait(minutes=2)


async def test_every_source_gives_the_same_export(source, opening, bare_house, download):
    house = bare_house
    await house.wait(5)
    await house.install(HOME, capture_days=0 if source == "recorder" else 2)
    installed = now()
    await live_a_little(house)

    recording = read_recording(await download())

    assert describe(recording.home) == describe(HOME)
    for entity, states in EXPECTED.items():
        own = [change for change in recording.changes if change.entity == entity]
        first = sum(change.time <= installed for change in own) - 1
        assert [change.state for change in own[first:]] == states


async def test_a_replay_of_the_export_agrees_with_the_live_engine(opening, bare_house, download):
    house, lamp = bare_house, {"light.lamp": Sensor("bathroom", Role.LIGHT)}
    await house.install(replace(HOME, sensors=HOME.sensors | lamp), capture_days=2)
    await house.settle_in()
    await live_a_little(house)
    await tell(house, LOCK, (5, "locked", {}), (5, "unlocked", {}))
    await tell(house, HOB, (5, "0.9", unit("kW")))
    await tell(house, "light.lamp", (5, "on", {}))

    recording = read_recording(await download())
    replayed = replay(recording.home, recording.changes).engine.whereabouts

    assert replayed.places == pytest.approx(house.coordinator.engine.whereabouts.places, abs=1e-3)


async def test_the_recorder_gives_what_was_heard_live(recorder, house, hass):
    await house.wait(5)
    start, coordinator = now(), house.coordinator
    await live_a_little(house)
    await coordinator.async_save()
    heard = await hass.async_add_executor_job(coordinator.capture.read, start + 1, now())

    history, recorded = PlainHistory(hass, coordinator.config), []
    for first in range(start, now(), 30_000):
        recorded += await history.async_read(first, first + 30_000, levels=first == start)

    assert len(heard) > len(EXPECTED)
    assert [change for change in recorded if change.time > start] == heard


async def test_an_export_says_who_switched_a_light_only_where_that_was_captured(
    recorder, bare_house, hass, download
):
    house, lamp = bare_house, "light.lamp"
    await house.install(replace(FLAT, sensors=FLAT.sensors | {lamp: Sensor("hall", Role.LIGHT)}))
    await tell(house, lamp, (5, "on", {}))
    await house.wait(5)
    hass.config_entries.async_update_entry(
        house.entry, options=house.entry.options | {"capture_days": 1}
    )
    await house.idle()
    await tell(house, lamp, (5, "off", {}), (5, "on", {}))

    states = [c.state for c in read_recording(await download()).changes if c.entity == lamp]

    assert states == ["off", "on", "automated:on", "manual:off", "manual:on"]


async def test_a_capture_of_release_0_1_0_is_exported_whole(house, download):
    time = now() - DAY - HOUR
    lines = [[time, house.key(HOB), "900"], [time + 1, TAG, "Living room"]]
    lines += [[time + 2, house.key("binary_sensor.hall_motion"), "on"]]
    (house.folder / "capture").mkdir(exist_ok=True)
    text = "".join(f"\n{json.dumps(line)}" for line in lines)
    (house.folder / "capture" / f"{time // DAY}.jsonl").write_text(text)

    changes = read_recording(await download()).changes

    assert [(c.time - time, c.entity, c.state) for c in changes[:3]] == [
        (0, HOB, "900"),
        (1, TAG, "living_room"),
        (2, "binary_sensor.hall_motion", "on"),
    ]
