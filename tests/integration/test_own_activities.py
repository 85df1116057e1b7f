"""Own activities, from the options to the sensors, automations and the export."""

import json

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er

from custom_components.multiresident.const import now
from custom_components.multiresident.diagnostics import async_get_config_entry_diagnostics
from custom_components.multiresident.engine.home import DAY, MAX_OWN_ACTIVITIES, MINUTE
from multiresident_engine.home import Activity, OwnActivity, Sign
from multiresident_training.recording import read_recording

from .dialogs import Dialog, add_activity, own_activities
from .test_automations import ANNA, BEN, fired, passes

CONSOLE = "media_player.console"


@pytest.fixture
async def gaming(house):
    await add_activity(house, "Gaming", "relaxing", icon="mdi:controller")
    return house


@pytest.fixture
async def console(house, hass):
    """Add gaming with a console in the living room that gives it away."""
    registry = er.async_get(hass)
    registry.async_get_or_create("media_player", "test", "1", suggested_object_id="console")
    registry.async_update_entity(CONSOLE, area_id="living_room")
    await house.set(CONSOLE, "off")
    dialog = await add_activity(house, "Gaming", "relaxing", entity_id=CONSOLE)
    assert dialog.form == {"states": ["on"], "area": "living_room"}
    await dialog.submit(states=["unavailable"])
    assert dialog.error == "no_sign_state"
    await dialog.submit(states=["playing", "paused"])
    await house.stay("living_room", "ben_bedroom", minutes=1)
    return house


async def pick(house, step, key="gaming"):
    dialog = await own_activities(house, step)
    await dialog.submit(activity=key)
    return dialog


async def test_it_is_a_state_with_its_icon_and_its_built_in_one(gaming, hass):
    await gaming.correct("anna", activity="gaming")
    await gaming.restart()

    state = hass.states.get(ANNA)
    assert (state.state, state.attributes["built_in"]) == ("gaming", "relaxing")
    assert state.attributes["icon"] == "mdi:controller"
    assert state.attributes["options"] == [*Activity, "gaming"]
    explained = await gaming.call("explain", resident=ANNA)
    assert (explained["activity"], explained["built_in"]) == ("gaming", "relaxing")

    await gaming.correct("anna", activity="working")
    assert hass.states.get(ANNA).attributes["built_in"] == "working"
    assert "icon" not in hass.states.get(ANNA).attributes
    with pytest.raises(ServiceValidationError, match=r"juggling is not an activity.*other, gaming"):
        await gaming.correct("anna", activity="juggling")


@pytest.mark.parametrize("who", [ANNA, None])
async def test_moving_between_the_two_fires_nothing_for_the_built_in_one(gaming, hass, who):
    await gaming.correct("ben", area="ben_bedroom", activity="sleeping")
    await gaming.correct("anna", activity="working")
    options = {"resident": who, "activity": ["relaxing", "gaming"]}
    calls = await gaming.listen(("activity_started", options), ("activity_ended", options))

    async def become(activity):
        calls.clear()
        await gaming.correct("anna", activity=activity)
        await gaming.stay("living_room", minutes=1)
        return [(name.rpartition("_")[2], a) for name, a in fired(calls, "platform", "activity")]

    assert await become("relaxing") == [("started", "relaxing")]
    assert await become("gaming") == [("started", "gaming")]
    for activity, seconds, met in (("relaxing", 100, 1), ("gaming", 50, 1), ("gaming", 100, 0)):
        options = {"resident": who, "activity": activity, "for": seconds}
        assert await passes(hass, "is_doing", **options) == met
    assert await become("relaxing") == [("ended", "gaming")]
    await become("gaming")
    assert await become("working") == [("ended", "gaming"), ("ended", "relaxing")]


async def test_a_nap_counts_as_sleep_in_the_totals_and_for_everyone_asleep(house):
    await add_activity(house, "Nap", "sleeping")
    await house.correct("ben", area="ben_bedroom", activity="sleeping")
    start = now()
    await house.correct("anna", area="anna_bedroom", activity="nap")
    await house.wait(minutes=5)

    assert house.state("binary_sensor.household_everyone_asleep") == "on"
    day = await house.timeline("anna", start=house.coordinator.config.home.local(start))
    assert (day["activities"], day["own_activities"]) == ({"sleeping": 300}, {"nap": 300})
    assert [(s["activity"], s["built_in"]) for s in day["spells"]] == [("nap", "sleeping")]


async def test_an_entity_gives_it_away_whatever_it_is_renamed_to(console, hass):
    house = console
    await house.correct("anna", activity="relaxing")
    await house.stay("living_room", minutes=31)
    for state, activity in (("playing", "gaming"), ("paused", "gaming"), ("off", "relaxing")):
        await house.set(CONSOLE, state)
        assert (house.state(ANNA) == "gaming") == (activity == "gaming")
        assert house.state(BEN) != "gaming"

    er.async_get(hass).async_update_entity(CONSOLE, new_entity_id="media_player.box")
    await house.wait(2)
    await house.set("media_player.box", "playing")
    assert house.state(ANNA) == "gaming"


async def test_a_repair_says_when_that_entity_is_gone(console, hass):
    er.async_get(hass).async_remove(CONSOLE)
    await console.wait(2)
    assert [issue.translation_key for issue in console.issues()] == ["sign_lost"]
    diagnostics = await async_get_config_entry_diagnostics(hass, console.entry)
    assert diagnostics["own_activities"][0]["sign_lost"]
    assert "gaming" not in json.dumps(diagnostics).lower()

    await (await pick(console, "change_activity")).submit()
    assert console.issues() == []


