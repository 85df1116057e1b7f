"""Restarts, and what is kept on disk."""

import json
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import CoreState
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util.dt import as_timestamp
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.multiresident.const import now, to_datetime, to_time
from custom_components.multiresident.engine.home import DAY, HOUR, MINUTE, SECOND, Resident, Sign
from custom_components.multiresident.storage.saver import SAVE_INTERVAL

from .dialogs import Dialog
from .house import FLAT
from .test_automations import passes

STATUS = "sensor.household_status"
FILES = ("corrections", "timeline", "learned", "present")


def read(house, name):
    return (house.folder / f"{name}.json").read_text()


def write(house, name, text):
    (house.folder / f"{name}.json").write_text(text)


def copies(house):
    return [path.read_text() for path in house.folder.glob("*.corrupt.*")]


def repairs(house):
    return [issue.translation_key for issue in house.issues()]


def said(house):
    return [correction.activity for correction in house.coordinator.engine.corrections]


def period(start, end):
    return {"start": to_datetime(start).isoformat(), "end": to_datetime(end).isoformat()}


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

    def learned():
        return house.coordinator.engine.edges(), house.coordinator.advice

    before, tracks = learned(), len(house.coordinator.engine.tracks())
    await house.stop()
    await house.wait(hours=8)
    await house.start()

    assert house.shown()["Anna"] == ("unknown", "unknown")
    assert house.state("sensor.household_status") == "ready"
    assert learned() == before
    assert len(house.coordinator.engine.tracks()) >= tracks > 0
    assert not calls


async def test_it_saves_every_few_minutes_and_a_correction_at_once(house):
    versions = {name: set() for name in ("timeline", "learned", "present")}
    for _ in range(30):
        await house.stay("living_room", minutes=1)
        for name, seen in versions.items():
            seen.add(read(house, name))
    assert all(2 <= len(seen) <= 4 for seen in versions.values())

    await house.call("correct", resident="sensor.anna_area", activity="working")

    assert "working" in read(house, "corrections")
    assert {path.name for path in house.folder.iterdir()} == {f"{name}.json" for name in FILES}
    assert not any(path.stat().st_mode & 0o077 for path in house.folder.iterdir())


async def test_it_saves_at_shutdown_and_not_what_the_sensors_do_then(house, hass):
    await house.walk("hall")
    snapshot = json.loads(json.dumps(house.coordinator.engine.dump()))

    hass.set_state(CoreState.stopping)
    hass.bus.async_fire(EVENT_HOMEASSISTANT_STOP)
    await house.idle()
    await house.set("binary_sensor.hall_motion", "unavailable")

    assert json.loads(read(house, "present"))["data"] == snapshot["present"]


@pytest.mark.parametrize("name", FILES[:3])
async def test_a_newer_file_is_refused_and_left_alone(house, name):
    await house.stop()
    write(house, name, newer := json.dumps(json.loads(read(house, name)) | {"version": 99}))
    await house.start()
    await house.wait(hours=1)

    assert house.entry.state is ConfigEntryState.SETUP_ERROR
    assert "newer version" in house.entry.reason
    assert read(house, name) == newer


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "damage",
    [lambda text: text[: len(text) // 2], lambda _: "", lambda _: '{"version": 1, "data": {}}'],
    ids=["cut short", "empty", "hollow"],
)
async def test_damage_costs_only_its_own_file_and_a_copy_is_kept(house, name, damage):
    await house.wait(hours=25)
    await house.correct("anna", area="kitchen", activity="cooking")
    await house.stop()
    write(house, name, damaged := damage(read(house, name)))
    await house.start()

    kept = {
        "corrections": said(house) == ["cooking"],
        "timeline": bool((await house.timeline("ben"))["spells"]),
        "learned": house.state(STATUS) == "ready",
        "present": house.state("sensor.anna_area") == "Kitchen",
    }
    assert [part for part in FILES if not kept[part]] == [name]
    await house.wait(1)
    await house.restart()
    assert copies(house) == ([] if name == "present" else [damaged])
    assert repairs(house) == ([] if name == "present" else [f"damaged_{name}"])


async def test_a_bad_correction_costs_only_itself(house):
    for activity in ("working", "eating", "relaxing"):
        await house.correct("anna", activity=activity)
    await house.stop()
    write(house, "corrections", damaged := read(house, "corrections").replace('"eating"', "7"))
    await house.start()

    assert said(house) == ["working", "relaxing"]
    assert (copies(house), repairs(house)) == ([damaged], ["damaged_corrections"])


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("corrections", ("data", "records", 0, "inputs", "snapshots", 0, 2)),
        ("timeline", ("data", "days")),
        ("learned", ("data", "learner", "watched")),
        ("learned", ("version",)),
        ("present", ("data", "signals", "edges")),
        ("present", ("timers", "durations", 0, 2)),
    ],
)
async def test_a_null_in_a_file_costs_no_correction_and_freezes_nothing(house, name, path):
    """The engine's tests go through the other values."""
    await house.correct("anna", activity="working")
    before = await house.timeline("anna")
    await house.stop()
    parent = file = json.loads(read(house, name))
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = None
    write(house, name, damaged := json.dumps(file))
    await house.start()

    assert (said(house), await house.timeline("anna")) == (["working"], before)
    assert copies(house) == ([] if name == "present" else [damaged])
    assert repairs(house) == ([] if name == "present" else [f"damaged_{name}"])
    await house.wait(1)
    await house.walk("living_room", "hall", "kitchen", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=3)
    assert house.state("sensor.household_kitchen_people") in ("1", "2")


