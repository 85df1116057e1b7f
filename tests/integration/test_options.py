"""Changing things later: the options, and the residents."""

from dataclasses import replace

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from custom_components.multiresident.engine.home import MAX_RESIDENTS, Resident

from .dialogs import Dialog, own_activities
from .house import FLAT
from .registries import OCCUPANCY, add_device


async def test_a_sensor_is_added_and_another_removed_without_losing_anything(house, hass):
    await house.correct("anna", activity="relaxing")
    (new,) = add_device(hass, "mqtt", "Office", "Office", "SNZB-06P", [OCCUPANCY])

    dialog = await Dialog.options(house, "sensors")
    kept = [e for e in dialog.form["sensors"] if "kitchen" not in e]
    await dialog.submit(sensors=[*kept, new])
    assert dialog.form["roles"]["front door (Hall)"] == "exit"
    await dialog.submit()

    home = house.coordinator.config.home
    assert home.sensors[house.key(new)].role == "presence"
    assert house.key("binary_sensor.kitchen_motion") not in home.sensors
    assert house.state("sensor.household_office_people") == "0"
    assert house.shown()["Anna"] == ("Living room", "relaxing")
    assert len(house.coordinator.engine.corrections) == 1


async def test_our_own_entities_are_refused_as_sensors(house):
    dialog = await Dialog.options(house, "sensors")
    ours = "binary_sensor.household_kitchen_occupancy"
    await dialog.submit(sensors=[*dialog.form["sensors"], ours])

    assert dialog.error == "own_entity"
    assert dialog.placeholders["names"] == "Household Kitchen occupancy"


async def test_a_neighbour_makes_a_room_without_sensors_part_of_the_home(house, hass):
    ar.async_get(hass).async_create("Toilet")
    dialog = await Dialog.options(house, "layout")
    (hall,) = dialog.form["neighbours"]
    added = {"area": "toilet", "leads_to": ["hall", "toilet"]}
    repeated = {"area": "kitchen", "leads_to": ["hall"]}
    await dialog.submit(neighbours=[hall, added, repeated], pets=True, vacuums=["vacuum.robot"])

    home = house.coordinator.config.home
    assert home.areas["toilet"] == "bathroom"
    assert sorted(map(sorted, home.neighbours)) == sorted(
        map(sorted, [*FLAT.neighbours, ("hall", "toilet")])
    )
    assert (home.pets, home.vacuums) == (True, ("vacuum.robot",))

    dialog = await Dialog.options(house, "sensors")
    await dialog.submit()
    await dialog.submit()
    dialog = await Dialog.options(house, "layout")
    await dialog.submit(neighbours=[hall])

    assert house.coordinator.config.home.pets
    assert not er.async_get(hass).async_get("sensor.household_toilet_people")


async def test_an_impossible_neighbour_is_refused(house, hass):
    ar.async_get(hass).async_create("Away")
    dialog = await Dialog.options(house, "layout")
    await dialog.submit(neighbours=[{"area": "hall", "leads_to": ["away"]}])

    assert dialog.error == "area_called_away"


async def test_a_floor_plan_row_that_leads_nowhere_is_pointed_out(house):
    dialog = await Dialog.options(house, "layout")
    (hall,) = dialog.form["neighbours"]
    for row, error, names in (
        ({"area": "kitchen", "leads_to": []}, "leads_nowhere", "Kitchen"),
        ({"area": "kitchen"}, "leads_nowhere", "Kitchen"),
        ({"area": "bathroom", "leads_to": ["bathroom"]}, "leads_nowhere", "Bathroom"),
        ({"leads_to": ["hall"]}, "no_room", ""),
    ):
        await dialog.submit(neighbours=[hall, row])
        assert dialog.result["errors"] == {"neighbours": error}
        assert dialog.placeholders["names"] == names
        assert dialog.form["neighbours"] == [hall, row]


async def test_days_of_capture_out_of_range_are_refused_in_our_words(house):
    dialog = await Dialog.options(house, "capture")
    for days in (-1, 91, 0.5, 1e308, "nan"):
        await dialog.submit(capture_days=days)
        assert dialog.error == "wrong_days"