async def test_a_label_entity_teaches_it_for_the_next_day(gaming):
    house, label = gaming, "input_select.anna"
    await (await pick(house, "change_activity")).submit(name="Video games")
    await (await Dialog.resident(house, "anna_id")).submit(label=label)
    start = now()
    await house.set(label, "Video games")
    await house.stay("living_room", "ben_bedroom", minutes=10)
    assert house.state(ANNA) != "gaming"
    await house.set(label, "Nothing")
    await house.stop()

    await house.move_to(start + DAY - 5 * MINUTE)
    await house.start()
    await house.settle_in()
    await house.correct("anna", area="living_room")
    await house.stay("living_room", "ben_bedroom", minutes=3)
    assert house.state(ANNA) == "gaming"


async def test_the_export_has_it_with_its_sign_corrections_and_labels(recorder, console, download):
    house = console
    await (await Dialog.resident(house, "ben_id")).submit(label="input_select.ben")
    await house.wait(1)
    await house.set("input_select.ben", "Gaming")
    await house.set(CONSOLE, "playing")
    await house.correct("anna", activity="gaming")
    await house.wait(10)

    recording = read_recording(await download())

    signs = tuple(Sign(CONSOLE, state, "living_room") for state in ("playing", "paused"))
    assert recording.home.activities == {"gaming": OwnActivity(Activity.RELAXING, signs)}
    assert [c.state for c in recording.changes if c.entity == CONSOLE][-1] == "playing"
    labels = {(each.resident, each.activity, each.own) for each in recording.labels}
    assert labels == {("anna", "relaxing", "gaming"), ("ben", "relaxing", "gaming")}


async def test_a_change_keeps_the_key_and_the_sign(console):
    dialog = await pick(console, "change_activity")
    assert dialog.form == {"name": "Gaming", "refines": "relaxing", "entity_id": CONSOLE}
    await dialog.submit(name="  *Play*  station ", refines="other")
    assert dialog.form["states"] == ["playing", "paused"]
    await dialog.submit()

    listed = (await own_activities(console)).placeholders["activities"]
    assert listed == r"- \*Play\* station: `gaming`"
    await console.correct("anna", activity="gaming")
    assert console.hass.states.get(ANNA).attributes["built_in"] == "other"
    assert (await add_activity(console, "Gaming", "other")).error == "same_activity_name"


async def test_removing_it_leaves_the_built_in_one_and_automations_that_load(gaming, hass):
    start = gaming.coordinator.config.home.local(now())
    await gaming.correct("anna", activity="gaming")
    await gaming.stay("living_room", minutes=2)
    await pick(gaming, "remove_activity")

    assert gaming.state(ANNA) == "relaxing"
    assert "gaming" not in hass.states.get(ANNA).attributes["options"]
    assert await passes(hass, "is_doing", resident=ANNA, activity=["gaming", "relaxing"])
    assert [issue.translation_placeholders for issue in gaming.issues()] == [{"key": "gaming"}]

    await add_activity(gaming, "Gaming", "relaxing")
    day = await gaming.timeline("anna", start=start)
    assert (day["activities"], day["own_activities"]) == ({"relaxing": 120}, {})
    assert gaming.issues() == []


async def test_a_name_an_icon_or_an_entity_that_cannot_be_used_is_refused(gaming, hass):
    hass.states.async_set("sensor.watts", "3", {"unit_of_measurement": "W"})
    for given, error in (
        ({"name": "  "}, "blank_activity_name"),
        ({"name": "🎹"}, "blank_activity_name"),
        ({"name": "x" * 41}, "long_activity_name"),
        ({"name": "Personal-Care"}, "built_in_activity_name"),
        ({"name": "Unknown"}, "built_in_activity_name"),
        ({"name": "GAMING!"}, "same_activity_name"),
        ({"icon": "piano"}, "not_an_icon"),
        ({"entity_id": BEN}, "own_sign"),
        ({"entity_id": "sensor.watts"}, "numeric_sign"),
    ):
        dialog = await add_activity(gaming, **{"name": "Piano", "refines": "other"} | given)
        assert dialog.error == error
    await add_activity(gaming, "Йога", "other")
    assert hass.states.get(ANNA).attributes["options"][-2:] == ["gaming", "ioga"]


async def test_dialogs_that_overlap_undo_nothing_and_keep_to_the_limit(gaming):
    changing, adding = (
        await pick(gaming, "change_activity"),
        await own_activities(gaming, "add_activity"),
    )
    await pick(gaming, "remove_activity")
    await changing.submit()
    assert changing.result["reason"] == "activity_gone"

    await gaming.stop()
    full = {f"a{n}": {"name": f"A{n}", "refines": "other"} for n in range(MAX_OWN_ACTIVITIES - 1)}
    options = gaming.entry.options | {"activities": full}
    gaming.hass.config_entries.async_update_entry(gaming.entry, options=options)
    await adding.submit(name="Piano", refines="other")
    assert list(gaming.coordinator.config.home.activities) == [*full, "piano"]
    assert (await own_activities(gaming, "add_activity")).result["reason"] == "too_many_activities"


async def test_a_dialog_that_was_left_open_does_not_undo_one_added_meanwhile(house):
    earlier = await Dialog.options(house, "capture")
    await add_activity(house, "Gaming", "relaxing")
    await earlier.submit(capture_days=3)
    await house.correct("anna", area="living_room", activity="gaming")
    assert house.state("sensor.anna_activity") == "gaming"
