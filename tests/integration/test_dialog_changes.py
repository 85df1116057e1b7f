"""A dialog saves what the user changed in it, and leaves the rest as it is by then."""

from copy import deepcopy

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from custom_components.multiresident.engine.home import Resident

from .dialogs import Dialog, add_activity, own_activities
from .house import FLAT
from .registries import OCCUPANCY, add_device

KITCHEN = "binary_sensor.kitchen_motion"
DOOR = "binary_sensor.front_door"


@pytest.fixture
async def house(bare_house):
    await bare_house.install(FLAT)
    return bare_house


def register(hass, entity_id):
    domain, name = entity_id.split(".")
    return er.async_get(hass).async_get_or_create(domain, "test", name, suggested_object_id=name).id


async def disable(house, *entity_ids, by=er.RegistryEntryDisabler.USER):
    for entity_id in entity_ids:
        er.async_get(house.hass).async_update_entity(entity_id, disabled_by=by)
    await house.wait(2)


async def test_whatever_is_disabled_is_kept_by_every_dialog(house, hass):
    clues = {"person": "device_tracker.a", "tracker": "sensor.a", "label": "select.a"}
    others = [*clues.values(), "vacuum.robot", "switch.console"]
    for entity_id in others:
        register(hass, entity_id)
    await (await Dialog.resident(house, "anna_id")).submit(theirs=[house.key(KITCHEN)], **clues)
    await (await Dialog.options(house, "layout")).submit(vacuums=["vacuum.robot"])
    dialog = await add_activity(house, "Gaming", "relaxing", entity_id="switch.console")
    await dialog.submit(states=["on"])
    home = house.coordinator.config.home
    await disable(house, KITCHEN, *others)

    dialog = await Dialog.options(house, "sensors")
    assert KITCHEN not in dialog.form["sensors"]
    await dialog.submit()
    await dialog.submit()
    assert dialog.result["type"] == "create_entry"
    await (await Dialog.options(house, "layout")).submit()
    await (await Dialog.resident(house, "anna_id")).submit()
    dialog = await own_activities(house, "change_activity")
    await dialog.submit(activity="gaming")
    await dialog.submit()
    await disable(house, KITCHEN, *others, by=None)

    assert house.coordinator.config.home == home


@pytest.mark.parametrize(("choice", "screens"), [("sensors", 2), ("layout", 1), ("capture", 1)])
async def test_a_dialog_submitted_as_it_opened_undoes_nothing(house, hass, choice, screens):
    await (await Dialog.options(house, "capture")).submit(capture_days=30)
    stale = await Dialog.options(house, choice)
    await (await Dialog.options(house, "capture")).submit(capture_days=0)
    await (await Dialog.options(house, "layout")).submit(pets=True, neighbours=[])
    dialog = await Dialog.options(house, "sensors")
    await dialog.submit(sensors=sorted(FLAT.sensors.keys() - {KITCHEN}))
    await dialog.submit(inverted=[house.key(DOOR)], kinds=dialog.form["kinds"] | {"Hall": "other"})
    options = deepcopy(dict(house.entry.options))

    for _ in range(screens):
        await stale.submit()

    assert stale.result["type"] == "create_entry"
    assert house.entry.options == options


async def test_two_changes_of_the_sensors_both_stand(house, hass):
    (office,) = add_device(hass, "mqtt", "Office", "Office", "", [OCCUPANCY])
    first, second = await Dialog.options(house, "sensors"), await Dialog.options(house, "sensors")
    await second.submit(sensors=[*second.form["sensors"], office])
    await second.submit(inverted=[house.key(DOOR)])
    await first.submit(sensors=sorted(FLAT.sensors.keys() - {KITCHEN}))
    await first.submit(roles=first.form["roles"] | {"front door (Hall)": "door"})

    sensors = house.entry.options["sensors"]
    assert sensors[house.key(DOOR)] == {"entity_id": DOOR, "role": "door", "inverted": True}
    assert house.key(office) in sensors
    assert house.key(KITCHEN) not in sensors
    assert house.entry.options["kinds"]["office"] == "office"


async def test_two_changes_that_together_leave_no_home_are_refused(house):
    first, second = await Dialog.options(house, "sensors"), await Dialog.options(house, "sensors")
    for dialog, kept in ((first, list(FLAT.sensors)[:2]), (second, list(FLAT.sensors)[2:])):
        await dialog.submit(sensors=kept)
        await dialog.submit()

    assert second.result["reason"] == "changed_meanwhile"
    assert len(house.coordinator.config.home.sensors) == 2


async def test_two_changes_of_the_floor_plan_both_stand(house):
    first, second = await Dialog.options(house, "layout"), await Dialog.options(house, "layout")
    (hall,) = first.form["neighbours"]
    await second.submit(neighbours=[hall, {"area": "kitchen", "leads_to": ["living_room"]}])
    await first.submit(neighbours=[{"area": "hall", "leads_to": ["bathroom"]}])

    assert house.entry.options["neighbours"] == [["hall", "bathroom"], ["kitchen", "living_room"]]


async def test_two_changes_of_a_resident_both_stand(house):
    first, second = await Dialog.resident(house, "anna_id"), await Dialog.resident(house, "anna_id")
    await second.submit(name="Annie", theirs=["kitchen"], person="person.anna")
    await first.submit(theirs=["anna_bedroom", "bathroom"], tracker="sensor.phone")

    config = house.coordinator.config
    assert config.resident_names["anna_id"] == "Annie"
    assert config.home.residents["anna_id"] == Resident(
        areas=("kitchen", "bathroom"), person="person.anna", tracker="sensor.phone"
    )


async def test_two_changes_of_an_own_activity_both_stand(house):
    await add_activity(house, "Gaming", "relaxing")
    first, second = [await own_activities(house, "change_activity") for _ in range(2)]
    for dialog in (first, second):
        await dialog.submit(activity="gaming")
    await second.submit(name="Games")
    await first.submit(refines="other")

    assert house.entry.options["activities"] == {"gaming": {"name": "Games", "refines": "other"}}


async def test_the_dialog_of_a_resident_deleted_meanwhile_says_so(house, hass):
    dialog = await Dialog.resident(house, "anna_id")
    hass.config_entries.async_remove_subentry(house.entry, "anna_id")
    await dialog.submit()

    assert dialog.result["reason"] == "resident_gone"


async def test_an_area_may_be_renamed_while_its_kind_is_being_asked(house, hass):
    dialog = await Dialog.options(house, "sensors")
    await dialog.submit()
    ar.async_get(hass).async_update("kitchen", name="Galley")
    await dialog.submit(kinds=dialog.form["kinds"] | {"Kitchen": "dining"})

    assert house.coordinator.config.home.areas["kitchen"] == "dining"
