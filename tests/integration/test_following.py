"""Sensors and clues come, go and are renamed in the weeks after set-up."""

from dataclasses import replace

import pytest
from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.multiresident.const import DOMAIN
from custom_components.multiresident.engine.home import Resident, Role, Sensor, Sign

from .dialogs import Dialog
from .house import FLAT

KITCHEN = "binary_sensor.kitchen_motion"
NEW = "binary_sensor.new_motion"


def add(hass, entity_id, area=None, device_class=None, state="off", **attributes):
    """Register a new device's entity, and return its key."""
    registry, (domain, name) = er.async_get(hass), entity_id.split(".")
    unique_id = f"{name}_{len(registry.entities)}_{len(registry.deleted_entities)}"
    entry = registry.async_get_or_create(
        domain, "test", unique_id, suggested_object_id=name, original_device_class=device_class
    )
    assert entry.entity_id == entity_id
    registry.async_update_entity(
        entity_id, area_id=area and ar.async_get(hass).async_get_or_create(area).id
    )
    hass.states.async_set(entity_id, state, attributes)
    return entry.id


def delete(hass, entity_id):
    er.async_get(hass).async_remove(entity_id)
    hass.states.async_remove(entity_id)


def rename(hass, entity_id, to):
    state = hass.states.get(entity_id)
    hass.states.async_remove(entity_id)
    er.async_get(hass).async_update_entity(entity_id, new_entity_id=to)
    hass.states.async_set(to, state.state, state.attributes)


@pytest.mark.parametrize(
    ("entity_id", "device_class", "area", "kind", "sensor"),
    [
        (NEW, "motion", "Kitchen", "kitchen", Sensor("kitchen", Role.MOTION)),
        (NEW, "motion", "Study", "office", Sensor("study", Role.MOTION)),
        (
            "sensor.damp",
            "humidity",
            "Bathroom",
            "bathroom",
            Sensor("bathroom", Role.SHOWER, rise=5),
        ),
    ],
)
async def test_a_new_sensor_is_used_in_one_click(
    house, entity_id, device_class, area, kind, sensor
):
    key = add(house.hass, entity_id, area, device_class, state="50")
    await house.wait(2)
    await (await Dialog.repair(house, "new_sensor")).send({})
    await house.wait(2)

    home = house.coordinator.config.home
    assert (home.sensors[key], home.areas[sensor.area]) == (sensor, kind)
    assert not house.issues()


async def test_a_wrong_guess_can_be_put_right_and_a_name_stays_text(house, hass):
    key = add(hass, NEW, "*Den*", "motion")
    await house.wait(2)
    dialog = await Dialog.repair(house, "new_sensor")
    assert dialog.placeholders["area"] == r"\*Den\*"
    await dialog.submit(role="presence", kind="dining")

    home = house.coordinator.config.home
    assert (home.sensors[key].role, home.areas["den"]) == ("presence", "dining")


async def test_a_sensor_is_offered_while_it_has_an_area(house, hass):
    add(hass, NEW, None, "motion")
    add(hass, "binary_sensor.kitchen_window", "Kitchen", "window")
    await house.wait(2)
    assert not house.issues()

    er.async_get(hass).async_update_entity(NEW, area_id="hall")
    await house.wait(2)
    dialog = await Dialog.repair(house, "new_sensor")
    delete(hass, NEW)
    await house.wait(2)
    assert not house.issues()
    await dialog.submit()
    assert dialog.result["reason"] == "outdated"


async def test_an_offer_is_ignored_for_good(house, hass):
    key = add(hass, NEW, "Hall", "motion")
    await house.wait(2)
    await (await Dialog.repair(house, "new_sensor")).submit(ignore=True)
    for area in (None, "kitchen"):
        er.async_get(hass).async_update_entity(NEW, area_id=area)
        await house.restart()
        await house.wait(2)

    assert [bool(issue.dismissed_version) for issue in house.issues()] == [True]
    assert key not in house.entry.options["sensors"]