async def test_the_list_of_sensors_is_sorted_by_area(house):
    assert (await Dialog.options(house, "sensors")).form["sensors"] == [
        "binary_sensor.anna_bedroom_motion",
        "binary_sensor.bathroom_motion",
        "binary_sensor.ben_bedroom_motion",
        "binary_sensor.front_door",
        "binary_sensor.hall_motion",
        "binary_sensor.kitchen_motion",
        "binary_sensor.living_room_motion",
    ]


async def test_no_picker_offers_our_own_entities(house):
    sensors, resident = await Dialog.options(house, "sensors"), await Dialog.resident(house)
    sign = await Dialog.resident(house, "anna_id")
    await sign.submit(edit_sign="new")
    for dialog, field in (
        (sensors, "sensors"),
        (resident, "tracker"),
        (resident, "label"),
        (sign, "entity_id"),
        (await own_activities(house, "add_activity"), "entity_id"),
    ):
        assert "sensor.household_kitchen_people" in dialog.config(field)["exclude_entities"]
    hidden = set(sensors.config("sensors")["exclude_entities"])
    assert hidden >= {"binary_sensor.household_kitchen_occupancy", "switch.household_guest_mode"}
    assert hidden.isdisjoint(FLAT.sensors)


async def test_a_resident_is_added_changed_and_removed(house, hass):
    door = house.key("binary_sensor.front_door")
    dialog = await Dialog.resident(house)
    await dialog.submit(name="Mia", never_alone=True, theirs=["kitchen", door], person="person.mia")
    *_, mia = house.entry.subentries

    assert house.coordinator.config.home.residents[mia] == Resident(
        areas=("kitchen",), sensors=(door,), person="person.mia", never_alone=True
    )
    assert house.state("sensor.anna_area") == "Living room"

    dialog = await Dialog.resident(house, mia)
    await dialog.submit(name="Maria", person=None)

    assert house.coordinator.config.home.residents[mia] == Resident(
        areas=("kitchen",), sensors=(door,), never_alone=True
    )
    assert hass.states.get("sensor.mia_area").name == "Maria Area"

    hass.config_entries.async_remove_subentry(house.entry, mia)
    await house.idle()

    assert not hass.states.get("sensor.mia_area")
    assert house.state("sensor.anna_area") == "Living room"


async def test_clashing_residents_are_refused(house):
    dialog = await Dialog.resident(house, "anna_id")
    await dialog.submit(person="person.anna", tracker="sensor.phone", never_alone=True)
    dialog = await Dialog.resident(house, "ben_id")
    for answer, error in (
        ({"name": " "}, "blank_name"),
        ({"name": "ANNA"}, "same_name"),
        ({"person": "person.anna"}, "same_person"),
        ({"tracker": "sensor.phone"}, "same_tracker"),
        ({"tracker": "sensor.ben_area"}, "own_entity"),
        ({"never_alone": True}, "nobody_alone"),
    ):
        await dialog.send({"name": "Ben"} | answer)
        assert dialog.error == error


async def test_a_resident_past_the_limit_is_refused(bare_house):
    crowd = {f"r{number}": Resident() for number in range(MAX_RESIDENTS)}
    await bare_house.install(replace(FLAT, residents=crowd))

    assert (await Dialog.resident(bare_house)).result["reason"] == "too_many_residents"


@pytest.mark.parametrize("phone", ["sensor.bens_phone", "device_tracker.bens_phone"])
async def test_a_room_tracker_may_spell_an_area_in_any_way(house, hass, phone):
    ar.async_get(hass).async_update("bathroom", aliases={"Salle de bain"})
    dialog = await Dialog.resident(house, "ben_id")
    assert phone.partition(".")[0] in dialog.config("tracker")["filter"][0]["domain"]
    await dialog.submit(tracker=phone)

    for said, area in (("Kitchen", "kitchen"), ("salle-de-bain", "bathroom"), ("Mars", "bathroom")):
        await house.wait(30)
        await house.walk("hall", area)
        await house.set(phone, said)
        assert house.state("sensor.ben_area") == area.capitalize()
