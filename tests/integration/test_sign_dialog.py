"""Adding, changing and removing a resident's signs, and confirming those that are proposed."""

import re
from dataclasses import replace

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.multiresident.engine.home import MAX_SIGNS, Activity, Kind, Sign

from .dialogs import Dialog
from .house import FLAT

LAPTOP = {"entity_id": "binary_sensor.laptop", "states": ["on"], "area": "kitchen"}
CODE = {"entity_id": "lock.front", "attribute": "changed_by", "states": ["Anna"], "area": "hall"}


@pytest.fixture
async def house(bare_house, hass):
    er.async_get(hass).async_get_or_create("lock", "test", "1", suggested_object_id="front")
    hass.states.async_set("lock.front", "locked")
    hass.states.async_set("binary_sensor.laptop", "off")
    await bare_house.install(FLAT)
    return bare_house


def give_phone(hass, name):
    """Make a person whose companion app reports its battery's state and its focus."""
    key = name.lower()
    app = MockConfigEntry(domain="mobile_app", data={"user_id": key, "webhook_id": key})
    app.add_to_hass(hass)
    for sensor in ("battery_state", "focus_name"):
        unique = f"{key}_{sensor}"
        entity = er.async_get(hass).async_get_or_create(
            "sensor", "mobile_app", unique, config_entry=app, suggested_object_id=unique
        )
        hass.states.async_set(entity.entity_id, "none")
    hass.states.async_set(f"person.{key}", "home", {"friendly_name": name, "user_id": key})


async def add_signs(dialog, *signs):
    for sign in signs:
        await dialog.submit(edit_sign="new")
        await dialog.submit(**sign)
    return dialog


async def give_anna(house, *signs):
    await (await add_signs(await Dialog.resident(house, "anna_id"), *signs)).submit()


def annas(house):
    return house.coordinator.config.home.residents["anna_id"].signs


async def test_signs_are_added_changed_and_removed(house):
    await give_anna(house, LAPTOP, CODE)
    code = Sign(house.key("lock.front"), "Anna", "hall", attribute="changed_by")
    assert annas(house) == (Sign("binary_sensor.laptop", "on", "kitchen"), code)

    dialog = await Dialog.resident(house, "anna_id")
    assert dialog.labels("signs") == [
        "While laptop is on: Kitchen",
        "While changed_by of front is Anna: Hall",
    ]
    await dialog.submit(edit_sign="1")
    assert dialog.form == CODE
    await dialog.submit(states=["Anna", " anna", "7"], area=None, activity="housework")
    assert dialog.labels("signs")[1] == "While changed_by of front is Anna / 7: Housework"
    await dialog.submit(signs=["1"])

    assert house.entry.subentries["anna_id"].data["signs"] == [
        {
            "entity_id": house.key("lock.front"),
            "attribute": "changed_by",
            "states": ["Anna", "7"],
            "activity": "housework",
        }
    ]


async def test_a_new_resident_keeps_what_was_filled_in_before_a_sign(house):
    dialog = await Dialog.resident(house)
    await dialog.submit(name="Cleo", theirs=["kitchen"], edit_sign="new")
    await dialog.submit()
    assert "signs" not in dialog.result["data_schema"].schema
    await (await add_signs(dialog, LAPTOP)).submit()

    *_, cleo = house.coordinator.config.home.residents.values()
    assert (cleo.areas, len(cleo.signs)) == (("kitchen",), 1)


async def test_a_sign_that_cannot_work_is_refused(house, hass):
    hass.states.async_set("sensor.watts", "3", {"unit_of_measurement": "W"})
    dialog = await add_signs(await Dialog.resident(house, "anna_id"), LAPTOP)
    await dialog.submit(edit_sign="new")
    assert "away" not in dialog.config("activity")["options"]
    assert {option["value"] for option in dialog.config("area")["options"]} == FLAT.areas.keys()
    sign = {"entity_id": "sensor.access_point", "states": ["a"], "activity": "working"}
    for given, error in (
        (sign | {"entity_id": "sensor.ben_area"}, "own_sign"),
        (sign | {"entity_id": "sensor.watts"}, "numeric_sign"),
        (sign | {"states": []}, "no_sign_state"),
        (sign | {"states": ["Unavailable"]}, "no_sign_state"),
        ({"entity_id": "lock.front", "states": ["locked"]}, "meaningless_sign"),
        (LAPTOP | {"states": ["ON"], "area": "hall"}, "same_sign"),
        (sign | {"states": [str(n) for n in range(MAX_SIGNS)]}, "too_many_signs"),
    ):
        await dialog.send(given)
        assert dialog.error == error

    await dialog.send(sign | {"states": [str(n) for n in range(MAX_SIGNS - 1)]})
    await dialog.submit()
    assert len(annas(house)) == MAX_SIGNS