async def test_unknown_keys_are_ignored(house):
    await house.correct("anna", activity="working")
    before = house.shown(), await house.timeline("anna")
    await house.stop()
    for name in FILES:
        file = json.loads(read(house, name))
        data = file["data"]
        for each in (file, data, *data.get("records", ()), *data.get("runs", ())):
            each["colour"] = "red"
        write(house, name, json.dumps(file))
    await house.start()

    assert (house.shown(), await house.timeline("anna")) == before
    assert (said(house), repairs(house)) == (["working"], [])


async def test_a_correction_on_a_full_disk_is_reported_and_saved_later(house, full_disk, caplog):
    with full_disk():
        with pytest.raises(HomeAssistantError, match="cannot be saved"):
            await house.correct("anna", activity="working")
        await house.wait(minutes=20)
        assert caplog.text.count("Cannot save") == 1
        await house.restart()
        assert said(house) == ["working"]
        assert (house.state(STATUS), repairs(house)) == ("degraded", ["not_saved"])
        assert "working" not in read(house, "corrections")

    await house.wait(minutes=1)

    assert "working" in read(house, "corrections")
    assert (house.state(STATUS), repairs(house)) == ("learning", [])


async def test_a_damaged_file_is_not_written_over_before_its_copy_is_made(house, full_disk):
    await house.stop()
    write(house, "corrections", "{")
    with full_disk():
        await house.start()
        assert read(house, "corrections") == "{"
    await house.wait(minutes=1)

    assert copies(house) == ["{"]


@pytest.mark.parametrize("error", [-3000 * DAY, -7 * DAY, 7 * DAY, 3000 * DAY])
async def test_a_boot_with_a_wrong_clock_loses_and_invents_nothing(house, error):
    start = now()
    await house.stay("living_room", "ben_bedroom", minutes=10)
    evening = period(start, stopped := now())
    before = await house.timeline("anna", **evening)
    await house.stop()

    await house.move_to(stopped + error)
    await house.start()
    await house.correct("ben", area="ben_bedroom", activity="sleeping")
    await house.wait(minutes=70)
    await house.move_to(now() - error + MINUTE)
    await house.walk("ben_bedroom")

    assert await house.timeline("anna", **evening) == before
    everything = period(stopped - 4000 * DAY, stopped + 4000 * DAY)
    areas = (await house.timeline("ben", **everything))["areas"]
    assert 80 * MINUTE < areas["ben_bedroom"] * SECOND < 90 * MINUTE
    await house.correct("anna", activity="working", **evening)
    asleep, working = house.coordinator.engine.corrections
    assert stopped <= asleep.time <= now()
    assert working.inputs


async def start_capture(house, days):
    await (await Dialog.options(house, "capture")).submit(capture_days=days)
    await house.idle()


async def captured(house):
    """Return the time of each rise in the capture's files."""
    await house.coordinator.async_save()
    lines = "".join(path.read_text() for path in (house.folder / "capture").glob("[0-9]*"))
    return sorted(row[0] for row in map(json.loads, lines.split("\n")[1:]) if row[2] == "on")


@pytest.mark.parametrize("set_right", ["while running", "while stopped"])
@pytest.mark.parametrize("error", [-3000 * DAY, -2 * DAY, 7 * DAY])
async def test_what_is_captured_under_a_wrong_clock_moves_to_its_time(house, error, set_right):
    await start_capture(house, days=4)
    rises = []
    for hours in (0, 47):
        await house.stop()
        await house.wait(hours=hours)
        await house.start()
        await house.wait(minutes=40)
        rises.append(now())
        await house.walk("hall")
    await house.stop()

    await house.move_to(now() + error)
    await house.start()
    for _ in range(2):
        await house.wait(minutes=1)
        await house.coordinator.async_save()
        rises.append(now() - error)
        await house.walk("hall")
    await house.move_to(house.coordinator.engine.wake)
    if set_right == "while stopped":
        await house.stop()
    house.freezer.move_to(to_datetime(now() - error))
    if set_right == "while stopped":
        await house.start()
    rises.append(now())
    await house.walk("hall")

    assert await captured(house) == rises


async def test_what_is_captured_on_the_second_day_of_1970_moves_too(house):
    await start_capture(house, days=4)
    await house.wait(minutes=1)
    await house.stop()
    error = DAY + HOUR - now()
    await house.move_to(now() + error)
    await house.start()
    await house.wait(10)
    rise = now() - error
    await house.walk("hall")
    await house.move_to(house.coordinator.engine.wake)
    house.freezer.move_to(to_datetime(now() - error))
    await house.set("binary_sensor.hall_motion", "unavailable")

    assert await captured(house) == [rise]