async def test_what_was_left_out_or_taken_off_the_list_is_not_offered(bare_house, hass):
    house, ids = bare_house, [f"binary_sensor.motion_{number}" for number in range(5)]
    for entity_id, area in zip(ids, ("Hall", "Kitchen", "Study", "Lounge"), strict=False):
        add(hass, entity_id, area, "motion")
    dialog = await Dialog.set_up(hass)
    assert len(dialog.form["sensors"]) == 4
    await dialog.submit(sensors=ids[:3])
    await dialog.submit()
    await dialog.submit(names=["Anna"])
    house.entry = dialog.result["result"]
    add(hass, ids[4], "Bathroom", "motion")
    await house.wait(2)
    await (await Dialog.repair(house, "new_sensor")).submit()

    dialog = await Dialog.options(house, "sensors")
    await dialog.submit(sensors=ids[:2])
    await dialog.submit()
    await house.wait(2)
    assert not house.issues()


async def test_what_was_there_before_an_upgrade_is_not_offered(bare_house, hass):
    house = bare_house
    add(hass, "binary_sensor.unplaced_motion", None, "motion")
    await house.wait(1)
    add(hass, "binary_sensor.left_out_motion", "Hall", "motion")
    await house.install(FLAT)
    er.async_get(hass).async_update_entity("binary_sensor.unplaced_motion", area_id="hall")
    add(hass, NEW, "Kitchen", "motion")
    await house.wait(2)

    assert [issue.translation_placeholders["entity_id"] for issue in house.issues()] == [NEW]


@pytest.mark.parametrize("running", [True, False])
async def test_a_replacement_under_the_last_id_is_taken_over(bare_house, hass, running):
    house, galley = bare_house, "binary_sensor.galley_motion"
    residents = FLAT.residents | {"anna": Resident(sensors=(KITCHEN,))}
    await house.install(replace(FLAT, residents=residents))
    rename(hass, KITCHEN, galley)
    await house.wait(2)
    delete(hass, galley)
    await house.wait(2)
    assert [issue.translation_placeholders for issue in house.issues()] == [{"entity_id": galley}]

    if not running:
        await house.stop()
    key = add(hass, galley, "Kitchen", "occupancy")
    await (house.wait(2) if running else house.start())
    await house.wait(2)

    home = house.coordinator.config.home
    assert home.sensors[key] == Sensor("kitchen", Role.MOTION)
    assert home.residents["anna_id"].sensors == (key,)
    assert not house.issues()


CLUES = {
    "person_missing": "person.anna",
    "tracker_missing": "sensor.anna_room",
    "label_missing": "input_select.anna_doing",
    "vacuum_missing": "vacuum.robot",
    "resident_signs_lost": "binary_sensor.laptop",
}


@pytest.fixture
async def clued(bare_house, hass):
    """Return the flat with one clue of each kind, and a second sign."""
    house = bare_house
    person, tracker, label, vacuum, laptop = (add(hass, e) for e in CLUES.values())
    signs = (Sign(laptop, "on", "kitchen"), Sign(add(hass, "switch.tablet"), "on", "hall"))
    anna = Resident(person=person, tracker=tracker, signs=signs)
    await house.install(replace(FLAT, residents=FLAT.residents | {"anna": anna}, vacuums=(vacuum,)))
    anna = house.entry.subentries["anna_id"]
    hass.config_entries.async_update_subentry(
        house.entry, anna, data=anna.data | {"label": label}, title="_Anna_"
    )
    await house.wait(2)
    return house


@pytest.mark.parametrize("kind", CLUES)
async def test_a_deleted_clue_gets_a_repair_that_forgets_it_alone(clued, hass, kind):
    house, key = clued, clued.key(CLUES[kind])
    others = house.coordinator.config.entity_ids.keys() - {key}
    delete(hass, CLUES[kind])
    await house.wait(2)

    dialog = await Dialog.repair(house, kind)
    assert CLUES[kind] in (text.replace("\\", "") for text in dialog.placeholders.values())
    assert dialog.placeholders.get("resident") in (None, r"\_Anna\_")
    await dialog.submit()
    await house.wait(2)

    assert not house.issues()
    assert key not in str(house.entry.as_dict() | {"data": {}})
    assert house.coordinator.config.entity_ids.keys() == others