async def test_signs_given_in_two_dialogs_both_stand(house):
    stale = await add_signs(await Dialog.resident(house, "anna_id"), LAPTOP)
    await give_anna(house, CODE)
    await stale.submit()

    assert {sign.area for sign in annas(house)} == {"hall", "kitchen"}


async def test_a_sign_whose_entity_or_area_is_gone_is_shown_so_and_can_be_mended(house, hass):
    await give_anna(house, LAPTOP, CODE)
    er.async_get(hass).async_remove("lock.front")
    ar.async_get(hass).async_delete("kitchen")
    await house.wait(2)

    dialog = await Dialog.resident(house, "anna_id")
    assert dialog.labels("signs") == [
        "While laptop is on: an area that is no longer part of the home",
        "While changed_by of a deleted entity is Anna: Hall",
    ]
    await dialog.submit(signs=["0"], edit_sign="0")
    await dialog.submit(area="hall")
    await dialog.submit()

    assert house.entry.subentries["anna_id"].data["signs"] == [LAPTOP | {"area": "hall"}]


async def test_an_estimate_is_explained_by_a_sign(house):
    await give_anna(house, LAPTOP)
    await house.settle_in()
    await house.walk("living_room", "hall", "kitchen")
    await house.set("binary_sensor.laptop", "on")
    await house.stay("kitchen", "ben_bedroom", minutes=2)

    explained = await house.call("explain", resident="sensor.anna_area")
    assert re.search(r"laptop has been showing Anna's sign .* points to Kitchen", str(explained))


async def test_set_up_proposes_the_signs_of_each_residents_phone(bare_house, hass):
    bare_house.furnish(FLAT)
    for name in ("Anna", "Cleo"):
        give_phone(hass, name)
    dialog = await Dialog.set_up(hass)
    await dialog.submit(sensors=list(FLAT.sensors))
    for _ in range(3):
        await dialog.submit()

    assert dialog.labels("Anna's signs") == [
        "While anna battery state is charging / full: Anna bedroom",
        "While anna focus name is sleep: Sleeping",
    ]
    # Neither bedroom is hers, which leaves nothing of her phone's charging.
    assert dialog.labels("Cleo's signs") == ["While cleo focus name is sleep: Sleeping"]
    await dialog.submit(**{"Anna's signs": ["0"]})

    anna, cleo = dialog.result["result"].runtime_data.config.home.residents.values()
    battery, focus = map(bare_house.key, ("sensor.anna_battery_state", "sensor.cleo_focus_name"))
    assert anna.signs == tuple(Sign(battery, s, "anna_bedroom") for s in ("charging", "full"))
    assert cleo.signs == (Sign(focus, "sleep", activity=Activity.SLEEPING),)


async def test_a_newly_chosen_persons_signs_are_proposed_and_stay_on_offer(bare_house, hass):
    areas = FLAT.areas | {"ben_bedroom": Kind.OFFICE}
    await bare_house.install(replace(FLAT, areas=areas))
    give_phone(hass, "Ben")
    dialog = await Dialog.resident(bare_house, "ben_id")
    await dialog.submit(person="person.ben")
    assert dialog.form == {"signs": ["0", "1"]}
    await dialog.submit(signs=["0"])
    signs = bare_house.entry.subentries["ben_id"].data["signs"]
    assert [sign["area"] for sign in signs] == ["anna_bedroom"]

    dialog = await Dialog.resident(bare_house, "ben_id")
    assert (len(dialog.labels("signs")), dialog.form["signs"]) == (2, ["0"])
    await dialog.submit(signs=["0", "1"])

    assert len(bare_house.entry.subentries["ben_id"].data["signs"]) == 2