async def test_a_day_that_keeps_a_date_years_ahead_is_deleted_in_its_turn(house):
    await start_capture(house, days=2)
    await house.stop()
    right = now()
    await house.move_to(right + 3000 * DAY)
    await house.start()
    await house.walk("hall")
    rises = []
    for day in (3, 4):
        await house.stop()
        house.freezer.move_to(to_datetime(right + day * DAY))
        await house.start()
        await house.wait(10)
        rises.append(now())
        await house.walk("hall")

    assert await captured(house) == rises


async def test_the_capture_waits_for_a_disk_that_cannot_be_written(house):
    await start_capture(house, days=2)
    await house.coordinator.async_save()
    (today,) = (house.folder / "capture").glob("*.jsonl")
    today.unlink()
    today.mkdir()
    rise = now()
    await house.walk("hall")
    await house.coordinator.async_save()
    today.rmdir()

    assert await captured(house) == [rise]


async def test_stray_files_and_lines_in_the_capture_are_passed_over(house):
    await start_capture(house, days=2)
    await house.stop()
    (today,) = (house.folder / "capture").glob("*.jsonl")
    today.with_name(f"._{today.name}").write_text("what a Mac leaves on a share")
    today.write_text('null\n[null, "a", "on"]\n[1]\n[17')
    await house.start()
    await house.walk("hall")

    assert await house.captured("binary_sensor.hall_motion") == ["off", "on", "off"]


@pytest.mark.parametrize("error", [-7 * DAY, 7 * DAY])
async def test_setting_the_clock_right_makes_nothing_last_longer_or_shorter(house, hass, error):
    await house.stop()
    await house.move_to(now() + error)
    await house.start()
    await house.correct("anna", area="kitchen")
    await house.stay("kitchen", minutes=2)
    await house.move_to(now() - error)
    await house.walk("kitchen")

    for seconds, lasted in ((100, True), (300, False)):
        asked = {"resident": "sensor.anna_area", "area": "kitchen", "for": seconds}
        assert await passes(hass, "is_in_area", **asked) == lasted
    for entity_id in ("sensor.anna_last_active", "sensor.household_last_active"):
        assert now() - 6 * MINUTE < to_time(as_timestamp(house.state(entity_id))) <= now()


async def test_hours_that_the_clock_skips_after_a_power_cut_are_not_filled_in(house, hass):
    await house.correct("ben", area="ben_bedroom", activity="sleeping")
    await house.restart()
    stopped, loop_time = now(), hass.loop.time

    with patch.object(hass.loop, "time", lambda: loop_time() - 8 * 3600):
        house.freezer.move_to(to_datetime(stopped + 8 * HOUR))
        await house.set("binary_sensor.hall_motion", "on")

    skipped = await house.timeline("ben", **period(stopped + MINUTE, now() - MINUTE))
    assert set(skipped["areas"]) == {"unknown"}
    asked = {"resident": "sensor.ben_area", "activity": "sleeping", "for": 3600}
    assert not await passes(hass, "is_doing", **asked)


async def test_a_code_that_ends_in_the_skipped_hours_does_not_fill_them_in(bare_house, hass):
    house, lock = bare_house, "lock.front_door"
    ben = Resident(signs=(Sign(lock, "Ben", attribute="changed_by", area="hall"),))
    await house.set(lock, "locked")
    await house.install(replace(FLAT, residents={"ben": ben}))
    await house.correct("ben", area="hall")
    await house.wait(10)
    await house.set(lock, "unlocked", changed_by="Ben")
    stopped, loop_time = now(), hass.loop.time

    with patch.object(hass.loop, "time", lambda: loop_time() - 8 * 3600):
        house.freezer.move_to(to_datetime(stopped + 8 * HOUR))
        await house.set("binary_sensor.hall_motion", "on")

    skipped = await house.timeline("ben", **period(stopped + 2 * MINUTE, now() - MINUTE))
    assert set(skipped["areas"]) == {"unknown"}


async def test_a_save_that_is_under_way_does_not_outlast_the_removal(house, hass):
    house.freezer.tick(SAVE_INTERVAL)
    async_fire_time_changed(hass)
    await hass.config_entries.async_remove(house.entry.entry_id)
    await house.idle()

    assert not house.folder.exists()


async def test_removing_the_integration_deletes_everything(house, hass):
    await (await Dialog.options(house, "capture")).submit(capture_days=5)
    await house.stop()
    write(house, "learned", "[1]")
    (house.folder / "model.onnx").write_text("spoilt")
    await house.start()
    assert len(list(house.folder.iterdir())) == 7
    assert house.issues()

    await hass.config_entries.async_remove(house.entry.entry_id)
    await house.wait(hours=1)

    assert not list(house.folder.parents[1].rglob("*multiresident*"))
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