@pytest.mark.parametrize("kind", CLUES)
async def test_a_clue_that_is_made_again_is_taken_over(clued, hass, kind):
    house = clued
    delete(hass, CLUES[kind])
    await house.wait(2)
    dialog = await Dialog.repair(house, kind)
    key = add(hass, CLUES[kind])
    await house.wait(2)
    assert not house.issues()

    await dialog.submit()
    assert house.coordinator.config.entity_ids[key] == CLUES[kind]


async def test_a_person_deleted_before_an_upgrade_is_named(bare_house, hass):
    anna = Resident(areas=("anna_bedroom",), person=add(hass, "person.anna"))
    delete(hass, "person.anna")
    await bare_house.install(replace(FLAT, residents={"anna": anna}))

    dialog = await Dialog.repair(bare_house, "person_missing")
    assert dialog.placeholders["entity_id"] == "person.anna"


@pytest.mark.parametrize("what", ["area", "entity", "resident", "device"])
async def test_a_rename_interrupts_nothing(house, hass, what):
    options = {"resident": "sensor.anna_area", "area": ["kitchen"], "for": {"minutes": 5}}
    calls = await house.listen(("entered_area", options))
    await house.walk("living_room", "hall", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=3)
    since = dict(house.coordinator.durations.shown("anna_id", "area"))
    changed, sensor = async_capture_events(hass, EVENT_STATE_CHANGED), "kitchen"

    if what == "area":
        ar.async_get(hass).async_update("kitchen", name="Galley")
    elif what == "entity":
        rename(hass, KITCHEN, f"binary_sensor.{(sensor := 'galley')}_motion")
    elif what == "resident":
        await (await Dialog.resident(house, "anna_id")).submit(name="Annie")
    else:
        device = er.async_get(hass).async_get("sensor.anna_area").device_id
        dr.async_get(hass).async_update_device(device, name_by_user="Annie")
    await house.wait(2)
    await house.stay(sensor, "ben_bedroom", minutes=3)

    resident, area = (
        "Annie" if what in ("resident", "device") else "Anna",
        house.state("sensor.anna_area"),
    )
    assert area == ("Galley" if what == "area" else "Kitchen")
    assert [(call.data["resident"], call.data["area"]) for call in calls] == [(resident, area)]
    assert house.coordinator.durations.shown("anna_id", "area") == since
    assert not [e for e in changed if (new := e.data["new_state"]) and new.state == "unavailable"]
    assert hass.states.get("sensor.anna_area").name == f"{resident} Area"
    assert hass.states.get("sensor.household_kitchen_people").name == f"Household {area} people"
    assert house.state("sensor.household_status") != "degraded"


async def test_a_repair_follows_a_rename_and_stays_ignored(house, hass):
    await house.set(KITCHEN, "on")
    await house.watch(hours=7)
    ir.async_ignore_issue(hass, DOMAIN, house.issues()[0].issue_id, True)
    rename(hass, KITCHEN, NEW)
    ar.async_get(hass).async_update("kitchen", name="Galley")
    await house.wait(2)

    (issue,) = house.issues()
    assert issue.translation_placeholders == {"entity_id": NEW, "area": "Galley"}
    assert issue.dismissed_version


async def test_a_stored_person_whom_nothing_tracks_is_no_clue(bare_house, hass):
    person = add(hass, "person.anna", state="unknown", device_trackers=[])
    residents = {"anna": Resident(person=person), "ben": Resident()}
    await bare_house.install(replace(FLAT, residents=residents))
    assert [issue.issue_id for issue in bare_house.issues()] == ["residents_alike"]

    await bare_house.set("person.anna", "home", device_trackers=["device_tracker.phone"])
    await bare_house.wait(minutes=16)
    assert not bare_house.issues()
